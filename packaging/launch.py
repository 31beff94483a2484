"""The bundle's entry point."""

import multiprocessing
import os
import sys

from ui.system.bundled import restore_environment
from ui.system.import_hook import drop_feature_hook

if __name__ == "__main__":
    restore_environment(os.environ)
    # PyInstaller has already loaded PySide, even for the command line and the workers.
    drop_feature_hook()
    # A forecast's workers are this same program, started again.
    multiprocessing.freeze_support()
    # A Windows program without a console has no streams at all.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

    from ui.cli import main

    sys.exit(main())
