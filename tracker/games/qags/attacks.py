"""Hand to hand, shots, area attacks, and closing on a shooter."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tracker.games.qags import acting
from tracker.games.qags.acting import Actor, Modifier, OtherWeapon, Rolled, TargetModifier, TargetWord, Word
from tracker.games.qags.harm import arithmetic, face_death, hurt
from tracker.games.qags.likely_words import gun_in_the_melee_slot
from tracker.games.qags.pairings import is_melee_with, turned_to, with_pairing
from tracker.games.qags.rolls import Roll, RollSide, beats, dealt
from tracker.games.qags.state import BODY, Closing, Pairing, QagsScene, Rating, Stance, capped
from tracker.games.qags.weapons import Term, Weapon
from tracker.model.log import Part
from tracker.model.records import About, Positive, Who
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted

GANGED_UP = -2
FOCUS = -3

Target = Annotated[Who, About("Against whom", label="B", form_label="Target")]


def _land(scene: QagsScene, winner: RollSide, won: Roll, loser: RollSide, lost: Roll, verb: str) -> int:
    """Deal the damage of a won attack."""
    assert winner.who is not None and loser.who is not None
    amount, heft = dealt(winner, won, loser, lost, scene.house), winner.weapon.heft
    working = ""
    if winner.harmless:
        working = f"no damage: {winner.harmless}"
    elif not scene.quiet:
        working = arithmetic(won.result, lost, loser, amount, Term(heft.bonus, heft.name or "weapon"))
    dice = acting.recount(scene, (winner, won), (loser, lost), summed=not winner.harmless)
    sentence = (winner.who, verb, loser.who)
    return hurt(scene, loser.who, amount, sentence, working, dice, fire=heft.fire, by=winner.who)


class Melee(Rolled, frozen=True):
    """Hand to hand: one resisted roll, and whoever wins damages the other. Dice (rolls=): A, B."""

    verb = "melee"
    target_fields = ("target", "actor")
    actor: Actor
    target: Target
    shooter: Annotated[tuple[Who, ...], About("Who fires point-blank: either or both", groups=False)] = ()
    word: Word = None
    weapon: OtherWeapon = None
    mod: Modifier = 0
    target_word: TargetWord = None
    target_weapon: Annotated[
        Weapon | None, About("Another weapon for the other side", label="Target's weapon", example="Club +2")
    ] = None
    target_mod: TargetModifier = 0

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if self.actor == self.target:
            yield Refusal(f"{scene.name(self.actor)} cannot fight themselves.", "target")
        for who in self.shooter:
            if who not in (self.actor, self.target):
                yield Refusal(f"{scene.name(who)} is not in this melee, and cannot fire point-blank.", "shooter")
        yield from acting.known_word(scene, self.actor, self.word, "word")
        yield from acting.known_word(scene, self.target, self.target_word, "target_word")
        yield from acting.may_act(scene, self.actor)
        yield from acting.within_reach(scene, (self.target,), "target")
        for who, other, field in ((self.actor, self.target, "actor"), (self.target, self.actor, "target")):
            sheet = scene.sheet(who)
            if other in sheet.fought:
                yield Forbidden(f"{scene.name(who)} and {scene.name(other)} have already fought this round.", "target")
            if sheet.closing_on(other):
                yield Forbidden(f"{scene.name(who)} is still closing on {scene.name(other)}.", field)
            if sheet.surrounded:
                yield Forbidden(f"No more than four can fight {scene.name(who)} hand to hand in a round.", field)

    def stance(self, who: Who) -> Stance:
        return "ranged" if who in self.shooter else "melee"

    def armed(self) -> tuple[tuple[Who, Stance, Weapon | None], ...]:
        sides = ((self.actor, self.weapon), (self.target, self.target_weapon))
        return tuple((who, self.stance(who), weapon) for who, weapon in sides)

    def _side(self, scene: QagsScene, who: Who, word: Rating | None, weapon: Weapon | None, mod: int) -> RollSide:
        sheet = scene.sheet(who)
        usual = (sheet.ranged, sheet.ranged_weapon) if who in self.shooter else (sheet.melee, sheet.melee_weapon)
        penalties = (Term(GANGED_UP * sheet.melees, "ganged up"),) if sheet.melees else ()
        harmless = "busy with the flames" if sheet.busy else ""
        if sheet.melees and scene.house.outnumbered_hits == "first":
            harmless = harmless or "not their first melee of the round"
        resists = who == self.target
        return acting.prepare(
            scene, who, word or usual[0], mod, *penalties, resists=resists, weapon=weapon or usual[1], harmless=harmless
        )

    def sides(self, scene: QagsScene) -> tuple[RollSide, RollSide]:
        return (
            self._side(scene, self.actor, self.word, self.weapon, self.mod),
            self._side(scene, self.target, self.target_word, self.target_weapon, self.target_mod),
        )

    def run(self, scene: QagsScene) -> None:
        first, second = self.sides(scene)
        scene.spotlight(self.actor)
        scene.spotlight(self.target)
        mine = acting.throw(scene, first, "actor", "hand to hand")
        theirs = acting.throw(scene, second, "target", "hand to hand")
        self._record_melee(scene)
        for winner, won, loser, lost in ((first, mine, second, theirs), (second, theirs, first, mine)):
            if beats(won, lost, scene.house):
                verb = " shoots " if winner.who in self.shooter else " beats "
                if _land(scene, winner, won, loser, lost, verb):
                    assert winner.who is not None and loser.who is not None
                    # Dealing damage is the winner's action for the round, whoever was named first.
                    scene.update(winner.who, started=True)
                    face_death(scene, loser.who, winner.who)
                break
        else:
            dice = acting.recount(scene, (first, mine), (second, theirs))
            scene.say(self.actor, " and ", self.target, " fight to no effect", detail=dice, public=True)
        acting.warn_of(scene, self.mod, self.target_mod)

    def _record_melee(self, scene: QagsScene) -> None:
        """Count the melee for both, and keep the pairing with whoever began it."""
        theirs = any(is_melee_with(each, self.actor) for each in scene.sheet(self.target).pairings)
        for who, other, word, weapon, keeps in (
            (self.actor, self.target, self.word, self.weapon, not theirs),
            (self.target, self.actor, self.target_word, self.target_weapon, theirs),
        ):
            sheet = turned_to(scene, who, other) if keeps and who == self.actor else scene.sheet(who)
            scene.update(
                who,
                started=sheet.started or who == self.actor,
                fought=sheet.fought if other in sheet.fought else (*sheet.fought, other),
                melees=capped(sheet.melees + 1),
                closing=sheet.closing and tuple(each for each in sheet.closing if each.target != other),
                pairings=with_pairing(sheet, Pairing("melee", (other,), self.shooter, None, True))
                if keeps
                else sheet.pairings,
                **acting.remembering(sheet, self.stance(who), word, weapon),
            )

    def title(self, scene: QagsScene) -> str:
        return f"{scene.name(self.actor)} fights {scene.name(self.target)}"

    def aimed_otherwise(self, scene: QagsScene, wrong: Who, right: Who) -> Self:
        """They fight as they last did, and not with the other one's Word, weapon or gun."""
        habit, side = scene.sheet(right).habit("melee"), "target_" * (wrong == self.target)
        own = {f"{side}word": habit.word, f"{side}weapon": habit.weapon, "target" if side else "actor": right}
        return replace(self, shooter=tuple(who for who in self.shooter if who != wrong), **own)


class _Volley(Rolled, frozen=True, kw_only=True):
    """One `ranged` roll against the `dodge` of each target. Only the attacker can deal damage."""

    word: Word = None
    weapon: OtherWeapon = None
    mod: Modifier = 0
    target_word: TargetWord = None
    target_mod: TargetModifier = 0

    def aim(self) -> tuple[Who, Pairing]:
        """The attacker, and at whom."""
        raise NotImplementedError

    def armed(self) -> tuple[tuple[Who, Stance, Weapon | None], ...]:
        return ((self.aim()[0], "ranged", self.weapon),)

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        actor, aim = self.aim()
        field = "target" if aim.kind == "shoot" else "targets"
        if aim.focus is not None and aim.focus not in aim.targets:
            yield Refusal(f"The focus, {scene.name(aim.focus)}, must be one of the targets.", "focus")
        yield from acting.known_word(scene, actor, self.word, "word")
        for who in aim.targets:
            yield from acting.known_word(scene, who, self.target_word, "target_word")
        yield from acting.may_act(scene, actor)
        yield from acting.within_reach(scene, aim.targets, field)
        if actor in aim.targets:
            yield Forbidden(f"{scene.name(actor)} cannot aim an attack at themselves.", field)

    def sides(self, scene: QagsScene) -> tuple[RollSide, ...]:
        actor, aim = self.aim()
        sheet = scene.sheet(actor)
        attack = acting.prepare(
            scene, actor, self.word or sheet.ranged, self.mod, weapon=self.weapon or sheet.ranged_weapon
        )
        dodges = [
            acting.prepare(
                scene,
                who,
                self.target_word or scene.sheet(who).dodge,
                self.target_mod,
                *((Term(FOCUS, "focus"),) if who == aim.focus else ()),
                resists=True,
                harmless="only dodges",
            )
            for who in aim.targets
        ]
        return attack, *dodges

    def run(self, scene: QagsScene) -> None:
        actor, aim = self.aim()
        attack, *dodges = self.sides(scene)
        scene.spotlight(actor)
        shot = acting.throw(scene, attack, "actor", "to shoot")
        rolls = [acting.throw(scene, side, f"target:{side.who}", "to dodge") for side in dodges]
        sheet = scene.sheet(actor)
        habits = acting.remembering(sheet, "ranged", self.word, self.weapon)
        scene.update(actor, started=True, pairings=with_pairing(sheet, aim), **habits)
        wounded = []
        for who, dodge, roll in zip(aim.targets, dodges, rolls, strict=True):
            if habits := acting.remembering(scene.sheet(who), "dodge", self.target_word, None):
                scene.update(who, **habits)
            if not beats(shot, roll, scene.house):
                # A shot that failed needed no dodging.
                dodged = [(dodge, roll)] if shot.result or roll.labels else []
                dice = acting.recount(scene, (attack, shot), *dodged)
                scene.say(actor, " misses ", who, detail=dice, public=True)
            elif _land(scene, attack, shot, dodge, roll, " shoots " if aim.kind == "shoot" else " hits "):
                wounded.append(who)
        for who in wounded:
            face_death(scene, who, actor)
        if not (scene.quiet or self.weapon) and (gun := gun_in_the_melee_slot(sheet)) and gun.bonus:
            scene.say(f"Warning: {gun.label} is ", actor, "'s melee weapon, so it adds nothing to a shot")
        acting.warn_of(scene, self.mod, self.target_mod)


class Shoot(_Volley, frozen=True):
    """A ranged roll against the target's dodge. Only the shooter can deal damage. Dice (rolls=): A, B."""

    verb = "shoot"
    target_fields = ("target", "actor")
    actor: Actor
    target: Target

    def aim(self) -> tuple[Who, Pairing]:
        return self.actor, Pairing("shoot", (self.target,), done=True)

    def title(self, scene: QagsScene) -> str:
        return f"{scene.name(self.actor)} shoots"

    def aimed_otherwise(self, scene: QagsScene, wrong: Who, right: Who) -> Self:
        if wrong == self.actor:
            habit = scene.sheet(right).habit("ranged")
            return replace(self, actor=right, word=habit.word, weapon=habit.weapon)
        return replace(self, target=right, target_word=scene.sheet(right).habit("dodge").word)


class Area(_Volley, frozen=True):
    """One ranged roll, which each target dodges separately. Dice (rolls=): A, then each target as listed."""

    verb = "area"
    actor: Actor
    targets: Annotated[tuple[Who, ...], Meta(min_length=1), About("Combatants or groups", label="Names")]
    focus: Annotated[Who | None, About("The target at the center, who dodges at −3")] = None

    def aim(self) -> tuple[Who, Pairing]:
        return self.actor, Pairing("area", tuple(dict.fromkeys(self.targets)), focus=self.focus, done=True)

    def with_targets(self, targets: tuple[Who, ...]) -> Self:
        return replace(self, targets=targets, focus=self.focus if self.focus in targets else None)

    def title(self, scene: QagsScene) -> str:
        return f"{scene.name(self.actor)} attacks an area"


class Close(Rolled, frozen=True):
    """Close in on a shooter with a Body roll a round. Until there, they cannot fight hand to hand."""

    verb = "close"
    actor: Actor
    target: Target
    needs: Annotated[Positive | None, About("How many successes it takes in all; 1 by default", example="2")] = None
    word: Word = None
    mod: Modifier = 0

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if self.actor == self.target:
            yield Refusal(f"{scene.name(self.actor)} cannot close on themselves.", "target")
        yield from acting.known_word(scene, self.actor, self.word, "word")
        yield from acting.may_act(scene, self.actor)
        yield from acting.within_reach(scene, (self.target,), "target")

    def sides(self, scene: QagsScene) -> tuple[RollSide]:
        return (acting.prepare(scene, self.actor, self.word or BODY, self.mod),)

    def way(self, scene: QagsScene) -> Closing:
        """How far A has come before this roll."""
        way = scene.sheet(self.actor).closing_on(self.target) or Closing(self.target, 1)
        return replace(way, needs=self.needs or way.needs)

    def run(self, scene: QagsScene) -> None:
        (side,), way = self.sides(scene), self.way(scene)
        scene.spotlight(self.actor)
        roll = acting.throw(scene, side, "actor", "to close in")
        way = replace(way, made=way.made + bool(roll.result))
        there, sheet = way.made >= way.needs, scene.sheet(self.actor)
        others = tuple(each for each in sheet.closing if each.target != self.target)
        pairings = with_pairing(sheet, Pairing("close", (self.target,), done=True))
        scene.update(self.actor, started=True, closing=others if there else (*others, way), pairings=pairings)
        verb = " reaches " if there else " closes on " if roll.result else " gets no closer to "
        sentence: tuple[Part, ...] = (self.actor, verb, self.target)
        progress = f"{way.made} of {counted(way.needs, 'good roll')}"
        scene.say(*sentence, detail=f"{progress}; {acting.told(scene, side, roll)}", public=True)
        acting.warn_of(scene, self.mod)

    def title(self, scene: QagsScene) -> str:
        return f"{scene.name(self.actor)} closes in"
