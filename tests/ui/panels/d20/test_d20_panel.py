"""The d20 panel, played through the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QScrollArea

from tests.ui import sweep
from tests.ui.panels.controls import close_menus, open_menu
from ui.panels.d20.initiative_list import rollers

TABLE = """team Heroes players
add Ann team=Heroes hp=30 ac=15 initiative=15
add Bo team=Heroes hp=30 ac=12 initiative=14
add Cy team=Heroes hp=30 ac=12 initiative=13
add Dee team=Heroes hp=30 ac=12 initiative=12
add Eli team=Heroes hp=30 ac=12 initiative=11
add Boss team=Foes hp=40 ac=15 initiative=20 resist=slashing
learn Boss Axe bonus=4 damage="1d6+2 slashing"
learn Boss Bow bonus=4 damage="1d6 piercing" ranged
learn Boss Breath save=dex dc=30 damage="6 fire" half recharge=1
set Boss multiattack=Axe,Axe
add Scout team=Foes hp=20 ac=15 initiative=19
learn Scout Knife bonus=4 damage="1d6+2 slashing"
add Goblin count=6 team=Foes hp=60 ac=15 initiative=5
learn Goblin Scimitar bonus=4 damage="1d6+2 slashing"
"""
WYRM = """add Wyrm team=Foes hp=99 initiative=1 legendary=2 actions="Bite (+9, 5), Tail (+9, 3, legendary 1)"
"""


def fight(gm, before="", after=""):
    return gm.start("d20", f"{TABLE}{before}\ninitiative\n{after}")


def who(gm, name):
    return next(each.id for each in gm.session.scene if each.name == name)


def sheet(gm, name):
    return gm.session.scene.sheet(who(gm, name))


def turn(gm):
    return gm.session.scene.name(gm.session.scene.table.turn)


def point(gm, name):
    order = gm.panel.play.order
    order.bring_into_sight(who(gm, name))
    return order.visualItemRect(order.item([each.name for each in order.turns].index(name))).center()


def click(gm, name):
    gm.click(gm.panel.play.order.viewport(), point(gm, name))


def press(gm, text):
    gm.click(gm.button(text, gm.panel))


def say(gm, *values):
    """Each typed value is one gesture."""
    before = gm.gestures
    gm.type(" ".join(values))
    gm.gestures = before + len(values)


def log(gm):
    return "\n".join(map(str, gm.session.fight.history.to_undo.log))


def odds(gm):
    gm.workspace.exchange.odds.refresh()
    return gm.workspace.exchange.odds.odds


# The budgets


@pytest.mark.parametrize("pick", [click, lambda gm, name: gm.click_row(name)])
def test_a_goblins_attack_and_the_next_turn_take_three_gestures(gm, pick):
    fight(gm, after="next\n" * 7)
    assert turn(gm) == "Goblin 1"
    press(gm, "Scimitar")
    pick(gm, "Ann")
    assert "Ann with Scimitar" in log(gm)
    gm.key("Enter")
    assert (turn(gm), gm.gestures) == ("Goblin 2", 3)


@pytest.mark.parametrize("pick", [click, lambda gm, name: gm.click_row(name)])
def test_a_called_out_hit_takes_four_gestures(gm, pick):
    fight(gm, after="next\nnext")
    pick(gm, "Boss")
    say(gm, "18", "9 slashing")
    assert gm.panel.play.hint.text() == "18 hits Boss (AC 15) for 9 slashing."
    gm.key("Enter")
    assert (sheet(gm, "Boss").hp, turn(gm), gm.gestures) == (36, "Ann", 4)


def test_a_fireball_on_six_takes_at_most_eight_gestures(gm):
    fight(gm, after="next\nnext")
    gm.click_row("Goblin")
    say(gm, "8d6", "fire", "dex", "15")
    assert len(odds(gm).data["damage"]) == 6
    gm.key("Enter")
    say(gm, "28")
    gm.key("Enter")
    assert log(gm).count("Dexterity save") == 6 and gm.gestures == 8
    assert {sheet(gm, f"Goblin {n}").hp for n in range(1, 7)} <= {32, 46}


# Attacks


def test_options_change_the_odds_and_last_for_one_attack(gm):
    fight(gm)
    press(gm, "Axe")
    order = gm.panel.play.order
    assert order.chances[who(gm, "Ann")] == "50%" and who(gm, "Scout") not in order.chances
    gm.key("V", "O")
    QTest.mouseMove(order.viewport(), point(gm, "Ann"))
    assert order.chances[who(gm, "Ann")] == "64%" and float(odds(gm).data["hit"]) == 0.64
    click(gm, "Ann")
    assert "+ 2 cover" in log(gm) and "advantage" in log(gm)
    assert not any(chip.isChecked() for chip in gm.panel.play.block.options.values() if chip.isVisible())


def test_a_multiattack_is_played_by_keys_alone(gm):
    fight(gm)
    # The Scout is next in the order, but on the Boss's own team.
    gm.key("A", "Down", "Enter")
    assert log(gm).count("Ann with Axe") == 2
    gm.key("Enter")
    assert turn(gm) == "Scout"


def test_an_area_takes_clicks_until_enter_and_then_recharges(gm):
    fight(gm)
    press(gm, "Breath")
    gm.click_row("Heroes")
    click(gm, "Bo")
    gm.key("Enter", *"RRRR")
    assert [sheet(gm, name).hp for name in ("Ann", "Bo", "Eli")] == [24, 30, 24]
    assert gm.button("Breath", gm.panel).entry.state == "Spent"
    gm.key(*["Enter"] * 13)
    assert gm.button("Breath", gm.panel).entry.state == "" and "Breath recharges" in gm.panel.play.hint.text()


def test_an_overruled_action_is_not_left_chosen(gm):
    fight(gm, after="condition Boss Stunned")
    press(gm, "Axe")
    click(gm, "Ann")
    assert "cannot act" in gm.refusal
    gm.key("Ctrl+R")
    assert "Ann with Axe" in log(gm) and gm.panel.play.main.text() == "Next turn"


@pytest.mark.parametrize(
    ("text", "hp", "temp"),
    [("7", 13, 0), ("7 sl", 17, 0), ("+5", 25, 0), ("5 temp", 20, 5), ("14 9", 20, 0), ("14 to hit", 20, 0)],
)
def test_a_total_is_typed_onto_a_target(gm, text, hp, temp):
    fight(gm, "set Boss hp=20", "next\nnext")
    click(gm, "Boss")
    gm.type(text)
    gm.key("Enter")
    assert (sheet(gm, "Boss").hp, sheet(gm, "Boss").temp_hp, gm.panel.play.box.text()) == (hp, temp, "")


@pytest.mark.parametrize("text", ["1 2 3", "18 to hit", "8d6 dex", "9 prone"])
def test_a_total_that_cannot_be_used_stays_with_its_reason(gm, text):
    fight(gm, after="next\nnext")
    click(gm, "Boss")
    before = gm.session.fight
    gm.type(text)
    gm.key("Enter")
    assert gm.refusal and gm.session.fight is before and gm.panel.play.box.text() == text
    gm.session.do("set Cy ac=3")
    assert gm.panel.play.box.text() == text
    gm.key("Esc", "Enter")
    assert turn(gm) == "Bo"


def test_a_called_out_hit_is_amended(gm):
    fight(gm, after="next\nnext")
    click(gm, "Scout")
    gm.type("18 9")
    gm.key("Enter", "C")
    gm.type("4")
    gm.key("Enter")
    assert sheet(gm, "Scout").hp == 16


def test_a_drop_on_an_opponent_is_the_usual_attack(gm):
    fight(gm).drag_to_row(["Boss"], "Ann")
    assert log(gm).count("Ann with Axe") == 2


# What comes up by itself


def test_concentration_and_a_death_save_are_asked_for(gm):
    fight(gm, after="concentrate Bo Bless\ndamage Ann 30\nnext")
    click(gm, "Bo")
    gm.key("4", "Enter", "2", "Enter")
    assert sheet(gm, "Bo").concentration is None
    gm.key("Enter", "3", "Enter")
    assert turn(gm) == "Ann" and "0 made, 1 failed" in gm.panel.play.card.chips.texts()


def test_a_legendary_action_is_offered_once_after_each_turn_of_another(gm):
    fight(gm, WYRM)
    gm.key("Enter")
    assert gm.panel.play.card.title.text() == "Wyrm: legendary action?" and turn(gm) == "Boss"
    gm.key("Enter", "Enter")
    assert turn(gm) == "Scout"
    press(gm, "Tail")
    click(gm, "Ann")
    gm.key("Enter")
    assert (turn(gm), sheet(gm, "Wyrm").legendary_left) == ("Ann", 1)
    gm.session.do("legendary Wyrm")
    gm.key("Enter")
    assert turn(gm) == "Bo"


def test_a_reaction_is_made_out_of_turn_and_marked(gm):
    fight(gm, after="next\nnext")
    click(gm, "Scout")
    gm.key("R")
    press(gm, "Knife")
    click(gm, "Ann")
    assert "Ann with Knife" in log(gm) and sheet(gm, "Scout").reaction_used
    assert gm.panel.play.card.title.text() == "Ann"


def test_removing_whoever_reacts_returns_to_the_turn(gm):
    fight(gm)
    click(gm, "Scout")
    gm.key("R", "A")
    gm.session.do("remove Scout")
    assert gm.panel.play.card.title.text() == "Boss"


# Conditions


def test_a_condition_is_picked_with_its_duration_and_ended_again(gm):
    fight(gm, after="next\nnext")
    click(gm, "Scout")
    gm.key("K")
    conditions = gm.panel.play.conditions
    assert "melee hit is critical" in gm.button("Paralyzed", gm.panel).entry.words
    conditions.lasts.setCurrentText("While Ann concentrates")
    conditions.save.setText("wis 13")
    gm.type("par")
    gm.key("Enter")
    (effect,) = sheet(gm, "Scout").timed
    assert (effect.text, effect.save, effect.dc, effect.held_by) == ("Paralyzed", "wis", 13, who(gm, "Ann"))
    gm.key("K")
    press(gm, "Paralyzed")
    assert not gm.session.scene[who(gm, "Scout")].conditions and turn(gm) == "Ann"


# The order


def test_initiatives_are_typed_down_the_list(gm):
    gm.start("d20", "add Orc count=3\nteam Heroes players\nadd Ann team=Heroes\nadd Bo team=Heroes")
    gm.type("x")
    gm.key("Enter")
    assert gm.refusal and gm.panel.initiative.totals.boxes[0].property("invalid")
    for total in ("31", "32"):
        gm.type(total)
        gm.key("Enter")
    gm.key("Enter")
    assert [each.name for each in gm.panel.play.order.turns] == ["Bo", "Ann", "Orc 1", "Orc 2", "Orc 3"]
    assert [each.mark for each in gm.panel.play.order.turns[:3]] == ["Now", "Next", ""]


def test_a_misspelt_condition_is_offered_after_the_label_of_that_spelling(gm):
    fight(gm)
    click(gm, "Scout")
    gm.key("K")
    gm.type("poisend")
    assert gm.button("poisend", gm.panel).entry.key == "Enter"
    press(gm, "Poisoned")
    assert [each.text for each in gm.session.scene[who(gm, "Scout")].conditions] == ["Poisoned"]


def test_a_latecomer_is_given_a_total(gm):
    fight(gm, after="add Wolf team=Wild")
    press(gm, "1 without initiative")
    gm.type("17")
    gm.key("Enter", "Enter")
    assert gm.panel.play.isVisible() and gm.panel.play.order.turns[2].name == "Wolf" and turn(gm) == "Boss"


@pytest.mark.parametrize(("keys", "joins"), [(["Enter", "Enter"], True), (["Escape"], False)])
def test_the_next_turn_asks_once_for_a_latecomers_total(gm, keys, joins):
    fight(gm, after="add Wolf team=Wild")
    before = turn(gm)
    gm.key("Enter")
    assert gm.panel.initiative.isVisible() and turn(gm) == before
    gm.key(*keys)
    assert (gm.session.scene.sheet(who(gm, "Wolf")).initiative is not None) == joins
    gm.key("Enter")
    assert gm.panel.play.isVisible() and turn(gm) != before


def test_esc_in_a_totals_box_takes_the_question_back_and_keeps_the_total(gm):
    gm.start("d20", "team Heroes players\nadd Ann team=Heroes\nadd Wolf\ninitiative")
    gm.click(gm.panel.initiative.totals.boxes[0])
    gm.type("21")
    gm.key("Escape", "Enter")
    assert not gm.session.fight.pending
    gm.check("Ann initiative=21")


def test_a_drag_settles_a_tie_and_nothing_else(gm):
    fight(gm, "set Bo,Cy initiative=15")
    order = gm.panel.play.order
    for name, onto, wanted in (("Cy", "Ann", "Cy Ann Bo"), ("Cy", "Ann", "Ann Cy Bo"), ("Ann", "Dee", "Ann Cy Bo")):
        gm.drop(gm.session.to_mime([who(gm, name)]), order.viewport(), point(gm, onto))
        assert [each.name for each in order.turns[2:5]] == wanted.split()
    gm.click(order.viewport(), point(gm, "Ann"), Qt.MouseButton.RightButton)
    next(each for each in open_menu().actions() if each.text().startswith("Later")).trigger()
    close_menus()
    assert [each.name for each in order.turns[2:5]] == ["Cy", "Ann", "Bo"]


def test_names_and_totals_alone_are_a_list_and_one_button(gm):
    gm.start("d20", "add Ann initiative=17\nadd Orc initiative=12").key("Enter", "Enter")
    assert [each.text() for each in sweep.shown(gm.panel, QAbstractButton)] == ["Next turn"]
    assert not sweep.shown(gm.panel, QLineEdit)
    assert list(map(str, gm.panel.play.order.turns)) == ["17 Ann, Next", "12 Orc, Now"]


def test_the_sheet_has_one_action_to_a_line(gm):
    fight(gm).click_row("Boss")
    gm.act("tab-Sheet")
    box = gm.workspace.side.findChild(type(gm.panel.editor(gm.session.rules.fields["actions"]))).box
    before = sheet(gm, "Boss").actions
    assert box.toPlainText().splitlines() == list(before)
    box.setFocus()
    gm.key("Ctrl+End", "Enter")
    gm.type("Kick +2 1d4")
    gm.key("Tab")
    assert sheet(gm, "Boss").actions == (*before, "Kick (+2, 1d4)")


@pytest.mark.parametrize("begin", ["", "initiative"])
def test_long_lists_scroll_by_themselves(gm, begin):
    actions = ", ".join(f"Claw {letter} (+9, 2d6 slashing + 1d6 fire)" for letter in "ABCEFGMNOPQR")
    gm.start(
        "d20",
        f'team H players\nadd Hero count=30 team=H initiative=5\nadd Wyrm initiative=30 actions="{actions}"\n{begin}',
    )
    gm.key("A", "Down")
    odds(gm)
    gm.settle()
    whole, *inner = [area.verticalScrollBar().maximum() for area in sweep.shown(gm.workspace.exchange, QScrollArea)]
    assert whole == 0 and any(inner)


def test_choosing_an_area_moves_no_action(gm):
    fight(gm)
    breath = gm.button("Breath", gm.panel)
    before = breath.mapTo(gm.window, breath.rect().center())
    gm.click(breath)
    assert breath.mapTo(gm.window, breath.rect().center()) == before


def test_an_open_question_keeps_the_keyboard_through_clicks_in_the_panel(gm):
    fight(gm, after="concentrate Bo Bless\ndamage Bo 4")
    click(gm, "Cy")
    press(gm, "Axe")
    gm.key("Ctrl+Return", "2", "Enter")
    assert sheet(gm, "Bo").concentration is None and turn(gm) == "Boss"


def test_what_a_step_brought_is_told_under_the_box(gm):
    fight(gm, after="effect Scout Blinded turns=1 ends=start\ndamage Ann 12")
    assert gm.panel.play.hint.text().startswith("Ann −12, 18 left.")
    gm.key("Enter")
    assert "Scout is no longer Blinded." in gm.panel.play.hint.text()


def test_an_order_of_thirteen_is_all_in_sight(gm):
    fight(gm).key("A", "Down", "Down")
    assert odds(gm)
    gm.settle()
    assert gm.panel.play.order.count() == 13 and gm.panel.play.order.verticalScrollBar().maximum() == 0


def test_it_is_nobodys_turn_in_the_roster_once_the_fight_is_finished(gm):
    session = gm.start("d20", "add Ann initiative=9\nadd Bo initiative=3\ninitiative").session
    model = gm.roster.roster
    for line, marked in (("finish", []), ("reopen", ["Now"])):
        session.do(line)
        assert [chip.text for node in model.nodes() for chip in model.row(node).chips] == marked


ORDER = "add Ann initiative=22\nadd Bo initiative=41\nadd Orc initiative=18\ninitiative"


def test_a_corrected_initiative_offers_the_turn_to_whoever_is_now_first(gm):
    gm.start("d20", ORDER).line("set Bo initiative=14")
    gm.click(gm.button("Give them the turn"))
    turns = []
    for _ in range(4):
        turns.append((gm.session.scene.table.round, gm.session.scene.name(gm.session.scene.table.turn)))
        gm.line("next")
    assert turns == [(1, "Ann"), (1, "Orc"), (1, "Bo"), (2, "Ann")]
    assert not gm.window.context.notices.messages()


def test_the_last_target_is_no_target_on_their_own_turn(gm):
    gm.start("d20", ORDER).click_row("Ann")
    gm.key("N")
    assert gm.session.selection == ()


def test_the_offer_of_the_turn_goes_with_its_encounter(gm):
    gm.start("d20", ORDER).line("set Bo initiative=14")
    assert gm.window.context.notices.messages()
    gm.key("Ctrl+W")
    assert not gm.window.context.notices.messages()


def test_whoever_was_selected_while_setting_up_is_not_the_first_target(gm):
    gm.start("d20", TABLE).click_row("Bo")
    gm.key("Ctrl+Return")
    assert gm.session.scene.table.round == 1 and not gm.session.selection


def test_the_start_of_a_round_is_logged_under_that_round(gm):
    gm.start("d20", "add Ann initiative=9\nadd Bo initiative=5\ninitiative\nnext\nnext")
    text = gm.workspace.side.log.toPlainText()
    assert text.index("ROUND 2") < text.index("Round 2 begins")


def test_a_blast_is_headed_by_its_name_and_not_by_one_victim(gm):
    fight(gm, after="area Boss Goblin using=Breath")
    assert gm.workspace.exchange.result.words.headline.text() == "Boss uses Breath"


def test_roll_initiative_in_plain_words_leads_to_the_question_and_its_box_takes_the_die(gm):
    fight(gm).click_row("Bo")
    gm.line("roll initiative")
    gm.key("Enter")
    gm.type("Ann")
    gm.key("Enter")
    gm.type("18")
    assert gm.workspace.question.entry.text() == "18"


def test_the_turn_is_offered_to_whoever_comes_first_after_a_new_roll(gm):
    fight(gm).session.do("initiative Boss rolls=1")
    gm.click(gm.button("Give them the turn"))
    gm.check("table turn=Scout")


@pytest.mark.parametrize(("victim", "credited"), [("Ann", True), ("Scout", False)])
def test_called_damage_to_another_team_is_credited_to_whoever_has_the_turn(gm, victim, credited):
    fight(gm, after="next\nnext\nnext\nnext\nnext\nnext\nnext")
    dealer = gm.session.scene.table.turn
    gm.click_row(victim)
    gm.type("9 fier")
    gm.key("Enter")
    (fact,) = (fact for line in gm.session.fight.history.to_undo.log for fact in line.facts)
    assert (fact.amount, fact.by) == (9, dealer if credited else None)


def test_the_turn_does_not_end_over_a_typed_condition(gm):
    fight(gm).click_row("Ann")
    before = gm.session.fight
    gm.key("K")
    gm.type("prone")
    gm.act("advance")
    assert gm.session.fight is before and "Enter gives it" in gm.refusal
    gm.key("Enter")
    assert [each.text for each in next(iter(gm.session.scene)).conditions] == ["Prone"]


def test_two_blocks_of_one_group_are_told_apart_for_initiative(gm):
    fight(gm, after='add Goblin count=2 team=Foes\nset "Goblin 7","Goblin 8" initiative=none')
    assert [each.name for each in rollers(gm.session.scene)][-2:] == ["Goblin 1 and 5 more", "Goblin 7 and 1 more"]
