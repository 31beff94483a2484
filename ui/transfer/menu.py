"""The menu actions that import and export rosters. What they need is imported when one is first used."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from ui.context.actions import Action
from ui.context.file_dialogs import ask_to_export, ask_to_import
from ui.context.window_context import WindowContext
from ui.files.current_file import Files
from ui.library.drag import NOTICE
from ui.library.menu import LibraryMenu

_ROSTERS = "Rosters (*.csv *.tsv *.tab *.txt *.xlsx *.xlsm);;All files (*)"


class TransferMenu(QObject):
    def __init__(self, context: WindowContext, files: Files, library: LibraryMenu) -> None:
        super().__init__(context)
        self._context, self._files, self._library = context, files, library
        is_open = context.has_session
        context.actions.offer(
            "transfer",
            [
                Action("import-roster", "Import roster…", self.choose_roster, "File", section=2, enabled=is_open),
                Action("paste-roster", "Paste roster…", self.paste, "File", ("Ctrl+V",), 2, is_open),
                self._exporting("export-csv", "The roster as CSV…", ".csv", "CSV"),
                self._exporting("export-xlsx", "The roster as an Excel workbook…", ".xlsx", "Excel workbook"),
            ],
        )

    def _exporting(self, action_id: str, title: str, ending: str, kind: str) -> Action:
        return Action(
            action_id, title, lambda: self.export_roster(ending, kind), "File/Export", (), 4, self._context.has_session
        )

    def choose_roster(self) -> None:
        if path := ask_to_import(self._context, "Import roster", _ROSTERS):
            self.import_file(path)

    def import_file(self, path: Path | str) -> None:
        """Preview a roster, or import an exported library."""
        from tracker.library.file import ENDING
        from tracker.transfer.spreadsheets.reading import read_roster

        path = Path(path)
        if path.suffix.lower() in (ENDING, ".json"):
            self._library.controller.import_file(path)
            return
        try:
            data = read_roster(path)
        except Refusal as refusal:
            self._context.notices.post(NOTICE, "bad", refusal.message)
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
            self._context.notices.post(NOTICE, "warn", "Copy some rows of a spreadsheet first, or a list of names.")

    def _preview(self, source: str, data: bytes) -> None:
        from ui.transfer.preview import ImportPreview

        if self._context.session is None:
            self._context.notices.post(NOTICE, "warn", f"Open or start an encounter first, then import {source}.")
            return
        try:
            preview = ImportPreview(self._context.session, source, data, self._context.window)
        except Refusal as refusal:
            self._context.notices.post(NOTICE, "bad", f"{source}: {refusal.message}")
        else:
            self._context.notices.clear(NOTICE)
            self._context.session_changed.connect(preview.reject)
            preview.open()

    def export_roster(self, ending: str, kind: str) -> None:
        from tracker.transfer.spreadsheets.writing import scene_to_export, write_roster

        path = ask_to_export(self._context, "Export roster", self._files.name or "Roster", ending, kind)
        if path is None or (session := self._context.session) is None:
            return
        try:
            write_roster(scene_to_export(session.fight), path)
        except Refusal as refusal:
            self._context.notices.post(NOTICE, "bad", refusal.message)
        else:
            told = f"{path.name} has {counted(len(session.scene), 'combatant')}, with the GM's notes and secrets."
            self._context.notices.post(NOTICE, "good", told)
