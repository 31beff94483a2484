from typing import Annotated

import tracker
from tracker import About, Band, Column, Command, Count, Fact, Figure, Forbidden, Glance, Portraits, Record, Stage, Who


class Sheet(Record, frozen=True):
    hp: Annotated[Count, About("Hit points", label="HP")] = 8
    max_hp: Annotated[Count, About("Hit points when unhurt", label="Max HP")] = 8
    initiative: Annotated[Count, About("The highest goes first", fleeting=True)] = 0
    done: Annotated[bool, About("Has had this round's turn", internal=True)] = False


class Table(Record, frozen=True):
    round: int = 1


def order(scene):
    return sorted((each for each in scene if each.sheet.hp), key=lambda each: -each.sheet.initiative)


def whose_turn(scene):
    return next((each.id for each in order(scene) if not each.sheet.done), None)


class Initiative(Command, frozen=True):
    """Everyone rolls a d20 for their place in the order."""

    verb = "initiative"
    exchange = True

    def run(self, scene):
        for who in scene.ids():
            roll = scene.die(f"initiative:{who}", f"{scene.name(who)}'s initiative?", who)
            scene.update(who, initiative=roll)
            scene.say(who, f" has initiative {roll}")


class Strike(Command, frozen=True):
    """Spend the turn to deal a d6 of damage."""

    verb = "strike"
    exchange = True
    attacker: Annotated[Who, About("Whose turn it is")]
    target: Annotated[Who, About("Whom they strike")]

    def why_not(self, scene):
        if self.attacker != whose_turn(scene):
            yield Forbidden(f"It is not {scene.name(self.attacker)}'s turn.", "attacker")

    def run(self, scene):
        damage = scene.die("damage", f"{scene.name(self.attacker)}'s d6?", self.attacker, sides=6)
        before = scene.sheet(self.target).hp
        after = max(0, before - damage)
        scene.update(self.target, hp=after)
        scene.update(self.attacker, done=True)
        scene.spotlight(self.attacker)
        scene.say(
            *(self.attacker, " strikes ", self.target, Figure(self.target, f" for {damage}")),
            detail=f"{before} HP − {damage} rolled: {after} left",
            public=True,
            facts=[Fact("damage", self.target, damage, by=self.attacker)],
        )


class Skirmish(tracker.RuleSet):
    id = "skirmish"
    title = "Skirmish"
    blurb = "Roll initiative, take turns, lose HP."
    sheet = Sheet
    table = Table
    house_rules = tracker.NoHouseRules
    commands = (Initiative, Strike)
    columns = (Column("hp", "Health", "health"), Column("initiative", "Init"))

    def new_sheet(self, fields):
        hp = fields.get("hp", fields.get("max_hp", 8))
        return Sheet(**{"hp": hp, "max_hp": hp} | fields)

    def settle(self, scene):
        if order(scene) and whose_turn(scene) is None:
            for who in scene.ids():
                scene.update(who, done=False)
            scene.age_conditions()
            scene.set_table(round=scene.table.round + 1)

    def glance(self, scene, who):
        sheet = scene.sheet(who)
        return Glance((sheet.hp, sheet.max_hp), "up" if sheet.hp else "down", acted=sheet.done)

    def stage(self, scene):
        portraits, now = Portraits(scene), whose_turn(scene)
        bands = (
            Band((portraits.of(each.id),), mark="now" if each.id == now else "done" if each.sheet.done else None)
            for each in order(scene)
        )
        return Stage("steps", f"Round {scene.table.round}", tuple(bands))


RULES = Skirmish()
