"""Page one, the folded log, and what the players' recap may add to the player screen."""

import pytest

from tests.playing import play
from tests.tracker.reports.fights import AIRLOCK, GROVE, dock
from tests.tracker.reports.test_players_timeline import rows
from tracker.reports.html import to_html
from tracker.reports.markdown import to_markdown
from tracker.reports.report import PAST_ZERO, gm_report, players_report


def both(engine):
    return gm_report(engine.fight, ""), players_report(engine.fight)


def grove(more=""):
    return play("sporebound", GROVE + more)


def costs(report):
    return [str(each) for each in report.costs]


@pytest.mark.parametrize(
    "ending", ["finish", "arbitrate Truce force", "card Ann 4", "heal Rot 1\nfinish\ndamage Rot 1"]
)
def test_what_follows_the_last_round_makes_no_further_round(ending):
    for report in both(grove(ending)):
        assert report.subtitle.endswith("3 rounds")
        assert [number for _, number in report.charts[0].rounds] == [1, 2, 3]
        assert "Round 4" not in to_markdown(report)


def test_a_round_with_only_a_miss_counts_and_one_with_only_aftercare_does_not():
    fallen = "add Dee team=Heroes\nset Dee status=dying\n"
    assert both(dock("add Eve\nmelee Ann Eve rolls=20,20"))[1].subtitle.endswith("3 rounds")
    assert both(dock(fallen + "hour rolls=1"))[1].subtitle.endswith("2 rounds")


def test_the_outcome_is_in_the_gms_words_or_else_the_games():
    assert [each.outcome for each in both(grove())] == ["The fight goes on"] * 2
    assert [each.outcome for each in both(dock())] == ["Victory for Heroes"] * 2
    assert [each.outcome for each in both(dock("finish Saved"))] == ["Saved"] * 2
    assert [each.outcome for each in both(dock("finish Doomed secret"))] == ["Doomed", "Victory for Heroes"]


def test_the_cost_has_deaths_and_what_was_spent_but_not_what_was_won():
    for report in both(dock("yum-yums Ann,Cy 3\nyum-yums Ann -2\nyum-yums Cy -1\nkill Cy")):
        spent = "3 Yum Yums spent: Ann (2) and Cy (1)"
        assert costs(report) == [
            "1 death: Cy",
            spent,
            "17 health lost: from 24 to 7 in all, with 2 regained on the way",
        ]


def test_d20s_counters_are_a_cost():
    script = 'team A players\nadd Odo team=A hp=9 counters="Slots 4"\ndamage Odo 1\nspend Odo Slots 2'
    assert costs(both(play("d20", script))[0])[0] == "2 uses of Slots spent: Odo"


def test_an_emergency_refresh_is_a_cost_and_no_healing():
    for report in both(grove()):
        assert costs(report)[0] == "1 Anchor spent: Ann"
        assert "Emergency Refresh: Ann in round 3." in report.highlights
        assert "Healed" not in to_markdown(report)
        assert [amount for _, amount in report.charts[0].curves[0].refreshes] == [6]


def test_a_latecomer_starts_with_the_health_that_was_typed_after_the_name():
    cast = "team Heroes players\nadd Ann team=Heroes hp=20\nadd Rat\ndamage Ann 2\n"
    engine = play("qags", f"{cast}add Dov team=Heroes\nset Dov body=14\ndamage Dov 6")
    assert costs(both(engine)[0]) == ["8 health lost: from 34 to 26 in all"]
    play(engine, "add Eve team=Heroes\ndamage Rat 1\nset Eve hp=10")
    assert costs(both(engine)[0]) == ["9 health lost: from 45 to 36 in all"]


def test_an_anchor_that_an_amendment_gives_back_is_no_cost():
    engine = play("sporebound", GROVE.removesuffix("end-round\n") + "amend damage=0")
    assert engine.fight.encounter.combatants[0].sheet.anchors == 2
    assert costs(both(engine)[0]) == ["5 health lost: from 6 to 1 in all"]


def test_a_rest_is_no_part_of_the_fight_but_a_later_disguise_holds():
    rested, tired = (both(dock(f"finish\n{rest}\nset Bob alias=Brute")) for rest in ("rest", ""))
    for one, other in zip(rested, tired, strict=True):
        assert (one.costs, one.tables) == (other.costs, other.tables)
    assert "Bob" not in to_markdown(rested[1])


def test_a_hazard_is_no_withheld_blow_of_its_victims():
    assert rows(grove("damage Rot 2").fight)["Rot"]["Dealt"] == "14"


def test_d20s_own_rest_is_left_out_too():
    script = "team A players\nadd Odo team=A hp=9 important\ndamage Odo 9\nfinish\n"
    assert costs(both(play("d20", script + "rest Odo"))[0]) == costs(both(play("d20", script))[0]) != []


def test_an_area_that_also_caught_a_foe_makes_dealt_a_lower_bound():
    script = "team A players\nadd Odo team=A\nadd Cy team=A hp=9\nadd Imp team=B hp=9\nteam A dice=app\n"
    fight = play("d20", script + 'area Odo Cy,Imp save=dex dc=30 damage="4 fire"').fight
    assert rows(fight)["Odo"]["Dealt"] == "at least 4"


def test_the_party_is_shown_with_its_health_or_else_its_wins():
    assert [face.state for face in both(dock("kill Cy"))[1].party] == ["7/12", "Dead"]
    crew = both(play("highcard", AIRLOCK + "team Crew players"))[1].party
    assert [face.state for face in crew] == ["won 1, lost 0", "won 0, drew 1, lost 1"]


def test_highlights():
    assert both(dock())[0].highlights[0] == "The hardest blow: Ann hit Bob for 7 in round 1."
    assert "Bob fell in round 2." in both(dock())[0].highlights
    assert "Jeff won the most: 1 fight." in both(play("highcard", AIRLOCK))[1].highlights


def test_setting_cards_is_folded():
    report = both(grove())[0]
    assert "- *Ann sets 3 · Rot sets 2*" in to_markdown(report)
    assert "<summary>Getting ready: 2 entries</summary>Ann sets 3 · Rot sets 2</details>" in to_html(report)
    assert "\n- Ann attacks Rot for 3" in to_markdown(report)


def test_players_get_the_damage_of_face_up_cards_but_not_what_it_left():
    cast = rows(grove().fight)
    assert (cast["Ann"]["Dealt"], cast["Rot"]["Taken"]) == ("8", "–")
    assert players_report(grove().fight) == players_report(play("sporebound", GROVE.replace("hp=20", "hp=90")).fight)


@pytest.mark.parametrize("secret", ["set Rot defense={}\nattack Ann Rot", "attack Ann Rot\namend damage={}"])
def test_damage_that_the_card_does_not_tell_stays_secret(secret):
    one, other = (grove(f"heal Rot 5\ncard Ann 7\nreveal\n{secret.format(amount)}").fight for amount in (1, 4))
    assert players_report(one) == players_report(other)
    assert rows(one)["Ann"]["Dealt"] == "at least 8"


def test_what_foes_and_the_hidden_spend_is_secret():
    cast = "add Spy team=Heroes hidden yum_yums=3\nadd Sal team=Thugs yum_yums=3\n"
    assert both(dock(cast + "yum-yums Spy,Sal -2\nset Spy hidden=no"))[1] == both(dock(cast + "set Spy hidden=no"))[1]


def test_a_foe_who_appears_after_a_blow_from_nobody_is_not_said_to_have_dealt_nothing():
    cast = "team A players\nadd Ann team=A\nadd Spy team=B hidden\nadd Lurker team=B hidden\nadd Oaf team=B\n"
    one, other = (
        play("qags", f"{cast}shoot {shooter} Ann rolls=3,20\nset Spy,Lurker hidden=no").fight
        for shooter in ("Spy", "Lurker")
    )
    assert [rows(one)[name]["Dealt"] for name in ("Spy", "Lurker", "Oaf")] == ["–", "–", "0"]
    assert rows(one) == rows(other)


CREW = "team A players\nadd Ann card=9 team=A\nadd Bob card=K team=B\nadd Cy\nadd Spy hidden\n"


def test_the_recap_names_the_supporters_in_sight_who_were_there_from_the_start():
    with_spy, without = (play("highcard", f"{CREW}combat Ann Bob backers={ids} now") for ids in ("Cy,Spy", "Cy"))
    assert "For Ann: Cy" in to_markdown(both(with_spy)[1]) and both(with_spy)[1] == both(without)[1]


def test_a_report_names_one_winner_after_a_finished_fight_is_amended():
    engine = play("highcard", f"{CREW}combat Ann Bob now\nfinish\namend cards=?,5 force")
    text = to_markdown(both(engine)[0])
    assert "The fight is over: Ann wins against Bob" in text and "Bob wins against" not in text
    assert (1, 0) in engine.fight.history.to_undo.recipe.outdates


def test_the_recap_does_not_call_a_lesser_blow_the_hardest_beside_a_wound_from_hiding():
    cast = "team P players\nadd Ann team=P hp=30\nadd Goon team=Q\nadd Boss team=Q hidden"
    fight = play("qags", f"{cast}\nmelee Goon Ann rolls=2,20\nmelee Boss Ann rolls=11,20").fight
    assert players_report(fight).highlights[0] == "The worst wound: Ann took 11 in round 1."


@pytest.mark.parametrize(("blow", "past"), [(8, 2), (6, 0)])
def test_a_refresh_counts_in_full_although_the_blow_came_in_the_same_step(blow, past):
    script = f"team A players\nadd Bo team=A hp=8 anchors=1\ndamage Bo 3\nheal Bo 1\ndamage Bo {blow}\nanswer yes"
    for report in both(play("sporebound", script)):
        assert costs(report)[-1].endswith("from 8 to 8 in all, with 9 regained on the way (8 by Emergency Refresh)")
        assert [each for each in report.remarks if "past 0" in each] == [f"{PAST_ZERO}: 2 for Bo."] * bool(past)
        assert report.remarks[-1] == "Health includes what an Emergency Refresh gave back: 8 for Bo."
