"""English plurals of a name, by its ending alone."""

_ENDINGS = (
    ("f", "ves"),
    ("fe", "ves"),
    ("y", "ies"),
    ("man", "men"),
    ("us", "i"),
    ("mouse", "mice"),
    ("goose", "geese"),
    ("child", "children"),
)


def irregular_plurals(word: str) -> list[str]:
    """Those that do not start with the word, which is in small letters. Some are no words, and so match nothing."""
    return [word.removesuffix(one) + many for one, many in _ENDINGS if word.endswith(one) and len(word) > 2]


def is_plural_of(word: str, singular: str) -> bool:
    return word in (f"{singular}s", f"{singular}es", *irregular_plurals(singular))


def winning(team: str) -> str:
    """Such as "Colony wins" and "Heroes win"."""
    plural = team.lower().endswith(("s", "men")) and not team.lower().endswith(("ss", "us", "is", "os", "'s", "’s"))
    return f"{team} {'win' if plural else 'wins'}"
