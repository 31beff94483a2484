"""Opening a spreadsheet. What a file is shows in its first bytes, whatever its name ends in."""

from msgspec.structs import replace

from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, quoted
from tracker.transfer.spreadsheets.columns import Layout, layout_under
from tracker.transfer.spreadsheets.delimited import read_text
from tracker.transfer.spreadsheets.encodings import CODE_PAGES, decode
from tracker.transfer.spreadsheets.foreign_columns import without_foreign_columns
from tracker.transfer.spreadsheets.grid import MAX_FILE_BYTES, Grid
from tracker.transfer.spreadsheets.headers import Vocabulary
from tracker.transfer.spreadsheets.markdown_tables import markdown_tables

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def _sheets_in(data: bytes) -> list[Grid]:
    """Each reader is imported when it is needed, since the libraries are slow to load."""
    if data.startswith(_OLD_OFFICE):
        from tracker.transfer.spreadsheets.old_excel import read_old_excel

        return read_old_excel(data)
    from tracker.transfer.spreadsheets.archives import unpack

    parts = unpack(data)
    if "content.xml" in parts:
        from tracker.transfer.spreadsheets.opendocument import read_opendocument

        return read_opendocument(parts["content.xml"])
    from tracker.transfer.spreadsheets.workbook import read_workbook

    return read_workbook(parts)


def grids_in(data: bytes, vocabulary: Vocabulary, code_page: str | None = None) -> list[Grid]:
    """The tables in a file, at least one, with the likeliest roster first. Raises `Refusal`."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"It is too large: a roster can have at most {MAX_FILE_BYTES // 2**20} MB.")
    if is_workbook(data):
        return _ranked([sheet for sheet in _sheets_in(data) if sheet.rows], vocabulary) or [Grid(())]
    text, guessed = decode(data, code_page)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    remarks = (f"It is not Unicode, and is read as {CODE_PAGES[guessed]}.",) if guessed else ()
    tables = _ranked(markdown_tables(text), vocabulary)
    if not (tables and _merit(tables[0], vocabulary)[0]):
        # A quoted cell of a CSV file may hold a table of its own, which is not the roster.
        try:
            whole = read_text(text, vocabulary)
        except Refusal:
            if not tables:
                raise
        else:
            tables = [whole] if not tables or _merit(whole, vocabulary)[0] else tables
    return [replace(each, remarks=(*remarks, *each.remarks), guessed_encoding=guessed) for each in tables]


def _merit(grid: Grid, vocabulary: Vocabulary) -> tuple[bool, bool]:
    """Whether it has a header for the names, and whether that names another field too."""
    header = vocabulary.find_header(grid.rows)
    headed = header is not None and "name" in layout_under(grid, vocabulary, header).meanings
    return headed, headed and vocabulary.known_in(grid.rows[header or 0]) > 1


def _ranked(grids: list[Grid], vocabulary: Vocabulary) -> list[Grid]:
    def with_remark(grid: Grid) -> Grid:
        others = listing((quoted(each.title) for each in grids[:100] if each is not grid), "or", most=4)
        return replace(
            grid, remarks=(*grid.remarks, f"Only the {grid.kind} {quoted(grid.title)} is read, not {others}.")
        )

    if len(grids) < 2:
        return grids
    return [with_remark(grid) for grid in sorted(grids, key=lambda grid: _merit(grid, vocabulary), reverse=True)]


def layout_with_header(grid: Grid, vocabulary: Vocabulary, header: int | None) -> Layout:
    return without_foreign_columns(layout_under(grid, vocabulary, header), grid, vocabulary)


def guess_layout(grid: Grid, vocabulary: Vocabulary) -> Layout:
    return layout_with_header(grid, vocabulary, vocabulary.find_header(grid.rows))
