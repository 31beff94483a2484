"""Fitting another tracker's creatures to a rule set. What does not fit is left out, and the plan says so."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Recruit, combatant_of, names_for
from tracker.model.encounter import FOES, Team
from tracker.model.fields import Field
from tracker.model.records import MAX_COMBATANTS, MAX_NAME, MAX_TEXT, to_plain
from tracker.ruleset.field_order import health_field
from tracker.scene import placement
from tracker.scene.scene import AnyBaseRules, AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted
from tracker.transfer.import_plan import (
    Fault,
    ImportPlan,
    KnownCreatures,
    Progress,
    health_remarks,
    no_creatures,
    no_progress,
    some_names,
)
from tracker.transfer.trackers.creature import Creature, Pickable, TrackerFile

PLAYERS = Team("Players", players=True)
_UNNAMED = "Unnamed"
# A rule set with these fields takes the whole stat block.
_FIFTH_EDITION = frozenset({"ac", "dexterity", "init_bonus", "actions", "resist"})
_OF_ONE_FIGHT = ("hp", "temp_hp", "initiative", "reaction_used")

_Check = Callable[[Creature, Field, Any], Any]


def _short(name: str) -> str:
    """With room for a number after it."""
    return name[: MAX_NAME - 10].strip()


def _unchecked(creature: Creature, field: Field, value: Any) -> Any:
    return value


class _Recruiter:
    def __init__(self, rules: AnyBaseRules, known: KnownCreatures) -> None:
        self._rules, self._known = rules, known
        self._whole = rules.fields.keys() >= _FIFTH_EDITION
        self._health = health_field(rules)
        self.losses: dict[str, list[str]] = {}
        """The names of those whom each sentence concerns."""

    def _lose(self, creature: Creature, sentence: str) -> None:
        self.losses.setdefault(sentence, []).append(_short(creature.name) or _UNNAMED)

    def _checked(self, creature: Creature, field: Field, value: Any) -> Any:
        """None if it does not fit. Of a list, only the items that do not fit go."""
        try:
            return to_plain(field.load(value))
        except Refusal:
            if not (field.many and len(value) > 1):
                shown = quoted(value[0] if field.many else value, 30)
                self._lose(creature, f"{field.label} {shown} cannot be used, and is left out")
                return None
        return [item for each in value for item in self._checked(creature, field, [each]) or ()]

    def _health_fields(self, creature: Creature) -> dict[str, Any]:
        now, most = creature.stats.get("hp"), creature.stats.get("max_hp")
        if self._health and now and now > (most or 0):
            self._lose(creature, f"The maximum HP is {'too low' if most else 'not given'}, so it is the current HP")
        # Trackers let health sink below 0 and rise above its most, and write a most of 0 for none.
        now, most = now and max(now, 0), max(most or 0, now or 0) or None
        if self._health is None or most is None:
            return {}
        return {self._health: most if now is None else now, f"max_{self._health}": most}

    def _sheet_fields(self, creature: Creature, check: _Check) -> dict[str, Any]:
        stats = {name: value for name, value in creature.stats.items() if value or value == 0}
        others = {name: value for name, value in stats.items() if name not in ("hp", "max_hp")}
        given = (others if self._whole else {}) | self._health_fields(creature)
        known = self._rules.fields
        checked = {name: check(creature, known[name], given[name]) for name in given if name in known}
        fields = {name: value for name, value in checked.items() if value is not None}
        if not self._whole:
            if others or creature.description:
                taken = "names, sides and HP" if self._health else "names and sides"
                self._lose(creature, f"{self._rules.title} takes the {taken}, so the rest of a stat block is left out")
            return fields
        if creature.by_name and (listed := self._known(placement.split_number(creature.name)[0])):
            self._lose(creature, "The bestiary gives the numbers that the file lacks")
            return {name: value for name, value in listed.fields.items() if name != "name"} | fields
        if "ac" not in fields:
            self._lose(creature, f"No AC is given, so it is {known['ac'].default}")
        return fields

    def recruit(self, creature: Creature, team: str | None) -> Recruit:
        """Nearly every creature fits whole, so its fields are checked one by one only if it does not."""
        try:
            recruit = self._fitted(creature, team, _unchecked)
            core, sheet = placement.checked_fields(self._rules, recruit.fields)
            self._rules.new_sheet(sheet)
        except Refusal:
            return self._accepted(creature, self._fitted(creature, team, self._checked))
        return replace(recruit, fields=recruit.fields | to_plain(core | sheet))

    def _fitted(self, creature: Creature, team: str | None, check: _Check) -> Recruit:
        for sentence in creature.losses if self._whole or not creature.description else ():
            self._lose(creature, sentence)
        if not 0 < len(creature.name) <= MAX_NAME - 10:
            self._lose(creature, "A long name is cut short" if creature.name else "A name is missing")
        name = _short(creature.name) or _UNNAMED
        notes = "\n\n".join(filter(None, (creature.notes, creature.description if self._whole else "")))
        if len(notes) > MAX_TEXT:
            self._lose(creature, f"The notes are cut to {MAX_TEXT:,} characters")
        core = {
            "alias": _short(creature.alias),
            "hidden": creature.hidden,
            "notes": notes[:MAX_TEXT],
            "conditions": to_plain(list({fold(each.text): each for each in creature.conditions}.values())),
        }
        fields = self._sheet_fields(creature, check)
        for key, value in core.items():
            if value and (checked := check(creature, self._rules.fields[key], value)):
                fields[key] = checked
        fields["name"] = f"{name} {creature.number}" if (creature.number or 0) > 0 else name
        fields |= {"team": team} if team else {}
        if creature.count > MAX_COMBATANTS:
            raise Refusal(f"{creature.count:,} of {name} are too many: an encounter holds at most {MAX_COMBATANTS:,}.")
        return Recruit(fields, creature.count if creature.count > 1 else None)

    def _accepted(self, creature: Creature, recruit: Recruit) -> Recruit:
        """Without the fields that the rule set refuses together with the others."""
        try:
            combatant_of(self._rules, recruit)
        except Refusal as refusal:
            if refusal.field not in recruit.fields or refusal.field == "name":
                raise Refusal(f"{recruit.name}: {refusal.message}") from None
            self._lose(
                creature, f"{refusal.message.rstrip('.')}, so {self._rules.fields[refusal.field].label} is left out"
            )
            rest = {name: value for name, value in recruit.fields.items() if name != refusal.field}
            return self._accepted(creature, replace(recruit, fields=rest))
        return recruit


def _plan(
    rules: AnyBaseRules,
    creatures: Sequence[Creature],
    sides: tuple[Team, Team],
    remarks: list[str],
    known: KnownCreatures,
    progress: Progress,
) -> ImportPlan:
    recruiter, recruits, teams = _Recruiter(rules, known), [], {}
    try:
        for done, creature in enumerate(creatures):
            progress(done, len(creatures))
            team = sides[creature.side == "foe"]
            teams[team.name] = team
            recruits.append(recruiter.recruit(creature, team.name))
    except Refusal as refusal:
        return ImportPlan(remarks=tuple(remarks), faults=(Fault(refusal.message),))
    remarks += [f"{sentence}: {some_names(names)}." for sentence, names in recruiter.losses.items()]
    remarks += health_remarks(rules, recruits)
    faults = () if recruits else (Fault("There is nobody to add."),)
    ordered = tuple(team for team in sides if team.name in teams)
    return ImportPlan(tuple(recruits), ordered, tuple(dict.fromkeys(remarks)), faults)


def _keeping_aliases(plan: ImportPlan, scene: AnyScene) -> ImportPlan:
    """The one goblin who is called Snik gets his number here, since joining would put it on the alias too."""
    aliases = Counter(each.fields["alias"] for each in plan.recruits if "alias" in each.fields)
    if not aliases or plan.size > MAX_COMBATANTS:
        return plan
    aliases.update(each.alias for each in scene if each.alias)
    recruits = (
        replace(each, fields=each.fields | {"name": names[0]})
        if aliases[each.fields.get("alias")] == 1 and not each.count
        else each
        for each, names in zip(plan.recruits, names_for(scene, plan.recruits), strict=True)
    )
    return replace(plan, recruits=tuple(recruits))


def plan_for_encounter(
    file: TrackerFile,
    picked: Sequence[Pickable],
    scene: AnyScene,
    known: KnownCreatures = no_creatures,
    progress: Progress = no_progress,
) -> ImportPlan:
    """Players and foes join the teams that the encounter has for them. A player who is there is not added again."""
    remarks = [*file.remarks, *(remark for each in picked for remark in each.remarks)]
    there = {fold(each.name) for each in scene if scene.team_of(each.id).players}
    creatures, present, seen = [], [], set()
    for creature in (creature for each in picked for creature in each.creatures):
        key = fold(creature.name), creature.number
        if creature.side == "player" and key[0] in there:
            present.append(creature.name)
        elif creature.side != "player" or key not in seen:
            creatures.append(creature)
        seen |= {key} if creature.side == "player" else set()
    if present:
        remarks.append(f"Already on the players' team, and left as they are: {some_names(present)}.")
    sides = placement.side_team(scene, players=True) or PLAYERS, placement.side_team(scene, players=False) or Team(FOES)
    return _keeping_aliases(_plan(scene.rules, creatures, sides, remarks, known, progress), scene)


def _as_in_a_book(picked: Sequence[Pickable]) -> Iterator[Creature]:
    """Each kind of creature once, without what befell it in one fight."""
    seen = set()
    # A creature's own record says more than its copy in an encounter.
    for each in sorted(picked, key=lambda each: each.kind in ("party", "encounter")):
        for creature in each.creatures:
            if each.kind in ("party", "encounter") and fold(creature.name) in seen:
                continue
            seen.add(fold(creature.name))
            stats = {name: value for name, value in creature.stats.items() if name not in _OF_ONE_FIGHT}
            stats["max_hp"] = creature.stats.get("max_hp") or creature.stats.get("hp")
            yield replace(creature, stats=stats, count=1, number=None, alias="", hidden=False, conditions=())


def plan_for_library(
    file: TrackerFile,
    picked: Sequence[Pickable],
    rules: AnyBaseRules,
    known: KnownCreatures = no_creatures,
    progress: Progress = no_progress,
) -> ImportPlan:
    remarks = list(file.remarks)
    if any(each.kind == "encounter" for each in picked):
        remarks.append("An encounter gives each kind of creature once, without its wounds, aliases and conditions.")
    return _plan(rules, list(_as_in_a_book(picked)), (PLAYERS, Team(FOES)), remarks, known, progress)
