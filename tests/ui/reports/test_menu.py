from PySide6.QtWidgets import QApplication

from tests.tracker.reports.fights import DOCK
from tests.ui.file_dialog import answer_the_dialog


def test_the_recap_is_copied_without_secrets(gm):
    gm.start("qags", DOCK + "set Bob alias=Brute")
    gm.act("copy-recap")
    text = QApplication.clipboard().text()
    assert "Brute dies" in text
    assert "Bob" not in text
    assert "clipboard" in gm.window.context.notices.messages()[-1]


def test_each_version_is_exported_in_the_chosen_format_which_is_remembered(gm, tmp_path):
    gm.start("qags", DOCK)
    answer_the_dialog(str(tmp_path / "mine"), "Markdown (*.md)")
    gm.act("report-gm")
    assert "Owes money" in (tmp_path / "mine.md").read_text(encoding="utf-8")
    suggested = answer_the_dialog(str(tmp_path / "theirs.html"))
    gm.act("report-players")
    assert suggested == ["Dock fight recap.md"]
    page = (tmp_path / "theirs.html").read_text(encoding="utf-8")
    assert "Bob dies" in page
    assert "Owes money" not in page


def test_cancelling_writes_nothing_and_a_failure_is_told(gm, tmp_path):
    gm.start("qags", DOCK)
    answer_the_dialog(None)
    gm.act("report-gm")
    assert gm.window.context.notices.banner("report") is None
    answer_the_dialog(str(tmp_path / "a.docx"))
    gm.act("report-gm")
    assert "ends in .md" in gm.window.context.notices.banner("report").message()
    assert list(tmp_path.iterdir()) == []


def test_there_is_no_report_without_an_encounter(gm):
    actions = gm.launch().window.context.actions
    assert [actions.get(name).enabled() for name in ("report-gm", "report-players", "copy-recap")] == [False] * 3
