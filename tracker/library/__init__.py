"""The GM's library: saved combatants, groups and parties, and presets for weapons and armor."""

from tracker.text.refusal import Refusal


def presets(rules_id: str, field: str) -> dict[str, str]:
    """The GM's own presets for "weapon" or "armor", by name, as a sheet takes them. A damaged library has none."""
    from tracker.library.file import library_file

    try:
        saved = library_file().read().presets
    except Refusal:
        return {}
    return {each.name: each.text for each in saved if (each.rules, each.kind) == (rules_id, field)}
