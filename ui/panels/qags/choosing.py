"""What a click in the roster, or a drop on a card, does to the draft."""

from tracker.games.qags.pairings import NextExchange, bouts
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from ui.panels.qags.draft import CROWDS, DUELS, GANGS, HAZARDS, Draft


def _living(scene: QagsScene, ids: tuple[Who, ...], but: Who | None = None) -> tuple[Who, ...]:
    return tuple(who for who in ids if who != but and not scene.sheet(who).is_out)


def opposed(scene: QagsScene, one: Who, other: Who) -> bool:
    """Whether a click on `other` is meant as `one`'s target. Where all share a team, anyone may be."""
    team = scene[one].team
    return one != other and (team is None or team != scene[other].team or all(each.team == team for each in scene))


def first_aflame(scene: QagsScene) -> Who | None:
    """Who is likeliest to put themselves out: best someone who has done nothing yet, else someone who still may."""
    aflame = [each for each in scene if each.sheet.ofn and each.sheet.status == "up"]
    return min(aflame, key=lambda each: (each.sheet.started, each.sheet.acted)).id if aflame else None


def toggle_targets(scene: QagsScene, draft: Draft, ids: tuple[Who, ...]) -> None:
    """Add to a crowd, or take out those who are all in it already."""
    ids = ids if len(ids) == 1 else _living(scene, ids, but=draft.actor)
    others = tuple(who for who in draft.targets if who not in ids)
    draft.set_targets(others if set(ids) <= set(draft.targets) else (*others, *ids))


def pick(scene: QagsScene, draft: Draft, ids: tuple[Who, ...]) -> Draft:
    """The first click loads someone's fight, or has them act. A second, on an opponent, chooses against whom."""
    # A team's or group's row stands for its dead too.
    ids = _living(scene, ids) or ids
    many, first = len(ids) > 1, draft.actor if draft.clicked is None else draft.clicked
    if many and draft.kind == "shoot" and draft.wants_target and draft.actor is not None and draft.actor == first:
        draft.set_kind("area")
        draft.set_targets(())
    if draft.kind == "area" and draft.actor is not None and not draft.targets and opposed(scene, draft.actor, ids[0]):
        # The card asks for targets, even if the attacker is on it only because it is their turn.
        draft.wants_target = True
    if draft.kind in HAZARDS or (draft.kind == "area" and (many or draft.wants_target) and ids != (draft.actor,)):
        if draft.suggested:
            draft.set_targets(())
        toggle_targets(scene, draft, ids)
        return draft
    if many:
        return gang_of(scene, draft, ids, draft.actor if draft.offered else first if draft.wants_target else None)
    if _faces_the_offered(scene, draft, ids[0]):
        # A further click, on an opponent of the one clicked, may still set them against someone else.
        draft.set_targets(ids)
        draft.clicked, draft.wants_target = ids[0], True
        return draft
    if (player := _player_who_turns_to(scene, draft, ids[0])) is not None:
        turned = Draft("melee", player, ids, wants_target=True)
        turned.clicked = ids[0]
        return turned
    if first is None or not draft.wants_target or draft.kind == "check":
        return begin_with(scene, draft, ids[0])
    if ids[0] == first:
        return draft
    if draft.kind in GANGS and not opposed(scene, first, ids[0]):
        return begin_with(scene, draft, ids[0])
    if first != draft.actor:
        waiting = next((bout for bout in _fights_of(scene, draft, first) if bout.actor == ids[0]), None)
        if waiting and waiting.pairing.kind == "melee":
            return Draft.of(waiting, suggested=False)
        return Draft(draft.kind if draft.kind_chosen else "melee", first, ids, kind_chosen=draft.kind_chosen)
    draft.set_targets(ids)
    draft.wants_target = False
    return draft


def _faces_the_offered(scene: QagsScene, draft: Draft, who: Who) -> bool:
    """Whether a click means `who` as the opponent of the one whose turn it is. Without teams it means nothing such."""
    if not draft.offered or draft.actor is None or scene[draft.actor].team == scene[who].team:
        return False
    if draft.target is not None and scene[draft.target].team != scene[who].team:
        return False
    return not _fights_of(scene, draft, who)


def _player_who_turns_to(scene: QagsScene, draft: Draft, who: Who) -> Who | None:
    """The player in the melee that is up, if `who` is a free team-mate of their opponent, or of the gang on them."""
    if who in draft.gang and draft.target is not None and draft.kind == "melee":
        return draft.target if scene.team_of(draft.target).players and not _fights_of(scene, draft, who) else None
    if not draft.suggested or draft.kind != "melee" or len(draft.cast) != 2 or _fights_of(scene, draft, who):
        return None
    player, foe = sorted(draft.cast, key=lambda each: not scene.team_of(each).players)
    opposite = scene.team_of(player).players and not scene.team_of(foe).players
    return player if opposite and scene[foe].team == scene[who].team and not scene.sheet(who).is_out else None


def gang_of(scene: QagsScene, draft: Draft, ids: tuple[Who, ...], target: Who | None = None) -> Draft:
    """Several who wait for a click on their target. `target` is offered meanwhile, if it is an opponent."""
    if draft.kind not in GANGS:
        return draft
    offered = (target,) if target is not None and target not in ids and opposed(scene, ids[0], target) else ()
    kind = draft.kind if draft.kind_chosen else "melee"
    return Draft(kind, targets=offered, gang=ids, wants_target=True, kind_chosen=draft.kind_chosen)


def _fights_of(scene: QagsScene, draft: Draft, who: Who) -> list[NextExchange]:
    """Their waiting exchanges, those that they start first. A kind that the GM has chosen leaves only its own."""
    found = [bout for bout in bouts(scene) if who in (bout.actor, *bout.pairing.targets)]
    if draft.kind_chosen or draft.kind == "area":
        kind = draft.kind
        found = [
            each for each in found if each.pairing.kind == kind != "area" and (each.actor == who or kind == "melee")
        ]
    return sorted(
        (bout for bout in found if bout.actor == who or bout.pairing.kind in DUELS), key=lambda bout: bout.actor != who
    )


def begin_with(scene: QagsScene, draft: Draft, who: Who) -> Draft:
    """The exchange that waits for someone, or else a new one in which they act."""
    fights = _fights_of(scene, draft, who)
    if any(map(draft.is_bout, fights)):
        new = draft
    elif fights:
        new = Draft.of(fights[0])
    else:
        kind = draft.kind if draft.kind_chosen else "melee"
        new = Draft(kind, who, tuple(each for each in draft.targets if each != who and kind == "area"))
        new.changes = {name: value for name, value in draft.changes.items() if name == "dn" and kind == "check"}
    new.suggested, new.wants_target, new.kind_chosen, new.clicked = False, True, draft.kind_chosen, who
    return new


def drop(scene: QagsScene, draft: Draft, ids: tuple[Who, ...], as_target: bool) -> tuple[tuple[Who, ...], Who] | None:
    """One combatant takes the card. Several become an area's targets, or a gang, which is returned with its target."""
    draft.clicked = None
    if draft.kind in CROWDS and (as_target or len(ids) > 1 or draft.kind in HAZARDS):
        kept = draft.targets if len(ids) == 1 and not draft.suggested else ()
        draft.set_targets(tuple(dict.fromkeys((*kept, *(_living(scene, ids, but=draft.actor) or ids)))))
    elif len(ids) == 1 and as_target and draft.kind != "check":
        if draft.gang:
            return draft.gang, ids[0]
        if draft.actor == ids[0]:
            draft.set_actor(None)
        draft.set_targets(ids)
        draft.wants_target = False
    elif len(ids) == 1:
        draft.set_actor(ids[0])
        draft.wants_target = not draft.targets or draft.kind == "area"
    else:
        under, across = (draft.target, draft.actor) if as_target else (draft.actor, draft.target)
        there = [who for who in (under, across) if who is not None and who not in ids]
        # Dropped on a friend, they join in against the friend's opponent.
        foes = [who for who in there if scene[who].team != scene[ids[0]].team] or there
        if draft.kind not in GANGS or not draft.kind_chosen:
            draft.kind, draft.changes = "melee", {}
        if foes:
            return ids, foes[0]
        draft.set_actor(None)
        draft.set_targets(())
        draft.gang, draft.wants_target = ids, True
    return None
