"""The log's text: the steps in sections that fold."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from tracker.reports.log_sections import LogSections, Section
from ui.context.session import Session
from ui.side.log_rows import Row, is_cut_short, write_row
from ui.style import theme
from ui.widgets.layouts import viewport_of

_PAGE = 40
_SCROLL_BAR_ROOM = 24
_END, _KEEP = QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor


class LogText(QTextBrowser):
    """Holds only the latest rows, and fetches earlier ones when scrolled to the top."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._sections = LogSections(session.rules)
        self._folds: dict[int, bool] = {}
        """The GM's choice for a section, by its first step. Without one, every section but the last is folded."""
        self._first = 0
        """The first step that has a row."""
        self.rows: list[Row] = []
        self._starts: list[int] = []
        """Where each row starts in the document."""
        self.following = True
        """Whether it stays at its end as steps come."""
        self._writing = False
        self._width = 0
        self.setUndoRedoEnabled(False)
        # Qt then scrolls by copying, and a step paints only its own lines.
        viewport_of(self).setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._keep_at_end)
        session.changed.connect(self._follow)
        theme.changed.connect(self._rewrite)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.tokens().panel)
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._width != self.width():
            room, self._width = min(self._width, self.width()) - _SCROLL_BAR_ROOM, self.width()
            if any(is_cut_short(row, room) for row in self.rows):
                self._rewrite()

    def rows_changed(self) -> None:
        """For a subclass that marks rows."""

    # Finding rows

    def row_at(self, position: int) -> int:
        """The row that holds a position of the document. A row starts with the break after the one before it."""
        return max(0, bisect_right(self._starts, position - 1) - 1)

    def selecting(self, index: int) -> QTextCursor:
        """A cursor at the start of a row, with all of it selected."""
        cursor = QTextCursor(self.document())
        cursor.movePosition(_END)
        if index + 1 < len(self._starts):
            cursor.setPosition(self._starts[index + 1])
        cursor.setPosition(self._starts[index] + bool(index), _KEEP)
        return cursor

    def reach(self, place: int) -> int | None:
        """Unfold and fetch whatever it takes to show a step. Returns its row."""
        self._catch_up()
        for section in self._sections.sections:
            if section.start <= place < section.end:
                self.following, self._folds[section.start] = False, False
                self._write(min(self._first, place))
        return next((index for index, row in enumerate(self.rows) if row.step and row.place == place), None)

    # Folding and paging

    def toggle(self, heading: Row) -> None:
        """Fold or unfold a section. Its heading stays where it is."""
        self.following, self._folds[heading.place] = False, heading.kind == "open"
        self._write(min(self._first, heading.place))
        self.document().size()
        self.following = self.verticalScrollBar().value() >= self.verticalScrollBar().maximum()

    def go_to_latest(self) -> None:
        self.following = True
        self._keep_at_end()

    def fetch_earlier(self) -> None:
        self.following = False
        below = self.document().size().height()
        self._write(self._start_of_last(len(self.rows) + 5 * _PAGE))
        self.verticalScrollBar().setValue(round(self.document().size().height() - below))

    def _is_folded(self, section: Section) -> bool:
        return self._folds.get(section.start, section is not self._sections.sections[-1])

    def _backwards(self, first: int) -> Iterator[Row]:
        """The rows from the last back to that of step `first`."""
        steps = self._session.fight.history.steps
        for section in reversed(self._sections.sections):
            if section.end <= first:
                return
            if self._is_folded(section):
                yield Row("folded", section.start, self._sections.summary(section, self._session.fight))
                continue
            for place in range(section.end - 1, max(section.start, first) - 1, -1):
                yield Row(
                    "step",
                    place,
                    "Amended further down" * self._is_amended_later(place),
                    steps[place],
                    place in self._sections.replaced,
                    self._sections.outdated.get(place, ()),
                    self._sections.sums_as_amended(place, self._session.fight),
                )
            if section.start >= first:
                yield Row("open", section.start, section.title)

    def _is_amended_later(self, place: int) -> bool:
        """Not if its amendment is the very next entry."""
        first_version = self._session.fight.history.first_version
        return place in self._sections.replaced and first_version(place + 1) != first_version(place)

    def _start_of_last(self, count: int) -> int:
        return min((row.place for row in islice(self._backwards(0), count)), default=0)

    def _catch_up(self) -> None:
        sections = self._sections.sections
        reading = sections[-1].start if sections and not self.following else None
        same = self._sections.follow(self._session.fight.history)
        if reading is not None and sections and sections[-1].start > reading:
            # A round that the GM has scrolled back into does not fold under their eyes.
            self._folds.setdefault(reading, False)
        self._folds = {start: folded for start, folded in self._folds.items() if start < same}

    def _follow(self) -> None:
        if self.isVisible():
            self._catch_up()
            rows = list(islice(self._backwards(self._first), 3 * _PAGE + 1)) if self.rows else []
            if _PAGE <= len(rows) <= 3 * _PAGE:
                self._write_rows(rows[::-1])
                return
            latest = self._start_of_last(_PAGE)
            too_many = self.following and self._first < latest and self._first < self._start_of_last(3 * _PAGE)
            self._write(latest if too_many or not self.rows else min(self._first, latest))

    def _rewrite(self) -> None:
        if self.rows:
            self._catch_up()
            self.rows = []
            self._write(self._first)

    def _scrolled(self, value: int) -> None:
        if not self._writing:
            self.following = value >= self.verticalScrollBar().maximum()
            if value == 0 and self._first and not self.following:
                self.fetch_earlier()

    def _keep_at_end(self) -> None:
        if self.following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _write(self, first: int) -> None:
        """Bring the document up to date from step `first` on."""
        self._write_rows(list(self._backwards(first))[::-1])

    def _write_rows(self, rows: list[Row]) -> None:
        """Rewrites only what differs."""
        history, shown = self._session.fight.history, self.rows
        first = rows[0].place if rows else 0
        if first:
            rows.insert(0, Row("earlier", first, "Show earlier steps"))
        if (undone := len(history.steps) - history.done) > 1:
            rows.append(Row("redo", history.done, f"Redo all {undone:,} undone steps"))
        same = next((n for n, old in enumerate(shown) if n >= len(rows) or not old.same_as(rows[n])), len(shown))
        bar, cursor = self.verticalScrollBar(), QTextCursor(self.document())
        scrolled_to, self._writing = bar.value(), True
        cursor.beginEditBlock()
        if same == 0 or same < len(shown):
            cursor.setPosition(self._starts[same] if same else 0)
            cursor.movePosition(_END, _KEEP)
            cursor.removeSelectedText()
        cursor.movePosition(_END)
        self._first, self.rows = first, rows
        del self._starts[same:]
        for row in rows[same:]:
            self._starts.append(cursor.position())
            write_row(cursor, row, self.width() - _SCROLL_BAR_ROOM)
        cursor.endEditBlock()
        if not self.following:
            self.document().size()
            bar.setValue(scrolled_to)
        self._writing = False
        self._keep_at_end()
        self.rows_changed()
