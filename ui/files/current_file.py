"""Which encounter the window has open. Nothing here ever discards one."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tracker.disk.atomic import shown
from tracker.disk.backups import Backups
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.ruleset.registry import rule_set
from tracker.saves.encounter_file import EncounterFile, export_without_history
from tracker.saves.recent import Recent, RecentList, is_untitled, name_of, same_file, untitled_path
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.context.window_context import Desk
from ui.files.file_watcher import Keeper

# The window must not freeze for long behind another writer.
_PATIENCE = 2.0


class Files(QObject):
    changed = Signal()
    """The name, the path, the status or the recent list has changed."""
    open_failed = Signal(object, object)
    """The path, and the `Refusal`."""
    recovery_due = Signal()
    """Now is a moment to offer any recovery copy."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.keeper: Keeper | None = None
        self._recent = RecentList(desk.settings)
        self._may_discard = False

    @property
    def path(self) -> Path | None:
        """An untitled encounter has one too, in the app's folder."""
        return self.keeper.path if self.keeper else None

    @property
    def untitled(self) -> bool:
        return self.path is not None and is_untitled(self.path)

    @property
    def name(self) -> str:
        return name_of(self.keeper.path, self.keeper.session.fight) if self.keeper else ""

    @property
    def status(self) -> str:
        return self.keeper.status if self.keeper else ""

    @property
    def folder(self) -> Path:
        """Where a file dialog should start."""
        folders = (each.path.parent for each in self.recent() if not is_untitled(each.path))
        return next(filter(os.path.isdir, folders), Path(os.path.expanduser("~")))  # noqa: PTH111 (never raises)

    def recent(self) -> list[Recent]:
        return self._recent.all()

    # Opening

    def resume(self) -> bool:
        """Open the last encounter, unless it was closed on purpose."""
        last = [] if self.desk.settings.get("closed", bool, False) else self.recent()[:1]
        if not last:
            self.recovery_due.emit()
        return any(self.open(each.path) for each in last)

    def open(self, path: Path | str) -> bool:
        """If the file cannot be opened, a notice says why, and what is open stays open."""
        path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
        if self.keeper and same_file(path, self.keeper.path):
            self.keeper.check()
            return True
        if not self.may_leave(partial(self.open, path)):
            return False
        self.desk.notices.clear("file")
        file = self._file(path)
        try:
            fight = file.open()
        except Refusal as refusal:
            self.open_failed.emit(path, refusal)
            opened = False
        else:
            self._begin(Session(Engine(fight)), file)
            opened = True
        self.recovery_due.emit()
        return opened

    def new(self, rules_id: str) -> bool:
        try:
            rules = rule_set(rules_id)
        except Refusal as refusal:
            return self.refuse(refusal.message)
        return self.open_copy(Fight.new(rules), f"Untitled {rules.title}")

    def open_copy(self, fight: Fight, name: str) -> bool:
        """As an untitled encounter. It opens even if the app's folder cannot be written, under a banner."""
        if not self.may_leave(partial(self.open_copy, fight, name)):
            return False
        self.desk.notices.clear("file")
        file = self._file(untitled_path(name))
        with suppress(Refusal):
            file.create(fight)
        self._begin(Session(Engine(fight)), file)
        if file.missing and self.keeper:
            self.keeper.check()
        return True

    def run_a_copy(self) -> None:
        if self.keeper:
            name = self.name
            if self.open_copy(self.keeper.session.fight, f"{name} copy"):
                self.desk.notices.post("file", "good", f"This is an untitled copy, and {name} stays as it was.")

    # Saving

    def save_as(self, path: Path) -> bool:
        """Go on in that file. One that it replaces goes to the backups."""
        old = self.keeper
        if old is None:
            return False
        old.check()
        if same_file(path, old.path) and not old.store.trouble:
            return True
        file = self._file(path)
        try:
            file.replace_with(old.session.fight)
        except Refusal as refusal:
            return self.refuse(refusal.message)
        self.desk.notices.clear("file")
        old.store.forget_copy()
        self._begin(old.session, file)
        if is_untitled(old.path) and not same_file(path, old.path):
            old.store.file.guarded.backups.move_to(file.guarded.backups)
            self._drop(old.path)
        return True

    def export(self, path: Path) -> bool:
        """Write the open encounter without its history."""
        if self.keeper is None:
            return False
        if same_file(path, self.keeper.path):
            return self.refuse(f"{shown(path.name)} is the open encounter; choose another name for the copy.")
        try:
            export_without_history(self.keeper.session.fight, path)
        except Refusal as refusal:
            return self.refuse(refusal.message)
        message = f"{shown(path.name)} holds the encounter as it stands, with your notes but no history."
        self.desk.notices.post("file", "good", message)
        return True

    # Leaving

    def may_leave(self, then: Callable[[], object]) -> bool:
        """False, with a notice, while there are steps that no disk holds. `then` is what the GM may insist on."""
        keeper = self.keeper
        if keeper and keeper.store.unsaved:
            keeper.check()
        if keeper is None or not keeper.store.at_risk or self._may_discard:
            return True
        if not (keeper.session.fight.history.steps or keeper.session.fight.encounter.combatants):
            return True

        def insist() -> None:
            self._may_discard = True
            try:
                then()
            finally:
                self._may_discard = False

        message = f"{self.name} is saved nowhere, so leaving it now would lose its last steps."
        save_as = partial(self.desk.actions.trigger, "save-as")
        self.desk.notices.post("file", "bad", message, [("Save as…", save_as), ("Leave it anyway", insist)])
        return False

    def close(self) -> bool:
        if not self.may_leave(self.close):
            return False
        self._end()
        self.desk.notices.clear("file")
        self.desk.settings.set("closed", True)
        self.desk.set_session(None)
        self.changed.emit()
        self.recovery_due.emit()
        return True

    def delete_untitled(self) -> None:
        """It goes to the backups, and a notice offers it back."""
        if self.keeper is None or not self.untitled:
            return
        path, name, fight = self.keeper.path, self.name, self.keeper.session.fight
        if self.close():
            self._drop(path)
            back = ("Bring it back", partial(self.open_copy, fight, path.stem))
            self.desk.notices.post("file", "good", f"{name} has been deleted.", [back])

    def shut_down(self) -> None:
        if self.keeper and self.keeper.store.unsaved:
            self.keeper.check()
        self._end()

    def refuse(self, message: str) -> bool:
        self.desk.notices.post("file", "bad", message)
        return False

    def _file(self, path: Path) -> EncounterFile:
        return EncounterFile(path, partial(self._tell, path), _PATIENCE)

    def _tell(self, path: Path, message: str) -> None:
        offers = [("Earlier versions", partial(self.desk.actions.trigger, "restore"))] if Backups(path).all() else []
        self.desk.notices.post("file", "warn", message, offers)

    def _begin(self, session: Session, file: EncounterFile) -> None:
        self._end()
        self.keeper = keeper = Keeper(self.desk, session, file)
        keeper.changed.connect(self.changed)
        self._recent.remember(file.path, session.fight)
        self.desk.settings.set("closed", False)
        if session is not self.desk.session:
            self.desk.set_session(session)
        self.changed.emit()

    def _end(self) -> None:
        if keeper := self.keeper:
            self.keeper = None
            keeper.stop()
            self._recent.remember(keeper.path, keeper.session.fight)

    def _drop(self, untitled: Path) -> None:
        with suppress(OSError):
            untitled.unlink()
        self._recent.forget(untitled)
        self.changed.emit()
