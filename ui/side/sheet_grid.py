"""The sheet's layout: sections of editors that scroll, above a line that says what was refused."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from ui.forms.field_editors import Editor, FlagEditor
from ui.widgets import Button, ErrorLabel, FieldLabel, Label, column, row, scrolled

_ABREAST = {"number": 3, "flag": 2, "wide": 1}
_LONGEST_NARROW_LABEL = 12


def _shape(editor: Editor) -> str:
    if isinstance(editor, FlagEditor):
        return "flag"
    narrow = editor.field.kind == "number" and not editor.field.many
    return "number" if narrow else "wide"


class SheetGrid(QWidget):
    def __init__(self, top: QWidget) -> None:
        super().__init__()
        self.labels: dict[str, Label] = {}
        self._sections = column(top, margin=(0, 0, 4, 0), gap=10)
        self.more = Button("More fields", role="quiet", icon="chevron-right")
        self.more.setCheckable(True)
        self.more.toggled.connect(self._unfold)
        self.more.clicked.connect(lambda: QTimer.singleShot(0, self, self._scroll_to_the_unfolded))
        self._folded = QWidget()
        body = QWidget()
        body.setLayout(column(self._sections, None))
        self.area = scrolled(body)
        self.error = ErrorLabel()
        self.discard = Button("Take it back", "Esc")
        self._refusals = QWidget()
        self._refusals.setLayout(column(self.error, row(self.discard, None), gap=4))
        self.setLayout(column(self.area, self._refusals, gap=6))
        self._refusals.hide()

    def add_section(self, editors: Sequence[Editor]) -> None:
        self._sections.addLayout(self._lay_out(editors))

    def add_folded(self, editors: Sequence[Editor]) -> None:
        self._sections.addLayout(row(self.more, None))
        self._sections.addWidget(self._folded)
        self._folded.hide()
        self._folded.setLayout(self._lay_out(editors))

    def _lay_out(self, editors: Sequence[Editor]) -> QLayout:
        """Short numbers and ticks stand side by side."""
        section = column(gap=6)
        for shape, run in groupby(editors, _shape):
            alike, grid = list(run), QGridLayout()
            wordy = any(len(editor.field.label) > _LONGEST_NARROW_LABEL for editor in alike)
            abreast = max(1, _ABREAST[shape] - wordy)
            grid.setSpacing(6)
            for place, editor in enumerate(alike):
                label = self.labels[editor.field.name] = FieldLabel(editor.field.label, editor)
                if isinstance(editor, FlagEditor):
                    editor.show_own_label()
                    cell = column(row(editor, None, gap=0))
                else:
                    cell = column(label, editor, None, gap=2)
                grid.addLayout(cell, *divmod(place, abreast))
            for place in range(abreast):
                grid.setColumnStretch(place, 1)
            section.addLayout(grid)
        return section

    def _unfold(self, unfolded: bool) -> None:
        self.more.set_icon("chevron-down" if unfolded else "chevron-right")
        self._folded.setVisible(unfolded)

    def _scroll_to_the_unfolded(self) -> None:
        """The button is the sheet's last line, so all that it unfolds would lie out of sight."""
        if self.more.isChecked():
            self.area.verticalScrollBar().setValue(self.more.y())

    def reveal(self, editor: Editor) -> None:
        if self._folded.isAncestorOf(editor):
            self.more.setChecked(True)
        self.area.ensureWidgetVisible(editor)

    def show_refusals(self, sentences: Sequence[str]) -> None:
        self.error.setText("\n".join(sentences))
        self._refusals.setVisible(bool(sentences))
