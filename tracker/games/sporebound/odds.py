"""The chance of passing a Simple Test with each number of helpers, and what the step as declared would do."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tracker.games.sporebound.actions import Declaration, Interact
from tracker.games.sporebound.hands import FACE_VALUE, step_of, value_of, worth
from tracker.games.sporebound.rounds import EndRound, SetCard
from tracker.games.sporebound.state import DeclaredAction, HouseRules, Sheet, SporeScene, across_the_table, current_step
from tracker.games.sporebound.step import HELP, passes, possible_helpers, resolve_current
from tracker.model.cards import DECK, Card
from tracker.model.records import Who
from tracker.odds import Bar, Chart, Odds, Trial, percent
from tracker.text.sentences import as_a_sentence, counted


def passing(value: int, against: Card | None, house: HouseRules) -> list[Fraction]:
    """The chance with 0, 1, 2… helpers, up to the number that makes it certain."""
    needed = [value_of(card) for card in ((against,) if against else DECK)]
    chances: list[Fraction] = []
    while not chances or chances[-1] < 1:
        chances.append(Fraction(sum(passes(value, each, house, len(chances)) for each in needed), len(needed)))
    return chances


def _test_working(card: Card | None, against: Card | None, alone: Fraction) -> str:
    if against:
        told = f"{'passes' if alone else 'fails'} against {worth(against)}"
    else:
        told = (
            f"passes against {alone * len(DECK)} of the {len(DECK)} cards, in which a face card is worth {FACE_VALUE}"
        )
    return as_a_sentence(f"{worth(card)} {told}. Each helper adds {HELP}.")


def _test_chart(scene: SporeScene, who: Who, chances: list[Fraction], helpers: list[Who] | None, working: str) -> Chart:
    """The caption stops at the helpers that there are. Those across the table may help, but will hardly want to."""
    willing = sum(not across_the_table(scene, who, each) for each in helpers or ())
    within_reach = chances if helpers is None else chances[: willing + 1]
    alone, *helped = map(percent, within_reach)
    how_many = "1 helper" if len(helped) == 1 else f"1–{len(helped)} helpers"
    with_help = f" alone; {how_many}: {', '.join(helped)}" if helped else ""
    bars = tuple(
        Bar(f"+{count}" if count else "Alone", chance, f"With {counted(count, 'helper')}: {percent(chance)}")
        for count, chance in enumerate(chances)
    )
    return Chart(f"{scene.name(who)}'s Simple Test: {alone}{with_help}", bars, who, working=working)


def _declared(trial: Trial) -> dict[Who, DeclaredAction]:
    """The step's actions, with the one that is being tried first."""
    scene, command = trial.before, trial.command
    actions = {who: action for who in current_step(scene)[1] if (action := scene.sheet(who).action)}
    if isinstance(command, Declaration):
        actions.pop(command.who, None)
        return {command.who: command.action(scene)} | actions
    return actions


def _testers(trial: Trial, actions: dict[Who, DeclaredAction]) -> tuple[SporeScene, list[Who]]:
    """Those who have declared a test, or else whoever could take one next; and the scene that has their cards."""
    command = trial.command
    if testers := [who for who, action in actions.items() if action.test]:
        return trial.before, testers
    if isinstance(command, Declaration):
        return trial.before, [command.who] if isinstance(command, Interact) else []
    if isinstance(command, SetCard):
        return trial.after, [command.who]
    return trial.after, [who for who in current_step(trial.after)[1] if who not in actions][:1]


def _changes(old: Sheet, new: Sheet, round_ends: bool, tests: bool) -> Iterator[str]:
    if new.hp != old.hp:
        yield f"HP {old.hp} → {new.hp}"
    if new.defense != old.defense and not round_ends:
        yield f"Defense {old.defense} → {new.defense}"
    if new.status != old.status:
        yield new.status + " but for an Anchor" * (new.status == "incapacitated" and new.anchors > 0)
    elif new.flinched and not old.flinched:
        yield "Flinches"
    if new.anchors < old.anchors:
        yield "spends an Anchor"
    if new.vulnerable and not old.vulnerable:
        yield "becomes Vulnerable"
    if new.escapes_after != old.escapes_after and new.status == "up":
        yield "starts to escape" if new.escapes_after else "stops escaping"
    # Where a test is taken, a move hangs on a card that is not yet drawn.
    if new.zone != old.zone and not tests:
        yield f"moves to {new.zone}"
    if new.carried_by is not None and old.carried_by is None and not tests:
        yield "is picked up"


def odds(trial: Trial) -> Odds | None:
    """Whoever has not declared passes. Nobody helps with a test, or makes an Emergency Refresh at 0 HP."""
    if trial.command is not None and not trial.command.exchange:
        return None
    before, after, actions = trial.before, trial.after, _declared(trial)
    scene, testers = _testers(trial, actions)
    data: dict[str, dict[str, Any]] = {"test": {}, "helpers": {}, "step": {}}
    charts = []
    for who in testers:
        card, drawn = scene.sheet(who).card, trial.known.get(f"test:{who}")
        against = (who in actions and actions[who].against) or (Card.parse(str(drawn)) if drawn else None)
        chances = passing(value_of(card), against, scene.house)
        helpers = possible_helpers(scene, step_of(card)) if scene.table.revealed else None
        data["test"][scene.name(who)] = {str(count): chance for count, chance in enumerate(chances)}
        data["helpers"][scene.name(who)] = None if helpers is None else len(helpers)
        charts.append(_test_chart(scene, who, chances, helpers, _test_working(card, against, chances[0])))
    if any(after.sheet(who).action for who in current_step(after)[1]):
        resolve_current(after)
    round_ends, tests = isinstance(trial.command, EndRound), any(action.test for action in actions.values())
    told = []
    for each in before:
        new = after.sheet(each.id)
        if new is not each.sheet and (changes := list(_changes(each.sheet, new, round_ends, tests))):
            told.append(f"{each.name} {', '.join(changes)}")
            data["step"][each.name] = {key: getattr(new, key) for key in ("hp", "defense", "flinched", "status")}
    notes = []
    if told or round_ends or (actions and not tests):
        when = "At the end of the round" if round_ends else "As declared" if actions else "It would leave"
        notes.append(f"{when}: {'; '.join(told) or 'nobody is hurt'}.")
    return Odds(data, tuple(charts), tuple(notes), "Odds of this step") if charts or notes else None
