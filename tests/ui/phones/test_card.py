"""The phones from the GM's side: the card, and what a phone's step does to the window."""

import select
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from tests.phoning import Client, error_of
from tests.ui.phones.browser import until
from tests.xserver import ROOT
from ui.phones import drop_outs
from ui.widgets import Label

PARTY = "team Heroes players\nadd Ann team=Heroes\nadd Bob team=Heroes\nadd Rat count=2 team=Foes\n"
D20 = "learn Ann Sword bonus=5 damage=1d8\nset Ann initiative=20\nset Bob,Rat initiative=3\ninitiative"
ACTS = {
    "highcard": ("", ['combat Ann "Rat 1"']),
    "qags": ("", ["declare Ann Hide"]),
    "sporebound": ("", ["card Ann 5", "take-card Ann"]),
    "d20": (D20, ['attack Ann "Rat 1"', "answer 15", "answer 3", "next"]),
}


def turn_on(gm):
    gm.act("phones")
    return Client(gm.window.phones.hosting.link), gm.workspace.side.page


def answered(connection):
    return bool(select.select([connection.sock], [], [], 0)[0])


def act(gm, client, seat, line):
    sent = client.start_act(seat, line)
    until(lambda: answered(sent))
    gm.settle()
    return error_of(sent)


def test_nothing_is_loaded_until_the_phones_are_turned_on():
    program = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([])\n"
        "from ui.style import theme; theme.apply(app, 'dark')\n"
        "from ui.window.main_window import MainWindow; window = MainWindow(); window.start(); window.close()\n"
        "assert window.phones; print({'aiohttp', 'segno', 'tracker.server', 'ui.phones.hosting'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr


def test_the_card_lists_seats_and_unseats_locks_pauses_and_renews(gm):
    client, card = turn_on(gm.start("qags", PARTY))
    assert card.advice.isVisible()
    seat = client.sit("Ann")
    stream = client.events(seat)
    ann, bob = card.rows.values()
    until(lambda: ann.state.text() == "Connected")
    assert (bob.state.text(), card.advice.isVisible()) == ("Free", False)
    stream.close()
    until(lambda: ann.state.text() == "Dropped out")

    gm.click(card.pause)
    assert act(gm, client, seat, "declare Ann Hide") == "The GM has paused the phones."
    gm.click(gm.button("Resume", gm.window.context.notices))
    assert act(gm, client, seat, "declare Ann Hide") is None
    gm.click(card.lock)
    assert client.send("sit", {"name": "Bob"})[0] == 423
    gm.click(card.lock)
    gm.click(ann.unseat)
    assert client.send(f"view?seat={seat}")[0] == 403

    client.sit("Bob")
    gm.click(card.invite)
    assert gm.window.projector.on and gm.window.projector.show.card.link == client.url
    gm.click(card.renew)
    assert client.send("view")[0] == 200
    gm.click(card.renew)
    assert client.send("view")[0] == 404
    renewed = Client(gm.window.projector.show.card.link)
    assert not any(each["taken"] for each in renewed.view()["seats"])
    gm.click(card.turn_off)
    assert gm.window.projector.show.card is None
    with pytest.raises(ConnectionError):
        renewed.send("view")


def test_the_card_keeps_its_buttons_still_and_forgets_a_stray_click(gm):
    client, card = turn_on(gm.start("qags", PARTY))

    def places():
        gm.settle()
        return [button.pos() for button in (card.invite, card.lock, card.pause)]

    before = places()
    stream = client.events(client.sit("Ann"))
    until(card.advice.isHidden)
    assert places() == before
    card.lapse.setInterval(60_000)
    gm.click(card.copy)
    gm.click(card.renew)
    assert (card.copy.text(), card.renew.text(), places()) == ("Copied", "Yes, new link", before)
    assert card.lapse.isActive()
    card.lapse.start(0)
    until(lambda: (card.copy.text(), card.renew.text()) == ("Copy link", "New link"))
    gm.click(card.renew)
    assert client.send("view")[0] == 200
    stream.close()


def test_phones_that_were_left_on_are_offered_once_after_a_restart(gm):
    def offered():
        return gm.launch().window.context.notices.banner("phones")

    client, _ = turn_on(gm.start("qags", PARTY))
    seat = client.sit("Ann")
    offer = offered()
    assert gm.window.phones.hosting is None
    gm.click(gm.button("Turn them on", offer))
    assert client.view(seat)["you"]["name"] == "Ann"
    assert offered() and not offered()
    gm.click(turn_on(gm)[1].turn_off)
    assert not offered()


def test_a_seat_follows_into_the_next_encounter_behind_the_curtain(gm):
    client, _ = turn_on(gm.start("qags", PARTY))
    seat = client.sit("Bob")
    gm.start("qags", "add Dragon\nteam Heroes players\nadd Bob team=Heroes hp=3")
    assert client.view(seat)["view"] is None
    assert act(gm, client, seat, "declare Bob Run") == "The curtain is drawn."
    gm.click(gm.button("Lift the curtain"))
    assert client.view(seat)["you"]["hp"] == 3
    assert act(gm, client, seat, "declare Bob Run") is None


def _in_the_command_bar(gm):
    gm.key("Ctrl+K")


def _in_the_grid(gm):
    gm.key("F4")


def _in_a_cell(gm):
    gm.key("Ctrl+1", "F2")


@pytest.mark.parametrize("go", [_in_the_command_bar, _in_the_grid, _in_a_cell])
@pytest.mark.parametrize("rules", ACTS)
def test_a_phones_step_leaves_the_focus_the_selection_and_half_typed_text(gm, rules, go):
    script, lines = ACTS[rules]
    client, _ = turn_on(gm.start(rules, PARTY + script))
    seat = client.sit("Ann")
    gm.key("Esc")
    gm.click_row("Rat 2")
    go(gm)
    gm.type("hal")
    box, selection = QApplication.focusWidget(), gm.session.selection
    typed = box.text()
    assert typed.endswith("hal")
    for line in lines:
        assert act(gm, client, seat, line) is None
        assert (QApplication.focusWidget(), box.text(), gm.session.selection) == (box, typed, selection), line
    assert gm.session.fight is gm.session.engine.fight


@pytest.mark.parametrize("rules", ACTS)
def test_a_phones_step_leaves_the_focus_in_the_panel(gm, rules):
    script, lines = ACTS[rules]
    client, _ = turn_on(gm.start(rules, PARTY + script))
    seat = client.sit("Ann")
    gm.key("Esc")
    focus = QApplication.focusWidget()
    assert gm.workspace.exchange.isAncestorOf(focus)
    for line in lines:
        assert act(gm, client, seat, line) is None
        assert QApplication.focusWidget() is focus, line


def test_a_half_typed_die_in_the_panel_stays(gm):
    client, _ = turn_on(gm.start("qags", PARTY + 'pair Bob "Rat 1"'))
    gm.key("Esc")
    gm.workspace.focus_entry()
    gm.type("1")
    box = QApplication.focusWidget()
    assert act(gm, client, client.sit("Ann"), 'declare Ann "Shoot" ranged') is None
    assert (QApplication.focusWidget(), box.text()) == (box, "1")


def test_a_declared_target_comes_up_in_the_qags_panel_but_spoils_no_typed_die(gm):
    client, _ = turn_on(gm.start("qags", PARTY))
    seat, (ann, _, rat, other_rat) = client.sit("Ann"), gm.session.scene.ids()
    gm.key("Esc")
    assert act(gm, client, seat, 'declare Ann Fire ranged target="Rat 2"') is None
    assert (gm.panel.draft.kind, list(gm.panel.involved())) == ("shoot", [ann, other_rat])
    assert "themselves" in act(gm, client, seat, "declare Ann Fight target=Ann")
    assert act(gm, client, seat, 'declare Ann Fight target="Rat 1"') is None
    gm.workspace.focus_entry()
    gm.type("1")
    box = QApplication.focusWidget()
    assert act(gm, client, seat, 'declare Ann Fight target="Rat 2"') is None
    assert (QApplication.focusWidget(), box.text(), list(gm.panel.involved())) == (box, "1", [ann, rat])
    gm.key("Enter")
    assert act(gm, client, seat, 'declare Ann Fight target="Rat 2"') == "Ann has acted this round."


def test_enter_in_the_qags_panel_asks_a_phone_for_its_die(gm):
    client, _ = turn_on(gm.start("qags", PARTY + 'pair Bob "Rat 1"'))
    seat = client.sit("Bob")
    gm.key("Esc")
    gm.workspace.focus_entry()
    gm.key("Enter")
    assert gm.session.fight.pending is None
    stream = client.events(seat)
    until(lambda: gm.session.on_phones)
    gm.key("Enter")
    assert client.view(seat)["yours"][0]["offer"]["title"] == "Bob, roll a d20"
    assert act(gm, client, seat, "answer 7") is None
    step = gm.session.fight.history.to_undo
    assert (step.recipe.draws[0].value, step.log[-1].text) == (7, "Answered from Bob's phone")
    stream.close()


def test_a_call_of_combat_waits_while_the_gm_types_the_winners_order(gm):
    client, _ = turn_on(gm.start("highcard", PARTY + 'set Bob card=A\nset "Rat 1" card=2\ncombat Bob "Rat 1" now'))
    gm.click(gm.panel.order)
    gm.type("Si")
    sent = client.start_act(client.sit("Ann"), 'combat Ann "Rat 2"')
    until(lambda: gm.window.phones.hosting.desk.holds_any)
    gm.type("t")
    gm.key("Enter")
    until(lambda: answered(sent))
    assert error_of(sent) is None
    gm.check('"Rat 1" order=Sit')


def test_a_new_result_waits_while_the_gm_amends_the_last(gm):
    client, _ = turn_on(gm.start("d20", f'{PARTY}{D20}\nattack Ann "Rat 1" rolls=15,3'))
    gm.session.amend_wanted.emit()
    gm.type("1")
    sent = client.start_act(client.sit("Ann"), 'attack Ann "Rat 2"')
    until(lambda: gm.window.phones.hosting.desk.holds_any)
    assert QApplication.focusWidget().text() == "1"
    gm.key("Esc")
    until(lambda: answered(sent))
    assert error_of(sent) is None


def test_a_round_of_thirteen_with_five_phones_costs_the_gm_at_most_20(gm):
    """The worst case: nobody loses a turn, and the GM picks a target for each foe."""
    cast = "team Colony players\nadd Hero count=5 team=Colony hp=99\nadd Husk count=8 team=Blight hp=99 hand=5H"
    client, _ = turn_on(gm.start("sporebound", cast))
    gm.key("Esc")
    seats = {f'"Hero {number}"': client.sit(f"Hero {number}") for number in range(1, 6)}
    stream = client.events(*seats.values())
    until(lambda: len(gm.session.on_phones) == 5)
    gm.gestures = 0
    for name, seat in seats.items():
        assert act(gm, client, seat, f"card {name} 5") is None
    gm.type("d")
    gm.key("Enter")
    # The GM does not wait for the players, and the keys go to the foes.
    for husk in range(8):
        gm.type(f"a{husk % 5 + 1}")
    for name, seat in seats.items():
        assert act(gm, client, seat, f'attack {name} "Husk 1"') is None
    assert [99 - each.sheet.hp for each in gm.session.scene][:6] == [10, 10, 10, 5, 5, 25]
    gm.key("Enter")
    gm.check("table round=2")
    assert gm.gestures == 19
    stream.close()


def test_a_phone_that_drops_out_is_told_of_until_it_is_back(gm, monkeypatch):
    monkeypatch.setattr(drop_outs, "GRACE_MS", 1)
    client, _ = turn_on(gm.start("qags", PARTY))
    gm.workspace.side.close_page()
    messages, seats = gm.window.context.notices.messages, [client.sit(name) for name in ("Ann", "Bob")]
    ann, bob = map(client.events, seats)
    until(lambda: len(gm.session.on_phones) == 2)
    assert messages() == []
    ann.close()
    until(lambda: messages() == ["Ann’s phone has dropped out."])
    bob.close()
    until(lambda: messages() == ["The phones of Ann and Bob have dropped out."])
    ann = client.events(seats[0])
    until(lambda: messages() == ["Bob’s phone has dropped out."])
    gm.click(gm.button("Phones", gm.window.context.notices))
    gm.click(gm.button("Unseat Bob"))
    assert messages() == []
    ann.close()
    until(messages)
    gm.click(gm.button("Turn off"))
    assert messages() == []


@pytest.mark.parametrize("meanwhile", ["nothing", "another encounter", "close"])
def test_nothing_listens_if_the_gm_moves_on_while_the_server_loads(gm, monkeypatch, meanwhile):
    monkeypatch.setattr("ui.phones.menu.imported", lambda *_: iter([None]))
    phones = gm.start("qags", PARTY).window.phones
    phones.show_card()
    if meanwhile == "close":
        gm.window.close()
    elif meanwhile == "another encounter":
        gm.window.files.new("d20")
    gm.settle()
    assert (phones.hosting is not None) == (meanwhile == "nothing")


@pytest.mark.parametrize("heroes", [0, 4, 11])
def test_the_card_lists_every_seat_in_order_or_says_how_to_get_one(gm, heroes):
    names = [f"Hero {number + 1}" for number in range(heroes)]
    gm.start("qags", "team Heroes players\n" + "".join(f'add "{name}" team=Heroes\n' for name in names)).act("phones")
    card = gm.workspace.side.page
    assert [each.name.text() for each in card.rows.values()] == names
    assert any("become seats" in each.text() for each in card.findChildren(Label) if each.isVisible()) == (not heroes)
    gm.session.do("add Zed team=Heroes")
    until(lambda: len(card.rows) == heroes + 1)
