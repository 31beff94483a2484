"""An encounter's file, as an engine's store."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from tracker.disk.atomic import shown
from tracker.disk.backups import Backups
from tracker.disk.guarded_file import PATIENCE, GuardedFile
from tracker.disk.read_bytes import MAX_BYTES, unreadable
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.engine.time_travel import all_redone
from tracker.model.characters import with_lasting_keys
from tracker.saves.document import ReadResult, decode_present, encode, encode_with_images, read_document
from tracker.saves.history_json import HistoryEncoder
from tracker.saves.migrations import ForeignFile
from tracker.saves.outside_changes import take_in
from tracker.saves.trimming import fitted, openable
from tracker.scene import placement
from tracker.text.refusal import Refusal

SUFFIX = ".fracas"

Tell = Callable[[str], None]
"""Receives warnings for the GM that are not refusals."""

Start = Callable[[Callable[[], None]], Callable[[], None]]
"""Starts some work, perhaps on another thread. It returns what waits for the work, and raises what that raised."""


def _warn(message: str) -> None:
    """Goes to standard error, unless the program has set up logging."""
    import logging

    logging.getLogger("fracas").warning("fracas: %s", message)


class EncounterFile:
    """It writes only in `save`, and never over a version that it has not taken in."""

    def __init__(self, path: Path | str, tell: Tell = _warn, patience: float = PATIENCE) -> None:
        self.guarded = GuardedFile(Path(path), patience)
        self.path = self.guarded.path
        self.tell = tell
        self.missing = True
        self.encoder = HistoryEncoder()
        self._base: Fight | None = None
        """What the file holds."""
        self._untrimmed: Fight | None = None
        self._damaged = False

    def open(self) -> Fight:
        """Raises `Refusal`."""
        data = self.guarded.read()
        if data is None:
            raise Refusal(f"{shown(self.path)} does not exist.")
        self.missing = False
        return self._accept(data, self._read(data))

    @contextmanager
    def editing(self, fight: Fight) -> Iterator[Fight]:
        with self.guarded.locked():
            yield self._caught_up(fight)

    def save(self, fight: Fight) -> None:
        self.start_saving(fight, lambda write: write)()

    def encode_ahead(self, fight: Fight) -> None:
        """Nothing is written. Should this fight be saved next, most of its JSON is ready."""
        with suppress(Refusal, MemoryError):
            openable(fight, self.encoder)

    def start_saving(self, fight: Fight, start: Start) -> Callable[[], None]:
        """Returns what ends the save. Call that before any other use of this file."""
        kept, data = fitted(fight, self.encoder)
        seen = self.guarded.seen
        if seen and self._damaged:
            self.guarded.preserve(seen, "damaged")
            self._damaged = False
        if kept is not fight:
            self.guarded.preserve(_fullest_backup(fight, seen, self.encoder), "trimmed")
        if self._base and self._base.history.dropped_by(fight.history):
            with suppress(Refusal):
                self.guarded.preserve(encode(all_redone(self._base)), "undone")
        wait = start(partial(self.guarded.write, data))

        def finish() -> None:
            wait()
            self._base, self._untrimmed, self.missing = kept, None if kept is fight else fight, False
            if kept is not fight:
                self.tell(f"The oldest steps of {self._name} were moved to a backup, to keep the file small.")

        return finish

    def create(self, fight: Fight) -> None:
        """Write a file where there is none."""
        with self.guarded.locked():
            if os.path.lexists(self.path):
                raise Refusal(f"{self._name} already exists.")
            self.save(fight)

    def replace_with(self, fight: Fight, with_images: bool = False) -> None:
        """Write this fight over an encounter, even a damaged one, which goes to the backups."""
        packed = encode_with_images(fight) if with_images and fight.encounter.image_hashes else None
        if packed and len(packed) > MAX_BYTES:
            raise Refusal(f"With its pictures, {self._name} would be larger than the limit of {MAX_BYTES >> 20} MB.")
        with self.guarded.locked():
            if old := self.guarded.read():
                try:
                    decode_present(old)
                except ForeignFile as refusal:
                    raise Refusal(f"{self._name} is not written over. {refusal.message}") from None
                except Refusal:
                    pass
                self.guarded.preserve(old, "replaced")
            self.guarded.seen = old
            if packed:
                self.guarded.write(packed)
            else:
                self.save(fight)

    @property
    def _name(self) -> str:
        return shown(self.path.name)

    def _read(self, data: bytes) -> ReadResult:
        try:
            return read_document(data, self.encoder)
        except Refusal as refusal:
            raise unreadable(self.path, refusal) from None

    def _accept(self, data: bytes, reading: ReadResult) -> Fight:
        self.guarded.seen, self._base, self._damaged = data, reading.fight, bool(reading.losses)
        if reading.losses:
            self.tell(" ".join((f"{self._name} could not be read in full.", *reading.losses)))
        return reading.fight

    def _caught_up(self, fight: Fight) -> Fight:
        if fight is self._untrimmed and self._base:
            fight, self._untrimmed = self._base, None
        data = self.guarded.read()
        self.missing = data is None
        if data is None or data == self.guarded.seen:
            return fight
        reading = self._read(data)
        if reading.fight.rules is not fight.rules:
            raise Refusal(f"{self._name} now holds another encounter, of {reading.fight.rules.title}.")
        base = self._base or Fight.new(fight.rules)
        taken, conflict = take_in(fight, base, self._accept(data, reading))
        if conflict:
            self.guarded.preserve(encode(fight), "conflict")
            self.guarded.preserve(data, "rival")
            self.tell(
                f"{self._name} was replaced by a version that lacks some of your steps. "
                "Undo brings yours back, and the backups hold both."
            )
        return taken


def _fullest_backup(fight: Fight, saved: bytes | None, encoder: HistoryEncoder) -> bytes:
    """The most of the history that a backup can hold and still be opened."""
    with suppress(MemoryError):
        if whole := openable(fight, encoder):
            return whole
    return saved or encode(fight)


def _opened(file: EncounterFile) -> Fight:
    try:
        return file.open()
    except Refusal as refusal:
        found = Backups(file.path).newest_good(decode_present)
        if found is None:
            raise
        raise Refusal(f"{refusal.message} The newest good backup is {shown(found[0].path)}", refusal.field) from None


def read_fight(path: Path | str, tell: Tell = _warn) -> Fight:
    """What a file holds. Opening never writes. Raises `Refusal`."""
    return _opened(EncounterFile(path, tell))


def open_encounter(path: Path | str, seed: int | None = None, tell: Tell = _warn) -> Engine:
    """An engine that saves every step to an existing file. Raises `Refusal`."""
    file = EncounterFile(path, tell)
    return Engine(_opened(file), file, seed)


def create_encounter(path: Path | str, fight: Fight) -> None:
    """Write a fight to a new file. It never overwrites. Raises `Refusal`."""
    EncounterFile(path).create(fight)


def without_history(fight: Fight) -> Fight:
    """The present alone, with no trace of those who were removed: not their names' numbers, nor their teams."""
    present = fight.encounter
    manned = {each.team for each in present.combatants}
    scene = fight.scene()
    scene.set_frame(
        teams=tuple(team for team in present.teams if team.name in manned),
        next_id=max(present.cast, default=0) + 1,
        last_numbers={},
    )
    scene.recast(with_lasting_keys(fight.history, present).combatants)
    for each in scene:
        placement.note_number(scene, each.name)
    return Fight.new(fight.rules, scene.freeze())


def export_without_history(fight: Fight, path: Path | str) -> None:
    """Write a copy to hand on, with its images. A file that it replaces goes to the backups. Raises `Refusal`."""
    EncounterFile(path).replace_with(without_history(fight), with_images=True)
