import json
import shutil
from datetime import date
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.fixtures.freeze import FIXTURES
from tests.playing import play
from tracker import Refusal, create_encounter, open_encounter, read_fight, rule_set, state_of
from tracker.campaign import PARTY_FILE, outlook, party, progress
from tracker.campaign.entering import entering
from tracker.campaign.example import create_example
from tracker.campaign.folder import Campaign, campaign_of
from tracker.campaign.taking import overwrite_party
from tracker.commands.roster import Set
from tracker.disk import images
from tracker.forecast.playing import play_fights
from tracker.forecast.tally import report
from tracker.model.characters import key_from_name
from tracker.players.view import player_view

HEROES = "add Marrow team=Party hp=12\nadd Wick team=Party hp=9"


def found(folder, rules="qags", heroes=HEROES):
    campaign = Campaign.create(folder, rule_set(rules), "The Road")
    play(campaign.party_engine(), heroes)
    for name in ("One", "Two", "Three"):
        campaign.add(name, play(rules, "add Ogre team=Foes").fight)
    return campaign


@pytest.fixture
def campaign(tmp_path):
    return found(tmp_path / "Road")


def enter(campaign, name, script=""):
    """Open a prepared encounter as the window does, and play on in it."""
    engine = open_encounter(campaign.folder / f"{name}.fracas")
    if progress.status_of(engine.fight) == "prepared" and (step := entering(campaign, engine.fight)):
        engine.do(step)
    play(engine, script)
    return engine


def health(fight):
    return {each["name"]: each["hp"] for each in state_of(fight)["combatants"] if each["team"] != "Foes"}


def statuses(campaign):
    return [each.status for each in progress.chapters(campaign)]


def test_wounds_and_names_go_from_fight_to_fight(campaign):
    enter(campaign, "Two")
    enter(campaign, "One", "damage Marrow 7\nset Wick name=Taper")
    party.catch_up(campaign)
    assert (statuses(campaign), health(campaign.party())) == (
        ["running", "prepared", "prepared"],
        {"Marrow": 12, "Wick": 9},
    )
    enter(campaign, "One", "add Ivy team=Party\nfinish")
    assert party.catch_up(campaign) == {}
    assert health(enter(campaign, "Two").fight) == {"Marrow": 5, "Taper": 9, "Ivy": 11}
    assert entering(campaign, campaign.fight("Two.fracas")) is None
    party.rest(campaign)
    party.catch_up(campaign)
    assert health(enter(campaign, "Two").fight) == {"Marrow": 12, "Taper": 9, "Ivy": 11}


def test_guests_on_another_players_team_fight_beside_the_party(campaign):
    engine = enter(campaign, "One", "team Guests players\nadd Ivy team=Guests\nset Ogre body=1 hp=1")
    play(campaign.party_engine(), "damage Marrow 1")
    plan = outlook.plan_against_party(campaign, engine.fight)
    tally = play_fights(plan, 20)
    assert report(plan, tally)["sides"] == {"Party and Guests": 1, "Foes": 0}
    assert outlook.outlook_of(plan, tally, play_fights(outlook.after_a_rest(plan), 20)).detail == "Nobody should fall"


def test_a_wounded_foe_is_only_set_up(campaign):
    enter(campaign, "One", "damage Ogre 3")
    enter(campaign, "Two", "melee Marrow Ogre rolls=5,4\nrestart")
    assert statuses(campaign) == ["prepared"] * 3


def test_taking_back_the_finish_takes_back_the_wounds(campaign):
    enter(campaign, "One", "damage Marrow 7\nfinish")
    party.catch_up(campaign)
    enter(campaign, "One", "undo")
    party.catch_up(campaign)
    assert health(campaign.party())["Marrow"] == 12
    enter(campaign, "One", "damage Marrow 1\nfinish\nheal Marrow 2")
    assert (party.catch_up(campaign), health(campaign.party())["Marrow"]) == ({}, 6)


@pytest.mark.parametrize("earlier", ["", "damage Marrow 1\n"])
def test_taking_back_the_finish_also_takes_back_the_wounds_of_one_who_joined_there(campaign, earlier):
    team = campaign.party().encounter.combatants[0].team
    enter(campaign, "One", f"{earlier}add Fern team={team} hp=9\ndamage Fern 4\nfinish")
    party.catch_up(campaign)
    assert health(campaign.party())["Fern"] == 5
    enter(campaign, "One", "undo")
    party.catch_up(campaign)
    assert health(campaign.party())["Fern"] == 9
    enter(campaign, "One", "damage Fern 1\nfinish")
    assert (party.catch_up(campaign), health(campaign.party())["Fern"]) == ({}, 4)


@pytest.mark.parametrize("script", ["damage Marrow 1", "reopen"])
def test_going_back_to_an_old_fight_does_not_set_the_party_back_unasked(campaign, script):
    for name in ("One", "Two"):
        enter(campaign, name, "damage Marrow 3\nfinish")
        party.catch_up(campaign)
    party.rest(campaign)
    enter(campaign, "One", script)
    held = party.catch_up(campaign)
    if script == "reopen":
        enter(campaign, "One", "damage Marrow 1\nfinish")
        held = party.catch_up(campaign)
    # A wound that is added to the finished fight came before the rest. One after fighting on may not have.
    assert (held, health(campaign.party())["Marrow"]) == ({"One.fracas": ["Marrow"]} if script == "reopen" else {}, 12)
    overwrite_party(campaign, progress.chapters(campaign)[0])
    assert health(campaign.party())["Marrow"] == 8


def test_a_hero_changed_in_a_prepared_encounter_stays_so_until_the_party_changes(campaign):
    enter(campaign, "Two", "set Marrow hp=3")
    assert health(enter(campaign, "Two").fight)["Marrow"] == 3
    play(campaign.party_engine(), "damage Marrow 1")
    assert health(enter(campaign, "Two").fight)["Marrow"] == 11


def test_an_absent_player_sits_out_and_comes_back(campaign):
    enter(campaign, "One")
    campaign.change(lambda record: record.seating(key_from_name("Wick"), True))
    assert health(enter(campaign, "One", "damage Marrow 2\nfinish").fight) == {"Marrow": 10}
    party.catch_up(campaign)
    campaign.change(lambda record: record.seating(key_from_name("Wick"), False))
    assert health(enter(campaign, "Two").fight) == {"Marrow": 10, "Wick": 9}


def test_a_retired_hero_leaves_the_prepared_encounters_and_no_fight_brings_them_back(campaign):
    enter(campaign, "Two")
    enter(campaign, "One", "damage Wick 2")
    play(campaign.party_engine(), "remove Wick")
    enter(campaign, "One", "finish")
    party.catch_up(campaign)
    assert health(enter(campaign, "Two").fight) == health(campaign.party()) == {"Marrow": 12}


def test_heroes_typed_without_a_team_are_the_party_all_the_same(tmp_path):
    campaign = found(tmp_path, heroes="add Marrow hp=12\nadd Wick team=Us hp=9")
    engine = enter(campaign, "One", "damage Marrow 2\nfinish")
    assert [team.players for team in engine.fight.encounter.teams] == [True, False]
    party.catch_up(campaign)
    assert health(campaign.party()) == {"Marrow": 10, "Wick": 9}


def test_the_house_rules_go_along_and_spent_cards_stay_spent_until_a_rest(tmp_path):
    rulings = "house-rule spent-cards stay-spent\nhouse-rule flinch hp-lost"
    campaign = found(tmp_path, "sporebound", f"{rulings}\nadd Moss team=Party hand=AH,5S,KD")
    enter(campaign, "One", "house-rule test-tie fails")
    engine = enter(campaign, "One", "arbitrate Truce\nfinish")
    assert state_of(engine.fight)["house_rules"].items() >= {"flinch": "hp-lost", "test-tie": "fails"}.items()
    party.catch_up(campaign)
    enter(campaign, "Two", "? Moss cards_left=2")
    enter(campaign, "One", "rest")
    party.catch_up(campaign)
    enter(campaign, "Two", "? Moss cards_left=3")


def test_played_fights_come_in_order_and_without_the_rest(campaign):
    for name in ("Three", "One"):
        enter(campaign, name, "damage Marrow 3\nfinish\nrest\nfinish Won")
    (one, fight), (three, _) = progress.played_fights(campaign)
    assert (one, three, health(fight)["Marrow"], state_of(fight)["ending"]) == ("One", "Three", 9, "Won")


@pytest.mark.parametrize("harm", ["delete", "garble", "other game"])
def test_a_lost_encounter_costs_only_itself(campaign, harm):
    enter(campaign, "One", "damage Marrow 7\nfinish")
    party.catch_up(campaign)
    (path := campaign.folder / "One.fracas").unlink()
    if harm == "garble":
        path.write_text('{"fracas": 1, "ru')
    elif harm == "other game":
        other = campaign.folder / "other.fracas"
        create_encounter(other, play("highcard").fight)
        other.rename(path)
    assert party.catch_up(campaign) == {}
    assert statuses(campaign) == ["unreadable", "prepared", "prepared"]
    assert health(enter(campaign, "Two").fight)["Marrow"] == 5
    campaign.restore_backup("One.fracas")
    assert statuses(campaign)[0] == "played"


def test_a_lost_party_is_taken_again_from_the_played_fights(campaign):
    enter(campaign, "One", "damage Marrow 7\nfinish")
    party.catch_up(campaign)
    (campaign.folder / PARTY_FILE).unlink()
    party.catch_up(campaign)
    assert health(campaign.party()) == {"Marrow": 5, "Wick": 9}


def test_a_damaged_campaign_is_never_written_over_and_can_be_restored_or_rebuilt(campaign):
    record = campaign.record
    campaign.file.path.write_text("{")
    with pytest.raises(Refusal, match=r"campaign\.json"):
        campaign.add("Four")
    assert (campaign.file.path.read_text(), campaign.is_damaged()) == ("{", True)
    campaign.file.restore(campaign.file.newest_good_backup())
    assert campaign.record == record
    enter(campaign, "One", "damage Marrow 7\nfinish")
    party.catch_up(campaign)
    party.rest(campaign)
    campaign.file.path.unlink()
    party.rebuild(campaign)
    assert (party.catch_up(campaign), health(campaign.party())["Marrow"]) == ({}, 12)
    assert sorted(each.name for each in progress.chapters(campaign)) == ["One", "Three", "Two"]


@pytest.mark.parametrize(
    ("change", "reason", "damaged"),
    [
        ({"fracas_campaign": 2}, "newer Fracas", False),
        ({"encounters": [{"file": "../other.fracas"}]}, "own folder", True),
        ({"encounters": [{"file": "One.fracas"}] * 2}, "twice", True),
        ({"evenings": [{"day": "soon", "notes": "x"}]}, "day must be written as 2026-03-01", True),
        ({"title": ""}, "title is empty", True),
    ],
)
def test_a_wrong_campaign_file_is_refused_with_its_cause(campaign, change, reason, damaged):
    campaign.file.path.write_text(json.dumps(json.loads(campaign.file.path.read_bytes()) | change))
    with pytest.raises(Refusal, match=reason):
        progress.chapters(campaign)
    assert campaign.is_damaged() == damaged


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_opens_as_an_editor_saves_it(campaign, encoding):
    campaign.change(lambda record: record.with_notes(date(2026, 3, 1), "Zoë flees"))
    record, text = campaign.record, campaign.file.path.read_text(encoding="utf-8")
    campaign.file.path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert Campaign(campaign.folder).record == record


def test_a_lone_encounter_moves_in_with_its_history_and_founds_the_party(tmp_path):
    campaign = Campaign.create(tmp_path / "Road", rule_set("qags"), "The Road")
    fight = play("qags", f"{HEROES}\nteam Party players\ndamage Marrow 4\nfinish").fight
    create_encounter(lone := tmp_path / "party.fracas", fight)
    create_encounter(other := tmp_path / "cards.fracas", play("highcard").fight)
    with pytest.raises(Refusal, match="High card encounter"):
        campaign.move_in(other)
    moved = campaign.move_in(lone)
    assert (lone.exists(), other.exists(), moved.name) == (False, True, "party 2.fracas")
    assert len(read_fight(moved).history.steps) == len(fight.history.steps)
    party.catch_up(campaign)
    assert health(campaign_of(moved).party()) == {"Marrow": 8, "Wick": 9}


def test_a_copied_folder_is_the_whole_campaign_with_its_pictures(campaign, tmp_path, fracas_home):
    picture = images.keep_backdrop(Image.new("RGB", (8, 8), "red"))
    fight = play("qags").fight
    campaign.add("Four", fight.new(fight.rules, replace(fight.encounter, backdrop_hash=picture)))
    enter(campaign, "One", "damage Marrow 7\nfinish")
    shutil.move(campaign.folder, elsewhere := tmp_path / "elsewhere")
    shutil.rmtree(fracas_home)
    party.catch_up(copy := Campaign(elsewhere))
    assert health(enter(copy, "Two").fight)["Marrow"] == 5
    assert images.image_path(picture).parent == elsewhere / "pictures"


def test_the_examples_forecast_is_against_the_party_as_it_is_and_writes_nothing(tmp_path):
    campaign = create_example(tmp_path)
    assert statuses(campaign) == ["played", "prepared", "prepared"]
    last = progress.chapters(campaign)[-1]

    def chance():
        plan = outlook.plan_against_party(campaign, last.fight)
        return outlook.outlook_of(plan, play_fights(plan, 80)).chance

    wounded = chance()
    party.rest(campaign)
    assert chance() > wounded + 0.1
    assert campaign.fight(last.file) is last.fight


def test_a_campaign_of_version_1_opens_whole_and_goes_on(tmp_path):
    campaign = Campaign(shutil.copytree(FIXTURES / "campaign-v1", tmp_path / "old"))
    before = campaign.file.path.read_bytes()
    assert (party.catch_up(campaign), campaign.file.path.read_bytes()) == ({}, before)
    assert (campaign.record.title, statuses(campaign)) == ("The Road", ["played", "running", "prepared"])
    assert [(each.day, each.notes) for each in campaign.record.evenings] == [(date(2026, 3, 1), "Wick is away.")]
    assert health(campaign.party()) == {"Bones": 5, "Wick": 9}
    assert health(enter(campaign, "Three").fight) == {"Bones": 5}


def hero(fight, name="Marrow"):
    return next(each for each in state_of(fight)["combatants"] if each["name"] == name)


def test_a_note_made_in_the_party_meanwhile_joins_the_fight_s_wounds(campaign):
    enter(campaign, "One", "damage Marrow 7")
    play(campaign.party_engine(), "set Marrow notes=Limps")
    enter(campaign, "One", "finish")
    assert party.catch_up(campaign) == {}
    assert (hero(campaign.party())["hp"], hero(campaign.party())["notes"]) == (5, "Limps")
    enter(campaign, "One", "heal Marrow 2")
    assert party.catch_up(campaign) == {}
    assert (hero(campaign.party())["hp"], hero(campaign.party())["notes"]) == (7, "Limps")


def test_an_edit_in_a_prepared_encounter_outlasts_wounds_and_rests_and_then_joins_the_party(campaign):
    def seen(fight):
        return hero(fight)["armor"], hero(fight)["hp"]

    enter(campaign, "Two", "set Marrow armor=3")
    enter(campaign, "One", "damage Marrow 7\nfinish")
    party.catch_up(campaign)
    assert seen(enter(campaign, "Two").fight) == (3, 5)
    assert entering(campaign, campaign.fight("Two.fracas")) is None
    party.rest(campaign)
    assert seen(enter(campaign, "Two").fight) == (3, 12)
    play(campaign.party_engine(), "damage Marrow 1")
    enter(campaign, "Two", "damage Marrow 2\nfinish")
    assert seen(campaign.party()) == (0, 11)
    assert (party.catch_up(campaign), seen(campaign.party())) == ({}, (3, 9))


def test_the_party_s_later_value_of_the_same_field_wins_for_good(campaign):
    enter(campaign, "Two", "set Marrow armor=3 notes=Here")
    for armor in (1, 0):
        play(campaign.party_engine(), f"set Marrow armor={armor}")
        marrow = hero(enter(campaign, "Two").fight)
        assert (marrow["armor"], marrow["notes"]) == (armor, "Here")


def test_a_status_does_not_outlast_the_health_that_went_with_it(campaign):
    enter(campaign, "Two", "set Marrow hp=0 status=dying\nfinish\nreopen")
    play(campaign.party_engine(), "damage Marrow 1")
    engine = enter(campaign, "Two")
    engine.do(entering(campaign, engine.fight))
    marrow = hero(engine.fight)
    assert (marrow["hp"], marrow["status"]) == (11, "up")


def test_a_text_is_never_joined_without_its_secrecy(tmp_path):
    campaign = found(tmp_path / "Road", "highcard", 'add Marrow team=Party\nset Marrow order="Wait" secret')
    enter(campaign, "Two", 'set Marrow order="Betray them" secret')
    play(campaign.party_engine(), 'set Marrow order="Run" secret notes=New')
    fight = enter(campaign, "Two").fight
    assert hero(fight)["order"] == "Run" and "Run" not in repr(player_view(fight))


@pytest.mark.parametrize("seed", range(12))
def test_no_mix_of_edits_makes_a_secret_order_public_or_an_encounter_unopenable(tmp_path, seed):
    random = Random(seed)
    campaign = found(tmp_path / "Road", "highcard", "add Marrow team=Party")
    lines = ['order="Betray" secret', 'order="Poison" secret', "order=Wait", "order=Run", "order=none", "notes=Tall"]
    for _ in range(8):
        line = f"set Marrow {random.choice(lines)}"
        if random.random() < 0.4:
            play(campaign.party_engine(), line)
        else:
            enter(campaign, "One", line)
        seen = repr(player_view(enter(campaign, "One").fight))
        assert "Betray" not in seen and "Poison" not in seen
        marrow = next(each for each in campaign.fight("One.fracas").encounter.combatants if each.name == "Marrow")
        assert marrow.sheet.order not in ("Betray", "Poison") or marrow.secret_texts


@pytest.mark.parametrize(
    ("earlier", "updated"),
    [("damage Marrow 2", 2), ("damage Marrow 3", 1), ("heal Marrow 4", 8), ("damage Marrow 5", 0)],
)
def test_the_wounds_of_a_running_fight_outlast_a_correction_of_the_one_before(campaign, earlier, updated):
    enter(campaign, "One", "damage Marrow 5\nfinish")
    party.catch_up(campaign)
    enter(campaign, "Two", "damage Marrow 3")
    enter(campaign, "One", earlier)
    party.catch_up(campaign)
    engine = enter(campaign, "Two")
    engine.do(entering(campaign, engine.fight))
    assert hero(engine.fight)["hp"] == updated and entering(campaign, engine.fight) is None


def test_such_wounds_count_once_through_two_updates_and_reach_the_party(campaign):
    engine = enter(campaign, "One", "damage Marrow 3")
    for left in (7, 5):
        play(campaign.party_engine(), "damage Marrow 2")
        engine.do(entering(campaign, engine.fight))
        assert hero(engine.fight)["hp"] == left
    play(engine, "damage Marrow 1\nfinish")
    assert (party.catch_up(campaign), hero(campaign.party())["hp"]) == ({}, 4)


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
@pytest.mark.parametrize(("here", "at_home"), [(4, 8), (12, 1)])
def test_a_hero_is_down_if_the_wounds_add_up_to_that_or_the_fight_has_felled_them(tmp_path, rules, here, at_home):
    campaign = found(tmp_path / "Road", rules, HEROES.replace("hp=12", "hp=12" + " important" * (rules == "qags")))
    engine = enter(campaign, "One", f"damage Marrow {here}" + " rolls=2" * (rules == "qags" and here == 12))
    play(campaign.party_engine(), f"damage Marrow {at_home}\ndamage Wick 1")
    engine.do(entering(campaign, engine.fight))
    assert health(engine.fight) == {"Marrow": 0, "Wick": 8} and entering(campaign, engine.fight) is None
    assert hero(engine.fight)["status"] in ("dying", "incapacitated")


def test_a_yum_yum_that_was_spent_in_a_running_fight_stays_spent(campaign):
    engine = enter(campaign, "One", "yum-yums Marrow 3\nfinish")
    party.catch_up(campaign)
    engine = enter(campaign, "Two", "damage Wick 1\nyum-yums Marrow -1")
    play(campaign.party_engine(), "yum-yums Marrow 2")
    engine.do(entering(campaign, engine.fight))
    assert hero(engine.fight)["yum_yums"] == 4 and entering(campaign, engine.fight) is None


def test_an_update_in_mid_fight_is_no_loss_in_it_and_an_earlier_blow_can_still_be_amended(campaign):
    engine = enter(campaign, "One", "melee Ogre Marrow rolls=4,20")
    play(campaign.party_engine(), "damage Marrow 2\ndamage Wick 1")
    engine.do(entering(campaign, engine.fight))
    assert health(engine.fight) == {"Marrow": 6, "Wick": 8}
    assert sorted(progress.tolls(engine.fight).values()) == ["", "", "Lost 4 health"]
    play(engine, "amend target=Wick instead_of=Marrow force\nanswer 20")
    assert health(engine.fight) == {"Marrow": 10, "Wick": 4}
    assert sorted(progress.tolls(engine.fight).values()) == ["", "", "Lost 4 health"]
    assert entering(campaign, engine.fight) is None
    play(engine, "finish")
    assert (party.catch_up(campaign), health(campaign.party())) == ({}, {"Marrow": 10, "Wick": 4})


def test_the_wounds_of_a_reopened_fight_are_not_taken_twice(campaign):
    enter(campaign, "One", "damage Marrow 3\nfinish")
    party.catch_up(campaign)
    play(campaign.party_engine(), "damage Marrow 2")
    engine = enter(campaign, "One", "reopen")
    party.catch_up(campaign)
    engine.do(entering(campaign, engine.fight))
    assert hero(engine.fight)["hp"] == 7


def test_someone_who_has_sat_out_gets_their_place_back(campaign):
    for sits_out, wanted in ((True, ["Wick"]), (False, ["Marrow", "Wick"])):
        campaign.change(lambda record, sits_out=sits_out: record.seating(key_from_name("Marrow"), sits_out))
        assert list(health(enter(campaign, "One").fight)) == wanted


def test_a_note_from_the_preparation_outlasts_each_change_of_the_partys_and_comes_home(campaign):
    def notes(fight):
        return next(each.notes for each in fight.encounter.combatants if each.name == "Marrow")

    enter(campaign, "One", 'set Marrow notes="Fears water"')
    for theirs in ("Has a twin", "Has no twin"):
        campaign.party_engine().do(f'set Marrow notes="{theirs}"')
        fight = enter(campaign, "One").fight
        assert notes(fight) == f"{theirs}\nFears water"
        assert "Marrow is updated (other notes)" in map(str, fight.history.to_undo.log)
        assert entering(campaign, fight) is None
    campaign.party_engine().do("damage Marrow 2")
    enter(campaign, "One", "damage Ogre 1\nfinish")
    assert party.catch_up(campaign) == {}
    assert notes(campaign.party()) == "Has no twin\nFears water"


@pytest.mark.parametrize(("written", "joined"), [("Old\nPaid off", True), ("Paid off", False)])
def test_lines_added_to_the_notes_on_both_sides_hold_no_wound_back(campaign, written, joined):
    def write(engine, notes):
        who = next(each.id for each in engine.fight.encounter.combatants if each.name == "Marrow")
        engine.do(Set((who,), {"notes": notes}))

    write(campaign.party_engine(), "Old")
    full = hero(campaign.party())["hp"]
    write(engine := enter(campaign, "One", "damage Marrow 5"), written)
    write(campaign.party_engine(), "Old\nHeir")
    engine.do("finish")
    held = party.catch_up(campaign)
    marrow = hero(campaign.party())
    expected = (full - 5, "Old\nHeir\nPaid off") if joined else (full, "Old\nHeir")
    assert (marrow["hp"], marrow["notes"]) == expected and bool(held) != joined
