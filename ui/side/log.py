"""The log: every step with its arithmetic."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QShowEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from tracker.model.history import Step
from ui.context.session import Session
from ui.style import theme

_PAGE = 40
_LINE_LETTERS = 44
_END, _KEEP = QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor


class LogView(QTextBrowser):
    """Holds only the latest steps, and fetches earlier ones when scrolled to the top."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._first = 0
        self._shown: list[tuple[Step, int]] = []
        """Each step in the document, and where it starts."""
        self._following = True
        self._writing = False
        self.setAccessibleName("Log")
        self.setPlaceholderText("Each step will appear here.")
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._keep_at_end)
        session.changed.connect(self._follow)
        theme.changed.connect(self._recolor)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def find_step(self, index: int) -> None:
        """Scroll to a step of the history, and mark it."""
        self._write(min(self._first, index))
        place = index - self._first
        if not 0 <= place < len(self._shown):
            return
        cursor = self.textCursor()
        cursor.movePosition(_END)
        if place + 1 < len(self._shown):
            cursor.setPosition(self._shown[place + 1][1])
        cursor.setPosition(self._shown[place][1] + bool(place), _KEEP)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(theme.faded(theme.tokens().accent, 0.25))
        self.setExtraSelections([mark])
        self._following = False
        self.document().size()
        bar = self.verticalScrollBar()
        bar.setValue(max(1, bar.value() + self.cursorRect(cursor).top() - 60))

    def _follow(self) -> None:
        if self.isVisible():
            done = self._session.fight.history.done
            within = self._first < done and (done - self._first <= 3 * _PAGE or not self._following)
            self._write(self._first if within and self._shown else max(0, done - _PAGE))

    def _recolor(self) -> None:
        self._shown = []
        self._write(self._first)

    def _scrolled(self, value: int) -> None:
        bar = self.verticalScrollBar()
        if self._writing:
            return
        self._following = value >= bar.maximum()
        if value == 0 and self._first and not self._following:
            below = self.document().size().height()
            self._write(max(0, self._first - 5 * _PAGE))
            bar.setValue(round(self.document().size().height() - below))

    def _keep_at_end(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _write(self, first: int) -> None:
        """Bring the document up to date from step `first` on, rewriting only what differs."""
        history = self._session.fight.history
        steps = history.steps[first : history.done]
        shown = self._shown if first == self._first else []
        same = next((n for n, (old, _) in enumerate(shown) if n >= len(steps) or old is not steps[n]), len(shown))
        self._writing = True
        self.setExtraSelections([])
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if same == 0 or same < len(shown):
            cursor.setPosition(shown[same][1] if same else 0)
            cursor.movePosition(_END, _KEEP)
            cursor.removeSelectedText()
        cursor.movePosition(_END)
        self._first, self._shown = first, shown[:same]
        for step in steps[same:]:
            new_round = step.round if not self._shown or self._shown[-1][0].round != step.round else None
            self._shown.append((step, cursor.position()))
            _write_step(cursor, step, new_round)
        cursor.endEditBlock()
        self._writing = False
        self._keep_at_end()


def _write_step(cursor: QTextCursor, step: Step, new_round: int | None) -> None:
    t = theme.tokens()
    if new_round:
        _paragraph(cursor, f"ROUND {new_round}", t.accent_text, 11, 14, bold=True)
    if not step.log:
        _paragraph(cursor, step.title, t.muted, 13, 9)
    for place, line in enumerate(step.log):
        _paragraph(
            cursor, line.text, t.text if step.kind == "exchange" or line.facts else t.muted, 13, 4 if place else 9
        )
        if line.detail:
            # The sum gets a line of its own, so that it does not wrap in the middle.
            _paragraph(cursor, line.detail.replace("; ", "\u2028", len(line.detail) > _LINE_LETTERS), t.muted, 12, 1)


def _paragraph(cursor: QTextCursor, text: str, color: QColor, px: int, gap: int, bold: bool = False) -> None:
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setTopMargin(gap)
    block.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    letters.setFont(theme.font(px, bold))
    letters.setForeground(color)
    if cursor.position():
        cursor.insertBlock(block)
    else:
        cursor.setBlockFormat(block)
    cursor.insertText(text, letters)
