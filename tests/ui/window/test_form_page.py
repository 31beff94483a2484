"""A verb's form beside the fight."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QToolButton

from ui.forms.form_page import show_form

CAST = "add Ann team=A hp=9\nadd Bob team=B hp=9\nadd Cy team=B hp=9"


def damage_form(gm, rules="qags", script=CAST):
    show_form(gm.start(rules, script).window.context, "damage")
    gm.settle()
    return gm.workspace.side.page


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
def test_clicks_in_the_roster_fill_the_names_and_take_one_out_again(gm, rules):
    form = damage_form(gm, rules)
    gm.click_row("Cy")
    gm.click_row("Ann")
    for name in ("Bob", "Cy", "Bob"):
        gm.click_row(name, modifier=Qt.KeyboardModifier.ControlModifier)
    assert form.editors["who"].typed_text() == "Ann, Cy"
    assert [gm.session.scene.name(who) for who in gm.session.selection] == ["Ann", "Cy"]
    gm.type("2")
    gm.key("Enter")
    for claim in ("Ann hp=7", "Bob hp=9", "Cy hp=7"):
        gm.check(claim)


def test_a_click_is_for_the_form_from_any_box_and_for_play_once_it_is_closed(gm):
    form, picked = damage_form(gm), []
    gm.session.picked.connect(picked.append)
    gm.click_row("Ann")
    gm.type("2")
    gm.click_row("Bob")
    assert not picked and form.editors["who"].typed_text() == "Bob"
    assert form.editors["amount"].entry.hasFocus()
    gm.key("Escape")
    gm.click_row("Cy")
    assert len(picked) == 1


def test_sporebound_s_own_form_follows_clicks_and_survives_another_and_a_refusal(gm):
    gm.start("sporebound", f"{CAST}\ncard Ann 4\nreveal").click_row("Ann")
    gm.act("sporebound-damage")
    gm.click_row("Bob")
    gm.click_row("Cy", modifier=Qt.KeyboardModifier.ControlModifier)
    gm.type("3")
    gm.act("sporebound-heal")
    gm.click(gm.button("Back to it"))
    gm.act("advance")
    assert gm.refusal
    gm.key("Enter")
    for claim in ("Ann hp=9", "Bob hp=6", "Cy hp=6"):
        gm.check(claim)


def test_names_are_taken_as_the_log_lists_them(gm):
    damage_form(gm, script=f'{CAST}\nadd "Salt and Pepper" hp=9')
    gm.type("Ann, Bob and Cy")
    gm.key("Tab")
    gm.type("1")
    gm.key("Enter")
    gm.line('damage "Salt and Pepper" 2')
    assert [each.sheet.hp for each in gm.session.scene] == [8, 8, 8, 7]


def test_a_form_that_another_replaces_can_be_had_back(gm):
    damage_form(gm)
    gm.type("Bob")
    gm.key("Tab")
    gm.type("4")
    show_form(gm.window.context, "heal")
    gm.settle()
    assert gm.window.context.notices.messages() == ['The form "Direct damage" for Bob was not carried out.']
    gm.click(gm.button("Back to it"))
    gm.settle()
    gm.key("Enter")
    gm.check("Bob hp=5")
    assert not gm.window.context.notices.messages()


def test_finishing_without_the_form_closes_it(gm):
    damage_form(gm, script=f"{CAST}\ndamage Bob 1")
    gm.type("Bob")
    gm.act("finish")
    assert gm.session.overrule()
    assert gm.workspace.side.page is None and not gm.session.what_is_half_typed()


def test_a_long_form_shows_the_whole_of_its_refusal(gm):
    form = damage_form(gm, "d20", "add Goblin count=5")
    gm.type("goblin 3, gobln 5")
    gm.key("Enter")
    gm.settle()
    assert "gobln" in form.error.text()
    assert form.error.height() >= form.error.heightForWidth(form.error.width())


def test_each_replaced_form_keeps_its_own_notice(gm):
    damage_form(gm)
    for verb in ("heal", "condition"):
        gm.type("Bob")
        show_form(gm.window.context, verb)
        gm.settle()
    assert len(gm.window.context.notices.messages()) == 2


def test_after_work_in_the_panel_a_click_is_for_play_again(gm):
    form, picked = damage_form(gm), []
    gm.session.picked.connect(picked.append)
    gm.workspace.exchange.focus_entry()
    gm.click_row("Ann")
    assert picked and form.editors["who"].is_blank()
    gm.click(form.editors["amount"].entry)
    gm.click_row("Bob")
    assert len(picked) == 1 and form.editors["who"].typed_text() == "Bob"


@pytest.mark.parametrize("column", [0, 1])
def test_a_double_click_for_a_form_edits_nothing(gm, column):
    damage_form(gm)
    gm.double_click_row("Bob", column)
    gm.type("2")
    gm.key("Enter")
    gm.check("Bob hp=7")


def test_a_team_is_named_without_its_dead_and_the_refusal_goes(gm):
    form = damage_form(gm, script=f"{CAST}\nkill Cy force")
    gm.key("Enter")
    assert form.error.text()
    gm.click_row("B")
    assert (form.editors["who"].typed_text(), form.error.text()) == ("Bob", "")


def test_sporebound_s_replaced_form_does_not_override_a_new_selection(gm):
    gm.start("sporebound", CAST).act("sporebound-kill")
    gm.click_row("Bob")
    gm.act("sporebound-heal")
    gm.key("Escape")
    gm.click_row("Cy")
    gm.act("sporebound-kill")
    assert gm.panel.pages.form.editors["who"].typed_text() == "Cy"


def test_ctrl_click_builds_on_the_form_s_names_and_not_on_a_selection_from_play(gm):
    form = damage_form(gm)
    gm.click_row("Bob")
    gm.workspace.exchange.focus_entry()
    gm.click_row("Ann")
    gm.click(form.editors["amount"].entry)
    gm.click_row("Cy", modifier=Qt.KeyboardModifier.ControlModifier)
    assert form.editors["who"].typed_text() == "Bob, Cy"


def test_a_double_click_makes_nobody_their_own_target(gm):
    show_form(gm.start("qags", CAST).window.context, "shoot")
    gm.settle()
    gm.double_click_row("Ann")
    gm.click_row("Bob")
    command = gm.workspace.side.page.command()
    assert (gm.session.scene.name(command.actor), gm.session.scene.name(command.target)) == ("Ann", "Bob")


def test_the_roster_does_not_scroll_under_a_click_for_a_form(gm):
    form = damage_form(gm, script="add Rat count=60")
    gm.type("Rat 60")
    bar = gm.roster.verticalScrollBar()
    assert bar.maximum() and not bar.value()
    gm.click_row("Rat 1", modifier=Qt.KeyboardModifier.ControlModifier)
    assert not bar.value() and set(form.editors["who"].typed_text().split(", ")) == {"Rat 1", "Rat 60"}


@pytest.mark.parametrize(("name", "stays"), [("Nobody", True), ("Cy", False)])
def test_a_step_withdraws_a_rule_s_objection_but_not_the_mark_on_mistyped_text(gm, name, stays):
    form = damage_form(gm, script=f"{CAST}\nkill Cy force")
    gm.type(name)
    gm.key("Tab")
    gm.type("2")
    gm.key("Enter")
    assert name in form.error.text()
    gm.session.do("damage Ann 1")
    assert bool(form.error.text()) == stays


def every_form(gm, rules):
    gm.start(rules, "add Ann team=A\nadd Bob team=B").window.resize(1280, 720)
    verbs = [each.verb for each in gm.session.rules.commands]
    for verb in (*verbs, "condition", "alias", "move"):
        show_form(gm.window.context, verb)
        gm.settle()
        yield verb, gm.workspace.side.page


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
def test_no_form_cuts_off_a_hint(gm, rules):
    clipped = {
        f"{verb}: {box.placeholderText()}"
        for verb, form in every_form(gm, rules)
        for box in form.findChildren(QLineEdit)
        if box.fontMetrics().horizontalAdvance(box.placeholderText()) > room_for_text(box)
    }
    assert not clipped, "\n".join(sorted(clipped))


def room_for_text(box):
    icons = sum(each.width() for each in box.findChildren(QToolButton) if each.isVisible())
    return box.width() - icons - 24


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
def test_no_form_speaks_in_the_letters_and_keys_of_a_typed_line(gm, rules):
    for verb, form in every_form(gm, rules):
        words = [each.text() for each in form.findChildren(QLabel)] + [each.toolTip() for each in form.editors.values()]
        assert not [each for each in words if re.search(r"^A$|\bA's|\bA (clos|beat|point|can)|\bB\b|\w=", each)], verb


def test_the_roster_says_while_its_clicks_are_for_a_form(gm):
    form, caption = damage_form(gm), gm.workspace.roster_pane.caption
    gm.click_row("Ann")
    assert caption.text() == "Clicks fill in the form" and not caption.is_elided()
    gm.key("Ctrl+2")
    assert caption.text() == "Roster"
    gm.click(form.editors["amount"].entry)
    assert caption.text() != "Roster"
    gm.key("Escape")
    assert caption.text() == "Roster"


@pytest.mark.parametrize("put_aside", [False, True])
def test_a_form_keeps_to_its_people_when_their_names_change_hands(gm, put_aside):
    damage_form(gm)
    gm.type("Bob")
    gm.key("Tab")
    gm.type("4")
    if put_aside:
        show_form(gm.window.context, "heal")
    gm.session.do("set Bob name=Rob")
    gm.session.do("set Cy name=Bob")
    if put_aside:
        gm.settle()
        gm.click(gm.button("Back to it"))
    gm.key("Enter")
    gm.check("Rob hp=5")
    gm.check("Bob hp=9")


def test_a_form_that_is_had_back_still_marks_what_was_refused(gm):
    refused = damage_form(gm)
    gm.type("Zed")
    gm.key("Enter")
    reason = refused.error.text()
    show_form(gm.window.context, "heal")
    gm.settle()
    gm.click(gm.button("Back to it"))
    form = gm.workspace.side.page
    assert "Zed" in reason and form.error.text() == reason and form.editors["who"].entry.property("invalid")


def test_a_box_that_shows_an_example_is_explained_below_the_form(gm):
    show_form(gm.start("qags", CAST).window.context, "afflict")
    gm.settle()
    form = gm.workspace.side.page
    gm.click(form.editors["drop"].entry)
    assert form.help.text() == "Drop: How much it falls each round; 2 by default"


def test_qags_s_own_form_can_be_had_back_after_another_was_carried_out(gm):
    gm.start("qags", f"{CAST}\ndamage Ann 3").click_row("Ann")
    gm.panel.open_form("afflict")
    gm.type("venom")
    gm.key("Tab")
    gm.type("3")
    gm.panel.open_form("heal")
    gm.type("1")
    gm.key("Enter")
    gm.check("Ann hp=7")
    gm.click(gm.button("Back to it"))
    gm.key("Enter")
    assert [(each.name, each.number) for each in gm.session.scene.sheet(1).afflictions] == [("venom", 3)]


def test_a_click_after_a_typed_comma_adds_a_name(gm):
    form = damage_form(gm)
    gm.type("Bob, ")
    gm.click_row("Cy")
    assert form.editors["who"].typed_text() == "Bob, Cy"
    assert gm.session.selection == (2, 3)


@pytest.mark.parametrize(
    ("rules", "verb", "given", "left"),
    [
        ("qags", "cure", "afflict {} {} 3", lambda each: each.sheet.afflictions),
        ("qags", "end-condition", "condition {} {}", lambda each: each.conditions),
        ("sporebound", "unlearn", "learn {} {} suit=H effect=attack", lambda each: each.sheet.germs),
    ],
)
def test_the_only_thing_that_they_have_need_not_be_typed(gm, rules, verb, given, left):
    lines = [given.format(*pair) for pair in (("Ann", "Venom"), ("Bob", "Venom"), ("Bob", "Rot"))]
    gm.start(rules, "\n".join((CAST, *lines)))
    for name in ("Ann", "Bob"):
        show_form(gm.window.context, verb)
        gm.settle()
        gm.click_row(name)
        gm.key("Enter")
    assert [len(left(each)) for each in gm.session.scene] == [0, 2, 0]
    assert gm.workspace.side.page.error.text().endswith("is missing.")
    gm.key("Down")
    assert [each.text() for each in QApplication.activePopupWidget().actions()] == ["Venom", "Rot"]
    QApplication.activePopupWidget().close()


@pytest.mark.parametrize("verbs", [("afflict Ann venom 3", "cure"), ("condition Ann venom", "end-condition")])
def test_a_misspelt_ailment_is_refused_with_the_right_one(gm, verbs):
    gm.start("qags", f"{CAST}\n{verbs[0]}")
    assert gm.session.attempt(f"{verbs[1]} Ann venum").message.endswith("They have venom.")


def test_a_numbered_name_is_typed_into_a_list_and_ends_its_refusal(gm):
    show_form(gm.start("sporebound", "add Rat count=3").window.context, "attack")
    gm.settle()
    form = gm.workspace.side.page
    gm.key("Enter")
    assert form.error.text() == "Who is missing."
    gm.type("rat 3")
    assert form.editors["who"].value() == 3 and not form.error.text()


def _in_the_panel(gm, rules):
    """Where the panel lists Bob."""
    if rules == "sporebound":
        return gm.panel.board, gm.panel.board.tiles[2].center()
    order = gm.panel.play.order
    return order.viewport(), order.visualItemRect(order.item(1)).center()


@pytest.mark.parametrize(
    ("rules", "begun"),
    [
        ("sporebound", "card Ann 2\ncard Bob 5\ncard Rat 9\nreveal"),
        ("d20", "set Ann initiative=9\nset Bob initiative=5\nset Rat initiative=1\ninitiative"),
    ],
)
def test_a_click_in_a_panels_list_is_for_the_form_too(gm, rules, begun):
    gm.start(rules, f"team Us players\nadd Ann team=Us\nadd Bob team=Us\nadd Rat team=Foes\n{begun}").click_row("Rat")
    steps = gm.session.fight.history.done
    gm.key("Ctrl+T")
    gm.type("Slowed")
    gm.click(*_in_the_panel(gm, rules))
    gm.key("Enter")
    assert [each.name for each in gm.session.scene if each.conditions] == ["Bob"]
    assert gm.session.fight.history.done == steps + 1


def test_a_number_after_a_click_replaces_the_amount(gm):
    form = damage_form(gm)
    for name, amount in (("Ann", "4"), ("Bob", "6")):
        gm.click_row(name)
        gm.type(amount)
    assert form.editors["amount"].typed_text() == "6"
