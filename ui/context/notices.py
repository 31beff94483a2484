"""Messages at the top of the window, where a dialog would interrupt the game."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.widgets import Banner, Button, column

Offer = tuple[str, Callable[[], object]]


class Notices(QWidget):
    """One banner for each key. Posting under a key replaces what it said."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._banners: dict[str, Banner] = {}
        self._layout = column(gap=6)
        self.setLayout(self._layout)
        self.hide()

    def post(self, key: str, tone: str, message: str, offers: Sequence[Offer] = (), dismissable: bool = True) -> None:
        """Each offer is a button's text, and what it does."""
        self.clear(key)
        buttons = []
        for text, run in offers:
            buttons.append(button := Button(text))
            button.clicked.connect(lambda _checked=False, run=run: run())
        banner = self._banners[key] = Banner(tone, message, buttons, dismissable)
        banner.dismissed.connect(partial(self.clear, key))
        self._layout.addWidget(banner)
        self.show()

    def clear(self, key: str) -> None:
        if banner := self._banners.pop(key, None):
            banner.hide()
            banner.deleteLater()
            self.setVisible(bool(self._banners))

    def banner(self, key: str) -> Banner | None:
        return self._banners.get(key)

    def messages(self) -> list[str]:
        return [banner.message() for banner in self._banners.values()]
