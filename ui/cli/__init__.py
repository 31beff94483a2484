"""The `fracas` command. Each subcommand's module is imported only when it is called, and only the window loads Qt."""

import os
import sys
from collections.abc import Callable, Sequence
from pkgutil import resolve_name

from tracker.text.refusal import Refusal
from ui.cli.arguments import parse_arguments
from ui.cli.streams import abandon, complain, is_write_fault, prepare_streams


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 refused or unusable file, 2 wrong usage."""
    # numpy and Qt would each start a thread, and reserve memory, for every core, with no work here to share out.
    os.environ.update(OPENBLAS_NUM_THREADS="1", QT_NO_GUI_THREADPOOL="1")
    prepare_streams()
    try:
        return _run(sys.argv[1:] if argv is None else list(argv))
    except Refusal as refusal:
        complain(refusal.message)
        return 1
    except BrokenPipeError:
        abandon(sys.stdout)
        return 1
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        complain("that needs more memory than there is.")
        return 1
    except Exception as error:
        complain(_explained(error))
        return 1


def _run(words: list[str]) -> int:
    try:
        arguments = parse_arguments(words)
        handler: Callable[..., int] = resolve_name(arguments.handler)
        return handler(arguments)
    finally:
        # A full stream must fail here, where it can be explained, and not as Python exits.
        sys.stdout.flush()


def _explained(error: Exception) -> str:
    from traceback import format_exc

    from tracker.disk.atomic import reason_for
    from tracker.disk.error_log import error_log, log_error

    if isinstance(error, OSError) and is_write_fault(error):
        abandon(sys.stdout)
        return f"the output could not be written: {reason_for(error)}."
    log_error(format_exc())
    return f"an unexpected {type(error).__name__}; the details are in {error_log()}"
