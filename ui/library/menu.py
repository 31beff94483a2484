"""The library's menu actions. What they need is imported when one is first used."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject

from ui.context.actions import SELECT_FIRST, Action
from ui.context.file_dialogs import ask_to_export, ask_to_import
from ui.context.window_context import WindowContext

if TYPE_CHECKING:
    from ui.library.controller import LibraryController


_LIBRARIES = "Fracas libraries (*.fracas-library *.json);;All files (*)"


class LibraryMenu(QObject):
    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        is_open = context.has_session
        context.actions.offer(
            "library",
            [
                Action("library", "Library", self.show_library, "Roster", ("Ctrl+L",), 8, is_open),
                Action(
                    "save-selection",
                    "Save selection to library",
                    self._save,
                    "Roster",
                    (),
                    7,
                    self._has_selection,
                    why_not=SELECT_FIRST,
                ),
                Action("save-party", "Save party to library", self._save_party, "Roster", (), 8, self._has_anyone),
                Action("undo-library", "Undo library change", self._undo, "Roster", (), 8, self._can_undo),
                Action("import-library", "Import library…", self.choose_library, "File", section=2),
                Action("export-library", "The library…", self.export_library, "File/Export", section=4),
            ],
        )

    @cached_property
    def controller(self) -> LibraryController:
        from ui.library.controller import LibraryController

        return LibraryController(self._context)

    def _has_selection(self) -> bool:
        return bool(self._context.session and self._context.session.selection)

    def _has_anyone(self) -> bool:
        return bool(self._context.session and len(self._context.session.scene))

    def _can_undo(self) -> bool:
        return "controller" in vars(self) and self.controller.can_undo()

    def _save(self) -> None:
        self.controller.save_selection()

    def _save_party(self) -> None:
        self.controller.save_party()

    def _undo(self) -> None:
        self.controller.undo()

    def show_library(self) -> None:
        from ui.library.page import LibraryPage

        if session := self._context.session:
            page = LibraryPage(self._context, session, self.controller)
            self._context.show_page("Library", page)
            page.setFocus()

    def drop(self, mime: QMimeData, team: str | None, group: str | None) -> bool:
        """Add what was dragged from the library, as one step. `team` and `group` are as in `Move`."""
        return self.controller.drop(mime, team, group)

    def choose_library(self) -> None:
        if path := ask_to_import(self._context, "Import library", _LIBRARIES):
            self.controller.import_file(path)

    def export_library(self) -> None:
        from tracker.library.file import ENDING

        if path := ask_to_export(self._context, "Export library", "Library", ENDING, "Fracas library"):
            self.controller.export_file(path)
