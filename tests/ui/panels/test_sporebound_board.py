from itertools import combinations, count

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea

import resources
from tests import sporebound
from tests.playing import who
from tests.ui import sweep
from tests.ui.panels.menus import choose
from tracker.games.sporebound.actions import Attack, Interact
from ui.panels.sporebound.pages import RARE_VERBS, plain_form
from ui.side.sheet import SheetView
from ui.widgets import Button

THIRTEEN = "add Hero count=5 team=Colony hp=99; add Husk count=8 team=Blight hp=99"
FOUR = "add Ann team=Colony; add Bob team=Colony; add Rot team=Blight; add Mold team=Blight"


@pytest.fixture
def start(gm):
    return lambda script: gm.open(sporebound.play(script).fight)


def cursor(gm):
    return gm.panel.turn.who and gm.session.scene.name(gm.panel.turn.who)


def click_tile(gm, name):
    gm.click(gm.panel.board, gm.panel.board.tiles[who(gm.session.engine, name)].center())


def button(gm, text):
    return gm.button(text, gm.panel)


def test_a_first_and_a_second_round_of_thirteen_stay_within_the_budget(gm, start):
    start(THIRTEEN)
    for number, keys in ((1, "a1"), (2, "aa")):
        gm.gestures = 0
        gm.type("23450" + "234500jk" if number == 1 else "5" * 13)
        gm.key("Enter")
        turns = 0
        while cursor(gm):
            gm.type(keys if number == 2 or turns % 3 else "dd")
            turns += 1
            assert gm.refusal is None
        gm.key("Enter")
        gm.check(f"table round={number + 1}")
        assert turns == 13
        assert gm.gestures <= 65


def test_one_key_takes_back_an_exchange_even_after_a_restart(gm, start):
    start(f"{FOUR}; round Ann=4")
    gm.click(button(gm, "Attack"))
    gm.click(button(gm, "Mold"))
    gm.check("Mold hp=6 flinched=yes")
    gm.launch()
    gm.key("Ctrl+Z")
    gm.check("Mold hp=10 flinched=no")
    assert cursor(gm) == "Ann"


def test_each_card_is_one_key_and_the_cursor_moves_on(gm, start):
    start(FOUR)
    gm.type("10eq")
    assert cursor(gm) == "Mold"
    gm.key("Backspace")
    assert cursor(gm) == "Rot"
    gm.type("aj")
    gm.key("Ctrl+Z")
    assert cursor(gm) == "Mold"
    gm.type("t")
    gm.key("Ctrl+Return")
    gm.check("table steps=Rot/Ann,Mold/Bob")


def test_a_card_is_changed_by_pointing_at_its_owner(gm, start):
    start(FOUR)
    gm.type("234")
    gm.click_row("Ann")
    gm.type("9")
    assert cursor(gm) == "Mold"
    gm.key("Left")
    gm.type("8")
    gm.check("Ann card=9")
    gm.check("Rot card=8")


def test_a_tracked_hand_is_cards_to_click_and_one_key_deals_for_a_team(gm, start):
    start(f"{FOUR}; set Ann hand=2H,5S,KD spent=2H; card Rot 7")
    assert gm.panel.hand.cards == ("5S", "KD")
    gm.type("2")
    assert "no 2 left" in gm.refusal
    gm.click(button(gm, "King of diamonds"))
    gm.type("3d")
    gm.check("Ann card=KD")
    gm.check("Rot card=7")
    assert cursor(gm) is None


def test_the_last_target_is_suggested_and_the_odds_are_told(gm, start):
    start(f"{FOUR}; round Ann=2; attack Ann Mold; end-round force; round Ann=3")
    gm.type("a")
    assert gm.panel.proposal() == Attack(who(gm.session.engine, "Ann"), who(gm.session.engine, "Mold"))
    gm.key("Enter")
    gm.check("Mold hp=5")
    assert gm.panel.proposal() is None


def test_a_target_is_clicked_in_the_roster_or_on_the_board(gm, start):
    start(f"{FOUR}; round Ann=2 Bob=2")
    gm.type("a")
    gm.click_row("Mold")
    gm.type("d")
    click_tile(gm, "Ann")
    gm.check("Mold hp=8")
    gm.check("Ann defense=2")


def test_a_half_declared_step_and_its_question_survive_a_restart(gm, start):
    start(f"{FOUR}; set Rot hp=3 anchors=1; round Ann=5 Bob=5")
    gm.type("a1")
    gm.launch()
    assert cursor(gm) == "Bob"
    assert "attacks Rot" in gm.panel.board.summary(who(gm.session.engine, "Ann"))
    gm.type("p")
    gm.launch()
    gm.type("y")
    gm.check("Rot hp=10 anchors=0")
    gm.type("p")
    gm.check("table steps=")


def test_a_mistyped_card_is_corrected_after_the_reveal(gm, start):
    start(f"{FOUR}; round Ann=5 Bob=9")
    click_tile(gm, "Bob")
    gm.type("c2")
    gm.check("table steps=Bob/Ann/Mold,Rot")
    assert cursor(gm) == "Bob"


@pytest.mark.parametrize(("card", "typed", "becomes"), [("9S", "c8d", "8D"), ("9", "c8h", "8H"), ("9", "c10", "10")])
def test_a_correction_takes_its_suit_and_its_enter_and_plays_nobodys_turn(gm, start, card, typed, becomes):
    start(f"{FOUR}; round Ann=5 Bob={card}")
    click_tile(gm, "Bob")
    gm.type(typed)
    gm.key("Enter")
    gm.check(f"Bob card={becomes}")
    assert gm.session.fight.history.to_undo.title == "Correct Bob's card" and gm.panel.prompt is None


@pytest.mark.parametrize("end", ["Enter", "Escape"])
def test_once_a_correction_is_ended_the_keys_play_again(gm, start, end):
    start(f"{FOUR}; round Ann=5 Bob=9")
    gm.type("c4")
    assert button(gm, "Defend").key == "" and gm.button("Done correcting")
    gm.key(end)
    assert button(gm, "Defend").key == "D"
    gm.type("c3")
    gm.check("Ann card=3")
    gm.key(end, "Enter")
    assert "attacks" in gm.session.fight.history.to_undo.title


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("5 clubs", ["5C"]),
        ("5clubs6spade7h", ["5C", "6S", "7H"]),
        ("6 hearts10 of diamonds", ["6H", "10D"]),
        ("4 of heartsa", ["4H", "A"]),
        ("queenh5", ["QH", "5"]),
        ("7hea", ["7H", None, "A"]),
    ],
)
def test_a_suit_in_words_sets_one_card_and_nothing_else(gm, start, typed, cards):
    start(FOUR)
    gm.type(typed)
    assert [each.sheet.card for each in gm.session.scene if each.sheet.turn == "set"] == cards
    assert gm.panel.pages.form is None and QApplication.focusWidget() is gm.panel


@pytest.mark.parametrize("typed", ["1d", "1h", "12"])
def test_a_one_that_begins_no_ten_is_refused_with_the_key_after_it(gm, start, typed):
    start(FOUR)
    before = gm.session.fight
    gm.type(typed)
    assert gm.session.fight is before and gm.refusal.startswith(f"{typed.upper()} is not a card")
    gm.type("10d")
    assert gm.session.scene.sheet(who(gm.session.engine, "Ann")).card.rank == "10"


def test_a_forbidden_action_says_why_and_can_be_overruled(gm, start):
    start(f"{FOUR}; set Ann vulnerable; round Ann=2 Bob=9")
    assert "already Vulnerable" in button(gm, "Refresh").reason
    assert "no usable Anchor" in button(gm, "Emergency").reason
    click_tile(gm, "Bob")
    assert button(gm, "Attack").reason == "Bob must wait for Ann."
    gm.type("a1")
    gm.click(gm.button("Overrule"))
    gm.check("Rot hp=1")
    assert (cursor(gm), gm.panel.prompt) == ("Ann", None)


def test_a_germ_asks_for_suit_discard_and_targets(gm, start):
    start(f"{FOUR}; set Ann germs=Bark:C:defend,Spines:H:attack; round Ann=9")
    gm.type("g2s412")
    gm.key("Enter")
    gm.check("Rot hp=6")
    gm.check("Mold hp=6")


def test_a_test_is_set_up_and_helped_in_place(gm, start):
    start(f"{FOUR}; round Ann=4 Bob=9")
    gm.type("i")
    gm.type("Force the door")
    gm.key("Tab")
    gm.type("Vault")
    gm.click(gm.panel.pages.form.against)
    gm.type("6")
    ann = who(gm.session.engine, "Ann")
    assert gm.panel.proposal() == Interact(ann, "Force the door", "Vault", test=True, against="6")
    gm.key("Enter")
    gm.type("1")
    gm.key("Enter")
    gm.check("Ann zone=Vault")
    assert QApplication.focusWidget() is gm.panel


def test_moving_carrying_and_heads_are_a_key_and_a_choice(gm, start):
    start(f"{FOUR}; set Bob hp=0; zone Yard; round Ann=2 Rot=3 Mold=4")
    gm.type("i2" + "i1" + "e1")
    gm.check("Ann carrying=Bob")
    gm.check("Rot zone=Yard")
    gm.check("Mold head=Bob escapes_after=2")
    assert "Escapes at the end of round 2" in gm.panel.board.summary(who(gm.session.engine, "Mold"))


def test_a_zone_takes_a_drop_and_shows_its_hazard(gm, start):
    start(f"{FOUR}; zone Hall; zone Yard")
    gm.drag(["Blight"], gm.panel.zones.boxes["Yard"])
    gm.check("Mold zone=Yard")
    gm.click_row("Bob")
    gm.type("z1")
    gm.check("Bob zone=Hall")
    gm.click(button(gm, "Yard · 2"))
    menu = QApplication.activePopupWidget()
    gm.click(menu, menu.actionGeometry(next(each for each in menu.actions() if each.text() == "Hazard 2")).center())
    assert gm.panel.zones.boxes["Yard"].hazard.text() == "2"


def test_removing_a_target_or_the_actor_in_the_middle_of_a_choice(gm, start):
    start(f"{FOUR}; round Ann=2 Bob=3")
    for name, then in (("Rot", "Ann"), ("Ann", "Bob")):
        gm.type("a")
        gm.session.do(f"remove {name}")
        assert (cursor(gm), gm.panel.prompt) == (then, None)


def test_arbitration_is_suggested_and_takes_payments(gm, start):
    start("add Ann hand=2H spent=2H vulnerable; add Rot hand=3C spent=3C vulnerable")
    assert "Arbitration is suggested" in gm.panel.heading.label.text()
    gm.session.do("set Rot hand=4C,9S")
    gm.type("b")
    gm.key("Enter")
    form = gm.panel.pages.form
    assert form.error.text() == "Say what the terms are."
    gm.type("A truce")
    gm.click(form.prices[who(gm.session.engine, "Ann")].damage)
    gm.type("3")
    gm.click(button(gm, "Storyteller forces it"))
    gm.check("Ann hp=7")
    gm.check("Rot spent=4C")
    assert "forced" in gm.session.fight.history.to_undo.log[0].text
    gm.click(button(gm, "Fight on"))
    assert cursor(gm) == "Ann"


def test_an_arbitration_that_hurts_nobody_is_the_last_result_too(gm, start):
    start(f"{FOUR}; arbitrate Truce")
    assert gm.workspace.exchange.result.words.headline.text().startswith("Arbitration, agreed by all players")


def test_a_rare_verb_opens_its_form_on_whoever_is_selected(gm, start):
    start(FOUR)
    gm.click_row("Rot")
    gm.act("sporebound-fall")
    gm.type("45")
    gm.key("Enter")
    gm.check("Rot hp=8")
    assert gm.panel.board.isVisible()


def test_the_sheet_edits_hand_anchors_and_germs(gm, start):
    start(FOUR)
    gm.click_row("Bob")
    gm.workspace.side.show_tab("Sheet")
    gm.settle()
    editors = gm.window.findChild(SheetView).editors
    for editor, text in (("hand", "ah 5s, kd"), ("crisis_anchors", "2"), ("germs", "Spines")):
        editors[editor].setFocus()
        gm.key("Ctrl+A")
        gm.type(text)
        gm.key("Enter")
    gm.click(gm.button("5 of spades", editors["hand"]))
    gm.check("Bob hand=AH,KD crisis_anchors=2 germs=Spines:C:attack")
    gm.click(gm.button("Unlearn Spines"))
    gm.check("Bob germs=")


def test_the_example_is_played_to_its_end_by_keys(gm):
    gm.start("sporebound", resources.path("examples", "sporebound.txt").read_text(encoding="utf-8"))
    assert gm.session.do("set Juniper,Moss,Wren,Alder,Sorrel hp=2")
    gm.session.do("hazard 3")
    while not gm.session.scene.table.announced:
        scene = gm.session.scene
        assert scene.table.round < 5
        if gm.session.fight.pending:
            gm.type("n")
        elif cursor(gm) is None:
            gm.key("Enter")
        else:
            gm.type("d" if not scene.table.revealed else "p" if button(gm, "Attack").reason else "aa")
            if gm.panel.prompt:
                gm.key(*["Esc"] * gm.panel.is_taking_a_name(), "Esc", "P")


def test_the_sheet_draws_every_card_of_a_long_hand(gm, start):
    start("add Ann hand=AH,2H,3H,4H,5H,6H,7H,8H,9H,10H")
    gm.click_row("Ann")
    gm.workspace.side.show_tab("Sheet")
    gm.settle()
    hand = gm.window.findChild(SheetView).editors["hand"].hand
    assert [hand.parentWidget().rect().contains(card.geometry().translated(hand.pos())) for card in hand.widgets] == [
        True
    ] * 10


def test_the_board_follows_the_cursor_but_keeps_its_scroll_through_an_edit(gm, start):
    start("add Husk count=60")
    gm.key("Left")
    bar = gm.panel.findChild(QScrollArea).verticalScrollBar()
    assert bar.value() > bar.maximum() - 10 > 0
    bar.setValue(0)
    gm.session.do('damage "Husk 1" 1')
    assert bar.value() == 0


@pytest.mark.parametrize("cards", ["a234567890jqe", "34657844ejk29", "5555555555555"])
def test_a_revealed_round_of_thirteen_needs_no_scrolling(gm, start, cards):
    start(THIRTEEN)
    gm.type(cards)
    gm.key("Enter")
    assert gm.window.size().toTuple() == (1280, 720)
    assert gm.panel.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    tiles = list(gm.panel.board.tiles.values())
    assert len(tiles) == 13
    assert not any(one.intersects(other) for one, other in combinations(tiles, 2))


def test_the_down_arrow_goes_through_both_columns_in_the_order_of_play(gm, start):
    start(THIRTEEN)
    gm.type("a234567890jqe")
    gm.key("Enter")
    seen = [gm.panel.turn.who]
    for _ in range(12):
        gm.key("Down")
        seen.append(gm.panel.turn.who)
    assert seen == list(gm.session.scene.ids())


def test_a_screen_reader_gets_the_round_the_cursor_and_the_marked_target(gm, start):
    start(f"{FOUR}; set Rot hp=7 vulnerable; round Ann=2 Bob=J Rot=K Mold=Q; pass Ann")
    board = gm.panel.board
    assert board.accessibleDescription() == "Step 2, done: Ann\nStep 11, now: Bob and Rot\nStep 12, next: Mold"
    assert board.spoken.startswith("Bob plays J (8) · 2 to declare\nBob: J, 10/10 HP")
    gm.type("a")
    assert board.spoken.startswith("Whom does Bob attack?\nRot: K, 7/10 HP, Vulnerable")


def test_the_enter_that_sends_a_form_neither_reveals_nor_ends_the_round(gm, start):
    start("add Ann; card Ann 4")
    gm.panel.pages.open_form("Hazard", plain_form(gm.session, RARE_VERBS["Hazard"], ()))
    gm.type("2")
    gm.key("Enter")
    gm.check("table hazard=2 revealed=no")
    gm.key("Enter", "I", "Enter")
    assert gm.session.fight.history.to_undo.title == "Ann interacts"


def test_a_form_outlives_the_removal_of_its_actor(gm, start):
    start(f"{FOUR}; round Ann=2")
    gm.type("i")
    gm.session.do("remove Ann")
    gm.key("Enter")
    assert "no longer" in gm.panel.pages.form.error.text()
    gm.key("Esc")
    assert gm.panel.board.isVisible()


def test_a_round_of_thirteen_with_the_foes_cards_dealt_takes_at_most_30(gm, start, monkeypatch):
    """The worst case: nobody loses a turn, and each player picks a target of their own."""
    monkeypatch.setattr("ui.panels.sporebound.panel.monotonic", count().__next__)
    start(THIRTEEN + "; " + "; ".join(f'set "Husk {n}" hand=5H' for n in range(1, 9)))
    gm.type("55555d")
    gm.key("Enter")
    for hero in range(5):
        gm.type(f"a{hero + 1}")
    gm.key(*["Enter"] * 8)
    assert sum(99 - each.sheet.hp for each in gm.session.scene) == 13 * 5
    gm.key("Enter")
    gm.check("table round=2")
    assert gm.gestures == 26


def test_the_turn_card_shows_what_the_actor_holds_and_its_chips_change_it(gm, start):
    holds = "hidden notes=Limps hand=2H,KS anchors=2 germs=Spines:H:attack"
    start(f"{FOUR}; set Ann {holds}; round Ann=2H")
    card = gm.panel.heading.card
    assert card.chips.texts() == ["Hidden", "2 Anchors", "Spines ♥", "Condition"]
    assert (card.note.words, gm.panel.heading.hand.cards) == ("Note: Limps", ("2H", "KS"))
    gm.click(button(gm, "2 Anchors"))
    choose(gm, "A usable one goes into crisis")
    gm.check("Ann anchors=1 crisis_anchors=1")


def test_a_drop_on_an_opponent_attacks_or_says_why_not(gm, start):
    start(FOUR)
    ann, bob, rot, mold = ((each,) for each in gm.session.scene.ids())
    assert gm.panel.drop_on_opponent(ann, rot).run is None
    gm.type("29")
    gm.key("Ctrl+Return")
    assert gm.panel.drop_on_opponent(bob, rot).label == "Bob must wait for Ann."
    assert gm.panel.drop_on_opponent(ann + bob, mold).label == "Ann attacks Mold"
    gm.drag(["Ann"], gm.panel.board, gm.panel.board.tiles[mold[0]].center())
    gm.check("Mold hp=8")


def test_nothing_says_that_a_resolved_step_still_waits(gm, start):
    start(f"{FOUR}; round Ann=5 Bob=5")
    gm.type("pp")
    assert not any("waiting" in str(line) for step in gm.session.fight.history.past for line in step.log)
    assert not any("waiting" in label.text() for label in gm.window.findChildren(QLabel))


def test_the_buttons_stay_where_they_are_when_the_odds_come_or_a_choice_opens(gm, start):
    start(f"{FOUR}; card Ann 2")
    odds = gm.workspace.exchange.odds
    # On Windows a timer that is due is among the posted events, and would bring the odds too soon.
    odds._timer.blockSignals(True)
    assert gm.session.do("reveal")
    gm.panel.window().layout().activate()
    QApplication.sendPostedEvents()
    odds._timer.blockSignals(False)
    before = gm.panel.heading.geometry()
    assert odds.isHidden()
    odds.refresh()
    gm.type("a")
    assert odds.isVisible() and gm.panel.heading.geometry() == before


def test_a_suit_typed_after_a_rank_is_that_cards_and_deals_to_nobody(gm, start):
    start(f"{FOUR}; team Colony players")
    gm.type("7")
    assert button(gm, "Deal team").key == ""
    gm.type("d4h10d")
    for claim in ("Ann card=7D", "Bob card=4H", "Rot card=10D", "Mold card=none"):
        gm.check(claim)
    assert (cursor(gm), button(gm, "Deal team").key) == ("Mold", "D")


def test_d_after_the_players_bare_ranks_deals_to_the_foes(gm, start):
    start(f"{FOUR}; team Colony players")
    gm.type("74d")
    gm.check("Bob card=4")
    assert cursor(gm) is None


def test_a_suit_is_held_against_a_tracked_hand(gm, start):
    start(f"{FOUR}; team Colony players; set Ann hand=9H,9S,5C")
    gm.type("2d")
    assert (cursor(gm), gm.refusal[:17]) == ("Ann", "Ann has no 2♦ lef")
    gm.type("9s")
    gm.check("Ann card=9S")


def test_foes_in_other_zones_are_offered_as_a_ruling_and_none_is_suggested(gm, start):
    start(f"{FOUR}; set Bob,Rot,Mold zone=Hall; round Ann=4")
    assert "no Zone" in gm.panel.board.summary(who(gm.session.engine, "Ann"))
    gm.key("A")
    assert gm.panel.proposal() is None
    assert "Attack anyway?" in gm.panel.prompt.title and button(gm, "Rot").reason is None
    gm.key("1")
    gm.check("Rot hp=6")
    assert gm.session.fight.history.to_undo.forced


def test_the_turn_card_offers_no_key_while_a_question_has_the_keyboard(gm, start):
    start(f"{FOUR}; set Rot hp=2 anchors=1; round Ann=4")
    gm.key("A", "1")
    assert gm.session.fight.pending
    assert not sweep.shown(gm.panel.heading, Button)


@pytest.mark.parametrize(
    ("typed", "key", "germ", "refusal"),
    [
        ("Barbs (Clubs, defend)", "Enter", "Barbs:C:defend", ""),
        ("Barbs (Clubs, defend)", None, "Barbs:C:defend", ""),
        ("Barbs (Clubs, defend)", "Esc", "Spines:H:attack", ""),
        ("Barbs", None, "Spines:H:attack", 'Not saved: Germ. "Barbs" is not a Germ'),
    ],
)
def test_what_is_typed_at_a_chip_is_saved_or_refused_aloud_unless_esc_takes_it_back(
    gm, start, typed, key, germ, refusal
):
    steps = start(f'{FOUR}; learn Ann "Spines (Hearts, attack)"').session.fight.history.done
    gm.click(button(gm, "Spines"))
    gm.type(typed)
    gm.key(key) if key else QApplication.activePopupWidget().close()
    assert QApplication.activePopupWidget() is None
    assert gm.session.scene.sheet(who(gm.session.engine, "Ann")).germs == (germ,)
    assert gm.session.fight.history.done == steps + germ.startswith("Barbs")
    assert (gm.refusal or "").split(": write")[0] == refusal


@pytest.mark.parametrize("line", ["reveal", "arbitrate Truce"])
def test_the_arbitration_form_closes_once_its_moment_has_passed(gm, start, line):
    start(FOUR)
    gm.type("b")
    gm.type("Terms")
    gm.session.do("card Ann 5")
    assert gm.panel.pages.form.terms.text() == "Terms"
    gm.session.do(line)
    gm.settle()
    assert gm.panel.pages.form is None
    assert gm.panel.board.isVisible()


@pytest.mark.parametrize("line", ["pass Ann", "undo"])
def test_the_interact_form_closes_with_its_turn(gm, start, line):
    start(f"{FOUR}; card Ann 2; reveal")
    gm.type("i")
    assert gm.panel.pages.form
    gm.session.do(line)
    gm.settle()
    assert gm.panel.pages.form is None


@pytest.mark.parametrize(("zone", "slip"), [("Brige 1", True), ("Bridge 2", False), ("Cellar", False)])
def test_a_new_zone_that_looks_like_a_slip_is_noticed(gm, start, zone, slip):
    start(f'{FOUR}; set Ann zone="Bridge 1"')
    gm.line(f'set Rot zone="{zone}"')
    assert gm.window.context.notices.messages() == ['"Brige 1" is a new Zone. Did you mean "Bridge 1"?'] * slip
    gm.key("Ctrl+Z")
    gm.check("Rot zone=none")
    assert not gm.window.context.notices.messages()


def test_a_zone_is_renamed_from_its_menu(gm, start):
    start(f"{FOUR}; zone Brige Ann,Rot")
    gm.click(button(gm, "Brige"))
    gm.type("Bridge")
    gm.key("Enter")
    gm.check("Rot zone=Bridge")
    assert list(gm.panel.zones.boxes) == ["Bridge"]


def test_a_misspelt_zone_is_mended_at_one_press(gm, start):
    start(f"{FOUR}; zone Yard Ann")
    gm.line("set Rot,Mold zone=Yrad")
    gm.line("damage Ann 1")
    gm.click(gm.button("Use Yard"))
    gm.check("Mold zone=Yard")
    assert list(gm.panel.zones.boxes) == ["Yard"] and not gm.window.context.notices.messages()


def test_those_in_no_zone_are_counted_and_placed_together(gm, start):
    start(f"{FOUR}; zone Yard Ann,Bob")
    gm.click(strays := button(gm, "In no Zone · 2"))
    choose(gm, "Put ")
    gm.check("Mold zone=Yard")
    assert not strays.isVisible()


def test_once_suits_are_typed_d_after_a_rank_is_diamonds_and_a_second_d_deals(gm, start):
    start("team P players; add Ann team=P; add Bob team=P; add Rot team=Q")
    gm.type("5h3d")
    gm.check("Bob card=3D")
    gm.check("Rot card=none")
    gm.type("d")
    assert gm.session.scene.sheet(3).card is not None


def test_a_right_click_on_a_tile_offers_to_correct_its_card(gm, start):
    start(f"{FOUR}; round Ann=2 Bob=5 Rot=9 Mold=10")
    board = gm.panel.board
    point = board.tiles[who(gm.session.engine, "Rot")].center()
    QApplication.sendEvent(board, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, board.mapToGlobal(point)))
    choose(gm, "Correct the card")
    gm.type("7")
    assert gm.session.scene.sheet(who(gm.session.engine, "Rot")).card == "7"


def test_an_emergency_refresh_shows_whole_while_the_next_is_asked(gm, start):
    start("add Pal count=2 hp=2 max_hp=9 anchors=2 hand=2,3,4 spent=2; add Rot team=Blight")
    gm.line('damage "Pal 1","Pal 2" 5')
    gm.line("answer yes")
    first, second = (each.sheet for each in list(gm.session.so_far)[:2])
    assert gm.session.fight.pending
    assert [(each.hp, each.anchors, len(each.left)) for each in (first, second)] == [(9, 1, 3), (0, 2, 2)]


def test_an_amended_card_of_a_shared_step_is_named_for_its_owner(gm, start):
    start(f"{FOUR}; round Ann=2 Bob=5 Rot=2 Mold=10; attack Ann Rot; attack Rot Ann; amend cards=3,?")
    assert gm.session.fight.history.to_undo.log[0].text == "Amended: Ann's card"


def test_a_reveal_names_those_who_could_have_set_a_card(gm, start):
    start(f"{FOUR}; set Mold hand=2 spent=2; card Ann 5; card Bob none")
    gm.key("Ctrl+Return")
    assert gm.window.context.notices.messages() == ["Rot had set no card, which counts as an empty hand."]


def test_a_misspelt_target_is_refused_and_can_be_typed_anew(gm, start):
    start(f"{FOUR}; round Ann=2 Bob=5 Rot=9 Mold=10")
    gm.type("amlod")
    gm.key("Enter")
    assert "Mlod" in gm.refusal
    gm.type("mo")
    gm.key("Enter")
    gm.check("Mold hp=8")


def test_the_question_tells_of_the_blow_that_it_is_about(gm, start):
    start(f"{FOUR}; set Ann hp=1 anchors=1; round Ann=9 Bob=9 Rot=5 Mold=5; attack Rot Ann")
    gm.line("attack Mold Bob")
    assert gm.session.fight.pending and "Rot" in gm.workspace.question.so_far.text()


def test_a_step_with_two_attackers_has_a_headline_for_both(gm, start):
    start(f"{FOUR}; set Bob hp=3; round Ann=9 Bob=9 Rot=5 Mold=5; attack Rot Ann; attack Mold Bob")
    words = gm.workspace.exchange.result.words
    assert words.headline.text() == "Ann takes 5 and Bob takes 5"
    assert words.lines[0].text().startswith("Bob is incapacitated")
