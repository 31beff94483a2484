"""How everyone fights in a forecast of Sporebound."""

from collections.abc import Iterator

from tracker.forecast.tactics import Tactics
from tracker.games.sporebound.actions import Attack, Defend, EmergencyRefresh, Interact, Pass, Refresh, UseGerm
from tracker.games.sporebound.hands import value_of
from tracker.games.sporebound.rounds import Deal, EndRound, Reveal
from tracker.games.sporebound.state import HouseRules, Sheet, Table, current_step, exhausted, same_zone
from tracker.model.questions import Question, Value
from tracker.model.records import Who
from tracker.scene.command import Command


class SporeboundTactics(Tactics[Sheet, Table, HouseRules]):
    habits = (
        "Everyone plays a random card, from the hand if it is tracked, and attacks, with a Royal Germ if that is "
        "stronger. With no foe in the Zone they move, with no cards they Refresh, and at 0 HP they spend an Anchor. "
        "Only those who are already escaping defend."
    )
    wear = ("hp", "status", "vulnerable", "headless")

    def standing(self, who: Who) -> bool:
        return self.scene.sheet(who).status == "up"

    def fallen(self, who: Who) -> bool:
        sheet = self.scene.sheet(who)
        return not sheet.hp if sheet.status == "escaped" else sheet.status != "up"

    def health(self, who: Who) -> int:
        return self.scene.sheet(who).hp

    def decide(self, question: Question) -> Value:
        return True if question.kind == "yes-no" else super().decide(question)

    def deadlocked(self) -> bool:
        return exhausted(self.scene)

    def round(self) -> Iterator[Command]:
        scene = self.scene
        if not scene.table.revealed:
            if waiting := tuple(each.id for each in scene if each.sheet.status == "up" and each.sheet.turn != "set"):
                yield Deal(waiting)
            yield Reveal()
        attention: dict[Who, int] = {}
        while members := current_step(scene)[1]:
            for who in [who for who in members if scene.sheet(who).action is None]:
                for wish in self._preferred_actions(who, scene.sheet(who), attention):
                    yield wish
                    sheet = scene.sheet(who)
                    if sheet.action or sheet.turn != "due":
                        break
        yield EndRound()

    def _preferred_actions(self, who: Who, sheet: Sheet, attention: dict[Who, int]) -> Iterator[Command]:
        """What to declare, best first. The first that the rules allow is taken."""
        scene, card = self.scene, sheet.card
        if sheet.escapes_after:
            yield Defend(who)
        if card is None and sheet.left == ():
            yield Refresh(who)
            yield EmergencyRefresh(who)
        foes = self.foes(who)
        if near := [foe for foe in foes if same_zone(sheet.zone, scene.sheet(foe).zone)]:
            foe = self.choose(near, attention)
            attention[foe] = attention.get(foe, 0) + 1
            for germ in sheet.germs:
                stronger = germ.royal and germ.effect == "attack" and germ.value > value_of(card)
                # A card without its suit would make the Germ a gamble.
                if stronger and card and (card.suit or not (germ.royal and germ.royal.suit)):
                    yield UseGerm(who, germ.name, (foe,))
            yield Attack(who, foe)
        # Two who went for each other's Zone in one step would only change places.
        if staying := [
            foe for foe in foes if (them := scene.sheet(foe)).zone and not (them.action and them.action.move)
        ]:
            yield Interact(who, move=scene.sheet(self.choose(staying, attention)).zone)
        yield Pass(who)


TACTICS = SporeboundTactics
