"""Watches over the open encounter's file: takes in outside changes, and keeps trying when a save has failed."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from tracker.disk.atomic import shown
from tracker.engine.fight import Fight
from tracker.model.history import Step
from tracker.saves.encounter_file import EncounterFile
from tracker.saves.recovery import ResilientStore
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing
from ui.context.session import Session
from ui.context.window_context import WindowContext

# Long enough for an editor to finish writing.
_SETTLE_MS = 200
_RETRY_MS = 2_000
# A step is in its file before it is shown, but its backup can wait for the repaint.
_BACKUP_MS = 10


class FileWatcher(QObject):
    changed = Signal()
    """The status has changed."""

    def __init__(self, context: WindowContext, session: Session, file: EncounterFile) -> None:
        super().__init__(session)
        self._context, self.session = context, session
        self.store = session.engine.store = ResilientStore(file)
        self._shown = ""
        self._stopped = False
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._file_changed)
        self._watcher.directoryChanged.connect(self._folder_changed)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.check)
        file.guarded.backs_up_later = True
        self._backup_timer = QTimer(self, singleShot=True, interval=_BACKUP_MS)
        self._backup_timer.timeout.connect(file.guarded.back_up_if_due)
        session.stored.connect(self._backup_timer.start)
        session.stored.connect(self._report)
        self._undone: Step | None = None
        session.changed.connect(self._withdraw_undo_notice)
        self._watch()

    @property
    def path(self) -> Path:
        return self.store.file.path

    @property
    def status(self) -> str:
        return "Not saved" if self.store.trouble else "Saved"

    def check(self) -> None:
        """Take in what others wrote, and save what is unsaved."""
        engine, store = self.session.engine, self.store
        if self._stopped:
            return
        # First, so that a change from now on is not missed.
        self._watch()
        with suppress(Refusal), store.editing(engine.fight) as fight:
            self._tell_of_undo(engine.fight, fight)
            engine.fight = fight
            vanished = store.file.missing and not store.trouble and store.file.guarded.seen is not None
            if store.unsaved or store.file.missing or store.trouble:
                store.save(fight)
            if vanished and not store.trouble:
                message = f"{shown(self.path.name)} was moved or deleted, so it has been saved again."
                self._context.notices.post("file", "warn", message)
        store.file.guarded.back_up_if_due()
        self._watch()
        self.session.catch_up()
        self._report()

    def _tell_of_undo(self, before: Fight, after: Fight) -> None:
        """A step from outside shows in the log, but an undo from outside only takes lines away."""
        if undone := before.history.past[after.history.done :]:
            titles = listing((step.title for step in undone), most=3)
            self._context.notices.post("undone", "warn", f"Undone outside this window: {titles}. Redo brings it back.")
            self._undone = after.history.to_redo

    def _withdraw_undo_notice(self) -> None:
        """It is untrue once Redo would do something else."""
        if self._undone and self._undone != self.session.fight.history.to_redo:
            self._undone = None
            self._context.notices.clear("undone")

    def stop(self) -> None:
        self._stopped = True
        self.store.finish()
        self._timer.stop()
        self._watcher.blockSignals(True)
        self._context.notices.clear("saving")
        self._context.notices.clear("undone")
        self.store.file.guarded.back_up()
        self.deleteLater()

    def _watch(self) -> None:
        """Every save puts a new file in the old one's place, and the watch stays with the old."""
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if self.store.file.guarded.seen is not None:
            with suppress(OSError):
                if self.path.is_file():
                    self._watcher.addPath(str(self.path))
                    self._watch_folders()

    def _watch_folders(self) -> None:
        """The file's own watch hears nothing when a folder above it is renamed."""
        watched = set(self._watcher.directories())
        if new := [str(folder) for folder in self.path.parents if str(folder) not in watched]:
            self._watcher.addPaths(new)

    def _folder_changed(self) -> None:
        if not self.store.trouble and not os.path.exists(self.path):  # noqa: PTH110 (never raises)
            self._file_changed()

    def _file_changed(self) -> None:
        if not self._timer.isActive() or self._timer.remainingTime() > _SETTLE_MS:
            self._timer.start(_SETTLE_MS)

    def _report(self) -> None:
        store, message = self.store, ""
        if self._stopped:
            return
        if store.trouble:
            safety = (
                "No recovery copy can be kept either, so save it somewhere else before you quit."
                if store.at_risk
                else "The fight goes on: Fracas keeps a recovery copy, and keeps trying."
            )
            message = f"{store.trouble} {safety}"
            if not self._timer.isActive():
                self._timer.start(_RETRY_MS)
        if message != self._shown:
            self._shown = message
            if message:
                offers = [("Try again", self.check), ("Save as…", lambda: self._context.actions.trigger("save-as"))]
                self._context.notices.post("saving", "bad", message, offers, dismissable=False)
            else:
                self._context.notices.clear("saving")
            self.changed.emit()
