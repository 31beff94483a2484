"""The command bar: runs a line, completes it, and finds any menu action by name."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.model.log import LogLine
from tracker.scene.name_lookup import shortens
from tracker.syntax import completion
from tracker.syntax.parser import first_word
from tracker.text.refusal import Forbidden
from tracker.text.sentences import fold
from ui.context.actions import Action, key_hint
from ui.context.overruling import OverruleButton, not_done
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.style import theme
from ui.widgets import Label, announcing, column, row, text_width
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox
from ui.widgets.suggestions import Suggestion, Suggestions

_REMEMBERED = 100
_WIDTH = 760
_LONGEST_NUMBER = 2


def _is_called(action: Action, text: str) -> bool:
    # A name in the title of Undo must not make Enter take a step back.
    words = action.title if action.id in ("undo", "redo") else action.label
    name = f"{words} {action.menu.replace('/', ' ')} {action.also_found_by}"
    return bool(text.strip()) and all(shortens(word, name) for word in text.split())


class CommandBar(QWidget):
    """Tab completes. Up and Down choose a suggestion, or an earlier line while nothing new is typed."""

    left = Signal()
    number_entered = Signal(str)
    """After a command, the next die is easily typed here. The bar has been left."""

    def __init__(self, context: WindowContext, at_play: Callable[[], bool]) -> None:
        super().__init__()
        self._context, self._at_play = context, at_play
        self._history = context.settings.get("command_history", list[str], [])
        self._recalled: int | None = None
        self._borrowed = False
        self.entry = TextBox("Command bar")
        self._keep_text_clear(0)
        context.notices.strip_covered.connect(self._keep_text_clear)
        self._key = Label(key_hint("Ctrl+K"), "muted")
        self.entry.setLayout(row(None, self._key, margin=(12, 0)))
        self.entry.textEdited.connect(self._suggest)
        self.entry.installEventFilter(self)
        self.suggestions = Suggestions(context.window)
        self.suggestions.chosen.connect(self._take)
        self._overrule: OverruleButton | None = None
        self.setLayout(column(self.entry))
        context.session_changed.connect(self._follow_session)
        self._follow_session()

    def _keep_text_clear(self, covered: int) -> None:
        self.entry.setTextMargins(4, 2, max(56, covered), 2)

    def _follow_session(self) -> None:
        session = self._context.session
        # A line that was meant for one encounter must not wait in the next.
        self.entry.clear()
        example = f"Type a command, such as  {session.rules.example_line}" if session else "Type a menu action's name"
        self.entry.setPlaceholderText(example)

    def start(self) -> None:
        self.entry.setFocus()
        self.entry.selectAll()

    def go_on_with(self, text: str) -> None:
        """As if it had been typed here. Once it has run, the keyboard goes back to where it came from."""
        self.start()
        self._borrowed = True
        self.entry.insert(text)

    def shut_down(self) -> None:
        self._context.settings.set("command_history", self._history)

    def _suggest(self) -> None:
        text, session = self.entry.text(), self._context.session
        self._recalled = None
        items, note = [], ""
        if session and text.strip():
            items = [
                Suggestion(each.word, each.help, each.line)
                for each in completion.complete(text, session.rules, session.scene)
            ]
            note = completion.hint(text, session.rules)
        items += self._actions_called(text)
        # Where the line is no command, Enter takes the first suggestion.
        self._show(items, note, "muted", None if note or not items else 0)

    def _actions_called(self, text: str) -> Iterator[Suggestion]:
        found = (each for each in self._context.actions if _is_called(each, text) and each.enabled())
        for action in sorted(found, key=lambda each: not fold(each.label).startswith(fold(text))):
            where = f"{action.menu.replace('/', ' › ')} menu   {action.key_hint}"
            yield Suggestion(action.label, where, action=action.id)

    def _why_no_action(self, text: str, session: Session) -> str:
        """For words that are no command, but name a menu action that cannot be used now."""
        found = (
            each for each in self._context.actions if fold(each.label).startswith(fold(text)) and not each.enabled()
        )
        action = None if first_word(text) in session.rules.verbs else next(found, None)
        return f"{action.label.rstrip('…')}: {action.why_not}" if action else ""

    def _show(self, items: list[Suggestion], note: str = "", tone: str = "muted", current: int | None = None) -> None:
        popup = self.suggestions
        if self._overrule:
            self._overrule.hide()
        popup.items, popup.note, popup.tone, popup.current = items, note, tone, current
        popup.note_ends = 0
        corner, height = self.mapTo(self._context.window, self.rect().topLeft()), popup.wanted_height()
        width = min(self.width(), max(_WIDTH, text_width(note, theme.font(13)) + 40))
        popup.setGeometry(corner.x(), corner.y() - height - 4, width, height)
        popup.setVisible(bool(items or note))
        popup.raise_()
        popup.update()
        self.entry.set_invalid(tone == "bad")
        self.entry.setAccessibleDescription(note if current is None else items[current].word)
        if tone == "bad":
            announcing.announce(self, note)

    def _offer_to_overrule(self, message: str) -> None:
        popup = self.suggestions
        if self._overrule is None:
            self._overrule = OverruleButton(popup)
            self._overrule.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._overrule.clicked.connect(lambda: self._run(force=True))
        button = self._overrule
        self._show([], message, "warn")
        button.adjustSize()
        popup.resize(min(self.width(), text_width(message, theme.font(13)) + button.width() + 48), popup.height())
        popup.note_ends = button.width() + 8
        button.move(popup.width() - button.width() - 6, (popup.height() - button.height()) // 2)
        button.show()
        self.entry.set_invalid(True)
        announcing.announce(self, not_done(message))

    def _likely_meant(self, text: str, session: Session) -> Iterator[Suggestion]:
        from tracker.syntax.respelling import respelt

        if not session.fight.pending and (meant := respelt(text, session.rules, session.scene)):
            yield Suggestion(meant, "Enter puts this in its place", meant)
        if " " in text:
            # As in "roll initiative", which begins with another verb.
            yield from (each for each in self._actions_called(text) if fold(each.word.rstrip("…")) == fold(text))

    def _take(self, place: int) -> None:
        item = self.suggestions.items[place]
        self.entry.setText(item.line)
        self._suggest()
        if item.action:
            self.left.emit()
            self._context.actions.trigger(item.action)

    def _run(self, force: bool = False) -> None:
        text, session = self.entry.text().strip(), self._context.session
        if not text:
            # The next Enter is then for the button that shows that key.
            self.left.emit()
            return
        if session is None:
            self._show([], "Open or start an encounter first.", "bad")
            return
        if text.isascii() and text.isdigit() and len(text) <= _LONGEST_NUMBER and self._at_play():
            self.entry.clear()
            self.left.emit()
            self.number_entered.emit(text)
            return
        before = session.fight
        if refusal := session.attempt(text, force=force):
            if isinstance(refusal, Forbidden):
                self._offer_to_overrule(refusal.message)
            else:
                items = list(self._likely_meant(text, session))
                self._show(items, self._why_no_action(text, session) or refusal.message, "bad", 0 if items else None)
            return
        self._history = [*(line for line in self._history if line != text), text][-_REMEMBERED:]
        self.entry.clear()
        self._suggest()
        if session.fight is before:
            self._context.show_page("Help", _printed(session.outcome.log))
        if self._borrowed:
            self.left.emit()

    def _browse(self, step: int) -> None:
        popup = self.suggestions
        if popup.items and self._recalled is None:
            start = (-1 if step > 0 else 0) if popup.current is None else popup.current
            self._show(popup.items, popup.note, popup.tone, (start + step) % len(popup.items))
            announcing.announce(self, self.entry.accessibleDescription())
        elif self._recalled is not None or not self.entry.text():
            count = len(self._history)
            self._recalled = min(max((count if self._recalled is None else self._recalled) + step, 0), count)
            self.entry.setText([*self._history, ""][self._recalled])
            self._show([])

    def _pressed(self, event: QKeyEvent) -> bool:
        popup, key = self.suggestions, event.key()
        if key == Qt.Key.Key_Tab and popup.items:
            if not popup.items[popup.current or 0].action:
                self._take(popup.current or 0)
        elif is_enter(event):
            self._run() if popup.current is None else self._take(popup.current)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._browse(-1 if key == Qt.Key.Key_Up else 1)
        elif key == Qt.Key.Key_Escape:
            self.entry.clear()
            self.left.emit()
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._borrowed = False
            self._show([])
        return event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._pressed(event)


def _printed(log: tuple[LogLine, ...]) -> QWidget:
    page = QWidget()
    pairs = ((Label(line.text.strip(), "strong", wrap=True), Label(line.detail, "muted", wrap=True), 6) for line in log)
    page.setLayout(column(*(item for pair in pairs for item in pair), None, gap=1))
    return page
