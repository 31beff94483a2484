"""The recent encounters, and the untitled ones, which live in the app's folder until they are given a file."""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from tracker.disk.atomic import shown
from tracker.disk.backups import Backups
from tracker.disk.folders import data_folder, file_stem
from tracker.disk.settings import Settings
from tracker.disk.spellings import real_path, spell_one_file
from tracker.engine.fight import Fight
from tracker.model.records import Record
from tracker.saves.encounter_file import SUFFIX

MAX_RECENT = 12


class Recent(Record, frozen=True):
    path: Path
    name: str
    description: str


class _Entry(Record, frozen=True):
    path: str
    name: str = ""
    game: str = ""


def _untitled_folder() -> Path:
    return data_folder() / "untitled"


def is_untitled(path: Path) -> bool:
    return path.parent == _untitled_folder()


def same_file(one: Path, other: Path) -> bool:
    return spell_one_file(real_path(one), real_path(other))


def untitled_path(name: str) -> Path:
    """A path that no encounter uses, and that has no backups of an earlier one."""
    stem = file_stem(name)
    paths = (_untitled_folder() / f"{stem}{f' {n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not (os.path.lexists(path) or Backups(path).all()))


def name_of(path: Path, fight: Fight) -> str:
    """What the window calls an encounter."""
    title = fight.encounter.title
    return title if title and is_untitled(path) else shown(path.stem)


def when(time: datetime, seconds: bool = False) -> str:
    """Such as "today 21:14" or "3 Mar 21:14", in local time."""
    local, now = time.astimezone(), datetime.now()
    day = {0: "today", 1: "yesterday"}.get((now.date() - local.date()).days, f"{local.day} {local:%b}")
    year = f" {local.year}" * (local.year != now.year and day[0].isdigit())
    return f"{day}{year} {local:%H:%M}" + f":{local:%S}" * seconds


class RecentList:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def _entries(self) -> list[_Entry]:
        return [each for each in self._settings.get("recent", list[_Entry], []) if "\0" not in each.path]

    def all(self) -> list[Recent]:
        """The last opened first. Every untitled encounter is there, even if the settings have been lost."""
        entries = {Path(each.path): each for each in self._entries()}
        with suppress(OSError):
            for path in sorted(_untitled_folder().glob(f"*{SUFFIX}"), key=_changed, reverse=True):
                entries.setdefault(path, _Entry(str(path)))
        return [_described(path, each) for path, each in entries.items() if _changed(path) or not is_untitled(path)]

    def remember(self, path: Path, fight: Fight, by_title: bool = False) -> None:
        """`by_title` is for a campaign's fight, which keeps its file when it is renamed."""
        name = (by_title and fight.encounter.title) or name_of(path, fight)
        self._put([_Entry(str(path), name, fight.rules.title)], without=path)

    def rename(self, path: Path, name: str) -> None:
        """It keeps its place."""
        self._settings.reload()
        entries = self._entries()
        self._settings.set(
            "recent", [replace(e, name=name) if spell_one_file(Path(e.path), path) else e for e in entries]
        )

    def forget(self, path: Path) -> None:
        self._put([], without=path)

    def _put(self, first: list[_Entry], without: Path) -> None:
        self._settings.reload()
        entries = first + [each for each in self._entries() if not spell_one_file(Path(each.path), without)]
        too_old = [each for each in entries if not is_untitled(Path(each.path))][MAX_RECENT:]
        self._settings.set("recent", [each for each in entries if each not in too_old])


def _changed(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except (OSError, ValueError):
        return 0


def _described(path: Path, entry: _Entry) -> Recent:
    changed = _changed(path)
    time = when(datetime.fromtimestamp(changed)) if changed > 0 else "not found"
    place = "untitled" if is_untitled(path) else shown(path.parent)
    home = os.path.expanduser("~")  # noqa: PTH111 (`Path.home` raises for a user without one)
    if path.is_relative_to(home) and not is_untitled(path):
        # A tilde means nothing on Windows.
        place = shown((Path(home).name if os.name == "nt" else "~") / path.parent.relative_to(home))
    return Recent(path, entry.name or shown(path.stem), " · ".join(filter(None, (entry.game, time, place))))
