"""The roster as a table that imports again unchanged."""

import csv
import io
from pathlib import Path
from typing import Any

from tracker.disk.atomic import write_file
from tracker.engine.fight import Fight
from tracker.model.characters import with_lasting_keys
from tracker.model.encounter import AnyCombatant
from tracker.model.fields import value_of
from tracker.scene.scene import AnyScene, Scene
from tracker.scene.secret_notices import public_despite_names
from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.cells import guard, spell_cell
from tracker.transfer.spreadsheets.headers import CHARACTER, COUNT, PUBLIC, TEAM, Vocabulary

_LAST = ("conditions", "alias", "hidden", "notes")


def scene_to_export(fight: Fight) -> AnyScene:
    """The present, in which renamed players keep their identity."""
    return Scene(fight.rules, with_lasting_keys(fight.history, fight.encounter))


def table_of(scene: AnyScene) -> list[list[str | int]]:
    """The header, and a row for each combatant. Columns that few would fill in are there only when they are used."""
    vocabulary = Vocabulary(scene.rules)
    public = public_despite_names(scene.rules, scene.freeze())

    def value(combatant: AnyCombatant, meaning: str) -> Any:
        if meaning.startswith(TEAM):
            return getattr(scene.team_of(combatant.id), meaning.removeprefix(TEAM))
        if meaning == PUBLIC:
            return public[combatant.id]
        return combatant.character if meaning == CHARACTER else value_of(combatant, meaning)

    columns = []
    for meaning, field in sorted(vocabulary.fields.items(), key=lambda each: (each[0][0] == "+", each[0] in _LAST)):
        usual = field.settable and not field.about.fleeting and not meaning.startswith((TEAM, CHARACTER, PUBLIC))
        if meaning != COUNT and (usual or any(value(each, meaning) != field.default for each in scene)):
            title = field.label if vocabulary.meaning(field.label) == meaning else meaning
            columns.append([title, *(spell_cell(field, value(each, meaning), scene) for each in scene)])
    return [list(row) for row in zip(*columns, strict=True)]


def csv_of(scene: AnyScene) -> bytes:
    text = io.StringIO()
    rows = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in table_of(scene))
    csv.writer(text).writerows(rows)
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def xlsx_of(scene: AnyScene) -> bytes:
    from tracker.transfer.spreadsheets.workbook import write_workbook

    return write_workbook(table_of(scene))


FORMATS = {".csv": csv_of, ".xlsx": xlsx_of}


def write_roster(scene: AnyScene, path: Path) -> None:
    """Write the roster in the format of `path`'s ending, whole or not at all. Raises `Refusal`."""
    if path.suffix.lower() not in FORMATS:
        raise Refusal(f"{path.name} must end in .csv or .xlsx.")
    write_file(path, FORMATS[path.suffix.lower()](scene))
