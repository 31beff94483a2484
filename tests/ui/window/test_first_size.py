import pytest
from PySide6.QtWidgets import QApplication


@pytest.mark.parametrize("too_low", [False, True])
def test_the_window_starts_maximized_only_where_its_title_bar_would_push_it_off_the_screen(gm, monkeypatch, too_low):
    spare = QApplication.primaryScreen().availableGeometry().height() - 720
    monkeypatch.setattr("ui.window.main_window._TITLE_BAR", spare + too_low)
    assert gm.launch().window.isMaximized() == too_low


@pytest.mark.parametrize("game", ["highcard", "qags", "sporebound", "d20"])
def test_every_menu_fits_one_column_of_a_720_pixel_screen(gm, game):
    for entry in gm.start(game, "add Ann").window.menuBar().actions():
        menu = entry.menu()
        menu.aboutToShow.emit()
        rows = [menu.actionGeometry(each) for each in menu.actions()]
        menu.aboutToHide.emit()
        assert rows and sum(each.height() for each in rows) <= 700, entry.text()
