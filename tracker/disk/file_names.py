"""Which names a file may have. Windows allows the fewest."""

import os
import sys
from pathlib import Path

from tracker.text.patterns import pattern

_FORBIDDEN = pattern(r'[<>:"/\\|?*\x00-\x1f]')
# Windows takes these for devices, whatever follows a dot.
_DEVICE = pattern(r"(?i)^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))")


def plain_stem(name: str) -> str:
    """`name`, cut short and without the characters that any system forbids."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(_FORBIDDEN.sub(" ", printable).split())[:48].strip(". ") or "Untitled"


def not_a_device(stem: str) -> str:
    return _DEVICE.sub(r"\g<0>_", stem)


def forbidden_character(name: str) -> str | None:
    """Why Windows, or a disk that is formatted for it, refuses this name. None if it has no such character."""
    found = _FORBIDDEN.search(name)
    if found is None:
        return None
    return (
        f'a name on this disk cannot hold "{found[0]}"' if found[0].isprintable() else "its name holds a control code"
    )


def require_allowed_name(path: Path) -> None:
    """Raises `OSError` where Windows would fail obscurely, or write to a device or to a hidden part of another file."""
    if sys.platform != "win32":
        return
    device = _DEVICE.match(path.name)
    reason = f'on Windows, "{device[0]}" is the name of a device' if device else forbidden_character(path.name)
    # Windows 11 allows some of these names, so a file that has one stays usable.
    if reason and not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise OSError(reason)
