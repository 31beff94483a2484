"""The lines of standard input as they arrive, in any encoding and with any line ends."""

import codecs
import io
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from tracker.disk.atomic import reason_for
from tracker.syntax.parser import MAX_LINE
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from ui.cli.streams import complain

# UTF-32 first: its mark begins with UTF-16's. Without a mark, the zero bytes of a line's first letter tell.
_WIDE = (
    (rb"\xff\xfe\x00\x00|[^\x00]\x00\x00\x00", "utf-32-le"),
    (rb"\x00\x00\xfe\xff|\x00\x00\x00[^\x00]", "utf-32-be"),
    (rb"\xff\xfe|[^\x00]\x00", "utf-16-le"),
    (rb"\xfe\xff|\x00[^\x00]", "utf-16-be"),
)
_HEAD = 4
_WESTERN = "cp1252"
# Stands for any byte or code unit that is not text in its encoding.
_UNDECODED = re.compile(r"[\ud800-\udfff]")


def _chunks() -> Iterator[bytes]:
    if sys.stdin is None:
        raise Refusal("Standard input is closed, and no line was given after the file.")
    source = sys.stdin.buffer
    try:
        yield from iter(source.read1 if isinstance(source, io.BufferedIOBase) else source.readline, b"")
    except OSError as error:
        raise Refusal(f"Standard input could not be read: {reason_for(error)}.") from error


def _split(texts: Iterable[str]) -> Iterator[str]:
    """A CR LF that is cut in two gives one blank line more, which does no harm."""
    rest = ""
    for text in texts:
        *lines, rest = re.split(r"\r\n?|\n", rest + text)
        yield from lines
        if len(rest) > MAX_LINE:
            raise Refusal(f"A line can have at most {MAX_LINE:,} characters.")
    yield rest


def _in_code_page(line: str) -> str | Refusal:
    """Windows shells write Western text in their code page. One line is too short to tell any other page from."""
    from tracker.transfer.spreadsheets.encodings import CODE_PAGES, decode

    try:
        text, page = decode(line.encode(errors="surrogateescape"))
    except Refusal:
        text, page = "", None
    if page != _WESTERN or "\ufffd" in text or not all(map(str.isprintable, text.split())):
        return Refusal(f"The line {quoted(line)} is not text in UTF-8; save the lines as UTF-8.")
    complain(f"a line is not UTF-8, and is read as {CODE_PAGES[_WESTERN]}: {quoted(text, most=200)}")
    return text


def standard_input() -> Iterator[str | Refusal]:
    """Each line that is neither blank nor a comment, or why it cannot be read. Raises `Refusal`."""
    chunks, head = _chunks(), b""
    for chunk in chunks:
        head += chunk
        if len(head) >= _HEAD:
            break
    wide = next((encoding for start, encoding in _WIDE if re.match(start, head)), None)
    texts = codecs.iterdecode(chain([head], chunks), wide or "utf-8", "surrogatepass" if wide else "surrogateescape")
    try:
        for raw in _split(texts):
            # Files that were joined each bring their mark, and DOS ended one with Ctrl+Z.
            line = raw.strip("\ufeff\x1a").strip()
            if line and not line.startswith("#"):
                yield line if wide or not _UNDECODED.search(line) else _in_code_page(line)
    except UnicodeDecodeError:
        raise Refusal(f"Standard input begins as {str(wide)[:6].upper()}, but is cut short or is not text.") from None
