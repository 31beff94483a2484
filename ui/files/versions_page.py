"""The list of an encounter's backups, from which one is brought back."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tracker.commands.history import Undo
from tracker.disk.backups import Backup
from tracker.disk.read_bytes import read_bytes, unreadable
from tracker.engine.fight import Fight
from tracker.saves.document import decode, decode_present
from tracker.saves.recent import when
from tracker.saves.versions import OCCASIONS, restore, steps_in_the_way, summary
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from ui.files.file_watcher import FileWatcher
from ui.files.version_list import VersionList
from ui.widgets import Button, Label, column, row

if TYPE_CHECKING:
    from ui.files.current_file import Files

_SMALL_BYTES = 2**19
_ADVICE = "Restoring is a step like any other, and Undo takes it back."


class VersionsPage(QWidget):
    """It lists the versions that there were when it opened, and reads them one by one while the window stays live."""

    def __init__(self, files: Files, watcher: FileWatcher) -> None:
        super().__init__()
        self._files, self._session = files, watcher.session
        guarded = watcher.store.file.guarded
        guarded.back_up()
        self._unread = guarded.backups.all()
        self._listed: list[tuple[Backup, bytes | None]] = []
        """With the contents of small ones: trying one version is a save, which may thin out the next."""
        self.list = VersionList()
        self.list.activated.connect(self._restore)
        self.setFocusProxy(self.list)
        self.note = Label(_ADVICE, "muted", wrap=True)
        self._buttons = bring_back, copy = Button("Restore", "Enter", "primary"), Button("Open a copy")
        bring_back.clicked.connect(self._restore)
        copy.clicked.connect(self._open_copy)
        self.setLayout(layout := column(self.note, self.list, row(bring_back, copy)))
        layout.setStretch(1, 1)
        self._told_of: Fight | None = None
        self._session.changed.connect(self._stepped)
        self._read_next()

    def _stepped(self) -> None:
        if self._told_of and self._told_of is not self._session.fight:
            self._told_of = None
            self.note.setText(_ADVICE)

    def _read_next(self) -> None:
        if self._unread:
            backup = self._unread.pop(0)
            with suppress(Refusal):
                data = read_bytes(backup.path)
                small = len(data) <= _SMALL_BYTES
                fight = decode(data) if small else decode_present(data)
                time = when(backup.time, seconds=True)
                heading = ", ".join(filter(None, (time[0].upper() + time[1:], OCCASIONS.get(backup.occasion))))
                self._listed.append((backup, data if small else None))
                self.list.addItem(f"{heading}\n{summary(fight)}")
                self.list.setCurrentRow(max(self.list.currentRow(), 0))
            QTimer.singleShot(0, self, self._read_next)
        elif not self._listed:
            self.note.setText("There are none yet. Backups are made as you play.")
        for button in self._buttons:
            button.set_reason(None if self._listed else "There is no earlier version.")

    def _chosen(self) -> tuple[Fight, str] | None:
        backup, data = self._listed[self.list.currentRow()]
        try:
            return decode(data or read_bytes(backup.path)), when(backup.time, seconds=True)
        except Refusal as refusal:
            gone = not backup.path.exists()
            self.note.setText(
                "That version has been thinned out." if gone else unreadable(backup.path, refusal).message
            )
            return None

    def _restore(self) -> None:
        if chosen := self._chosen():
            fight, time = chosen
            undone = self._listed[self.list.currentRow()][0].occasion == "undone"
            stray = steps_in_the_way(self._session.fight, fight) if undone else 0
            if stray and not self._session.do(Undo(stray)):
                return
            try:
                engine, before = self._session.engine, self._session.fight.history.done
                restore(engine, fight, f"The GM restores the version of {time}")
                self._told_of = engine.fight
                steps = engine.fight.history.done - before
                back = f"Its {steps} further steps are in the log, and Undo takes them back one by one."
                back = back if steps > 1 else "Undo takes it back."
                instead = f" They replace {counted(stray, 'step')}, which the latest version keeps." * bool(stray)
                self.note.setText(f"The version of {time} is restored. {back}{instead}")
            except Refusal as refusal:
                self.note.setText(refusal.message)
            self._session.catch_up()

    def _open_copy(self) -> None:
        if chosen := self._chosen():
            self._files.open_copy(chosen[0], f"{self._files.name} earlier")
