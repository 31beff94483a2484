"""A second reading of a refused line, in which a name such as Thug 2 needs no quotes."""

from tracker.scene.scene import AnyScene
from tracker.text.sentences import fold
from tracker.text.tokens import quote, split_pair

# Every run of words is tried, so a longer line has to have its quotes.
_MOST_LETTERS = 300


def with_names_quoted(words: list[str], scene: AnyScene) -> list[str]:
    """Each longest run of words that spells a whole name, or a list of them, becomes one word."""
    if len(" ".join(words)) > _MOST_LETTERS:
        return words
    names = {fold(name) for each in scene for name in (each.name, each.alias, each.group, each.team) if name}
    joined, start = [], 0
    while start < len(words):
        runs = ((end, _as_names(words[start:end], names)) for end in range(len(words), start + 1, -1))
        start, word = next(((end, word) for end, word in runs if word), (start + 1, words[start]))
        joined.append(word)
    return joined


def _as_names(run: list[str], names: set[str]) -> str | None:
    text = " ".join(run)
    key, value = split_pair(text) or ("", text)
    items = [each.strip() for each in value.split(",")]
    if not names.issuperset(map(fold, items)):
        return None
    return f"{key}=" * bool(key) + ",".join(map(quote, items))
