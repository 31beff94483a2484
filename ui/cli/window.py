"""`fracas [FILE]`."""

import gc
from argparse import Namespace

from tracker.text.refusal import Refusal
from ui.system.display_check import why_no_window
from ui.system.import_hook import drop_feature_hook


def open_window(arguments: Namespace) -> int:
    # Start-up makes almost no garbage, so looking for it is wasted time. `run` turns it on again.
    gc.disable()
    if reason := why_no_window():
        raise Refusal(reason)
    drop_feature_hook()
    from ui.window.app import run

    return run(arguments.file)
