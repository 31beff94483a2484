import pytest
from msgspec.structs import replace

from tests.playing import play, scenarios
from tests.tracker.reports.fights import AIRLOCK, SET_UP_STEPS, dock
from tracker.reports import timeline as module
from tracker.reports.players_timeline import PlayersKnowledge
from tracker.reports.report import gm_report
from tracker.reports.timeline import TimelineCache, Totals
from tracker.scene.scene import Scene


def members(engine):
    return {member.name: member for member in TimelineCache().timeline(engine.fight).members.values()}


def test_damage_healing_burning_and_falls_are_added_up():
    cast = members(dock())
    assert cast["Ann"].tally == Totals(dealt=7, taken=7, healed=2)
    assert cast["Cy"].tally == Totals(dealt=4)
    assert cast["Bob"].tally == Totals(dealt=7, taken=15)
    assert cast["Bob"].health == ((0, 14), (1, 7), (4, 3), (6, 0))
    assert (cast["Bob"].burns, cast["Bob"].falls, cast["Bob"].status) == ((6,), (6,), "dead")


def test_the_set_up_is_no_part_of_the_fight():
    timeline = TimelineCache().timeline(dock().fight)
    assert timeline.first_step == SET_UP_STEPS
    assert [beat.round for beat in timeline.beats] == [1, 1, 2, 2, 2, 2]


def test_a_killing_blow_is_credited():
    assert members(dock("undo\nend-round\nundo\nshoot Ann Bob rolls=9,20 force"))["Ann"].tally.felled == 1


def test_supporters_share_wins_and_losses():
    cast = members(play("highcard", AIRLOCK))
    assert [cast[name].tally for name in ("Jeff", "Mike", "Zed")] == [
        Totals(wins=1),
        Totals(draws=1, losses=1),
        Totals(losses=1),
    ]


def test_what_was_undone_or_came_before_a_restart_does_not_count():
    assert members(dock("undo"))["Bob"].tally.taken == 11
    assert TimelineCache().timeline(dock("restart").fight).beats == ()
    assert members(dock("restart\ndamage Bob 1"))["Bob"].health == ((0, 14), (1, 13))
    assert members(dock("restart\nundo"))["Bob"].tally.taken == 15


def test_the_renamed_the_removed_and_latecomers_are_followed():
    cast = members(dock("set Ann name=Anna\nremove Bob\nadd Bob team=Late hp=4"))
    assert cast["Anna"].tally.dealt == 7
    everyone = TimelineCache().timeline(dock("remove Bob\nadd Bob team=Late hp=4").fight).members.values()
    bobs = {each.team: (each.gone, each.status, each.health[-1]) for each in everyone if each.name == "Bob"}
    assert bobs == {"Thugs": (True, "dead", (7, None)), "Late": (False, "up", (8, 4))}


def test_a_trimmed_history_counts_what_is_left_and_says_so():
    fight = dock().fight
    history, cut = fight.history, SET_UP_STEPS + 1
    states = [state for _, state in history.replay()]
    short = replace(history, start=states[cut - 1], steps=history.steps[cut:], done=5, opening=states[cut - 2])
    report = gm_report(replace(fight, history=short), "")
    assert report.story[0].lines[0][0] == "Round 1 ends"
    assert "earliest steps" in report.remarks[0]


def test_following_a_fight_reads_each_step_once(monkeypatch):
    engine, recorder, read = dock(), TimelineCache(), []
    recorder.timeline(engine.fight)
    beat = module.summary_of
    monkeypatch.setattr(
        module, "summary_of", lambda rules, step, *scenes: read.append(step.title) or beat(rules, step, *scenes)
    )
    for line in ("undo", "undo", "damage Cy 1", "damage Ann 1"):
        engine.do(line)
        followed = recorder.timeline(engine.fight)
    assert read == ["Damage Cy", "Damage Ann"]
    assert followed == TimelineCache().timeline(engine.fight)


@pytest.mark.parametrize("rules", ["qags", "sporebound"])
def test_health_agrees_with_a_replay_of_every_worked_fight(rules):
    compared = 0
    for script in (script for each, _, script in scenarios() if each == rules):
        fight = play(rules, script).fight
        timeline = TimelineCache().timeline(fight)
        states = [encounter for _, encounter in fight.history.replay()]
        # A beat lasts until the next one, and so takes in its amendments.
        for time, end in enumerate((*timeline.steps, len(states))[1:], 1):
            scene = Scene(fight.rules, states[end - 1])
            for who in scene.ids():
                health = [health for when, health in timeline.members[who].health if when <= time][-1]
                assert health == fight.rules.glance(scene, who).health[0]
                compared += 1
    assert compared > 100


@pytest.mark.parametrize(
    ("late", "records"),
    [
        ("support Cy,Di Ann force", ["W", "L", "W", "W"]),
        ("support Cy Ann force", ["D", "D", "D", ""]),
        ("support Cy,Di Ann force; withdraw Cy,Di force", ["L", "W", "", ""]),
        ("support Cy,Di Ann force; undo", ["L", "W", "", ""]),
        ("support Cy Ann force; combat Ann Bob; resolve", ["DL", "WD", "D", ""]),
    ],
)
def test_a_fight_that_is_joined_after_three_counts_once_with_its_last_result(late, records):
    script = f"add Ann card=9; add Bob card=10; add Cy; add Di; combat Ann Bob; resolve; {late}"
    fight = play("highcard", script.replace("; ", "\n")).fight
    for timeline in (TimelineCache().timeline(fight), PlayersKnowledge(fight).timeline()):
        tallies = [each.tally for each in timeline.members.values()]
        assert ["W" * each.wins + "D" * each.draws + "L" * each.losses for each in tallies] == records
