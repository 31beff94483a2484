from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.playing import play, scenarios
from tests.tracker.reports.fights import AIRLOCK, AWKWARD_NAMES, dock, named
from tracker.reports.html import to_html
from tracker.reports.markdown import plain, to_chat, to_markdown
from tracker.reports.report import EDITED, gm_report, players_report
from tracker.reports.timeline import TimelineCache

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    """The tags of a page, and each run of text with the tag that it follows."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        if data.strip():
            self.texts.append((self.tags[-1], data))


def test_the_gms_report_has_the_totals_the_arithmetic_and_the_notes():
    text = to_markdown(gm_report(dock().fight, "file"))
    assert text.startswith("# Dock fight\n\nThe GM's report · QAGS · 3 combatants · 2 rounds\n")
    assert "| Name | Dealt | Taken | Healed | Health | Ended |" in text
    assert "| Ann | 7 | 7 | 2 | 7/12 | Standing |" in text
    assert "| Bob | 7 | 15 | 0 | 0/14 | Dead" in text
    first, second = text.split("### Round 1")[1].split("### Round 2")
    assert "12 − 7 + 4 broadsword − 2 armor = 7" in first
    assert "Bob dies" in second
    assert "- Bob: Owes money" in text


def test_a_game_without_health_or_rounds_has_neither_in_its_report():
    text = to_markdown(gm_report(play("highcard", AIRLOCK).fight, "Airlock"))
    assert "| Name | Card | Order | Won | Drawn | Lost | Ended |" in text
    assert "| Mike | 9 | Open the airlock | 0 | 1 | 1 | Standing |" in text
    assert text.startswith("# Airlock\n")
    assert "Round" not in text


def test_an_empty_encounter_says_that_nothing_has_happened():
    for report in (gm_report(play("qags").fight, ""), players_report(play("qags").fight)):
        assert "Nothing has happened yet." in to_markdown(report)
        assert "Nothing has happened yet." in to_html(report)


def test_a_chat_gets_lists_for_tables():
    text = to_chat(players_report(dock().fight))
    assert "- Ann: taken 7 · healed 2 · 7/12 · Standing" in text
    assert "|" not in text


def test_every_worked_fight_has_its_whole_log_in_the_report():
    for rules, title, script in scenarios():
        fight = play(rules, script).fight
        told = [text for chapter in gm_report(fight, "").story for text, _ in chapter.lines]
        log = [line.text for step in fight.history.past for line in step.log]
        assert told == log[len(log) - len(told) :], title
        assert sum(len(table.rows) for table in players_report(fight).tables) >= sum(
            not each.hidden for each in fight.encounter.combatants
        ), title


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@pytest.mark.parametrize(
    "render", [to_html, *(lambda report, to=to: MARKDOWN.render(to(report)) for to in (to_markdown, to_chat))]
)
def test_a_name_stays_text(name, render):
    awkward, ordinary = (Page(render(gm_report(named(each), ""))) for each in (name, "Zork"))
    assert awkward.tags == ordinary.tags
    assert awkward.texts == [(tag, text.replace("Zork", name)) for tag, text in ordinary.texts]


@given(st.text("\\`*_{}[]()<>#+-=.!|~&;:$@1a \n", min_size=1).filter(str.strip))
def test_any_text_is_shown_letter_for_letter_in_markdown(text):
    for template in ("- {}", "# {}", "| {} |\n|--|"):
        shown = Page(MARKDOWN.render(template.format(plain(text)))).texts
        assert [words for _, words in shown] == [" ".join(text.split())]


@pytest.mark.parametrize(("blows", "past"), [("damage Ann 12", 2), ("damage Ann 12\ndamage Ann 3", 5)])
def test_the_report_counts_what_went_past_zero_also_once_there(blows, past):
    report = gm_report(play("d20", f"team Crew players\nadd Ann team=Crew hp=10\n{blows}").fight, "Test")
    assert f"Dealt and Taken include what went past 0 HP: {past} for Ann." in report.remarks


@pytest.mark.parametrize(("turns", "rounds"), [(2, [1]), (3, [1, 2])])
def test_a_d20_round_counts_once_a_turn_of_it_is_over_and_holds_its_own_start(turns, rounds):
    fight = play("d20", "add Ann initiative=9\nadd Bo initiative=5\ninitiative" + "\nnext" * turns).fight
    timeline = TimelineCache().timeline(fight)
    assert timeline.rounds == rounds
    assert [beat.round for beat in timeline.beats if beat.log[0].text == "Round 2 begins"] == [2]


@pytest.mark.parametrize("version", [players_report, lambda fight: gm_report(fight, "")])
@pytest.mark.parametrize(
    ("edits", "told"),
    [
        ("set Ann hp=4", "−3 for Ann"),
        ("set Ann hp=2\nset Ann hp=9", "+2 for Ann"),
        ("set Ann hp=2\nset Ann hp=7", None),
        ("heal Ann 2", None),
        ("add Bo team=Crew\nset Bo hp=6", None),
    ],
)
def test_health_that_was_set_by_hand_has_a_note(version, edits, told):
    report = version(play("qags", f"team Crew players\nadd Ann team=Crew hp=10\ndamage Ann 3\n{edits}").fight)
    assert [each for each in report.remarks if each.startswith(EDITED)] == [f"{EDITED}: {told}."] * bool(told)


def test_health_that_was_set_after_an_amended_blow_starts_from_the_amended_health():
    lines = "add Ann body=15\nadd Bo hp=30\nmelee Ann Bo rolls=9,20\nset Bo hp=8\namend rolls=5 force"
    assert ("The GM edits Bo", "HP 25 → 8") in gm_report(play("qags", lines).fight, "").story[0].lines


def test_the_gms_table_marks_what_is_secret():
    lines = "add Ann card=K\nadd Bo card=2\ncombat Ann Bo\nresolve\norder Kneel secret\ncondition Bo Cursed secret"
    row = gm_report(play("highcard", lines).fight, "").tables[0].rows[1]
    assert "Kneel (secret)" in row
    assert row[-1].endswith("Cursed (secret)")


def test_a_wounded_heros_panel_reaches_up_to_their_full_health():
    lines = "team Crew players\nadd Ann team=Crew hp=2 max_hp=12\nadd Bo team=Crew hp=9\ndamage Bo 1"
    assert [curve.full for curve in players_report(play("qags", lines).fight).charts[0].curves] == [12, 9]


def test_the_gms_table_marks_a_secret_order_that_was_retyped_in_another_case():
    fight = play("highcard", "add Bo\nset Bo order=Kneel secret\nset Bo order=kneel").fight
    assert "kneel (secret)" in gm_report(fight, "").tables[0].rows[0]


def test_the_gms_report_leaves_out_advice_on_what_to_type():
    fight = play("qags", 'add Ann\nadd Imp hidden\ndamage Ann 1\ncondition Ann "Hunts the imp"').fight
    assert "command" in fight.history.to_undo.log[-1].detail
    text = to_markdown(gm_report(fight, "Dock"))
    assert "so players do not see it" in text and "command" not in text
