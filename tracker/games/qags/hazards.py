"""Fire, the Cruel Forces of the Universe, and afflictions."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tracker.commands.roster import Names, title_names
from tracker.games.qags import acting
from tracker.games.qags.acting import Actor, Modifier, Rolled, TargetModifier, Word
from tracker.games.qags.harm import arithmetic, face_death, hurt
from tracker.games.qags.rolls import FORCES_NUMBER, Roll, RollSide, beats, scorch, strike
from tracker.games.qags.state import BODY, USUAL_DROP, Affliction, QagsScene, capped
from tracker.games.qags.weapons import Term
from tracker.model.encounter import AnyCombatant
from tracker.model.log import Figure, Part
from tracker.model.records import About, Count, Name, Number, Positive, Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import fold, they_have


def stand_in_fire(scene: QagsScene, side: RollSide, difficulty: int) -> int:
    """Roll against a fire, and take its damage. The caller sees to `face_death`."""
    who = side.who
    assert who is not None
    roll = acting.throw(scene, side, f"fire:{who}", f"in a fire of Difficulty {difficulty}")
    amount = scorch(difficulty, roll, side.protection)
    if roll.result >= difficulty:
        detail = f"Difficulty {difficulty}; {acting.recount(scene, (side, roll))}"
        scene.say(who, " withstands the fire", detail=detail, public=True)
    else:
        dice = acting.recount(scene, (side, roll), summed=True)
        working = f"Difficulty {arithmetic(difficulty, roll, side, amount)}"
        amount = hurt(scene, who, amount, ("The fire scorches ", who), working, dice, fire=True, cause="burning")
    return amount


def _can_resist(scene: QagsScene, victims: Names, word: Word) -> Iterator[Refusal]:
    for who in victims:
        yield from acting.known_word(scene, who, word, "word")
    yield from acting.alive(scene, victims, "who")


class Expose(Rolled, frozen=True):
    """Stand in a fire, and roll Body against its Difficulty Number, now and in every round until leave-fire."""

    verb = "expose"
    who: Names
    dn: Annotated[Count, About("The fire's Difficulty Number", label="Difficulty", keyed=True)]
    word: Word = None
    mod: Modifier = 0

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        yield from _can_resist(scene, self.who, self.word)

    def sides(self, scene: QagsScene) -> tuple[RollSide, ...]:
        return tuple(acting.prepare(scene, who, self.word or BODY, self.mod, resists=True) for who in self.who)

    def run(self, scene: QagsScene) -> None:
        wounded = []
        for who, side in zip(self.who, self.sides(scene), strict=True):
            scene.update(who, in_fire=self.dn, exposed=True)
            if stand_in_fire(scene, side, self.dn):
                wounded.append(who)
        for who in wounded:
            face_death(scene, who, cause="burning")
        acting.warn_of(scene, self.mod)

    def title(self, scene: QagsScene) -> str:
        return f"{title_names(scene, self.who)} in a fire"


class LeaveFire(Command, frozen=True):
    """Get out of a fire. The On Fire Number starts to fall again."""

    verb = "leave-fire"
    exchange = True
    aftercare = True
    who: Names

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if all(scene.sheet(who).in_fire is None for who in self.who):
            yield Forbidden(
                f"{title_names(scene, self.who)} {'is' if len(self.who) == 1 else 'are'} not in a fire.", "who"
            )

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            if scene.sheet(who).in_fire is not None:
                scene.update(who, in_fire=None)
                scene.say(who, " is out of the fire", public=True)

    def title(self, scene: QagsScene) -> str:
        return f"{title_names(scene, self.who)} out of the fire"


class PutOut(Rolled, frozen=True):
    """Beat out one's own flames, in a whole round, or another's, which the fire resists. Dice (rolls=): A, the fire."""

    verb = "put-out"
    actor: Actor
    target: Annotated[Who | None, About("Whom they help", label="B", form_label="Target", positional=True)] = None
    bonus: Annotated[Number, About("Comes off too on a success, for a blanket or a bucket", example="3")] = 0
    word: Word = None
    mod: Modifier = 0
    target_mod: TargetModifier = 0

    @property
    def burning(self) -> Who:
        return self.actor if self.target is None else self.target

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        yield from acting.known_word(scene, self.actor, self.word, "word")
        yield from acting.may_act(scene, self.actor, from_afar=self.burning == self.actor)
        yield from acting.alive(scene, (self.burning,), "target")
        if not scene.sheet(self.burning).ofn:
            yield Forbidden(f"{scene.name(self.burning)} is not on fire.", "actor" if self.target is None else "target")
        if self.burning == self.actor and scene.sheet(self.actor).started:
            name = scene.name(self.actor)
            yield Forbidden(f"{name} has already acted, and putting oneself out takes the whole round.", "actor")

    def sides(self, scene: QagsScene) -> tuple[RollSide, ...]:
        helper = acting.prepare(scene, self.actor, self.word or BODY, self.mod)
        if self.burning == self.actor:
            return (helper,)
        ofn, mod = scene.sheet(self.burning).ofn, self.target_mod
        return helper, RollSide(None, ofn + mod, (Term(ofn, "On Fire Number"), *[Term(mod, "modifier")] * bool(mod)))

    def run(self, scene: QagsScene) -> None:
        helper, *fire = self.sides(scene)
        scene.spotlight(self.actor)
        mine = acting.throw(scene, helper, "actor", "to put out the flames")
        theirs = acting.throw(scene, fire[0], "fire", "The fire rolls") if fire else Roll(None, 0)
        scene.update(self.actor, started=True, busy=scene.sheet(self.actor).busy or not fire)
        summed = bool(fire) and (beats(mine, theirs, scene.house) or beats(theirs, mine, scene.house))
        dice = acting.recount(scene, (helper, mine), *((side, theirs) for side in fire), summed=summed)
        flames: tuple[Part, ...] = ("the flames on ", self.burning) if fire else ("their own flames",)
        if beats(mine, theirs, scene.house):
            before, off = scene.sheet(self.burning).ofn, max(0, mine.result - theirs.result + self.bonus)
            left = max(0, before - off)
            scene.update(self.burning, ofn=left)
            terms = [
                str(mine.result),
                *[f"− {theirs.result}"] * len(fire),
                *[str(Term(self.bonus, "bonus"))] * bool(self.bonus),
            ]
            working = f"{' '.join(terms)} = {off} off" if len(terms) > 1 else ""
            ending = (Figure(self.burning, f" to {left}"),) if left else ()
            detail = "; ".join(filter(None, (working, f"on fire {before} → {left}", dice)))
            scene.say(
                self.actor, " beats down " if left else " puts out ", *flames, *ending, detail=detail, public=True
            )
        elif beats(theirs, mine, scene.house):
            amount = strike(theirs, mine, 0, helper.protection)
            working = arithmetic(theirs.result, mine, helper, amount)
            sentence = ("The fire on ", self.burning, " catches ", self.actor)
            if hurt(scene, self.actor, amount, sentence, working, dice, fire=True, cause="burning"):
                face_death(scene, self.actor, cause="burning")
        else:
            scene.say(self.actor, " fails to put out ", *flames, detail=dice, public=True)
        acting.warn_of(scene, self.mod, self.target_mod)

    def title(self, scene: QagsScene) -> str:
        return f"{scene.name(self.actor)} fights the flames"


class CruelForces(Rolled, frozen=True):
    """A crash or a fall: the Cruel Forces of the Universe roll against 19, resisted by Body. Dice (rolls=): they, T."""

    verb = "cfu"
    who: Names
    bonus: Annotated[Number, About("Adds to the damage, as a weapon does", example="3")] = 0
    armored: Annotated[bool, About("Armor and cover count")] = False
    word: Word = None
    mod: Modifier = 0

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        yield from _can_resist(scene, self.who, self.word)

    def sides(self, scene: QagsScene) -> tuple[RollSide, ...]:
        """The Forces roll once, however many they strike."""
        victims = (acting.prepare(scene, who, self.word or BODY, self.mod, resists=True) for who in self.who)
        return RollSide(None, FORCES_NUMBER), *(
            side if self.armored else replace(side, armor=0, cover=0) for side in victims
        )

    def run(self, scene: QagsScene) -> None:
        forces, *victims = self.sides(scene)
        blow = acting.throw(scene, forces, "forces", "The Cruel Forces roll")
        rolls = [acting.throw(scene, side, f"target:{side.who}", "to resist the Cruel Forces") for side in victims]
        wounded = []
        for who, side, roll in zip(self.who, victims, rolls, strict=True):
            struck = beats(blow, roll, scene.house)
            dice = acting.recount(scene, (forces, blow), (side, roll), summed=struck, nobody="the Universe")
            if not struck:
                scene.say(who, " escapes the Cruel Forces", detail=dice, public=True)
                continue
            amount = strike(blow, roll, self.bonus, side.protection)
            working = arithmetic(blow.result, roll, side, amount, Term(self.bonus, "bonus"))
            if hurt(scene, who, amount, ("The cruel Universe strikes ", who), working, dice, cause="hazard"):
                wounded.append(who)
        for who in wounded:
            face_death(scene, who, cause="hazard")
        acting.warn_of(scene, self.mod)

    def title(self, scene: QagsScene) -> str:
        return f"Cruel Forces on {title_names(scene, self.who)}"


Ailment = Annotated[Name, About("Such as poison", label="Affliction")]


def _dose(scene: QagsScene, who: Who, name: str) -> Affliction | None:
    return next((each for each in scene.sheet(who).afflictions if fold(each.name) == fold(name)), None)


class Afflict(Command, frozen=True):
    """Slow harm, such as poison: it hurts and falls at each end of a round. A second dose adds to it.
    Players are not told its name.
    """

    verb = "afflict"
    exchange = True
    who: Names
    name: Ailment
    number: Annotated[Positive, About("Its damage at the next end of a round", example="6")]
    drop: Annotated[Count | None, About("How much it falls each round; 2 by default", example="2")] = None

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        return acting.alive(scene, self.who, "who")

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            old, held = _dose(scene, who, self.name), scene.sheet(who).afflictions
            before = old.number if old else 0
            drop = self.drop if self.drop is not None else old.drop if old else USUAL_DROP
            new = Affliction.of(old.name if old else self.name, capped(before + self.number), drop)
            scene.update(who, afflictions=tuple(new if each == old else each for each in held) if old else (*held, new))
            scene.say(
                who, f" is afflicted with {new.name}", detail=f"{before} → {new.number}, falling by {drop} a round"
            )

    def title(self, scene: QagsScene) -> str:
        return f"Afflict {title_names(scene, self.who)}"


def _afflictions(each: AnyCombatant) -> list[str]:
    return [dose.name for dose in each.sheet.afflictions]


class Cure(Command, frozen=True):
    """End an affliction."""

    verb = "cure"
    exchange = True
    aftercare = True
    who: Names
    name: Annotated[Name, About("Which one", label="Affliction", among=_afflictions)]

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        if not any(_dose(scene, who, self.name) for who in self.who):
            theirs = they_have(name for who in self.who for name in _afflictions(scene[who]))
            yield Refusal(f"{self.name} is not an affliction of {title_names(scene, self.who)}.{theirs}", "name")

    def run(self, scene: QagsScene) -> None:
        for who in self.who:
            if old := _dose(scene, who, self.name):
                scene.update(who, afflictions=tuple(each for each in scene.sheet(who).afflictions if each != old))
                scene.say(who, f" is cured of {old.name}")

    def title(self, scene: QagsScene) -> str:
        return f"Cure {title_names(scene, self.who)}"
