"""What the window's features share, so that none of them needs the window's class."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow, QWidget

from tracker.disk.settings import Settings
from ui.context.actions import ActionRegistry
from ui.context.notices import Notices
from ui.context.session import Session


class WindowContext(QObject):
    session_changed = Signal()
    """Another encounter is open, or none."""
    page_requested = Signal(str, QWidget)
    page_finished = Signal()
    """Emit it to close the page."""
    campaign_recap_requested = Signal(object, str, bool)
    """The campaign's folder and title, and whether it is the players' version."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.settings = Settings()
        self.notices = Notices(window)
        self.actions = ActionRegistry(window)
        self.session: Session | None = None
        self.library_changed_last: Callable[[], bool] = lambda: False
        """Whether Undo is the library's, since that has changed after the fight last did."""

    def has_session(self) -> bool:
        return self.session is not None

    def set_session(self, session: Session | None) -> None:
        old, self.session = self.session, session
        self.session_changed.emit()
        if old is not None:
            old.deleteLater()

    def show_page(self, title: str, page: QWidget) -> None:
        """Show a page in place of the log, until the GM closes it or the encounter. The window then deletes it."""
        self.page_requested.emit(title, page)
