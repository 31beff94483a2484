import pytest
from PySide6.QtWidgets import QApplication, QMainWindow

from tests.playing import play
from ui.context.session import Session
from ui.context.tasks import any_running
from ui.context.window_context import WindowContext
from ui.projector import Projector


class Booth:
    """A projector in a bare window context."""

    def __init__(self, qtbot):
        self.window = QMainWindow()
        qtbot.addWidget(self.window)
        self.context = WindowContext(self.window)
        self.projector = Projector(self.context)
        self.show = self.projector.show
        self.trigger = self.context.actions.trigger

    def open(self, rules_or_engine, script=""):
        self.context.set_session(Session(play(rules_or_engine, script)))
        if self.context.notices.banner("curtain"):
            self.trigger("curtain")

    def do(self, script):
        for line in script.splitlines():
            assert self.context.session.attempt(line) is None, line

    def words(self):
        """All the text in the picture."""
        return [
            each.portrait.name if hasattr(each, "portrait") else getattr(each, "text", "") for each in self.show.pieces
        ]

    def pixels(self):
        return self.projector.screen.grab().toImage()


@pytest.fixture
def new_booth(qtbot):
    booths = []

    def make():
        booths.append(Booth(qtbot))
        return booths[-1]

    yield make
    for booth in booths:
        booth.projector.shut_down()


@pytest.fixture
def booth(new_booth, qtbot):
    """With the player screen on."""
    booth = new_booth()
    booth.trigger("player-screen")
    QApplication.processEvents()
    qtbot.waitUntil(lambda: not any_running())
    return booth
