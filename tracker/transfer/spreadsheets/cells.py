"""One cell: values as people and spreadsheets write them, and text that a spreadsheet must not run."""

import json
import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from typing import Any

from tracker.model.encounter import Condition
from tracker.model.fields import Field, fields_of
from tracker.model.records import to_plain
from tracker.scene.field_text import read_cell, spell_value
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.secret_mark import SECRET_MARK
from tracker.text.sentences import counted, fold, quoted
from tracker.text.tokens import split_items, unquote
from tracker.transfer.spreadsheets.markup import starts_with_markup, without_markup

_NOTHING = frozenset({"-", "--", "–", "—", "n/a", "N/A", "NA", "null", "NULL", "\\N", "none", "None"})
_EMPTY_LIST = "(empty)"
_MOST_ITEMS = 500
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)
_COMMENT = re.compile(r"[ \t]*(?:#(?![0-9])|//)")
_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!)")
_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')

_DECIMAL = re.compile(r"[+-]?[0-9]{1,18}(?:[.,][0-9]{0,18})?(?:[eE][+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2})(?:[ '’]([0-9]{3})(?:[.,]0+)?|,([0-9]{3})\.0+|\.([0-9]{3}),0+)")
_TWO_WAYS = re.compile(r"[+-]?[1-9][.,][0-9]{3}")
_PART = re.compile(r"([^/]+?) ?(?:/| of ) ?([^/]+)", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[-. ]+(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_IN_BRACKETS = re.compile(r"([^()\[\]]{1,200}?) ?[(\[](.{1,500})[)\]]\.?", re.DOTALL)
# Not "2 d6", "3 to 5" or "4 k", in which the number alone would be wrong.
_THEN_WORDS = re.compile(
    r"([+−-]?[0-9]{1,4})(?:[,;]? (?!d ?[0-9%]|(?:of|or|to|x|k)\b)([^\W\d_].{0,500})|(\*+|†))", re.I
)
_YES = frozenset({"x", "t", "✓", "✔", "☑", "✅", "ja", "wahr", "oui", "vrai", "si", "sí", "verdadero", "vero", "waar"})
_NO = frozenset({"f", "✗", "✘", "☐", "❌", "nein", "falsch", "non", "faux", "falso", "nee", "onwaar"})
_SECRET = f" {SECRET_MARK}"
_TIMED = re.compile(r"(.*\S) ?\(([0-9]{1,4})(?: rounds?)?\)", re.IGNORECASE)


def is_comment(text: str) -> bool:
    """Whether a row that starts so is a comment. "#1" is a name."""
    return bool(_COMMENT.match(text)) and not _ERROR.match(text)


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def is_nothing(text: str) -> bool:
    """Whether a cell is empty, or holds what people and databases write for that."""
    return not text or text in _NOTHING


def _would_be_misread(text: str) -> bool:
    bare = text.lstrip("'")
    taken_for_a_mark = bare in _NOTHING or is_comment(bare) or is_total(bare) or _ERROR.fullmatch(bare)
    return bool(bare.startswith(_FORMULA_STARTS) or taken_for_a_mark or starts_with_markup(bare))


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run, or that an import would skip or take for Markdown."""
    return f"'{text}" if _would_be_misread(text) else text


def unguard(text: str) -> str:
    """The reverse of `guard`. It also unwraps `="007"`, which other programs write to keep text as it is."""
    if wrapped := _TEXT_FORMULA.fullmatch(text):
        return wrapped[1]
    return text[1:] if text.startswith("'") and _would_be_misread(text) else text


def plain_text(cell: str) -> str:
    """A cell without its guard or, if it has none, without the Markdown that it starts with."""
    return without_markup(cell) if starts_with_markup(cell) else unguard(cell)


def whole_number(text: str) -> int | None:
    """12 from "12", "12.0", "12,0" or "1.2E+01". None for anything else, and for "1.000", which is two numbers."""
    digits = unicodedata.normalize("NFKC", text).strip().removeprefix("'").replace("−", "-").replace("–", "-")
    if grouped := _GROUPED.fullmatch(digits):
        return int("".join(filter(None, grouped.groups())))
    if not _DECIMAL.fullmatch(digits) or _TWO_WAYS.fullmatch(digits):
        return None
    value = Decimal(digits.replace(",", "."))
    return int(value) if value == value.to_integral_value() and abs(value) < 10**18 else None


def _number(field: Field, text: str) -> str:
    number = whole_number(re.sub(rf"(?<=[0-9]) ?{re.escape(field.label)}$", "", text, flags=re.IGNORECASE))
    if number is not None:
        return str(number)
    if _TWO_WAYS.fullmatch(text):
        raise Refusal(f"{quoted(text)} could be thousands or a decimal; write it without the mark.")
    if _DATE.fullmatch(text.casefold()):
        raise Refusal(f"{quoted(text)} is a date, which a spreadsheet makes of 6/10 unless the column is text.")
    if text.startswith("="):
        raise Refusal(f"{quoted(text)} is a formula without a result; open the file in a spreadsheet and save it.")
    return text


def split_part(text: str) -> tuple[str, str] | None:
    """The halves of "6/10" or "6 of 10"."""
    found = _PART.fullmatch(text) if len(text) < 40 and not is_nothing(text) and text[:1] != "#" else None
    return (found[1], found[2]) if found else None


def _conditions(text: str) -> tuple[Condition, ...]:
    parts = fields_of(Condition)
    found: dict[str, Condition] = {}
    for item in filter(None, split_items(text if '"' in text else re.sub(r"[;\n]", ",", text))):
        secret = item.casefold().endswith(_SECRET)
        item = item[: -len(_SECRET)] if secret else item
        timed = _TIMED.fullmatch(item) if len(item) < 1000 else None
        label = parts["text"].load(" ".join(unquote(timed[1] if timed else item).split()))
        found[fold(label)] = Condition(label, parts["rounds"].load(int(timed[2])) if timed else None, secret)
    return tuple(found.values())


def _spell_condition(condition: Condition) -> str:
    text = condition.text
    if re.search(r'[,;"“(]', text):
        text = '"{}"'.format(text.replace('"', '""'))
    timed = f"{text} ({counted(condition.rounds, 'round')})" if condition.rounds else text
    return timed + _SECRET * condition.secret


def read_value(field: Field, cell: str, scene: AnyScene) -> Any:
    """The checked, plain value of a cell that is not empty. Raises `Refusal`."""
    if _ERROR.fullmatch(cell):
        raise Refusal(f"{quoted(cell)} is a spreadsheet's error, not a value.")
    text = unguard(cell) if field.kind == "text" else plain_text(cell)
    if (field.many or field.kind == "numbers") and sum(map(text.count, ",;\n")) > _MOST_ITEMS:
        raise Refusal(f"{field.label} can have at most {_MOST_ITEMS} items.")
    if field.base is Condition:
        return to_plain(_conditions(text))
    if field.many and text == _EMPTY_LIST:
        return ()
    if field.kind == "notation" and field.optional and text == "?":
        # A card that only its player knows.
        return None
    if field.kind == "record":
        try:
            return to_plain(field.load(json.loads(text)))
        except (ValueError, RecursionError):
            raise Refusal(f"{field.label} can only be read as an export writes it, not {quoted(text)}.") from None
    if field.kind in ("flag", "choice"):
        text = unicodedata.normalize("NFKC", text).removesuffix(".") or text
    if field.kind == "number" and not field.many:
        text = _number(field, text)
    elif field.kind == "flag":
        word = fold(text).replace("\ufe0f", "")
        text = "yes" if word in _YES or word == fold(field.label) else "no" if word in _NO else text
    if field.kind in ("flag", "notation", "choice") and not field.many and (number := whole_number(text)) is not None:
        text = str(number)
    if (field.many or field.kind == "numbers") and '"' not in text:
        text = re.sub(r"[;\n]", ",", text)
    return to_plain(read_cell(field, text, scene))


def split_remark(text: str) -> tuple[str, str] | None:
    """The halves of "19 (3d8 + 6)" or "15 with a shield"."""
    if found := _IN_BRACKETS.fullmatch(text):
        return found[1], found[2].strip()
    found = None if _DATE.fullmatch(text.casefold()) else _THEN_WORDS.fullmatch(text)
    return (found[1], found[2] or found[3]) if found else None


def read_with_remark(field: Field, cell: str, scene: AnyScene) -> tuple[Any, str]:
    """As `read_value`, with the remark after the value, if it reads only without one."""
    try:
        return read_value(field, cell, scene), ""
    except Refusal:
        halves = split_remark(plain_text(cell)) if field.kind in ("number", "notation") and not field.many else None
        # "2 d6" and "banana (big)" are faults, and the refusal should quote the whole cell.
        if halves and (field.kind == "number" or halves[0][0].isdigit()):
            with suppress(Refusal):
                return read_value(field, halves[0], scene), halves[1]
        raise


def spell_cell(field: Field, value: Any, scene: AnyScene) -> str | int:
    """A value as `read_value` reads it, before any guard. Empty where an empty cell gives it."""
    if value is None or value in ((), {}):
        return "" if value == field.default else "none" if value is None or not field.many else _EMPTY_LIST
    if field.base is Condition:
        return ", ".join(map(_spell_condition, value))
    if field.many and field.kind == "text":
        return ", ".join('"{}"'.format(text.replace('"', '""')) for text in value)
    if field.kind == "record":
        return json.dumps(to_plain(value), ensure_ascii=False)
    plain = to_plain(value)
    return plain if type(plain) is int else spell_value(field, value, scene)
