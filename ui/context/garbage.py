"""Collecting Python's garbage only between two events, on the window's thread.

Left to itself Python collects at any allocation, and so deletes Qt's objects from the phones' thread, or while Qt
holds a lock that deleting needs.
"""

import gc
from itertools import count

from PySide6.QtCore import QAbstractEventDispatcher

from ui.context.tasks import any_worker_running

NEW_OBJECTS_PER_COLLECTION = 10_000
_collections = count(1)
_started = False


def collect_at_rest() -> None:
    """From now on, look whenever the event loop is about to sleep."""
    global _started
    gc.disable()
    QAbstractEventDispatcher.instance().aboutToBlock.connect(collect_if_due)
    _started = True


def is_collected_at_rest() -> bool:
    return _started


def collect_if_due() -> None:
    # A worker makes many objects that stay, and going through them would hold the window up again and again.
    if gc.get_count()[0] >= NEW_OBJECTS_PER_COLLECTION and not any_worker_running():
        # As Python does, it looks at each older generation a tenth as often.
        number = next(_collections)
        gc.collect(2 if number % 100 == 0 else 1 if number % 10 == 0 else 0)
