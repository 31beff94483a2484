"""The heroes who leave a fight, compared with the party as it now is."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from tracker.campaign.counting_on import counted_on
from tracker.campaign.folder import Campaign
from tracker.campaign.own_changes import own_changes, with_changes, would_lose
from tracker.campaign.rests import outlasting_a_rest, rested_since
from tracker.campaign.team_names import renamed_teams
from tracker.commands.enlist import Recruit, recruit_of
from tracker.engine.fight import Fight
from tracker.library.ancestry import mark_of_member, states_so_far
from tracker.library.carrying import UNNAMED_PARTY, Party, counterparts, key_of_member, party_of
from tracker.model.characters import character_keys
from tracker.model.records import Who
from tracker.ruleset.field_order import counts_of, health_field
from tracker.scene import placement

Adding = Literal["never", "if clear", "always"]
"""Whether a fight's gains and losses count on top of the party's. It is clear if no other field is in question."""


def as_all_players(home: Fight) -> Fight:
    """Everyone in the party's own file is of the party, whatever team the GM has put them on."""
    scene = home.scene()
    strays = [each.id for each in scene if each.team is None]
    if strays:
        team = next((each.team for each in scene if each.team), UNNAMED_PARTY)
        placement.place(scene, [placement.regroup(scene, who, team, scene[who].group) for who in strays])
    scene.set_frame(teams=tuple(replace(team, players=True) for team in scene.frame.teams))
    return replace(home, encounter=scene.freeze())


def retired_from(home: Fight) -> set[str]:
    """The keys of those whom the GM has taken out of the party."""
    ever = {each.id: each for step in home.history.past for each in step.before.combatants} | home.encounter.cast
    keys = character_keys(home.history, replace(home.encounter, combatants=tuple(ever.values())))
    gone = {ever[who].character or key for who, key in keys.items() if who not in home.encounter.cast}
    return gone - set(character_keys(home.history, home.encounter).values())


def party_leaving(home: Fight, fight: Fight) -> Party:
    party = party_of(fight, home.rules.kept_by_house_rules(home.encounter.house_rules))
    return replace(party, renamed=renamed_teams(fight, home))


def with_state_of(joined: Recruit, member: Recruit) -> Recruit:
    return replace(member, fields=joined.fields | {"team": member.fields["team"]})


def marks_of(fight: Fight, party: Party) -> dict[str, str]:
    return {key_of_member(each): mark_of_member(fight.rules, each, party.also) for each in party.members}


class Homecoming:
    """The heroes as they leave a fight, beside the party as it now is."""

    def __init__(self, campaign: Campaign, file: str, fight: Fight) -> None:
        self._campaign, self._file, self._fight = campaign, file, fight
        self.home = as_all_players(campaign.party())
        self.party = party_leaving(self.home, fight)
        self.marks = marks_of(fight, self.party)
        self.moot: dict[str, int] = {}
        """The health that `joined` has left out, because of a rest."""

    @cached_property
    def at_home(self) -> dict[Who, list[str]]:
        return states_so_far(self.home, self.home.encounter.cast, self.party.also)

    @cached_property
    def rested(self) -> set[str]:
        return rested_since(self._campaign, self.home, self._file)

    def at_present(self, own: Who) -> Recruit:
        return recruit_of(self.home.rules, self.home.encounter.cast[own], self.party.also)

    def members_at_home(self) -> dict[Who, Recruit]:
        return dict(zip(self.home.scene().players(), party_of(self.home, self.party.also).members, strict=True))

    def __iter__(self) -> Iterator[tuple[str, Recruit, Who, Who | None]]:
        """Each one's key and state, and who they are in the fight and in the party."""
        found = zip(self.party.members, self._fight.scene().players(), counterparts(self.home, self.party), strict=True)
        return ((key_of_member(member), member, who, own) for member, who, own in found)

    def joined(self, member: Recruit, who: Who, own: Who, since: str, adding: Adding = "never") -> Recruit | None:
        """With the changes of both. `since` is the mark that the party last took. None if they cannot be joined."""
        rules, also, key = self.home.rules, self.party.also, key_of_member(member)
        if self.at_home[own][-1] == since and key not in self.rested:
            return member
        theirs = self.at_present(own)
        changes = own_changes(self._fight, who, self.at_home[own], also, since)
        if changes is None:
            return member if self.at_home[own][-1] == self.marks[key] else None
        if key in self.rested:
            whole, changes = changes, outlasting_a_rest(self._fight, who, changes, also)
            if (health := health_field(rules)) and health in whole.keys() - changes.keys():
                self.moot[key] = whole[health][1] - whole[health][0]
        summed, left = counted_on(rules, theirs, member, changes)
        if adding == "always" or (adding == "if clear" and not would_lose(summed, left)):
            theirs, changes = summed, left
        # Two losses that lead to the same figure are still two.
        elif would_lose(theirs, changes) or any(summed.fields[n] != theirs.fields[n] for n in counts_of(rules)):
            return None
        joined = with_changes(rules, theirs, changes)
        return joined and with_state_of(joined, member)

    def names_of(self, keys: Collection[str]) -> list[str]:
        return [self.home.encounter.cast[own].name for key, _, _, own in self if key in keys and own is not None]

    def other_health(self) -> dict[Who, tuple[int, int]]:
        """For those in the fight whose health in the party is another: now, and at most."""
        here, there, glance = self._fight.scene(), self.home.scene(), self.home.rules.glance
        healths = ((who, glance(there, own).health) for _, _, who, own in self if own is not None)
        return {who: health for who, health in healths if health and health != glance(here, who).health}
