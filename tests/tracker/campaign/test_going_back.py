"""Changes to the party and to a running fight add up, in any order, while nobody reaches 0 or the maximum."""

from random import Random

import pytest

from tests.playing import play
from tests.tracker.campaign.test_campaign import enter, found, hero
from tracker.campaign import party


def counts(fight):
    return [hero(fight)["hp"], hero(fight)["yum_yums"]]


@pytest.mark.parametrize("seed", range(15))
def test_the_party_ends_with_the_sum_of_all_changes(tmp_path, seed):
    random = Random(seed)
    campaign = found(tmp_path / "Road", heroes="add Marrow team=Party hp=100 max_hp=200 yum_yums=50")
    engine, wanted = enter(campaign, "One", "damage Ogre 1\nend-round"), [100, 50]
    for left in reversed(range(12)):
        if not left or random.random() < 0.25:
            if step := party.entering(campaign, engine.fight):
                engine.do(step)
            assert counts(engine.fight) == wanted
            continue
        place, amount = random.randrange(2), random.choice((-3, -2, -1, 1, 2))
        verb = "yum-yums" if place else "heal" if amount > 0 else "damage"
        play(random.choice((engine, campaign.party_engine())), f"{verb} Marrow {amount if place else abs(amount)}")
        wanted[place] += amount
    play(engine, "finish")
    assert (party.catch_up(campaign), counts(campaign.party())) == ({}, wanted)
