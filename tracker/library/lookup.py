"""Looking things up in the GM's library and the bestiary together."""

from tracker.library.bestiary import bestiary
from tracker.library.entries import Creature, Entry, Item, Library
from tracker.library.search import best_by_name
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted


def items_for(library: Library, rules_id: str) -> list[Item]:
    """The GM's own for one game, and then its bestiary."""
    return [*(item for item in library.items if item.rules == rules_id), *bestiary(rules_id)]


def entry_named(library: Library, rules_id: str, name: str) -> Entry:
    """The one with that name, the GM's own first, or else the only one that it shortens. Raises `Refusal`."""
    items = items_for(library, rules_id)
    fits = best_by_name([item for item in items if isinstance(item, Entry)], name)
    if len({fold(each.name) for each in fits}) > 1:
        raise Refusal(f"{quoted(name)} could be {listing((each.name for each in fits), 'or')}.")
    if fits:
        return fits[0]
    if preset := next((item for item in items if fold(item.name) == fold(name)), None):
        raise Refusal(f"{preset.name} is a preset for a sheet's {preset.kind}, and cannot join a fight.")
    raise Refusal(f"Nothing in the library{' or the bestiary' * bool(bestiary(rules_id))} is called {quoted(name)}.")


def source_of(item: Item) -> str:
    return "bestiary" if isinstance(item, Creature) else "example" if item.example else "library"
