from contextlib import suppress
from random import Random

import pytest

from tests.playing import play, scenarios
from tracker.forecast import playing
from tracker.forecast.plan import changes_for, plan_for, sides_of, units_of, varied
from tracker.forecast.playing import play_fights
from tracker.forecast.tally import ForecastTally, report
from tracker.odds import odds_of, outlook
from tracker.text.refusal import Forbidden, Refusal

BRAWL = "add Hero count=2 team=Heroes hp=14\nadd Thug count=3 team=Thugs hp=8"
BOTH = pytest.mark.parametrize("rules", ["qags", "sporebound"])


def forecast(rules, script, fights=40, aim=None, seed=1):
    plan = plan_for(play(rules, script).fight, aim, seed)
    return report(plan, play_fights(plan, fights))


@pytest.mark.parametrize(
    "sheets",
    [
        ("body=13 melee_weapon=1 hp=12", "body=11 melee_weapon=2 armor=1 hp=12 important"),
        ("body=2 hp=3", "body=3 hp=2"),
    ],
)
def test_a_lone_duel_is_within_its_stated_error_of_the_exact_answer(sheets):
    fight = play("qags", "add Ann team=A {}\nadd Bob team=B {}".format(*sheets)).fight
    exact = odds_of(fight, "melee Ann Bob").data["finish"]["Ann"]
    tallies = [play_fights(plan_for(fight, seed=seed), 50) for seed in range(20)]
    pooled = sum(tallies, ForecastTally())

    def within(tally):
        return abs(tally.share(tally.wins[0]) - exact) <= tally.margin(tally.wins[0])

    # A 95% margin misses one time in twenty.
    assert sum(map(within, tallies)) >= 17
    assert within(pooled)
    assert pooled.margin(pooled.wins[0]) < 0.035
    assert sorted(pooled.falls.values()) == sorted(pooled.wins.values())


def test_the_margin_covers_the_truth_19_times_in_20_even_near_the_ends():
    random, tally = Random(1), ForecastTally(fights=100)
    for truth in (0.01, 0.2, 0.5):
        counts = [sum(random.random() < truth for _ in range(100)) for _ in range(500)]
        assert sum(abs(tally.share(n) - truth) <= tally.margin(n) for n in counts) >= 465
    assert tally.margin(50) == pytest.approx(0.096, abs=0.001)


@BOTH
def test_a_seed_repeats_and_the_shares_add_up(rules):
    found = forecast(rules, BRAWL)
    assert found == forecast(rules, BRAWL)
    assert found["lengths"] != forecast(rules, BRAWL, seed=2)["lengths"]
    assert sum(found["win"].values()) + found["nobody"] + found["cut_off"] == pytest.approx(1)
    assert found["rounds"] == pytest.approx(sum(int(n) * share for n, share in found["lengths"].items()))


@BOTH
def test_focus_goes_for_the_weakest_and_spreading_does_not(rules):
    first = "ranged_weapon=1 ranged=19" if rules == "qags" else "hand=AH"
    script = f"add Hero count=3 team=A hp=90 {first}\nadd Big count=4 team=B hp=60\nadd Small team=B hp=40"
    targets = {}
    for aim in ("focus", "spread"):
        bout = playing._SimulatedFight(plan_for(play(rules, script).fight, aim, 3), 0)
        targets[aim] = []
        for command in bout.tactics.round():
            with suppress(Forbidden):
                playing.perform(command, bout.scene)
            if command.verb in ("shoot", "attack") and bout.scene[command.target].team == "B":
                targets[aim].append(bout.scene.name(command.target))
    assert set(targets["focus"]) == {"Small"}
    assert len(set(targets["spread"])) == len(targets["spread"]) > 1


@pytest.mark.parametrize(
    ("rules", "fields"),
    [("qags", "armor=50"), ("qags", "hp=9999"), ("sporebound", "hp=9999"), ("sporebound", "hand=AH vulnerable")],
)
def test_a_fight_that_cannot_end_is_soon_cut_off(rules, fields):
    plan = plan_for(play(rules, f"add Ann team=A {fields}\nadd Bob team=B {fields}").fight, seed=1)
    found, bout = report(plan, play_fights(plan, 5)), playing._SimulatedFight(plan, 0)
    assert (found["cut_off"], found["win"], found["lengths"]) == (1, {"A": 0, "B": 0}, {})
    assert bout.play().rounds is None
    assert bout.scene.table.round <= 21


def test_a_long_fight_that_can_end_is_not_cut_off():
    assert forecast("qags", "add Ann team=A hp=9999\nadd Bob team=B hp=200", 5)["win"] == {"A": 1, "B": 0}


def test_both_can_fall_at_once():
    found = forecast("sporebound", "add Ann team=A hp=3 hand=5H\nadd Bob team=B hp=3 hand=5S", 3)
    assert (found["nobody"], found["rounds"], found["drop"]) == (1, 1, {"Ann": 1, "Bob": 1})


def test_a_fight_that_is_decided_takes_no_rounds():
    found = forecast("qags", "add Ann team=A\nadd Bob team=B\nkill Bob", 3)
    assert (found["win"], found["rounds"], found["drop"]) == ({"A": 1, "B": 0}, 0, {"Ann": 0, "Bob": 1})


def test_an_open_question_is_finished_with_the_answers_that_it_has():
    script = "add Ann team=A body=19\nadd Bob team=B body=3\nteam A players\nteam B players\nshoot Ann Bob\nanswer 19"
    found = forecast("qags", script)
    assert (found["win"]["A"], found["rounds"]) == (1, 1)


def test_a_declared_action_stands():
    script = "add Ann team=A hp=5\nadd Bob team=B hp=5\ncard Ann 7\ncard Bob 7\nreveal\ndefend Ann"
    assert forecast("sporebound", script)["win"] == {"A": 0, "B": 1}


@pytest.mark.parametrize(
    ("ann", "bob", "winner"),
    [
        ("hp=1 hand=5H anchors=1", "hp=5 hand=5S", "A"),
        ("hp=9 hand=KH germs=Crown:K:attack:13", "hp=13 hand=KS", "A"),
        ("hp=9 hand=5H zone=Hall", "hp=5 hand=5S zone=Roof", "A"),
        ("hp=20 hand=5H spent=5H", "hp=5 hand=9S", "A"),
        ("hp=9 hand=5H spent=5H vulnerable", "hp=5 hand=9S", "B"),
    ],
)
def test_sporebound_tactics(ann, bob, winner):
    assert forecast("sporebound", f"add Ann team=A {ann}\nadd Bob team=B {bob}", 3)["win"][winner] == 1


def test_someone_who_escapes_has_not_fallen():
    script = "add Ann team=A hp=99\nadd Bob team=B\ncard Ann A\nreveal\nescape Ann"
    found = forecast("sporebound", script)
    assert (found["win"]["B"], found["drop"]["Ann"], found["rounds"]) == (1, 0, 2)


def test_a_shooter_takes_no_damage_from_someone_who_never_gets_there():
    script = "add Ann team=A ranged_weapon=9mm\nadd Bob team=B\nclose Bob Ann needs=9999"
    assert forecast("qags", script)["win"]["A"] == 1


def test_every_state_of_the_worked_fights_has_an_outlook_and_a_forecast():
    forecasts = 0
    for rules, _, script in scenarios():
        engine = play(rules)
        for line in script.splitlines():
            before = engine.fight
            fight = play(engine, line).fight
            outlook(fight, None)
            if fight is not before and fight.rules.tactics_module and len(sides_of(fight.scene())) > 1:
                forecasts += play_fights(plan_for(fight, seed=1), 1).fights
    assert forecasts > 100


@pytest.mark.parametrize(
    ("script", "sides"),
    [
        ("add Ann\nadd Thug count=2", ["Ann", "Thug"]),
        ("add Ann team=A\nadd Bob\nadd Cy", ["A", "No team"]),
        ('add Ann team="No team"\nadd Bob', ["No team", "No team (another)"]),
    ],
)
def test_the_sides_of_those_without_a_team(script, sides):
    assert list(forecast("qags", script, 1)["win"]) == sides


@pytest.mark.parametrize(
    ("rules", "script", "aim", "why"),
    [
        ("highcard", "add Ann team=A\nadd Bob team=B", None, "High card has no forecast"),
        ("qags", "", None, "two or more teams"),
        ("qags", "add Thug count=3 team=A", None, "two or more teams"),
        ("qags", BRAWL, "flee", "spread or focus"),
    ],
)
def test_what_cannot_be_forecast(rules, script, aim, why):
    with pytest.raises(Refusal, match=why):
        plan_for(play(rules, script).fight, aim)


@BOTH
def test_what_if_adds_fresh_members_and_takes_away_standing_ones(rules):
    fight = play(rules, f'{BRAWL}\ndamage "Thug 3" 8').fight
    plan, thugs = plan_for(fight, seed=1), units_of(fight.scene())[1]
    assert changes_for(plan, thugs, 3) == [-1, 0, 1, 2, 3]
    healths = {
        change: [tried.encounter.cast[who].sheet.hp for who in tried.sides[1].members]
        for change in (-1, 2)
        for tried in [varied(plan, thugs, change)]
    }
    assert healths == {-1: [8, 0], 2: [8, 8, 0, 8, 8]}
    fewer, same, more = (play_fights(varied(plan, thugs, change), 60).wins[0] for change in (-1, 0, 3))
    assert fewer > same > more


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("qags", 'team Heroes players\nmelee "Hero 1" "Thug 3"\n? pending yes'),
        ("sporebound", 'card "Hero 1" 2\ncard "Thug 3" 2\nreveal\nattack "Hero 1" "Thug 3"'),
    ],
)
def test_what_if_can_take_away_someone_who_is_waited_for(rules, script):
    fight = play(rules, f"{BRAWL}\n{script}").fight
    plan = varied(plan_for(fight, seed=1), units_of(fight.scene())[1], -1)
    assert play_fights(plan, 5).lengths.total() == 5


def test_a_fight_that_arbitration_ended_is_played_as_if_it_went_on():
    engine = play("sporebound", "add Ann team=A\nadd Bob team=B\narbitrate Truce force")
    assert engine.fight.scene().table.arbitration
    assert play_fights(plan_for(engine.fight, seed=1), 5).lengths.total() == 5


def test_allied_teams_divide_their_wins_so_that_the_shares_add_up_to_one():
    found = forecast("qags", "add Ann team=A\nadd Bob team=B\nadd Ogre team=C hp=20\nteam A players\nteam B players")
    assert sum(found["win"].values()) + found["nobody"] + found["cut_off"] == pytest.approx(1)
    assert found["win"]["A"] == found["win"]["B"] == found["sides"]["A and B"] / 2 > 0
    assert found["sides"]["C"] == found["win"]["C"]
