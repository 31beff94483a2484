"""Opening a roster. What a file is shows in its first bytes, whatever its name ends in."""

from pathlib import Path

from msgspec.structs import replace

from tracker.disk.read_bytes import read_bytes
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, quoted
from tracker.transfer.spreadsheets.columns import guess_layout
from tracker.transfer.spreadsheets.delimited import read_text
from tracker.transfer.spreadsheets.encodings import CODE_PAGES, decode
from tracker.transfer.spreadsheets.grid import MAX_FILE_BYTES, Grid
from tracker.transfer.spreadsheets.headers import Vocabulary
from tracker.transfer.spreadsheets.import_plan import ImportPlan, make_plan

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_roster(path: Path) -> bytes:
    """Raises `Refusal`, which names the file."""
    return read_bytes(path, MAX_FILE_BYTES)


def grids_in(data: bytes, vocabulary: Vocabulary, code_page: str | None = None) -> list[Grid]:
    """The tables in a file, at least one, with the likeliest roster first. Raises `Refusal`."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"It is too large: a roster can have at most {MAX_FILE_BYTES // 2**20} MB.")
    if data.startswith(_OLD_OFFICE):
        raise Refusal("It is an old .xls workbook, or has a password; save it as a plain .xlsx or as CSV.")
    if data.startswith(_ZIP):
        from tracker.transfer.spreadsheets.workbook import read_workbook

        return _ranked(read_workbook(data), vocabulary) or [Grid(())]
    text, guessed = decode(data, code_page)
    remarks = (f"It is not Unicode, and is read as {CODE_PAGES[guessed]}.",) if guessed else ()
    return [replace(read_text(text, vocabulary), remarks=remarks, guessed_encoding=guessed)]


def _ranked(sheets: list[Grid], vocabulary: Vocabulary) -> list[Grid]:
    def merit(sheet: Grid) -> tuple[bool, bool]:
        layout = guess_layout(sheet, vocabulary)
        headed = layout.header is not None and "name" in layout.meanings
        return headed, headed and vocabulary.known_in(sheet.rows[layout.header or 0]) > 1

    def remark(sheet: Grid) -> str:
        others = listing((quoted(each.title) for each in sheets if each is not sheet), "or", most=4)
        return f"Only the sheet {quoted(sheet.title)} is read, not {others}."

    if len(sheets) < 2:
        return sheets
    return [replace(sheet, remarks=(remark(sheet),)) for sheet in sorted(sheets, key=merit, reverse=True)]


def plan_import(data: bytes, scene: AnyScene) -> ImportPlan:
    """What importing a file would do, with every guess taken as it is. Raises `Refusal`."""
    vocabulary = Vocabulary(scene.rules)
    grid = grids_in(data, vocabulary)[0]
    return make_plan(grid, guess_layout(grid, vocabulary), vocabulary, scene)
