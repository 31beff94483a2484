"""Checking a file's format version, and the one place where an encounter of an older version is brought up to it."""

from collections.abc import Callable
from typing import Any

from tracker.text.refusal import Refusal

Document = dict[str, Any]

MIGRATIONS: list[Callable[[Document], Document]] = []
"""The first turns the plain JSON of version 1 into that of version 2, and so on. Adding one raises the version."""


class ForeignFile(Refusal):
    """The file may be whole, but it is for another app, a newer Fracas or a rule set that is not here."""


def format_version() -> int:
    return len(MIGRATIONS) + 1


def require_format(plain: Any, mark: str, kind: str, newest: int) -> None:
    """Refuse parsed JSON unless its key `mark` has a format version up to `newest`. `kind` is such as "library"."""
    version = plain.get(mark) if isinstance(plain, dict) else None
    if type(version) is not int or version < 1:
        raise Refusal(f"It is not a Fracas {kind}.")
    if version > newest:
        raise ForeignFile(f"It is from a newer Fracas ({kind} format {version}); update Fracas to open it.")


def migrated(plain: Any) -> Document:
    """Parsed JSON as a document of today's version. Raises `Refusal`."""
    if not isinstance(plain, dict) or "fracas" not in plain:
        raise ForeignFile('It is JSON, but not a Fracas encounter, which has a "fracas" version.')
    version = plain["fracas"]
    if type(version) is not int or version < 1:
        raise Refusal('Its "fracas" format version must be a whole number from 1, without quotes.')
    if version > format_version():
        raise ForeignFile(f"It is in format version {version}, from a newer Fracas; this one reads {format_version()}.")
    for migration in MIGRATIONS[version - 1 :]:
        plain = migration(plain)
    return dict(plain)
