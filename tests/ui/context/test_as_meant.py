"""What the window reads into a command."""

import pytest

from tests.playing import who
from tracker.commands.roster import Set
from tracker.engine.engine import Engine


@pytest.mark.parametrize(
    ("script", "claim"),
    [
        ("add Ann body=1", "hp=12 max_hp=12"),
        ("add Ann", "hp=12 max_hp=12"),
        ("add Ann hp=11", "hp=11 max_hp=11"),
        ("add Ann body=1 hp=5", "hp=5 max_hp=5"),
        ("add Ann body=9\ndamage Ann 2", "hp=7 max_hp=9"),
        ("add Ann body=9\nadd Bo\nmelee Ann Bo rolls=20,20", "hp=9 max_hp=9"),
    ],
)
def test_a_body_that_is_corrected_before_the_fight_takes_along_the_hp_that_came_of_it(gm, script, claim):
    session = gm.start("qags", script).session
    session.do(Set((who(session.engine, "Ann"),), {"body": 12}))
    gm.check(f"Ann body=12 {claim}")


def test_hp_go_on_following_a_body_that_was_corrected_to_the_placeholders(gm):
    session = gm.start("qags", "add Ann body=1").session
    for body in (11, 14):
        session.do(Set((who(session.engine, "Ann"),), {"body": body}))
    gm.check("Ann hp=14 max_hp=14")


@pytest.mark.parametrize(
    ("rules", "line", "claim"),
    [("qags", "damage 2+1", "hp=2"), ("sporebound", "heal 3", "hp=8"), ("d20", "temp 3", "temp_hp=3")],
)
def test_an_amount_without_a_name_is_for_the_selected(gm, rules, line, claim):
    gm.start(rules, "add Rat count=3 hp=5 max_hp=9")
    before = gm.session.fight
    assert gm.session.attempt(line) and gm.session.fight is before
    gm.session.select(gm.session.scene.ids()[:2])
    gm.line(line)
    gm.check(f'"Rat 1" {claim}')
    gm.check(f'"Rat 2" {claim}')
    assert list(gm.session.scene)[2] == before.encounter.combatants[2]


def test_none_in_the_alias_form_unmasks(gm):
    gm.start("qags", "add Wolf alias=Monk").click_row("Wolf")
    gm.act("alias")
    gm.type("none")
    gm.key("Enter")
    assert [each.alias for each in gm.session.scene] == [None]


def test_a_line_that_is_whole_without_an_amount_is_not_for_the_selected(gm):
    session = gm.start("d20", "add Ann\nadd Wyrm count=2 legendary=3\ninitiative rolls=20,1").session
    gm.click_row("Wyrm 1")
    plain = Engine(session.fight)
    plain.do("legendary 2")
    assert session.do("legendary 2") and session.fight.encounter == plain.fight.encounter


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
@pytest.mark.parametrize("word", ["reveal", "unhide", "show"])
def test_hiding_and_revealing_go_by_their_own_words(gm, rules, word):
    gm.start(rules, 'add Ann\nadd "Pale Lurker"').line("hide pale lurker")
    gm.check('"Pale Lurker" hidden=yes')
    gm.line(f"{word} pale")
    gm.check('"Pale Lurker" hidden=no')


def test_a_bare_reveal_is_still_sporebounds_own(gm):
    gm.start("sporebound", "add Ann\nadd Lurker hidden\ncard Ann 5").click_row("Lurker")
    gm.line("reveal")
    gm.check("table revealed=yes")
    gm.check("Lurker hidden=yes")


@pytest.mark.parametrize(
    ("rules", "script", "claim"),
    [
        ("qags", "team B dice=typed\nmelee Ann Bo rolls=?,20", "Bo hp=1"),
        ("qags", "set Bo body=1 hp=11\npair Ann Bo", "Ann acted=yes"),
        ("sporebound", "card Bo 2", "Ann card=10"),
    ],
)
def test_a_bare_number_in_the_command_bar_goes_to_the_exchange(gm, rules, script, claim):
    gm.start(rules, f"team A players\nadd Ann team=A\nadd Bo team=B\n{script}").line("10")
    gm.check(claim)
    assert not getattr(gm.session.scene.table, "revealed", False)


def test_a_bare_number_in_the_command_bar_overwrites_no_cell_of_the_grid(gm):
    before = gm.start("qags", "add Ann").session.fight
    gm.click_row("Ann")
    gm.act("grid")
    gm.line("9")
    assert gm.session.fight is before and gm.window.command_bar.entry.text() == "9"
