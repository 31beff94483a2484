"""The requests of docs/phones.md, one by one."""

import json
import re
import socket
from types import SimpleNamespace

import pytest

import resources
from tests.phoning import Client, answer_to, error_of
from tracker.model.records import to_plain
from tracker.players.acts import GONE
from tracker.players.view import player_view
from tracker.saves.encounter_file import create_encounter, open_encounter, read_fight
from tracker.server import routes, streams
from tracker.server.addresses import addresses_of, likeliest_first
from tracker.server.receipts import INTERRUPTED, Receipts, receipt_for

SPORES = """
    team Heroes players
    add Ann team=Heroes hp=12 hand=2S,7H,KD notes="Is the traitor"
    add Bob team=Heroes hp=9 anchors=1
    add Mole team=Heroes hidden
    add Hound team=Foes hp=20
"""


@pytest.fixture
def table(serve):
    return serve("sporebound", SPORES)


def steps(table):
    return table.engine.fight.history.done


def test_the_view_is_the_player_screen_with_the_seats_and_ones_own_sheet(table):
    watching = table.view()
    assert watching["view"] == json.loads(json.dumps(to_plain(player_view(table.engine.fight))))
    assert watching["seats"] == [{"name": "Ann", "taken": False}, {"name": "Bob", "taken": False}]
    assert watching["you"] is None
    seated = table.view(table.sit("Ann"))
    assert seated["seats"][0] == {"name": "Ann", "taken": True}
    assert [seated["you"][key] for key in ("name", "hp", "hand")] == ["Ann", 12, ["2S", "7H", "KD"]]
    assert "traitor" not in json.dumps(seated)


def test_each_fault_has_its_status(table):
    seat = table.sit("Ann")
    wrong_key = Client(table.url.replace("/t/", "/t/%C3%A9"))
    assert {wrong_key.send(path)[0] for path in ("", "view", "events", "page.js")} == {404}
    assert wrong_key.send("sit", {"name": "Bob"})[0] == wrong_key.send("sit")[0] == 404
    assert [table.send("sit", {"name": name})[0] for name in ("Ann", "Hound", "Mole", "")] == [409, 404, 404, 404]
    for token in ("nonsense", "%C3%A9", "", seat[:-1]):
        assert table.send(f"view?seat={token}")[0] == table.send(f"events?seat={token}")[0] == 403
        assert table.send("act", {"seat": token, "line": "card Ann 7H", "id": "1"})[0] == 403
    malformed = (b"", b"{", b"[]", b"\xff", b"[" * 9000, b'{"name": "\\ud800"}', {"name": 3}, {"seat": seat, "id": "1"})
    assert {table.send(path, body)[0] for body in malformed for path in ("sit", "act")} == {400}
    assert table.send("act", {"seat": seat, "line": "x" * 17_000, "id": "1"})[0] == 413
    assert table.send("act", iter([b" " * 9000] * 2))[0] == 413
    assert table.send("..%2f__init__.py")[0] == 404


def test_the_page_is_small_and_loads_nothing_from_elsewhere(table):
    response = table.start("").getresponse()
    assert response.getheader("Content-Type").startswith("text/html")
    policy = response.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    files = list(resources.path("phone").iterdir())
    assert sum(each.stat().st_size for each in files) < 100_000
    for each in files:
        assert table.send(each.name) == (200, each.read_bytes())
        assert not re.search(r"https?://|innerHTML|randomUUID", each.read_text(encoding="utf-8"))


def test_an_act_is_a_saved_and_logged_step_that_undo_takes_back(serve, table, tmp_path):
    create_encounter(path := tmp_path / "a.fracas", table.engine.fight)
    table = serve(open_encounter(path))
    seat = table.sit("Ann")
    assert table.act(seat, "card Ann 7H") is None
    assert [line.text for line in read_fight(path).history.to_undo.log] == ["Ann sets 7♥", "From Ann's phone"]
    table.gm("undo")
    assert table.view(seat)["you"]["card"] is None


def test_a_step_that_asks_is_still_logged_as_the_phones_after_a_restart(serve, tmp_path):
    table = serve("d20", "team A players\nadd Ann team=A initiative=20\nadd Orc hp=30 initiative=1\ninitiative")
    create_encounter(path := tmp_path / "a.fracas", table.engine.fight)
    table = serve(open_encounter(path))
    assert table.act(table.sit("Ann"), "attack Ann Orc bonus=2 damage=3") is None
    assert open_encounter(path).do("answer 15").log[-1].text == "From Ann's phone"


def test_the_same_id_acts_once_even_after_a_restart(serve, table):
    seat, other = table.sit("Ann"), table.sit("Bob")
    assert table.act(seat, "card Ann 7H", id="a") is None
    refused = table.act(seat, "attack Ann Hound", id="b")
    table.gm("card Ann 2S\nreveal")
    table.stop()
    again = serve(table.engine)
    before = steps(again)
    assert again.url.split("/t/")[1] == table.url.split("/t/")[1]
    assert again.act(seat, "card Ann 7H", id="a") is None
    assert again.act(seat, "attack Ann Hound", id="b") == refused == "Nobody acts before the reveal."
    assert again.act(other, "pass Bob", id="a") == "Bob must wait for Ann."
    assert steps(again) == before


def test_an_act_that_a_crash_cut_short_is_not_run_again(serve, table):
    seat = table.sit("Ann")
    seen = []
    table.engine.store.save = lambda fight: seen.append(Receipts()[receipt_for(seat, "a")])
    assert table.act(seat, "card Ann 7H", id="a") is None
    assert seen == [INTERRUPTED]


def test_an_act_waits_for_an_open_question_and_outlasts_its_connection(table):
    ann, bob = table.sit("Ann"), table.sit("Bob")
    table.gm("damage Bob 9\n? pending yes")
    table.start_act(ann, "card Ann 7H", id="a").sock.shutdown(socket.SHUT_RD)
    retried = table.start_act(ann, "card Ann 7H", id="a")
    assert table.act(ann, "answer yes") == "There is no question for Ann."
    assert table.view(ann)["you"]["card"] is None
    before = steps(table)
    assert table.act(bob, "answer yes") is None
    assert error_of(retried) is None
    assert (table.view(ann)["you"]["card"], steps(table)) == ("7H", before + 2)


def test_a_tap_from_an_earlier_round_is_refused(table):
    seat = table.sit("Ann")
    moment = table.view(seat)["yours"][0]["moment"]
    assert table.act(seat, "card Ann 2S", moment=moment) is None
    table.gm("reveal\nend-round force")
    assert table.act(seat, "card Ann 7H", moment=moment) == GONE


def test_events_come_at_once_and_on_each_difference_for_all_of_a_phones_seats(table):
    ann, bob = table.sit("Ann"), table.sit("Bob")
    stream = table.events(ann, bob)
    assert stream.response.getheader("Content-Type") == "text/event-stream"
    assert [each["name"] for each in json.loads(stream.next_bytes())["yours"]] == ["Ann", "Bob"]
    table.gm("damage Ann 2")
    assert json.loads(stream.next_bytes())["you"]["hp"] == 10
    assert table.send("leave", {"seat": bob})[0] == 200
    assert stream.next_bytes() is None
    assert table.send(f"view?seat={bob}")[0] == 403


def test_a_seat_follows_its_character_through_a_rename(table):
    seat = table.sit("Ann")
    table.gm("set Ann name=Anna")
    assert table.view(seat)["you"]["name"] == "Anna"
    table.gm("set Anna hidden")
    assert table.view(seat)["you"] is None
    assert table.act(seat, "card Anna 7H") == "Your character is not in this scene."


def test_the_21st_act_of_a_second_is_refused(table, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(routes, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    ann, bob = table.sit("Ann"), table.sit("Bob")
    assert [answer_to(table.start_act(ann, "pass Ann"))[0] for _ in range(21)] == [200] * 20 + [429]
    assert table.act(bob, "card Bob 3") is None
    clock[0] = 1.0
    assert table.act(ann, "card Ann 7H") is None


def test_the_201st_stream_is_refused(table):
    open_streams = [table.events() for _ in range(streams.MOST_STREAMS)]
    assert {each.response.status for each in open_streams} == {200}
    assert table.send("events")[0] == 503
    assert table.view()["seats"]
    for each in open_streams:
        each.close()


def test_a_stalled_phone_delays_nobody(table, monkeypatch):
    monkeypatch.setattr(streams, "_BETWEEN_EVENTS", 0)
    payload = streams.Streams.payload
    # Enough to fill any socket's buffers within a few events.
    monkeypatch.setattr(streams.Streams, "payload", lambda self, own: payload(self, own) + b" " * 4_000_000 * (not own))
    stalled, live = table.events(), table.events(table.sit("Ann"))
    for left in range(11, 3, -1):
        table.gm("damage Ann 1")
        live.until(lambda event, left=left: event["you"]["hp"] == left)
    stalled.close()


def test_forty_at_once_lose_nothing(serve):
    table = serve("sporebound", "team A players\nadd Hero count=40 team=A")
    seats = [table.sit(f"Hero {number}") for number in range(1, 41)]
    sent = [table.start_act(seat, f'card "Hero {number}" 5') for number, seat in enumerate(seats, 1)]
    assert list(map(error_of, sent)) == [None] * 40
    assert {each.sheet.card for each in table.engine.fight.encounter.combatants} == {"5"}


def test_keys_are_long_and_kept_with_the_settings(table, fracas_home):
    key, token = table.server.keys.key, table.sit("Ann")
    kept = (fracas_home / "settings.json").read_text()
    assert len(key) >= 22 and len(token) >= 22 and key in kept and token in kept


def test_the_home_networks_address_is_offered_first():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "169.254.3.3"), ("wlan0", "192.168.1.5")]
    assert likeliest_first(found) == ["192.168.1.5", "172.17.0.1", "169.254.3.3"]
    assert likeliest_first(found[:1]) == addresses_of("127.0.0.1") == ["127.0.0.1"]
