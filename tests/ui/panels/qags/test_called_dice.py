"""Players call their dice in any order, and none that was typed is lost or used twice."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from tests.playing import who
from tracker.engine.replaying import command_of

TABLE = (
    "team Us players\nadd Ann team=Us\nadd Bo team=Us\nadd Cy team=Us\nadd Guard count=4 team=Foes hp=90\n"
    'pair Ann "Guard 1"\npair Bo "Guard 2"\npair Cy "Guard 3"'
)


def on_the_card(gm):
    card = gm.panel.board.left
    return gm.session.scene.name(card.people[0]), card.die.text()


def rolled(gm):
    draws = (each for step in gm.session.fight.history.in_force() if step.recipe for each in step.recipe.draws)
    return {name: each.value for each in draws if "Guard" not in (name := gm.session.scene.name(each.who))}


@pytest.fixture
def table(gm):
    gm.start("qags", TABLE).type("17")
    return gm


@pytest.mark.parametrize("in_list", [False, True])
def test_three_dice_are_typed_first_and_resolved_afterwards(table, in_list):
    for place, name, die in ((1, "Bo", "4"), (2, "Cy", "9")):
        table.click(table.panel.round.lines[place]) if in_list else table.click_row(name)
        table.type(die)
    table.key("Enter", "Enter", "Enter")
    assert rolled(table) == {"Ann": 17, "Bo": 4, "Cy": 9}


@pytest.mark.parametrize("clicks", [["Bo"], ["Cy", "Bo"]])
def test_a_die_that_was_used_for_another_player_does_not_come_back(table, clicks):
    for name in clicks:
        table.click_row(name)
    table.key("Enter")
    assert rolled(table) == {"Bo": 17} and on_the_card(table) == ("Ann", "")
    assert not table.session.what_is_half_typed()


def test_a_die_waits_through_a_skip_and_is_typed_over_like_any_kept_one(table):
    table.panel.setFocus()
    table.key("N")
    assert on_the_card(table) == ("Bo", "") and "A die is typed" in table.session.what_is_half_typed()
    table.click_row("Ann")
    assert on_the_card(table) == ("Ann", "17")
    table.type("3")
    assert on_the_card(table) == ("Ann", "3")


def leave_anns_die_waiting(gm):
    gm.click_row("Bo")
    gm.type("4")


def test_a_die_waits_through_an_undo_of_the_exchange_before_it(table):
    leave_anns_die_waiting(table)
    table.key("Enter", "Ctrl+Z")
    assert on_the_card(table) == ("Bo", "")
    table.type("5")
    table.key("Enter", "Enter")
    assert rolled(table) == {"Ann": 17, "Bo": 5}


def test_a_die_waits_through_a_new_pairing(table):
    leave_anns_die_waiting(table)
    table.drag_to_row(["Cy"], "Guard 4")
    table.click_row("Ann")
    assert on_the_card(table) == ("Ann", "17")


@pytest.mark.parametrize("line", ["end-round", 'melee Ann "Guard 1" rolls=20,20'])
def test_a_waiting_die_lapses_with_its_round_or_its_roll(table, line):
    table.panel.setFocus()
    table.key("N")
    table.line(line)
    assert who(table.session.engine, "Ann") not in table.panel._turns.aside.dice()


def test_a_die_stays_with_a_player_who_was_clicked_for_it(gm):
    gm.start("qags", TABLE).click_row("Bo")
    gm.type("4")
    gm.click_row("Cy")
    assert on_the_card(gm) == ("Cy", "")
    gm.click_row("Bo")
    assert on_the_card(gm) == ("Bo", "4")


def set_up_anns_blow(gm, target, mod, die):
    gm.start("qags", TABLE.partition("\npair")[0]).click_row(target)
    gm.key("D")
    gm.type(mod)
    gm.click(gm.panel.board.left.die)
    gm.type(die)


def set_up_anns_blow_and_leave_it(gm):
    set_up_anns_blow(gm, "Guard 4", mod="-2", die="7")
    gm.click(gm.panel.round.lines[2])
    assert on_the_card(gm) == ("Cy", "")
    gm.click_row("Guard 2")
    gm.type("20")


@pytest.mark.parametrize("by_a_click", [False, True])
def test_a_player_finds_the_opponent_modifier_and_die_that_were_left(gm, by_a_click):
    set_up_anns_blow_and_leave_it(gm)
    gm.click(gm.panel.round.lines[0]) if by_a_click else gm.key("Enter")
    blow = gm.panel.proposal()
    assert (on_the_card(gm), gm.session.scene.name(blow.target), blow.mod) == (("Ann", "7"), "Guard 4", -2)
    assert gm.panel.board.left.mod.text() == "-2"


@pytest.mark.parametrize(
    ("line", "die", "mod"), [('remove "Guard 4"', "7", "-2"), ('pair Ann "Guard 1"', "7", "-2"), ("end-round", "", "")]
)
def test_only_a_players_own_die_and_modifier_outlast_the_opponent_and_nothing_the_round(gm, line, die, mod):
    set_up_anns_blow_and_leave_it(gm)
    gm.line(line)
    gm.click(gm.panel.round.lines[0])
    assert (on_the_card(gm), gm.panel.board.left.mod.text()) == (("Ann", die), mod)
    assert "Guard 4" not in map(gm.session.scene.name, gm.panel.draft.cast)


@pytest.mark.parametrize(("key", "kind"), [("", "melee"), ("S", "shoot")])
def test_a_paired_player_comes_up_with_the_opponent_and_kind_that_were_left(gm, key, kind):
    gm.start("qags", TABLE).click_row("Bo")
    gm.key(*key)
    gm.click_row("Guard 4")
    gm.type("6")
    gm.click(gm.panel.round.lines[0])
    gm.type("20")
    gm.key("Enter")
    assert (on_the_card(gm), gm.panel.draft.kind) == (("Bo", "6"), kind)
    assert gm.session.scene.name(gm.panel.draft.target) == "Guard 4"


def test_another_players_shot_does_not_spoil_what_was_left(gm):
    gm.start("qags", TABLE).key("D")
    gm.type("2")
    gm.click(gm.panel.round.lines[2])
    gm.key("S")
    gm.click(gm.panel.round.lines[0])
    assert (gm.panel.draft.kind, gm.panel.draft.changes) == ("melee", {"mod": 2})


def test_the_end_of_the_round_names_the_dice_and_its_undo_brings_them_back(table):
    leave_anns_die_waiting(table)
    table.click(table.panel.round.lines[2])
    table.key("Ctrl+Return")
    (message,) = table.window.context.notices.messages()
    assert "Ann’s 17" in message and "Bo’s 4" in message and on_the_card(table)[1] == ""
    table.key("Ctrl+Z")
    table.click_row("Bo")
    assert on_the_card(table) == ("Bo", "4")


def test_a_click_on_a_line_says_which_question_comes_first(gm):
    gm.start("qags", f'{TABLE}\nset Ann hp=1 important\nmelee "Guard 1" Ann rolls=9,20').click(gm.panel.round.lines[1])
    assert gm.refusal.startswith("Answer or undo first: Ann")


def test_the_list_shows_what_waits(gm):
    set_up_anns_blow_and_leave_it(gm)
    assert gm.panel.round.lines[0].state.startswith("die 7, −2, against Guard 4")


def test_a_modifier_counts_in_the_first_exchange_with_a_gang(gm):
    set_up_anns_blow(gm, "Guard", mod="-5", die="9")
    gm.key("Enter")
    command = command_of(gm.session.rules, gm.session.fight.history.to_undo.recipe)
    is_the_actors = command.actor == who(gm.session.engine, "Ann")
    assert (command.mod, command.target_mod) == ((-5, 0) if is_the_actors else (0, -5))


def test_a_foes_typed_die_waits_too(gm):
    gm.start("qags", TABLE).click(gm.panel.board.right.die)
    gm.type("17")
    for place in (1, 0):
        gm.click(gm.panel.round.lines[place])
        assert gm.panel.board.right.die.text() == "17" * (place == 0)


def test_an_area_attack_waits_for_its_attacker_and_leaves_a_dodgers_own_die_alone(gm):
    gm.start("qags", TABLE).click_row("Cy")
    gm.type("7")
    gm.click(gm.panel.round.lines[1])
    gm.key("A")
    gm.click_row("Cy")
    board = gm.panel.board
    for die, text in ((board.left.die, "20"), (board.crowd.dice[-1], "5")):
        gm.click(die)
        gm.type(text)
    typed = board.typed_dice()
    gm.click(gm.panel.round.lines[2])
    assert (on_the_card(gm), gm.panel.draft.kind) == (("Cy", "7"), "melee")
    gm.click(gm.panel.round.lines[1])
    assert board.typed_dice() == typed and len(typed) == 2
    gm.key("Enter")
    gm.click(gm.panel.round.lines[2])
    assert rolled(gm) == {"Bo": 20, "Cy": 5} and (on_the_card(gm), gm.panel.draft.kind) == (("Cy", "7"), "melee")


@pytest.mark.parametrize("seed", range(12))
def test_however_the_gm_hops_each_player_gets_their_last_die_and_modifier(gm, seed):
    chance, names = random.Random(seed), ["Ann", "Bo", "Cy"]
    gm.start("qags", f"{TABLE}\nset Ann,Bo,Cy hp=90 max_hp=90")
    dice, mods, played = {}, {}, {}
    while names:
        name = chance.choice(names)
        line = gm.panel.round.lines[["Ann", "Bo", "Cy"].index(name)]
        gm.click(line) if chance.random() < 0.5 else gm.click_row(name)
        board = gm.panel.board
        assert (on_the_card(gm), board.left.mod.text()) == ((name, dice.get(name, "")), mods.get(name, ""))
        for typed, box, most in ((mods, board.left.mod, 5), (dice, board.left.die, 19)):
            if chance.random() < 0.5:
                gm.click(box)
                typed[name] = str(chance.randint(1, most))
                gm.type(typed[name])
        gm.panel.setFocus()
        if name in dice and chance.random() < 0.3:
            gm.key("Enter")
            command = command_of(gm.session.rules, gm.session.fight.history.to_undo.recipe)
            played[name] = str(command.mod or "")
            names.remove(name)
        elif chance.random() < 0.2:
            gm.key("N")
    assert rolled(gm) == {name: int(die) for name, die in dice.items()}
    assert {name: mod for name, mod in played.items() if mod} == mods


def test_no_die_goes_into_the_next_round(table):
    table.key("Ctrl+Return")
    assert on_the_card(table) == ("Ann", "")
    table.key("Ctrl+Z")
    assert on_the_card(table) == ("Ann", "17")


def test_roll_all_uses_a_dodge_that_waits_and_the_die_just_typed(gm):
    cast = "team Us players\nadd Ann team=Us hp=90\nadd Bo team=Us\nadd Guard count=3 team=Foes hp=90"
    gm.start("qags", f'{cast}\npair Ann "Guard 1" shoot\npair Bo "Guard 3" shoot\npair "Guard 2" Ann shoot')
    gm.click_row("Guard 2")
    gm.type("13")
    for place in (1, 0):
        gm.click(gm.panel.round.lines[place])
    gm.type("17t")
    draws = [each for step in gm.session.fight.history.past if step.recipe for each in step.recipe.draws]
    assert [each.value for each in draws if each.who == who(gm.session.engine, "Ann")] == [17, 13]


def test_a_modifier_stays_when_a_shot_becomes_an_area_attack(gm):
    gm.start("qags", TABLE).click_row("Bo")
    gm.key("S", "D")
    gm.type("-2")
    gm.click(gm.button("Area", gm.panel))
    assert (gm.panel.draft.kind, gm.panel.board.left.mod.text()) == ("area", "-2")


@pytest.mark.parametrize("drops_her", [False, True])
def test_a_dodge_stays_a_dodge(gm, drops_her):
    gm.start("qags", TABLE).click_row("Bo")
    gm.key("A")
    gm.click_row("Ann")
    gm.click(gm.panel.board.crowd.dice[-1])
    gm.type("5")
    gm.click_row("Ann") if drops_her else gm.click(gm.panel.round.lines[1])
    assert gm.panel.draft.kind == "area" and bool(gm.panel.board.typed_dice()) != drops_her
    gm.click(gm.panel.round.lines[0])
    assert on_the_card(gm) == ("Ann", "")


def test_a_die_after_a_look_at_the_words_is_no_number(gm):
    word = gm.start("qags", TABLE).panel.board.left.word
    gm.click(word, word.opener.center())
    QApplication.activePopupWidget().close()
    gm.window.activateWindow()
    gm.settle()
    gm.type("11")
    assert on_the_card(gm) == ("Ann", "11") and not gm.panel.draft.changes


def test_the_list_shows_a_changed_word_that_waits(table):
    table.click(table.panel.board.left.word)
    table.type("Nerve")
    table.key("Enter")
    table.click(table.panel.round.lines[1])
    assert table.panel.round.lines[0].state.startswith("die 17, with Nerve")


def test_a_die_is_typed_over_once_the_question_that_it_led_to_is_taken_back(gm):
    gm.start("qags", f'{TABLE}\nset Ann hp=1 important=yes\nset "Guard 1" body=30 melee_weapon=5')
    gm.app_rolls(10).type("19")
    gm.key("Enter")
    assert gm.session.fight.pending
    gm.key("Esc")
    gm.type("7")
    assert (on_the_card(gm), gm.panel.board.right.die.text()) == (("Ann", "7"), "")


ANN_HAS_ACTED = f'{TABLE}\nmelee Ann "Guard 1" rolls=9,20'


def test_the_turn_comes_back_after_a_condition_for_someone_who_has_acted(gm):
    gm.start("qags", ANN_HAS_ACTED).click_row("Ann")
    assert on_the_card(gm) == ("Ann", "")
    gm.line("condition Ann Inspired")
    assert on_the_card(gm) == ("Bo", "")


def test_a_look_at_another_opponent_leaves_what_was_dealt_in_the_list(gm):
    gm.start("qags", ANN_HAS_ACTED)
    before = gm.panel.round.lines[0].accessibleName()
    for name in ("Ann", "Guard 4", "Bo"):
        gm.click_row(name)
    assert "dealt" in before and gm.panel.round.lines[0].accessibleName() == before


def test_the_cards_move_on_once_their_exchange_is_typed_as_a_line(gm):
    gm.start("qags", TABLE).click_row("Bo")
    assert on_the_card(gm)[0] == "Bo"
    gm.line('melee Bo "Guard 2" rolls=5,20')
    assert on_the_card(gm)[0] == "Ann"
