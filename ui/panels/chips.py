"""A row of chips that can be clicked, and the menus that they open."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QWidget

from tracker.model.encounter import AnyCombatant
from tracker.model.gm_summary import Chip
from ui.style import theme
from ui.widgets import chip_height, chip_width, paint_box, paint_chip, plain_tip
from ui.widgets.tab_order import tab_in_place

LONGEST_NAME = 40

FillMenu = Callable[[QMenu], None]
_PX = 11
_GAP = 3
_WIDEST = 150


def menu_under(widget: QWidget, fill: FillMenu) -> QMenu:
    from ui.panels.menu_typing import choose_by_typing

    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    choose_by_typing(menu)
    menu.popup(widget.mapToGlobal(widget.rect().bottomLeft()))
    return menu


def add_choice(menu: QMenu, text: str, run: Callable[[], object], checked: bool | None = None) -> None:
    action = menu.addAction(text.replace("&", "&&"))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: run())


def listed_name(each: AnyCombatant) -> str:
    """For a menu of combatants. Players call out the alias, so that can be typed too."""
    remarks = ", ".join(filter(None, (each.alias and each.alias[:LONGEST_NAME], "hidden" * each.hidden)))
    return each.name[:LONGEST_NAME] + f" ({remarks})" * bool(remarks)


class CardChip(NamedTuple):
    """A chip, and what fills the menu that changes it."""

    chip: Chip
    fill: FillMenu
    brief: str = ""
    """Shorter words, for a row that is too full."""


class ChipButton(QAbstractButton):
    """A chip that is pressed like a button. A click leaves the keyboard where it is."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.chip = Chip("")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_chip(self, chip: Chip) -> None:
        if chip != self.chip:
            self.chip = chip
            self.setText(chip.text.replace("&", "&&"))
            self.setAccessibleName(chip.meaning or chip.text)
            self.setToolTip(plain_tip(chip.meaning or chip.text))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(_width(self.chip), chip_height(_PX))

    def paintEvent(self, event: QPaintEvent) -> None:
        chip, middle = self.chip, self.height() / 2
        tone = "accent" if self.isChecked() else chip.tone
        with QPainter(self) as painter:
            paint_chip(painter, 0, middle, chip.icon, chip.text, tone, _PX, self.width())
            if self.underMouse() or self.hasFocus() or self.isChecked():
                paint_box(painter, self.rect(), middle, None, theme.tone(tone))


@lru_cache(maxsize=256)
def _width(chip: Chip) -> int:
    return min(chip_width(chip.icon, chip.text, _PX), _WIDEST)


def _fill_with_submenus(chips: Sequence[CardChip], menu: QMenu) -> None:
    for each in chips:
        each.fill(menu.addMenu((each.chip.meaning or each.chip.text)[:60].replace("&", "&&")))


def _folded(chips: Sequence[CardChip]) -> CardChip:
    meaning = "\n".join(each.chip.meaning or each.chip.text for each in chips[:20])
    return CardChip(Chip("", f"{len(chips)} more", "plain", meaning), partial(_fill_with_submenus, chips))


class ChipRow(QWidget):
    """A fixed number of lines, so that nothing below it moves. Chips that do not fit fold into a last one."""

    def __init__(self, lines: int = 1) -> None:
        super().__init__()
        self._chips: Sequence[CardChip] = ()
        self._shown: Sequence[CardChip] = ()
        self._looks: object = None
        self.buttons: list[ChipButton] = []
        self.set_lines(lines)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_lines(self, lines: int) -> None:
        self._lines = lines
        self.setFixedHeight(lines * (chip_height(_PX) + _GAP) - _GAP)

    def show_chips(self, chips: Sequence[CardChip]) -> None:
        self._chips = chips
        self._arrange()

    def texts(self) -> list[str]:
        return [each.chip.text for each in self._shown]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _places(self, chips: Sequence[CardChip]) -> list[tuple[int, int]]:
        """The left edge and the line of each chip that fits."""
        places, x, line = [], 0, 0
        for each in chips:
            width = _width(each.chip)
            if x and x + width > self.width():
                x, line = 0, line + 1
            if line == self._lines:
                break
            places.append((x, line))
            x += width + _GAP
        return places

    def _squeezed(self) -> list[CardChip]:
        shown = chips = [
            each._replace(chip=replace(each.chip, text=each.brief or each.chip.text)) for each in self._chips
        ]
        kept = len(self._places(chips))
        while kept >= 0 and len(self._places(shown)) < len(shown):
            shown = [*chips[:kept], _folded(chips[kept:])]
            kept -= 1
        return shown

    def _arrange(self) -> None:
        shown = self._chips
        if len(places := self._places(shown)) < len(shown):
            places = self._places(shown := self._squeezed())
        self._shown = shown
        if (looks := ([each.chip for each in shown], places)) == self._looks:
            return
        self._looks = looks
        if len(self.buttons) < len(shown):
            self._add_buttons(len(shown))
        for button, each, (x, line) in zip(self.buttons, shown, places, strict=False):
            button.set_chip(each.chip)
            button.setGeometry(x, line * (chip_height(_PX) + _GAP), _width(each.chip), chip_height(_PX))
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(shown))

    def _add_buttons(self, count: int) -> None:
        for place in range(len(self.buttons), count):
            button = ChipButton(self)
            button.clicked.connect(partial(self._open, place))
            self.buttons.append(button)
        tab_in_place(self, self.buttons)

    def _open(self, place: int, _checked: bool = False) -> None:
        menu_under(self.buttons[place], self._shown[place].fill)
