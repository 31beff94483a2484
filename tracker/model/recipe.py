"""What a step keeps of its command, so that it can be shown with its dice and amended."""

from typing import Any

from msgspec.structs import replace

from tracker.model.cards import Card
from tracker.model.questions import Answer
from tracker.model.records import Record, Who
from tracker.text.refusal import Refusal


class Draw(Record, frozen=True, omit_defaults=True):
    """One die or card of a step."""

    key: str
    value: int | str
    who: Who | None = None
    sides: int = 0
    """0 for a card."""
    total_of: str = ""
    """Such as "2d6", if only the total of several dice was called out."""
    face_up: bool = False
    """A card that the players saw."""
    dropped: bool = False
    """A die that does not count, such as the lower one with advantage."""

    def __post_init__(self) -> None:
        if isinstance(self.value, str) == self.is_die:
            raise ValueError("A die shows a number, and a card has a name")
        try:
            if isinstance(self.value, str):
                Card.parse(self.value)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None

    @property
    def is_die(self) -> bool:
        return self.sides > 0

    @property
    def is_against_death(self) -> bool:
        return self.key.startswith("death:")

    @property
    def name(self) -> str:
        """Such as "d20", "2d6" or "card"."""
        return self.total_of or (f"d{self.sides}" if self.is_die else "card")

    @property
    def face(self) -> str:
        return str(self.value) if self.is_die else Card.parse(str(self.value)).face


class Hit(Record, frozen=True, omit_defaults=True):
    """Damage that a step dealt, after armor."""

    who: Who
    amount: int
    ruled: bool = False
    """The GM gave the amount, in place of the rules' own."""


class Aim(Record, frozen=True, omit_defaults=True):
    """The target of an action that `by` had declared before the step in which it took effect."""

    by: Who
    target: Who
    amended: bool = False
    or_self: bool = False
    """An amendment can make `by` the target."""
    of_several: bool = False
    """The action has one of these for each target, and an amendment can change how many."""


class Afterthought(Record, frozen=True, omit_defaults=True):
    """Something that `who` could have used in a step. An amendment takes it up."""

    key: str
    who: Who
    what: str
    taken: bool = False


class Hindsight(Record, frozen=True):
    """A field of a sheet that was corrected only after a step. The step is run as if it had held `value`."""

    who: Who
    field: str
    value: Any


class Recipe(Record, frozen=True, omit_defaults=True):
    """A command with all that it was told. Run on the state before its step, it gives the same result."""

    verb: str
    arguments: dict[str, Any]
    """As JSON, without `rolls` and without those that hold their default."""
    draws: tuple[Draw, ...] = ()
    hits: tuple[Hit, ...] = ()
    answers: tuple[Answer, ...] = ()
    """Those that are neither dice nor cards."""
    unused: tuple[Draw, ...] = ()
    """Dice and cards that an amendment made needless. If a later one needs them, they are not rolled again."""
    amends: int = 0
    """For an amendment: how many steps before it the command was first carried out."""
    afterthoughts: tuple[Afterthought, ...] = ()
    aims: tuple[Aim, ...] = ()
    actors: tuple[Who, ...] = ()
    """Those whose declared actions took effect in it. Each can be struck out by itself."""
    struck_actors: tuple[Who, ...] = ()
    later: tuple[Answer, ...] = ()
    """For an amendment: the answers to what later steps asked anew, when they were played again."""
    later_dice: tuple[Draw, ...] = ()
    """Those of them that are dice, and that this amendment has brought about. It can change them."""
    stays: tuple[int, ...] = ()
    """For an amendment: the later results that are against the rules now, each as how many steps back."""
    allows: tuple[int, ...] = ()
    """For an amendment: the later struck-out actions that the rules refused and now allow, counted the same way."""
    outdates: tuple[tuple[int, int], ...] = ()
    """For an amendment: the later lines of the log that no longer hold, each as how many steps back, and which line."""
    unplayed: tuple[Who, ...] = ()
    """For an amendment: whose turn in this round came back too late for the later steps, and counts as passed."""
    inserted: int = 0
    """For the step that plays such a turn: how many steps back the amended result is. It notes what amendments do."""
    reroll: bool = False
    """For an amendment: it has bought a die anew."""
    bought: tuple[Draw, ...] = ()
    """For each reroll that has been paid for in this result, the die as it was before."""
    refunds: bool = False
    """For an amendment: it has paid a reroll back."""
    struck: bool = False
    """The GM has struck the step out, so running it changes nothing."""
    hindsight: tuple[Hindsight, ...] = ()

    def forced(self) -> "Recipe":
        return replace(self, arguments=self.arguments | {"force": True})

    @property
    def still_offered(self) -> tuple[Afterthought, ...]:
        return tuple(each for each in self.afterthoughts if not each.taken)

    @property
    def still_acting(self) -> tuple[Who, ...]:
        return tuple(who for who in self.actors if who not in self.struck_actors)

    @property
    def own_actor(self) -> Who | None:
        """Whose action the command itself is, in a step of declared actions."""
        return next((who for who in (*self.actors, *self.struck_actors) if who == self.arguments.get("who")), None)

    @property
    def dice(self) -> tuple[Draw, ...]:
        return tuple(each for each in self.draws if each.is_die)

    @property
    def cards(self) -> tuple[Draw, ...]:
        return tuple(each for each in self.draws if not each.is_die)
