"""Whenever a finished fight is corrected, adding up gives the party what it would have had without the slip."""

from functools import partial
from random import Random

import pytest

from tests.playing import play
from tests.tracker.campaign.test_campaign import enter, found, health, hero
from tracker.campaign import party, progress
from tracker.campaign.record import CampaignRecord
from tracker.campaign.settling import settle
from tracker.model.characters import key_from_name

FULL = 100


def add_up(campaign):
    while held := party.catch_up(campaign):
        settle(campaign, next(each for each in progress.chapters(campaign) if each.file in held), adding_up=True)


@pytest.mark.parametrize("seed", range(15))
def test_the_party_has_lost_what_the_fights_since_its_last_rest_now_cost(tmp_path, seed):
    random = Random(seed)
    campaign = found(tmp_path / "Road", heroes=f"add Marrow team=Party hp={FULL}")
    ahead, played, costs = random.sample(["One", "Two", "Three"], 3), [], {}
    for _ in range(8):
        amount = random.randint(1, 4)
        if ahead and (not played or random.random() < 0.4):
            played.append(name := ahead.pop())
            engine, costs[name] = enter(campaign, name, f"damage Marrow {amount}\nfinish"), amount
            add_up(campaign)
            if (rest := random.randrange(4)) < 2:
                play(engine, "rest") if rest else party.rest(campaign)
                costs.clear()
        elif played:
            enter(campaign, name := random.choice(played), f"amend damage={amount} force")
            if name in costs:
                costs[name] = amount
        add_up(campaign)
        assert hero(campaign.party())["hp"] == FULL - sum(costs.values())


@pytest.mark.parametrize("seed", range(15))
def test_a_rest_on_the_last_end_card_mends_everyone_and_its_undo_gives_every_wound_back(tmp_path, seed):
    random = Random(seed)
    campaign = found(tmp_path / "Road", heroes=f"add Marrow team=Party hp={FULL}\nadd Wick team=Party hp={FULL}")
    lost = {"Marrow": 0, "Wick": 0}

    def hurt(engine, name):
        play(engine, f"damage {name} {(amount := random.randint(1, 3))}")
        lost[name] += amount

    def check(losses):
        add_up(campaign)
        assert health(campaign.party()) == {name: FULL - each for name, each in losses.items()}

    for name in ("One", "Two", "Three"):
        campaign.change(partial(CampaignRecord.seating, key=key_from_name("Wick"), sits_out=random.random() < 0.4))
        hurt(engine := enter(campaign, name), "Marrow")
        for _ in range(random.randrange(3)):
            hurt(campaign.party_engine(), random.choice(list(lost)))
        play(engine, "finish")
        if random.random() < 0.7:
            check(lost)
        for undone in [True] * random.randrange(3) + [False] * random.randrange(2):
            play(engine, "rest")
            assert party.catch_up(campaign) == {}
            check(dict.fromkeys(lost, 0))
            if undone:
                play(engine, "undo")
            else:
                lost.update(dict.fromkeys(lost, 0))
            check(lost)
        check(lost)


@pytest.mark.parametrize(
    ("rules", "fall"), [("qags", "damage Wick 9 rolls=2"), ("d20", "damage Wick 9"), ("sporebound", "damage Wick 9")]
)
@pytest.mark.parametrize("back", ["undo", "reopen"])
def test_one_who_sat_out_at_0_is_down_again_and_not_dead_once_the_rest_is_taken_back(tmp_path, rules, fall, back):
    extra = {"qags": " important=yes", "d20": "", "sporebound": " anchors=0"}[rules]
    campaign = found(tmp_path / "Road", rules, f"add Marrow team=Party hp=12\nadd Wick team=Party hp=9{extra}")
    play(campaign.party_engine(), fall)
    down = campaign.party().encounter.combatants[1].sheet.status
    campaign.change(lambda record: record.seating(key_from_name("Wick"), True))
    engine = enter(campaign, "One", "damage Marrow 1\nfinish\nrest")
    party.catch_up(campaign)
    assert down not in ("up", "dead") and health(campaign.party())["Wick"] == 9
    play(engine, back)
    party.catch_up(campaign)
    wick = campaign.party().encounter.combatants[1].sheet
    assert (wick.hp, wick.status) == (0, down)
