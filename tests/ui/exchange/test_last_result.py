import pytest
from PySide6.QtWidgets import QApplication

from tests import playing
from tests.ui.panels.menus import choose
from tracker import view_for_players
from tracker.saves.document import decode, encode
from tracker.text.refusal import Forbidden
from ui.widgets import Button

FIGHT = """
add Ann team=Heroes melee=13 melee_weapon=4 yum_yums=2 hp=30
add Cy team=Heroes
team Heroes players=yes
add Bob team=Foes hp=40
add Dee team=Foes
pair Cy Dee
"""


def dice(gm):
    history = gm.session.fight.history
    return [each.value for each in history.steps[history.last_result()].recipe.draws]


def enter(gm, text):
    """A typed number counts as one gesture, and its Enter as another."""
    before = gm.gestures
    gm.type(text)
    gm.gestures = before + 1
    gm.key("Return")


@pytest.fixture
def result(gm):
    gm.start("qags", f"{FIGHT}melee Ann Bob rolls=12").window.resize(1280, 720)
    gm.settle()
    return gm.workspace.exchange.result


@pytest.mark.parametrize("by", ["key", "click"])
def test_mending_a_die_takes_three_gestures_and_keeps_the_apps(gm, result, by):
    theirs = dice(gm)[1]
    gm.key("C") if by == "key" else gm.click(result.draws.faces[0])
    enter(gm, "10")
    assert (dice(gm), gm.gestures) == ([10, theirs], 3)
    assert result.draws.faces[0].accessibleName() == "Ann’s d20: 10"
    assert gm.panel.isAncestorOf(QApplication.focusWidget()) or gm.panel.hasFocus()


@pytest.mark.parametrize("by", ["key", "click"])
def test_a_yum_yum_reroll_takes_three_gestures_and_is_one_step(gm, result, by):
    theirs, steps = dice(gm)[1], gm.session.fight.history.done
    gm.key("Y") if by == "key" else gm.click(gm.button("Yum Yum: reroll"))
    gm.check("Ann yum_yums=2")
    enter(gm, "13")
    assert (dice(gm), gm.gestures, gm.session.fight.history.done) == ([13, theirs], 3, steps + 1)
    gm.check("Ann yum_yums=1")


def test_the_keys_work_from_the_roster_and_from_the_next_empty_die_box(gm, result):
    gm.click_row("Dee")
    gm.key("C")
    assert result.box.entry.hasFocus()
    gm.key("Esc")
    gm.click_row("Cy")
    gm.click(gm.panel.board.left.die)
    gm.key("Y")
    assert gm.session.fight.pending.question.prompt.startswith("Ann rolls")


def test_a_reroll_without_a_yum_yum_says_why_and_can_be_overruled(gm, result):
    gm.session.do("yum-yums Ann -2")
    gm.key("Y")
    assert "0 Yum Yums" in gm.refusal and not gm.session.fight.pending
    gm.click(gm.button("Overrule"))
    enter(gm, "3")
    assert dice(gm)[0] == 3


def test_a_wrong_number_stays_with_its_reason_until_escape(gm, result):
    before = gm.session.fight
    gm.key("C")
    enter(gm, "23")
    assert (gm.refusal, result.box.entry.text()) == ("A d20 shows 1 to 20, not 23.", "23")
    gm.key("Esc")
    assert gm.session.fight is before and gm.refusal is None and not result.box.isVisible()


def test_half_typed_input_survives_an_edit_and_tab_goes_on(gm, result):
    gm.key("C", "Tab")
    gm.type("2")
    gm.session.do("set Dee notes=late")
    gm.key("Return")
    assert dice(gm) == [12, 2]
    gm.check("Dee notes=late")


def test_the_damage_of_one_of_several_hits_is_changed(gm, result):
    gm.session.do("area Ann Bob,Dee rolls=5,20,20")
    gm.settle()
    hp = gm.session.scene.sheet(playing.who(gm.session, "Bob")).hp
    gm.click(gm.button("Damage"))
    menu = QApplication.activePopupWidget()
    assert [each.text() for each in menu.actions()] == ["Damage to Bob: 5", "Damage to Dee: 5"]
    menu.close()
    menu.actions()[1].trigger()
    gm.window.activateWindow()
    gm.settle()
    enter(gm, "11")
    gm.check("Dee status=dead")
    gm.check(f"Bob hp={hp}")


def test_no_button_is_clipped_and_the_height_never_changes(gm, result):
    gm.session.do("amend rolls=?,2")
    heights = set()
    for act in (gm.settle, lambda: gm.key("C"), lambda: gm.line("roll 30d6")):
        act()
        buttons = [each for each in result.findChildren(Button) if each.isVisible()]
        assert buttons and [each.text() for each in buttons if each.width() < each.sizeHint().width() - 12] == []
        heights.add(result.height())
    assert len(heights) == 1 and heights.pop() <= 130


def test_a_roll_shows_its_dice_and_its_total(gm, result):
    gm.line("roll 2d6+3 rolls=4,5")
    assert [face.accessibleName()[-1] for face in result.draws.faces if face.isVisible()] == ["4", "5"]
    assert result.total.text() == "= 12"


@pytest.mark.parametrize(
    ("rules", "script", "claim"),
    [
        ("highcard", "add Ann card=K\nadd Bob card=7\ncombat Bob Ann\nresolve", "Bob card=9"),
        ("sporebound", "add Ann\nadd Rot hp=20\ncard Ann 5\ncard Rot 9\nreveal\nattack Ann Rot", "Rot hp=11"),
    ],
)
def test_a_card_is_changed_after_a_reload(gm, rules, script, claim):
    gm.open(decode(encode(playing.play(rules, script).fight)))
    gm.click(gm.workspace.exchange.result.draws.faces[0])
    enter(gm, "9")
    gm.check(claim)


def test_the_player_screen_asks_for_a_reroll_unless_the_foe_is_hidden(gm, result):
    gm.key("Y")
    assert view_for_players(gm.session.fight).question == "Ann, roll a d20"
    gm.key("Esc")
    gm.session.do("set Bob hidden=yes")
    gm.key("Y")
    assert gm.session.fight.pending and view_for_players(gm.session.fight).question == ""


def test_tab_amends_by_what_is_typed_and_stays_at_what_is_refused(gm, result):
    theirs = dice(gm)[1]
    gm.key("C", "9", "9", "Tab")
    assert (dice(gm), result.box.entry.text(), bool(gm.refusal)) == ([12, theirs], "99", True)
    gm.key("5", "Tab")
    assert (dice(gm), result.box.entry.text()) == ([5, theirs], str(theirs))
    enter(gm, "3")
    assert dice(gm) == [5, 3]


def amend_after_the_round(gm):
    step = gm.session.fight.history.to_undo
    gm.line("end-round")
    gm.session.amend_step_wanted.emit(step, None)
    gm.settle()


def test_a_ruling_is_never_for_a_number_that_has_been_typed_over(gm, result):
    amend_after_the_round(gm)
    enter(gm, "3")
    assert gm.window.context.actions.get("overrule").enabled()
    gm.type("8")
    gm.key("Ctrl+R")
    assert not gm.session.fight.history.to_undo.amends
    gm.key("Return", "Ctrl+R")
    assert dice(gm)[0] == 8


def test_a_reroll_that_needs_a_ruling_leaves_no_box_for_a_free_change(gm, result):
    amend_after_the_round(gm)
    gm.click(result.box.reroll)
    assert gm.window.context.actions.get("overrule").enabled() and not result.box.isVisible()


def test_typing_in_the_panel_moves_no_button_of_the_result(gm, result):
    place = result.damage.pos()
    gm.key("O", "D")
    assert (result.change.key, result.damage.pos()) == ("", place)


def test_a_wrong_target_is_changed_from_the_result(gm, result):
    gm.session.do("amend rolls=?,20")
    gm.click(gm.button("Amend"))
    choose(gm, "Instead of Bob", "Dee")
    gm.check("Bob hp=40")
    gm.check("Dee status=dead")
    assert result.words.headline.text().startswith("Ann beats Dee")


def test_an_earlier_results_target_is_changed_while_it_is_open(gm, result):
    gm.session.do("amend rolls=?,20")
    step = gm.session.fight.history.to_undo
    gm.line("damage Cy 1")
    gm.session.amend_step_wanted.emit(step, None)
    gm.click(result.more)
    choose(gm, "Instead of Bob", "Dee")
    gm.check("Bob hp=40")
    gm.check("Cy hp=10")
    assert not result.box.isVisible()


def test_a_called_total_is_amended_also_after_a_miss(gm):
    gm.start("d20", "add Ann initiative=9\nadd Orc initiative=3 ac=13 hp=15\ninitiative").click_row("Orc")
    enter(gm, "8 6")
    gm.check("Orc hp=15")
    gm.key("C")
    enter(gm, "18")
    gm.check("Orc hp=9")


def test_a_click_on_someone_closes_the_box(gm, result):
    gm.key("C")
    gm.click_row("Cy")
    assert not result.box.isVisible()


def test_a_number_goes_to_the_open_box_wherever_the_keyboard_is(gm, result):
    gm.key("C", "Ctrl+3")
    enter(gm, "8")
    assert dice(gm)[0] == 8 and gm.session.fight.history.to_undo.amends


def test_a_ruling_is_offered_when_only_the_answer_makes_it_needed(gm):
    gm.start("qags", "team A players\nadd Ann team=A important hp=10\ndamage Ann 2\nset Ann hp=5\namend damage=10")
    enter(gm, "3")
    assert "Ann has changed since" in gm.refusal
    gm.key("Ctrl+R")
    assert gm.session.fight.pending is None and gm.session.fight.history.to_undo.forced


def test_a_sign_is_refused_since_it_would_heal_anywhere_else(gm):
    gm.start("d20", "add Ann hp=20\ndamage Ann 4").key("C")
    enter(gm, "+7")
    assert "without a sign" in gm.refusal
    gm.check("Ann hp=16")


def test_a_new_result_takes_the_place_of_an_earlier_one_that_was_left_open(gm, result):
    step = gm.session.fight.history.to_undo
    gm.line("damage Cy 1")
    gm.session.amend_step_wanted.emit(step, None)
    gm.line("damage Dee 2")
    assert not result.box.isVisible() and result.words.headline.text().startswith("Dee is hurt")


@pytest.mark.parametrize("game", ["qags", "d20"])
def test_a_long_warning_leaves_the_box_in_sight(gm, game):
    cast = ", ".join(f"Captain of the Guard {n}" for n in (1, 2, 3)).replace(", ", '","')
    gm.start(game, f'add "Captain of the Guard" count=3 hp=9\ndamage "{cast}" 3\ndamage "{cast}" 6').window.resize(
        1280, 720
    )
    pane = gm.workspace.exchange
    gm.session.amend_step_wanted.emit(gm.session.fight.history.steps[1], None)
    enter(gm, "1")
    assert "would come out differently" in gm.refusal
    box = pane.result.box
    assert pane.refusal.geometry().bottom() < box.mapTo(pane, box.rect().topLeft()).y()


def test_what_is_typed_counts_before_more_offers_something_else(gm, result):
    gm.key("C")
    gm.type("10")
    gm.click(result.more)
    choose(gm, f"Bob’s d20: {dice(gm)[1]}")
    enter(gm, "19")
    assert dice(gm) == [10, 19]


def test_m_opens_the_rest_of_what_can_be_amended_unless_it_is_part_of_a_card(gm):
    gm.start("highcard", "add Ann card=K\nadd Bob card=2\nadd Cy\ncombat Ann Bob\nresolve")
    result = gm.workspace.exchange.result
    result.start()
    gm.type("7 diam")
    assert QApplication.activePopupWidget() is None and result.box.entry.text() == "7 diam"
    gm.key("Esc")
    result.start()
    gm.key("M")
    assert QApplication.activePopupWidget() is not None
    QApplication.activePopupWidget().close()


def test_y_at_a_roll_against_death_says_when_a_reroll_can_be_had(gm):
    gm.start("qags", f"{FIGHT}set Ann hp=1 important\nmelee Ann Bob rolls=20,9")
    gm.type("y")
    question = gm.workspace.exchange.question
    assert question.error.text().startswith("Answer this first") and not question.entry.text()


def test_the_finish_button_s_words_are_no_outcome(gm):
    gm.start("qags", FIGHT).line("Finish the fight")
    assert gm.session.fight.encounter.ending.text is None


@pytest.mark.parametrize(("edge", "counts"), [("advantage", 18), ("disadvantage", 12)])
def test_the_one_die_that_has_room_is_the_one_that_counts(gm, edge, counts):
    blow = f"attack Orc Ann {edge} damage=4d4 rolls={30 - counts},{counts},1,1,1,1"
    gm.start("d20", f"add Orc\nadd Ann hp=50\n{blow}").window.resize(1280, 720)
    gm.settle()
    (face,) = (each for each in gm.workspace.exchange.result.draws.faces if each.isVisible())
    assert face.accessibleName() == f"Orc’s d20: {counts}"
    gm.click(face)
    enter(gm, str(counts + 1))
    assert dice(gm)[:2] == [30 - counts, counts + 1]


def test_a_die_that_does_not_count_says_so_and_follows_an_amendment(gm):
    gm.start("d20", "add Orc\nadd Ann ac=30\nattack Orc Ann advantage damage=1 rolls=3,18").window.resize(1280, 720)
    for line, first, second in (
        ("", "3, which does not count", "18"),
        ("amend rolls=18", "18", "18, which does not count"),
    ):
        gm.line(line)
        faces = gm.workspace.exchange.result.draws.faces
        assert [each.accessibleName().partition(": ")[2] for each in faces] == [first, second]


def test_a_reroll_is_taken_back_from_the_menu(gm, result):
    gm.key("Y")
    enter(gm, "3")
    gm.check("Ann yum_yums=1")
    gm.click(result.target)
    choose(gm, "Take back Ann’s reroll")
    gm.check("Ann yum_yums=2")
    assert dice(gm)[0] == 12


def test_a_flag_is_ticked_and_unticked_in_the_menu(gm):
    gm.start("d20", "add Ann hp=20\ndamage Ann 8")
    for hp in (16, 12):
        gm.click(gm.workspace.exchange.result.change)
        choose(gm, "How it was", "Half")
        gm.check(f"Ann hp={hp}")


def test_an_anchor_is_spent_after_all(gm):
    gm.start("sporebound", "add Ann team=A hp=3 anchors=1\nadd Bo team=A\nadd Rot team=B\ndamage Ann 5\nanswer no")
    gm.click(gm.workspace.exchange.result.change)
    choose(gm, "Answer again: Ann is at 0 HP")
    gm.key("Y")
    gm.check("Ann status=up anchors=0")


def test_a_changed_card_is_carried_back_to_earlier_fights_from_the_notice(gm):
    gm.start("highcard", "add Ann card=9\nadd Bo card=10\nadd Cy card=2\ncombat Ann Bo now\ncombat Ann Cy now")
    gm.line("amend cards=K")
    assert gm.window.context.notices.messages() == ["Ann’s earlier fights still count the 9."]
    gm.key("Ctrl+B")
    assert "Ann beats Bo" in [line.text for line in gm.session.fight.history.to_undo.log]


def test_the_notice_keeps_a_blade_silvered(gm):
    gm.start("d20", 'add Ann actions="Sword +5 1d8 slashing"\nadd Were hp=20 immune=nonsilvered')
    for line in ("attack Ann Were rolls=18,8", "amend was=silvered"):
        gm.line(line)
    gm.click(gm.button("Keep it silvered"))
    gm.line("attack Ann Were rolls=18,8")
    gm.check("Were hp=4")


def test_a_long_refusal_leaves_the_results_buttons_free(gm, result):
    place = result.mapTo(gm.window, result.rect().topLeft())
    gm.session.show_refusal(Forbidden("That would change much. " * 14), "end-round")
    gm.settle()
    banner = gm.workspace.exchange.refusal
    assert banner.height() > result.words_height and result.mapTo(gm.window, result.rect().topLeft()) == place
    assert banner.geometry().bottom() < result.change.mapTo(banner.parentWidget(), result.change.rect().topLeft()).y()


def test_a_die_that_does_not_count_is_crossed_out(gm):
    gm.start("d20", 'add Orc actions="Axe +5 1d12 slashing"\nadd Ann\nattack Orc Ann advantage rolls=1,1')
    faces = gm.workspace.exchange.result.draws.faces[:2]
    pictures = {"does not count" in face.accessibleName(): face.grab().toImage() for face in faces}
    # The line's end lies outside the die's outline.
    corners = {dropped: (each.pixel(5, each.height() - 6), each.pixel(0, 0)) for dropped, each in pictures.items()}
    assert corners[True][0] != corners[True][1] and corners[False][0] == corners[False][1]


ROUTINE = 'add Orc actions="Axe +5 2d4 slashing" multiattack=Axe,Axe\nadd "Ann of the Long Name" hp=40 ac=15\n'


def test_a_routines_first_die_does_not_stand_beside_the_words_of_its_second_attack(gm):
    gm.start("d20", f"{ROUTINE}multiattack Orc Ann rolls=2,15,2,2").window.resize(1280, 720)
    gm.settle()
    result = gm.workspace.exchange.result
    assert (result.draws.more.text(), any(face.isVisible() for face in result.draws.faces)) == ("4 dice", False)
    headline = result.words.headline
    assert headline.is_elided() and headline.one_line().endswith("… for 4")


def test_a_corrected_sheet_can_be_counted_from_the_menu_after_its_offer_has_gone(gm):
    gm.start("qags", "add Ann body=15\nadd Ogre hp=30\nmelee Ann Ogre rolls=9,20\nset Ogre armor=2\nset Ann notes=Sly")
    gm.click(gm.button("Amend"))
    choose(gm, "Count the corrected sheet of Ogre")
    gm.check("Ogre hp=23")


def test_the_offer_of_forgotten_armor_returns_when_it_is_undone(gm):
    gm.start("qags", "add Ann body=15\nadd Ogre hp=30\nmelee Ann Ogre rolls=9,20").line("set Ogre armor=2")
    gm.click(gm.button("Make it 7"))
    gm.act("undo")
    gm.click(gm.button("Make it 7"))
    gm.check("Ogre hp=23")


def test_each_blow_of_an_ended_round_takes_one_key(gm):
    gm.start("qags", "add Ann body=15\nadd Ogre hp=30\n" + "melee Ann Ogre rolls=9,20\nend-round\n" * 2)
    gm.line("set Ogre armor=2")
    gm.key("Ctrl+B", "Ctrl+B")
    gm.check("Ogre hp=16")


def test_an_action_on_oneself_can_go_to_someone_else(gm):
    gm.start("sporebound", "add Ann\nadd Bo\ncard Ann 5\ncard Bo 5\nreveal\ndefend Ann\npass Bo")
    gm.key("F", "M")
    choose(gm, "Ann: On someone else", "Bo")
    gm.check("Bo defense=5")


def test_the_key_for_a_die_passes_over_a_rounds_end_that_has_none(gm):
    gm.start("qags", "add Ann body=15\nadd Ogre hp=30\nadd Cy\nmelee Ann Ogre rolls=9,20\nend-round")
    gm.key("C")
    gm.type("7")
    gm.key("Enter", "Ctrl+R")
    gm.check("Ogre hp=23")


@pytest.mark.parametrize(("entry", "name", "hp"), [("Add a target", "Dee", 11), ("Leave a target out", "Cy", 20)])
def test_who_was_caught_in_a_blast_is_changed_from_the_result(gm, entry, name, hp):
    gm.start("qags", "add Ann\nadd Bo hp=20\nadd Cy hp=20\nadd Dee hp=20 body=0\narea Ann Bo,Cy rolls=9,20,20")
    gm.click(gm.button("Amend"))
    choose(gm, entry, name)
    gm.check(f"{name} hp={hp}")
