"""Who goes before whom."""

from tracker.games.d20.state import D20Scene
from tracker.model.records import Who


def ranking(scene: D20Scene) -> list[Who]:
    """Everyone who has an initiative, also who is out. A group that shares a total stands where its first one does."""
    leaders: dict[object, tuple[int, int]] = {}
    keys = {}
    for place, each in enumerate(scene):
        sheet = each.sheet
        if sheet.initiative is not None:
            block = (each.team, each.group, sheet.initiative) if each.group else each.id
            leader = leaders.setdefault(block, (-sheet.initiative_bonus, place))
            keys[each.id] = (-sheet.initiative, sheet.tie_place, leader, place)
    return sorted(keys, key=keys.__getitem__)


def turn_order(scene: D20Scene, with_current: bool = False) -> list[Who]:
    """All who have turns. `with_current` keeps someone who has died or fled on the turn that is running."""
    kept = scene.table.turn if with_current else None
    return [who for who in ranking(scene) if not scene.sheet(who).is_out or who == kept]


def without_a_total(scene: D20Scene) -> set[Who]:
    return {each.id for each in scene if each.sheet.initiative is None and not each.sheet.is_out}


def _before_the_current(scene: D20Scene, ranked: list[Who]) -> set[Who]:
    return set(ranked[: ranked.index(scene.table.turn)]) if scene.table.turn in ranked else set()


def done_with_the_round(scene: D20Scene) -> set[Who]:
    """Also someone whom a correction has revived after their place was passed, and whom no step has seated yet."""
    unseated = {each.id for each in scene if each.sheet.turn == "none" and each.sheet.takes_turns}
    passed = unseated and unseated & _before_the_current(scene, ranking(scene))
    return passed | {each.id for each in scene if each.sheet.turn in ("had", "waits")}


def up_next(scene: D20Scene) -> Who | None:
    """Whose turn `next` would start."""
    order, done = turn_order(scene), done_with_the_round(scene)
    this_round = [who for who in order if who not in done]
    ready = [who for who in this_round if not scene.sheet(who).surprised]
    later = [who for who in order if who in this_round or not scene.sheet(who).surprised]
    return next(iter(ready or later or order), None)


def passed_over(scene: D20Scene) -> Who | None:
    """Who is due a turn, and stands before the one who has it, as after an initiative was corrected."""
    first = next((who for who in turn_order(scene) if who == scene.table.turn or scene.sheet(who).turn == "due"), None)
    return None if first is None or first == scene.table.turn or scene.sheet(first).surprised else first


def seat_latecomers(scene: D20Scene) -> None:
    """Give a turn this round to those who have just joined the order, unless they stand before the current one."""
    ranked = ranking(scene)
    passed = _before_the_current(scene, ranked)
    for who in ranked:
        if scene.sheet(who).turn == "none" and scene.sheet(who).takes_turns:
            scene.update(who, turn="waits" if who in passed else "due")
            if who in passed:
                scene.say(who, f" waits for round {scene.table.round + 1}, since that place in the order is past")
