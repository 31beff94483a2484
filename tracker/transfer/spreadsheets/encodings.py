"""From bytes to text. UTF-8 and marked Unicode are recognized, and chardet guesses the rest."""

import codecs
import json
import re

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.grid import MAX_ROWS

CODE_PAGES = {
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp932": "Japanese (Shift JIS)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows-949)",
}

_HEAD_START = 1.4
"""For cp1252, which is by far the commonest. A few names are thin evidence for any other."""
_WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_SAMPLE = 20_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# What a wrong code page makes of a Latin word: "MÅller", "Zo‰", or half of it in another script.
_MISSPELT = re.compile(
    r"[a-z][À-ÖØ-Þ]|[A-Z][À-ÖØ-Þ][a-z]|[A-Za-z][^\x00-\u024f’”…–—™]|[\u0370-\u1fff\u2500-\uffff][a-z]"
)
_NOT_TEXT = "It is neither text nor a workbook: give a CSV, .xlsx or .ods file, or another tracker's export."


def _guess(sample: bytes, among: list[str]) -> str | None:
    import chardet

    def merit(found: "chardet.DetectionDict") -> tuple[int, float]:
        text = sample.decode(found["encoding"] or "ascii", "replace")
        return -len(_MISSPELT.findall(text)), found["confidence"] * (
            _HEAD_START if found["encoding"] == "cp1252" else 1
        )

    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=among, compat_names=False, no_match_encoding=among[0]
    )
    return max(guesses, key=merit)["encoding"]


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or its first letters, or else by a guess if it has many zero bytes."""
    head = data[:_SAMPLE]
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    if not marked and (head.count(0) < 2 or head.count(0) * 20 <= len(head)):
        return None
    found = json.detect_encoding(head)
    return _guess(head, list(_WIDE)) if found.startswith("utf-8") else found


def decode(data: bytes, code_page: str | None = None) -> tuple[str, str | None]:
    """The text, and the code page if it took one. Raises `Refusal`."""
    if wide := _wide_encoding(data):
        try:
            text, code_page = data.decode(wide), None
        except UnicodeDecodeError:
            raise Refusal("It is cut short, or is not text: give a CSV, TSV or .xlsx file.") from None
    elif _is_utf8(data):
        text, code_page = data.decode(), None
    elif _CONTROL.search(data[:_SAMPLE].decode("latin-1")):
        raise Refusal(_NOT_TEXT)
    else:
        # Line by line, as two programs may each have written a part.
        lines = re.split(rb"(?<=\n)", data.removeprefix(codecs.BOM_UTF8), maxsplit=MAX_ROWS)
        old = dict.fromkeys(line for line in lines if not line.isascii() and not _is_utf8(line))
        sample = b"".join(line for line in lines if line.isascii() or line in old)
        if len(sample) > _SAMPLE:
            sample = b"".join(old)[:_SAMPLE]
        code_page = code_page or _guess(sample, list(CODE_PAGES)) or "cp1252"
        text = "".join(line.decode(code_page, "replace") if line in old else line.decode() for line in lines)
    # DOS ended a file with Ctrl+Z.
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    if len(_CONTROL.findall(text[:_SAMPLE])) > 3 + len(text[:_SAMPLE]) // 30:
        raise Refusal(_NOT_TEXT)
    return text, code_page
