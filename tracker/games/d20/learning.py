"""The verbs that give actions, and that spend what a sheet counts."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.commands.roster import Names, title_names
from tracker.games.d20.abilities import Ability
from tracker.games.d20.action_text import Action, ActionParts, Threat
from tracker.games.d20.areas import SaveAbility, SaveDC, why_not_save
from tracker.games.d20.conditions import why_not_act
from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.figures import Counter
from tracker.games.d20.harm import mend
from tracker.games.d20.state import D20Scene, action_names, counter_names
from tracker.games.d20.uses import Reaction, action_called, called, spend_counter, use, why_not_use
from tracker.model.dice import Dice
from tracker.model.records import About, Count, Name, Number, Positive, Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted, fold

Someone = Annotated[Who, About("A combatant", label="Name")]


class Learn(Command, frozen=True):
    """Give an action: an attack, or something to save against. It replaces one of the same name."""

    verb = "learn"
    who: Names
    name: Annotated[Name, About("What it is called", label="Action")]
    bonus: Annotated[Number | None, About("Added to the d20 to hit")] = None
    damage: Annotated[DamageRoll | None, About("Dice and types", example="1d8+3 slashing")] = None
    ranged: Annotated[bool, About("From further than 5 feet")] = False
    save: SaveAbility = None
    dc: SaveDC = None
    half: Annotated[bool, About("Who saves takes half, instead of nothing")] = False
    recharge: Annotated[
        Annotated[int, Meta(ge=1, le=6)] | None, About("Spent by use, and back on this d6", example="5")
    ] = None
    effect: Annotated[Name | None, About("A condition for whoever is hit, or fails the save", example="Prone")] = None
    then_save: Annotated[Ability | None, About("A save that follows a hit", example="con")] = None
    then_dc: Annotated[Count | None, About("That save's DC", label="Then DC")] = None
    then_damage: Annotated[DamageRoll | None, About("Damage if that save fails", example="2d8 poison")] = None
    then_half: Annotated[bool, About("Half of that damage if the save succeeds")] = False
    then_effect: Annotated[Name | None, About("A condition if that save fails", example="Poisoned")] = None
    heals: Annotated[Dice | None, About("What it heals when it is used on someone", example="1d8+3")] = None

    def action(self) -> Action:
        threat = Threat(self.save, self.dc, self.damage, self.half, self.effect)
        then = Threat(self.then_save, self.then_dc, self.then_damage, self.then_half, self.then_effect)
        parts = ActionParts(self.name, self.bonus, self.ranged, threat, then if then.save else None, self.recharge)
        return Action.of(replace(parts, heals=self.heals))

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        yield from why_not_save(self.save, self.dc)
        following = self.then_save or self.then_dc is not None or self.then_damage or self.then_effect or self.then_half
        if following and (self.then_save is None or self.then_dc is None):
            yield Refusal("A save after a hit needs its ability and DC, as in then-save=con then-dc=11.", "then_save")

    def run(self, scene: D20Scene) -> None:
        action = self.action()
        for who in self.who:
            sheet = scene.sheet(who)
            actions = tuple(action if each.is_called(self.name) else each for each in sheet.actions)
            spent = tuple(name for name in sheet.spent if fold(name) != fold(self.name))
            scene.update(who, actions=actions if action in actions else (*actions, action), spent=spent)
            scene.say(who, f" learns {self.name}", detail=action.parts.summary)

    def title(self, scene: D20Scene) -> str:
        return f"Give {self.name} to {title_names(scene, self.who)}"


class Use(Command, frozen=True):
    """Use an action that heals, or that the GM applies by hand. It spends what the action costs."""

    verb = "use"
    exchange = True
    who: Someone
    text: Annotated[Name, About("One of its actions", label="Action", among=action_names)]
    target: Annotated[Who | None, About("Whom it heals; by default its user")] = None
    reaction: Reaction = False

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        yield from why_not_act(scene, self.who)
        if self.target and scene.sheet(self.target).status == "dead":
            yield Forbidden(f"{scene.name(self.target)} is dead.", "target")
        try:
            yield from why_not_use(scene, self.who, action_called(scene, self.who, self.text), self.reaction)
        except Refusal as refusal:
            yield Refusal(refusal.message, "text")

    def run(self, scene: D20Scene) -> None:
        action = action_called(scene, self.who, self.text)
        use(scene, self.who, action, self.reaction)
        roll = scene.roll("healing", f"{scene.name(self.who)}'s {action.name}", self.who, action.heals or "0")
        scene.say(self.who, f" uses {action.name}", detail=str(roll) if action.heals else action.summary)
        if action.heals:
            mend(scene, self.target or self.who, max(0, roll.total))

    def title(self, scene: D20Scene) -> str:
        return f"{scene.name(self.who)} uses {self.text}"


class Legendary(Command, frozen=True):
    """Spend legendary actions. They come back at the start of the creature's turn."""

    verb = "legendary"
    who: Someone
    amount: Annotated[Positive, About("How many", positional=True)] = 1

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        yield from why_not_act(scene, self.who)
        if (left := scene.sheet(self.who).legendary_left) < self.amount:
            yield Forbidden(f"{scene.name(self.who)} has {counted(left, 'legendary action')} left.", "amount")

    def run(self, scene: D20Scene) -> None:
        left = max(0, scene.sheet(self.who).legendary_left - self.amount)
        scene.update(self.who, legendary_left=left)
        scene.say(self.who, f" spends {counted(self.amount, 'legendary action')}", detail=f"{left} left")

    def title(self, scene: D20Scene) -> str:
        return f"{scene.name(self.who)}'s legendary action"


class Spend(Command, frozen=True):
    """Spend from a counter, such as Legendary Resistance. A number below 0 gives some back."""

    verb = "spend"
    who: Someone
    counter: Annotated[Name, About("One of its counters", among=counter_names)]
    amount: Annotated[Number, About("How many", positional=True)] = 1

    def _counter(self, scene: D20Scene) -> Counter:
        return called(scene.sheet(self.who).counters, self.counter, scene.name(self.who), "counter", "counter")

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        try:
            if (counter := self._counter(scene)).left < self.amount:
                yield Forbidden(f"{scene.name(self.who)} has {counter.left} of {counter.name} left.", "amount")
        except Refusal as refusal:
            yield refusal

    def run(self, scene: D20Scene) -> None:
        after = spend_counter(scene, self.who, self._counter(scene), self.amount)
        verb = "regains" if self.amount < 0 else "spends"
        scene.say(self.who, f" {verb} {abs(self.amount)} of {after.name}", detail=f"{after.left} of {after.most} left")

    def title(self, scene: D20Scene) -> str:
        return f"Spend {self.counter}"
