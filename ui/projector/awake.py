"""Keeps the display from going to sleep."""

import threading
from contextlib import suppress


class StayAwake:
    """Holds the display awake from its making until `release`.

    It works in a thread, since loading wakepy and asking the desktop can take seconds. A system that cannot do it
    is left as it is. The system lets go by itself when the process ends.
    """

    def __init__(self) -> None:
        self._released = threading.Event()
        self.thread = threading.Thread(target=self._hold, name="stay awake", daemon=True)
        self.thread.start()

    def release(self) -> None:
        self._released.set()

    def _hold(self) -> None:
        with suppress(Exception):
            from wakepy import keep

            with keep.presenting(on_fail="pass"):
                self._released.wait()
