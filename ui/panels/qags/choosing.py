"""What a click in the roster, or a drop on a card, does to the draft."""

from tracker.games.qags.pairings import bouts
from tracker.games.qags.plans import Pair
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from ui.panels.qags.draft import CROWDS, HAZARDS, Draft

_GANG_KINDS = ("melee", "shoot", "close")


def _living(scene: QagsScene, ids: tuple[Who, ...], but: Who | None = None) -> tuple[Who, ...]:
    return tuple(who for who in ids if who != but and scene.sheet(who).status != "dead")


def _able(scene: QagsScene, ids: tuple[Who, ...], but: Who | None = None) -> tuple[Who, ...]:
    return tuple(who for who in ids if who != but and scene.sheet(who).status == "up")


def first_aflame(scene: QagsScene) -> Who | None:
    """Who is likeliest to put themselves out: best someone who has done nothing yet, else someone who still may."""
    aflame = [each for each in scene if each.sheet.ofn and each.sheet.status == "up"]
    return min(aflame, key=lambda each: (each.sheet.started, each.sheet.acted)).id if aflame else None


def line_up(scene: QagsScene, draft: Draft, gang: tuple[Who, ...], target: Who) -> Pair | str:
    able = _able(scene, gang, but=target)
    if not able:
        return "None of them can fight."
    return Pair(able, target, "shoot" if draft.kind == "shoot" else "close" if draft.kind == "close" else "melee")


def toggle_targets(scene: QagsScene, draft: Draft, ids: tuple[Who, ...]) -> None:
    """Add to a crowd, or take out those who are all in it already."""
    ids = ids if len(ids) == 1 else _living(scene, ids, but=draft.actor)
    others = tuple(who for who in draft.targets if who not in ids)
    draft.set_targets(others if set(ids) <= set(draft.targets) else (*others, *ids))


def pick(scene: QagsScene, draft: Draft, ids: tuple[Who, ...]) -> Draft:
    """The first click chooses who acts, with their pairing if they have one. The second chooses against whom."""
    many = len(ids) > 1
    if many and draft.kind == "shoot" and draft.wants_target and draft.actor is not None:
        draft.set_kind("area")
        draft.set_targets(())
    if draft.kind in HAZARDS or (draft.kind == "area" and (many or draft.wants_target) and ids != (draft.actor,)):
        if draft.suggested:
            draft.set_targets(())
        toggle_targets(scene, draft, ids)
    elif many:
        if draft.kind in _GANG_KINDS:
            target = draft.actor if draft.wants_target and draft.actor not in ids else None
            kind = draft.kind if draft.kind_chosen else "melee"
            return Draft(kind, targets=() if target is None else (target,), gang=ids, wants_target=target is None)
    elif draft.wants_target and ids != (draft.actor,):
        draft.set_targets(ids)
        draft.wants_target = False
    elif not draft.wants_target:
        return _begin_with(scene, draft, ids[0])
    return draft


def _begin_with(scene: QagsScene, draft: Draft, who: Who) -> Draft:
    paired = next((bout for bout in bouts(scene) if bout.actor == who), None)
    if paired and (paired.pairing.kind == draft.kind or not draft.kind_chosen) and draft.kind != "area":
        new = Draft.of(paired, suggested=False)
    else:
        kind = draft.kind if draft.kind_chosen else "melee"
        new = Draft(kind, who, tuple(each for each in draft.targets if each != who and kind == "area"))
    new.wants_target, new.kind_chosen = True, draft.kind_chosen
    return new


def drop(scene: QagsScene, draft: Draft, ids: tuple[Who, ...], on_right: bool) -> Pair | str | None:
    """One combatant takes the card. Several become an area's targets, or gang up on whoever is there."""
    if draft.kind in CROWDS and (on_right or len(ids) > 1 or draft.kind in HAZARDS):
        kept = draft.targets if len(ids) == 1 and not draft.suggested else ()
        draft.set_targets(tuple(dict.fromkeys((*kept, *(_living(scene, ids, but=draft.actor) or ids)))))
    elif len(ids) == 1 and on_right:
        if draft.gang:
            return line_up(scene, draft, draft.gang, ids[0])
        if draft.actor == ids[0]:
            draft.set_actor(None)
        draft.set_targets(ids)
        draft.wants_target = False
    elif len(ids) == 1:
        draft.set_actor(ids[0])
        draft.wants_target = not draft.targets or draft.kind == "area"
    else:
        under, across = (draft.target, draft.actor) if on_right else (draft.actor, draft.target)
        there = [who for who in (under, across) if who is not None and who not in ids]
        # Dropped on a friend, they join in against the friend's opponent.
        foes = [who for who in there if scene[who].team != scene[ids[0]].team] or there
        if draft.kind not in _GANG_KINDS or not draft.kind_chosen:
            draft.kind, draft.changes = "melee", {}
        if foes:
            return line_up(scene, draft, ids, foes[0])
        draft.set_actor(None)
        draft.set_targets(())
        draft.gang, draft.wants_target = ids, True
    return None
