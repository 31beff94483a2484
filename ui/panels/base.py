"""What the window expects of an exchange panel, and the parts that panels share."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from tracker.engine.fight import Fight
from tracker.model.fields import Field
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from ui.context.actions import Action
from ui.context.session import Session
from ui.widgets import Button, Surface
from ui.widgets.drag_label import announce_drop, withdraw_drop

if TYPE_CHECKING:
    from ui.forms.field_editors import Editor


class Drop(Struct, frozen=True):
    """What a drop would do."""

    label: str
    """Shown beside the pointer, such as "Goon 4 attacks Cleo". Without `run`, it says why nothing would happen."""
    run: Callable[[], object] | None = None


class Panel(QWidget):
    """The middle of the window. Below it the window itself shows refusals, the open question, odds and the last result.

    A key that the roster has no use for is sent on here, after `focus_entry`.
    """

    proposal_changed = Signal()
    keys: tuple[tuple[str, str], ...] = ()
    """Its own keys and what they do, for help."""
    play_words: tuple[str, ...] = ()
    """Words that it reads itself, and that are therefore no stray commands."""
    fills = False
    """Whether it takes all spare height, and scrolls by itself. Otherwise the odds get the room."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Exchange")

    def fight_for_the_odds(self) -> Fight:
        """The one in which the proposal would be played."""
        return self.session.fight

    def wants_odds(self) -> bool:
        """Not while it shows something that they are not about."""
        return True

    def proposal(self) -> Command | None:
        """The exchange as it is set up now, for the odds. Emit `proposal_changed` when it differs."""
        return None

    def up_next(self) -> str:
        """What the panel waits for, for a screen reader."""
        proposal = self.proposal()
        return f"Next: {proposal.title(self.session.scene)}" if proposal else ""

    def involved(self) -> Sequence[Who]:
        """Whom the roster rings. It asks again on `proposal_changed`."""
        return ()

    def marks(self) -> Mapping[Who, Chip]:
        """A badge for the roster to put first after a name, such as a side. It asks again on `proposal_changed`."""
        return {}

    def before_pick(self) -> Callable[[], None]:
        """Note what a click in the roster can change. The result puts it back, if that click was for something else."""
        return lambda: None

    def is_taking_a_name(self) -> bool:
        """Whether the letters so far have spelt the start of a name that it asks for."""
        return False

    def box_for_words(self) -> QLineEdit | None:
        """Where a word goes that was typed at the play keys and is no verb. Otherwise the command bar gets it."""
        return None

    def drop_on_opponent(self, dragged: Sequence[Who], targets: Sequence[Who]) -> Drop | None:
        """The attack that dropping these on another team's combatant or group makes. Asking must change nothing."""
        return None

    def offered_actions(self) -> list[Action]:
        """For the Fight menu. The one with the id "advance" is the toolbar's main button."""
        return []

    def editor(self, field: Field) -> "Editor | None":
        """A better editor than the plain one, for a field of the sheet."""
        return None

    def focus_entry(self) -> None:
        """Put the keyboard where the GM types next."""
        self.setFocus()


class CommandButton(Button):
    """Runs a command. While that would be refused it says why, and a press offers the GM's ruling.

    `make` gives the command as things stand, or a sentence on what has to be chosen first.
    """

    done = Signal()

    def __init__(
        self, session: Session, text: str, make: Callable[[], Command | str], key: str = "", role: str = "normal"
    ) -> None:
        super().__init__(text, key, role)
        self._session, self._make = session, make
        self.clicked.connect(self._run)
        self.blocked.connect(self._run)
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        """Call it when `make` would give something else. Steps are followed without."""
        command = self._make()
        refusal = Refusal(command) if isinstance(command, str) else self._session.why_not(command)
        self.set_reason(refusal.message if refusal else None, isinstance(refusal, Forbidden))

    def _run(self) -> None:
        command = self._make()
        if isinstance(command, str):
            self._session.refused.emit(Refusal(command), None)
        elif self._session.do(command):
            self.done.emit()


class DropZone(Surface):
    """A place to drop combatants, groups and teams from the roster."""

    dropped = Signal(object)
    """Their ids, in roster order."""

    def __init__(self, session: Session, layout: QLayout | None = None) -> None:
        super().__init__("raised", layout)
        self._session = session
        self._resting: tuple[str | None, bool] = (None, False)
        self.setAcceptDrops(True)

    def drop_label(self, ids: Sequence[Who]) -> str:
        """What dropping these here would do, such as "Ann moves to the Cellar"."""
        return ""

    def set_outline(self, tone: str | None, dashed: bool = False) -> None:
        self._resting = (tone, dashed)
        super().set_outline(tone, dashed)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._session.from_mime(event.mimeData()):
            event.acceptProposedAction()
            super().set_outline("accent", dashed=True)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if ids := self._session.from_mime(event.mimeData()):
            announce_drop(self, event, self.drop_label(ids))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        withdraw_drop(self)
        super().set_outline(*self._resting)

    def dropEvent(self, event: QDropEvent) -> None:
        withdraw_drop(self)
        super().set_outline(*self._resting)
        if ids := self._session.from_mime(event.mimeData()):
            event.acceptProposedAction()
            self.dropped.emit(ids)
