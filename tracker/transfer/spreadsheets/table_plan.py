"""From a table and the meanings of its columns to a plan of who would join."""

from collections.abc import Collection, Iterator

from tracker.commands.enlist import Recruit
from tracker.model.encounter import Team
from tracker.ruleset.field_order import health_field
from tracker.text.sentences import closest, fold, listing, quoted
from tracker.transfer.import_plan import (
    Fault,
    ImportPlan,
    KnownCreatures,
    Progress,
    health_remarks,
    no_creatures,
    no_progress,
    some_names,
)
from tracker.transfer.spreadsheets.columns import LEFT_OUT, Layout, body
from tracker.transfer.spreadsheets.grid import Grid, GridRow
from tracker.transfer.spreadsheets.headers import Vocabulary
from tracker.transfer.spreadsheets.merged_rows import by_combatant, filled_across, is_heading
from tracker.transfer.spreadsheets.row_reader import RowReader

_IF_MISSED = {"hidden": "without which players see everyone", "alias": "without which players see the true names"}


def _fault_of_the_whole(layout: Layout, rows: list[GridRow], all_left_out: bool) -> Fault | None:
    if not rows:
        return Fault("Every row is hidden or left out." if all_left_out else "There is nobody in it.")
    if layout.unsure:
        wide = next((row for row in rows if row.filled > 1), rows[0])
        cells = listing((quoted(cell, 20) for cell in wide.cells if cell), most=4)
        advice = "add one, or name them with --columns"
        return Fault(f"Row {wide.number} has {cells}, but no header such as Name says what the columns mean; {advice}.")
    if "name" not in layout.meanings:
        titles = listing((quoted(title, 20) for title in layout.titles if title), most=5)
        return Fault(f"No column holds the names{f': there are {titles}, but no Name' if titles else ''}.")
    return None


def _some_rows(rows: list[GridRow], name: int | None = None) -> str:
    def called(row: GridRow) -> str:
        return ("" if name is None else row.cell(name)) or next(filter(None, row.cells), "")

    return listing((f"row {row.number} ({quoted(called(row), 24)})" for row in rows), most=4)


def _column_remarks(reader: RowReader, rows: list[GridRow]) -> Iterator[str]:
    def sentence(places: Collection[int], one: str, several: str) -> str:
        columns = listing(map(reader.column, sorted(places)), most=30)
        return f"The columns {columns} {several}." if len(places) > 1 else f"The column {columns} {one}."

    meanings = enumerate(reader.layout.meanings)
    if dropped := [at for at, meaning in meanings if meaning == LEFT_OUT and any(row.cell(at) for row in rows)]:
        yield sentence(dropped, "is left out", "are left out")
    if reader.noted:
        yield sentence(reader.noted, "goes into the notes", "go into the notes")
    free = {
        fold(each.label): each.label
        for name, each in reader.vocabulary.fields.items()
        if name not in reader.layout.meanings
    }
    for at in sorted(reader.noted):
        if meant := closest(fold(reader.layout.titles[at]), free, 0.8):
            cost = _IF_MISSED.get(meant, "which otherwise takes its default")
            yield f"Warning: {reader.column(at)} may be a slip for {free[meant]}, {cost}."
    if reader.remarked:
        yield sentence(reader.remarked, *(f"{verb} remarks, which go into the notes" for verb in ("has", "have")))
    yield from reader.interpreted
    if reader.emptied:
        yield f"A cell with {listing(reader.emptied, 'or')} counts as empty."
    if reader.blank:
        blanks = (f"{reader.column(place)} for {some_names(names)}" for place, names in sorted(reader.blank.items()))
        yield f"An empty cell takes the default: {'; '.join(blanks)}."
    if reader.looked_up:
        yield f"The bestiary gives the numbers of {some_names(reader.looked_up)}."


def _zero_formula_remarks(grid: Grid, reader: RowReader, rows: list[GridRow]) -> Iterator[str]:
    """Programs that write workbooks without calculating them save 0 as every formula's result."""
    health, meanings = health_field(reader.vocabulary.rules), reader.layout.meanings
    places = [at for at, meaning in enumerate(meanings) if health and meaning in (health, f"max_{health}")]
    if doubtful := [row for row in rows if any((row.number, at) in grid.zero_formulas for at in places)]:
        yield (
            f"Warning: the health in {_some_rows(doubtful, meanings.index('name'))} is a formula whose saved result "
            "is 0. If that is wrong, open the workbook in a spreadsheet, recalculate it and save it."
        )


def hidden_rows(grid: Grid) -> set[int]:
    """The numbers of the rows that are left out unless the GM asks for them."""
    return {row.number for row in grid.rows if row.hidden}


def plan_table(
    grid: Grid,
    layout: Layout,
    vocabulary: Vocabulary,
    left_out: Collection[int] | None = None,
    known: KnownCreatures = no_creatures,
    progress: Progress = no_progress,
) -> ImportPlan:
    """Read every row but those whose numbers are `left_out`. Nothing changes, and nothing is raised."""
    left_out = hidden_rows(grid) if left_out is None else left_out
    every, passed = body(grid, layout.header)
    rows = [row for row in every if row.number not in left_out]
    if fault := _fault_of_the_whole(layout, rows, bool(every)):
        return ImportPlan(remarks=grid.remarks, faults=(fault,))
    name = layout.meanings.index("name")
    passed += [row for row in rows if is_heading(row, name)]
    groups = by_combatant([filled_across(row, name) for row in rows if not is_heading(row, name)], name)
    reader = RowReader(layout, vocabulary, known, rows)
    recruits: list[Recruit] = []
    for done, (first, *more) in enumerate(groups):
        progress(done, len(groups))
        recruits += filter(None, [reader.recruit(first, more)])
    remarks = [*grid.remarks, *_column_remarks(reader, rows)]
    if passed:
        remarks.append(f"Skipped as a title, comment, total or other text: {_some_rows(passed)}.")
    if hidden := [row for row in every if row.hidden and row.number in left_out]:
        remarks.append(f"Left out because the sheet has them hidden: {_some_rows(hidden, name)}.")
    if joined := [group[0] for group in groups if len(group) > 1]:
        remarks.append(f"A name that is merged over several rows is one combatant: {_some_rows(joined, name)}.")
    remarks += [*health_remarks(vocabulary.rules, recruits), *_zero_formula_remarks(grid, reader, rows)]
    teams = tuple(Team(**settings) for settings in reader.teams.values())
    faults = tuple(reader.faults) if groups else (Fault("There is nobody in it."),)
    return ImportPlan(tuple(recruits), teams, tuple(remarks), faults)
