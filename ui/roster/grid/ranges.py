"""What the grid does to many cells at once: fill down, clear, copy, paste and remove. Each is one step."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from tracker.commands.roster import Remove
from tracker.text.sentences import counted
from ui.context.actions import key_hint
from ui.roster.grid import clipboard
from ui.roster.grid.plan import Texts
from ui.roster.grid.rows import NAME_COLUMN, BlankRow, Cell, Row, maximum_of
from ui.roster.grid.table import TypingTable

_OWN_CELLS = "application/x-fracas-cells"
"""They have no header, although a team called Players and the Word Body look like one."""


class GridTable(TypingTable):
    import_asked = Signal()
    """The clipboard holds a file, or a roster with a header of its own."""

    def _commands(self) -> list[tuple[str, str, Callable[[], None]]]:
        """Titles, keys, and what they do."""
        return [
            ("Cut", "Ctrl+X", self.cut),
            ("Copy", "Ctrl+C", self.copy),
            ("Paste", "Ctrl+V", self.paste),
            ("Fill down", "Ctrl+D", self.fill_down),
            ("Clear", "Del", self.clear_cells),
            ("Remove from the fight", "Ctrl+-", self.remove_rows),
        ]

    def _command_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        pressed = QKeySequence(event.key() | (event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier).value)
        return next((run for _, keys, run in self._commands() if pressed == QKeySequence(keys)), None)

    def event(self, event: QEvent) -> bool:
        # In the rest of the window these keys damage, remove and import.
        asked = event.type() == QEvent.Type.ShortcutOverride and self.hasFocus()
        if asked and isinstance(event, QKeyEvent) and (self._command_for(event) or event.key() == Qt.Key.Key_Backspace):
            event.accept()
            return True
        return super().event(event)

    def act_on(self, event: QKeyEvent) -> None:
        if run := self._command_for(event):
            self.commit()
            run()
        else:
            super().act_on(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for title, keys, run in self._commands():
            menu.addAction(f"{title}\t{key_hint(keys)}").triggered.connect(run)
        menu.popup(event.globalPos())

    def _filled_cells(self) -> list[Cell]:
        return [cell for cell in self.selected_cells() if not isinstance(cell[0], BlankRow)]

    def fill_down(self) -> None:
        """The top cell of each selected column goes into those below. With one row selected, the cell above it does."""
        rows, cells = self.selected_rows(), [cell for cell in self._filled_cells() if cell[1] != "name"]
        above = (
            [row for row in self.cells.rows[: self.cells.rows.index(rows[0])] if not isinstance(row, BlankRow)]
            if rows
            else []
        )
        sources: dict[str, Row] = {name: above[-1] for _, name in cells} if len(rows) == 1 and above else {}
        for row, name in cells:
            sources.setdefault(name, row)
        if texts := {
            (row, name): self.cells.text((sources[name], name)) for row, name in cells if row != sources[name]
        }:
            self.cells.enter_cells(texts, "Fill")
        else:
            self.cells.refused.emit("Select the cells to fill, with the one to copy on top. Names cannot repeat.")

    def clear_cells(self) -> None:
        """Whole rows are removed. Other cells go back to what a newcomer has."""
        cells, scene = self.selected_cells(), self.session.scene
        if len(cells) == len(self.selected_rows()) * len(self.cells.columns) and self.selected_ids():
            self.remove_rows()
            return
        unsaved = [cell for cell in cells if cell in self.cells.unsaved]
        self.cells.take_back(unsaved)
        clearable = {field.name for field in self.cells.columns if not (field.required or maximum_of(scene, field))}
        if texts := {cell: "" for cell in self._filled_cells() if cell[1] in clearable and cell not in unsaved}:
            self.cells.enter_cells(texts, "Clear")
        elif self.selected_ids() and not unsaved:
            self.cells.refused.emit(f"That cannot be empty. {key_hint('Ctrl+-')} removes the whole row.")

    def remove_rows(self) -> None:
        if ids := self.selected_ids():
            self.session.do(Remove(ids))
            self.go_to([self.cells.rows[max(0, self.currentIndex().row())]], max(0, self.currentIndex().column()))

    def copy(self) -> None:
        rows: dict[Row, list[str]] = {}
        for cell in self._filled_cells():
            rows.setdefault(cell[0], []).append(self.cells.text(cell))
        mime = QMimeData()
        mime.setText(clipboard.text_from(rows.values()))
        mime.setData(_OWN_CELLS, b"1")
        QGuiApplication.clipboard().setMimeData(mime)

    def cut(self) -> None:
        self.copy()
        self.clear_cells()

    def paste(self) -> None:
        """From the selection's corner on. Rows that reach a blank row all join its team."""
        from tracker.transfer.spreadsheets.cells import unguard

        mime = QGuiApplication.clipboard().mimeData()
        text = mime.text() if mime else ""
        is_own = bool(text) and mime.hasFormat(_OWN_CELLS) and text.count("\n") < clipboard.MOST_PASTED_ROWS
        if not text.strip() or mime.hasUrls() or (not is_own and clipboard.is_for_import(text, self.session.rules)):
            self.import_asked.emit()
            return
        pasted, selected = [list(map(unguard, row)) for row in clipboard.cells_from(text)], self.selected_cells()
        if len(pasted) == len(pasted[0]) == 1 and len(selected) > 1:
            self.cells.enter_cells(dict.fromkeys(self._filled_cells(), pasted[0][0]), "Paste")
            return
        corner = self.cells.index_of(selected[0]) if selected else self.cells.index(0, NAME_COLUMN)
        are_whole_rows = all(len(cells) == len(self.cells.columns) and cells[NAME_COLUMN] for cells in pasted)
        names = [field.name for field in self.cells.columns[0 if are_whole_rows else corner.column() :]]
        if any(any(cells[len(names) :]) for cells in pasted):
            self.cells.refused.emit(
                f"Nothing is pasted: from here there is room for only {counted(len(names), 'column')}."
            )
            return
        entries: list[tuple[Row, Texts]] = []
        place = corner.row()
        for cells in pasted:
            row = self.cells.rows[place]
            entries.append((row, {name: cell.strip() for name, cell in zip(names, cells, strict=False)}))
            place += not isinstance(row, BlankRow)
        if self.cells.enter(entries, "Paste") and self.cells.rows:
            last = entries[-1][0]
            self.go_to([last if last in self.cells.rows else self.cells.rows[-1]], NAME_COLUMN)
