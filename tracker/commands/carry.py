"""The one step in which a party enters an encounter: those who are there are updated, and the others join."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Enlist, Recruit, combatant_of, head_count, is_timed, portable_fields, recruit_of
from tracker.commands.settings import SetTeam
from tracker.model.encounter import AnyCombatant, Team
from tracker.model.fields import fields_of, is_core_field, value_of
from tracker.model.questions import Unanswered
from tracker.model.records import MAX_COMBATANTS, Name, Record, Who
from tracker.scene import placement
from tracker.scene.command import Command
from tracker.scene.field_text import spell_value, value_in_words
from tracker.scene.scene import AnyBaseRules, AnyScene, Scene, named
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of, listing, quoted

PLACE_FIELDS = frozenset({"team", "group", "hidden"})
"""How the GM has placed someone in one encounter, which an update leaves alone."""
UPDATED = " is updated"
WITH_WOUNDS = "Update the party, and keep this fight's wounds"
"""The title of an update in mid-fight. It moves the health with which they came, and what befell them here stays."""


class Update(Record, frozen=True):
    """Someone who is there, and the state and team that they are to have."""

    who: Who
    state: Recruit
    team: Name | None


def _differences(rules: AnyBaseRules, old: AnyCombatant, new: AnyCombatant, also: Collection[str]) -> dict[str, Any]:
    """The lasting fields in which `new` differs, with its values."""
    was, now = recruit_of(rules, old, also).fields, recruit_of(rules, new, also).fields
    return {name: value_of(new, name) for name in now if name not in PLACE_FIELDS and was.get(name) != now[name]}


def _spelled(scene: AnyScene, each: AnyCombatant, name: str) -> str:
    if name == "conditions":
        return listing(condition.text for condition in each.conditions) or "none"
    field = scene.rules.fields[name]
    text = value_in_words(field, value_of(each, name), scene)
    return quoted(text) if text and field.kind == "text" else text or "none"


def _change_in_words(scene: AnyScene, old: AnyCombatant, name: str) -> str:
    """Long notes would be cut off before they differ."""
    was, now = _spelled(scene, old, name), _spelled(scene, scene[old.id], name)
    if name == "notes" and (was == now or any("\n" in (each.notes or "") for each in (old, scene[old.id]))):
        return "other notes"
    return f"{scene.rules.fields[name].label} {was} → {now}"


def _change_sheet(scene: AnyScene, who: Who, model: AnyCombatant, changes: dict[str, Any]) -> None:
    """As `set` would, so that what the fight has prepared stays wherever it still fits."""
    rules = scene.rules
    trial = Scene(rules, scene.freeze())
    trial.quiet = True
    with suppress(Refusal, Unanswered):
        rules.edit(trial, who, {name: value for name, value in changes.items() if rules.fields[name].settable})
        scene.recast(trial)
        scene.table = trial.table
        return
    rules.forget(scene, frozenset({who}))
    scene.put(replace(scene[who], sheet=model.sheet))


def rename_teams(scene: AnyScene, names: Iterable[tuple[str, str]]) -> None:
    """Only where the old name is here, and the new one is free."""
    for old, new in names:
        command = SetTeam(old, name=new)
        if placement.find_team(scene, old) and not any(command.why_not(scene)):
            command.run(scene)


class Carry(Command, frozen=True):
    """Bring a party in. `tracker.library.carrying` works out who is who."""

    verb = "carry"
    caption: str
    updates: tuple[Update, ...] = ()
    newcomers: tuple[Recruit, ...] = ()
    teams: tuple[Team, ...] = ()
    leaving: tuple[Who, ...] = ()
    also: tuple[str, ...] = ()
    """Fleeting fields that a house rule makes last."""
    house_rules: tuple[tuple[Name, Any], ...] = ()
    """Rulings to change, with their plain values."""
    first: bool = False
    """Whether a team that is new here goes to the top of the roster."""
    heading: str = ""
    """For the log, to say where the party comes from."""
    renamed: tuple[tuple[Name, Name], ...] = ()
    """Teams, each with the name that it takes first."""
    seats: tuple[Who | None, ...] = ()
    """For each newcomer, the teammate before whom they stand. Otherwise they come last."""

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if len(scene) - len(self.leaving) + head_count(self.newcomers) > MAX_COMBATANTS:
            yield Refusal(f"An encounter holds at most {MAX_COMBATANTS:,} combatants.")

    def run(self, scene: AnyScene) -> None:
        if self.heading:
            scene.say(self.heading)
        rename_teams(scene, self.renamed)
        for name, plain in self.house_rules:
            ruling = fields_of(scene.rules.house_rules)[name]
            scene.house = replace(scene.house, **{name: ruling.load(plain)})
            scene.say(f"House rule {key_of(name)}: {spell_value(ruling, ruling.load(plain), scene)}")
        if self.leaving:
            scene.say(*named(self.leaving), " sits out" if len(self.leaving) == 1 else " sit out")
            placement.dismiss(scene, self.leaving)
        colors = scene.teams_by_color()
        for team in self.teams:
            old = placement.team_for(scene, team.name)
            untouched = replace(old, goal=None) == Team(old.name)
            new = replace(team, name=old.name, goal=old.goal) if untouched else old
            placement.put_team(scene, old, replace(new, players=old.players or team.players))
        self._put_first(scene, colors)
        names = self._names(scene)
        for update in self.updates:
            self._update(scene, update, names[update.who])
        placement.arrange(scene, scene)
        if self.newcomers:
            self._admit(scene)

    def _put_first(self, scene: AnyScene, colors: list[str | None]) -> None:
        """A party that is new here takes the first colors, so that it has the same ones in every fight."""
        new = [team for team in scene.frame.teams if team.players and team.name not in colors]
        if new and colors:
            scene.set_frame(color_order=(*(team.name for team in new), *colors))
        if new and self.first:
            scene.set_frame(teams=(*new, *(team for team in scene.frame.teams if team not in new)))

    def _names(self, scene: AnyScene) -> dict[Who, str]:
        """What each is to be called. Two may swap names, but nobody takes the name of someone who keeps it."""
        names = {each.who: each.state.name for each in self.updates}
        while True:
            kept = {fold(each.name): each.id for each in scene if names.get(each.id, each.name) == each.name}
            blocked = [who for who, name in names.items() if kept.setdefault(fold(name), who) != who]
            if not blocked:
                return names
            names |= {who: scene.name(who) for who in blocked}

    def _update(self, scene: AnyScene, update: Update, name: str) -> None:
        rules, who, old = scene.rules, update.who, scene[update.who]
        model = replace(combatant_of(rules, update.state), name=name)
        # What is the GM's here stays so, though it may be public where the party comes from.
        secrets = {fold(each.text) for each in old.conditions if each.secret}
        conditions = tuple(replace(each, secret=each.secret or fold(each.text) in secrets) for each in model.conditions)
        model = replace(model, conditions=conditions)
        changes = _differences(rules, old, model, self.also)
        core = {key: value for key, value in changes.items() if is_core_field(rules.sheet, key)}
        if len(core) < len(changes):
            _change_sheet(scene, who, model, {key: changes[key] for key in changes if key not in core})
            # An edit has consequences of its own, such as HP that follow Body. The party's values hold.
            left = _differences(rules, scene[who], model, self.also)
            scene.update(who, **{key: value for key, value in left.items() if key not in core})
        if "conditions" in core:
            lasting = {fold(each.text) for each in model.conditions}
            core["conditions"] += tuple(
                each for each in old.conditions if is_timed(scene.rules, old, each) and fold(each.text) not in lasting
            )
        if update.team != old.team:
            core |= {"team": placement.team_for(scene, update.team).name, "group": None}
        if core or changes or update.state.character:
            scene.put(replace(scene[who], **core, character=update.state.character or old.character))
        if "name" in core:
            placement.note_number(scene, name)
        told = (
            _change_in_words(scene, old, key)
            for key in changes | core
            if key == "team" or key in portable_fields(rules).keys() - PLACE_FIELDS
        )
        if scene[who] != old:
            scene.say(who, UPDATED, detail=", ".join(told))

    def _admit(self, scene: AnyScene) -> None:
        who = scene.frame.next_id
        Enlist(self.newcomers, self.caption).run(scene)
        # A hero who had to take a number, beside a foe of their name, is still that hero.
        for recruit, seat in zip_longest(self.newcomers, self.seats):
            if seat is not None and seat in scene and scene[seat].team == scene[Who(who)].team:
                placement.place(scene, [scene[Who(who)]], seat)
            if recruit.count is None:
                scene.put(replace(scene[Who(who)], character=recruit.character, alias=recruit.fields.get("alias")))
                if fold(scene.name(Who(who))) != fold(recruit.name):
                    scene.say(Who(who), " has a number", detail=f"the {recruit.name} who was here is someone else")
            who += recruit.count or 1

    def title(self, scene: AnyScene) -> str:
        return self.caption
