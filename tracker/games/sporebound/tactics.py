"""How everyone fights in a forecast of Sporebound."""

from collections.abc import Iterator

from tracker.forecast.tactics import Tactics
from tracker.games.sporebound.actions import Attack, Defend, EmergencyRefresh, Interact, Pass, Refresh, UseGerm
from tracker.games.sporebound.germs import Germ
from tracker.games.sporebound.hands import value_of
from tracker.games.sporebound.rounds import Deal, EndRound, Reveal
from tracker.games.sporebound.state import HouseRules, Sheet, Table, current_step, exhausted, same_zone
from tracker.model.cards import Card
from tracker.model.questions import Question, Value
from tracker.model.records import Who
from tracker.scene.command import Command

ACTIVE_REACH = 2
"""How many an Active Germ is used on. The rules leave that to the Storyteller."""
_USES = {"heal": 0, "attack": 1, "defend": 2}
"""The effects that the tactics use, the most wanted first."""


def _fits(germ: Germ, card: Card | None) -> bool:
    """Without a discard. A card that lacks its suit would make the Germ a gamble."""
    if card is None or germ.effect not in _USES:
        return False
    if royal := germ.royal:
        return card.rank == royal.rank and royal.suit in (None, card.suit)
    return card.suit == germ.suit


class SporeboundTactics(Tactics[Sheet, Table, HouseRules]):
    habits = (
        "Everyone plays a random card, from the hand if it is tracked, and uses a Germ that it fits: to heal a "
        "team-mate who is down or at half HP, to attack, or to defend those at half HP. An Active Germ reaches two, "
        "in any Zone. Otherwise they attack. With no foe in the Zone they move, with no cards they Refresh, and at "
        "0 HP they spend an Anchor. Nobody starts to escape."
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
        near = [foe for foe in foes if same_zone(sheet.zone, scene.sheet(foe).zone)]
        for germ in sorted((each for each in sheet.germs if _fits(each, card)), key=lambda each: _USES[each.effect]):
            if targets := self._germ_targets(who, germ, foes, near, attention):
                yield UseGerm(who, germ.name, tuple(targets))
        if near:
            yield Attack(who, *self._pick(near, 1, attention))
        # Two who went for each other's Zone in one step would only change places.
        if staying := [
            foe for foe in foes if (them := scene.sheet(foe)).zone and not (them.action and them.action.move)
        ]:
            yield Interact(who, move=scene.sheet(self.choose(staying, attention)).zone)
        yield Pass(who)

    def _pick(self, foes: list[Who], count: int, attention: dict[Who, int]) -> list[Who]:
        picked: list[Who] = []
        for _ in range(min(count, len(foes))):
            picked.append(foe := self.choose([each for each in foes if each not in picked], attention))
            attention[foe] = attention.get(foe, 0) + 1
        return picked

    def _germ_targets(
        self, who: Who, germ: Germ, foes: list[Who], near: list[Who], attention: dict[Who, int]
    ) -> list[Who]:
        """Nobody, if the Germ would do no more than the card alone."""
        scene, reach = self.scene, 1 if germ.royal else ACTIVE_REACH
        if germ.effect == "attack":
            if germ.royal and near and germ.value <= value_of(scene.sheet(who).card):
                return []
            picked = self._pick(near, reach, attention)
            return picked + self._pick([each for each in foes if each not in near], reach - len(picked), attention)
        within_help = ("up", "incapacitated") if germ.effect == "heal" else ("up",)
        mates = ((each, scene.sheet(each)) for each, side in self.sides.items() if side == self.sides[who])
        hurt = [each for each, sheet in mates if sheet.status in within_help and 2 * sheet.hp <= sheet.max_hp]
        return sorted(hurt, key=self.health)[:reach]


TACTICS = SporeboundTactics
