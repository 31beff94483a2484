"""Messages that float over the window's bottom right corner, where a dialog would interrupt the game."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from ui.context.actions import key_hint
from ui.style import theme
from ui.widgets import Banner, Button, announcing, paint_box

Offer = tuple[str, Callable[[], object]]

ANSWER_KEY = "Ctrl+B"
_MARGIN, _GAP = 12, 6
# The strip is the command bar's, less the room for a typed line.
_STRIP_HEIGHT, _STRIP_BOTTOM, _LEFT_FOR_TYPING, _WIDEST = 48, 4, 330, 960
_CARD_WIDTH, _TABS_HEIGHT = 300, 44
_GOOD_NEWS_MS = 12_000


class Deliberate(NamedTuple):
    """An offer that shows the players something, or loses work. It gets no key, which may be meant for another."""

    text: str
    run: Callable[[], object]


class Notices(QWidget):
    """One banner for each key. Posting under a key replaces what it said.

    One lies along the far end of the command bar, if it fits. Others stand over the right pane, above its preview.
    """

    strip_covered = Signal(int)
    """How many pixels of the command bar lie under a banner."""
    stacked_from = Signal(int)
    """At what height of the window the banners over the right pane begin. The window's own, if there are none."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._banners: dict[str, Banner] = {}
        self._keyed: dict[str, Button] = {}
        """By key. The last one has the shortcut."""
        self._subjects: dict[str, object] = {}
        self._spared: QWidget | None = None
        self._in_sight: QWidget | None = None
        self.hide()

    def post(self, key: str, tone: str, message: str, offers: Sequence[Offer] = (), dismissable: bool = True) -> None:
        """Each offer is a button's text, and what it does. Good news without one goes by itself."""
        keyed = len(offers) == 1 and not isinstance(offers[0], Deliberate)
        buttons = []
        for text, run in offers:
            buttons.append(button := Button(text))
            button.clicked.connect(lambda _checked=False, run=run: run())
        _discard(self._banners.get(key))
        self._keyed.pop(key, None)
        if keyed:
            first = buttons[0]
            # Good news does not take the key from a notice that waits for an answer.
            self._keyed = {key: first, **self._keyed} if tone == "good" else {**self._keyed, key: first}
            first.set_key(key_hint(ANSWER_KEY))
            # It keeps this width while a newer notice has the key.
            first.setMinimumWidth(first.sizeHint().width())
        self._show_key()
        banner = self._banners[key] = Banner(tone, message, buttons, dismissable, self)
        banner.dismissed.connect(partial(self.clear, key))
        if tone == "good" and dismissable and not offers:
            QTimer.singleShot(_GOOD_NEWS_MS, banner, banner.dismiss)
        banner.show()
        self._place_around(self._boxes(but=banner))
        announcing.announce(banner, message)
        if keyed and self.answer is buttons[0]:
            announcing.announce(banner, f"{key_hint(ANSWER_KEY)}: {offers[0][0]}")

    @property
    def answer(self) -> Button | None:
        """The button that has the key: the only one of the newest notice that has just one, with good news last."""
        return next(reversed(self._keyed.values()), None)

    def _show_key(self) -> None:
        for button in self._keyed.values():
            button.set_key(key_hint(ANSWER_KEY) if button is self.answer else "")

    def press_answer(self) -> None:
        if self.answer:
            self.answer.click()

    def take_keyboard(self) -> None:
        """At the first button, or from one notice at the next."""
        stops = [button for each in reversed(self._banners.values()) if (button := each.first_button())]
        focus = self.window().focusWidget() or self
        at = next((place for place, each in enumerate(stops) if (each.parentWidget() or self).isAncestorOf(focus)), -1)
        if stops:
            stops[(at + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.window().focusWidget() or self
        banner = next((each for each in self._banners.values() if each.isAncestorOf(focus)), None)
        if event.key() == Qt.Key.Key_Escape and banner and banner.close_button.isVisible():
            banner.dismiss()
        else:
            super().keyPressEvent(event)

    def keep_up(
        self, key: str, tone: str, message: str, offers: Sequence[Offer], about: object, dismissable: bool = True
    ) -> None:
        """Post it unless it stands already, and is `about` the same. A screen reader would say it at every step."""
        if key not in self._banners or self._subjects.get(key) != (message, about):
            self._subjects[key] = (message, about)
            self.post(key, tone, message, offers, dismissable)

    def clear_later(self, key: str) -> None:
        """For good news whose offers can be had elsewhere too."""
        banner = self._banners[key]
        QTimer.singleShot(2 * _GOOD_NEWS_MS, banner, banner.dismiss)

    def clear(self, key: str) -> None:
        """The others stay where they are, since the pointer may be on its way to one."""
        if banner := self._banners.pop(key, None):
            _discard(banner)
            self._keyed.pop(key, None)
            self._show_key()
            self._show_at(self._boxes())

    def spare(self, buttons: QWidget | None) -> None:
        """Stand above these, which lie at the foot of the right pane. None once they are gone."""
        self._spared = buttons
        self.place()

    def keep_in_sight(self, preview: QWidget | None) -> None:
        """Stand above it while its pane has room there."""
        self._in_sight = preview

    def _room_above_the_preview(self) -> tuple[int, int] | None:
        """From where to where, in the window's heights."""
        preview, window = self._in_sight, self.window()
        if not (preview and isValid(preview) and preview.isVisible() and (pane := preview.parentWidget())):
            return None
        return pane.mapTo(window, QPoint()).y() + _TABS_HEIGHT, preview.mapTo(window, QPoint()).y() + _GAP

    def banner(self, key: str) -> Banner | None:
        return self._banners.get(key)

    def messages(self) -> list[str]:
        return [banner.message() for banner in self._banners.values()]

    def place(self) -> None:
        """Call it when the window's size changes."""
        self._place_around({})

    def _boxes(self, but: Banner | None = None) -> dict[Banner, QRect]:
        return {each: each.geometry().translated(self.pos()) for each in self._banners.values() if each is not but}

    def _place_around(self, staying: dict[Banner, QRect], crowded: bool = False) -> None:
        """Give each other banner the lowest free place. Only for lack of room do those that are `staying` move."""
        window = self.parentWidget()
        if window is None:
            return
        right, strip_top = window.width() - _MARGIN, window.height() - _STRIP_BOTTOM - _STRIP_HEIGHT
        strip_width, floor, boxes = min(right - _LEFT_FOR_TYPING, _WIDEST), strip_top, dict(staying)
        if self._spared and isValid(self._spared):
            floor = min(floor, self._spared.mapTo(window, QPoint()).y())
        for banner in (each for each in self._banners.values() if each not in staying):
            banner.set_stacked(False)
            strip_is_free = all(box.top() != strip_top for box in boxes.values())
            if strip_is_free and banner.heightForWidth(strip_width) <= _STRIP_HEIGHT:
                width = min(strip_width, banner.one_line_width())
                boxes[banner] = QRect(right - width, strip_top, width, _STRIP_HEIGHT)
                continue
            banner.set_stacked(True)
            height = banner.heightForWidth(_CARD_WIDTH)
            room = None if crowded else self._room_above_the_preview()
            box = _lowest_free(right, room[1] if room else floor, height, boxes.values())
            if room and box.top() < room[0]:
                box = _lowest_free(right, floor, height, boxes.values())
            if box.top() < (room[0] if room else 0) and (room or staying):
                self._place_around({}, crowded=True)
                return
            box.moveTop(max(0, box.top()))
            boxes[banner] = box
        self._show_at(boxes)

    def _show_at(self, boxes: dict[Banner, QRect]) -> None:
        """The boxes are in the window's coordinates."""
        if not boxes:
            self.hide()
            self.strip_covered.emit(0)
            self.stacked_from.emit(self.window().height())
            return
        covered = QRegion()
        for box in boxes.values():
            covered += box
        # No larger than the banners, since Qt repaints all that lies under it whenever its mask changes.
        self.setGeometry(covered.boundingRect())
        for banner, box in boxes.items():
            banner.setGeometry(box.translated(-self.pos()))
        # All else shows through, and takes the clicks.
        self.setMask(covered.translated(-self.pos()))
        self.show()
        self.raise_()
        strip = self.window().height() - _STRIP_BOTTOM - 1
        self.strip_covered.emit(max((box.width() for box in boxes.values() if box.bottom() == strip), default=0))
        stacked = (box.top() for box in boxes.values() if box.bottom() != strip)
        self.stacked_from.emit(min(stacked, default=self.window().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A banner's tint is translucent, and needs something solid behind it."""
        with QPainter(self) as painter:
            for banner in self._banners.values():
                paint_box(painter, banner.geometry(), 9, theme.tokens().panel)


def _lowest_free(right: int, floor: int, height: int, others: Iterable[QRect]) -> QRect:
    box = QRect(right - _CARD_WIDTH, floor - _GAP - height, _CARD_WIDTH, height)
    for other in sorted(others, key=QRect.top, reverse=True):
        if box.adjusted(0, 1 - _GAP, 0, 0).intersects(other):
            box.moveTop(other.top() - _GAP - height)
    return box


def _discard(banner: Banner | None) -> None:
    if banner:
        banner.hide()
        banner.deleteLater()
