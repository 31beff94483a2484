"""Which encounter the window has open."""

from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tracker.fight import Fight
from tracker.records import Record
from tracker.refusal import Refusal
from tracker.rules import rule_set
from tracker.storage.files import create_encounter, open_encounter
from tracker.storage.folders import data_folder
from ui.desk import Desk
from ui.session import Session


class Recent(Record, frozen=True):
    path: Path
    name: str
    description: str


class Files(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.path: Path | None = None
        self.name = self.status = ""

    def recent(self) -> list[Recent]:
        paths = map(Path, self._desk.settings.get("recent", list[str], []))
        return [Recent(path, path.stem, str(path.parent)) for path in paths]

    def resume(self) -> bool:
        return any(self.open(last.path) for last in self.recent()[:1])

    def open(self, path: Path | str) -> bool:
        try:
            engine = open_encounter(path)
        except Refusal as refusal:
            self._desk.notices.post("file", "bad", refusal.message)
            return False
        self.path, self.name, self.status = Path(path), Path(path).stem, "Saved"
        self._desk.settings.set("recent", [str(path), *(str(r.path) for r in self.recent() if r.path != self.path)])
        self._desk.set_session(Session(engine))
        self.changed.emit()
        return True

    def new(self, rules_id: str) -> None:
        self.open_copy(Fight.new(rule_set(rules_id)), "Untitled")

    def open_copy(self, fight: Fight, name: str) -> None:
        folder = data_folder() / "untitled"
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for n in count(1) if not (path := folder / f"Untitled {n}.fracas").exists())
        create_encounter(path, fight)
        self.open(path)

    def shut_down(self) -> None:
        """Every step is saved already."""
