"""What every preview of an import has: what would come of it, its faults, and the ways to take it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from tracker.library.importing import known_creatures, library_of
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from tracker.transfer.import_plan import ImportPlan, Progress
from ui.context.session import Session
from ui.transfer.progress import shown_progress
from ui.widgets import Banner, Button, Label, column, row, scrolled
from ui.widgets.button import is_enter

_SHOWN_FAULTS = 3
_LINE_HEIGHT = 20
_MOST_REMARK_LINES = 6


class ImportPreview(QDialog):
    """A subclass fills `body`, and calls `replan` whenever the GM changes something."""

    library_filled = Signal(object)
    """A `Library` with the items to add."""

    def __init__(self, session: Session, source: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.session, self.known = session, known_creatures(session.rules)
        self.plan = ImportPlan()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import")
        self.body = column(gap=10)
        self.remarks, self.faults = Label(role="muted", wrap=True), Banner("bad", dismissable=False)
        self.remarks.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._remarks_area = scrolled(self.remarks)
        self.add, self.cancel = Button("Add", "Enter", "primary"), Button("Cancel", "Esc")
        self.keep = Button("Save to the library")
        self.keep.setToolTip("A separate item for each creature. The encounter stays as it is.")
        self.hint = Label(role="muted")
        buttons = row(self.hint, None, self.cancel, self.keep, self.add)
        layout = column(Label(source, "title"), self.body, self._remarks_area, self.faults, buttons, margin=16, gap=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.add.clicked.connect(self.submit)
        self.keep.clicked.connect(self._fill_library)
        self.cancel.clicked.connect(self.reject)
        session.changed.connect(self.replan)
        self.resize(min(1040, parent.width() - 40), min(620, parent.height() - 40))

    def encounter_plan(self, progress: Progress) -> ImportPlan:
        raise NotImplementedError

    def library_plan(self, progress: Progress) -> ImportPlan:
        raise NotImplementedError

    def fault_buttons(self) -> list[Button]:
        """Ways to deal with the plan's faults."""
        return []

    def replan(self) -> None:
        with shown_progress(self) as progress:
            plan = self.plan = self.encounter_plan(progress)
        self.remarks.setText("\n".join(plan.remarks))
        self._remarks_area.setVisible(bool(plan.remarks))
        wanted = self.remarks.heightForWidth(self.width() - 48)
        self._remarks_area.setFixedHeight(max(_LINE_HEIGHT, min(wanted, _MOST_REMARK_LINES * _LINE_HEIGHT)))
        faults = [fault.message for fault in plan.faults[:_SHOWN_FAULTS]]
        if more := len(plan.faults[_SHOWN_FAULTS:]):
            faults.append(f"And {more:,} more.")
        self.faults.show_message("bad", "\n".join(faults), self.fault_buttons())
        self.add.setText("Add" if faults or not plan.size else f"Add {counted(plan.size, 'combatant')}")
        self.add.set_reason(faults[0] if faults else None if plan.size else "Tick what you want to import.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.add.click()
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        self.session.changed.disconnect(self.replan)
        with shown_progress(self):
            refusal = self.session.attempt(self.plan.command())
        self.session.changed.connect(self.replan)
        if refusal:
            self.faults.show_message("bad", refusal.message)
        else:
            self.accept()

    def _fill_library(self) -> None:
        with shown_progress(self) as progress:
            plan = self.library_plan(progress)
        try:
            items = library_of(plan, self.session.rules)
        except Refusal as refusal:
            self.faults.show_message("bad", refusal.message, self.fault_buttons())
        else:
            self.accept()
            self.library_filled.emit(items)
