"""An unexpected exception gets a plain notice and a place in the error log, and the window carries on."""

import sys
import threading
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from tracker.disk.error_log import log_error, logged_errors
from ui.context.actions import Action
from ui.context.window_context import WindowContext

Hook = Callable[[type[BaseException], BaseException, TracebackType | None], object]

_MESSAGE = "Something went wrong in Fracas. The encounter is safe, but check whether your last step happened."


class _Reporter(QObject):
    _failed = Signal()

    def __init__(self, context: WindowContext, earlier: Hook) -> None:
        super().__init__(context)
        self.earlier = earlier
        self._context = context
        self._last_trace = self._last_entry = ""
        # Queued, since the exception may come from another thread, or from the middle of painting.
        self._failed.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        import traceback

        text = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting comes again with every frame.
        if text != self._last_trace:
            self._last_trace, self._last_entry = text, log_error(text)
            self.earlier(kind, error, trace)
        if isValid(self):
            self._failed.emit()

    def report_from_thread(self, fault: threading.ExceptHookArgs) -> None:
        if fault.exc_value is not None and not isinstance(fault.exc_value, SystemExit):
            self.report(fault.exc_type, fault.exc_value, fault.exc_traceback)

    def _tell(self) -> None:
        if self._context.notices.banner("error") is None:
            self._context.notices.post("error", "bad", _MESSAGE, [("Open the error log", self.show_log)])

    def show_log(self) -> None:
        from ui.window.error_log import ErrorLog

        text = logged_errors()
        ErrorLog(text if self._last_entry in text else text + self._last_entry, self._context.window).show()


def install(context: WindowContext) -> None:
    earlier = getattr(sys.excepthook, "__self__", None)
    reporter = _Reporter(context, earlier.earlier if isinstance(earlier, _Reporter) else sys.excepthook)
    sys.excepthook, threading.excepthook = reporter.report, reporter.report_from_thread
    context.actions.offer("errors", [Action("error-log", "Open the error log", reporter.show_log, "Help", section=9)])
