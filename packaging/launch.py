"""The bundle's entry point."""

import multiprocessing
import os
import sys

from ui.system.bundled import restore_environment

if __name__ == "__main__":
    restore_environment(os.environ)
    # A forecast's workers are this same program, started again.
    multiprocessing.freeze_support()
    # A Windows program without a console has no streams at all.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

    from ui.cli import main

    sys.exit(main())
