from tests.playing import play
from tests.tracker.reports.fights import AIRLOCK, dock
from tracker.reports.charts import MOST_CURVES, MOST_ROWS, on_offer
from tracker.reports.report import gm_report
from tracker.reports.timeline import TimelineCache


def charts(engine):
    return {name: make() for name, make in on_offer(TimelineCache().timeline(engine.fight)).items()}


def test_each_game_offers_the_charts_that_it_has_facts_for():
    assert list(charts(dock())) == [
        "Health by team",
        "Health by combatant",
        "Health: Heroes",
        "Health: Thugs",
        "Damage dealt and taken",
    ]
    assert list(charts(play("highcard", AIRLOCK))) == ["Wins and losses"]
    assert charts(play("qags", "add Ann")) == {}


def test_a_team_is_the_sum_of_its_members():
    chart = charts(dock("remove Cy"))["Health by team"]
    heroes, thugs = chart.curves
    assert [heroes.at(time) for time in range(8)] == [24, 24, 24, 17, 17, 19, 19, 7]
    assert (thugs.burns, thugs.falls) == ((6,), (6,))
    assert chart.rounds == ((0, 1), (2, 2), (6, 3))


def test_a_curve_lasts_as_long_as_its_combatant_is_there():
    curves = {each.name: each for each in charts(dock("remove Cy\nadd Dee hp=3"))["Health by combatant"].curves}
    assert [curves["Cy"].at(time) for time in (6, 7)] == [12, None]
    assert [curves["Dee"].at(time) for time in (7, 8)] == [None, 3]


def test_a_crowd_is_cut_down_to_the_most_hurt_and_the_title_says_so():
    lines = "\n".join(f'damage "Imp {number}" {number}' for number in range(1, 31))
    made = charts(play("qags", f"add Imp count=400 hp=50\n{lines}"))
    health, damage = made["Health by combatant"], made["Damage dealt and taken"]
    assert health.title == f"Health by combatant ({MOST_CURVES} most hurt of 400)"
    assert [curve.name for curve in health.curves] == [f"Imp {n}" for n in range(31 - MOST_CURVES, 31)]
    assert [row.values[1] for row in damage.rows] == list(range(31 - MOST_ROWS, 31))


def test_a_report_has_no_chart_of_a_team_whose_health_never_changed():
    fight = play("qags", 'add Hero count=4 team=Heroes\nadd Thug count=4 team=Foes\ndamage "Thug 1" 3').fight
    titles = [chart.title for chart in gm_report(fight, "").charts]
    assert titles == ["Health by team", "Health: Foes", "Damage dealt and taken"]
