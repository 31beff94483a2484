"""A line of text that gets smaller before it is cut short."""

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

    def _fit(self) -> None:
        for px in self._sizes:
            font = theme.font(px, self._bold)
            if px == self._sizes[-1] or self.wordWrap() or text_width(self.text(), font) <= self.width():
                self.setFont(font)
                return
