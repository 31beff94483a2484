"""Changes to the party and to a running fight add up, in any order, while nobody reaches 0 or the maximum."""

from random import Random

import pytest

from tests.playing import play
from tests.tracker.campaign.test_campaign import enter, found, health, hero
from tracker.campaign import party
from tracker.campaign.entering import entering
from tracker.campaign.progress import tolls
from tracker.campaign.record import Listing
from tracker.engine.engine import Engine
from tracker.model.characters import key_from_name
from tracker.reports.log_sections import LogSections


def counts(fight):
    return [hero(fight)["hp"], hero(fight)["yum_yums"]]


@pytest.mark.parametrize("seed", range(15))
def test_the_party_ends_with_the_sum_of_all_changes(tmp_path, seed):
    random = Random(seed)
    campaign = found(tmp_path / "Road", heroes="add Marrow team=Party hp=100 max_hp=200 yum_yums=50")
    engine, wanted = enter(campaign, "One", "damage Ogre 1\nend-round"), [100, 50]
    for left in reversed(range(12)):
        if not left or random.random() < 0.25:
            if step := entering(campaign, engine.fight):
                engine.do(step)
            assert counts(engine.fight) == wanted
            continue
        place, amount = random.randrange(2), random.choice((-3, -2, -1, 1, 2))
        verb = "yum-yums" if place else "heal" if amount > 0 else "damage"
        play(random.choice((engine, campaign.party_engine())), f"{verb} Marrow {amount if place else abs(amount)}")
        wanted[place] += amount
    play(engine, "finish")
    assert (party.catch_up(campaign), counts(campaign.party())) == ({}, wanted)


@pytest.mark.parametrize("seed", range(15))
def test_finishing_without_the_update_drops_no_change_of_the_party_s(tmp_path, seed):
    random = Random(seed)
    campaign = found(tmp_path / "Road", heroes="add Marrow team=Party hp=100 max_hp=200")
    blows = [random.randint(1, 3) for _ in range(3)]
    engine = enter(campaign, "One", "\n".join(f"damage Marrow {each}" for each in blows))
    # The party comes to a figure that the hero has had in the fight.
    at_home = sum(blows[: random.randint(1, 2)])
    play(campaign.party_engine(), f"damage Marrow {at_home}")
    play(engine, "finish")
    assert party.catch_up(campaign) == {}
    assert hero(campaign.party())["hp"] == 100 - sum(blows) - at_home


def test_a_rest_during_a_fight_is_not_taken_for_the_state_in_which_that_was_prepared(tmp_path):
    campaign = found(tmp_path / "Road")
    enter(campaign, "Two")
    enter(campaign, "One", "damage Marrow 4\nfinish")
    party.catch_up(campaign)
    engine = enter(campaign, "Two", "damage Marrow 3")
    party.rest(campaign)
    play(engine, "finish")
    assert (party.catch_up(campaign), hero(campaign.party())["hp"]) == ({}, 9)


def test_a_fight_that_is_put_back_on_the_list_does_not_count_twice_unasked(tmp_path):
    campaign = found(tmp_path / "Road")
    enter(campaign, "One", "damage Marrow 4\nfinish")
    party.catch_up(campaign)
    campaign.change(lambda record: record.placing(Listing("One.fracas")))
    party.catch_up(campaign)
    assert hero(campaign.party())["hp"] == 8


def test_another_field_that_both_have_changed_is_still_asked_about(tmp_path):
    campaign = found(tmp_path / "Road")
    engine = enter(campaign, "One", "damage Marrow 4\nset Marrow armor=1")
    play(campaign.party_engine(), "damage Marrow 1\nset Marrow armor=2")
    play(engine, "finish")
    assert party.catch_up(campaign) == {"One.fracas": ["Marrow"]}


def test_a_blow_from_before_an_update_is_amended_on_the_health_that_the_hero_really_had(tmp_path):
    campaign = found(tmp_path / "Road", heroes="add Marrow team=Party hp=4 max_hp=14 important=yes")
    engine = enter(campaign, "One", "melee Ogre Marrow rolls=4,2")
    party.rest(campaign)
    engine.do(entering(campaign, engine.fight))
    play(engine, "? Marrow hp=12\namend rolls=8 force\n? Marrow hp=8 status=up")
    assert engine.fight.pending is None and "Lost 6 health" in tolls(engine.fight).values()
    play(engine, "amend rolls=4 force\n? Marrow hp=12")


@pytest.mark.parametrize("seed", range(15))
def test_amending_gives_the_same_whether_the_update_came_before_the_blows_or_between_them(tmp_path, seed):
    random = Random(seed)
    campaign = found(tmp_path / "Road", heroes="add Marrow team=Party hp=20 max_hp=60 yum_yums=3")
    early, late = (Engine(enter(campaign, "One", "end-round").fight) for _ in range(2))
    play(campaign.party_engine(), f"{random.choice(('heal', 'damage'))} Marrow {random.randint(1, 6)}")
    early.do(entering(campaign, early.fight))
    blows, place = [f"damage Marrow {random.randint(1, 3)}" for _ in range(4)], random.randint(1, 4)
    play(late, "\n".join(blows[:place])).do(entering(campaign, late.fight))
    amendment = f"amend back={random.randrange(4)} damage={random.randint(4, 22)} force"
    for engine, lines in ((early, blows), (late, blows[place:])):
        play(engine, "\n".join((*lines, amendment)))
    assert (hero(late.fight), tolls(late.fight)) == (hero(early.fight), tolls(early.fight))


@pytest.mark.parametrize("way_back", ["undo", "reopen", "undo 2"])
@pytest.mark.parametrize("wound", ["", "damage Marrow 3"])
@pytest.mark.parametrize(
    ("rules", "spending"),
    [
        ("d20", 'set Marrow counters="Slots 1/3"'),
        ("sporebound", "house-rule spent-cards stay-spent\nset Marrow hand=2H,9S spent=9S"),
    ],
)
def test_undoing_a_rest_gives_one_who_sat_out_all_that_they_had_spent(tmp_path, rules, spending, wound, way_back):
    campaign = found(tmp_path / "Road", rules)
    play(campaign.party_engine(), f"{spending}\n{wound}")
    campaign.change(lambda record: record.seating(key_from_name("Marrow"), True))
    before, one = hero(campaign.party()), enter(campaign, "One", "damage Wick 1\nfinish")
    for line in ("", "rest"):
        play(one, line)
        party.catch_up(campaign)
    assert hero(campaign.party()) != before
    play(one, way_back)
    assert (party.catch_up(campaign), hero(campaign.party())) == ({}, before)


@pytest.mark.parametrize("way_back", ["undo", "reopen"])
def test_the_fight_that_gave_the_campaign_its_party_can_be_reopened(tmp_path, way_back):
    campaign = found(tmp_path / "Road", heroes="")
    one = enter(campaign, "One", "team Heroes players\nadd Marrow team=Heroes hp=12\ndamage Marrow 5\nfinish")
    for line, hp in (("", 7), (way_back, 12), ("finish", 7)):
        play(one, line)
        assert (party.catch_up(campaign), hero(campaign.party())["hp"]) == ({}, hp)


def test_a_rest_reaches_one_who_sits_out_on_a_team_of_their_own(tmp_path):
    campaign = found(tmp_path / "Road")
    play(campaign.party_engine(), "move Marrow team=Guests\ndamage Marrow 5")
    campaign.change(lambda record: record.seating(key_from_name("Marrow"), True))
    one = enter(campaign, "One", "damage Wick 1\nfinish")
    for line, hp in (("rest", 12), ("undo", 7)):
        play(one, line)
        party.catch_up(campaign)
        marrow = next(each for each in campaign.party().encounter.combatants if each.name == "Marrow")
        assert (marrow.sheet.hp, marrow.team) == (hp, "Guests")


@pytest.mark.parametrize("prepared_before", [False, True])
@pytest.mark.parametrize("more", ["", "set Wick notes=Tired"])
@pytest.mark.parametrize("updated", [False, True])
def test_a_fight_that_began_on_a_rest_which_is_undone_counts_only_its_own_wounds(
    tmp_path, prepared_before, more, updated
):
    campaign = found(tmp_path / "Road", heroes="")
    heroes = "team Heroes players\nadd Marrow team=Heroes hp=14\nadd Wick team=Heroes hp=11"
    enter(campaign, "One", f"{heroes}\ndamage Marrow 6\ndamage Wick 4\nfinish")
    party.catch_up(campaign)
    if prepared_before:
        enter(campaign, "Two")
    party.rest(campaign)
    two = enter(campaign, "Two", "damage Marrow 3")
    play(campaign.party_engine(), f"undo\n{more}")
    if updated:
        two.do(entering(campaign, two.fight))
    play(two, "finish")
    assert (party.catch_up(campaign), health(campaign.party())) == ({}, {"Marrow": 14 - 6 - 3, "Wick": 11 - 4})


# An update of health alone counts from before the blow, and any other where it was made.
@pytest.mark.parametrize(("also", "retold"), [("", "HP 12 → 10"), ("set Marrow notes=Limps", "HP 7 → 5")])
def test_the_log_restates_an_update_after_an_earlier_blow_is_amended(tmp_path, also, retold):
    campaign = found(tmp_path / "Road")
    engine = enter(campaign, "One", "damage Marrow 3")
    play(campaign.party_engine(), f"damage Marrow 2\n{also}")
    engine.do(entering(campaign, engine.fight))
    update = engine.fight.history.done - 1
    play(engine, "amend damage=5\n? Marrow hp=5")
    (sections := LogSections(engine.fight.rules)).follow(engine.fight.history)
    told = engine.fight.history.steps[update].log[0].detail
    assert sections.sums_as_amended(update, engine.fight) == ((0, told.replace("HP 9 → 7", retold)),)
