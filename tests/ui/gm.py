"""Drives the real window as a GM would, and counts the gestures."""

from time import monotonic, sleep

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests import playing
from ui.context.garbage import collect_if_due
from ui.context.tasks import any_running
from ui.window.main_window import MainWindow

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class GM:
    def __init__(self):
        self.window = None
        self.gestures = 0

    def launch(self, file=None):
        """Start the app, as `fracas [FILE]` does."""
        self.quit()
        self.window = MainWindow()
        self.window.start(file)
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()
        return self

    def start(self, rules, script=""):
        """Open an untitled encounter made by these lines."""
        return self.open(playing.play(rules, script).fight)

    def open(self, fight):
        if self.window is None:
            self.launch()
        self.window.files.open_copy(fight, "Test")
        self.settle()
        self.gestures = 0
        return self

    def app_rolls(self, face):
        """From now on every die that the open fight rolls shows this."""
        self.session.engine._random.randint = lambda low, high: face
        return self

    def quit(self):
        if self.window is not None:
            self.window.files.insist(self.window.close)
            self.window.deleteLater()
            self.window = None
            self.settle()

    def settle(self):
        """Handle what is due, and see any work in the background to its end."""
        deadline, worked = monotonic() + 120, any_running()
        self.handle_events()
        while any_running():
            assert monotonic() < deadline, "a task never ended"
            worked = True
            sleep(0.002)
            self.handle_events()
        # A task's last turn may add widgets, and each level above them is laid out in a round of its own.
        for _ in range(3 * worked):
            self.handle_events()
        if any_running():
            self.settle()

    def handle_events(self):
        for _ in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        collect_if_due()

    @property
    def session(self):
        return self.window.context.session

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def panel(self):
        return self.workspace.panel

    @property
    def roster(self):
        return self.workspace.roster

    @property
    def refusal(self):
        """What the banner under the panel says, if it is up."""
        banner = self.workspace.exchange.refusal
        return banner.message() if banner.isVisible() else None

    def _did(self, count=1):
        self.gestures += count
        self.settle()

    # Finding things

    def button(self, text, within=None):
        """The visible button with this text or accessible name, or else the one whose text starts so."""
        shown = [each for each in (within or self.window).findChildren(QAbstractButton) if each.isVisible()]
        found = [each for each in shown if text in (each.text(), each.accessibleName())]
        found = found or [each for each in shown if each.text().startswith(text)]
        assert found, f"no button {text!r} among {[each.text() or each.accessibleName() for each in shown]}"
        return found[-1]

    def index(self, name, column=0):
        model = self.roster.roster
        node = next(node for node in reversed(model.nodes()) if model.row(node).name == name)
        return model.index_of(node.key, column)

    def row_point(self, name, column=0, height=0.5):
        """In the roster's viewport. `height` runs from 0 at the row's top to 1."""
        self.roster.scrollTo(self.index(name, column))
        box = self.roster.visualRect(self.index(name, column))
        return QPoint(box.center().x(), box.top() + round(height * (box.height() - 1)))

    def rows(self):
        """The roster as nested lists of names."""
        model = self.roster.roster

        def walk(node):
            name = model.row(node).name
            return name if node.kind == "combatant" else [name, *map(walk, node.children)]

        return [walk(node) for node in model.nodes() if node.kind == "team"]

    # Gestures

    def click(self, widget, point=None, button=LEFT):
        assert widget.isVisible(), f"{widget} cannot be seen"
        if widget.focusPolicy() & Qt.FocusPolicy.ClickFocus:
            widget.setFocus(Qt.FocusReason.MouseFocusReason)
        QTest.mouseClick(widget, button, PLAIN, point or widget.rect().center())
        self._did()

    def click_row(self, name, column=0, modifier=PLAIN):
        self.roster.setFocus(Qt.FocusReason.MouseFocusReason)
        QTest.mouseClick(self.roster.viewport(), LEFT, modifier, self.row_point(name, column))
        self._did()

    def double_click_row(self, name, column=0):
        self.click_row(name, column)
        QTest.mouseDClick(self.roster.viewport(), LEFT, PLAIN, self.row_point(name, column))
        QTest.mouseRelease(self.roster.viewport(), LEFT, PLAIN, self.row_point(name, column))
        self.settle()

    def _focused(self):
        return QApplication.focusWidget() or self.window

    def key(self, *chords):
        """Such as "Return", "Ctrl+Z" or "H"."""
        for chord in chords:
            keys = QKeySequence("Return" if chord == "Enter" else chord)[0]
            QTest.keyClick(self._focused(), keys.key(), keys.keyboardModifiers())
            self._did()

    def type(self, text):
        for letter in text:
            if letter.isascii():
                QTest.keyClicks(self._focused(), letter)
            else:
                QTest.sendKeyEvent(QTest.KeyAction.Click, self._focused(), Qt.Key.Key_unknown, letter, PLAIN)
            self._did()

    def line(self, text):
        """Run a line in the command bar."""
        self.key("Ctrl+K")
        self.type(text)
        self.key("Return")

    def act(self, action_id):
        """Choose a menu action."""
        assert self.window.context.actions.get(action_id).enabled()
        self.window.context.actions.trigger(action_id)
        self._did(2)

    def drag(self, names, widget, point=None, modifier=PLAIN):
        """Drag rows of the roster onto a widget. The offscreen platform has no real drags, so this sends the events."""
        model = self.roster.roster
        self.roster.select([model.node(self.index(name)).key for name in names])
        self.roster.setFocus(Qt.FocusReason.MouseFocusReason)
        self.drop(self.roster.dragged_mime(), widget, point, modifier)
        # Several rows have to be selected first.
        self.gestures += len(names) if len(names) > 1 else 0

    def drag_to_row(self, names, target, height=0.5, modifier=PLAIN):
        self.drag(names, self.roster.viewport(), self.row_point(target, height=height), modifier)

    def drop(self, mime, widget, point=None, modifier=PLAIN):
        assert widget.isVisible(), f"{widget} cannot be seen"
        point = point or widget.rect().center()
        how = (Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, mime, LEFT, modifier)
        for event in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            QApplication.sendEvent(widget, event(QPointF(point), *how))
        self._did()

    # Looking

    def check(self, claim):
        playing.check(self.session.engine, claim)

    def shot(self, path):
        self.settle()
        assert self.window.grab().save(str(path))
