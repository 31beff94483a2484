"""Sporebound: everyone plays a card each round. Low cards are fast, and high cards are strong."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from tracker.games.sporebound import storyteller, views
from tracker.games.sporebound.actions import ACTIONS, Declaration, Forgo, Pass
from tracker.games.sporebound.amending import pass_regained_turn, regained_turns
from tracker.games.sporebound.arbitration import ARBITRATION
from tracker.games.sporebound.corrected_hands import mend_for_a_corrected_card, spent_of
from tracker.games.sporebound.rounds import ROUND_COMMANDS, Reveal, SetCard
from tracker.games.sporebound.state import HouseRules, Sheet, SporeScene, Table, steps, winner, zones
from tracker.games.sporebound.step import FAILS_TEST, PASSES, PASSES_TEST, resolve_complete
from tracker.games.sporebound.surroundings import SURROUNDINGS
from tracker.model.encounter import Encounter
from tracker.model.gm_summary import Column, Glance, Reserve
from tracker.model.history import History
from tracker.model.log import Fact, LogLine
from tracker.model.player_layout import Stage
from tracker.model.questions import Question
from tracker.model.records import Who, to_plain
from tracker.ruleset.definition import RuleSet
from tracker.scene.command import Command, Mend
from tracker.text.plurals import winning
from tracker.text.refusal import Refusal

_ANCHOR = Reserve("Anchor", "Anchors", lasting=True)
_LINKS = ("carrying", "carried_by", "head", "last_target")


class Sporebound(RuleSet[Sheet, Table, HouseRules]):
    id = "sporebound"
    title = "Sporebound"
    blurb = "Everyone plays a card each round: low cards are fast, and high cards are strong."
    sheet = Sheet
    table = Table
    house_rules = HouseRules
    commands = (*ROUND_COMMANDS, *ACTIONS, *SURROUNDINGS, *storyteller.STORYTELLER, *ARBITRATION)
    verb_titles: ClassVar[Mapping[str, str]] = {
        "card": "Set a card",
        "take-card": "Take a card back",
        "correct": "Correct a card",
        "germ": "Use a Germ",
        "emergency-refresh": "Emergency Refresh",
        "zone": "Put in a Zone",
        "rename-zone": "Rename a Zone",
        "remove-zone": "Remove a Zone",
        "learn": "Learn a Germ",
        "unlearn": "Unlearn a Germ",
        "anchor": "Change an Anchor",
        "cancel-escape": "Cancel an escape",
        "goal": "Team goal",
        "arbitrate": "Arbitration",
        "resume": "Fight on",
    }
    columns = (Column("hp", "HP", "health"), Column("defense", "Def", "chip", "shield", "guard"))
    shown_texts = ("zone", "zones")
    main_fields = ("hp", "hand", "anchors", "germs", "zone", "mortal")
    play_fields = ("anchors", "exhausted_anchors", "crisis_anchors", "hand", "germs")
    round_fields = ("defense", "flinched", "card", "turn", "action", "presence")
    victim_fields = ("hp", "max_hp", "defense", "anchors", "spent", "vulnerable")
    reserve_fields = ("anchors",)
    so_far_fields = ("anchors", "spent", "defense", "flinched")
    example_line = "add Ann hp=12 hand=AH,5S,KD"
    uses_dice = False
    odds_module = "tracker.games.sporebound.odds"
    phone_module = "tracker.games.sporebound.phone"
    tactics_module = "tracker.games.sporebound.tactics"

    def new_sheet(self, fields: dict[str, Any]) -> Sheet:
        return storyteller.new_sheet(fields)

    def like_teammates(self, sheets: Sequence[Sheet]) -> dict[str, Any]:
        """Someone in no Zone could neither attack them nor be attacked with them."""
        zones = {each.zone for each in sheets if each.status == "up"}
        return {"zone": zones.pop()} if len(zones) == 1 and None not in zones else {}

    def survives_retyping(
        self, sheet: Sheet, given: Mapping[str, Any], changes: Iterable[tuple[Sheet, Sheet]]
    ) -> dict[str, Any]:
        spent = spent_of(self.fields["hand"].load(given["hand"]), sheet, changes) if given.get("hand") else sheet.spent
        return {} if spent == sheet.spent else {"spent": to_plain(spent)}

    def mend_after_correction(self, scene: SporeScene, history: History) -> Mend | None:
        return mend_for_a_corrected_card(scene, history)

    def why_not_edit(self, scene: SporeScene, who: Who, fields: dict[str, Any]) -> Iterable[Refusal]:
        return storyteller.why_not_edit(scene, who, fields)

    def command_between(
        self, before: Encounter[Sheet, Table, HouseRules], after: Encounter[Sheet, Table, HouseRules]
    ) -> Command | None:
        if after.table.revealed and not before.table.revealed:
            return Reveal()
        were = before.cast
        laid = [each for each in after.combatants if each.sheet.turn == "set" and each != were.get(each.id)]
        return SetCard(laid[0].id, laid[0].sheet.card) if len(laid) == 1 else super().command_between(before, after)

    def follow_amendment(
        self, scene: SporeScene, before: Encounter[Sheet, Table, HouseRules], ahead: Encounter[Sheet, Table, HouseRules]
    ) -> None:
        """Someone who should have fallen sooner sets no card, and a declaration goes with a turn that is now lost."""
        for each in scene:
            if each.sheet.action and each.sheet.turn != "due":
                scene.update(each.id, action=None)
        for each in before.combatants:
            sheet = scene.sheet(each.id) if each.id in scene and each.sheet.status == "up" else None
            if sheet and sheet.status != "up" and sheet.turn == "set":
                scene.update(each.id, turn="none", card=None)

    def regained_turns(self, scene: SporeScene, before: Encounter[Sheet, Table, HouseRules]) -> list[Who]:
        return regained_turns(scene, SporeScene(self, before))

    def pass_regained_turn(self, scene: SporeScene, before: Encounter[Sheet, Table, HouseRules], who: Who) -> None:
        pass_regained_turn(scene, SporeScene(self, before), who)

    def log_as_amended(
        self,
        scene: SporeScene,
        before: Encounter[Sheet, Table, HouseRules],
        after: Encounter[Sheet, Table, HouseRules],
        log: tuple[LogLine, ...],
    ) -> tuple[LogLine, ...]:
        """Someone who has Flinched or fallen by then does not even pass."""
        out = {(each.id, PASSES) for each in scene if each.sheet.flinched or each.sheet.status != "up"}
        return tuple(line for line in log if line.public not in out)

    def in_a_regained_turn(self, command: Command) -> Command:
        return replace(command, came_back=True)

    def in_place_of(self, command: Command, struck: bool) -> Command | None:
        if isinstance(command, Pass):
            return Forgo(command.who)
        return Forgo(command.who, command.verb) if struck and isinstance(command, Declaration) else None

    def actor_of(self, command: Command) -> Who | None:
        return command.who if isinstance(command, Declaration) else None

    def edit(self, scene: SporeScene, who: Who, fields: dict[str, Any]) -> None:
        storyteller.edit(scene, who, fields)

    def between_fights(self, sheet: Sheet) -> Sheet:
        """The next fight starts in no Zone, and nobody has escaped from it yet."""
        if sheet.status == "escaped":
            sheet = replace(sheet, status="up" if sheet.hp else "incapacitated")
        return replace(sheet, zone=None)

    def kept_by_house_rules(self, house: HouseRules) -> tuple[str, ...]:
        return ("spent",) if house.spent_cards == "stay-spent" else ()

    def highlights(self, log: Sequence[LogLine]) -> list[str]:
        return [line.text for line in log if {PASSES_TEST, FAILS_TEST}.intersection(line.public)]

    def closing_remark(self, scene: SporeScene) -> str:
        if not any(scene.sheet(who).spent for who in scene.players()):
            return ""
        if scene.house.spent_cards == "stay-spent":
            return "Spent cards stay spent until a Refresh or a rest."
        return "Spent cards come back for the next fight, unless a house rule there keeps them spent."

    def give_rest(self, scene: SporeScene, who: Who) -> None:
        """Anchors are left to the Storyteller."""
        if scene.sheet(who).status != "dead":
            super().give_rest(scene, who)
            scene.update(who, spent=(), vulnerable=False)

    def decided_as(self, scene: SporeScene) -> str:
        terms = scene.table.arbitration
        return f"Arbitration: {terms}" if terms else super().decided_as(scene)

    def forget(self, scene: SporeScene, gone: frozenset[Who]) -> None:
        for each in scene:
            changes: dict[str, Any] = {link: None for link in _LINKS if getattr(each.sheet, link) in gone}
            action = each.sheet.action
            if action and not gone.isdisjoint(action.targets):
                changes["action"] = replace(action, targets=tuple(who for who in action.targets if who not in gone))
            if changes:
                scene.update(each.id, **changes)

    def settle(self, scene: SporeScene) -> None:
        resolve_complete(scene)
        if not scene.quiet and (team := winner(scene)) != scene.table.announced:
            scene.set_table(announced=team)
            if team:
                # Players read it in the banner, which leaves the hidden out of account.
                scene.say(winning(team), detail="no other team has anyone up")

    def reserves_of(self, sheet: Sheet) -> dict[Reserve, int]:
        return {_ANCHOR: sheet.anchors}

    def damage_is_public(self, before: SporeScene, after: SporeScene, damage: Fact) -> bool:
        return views.damage_is_public(before, after, damage)

    def glance(self, scene: SporeScene, who: Who) -> Glance:
        return views.glance(scene, who)

    def stage(self, scene: SporeScene) -> Stage:
        return views.stage(scene)

    def stage_with_turns_back(self, scene: SporeScene, owed: Collection[Who], taken_up: Collection[Who]) -> Stage:
        return views.stage(scene, owed, taken_up)

    def stage_while_asking(self, scene: SporeScene, command: Command, question: Question) -> Stage | None:
        return views.stage_at_zero(scene, question)

    def question_for_players(self, scene: SporeScene, who: Who, question: Question) -> str:
        return views.question_for_players(scene, who, question) or super().question_for_players(scene, who, question)

    def derived_fields(self, scene: SporeScene, who: Who) -> dict[str, Any]:
        sheet = scene.sheet(who)
        return {
            "hand": None if sheet.hand is None else [str(card) for card in sheet.hand],
            "cards_left": None if sheet.left is None else len(sheet.left),
        }

    def table_state(self, scene: SporeScene) -> dict[str, Any]:
        table = scene.table
        return {
            "round": table.round,
            "steps": [[scene.name(who) for who in members] for members in steps(scene).values()],
            "winner": winner(scene),
            "revealed": table.revealed,
            "hazard": table.hazard,
            "zones": zones(scene),
            "arbitration": table.arbitration,
        }


RULES = Sporebound()
