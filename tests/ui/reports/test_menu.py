import pytest
from PySide6.QtWidgets import QApplication

from tests.tracker.reports.fights import DOCK
from tests.ui.file_dialog import answer_the_dialog
from tests.ui.reports.test_export import pages_of
from tracker.campaign.example import create_example


def written(gm, qtbot):
    qtbot.waitUntil(lambda: not gm.window.reports.busy, timeout=60_000)


def test_play_goes_on_while_a_pdf_of_the_moment_is_written(gm, qtbot, tmp_path):
    gm.start("qags", DOCK)
    gm.window.reports.write(tmp_path / "a.pdf", False)
    qtbot.waitUntil(lambda: gm.window.context.notices.banner("report") is not None)
    assert "Writing a.pdf" in gm.window.context.notices.banner("report").message()
    gm.session.do("kill Cy")
    assert not (tmp_path / "a.pdf").exists()
    written(gm, qtbot)
    lines = [line for page in pages_of(tmp_path / "a.pdf") for line in page]
    assert "Bob dies" in lines
    assert "Cy dies" not in lines
    assert "is in a.pdf" in gm.window.context.notices.banner("report").message()


def test_a_failure_in_the_background_is_told(gm, qtbot, tmp_path):
    gm.start("qags", DOCK)
    gm.window.reports.write(tmp_path / "missing" / "a.html", False)
    written(gm, qtbot)
    assert "a.html" in (told := gm.window.context.notices.banner("report").message())
    assert "is in" not in told


def test_a_campaigns_page_exports_its_recap(gm, qtbot, tmp_path):
    gm.launch().window.files.campaign_chosen.emit(create_example(tmp_path).folder)
    gm.settle()
    gm.click(gm.button("Save recap…"))
    menu = QApplication.activePopupWidget()
    players = menu.actions()[0]
    menu.hide()
    suggested = answer_the_dialog(str(tmp_path / "so far.md"))
    players.trigger()
    written(gm, qtbot)
    assert suggested == ["The Salt Road recap.pdf"]
    assert "The players' recap · QAGS · 1 fight" in (tmp_path / "so far.md").read_text(encoding="utf-8")


def test_the_recap_is_copied_without_secrets(gm):
    gm.start("qags", DOCK + "set Bob alias=Brute")
    gm.act("copy-recap")
    text = QApplication.clipboard().text()
    assert "Brute dies" in text
    assert "Bob" not in text
    assert "clipboard" in gm.window.context.notices.messages()[-1]


def test_each_version_is_exported_in_the_chosen_format_which_is_remembered(gm, qtbot, tmp_path):
    gm.start("qags", DOCK)
    answer_the_dialog(str(tmp_path / "mine"), "Markdown (*.md)")
    gm.act("report-gm")
    written(gm, qtbot)
    assert "Owes money" in (tmp_path / "mine.md").read_text(encoding="utf-8")
    suggested = answer_the_dialog(str(tmp_path / "theirs.html"))
    gm.act("report-players")
    written(gm, qtbot)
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


def test_a_second_untitled_recap_is_not_offered_the_first_one_s_file(gm, qtbot, tmp_path):
    gm.start("qags", "add Ann")
    gm.window.context.settings.set("prep_folder", str(tmp_path))
    (tmp_path / "The fight recap.md").write_text("The first")
    suggested = answer_the_dialog(str(tmp_path / "second.md"))
    gm.act("report-players")
    written(gm, qtbot)
    assert suggested == ["The fight 2 recap.pdf"]


@pytest.mark.parametrize(("title", "explained"), [("Dock", False), ("Trap secret", True), ("none", True)])
def test_a_recap_without_a_public_title_says_why(gm, qtbot, tmp_path, title, explained):
    gm.start("qags", f"{DOCK}title {title}")
    gm.window.reports.write(tmp_path / "a.md", True)
    written(gm, qtbot)
    assert (tmp_path / "a.md").read_text(encoding="utf-8").startswith("# The fight") == explained
    assert ("“The fight”" in gm.window.context.notices.banner("report").message()) == explained
