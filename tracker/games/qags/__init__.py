"""Combat in QAGS, second edition, by Hex Games."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar

from tracker.commands.fleeing import flight_between, why_flight_lapsed
from tracker.games.qags import attacks, care, checks, hazards, plans, rounds, sheets, views
from tracker.games.qags.acting import breaks_in
from tracker.games.qags.likely_words import gun_in_the_melee_slot, likely_word
from tracker.games.qags.pairing_off import PairOff
from tracker.games.qags.pairings import order_of_action, without
from tracker.games.qags.state import HouseRules, QagsScene, Sheet, Table
from tracker.games.qags.weapons import UNARMED
from tracker.model.encounter import AnyEncounter
from tracker.model.gm_summary import Column, Glance, Reserve
from tracker.model.log import LogLine
from tracker.model.player_layout import Stage
from tracker.model.questions import Question
from tracker.model.records import Who
from tracker.ruleset.definition import RerollOffer, RuleSet
from tracker.scene.command import Command, Mend

_YUM_YUM = Reserve("Yum Yum", "Yum Yums")


class Qags(RuleSet[Sheet, Table, HouseRules]):
    id = "qags"
    title = "QAGS"
    blurb = "A d20 each, the difference as damage, ganging up, and a great deal of fire."
    sheet = Sheet
    table = Table
    house_rules = HouseRules
    commands = (
        *(attacks.Melee, attacks.Shoot, attacks.Area, attacks.Close, checks.Check),
        *(hazards.Expose, hazards.LeaveFire, hazards.PutOut, hazards.CruelForces, hazards.Afflict, hazards.Cure),
        *(care.Damage, care.Heal, care.Kill, care.Flee, care.Treat, care.Hour, care.YumYums),
        *(plans.Declare, plans.Acted, plans.Pair, PairOff, plans.Unpair, plans.SetOrder, plans.Sort, plans.First),
        rounds.EndRound,
    )
    verb_titles: ClassVar[Mapping[str, str]] = {
        "melee": "Hand to hand",
        "area": "Area attack",
        "close": "Close on a shooter",
        "check": "A plain roll",
        "expose": "Stand in a fire",
        "leave-fire": "Leave a fire",
        "put-out": "Put out a fire",
        "cfu": "The Cruel Forces of the Universe",
        "afflict": "Afflict: poison and other slow harm",
        "cure": "Cure an affliction",
        "damage": "Direct damage",
        "kill": "Announce a death",
        "flee": "Flee, or come back",
        "treat": "Treat the dying",
        "hour": "An hour without help",
        "yum-yums": "Award or spend Yum Yums",
        "declare": "Declare an action",
        "acted": "Tick as having acted",
        "pair": "Line up attackers",
        "pair-off": "Pair everyone off",
        "unpair": "Break off a pairing",
        "order": "Change the order of action",
        "sort": "Sort the order of action",
        "first": "Who goes first",
    }
    columns = (
        Column("hp", "Health", "health"),
        Column("armor", "Armor"),
        Column("ofn", "On fire", "chip", "fire", "fire"),
    )
    shown_texts = ()
    main_fields = (
        *("body", "brain", "nerve", "words", "melee_weapon", "skills", "melee", "hp", "armor"),
        *("ranged_weapon", "ranged", "yum_yums", "important"),
    )
    play_fields = ("yum_yums", "cover")
    lasting_guards = ("armor",)
    reserve_fields = ("yum_yums",)
    so_far_fields = ("ofn",)
    round_fields = ("started", "busy", "exposed", "fought", "melees", "pairings")
    player_defaults = MappingProxyType({"important": True})
    example_line = "shoot Eli Sal"
    odds_module = "tracker.games.qags.odds"
    phone_module = "tracker.games.qags.phone"
    tactics_module = "tracker.games.qags.tactics"

    def new_sheet(self, fields: dict[str, Any]) -> Sheet:
        return sheets.new_sheet(fields)

    def follows_in_set_up(self, sheet: Sheet, given: Mapping[str, Any]) -> dict[str, Any]:
        return sheets.health_with_body(sheet, given)

    def edit(self, scene: QagsScene, who: Who, fields: dict[str, Any]) -> None:
        sheets.edit(scene, who, fields)

    def give_rest(self, scene: QagsScene, who: Who) -> None:
        if scene.sheet(who).status != "dead":
            super().give_rest(scene, who)
            scene.update(who, ofn=0, in_fire=None, afflictions=())

    def forget(self, scene: QagsScene, gone: frozenset[Who]) -> None:
        scene.set_table(order=tuple(who for who in scene.table.order if who not in gone))
        for each in scene:
            sheet = each.sheet
            if sheet.fought or sheet.pairings or sheet.closing:
                scene.update(
                    each.id,
                    fought=tuple(who for who in sheet.fought if who not in gone),
                    pairings=without(sheet.pairings, gone),
                    closing=tuple(way for way in sheet.closing if way.target not in gone),
                )

    def command_between(self, before: AnyEncounter, after: AnyEncounter) -> Command | None:
        return super().command_between(before, after) or flight_between(care.Flee, before, after)

    def why_lapsed(self, scene: QagsScene, before: AnyEncounter, after: AnyEncounter) -> LogLine | None:
        return why_flight_lapsed(scene, before, after)

    def mend_for_new_teams(self, scene: QagsScene, movers: tuple[Who, ...]) -> Mend | None:
        return plans.mend_for_new_teams(scene, movers)

    def glance(self, scene: QagsScene, who: Who) -> Glance:
        return views.glance(scene, who)

    def stage(self, scene: QagsScene) -> Stage:
        return views.stage(scene)

    def stage_out_of_turn(self, scene: QagsScene, cast: tuple[Who, ...]) -> Stage:
        return views.stage(scene, cast)

    def question_for_players(self, scene: QagsScene, who: Who, question: Question) -> str:
        asked = super().question_for_players(scene, who, question)
        return f"{asked} to cheat death" if question.key.startswith("death:") else asked

    def highlights(self, log: Sequence[LogLine]) -> list[str]:
        return breaks_in(log)

    def reroll_offer(self, scene: QagsScene, who: Who) -> RerollOffer:
        return RerollOffer("Yum Yum", care.YumYums((who,), -1), care.YumYums((who,), 1))

    def lingering_harm(self, sheet: Sheet) -> list[str]:
        harms = [f"on fire {sheet.ofn}"] * bool(sheet.ofn) + [
            f"{each.name} {each.number}" for each in sheet.afflictions
        ]
        return [] if sheet.status == "dead" else harms

    def reserves_of(self, sheet: Sheet) -> dict[Reserve, int]:
        return {_YUM_YUM: sheet.yum_yums}

    def likely_fields(self, sheet: Sheet) -> dict[str, Any]:
        gun = gun_in_the_melee_slot(sheet)
        likely = {"melee": likely_word(sheet, "melee"), "ranged_weapon": gun}
        likely["ranged"] = likely_word(sheet, "ranged") if sheet.ranged_weapon != UNARMED or gun else None
        return {name: value for name, value in likely.items() if value}

    def derived_fields(self, scene: QagsScene, who: Who) -> dict[str, Any]:
        sheet = scene.sheet(who)
        return {
            "acted": sheet.acted,
            "declared_rounds": sheet.declared_rounds if sheet.declaration else None,
            "paired_with": [scene.name(target) for each in sheet.pairings for target in each.targets],
            "closing_on": [scene.name(way.target) for way in sheet.closing],
        }

    def table_state(self, scene: QagsScene) -> dict[str, Any]:
        """The order is listed only once the GM has set one."""
        order = {"order": [scene.name(who) for who in order_of_action(scene)]} if scene.table.order else {}
        return {"round": scene.table.round} | order


RULES = Qags()
