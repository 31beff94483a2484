"""`fracas [FILE]`."""

import gc
from argparse import Namespace
from importlib import import_module

from tracker.text.refusal import Refusal
from ui.system.display_check import why_no_window
from ui.system.import_hook import drop_feature_hook
from ui.system.kept_bytecode import embedded_bytecode_kept
from ui.system.late_patterns import huge_patterns_put_off
from ui.system.preloading import preloading


def open_window(arguments: Namespace) -> int:
    # Start-up makes almost no garbage, so looking for it is wasted time. `run` sees to it later.
    gc.disable()
    # A compiled module would wait for the preloading, so this one goes first.
    import_module("msgspec")
    with preloading():
        import_module("tracker.saves.recovery")
        if reason := why_no_window():
            raise Refusal(reason)
        with huge_patterns_put_off(), embedded_bytecode_kept():
            import_module("shiboken6")
        drop_feature_hook()
        from ui.window.app import run
    return run(arguments.file, getattr(arguments, "same_window", False))
