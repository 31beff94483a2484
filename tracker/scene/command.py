"""A typed command: the only way in which an encounter changes."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Annotated, ClassVar, NamedTuple, Self

from msgspec.structs import replace

from tracker.model.fields import references, referring_fields
from tracker.model.records import MAX_NUMBER, About, Name, Record, Who
from tracker.scene.gm_texts import GmText
from tracker.scene.scene import AnyScene
from tracker.scene.secret_review import review_secrets
from tracker.text.refusal import Forbidden, Refusal

RULING = "The GM's ruling"


class Command(Record, frozen=True, kw_only=True):
    """Subclass it with `frozen=True`. Its docstring is its help, and its fields are its arguments.

    Fields without a default are the line's positional arguments, in order.
    """

    verb: ClassVar[str]
    exchange: ClassVar[bool] = False
    """Part of the fighting, as opposed to the set-up. `restart` goes back to before the first such step."""
    aftercare: ClassVar[bool] = False
    """An exchange that is still allowed once the fight is finished, such as treating the dying."""
    target_fields: ClassVar[tuple[str, ...]] = ("target", "targets")
    """The fields that say whom it is against. An amendment can put someone else there."""
    may_aim_at_self: ClassVar[bool] = False
    """Whether an amendment can make `who` the target."""
    name_field: ClassVar[str] = ""
    """The field that holds a name which may be new and which players could read, such as a Zone's."""

    rolls: Annotated[
        tuple[int | None, ...], About("Real dice, in order. ? leaves one to the app", short_key="dice")
    ] = ()
    force: Annotated[bool, About("Overrule a game rule")] = False

    def why_not(self, scene: AnyScene) -> Iterable[Refusal]:
        """Yield every objection: `Forbidden` for a game rule, `Refusal` for nonsense, which ends the check.

        It must neither change the scene nor ask.
        """
        return ()

    def run(self, scene: AnyScene) -> None:
        """Change the scene. It must cope with being forced, and read no clock and no randomness of its own."""
        raise NotImplementedError

    def strike_out(self, scene: AnyScene) -> None:
        """What is done in place of `run` if it never happened."""

    def title(self, scene: AnyScene) -> str:
        """The step's name, as in "Undo: Bo shoots". It is given the scene from before the step."""
        return self.verb.replace("-", " ").capitalize()

    def title_as_amended(self, scene: AnyScene) -> str:
        """In place of a title that does not say which step it was. It is given the scene from after the step."""
        return ""

    def respelt(self, scene: AnyScene) -> Self:
        """With a slip in one of the game's own words put right. Only the window asks for it."""
        return self

    def aimed_at(self) -> tuple[Who, ...]:
        fields = (
            field for field in referring_fields(type(self)) if field.name in self.target_fields and field.kind == "who"
        )
        values = (getattr(self, field.name) for field in fields)
        named = (who for value in values for who in (value if isinstance(value, tuple) else (value,)))
        return tuple(dict.fromkeys(who for who in named if who is not None))

    def aimed_otherwise(self, scene: AnyScene, wrong: Who, right: Who) -> Self:
        """With `right` for `wrong`, except as the one who acts. It is given the scene from before its step."""
        changes: dict[str, object] = {}
        for field in referring_fields(type(self)):
            if field.name == "who" and "who" not in self.target_fields:
                continue
            value = getattr(self, field.name)
            if field.kind == "who" and isinstance(value, tuple):
                changes[field.name] = tuple(right if who == wrong else who for who in value)
            elif field.kind == "who" and value == wrong:
                changes[field.name] = right
        return replace(self, **changes)

    def with_targets(self, targets: tuple[Who, ...]) -> Self:
        """For a command that has `targets`."""
        return replace(self, targets=targets)

    def supporters(self, scene: AnyScene) -> Sequence[tuple[Who, ...]]:
        """Of each side, if an amendment can change them. It is given the scene from before its step."""
        return ()

    def with_supporters(self, sides: Sequence[tuple[Who, ...]]) -> Self:
        raise NotImplementedError

    def amendable_flags(self) -> tuple[str, ...]:
        """The fields of yes or no that are easily forgotten, such as advantage. An amendment can change them."""
        return ()

    def amendable_arguments(self, scene: AnyScene) -> "dict[str, Argument]":
        """By the fields that it shares with `Amend`. It is given the scene from before its step. Raises `Refusal`."""
        return {}

    def lasting_mend(self, scene: AnyScene) -> "Mend | None":
        """For a command that was just amended: an edit that would spare the GM the same amendment next time."""
        return None

    def called_numbers(self) -> dict[str, int]:
        """The numbers in it that someone called out in place of dice, by their titles. They can be amended."""
        return {}

    def with_called_number(self, title: str, number: int) -> Self:
        """With another number for one that `called_numbers` gives. Raises `Refusal`."""
        raise NotImplementedError


class Argument(NamedTuple):
    """Something that a result was played with, such as a weapon, and that an amendment can change."""

    whose: Who | None
    what: str
    now: str
    """In words, as the keys of `choices` are."""
    choices: Mapping[str, str | int]


class Mend(NamedTuple):
    """What is amiss, the words of the button that puts it right, and its command."""

    message: str
    words: str
    command: Command


class WritesText(Command, frozen=True, kw_only=True, omit_defaults=True):
    """A command that writes text which players could read. Unless it says, the text is public if it names no secret."""

    secret: Annotated[bool, About("Keep the text from the players", yields_to_text=True)] = False
    public: Annotated[bool, About("Let players read it, even if it names someone secret", yields_to_text=True)] = False

    def writes(self, scene: AnyScene, text: GmText) -> bool:
        """Whether this is the command's own text. It is given the scene from after the step."""
        raise NotImplementedError

    def declared_secret(self, scene: AnyScene) -> bool | None:
        """None leaves it to the names in the text."""
        if self.secret and self.public:
            raise Refusal("A text is either secret or public, not both.", "public")
        return self.secret if self.secret or self.public else None


class TakesAmount(Command, frozen=True, kw_only=True):
    """A command whose `amount` may be typed as a sum or dice. That is worked out first, so `run` gets a number."""

    amount_as_typed: Annotated[Name | None, About("A sum or dice, in place of the amount", internal=True)] = None

    def with_called_number(self, title: str, number: int) -> Self:
        return replace(self, amount=number)


def _with_amount(command: Command, scene: AnyScene) -> Command:
    if not (isinstance(command, TakesAmount) and (typed := command.amount_as_typed)):
        return command
    roll = scene.roll("amount", "The amount", None, typed)
    if roll.total > MAX_NUMBER:
        raise Refusal(f"The amount can be at most {MAX_NUMBER:,}, and {typed} comes to {roll.total:,}.", "amount")
    amount = max(0, roll.total)
    scene.say(f"{typed} comes to {amount}", detail=str(roll) if roll.thrown else "")
    return replace(command, amount=amount, amount_as_typed=None)


def _fights_on(command: Command, scene: AnyScene) -> bool:
    return command.exchange and not command.aftercare and scene.frame.ending is not None


def objection(command: Command, scene: AnyScene) -> Refusal | None:
    """Why a command would be refused without `force`. A reason that cannot be overruled comes first."""
    if any(who not in scene for who in references(command)):
        return Refusal("That combatant is no longer in the encounter.")
    forbidden = (
        Forbidden("The fight is finished. Reopen it first, with Fight on.") if _fights_on(command, scene) else None
    )
    for refusal in command.why_not(scene):
        if not isinstance(refusal, Forbidden):
            return refusal
        forbidden = forbidden or refusal
    return forbidden


def tell_ruling(scene: AnyScene, overruled: str) -> None:
    scene.say(RULING, detail=f"overruled: {overruled}")


def perform(command: Command, scene: AnyScene) -> bool:
    """Check a command and run it on the scene. Returns whether the GM overruled a rule."""
    command = _with_amount(command, scene)
    refusal = objection(command, scene)
    if refusal and not (command.force and isinstance(refusal, Forbidden)):
        raise refusal
    before = None if scene.quiet else scene.freeze()
    if _fights_on(command, scene):
        scene.set_frame(ending=None)
    command.run(scene)
    scene.rules.settle(scene)
    if before and isinstance(command, WritesText):
        review_secrets(scene, before, command.declared_secret(scene), partial(command.writes, scene))
    elif before:
        review_secrets(scene, before)
    if refusal:
        tell_ruling(scene, refusal.message)
    return refusal is not None
