"""Which encounter the window has open. Nothing here ever discards one."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tracker.campaign import CAMPAIGN_FILE
from tracker.disk.atomic import shown
from tracker.disk.backups import Backups
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.ruleset.newcomers import encounter_with_teams
from tracker.ruleset.registry import rule_set
from tracker.saves.encounter_file import EncounterFile, export_without_history
from tracker.saves.recent import Recent, RecentList, is_untitled, name_of, same_file, untitled_path
from tracker.text.refusal import Refusal
from ui.context.file_dialogs import last_folder
from ui.context.notices import Deliberate
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.files.file_watcher import FileWatcher

# The window must not freeze for long behind another writer.
_PATIENCE = 2.0


class Files(QObject):
    changed = Signal()
    """The name, the path, the status or the recent list has changed."""
    open_failed = Signal(object, object)
    """The path, and the `Refusal`."""
    campaign_chosen = Signal(object)
    """The GM has opened a campaign's folder, which is given, rather than an encounter."""
    recovery_due = Signal()
    """Now is a moment to offer any recovery copy."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.context = context
        self.watcher: FileWatcher | None = None
        self._recent = RecentList(context.settings)
        self._may_discard = False
        self._warning: object = None
        """The banner that says "saved nowhere", which goes as soon as that is untrue."""
        self.changed.connect(self._withdraw_warning)

    @property
    def path(self) -> Path | None:
        """An untitled encounter has one too, in the app's folder."""
        return self.watcher.path if self.watcher else None

    @property
    def untitled(self) -> bool:
        return self.path is not None and is_untitled(self.path)

    @property
    def name(self) -> str:
        return name_of(self.watcher.path, self.watcher.session.fight) if self.watcher else ""

    @property
    def status(self) -> str:
        return self.watcher.status if self.watcher else ""

    @property
    def folder(self) -> Path:
        """Where a file dialog should start."""
        folders = (each.path.parent for each in self.recent() if not is_untitled(each.path))
        return next(filter(os.path.isdir, folders), last_folder(self.context))

    def recent(self) -> list[Recent]:
        return self._recent.all()

    # Opening

    def resume(self) -> bool:
        """Open the last encounter, unless it was closed on purpose."""
        last = [] if self.context.settings.get("closed", bool, False) else self.recent()[:1]
        if not last:
            self.recovery_due.emit()
        return any(self.open(each.path) for each in last)

    def open(self, path: Path | str) -> bool:
        """If the file cannot be opened, a notice says why, and what is open stays open."""
        path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
        if path.name == CAMPAIGN_FILE or os.path.lexists(path / CAMPAIGN_FILE):
            self.campaign_chosen.emit(path.parent if path.name == CAMPAIGN_FILE else path)
            return False
        if self.watcher and same_file(path, self.watcher.path):
            self.watcher.check()
            return True
        if not self.may_leave(partial(self.open, path)):
            return False
        self.context.notices.clear("file")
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
        return self.open_copy(Fight.new(rules, encounter_with_teams(rules)), f"Untitled {rules.title}")

    def open_copy(self, fight: Fight, name: str) -> bool:
        """As an untitled encounter. It opens even if the app's folder cannot be written, under a banner."""
        if not self.may_leave(partial(self.open_copy, fight, name)):
            return False
        self.context.notices.clear("file")
        file = self._file(untitled_path(name))
        with suppress(Refusal):
            file.create(fight)
        self._begin(Session(Engine(fight)), file)
        if file.missing and self.watcher:
            self.watcher.check()
        return True

    def run_a_copy(self) -> None:
        if self.watcher:
            name = self.name
            if self.open_copy(self.watcher.session.fight, f"{name} copy"):
                self.context.notices.post("file", "good", f"This is an untitled copy, and {name} stays as it was.")

    # Saving

    def save_as(self, path: Path) -> bool:
        """Go on in that file. One that it replaces goes to the backups."""
        old = self.watcher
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
        self.context.notices.clear("file")
        old.store.forget_copy()
        self._begin(old.session, file)
        if is_untitled(old.path) and not same_file(path, old.path):
            old.store.file.guarded.backups.move_to(file.guarded.backups)
            self._drop(old.path)
        return True

    def export(self, path: Path) -> bool:
        """Write the open encounter without its history."""
        if self.watcher is None:
            return False
        if same_file(path, self.watcher.path):
            return self.refuse(f"{shown(path.name)} is the open encounter; choose another name for the copy.")
        try:
            export_without_history(self.watcher.session.fight, path)
        except Refusal as refusal:
            return self.refuse(refusal.message)
        message = f"{shown(path.name)} holds the encounter as it stands, with your notes but no history."
        self.context.notices.post("file", "good", message)
        return True

    # Leaving

    def why_not_leave(self) -> str:
        """What leaving the open encounter would lose. Empty if nothing."""
        if (watcher := self.watcher) is None:
            return ""
        typed = watcher.session.what_is_half_typed()
        if watcher.store.unsaved:
            watcher.check()
        lost = f"{self.name} is saved nowhere, so leaving it now would lose its last steps."
        return lost if self._is_at_risk() else typed

    def _is_at_risk(self) -> bool:
        if self.watcher is None or not self.watcher.store.at_risk:
            return False
        fight = self.watcher.session.fight
        return bool(fight.history.steps or fight.encounter.combatants)

    def may_leave(self, then: Callable[[], object], insisting: str = "Leave it anyway") -> bool:
        """False, with a notice, while steps or typing are not on disk. `then` is what the GM may insist on."""
        if not (message := self.why_not_leave()) or self._may_discard:
            return True

        save_as = [("Save as…", partial(self.context.actions.trigger, "save-as"))] * self._is_at_risk()
        self.context.notices.post("file", "bad", message, [*save_as, Deliberate(insisting, partial(self.insist, then))])
        self._warning = self.context.notices.banner("file")
        if self.watcher:
            self.watcher.session.typing_watch.once_it_changes(self._withdraw_warning)
        return False

    def insist(self, leave: Callable[[], object]) -> None:
        """Do what leaves the encounter, whatever that loses."""
        self._may_discard = True
        try:
            leave()
        finally:
            self._may_discard = False

    def _withdraw_warning(self) -> None:
        notices = self.context.notices
        if notices.banner("file") is self._warning and not (self.watcher and self.watcher.store.at_risk):
            notices.clear("file")

    def close(self) -> bool:
        if not self.may_leave(self.close):
            return False
        self._end()
        self.context.notices.clear("file")
        self.context.settings.set("closed", True)
        self.context.set_session(None)
        self.changed.emit()
        self.recovery_due.emit()
        return True

    def delete_untitled(self) -> None:
        """It goes to the backups, and a notice offers it back."""
        if self.watcher is None or not self.untitled:
            return
        path, name, fight = self.watcher.path, self.name, self.watcher.session.fight
        if self.close():
            self._drop(path)
            back = ("Bring it back", partial(self.open_copy, fight, path.stem))
            self.context.notices.post("file", "good", f"{name} has been deleted.", [back])

    def shut_down(self) -> None:
        if self.watcher and self.watcher.store.unsaved:
            self.watcher.check()
        self._end()

    def refuse(self, message: str) -> bool:
        self.context.notices.post("file", "bad", message)
        return False

    def _file(self, path: Path) -> EncounterFile:
        return EncounterFile(path, partial(self._tell, path), _PATIENCE)

    def _tell(self, path: Path, message: str) -> None:
        offers = [("Earlier versions", partial(self.context.actions.trigger, "restore"))] if Backups(path).all() else []
        self.context.notices.post("file", "warn", message, offers)

    def _begin(self, session: Session, file: EncounterFile) -> None:
        self._end()
        self.watcher = watcher = FileWatcher(self.context, session, file)
        watcher.changed.connect(self.changed)
        watcher.session.stored.connect(self._withdraw_warning)
        self._remember(watcher)
        self.context.settings.set("closed", False)
        if session is not self.context.session:
            self.context.set_session(session)
        self.changed.emit()

    def _end(self) -> None:
        if watcher := self.watcher:
            self.watcher = None
            watcher.stop()
            self._remember(watcher)

    def _remember(self, watcher: FileWatcher) -> None:
        self._recent.remember(watcher.path, watcher.session.fight, os.path.lexists(watcher.path.parent / CAMPAIGN_FILE))

    def note_name(self, path: Path, name: str) -> None:
        """Of a campaign's fight that is not open."""
        self._recent.rename(path, name)
        self.changed.emit()

    def _drop(self, untitled: Path) -> None:
        with suppress(OSError):
            untitled.unlink()
        self.forget(untitled)

    def forget(self, path: Path) -> None:
        """Take a file that has gone off the recent list."""
        self._recent.forget(path)
        self.changed.emit()
