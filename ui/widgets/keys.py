"""What a key press means: whether it edits text, and which Latin key lies in its place."""

import sys
import unicodedata

from PySide6 import QtWidgets
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
MODIFIER_KEYS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta)
ERASING_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)

_EDITING = tuple(
    key
    for name, key in QKeySequence.StandardKey.__members__.items()
    if name.startswith(("MoveTo", "Select")) or name in ("Cut", "Copy", "Paste", "DeleteCompleteLine")
)
_LATIN_ONLY = "latinOnly"

# The PC keyboard's scan codes of the first key in each row. X11 and Wayland add 8.
_ROWS = {2: "1234567890", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm"}
_BY_SCAN_CODE = {
    first + place + (0 if sys.platform == "win32" else 8): letter
    for first, letters in _ROWS.items()
    for place, letter in enumerate(letters)
}
_BY_MAC_CODE = dict(enumerate("asdfhgzxcv bqweryt123465 97 80 ou ip lj k    nm"))
# For keys that come without a position, as from an on-screen keyboard.
_BY_CYRILLIC = dict(zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True))


def is_text_box(widget: QWidget | None) -> bool:
    """Whether letters typed there become text."""
    if isinstance(widget, QLineEdit):
        return not widget.isReadOnly()
    if isinstance(widget, QtWidgets.QComboBox):
        return widget.isEditable()
    boxes = (QtWidgets.QPlainTextEdit, QtWidgets.QTextEdit, QtWidgets.QAbstractSpinBox)
    return isinstance(widget, boxes) and not widget.isReadOnly()


def is_editing_key(event: QKeyEvent) -> bool:
    """Erasing, moving, selecting and the clipboard, with whichever modifiers this system gives them."""
    return event.key() in ERASING_KEYS or any(event.matches(key) for key in _EDITING)


def type_by_position(box: QWidget, on: bool = True) -> None:
    """Mark a box for dice or cards, where only Latin letters and digits mean anything."""
    box.setProperty(_LATIN_ONLY, on)


def types_by_position(box: QWidget) -> bool:
    return bool(box.property(_LATIN_ONLY))


def _is_latin(text: str) -> bool:
    return text.isascii() or unicodedata.name(text[0], "").startswith("LATIN")


class KeyPositions:
    """Turns a key of a layout without Latin letters into the one that a US keyboard has in its place."""

    def __init__(self) -> None:
        self._other_script: bool | None = None
        """Whether the last letter was not Latin. Greek and Hebrew put punctuation on some letter keys."""

    def _layout_is_not_latin(self) -> bool:
        if self._other_script is not None:
            return self._other_script
        script = QGuiApplication.inputMethod().locale().script()
        return script not in (QLocale.Script.LatinScript, QLocale.Script.AnyScript)

    def latin(self, event: QKeyEvent) -> QKeyEvent:
        """The event itself, if it needs no change."""
        text = event.text()
        if event.modifiers() & CHORD:
            return _latin_chord(event)
        if not text or not text.isprintable():
            return event
        if text[0].isalpha():
            self._other_script = not _is_latin(text)
        letter = _letter_at(event, text)
        if text.isascii():
            other = letter.isalpha() and not text.isalnum() and self._layout_is_not_latin()
        else:
            other = not _is_latin(text) and (unicodedata.category(text[0])[0] in "LMN" or self._layout_is_not_latin())
        if not (letter and other):
            return event
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        typed = letter.upper() if shifted else letter
        return QKeyEvent(event.type(), ord(letter.upper()), event.modifiers(), typed, event.isAutoRepeat())


def _latin_chord(event: QKeyEvent) -> QKeyEvent:
    """Qt does this itself only where a Latin layout is installed beside the other."""
    named = chr(event.key()) if event.key() <= sys.maxunicode else ""
    # With AltGr, which Windows reports as Ctrl+Alt, the key types something.
    shortcut = event.modifiers() & CHORD == Qt.KeyboardModifier.ControlModifier
    letter = _letter_at(event, named) if shortcut and not _is_latin(named) else ""
    return (
        QKeyEvent(event.type(), ord(letter.upper()), event.modifiers(), "", event.isAutoRepeat()) if letter else event
    )


def _letter_at(event: QKeyEvent, text: str) -> str:
    if text.isdecimal():
        return str(int(text))
    if sys.platform == "darwin" and event.spontaneous():
        return _BY_MAC_CODE.get(event.nativeVirtualKey(), "").strip()
    return _BY_SCAN_CODE.get(event.nativeScanCode()) or _BY_CYRILLIC.get(text.lower(), "")
