"""A secret that is typed along with a name. Taken for the name, "Imp hidden" would be shown to the players."""

from typing import Any

from tracker.model.records import MAX_NAME
from tracker.text.patterns import pattern

# In capitals, "The Hidden", "Hidden Dragon" and "Secret Agent" are names.
# A disguise that has no alias yet can only be kept by hiding.
_NEARLY = "hid+e?n?|hid+ne|(?:in )?hiding|unseen|disguised|in disguise"
_HIDDEN = pattern(
    rf"(?i:[(\[](?:secret|{_NEARLY})[)\]])|(?<!\S)hidden(?!\S)|(?<![Tt]he) (?:Hidden|HIDDEN)$| secret$"
    rf"|(?<![Tt]he) (?!hide$)(?:{_NEARLY})$",
)
_AS = r"(?i:(?:disguised |posing |known )?as|aka|a\.k\.a\.|alias)"
_ALIAS = pattern(rf"(.+?)(?:,? {_AS} (.+)| ?[(\[]{_AS} (.+)[)\]])")


def split_secrets(text: str) -> tuple[str, dict[str, Any]]:
    """The name, and the plain fields that "Orlok as Beggar" or "Imp (hidden)" gives beside it."""
    fields: dict[str, Any] = {}
    if len(text) > 3 * MAX_NAME:
        return text, fields
    if (rest := " ".join(_HIDDEN.sub(" ", text).split()).strip(" ,")) and _HIDDEN.search(text):
        text, fields["hidden"] = rest, True
    if found := _ALIAS.fullmatch(text):
        text, fields["alias"] = found[1].strip(), (found[2] or found[3]).strip()
    return text, fields
