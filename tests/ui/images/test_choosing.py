import shutil

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication

from tests.pictures import picture_file
from tests.ui.secrets.test_marks import notices, take_offer
from tracker.disk.images import image_folder, image_path
from tracker.library.file import library_file
from tracker.library.images import image_of
from ui.projector.surfaces import ScreenPreview


def drop_file(gm, path, widget, point=None):
    """The widgets under the pointer leave a file to the window."""
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path)])
    gm.drop(mime, gm.window, widget.mapTo(gm.window, point or widget.rect().center()))


def hashes(gm):
    return [each.image_hash for each in gm.session.scene]


def face_color(gm, name):
    return gm.roster.viewport().grab().toImage().pixelColor(QPoint(18, gm.row_point(name).y()))


@pytest.fixture
def clipboard():
    yield QGuiApplication.clipboard()
    QGuiApplication.clipboard().clear()


def test_a_file_dropped_on_a_group_is_everyones_picture_in_one_step(gm, tmp_path):
    gm.start("qags", "add Ann\nadd Thug count=2")
    drop_file(gm, picture_file(tmp_path / "a.JPG"), gm.roster.viewport(), gm.row_point("Thug"))
    assert [bool(each) for each in hashes(gm)] == [False, True, True]
    assert notices(gm) == ["The picture of the group Thug is set."]
    gm.key("Ctrl+Z")
    assert not any(hashes(gm))


def test_a_pasted_picture_shows_in_the_roster_and_a_missing_one_gives_way_to_the_monogram(gm, clipboard):
    gm.start("qags", "add Ann").click_row("Ann")
    image = QImage(3000, 40, QImage.Format.Format_RGB32)
    image.fill(QColor("#00ff00"))
    clipboard.setImage(image)
    gm.key("Ctrl+V")
    assert face_color(gm, "Ann").green() > 250
    shutil.rmtree(image_folder())
    gm.open(gm.session.fight)
    assert face_color(gm, "Ann").red() > 10


def test_cells_copied_with_a_picture_of_them_are_still_a_roster(gm, clipboard):
    gm.start("qags", "add Ann").click_row("Ann")
    mime = QMimeData()
    mime.setText("Name\tBody\nBob\t12")
    mime.setImageData(QImage(9, 9, QImage.Format.Format_RGB32))
    clipboard.setMimeData(mime)
    assert not gm.window.images.paste()


def test_the_crop_keeps_the_part_that_the_square_is_moved_to(gm, tmp_path):
    wide = Image.new("RGB", (900, 300), "red")
    wide.paste("blue", (600, 0, 900, 300))
    wide.save(tmp_path / "a.png")
    gm.start("qags", f'add Vampire alias=Guest\npicture Vampire "{picture_file(tmp_path / "own.png")}"')
    own = hashes(gm)
    drop_file(gm, tmp_path / "a.png", gm.roster.viewport(), gm.row_point("Vampire"))
    assert "Players do not see it" in notices(gm)[0]
    true = Image.open(image_path(hashes(gm)[0]))
    take_offer(gm, "For the alias instead…")
    dialog = QApplication.activeModalWidget()
    gm.click(dialog.view, QPoint(dialog.view.width() - 2, 100))
    dialog.zoom.setValue(200)
    gm.click(dialog.use)
    alias = Image.open(image_path(gm.session.scene[1].alias_image_hash))
    assert hashes(gm) == own
    assert (true.size, alias.size) == ((300, 300), (150, 150))
    assert true.getpixel((5, 5))[0] > 200 < alias.getpixel((5, 5))[2]


def test_only_the_preview_takes_a_backdrop_and_a_broken_file_changes_nothing(gm, tmp_path):
    gm.start("qags", "add Ann")
    before, preview = gm.session.fight, gm.window.findChild(ScreenPreview)
    drop_file(gm, picture_file(tmp_path / "a.png"), gm.window.command_bar)
    assert "Drop a picture on" in notices(gm)[0]
    (tmp_path / "b.png").write_text("no")
    drop_file(gm, tmp_path / "b.png", preview)
    assert ("b.png cannot be opened" in notices(gm)[0], gm.session.fight) == (True, before)
    drop_file(gm, tmp_path / "a.png", preview)
    assert Image.open(image_path(gm.session.scene.frame.backdrop_hash)).size == (900, 600)
    gm.act("backdrop")
    gm.click(
        next(each for each in QApplication.activeModalWidget().children() if getattr(each, "text", str)() == "Remove")
    )
    assert gm.session.scene.frame.backdrop_hash is None


@pytest.mark.parametrize("rules", ["qags", "d20"])
def test_a_library_item_takes_a_picture_and_brings_it_into_the_fight(gm, tmp_path, rules):
    gm.start(rules, "add Ann").act("library")
    page = gm.workspace.side.page
    page.item_list.choose(next(n for n, each in enumerate(page.item_list.shown.items) if each.kind == "combatant"))
    gm.settle()
    point = page.item_list.visualRect(page.item_list.currentIndex()).center()
    for color in ("red", "blue"):
        drop_file(gm, picture_file(tmp_path / "a.png", color), page.item_list.viewport(), point)
        point = page.item_list.visualRect(page.item_list.currentIndex()).center()
    (stored,) = filter(None, map(image_of, library_file().read().entries))
    gm.click(page.first)
    assert stored in hashes(gm)


def test_a_refusal_in_the_dialog_covers_nothing(gm, clipboard):
    gm.start("qags", "add Ann").click_row("Ann")
    gm.act("picture")
    dialog = QApplication.activeModalWidget()
    clipboard.setText("no picture")
    dialog.paste()
    QApplication.processEvents()
    assert dialog.view.geometry().bottom() < dialog.zoom.y() < dialog.error.y()
    assert dialog.error.height() >= dialog.error.heightForWidth(dialog.error.width())
    dialog.reject()
