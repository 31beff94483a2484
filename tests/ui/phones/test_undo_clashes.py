"""What the GM is told when Undo and a phone get in each other's way, or a phone cannot be asked."""

import pytest

from tests.ui.phones.browser import until
from tests.ui.phones.test_card import PARTY, act, turn_on


def seated(gm, script=""):
    client, _ = turn_on(gm.start("qags", PARTY + script))
    return client, client.sit("Ann")


def notice(gm):
    banner = gm.window.context.notices.banner("phones-undo")
    return banner.message() if banner else ""


def test_steps_that_a_phone_played_over_can_be_brought_back(gm):
    client, seat = seated(gm, "damage Bob 1\ndamage Bob 2\ndamage Bob 3")
    whole = gm.session.fight
    gm.session.do("undo 3")
    assert act(gm, client, seat, "declare Ann Hide") is None
    assert act(gm, client, seat, "declare Ann Run") is None
    assert "the 3 steps that you undid" in notice(gm)
    gm.click(gm.button("Bring them back"))
    assert (gm.session.fight.encounter, gm.session.fight.history) == (whole.encounter, whole.history)
    assert not notice(gm)


def test_an_undo_that_takes_a_phone_s_step_says_so(gm):
    client, seat = seated(gm, "damage Bob 1")
    act(gm, client, seat, "declare Ann Hide")
    gm.key("Ctrl+Z")
    assert "Ann's phone" in notice(gm)
    gm.click(gm.button("Redo it"))
    gm.check("Ann declaration=Hide")
    gm.session.do("undo 2")
    assert not notice(gm)


@pytest.mark.parametrize("hidden", [False, True])
def test_the_gm_reads_why_a_phone_is_not_asked(gm, hidden):
    client, seat = seated(gm, 'set "Rat 1" hidden' * hidden)
    stream = client.events(seat)
    until(lambda: gm.session.on_phones)
    gm.session.do('melee Ann "Rat 1"')
    assert ("phone is not asked" in gm.workspace.exchange.question.so_far.text()) == hidden
    stream.close()
