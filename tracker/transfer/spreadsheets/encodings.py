"""From bytes to text. Unicode is recognized; otherwise the code page that gives the likeliest words is chosen."""

import codecs
import re
import unicodedata

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.grid import MAX_ROWS

CODE_PAGES = {
    "cp1252": "Western (Windows-1252)",
    "mac_roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp932": "Japanese (Shift JIS)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows-949)",
}
"""The likeliest first, as it wins a tie."""

# UTF-32 first: its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 20_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_NOT_TEXT = "It is not a roster: give a CSV, TSV or .xlsx file."


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or else by where the zero bytes are."""
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked
    head = data[:_SAMPLE]
    zeros = [head[place::4].count(0) for place in range(4)]
    if sum(zeros) < 2 or sum(zeros) * 20 <= len(head):
        return None
    if min(zeros[1], zeros[2]) * 8 > len(head):
        return "utf-32-le" if zeros[3] > zeros[0] else "utf-32-be"
    return "utf-16-le" if zeros[1] + zeros[3] > zeros[0] + zeros[2] else "utf-16-be"


def _fit(before: str, this: str, after: str) -> float:
    """How well a character beyond ASCII sits between its neighbours."""
    beside_latin = any(each.isascii() and each.isalpha() for each in (before, after))
    if not this.isalpha():
        if this in "’–—…\xa0" or (this in "×€£½°•·§©®™" and not (before.isalpha() and after.isalpha())):
            return 1
        if this in "“\u2018„«":
            return -1 if before.isalpha() else 1
        return 1 if this in "”»" and not after.isalpha() else -2 if beside_latin else 0
    script = unicodedata.name(this, "").partition(" ")[0]
    if (before.islower() and this.isupper()) or (this.islower() and after.isupper()) or this in "ƒªºµˆˇ":
        return -2
    if script == "LATIN":
        if this in "âêîôû" and not after.isalpha():
            return 0.5
        return (1 if this.islower() or not before.isalpha() else 0.5) if beside_latin else -0.5
    if beside_latin or script == "HALFWIDTH":
        return -2
    # These take two bytes each, and so count for more.
    return {"HIRAGANA": 3, "KATAKANA": 3, "CJK": 1.5, "HANGUL": 1.6}.get(script, 1 if after.isalpha() else 0)


def _plausibility(data: bytes, encoding: str) -> float:
    text = f" {data.decode(encoding, 'replace')} "
    places = (found.start() for found in re.finditer(r"[^\x00-\x7f]", text))
    head_start = 0.9 if encoding == "cp1252" else 0
    return head_start + sum(-5 if text[at] == "\ufffd" else _fit(*text[at - 1 : at + 2]) for at in places)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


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
        sample = b"".join(old)[:_SAMPLE]
        code_page = code_page or max(CODE_PAGES, key=lambda each: _plausibility(sample, each))
        text = "".join(line.decode(code_page, "replace") if line in old else line.decode() for line in lines)
    # DOS ended a file with Ctrl+Z.
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    if len(_CONTROL.findall(text[:_SAMPLE])) > 3 + len(text[:_SAMPLE]) // 30:
        raise Refusal(_NOT_TEXT)
    return text, code_page
