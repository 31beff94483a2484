"""The commands that build and edit the roster, in every rule set."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.commands.enlist import PICTURES, Enlist, Recruit, add_combatants
from tracker.model.encounter import AnyCombatant, Condition
from tracker.model.fields import Edits, value_of
from tracker.model.records import MAX_COMBATANTS, About, Count, Name, Positive, Who
from tracker.scene import placement
from tracker.scene.command import Command, TakesAmount, WritesText
from tracker.scene.field_text import value_in_words
from tracker.scene.gm_texts import GmText, disguise_of, with_disguise
from tracker.scene.scene import AnyScene, named
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, fold, listing, they_have

Names = Annotated[tuple[Who, ...], Meta(min_length=1), About("Combatants or groups", label="Names")]
Amount = Annotated[Count, About("A number, a sum or dice, such as 2d6+3", example="5 or 2d6+3")]
EachName = Annotated[tuple[Who, ...], Meta(min_length=1), About("One combatant, or a list", label="Name", groups=False)]


def title_names(scene: AnyScene, ids: tuple[Who, ...]) -> str:
    """Names for a step's title."""
    return listing(map(scene.name, ids), most=2)


class Add(Command, frozen=True):
    """A new combatant, last in its team. With a count, that many, numbered and in a group."""

    verb = "add"
    name: Annotated[Name, About("What they are called")]
    count: Annotated[Annotated[int, Meta(ge=1, le=MAX_COMBATANTS)] | None, About("How many")] = None
    fields: Edits = {}  # noqa: RUF012 (msgspec copies it)

    def run(self, scene: AnyScene) -> None:
        first, *others = add_combatants(scene, self.fields | {"name": self.name}, self.count)
        team = scene[first].team
        rest = (" to " if len(others) > 1 else " and ", others[-1], " join ") if others else (" joins ",)
        scene.say(first, *rest, team or "the fight")

    def title(self, scene: AnyScene) -> str:
        return f"Add {self.count} {self.name}" if self.count else f"Add {self.name}"

    def with_pictures(self, scene: AnyScene) -> "Add | Enlist":
        """`add` takes no picture, so newcomers who have one among their fields are enlisted instead."""
        if self.fields.keys().isdisjoint(PICTURES):
            return self
        return Enlist((Recruit(self.fields | {"name": self.name}, self.count),), self.title(scene))


EDITS = "The GM edits "


class Set(WritesText, frozen=True):
    """Edit any field that is not read-only: the GM's override."""

    verb = "set"
    who: EachName
    fields: Edits = {}  # noqa: RUF012 (msgspec copies it)

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if not self.fields:
            yield Refusal('Say what to set, as in: set Ann notes="Owes a favor".')
        try:
            sheet = placement.checked_fields(scene.rules, self.fields)[1]
        except Refusal as refusal:
            yield refusal
            return
        for who in self.who:
            yield from scene.rules.why_not_edit(scene, who, sheet)

    def run(self, scene: AnyScene) -> None:
        core, sheet = placement.checked_fields(scene.rules, self.fields)
        for who in self.who:
            changes = (
                f"{field.label} {value_in_words(field, value_of(scene[who], name), scene) or 'none'}"
                f" → {value_in_words(field, value, scene) or 'none'}"
                for name, value in (core | sheet).items()
                for field in [scene.rules.fields[name]]
            )
            scene.say(EDITS, who, detail=", ".join(changes))
            if "name" in core:
                placement.require_free_name(scene, core["name"], but=who)
                placement.note_number(scene, core["name"])
            scene.put(replace(scene[who], **{key: core[key] for key in core.keys() - {"team", "group"}}))
            if sheet:
                scene.rules.edit(scene, who, sheet)
        where = {key: core[key] for key in core.keys() & {"team", "group"}}
        moving = tuple(who for who in self.who if any(getattr(scene[who], key) != where[key] for key in where))
        if moving:
            Move(moving, **where).carry_out(scene)

    def writes(self, scene: AnyScene, text: GmText) -> bool:
        given = (fold(value) for value in self.fields.values() if isinstance(value, str))
        # What players are to read on a sheet, they may read on the table too.
        is_theirs = text.owner in self.who if text.kind == "sheet" else text.kind == "table" and self.public
        return is_theirs and fold(text.text) in given

    def title(self, scene: AnyScene) -> str:
        return f"{'Notes on' if self.fields.keys() == {'notes'} else 'Edit'} {title_names(scene, self.who)}"


class Remove(Command, frozen=True):
    """Take combatants out, at any moment. Whatever was aimed at them lapses."""

    verb = "remove"
    who: Names

    def run(self, scene: AnyScene) -> None:
        scene.say("The GM removes ", *named(self.who))
        placement.dismiss(scene, self.who)

    def title(self, scene: AnyScene) -> str:
        return f"Remove {title_names(scene, self.who)}"


AS_IT_IS = ""
"""The default of an argument whose `none` means something else. No name is empty."""
Place = Annotated[str, Meta(max_length=200)]


class Move(Command, frozen=True):
    """Move combatants to a team, a group or a place in the roster: what a drop does."""

    verb = "move"
    who: Names
    team: Annotated[Place | None, About("The team to join, or none", example="Guards, or none")] = AS_IT_IS
    group: Annotated[Place | None, About("The group to join, or none to leave one", example="Goons, or none")] = (
        AS_IT_IS
    )
    before: Annotated[Who | None, About("Whom to stand before; last otherwise")] = None
    keep_groups: Annotated[bool, About("Groups that move whole stay groups, even if the group to join is none")] = False

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if self.team == self.group == AS_IT_IS and self.before is None:
            yield Refusal("Say where to: team=, group= or before=.")

    def run(self, scene: AnyScene) -> None:
        old = scene[self.who[0]]
        self.carry_out(scene)
        new, ways = scene[old.id], []
        if new.team != old.team:
            ways.append(f"to {new.team or 'no team'}")
        if new.group != old.group:
            ways.append(f"into {new.group}" if new.group else f"out of {old.group}")
        scene.say("The GM moves ", *named(self.who), detail=", ".join(ways))

    def carry_out(self, scene: AnyScene) -> None:
        placement.checked_fields(scene.rules, {"team": self.team or None, "group": self.group or None})
        moving = set(self.who)
        staying = {(each.team, each.group) for each in scene if each.id not in moving}
        to_team = self.team
        if self.group and self.team == AS_IT_IS:
            to_team = placement.home_of_group(scene, self.group, scene[self.who[0]].team)
        # Looking a group up reads the whole roster, so it is done once for each place.
        spelled: dict[tuple[str | None, str | None], AnyCombatant] = {}
        movers = []
        for who in self.who:
            old = scene[who]
            team, group = old.team if to_team == AS_IT_IS else to_team, self.group
            whole = (old.team, old.group) not in staying
            if group == AS_IT_IS:
                same_team = placement.team_for(scene, team).name == old.team
                group = old.group if whole or same_team else None
            elif group is None and whole and self.keep_groups:
                group = old.group
            if (team, group) not in spelled:
                spelled[team, group] = placement.regroup(scene, who, team, group)
            movers.append(replace(old, team=spelled[team, group].team, group=spelled[team, group].group))
        placement.place(scene, movers, self.before and placement.next_after(scene, self.before, moving))

    def title(self, scene: AnyScene) -> str:
        return f"Move {title_names(scene, self.who)}"


class Group(Command, frozen=True):
    """Form a group, where the first of them stands, or give one an alias."""

    verb = "group"
    who: Names
    name: Annotated[Name | None, About("What to call it", positional=True)] = None
    alias: Annotated[Place | None, About("The name that players see, or none")] = AS_IT_IS

    def run(self, scene: AnyScene) -> None:
        name = scene[self.who[0]].group
        whole = name and set(self.who) == {each.id for each in placement.group_members(scene, name)}
        if not (whole and self.alias != AS_IT_IS and fold(self.name or name or "") == fold(name or "")):
            self._form(scene)
        if self.alias != AS_IT_IS and (name := scene[self.who[0]].group):
            alias = placement.checked_fields(scene.rules, {"alias": self.alias})[0]["alias"]
            scene.frame = with_disguise(scene.frame, replace(disguise_of(scene.frame, name), alias=alias))
            scene.say(f"Players know the group {name} as {alias}" if alias else f"The group {name} has no alias")

    def _form(self, scene: AnyScene) -> None:
        name = self.name or placement.free_group_name(scene, self.who)
        after = placement.next_after(scene, self.who[0], self.who)
        Move(self.who, team=scene[self.who[0]].team, group=name, before=after).carry_out(scene)
        scene.say("The GM groups ", *named(self.who), f" as {name}")

    def title(self, scene: AnyScene) -> str:
        return f"Group {title_names(scene, self.who)}"


def _lasting(rounds: int | None) -> str:
    return f"for {counted(rounds, 'round')}" if rounds else "until it is ended"


class GiveCondition(WritesText, frozen=True):
    """Give a condition: a label. With rounds, it ends by itself when so many rounds have ended."""

    verb = "condition"
    who: EachName
    text: Annotated[Name, About("Such as Stunned", label="Condition")]
    rounds: Annotated[Positive | None, About("How many rounds it lasts")] = None

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        for who in self.who:
            yield from scene.rules.why_not_condition(scene, who, self.text)

    def run(self, scene: AnyScene) -> None:
        for who in self.who:
            held = scene[who].conditions
            old = next((each for each in held if fold(each.text) == fold(self.text)), None)
            others, secret = tuple(each for each in held if each is not old), bool(old and old.secret)
            scene.put(replace(scene[who], conditions=(*others, Condition(self.text, self.rounds, secret))))
            scene.say(who, f" is {'still ' if old else ''}{self.text}", detail=self._duration(scene, old))
            scene.rules.condition_given(scene, who, self.text)

    def writes(self, scene: AnyScene, text: GmText) -> bool:
        return text.kind == "condition" and text.owner in self.who and text.text == self.text

    def _duration(self, scene: AnyScene, old: Condition | None) -> str:
        """How long it lasts, and the duration that this replaces."""
        if not scene.rules.round(scene.table):
            return ""
        if old and old.rounds != self.rounds:
            return f"{_lasting(self.rounds)}, instead of {_lasting(old.rounds)}"
        return _lasting(self.rounds) if self.rounds else ""

    def title(self, scene: AnyScene) -> str:
        return f"{title_names(scene, self.who)}: {self.text}"


def _conditions(each: AnyCombatant) -> list[str]:
    return [condition.text for condition in each.conditions]


class EndCondition(Command, frozen=True):
    """End a condition."""

    verb = "end-condition"
    who: EachName
    text: Annotated[Name, About("Which one", label="Condition", among=_conditions)]

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if not any(fold(each.text) == fold(self.text) for who in self.who for each in scene[who].conditions):
            theirs = they_have(name for who in self.who for name in _conditions(scene[who]))
            yield Refusal(f"{self.text} is not a condition of {title_names(scene, self.who)}.{theirs}", "text")

    def run(self, scene: AnyScene) -> None:
        for who in self.who:
            others = tuple(each for each in scene[who].conditions if fold(each.text) != fold(self.text))
            if others != scene[who].conditions:
                scene.put(replace(scene[who], conditions=others))
                scene.say(who, f" is no longer {self.text}")

    def title(self, scene: AnyScene) -> str:
        return f"End {self.text}"


class Damage(TakesAmount, frozen=True):
    """The shape of `damage`. A game with HP subclasses it, and supplies `run`."""

    verb = "damage"
    target_fields = ("who",)
    who: EachName
    amount: Amount

    def title(self, scene: AnyScene) -> str:
        return f"Damage {title_names(scene, self.who)}"


class Heal(TakesAmount, frozen=True):
    """The shape of `heal`. A game with HP subclasses it, and supplies `run`."""

    verb = "heal"
    target_fields = ("who",)
    who: EachName
    amount: Amount

    def title(self, scene: AnyScene) -> str:
        return f"Heal {title_names(scene, self.who)}"

    def called_numbers(self) -> dict[str, int]:
        return {} if self.amount_as_typed else {"Healing": self.amount}


ROSTER_COMMANDS = (Add, Set, Remove, Move, Group, GiveCondition, EndCondition)
