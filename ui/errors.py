"""An unexpected exception gets a plain notice and a place in the error log."""

import sys
import traceback
from types import TracebackType

from ui.desk import Desk


def install(desk: Desk) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(error)
        desk.notices.post("error", "bad", "Something went wrong in Fracas, but the encounter is safe.")

    sys.excepthook = report
