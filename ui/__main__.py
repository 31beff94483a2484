"""`python -m ui` is the `fracas` command."""

import sys

from ui.cli import main

if __name__ == "__main__":
    sys.exit(main())
