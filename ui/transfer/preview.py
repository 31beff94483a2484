"""What every preview of an import has: what would come of it, its faults, and the ways to take it."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from tracker.library.importing import known_creatures, library_of
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from tracker.transfer.import_plan import ImportPlan, Progress, no_progress
from ui.context.session import Session
from ui.context.tasks import Task, Turns, polished
from ui.transfer.progress import Tell, with_progress
from ui.widgets import Banner, Button, Label, announcing, column, row, scrolled
from ui.widgets.button import is_enter

Planner = Callable[[Progress], ImportPlan]
"""Plans with the GM's choices as they were when it was made. It touches no widget, so any thread may call it."""

# So few are planned, or added, within a frame.
_AT_ONCE = 12
_SHOWN_FAULTS = 3
_LINE_HEIGHT = 20
_MOST_REMARK_LINES = 6


class ImportPreview(QDialog):
    """A subclass fills `body`, and calls `replan` at each change that the GM makes. Run `prepare` before it shows."""

    library_filled = Signal(object)
    """A `Library` with the items to add."""

    def __init__(self, session: Session, source: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.session, self.known = session, known_creatures(session.rules)
        self.plan = ImportPlan()
        self._outdated = self._adding = False
        self._task = Task(self)
        self.finished.connect(self._task.cancel)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import")
        self.body = column(gap=10)
        self.remarks, self.faults = Label(role="muted", wrap=True), Banner("bad", dismissable=False)
        self.remarks.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._remarks_area = scrolled(self.remarks)
        self.add, self.cancel = Button("Add", "Enter", "primary"), Button("Cancel", "Esc")
        self.keep = Button("Save to the library")
        self.keep.setToolTip("A separate item for each creature. The encounter stays as it is.")
        self.hint, self.progress = Label(role="muted"), Label(role="muted")
        buttons = row(self.hint, None, self.progress, self.cancel, self.keep, self.add)
        layout = column(Label(source, "title"), self.body, self._remarks_area, self.faults, buttons, margin=16, gap=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.add.clicked.connect(self.submit)
        self.keep.clicked.connect(self._fill_library)
        self.cancel.clicked.connect(self.reject)
        session.changed.connect(self._follow)
        self.resize(min(1040, parent.width() - 40), min(620, parent.height() - 40))

    def head_count(self) -> int:
        """About how many creatures a plan has to read."""
        raise NotImplementedError

    def encounter_planner(self) -> Planner:
        raise NotImplementedError

    def library_planner(self) -> Planner:
        raise NotImplementedError

    def fault_buttons(self) -> list[Button]:
        """Ways to deal with the plan's faults."""
        return []

    def prepare(self, tell: Tell) -> Turns[None]:
        """Make the first plan, and do ahead what showing the preview would do."""
        self._outdated = True
        yield from self._catch_up(tell)
        yield from polished(self)
        yield
        yield from self._catch_up(tell)

    def open(self) -> None:
        """The fight may have gone on since `prepare`."""
        if self._outdated:
            self.replan()
        super().open()
        self._announce_plan()

    def _announce_plan(self) -> None:
        announcing.announce(
            self, "\n".join(filter(None, (self.faults.message() or self.add.text(), self.remarks.text())))
        )

    def _follow(self) -> None:
        if not self.isVisible():
            self._outdated = True
        elif not self._adding:
            self.replan()

    def replan(self) -> None:
        self._outdated = self.head_count() > _AT_ONCE
        if not self._outdated:
            self._task.cancel()
            self.show_plan(self.encounter_planner()(no_progress))
        else:
            # An Enter that comes before the plan waits for it.
            self.add.set_reason(None)
            self._start(self._catch_up(self.progress.setText))

    def _start(self, turns: Turns[None]) -> None:
        """In place of whatever was asked before."""
        self.progress.setText("")
        self._task.start(turns)

    def _catch_up(self, tell: Tell) -> Turns[None]:
        while self._outdated:
            scene = self.session.scene
            plan = yield from with_progress(self.encounter_planner(), "Reading…", tell)
            self._outdated = self.session.scene is not scene
            self.show_plan(plan)

    def show_plan(self, plan: ImportPlan) -> None:
        self.plan = plan
        self.progress.setText("")
        self.remarks.setText("\n".join(plan.remarks))
        self.remarks.set_tone("warn" if any(each.startswith("Warning") for each in plan.remarks) else "muted")
        self._remarks_area.setVisible(bool(plan.remarks))
        wanted = self.remarks.heightForWidth(self.width() - 48)
        self._remarks_area.setFixedHeight(max(_LINE_HEIGHT, min(wanted, _MOST_REMARK_LINES * _LINE_HEIGHT)))
        faults = [fault.message for fault in plan.faults[:_SHOWN_FAULTS]]
        if more := len(plan.faults[_SHOWN_FAULTS:]):
            faults.append(f"And {more:,} more.")
        self.faults.show_message("bad", "\n".join(faults), self.fault_buttons())
        self.add.setText("Add" if faults or not plan.size else f"Add {counted(plan.size, 'combatant')}")
        self.add.set_reason(faults[0] if faults else None if plan.size else "Tick what you want to import.")
        if self.isVisible():
            self._announce_plan()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.add.click()
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        if not self._adding:
            self._start(self._add())

    def _add(self) -> Turns[None]:
        self._adding = True
        try:
            yield from self._catch_up(self.progress.setText)
            if self.plan.faults or not self.plan.size:
                return
            if self.plan.size <= _AT_ONCE:
                refusal = self.session.attempt(self.plan.command())
            else:
                self.progress.setText("Adding…")
                refusal = yield from self.session.attempt_in_turns(self.plan.command())
        finally:
            self._adding = False
        self.progress.setText("")
        if refusal:
            self.faults.show_message("bad", refusal.message)
        else:
            self.accept()

    def _fill_library(self) -> None:
        self._start(self._gather_items())

    def _gather_items(self) -> Turns[None]:
        yield from self._catch_up(self.progress.setText)
        planner, rules = self.library_planner(), self.session.rules
        try:
            items = yield from with_progress(
                lambda progress: library_of(planner(progress), rules), "Reading…", self.progress.setText
            )
        except Refusal as refusal:
            self.progress.setText("")
            self.faults.show_message("bad", refusal.message, self.fault_buttons())
        else:
            self.accept()
            self.library_filled.emit(items)
