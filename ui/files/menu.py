"""The File menu's actions, and the dialogs that ask for a file."""

import os
from collections.abc import Callable
from functools import partial
from os.path import lexists
from pathlib import Path

from PySide6 import QtWidgets
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from tracker.campaign import CAMPAIGN_FILE
from tracker.disk.atomic import shown
from tracker.disk.folders import file_stem
from tracker.ruleset.registry import game_listings
from tracker.saves.encounter_file import SUFFIX
from tracker.saves.recent import is_untitled
from ui.context.actions import Action
from ui.context.notices import Deliberate
from ui.files.current_file import Files

_ENCOUNTERS = f"Fracas encounters (*{SUFFIX})"


def offer_file_actions(files: Files) -> None:
    files.context.actions.offer("files", _file_actions(files))


def _file_actions(files: Files) -> list[Action]:
    is_open = files.context.has_session
    recent = (
        Action(
            f"recent-{place}",
            f"{each.name} ({'untitled' if is_untitled(each.path) else shown(each.path.parent.name)})",
            partial(files.open, each.path),
            "File/Open recent",
        )
        for place, each in enumerate(files.recent(), 1)
    )
    return [
        Action("new", "New encounter…", partial(_choose_game, files), "File", ("Ctrl+N",)),
        Action("open", "Open…", partial(_open, files), "File", ("Ctrl+O",)),
        *recent,
        Action("run-a-copy", "Run a copy", files.run_a_copy, "File", enabled=is_open),
        Action("save", "Save", partial(_save, files), "File", ("Ctrl+S",), 1, is_open),
        Action("save-as", "Save as…", partial(_save_as, files), "File", ("Ctrl+Shift+S",), 1, is_open),
        Action("export-bare", "Export without history…", partial(_export, files), "File", (), 1, is_open),
        Action("restore", "Restore an earlier version…", partial(_restore, files), "File", (), 1, is_open),
        Action(
            "delete", "Delete this untitled encounter", files.delete_untitled, "File", (), 98, lambda: files.untitled
        ),
        Action("close", "Close encounter", partial(_close, files), "File", ("Ctrl+W",), 98, is_open),
    ]


def _choose_game(files: Files) -> None:
    window, actions = files.context.window, files.context.actions
    menu = QMenu(window)
    menu.setAccessibleName("The new encounter's game")
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for rules in game_listings():
        choice = menu.addAction(f"New &{rules.title.replace('&', '&&')} encounter")
        choice.triggered.connect(lambda _checked=False, game=rules.id: files.new(game))
    games, session = [each.id for each in game_listings()], files.context.session
    likely = menu.actions()[games.index(session.rules.id) if session and session.rules.id in games else 0]
    if (in_campaign := actions.get("new-in-campaign")) and in_campaign.enabled():
        likely = actions.in_menus(in_campaign.id)
        menu.insertAction(menu.insertSeparator(menu.actions()[0]), likely)
    menu.popup(window.mapToGlobal(QPoint(12, window.menuBar().height() + 4)))
    menu.setActiveAction(likely)


def _close(files: Files) -> None:
    path = files.path
    if files.close() and path and lexists(path.parent / CAMPAIGN_FILE):
        files.campaign_chosen.emit(path.parent)


def _open(files: Files) -> None:
    window, kinds = files.context.window, f"{_ENCOUNTERS};;All files (*)"
    if chosen := QtWidgets.QFileDialog.getOpenFileName(window, "Open an encounter", str(files.folder), kinds)[0]:
        files.open(chosen)


def _save(files: Files) -> None:
    """A file that has a name saves itself; this only makes sure."""
    if files.untitled:
        _save_as(files)
    elif files.watcher:
        files.watcher.check()


def _save_as(files: Files) -> None:
    _ask_where(files, "Save the encounter as", files.name, files.save_as)


def _export(files: Files) -> None:
    _ask_where(files, "Export without history", f"{files.name} (no history)", files.export)


def _ask_where(files: Files, caption: str, name: str, write: Callable[[Path], bool]) -> None:
    folder = files.folder
    if os.path.lexists(folder / CAMPAIGN_FILE) and not (files.path and files.path.parent == folder):
        # A file that is saved there would lie among a campaign's own, without being on its list.
        folder = folder.parent
    suggested = folder / f"{file_stem(name)}{SUFFIX}"
    chosen = QtWidgets.QFileDialog.getSaveFileName(files.context.window, caption, str(suggested), _ENCOUNTERS)[0]
    if not chosen:
        return
    path = Path(chosen if chosen.casefold().endswith(SUFFIX) else chosen + SUFFIX)
    if path != Path(chosen) and os.path.lexists(path):
        # The dialog asked about the name as it was typed, which is another file's.
        offer = Deliberate("Replace it", partial(write, path))
        files.context.notices.post("file", "warn", f"{shown(path.name)} already exists, so nothing was saved.", [offer])
    else:
        write(path)


def _restore(files: Files) -> None:
    from ui.files.versions_page import VersionsPage

    if files.watcher:
        files.context.show_page("Earlier versions", VersionsPage(files, files.watcher))
