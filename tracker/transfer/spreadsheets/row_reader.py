"""Reading a table's rows as recruits, noting each fault and all that the GM should be told."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Recruit, combatant_of
from tracker.model.fields import conform, is_core_field
from tracker.ruleset.field_order import health_field
from tracker.scene.placement import split_number
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted
from tracker.text.tokens import quote
from tracker.transfer.import_plan import Fault, KnownCreatures
from tracker.transfer.spreadsheets import shorthand
from tracker.transfer.spreadsheets.cells import (
    is_nothing,
    plain_text,
    read_value,
    read_with_remark,
    split_part,
    unguard,
    whole_number,
)
from tracker.transfer.spreadsheets.columns import INTO_NOTES, LEFT_OUT, Layout
from tracker.transfer.spreadsheets.grid import GridRow, letter
from tracker.transfer.spreadsheets.headers import CHARACTER, COUNT, PUBLIC, TEAM, Vocabulary

_HIT_DICE = "hit_dice"
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def _is_number(cell: str | None) -> bool:
    return cell is not None and whole_number(cell) is not None


def _is_modifier(score: object, remark: str) -> bool:
    """The "+2" of "14 (+2)" follows from the score, and is not worth a note."""
    return isinstance(score, int) and remark[0] in "+−-–" and whole_number(remark) == (score - 10) // 2


class RowReader:
    def __init__(
        self, layout: Layout, vocabulary: Vocabulary, known: KnownCreatures, rows: Sequence[GridRow] = ()
    ) -> None:
        self.layout, self.vocabulary, self._known = layout, vocabulary, known
        self.scene = Scene(vocabulary.rules, vocabulary.rules.new_encounter())
        self._health = health_field(vocabulary.rules)
        self.faults: list[Fault] = []
        self.teams: dict[str | None, dict[str, Any]] = {}
        self.noted: dict[int, None] = {}
        """The columns that went into the notes."""
        self.remarked: dict[int, None] = {}
        """The columns in which a value had a remark."""
        self.emptied: dict[str, None] = {}
        """Words such as "n/a" that were taken for empty cells."""
        self.blank: dict[int, list[str]] = {}
        """Whose cell is empty, for each column of numbers."""
        self.looked_up: list[str] = []
        self.interpreted: dict[str, None] = {}
        """A sentence for each kind of shorthand that was met."""
        self._fifth_edition = vocabulary.fields.keys() >= {_HIT_DICE, *_SCORES}
        scores = (row.cell(at) for at, meaning in enumerate(layout.meanings) if meaning in _SCORES for row in rows)
        self._only_modifiers = shorthand.are_modifiers([cell for cell in scores if not is_nothing(cell)])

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

    def _spelled_out(self, meaning: str, cell: str) -> str:
        """The cell as it would be without the shorthand of 5E's GMs."""
        if meaning in _SCORES and (self._only_modifiers or shorthand.is_signed(cell)):
            self.interpreted["An ability's modifier is taken as a score: +2 becomes 14."] = None
            return str(max(1, 10 + 2 * (whole_number(cell) or 0)))
        if meaning.removeprefix("max_") == self._health and (average := shorthand.average_of(cell)):
            self.interpreted["HP that is given as dice is their average."] = None
            return f"{average} ({cell})"
        if meaning == "challenge" and (fraction := shorthand.fraction_of_date(cell)):
            self.interpreted["A challenge that the spreadsheet made a date is a fraction again, such as 1/4."] = None
            return fraction
        return cell

    def _values(self, meaning: str, cell: str) -> tuple[dict[str, Any], str]:
        """The fields that a cell gives, and the remark that is left over."""
        fields = self.vocabulary.fields
        bare_list = self.layout.header is None and self.layout.meanings == ("name",)
        if bare_list and (several := shorthand.counted_name(cell, self._known)):
            self.interpreted['A line such as "3x Orc" is a count and a name.'] = None
            count = read_value(fields[COUNT], str(several[0]), self.scene)
            return {"name": read_value(fields["name"], several[1], self.scene), COUNT: count}, ""
        cell = self._spelled_out(meaning, cell) if self._fifth_edition else cell
        # "6/10" gives both, also under a header such as "HP/Max".
        pair = meaning.removeprefix("max_"), f"max_{meaning.removeprefix('max_')}"
        halves = split_part(plain_text(cell)) if fields.keys() >= set(pair) else None
        halves = None if halves and "(" in halves[0] else halves
        values, remark = {}, ""
        for name, text in zip(pair, halves, strict=True) if halves else [(meaning, cell)]:
            values[name], remark = read_with_remark(fields[name], text, self.scene)
        if remark and pair[0] == self._health and _HIT_DICE in fields and _HIT_DICE not in self.layout.meanings:
            with suppress(Refusal):
                if "d" in remark.casefold():
                    return values | {_HIT_DICE: read_value(fields[_HIT_DICE], remark, self.scene)}, ""
        return values, "" if remark and _is_modifier(values[meaning], remark) else remark

    def _joined(self, row: GridRow, more: Sequence[GridRow]) -> tuple[GridRow, list[str]]:
        """One row from those that share a merged name, and notes on the values that found no place in it."""
        cells, notes = list(row.cells), []
        for other in more:
            for place, (meaning, cell) in enumerate(zip(self.layout.meanings, other.cells, strict=False)):
                field = self.vocabulary.fields.get(meaning)
                if meaning == LEFT_OUT or not cell or cell == row.cells[place]:
                    continue
                if not cells[place]:
                    cells[place] = cell
                elif field is None or field.many or field.kind in ("text", "numbers"):
                    cells[place] += f"\n{cell}"
                else:
                    notes.append(f"{self.layout.titles[place] or field.label}: {unguard(cell)}")
        return replace(row, cells=tuple(cells)), notes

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

    def recruit(self, row: GridRow, more: Sequence[GridRow] = ()) -> Recruit | None:
        """None if the row has a fault. `more` are the rows below it that share its merged name."""
        meanings, faults_before = self.layout.meanings, len(self.faults)
        values: dict[str, Any] = {}
        sources: dict[str, int] = {}
        row, notes = self._joined(row, more)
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
            merged_across = any(left < place <= right for left, right in row.spans)
            if meaning == LEFT_OUT or not cell or (merged_across and meaning in (INTO_NOTES, "notes")):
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
                    given, remark = self._values(meaning, cell)
                    if remark:
                        notes.append(f"{self.layout.titles[place] or self.vocabulary.fields[meaning].label}: {cell}")
                        self.remarked[place] = None
                    for name, value in given.items():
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
        return self._checked(row, self._completed(values) | ({"notes": "\n".join(notes)} if notes else {}), sources)

    def _completed(self, values: dict[str, Any]) -> dict[str, Any]:
        """A bare name gets the bestiary's numbers. Otherwise the empty cells are noted, as they take defaults."""
        bare = all(name.startswith("+") or is_core_field(self.vocabulary.rules.sheet, name) for name in values)
        if bare and (creature := self._known(split_number(values["name"])[0])):
            self.looked_up.append(values["name"])
            return creature.fields | values
        for place, meaning in enumerate(self.layout.meanings):
            field = self.vocabulary.fields.get(meaning)
            # A default of 0 or of nothing is what an empty cell means anyway, and health has a remark of its own.
            matters = field and field.kind == "number" and field.default and meaning != COUNT
            if matters and meaning not in values and meaning.removeprefix("max_") != self._health:
                self.blank.setdefault(place, []).append(values["name"])
        return values

    def _checked(self, row: GridRow, values: dict[str, Any], sources: dict[str, int]) -> Recruit | None:
        count, character = values.pop(COUNT, 1), values.pop(CHARACTER, None)
        public = tuple(values.pop(PUBLIC, ()))
        settings = self.teams.setdefault(values.get("team") and fold(values["team"]), {"name": values.get("team")})
        for meaning in [meaning for meaning in values if meaning.startswith(TEAM)]:
            value = values.pop(meaning)
            if settings.setdefault(meaning.removeprefix(TEAM), value) != value:
                self.object_to(row, sources[meaning], "An earlier row says otherwise of this team.")
        recruit = Recruit(values, count if count > 1 else None, character, public)
        try:
            conform(combatant_of(self.scene.rules, recruit).sheet)
        except Refusal as refusal:
            self.object_to(row, sources.get(refusal.field or ""), refusal.message)
            return None
        return recruit
