"""The `fracas` command. Each subcommand's module is imported only when it is called, and only the window loads Qt."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from pkgutil import resolve_name

from tracker.text.refusal import Refusal
from ui.cli.arguments import parse_arguments


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 refused or unusable file, 2 wrong usage."""
    # numpy and Qt would each start a thread, and reserve memory, for every core, with no work here to share out.
    os.environ.update(OPENBLAS_NUM_THREADS="1", QT_NO_GUI_THREADPOOL="1")
    for stream in (sys.stdout, sys.stderr):
        # Windows and the C locale cannot print every name otherwise.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parse_arguments(sys.argv[1:] if argv is None else list(argv))
    handler: Callable[..., int] = resolve_name(arguments.handler)
    try:
        return handler(arguments)
    except Refusal as refusal:
        print(f"fracas: {refusal.message}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        print("fracas: that needs more memory than there is.", file=sys.stderr)
        return 1
    except Exception as error:
        from traceback import format_exc

        from tracker.disk.error_log import error_log, log_error

        log_error(format_exc())
        print(f"fracas: an unexpected {type(error).__name__}; the details are in {error_log()}", file=sys.stderr)
        return 1
