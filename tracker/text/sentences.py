"""Small helpers for sentences."""

import unicodedata
from collections.abc import Collection, Iterable

_WITHOUT_STROKES = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
)


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def unaccented(name: str) -> str:
    """Folded, and as it is typed on a keyboard without its accents: "zoe" for Zoë."""
    letters = unicodedata.normalize("NFD", fold(name).translate(_WITHOUT_STROKES))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def key_of(word: str) -> str:
    """The form in which two spellings of one verb, key or choice are equal."""
    return word.casefold().replace("_", "-")


def listing(items: Iterable[str], joint: str = "and", most: int = 8) -> str:
    """Such as "Ann, Bob and Cy". A long list ends in "and 5 more"."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    """Such as "1 round" or "3 rounds"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def quoted(text: object, most: int = 40) -> str:
    """What someone typed, cut short and on one line, to stand in a refusal."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[: most + 1])
    return f'"{shown[:most]}…"' if len(shown) > most else f'"{shown}"'


def shortened(text: str, most: int = 60) -> str:
    """Text cut short and on one line, to stand in a notice."""
    line = " ".join(text.split())
    return f"{line[:most]}…" if len(line) > most else line


def as_a_sentence(words: str) -> str:
    """With a first capital. `str.capitalize` would lower the names in it."""
    return words[:1].upper() + words[1:]


def closest(word: str, known: Iterable[str], alike: float = 0.65) -> str | None:
    """What a mistyped word was probably meant to be."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:40], known, n=1, cutoff=alike)), None)


def respelling(word: str, known: Collection[str], alike: float = 0.8) -> str | None:
    """As `closest`, but stricter. Two swapped letters count too, which leave too little of a short word like "fier"."""
    letters = sorted(word)
    return next((each for each in known if sorted(each) == letters), None) or closest(word, known, alike)


def misspelt_from(typed: str, known: Collection[str]) -> str | None:
    """As `respelling`, in any letter case. "Room 2" is no slip for "Room 1"."""
    numbers = list(filter(str.isdigit, typed))
    alike = {fold(each): each for each in known if list(filter(str.isdigit, each)) == numbers}
    return alike.get(respelling(fold(typed), alike) or "")


def hinted_at(typed: str, known: Collection[str]) -> str | None:
    """As `misspelt_from`, but also such as "The crypt" for Crypt, and "Ambush" for Ambush pit."""
    words = f" {fold(typed)} "
    overlapping = (each for each in known if words in f" {fold(each)} " or f" {fold(each)} " in words)
    return next(overlapping, None) or misspelt_from(typed, known)


def signed(number: int) -> str:
    """Such as "+3" or "−1"."""
    return f"{number:+}".replace("-", "−")


def they_have(names: Iterable[str]) -> str:
    """A sentence to follow the refusal of a name that is none of these. Empty without any."""
    theirs = listing(dict.fromkeys(names), most=6)
    return theirs and f" They have {theirs}."
