"""Turn-by-turn combat with a d20, compatible with the fifth edition's System Reference Document 5.1."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tracker.commands.fleeing import flight_between, why_flight_lapsed
from tracker.games.d20 import areas, attacks, care, harm, learning, misspellings, sheets, spells, turns, views
from tracker.games.d20.conditions import why_not_given
from tracker.games.d20.effects import drop_effects
from tracker.games.d20.order import turn_order
from tracker.games.d20.prompts import KNOWN
from tracker.games.d20.state import D20Scene, Effect, HouseRules, Sheet, Table
from tracker.model.encounter import AnyEncounter, Combatant, Encounter
from tracker.model.gm_summary import Column, Glance, Reserve
from tracker.model.log import LogLine
from tracker.model.player_layout import Stage
from tracker.model.questions import Question
from tracker.model.records import Who
from tracker.ruleset.definition import RuleSet
from tracker.ruleset.registry import D20_LISTING
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing


class D20(RuleSet[Sheet, Table, HouseRules]):
    id = D20_LISTING.id
    title = D20_LISTING.title
    blurb = D20_LISTING.blurb
    sheet = Sheet
    table = Table
    house_rules = HouseRules
    commands = (
        *(turns.Next, turns.Initiative, turns.GiveTurn, turns.Reorder),
        *(attacks.Attack, attacks.Multiattack, areas.Area, spells.Save),
        *(care.Damage, care.Heal, care.Temp, care.Stabilize, care.Flee, care.Rest),
        *(spells.GiveEffect, spells.Concentrate),
        *(learning.Learn, learning.Use, learning.Legendary, learning.Spend),
    )
    columns = (Column("initiative", "Init"), Column("hp", "Health", "health"), Column("ac", "AC"))
    main_fields = ("initiative", "hp", "ac", "init_bonus", "actions", "level", "challenge")
    play_fields = ("temp_hp", "concentration", "actions", "counters", "resist", "immune")
    shown_texts = ()
    known_conditions = KNOWN
    verb_titles = {  # noqa: RUF012
        "initiative": "Roll initiative",
        "next": "Next turn",
        "turn": "Give someone the turn",
        "reorder": "Settle a tie in the order",
        "area": "Area effect",
        "save": "Saving throw",
        "temp": "Temporary HP",
        "flee": "Flee, or come back",
        "rest": "Long rest",
        "effect": "Timed effect",
        "learn": "Give an action",
        "use": "Use an action by hand",
        "legendary": "Spend legendary actions",
        "spend": "Spend from a counter",
    }
    opens_rounds_with_a_turn = True
    lasting_guards = ("ac", "resist", "immune", "vulnerable")
    round_fields = ("turn",)
    wound_fields = ("temp_hp", "death_successes", "death_failures")
    example_line = "attack Goblin Ann"
    odds_module = "tracker.games.d20.odds"
    phone_module = "tracker.games.d20.phone"
    tactics_module = "tracker.games.d20.tactics"

    def new_sheet(self, fields: dict[str, Any]) -> Sheet:
        return sheets.new_sheet(fields)

    def command_between(
        self, before: Encounter[Sheet, Table, HouseRules], after: Encounter[Sheet, Table, HouseRules]
    ) -> Command | None:
        is_next = self.moment(before.table) != self.moment(after.table)
        return turns.Next() if is_next else flight_between(care.Flee, before, after)

    def why_lapsed(self, scene: D20Scene, before: AnyEncounter, after: AnyEncounter) -> LogLine | None:
        return why_flight_lapsed(scene, before, after)

    def whose_turn(self, table: Table) -> Who | None:
        return table.turn

    def moment(self, table: Table) -> object:
        return table.round, table.turn

    def why_another_moment(self, scene: D20Scene) -> str:
        who = scene.table.turn
        return super().why_another_moment(scene) if who is None else f"It would have been {scene.name(who)}'s turn."

    def wound_as_played(self, scene: D20Scene, who: Who, log: tuple[LogLine, ...]) -> bool:
        harm.wound_as_played(scene, who, log)
        return True

    def edit(self, scene: D20Scene, who: Who, fields: dict[str, Any]) -> None:
        sheets.edit(scene, who, fields)

    def misspelt_words(self, sheet: Sheet) -> dict[str, str]:
        return misspellings.misspelt_types(sheet)

    def respelt_fields(self, sheet: Sheet) -> dict[str, Any]:
        return misspellings.respelt_fields(sheet)

    def why_not_condition(self, scene: D20Scene, who: Who, text: str) -> Iterable[Refusal]:
        return why_not_given(scene, who, text)

    def condition_given(self, scene: D20Scene, who: Who, text: str) -> None:
        drop_effects(scene, who, {fold(text)})

    def times_condition(self, sheet: Sheet, text: str) -> bool:
        effects = [each for each in sheet.timed if fold(each.text) == fold(text)]
        return bool(effects) and all(each != Effect(each.text) for each in effects)

    def shows_dice_of(self, scene: D20Scene, who: Who) -> bool:
        return scene.team_of(who).players

    def forget(self, scene: D20Scene, gone: frozenset[Who]) -> None:
        sheets.forget(scene, gone)

    def settle(self, scene: D20Scene) -> None:
        sheets.settle(scene)

    def between_fights(self, sheet: Sheet) -> Sheet:
        return replace(sheet, legendary_left=sheet.legendary)

    def give_rest(self, scene: D20Scene, who: Who) -> None:
        if scene.sheet(who).status != "dead":
            care.rest(scene, who)

    def closing_remark(self, scene: D20Scene) -> str:
        undefeated: dict[str, list[Combatant[Sheet]]] = {}
        for each in scene:
            if each.sheet.worth and each.sheet.status == "up" and not scene.team_of(each.id).players:
                fate = "still hidden" if each.hidden else "who fled" if each.sheet.fled else "still standing"
                undefeated.setdefault(fate, []).append(each)
        parts = [
            f"{sum(each.sheet.worth for each in foes):,} XP for {listing((each.name for each in foes), most=3)}, {fate}"
            for fate, foes in undefeated.items()
        ]
        return f"That includes {'; '.join(parts)}." if parts else ""

    def lingering_harm(self, sheet: Sheet) -> list[str]:
        held = [f"concentration on {sheet.concentration}"] * bool(sheet.concentration)
        return [] if sheet.status == "dead" else [each.text for each in sheet.timed] + held

    def reserves_of(self, sheet: Sheet) -> dict[Reserve, int]:
        return {Reserve(f"use of {each.name}", f"uses of {each.name}"): each.left for each in sheet.counters}

    def glance(self, scene: D20Scene, who: Who) -> Glance:
        return views.glance(scene, who)

    def stage(self, scene: D20Scene) -> Stage:
        return views.stage(scene)

    def scene_while_asking(self, scene: D20Scene, question: Question) -> D20Scene:
        begun = views.at_the_turns_start(scene, question)
        return scene if begun is None else begun

    def stage_while_asking(self, scene: D20Scene, command: Command, question: Question) -> Stage | None:
        return views.stage_at_a_turns_start(scene, question) if isinstance(command, turns.Next) else None

    def question_for_players(self, scene: D20Scene, who: Who, question: Question) -> str:
        return views.question_for_players(scene, who, question)

    def derived_fields(self, scene: D20Scene, who: Who) -> dict[str, Any]:
        return {"effects": [each.text for each in scene[who].conditions], "spent": scene.sheet(who).spent}

    def table_state(self, scene: D20Scene) -> dict[str, Any]:
        turn = scene.table.turn
        order = [scene.name(who) for who in turn_order(scene)]
        return {"round": scene.table.round, "turn": None if turn is None else scene.name(turn), "order": order}


RULES = D20()
