"""The "(secret)" that the GM can type after a text, and that the window prints there."""

from tracker.text.sentences import fold

SECRET_MARK = "(secret)"
MARKS = (SECRET_MARK, "(hidden)", "[secret]", "[hidden]")


def without_mark(text: str) -> str:
    """Such as "Cursed" for "Cursed (secret)"."""
    start, last = text.rstrip()[: -len(SECRET_MARK)].rstrip(), text.rstrip()[-len(SECRET_MARK) :]
    return start if start and fold(last) in MARKS else text


def has_mark(text: str) -> bool:
    return without_mark(text) != text


def marked_if(is_secret: bool, text: str) -> str:
    return f"{text} {SECRET_MARK}" if is_secret and not has_mark(text) else text
