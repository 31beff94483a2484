"""A combatant at a glance, and the round as the players see it."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from tracker.games.sporebound.actions import suit_key
from tracker.games.sporebound.hands import step_label, value_of
from tracker.games.sporebound.state import Sheet, SporeScene, in_sight, steps, winner
from tracker.model.gm_summary import TURN_BACK, Chip, Glance
from tracker.model.log import Fact
from tracker.model.player_layout import EMPTY_HAND, FACE_DOWN, Band, Portrait, Stage
from tracker.model.questions import Question
from tracker.model.records import Who
from tracker.scene.portraits import Portraits
from tracker.text.plurals import winning
from tracker.text.sentences import counted

_AHEAD: tuple[Literal["now", "next"], ...] = ("now", "next")


def marks(scene: SporeScene, who: Who) -> list[Chip]:
    """The chips that players may see too."""
    sheet, chips, goes_on = scene.sheet(who), [], not scene.frame.ending
    if sheet.flinched and goes_on:
        chips.append(Chip("flinch", "Flinched", "warn", "Flinched: lost this round's turn"))
    if sheet.immune and sheet.status == "up" and goes_on:
        chips.append(Chip("immune", "Can't Flinch", "good", "Can't Flinch, having Flinched last round"))
    if sheet.vulnerable:
        chips.append(Chip("vulnerable", "Vulnerable", "bad", "Vulnerable: cannot Refresh, and can be killed"))
    if sheet.escapes_after and goes_on:
        when = "this round" if sheet.escapes_after <= scene.table.round else "next round"
        chips.append(Chip("escape", f"Out {when}", "accent", f"Escapes at the end of round {sheet.escapes_after}"))
    if sheet.head is not None:
        takes = f"Takes the Head of {scene.name(sheet.head)}"
        chips.append(Chip("head", scene.name(sheet.head), "accent", takes, takes))
    if sheet.carrying is not None:
        carries = f"Carries {scene.name(sheet.carrying)}"
        chips.append(Chip("carry", scene.name(sheet.carrying), "plain", carries, carries))
    if sheet.carried_by is not None:
        chips.append(Chip("carry", "Carried", "muted", f"Carried by {scene.name(sheet.carried_by)}"))
    if sheet.headless:
        chips.append(Chip("head", "No Head", "bad", "Has lost the Head"))
    return chips


def glance(scene: SporeScene, who: Who) -> Glance:
    sheet = scene.sheet(who)
    chips = marks(scene, who)
    if sheet.left is not None and sheet.status == "up":
        left = len(sheet.left)
        chips.append(Chip("card", str(left), "muted" if left else "warn", f"{counted(left, 'card')} left"))
    if sheet.anchors and sheet.status == "up":
        chips.append(Chip("anchor", str(sheet.anchors), "muted", counted(sheet.anchors, "usable Anchor")))
    return Glance((sheet.hp, sheet.max_hp), sheet.status, sheet.turn in ("taken", "lost"), tuple(chips))


def _banner(scene: SporeScene) -> str:
    table = scene.table
    if table.arbitration:
        return "Ended by Arbitration"
    if team := winner(scene):
        return winning(team)
    hazards = [f"Hazard {table.hazard} everywhere"] if table.hazard else []
    known = (zone for zone in table.zones if zone.hazard and in_sight(scene, zone.name))
    return " · ".join(hazards + [f"Hazard {zone.hazard} in {zone.name}" for zone in known])


def stage_at_zero(scene: SporeScene, question: Question) -> Stage | None:
    """The blow is not dealt until the Emergency Refresh is decided, but the question says that it was."""
    if question.who is None or not question.key.startswith("emergency:"):
        return None
    struck = SporeScene(scene.rules, scene.freeze())
    struck.update(question.who, hp=0)
    return stage(struck)


def question_for_players(scene: SporeScene, who: Who, question: Question) -> str:
    name, topic = scene.name(who), question.key.partition(":")[0]
    if topic == "emergency":
        return f"{name} is at 0 HP. Emergency Refresh?"
    if topic == "help":
        return f"{name} is failing a Simple Test. Who discards a card to help?"
    return f"{name}, which suit is your card?" if question.key == suit_key(who) else ""


def _resources(sheet: Sheet) -> list[str]:
    if sheet.status in ("dead", "escaped"):
        return []
    anchored = sheet.anchors or sheet.exhausted_anchors or sheet.crisis_anchors
    anchors = [counted(sheet.anchors, "Anchor")] if anchored else []
    return anchors + ([] if sheet.left is None else [counted(len(sheet.left), "card")])


def damage_is_public(before: SporeScene, after: SporeScene, damage: Fact) -> bool:
    """A face-up card against someone without Defense does what it says. Players also know their own Germs."""
    if damage.by is None or damage.by not in before or damage.who not in before or before.sheet(damage.who).defense:
        return False
    sheet = before.sheet(damage.by)
    values = {value_of(after.sheet(damage.by).card or sheet.card)}
    if before.team_of(damage.by).players:
        values |= {germ.value for germ in sheet.germs if germ.royal}
    return damage.amount in values


def _waiting_for_the_next_round(portrait: Portrait) -> Portrait:
    return replace(portrait, note=" · ".join(filter(None, ("Acts next round", portrait.note))))


def stage(scene: SporeScene, owed: Collection[Who] = (), taken_up: Collection[Who] = ()) -> Stage:
    """`owed` have got a turn back. It is "now" once the GM has `taken_up` that turn, or no other is left."""
    portraits = Portraits(scene)

    def portrait(who: Who) -> Portrait:
        sheet = scene.sheet(who)
        chips = marks(scene, who)
        if sheet.defense:
            amount = str(sheet.defense) if portraits.shows_numbers(who) else ""
            chips.insert(0, Chip("shield", amount, "guard", label=f"Defense {amount}" if amount else "Defended"))
        if who in owed:
            chips.insert(0, TURN_BACK)
        awaited = sheet.status == "up" and not scene.table.revealed and not scene.table.arbitration
        unplayed = {"none": EMPTY_HAND if awaited else None, "set": FACE_DOWN}
        card = unplayed.get(sheet.turn, sheet.card or EMPTY_HAND)
        done = who not in owed and (sheet.turn in ("taken", "lost") or sheet.action is not None)
        return portraits.of(who, chips=chips, card=card, done=done, note=sheet.zone or "", resources=_resources(sheet))

    heading = f"Round {scene.table.round}"
    decided = bool(scene.table.arbitration or winner(scene))
    if not scene.table.revealed:
        teams = (
            Band(teammates, team.name or "", note=team.goal or "" if team.players else "")
            for team in scene.frame.teams
            if (teammates := tuple(portrait(each.id) for each in scene if each.team == team.name))
        )
        return Stage("order", heading, tuple(teams), _banner(scene), by_teams=True, decided=decided)
    bands = []
    every = steps(scene, ("due", "taken", "lost"))
    # A step that still waits for someone hidden stays "now": what was declared in it has not happened yet.
    waiting = [step for step, members in every.items() if any(scene.sheet(who).turn == "due" for who in members)]
    back = [step for step, members in every.items() if any(who in owed for who in members)]
    first = [step for step in back if any(who in owed and who in taken_up for who in every[step])]
    to_come = list(dict.fromkeys((*first, *waiting, *back)))
    ahead = dict(zip(to_come, _AHEAD, strict=False))
    for step, members in every.items():
        shown = tuple(map(portrait, members))
        bands.append(Band(shown, step_label(step), ahead.get(step) if step in to_come else "done"))
    others = [portrait(each.id) for each in scene if each.sheet.turn == "none"]
    if late := tuple(each for each in others if each.status == "up"):
        bands.append(Band(tuple(map(_waiting_for_the_next_round, late)), "Late"))
    if out := tuple(each for each in others if each.status != "up"):
        bands.append(Band(out, "Out"))
    return Stage("steps", heading, tuple(bands), _banner(scene), decided=decided)
