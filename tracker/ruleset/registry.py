"""The rule sets, by id. A file names an id, never code."""

from functools import cache
from pkgutil import resolve_name

from tracker.model.records import Record
from tracker.ruleset.definition import AnyRuleSet, RuleSet
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, quoted

ENTRY_POINT_GROUP = "fracas.rules"

# Found without a search of the installed packages, which would slow every start.
_BUILT_IN = {name: f"tracker.games.{name}:RULES" for name in ("highcard", "qags", "sporebound", "d20")}


class GameListing(Record, frozen=True):
    """What a menu needs to offer a game."""

    id: str
    title: str
    blurb: str


D20_LISTING = GameListing(
    "d20", "d20", "Initiative, AC and HP: a plain list of turns, or 5E compatible rules with a bestiary."
)
"""Kept here, so that a large game can be offered without being loaded."""


@cache
def _plug_ins() -> tuple[dict[str, AnyRuleSet], dict[str, str]]:
    """Those that loaded, and why each of the others did not."""
    from importlib.metadata import entry_points

    loaded: dict[str, AnyRuleSet] = {}
    faults: dict[str, str] = {}
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            if entry.name in _BUILT_IN or entry.name in loaded:
                raise ValueError("another rule set has that id")
            loaded[entry.name] = _checked_plug_in(entry.name, entry.load())
        except (Exception, SystemExit) as error:
            reason = " ".join(f"{type(error).__name__}: {error}".split())
            faults[entry.name] = f"The rule set {quoted(entry.name)} failed to load and was skipped ({reason})."
    return loaded, faults


def _checked_plug_in(name: str, rules: object) -> AnyRuleSet:
    """Fail now on what would otherwise fail in the middle of a fight."""
    if not isinstance(rules, RuleSet) or rules.id != name:
        raise TypeError(f"the entry point must be a RuleSet whose id is {name}")
    if not (rules.title and rules.blurb and rules.verbs and rules.fields):
        raise ValueError("a rule set needs a title and a blurb")
    rules.new_encounter()
    rules.new_sheet({})
    return rules


def rule_set(rules_id: str) -> AnyRuleSet:
    """The rule set of that id. Raises `Refusal`."""
    if rules_id in _BUILT_IN:
        rules: AnyRuleSet = resolve_name(_BUILT_IN[rules_id])
        return rules
    loaded, faults = _plug_ins()
    if rules_id not in loaded:
        known = listing([*_BUILT_IN, *loaded])
        raise Refusal(faults.get(rules_id) or f"The rule set {quoted(rules_id)} is not installed; there are {known}.")
    return loaded[rules_id]


def rule_sets() -> list[AnyRuleSet]:
    """Every rule set that loads."""
    return [*map(rule_set, _BUILT_IN), *_plug_ins()[0].values()]


def game_listings() -> list[GameListing]:
    """The games of `rule_sets`, for a menu."""

    def listed(rules: AnyRuleSet) -> GameListing:
        return GameListing(rules.id, rules.title, rules.blurb)

    built_in = (D20_LISTING if name == D20_LISTING.id else listed(rule_set(name)) for name in _BUILT_IN)
    return [*built_in, *map(listed, _plug_ins()[0].values())]


def plug_in_faults() -> list[str]:
    """A sentence for each plug-in that was skipped."""
    return list(_plug_ins()[1].values())
