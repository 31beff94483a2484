"""Who gets a key, wherever the last click was.

A text box keeps its editing keys from every shortcut. Any key that no widget uses rises to the window, which hands it
to the exchange as a play key. So a panel only has to pass on the keys that it has no use for.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLineEdit, QWidget
from shiboken6 import isValid

from ui.context.window_context import WindowContext
from ui.widgets import keys
from ui.widgets.button import is_enter

if TYPE_CHECKING:
    from ui.window.double_enter import DoubleEnter
    from ui.window.stray_commands import StrayCommands
    from ui.window.workspace import Workspace

_PRESS, _OVERRIDE, _FOCUS_OUT = QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride, QEvent.Type.FocusOut
_STANDARD, _REASON = QKeySequence.StandardKey, Qt.FocusReason
_UNPRINTED_PLAY_KEYS = (
    *(Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, Qt.Key.Key_Backspace),
    *(Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down),
)


def _prints(event: QKeyEvent) -> bool:
    return bool(event.text().strip()) and event.text().isprintable() and not event.modifiers() & keys.CHORD


def _clipboard_holds_a_roster() -> bool:
    """Several rows or cells, a file or a picture: nothing that fits a box of one line."""
    mime = QGuiApplication.clipboard().mimeData()
    if mime is None:
        return False
    if mime.hasImage() and not mime.text():
        return True
    return any(url.isLocalFile() for url in mime.urls()) or any(mark in mime.text().strip() for mark in "\t\r\n")


class Keyboard(QObject):
    """It watches only the widget that has the focus: a filter on the whole application would slow every event."""

    command_begun = Signal(str)
    """The start of a line that was typed at the play keys."""
    stranded = Signal()
    """A notice has gone with the keyboard in it, while no encounter is open."""

    def __init__(self, context: WindowContext, workspace: Callable[[], "Workspace | None"]) -> None:
        super().__init__(context)
        self._context, self._workspace = context, workspace
        self._positions = keys.KeyPositions()
        self._watched: QWidget | None = None
        self._tabbed = False
        self._clicked = False
        """How the focus came. A control that was only clicked leaves the play keys alone."""
        self._erased = False
        """Whether the last key erased text, or took an edit back: Undo and Redo then belong to the box."""
        self._passing = False
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    @cached_property
    def _stray_commands(self) -> "StrayCommands":
        from ui.window.stray_commands import StrayCommands

        watcher = StrayCommands(self._context, self._workspace)
        watcher.caught.connect(self.command_begun)
        return watcher

    @cached_property
    def _double_enter(self) -> "DoubleEnter":
        from ui.window.double_enter import DoubleEnter

        return DoubleEnter(self._context)

    # Play keys

    def play(self, event: QKeyEvent) -> None:
        """Hand a key to the exchange."""
        if (workspace := self._workspace()) and not self._passing:
            self._pass(partial(workspace.take_key, self._positions.latin(event)))

    def play_number(self, digits: str) -> None:
        """As if it had been typed at the exchange. Only a box takes the Enter, which would otherwise play on."""
        for digit in digits:
            self._send(QKeyEvent(_PRESS, ord(digit), Qt.KeyboardModifier.NoModifier, digit))
        if isinstance(box := self._context.window.focusWidget(), QLineEdit) and box.text() == digits:
            self._send(QKeyEvent(_PRESS, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r"))

    def _send(self, event: QKeyEvent) -> None:
        QApplication.sendEvent(self._context.window.focusWidget() or self._context.window, event)

    def take_unused(self, event: QKeyEvent) -> None:
        """A key that has risen to the window."""
        workspace, focus = self._workspace(), self._context.window.focusWidget()
        # A list passes Enter on although it has acted on it, and the arrows too at either end.
        unprinted = event.key() in _UNPRINTED_PLAY_KEYS and not isinstance(focus, QAbstractItemView)
        if workspace is None or self._passing or event.modifiers() & keys.CHORD or not (unprinted or _prints(event)):
            return
        if focus and focus.hasFocus() and workspace.exchange.isAncestorOf(focus):
            if (latin := self._positions.latin(event)) is not event:
                self._pass(partial(QApplication.sendEvent, focus, latin))
            elif not (keys.is_text_box(focus) or _within(focus, workspace.panel, workspace.question)):
                self.play(event)
        elif not (focus and focus.hasFocus() and keys.is_text_box(focus)):
            self.play(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.return_to_play()

    def return_to_play(self) -> None:
        if workspace := self._workspace():
            workspace.focus_entry()

    def _pass(self, send: Callable[[], object]) -> None:
        """The key may well rise to the window once more, and must stop there."""
        self._passing = True
        try:
            send()
        finally:
            self._passing = False

    # The widget that has the focus

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._watched is not None and isValid(self._watched):
            self._watched.removeEventFilter(self)
        self._watched = new if new and self._is_ours(new) else None
        self._erased = False
        if self._watched is None:
            return
        self._watched.installEventFilter(self)
        if self._tabbed and old and not (old.isVisible() and old.isEnabled()):
            # Qt tabs on from a widget that vanishes, often into a text box that would then swallow the play keys.
            was_in_a_notice = self._context.notices.isAncestorOf(old)
            QTimer.singleShot(0, self._watched, partial(self._recover, self._watched, was_in_a_notice))

    def _is_ours(self, widget: QWidget) -> bool:
        parent: QWidget | None = widget
        while parent is not None and parent is not self._context.window:
            parent = parent.parentWidget()
        return parent is not None

    def _recover(self, heir: QWidget, was_in_a_notice: bool) -> None:
        if heir.hasFocus() and self._tabbed and self._context.window.isAncestorOf(heir):
            self.return_to_play()
            if was_in_a_notice and self._workspace() is None:
                self.stranded.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _FOCUS_OUT and isinstance(event, QFocusEvent):
            if event.reason() not in (_REASON.PopupFocusReason, _REASON.ActiveWindowFocusReason):
                self._tabbed = event.reason() in (_REASON.TabFocusReason, _REASON.BacktabFocusReason)
                self._clicked = event.reason() == _REASON.MouseFocusReason
        elif isinstance(event, QKeyEvent) and isinstance(watched, QWidget):
            # Only the GM's own press is spontaneous, and not the copies that are handed on.
            if kind == _PRESS and event.spontaneous() and self._is_a_slip(watched, event):
                return True
            if kind == _PRESS and event.key() == Qt.Key.Key_Escape and not keys.is_text_box(watched):
                self._withdraw_refusal()
            if kind == _PRESS and self._taken_from_a_dialog(watched, event):
                return True
            if kind == _PRESS and event.modifiers() & keys.CHORD and self._retype(watched, event):
                return True
            if keys.is_text_box(watched):
                return (
                    self._claim(watched, event) if kind == _OVERRIDE else kind == _PRESS and self._type(watched, event)
                )
            if kind == _OVERRIDE and self._means_the_button(watched, event):
                event.accept()
                return True
            if kind == _PRESS and self._skips(watched, event):
                # Filtered but not accepted, it goes on to the widget's parent.
                event.ignore()
                return True
        return False

    def _is_a_slip(self, widget: QWidget, event: QKeyEvent) -> bool:
        workspace = self._workspace()
        outside = workspace is not None and not workspace.exchange.isAncestorOf(widget)
        editing = outside and (keys.is_text_box(widget) or bool(workspace and workspace.grid.is_open))
        return self._double_enter.swallows(event, editing) or self._stray_commands.takes(widget, event)

    def _withdraw_refusal(self) -> None:
        if session := self._context.session:
            session.refusal_withdrawn.emit()

    def _taken_from_a_dialog(self, widget: QWidget, event: QKeyEvent) -> bool:
        if (window := widget.window()) is self._context.window or not isinstance(window, QtWidgets.QDialog):
            return False
        from ui.window.other_windows import take_key

        return take_key(self._context, window, event)

    def _means_the_button(self, widget: QWidget, event: QKeyEvent) -> bool:
        """Delete on a condition that Tab has reached must not remove whoever is selected in the roster."""
        return event.key() == Qt.Key.Key_Delete and isinstance(widget, QAbstractButton) and not self._clicked

    def _skips(self, widget: QWidget, event: QKeyEvent) -> bool:
        if not self._clicked or self._passing or not self._context.window.isAncestorOf(widget):
            return False
        if isinstance(widget, QtWidgets.QComboBox):
            return _prints(event)
        return isinstance(widget, QAbstractButton) and is_enter(event)

    def _claim(self, box: QWidget, event: QKeyEvent) -> bool:
        """Keep an editing key from the window's shortcuts."""
        typing = not isinstance(box, QLineEdit) or (box.isModified() and bool(box.text()))
        # Ctrl+D deletes a letter on Linux, and otherwise deals damage, as it does after a die.
        deletes = typing and event.matches(_STANDARD.Delete) and not keys.types_by_position(box)
        if keys.is_editing_key(event) or deletes or self._may_restore(box, event):
            event.accept()
            return True
        return False

    def _may_restore(self, box: QWidget, event: QKeyEvent) -> bool:
        if not (self._erased and isinstance(box, QLineEdit)):
            return False
        return (event.matches(_STANDARD.Undo) and box.isUndoAvailable() and box.isModified()) or (
            event.matches(_STANDARD.Redo) and box.isRedoAvailable()
        )

    def _type(self, box: QWidget, event: QKeyEvent) -> bool:
        if not isinstance(box, QLineEdit) or event.key() in keys.MODIFIER_KEYS:
            return False
        erases = event.key() in keys.ERASING_KEYS or event.matches(_STANDARD.Cut) or event.matches(_STANDARD.Undo)
        self._erased = erases and (self._erased or bool(box.text()))
        if event.matches(_STANDARD.Paste) and self._pastes_rosters(box) and _clipboard_holds_a_roster():
            self._context.actions.trigger("paste-roster")
            return True
        return keys.types_by_position(box) and self._retype(box, event)

    def _retype(self, widget: QWidget, event: QKeyEvent) -> bool:
        """Send the Latin key instead, if that is another. Qt tries it as a shortcut first."""
        latin = self._positions.latin(event)
        if latin is not event:
            QApplication.sendEvent(widget, latin)
        return latin is not event

    def _pastes_rosters(self, box: QWidget) -> bool:
        """Not the sheet's or a form's boxes, nor a dialog's, which are about one value. The grid pastes itself."""
        workspace = self._workspace()
        if workspace is None or not self._context.window.isAncestorOf(box):
            return False
        return not _within(box, workspace.side, *filter(None, [workspace.grid.pane]))


def _within(widget: QWidget, *places: QWidget) -> bool:
    return any(place is widget or place.isAncestorOf(widget) for place in places)
