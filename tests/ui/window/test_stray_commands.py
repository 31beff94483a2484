"""A command typed without Ctrl+K."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit

from tests.playing import who
from tests.ui.library.test_page import library
from tests.ui.phones.browser import until
from tracker.server import listener
from ui.window import stray_commands

PAIR = "team Heroes players dice=app\nadd Ann team=Heroes hp=30\nadd Bob team=Gang hp=30\n"
FIGHTS = {
    "qags": PAIR + "pair Ann Bob",
    "highcard": "add Ann\nadd Bob",
    "sporebound": PAIR,
    "d20": PAIR + "initiative",
}
UNDER_WAY = {
    "qags": "melee Ann Bob rolls=5,3\nend-round\nteam Heroes dice=typed",
    "highcard": "combat Ann Bob\ndeal\nresolve\ncombat Ann Bob",
    "sporebound": "card Ann 5\ncard Bob 9\nreveal",
}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(stray_commands, "monotonic", lambda: now[0])
    return now


def type_(gm, text):
    """An open menu gets the keys, as it does from a real keyboard."""
    for letter in text:
        gm._focused = lambda: QApplication.activePopupWidget() or QApplication.focusWidget() or gm.window
        gm.type(letter)


def typed_in_the_panel(gm):
    return [box.text() for box in gm.panel.findChildren(QLineEdit) if box.text() and box.isVisible()]


@pytest.mark.parametrize(("rules", "more"), [*((rules, "") for rules in FIGHTS), *UNDER_WAY.items()])
def test_every_verb_ends_up_in_the_command_bar_and_changes_nothing(gm, rules, more):
    gm.start(rules, f"{FIGHTS[rules]}\n{more}")
    before, proposal, bar = gm.session.fight, gm.panel.proposal(), gm.window.command_bar.entry
    for verb in gm.session.rules.verbs:
        type_(gm, f"{verb} A")
        fight = gm.session.fight
        assert (bar.text(), bar.hasFocus(), QApplication.activePopupWidget()) == (f"{verb} A", True, None)
        assert (fight.encounter, fight.history.past, fight.pending) == (before.encounter, before.history.past, None)
        assert (gm.panel.proposal(), typed_in_the_panel(gm)) == (proposal, []), verb
        gm.key("Escape")


def test_the_line_runs_and_the_gm_is_told_what_was_taken_back(gm):
    gm.start("qags", FIGHTS["qags"])
    gm.click_row("Ann")
    gm.workspace.roster.setFocus()
    type_(gm, "remove Bob")
    (notice,) = gm.window.context.notices.messages()
    assert "Taken back: Ann fights Bob" in notice
    gm.key("Enter")
    assert [each.name for each in gm.session.scene] == ["Ann"]
    assert gm.session.scene.sheet(who(gm.session.engine, "Ann")).hp == 30


def test_letters_with_a_pause_between_them_are_play_keys(gm, clock):
    gm.start("qags", FIGHTS["qags"])
    for letter in "shoot":
        clock[0] += 2
        type_(gm, letter)
    assert gm.window.command_bar.entry.text() == ""


def test_a_verb_in_a_text_box_stays_there(gm):
    gm.start("qags", FIGHTS["qags"])
    gm.key("Ctrl+F")
    type_(gm, "shoot")
    assert QApplication.focusWidget().text() == "shoot" and gm.window.command_bar.entry.text() == ""


def test_a_phones_step_in_between_is_not_taken_back(gm):
    gm.start("qags", FIGHTS["qags"])
    type_(gm, "sh")
    gm.session.engine.do("damage Ann 3")
    gm.session.catch_up(by_phone=True)
    type_(gm, "oot")
    assert gm.session.scene.sheet(who(gm.session.engine, "Ann")).hp == 27
    assert gm.window.command_bar.entry.text() == "shoot"


@pytest.mark.parametrize(
    ("more", "line"), [("", "hit Bob 3"), ("", "wound Bob 3"), (UNDER_WAY["sporebound"], "hurt Bob 3")]
)
def test_a_wrongly_guessed_verb_is_refused_and_changes_nothing(gm, more, line):
    before = gm.start("sporebound", FIGHTS["sporebound"] + more).session.fight.encounter
    type_(gm, line)
    gm.key("Enter")
    assert gm.session.fight.encounter == before and "has no verb" in gm.window.command_bar.suggestions.note


def test_cards_with_spaces_between_them_are_cards(gm):
    gm.start("sporebound", PAIR + "add Cy")
    type_(gm, "ah ks qd ")
    gm.check("Cy card=QD")


def test_words_for_a_box_that_a_letter_has_opened_stay_there(gm):
    gm.start("qags", FIGHTS["qags"])
    type_(gm, "esmall pointy")
    assert typed_in_the_panel(gm) == ["small pointy"]


def test_a_question_that_the_first_letter_answered_is_asked_again(gm):
    before = gm.start("highcard", "add Ann\nadd Bob card=3\ncombat Ann Bob\nresolve").session.fight
    type_(gm, "add Orc")
    fight = gm.session.fight
    assert (fight.encounter, fight.pending) == (before.encounter, before.pending)
    assert gm.window.command_bar.entry.text() == "add Orc"


def test_play_goes_on_after_the_line(gm):
    gm.start("sporebound", PAIR)
    type_(gm, "damage Bob 3")
    gm.key("Enter", "5")
    gm.check("Ann card=5")


def test_a_search_of_the_library_is_no_command(gm):
    page = library(gm.start("qags", FIGHTS["qags"]))
    page.findChild(QAbstractItemView).setFocus()
    type_(gm, "shooter")
    assert gm.window.command_bar.entry.text() == ""


@pytest.mark.parametrize(("words", "hp"), [("nat 20 14", 16), ("crit 14", 16), ("fire 9", 21), ("slashing 9", 21)])
def test_what_a_d20_player_calls_out_goes_to_the_total_box(gm, words, hp):
    gm.start("d20", PAIR + "initiative rolls=20,1").click_row("Bob")
    past = gm.session.fight.history.past
    type_(gm, words)
    assert (typed_in_the_panel(gm), gm.session.fight.history.past) == ([words], past)
    gm.key("Enter")
    gm.check(f"Bob hp={hp}")


def test_a_misspelt_verb_in_d20_still_goes_to_the_command_bar(gm):
    gm.start("d20", FIGHTS["d20"])
    type_(gm, "atack Ann")
    assert (gm.window.command_bar.entry.text(), typed_in_the_panel(gm)) == ("atack Ann", [])


@pytest.mark.parametrize(("words", "hp"), [("crit 11", 9), ("cure wounds 7", 27), ("heal 7", 27), ("nat 1", 20)])
def test_words_stay_in_the_total_box_that_was_clicked(gm, words, hp):
    gm.start("d20", PAIR + "initiative rolls=20,1\ndamage Bob 10").click_row("Bob")
    gm.click(gm.panel.play.box)
    type_(gm, words)
    assert typed_in_the_panel(gm) == [words]
    gm.key("Enter")
    gm.check(f"Bob hp={hp}")
    assert not typed_in_the_panel(gm)


def test_what_the_letters_were_refused_for_is_not_left_standing(gm):
    gm.start("d20", FIGHTS["d20"])
    type_(gm, "heal")
    assert gm.refusal
    type_(gm, " ")
    assert not gm.refusal


def test_enter_takes_the_spelling_that_the_bar_suggests_and_only_then_runs_it(gm):
    gm.start("qags", "add Bram hp=10").line("damge Barm 3")
    gm.key("Enter")
    gm.check("Bram hp=10")
    gm.key("Enter")
    gm.check("Bram hp=7")


def test_a_second_enter_on_a_refused_line_does_not_undo_the_step_of_that_name(gm):
    gm.start("qags", "add Bram hp=10\ndamage Bram 3").line("damage Bram")
    gm.key("Enter")
    gm.check("Bram hp=7")


def test_the_arrows_work_in_a_menu_that_a_letter_has_opened(gm):
    gm.start("d20", FIGHTS["d20"]).key("M")
    menu = QApplication.activePopupWidget()
    QTest.keyClick(menu, Qt.Key.Key_Down)
    assert menu.activeAction() is menu.actions()[0]
    menu.close()


@pytest.mark.parametrize("typed", ["greta", "grtea", "pepper"])
def test_a_name_typed_at_the_play_keys_spends_no_turns(gm, typed):
    cast = (("Greta", 2), ("Pepper", 3), ("Rat", 4), ("Imp", 5), ("Bat", 6))
    script = "".join(f"add {name} team=Team{card % 2}\ncard {name} {card}\n" for name, card in cast)
    before = gm.start("sporebound", f"{script}reveal").session.fight.encounter
    type_(gm, typed)
    gm.key("Return")
    assert gm.session.fight.encounter == before


@pytest.mark.parametrize("rules", ["qags", "highcard", "sporebound"])
@pytest.mark.parametrize("line", ["rename Ann Anna", "reveal Bob", "delete Bob"])
def test_another_word_for_a_verb_ends_up_in_the_command_bar_too(gm, rules, line):
    before = gm.start(rules, f"{FIGHTS[rules]}\n{UNDER_WAY[rules]}").session.fight
    type_(gm, line)
    assert gm.window.command_bar.entry.text() == line and gm.session.fight.encounter == before.encounter


def test_a_word_that_has_rolled_and_then_opened_a_menu_is_taken_back(gm):
    before = gm.start("qags", f"{FIGHTS['qags']}\n{UNDER_WAY['qags']}").session.fight
    type_(gm, "ramble on")
    assert gm.window.command_bar.entry.text() == "ramble on" and gm.session.fight.encounter == before.encounter


@pytest.mark.parametrize("rules", ["qags", "sporebound", "highcard"])
@pytest.mark.parametrize("name", ["Sniper", "Duke", "Rat 2", "Greta"])
@pytest.mark.parametrize("by_key", [True, False])
def test_a_name_typed_at_the_roster_selects_its_row_and_plays_nothing(gm, rules, name, by_key):
    more = "add Sniper team=Gang\nadd Duke team=Gang\nadd Rat count=2 team=Gang\nadd Greta team=Gang"
    gm.start(rules, f"{FIGHTS[rules]}\n{more}")
    gm.key("Ctrl+1") if by_key else gm.roster.setFocus()
    before = gm.session.fight.encounter
    type_(gm, name)
    assert gm.session.fight.encounter == before and gm.roster.hasFocus()
    assert gm.session.selection == (who(gm.session.engine, name),)


def test_enter_after_a_name_at_the_roster_chooses_them(gm):
    gm.start("highcard", "add Ann\nadd Sniper").key("Ctrl+1")
    type_(gm, "sniper")
    gm.key("Enter")
    assert gm.panel.involved() == [who(gm.session.engine, "Sniper")]


def test_a_search_after_the_rosters_key_plays_nothing_even_for_a_moment(gm, clock):
    gm.start("qags", f"{FIGHTS['qags']}\nadd Thug count=2 team=Gang").key("Ctrl+1")
    steps = []
    gm.session.changed.connect(lambda: steps.append(gm.session.fight))
    type_(gm, "t")
    clock[0] += 2
    type_(gm, "hug 2")
    assert not steps and gm.session.selection == (who(gm.session.engine, "Thug 2"),)
    clock[0] += 2
    type_(gm, "r")
    assert steps


def test_a_search_that_is_misspelt_or_left_by_esc_keeps_the_typed_die(gm):
    gm.start("qags", f"{FIGHTS['qags']}\nteam Heroes dice=typed\nadd Thug count=2 team=Gang").type("12")
    gm.key("Ctrl+1")
    type_(gm, "tug 2")
    gm.key("Enter")
    assert gm.refusal == 'Nobody is called "tug 2".'
    gm.key("Ctrl+1")
    type_(gm, "thug")
    gm.key("Esc")
    assert gm.panel.board.left.die.text() == "12"


def test_a_name_that_is_taken_back_leaves_no_rank_waiting_for_its_suit(gm):
    gm.start("sporebound", "add Moss hand=5H,9S\nadd Gardener").roster.setFocus()
    type_(gm, "gardener")
    assert not gm.panel.suits.is_suit("H", None)


AMBUSH = PAIR + "pair Bob Ann\nset Bob hidden\nunhide-on-action yes\nteam Heroes health=numbers"


def watched_views(gm):
    gm.key("F5")
    show, seen = gm.window.projector.show, []
    show.view_changed.connect(lambda: seen.append(show.view))
    return seen


def test_players_see_nothing_of_what_a_word_s_letters_made_a_hidden_foe_do(gm):
    seen = watched_views(gm.start("qags", AMBUSH))
    type_(gm, "remo")
    assert not gm.session.scene[who(gm.session.engine, "Bob")].hidden
    type_(gm, "ve")
    assert gm.session.scene[who(gm.session.engine, "Bob")].hidden and seen == []
    assert not gm.window.projector.show.curtain


def test_nor_do_the_phones(gm, monkeypatch):
    monkeypatch.setattr(listener, "USUAL_PORT", 0)
    gm.start("qags", AMBUSH).act("phones")
    gm.key("Esc", "Ctrl+2")
    server, sent = gm.window.phones.hosting.server, []
    monkeypatch.setattr(server, "show", lambda showing: sent.append(showing.views.view))
    type_(gm, "remove")
    assert "Taken back" in gm.window.context.notices.messages()[-1]
    assert sent and not any("Bob" in str(view) for view in sent)


@pytest.mark.parametrize("then", ["a pause", "Escape"])
def test_a_play_key_s_step_reaches_the_players_after_all(gm, then):
    seen = watched_views(gm.start("qags", AMBUSH))
    type_(gm, "r")
    until(lambda: seen) if then == "a pause" else gm.key(then)
    assert "Bob" in str(seen[-1])


def test_with_nobody_hidden_it_reaches_them_at_once(gm):
    seen = watched_views(gm.start("qags", FIGHTS["qags"]))
    type_(gm, "r")
    assert seen[-1].result


@pytest.mark.parametrize("rules", FIGHTS)
def test_esc_puts_a_refusal_away(gm, rules):
    gm.start(rules, FIGHTS[rules]).key("Ctrl+1")
    gm.session.do("remove Zed")
    assert "Zed" in gm.refusal
    gm.key("Esc")
    assert not gm.refusal


@pytest.mark.parametrize("name", ["Wren", "Mara", "Rotling 2"])
def test_a_name_and_a_card_set_that_card(gm, name):
    gm.start("sporebound", "add Tobin\nadd Wren\nadd Mara\nadd Rotling count=2")
    type_(gm, f"{name.lower()} 3c")
    gm.key("Enter")
    assert {each.name: each.sheet.card for each in gm.session.scene if each.sheet.card} == {name: "3C"}
