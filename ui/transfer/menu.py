"""The menu actions that import and export rosters. What they need is imported when one is first used."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from tracker.disk.atomic import shown
from tracker.engine.fight import Fight
from tracker.ruleset.registry import game_listings
from tracker.saves.encounter_file import SUFFIX
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from ui.context.actions import Action
from ui.context.file_dialogs import ask_to_export, ask_to_import
from ui.context.tasks import Task, Turns, each_in_turns, imported, in_worker, start_task
from ui.context.window_context import WindowContext
from ui.files.current_file import Files
from ui.library.drag import NOTICE
from ui.library.menu import LibraryMenu
from ui.transfer.progress import KeyWatch, with_progress

if TYPE_CHECKING:
    from tracker.library.entries import Library
    from ui.transfer.preview import ImportPreview

_PROGRESS = "importing"
_READERS = ("tracker.library.file", "tracker.library.importing", "tracker.transfer.sources")
_PREVIEW_MODULES = ("ui.forms.field_editors", "ui.transfer.table_view", "ui.transfer.preview")
_ENDINGS = "*.csv *.tsv *.tab *.txt *.md *.xlsx *.xlsm *.xls *.ods *.json *.yaml *.yml"
_ROSTERS = f"Spreadsheets, notes and other trackers' files ({_ENDINGS});;All files (*)"


class TransferMenu(QObject):
    def __init__(
        self, context: WindowContext, files: Files, library: LibraryMenu, paste_image: Callable[[], bool]
    ) -> None:
        """`paste_image` takes a picture from the clipboard, and says whether there was one."""
        super().__init__(context)
        self._paste_image = paste_image
        self._context, self._files, self._library = context, files, library
        self._importing = Task(self)
        self._keys = KeyWatch(context.window)
        self._unshown: ImportPreview | None = None
        context.session_changed.connect(self._stop_importing)
        context.session_changed.connect(self._forget_refusal)
        is_open = context.has_session
        context.actions.offer(
            "transfer",
            [
                Action(
                    "import-roster",
                    "Import roster, stat block or tracker…",
                    self.choose_roster,
                    "File",
                    section=2,
                    enabled=is_open,
                ),
                Action(
                    "paste-roster", "Paste roster, stat block or picture…", self.paste, "File", ("Ctrl+V",), 2, is_open
                ),
                self._exporting("export-csv", "The roster as CSV…", ".csv", "CSV"),
                self._exporting("export-xlsx", "The roster as an Excel workbook…", ".xlsx", "Excel workbook"),
            ],
        )

    def _forget_refusal(self) -> None:
        if (banner := self._context.notices.banner(NOTICE)) and banner.tone == "bad":
            self._context.notices.clear(NOTICE)

    def _exporting(self, action_id: str, title: str, ending: str, kind: str) -> Action:
        return Action(
            action_id, title, lambda: self.export_roster(ending, kind), "File/Export", (), 4, self._context.has_session
        )

    def choose_roster(self) -> None:
        if path := ask_to_import(self._context, "Import", _ROSTERS):
            self.import_file(path)

    def import_file(self, path: Path | str) -> None:
        """Open an encounter, import a library, or preview anything else. The content tells which it is."""
        self._import(self._open_file(Path(path)))

    def _import(self, turns: Turns[None]) -> None:
        self._stop_importing()
        self._importing.start(self._watching_keys(turns))

    def _watching_keys(self, turns: Turns[None]) -> Turns[None]:
        self._keys.start()
        yield from turns
        self._keys.stop()

    def _stop_importing(self) -> None:
        self._importing.cancel()
        self._keys.stop()
        self._context.notices.clear(_PROGRESS)
        if self._unshown:
            self._unshown.deleteLater()
            self._unshown = None

    def _tell_progress(self, words: str) -> None:
        # Posting again would replace the button under the pointer.
        if banner := self._context.notices.banner(_PROGRESS):
            banner.label.setText(words)
        else:
            self._context.notices.post(_PROGRESS, "accent", words, [("Cancel", self._stop_importing)], False)

    def _open_file(self, path: Path) -> Turns[None]:
        yield from imported(*_READERS)
        from tracker.library.file import ENDING
        from tracker.transfer.sources import our_own_kind, read_source

        try:
            data = yield from in_worker(partial(read_source, path))
        except Refusal as refusal:
            self._context.notices.post(NOTICE, "bad", refusal.message)
            return
        # A file of ours that is too damaged to tell by its content still gets the help that its kind has.
        kind = our_own_kind(data) or {ENDING: "library", SUFFIX: "encounter"}.get(path.suffix.lower())
        if kind == "encounter":
            self._files.open(path)
        elif kind == "library":
            self._library.controller.import_file(path)
        else:
            yield from self._preview(path.name, data)

    def paste(self) -> None:
        """Preview the rows, or the file, on the clipboard."""
        if self._paste_image():
            return
        mime = QGuiApplication.clipboard().mimeData()
        files = [url.toLocalFile() for url in mime.urls() if url.isLocalFile()] if mime else []
        if files:
            self.import_file(files[0])
        elif mime and mime.text().strip():
            self._import(self._preview("The clipboard", mime.text().encode(errors="replace")))
        else:
            self._context.notices.post(
                NOTICE, "warn", "Copy some rows of a spreadsheet first, a list of names or a stat block."
            )

    def _preview(self, source: str, data: bytes) -> Turns[None]:
        session, window = self._context.session, self._context.window
        if session is None:
            offers = [
                (f"New {each.title}", partial(self._start_with, each.id, source, data)) for each in game_listings()
            ]
            self._context.notices.post(
                NOTICE, "warn", f"Open or start an encounter first, then import {source}.", offers
            )
            return
        yield from imported(*_READERS)
        from tracker.transfer.sources import open_source

        try:
            found = yield from with_progress(
                lambda _: open_source(data, session.rules), f"Reading {source}…", self._tell_progress
            )
        except Refusal as refusal:
            self._context.notices.clear(_PROGRESS)
            self._context.notices.post(NOTICE, "bad", f"{source}: {refusal.message}")
            return
        yield from each_in_turns(_PREVIEW_MODULES, import_module)
        from ui.transfer.table_preview import TablePreview
        from ui.transfer.tracker_preview import TrackerPreview

        preview = self._unshown = (
            TablePreview(session, source, data, found, window)
            if isinstance(found, list)
            else TrackerPreview(session, source, found, window)
        )
        yield from preview.prepare(self._tell_progress)
        preview.library_filled.connect(partial(self._fill_library, source))
        if self._keys.typed:
            # Opening now, it would take the Enter that was meant for the fight, and add everyone.
            show, cancel = ("Preview", partial(self._show, preview)), ("Cancel", self._stop_importing)
            self._context.notices.post(_PROGRESS, "accent", f"{source} is ready to import.", [show, cancel], False)
        else:
            self._show(preview)

    def _show(self, preview: "ImportPreview") -> None:
        self._unshown = None
        self._context.notices.clear(_PROGRESS)
        self._context.notices.clear(NOTICE)
        self._context.session_changed.connect(preview.reject)
        preview.open()

    def _start_with(self, rules_id: str, source: str, data: bytes) -> None:
        if self._files.may_leave(partial(self._start_with, rules_id, source, data)) and self._files.new(rules_id):
            self._import(self._preview(source, data))

    def _fill_library(self, source: str, items: "Library") -> None:
        self._library.show_library()
        self._library.controller.take_in(source, items)

    def export_roster(self, ending: str, kind: str) -> None:
        path = ask_to_export(self._context, "Export roster", self._files.name or "Roster", ending, kind)
        if path and self._context.session:
            start_task(self, self._export(self._context.session.fight, path))

    def _export(self, fight: Fight, path: Path) -> Turns[None]:
        def write() -> None:
            from tracker.transfer.spreadsheets.writing import scene_to_export, write_roster

            write_roster(scene_to_export(fight), path)

        try:
            yield from in_worker(write, writes=True)
        except Refusal as refusal:
            self._context.notices.post(NOTICE, "bad", refusal.message)
        else:
            where = f"{path.name}, in {shown(path.absolute().parent.name)},"
            told = f"{where} has {counted(len(fight.encounter.combatants), 'combatant')}"
            self._context.notices.post(NOTICE, "good", f"{told}, with the GM's notes and secrets.")
