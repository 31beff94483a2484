"""A step that cannot be played again, applied as it was played to a state that an amendment has changed."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from tracker.commands.carry import UPDATED
from tracker.commands.roster import EDITS
from tracker.engine.merging import merged
from tracker.model.encounter import AnyEncounter
from tracker.model.gm_summary import Glance
from tracker.model.log import LogLine, health_gained
from tracker.model.questions import Oracle, Unanswered
from tracker.model.records import MAX_NUMBER, Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal

Log = tuple[LogLine, ...]


def carried_over(
    rules: AnyRuleSet, before: AnyEncounter, after: AnyEncounter, log: Log, state: AnyEncounter, oracle: Oracle
) -> tuple[AnyEncounter, Log]:
    """`state` with the step from `before` to `after`, and its log. Raises `Unanswered`, as for a roll against death.

    Damage and healing count by their amounts. Any other field that the step changed is as the step left it.
    """
    scene, field = Scene(rules, merged(before, state, after, yielding=True), oracle), health_field(rules)
    if field is None:
        return scene.freeze(), log
    always = [field, *["status"] * ("status" in rules.fields)]
    gained, theirs, ours = health_gained(fact for line in log for fact in line.facts), before.cast, state.cast
    for each in after.combatants:
        who, played, amended = each.id, theirs.get(each.id), ours.get(each.id)
        if played is None or amended is None or played is amended or who not in scene:
            continue
        names = [*always, *rules.wound_fields * (who in gained)]
        was, now, left = ({name: getattr(one.sheet, name) for name in names} for one in (played, amended, each))
        if was == now:
            continue
        # Health that the step set outright owes nothing to the amendment.
        scene.update(who, **(left if who not in gained and was[field] != left[field] else now))
        if who in gained:
            if not rules.wound_as_played(scene, who, log):
                _change_health(rules, scene, who, field, log)
            log = tuple(_retold(log, who, f"as it was played; {now[field]} → {getattr(scene.sheet(who), field)}"))
    # The step's own lines have counted the damage.
    falls = (replace(line, facts=tuple(f for f in line.facts if f.kind == "fall")) for line in scene.log if line.fallen)
    return scene.freeze(), (*log, *falls)


def with_health_moved(
    rules: AnyRuleSet, before: AnyEncounter, after: AnyEncounter, state: AnyEncounter, carried: AnyEncounter
) -> AnyEncounter:
    """`carried`, in which the health that the step set is off by as much as it was in `state` before it."""
    if (field := health_field(rules)) is None:
        return carried
    scene, theirs, ours = Scene(rules, carried), before.cast, state.cast
    for each in (each for each in after.combatants if each.id in theirs and each.id in ours and each.id in scene):
        was, now, left = (getattr(one.sheet, field) for one in (theirs[each.id], ours[each.id], each))
        if now != was != left:
            with suppress(Refusal, Unanswered):
                rules.edit(scene, each.id, {field: _within_bounds(left + now - was, rules.glance(scene, each.id))})
    return scene.freeze()


def with_health_retold(rules: AnyRuleSet, log: Log, before: AnyEncounter, after: AnyEncounter) -> Log:
    """The log of an edit or a party's update, with the health from which, and to which, it now goes."""
    if (field := health_field(rules)) is None:
        return log
    label, earlier, retold = rules.fields[field].label, before.cast, {}
    for each in (each for each in after.combatants if each.id in earlier):
        was, now = (getattr(one.sheet, field) for one in (earlier[each.id], each))
        retold[each.name + UPDATED] = retold[EDITS + each.name] = f"{label} {was} → {now}"
    change = re.compile(rf"(?:^|(?<=, )){re.escape(label)} -?[0-9]+ → -?[0-9]+")
    return tuple(
        replace(line, detail=change.sub(retold[line.text], line.detail, 1)) if line.text in retold else line
        for line in log
    )


def _within_bounds(health: int, glance: Glance) -> int:
    return max(0, min(health, glance.health[1] if glance.health else MAX_NUMBER))


def _change_health(rules: AnyRuleSet, scene: AnyScene, who: Who, field: str, log: Log) -> None:
    """Through the game's own edit, which says who falls or gets up. Healing raises nobody from the dead."""
    glance = rules.glance(scene, who)
    wanted = now = getattr(scene.sheet(who), field)
    # One by one, since damage past 0 takes nothing from the healing that follows it.
    for fact in (fact for line in log for fact in line.facts if fact.who == who):
        wanted = _within_bounds(wanted + health_gained([fact])[who], glance)
    if wanted != now and glance.status != "dead":
        with suppress(Refusal):
            rules.edit(scene, who, {field: wanted})


def _retold(log: Log, who: Who, detail: str) -> Iterator[LogLine]:
    """Without a fall that may no longer have happened, and with the health as it now is."""
    for line in log:
        if who in health_gained(line.facts):
            yield replace(line, detail=detail, facts=tuple(f for f in line.facts if (f.kind, f.who) != ("fall", who)))
        elif who not in line.fallen:
            yield line
