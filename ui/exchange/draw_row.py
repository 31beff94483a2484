"""The dice and cards of the last result, as large as their number allows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.model.recipe import Draw
from tracker.scene.scene import AnyScene
from ui.exchange.amend_box import Slot, name_of
from ui.exchange.draw_face import LARGE, MEDIUM, SMALL, DrawFace, width_of
from ui.widgets import Button, row

_GAP = 2
_MORE_WIDTH = 64


def _is_one_of_several_rolls(slots: Sequence[Slot], shown: int) -> bool:
    """Beside the words of one attack of a routine, the first die would pass for that attack's."""
    first, *others = (each.item for each in (*slots[:1], *slots[shown:]) if isinstance(each.item, Draw))
    return first.is_die and any((each.sides, each.who) == (first.sides, first.who) for each in others)


class DrawRow(QWidget):
    """A few are large, and more stand small in two rows. Any beyond those are reached through `more`."""

    picked = Signal(int)

    def __init__(self, brief: bool) -> None:
        super().__init__()
        self._brief = brief
        self.faces: list[DrawFace] = []
        self.more = Button(role="quiet")
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        self._shape = (0, 0)
        self._places: list[int] = []
        """For each face, its place among all the dice and cards."""
        self.setLayout(row(self._grid, self.more, gap=_GAP))

    def show_draws(self, slots: Sequence[Slot], scene: AnyScene, width: int, chosen: Slot | None) -> None:
        large = len(slots) * (width_of(LARGE) + _GAP) <= width
        side, rows = (MEDIUM, 1) if self._brief else (LARGE, 1) if large else (SMALL, 2)
        each = width_of(side) + _GAP
        fit = len(slots) <= rows * (width // each)
        counting = [slot for slot in slots if not (isinstance(slot.item, Draw) and slot.item.dropped)]
        shown = slots if fit else counting[: rows * max(1, (width - _MORE_WIDTH) // each)]
        if self._brief and not fit and _is_one_of_several_rolls(counting, len(shown)):
            shown = []
        self._places = [slots.index(slot) for slot in shown]
        self._arrange(len(shown), side, rows)
        colors = scene.team_colors() if shown else {}
        for face, slot in zip(self.faces, shown, strict=False):
            assert isinstance(slot.item, Draw)
            who = slot.item.who
            team = colors.get(scene[who].team) if who is not None and who in scene else None
            face.show_draw(slot.item, "later" if slot.is_later else name_of(scene, who), team, slot.title(scene))
            face.set_chosen(slot == chosen)
        self.more.setText(f"{len(slots) - len(shown)} {'more' if shown else 'dice'}")
        self.more.setVisible(len(shown) < len(slots))

    def _pick(self, face: int, _checked: bool = False) -> None:
        self.picked.emit(self._places[face])

    def _arrange(self, count: int, side: int, rows: int) -> None:
        if (count, side) == self._shape:
            return
        self._shape = count, side
        while len(self.faces) < count:
            self.faces.append(face := DrawFace())
            face.clicked.connect(partial(self._pick, len(self.faces) - 1))
        columns = -(-count // rows)
        for place, face in enumerate(self.faces):
            self._grid.removeWidget(face)
            if place < count:
                face.set_side(side)
                self._grid.addWidget(face, *divmod(place, columns))
            face.setVisible(place < count)
