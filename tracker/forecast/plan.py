"""What is to be played: the state, the sides and the aim. It is small, and can be sent to another process."""

from collections.abc import Hashable
from random import randrange

from msgspec.structs import replace

from tracker.commands.enlist import add_combatants
from tracker.commands.history import Amend
from tracker.engine.fight import Fight, Pending
from tracker.forecast.tactics import tactics_of
from tracker.model.encounter import AnyCombatant, AnyEncounter
from tracker.model.questions import ANSWER_FIRST
from tracker.model.records import MAX_COMBATANTS, Record, Who, to_plain
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.registry import rule_set
from tracker.scene import placement
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted

MAX_SEED = 999_999


class ForecastSide(Record, frozen=True):
    name: str
    members: tuple[Who, ...]
    players: bool = False
    allies: tuple[str, ...] = ()
    """The names of its teams, if it has several."""


class ForecastPlan(Record, frozen=True):
    rules_id: str
    encounter: AnyEncounter
    pending: Pending | None
    sides: tuple[ForecastSide, ...]
    aim: str
    seed: int

    @property
    def rules(self) -> AnyRuleSet:
        return rule_set(self.rules_id)

    def scene(self) -> AnyScene:
        scene = Scene(self.rules, self.encounter)
        scene.quiet = True
        return scene

    @property
    def party(self) -> int:
        """The place of the players' side, or else of the first."""
        return next((place for place, side in enumerate(self.sides) if side.players), 0)

    @property
    def party_sides(self) -> list[int]:
        """The places of all the players' sides, or else of the first."""
        return [place for place, side in enumerate(self.sides) if side.players] or [0]

    @property
    def rivals(self) -> list[str]:
        """The GM's teams, if the party faces several. They fight each other too, which the GM may not mean."""
        names = [side.name for side in self.sides if not side.players]
        return names if 1 < len(names) < len(self.sides) else []

    @property
    def remarks(self) -> list[str]:
        """Sentences on what the forecast assumes of this encounter."""
        rivalry = f"{listing(self.rivals, most=4)} fight each other too. Allies belong on one team, as groups."
        return [*[rivalry] * bool(self.rivals), *tactics_of(self.rules).remarks(self.scene())]


class Unit(Record, frozen=True):
    """A group, or someone who is in none: what "What if" tries more or fewer of."""

    name: str
    members: tuple[Who, ...]
    standing: tuple[Who, ...]
    side: int


def _unit_key(each: AnyCombatant) -> Hashable:
    return (each.team, each.group) if each.group else each.id


def sides_of(scene: AnyScene) -> tuple[ForecastSide, ...]:
    """The teams, of which "No team" is one. Without any teams, each group and each loner fights for itself."""
    teamed = any(each.team for each in scene)
    gathered: dict[Hashable, list[AnyCombatant]] = {}
    for each in scene:
        gathered.setdefault(each.team if teamed else _unit_key(each), []).append(each)
    sides: dict[str, ForecastSide] = {}
    for members in gathered.values():
        team = scene.team_of(members[0].id)
        name = team.label if teamed else members[0].group or members[0].name
        while name in sides:
            name += " (another)"
        sides[name] = ForecastSide(name, tuple(each.id for each in members), team.players)
    return _allied(tuple(sides.values()))


def _allied(sides: tuple[ForecastSide, ...]) -> tuple[ForecastSide, ...]:
    """The players' teams fight as one, as long as they have a common foe."""
    party = [side for side in sides if side.players]
    if not 1 < len(party) < len(sides):
        return sides
    names = tuple(side.name for side in party)
    one = ForecastSide(listing(names), tuple(who for side in party for who in side.members), True, names)
    return tuple(one if side is party[0] else side for side in sides if side not in party[1:])


def plan_for(fight: Fight, aim: str | None = None, seed: int | None = None) -> ForecastPlan:
    """Raises `Refusal` if there is nothing to forecast. Without a seed it draws one."""
    aims = [each.name for each in tactics_of(fight.rules).aims]
    if aim is not None and fold(aim) not in aims:
        raise Refusal(f"The tactic is {listing(aims, 'or')}, not {quoted(aim)}.")
    if fight.pending and isinstance(fight.pending.command, Amend):
        raise Refusal(f"{ANSWER_FIRST}{fight.pending.question.prompt}")
    sides = sides_of(fight.scene())
    if len(sides) < 2:
        raise Refusal("A forecast needs combatants on two or more teams.")
    seed = randrange(MAX_SEED + 1) if seed is None else seed
    encounter = replace(fight.encounter, ending=None)
    return ForecastPlan(fight.rules.id, encounter, fight.pending, sides, fold(aim or aims[0]), seed)


def units_of(scene: AnyScene) -> list[Unit]:
    units = []
    for place, side in enumerate(sides_of(scene)):
        by_key: dict[Hashable, list[Who]] = {}
        for who in side.members:
            by_key.setdefault(_unit_key(scene[who]), []).append(who)
        for members in by_key.values():
            standing = tuple(who for who in members if scene.rules.glance(scene, who).standing)
            units.append(Unit(scene[members[0]].group or scene.name(members[0]), tuple(members), standing, place))
    return units


def changes_for(plan: ForecastPlan, unit: Unit, reach: int) -> list[int]:
    """From `reach` fewer to `reach` more, as far as that can be done with someone left on the unit's side."""
    scene = plan.scene()
    on_side = sum(scene.rules.glance(scene, who).standing for who in plan.sides[unit.side].members)
    fewer = max(0, min(reach, len(unit.standing), on_side - 1))
    return list(range(-fewer, min(reach, MAX_COMBATANTS - len(scene)) + 1))


def varied(plan: ForecastPlan, unit: Unit, change: int) -> ForecastPlan:
    """The plan with more of the unit, fresh and like its last member, or without the last who are standing."""
    if not change:
        return plan
    scene, side = plan.scene(), plan.sides[unit.side]
    if change < 0:
        placement.dismiss(scene, unit.standing[change:])
        members = tuple(who for who in side.members if who in scene)
    else:
        model = scene[unit.members[-1]]
        fields = to_plain(tactics_of(plan.rules).recruit(scene, model.id))
        place = {"name": "Recruit", "team": model.team, "group": model.group}
        members = (*side.members, *add_combatants(scene, fields | place, change))
    sides = tuple(replace(each, members=members) if each is side else each for each in plan.sides)
    return replace(plan, encounter=scene.freeze(), sides=sides)
