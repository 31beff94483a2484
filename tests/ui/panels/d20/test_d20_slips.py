import pytest

from tests.ui.panels.d20.test_d20_panel import click, fight, who
from tracker import view_for_players


@pytest.mark.parametrize(
    ("target", "told"),
    [
        ("Scout", ["Scout is on Boss's own team."]),
        ("Dara", ["Dara was given no HP, so they count as 10."]),
        ("Ann", []),
    ],
)
def test_an_attack_that_looks_like_a_slip_is_pointed_out(gm, target, told):
    click(fight(gm, "add Dara team=Heroes initiative=1"), target)
    gm.type("19 8")
    gm.key("Enter")
    assert gm.session.fight.history.to_undo.recipe.hits and gm.window.context.notices.messages() == told


def test_players_see_the_order_that_will_be_played_after_a_total_is_corrected(gm):
    fight(gm, "set Ann initiative=88", "set Ann initiative=15")
    names = [each.name for each in view_for_players(gm.session.fight).stage.portraits]
    assert names[:4] == ["Ann", "Boss", "Scout", "Bo"]


@pytest.mark.parametrize("typed", ["14 crit", "14 nat 20"])
def test_a_critical_hit_is_the_attack_of_whoever_has_the_turn(gm, typed):
    click(fight(gm, "set Ann ac=25"), "Ann")
    gm.type(typed)
    gm.key("Enter")
    (line,) = gm.session.fight.history.to_undo.log
    assert line.text == "Boss critically hits Ann for 14" and line.facts[0].by == who(gm, "Boss")


def test_the_damage_can_be_typed_on_after_the_roll_to_hit_was_entered(gm):
    click(fight(gm), "Ann")
    gm.type("18 to hit")
    gm.key("Enter")
    gm.type("9")
    gm.key("Enter")
    gm.check("Ann hp=21")


@pytest.mark.parametrize(("kind", "target", "told"), [("", "Ann", True), (" fire", "Ann", False), ("", "Bo", False)])
def test_an_area_without_a_type_is_pointed_out_where_the_type_matters(gm, kind, target, told):
    click(fight(gm, "set Ann immune=fire\nteam Heroes dice=app"), target)
    gm.type(f"12{kind} dex 15")
    assert ("Its type matters here" in gm.panel.play.hint.text()) == told
    gm.key("Enter")
    assert any("had no type" in each for each in gm.window.context.notices.messages()) == told


@pytest.mark.parametrize(("target", "stays"), [("Bo", False), ("Boss", True)])
def test_a_target_does_not_last_into_a_turn_of_its_own_side(gm, target, stays):
    click(fight(gm, after="next"), target)
    gm.key("N")
    assert bool(gm.session.selection) == stays


@pytest.mark.parametrize(("typed", "told"), [("18 9", True), ("18 9 fire", False), ("3 9", False)])
def test_a_hit_without_a_type_is_pointed_out_where_the_type_matters(gm, typed, told):
    click(fight(gm, "set Ann immune=nonsilvered"), "Ann")
    gm.type(typed)
    gm.key("Enter")
    assert any("had no type" in each for each in gm.window.context.notices.messages()) == told


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("immune=nonsilvered", "immune unless magical or silvered"),
        ("resist=nonmagical", "resisted unless magical"),
        ("resist=nonmagical,nonsilvered", "resisted unless magical"),
        ("resist=nonmagical,slashing", "resisted"),
    ],
)
def test_the_hint_says_what_would_get_through(gm, sheet, words):
    click(fight(gm, f"set Ann {sheet}"), "Ann")
    gm.type("9 slashing")
    assert gm.panel.play.hint.text().endswith(f", {words}.")


def test_the_order_shows_whom_space_would_put_into_an_area(gm):
    order = fight(gm).panel.play.order
    gm.key("S", "Down")
    first = order.grab().toImage()
    gm.key("Down")
    assert not order.targets and order.grab().toImage() != first


def test_the_log_says_why_an_immunity_did_not_count(gm):
    click(fight(gm, "set Ann immune=nonsilvered"), "Ann")
    gm.type("18 9 slashing silverd")
    gm.key("Enter")
    assert "silvered gets through" in gm.session.fight.history.to_undo.log[0].detail
    gm.check("Ann hp=21")


def test_the_turn_does_not_pass_over_a_blow_that_is_typed(gm):
    click(fight(gm), "Ann")
    gm.type("19 4")
    before = gm.session.fight
    gm.key("Ctrl+Return")
    assert gm.session.fight is before and '"19 4" has not been played' in gm.refusal
    gm.key("Enter", "Ctrl+Return")
    gm.check("Ann hp=26")
    assert gm.session.scene.table.turn != before.encounter.table.turn


def test_the_arrows_choose_among_the_conditions_that_fit_what_is_typed(gm):
    click(fight(gm), "Ann")
    gm.type("kpoisend")
    gm.key("Down", "Enter")
    assert {each.name: [c.text for c in each.conditions] for each in gm.session.scene if each.conditions} == {
        "Ann": ["Poisoned"]
    }


def test_both_screens_give_the_turn_to_whoever_rolls_against_death(gm):
    cast = "team P players\nadd Ann team=P hp=9 initiative=5\nadd Orc team=Q hp=9 initiative=9"
    gm.start("d20", f"{cast}\ninitiative\ndamage Ann 9").key("Ctrl+Return")
    assert gm.session.fight.pending
    assert [turn.name for turn in gm.panel.play.order.turns if turn.mark == "Now"] == ["Ann"]
    gm.key("Escape")
    assert [turn.name for turn in gm.panel.play.order.turns if turn.mark == "Now"] == ["Orc"]


ORCS_TURN = """add Orc team=Foes initiative=20 actions="Axe (+5, 1d6 slashing)" multiattack=Axe,Axe
add Finn team=Party hp=50 initiative=9
add Goblin count=2 team=Foes initiative=3 hp=50
initiative"""


@pytest.mark.parametrize("in_the_bar", [False, True])
@pytest.mark.parametrize(
    ("line", "target"),
    [("attack finn", "Finn"), ("multiattack finn", "Finn"), ("attack goblin 2 advantage", "Goblin 2")],
)
def test_an_attack_that_names_only_its_target_is_by_whoever_has_the_turn(gm, line, target, in_the_bar):
    gm.start("d20", ORCS_TURN).key(*["Ctrl+K"] * in_the_bar)
    gm.type(line)
    gm.key("Enter")
    title = gm.session.fight.history.to_undo.title
    assert gm.refusal is None and title.startswith("Orc") and title.endswith(target)


@pytest.mark.parametrize("line", ["attack orc", "attack"])
def test_an_attack_without_a_target_is_refused_for_that(gm, line):
    gm.start("d20", ORCS_TURN).line(line)
    assert "is missing" in gm.window.command_bar.suggestions.note


@pytest.mark.parametrize("in_the_form", [False, True])
@pytest.mark.parametrize(("resists", "typed"), [("necrotic", "Necrotik"), ("psionic", "psionic"), ("forge", "forge")])
def test_a_misspelt_type_of_damage_meets_the_resistance(gm, resists, typed, in_the_form):
    gm.start("d20", f"add Spawn hp=50 resist={resists}").click_row("Spawn")
    if in_the_form:
        gm.key("Ctrl+D")
        gm.type("10")
        gm.key("Tab")
        gm.type(typed)
        gm.key("Enter")
    else:
        gm.line(f"damage Spawn 10 type={typed}")
    gm.check("Spawn hp=45")
