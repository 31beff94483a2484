"""What all actions share: who may act, preparing a side, rolling its die and explaining the roll."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, cast

from tracker.commands.roster import Set
from tracker.games.qags.rolls import Roll, RollSide
from tracker.games.qags.state import Habit, QagsScene, Rating, Sheet, Stance
from tracker.games.qags.weapons import UNARMED, Term, Weapon
from tracker.games.qags.words import terms_of
from tracker.model.log import LogLine
from tracker.model.questions import Question
from tracker.model.records import About, Number, Who
from tracker.scene.command import Argument, Command, Mend
from tracker.text.patterns import pattern
from tracker.text.refusal import Forbidden, Refusal

USUAL_MODIFIER = 5
_BREAK = pattern(r"(.+) (?:rolls|fails with) [0-9]+ against .+?, (a (?:Lucky Break|Bad Break|Quirky Success).*)")

Actor = Annotated[Who, About("Who acts", label="A", form_label="Who")]
Word = Annotated[Rating | None, About("Another Word, with any Skill, or a Number", example="Nerve, or 12")]
TargetWord = Annotated[Rating | None, About("Another Word for the other side", label="Target's Word", example="Nerve")]
OtherWeapon = Annotated[Weapon | None, About("Another weapon")]
Modifier = Annotated[Number, About("Added to the Number", label="Modifier")]
TargetModifier = Annotated[Number, About("Added to the other side's Number", label="Target's modifier", example="-2")]


class Rolled(Command, frozen=True, kw_only=True):
    """A command whose dice are known beforehand, so that a panel can show them and the odds can branch over them."""

    exchange = True

    def sides(self, scene: QagsScene) -> tuple[RollSide, ...]:
        """One for each die, in the order of `rolls=`; a helpless side has no die. Raises `Refusal`."""
        raise NotImplementedError

    def amendable_arguments(self, scene: QagsScene) -> dict[str, Argument]:
        from tracker.games.qags.amendable import modifier_argument, weapon_argument, word_argument

        # The first side is the actor's. A hazard has none, and its Word and modifier are its victims'.
        sides, fields = [side for side in self.sides(scene) if side.who is not None], self.__struct_fields__
        own = 1 if "actor" in fields else len(sides)
        found: dict[str, Argument] = {}
        for prefix, theirs in (("", sides[:own]), ("target_", sides[own:])):
            side = theirs[0] if len(theirs) == 1 else None
            if side and side.who is not None:
                found[f"{prefix}word"] = word_argument(scene, side)
                found[f"{prefix}weapon"] = weapon_argument(scene.sheet(side.who), side)
            found[f"{prefix}mod"] = modifier_argument(side, getattr(self, f"{prefix}mod", 0))
        return {field: argument for field, argument in found.items() if field in fields}

    def armed(self) -> tuple[tuple[Who, Stance, Weapon | None], ...]:
        """Who attacks in it, how, and with which other weapon than their usual one."""
        return ()

    def lasting_mend(self, scene: QagsScene) -> Mend | None:
        """Later exchanges have put the usual weapon back in their hand."""
        for who, stance, weapon in self.armed():
            field = f"{stance}_weapon"
            sheet = scene.sheet(who) if weapon and who in scene else None
            if weapon and sheet and weapon != (sheet.habit(stance).weapon or getattr(sheet, field)):
                message = f"{scene.name(who)} has {weapon.label} for that exchange alone."
                return Mend(message, "Put it on the sheet", Set((who,), {field: str(weapon)}))
        return None


def may_act(scene: QagsScene, who: Who, from_afar: bool = False) -> Iterator[Refusal]:
    """What is done `from_afar` is open to a runaway too."""
    sheet = scene.sheet(who)
    if sheet.status != "up":
        state = "stable but helpless" if sheet.status == "stable" else sheet.status
        yield Forbidden(f"{scene.name(who)} is {state}, and cannot act.", "actor")
    elif sheet.fled and not from_afar:
        yield Forbidden(f"{scene.name(who)} has fled, and cannot act.", "actor")
    elif sheet.busy:
        yield Forbidden(f"{scene.name(who)} is busy with the flames for the rest of the round.", "actor")


def alive(scene: QagsScene, ids: Iterable[Who], field: str) -> Iterator[Refusal]:
    for who in ids:
        if scene.sheet(who).status == "dead":
            yield Forbidden(f"{scene.name(who)} is dead.", field)


def within_reach(scene: QagsScene, ids: Iterable[Who], field: str) -> Iterator[Refusal]:
    for who in ids:
        if (sheet := scene.sheet(who)).is_out:
            yield Forbidden(f"{scene.name(who)} {sheet.why_no_target}.", field)


def known_word(scene: QagsScene, who: Who, word: Rating | None, field: str) -> Iterator[Refusal]:
    if word is not None:
        try:
            terms_of(scene.sheet(who), word, field)
        except Refusal as refusal:
            yield Refusal(refusal.message.replace("the sheet", f"{scene.name(who)}'s sheet"), field)


def prepare(
    scene: QagsScene,
    who: Who,
    rating: Rating,
    mod: int = 0,
    *penalties: Term,
    resists: bool = False,
    weapon: Weapon = UNARMED,
    harmless: str = "",
) -> RollSide:
    """Modifiers change the Number. Whoever `resists` and is not up rolls no die."""
    sheet = scene.sheet(who)
    terms = terms_of(sheet, rating) + penalties
    if mod:
        terms += (Term(mod, "modifier"),)
    number = terms[0].amount if len(terms) == 1 else sum(term.amount for term in terms)
    return RollSide(who, number, terms, weapon, sheet.armor, sheet.cover, resists and sheet.status != "up", harmless)


def types_die(scene: QagsScene, who: Who | None) -> bool:
    """Whether a die is asked for. Those of a fire and the Cruel Forces are the GM's, and follow the GM's teams."""
    if who is not None:
        return scene.team_of(who).types_dice
    teams = [team for team in scene.frame.teams if not team.players]
    return bool(teams) and all(team.types_dice for team in teams)


def throw(scene: QagsScene, side: RollSide, key: str, purpose: str) -> Roll:
    """Ask for a side's die. For nobody's die, `purpose` is the whole start of the question."""
    if side.helpless:
        return Roll(None, side.number)
    prompt = ""
    if not scene.quiet:
        start = purpose if side.who is None else f"{scene.name(side.who)} rolls {purpose}"
        prompt = f"{start}, against {side.number}: which d20?"
    question = Question(key, "die", prompt, side.who, 20, automatic=not types_die(scene, side.who))
    return Roll(cast(int, scene.oracle(question)), side.number)


def told(scene: QagsScene, side: RollSide, roll: Roll, nobody: str = "the fire") -> str:
    """Such as "Ann rolls 11 against 11 [Ninja 13 − 2 ganged up], a Lucky Break"."""
    name = nobody if side.who is None else scene.name(side.who)
    if roll.die is None:
        return f"{name} is helpless"
    number = f"{side.number} [{side.sum}]" if side.penalties else str(side.number)
    labels = "".join(f", a {label}" for label in roll.labels)
    return f"{name} {'rolls' if roll.result else 'fails with'} {roll.die} against {number.replace('-', '−')}{labels}"


def breaks_in(log: Iterable[LogLine]) -> list[str]:
    """Such as "Ann: a Lucky Break", from what `told` has written."""
    notes = (note for line in log if ", a " in line.detail for note in line.detail.split("; "))
    return [f"{found[1]}: {found[2]}" for note in notes if (found := _BREAK.fullmatch(note))]


def recount(scene: QagsScene, *rolls: tuple[RollSide, Roll], summed: bool = False, nobody: str = "the fire") -> str:
    """The dice of one roll. Where they are `summed` already, a plain success needs no more words."""
    if scene.quiet:
        return ""
    notes = [
        told(scene, side, roll, nobody)
        for side, roll in rolls
        if not summed or not roll.result or roll.labels or side.penalties
    ]
    if summed and len(rolls) == 2 and rolls[0][1].result == rolls[1][1].result:
        notes.append("the higher Number takes the tie")
    return "; ".join(notes)


def modifier_warning(mod: int) -> str:
    if abs(mod) <= USUAL_MODIFIER:
        return ""
    return f"A modifier of {mod:+} is beyond the usual ±{USUAL_MODIFIER}, and is applied".replace("-", "−")


def warn_of(scene: QagsScene, *mods: int) -> None:
    for mod in mods:
        if warning := modifier_warning(mod):
            scene.say(f"Warning: a{warning[1:]}")


def remembering(sheet: Sheet, stance: Stance, word: Rating | None, weapon: Weapon | None) -> dict[str, Any]:
    """The change to a sheet that notes what was used last."""
    if not (sheet.habits or word or weapon):
        return {}
    others = tuple(each for each in sheet.habits if each.stance != stance)
    return {"habits": (*others, Habit(stance, word, weapon)) if word or weapon else others}
