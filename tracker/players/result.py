"""The last result as data: names in their teams' colours, and the dice and cards that the table saw."""

from collections.abc import Collection, Iterable, Sequence

from tracker.model.history import Step
from tracker.model.log import Figure, LogLine
from tracker.model.player_layout import ResultLine, ShownDie, Span
from tracker.model.recipe import Draw
from tracker.model.records import Who
from tracker.ruleset.field_order import health_unit
from tracker.scene.scene import AnyScene, mentioned


def result_lines(scene: AnyScene, step: Step, told: Sequence[tuple[LogLine, str]]) -> tuple[ResultLine, ...]:
    """`told` is each line of `step` that players may read, with its text. `scene` has lost its secrets."""
    colors, draws = scene.team_colors(), _open_draws(scene, step, (line for line, _ in told))
    cards = {each.who: str(each.value) for each in draws if not each.is_die}
    dice: dict[Who, list[ShownDie]] = {}
    against_death: dict[Who, list[ShownDie]] = {}
    # Someone who was down already falls no further, and what becomes of them is told last.
    fates = {line.public[0]: line for line, _ in told if line.public and not line.facts}
    fates |= {who: line for line, _ in told for who in line.fallen}
    open_rollers = {who for who in _open_rollers(scene, step, draws) if scene.rules.shows_dice_of(scene, who)}
    for each in draws:
        if each.is_die and each.who is not None and each.who in open_rollers:
            kept = against_death if each.who in fates and each.is_against_death else dice
            roller = scene[each.who]
            kept.setdefault(each.who, []).append(
                ShownDie(int(each.value), each.sides, colors[roller.team], roller.name)
            )
    lines = []
    for line, text in told:
        named = [part for part in line.public if isinstance(part, int)]
        spans = _spans(text, [Span(scene.name(who), colors[scene[who].team]) for who in named])
        about_players = any(scene.team_of(who).players for who in mentioned(line.public))
        # A card goes with the first sentence that its owner leads.
        card = cards.pop(named[0], None) if named else None
        # Dice go with the first sentence that names their owner, but a roll against death with the fall.
        shown = tuple(die for who in named for die in dice.pop(who, ()))
        last = tuple(die for who in against_death if fates[who] is line for die in against_death[who])
        lines.append(ResultLine(spans, about_players, shown + last, card, bool(last)))
    return tuple(lines)


def health_lines(scene: AnyScene, changed: Collection[Who]) -> tuple[ResultLine, ...]:
    """Only what their bars show anyway, in the same words for a hidden foe's blow as for the GM's correction."""
    colors, lines = scene.team_colors(), []
    for each in scene:
        team = scene.team_of(each.id)
        if (
            each.id in changed
            and team.shown_health == "numbers"
            and (health := scene.rules.glance(scene, each.id).shown_health)
        ):
            lines.append(
                ResultLine(
                    (Span(each.name, colors[each.team]), Span(f" now has {health[0]} {health_unit(scene.rules)}")),
                    team.players,
                )
            )
    return tuple(lines)


def _open_draws(scene: AnyScene, step: Step, lines: Iterable[LogLine]) -> list[Draw]:
    """The dice, and the cards that lay face up. Where players may not read a figure, only a d20 cannot give it away."""
    figures = (part for line in lines for part in line.public if isinstance(part, Figure))
    withheld = any(scene.team_of(figure.who).shown_health != "numbers" for figure in figures)
    draws = step.recipe.draws if step.recipe else ()
    return [each for each in draws if each.face_up or (each.is_die and (each.name == "d20" or not withheld))]


def _open_rollers(scene: AnyScene, step: Step, draws: Iterable[Draw]) -> set[Who]:
    """The players, and teams whose health is shown in numbers. The GM's other dice would tell Numbers and damage.

    A roll against someone hidden would tell that there was an attacker.
    """
    facts = (fact for line in step.log for fact in line.facts)
    ambushed = {fact.who for fact in facts if fact.by is not None and fact.by not in scene}
    teams = {each.who: scene.team_of(each.who) for each in draws if each.who is not None and each.who in scene}
    return {who for who, team in teams.items() if team.players or team.shown_health == "numbers"} - ambushed


def _spans(text: str, names: list[Span]) -> tuple[Span, ...]:
    spans = []
    for name in names:
        words, found, rest = text.partition(name.text)
        if found:
            spans += [Span(words), name]
            text = rest
    return tuple(span for span in (*spans, Span(text)) if span.text)
