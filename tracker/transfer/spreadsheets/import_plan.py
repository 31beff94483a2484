"""Who would join from a table, what the GM should know about it, and all that is wrong with it."""

from collections.abc import Iterator
from typing import Any

from tracker.commands.enlist import Enlist, Recruit, combatant_of, head_count, names_for
from tracker.model.encounter import Team
from tracker.model.fields import conform
from tracker.model.records import MAX_COMBATANTS, Record
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, fold, listing, quoted
from tracker.text.tokens import quote
from tracker.transfer.spreadsheets.cells import is_nothing, read_value, split_part, unguard, whole_number
from tracker.transfer.spreadsheets.columns import INTO_NOTES, LEFT_OUT, Layout, body
from tracker.transfer.spreadsheets.grid import Grid, GridRow, letter
from tracker.transfer.spreadsheets.headers import CHARACTER, COUNT, TEAM, Vocabulary


class Fault(Record, frozen=True):
    """`row` is a row's number, and `column` a place from 0. The message names both."""

    message: str
    row: int | None = None
    column: int | None = None


class ImportPlan(Record, frozen=True):
    rows: tuple[GridRow, ...]
    recruits: tuple[Recruit, ...]
    teams: tuple[Team, ...]
    remarks: tuple[str, ...]
    faults: tuple[Fault, ...]

    @property
    def size(self) -> int:
        return head_count(self.recruits)

    def command(self) -> Enlist:
        """The step that adds everyone. Raises `Refusal` with the first fault, so that nobody is added."""
        if self.faults:
            first, more = self.faults[0].message, len(self.faults) - 1
            raise Refusal(f"{first.removesuffix('.')} ({counted(more, 'more fault')})." if more else first)
        return Enlist(self.recruits, f"Import {counted(self.size, 'combatant')}", self.teams)


def _is_number(cell: str | None) -> bool:
    return cell is not None and whole_number(cell) is not None


class _Reader:
    def __init__(self, layout: Layout, vocabulary: Vocabulary, scene: AnyScene) -> None:
        self.layout, self.vocabulary, self.scene = layout, vocabulary, scene
        self.faults: list[Fault] = []
        self.teams: dict[str | None, dict[str, Any]] = {}
        self.noted: dict[int, None] = {}
        self.emptied: dict[str, None] = {}

    def column(self, place: int) -> str:
        title = self.layout.titles[place] if place < len(self.layout.titles) else ""
        return quoted(title) if title else letter(place)

    def object_to(self, row: GridRow, place: int | None, message: str) -> None:
        where = f"Row {row.number}"
        if place is not None:
            where += f", column {self.column(place)}"
            cell = row.cell(place)
            if cell and quoted(cell)[1:-1] not in message:
                where += f", value {quoted(cell)}"
        self.faults.append(Fault(f"{where}: {message}", row.number, place))

    def _values(self, meaning: str, cell: str) -> Iterator[tuple[str, Any]]:
        fields = self.vocabulary.fields
        # "6/10" gives both, also under a header such as "HP/Max".
        pair = meaning.removeprefix("max_"), f"max_{meaning.removeprefix('max_')}"
        halves = split_part(unguard(cell)) if fields.keys() >= set(pair) else None
        for name, text in zip(pair, halves, strict=True) if halves else [(meaning, cell)]:
            yield name, read_value(fields[name], text, self.scene)

    def _named_numbers(self, row: GridRow, meaning: str) -> tuple[dict[str, int], list[int]]:
        """What columns such as Job and Gimmick give together, and the places of those that hold only a name.

        A number alone belongs to the name in the column before it, or else is called after its own column.
        """
        field, titles = self.vocabulary.fields[meaning], self.layout.titles
        places = [at for at, each in enumerate(self.layout.meanings) if each == meaning]
        cells = {at: row.cell(at) for at in places if not is_nothing(row.cell(at))}
        numbers: dict[str, int] = {}
        bare_names: list[int] = []
        for place, cell in cells.items():
            if self.vocabulary.is_synonym(titles[place]):
                if not any(map(str.isdigit, cell)) or (
                    _is_number(cells.get(place + 1))
                    and not _is_number(cell)
                    and self.vocabulary.alike(titles[place], titles[place + 1])
                ):
                    bare_names.append(place)
                    continue
                if _is_number(cell):
                    follows = place - 1 in bare_names and self.vocabulary.alike(titles[place - 1], titles[place])
                    name = cells[bare_names.pop()] if follows else titles[place].strip(" #")
                    cell = f"{quote(unguard(name))}:{whole_number(cell)}"
            try:
                for name, number in read_value(field, cell, self.scene).items():
                    if numbers.setdefault(name, number) != number:
                        raise Refusal(f"{field.label} has {quoted(name)} twice.")
            except Refusal as refusal:
                if self.vocabulary.is_synonym(titles[place]):
                    bare_names.append(place)
                else:
                    self.object_to(row, place, refusal.message)
        return numbers, bare_names

    def recruit(self, row: GridRow) -> Recruit | None:
        meanings, faults_before = self.layout.meanings, len(self.faults)
        values: dict[str, Any] = {}
        sources: dict[str, int] = {}
        notes: list[str] = []
        extra = next((place for place in range(len(meanings), len(row.cells)) if row.cells[place]), None)
        if extra is not None:
            self.object_to(row, extra, "The row has more cells than the header; put quotes around one with a comma.")
            return None
        for meaning in dict.fromkeys(meanings):
            if meaning in self.vocabulary.fields and self.vocabulary.fields[meaning].kind == "numbers":
                numbers, bare_names = self._named_numbers(row, meaning)
                if numbers:
                    values[meaning], sources[meaning] = numbers, meanings.index(meaning)
                meanings = tuple(INTO_NOTES if at in bare_names else each for at, each in enumerate(meanings))
        for place, (meaning, cell) in enumerate(zip(meanings, row.cells, strict=False)):
            if meaning == LEFT_OUT or not cell:
                continue
            if meaning != "name" and is_nothing(cell):
                if any(map(str.isalpha, cell)):
                    self.emptied[quoted(cell)] = None
            elif meaning == INTO_NOTES:
                title = self.layout.titles[place]
                notes.append(f"{title}: {unguard(cell)}" if title else unguard(cell))
                self.noted[place] = None
                sources.setdefault("notes", place)
            elif meaning == "notes":
                notes.append(unguard(cell))
                sources["notes"] = place
            elif self.vocabulary.fields[meaning].kind != "numbers":
                try:
                    for name, value in self._values(meaning, cell):
                        if values.setdefault(name, value) != value:
                            label = self.vocabulary.fields[name].label
                            other = f"{self.column(sources[name])} has {quoted(row.cell(sources[name]))}"
                            raise Refusal(f"{label} is given twice, as column {other}.")
                        sources[name] = place
                except Refusal as refusal:
                    self.object_to(row, place, refusal.message)
        if not row.cell(meanings.index("name")) and "name" not in values:
            self.object_to(row, meanings.index("name"), "The name is missing.")
        if len(self.faults) > faults_before:
            return None
        return self._checked(row, values | ({"notes": "\n".join(notes)} if notes else {}), sources)

    def _checked(self, row: GridRow, values: dict[str, Any], sources: dict[str, int]) -> Recruit | None:
        count, character = values.pop(COUNT, 1), values.pop(CHARACTER, None)
        settings = self.teams.setdefault(values.get("team") and fold(values["team"]), {"name": values.get("team")})
        for meaning in [meaning for meaning in values if meaning.startswith(TEAM)]:
            value = values.pop(meaning)
            if settings.setdefault(meaning.removeprefix(TEAM), value) != value:
                self.object_to(row, sources[meaning], "An earlier row says otherwise of this team.")
        recruit = Recruit(values, count if count > 1 else None, character)
        try:
            conform(combatant_of(self.scene.rules, recruit).sheet)
        except Refusal as refusal:
            self.object_to(row, sources.get(refusal.field or ""), refusal.message)
            return None
        return recruit


def _fault_of_the_whole(layout: Layout, rows: list[GridRow], room: int) -> Fault | None:
    if not rows:
        return Fault("There is nobody in it.")
    if layout.unsure:
        wide = next((row for row in rows if row.filled > 1), rows[0])
        cells = listing((quoted(cell, 20) for cell in wide.cells if cell), most=4)
        return Fault(f"Row {wide.number} has {cells}, but no header such as Name says what the columns mean.")
    if "name" not in layout.meanings:
        titles = listing((quoted(title, 20) for title in layout.titles if title), most=5)
        return Fault(f"No column holds the names{f': there are {titles}, but no Name' if titles else ''}.")
    if len(rows) > room:
        return _too_many(len(rows))
    return None


def _too_many(count: int) -> Fault:
    return Fault(f"{count:,} more are too many: an encounter holds at most {MAX_COMBATANTS:,} combatants.")


def make_plan(grid: Grid, layout: Layout, vocabulary: Vocabulary, scene: AnyScene) -> ImportPlan:
    """Read every row. Nothing changes, and nothing is raised."""
    rows, passed = body(grid, layout.header)
    room = MAX_COMBATANTS - len(scene)
    if fault := _fault_of_the_whole(layout, rows, room):
        return ImportPlan(tuple(rows), (), (), grid.remarks, (fault,))
    reader = _Reader(layout, vocabulary, scene)
    recruits = tuple(filter(None, map(reader.recruit, rows)))
    remarks = list(grid.remarks)
    if reader.noted:
        columns = listing(map(reader.column, sorted(reader.noted)), most=30)
        remarks.append(
            f"The columns {columns} go into the notes." if len(reader.noted) > 1
            else f"The column {columns} goes into the notes."
        )  # fmt: skip
    if passed:
        skipped = (f"row {row.number} ({quoted(next(filter(None, row.cells)), 24)})" for row in passed)
        remarks.append(f"Skipped as a title, comment or total: {listing(skipped, most=4)}.")
    if reader.emptied:
        remarks.append(f"A cell with {listing(reader.emptied, 'or')} counts as empty.")
    if head_count(recruits) > room:
        reader.faults.append(_too_many(head_count(recruits)))
    else:
        names = zip(recruits, names_for(scene, recruits), strict=True)
        if changed := [given[0] for recruit, given in names if not recruit.count and given != [recruit.name]]:
            remarks.append(f"Repeated names are numbered: {listing(changed, most=5)}.")
    teams = tuple(Team(**settings) for settings in reader.teams.values())
    return ImportPlan(tuple(rows), recruits, teams, tuple(remarks), tuple(reader.faults))
