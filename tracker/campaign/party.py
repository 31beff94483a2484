"""The party's way through a campaign: into a prepared encounter, and out of a finished one."""

from functools import partial

from msgspec.structs import replace

from tracker.campaign.counting_on import counted_on
from tracker.campaign.folder import Campaign
from tracker.campaign.homecoming import Homecoming, as_all_players, marks_of, party_leaving, with_state_of
from tracker.campaign.own_changes import own_changes, with_changes
from tracker.campaign.progress import Chapter, chapters, is_reopened, status_of
from tracker.campaign.record import CampaignRecord, Listing
from tracker.campaign.rests import with_health_gained
from tracker.commands.carry import WITH_WOUNDS, Carry
from tracker.commands.ending import Rest
from tracker.commands.enlist import recruit_of
from tracker.commands.settings import SetTeam
from tracker.engine.engine import Outcome
from tracker.engine.fight import Fight
from tracker.library.ancestry import mark_of_member, state_marks, states_so_far
from tracker.library.carrying import CAPTION, Party, carrying, counterparts, key_of_member, party_of
from tracker.model.characters import character_keys
from tracker.model.fields import fields_of
from tracker.model.log import LogLine
from tracker.model.records import Who, to_plain
from tracker.text.refusal import Refusal


def _retired(home: Fight) -> set[str]:
    """The keys of those whom the GM has taken out of the party."""
    ever = {each.id: each for step in home.history.past for each in step.before.combatants} | home.encounter.cast
    keys = character_keys(home.history, replace(home.encounter, combatants=tuple(ever.values())))
    gone = {ever[who].character or key for who, key in keys.items() if who not in home.encounter.cast}
    return gone - set(character_keys(home.history, home.encounter).values())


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


def entering(campaign: Campaign, fight: Fight) -> Carry | None:
    """The step that brings an encounter up to date, or None if it is. Raises `Refusal`.

    What has changed of a hero in that encounter stays so, until the party changes the same field. The wounds and
    the spending of a running fight stay even then.
    """
    home = as_all_players(campaign.party())
    party = party_of(home, fight.rules.kept_by_house_rules(fight.encounter.house_rules))
    absent, retired = set(campaign.record.sitting_out), _retired(home)
    found = list(zip(party.members, home.encounter.cast, counterparts(fight, party), strict=True))
    here = {who for _, _, who in found if who}
    at_home = states_so_far(home, home.encounter.cast, party.also)
    members, newer = [], []
    # The party may already have the wounds of a fight that was finished once.
    running = status_of(fight) == "running" and not is_reopened(fight)
    for member, own, who in found:
        changes = own_changes(fight, who, at_home[own], party.also) if who else None
        if running and who and changes:
            here_now = recruit_of(fight.rules, fight.encounter.cast[who], party.also)
            joined = with_changes(fight.rules, *counted_on(fight.rules, member, here_now, changes))
        else:
            joined = with_changes(fight.rules, member, changes) if changes else None
        members.append(replace(joined, character=key_of_member(member)) if joined else member)
        if who and joined and mark_of_member(fight.rules, joined, party.also) == _mark(fight, who, party.also):
            newer.append(who)
    scene, keys = fight.scene(), character_keys(fight.history, fight.encounter)
    leaving = [who for member, _, who in found if who and key_of_member(member) in absent]
    leaving += [who for who in scene.players() if who not in here and keys[who] in retired]
    playing = replace(party, members=tuple(each for each in members if key_of_member(each) not in absent))
    step = carrying(fight, playing, WITH_WOUNDS if running else CAPTION, newer, leaving, _house_rules(home, fight))
    return step and replace(step, first=True)


def with_the_party(campaign: Campaign, fight: Fight) -> Fight:
    """A prepared encounter as it would be if it were opened now. Nothing is written. Raises `Refusal`."""
    scene = fight.scene()
    if step := entering(campaign, fight):
        step.run(scene)
    return Fight.new(fight.rules, scene.freeze())


def _bring_home(campaign: Campaign, party: Party, caption: str) -> None:
    if not party.members:
        return
    engine = campaign.party_engine()
    for team in engine.fight.encounter.teams:
        if team.name and not team.players:
            engine.do(SetTeam(team.name, players=True))
    if step := carrying(engine.fight, party, caption):
        engine.do(replace(step, heading=caption))
        campaign.keep_pictures(engine.fight.encounter)


def _count_what_was_moot(campaign: Campaign, name: str, listing: Listing, heroes: Homecoming) -> None:
    due = {key: gain for key, gain in listing.moot.items() if key not in heroes.rested}
    members = (
        with_state_of(with_health_gained(heroes.home.rules, heroes.at_present(own), due[key]), member)
        for key, member, _, own in heroes
        if key in due and own is not None
    )
    _bring_home(campaign, replace(heroes.party, members=tuple(members)), f"After {name}, without the rest"[:200])
    left = {key: gain for key, gain in listing.moot.items() if key not in due}
    campaign.change(lambda record: record.with_listing(replace(listing, moot=left)))


def take_party(campaign: Campaign, chapter: Chapter, insist: bool = False) -> list[str]:
    """Bring the party up to date from a fight. Raises `Refusal`.

    Returns the names of those who are left as they are, because the party has since changed the same fields. They
    are returned again until that is settled.
    """
    fight, listing = chapter.fight, campaign.record.listing(chapter.file)
    if fight is None or listing is None:
        return []
    heroes = Homecoming(campaign, chapter.file, fight)
    if listing.moot and not insist and not listing.moot.keys() <= heroes.rested:
        _count_what_was_moot(campaign, chapter.name, listing, heroes)
        return take_party(campaign, chapter)
    marks = heroes.marks
    if marks == listing.taken and not (insist or listing.held):
        return []
    retired, coming, held = _retired(heroes.home), [], {}
    for key, member, who, own in heroes:
        since = listing.held.get(key, listing.taken.get(key, ""))
        if insist:
            coming.append(member)
        elif since == marks[key]:
            continue
        elif own is None:
            coming += [member] * (key not in retired)
        elif joined := heroes.joined(member, who, own, since):
            coming.append(joined)
        else:
            held[key] = since
    _bring_home(campaign, replace(heroes.party, members=tuple(coming)), f"After {chapter.name}"[:200])
    steps = heroes.home.history.done if listing.party_steps is None else listing.party_steps
    moot = {} if insist else _with_more(listing.moot, {k: gain for k, gain in heroes.moot.items() if k not in held})
    campaign.change(lambda record: record.with_listing(Listing(listing.file, marks, steps, held, moot)))
    return heroes.names_of(held) if held else []


def _with_more(gains: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return {key: total for key in gains | more if (total := gains.get(key, 0) + more.get(key, 0))}


def _held(campaign: Campaign, chapter: Chapter, adding_up: bool) -> Party | None:
    listing = campaign.record.listing(chapter.file)
    if chapter.fight is None or listing is None:
        return None
    heroes = Homecoming(campaign, chapter.file, chapter.fight)
    members = (
        heroes.joined(member, who, own, listing.held[key], adding_up=True) if adding_up else member
        for key, member, who, own in heroes
        if key in listing.held and own is not None
    )
    return replace(heroes.party, members=tuple(filter(None, members)))


def settling(campaign: Campaign, chapter: Chapter, adding_up: bool) -> tuple[LogLine, ...]:
    """What `settle` would change. Raises `Refusal`."""
    held, home = _held(campaign, chapter, adding_up), as_all_players(campaign.party())
    trial = home.scene()
    if step := held and held.members and carrying(home, held):
        step.run(trial)
    return tuple(trial.log)


def settle(campaign: Campaign, chapter: Chapter, adding_up: bool) -> None:
    """Those whom `take_party` has left come as the fight has them, or with its cost on top of the party's state."""
    if held := _held(campaign, chapter, adding_up):
        _bring_home(campaign, held, f"After {chapter.name}"[:200])
    hold(campaign, chapter.file, {})


def hold(campaign: Campaign, file: str, held: dict[str, str]) -> None:
    """Set a listing's `held`. With none, the party keeps its state, and the GM is no longer asked."""
    if listing := campaign.record.listing(file):
        campaign.change(lambda record: record.with_listing(replace(listing, held=held)))


def _as_they_joined(fight: Fight) -> Fight:
    """Everyone as they were before the fight, or else when they joined it."""
    first = dict(fight.encounter.cast)
    if opening := fight.history.before_the_fight(fight.encounter):
        first |= {each.id: each for step in reversed(fight.history.past) for each in step.after.combatants}
        first |= opening.cast
    cast = (replace(each, sheet=first[each.id].sheet, conditions=first[each.id].conditions) for each in fight.scene())
    return replace(fight, encounter=replace(fight.encounter, combatants=tuple(cast)))


def give_back(campaign: Campaign, chapter: Chapter) -> None:
    """For a fight that is no longer finished: whoever is still as it left them is again as they entered it."""
    listing = campaign.record.listing(chapter.file)
    if listing is None or listing.party_steps is None:
        return
    home = campaign.party()
    earlier = replace(home, encounter=home.encounter_before(listing.party_steps))
    also = home.rules.kept_by_house_rules((chapter.fight or home).encounter.house_rules)
    now, before = party_of(as_all_players(home), also), party_of(as_all_players(earlier), also)
    untouched = {key for key, mark in marks_of(home, now).items() if listing.taken.get(key) == mark}
    # Those who joined the party in this fight have no earlier state at home.
    joined = party_of(_as_they_joined(chapter.fight), also).members if chapter.fight else ()
    entered = {key_of_member(each): each for each in (*joined, *before.members)}
    back = tuple(each for key, each in entered.items() if key in untouched)
    _bring_home(campaign, replace(before, members=back), f"Before {chapter.name}"[:200])
    taken = {key: mark for key, mark in listing.taken.items() if key not in untouched}
    held = {key: mark for key, mark in listing.held.items() if key in taken}
    campaign.change(lambda record: record.with_listing(Listing(listing.file, taken, held=held)))


def follow(campaign: Campaign, chapter: Chapter) -> list[str]:
    """Keep the party in step with one encounter. Returns what `take_party` does. Raises `Refusal`."""
    if chapter.status == "played":
        return take_party(campaign, chapter)
    if chapter.fight:
        give_back(campaign, chapter)
    return []


def catch_up(campaign: Campaign) -> dict[str, list[str]]:
    """Take in every fight that was finished elsewhere. Returns who was left as they are, by file. Raises `Refusal`."""
    every = chapters(campaign)
    # What was moot counts on top of the party that an undone rest has left, so that has to arrive first.
    waiting = {each.file for each in campaign.record.encounters if each.moot}
    in_turn = sorted(every, key=lambda each: each.file in waiting)
    held = {each.file: names for each in in_turn if (names := follow(campaign, each))}
    if not campaign.party().encounter.combatants and not campaign.party().history.steps:
        # The campaign is new, or has lost its party's file.
        found = [each for each in every if each.fight and party_of(each.fight).members]
        played = [each for each in found if each.status == "played"]
        for each in played:
            take_party(campaign, each, insist=True)
        if found and not played and found[0].fight:
            opening = found[0].fight.history.before_the_fight(found[0].fight.encounter)
            start = replace(found[0].fight, encounter=opening or found[0].fight.encounter)
            _bring_home(campaign, party_of(start), f"Before {found[0].name}"[:200])
    return held


def rebuild(campaign: Campaign) -> None:
    """Make `campaign.json` anew. The party has seen the played fights, and must not go through them again."""
    campaign.list_anew()
    home = campaign.party()
    for each in chapters(campaign):
        if each.fight and each.status == "played" and home.encounter.combatants:
            seen = Listing(each.file, marks_of(each.fight, party_leaving(home, each.fight)))
            campaign.change(partial(CampaignRecord.with_listing, new=seen))


def rest(campaign: Campaign) -> Outcome:
    """A full rest for the whole party, those who sit out too. Raises `Refusal`."""
    ids: tuple[Who, ...] = tuple(campaign.party().encounter.cast)
    if not ids:
        raise Refusal("The party has nobody in it yet.")
    return campaign.party_engine().do(Rest(ids))
