"""Unpacking an .xlsx or .ods file within limits."""

import io
import re
import zipfile
import zlib

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.sheet_cells import DAMAGED

MAX_UNPACKED_BYTES = 20 * 2**20
_MAX_PARTS = 500
_MAX_TAGS = 800_000
_MAX_OTHER_TAGS = 100_000
"""Outside the cells, as in the styles, where openpyxl spends far more on each."""
_WITH_CELLS = "worksheets/|sharedStrings|calcChain|^content.xml"
_TOO_LARGE = "The workbook is too large once it is unpacked; copy the roster into one of its own."


def _parts_of(data: bytes) -> dict[str, bytes]:
    """The parts, read within limits whatever sizes the archive claims for them."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        wanted = [each for each in archive.infolist() if not each.filename.startswith(("xl/media/", "Pictures/"))]
        if len(wanted) > _MAX_PARTS or sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(_TOO_LARGE)
        if not {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
            raise Refusal("It is an archive, but no workbook; save the roster as .xlsx, .ods or CSV.")
        for each in wanted:
            if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("packed as no spreadsheet packs it")
            with archive.open(each) as part:
                parts[each.filename] = part.read(each.file_size)
    tags = {name: part.count(b"<") for name, part in parts.items()}
    other = sum(count for name, count in tags.items() if not re.search(_WITH_CELLS, name))
    if sum(tags.values()) > _MAX_TAGS or other > _MAX_OTHER_TAGS:
        raise Refusal(_TOO_LARGE)
    if any(b"<!ENTITY" in part.replace(b"\x00", b"") for part in parts.values()):
        raise Refusal(_TOO_LARGE)
    return parts


def unpack(data: bytes) -> dict[str, bytes]:
    """The parts by name, without pictures. Raises `Refusal`."""
    try:
        return _parts_of(data)
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, OSError, RuntimeError) as error:
        raise Refusal(DAMAGED) from error
