import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible

from tests.ui import sweep
from ui.widgets import announcing

PLAY = {
    "highcard": ("add Ann card=K\nadd Bo\ncombat Ann Bo", "resolve", "answer 4", "Ann beats Bo"),
    "qags": ("team A players\nadd Ann team=A\nadd Bo", "melee Ann Bo rolls=?,20", "answer 5", "Ann beats Bo"),
    "sporebound": ("add Ann anchors=2\nadd Bo", "damage Ann 99", "answer no", "incapacitated"),
    "d20": ("team A players\nadd Ann team=A\nadd Bo initiative=3", "initiative", "answer 12", "Ann's turn"),
}


@pytest.fixture
def heard(monkeypatch):
    said = []
    monkeypatch.setattr(announcing, "is_listening", lambda: True)
    monkeypatch.setattr(announcing, "announce", lambda widget, words: said.append(words))
    return said


@pytest.mark.parametrize("game", PLAY)
def test_a_question_its_result_an_undo_and_a_refusal_are_announced(gm, heard, game):
    script, asking, answer, result = PLAY[game]
    session = gm.start(game, script).session

    def after(line):
        heard.clear()
        session.do(line)
        return "\n".join(heard)

    assert after(asking).count(session.fight.pending.question.prompt) >= 1
    assert result in after(answer)
    assert "Undone: " in after("undo")
    assert 'Nobody is called "Zed"' in after("remove Zed")


def test_the_next_pair_is_announced(gm, heard):
    gm.start("qags", "add Ann\nadd Bo\nadd Cy\nadd Di\npair Ann Bo\npair Cy Di").session.do("melee Ann Bo rolls=20,20")
    assert heard[-1].endswith("Next: Cy fights Di")


def test_a_skip_announces_who_comes_instead(gm, heard):
    gm.start("qags", "add Ann\nadd Bo\nadd Cy\nadd Di\npair Ann Bo\npair Cy Di").key("N")
    assert heard[-1] == "Next: Cy fights Di"


def test_whose_turn_it_is_is_said_once_and_after_an_undo_too(gm, heard):
    session = gm.start("d20", "add Ann initiative=9\nadd Bo initiative=3\ninitiative").session
    session.do("next")
    assert heard[-1] == "Bo's turn"
    session.do("undo")
    assert heard[-1] == "Undone: Next turn\nAnn's turn"


def test_a_result_is_announced_before_the_card_that_follows_it(gm, heard):
    sweep.open_example(gm, "sporebound")
    gm.settle()
    heard.clear()
    gm.key("D")
    gm.settle()
    assert [words.split("\n")[0] for words in heard] == ["5 cards are dealt", "The Gardener's card · 8 to set"]


@pytest.mark.parametrize("game", PLAY)
def test_no_name_or_description_holds_html_and_a_team_has_no_health(gm, game):
    sweep.open_example(gm, game)
    texts = [
        QAccessible.queryAccessibleInterface(widget).text(kind)
        for widget in sweep.each_once(gm, lambda each: True)
        for kind in (QAccessible.Text.Name, QAccessible.Text.Description)
    ]
    assert [text for text in texts if re.search(r"</?\w+[ >]|&\w+;", text)] == []
    model = gm.roster.roster
    team = next(node for node in model.nodes() if node.kind == "team")
    spoken = [
        model.index_of(team.key, at).data(Qt.ItemDataRole.AccessibleTextRole) for at in range(model.columnCount())
    ]
    assert spoken[0].startswith(model.row(team).name) and not any(text.endswith("none") for text in spoken)


@pytest.mark.parametrize("game", PLAY)
def test_all_that_tab_reaches_has_a_name(gm, game):
    def is_tab_stop(widget):
        return widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not widget.focusProxy()

    nameless = [
        f"{type(widget).__name__} in {type(widget.parent()).__name__}"
        for widget in sweep.each_once(sweep.open_example(gm, game), is_tab_stop)
        if not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]
    assert nameless == []
