"""One field's value, from text and back to text."""

import re
import unicodedata
from contextlib import suppress
from typing import Any

from tracker.model.cards import Card
from tracker.model.fields import Field
from tracker.model.records import Who
from tracker.scene.name_lookup import NameIndex
from tracker.scene.scene import AnyScene
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of, listing, quoted
from tracker.text.tokens import quote, split_items, unquote

_FLAGS = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(("no", "n", "false", "off", "0"), False)
_NAME_THEN_NUMBER = pattern(r"(.{0,200}?[^\s=(+−])(?: ?= ?| ?\(| ?(?=[+−])| )([+−-]?[0-9]{1,18})\)?")
_NUMBER_THEN_NAME = pattern(r"([+−-]?[0-9]{1,18}) (.*[^\W\d].*)")
_BRACKETS_AT_END = pattern(r'\([^()"]{1,100}\)(?= *(?:[,;]|$))')
# A semicolon outside brackets, or what follows a bracket with dice in it, as in "Bite (1d6) and Claw (1d4)".
_OTHER_GAP = pattern(r";(?![^()]{0,200}\))|(?P<dice>[0-9]d[0-9][^()]{0,200}\)) ?(?:/|and |or |(?=\w))")
_MOST_SPACED_ITEMS = 500


def read_flag(text: str, label: str) -> bool:
    if text.casefold() not in _FLAGS:
        raise Refusal(f"{label} must be yes or no, not {quoted(text)}.")
    return _FLAGS[text.casefold()]


def read_number(text: str, label: str) -> int:
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", digits):
        raise Refusal(f"{label} must be a whole number, not {quoted(text)}.")
    return int(digits)


def _read_item(field: Field, text: str) -> Any:
    match field.kind:
        case "flag":
            return read_flag(text, field.label)
        case "number":
            return None if field.many and text in ("", "?") else read_number(text, field.label)
        case "choice":
            return next((choice for choice in field.choices if key_of(choice) == key_of(text)), text)
        case "notation":
            return field.base.parse(text)
        case "name":
            return unicodedata.normalize("NFC", " ".join(text.split()))
        case _:
            return text


def _name_and_number(field: Field, item: str) -> tuple[str, str]:
    """The halves of "Pirate 14", "Fencing +2", "+2 Fencing", "Lucky (12)" or "Ninja:14"."""
    text = " ".join(item.split())
    name, colon, number = text.rpartition(":")
    if colon and name and re.fullmatch(r" ?[+−-]?[0-9]+", number):
        return name, number
    if found := _NAME_THEN_NUMBER.fullmatch(text):
        return found[1], found[2]
    if found := _NUMBER_THEN_NAME.fullmatch(text):
        return found[2], found[1]
    if colon and name:
        return name, number.strip()
    example = field.about.example or "Name 12"
    raise Refusal(f"{field.label} are written with their numbers, such as {example}, not {quoted(item)}.")


def _read_numbers(field: Field, word: str) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for item in filter(None, split_items(word if '"' in word else re.sub(r"(?<=[0-9)]) ?;", ",", word))):
        name, number = _name_and_number(field, unquote(item))
        name = name.strip()
        if name.casefold() in map(str.casefold, numbers):
            raise Refusal(f"{field.label} has {quoted(name)} twice.")
        numbers[name] = read_number(number, name)
    return numbers


def _read_notations(field: Field, word: str) -> tuple[Any, ...]:
    """Spaces and slashes part items too, as in "AH 5S KD", but only where the text makes no sense otherwise."""
    if not re.search(r'[:"(]', word):
        word = word.replace(";", ",")
    elif not re.search(r'[:"]', word) and (parted := _OTHER_GAP.sub(r"\g<dice>,", word)) != word:
        # A name may hold a semicolon too.
        with suppress(Refusal):
            return _read_notations(field, parted)
    # The comma in "Spines (Hearts, attack)" parts no items.
    guarded = word if '"' in word else _BRACKETS_AT_END.sub(lambda found: quote(found[0]), word)
    try:
        return tuple(_read_item(field, unquote(item)) for item in split_items(guarded) if item)
    except Refusal:
        for gaps in (r"[,;]", r"(?<=\)) ?[,;]", r"[\s,;/]+"):
            with suppress(Refusal):
                items = re.split(gaps, word, maxsplit=_MOST_SPACED_ITEMS)
                return tuple(_read_item(field, item.strip()) for item in items if item.strip())
        if field.base is Card:
            _blame_one_card(items)
        raise


def _blame_one_card(words: list[str]) -> None:
    """In "3C 8H 1S", the fault is 1S. Where few words are cards, they are no list of cards."""
    faults = []
    for word in filter(None, words):
        try:
            Card.parse(word)
        except Refusal as refusal:
            faults.append(refusal)
    if 0 < len(faults) <= len(words) / 2:
        raise faults[0] from None


def _last_two(text: str, index: NameIndex, groups: bool) -> list[str]:
    """The log ends a list with "Bram and Cleo", unless that is what one of them is called."""
    if " and " in text and '"' not in text:
        try:
            index.find(text, groups)
        except Refusal:
            return text.rsplit(" and ", 1)
    return [text]


def read_names(word: str, scene: AnyScene, groups: bool = True) -> tuple[Who, ...]:
    """Everyone in a list such as "Ann, Bram and Cleo", each once."""
    names, index = list(filter(None, split_items(word))), NameIndex(scene)
    if names:
        names[-1:] = _last_two(names[-1], index, groups)
    return tuple(dict.fromkeys(who for name in dict.fromkeys(names) for who in index.find(unquote(name), groups)))


def _read(field: Field, word: str, scene: AnyScene) -> Any:
    if word.casefold() in ("none", "") and not (field.kind == "who" and field.required and word):
        if field.optional:
            return None
        if field.kind == "numbers" or field.many:
            return {} if field.kind == "numbers" else ()
    if field.kind == "who" and field.many:
        return read_names(word, scene, field.about.groups or "," in re.sub(r'"[^"]*"', "", word))
    if field.kind == "who":
        return NameIndex(scene).find(unquote(word), groups=False)[0]
    if field.kind in ("numbers", "notation") and re.fullmatch(r'"[^"]*"', word):
        # A whole list in quotes, as in words="Ninja:14, Lucky:12".
        word = word[1:-1] if field.many or field.kind == "numbers" else word
    if field.kind == "numbers":
        return _read_numbers(field, word)
    if field.many and field.kind == "notation":
        return _read_notations(field, word)
    if field.many:
        return tuple(_read_item(field, unquote(item)) for item in split_items(word) if item or field.kind == "number")
    text = unquote(word).strip()
    return None if field.optional and not text else _read_item(field, text)


def read_word(field: Field, word: str, scene: AnyScene) -> Any:
    """The checked value that one word of a line gives a field. An unquoted `none` clears it."""
    try:
        return field.load(_read(field, word, scene))
    except Refusal as refusal:
        raise Refusal(refusal.message, field.name) from None


def read_cell(field: Field, text: str, scene: AnyScene) -> Any:
    """The checked value of a form's box or a spreadsheet's cell, where quotes and "none" are just text."""
    text = text.strip()
    literal = text and field.kind in ("name", "text", "who") and not field.many
    # Where a blank box means "leave it", the word is the only way to clear it. A verb's own box prints "or none".
    clears = field.optional and (field.default is not None or field.required)
    literal = literal and not (clears and text.casefold() == "none")
    return read_word(field, quote(text) if literal else text, scene)


def spell_value(field: Field, value: Any, scene: AnyScene) -> str:
    """A value as `read_cell` reads it. Empty for None."""
    if value is None:
        return ""
    if field.kind == "numbers":
        return ", ".join(f"{_spell_item(name)}:{number}" for name, number in value.items())
    if field.kind == "record":
        return listing(map(str, value)) if field.many else str(value)
    items = value if field.many else (value,)
    if field.kind == "flag":
        return "yes" if value else "no"
    texts = [scene.name(item) if field.kind == "who" else "?" if item is None else str(item) for item in items]
    return ", ".join(map(_spell_item, texts)) if field.many else texts[0]


def value_in_words(field: Field, value: Any, scene: AnyScene) -> str:
    """A value as the window's boxes show it, such as "Pirate 14" or "Cutlass +3". `read_cell` reads it too."""
    spelling = spell_value(field, value, scene)
    if value and field.kind == "numbers":
        sign = "+" if "+" in field.about.example else ""
        plain = ", ".join(f"{_spell_item(name)} {number:{sign}}" for name, number in value.items())
    elif value and field.kind == "notation":
        plain = ", ".join(item.in_words() for item in (value if field.many else (value,)))
    else:
        return spelling
    # An odd name can make the plain form mean something else.
    with suppress(Refusal):
        if fold(spell_value(field, read_cell(field, plain, scene), scene)) == fold(spelling):
            return plain
    return spelling


def _spell_item(text: str) -> str:
    # A cell parts its items at semicolons and line breaks too, and a bare "none" is an empty list.
    misread = re.search(r'[,;"“\n]', text) or text.casefold() == "none"
    return '"{}"'.format(text.replace('"', '""')) if misread else text
