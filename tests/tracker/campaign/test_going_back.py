"""Changes to the party and to a running fight add up, in any order, while nobody reaches 0 or the maximum."""

from random import Random

import pytest

from tests.playing import play
from tests.tracker.campaign.test_campaign import enter, found, hero
from tracker.campaign import party
from tracker.campaign.entering import entering
from tracker.campaign.record import Listing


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
    engine = enter(campaign, "One", "damage Marrow 4\nset Marrow notes=Here")
    play(campaign.party_engine(), "damage Marrow 1\nset Marrow notes=There")
    play(engine, "finish")
    assert party.catch_up(campaign) == {"One.fracas": ["Marrow"]}
