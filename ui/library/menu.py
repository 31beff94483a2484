"""The menu actions for the library and for rosters. All that they need is imported when one is first used."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from ui.context.actions import Action
from ui.context.file_dialogs import ask_where_to_save
from ui.context.window_context import Desk

if TYPE_CHECKING:
    from ui.files import Files
    from ui.library.controller import Keeper

LIBRARY_MIME = "application/x-fracas-library-entry"
NOTICE = "prep"

_ROSTERS = "Rosters (*.csv *.tsv *.tab *.txt *.xlsx *.xlsm);;All files (*)"
_LIBRARIES = "Fracas libraries (*.fracas-library *.json);;All files (*)"


class Prep(QObject):
    def __init__(self, desk: Desk, files: Files) -> None:
        super().__init__(desk)
        self._desk, self._files = desk, files
        is_open = desk.has_session
        desk.actions.offer(
            "prep",
            [
                Action("import-roster", "Import roster…", self.choose_roster, "File", section=2, enabled=is_open),
                Action("paste-roster", "Paste roster…", self.paste, "File", ("Ctrl+V",), 2, is_open),
                self._exporting("export-csv", "The roster as CSV…", ".csv", "CSV"),
                self._exporting("export-xlsx", "The roster as an Excel workbook…", ".xlsx", "Excel workbook"),
                Action("library", "Library", self.show_library, "Roster", ("Ctrl+L",), 8, is_open),
                Action("save-selection", "Save selection to library", self._save, "Roster", (), 8, self._has_selection),
                Action("save-party", "Save party to library", self._save_party, "Roster", (), 8, self._has_anyone),
                Action("undo-library", "Undo library change", self._undo, "Roster", (), 8, self._can_undo),
                Action("import-library", "Import library…", self.choose_library, "Roster", section=9),
                Action("export-library", "Export library…", self.export_library, "Roster", section=9),
            ],
        )

    def _exporting(self, action_id: str, title: str, ending: str, kind: str) -> Action:
        return Action(
            action_id, title, lambda: self.export_roster(ending, kind), "File/Export", (), 4, self._desk.has_session
        )

    # The library

    @cached_property
    def keeper(self) -> Keeper:
        from ui.library.controller import Keeper

        return Keeper(self._desk)

    def _has_selection(self) -> bool:
        return bool(self._desk.session and self._desk.session.selection)

    def _has_anyone(self) -> bool:
        return bool(self._desk.session and len(self._desk.session.scene))

    def _can_undo(self) -> bool:
        return "keeper" in vars(self) and self.keeper.can_undo()

    def _save(self) -> None:
        self.keeper.save_selection()

    def _save_party(self) -> None:
        self.keeper.save_party()

    def _undo(self) -> None:
        self.keeper.undo()

    def show_library(self) -> None:
        from ui.library.page import LibraryPage

        if session := self._desk.session:
            page = LibraryPage(self._desk, session, self.keeper)
            self._desk.show_page("Library", page)
            page.setFocus()

    def accepts(self, mime: QMimeData) -> bool:
        """Whether a drag comes from the library."""
        return mime.hasFormat(LIBRARY_MIME)

    def drop(self, mime: QMimeData, team: str | None, group: str | None) -> bool:
        """Add what was dragged from the library, as one step. `team` and `group` are as in `Move`."""
        return self.keeper.drop(mime, team, group)

    def choose_library(self) -> None:
        if path := self._ask_to_open("Import library", _LIBRARIES):
            self.keeper.import_file(path)

    def export_library(self) -> None:
        from tracker.library.file import ENDING

        if path := self._ask_to_save("Export library", "Library", ENDING, "Fracas library"):
            self.keeper.export_file(path)

    # Rosters

    def choose_roster(self) -> None:
        if path := self._ask_to_open("Import roster", _ROSTERS):
            self.import_file(path)

    def import_file(self, path: Path | str) -> None:
        """Preview a roster, or import an exported library."""
        from tracker.library.file import ENDING
        from tracker.transfer.spreadsheets.reading import read_roster

        path = Path(path)
        if path.suffix.lower() in (ENDING, ".json"):
            self.keeper.import_file(path)
            return
        try:
            data = read_roster(path)
        except Refusal as refusal:
            self._desk.notices.post(NOTICE, "bad", refusal.message)
        else:
            self._preview(path.name, data)

    def paste(self) -> None:
        """Preview the rows, or the file, on the clipboard."""
        mime = QGuiApplication.clipboard().mimeData()
        files = [url.toLocalFile() for url in mime.urls() if url.isLocalFile()] if mime else []
        if files:
            self.import_file(files[0])
        elif mime and mime.text().strip():
            self._preview("The clipboard", mime.text().encode(errors="replace"))
        else:
            self._desk.notices.post(NOTICE, "warn", "Copy some rows of a spreadsheet first, or a list of names.")

    def _preview(self, source: str, data: bytes) -> None:
        from ui.transfer.preview import Preview

        if self._desk.session is None:
            self._desk.notices.post(NOTICE, "warn", f"Open or start an encounter first, then import {source}.")
            return
        try:
            preview = Preview(self._desk.session, source, data, self._desk.window)
        except Refusal as refusal:
            self._desk.notices.post(NOTICE, "bad", f"{source}: {refusal.message}")
        else:
            self._desk.notices.clear(NOTICE)
            self._desk.session_changed.connect(preview.reject)
            preview.open()

    def export_roster(self, ending: str, kind: str) -> None:
        from tracker.transfer.spreadsheets.writing import write_roster

        path = self._ask_to_save("Export roster", self._files.name or "Roster", ending, kind)
        if path is None or (session := self._desk.session) is None:
            return
        try:
            write_roster(session.scene, path)
        except Refusal as refusal:
            self._desk.notices.post(NOTICE, "bad", refusal.message)
        else:
            told = f"{path.name} has {counted(len(session.scene), 'combatant')}, with the GM's notes and secrets."
            self._desk.notices.post(NOTICE, "good", told)

    # Choosing files

    def _folder(self) -> Path:
        return Path(self._desk.settings.get("prep_folder", str, "") or Path.home())

    def _chosen(self, path: Path | None) -> Path | None:
        if path:
            self._desk.settings.set("prep_folder", str(path.parent))
        return path

    def _ask_to_open(self, title: str, kinds: str) -> Path | None:
        name = QFileDialog.getOpenFileName(self._desk.window, title, str(self._folder()), kinds)[0]
        return self._chosen(Path(name) if name else None)

    def _ask_to_save(self, title: str, name: str, ending: str, kind: str) -> Path | None:
        return self._chosen(ask_where_to_save(self._desk.window, title, self._folder(), name, {ending: kind}))
