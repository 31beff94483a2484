"""A second reading of a refused line, in which a name such as Thug 2 needs no quotes."""

from tracker.scene.command import Command
from tracker.scene.name_lookup import shortens
from tracker.scene.placement import split_number
from tracker.scene.scene import AnyScene
from tracker.syntax.arguments import positionals
from tracker.text.sentences import closest, fold, misspelt_from
from tracker.text.tokens import quote, split_pair, split_words

# Every run of words is tried, so a longer line has to have its quotes.
_MOST_LETTERS = 300
_MOST_WORDS_IN_A_NAME = 8


def with_names_quoted(words: list[str], scene: AnyScene) -> list[str]:
    """Each longest run of words that spells a whole name, or a list of them, becomes one word."""
    if len(" ".join(words)) > _MOST_LETTERS:
        return words
    names = {fold(name) for each in scene for name in (each.name, each.alias, each.group, each.team) if name}
    joined, start = [], 0
    while start < len(words):
        runs = ((end, _as_names(words[start:end], names)) for end in range(len(words), start + 1, -1))
        numbered = _numbered_name(words[start : start + 2], scene)
        otherwise = (start + 2, quote(numbered)) if numbered else (start + 1, words[start])
        start, word = next(((end, word) for end, word in runs if word), otherwise)
        joined.append(word)
    return joined


def _numbered_name(pair: list[str], scene: AnyScene) -> str | None:
    """Goblin 2 for "gob 2". A misspelt "Gobiln 2" stays as it is, so that its refusal can say who was meant."""
    if not (pair[1:] and pair[1].isascii() and pair[1].isdigit() and pair[0].isalpha()):
        return None
    typed, numbered = fold(pair[0]), ((*split_number(each.name), each.name) for each in scene)
    stems = {fold(stem): name for stem, number, name in numbered if str(number) == pair[1]}
    if any(fold(each.name) == typed for each in scene):
        return None
    found = [name for stem, name in stems.items() if shortens(typed, stem)]
    if len(found) == 1:
        return found[0]
    # A shortening of someone else's name is no misspelling.
    is_misspelt = not any(shortens(typed, each.name) for each in scene) and closest(typed, stems)
    return " ".join(pair) if is_misspelt else None


def _as_names(run: list[str], names: set[str]) -> str | None:
    text = " ".join(run)
    key, value = split_pair(text) or ("", text)
    items = [each.strip() for each in value.split(",")]
    if not names.issuperset(map(fold, items)):
        return None
    return f"{key}=" * bool(key) + ",".join(map(quote, items))


def with_first_name_quoted(line: str, kind: type[Command], scene: AnyScene) -> str:
    """Before free text. As it stands, "alias Ghoul 3 Nun" would call every Ghoul "3 Nun"."""
    places = positionals(kind)
    if not (places[1:] and places[0].kind == "who" and "text" in (places[1].kind, places[1].name)):
        return line
    names, (verb, *words) = {fold(each.name) for each in scene}, split_words(line)
    ends = range(min(len(words), _MOST_WORDS_IN_A_NAME), 1, -1)
    end = next((end for end in ends if fold(" ".join(words[:end])) in names), None)
    if end is None and words and fold(words[0]) not in names | {fold(each.group or "") for each in scene}:
        # Refused as a whole, the slip in "Vampire Spwan" does not become a part of the text.
        end = next((end for end in ends if _is_a_slip(words[:end], names)), None)
    return " ".join((verb, quote(" ".join(words[:end])), *words[end:])) if end else line


def _is_a_slip(words: list[str], names: set[str]) -> bool:
    return bool(misspelt_from(" ".join(words), [name for name in names if len(name.split()) == len(words)]))
