"""A command that is typed without Ctrl+K, so that its letters land on the play keys."""

from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from msgspec import Struct, field
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QLineEdit, QMenu, QWidget
from shiboken6 import isValid

from tracker.commands.history import Undo
from tracker.engine.fight import Fight
from tracker.model.records import Who
from tracker.scene.name_lookup import spells
from tracker.syntax.arguments import verbs_and_other_words
from tracker.text.sentences import closest, fold, listing, respelling
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.widgets import keys
from ui.window.name_seeking import NameSeeking, called

if TYPE_CHECKING:
    from ui.window.workspace import Workspace

_PAUSE_SECONDS = 1.0
_TELLING_LETTERS = 5
"""A shorter verb needs its space. Fewer letters could be play keys: C, A, R, D all are in Sporebound."""
_NAME_LETTERS = 3
_NOTICE = "stray-command"


class _Word(Struct):
    """The letters so far, and how things stood before the first."""

    session: Session
    fight: Fight
    selection: tuple[Who, ...]
    put_back: Callable[[], None]
    focus: tuple[QWidget, QWidget]
    """The panel, and whatever had the keyboard."""
    box_for_words: QLineEdit | None
    play_words: tuple[str, ...]
    letters: str = ""
    in_the_menu: str = ""
    """The letters since one of them opened a menu."""
    holds_keys: bool = False
    """Whether they are kept from that menu."""
    boxes: dict[QLineEdit, str] = field(default_factory=dict)


def _has_play_keys(focus: QWidget) -> bool:
    awaits_a_die = isinstance(focus, QLineEdit) and keys.types_by_position(focus) and not focus.text()
    return QApplication.activePopupWidget() is None and (awaits_a_die or not keys.is_text_box(focus))


def _is_telling(letters: str, is_verb: bool) -> bool:
    """A word that is no verb, such as "hurt", needs its space, and letters that differ: A, A, A, Space is d20's."""
    if letters.endswith(" "):
        return is_verb or len(set(letters.rstrip())) >= 3
    return is_verb and len(letters) >= _TELLING_LETTERS


def _words_of_names(word: _Word) -> set[str]:
    return {part for each in word.session.scene for part in fold(each.name).split()}


def _begins_a_name(word: _Word) -> bool:
    return any(part.startswith(word.letters) for part in _words_of_names(word))


def _begins_a_name_for_the_box(word: _Word) -> bool:
    return word.box_for_words is not None and _begins_a_name(word)


def _may_be_no_choice(word: _Word) -> bool:
    """Of letters in a menu. One that a word's third letter has opened was hardly wanted."""
    was_hardly_wanted = len(word.letters) - len(word.in_the_menu) >= _NAME_LETTERS
    return word.box_for_words is not None or was_hardly_wanted or _begins_a_name(word)


def _is_lost_in_a_menu(word: _Word) -> bool:
    """Such as "mace", whose M has opened a menu that has no "ace"."""
    menu = QApplication.activePopupWidget()
    if not (isinstance(menu, QMenu) and _may_be_no_choice(word) and word.letters[_NAME_LETTERS - 1 :].isalpha()):
        return False
    return not any(spells(word.in_the_menu, each.text()) for each in menu.actions())


def _is_meant_for_the_box(word: _Word) -> bool:
    """Such as "longsword", before its N passes the turn."""
    letters = word.letters
    if word.box_for_words is None or not letters.isalpha() or QApplication.activePopupWidget():
        return False
    return letters.endswith("n") and len(set(letters)) >= _NAME_LETTERS and not word.box_for_words.hasFocus()


def _is_a_name_that_played(word: _Word) -> bool:
    """A name has no space to give it away, and "greta" is three turns of Sporebound."""
    letters, box = word.letters, word.box_for_words
    if len(letters) < _NAME_LETTERS:
        return False
    if box is not None and box.text().lower() != letters[:-1] and _begins_a_name_for_the_box(word):
        return True
    if word.session.fight.history.done == word.fight.history.done:
        return False
    parts = _words_of_names(word)
    if len(letters) == _NAME_LETTERS:
        return letters in parts
    return any(part.startswith(letters) for part in parts) or bool(respelling(letters, parts))


_SIGNS_OF_A_WORD = (_is_a_name_that_played, _is_lost_in_a_menu, _is_meant_for_the_box)


class StrayCommands(QObject):
    """Once the letters are plainly a word, it takes back what they did."""

    caught = Signal(str)
    """The start of the line, for the command bar."""

    def __init__(self, context: WindowContext, workspace: Callable[[], "Workspace | None"]) -> None:
        super().__init__(context)
        self._context, self._workspace = context, workspace
        self._word: _Word | None = None
        self._last_letter = -_PAUSE_SECONDS
        self._seeking: NameSeeking | None = None
        self._pause = QTimer(self, singleShot=True, interval=round(1000 * _PAUSE_SECONDS))
        self._pause.timeout.connect(self._let_players_see)
        context.session_changed.connect(self._follow_session)
        self._follow_session()

    def _follow_session(self) -> None:
        self._word = self._seeking = None
        self._context.notices.clear(_NOTICE)
        if session := self._context.session:
            session.changed.connect(self._stepped)
            session.picked.connect(self._stop_seeking)

    def _stop_seeking(self) -> None:
        self._seeking = None

    def _stepped(self) -> None:
        # A player's step must never be taken back with the GM's.
        if self._word and self._word.session.by_phone:
            self._word.fight = self._word.session.fight
            self._keep_players_waiting()

    def takes(self, focus: QWidget, event: QKeyEvent) -> bool:
        """Shown each key before the widget that has the focus is. True if the key was taken for a word."""
        is_taken = self._reads(focus, event)
        if event.key() not in keys.MODIFIER_KEYS:
            self._keep_players_waiting()
        return is_taken

    def _keep_players_waiting(self) -> None:
        """A step can be taken back, but not the sight of it. Only where someone is hidden is that worth a delay."""
        if self._word and any(each.hidden for each in self._word.fight.encounter.combatants):
            self._word.session.hold_players_at(self._word.fight)
            self._pause.start()
        else:
            self._let_players_see()

    def _let_players_see(self) -> None:
        self._pause.stop()
        if session := self._context.session:
            session.hold_players_at(None)

    def _reads(self, focus: QWidget, event: QKeyEvent) -> bool:
        letter, now = event.text().lower(), monotonic()
        if event.key() not in keys.MODIFIER_KEYS and self._seeks_on(focus, event, now):
            return True
        if not letter:
            if event.key() not in keys.MODIFIER_KEYS:
                # An arrow is no part of a word, and belongs to the menu that a letter may have opened.
                self._word = None
            return False
        if now - self._last_letter > _PAUSE_SECONDS:
            self._word = self._begin(focus) if letter.isalpha() else None
        self._last_letter = now if letter.isalpha() or letter == "-" else -_PAUSE_SECONDS
        if (word := self._word) is None:
            return False
        word.letters += letter
        rules = word.session.rules
        # Where there is a box for words, "cure" and "hurt" are meant for that.
        verbs = rules.verbs if word.box_for_words else verbs_and_other_words(rules)
        is_verb = any(f"{verb} ".startswith(word.letters) for verb in verbs)
        # Any other word is text, if a letter has opened a box or a menu for it.
        in_a_number = word.box_for_words is not None and keys.types_by_position(focus)
        goes_on = is_verb or ((_has_play_keys(focus) or in_a_number) and word.letters.rstrip().isalpha())
        goes_on = word.holds_keys = goes_on or _begins_a_name_for_the_box(word)
        if QApplication.activePopupWidget():
            word.in_the_menu += letter
            goes_on = goes_on or (_may_be_no_choice(word) and word.letters.isalpha())
        if letter == " " and not is_verb and (workspace := self._workspace()):
            goes_on = goes_on and not workspace.panel.is_taking_a_name()
        roster = None if is_verb else self._roster_searched_by(word)
        is_play = word.letters in word.play_words and not _begins_a_name_for_the_box(word)
        if event.modifiers() & keys.CHORD or not (goes_on or roster) or is_play:
            self._word = None
        elif roster and len(word.letters) >= _NAME_LETTERS:
            self._word = None
            self._take_back(word)
            roster.setFocus()
            self._seeking = NameSeeking(word.session, word.letters)
            return True
        elif _is_telling(word.letters, is_verb) or any(sign(word) for sign in _SIGNS_OF_A_WORD):
            self._word = None
            self._take_back(word)
            self._hand_on(word)
            return True
        else:
            if isinstance(focus, QLineEdit):
                word.boxes.setdefault(focus, focus.text())
            QTimer.singleShot(0, self, self._follow_into_menu)
        return False

    def _roster_searched_by(self, word: _Word) -> QWidget | None:
        """Not in a game that reads a typed name as its target, nor while the panel is asking for one."""
        workspace = self._workspace()
        if workspace is None or word.focus[1] is not workspace.roster or word.box_for_words is not None:
            return None
        is_a_name = bool(called(word.session.scene, word.letters))
        return workspace.roster if is_a_name and not workspace.panel.is_taking_a_name() else None

    def _seeks_on(self, focus: QWidget, event: QKeyEvent, now: float) -> bool:
        """Straight after Ctrl+1 even the first letter searches, so that nothing is played and shown meanwhile."""
        if (workspace := self._workspace()) is None:
            return False
        is_awaited, workspace.awaits_a_name = workspace.awaits_a_name, False
        if is_awaited and self._context.session and workspace.panel.box_for_words() is None:
            self._seeking, self._word = NameSeeking(self._context.session), None
        seeking = self._seeking if focus is workspace.roster else None
        is_taken = seeking is not None and seeking.takes(event, now - self._last_letter > _PAUSE_SECONDS)
        self._seeking = None if seeking is None or seeking.is_over else seeking
        if is_taken or is_awaited:
            self._last_letter = now if self._seeking else -_PAUSE_SECONDS
        return is_taken

    def _follow_into_menu(self) -> None:
        """A menu that a letter has opened gets the next ones."""
        if self._word and (menu := QApplication.activePopupWidget()):
            menu.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not (isinstance(event, QKeyEvent) and isinstance(watched, QWidget)):
            return False
        # A letter must not choose from the menu while it may still be part of a verb.
        return self._word is not None and (self.takes(watched, event) or bool(self._word and self._word.holds_keys))

    def _begin(self, focus: QWidget) -> _Word | None:
        session, workspace = self._context.session, self._workspace()
        if session is None or workspace is None or workspace.grid.is_open:
            return None
        if focus.window() is not self._context.window or not _has_play_keys(focus):
            return None
        if isinstance(focus, QAbstractItemView | QComboBox) and focus is not workspace.roster:
            # There, letters search.
            return None
        panel = workspace.panel
        if focus is panel.box_for_words():
            return None
        of_the_panel = panel.before_pick(), (panel, focus), panel.box_for_words(), panel.play_words
        return _Word(session, session.fight, session.selection, *of_the_panel)

    def _take_back(self, word: _Word) -> None:
        session, asked = word.session, word.fight.pending
        while menu := QApplication.activePopupWidget():
            menu.close()
        for box, text in word.boxes.items():
            if isValid(box) and box.text() != text:
                box.setText(text)
                box.textEdited.emit(text)
        if (focus := self._context.window.focusWidget()) and focus not in word.focus and not session.fight.pending:
            # A letter has opened a page, a form or a box.
            QApplication.sendEvent(focus, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Escape, Qt.KeyboardModifier(0)))
        while session.fight.pending not in (None, asked) and session.do(Undo()):
            pass
        steps = session.fight.history.past[word.fight.history.done :]
        undone = bool(steps) and session.do(Undo(len(steps)))
        if undone and word.fight.history.to_redo:
            session.return_to(word.fight)
        if asked and not session.fight.pending:
            session.do(asked.command, {each.key: each.value for each in asked.answers})
        elif session.fight.encounter == word.fight.encounter:
            session.select(word.selection)
            word.put_back()
        session.refusal_withdrawn.emit()
        # An answer that is taken back leaves its action standing, with the question open again.
        steps = steps[1:] if asked else steps
        if undone and steps:
            titles = listing((step.title for step in steps), most=2)
            message = f"The first letters acted as play keys. Taken back: {titles}."
            self._context.notices.post(_NOTICE, "good", message)

    def _hand_on(self, word: _Word) -> None:
        box, verbs = word.box_for_words, word.session.rules.verbs
        like_a_verb = any(verb.startswith(word.letters) for verb in verbs) or closest(word.letters.rstrip(), verbs, 0.8)
        if box is None or like_a_verb or not box.isVisible() or word.session.fight.pending:
            self.caught.emit(word.letters)
        else:
            box.setFocus()
            box.insert(word.letters)
