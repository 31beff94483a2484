"""A line of text that gets smaller before it is cut short."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from ui.style import theme
from ui.widgets import Label, text_width


class FittedLabel(Label):
    def __init__(self, role: str, smallest_px: int) -> None:
        self._sizes = range(0)
        super().__init__(role=role)
        self._sizes, self._bold = range(self.font().pixelSize(), smallest_px - 1, -1), role != "muted"

    def setText(self, text: str) -> None:
        super().setText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def fits(self, width: int) -> bool:
        """Whether it would be whole at its smallest."""
        # The size that it has is already measured.
        sizes = (self.font().pixelSize(), self._sizes[-1])
        return self.wordWrap() or any(text_width(self.text(), theme.font(px, self._bold)) <= width for px in sizes)

    def one_line(self) -> str:
        """The amount at a headline's end is the last thing to go."""
        text, font = self.text(), self.font()
        start, _, amount = text.rpartition(" for ")
        # After several sentences, it would pass for that of the one which is cut.
        if not (start and amount.isdigit()) or "·" in start or text_width(text, font) <= self.width():
            return text
        room = self.width() - text_width(end := f" for {amount}", font) - 2
        return self.fontMetrics().elidedText(start, Qt.TextElideMode.ElideRight, room) + end

    def _fit(self) -> None:
        if not self._sizes:
            return
        px, text, room = self._sizes[0], self.text(), self.width()
        while px > self._sizes[-1] and not self.wordWrap():
            if (width := text_width(text, theme.font(px, self._bold))) <= room:
                break
            # Measuring is slow, so the sizes that plainly cannot fit are passed over.
            px = max(self._sizes[-1], min(px - 1, int(px * room / width * 1.01)))
        self.setFont(theme.font(px, self._bold))
