"""What an amendment does to the steps after it, in words for the GM."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.commands.ending import OVER
from tracker.engine.amendable import CORRECTED, headline, own_title
from tracker.engine.carrying_over import Log
from tracker.engine.playing_again import Played
from tracker.model.fields import value_of
from tracker.model.history import Step
from tracker.model.log import LogLine
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field, health_unit
from tracker.scene.scene import AnyScene
from tracker.text.sentences import listing, quoted

_MOST_NAMED = 3
_STAYS, _AGAIN = "Stays as it was played: ", "Played again: "


def _in_a_regained_turn(line: LogLine, played: Played) -> bool:
    """Such a turn takes effect in a later step if it is tied with that one."""
    who = next(iter(line.public), None)
    return who in played.regained and all(fact.by == who and not fact.cause for fact in line.facts)


def _own_lines(played: Played) -> list[LogLine]:
    return [line for line in played.log if not _in_a_regained_turn(line, played)]


def _words(played: Played) -> list[object]:
    return [(line.text, line.facts) for line in _own_lines(played)]


def tied_deeds(was: Played, now: Played) -> list[LogLine]:
    """What regained turns newly do within this step. Their facts count there."""
    new = (line for line in now.log if line not in was.log)
    return [replace(line, facts=()) for line in new if _in_a_regained_turn(line, now)]


def _refused_part(step: Step) -> str:
    """Of a step that several share, the rules have refused only the command's own action."""
    return headline(step, step.recipe.own_actor if step.recipe else None)


def name_in_log(step: Step) -> str:
    """A step such as "Next turn" is known by what was rolled in it."""
    rolled = step.recipe and step.recipe.draws and not step.recipe.arguments
    return next((line.text for line in step.outcome if rolled and line.detail), own_title(step))


def comes_out_differently(step: Step) -> str:
    return f"The later {quoted(name_in_log(step), 60)} would come out differently"


def _only_a_pass_differs(was: Played, now: Played) -> bool:
    return was.moot != now.moot and len(was.log) + len(now.log) == 1


def clash_of(was: Played, now: Played) -> str:
    """Why this later step needs the GM's ruling, if it does."""
    if _only_a_pass_differs(was, now):
        return ""
    if now.blocked and not was.blocked:
        reason = now.blocked.removesuffix(".")
        if now.step.is_result:
            return f"The later {quoted(_refused_part(now.step), 60)} would be against the rules ({reason})"
        return f"{comes_out_differently(now.step)} ({reason})"
    if bool(now.blocked) != bool(was.blocked) or (now.step.is_result and _words(now) != _words(was)):
        return comes_out_differently(now.step)
    return now.clash if now.clash != was.clash else ""


def retold(was: Played, now: Played) -> LogLine | None:
    if now.blocked and not was.blocked:
        return LogLine(f"{_STAYS}{_refused_part(now.step)}", now.blocked)
    if _words(now) != _words(was) and (now.log or not now.follows) and not _only_a_pass_differs(was, now):
        before, after = ({line.text: line for line in _own_lines(each)} for each in (was, now))
        new = [str(line).replace("; ", ", ") for text, line in after.items() if text not in before]
        gone = [text for text in before if text not in after]
        return LogLine(
            f"{_AGAIN}{own_title(now.step)}", "; ".join(new) or f"without {listing(map(quoted, gone), most=3)}"
        )
    return None


def retells_a_later_step(amendment: Step) -> bool:
    return any(line.text.startswith((_STAYS, _AGAIN)) for line in amendment.log)


def retold_in_full(was: Played, now: Played, replaced: Step | None) -> LogLine | None:
    """The entry of a `replaced` amendment is struck through, so what it said of this step is said again."""
    title = f"{_AGAIN}{own_title(now.step)}"
    if replaced and replaced.amends and not now.blocked and any(line.text == title for line in replaced.log):
        return retold(was._replace(log=now.step.outcome), now) or retold(was, now)
    return retold(was, now)


def is_allowed_again(was: Played, now: Played) -> bool:
    """Whether its own action is struck out, and the rules have stopped refusing it."""
    recipe = now.step.recipe
    return bool(was.moot and not (now.moot or now.blocked) and recipe and recipe.own_actor in recipe.struck_actors)


def outdated_lines(now: Played) -> list[int]:
    """Those of its entry in the log that tell of something that no longer happened."""
    told = {line.text for line in now.log}
    lapsed = bool(now.follows) and not now.log
    events = (
        (at, line)
        for at, line in enumerate(now.step.log)
        if lapsed or line.public or line.facts or line.text.startswith(OVER)
    )
    return [at for at, line in events if line.text not in told]


def differs_in_public(was: Played, now: Played, also_edits: bool = False) -> bool:
    """A later step of someone hidden must not change what players are told. An edit may be an order that lapses."""
    before, after = ([line.public for line in each.log if line.public] for each in (was, now))
    return (also_edits or now.step.is_fighting) and before != after


def as_a_correction(told: Log) -> Log:
    """For players, who would take an old result for the present although later steps have overtaken it."""
    first = next((place for place, line in enumerate(told) if line.public), 0)
    return tuple(replace(line, public=(CORRECTED,) * (place == first)) for place, line in enumerate(told))


def _health(scene: AnyScene, who: Who) -> int | None:
    health = scene.rules.glance(scene, who).health
    return health[0] if health else None


def _fate(rules: AnyRuleSet, amended: AnyScene, present: AnyScene, who: Who) -> str:
    now, was = (scene.rules.glance(scene, who) for scene in (amended, present))
    changes = [f"is {now.status}"] * (now.status != was.status)
    if now.health and was.health and now.health[0] != was.health[0]:
        changes.append(f"has {now.health[0]} {health_unit(rules)} instead of {was.health[0]}")
    left, had = (rules.reserves_of(scene.sheet(who)) for scene in (amended, present))
    for reserve, amount in left.items():
        if amount != had.get(reserve, amount):
            changes.append(f"has {reserve.counted(amount)} instead of {had[reserve]}")
    for field in (rules.fields[column.field] for column in rules.columns if column.field in rules.fields):
        new, old = (value_of(scene[who], field.name) for scene in (amended, present))
        if field.kind == "text" and new != old:
            changes.append(f"{'has' if new else 'loses'} the {field.label.lower()} {quoted(new or old)}")
    return f"{amended.name(who)} {' and '.join(changes)}" if changes else ""


def typed_over(rules: AnyRuleSet, later: Sequence[tuple[Played, Played]], present: AnyScene) -> list[str]:
    """For each whose health the amendment changes only up to an edit that set it, what stays."""
    if (field := health_field(rules)) is None:
        return []
    stays = {}
    for was, now in (pair for pair in later if pair[1].step.kind != "exchange" and not pair[1].step.is_result):
        casts = [each.cast for each in (was.before, now.before, was.after, now.after)]
        for who in (each.id for each in now.step.after.combatants if each.id in present):
            if all(who in cast for cast in casts):
                old, new, typed, left = (getattr(cast[who].sheet, field) for cast in casts)
                if new != old != typed == left:
                    stays[who] = f"the {typed} {health_unit(rules)} that was set later for {present.name(who)} stays"
    return list(stays.values())


def if_overruled(
    rules: AnyRuleSet, amended: AnyScene, present: AnyScene, missed: Sequence[Who], staying: Sequence[str] = ()
) -> str:
    """Players come first, since the rest may go unnamed. `missed` get a turn back in a round that has ended."""
    cast = sorted((who for who in amended.ids() if who in present), key=lambda who: not amended.team_of(who).players)
    changes = list(filter(None, (_fate(rules, amended, present, who) for who in cast)))
    if len(changes) > _MOST_NAMED:
        changes[_MOST_NAMED - 1 :] = [f"{len(changes) - _MOST_NAMED + 1} more are changed"]
    if names := listing((amended.name(who) for who in missed if who in amended), most=_MOST_NAMED):
        changes.append(f"the turn that comes back to {names} counts as a Pass")
    changes += staying[:_MOST_NAMED]
    return f"If you overrule, {'; '.join(changes)}" if changes else ""


def tell_health_now(scene: AnyScene, until_now: AnyScene, outcome: AnyScene) -> None:
    """The result's own lines end at the health of that moment, which later results may have changed."""
    for who in (each.id for each in scene if each.id in until_now):
        now, was = _health(scene, who), _health(until_now, who)
        if now is not None and now != was and not (who in outcome and now == _health(outcome, who)):
            scene.say(
                "With the later results, ", who, f" has {now} {health_unit(scene.rules)}", detail=f"{was} → {now}"
            )
