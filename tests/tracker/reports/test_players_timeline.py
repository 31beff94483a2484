"""The players' recap holds no secret: whatever is changed behind the screen, it stays equal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.playing import play
from tests.tracker.reports.fights import dock
from tracker.reports.html import to_html
from tracker.reports.markdown import to_markdown
from tracker.reports.report import gm_report, players_report

words = st.text("qxz", min_size=4, max_size=7)
secrets = st.fixed_dictionaries(
    {
        "true": words.map("Q{}".format),
        "lurker": words.map("X{}".format),
        "cabal": words.map("Z{}".format),
        "note": words,
        "hp": st.integers(200, 900),
        "small": st.integers(0, 3),
        "rank": st.sampled_from("23456789"),
        "crowd": st.integers(1, 4),
        "asides": st.lists(st.integers(0, 12), max_size=5),
    }
)

CAST = """
add {lurker} count={crowd} team={cabal} hidden notes={note}
add Sniper team=Foes hidden
team Heroes players
add Ann team=Heroes notes={note}
add {true} team=Foes alias=Stranger notes={note}
team Foes health={display}
"""
FIGHTS = {
    "qags": (
        "set Ann hp=11 body=12\nset {true} max_hp={hp} hp={hp} armor={small} body=1{small}",
        "melee Ann {true} rolls=9,20\ncondition Ann Dazed\nend-round\nmelee {true} Ann rolls=4,20\n"
        "shoot Sniper Ann rolls=3,20\ndamage {true} 1{small}\nheal {true} 1\nheal Ann 1\nend-round",
        'shoot "{lurker} 1" Sniper rolls=1,1 force',
    ),
    "sporebound": (
        "set {true} max_hp={hp} hp={hp}",
        "card Ann 3\ncard {true} 3\nreveal\nattack Ann {true}\nattack {true} Ann\ndamage {true} 1{small}\n"
        "end-round force\ndamage Ann 2",
        'heal "{lurker} 1" {small}',
    ),
    "highcard": (
        "set Ann card=K\nset {true} card={rank}",
        "combat Ann {true}\nsupport {lurker} Ann\nresolve\norder Kneel\ncombat {true} Ann\nresolve",
        'set "{lurker} 1" card={rank}',
    ),
}


def fight_with(rules, display, secret):
    sheets, fighting, aside = FIGHTS[rules]
    lines = fighting.splitlines()
    for place in secret["asides"]:
        lines.insert(place, aside)
    return play(rules, "\n".join([CAST, sheets, *lines]).format(display=display, **secret)).fight


@pytest.mark.parametrize("rules", FIGHTS)
@settings(max_examples=20)
@given(secrets, secrets, st.sampled_from(["words", "nothing"]))
def test_changing_secrets_leaves_the_recap_equal(rules, one, other, display):
    fights = [fight_with(rules, display, secret) for secret in (one, other)]
    first, second = map(players_report, fights)
    assert first == second
    assert first.story and first.charts
    for format in (to_markdown, to_html):
        assert "Stranger" in format(first)
        for secret in (one["true"], one["lurker"], one["cabal"], one["note"], "Sniper"):
            assert secret not in format(first)
            assert secret in format(gm_report(fights[0], ""))


def rows(fight):
    tables = players_report(fight).tables
    return {row[0]: dict(zip((h.text for h in t.headings), row, strict=True)) for t in tables for row in t.rows}


@pytest.mark.parametrize(
    ("display", "health", "taken", "dealt", "curves"),
    [
        ("numbers", "3/14", "11", "7", ["Heroes", "Thugs"]),
        ("bar", "about 25%", "–", "–", ["Ann", "Cy"]),
        ("words", "Badly hurt", "–", "–", ["Ann", "Cy"]),
        ("nothing", "", "–", "–", ["Ann", "Cy"]),
    ],
)
def test_numbers_follow_the_teams_health_setting(display, health, taken, dealt, curves):
    fight = dock(f"undo\nteam Thugs health={display}").fight
    cast = rows(fight)
    assert (cast["Bob"]["Health"], cast["Bob"]["Taken"], cast["Ann"]["Dealt"]) == (health, taken, dealt)
    assert (cast["Ann"]["Taken"], cast["Bob"]["Dealt"]) == ("7", "7")
    assert [curve.name for curve in players_report(fight).charts[0].curves] == curves


def test_a_blow_from_hiding_counts_as_the_health_that_was_seen_to_go():
    cast = rows(dock("add Spy hidden ranged_weapon=30\nshoot Spy Cy rolls=5,20\nset Spy hidden=no").fight)
    assert (cast["Cy"]["Taken"], cast["Spy"]["Dealt"]) == ("12", "–")
    assert "Felled" not in cast["Spy"]


def test_what_befell_someone_before_they_appeared_stays_secret():
    def recap(wound):
        lines = f"add Spy team=Heroes hidden hp=20\ndamage Spy {wound}\nset Spy hp=5\nset Spy hidden=no"
        return players_report(dock(lines).fight)

    assert recap(3) == recap(9)


def test_the_removed_stay_in_the_story_under_their_alias_unless_they_were_hidden():
    text = to_markdown(players_report(dock("set Bob alias=Brute\nset Cy hidden\nremove Bob,Cy").fight))
    assert "Brute dies" in text
    assert "Dead, removed" in text
    assert "Bob" not in text
    assert "Cy" not in text


def test_a_title_that_names_a_secret_is_veiled():
    assert "Bob" not in players_report(dock('set Bob alias=Brute\ntitle "The fall of Bob"').fight).title


def test_a_blow_from_hiding_is_in_the_story_without_its_maker():
    story = players_report(dock("add Spy hidden ranged_weapon=30\nshoot Spy Cy rolls=5,20").fight).story
    assert [text for text, _ in story[-1].lines[-2:]] == ["Cy is hurt for 12", "Cy dies"]


def test_a_hero_who_never_struck_has_dealt_nothing():
    script = "team Us players\nadd Ann team=Us\nadd Bo team=Us\nadd Rat team=Foes\nmelee Ann Rat rolls=5,20"
    cast = rows(play("qags", script).fight)
    assert (cast["Ann"]["Dealt"], cast["Bo"]["Dealt"]) == ("–", "0")
