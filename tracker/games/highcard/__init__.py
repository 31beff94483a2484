"""High card: the combat rules of the live-action game Collision Imminent!"""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from tracker.games.highcard.commands import COMMANDS, COUNT_WORDS, ClearFight, Combat
from tracker.games.highcard.marks import side_mark
from tracker.games.highcard.orders import order_detail, rebind_order
from tracker.games.highcard.state import HighCardScene, HouseRules, Sheet, Side, Table, is_hidden_fight, total
from tracker.model.encounter import Encounter
from tracker.model.gm_summary import Chip, Column, Glance
from tracker.model.log import LogLine
from tracker.model.player_layout import Band, Stage
from tracker.model.questions import Question
from tracker.model.records import Who
from tracker.ruleset.definition import RuleSet
from tracker.scene.command import Command
from tracker.scene.gm_texts import holds, retraction
from tracker.scene.portraits import Portraits
from tracker.scene.scene import Scene
from tracker.text.sentences import shortened

_State = Encounter[Sheet, Table, HouseRules]


def _winner(table: Table) -> Who | None:
    return table.result[0].main if table.result else None


def _outcome(table: Table) -> object:
    """Who gives the order, and whom it binds."""
    return table.result and (table.result[0].main, table.result[1].members)


def _gives_an_order(before: Table, after: Table) -> bool:
    return after.order not in (None, before.order)


def _without(table: Table, gone: frozenset[Who]) -> Table:
    earlier = table.last_public_fight and _without(table.last_public_fight, gone)
    earlier = earlier if earlier and earlier.sides else None
    if any(side.main in gone for side in table.sides):
        return Table(last_public_fight=earlier)
    kept = (replace(side, supporters=tuple(w for w in side.supporters if w not in gone)) for side in table.sides)
    return replace(table, sides=tuple(kept), last_public_fight=earlier)


def _order_note(sheet: Sheet) -> str:
    order = sheet.order or sheet.last_public_order
    return f"“{order}”" if order else ""


class HighCard(RuleSet[Sheet, Table, HouseRules]):
    id = "highcard"
    title = "High card"
    blurb = "One playing card each, a count to three, and the winner gives an order."
    sheet = Sheet
    table = Table
    house_rules = HouseRules
    commands = COMMANDS
    verb_titles: ClassVar[Mapping[str, str]] = {
        "combat": "Call combat",
        "support": "Support a side",
        "withdraw": "Withdraw support",
        "lead": "Make a supporter the main combatant",
        "count": "Count on",
        "call-off": "Call the fight off",
        "resolve": "Three! Resolve",
        "order": "Give an order",
        "clear-orders": "Clear all orders",
        "clear-fight": "Clear the fight from the player screen",
        "deal": "Deal cards",
    }
    columns = (Column("card", "Card", "card"), Column("order", "Order", "text"))
    shown_texts = ("order",)
    uses_dice = False
    keeps_cards = True
    example_line = "add Cook card=10"
    odds_module = "tracker.games.highcard.odds"
    phone_module = "tracker.games.highcard.phone"

    def forget(self, scene: HighCardScene, gone: frozenset[Who]) -> None:
        was_counting, scene.table = scene.table.counting, _without(scene.table, gone)
        if was_counting and not scene.table.sides:
            scene.say("The fight is off")

    def edit(self, scene: HighCardScene, who: Who, fields: dict[str, Any]) -> None:
        """The order on the table follows the main loser's, unless a supporter keeps the old wording."""
        table, old = scene.table, scene.sheet(who).order
        scene.update(who, **fields)
        losers = table.result[1].members if table.result else ()
        was_given = who in losers[:1] and old is not None and old == table.order
        if was_given and fields.get("order") and all(scene.sheet(each).order != old for each in losers):
            scene.set_table(order=fields["order"])
            if old and fields["order"] != old and not holds(scene.frame.secret_texts, old):
                scene.log.append(retraction(old))

    def edited_together(self, scene: HighCardScene, who: Who, given: Mapping[str, Any]) -> tuple[Who, ...]:
        """The order on the table is one for the whole losing side. Only a supporter's new words are their own."""
        table = scene.table
        losers = table.result[1].members if table.result and table.order else ()
        bound = tuple(each for each in reversed(losers) if scene.sheet(each).order == table.order)
        is_for_all = (
            given.keys() == {"order"} and given["order"] and (who in losers[:1] or given["order"] == table.order)
        )
        return bound if is_for_all and who in bound else (who,)

    def settle(self, scene: HighCardScene) -> None:
        if scene.table.last_public_fight and scene.table.sides and not is_hidden_fight(scene):
            scene.set_table(last_public_fight=None)
            if not any(line.public for line in scene.log):
                # The words of the earlier fight would otherwise stand under this one.
                caller, target = (side.main for side in scene.table.sides)
                public = (caller, " calls combat on ", target)
                scene.say("Players now see the fight between ", caller, " and ", target, public=public)
        for each in scene:
            if each.sheet.last_public_order and not each.sheet.order:
                scene.update(each.id, last_public_order=None)

    def command_between(self, before: _State, after: _State) -> Command | None:
        if before.table.resolved and after.table == Table():
            return ClearFight()
        if not after.table.counting or before.table.counting:
            return None
        caller, target = after.table.sides
        return Combat(caller.main, target.main, caller.supporters, target.supporters)

    def follow_amendment(self, scene: HighCardScene, before: _State, ahead: _State) -> None:
        if _outcome(scene.table) != _outcome(before.table) and scene.table.order == before.table.order:
            rebind_order(scene, before.table, ahead.cast)
            self.settle(scene)

    def why_lapsed(self, scene: HighCardScene, before: _State, after: _State) -> LogLine | None:
        """An order needs its giver's win, and one that has had no order yet."""
        giver = _winner(after.table)
        if giver is None or not _gives_an_order(before.table, after.table):
            return None
        if _winner(scene.table) == giver and (before.table.order or not scene.table.order):
            return None
        return LogLine(
            f"{after.cast[giver].name}'s order lapses",
            "it rested on a win that no longer stands"
            + "; type a new one in the losers' Order cells" * (_winner(scene.table) is not None),
        )

    def log_as_amended(
        self, scene: HighCardScene, before: _State, after: _State, log: tuple[LogLine, ...]
    ) -> tuple[LogLine, ...]:
        if log and scene.table.result and _gives_an_order(before.table, after.table):
            return (replace(log[0], detail=order_detail(scene)), *log[1:])
        return log

    def decided_as(self, scene: HighCardScene) -> str:
        """Duels recur all game, so only one between a player and a foe is offered as the end.

        It is not called a victory, since the other side may have won all the others.
        """
        result = scene.table.result
        if result and len({scene.team_of(side.main).players for side in result}) > 1:
            return f"{scene.name(result[0].main)} wins against {scene.name(result[1].main)}"
        return ""

    def glance(self, scene: HighCardScene, who: Who) -> Glance:
        chips = [Chip("object", "", "muted", "An object")] if scene.sheet(who).object else []
        sheet = scene.sheet(who)
        if (seen := sheet.last_public_order) and holds(scene[who].secret_texts, sheet.order or ""):
            chips.append(Chip("eye", f"“{shortened(seen)}”", "muted", f"Players still see the order “{seen}”"))
        if scene.table.counting and (side := scene.table.side_of(who)):
            chips.append(side_mark(scene, side, scene.table.sides.index(side), who))
        return Glance(chips=tuple(chips))

    def stage(self, scene: HighCardScene) -> Stage:
        table = scene.table if scene.table.sides else scene.table.last_public_fight or scene.table
        portraits = Portraits(scene)
        if not table.sides or scene.frame.ending:
            cast = (portraits.of(each.id, note=_order_note(each.sheet)) for each in scene)
            return Stage("order", self.title, (Band(tuple(cast)),), by_teams=True)
        # Added up again, since the kept totals count hidden supporters.
        seen = [
            replace(side, total=total(side.card, len(side.supporters)) if side.card else None) for side in table.sides
        ]
        winner = _winner(table)
        # Totals that point to the wrong winner would reveal a hidden supporter too.
        shown = scene.house.show_cards and _winner(Table(tuple(seen))) == winner

        def band(side: Side) -> Band:
            return Band(
                (portraits.of(side.main, card=side.card if shown else None), *map(portraits.of, side.supporters)),
                mark="winner" if side.main == winner else None,
                note=str(side.total) if shown and side.total else "",
            )

        if table.counting:
            banner = f"{COUNT_WORDS[table.count]}…" if table.count else "Combat!"
        else:
            banner = f"{scene.name(winner)} wins" if winner else "A draw"
        count = table.count if table.counting else 3
        return Stage("sides", self.title, tuple(map(band, seen)), banner, count=count, saying=table.order or "")

    def stage_while_asking(self, scene: HighCardScene, command: Command, question: Question) -> Stage | None:
        """A fight without a count is not on the table until it is decided, and the last one must not pass for it."""
        if not isinstance(command, Combat):
            return None
        called = Scene(self, scene.freeze())
        called.table = Table(command.sides)
        return self.stage(called)

    def table_state(self, scene: HighCardScene) -> dict[str, Any]:
        table = scene.table
        return {
            "sides": [[scene.name(who) for who in side.members] for side in table.sides],
            "count": 3 if table.resolved else table.count,
            "totals": [side.total for side in table.sides] if table.resolved else None,
            "winner": scene.name(table.result[0].main) if table.result else None,
            "order": table.order,
        }


RULES = HighCard()
