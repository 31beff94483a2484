"""The party's way into an encounter of its campaign."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.campaign.counting_on import counted_on
from tracker.campaign.folder import Campaign
from tracker.campaign.homecoming import as_all_players, retired_from
from tracker.campaign.own_changes import ARRIVAL, Changes, own_changes, with_changes
from tracker.campaign.progress import is_reopened, status_of
from tracker.campaign.team_names import renamed_teams
from tracker.commands.carry import WITH_WOUNDS, Carry
from tracker.commands.enlist import Recruit, recruit_of
from tracker.engine.fight import Fight
from tracker.library.ancestry import mark_of_member, state_marks, states_so_far
from tracker.library.carrying import Party, carrying, counterparts, key_of_member, party_of
from tracker.model.characters import character_keys
from tracker.model.fields import fields_of
from tracker.model.records import Who, to_plain
from tracker.ruleset.field_order import health_field


def _house_rules(home: Fight, fight: Fight) -> tuple[tuple[str, object], ...]:
    """The campaign's rulings that an encounter lacks. One that the GM made for that encounter alone stays."""
    earlier = [step.before.frame.house_rules for step in home.history.past]
    return tuple(
        (name, to_plain(wanted))
        for name, field in fields_of(home.rules.house_rules).items()
        if (wanted := getattr(home.encounter.house_rules, name)) != (own := getattr(fight.encounter.house_rules, name))
        and (own == field.default or any(getattr(each, name) == own for each in earlier))
    )


def _mark(fight: Fight, who: Who, also: tuple[str, ...]) -> str:
    return state_marks(fight.rules, [fight.encounter.cast[who]], also)[0]


def _compared(home: Fight, party: Party, fight: Fight) -> Iterator[tuple[Recruit, Who | None, Changes | None]]:
    """Each of the party, who they are in the fight, and what it has changed of them."""
    at_home = states_so_far(home, home.encounter.cast, party.also)
    for member, own, who in zip(party.members, home.encounter.cast, counterparts(fight, party), strict=True):
        yield member, who, own_changes(fight, who, at_home[own], party.also) if who else None


def entering(campaign: Campaign, fight: Fight) -> Carry | None:
    """The step that brings an encounter up to date, or None if it is. Raises `Refusal`.

    What has changed of a hero in that encounter stays so, until the party changes the same field. The wounds and
    the spending of a running fight stay even then.
    """
    home = as_all_players(campaign.party())
    party = party_of(home, fight.rules.kept_by_house_rules(fight.encounter.house_rules))
    absent, retired = set(campaign.record.sitting_out), retired_from(home)
    found = list(_compared(home, party, fight))
    here = {who for _, who, _ in found if who}
    members, newer = [], []
    # The party may already have the wounds of a fight that was finished once.
    running = status_of(fight) == "running" and not is_reopened(fight)
    for member, who, changes in found:
        if running and who and changes:
            here_now = recruit_of(fight.rules, fight.encounter.cast[who], party.also)
            joined = with_changes(fight.rules, *counted_on(fight.rules, member, here_now, changes))
        else:
            joined = with_changes(fight.rules, member, changes) if changes else None
        members.append(replace(joined, character=key_of_member(member)) if joined else member)
        if who and joined and mark_of_member(fight.rules, joined, party.also) == _mark(fight, who, party.also):
            newer.append(who)
    scene, keys = fight.scene(), character_keys(fight.history, fight.encounter)
    leaving = [who for member, who, _ in found if who and key_of_member(member) in absent]
    leaving += [who for who in scene.players() if who not in here and keys[who] in retired]
    playing = replace(party, members=tuple(each for each in members if key_of_member(each) not in absent))
    playing = replace(playing, renamed=renamed_teams(home, fight))
    step = carrying(fight, playing, WITH_WOUNDS if running else ARRIVAL, newer, leaving, _house_rules(home, fight))
    # Someone who has sat out gets their place at the table back.
    places = [who for member, who, _ in found if key_of_member(member) not in absent]
    seats = tuple(next(filter(None, places[at:]), None) for at, who in enumerate(places) if who is None)
    return step and replace(step, first=True, seats=seats)


def with_the_party(campaign: Campaign, fight: Fight) -> Fight:
    """A prepared encounter as it would be if it were opened now. Nothing is written. Raises `Refusal`."""
    scene = fight.scene()
    if step := entering(campaign, fight):
        step.run(scene)
    return Fight.new(fight.rules, scene.freeze())


def staying_down(campaign: Campaign, fight: Fight) -> list[str]:
    """Who went down in this fight, and came into it with less health than the party now has. Raises `Refusal`."""
    home, health = as_all_players(campaign.party()), health_field(fight.rules)
    party = party_of(home, fight.rules.kept_by_house_rules(fight.encounter.house_rules))
    return [
        member.name
        for member, _, changes in _compared(home, party, fight)
        if changes and health in changes and not changes[health][1] and member.fields[health] > changes[health][0]
    ]
