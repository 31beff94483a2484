"""Initiative, and what happens at the start and the end of a turn."""

from collections.abc import Iterator
from functools import partial
from operator import is_
from typing import Annotated

from msgspec.structs import replace

from tracker.games.d20.blows import Blow, damage_taken, roll_damage
from tracker.games.d20.conditions import save_edge
from tracker.games.d20.effects import end_effects
from tracker.games.d20.harm import Wound, death_save, hurt
from tracker.games.d20.order import ranking, turn_order
from tracker.games.d20.saves import arithmetic, keep_concentration, roll_d20, saving_throw
from tracker.games.d20.state import D20Scene, Moment
from tracker.model.records import MAX_NUMBER, About, Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import fold


def _count_down(scene: D20Scene, whose: Who, moment: Moment) -> None:
    """Count this start or end of a turn for every effect that waits for it."""
    for each in scene:
        if each.sheet.timed:
            timed = [replace(e, fresh=False) if e.fresh and moment == "start" else e for e in each.sheet.timed]
            due = [e.turns and e.ends == moment and (e.of or each.id) == whose and not e.fresh for e in timed]
            counted = (
                replace(e, turns=e.turns - 1) if now and e.turns else e for e, now in zip(timed, due, strict=True)
            )
            scene.update(each.id, timed=tuple(counted))
            end_effects(scene, each.id, lambda effect: effect.turns == 0)


def _recharge(scene: D20Scene, who: Who) -> None:
    tried: set[str] = set()
    for parts in (action.parts for action in scene.sheet(who).actions):
        name, spent = parts.recharge_name, scene.sheet(who).spent
        if parts.recharge and fold(name) in map(fold, spent) and fold(name) not in tried:
            tried.add(fold(name))
            face = scene.die(f"recharge:{who}:{len(tried)}", f"{scene.name(who)}'s d6 to recharge {name}", who, 6)
            if back := face >= parts.recharge:
                scene.update(who, spent=tuple(each for each in spent if fold(each) != fold(name)))
            told = f"'s {name} {'recharges' if back else 'does not recharge'}"
            scene.say(who, told, detail=f"d6 [{face}] against {parts.recharge}")


def _suffer_effects(scene: D20Scene, who: Who) -> None:
    for place, effect in enumerate(scene.sheet(who).timed):
        if effect.damage and effect in scene.sheet(who).timed and scene.sheet(who).status != "dead":
            key, by = f"effect:{who}:{place}", effect.held_by or effect.of
            sums, rolled = roll_damage(scene, key, by, effect.damage)
            amount, notes = damage_taken(scene, who, sums, Blow(effect.magical))
            wound = Wound(amount, (rolled, notes), by, "effect")
            taken = hurt(scene, who, wound, (who, f" is hurt by {effect.text}"), (who, " is hurt"))
            keep_concentration(scene, key, who, taken)


def _start_turn(scene: D20Scene, who: Who) -> None:
    scene.set_table(turn=who)
    scene.say(who, "'s turn")
    _count_down(scene, who, "start")
    scene.update(who, turn="had", reaction_used=False, legendary_left=scene.sheet(who).legendary)
    if scene.sheet(who).spent:
        _recharge(scene, who)
    _suffer_effects(scene, who)
    if scene.sheet(who).status == "dying":
        death_save(scene, who)


def _end_turn(scene: D20Scene, who: Who) -> None:
    if scene.sheet(who).is_out:
        return
    for place, effect in enumerate(scene.sheet(who).timed):
        if effect.save:
            edge, why = save_edge(scene, who, effect.save, effect.magical), f"against {effect.text}"
            if saving_throw(scene, f"shake-off:{who}:{place}", who, effect.save, effect.dc or 0, edge, why):
                end_effects(scene, who, partial(is_, effect))
    _count_down(scene, who, "end")


def _begin_round(scene: D20Scene) -> None:
    if scene.table.round:
        scene.age_conditions()
    scene.set_table(round=scene.table.round + 1)
    for each in scene:
        scene.update(each.id, turn="due" if each.sheet.takes_turns else "none")
    scene.say(f"Round {scene.table.round} begins")


def start_next_turn(scene: D20Scene) -> None:
    """Does nothing if nobody has turns."""
    if (who := advance_to_next(scene)) is not None:
        _start_turn(scene, who)


def advance_to_next(scene: D20Scene) -> Who | None:
    """Pass over the surprised, begin a round if need be, and say whose turn is to start. It rolls nothing."""
    order = turn_order(scene)
    while order:
        for who in order:
            sheet = scene.sheet(who)
            if sheet.turn == "due" and not sheet.surprised:
                return who
            if sheet.turn == "due":
                scene.update(who, turn="had", surprised=False)
                scene.say(who, " is surprised, and loses the turn", public=True)
        _begin_round(scene)
    return None


def set_initiative(scene: D20Scene, who: Who, total: int | None) -> None:
    """Whoever has had this round's turn gets no other, and whoever is due one keeps it."""
    sheet = scene.sheet(who)
    if total != sheet.initiative:
        keeps = sheet.turn == "had" or (sheet.turn == "due" and total is not None)
        scene.update(who, initiative=total, tie_place=0, turn=sheet.turn if keeps else "none")


class Initiative(Command, frozen=True):
    """Roll initiative for those named, or for all who have none. The first time, it begins the fight."""

    verb = "initiative"
    exchange = True
    who: Annotated[tuple[Who, ...], About("Combatants or groups", label="Names", positional=True)] = ()

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        if all(each.sheet.is_out for each in scene):
            yield Refusal("There is nobody to take a turn.")

    def run(self, scene: D20Scene) -> None:
        shared: dict[object, int] = {}
        rolled = False
        for each in scene:
            sheet, sharing = each.sheet, scene.house.group_initiative == "shared" and not scene.team_of(each.id).players
            group = (each.team, each.group) if each.group and sharing else each.id
            if each.id in self.who if self.who else sheet.initiative is None and not sheet.is_out:
                detail, rolled = "shared with the group", True
                if group not in shared:
                    roll = roll_d20(scene, f"initiative:{each.id}", "initiative", each.id, bonus=sheet.initiative_bonus)
                    shared[group] = max(-MAX_NUMBER, min(MAX_NUMBER, roll.total + sheet.initiative_bonus))
                    detail = arithmetic(roll, sheet.initiative_bonus)
                set_initiative(scene, each.id, shared[group])
                scene.say(each.id, f" has initiative {shared[group]}", detail=detail)
            elif not self.who and sheet.initiative is not None and not sheet.is_out:
                shared.setdefault(group, sheet.initiative)
        if not scene.table.round:
            _begin_round(scene)
            start_next_turn(scene)
        elif not rolled:
            scene.say("Everyone already has an initiative")

    def title(self, scene: D20Scene) -> str:
        return "Roll initiative"


class Next(Command, frozen=True):
    """End this turn and start the next, in a new round if everyone has had one."""

    verb = "next"
    exchange = True

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        if not scene.table.round:
            yield Refusal("The fight has not begun. Roll initiative first.")
        if not any(each.sheet.takes_turns for each in scene):
            yield Refusal("Nobody can take a turn.")

    def run(self, scene: D20Scene) -> None:
        if scene.table.turn is not None:
            _end_turn(scene, scene.table.turn)
        start_next_turn(scene)

    def title(self, scene: D20Scene) -> str:
        return "Next turn"

    def title_as_amended(self, scene: D20Scene) -> str:
        return "" if scene.table.turn is None else f"The start of {scene.name(scene.table.turn)}'s turn"


class GiveTurn(Command, frozen=True):
    """Start this one's turn now. Whoever has the turn gives it back, and gets it again in their place in the order."""

    verb = "turn"
    exchange = True
    who: Annotated[Who, About("Whose turn it is to be", label="Name")]

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        sheet, name = scene.sheet(self.who), scene.name(self.who)
        if not scene.table.round:
            yield Refusal("The fight has not begun. Roll initiative first.")
        if self.who == scene.table.turn:
            yield Refusal(f"It is {name}'s turn already.", "who")
        if not sheet.takes_turns:
            yield Refusal(f"{name} {sheet.state_in_words if sheet.is_out else 'has no initiative yet'}.", "who")
        if sheet.turn == "had":
            yield Forbidden(f"{name} has had a turn in this round.", "who")

    def run(self, scene: D20Scene) -> None:
        if (current := scene.table.turn) is not None and scene.sheet(current).takes_turns:
            scene.update(current, turn="due")
            scene.say(current, " gives the turn back")
        scene.update(self.who, surprised=False)
        _start_turn(scene, self.who)

    def title(self, scene: D20Scene) -> str:
        return f"Give {scene.name(self.who)} the turn"


class Reorder(Command, frozen=True):
    """Move someone among those with the same initiative, without changing a number."""

    verb = "reorder"
    who: Annotated[Who, About("Who moves", label="Name")]
    before: Annotated[Who | None, About("Whom to go before; last among the equals otherwise")] = None

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        total = scene.sheet(self.who).initiative
        if total is None:
            yield Refusal(f"{scene.name(self.who)} has no initiative yet.", "who")
        if self.before == self.who:
            yield Refusal("Nobody can go before themselves.", "before")
        if self.before and scene.sheet(self.before).initiative != total:
            yield Refusal("Only those with equal totals can change places. Set the initiative instead.", "before")

    def run(self, scene: D20Scene) -> None:
        total = scene.sheet(self.who).initiative
        equals = [who for who in ranking(scene) if scene.sheet(who).initiative == total and who != self.who]
        equals.insert(equals.index(self.before) if self.before else len(equals), self.who)
        for place, who in enumerate(equals, -len(equals)):
            scene.update(who, tie_place=place)
        scene.say(self.who, *((" goes before ", self.before) if self.before else (f" goes last on {total}",)))

    def title(self, scene: D20Scene) -> str:
        return f"Move {scene.name(self.who)} in the order"
