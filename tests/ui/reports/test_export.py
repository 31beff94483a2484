import multiprocessing
import os
import re
import subprocess
import sys
from base64 import b64decode

import pytest
from PySide6.QtGui import QImage

from tests.playing import play
from tests.tracker.reports.fights import GROVE, dock, named
from tests.xserver import need
from tracker.text.refusal import Refusal
from ui.reports import background
from ui.reports.export import write_report


def pages_of(path):
    need("pdftotext")
    text = subprocess.run(
        ["pdftotext", "-layout", "-enc", "UTF-8", path, "-"], capture_output=True, check=True
    ).stdout.decode()
    return [[" ".join(line.split()) for line in page.splitlines() if line.strip()] for page in text.split("\f")[:-1]]


def export_alone(path, before=""):
    """In a process of its own, with no display. It prints whether Qt was loaded."""
    program = f"""
import sys, pathlib
{before}
from tests.tracker.reports.fights import dock
from tracker.text.refusal import Refusal
from ui.reports.export import write_report
try:
    write_report(dock().fight, pathlib.Path(sys.argv[1]), False, "")
except Refusal as refusal:
    print(refusal.message)
print(bool(sys.modules.get("PySide6")))
"""
    env = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
    # A desktop's own choice of platform must not matter either.
    env["QT_QPA_PLATFORM"] = "xcb"
    done = subprocess.run([sys.executable, "-c", program, path], env=env, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    return done.stdout.splitlines()


def test_markdown_loads_no_qt(tmp_path):
    assert export_alone(tmp_path / "a.md") == ["False"]
    assert "Bob dies" in (tmp_path / "a.md").read_text(encoding="utf-8")


def test_a_pdf_needs_no_display(tmp_path):
    assert export_alone(tmp_path / "a.PDF") == ["True"]
    assert any("Bob dies" in page for page in pages_of(tmp_path / "a.PDF"))


def test_without_qt_html_has_no_pictures_and_a_pdf_is_refused(tmp_path):
    no_qt = "sys.modules['PySide6'] = None"
    assert export_alone(tmp_path / "a.html", no_qt) == ["False"]
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Bob dies" in page
    assert "<img" not in page
    assert export_alone(tmp_path / "a.pdf", no_qt)[0].startswith("A PDF needs Qt")
    assert not (tmp_path / "a.pdf").exists()


def test_html_holds_its_own_light_pictures_in_either_theme(each_theme, tmp_path):
    write_report(dock().fight, tmp_path / "a.html", False, "")
    sources = re.findall(r'(?:src|href)="([^"]*)"', (tmp_path / "a.html").read_text(encoding="utf-8"))
    assert len(sources) == 3
    for source in sources:
        image = QImage.fromData(b64decode(source.removeprefix("data:image/png;base64,")))
        colors = {image.pixelColor(x, y).name() for x in range(0, image.width(), 3) for y in range(0, 200, 2)}
        assert image.pixelColor(image.width() // 2, image.height() - 2).name() == "#ffffff"
        assert "#175cb8" in colors


def test_the_players_file_is_the_same_whatever_the_secrets(qapp, tmp_path):
    write_report(dock().fight, tmp_path / "a.html", True, "one")
    write_report(dock("add Spy hidden\nset Bob notes=Other armor=9").fight, tmp_path / "b.html", True, "two")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_page_one_has_the_outcome_the_cost_and_the_highlights_and_no_log(qapp, tmp_path):
    write_report(play("sporebound", GROVE + 'finish "The grove is saved"').fight, tmp_path / "a.pdf", False, "Grove")
    first, *others = ("\n".join(page) for page in pages_of(tmp_path / "a.pdf"))
    for words in ("3 rounds", "The grove is saved", "1 Anchor spent", "Rot hit Ann for 9 in round 3"):
        assert words in first
    assert "Combatants" not in first
    assert "Appendix: the log" in "".join(others)


def test_names_stay_text_in_a_pdf(qapp, tmp_path):
    name = "<b>=1+1</b> &amp; *x*"
    write_report(named(name), tmp_path / "a.pdf", False, "")
    lines = [line for page in pages_of(tmp_path / "a.pdf") for line in page]
    assert lines[0] == name
    assert f"{name} beats Bob for 5" in lines


def test_a_long_pdf_loses_nothing_and_keeps_each_sum_with_its_sentence(qapp, tmp_path):
    blows = "\n".join(f'damage "Imp {number}" {number}\nend-round' for number in range(1, 61))
    note = " ".join(f"w{number}" for number in range(2500))
    fight = play("qags", f'add Imp count=60 hp=99\nset "Imp 1" notes="{note}"\n{blows}').fight
    write_report(fight, tmp_path / "a.pdf", False, "Imps")
    pages = [page[:-1] for page in pages_of(tmp_path / "a.pdf")]
    lines = [line for page in pages for line in page]
    assert sum(line.endswith("/99 Standing") for line in lines) == 60
    assert [line for line in lines if re.fullmatch(r"Round \d+", line)] == [f"Round {n}" for n in range(1, 61)]
    assert set(note.split()) <= set(" ".join(lines).split())
    assert not any(re.fullmatch(r"Round \d+|Imp \d+ .* for \d+", page[-1]) for page in pages if page)


@pytest.mark.parametrize(("name", "cause"), [("a.docx", "ends in .md"), ("missing/a.md", "a.md")])
def test_a_file_that_cannot_be_written_is_refused(tmp_path, name, cause):
    with pytest.raises(Refusal, match=cause):
        write_report(dock().fight, tmp_path / name, False, "")
    assert list(tmp_path.iterdir()) == []


def test_a_report_too_long_for_a_pdf_is_refused(qapp, tmp_path):
    fight = play("highcard", f"add Rat count=600 notes={'x' * 20_000}").fight
    with pytest.raises(Refusal, match="too long for a PDF"):
        write_report(fight, tmp_path / "long.pdf", players=False, name="Long")
    assert not list(tmp_path.iterdir())


def test_a_report_is_finished_quietly_when_its_window_is_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(background, "save_report", lambda report, path: path.write_text(report))
    ours, theirs = multiprocessing.Pipe(duplex=False)
    ours.close()
    with theirs:
        background._draw(theirs, "Done", tmp_path / "a.pdf", ())
    assert (tmp_path / "a.pdf").read_text() == "Done"
