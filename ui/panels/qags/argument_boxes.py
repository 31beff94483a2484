"""Reading what is typed on the cards, such as a Word, a weapon or a modifier, into the draft's arguments."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from tracker.games.qags.state import Rating
from tracker.games.qags.words import terms_of
from tracker.library.typed_fields import read_typed
from tracker.model.fields import Field, fields_of
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.panels.qags.draft import COMMANDS, Draft
from ui.panels.qags.entries import PanelBox, Picker


class ArgumentBoxes(QObject):
    """`names` gives each box's argument, and `people` those on its card. Both depend on the exchange."""

    edited = Signal()
    entered = Signal(object)
    """This box holds something good, and the GM has finished with it."""

    def __init__(
        self,
        session: Session,
        names: Callable[[], Mapping[PanelBox, str]],
        people: Callable[[PanelBox], Sequence[Who]],
    ) -> None:
        super().__init__()
        self._session, self._names, self._people = session, names, people
        self.draft = Draft()
        self.faults: dict[PanelBox, Refusal] = {}

    def hook(self, box: PanelBox) -> None:
        box.textEdited.connect(partial(self._typed, box))
        box.entered.connect(partial(self._finish, box))
        if isinstance(box, Picker):
            box.left.connect(partial(self.settle, box))

    def change(self, name: str, value: Any) -> None:
        self.draft.changes[name] = value
        self.edited.emit()

    def unset(self, box: PanelBox) -> None:
        self.draft.changes.pop(self._names()[box], None)
        self.edited.emit()

    def choose(self, box: Picker, value: object) -> None:
        box.clear()
        self.faults.pop(box, None)
        self.change(self._names()[box], value)
        self.entered.emit(box)

    def blame(self, box: PanelBox, refusal: Refusal) -> None:
        """Show a refusal beside a box, and leave what was typed."""
        self.faults = {box: refusal}
        self.edited.emit()

    def forgive(self, box: PanelBox, _text: str = "") -> None:
        if self.faults.pop(box, None):
            self.edited.emit()

    def settle(self, box: PanelBox) -> bool:
        """Check what a box holds. A good Word or weapon then reads as its label again."""
        try:
            if box.text().strip():
                self.draft.changes[self._names()[box]] = self._read(box, box.text())
        except Refusal as refusal:
            self.blame(box, refusal)
            return False
        if isinstance(box, Picker):
            box.clear()
        return True

    def _field(self, box: PanelBox) -> Field:
        return fields_of(COMMANDS[self.draft.kind])[self._names()[box]]

    def _read(self, box: PanelBox, text: str) -> Any:
        scene = self._session.scene
        if not self._names()[box].endswith("word"):
            return read_typed(self._field(box), text, scene)
        rating = Rating.parse(text)
        for who in self._people(box):
            terms_of(scene.sheet(who), rating)
        return rating

    def _typed(self, box: PanelBox, text: str) -> None:
        """Follow the typing where it makes sense already. What does not is refused only at Enter."""
        self.faults.pop(box, None)
        try:
            value = self._read(box, text) if text.strip() else None
        except Refusal:
            value = None
        if value is None:
            self.unset(box)
        else:
            self.change(self._names()[box], value)

    def _finish(self, box: PanelBox) -> None:
        if self.settle(box):
            self.entered.emit(box)
        elif self._names()[box].endswith("weapon"):
            from ui.forms.number_prompt import ask_for_number

            ask_for_number(self._session, self._field(box), box.text(), box, partial(self._complete, box))

    def _complete(self, box: PanelBox, text: str) -> None:
        box.setText(text)
        self._typed(box, text)
        self._finish(box)
