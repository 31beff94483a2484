"""What the roster and the player screen show of d20."""

import re
from itertools import groupby
from typing import Literal

from tracker.games.d20.order import done_with_the_round, turn_order, up_next
from tracker.games.d20.state import D20Scene
from tracker.games.d20.turns import advance_to_next
from tracker.model.gm_summary import Chip, Glance
from tracker.model.player_layout import Band, Portrait, Stage
from tracker.model.questions import Question
from tracker.model.records import Who
from tracker.scene.portraits import Portraits
from tracker.text.sentences import counted, listing

Mark = Literal["now", "next", "done"] | None
_ASKED = {
    "death": "a death save",
    "initiative": "initiative",
    "recharge": "a d6",
    "hp": "your hit points",
    "healing": "your healing dice",
}


def glance(scene: D20Scene, who: Who) -> Glance:
    sheet, now = scene.sheet(who), scene.table.turn == who and not scene.frame.ending
    chips = [Chip("order", "Now", "accent", "It is their turn")] if now else []
    if sheet.status == "dying":
        made, failed = sheet.death_successes, sheet.death_failures
        chips.append(Chip("skull", f"{made}✓ {failed}✗", "bad", f"Death saves: {made} made, {failed} failed"))
    if sheet.status != "dead":
        if sheet.temp_hp:
            chips.append(Chip("shield", f"+{sheet.temp_hp}", "guard", f"{sheet.temp_hp} temporary HP"))
        if sheet.concentration:
            chips.append(Chip("eye", sheet.concentration, "accent", f"Concentrating on {sheet.concentration}"))
        if sheet.surprised:
            chips.append(Chip("warning", "Surprised", "warn", "Surprised: the first turn is passed over"))
        if sheet.legendary:
            left = f"{counted(sheet.legendary_left, 'legendary action')} left"
            chips.append(Chip("star", f"{sheet.legendary_left}/{sheet.legendary}", "plain", left))
        if sheet.spent:
            chips.append(Chip("hourglass", "Spent", "muted", f"Must recharge: {listing(sheet.spent)}"))
        if sheet.reaction_used:
            chips.append(Chip("swap", "Reacted", "muted", "The reaction is used"))
    acted, unset = sheet.turn == "had" and not now, sheet.unset
    return Glance((sheet.hp, sheet.max_hp), sheet.shown_status, acted, tuple(chips), "", unset, "hp" in unset)


def _portrait(scene: D20Scene, portraits: Portraits, who: Who, done: bool = False) -> Portrait:
    sheet, resources = scene.sheet(who), []
    if sheet.status == "dying":
        resources.append(f"Death saves: {sheet.death_successes} made, {sheet.death_failures} failed")
    if sheet.temp_hp and portraits.shows_numbers(who):
        resources.append(f"{sheet.temp_hp} temporary HP")
    concentrates = bool(sheet.concentration) and not scene.frame.ending
    return portraits.of(who, done=done, resources=resources + ["Concentrating"] * concentrates)


def with_someone_acting(scene: D20Scene) -> D20Scene:
    """While someone hidden has the turn, the marker stands on the next in sight: a screen without one would tell."""
    if not scene.table.round or scene.table.turn is not None:
        return scene
    ahead = D20Scene(scene.rules, scene.freeze())
    ahead.quiet = True
    if (who := advance_to_next(ahead)) is not None:
        ahead.set_table(turn=who)
        ahead.update(who, turn="had")
    return ahead


def at_the_turns_start(scene: D20Scene, question: Question) -> D20Scene | None:
    """For showing. A death save belongs to the next turn, which has not begun until it is rolled."""
    if not question.key.startswith(("death:", "recharge:", "effect:")) or question.who != up_next(scene):
        return None
    between = D20Scene(scene.rules, scene.freeze())
    between.set_table(turn=None)
    return with_someone_acting(between)


def stage_at_a_turns_start(scene: D20Scene, question: Question) -> Stage | None:
    begun = at_the_turns_start(scene, question)
    return None if begun is None else stage(begun)


def stage(scene: D20Scene) -> Stage:
    """A band for each turn. Members of a group who follow each other share one, unless one of them is now or next."""
    scene = with_someone_acting(scene)
    portraits, table = Portraits(scene), scene.table
    if not table.round:
        everyone = Band(tuple(_portrait(scene, portraits, who) for who in scene.ids()))
        return Stage("order", "Before the fight", (everyone,), by_teams=True)
    order, following, done = turn_order(scene, with_current=True), up_next(scene), done_with_the_round(scene)
    # After a corrected total, someone whose turn is still to come may rank before the one who has it.
    order.sort(key=lambda who: 1 if who == table.turn else 0 if who in done else 2)

    def band_of(who: Who) -> tuple[object, Mark, str]:
        each = scene[who]
        mark: Mark = "done" if who in done else None
        mark = "now" if who == table.turn else "next" if who == following else mark
        players = scene.team_of(who).players
        block = who if players or not each.group else (each.team, each.group)
        return block, mark, str(each.sheet.initiative) if players else ""

    bands = [
        Band(tuple(_portrait(scene, portraits, who, mark == "done") for who in members), label, mark)
        for (_, mark, label), members in groupby(order, band_of)
    ]
    seated = set(order)
    others = [each for each in scene if each.id not in seated]
    # A latecomer who has no total yet has not had a turn, and stands last.
    if late := [each.id for each in others if not each.sheet.is_out]:
        bands.append(Band(tuple(_portrait(scene, portraits, who) for who in late)))
    if out := [each.id for each in others if each.sheet.is_out]:
        bands.append(Band(tuple(_portrait(scene, portraits, who, True) for who in out), "", "done"))
    return Stage("steps", f"Round {table.round}", tuple(bands))


def question_for_players(scene: D20Scene, who: Who, question: Question) -> str:
    """From the question's key, since its prompt may name the GM's actions and effects."""
    words, dice = re.split("[:#+]", question.key), question.dice_name
    if "damage" in words[1:] and "concentration" not in words:
        what = f"{dice} for damage"
    elif "concentration" in words:
        what = "a Constitution save to keep concentrating"
    elif words[0] in _ASKED:
        what = _ASKED[words[0]]
    else:
        what = "to hit" if "d20" in words else "a saving throw"
    if question.pool and question.sides == 20 and question.pool.keep:
        what += f", with {'advantage' if question.pool.keep > 0 else 'disadvantage'}"
    return f"{scene.name(who)}, roll {what}"
