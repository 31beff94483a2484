import pytest
from PySide6.QtCore import QPoint

from tests.playing import who
from tests.ui.panels.menus import choose
from tracker.players.view import player_view
from ui.panels.highcard import page

DUEL = "add Ann card=9\nadd Bob card=3\nadd Cy card=K"
CROWD = "add Hero count=5 team=Heroes card=4\nadd Thug count=8 team=Thugs card=2"


def test_a_duel_takes_at_most_five_gestures_even_with_both_cards_unknown(gm):
    gm.start("highcard", "add Ann\nadd Bob")
    gm.click_row("Ann")
    gm.click_row("Bob")
    gm.key("Return", "T", "Q")
    gm.check("table winner=Bob totals=10,12")
    assert gm.gestures <= 5
    gm.key("Ctrl+Z")
    gm.check("table winner=none")


def test_five_against_eight_takes_at_most_eight_gestures(gm):
    gm.start("highcard", CROWD + '\nset "Hero 4" card=K')
    left, right = gm.panel.sides
    gm.drag(["Heroes"], left)
    gm.drag(["Thugs"], right)
    gm.click(gm.button("Hero 4", left))
    gm.click(gm.button("Thug 2", right))
    assert (left.total.text(), right.total.text()) == ("17", "9")
    gm.click(gm.panel.main)
    gm.check('table winner="Hero 4" totals=17,9')
    assert gm.gestures <= 8
    assert (left.total.text(), left.sum.text()) == ("17", "K (13) + 4 supporters = 17")
    gm.type("Sit down")
    gm.key("Return")
    gm.check('"Thug 8" order="Sit down"')
    assert gm.refusal is None


def test_supporters_join_change_sides_and_withdraw_during_the_count(gm):
    gm.start("highcard", DUEL + "\ncombat Ann Bob").click_row("Cy")
    gm.key("1")
    gm.check("table sides=Ann,Cy/Bob")
    gm.drag(["Cy"], gm.panel.sides[1])
    gm.check("table sides=Ann/Bob,Cy")
    gm.key("W")
    gm.check("table sides=Ann/Bob")


def test_the_count_goes_by_hand(gm):
    gm.start("highcard", DUEL + "\ncombat Ann Bob")
    for count in (1, 2, 3):
        gm.key("C")
        assert gm.panel.lamps.count == count
    gm.check("table winner=Ann")


def test_a_timed_count_resolves_by_itself_and_an_undo_stops_it(gm, qtbot, monkeypatch):
    monkeypatch.setattr(page, "BEAT_MS", 10_000)
    gm.start("highcard", DUEL + "\ncombat Ann Bob\ncount").key("T")
    assert gm.panel.timed.isChecked()
    gm.key("Ctrl+Z")
    assert not gm.panel.timed.isChecked()
    monkeypatch.setattr(page, "BEAT_MS", 5)
    gm.start("highcard", DUEL + "\ncombat Ann Bob").key("T")
    qtbot.waitUntil(lambda: gm.session.scene.table.resolved)
    gm.check("table winner=Ann")


def test_a_forbidden_fight_says_why_and_offers_the_ruling(gm):
    gm.start("highcard", "add Pot card=8 object\nadd Ann card=2")
    gm.drag(["Pot"], gm.panel.sides[0])
    gm.click_row("Ann")
    assert "never calls combat" in gm.panel.main.reason
    gm.click(gm.panel.main)
    gm.click(gm.button("Overrule"))
    assert gm.session.fight.history.to_undo.forced
    assert gm.refusal is None


def test_one_enter_too_many_answers_no_card(gm):
    gm.start("highcard", "add Ann\nadd Bob card=3\ncombat Ann Bob").key("Return", "Return", "Space")
    gm.check("pending yes")


def test_after_a_win_the_next_fight_can_be_drafted_by_keys_alone(gm):
    gm.start("highcard", DUEL + "\ncombat Ann Bob").key("Return", "X", "Escape")
    assert gm.panel.order.text() == ""
    gm.key("Ctrl+1", "End", "1", "Ctrl+1", "Up", "2", "Return")
    gm.check("table winner=Cy")


def test_a_duel_from_nothing_selected_takes_three_gestures_and_is_one_step(gm):
    gm.start("highcard", DUEL)
    for winner, loser in (("Ann", "Bob"), ("Ann", "Bob"), ("Cy", "Ann")):
        gm.gestures, steps = 0, gm.session.fight.history.done
        gm.click_row(winner)
        gm.click_row(loser)
        gm.key("Return")
        gm.check(f"table winner={winner}")
        assert (gm.gestures, gm.session.fight.history.done) == (3, steps + 1)
        assert gm.panel.sides[0].caption.text() == "Wins"


def test_each_side_has_its_own_mark_while_drafted_and_during_the_count(gm):
    gm.start("highcard", DUEL + "\nadd Di")
    for name, key in (("Ann", "1"), ("Bob", "2"), ("Cy", "1"), ("Di", "2")):
        gm.click_row(name)
        gm.key(key)
    drafted = dict(gm.panel.marks())
    assert sorted((chip.icon, chip.text) for chip in drafted.values()) == [
        *(("shield", "Is pointed at"), ("shield", "for Bob"), ("sword", "Calls combat"), ("sword", "for Ann"))
    ]
    gm.key("P")
    gm.check("table sides=Ann,Cy/Bob,Di winner=none")
    scene = gm.session.scene
    assert not gm.panel.marks()
    assert {who: scene.rules.glance(scene, who).chips[0] for who in scene.ids()} == drafted


def test_a_standing_order_shows_on_the_card_and_one_key_deals(gm):
    gm.start("highcard", 'add Ann order="Sit down" notes=Sly\nadd Guest count=3')
    gm.click_row("Ann")
    side = gm.panel.sides[0]
    assert (side.order.words, side.note.words, side.total.text()) == ("Must obey: Sit down", "Note: Sly", "?")
    gm.key("D")
    assert all(each.sheet.card for each in gm.session.scene) and side.total.text().isdigit()


def test_a_drop_on_an_opponent_calls_combat_or_joins_the_other_side(gm):
    gm.start("highcard", DUEL + "\nadd Pot object")
    ann, bob, cy, pot = ((who,) for who in gm.session.scene.ids())
    assert gm.panel.drop_on_opponent(pot, ann).run is None
    for dragged, target, label in ((ann, bob, "Ann calls combat on Bob"), (cy, ann, "Cy supports Bob")):
        drop = gm.panel.drop_on_opponent(dragged, target)
        assert drop.label == label
        drop.run()
    gm.check("table sides=Ann/Bob,Cy")


def test_an_object_that_is_clicked_first_is_the_one_pointed_at(gm):
    gm.start("highcard", DUEL + "\nadd Teapot card=7 object=yes").click_row("Teapot")
    gm.click_row("Ann")
    gm.key("Enter")
    gm.check("table sides=Ann/Teapot winner=Ann")


def test_no_button_shows_a_letter_that_the_orders_box_would_take(gm):
    gm.start("highcard", DUEL + "\nadd Dee\ncombat Ann Bob").key("Enter")
    buttons = (gm.panel.count, gm.panel.timed, gm.panel.deal)
    assert [each.key for each in buttons] == ["", "", ""]
    gm.key("Esc")
    assert [each.key for each in buttons] == ["C", "T", "D"]
    assert all(each.reason for each in (gm.panel.count, gm.panel.timed)) and not gm.panel.off.key


def test_a_suit_typed_after_a_rank_deals_no_card_and_gives_no_order(gm):
    gm.start("highcard", "add Ann\nadd Bob\ncombat Ann Bob").key("Enter", "7", "D")
    assert gm.session.fight.pending.question.prompt == "Bob's card?"
    gm.key("9", "H", "Enter")
    gm.check("table winner=Bob order=none")


def test_the_order_is_typed_at_once_although_join_was_clicked_last(gm):
    gm.start("highcard", "add Ann card=K\nadd Bo card=2\nadd Cy card=5")
    for name in ("Ann", "Bo", "Cy"):
        gm.click_row(name)
    gm.click(gm.panel.sides[0].join)
    gm.key("Enter")
    gm.type("Fall back")
    gm.key("Enter")
    gm.check('table winner=Ann order="Fall back"')


def test_the_last_result_of_a_deal_is_about_all_its_cards(gm):
    gm.start("highcard", "add Guard count=3").key("D")
    assert gm.session.fight.history.steps[-1].log[0].text == "3 cards are dealt"


def test_an_order_that_was_left_half_typed_is_not_given_by_the_next_winner(gm):
    gm.start("highcard", DUEL + "\ncombat Ann Bob").key("Enter")
    gm.type("Sit do")
    gm.session.do("set Cy notes=Late")
    assert gm.panel.order.text() == "Sit do"
    gm.session.do("combat Cy Bob")
    gm.key("Enter", "Enter")
    gm.check("table winner=Cy order=none")


def test_a_click_in_the_roster_does_not_lose_a_typed_order(gm):
    gm.start("highcard", "add Ann card=K\nadd Bo card=2\nadd Cy card=5")
    for name in ("Ann", "Bo"):
        gm.click_row(name)
    gm.key("Return")
    gm.type("Kneel")
    gm.click_row("Cy")
    assert "order that you typed" in gm.refusal
    gm.key("Return")
    gm.check("Bo order=Kneel")


def test_the_key_for_changing_a_card_is_not_shown_while_it_would_be_typed(gm):
    gm.start("highcard", "add Ann card=K\nadd Bo card=2\ncombat Ann Bo").key("Enter")
    change = gm.workspace.exchange.result.change
    assert gm.panel.order.hasFocus() and change.key == ""
    gm.key("Esc")
    assert change.key == "F"


def fight(gm, left, right):
    gm.click_row(left)
    gm.click_row(right)
    gm.key("Return")


def test_an_undone_fight_is_ready_again_for_a_forgotten_supporter(gm):
    fight(gm.start("highcard", DUEL), "Ann", "Bob")
    gm.key("Escape", "Ctrl+Z")
    gm.click_row("Cy")
    gm.key("2", "Return")
    gm.check("table sides=Ann/Bob,Cy totals=9,4")


@pytest.mark.parametrize(("keys", "ready"), [("Z", ["Cy", "Bob"]), ("ZZ", ["Ann", "Bob"]), ("ZZZ", []), ("ZZY", [])])
def test_only_the_fight_that_was_undone_last_is_ready(gm, keys, ready):
    gm.start("highcard", DUEL)
    for left in ("Ann", "Cy"):
        fight(gm, left, "Bob")
        gm.key("Escape")
    gm.key(*({"Z": "Ctrl+Z", "Y": "Ctrl+Shift+Z"}[key] for key in keys))
    assert [gm.session.scene.name(who) for who in gm.panel.marks()] == ready


@pytest.mark.parametrize(("typed", "order"), [("fQ", "none"), ("f 10h", "none"), ("Face", "Face")])
def test_the_keys_that_amend_a_card_are_not_given_as_an_order(gm, typed, order):
    fight(gm.start("highcard", DUEL), "Ann", "Bob")
    gm.type(typed)
    gm.key("Return")
    gm.check(f"Bob order={order}")
    if order == "none":
        assert "press F again" in gm.refusal
        gm.type("f2")
        gm.key("Return")
        gm.check("table winner=Bob")


def test_a_typed_order_is_not_left_behind_unasked(gm):
    gm.start("highcard", DUEL).click_row("Ann")
    gm.click_row("Bob")
    gm.key("Enter")
    gm.type("Kneel")
    assert not gm.window.files.close()
    gm.key("Enter")
    gm.check("Bob order=Kneel")
    assert not gm.window.context.notices.banner("file") and gm.window.files.close()


def test_a_forgotten_supporter_is_added_and_taken_out_under_sides(gm):
    gm.start("highcard", f"{DUEL}\ncombat Ann Bob now")
    for path, totals in ((("Bob was also supported by", "Cy"), "9,4"), (("Did not support", "Cy"), "9,3")):
        gm.click(gm.button("Change the sides"))
        choose(gm, *path)
        gm.check(f"table totals={totals}")


def test_a_supporter_who_is_taken_out_after_three_amends_the_result(gm):
    gm.start(
        "highcard",
        f"{DUEL}\ncombat Ann Bob backers=Cy now\ncombat Ann Bob opponents=Cy now\namend back=1 cards=9H force",
    )
    gm.button("Cy", gm.panel).customContextMenuRequested.emit(QPoint())
    gm.check("table totals=9,3")
    assert gm.session.fight.history.to_undo.amends


def test_an_order_is_made_secret_as_it_is_given_and_the_next_is_not(gm):
    gm.start("highcard", DUEL).act("player-screen")
    for order, secret in (("Kneel", True), ("Dance", False)):
        gm.click_row("Ann")
        gm.click_row("Bob")
        gm.key("Enter")
        if secret:
            gm.click(gm.panel.secret)
        gm.type(order)
        gm.key("Enter")
        gm.check(f"Bob order={order}")
        assert (order not in repr(gm.window.projector.show.view)) == secret


def begin_a_secret_order(gm):
    gm.start("highcard", "add Ann card=4\nadd Bob card=3\nadd Cy card=K").act("player-screen")
    gm.click_row("Ann")
    gm.click_row("Bob")
    gm.key("Enter")
    gm.click(gm.panel.secret)
    gm.type("Burn the dia")


@pytest.mark.parametrize("supported", [None, "Ann", "Bob"])
def test_an_order_keeps_its_words_its_tick_and_the_keyboard_through_an_undo_or_an_amendment(gm, supported):
    begin_a_secret_order(gm)
    if supported:
        gm.click(gm.button("Change the sides"))
        choose(gm, f"{supported} was also", "Cy")
    else:
        gm.key("Enter")
    if supported != "Ann":
        gm.key("Ctrl+Z")
    gm.type("ry")
    gm.key("Enter")
    gm.check('Bob order="Burn the diary"')
    assert "Burn" not in repr(gm.window.projector.show.view)


@pytest.mark.parametrize("in_the_grid", [False, True])
@pytest.mark.parametrize(("text", "secret"), [("Burn the diary now", True), ("Spy on Cy", True), ("Kneel", False)])
def test_a_secret_order_stays_secret_when_it_is_reworded(gm, in_the_grid, text, secret):
    begin_a_secret_order(gm)
    gm.key("Enter")
    gm.line("set Ann order=Kneel")
    bob = gm.session.scene.ids()[1]
    if in_the_grid:
        gm.key("F4")
        gm.workspace.grid.pane.cells.enter_cells({(bob, "order"): text})
    else:
        gm.double_click_row("Bob", 2)
        gm.type(text)
        gm.key("Enter")
    assert gm.session.scene.sheet(bob).order == text and (text in gm.session.scene[bob].secret_texts) == secret


def test_undo_goes_on_past_an_order_that_has_come_back_into_its_box(gm):
    begin_a_secret_order(gm)
    gm.key("Enter", "Ctrl+Z", "Ctrl+Z")
    gm.check("table winner=none")
    gm.key("Enter")
    assert (gm.panel.order.text(), gm.panel.secret.isChecked()) == ("", False)


@pytest.mark.parametrize("rest", [("D", "Enter"), ("C",), ("Enter",)])
def test_the_rest_of_a_card_that_brings_a_draw_is_no_command(gm, rest):
    gm.start("highcard", "add Ann card=7\nadd Bob\nadd Cy\ncombat Ann Bob").key("Enter", "7")
    drawn = gm.session.fight
    gm.key(*rest)
    assert drawn.encounter.table.resolved and gm.session.fight is drawn and not gm.refusal


def test_the_arrows_go_on_through_the_roster_after_a_key_has_chosen_a_side(gm):
    gm.start("highcard", "add Ann card=7\nadd Bob card=5\nadd Cy card=4\nadd Dee card=2")
    gm.key("Down", "Space", "Down", "Space", "Down", "1", "Down", "2", "Enter")
    sides = gm.session.scene.table.sides
    assert [list(map(gm.session.scene.name, side.members)) for side in sides] == [["Ann", "Cy"], ["Bob", "Dee"]]


@pytest.mark.parametrize(
    ("typed", "order"), [("HOpen the door", "Open the door"), ("Drop it", "Drop it"), ("DO IT", "DO IT")]
)
def test_the_suit_of_the_last_card_does_not_begin_the_order(gm, typed, order):
    gm.start("highcard", "add Ann card=7\nadd Bob\ncombat Ann Bob").key("Enter", "9")
    gm.type(typed)
    gm.key("Enter")
    assert gm.session.scene.table.order == order


def test_the_panel_says_that_a_hidden_combatants_fight_is_not_shown(gm):
    gm.start("highcard", "add Ann card=K\nadd Bo card=3\nadd Spy card=2 hidden")
    unseen = gm.panel.unseen
    gm.line("combat Ann Bo opponents=Spy now")
    assert not unseen.isVisible()
    gm.line("combat Spy Ann now")
    assert unseen.isVisible() and "hidden Spy" in unseen.text()
    gm.line("set Spy hidden=no")
    assert not unseen.isVisible()


def test_a_half_typed_order_does_not_pass_to_the_other_side(gm):
    gm.start("highcard", "add Ann card=K\nadd Bo card=3").line("combat Ann Bo now")
    gm.click(gm.panel.order)
    gm.type("Kneel")
    for line, left in (("amend cards=Q", "Kneel"), ("amend cards=2", ""), ("undo", "Kneel")):
        gm.line(line)
        assert gm.panel.order.text() == left


def test_clear_puts_a_result_away_but_neither_at_esc_nor_over_a_typed_order(gm):
    gm.start("highcard", f"{DUEL}\ncombat Ann Bob now")
    gm.type("Sit")
    gm.click(gm.panel.off)
    gm.check("table winner=Ann")
    assert "give the order" in str(gm.refusal)
    gm.key("Esc", "Esc")
    gm.check("table winner=Ann")
    gm.click(gm.panel.off)
    gm.check("table winner=none")
    assert "Cy" in str(player_view(gm.session.fight).stage)


def test_the_order_is_typed_on_after_a_forgotten_supporter(gm):
    gm.start("highcard", "add Tom card=K\nadd Rat card=2\nadd Anna card=3\ncombat Tom Rat").key("Return")
    gm.click(gm.button("Change the sides"))
    choose(gm, "Tom was also supported by", "Anna")
    gm.type("Follow the cart")
    gm.key("Return")
    gm.check('Rat order="Follow the cart"')


@pytest.mark.parametrize(("to", "text"), [("Ann", None), ("Bob", None), ("Bob", "Lock the crypt")])
def test_a_secret_order_that_was_just_cut_or_cleared_stays_secret(gm, to, text):
    begin_a_secret_order(gm)
    gm.key("Enter", "F4")
    bob, cells = who(gm.session.engine, "Bob"), gm.workspace.grid.pane.cells
    text = text or gm.session.scene.sheet(bob).order
    cells.enter_cells({(bob, "order"): ""})
    cells.enter_cells({(cell := (who(gm.session.engine, to), "order")): text})
    assert cells.text(cell) == text and cells.is_secret(cell)
    assert text not in repr(player_view(gm.session.fight))


@pytest.mark.parametrize("flag", ["", "secret"])
def test_the_order_on_the_table_follows_the_losers_cell(gm, flag):
    gm.start("highcard", f'add Ann card=K\nadd Bob card=2\ncombat Ann Bob\nresolve\norder "Sing a hym" {flag}')
    gm.double_click_row("Bob", 2)
    gm.type("Dance")
    gm.key("Enter")
    view = player_view(gm.session.fight)
    assert gm.session.scene.table.order == "Dance"
    assert "Dance" not in repr(view) if flag else view.stage.saying == "Dance"


def test_delete_at_an_order_clears_it_before_it_removes_anyone(gm):
    gm.start("highcard", "add Ann order=Kneel\nadd Bob").click_row("Ann", 2)
    gm.key("Del")
    gm.check("Ann order=none")
    gm.key("Del")
    assert [each.name for each in gm.session.scene] == ["Bob"]


def test_an_order_that_holds_a_secret_one_is_secret_too(gm):
    gm.start("highcard", 'add Ann\nadd Bob\nset Bob order="Burn the will" secret').double_click_row("Ann", 2)
    gm.type("Burn the will now")
    gm.key("Enter")
    gm.check('Ann order="Burn the will now"')
    assert "Burn" not in repr(player_view(gm.session.fight))


def test_the_order_that_players_still_see_is_marked_only_while_the_true_one_is_secret(gm):
    gm.start("highcard", 'add Ada card=K\nadd Bo card=2 order="Get out"\ncombat Ada Bo now\norder "Fetch it" secret')

    def chips():
        scene = gm.session.scene
        return [chip.text for each in scene for chip in scene.rules.glance(scene, each.id).chips]

    assert chips() == ["“Get out”"]
    gm.line('public "Fetch it"')
    assert chips() == []
