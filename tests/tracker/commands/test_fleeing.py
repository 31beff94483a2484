import pytest

from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tracker import Forbidden, view_for_players
from tracker.forecast.plan import plan_for
from tracker.forecast.playing import play_fights
from tracker.forecast.tally import report, verdict_of
from tracker.games.qags.pairings import waiting_exchanges
from tracker.library.carrying import party_of
from tracker.reports.markdown import to_markdown
from tracker.reports.report import players_report
from tracker.reports.timeline import TimelineCache

CAST = "team Heroes players\nadd Ann team=Heroes hp=20\nadd Bo team=Heroes hp=20\nadd Rat count=2 team=Foes hp=9\n"
ORDER = 'set Ann initiative=20\nset "Rat 1" initiative=15\nset "Rat 2" initiative=10\nset Bo initiative=5\ninitiative\n'
BEGUN = {"qags": CAST, "d20": CAST + ORDER}
BLOWS = {"qags": "melee {} {} rolls=5,20", "d20": "attack {} {} total=25 damage=5"}
games = pytest.mark.parametrize("rules", BEGUN)


def statuses(engine):
    scene = engine.fight.scene()
    return [scene.rules.glance(scene, who).status for who in scene.ids()]


@games
def test_the_fight_is_won_once_the_last_foe_has_fled(rules):
    engine = play(rules, BEGUN[rules] + 'damage "Rat 1" 9')
    assert not engine.fight.rules.decided_as(engine.fight.scene())
    play(engine, 'flee Rat\n? "Rat 2" hp=9')
    assert statuses(reloaded(engine)) == ["up", "up", "dead", "fled"]
    assert engine.fight.rules.decided_as(engine.fight.scene()) == "Victory for Heroes"


@games
def test_a_runaway_neither_attacks_nor_is_attacked_without_a_ruling(rules):
    engine = play(rules, BEGUN[rules] + 'flee "Rat 1"')
    for pair in (("Ann", '"Rat 1"'), ('"Rat 1"', "Ann")):
        why = refusal(engine, BLOWS[rules].format(*pair))
        assert isinstance(why, Forbidden) and why.message.startswith("Rat 1 has fled")
    play(engine, BLOWS[rules].format("Ann", '"Rat 1"') + ' force\n? "Rat 1" hp=4')
    assert statuses(engine)[2] == "fled"


@games
def test_a_hero_who_flees_takes_the_wounds_along_and_fights_again_next_time(rules):
    ann = party_of(play(rules, BEGUN[rules] + "damage Ann 4\nflee Ann\nfinish").fight).members[0]
    assert (ann.fields["hp"], ann.fields["status"], ann.fields.get("fled", False)) == (16, "up", False)


@games
def test_the_recap_tells_of_a_flight_but_not_of_a_hidden_one(rules):
    engine = play(rules, BEGUN[rules] + 'set "Rat 2" hidden\ndamage Ann 1\nflee Rat\nfinish')
    recap = to_markdown(players_report(engine.fight))
    assert "Rat 1 flees" in recap and "| Fled |" in recap
    assert "Rat 1 fled." in recap
    assert "Rat 2" not in recap + str(view_for_players(engine.fight))


@games
@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        ("", "flee Ann back", "Ann has not fled."),
        ("flee Ann", "flee Ann", "Ann has fled already. To come back: flee Ann back."),
        ('damage "Rat 1" 9', 'flee "Rat 1"', "Rat 1 is dead, and cannot flee."),
    ],
)
def test_a_flight_that_would_change_nothing_is_refused(rules, before, line, told):
    assert refusal(play(rules, BEGUN[rules] + before), line).message == told


@games
def test_an_earlier_blow_is_amended_past_a_flight(rules):
    engine = play(rules, BEGUN[rules] + BLOWS[rules].format("Ann", '"Rat 1"') + '\nflee "Rat 1"\namend damage=2')
    assert statuses(play(engine, '? "Rat 1" hp=7'))[2] == "fled"


def test_pairings_do_without_a_runaway_until_they_are_back():
    def waiting():
        return [(each.actor, each.pairing.targets) for each in waiting_exchanges(engine.fight.scene())]

    engine = play("qags", CAST + 'pair "Rat 1" Ann\nflee "Rat 1"')
    assert waiting() == []
    play(engine, 'flee "Rat 1" back')
    assert waiting() == [(3, (1,))]
    play(engine, 'flee "Rat 1"\npair-off')
    assert waiting() and all(3 not in (actor, *targets) for actor, targets in waiting())


def test_a_runaway_leaves_a_fire_and_goes_on_burning():
    engine = play("qags", CAST + 'set "Rat 1" ofn=5 in_fire=8\nflee "Rat 1"\nend-round\n? "Rat 1" hp=4 ofn=3')
    assert engine.fight.scene().sheet(3).in_fire is None


def test_turns_pass_over_a_runaway_until_they_are_back():
    engine = play("d20", BEGUN["d20"] + "next\nflee Rat\nnext")
    assert engine.fight.scene().table.turn == 2
    play(engine, 'flee "Rat 2" back\nnext\nnext')
    assert engine.fight.scene().table.turn == 4


def test_an_effect_that_counted_a_runaways_turns_still_ends():
    engine = play("d20", BEGUN["d20"] + 'effect Ann Frightened turns=1 of="Rat 1"\nflee Rat\n' + "next\n" * 4)
    assert not engine.fight.scene()[1].conditions


def test_a_runaway_who_is_struck_down_rolls_death_saves():
    engine = play("d20", BEGUN["d20"] + "flee Bo\ndamage Bo 20\nnext\nnext\nnext rolls=15\n? Bo death_successes=1")
    assert statuses(engine)[1] == "dying"


@games
def test_a_group_flees_in_one_line(rules):
    assert view_for_players(play(rules, BEGUN[rules] + "flee Rat").fight).result == ("Rat 1 and Rat 2 flee",)


def test_a_round_in_which_they_only_flee_was_fought():
    fight = play("qags", CAST + 'melee Ann "Rat 1" rolls=5,20\nend-round\nflee Rat\nfinish').fight
    assert TimelineCache().timeline(fight).rounds == [1, 2]


def test_a_runaway_can_put_only_themselves_out():
    engine = play("qags", CAST + "set Ann,Bo ofn=3\nflee Ann")
    assert "has fled" in refusal(engine, "put-out Ann Bo rolls=5,20").message
    play(engine, "put-out Ann rolls=5\n? Ann ofn=0")


def test_an_attack_of_opportunity_reaches_a_runaway():
    play("d20", BEGUN["d20"] + 'next\nflee "Rat 1"\nattack Bo "Rat 1" total=25 damage=5 reaction\n? "Rat 1" hp=4')


@games
def test_the_forecast_is_the_same_without_a_hero_who_has_fled(rules):
    def forecast(line):
        plan = plan_for(play(rules, BEGUN[rules] + line).fight, seed=1)
        return report(plan, play_fights(plan, 20)), verdict_of(plan, play_fights(plan, 20))

    (figures, fled), (_, removed) = forecast("flee Bo"), forecast("remove Bo")
    assert fled == removed and fled.cost.health and figures["drop"]["Bo"] == 0


@games
@pytest.mark.parametrize(("fleeing", "told"), [('"Rat 1"', []), ("Rat", ["Rat 2 flees"])])
def test_someone_whom_an_amendment_kills_does_not_flee_afterwards(rules, fleeing, told):
    engine = play(rules, BEGUN[rules] + BLOWS[rules].format("Ann", '"Rat 1"') + f"\nflee {fleeing}")
    play(engine, "amend damage=9 force")
    story = [text for chapter in players_report(engine.fight).story for text, _ in chapter.lines]
    assert "Rat 1 dies" in story and [text for text in story if "flee" in text] == told


def test_nobody_is_shown_closing_on_a_runaway():
    def chips():
        scene = engine.fight.scene()
        return [chip.text for chip in scene.rules.glance(scene, 1).chips]

    engine = play("qags", CAST + 'close Ann "Rat 1" needs=3 rolls=5')
    assert chips() == ["1/3"]
    play(engine, 'flee "Rat 1"')
    assert chips() == []
