"""The last result as data: names in their teams' colours, and the dice and cards that the table saw."""

from collections.abc import Iterable

from tracker.model.history import Step
from tracker.model.log import LogLine
from tracker.model.player_layout import ResultLine, Span
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyScene, mentioned


def result_lines(
    rules: AnyRuleSet, scene: AnyScene, step: Step, told: Iterable[tuple[LogLine, str]]
) -> tuple[ResultLine, ...]:
    """`told` is each line of `step` that players may read, with its text. `scene` has lost its secrets."""
    colors, cards = scene.team_colors(), _cards(rules, step)
    lines = []
    for line, text in told:
        named = [part for part in line.public if isinstance(part, int)]
        spans = _spans(text, [Span(scene.name(who), colors[scene[who].team]) for who in named])
        about_players = any(scene.team_of(who).players for who in mentioned(line.public))
        # A card goes with the first sentence that its owner leads.
        card = cards.pop(named[0], None) if named else None
        lines.append(ResultLine(spans, about_players, card=card))
    return tuple(lines)


def _cards(rules: AnyRuleSet, step: Step) -> dict[Who, str | None]:
    before = {each.id: each.sheet for each in step.before.combatants}
    changed = (each for each in step.after.combatants if each.id in before)
    return {each.id: rules.card_played_openly(before[each.id], each.sheet) for each in changed}


def _spans(text: str, names: list[Span]) -> tuple[Span, ...]:
    spans = []
    for name in names:
        words, found, rest = text.partition(name.text)
        if found:
            spans += [Span(words), name]
            text = rest
    return tuple(span for span in (*spans, Span(text)) if span.text)
