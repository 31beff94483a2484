"""The row in which one die, card or hit of the last result is typed anew."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.commands.history import Amend
from tracker.engine.amendable import LATER, called_in
from tracker.model.cards import Card
from tracker.model.recipe import Draw, Hit, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.field_text import read_number
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from ui.style import theme
from ui.widgets import Button, Label, announcing, column, row
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox
from ui.widgets.keys import type_by_position

MORE_KEY = "M"
_MOVES = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Backtab: -1, Qt.Key.Key_Up: -1}


def name_of(scene: AnyScene, who: Who | None) -> str:
    return scene.name(who) if who is not None and who in scene else ""


class Called(Struct, frozen=True):
    """A number that was called out and typed, such as a total to hit."""

    title: str
    amount: int
    who: None = None


class Slot(Struct, frozen=True):
    """Something that can be amended. `place` counts among the result's dice, cards, called numbers or hits."""

    item: Draw | Called | Hit
    place: int

    @property
    def shown(self) -> str:
        return self.item.face if isinstance(self.item, Draw) else str(self.item.amount)

    @property
    def is_later(self) -> bool:
        """A die that a later step has asked for."""
        return isinstance(self.item, Draw) and LATER in self.item.key

    def title(self, scene: AnyScene) -> str:
        if isinstance(self.item, Called):
            return self.item.title
        name = name_of(scene, self.item.who)
        if isinstance(self.item, Hit):
            return f"Damage to {name}"
        return f"{name or 'The GM'}’s {'later ' * self.is_later}{self.item.name}"

    def command(self, text: str) -> Amend:
        """Raises `Refusal`."""
        kept = (None,) * self.place
        if not isinstance(self.item, Draw) and text[:1] in "+-−":
            raise Refusal(
                "Type the whole new amount, without a sign. To heal instead of hurting, make it 0 and then heal."
            )
        if isinstance(self.item, Called):
            return Amend(called=(*kept, read_number(text, self.item.title)))
        if isinstance(self.item, Hit):
            return Amend(damage=(*kept, read_number(text, "The damage")))
        if self.item.is_die:
            return Amend(rolls=(*kept, read_number(text, "A die")))
        return Amend(cards=(*["?"] * self.place, str(Card.parse(text))))


def draw_slots(recipe: Recipe | None) -> list[Slot]:
    """The dice, and then the cards."""
    kinds = (recipe.dice + recipe.later_dice, recipe.cards) if recipe else ()
    return [Slot(each, place) for kind in kinds for place, each in enumerate(kind)]


def number_slots(rules: AnyRuleSet, recipe: Recipe | None) -> list[Slot]:
    """What was called out, and then the hits."""
    if recipe is None:
        return []
    called = [Called(*each) for each in called_in(rules, recipe).items()]
    kinds: tuple[Sequence[Called | Hit], ...] = (called, recipe.hits)
    return [Slot(each, place) for kind in kinds for place, each in enumerate(kind)]


class AmendBox(QWidget):
    """Enter amends and Esc leaves. Tab and the arrows go on to another die, card or hit."""

    entered = Signal()
    left = Signal()
    moved = Signal(int)
    more_wanted = Signal()

    def __init__(self, titled: bool) -> None:
        super().__init__()
        self.label = Label(role="strong")
        self.entry = TextBox("New value")
        self.entry.setFixedWidth(64)
        self.entry.installEventFilter(self)
        type_by_position(self.entry)
        self.change = Button("Change", "Enter", "primary")
        self.reroll, cancel = Button(), Button("Cancel", "Esc", "quiet")
        for button in (self.change, self.reroll, cancel):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setFont(theme.font(12, True))
        self.change.clicked.connect(self.entered)
        cancel.clicked.connect(self.left)
        self.label.setFont(theme.font(11, True))
        self.setLayout(column(self.label, row(self.entry, self.change, self.reroll, None, cancel, gap=6), gap=0))
        self.label.setVisible(titled)

    def ask(self, title: str, value: str, within: str = "") -> None:
        self.label.setText(f"{title}  ·  {within}" if within else title)
        self.entry.setAccessibleName(title)
        self.entry.setText(value)
        self.entry.set_invalid(False)
        self.show()
        if self.entry.hasFocus():
            announcing.announce(self, f"{title}: {value}")
        self.take_keyboard()

    def take_keyboard(self) -> None:
        self.entry.setFocus()
        if not self.entry.isModified():
            self.entry.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if is_enter(event):
            if not event.isAutoRepeat():
                self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif move := _MOVES.get(Qt.Key(event.key())):
            self.moved.emit(move)
        elif event.text().upper() == MORE_KEY and not (self.entry.isModified() and self.entry.text()):
            # Once something is typed, it may be a letter of "diamonds".
            self.more_wanted.emit()
        else:
            return False
        return True
