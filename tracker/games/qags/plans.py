"""Declarations, pairings, the order of action, and who goes first."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from tracker.commands.roster import Names, title_names
from tracker.games.qags import acting
from tracker.games.qags.acting import Actor, Modifier, Rolled, TargetModifier, TargetWord, Word
from tracker.games.qags.pairings import is_melee_with, order_of_action, with_pairing, without
from tracker.games.qags.rolls import RollSide, beats
from tracker.games.qags.state import BODY, Pairing, QagsScene
from tracker.model.records import About, Name, Positive, Who
from tracker.scene.command import Command, Mend
from tracker.scene.scene import named
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, listing


class Declare(Command, frozen=True):
    """Note what someone will do. It lasts until the end of the round, or of as many rounds as it takes."""

    verb = "declare"
    who: Names
    text: Annotated[Name | None, About("What they will do, or none", label="Action")]
    rounds: Annotated[Positive, About("How many rounds it takes")] = 1
    ranged: Annotated[bool, About("It is a ranged attack, and comes first by default")] = False
    target: Annotated[Who | None, About("Whom they go for, which lines them up as pair does")] = None
    unpair: Annotated[bool, About("They stop going for whoever they were lined up against", yields_to_text=True)] = (
        False
    )

    def _pair(self) -> "Pair | None":
        return None if self.target is None else Pair(self.who, self.target, "shoot" if self.ranged else "melee")

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if pair := self._pair():
            yield from pair.why_not(scene)

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            if self.unpair:
                scene.update(who, pairings=())
            if self.text is None:
                scene.update(who, declaration=None, declared_rounds=1, declared_ranged=False)
                scene.say(who, " declares nothing")
            else:
                scene.update(who, declaration=self.text, declared_rounds=self.rounds, declared_ranged=self.ranged)
                takes = f"takes {counted(self.rounds, 'round')}" if self.rounds > 1 else ""
                scene.say(who, f" declares: {self.text}", detail=takes)
        if pair := self._pair():
            pair.line_up(scene)

    def title(self, scene: QagsScene) -> str:
        return f"Declaration of {title_names(scene, self.who)}"


class Acted(Command, frozen=True):
    """Tick someone who has spent the round on something else. With no, take the tick back."""

    verb = "acted"
    exchange = True
    who: Names
    value: Annotated[bool, About("no takes the tick back", label="Yes or no", positional=True)] = True

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            sheet = scene.sheet(who)
            pairings = tuple(
                each if each.kind == "melee" else replace(each, done=self.value) for each in sheet.pairings
            )
            if self.value:
                scene.spotlight(who)
            scene.update(who, started=self.value, pairings=pairings)
            scene.say(who, " has acted" if self.value else " has started no action", detail=sheet.declaration or "")

    def title(self, scene: QagsScene) -> str:
        return f"{'Tick' if self.value else 'Untick'} {title_names(scene, self.who)}"


class Pair(Command, frozen=True):
    """Line up attackers against a target, this round and the next. Several against one are a gang."""

    verb = "pair"
    who: Names
    target: Annotated[Who, About("Whom they go for")]
    kind: Annotated[Literal["melee", "shoot", "close"], About("How", positional=True)] = "melee"
    also: Annotated[bool, About("A melee comes on top of those that they are in")] = False

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if self.target in self.who:
            yield Refusal(f"{scene.name(self.target)} cannot be paired with themselves.", "target")
        yield from acting.within_reach(scene, (self.target,), "target")

    def line_up(self, scene: QagsScene) -> None:
        for who in self.who:
            sheet = scene.sheet(who)
            new = Pairing(self.kind, (self.target,), done=self.kind != "melee" and sheet.started)
            if not (self.also and self.kind == "melee"):
                scene.update(who, pairings=(new,))
            elif not any(is_melee_with(each, self.target) for each in sheet.pairings):
                scene.update(who, pairings=with_pairing(sheet, new))

    def run(self, scene: QagsScene) -> None:
        self.line_up(scene)
        verb = {"melee": " will fight ", "shoot": " will shoot at ", "close": " will close on "}[self.kind]
        scene.say(*named(self.who), verb, self.target)

    def title(self, scene: QagsScene) -> str:
        return f"Line up against {scene.name(self.target)}"


def _break_off(scene: QagsScene, who: Who, opponents: frozenset[Who]) -> None:
    sheet = scene.sheet(who)
    closing = tuple(way for way in sheet.closing if way.target not in opponents)
    scene.update(who, pairings=without(sheet.pairings, opponents), closing=closing)


class Unpair(Command, frozen=True):
    """Break off: end someone's pairings and any closing in, with one opponent or with all."""

    verb = "unpair"
    who: Names
    target: Annotated[Who | None, About("Only with this opponent", positional=True)] = None
    teammates: Annotated[bool, About("Only with their own team", internal=True)] = False

    def run(self, scene: QagsScene) -> None:
        if self.teammates:
            self._among_teammates(scene)
            return
        leaving = frozenset(self.who)
        opponents = frozenset(scene.ids() if self.target is None else (self.target,))
        for each in scene:
            sheet = each.sheet
            if each.id in leaving:
                _break_off(scene, each.id, opponents)
            elif each.id in opponents and sheet.pairings:
                kept = (one for one in sheet.pairings if one.kind != "melee" or one.targets[0] not in leaving)
                scene.update(each.id, pairings=tuple(kept))
        scene.say("The GM unpairs ", *named(self.who), *(() if self.target is None else (" and ", self.target)))

    def _among_teammates(self, scene: QagsScene) -> None:
        for who, others in aimed_at_teammates(scene, self.who).items():
            _break_off(scene, who, others)
        scene.say("The GM unpairs ", *named(self.who), " and their own team")

    def title(self, scene: QagsScene) -> str:
        return f"Unpair {title_names(scene, self.who)}"


def aimed_at_teammates(scene: QagsScene, ids: Collection[Who]) -> dict[Who, frozenset[Who]]:
    """Who goes for whom within one team, where one of the two is among `ids`."""
    found = {}
    for each in (each for each in scene if each.team and each.sheet.pairings):
        targets = (who for one in each.sheet.pairings for who in one.targets if each.id in ids or who in ids)
        if own := frozenset(who for who in targets if scene[who].team == each.team):
            found[each.id] = own
    return found


def mend_for_new_teams(scene: QagsScene, movers: tuple[Who, ...]) -> Mend | None:
    aims = aimed_at_teammates(scene, movers)
    paired = tuple(dict.fromkeys(who for one, others in aims.items() for who in (one, *sorted(others))))
    message = f"{listing(map(scene.name, paired), most=3)} are on one team now, and still fight each other."
    unpair = Unpair(tuple(who for who in movers if who in paired), teammates=True)
    return Mend(message, "Unpair them", unpair) if paired else None


def _put_before(scene: QagsScene, movers: Sequence[Who], before: Who | None, otherwise: int) -> None:
    others = [who for who in order_of_action(scene) if who not in movers]
    at = others.index(before) if before in others else otherwise
    scene.set_table(order=(*others[:at], *dict.fromkeys(movers), *others[at:]))


def _tell_order(scene: QagsScene, sentence: str) -> None:
    scene.say(sentence, detail=listing(map(scene.name, order_of_action(scene)), most=20))


class SetOrder(Command, frozen=True):
    """Put combatants first in the order of action, as listed, or before someone, or last."""

    verb = "order"
    who: Names
    before: Annotated[Who | None, About("Whom they act before")] = None
    last: Annotated[bool, About("They act last")] = False

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if self.before is not None and self.before in self.who:
            yield Refusal(f"{scene.name(self.before)} cannot act before themselves.", "before")
        if self.before is not None and self.last:
            yield Refusal("Give either before= or last.", "last")

    def run(self, scene: QagsScene) -> None:
        _put_before(scene, self.who, self.before, len(scene) if self.last else 0)
        _tell_order(scene, "The GM changes the order of action")

    def title(self, scene: QagsScene) -> str:
        return "Order of action"


class Sort(Command, frozen=True):
    """Sort the order of action by Nerve or Body, highest first, or go back to ranged attacks first."""

    verb = "sort"
    by: Annotated[Literal["nerve", "body", "ranged"], About("What decides")]

    def run(self, scene: QagsScene) -> None:
        if self.by == "ranged":
            scene.set_table(order=())
            _tell_order(scene, "Ranged attacks come first")
        else:
            ranked = sorted(order_of_action(scene), key=lambda who: -getattr(scene.sheet(who), self.by))
            scene.set_table(order=tuple(ranked))
            _tell_order(scene, f"The order of action goes by {self.by.capitalize()}")

    def title(self, scene: QagsScene) -> str:
        return "Order of action"


class First(Rolled, frozen=True):
    """Settle who of two goes first with a resisted roll, of Body unless told otherwise. Dice (rolls=): A, B."""

    verb = "first"
    actor: Actor
    target: Annotated[Who, About("The other", label="B", form_label="Target")]
    word: Word = None
    mod: Modifier = 0
    target_word: TargetWord = None
    target_mod: TargetModifier = 0

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if self.actor == self.target:
            yield Refusal(f"{scene.name(self.actor)} cannot race themselves.", "target")
        yield from acting.known_word(scene, self.actor, self.word, "word")
        yield from acting.known_word(scene, self.target, self.target_word, "target_word")
        yield from acting.may_act(scene, self.actor)
        yield from acting.within_reach(scene, (self.target,), "target")

    def sides(self, scene: QagsScene) -> tuple[RollSide, RollSide]:
        return (
            acting.prepare(scene, self.actor, self.word or BODY, self.mod),
            acting.prepare(scene, self.target, self.target_word or BODY, self.target_mod, resists=True),
        )

    def run(self, scene: QagsScene) -> None:
        first, second = self.sides(scene)
        mine = acting.throw(scene, first, "actor", "to go first")
        theirs = acting.throw(scene, second, "target", "to go first")
        dice = acting.recount(scene, (first, mine), (second, theirs))
        won = beats(mine, theirs, scene.house)
        if won or beats(theirs, mine, scene.house):
            winner, loser = (self.actor, self.target) if won else (self.target, self.actor)
            order = order_of_action(scene)
            if order.index(winner) > order.index(loser):
                _put_before(scene, (winner,), loser, 0)
            scene.say(winner, " goes before ", loser, detail=dice, public=True)
        else:
            scene.say("Neither ", self.actor, " nor ", self.target, " is quicker", detail=dice, public=True)
        acting.warn_of(scene, self.mod, self.target_mod)

    def title(self, scene: QagsScene) -> str:
        return "Who goes first"
