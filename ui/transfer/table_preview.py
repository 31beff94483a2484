"""A spreadsheet before it is imported. The GM says what each column means, mends cells and leaves rows out."""

from collections.abc import Sequence
from functools import partial
from textwrap import shorten

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from tracker.scene import placement
from tracker.text.refusal import Refusal
from tracker.transfer.import_plan import Fault, ImportPlan, Progress, for_encounter
from tracker.transfer.spreadsheets.columns import INTO_NOTES, LEFT_OUT, Layout, body
from tracker.transfer.spreadsheets.encodings import CODE_PAGES
from tracker.transfer.spreadsheets.grid import Grid, GridRow, letter
from tracker.transfer.spreadsheets.headers import SEARCHED_ROWS, Vocabulary
from tracker.transfer.spreadsheets.reading import grids_in, guess_layout, layout_with_header
from tracker.transfer.spreadsheets.table_plan import hidden_rows, plan_table
from ui.context.session import Session
from ui.context.tasks import Task, Turns, in_worker
from ui.forms.field_editors import Choices
from ui.style import theme
from ui.transfer.preview import ImportPreview, Planner
from ui.transfer.progress import Tell
from ui.transfer.table_view import ChooserTable, TableCells
from ui.widgets import Button, Label, row, text_width


class TablePreview(ImportPreview):
    def __init__(self, session: Session, source: str, data: bytes, grids: list[Grid], parent: QWidget) -> None:
        super().__init__(session, source, parent)
        self._data, self._vocabulary, self._grids = data, Vocabulary(session.rules), grids
        self._left_out: set[int] = set()
        self.sheet, self.encoding = Choices(grids[0].kind.capitalize()), Choices("Encoding")
        self.header, self.team = Choices("Header"), Choices("Rows without a team join")
        self.sheet.offer([(grid.title, place) for place, grid in enumerate(grids)])
        self.encoding.offer([(label, name) for name, label in CODE_PAGES.items()])
        self.encoding.choose(grids[0].guessed_encoding)
        teams = [team.name for team in session.scene.frame.teams if team.name]
        self.team.offer([("No team", None), *((name, name) for name in teams)])
        foes = placement.side_team(session.scene, players=False)
        # Where the players' team is the only one and has nobody, as in a new party, the table is theirs.
        lone = teams[0] if len(teams) == 1 and not len(session.scene) else None
        self.team.choose(foes.name if foes else lone)
        options = row()
        for chooser, wanted in (
            *((self.sheet, grids[1:]), (self.encoding, grids[0].guessed_encoding)),
            *((self.header, True), (self.team, teams)),
        ):
            if wanted:
                chooser.setMinimumWidth({self.team: 130, self.encoding: 280}.get(chooser, 250))
                options.addWidget(Label(chooser.accessibleName(), "muted"))
                options.addWidget(chooser)
        options.addStretch()
        self.table, self.cells = ChooserTable(), TableCells(self)
        self.table.setModel(self.cells)
        self.body.addLayout(options)
        self.body.addWidget(self.table, 1)
        self.hint.setText("Double-click a cell to mend it. Untick a row to leave it out.")
        self.sheet.activated.connect(self._choose_grid)
        self.encoding.activated.connect(self._choose_encoding)
        self.header.activated.connect(self._choose_header)
        self.team.activated.connect(self.replan)
        self.cells.mended.connect(self._mend)
        self.cells.ticked.connect(self._tick)
        self.add.blocked.connect(self._show_first_fault)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self.table.bring_into_view)
        self._offering = Task(self)
        self.add.setFocus()

    def prepare(self, tell: Tell) -> Turns[None]:
        layout = yield from in_worker(partial(guess_layout, self._grid, self._vocabulary))
        self._offer_headers(layout)
        self._use(layout)
        yield from self._offer_meanings()
        yield from super().prepare(tell)

    @property
    def _grid(self) -> Grid:
        return self._grids[self.sheet.currentIndex()]

    def _choose_encoding(self) -> None:
        try:
            self._grids = grids_in(self._data, self._vocabulary, self.encoding.currentData())
        except Refusal as refusal:
            self.encoding.choose(self._grid.guessed_encoding)
            self.faults.show_message("bad", refusal.message)
        else:
            self._choose_grid()

    def _choose_grid(self) -> None:
        layout = guess_layout(self._grid, self._vocabulary)
        self._offer_headers(layout)
        self._lay_out(layout)

    def _offer_headers(self, layout: Layout) -> None:
        self._left_out = hidden_rows(self._grid)
        rows = enumerate(self._grid.rows[:SEARCHED_ROWS])
        texts = [(f"Row {line.number}: {', '.join(filter(None, line.cells))}", place) for place, line in rows]
        self.header.offer(
            [("None", None), *((shorten(text[:200], 26, placeholder="…"), place) for text, place in texts)]
        )
        self.header.choose(layout.header)

    def _choose_header(self) -> None:
        self._lay_out(layout_with_header(self._grid, self._vocabulary, self.header.currentData()))

    def _lay_out(self, layout: Layout) -> None:
        self._use(layout)
        self.replan()
        self._offering.start(self._offer_meanings())

    def _use(self, layout: Layout) -> None:
        # A guessed header is allowed here, since the GM can see and change it.
        self._layout = replace(layout, unsure=False)
        self._headerless = layout.unsure
        self._show_cells(())

    def _offer_meanings(self) -> Turns[None]:
        """A chooser for each column, from left to right."""
        for old in self.table.choosers:
            old.hide()
            old.deleteLater()
        self.table.choosers = []
        meanings = [("Into the notes", INTO_NOTES), ("Leave out", LEFT_OUT)]
        meanings += [(field.label, meaning) for meaning, field in self._vocabulary.fields.items()]
        previous: QWidget = self.header
        for place, meaning in enumerate(self._layout.meanings):
            chooser = Choices(f"Meaning of column {self._layout.titles[place] or letter(place)}")
            chooser.setParent(self.table.horizontalHeader())
            chooser.offer(meanings)
            chooser.choose(meaning)
            chooser.view().setMinimumWidth(190)
            chooser.activated.connect(partial(self._choose_meaning, place))
            chooser.show()
            self.setTabOrder(previous, chooser)
            self.table.choosers.append(previous := chooser)
            self.table.setColumnWidth(place, max(self._width_of(chooser), min(self.cells.width_for(place), 260)))
            self.table.place_choosers()
            yield

    @staticmethod
    def _width_of(chooser: Choices) -> int:
        return max(96, text_width(chooser.currentText(), theme.font(theme.BODY_PX)) + 56)

    def _choose_meaning(self, place: int, _entry: int) -> None:
        chooser, meanings = self.table.choosers[place], list(self._layout.meanings)
        meanings[place] = chooser.currentData()
        self._layout = replace(self._layout, meanings=tuple(meanings))
        self.table.setColumnWidth(place, max(self.table.columnWidth(place), self._width_of(chooser)))
        self.replan()

    def _mend(self, number: int, place: int, text: str) -> None:
        def mended(line: GridRow) -> GridRow:
            cells = [*line.cells, *[""] * (place + 1 - len(line.cells))]
            cells[place] = text
            is_last = place == len(self._layout.meanings) - 1
            return replace(line, cells=tuple(cells[: place + 1] if is_last else cells))

        rows = tuple(mended(line) if line.number == number else line for line in self._grid.rows)
        zeros = self._grid.zero_formulas - {(number, place)}
        self._grids[self.sheet.currentIndex()] = replace(self._grid, rows=rows, zero_formulas=zeros)
        self._show_cells(self.plan.faults)
        self.replan()

    def _tick(self, number: int, wanted: bool) -> None:
        (self._left_out.discard if wanted else self._left_out.add)(number)
        self.replan()

    def _leave_out(self, numbers: set[int]) -> None:
        self._left_out |= numbers
        self.replan()
        self.add.setFocus()

    def head_count(self) -> int:
        return len(self._grid.rows)

    def library_planner(self) -> Planner:
        return partial(plan_table, self._grid, self._layout, self._vocabulary, frozenset(self._left_out), self.known)

    def encounter_planner(self) -> Planner:
        planner, team, scene = self.library_planner(), self.team.currentData(), self.session.scene
        advice = ("There is no header, so check what each column means.",) * self._headerless

        def plan(progress: Progress) -> ImportPlan:
            found = planner(progress)
            if team:
                recruits = tuple(replace(each, fields={"team": team} | each.fields) for each in found.recruits)
                found = replace(found, recruits=recruits)
            return for_encounter(replace(found, remarks=(*advice, *found.remarks)), scene)

        return plan

    def _show_cells(self, faults: Sequence[Fault]) -> None:
        self.cells.show(self._layout, body(self._grid, self._layout.header)[0], self._left_out, faults)

    def show_plan(self, plan: ImportPlan) -> None:
        self._show_cells(plan.faults)
        super().show_plan(plan)

    def fault_buttons(self) -> list[Button]:
        numbers = {fault.row for fault in self.plan.faults if fault.row is not None}
        if not numbers:
            return []
        mend = Button("Mend it")
        leave = Button(f"Leave out {len(numbers):,} rows" if len(numbers) > 1 else f"Leave out row {min(numbers)}")
        mend.clicked.connect(self._edit_first_fault)
        leave.clicked.connect(lambda: self._leave_out(numbers))
        return [mend, leave]

    def _show_first_fault(self) -> None:
        numbers = [line.number for line in self.cells.rows]
        for fault in self.plan.faults[:1]:
            if fault.row in numbers:
                place = min(fault.column or 0, self.cells.columnCount() - 1)
                self.table.setCurrentIndex(self.cells.index(numbers.index(fault.row), place))

    def _edit_first_fault(self) -> None:
        self._show_first_fault()
        self.table.setFocus()
        self.table.edit(self.table.currentIndex())
