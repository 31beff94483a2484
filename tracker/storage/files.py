"""An encounter's file, as an engine's store."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from tracker.engine import Engine
from tracker.fight import Fight
from tracker.refusal import Refusal
from tracker.storage.atomic import write_atomically
from tracker.storage.document import decode, encode


class EncounterFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def editing(self, fight: Fight) -> AbstractContextManager[Fight]:
        return nullcontext(fight)

    def save(self, fight: Fight) -> None:
        try:
            write_atomically(self.path, encode(fight))
        except OSError as error:
            raise Refusal(f"{self.path.name} could not be saved: {error.strerror}.") from error


def read_fight(path: Path | str) -> Fight:
    """What a file holds. Opening never writes. Raises `Refusal`."""
    try:
        return decode(Path(path).read_bytes())
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def open_encounter(path: Path | str, seed: int | None = None) -> Engine:
    """An engine that saves every step to an existing file. Raises `Refusal`."""
    return Engine(read_fight(path), EncounterFile(Path(path)), seed)


def create_encounter(path: Path | str, fight: Fight) -> None:
    """Write a fight to a new file. It never overwrites. Raises `Refusal`."""
    if Path(path).exists():
        raise Refusal(f"{path} already exists.")
    EncounterFile(Path(path)).save(fight)
