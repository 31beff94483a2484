"""Noticing a column that has one of our names, but holds another game's values."""

from msgspec.structs import replace

from tracker.model.fields import Field
from tracker.ruleset.field_order import health_field
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.cells import is_nothing, read_with_remark
from tracker.transfer.spreadsheets.columns import INTO_NOTES, Layout, body
from tracker.transfer.spreadsheets.grid import Grid
from tracker.transfer.spreadsheets.headers import COUNT, Vocabulary
from tracker.transfer.spreadsheets.shorthand import fraction_of_date

_TRIED_CELLS = 40
_BONUS = "init_bonus"


def _reads(field: Field, cell: str, scene: AnyScene) -> bool:
    try:
        read_with_remark(field, cell, scene)
    except Refusal:
        return False
    return True


def _is_foreign(field: Field, cells: list[str], scene: AnyScene) -> bool:
    """One odd cell is more likely a slip, which the GM should hear of as a fault."""
    failing = [cell for cell in cells if not _reads(field, cell, scene)]
    if not failing:
        return False
    words_only = not any(letter.isdigit() for cell in failing for letter in cell)
    if field.kind == "number":
        return len(failing) == len(cells) and (words_only or len(cells) > 1)
    if field.kind in ("numbers", "choice") and len(failing) == len(cells):
        return True
    return len(failing) > max(1, len(cells) / 2)


def without_foreign_columns(layout: Layout, grid: Grid, vocabulary: Vocabulary) -> Layout:
    """The layout with such columns going into the notes. Health and counts mean the same in every game."""
    rules, rows = vocabulary.rules, body(grid, layout.header)[0]
    scene, health = Scene(rules, rules.new_encounter()), health_field(rules)
    meanings = list(layout.meanings)
    for place, meaning in enumerate(layout.meanings):
        field = vocabulary.fields.get(meaning)
        if field is None or field.kind in ("name", "text") or meaning in (COUNT, health, f"max_{health}"):
            continue
        # A Job without its number is read row by row, together with the column beside it.
        if field.kind == "numbers" and vocabulary.is_synonym(layout.titles[place]):
            continue
        cells = [cell for row in rows if not is_nothing(cell := row.cell(place))][:_TRIED_CELLS]
        if meaning == "challenge":
            cells = [fraction_of_date(cell) or cell for cell in cells]
        if meaning == "initiative" and _BONUS in vocabulary.fields.keys() - meanings and "+" in "".join(cells):
            # A column of "+2" and "-1" holds bonuses, though it is called Initiative.
            meanings[place] = _BONUS
        elif _is_foreign(field, cells, scene):
            meanings[place] = INTO_NOTES
    return replace(layout, meanings=tuple(meanings))
