"""Which arguments a command takes, read from its annotations."""

from tracker.model.fields import Field, fields_of
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import closest, key_of, quoted

_AUDIENCE = frozenset({"secret", "public"})
_OTHER_WORDS = {
    "hide": "set NAME hidden",
    "unhide": "set NAME hidden=no",
    "reveal": "set NAME hidden=no",
    "show": "set NAME hidden=no",
    "unmask": "alias NAME none",
    "flee": "escape NAME | remove NAME",
    "escape": "flee NAME",
    "run": "flee NAME | escape NAME",
    "return": "flee NAME back",
    "rejoin": "flee NAME back",
    "rename": "set NAME name=NEW",
    "delete": "remove NAME",
    "attack": "melee A B, or shoot A B",
    "fight": "combat A B | melee A B",
    "hurt": "damage NAME AMOUNT",
    "revive": "heal NAME AMOUNT",
    "cure": "heal NAME AMOUNT",
    "move": "interact NAME move=ZONE, or zone ZONE NAME",
    "first-aid": "treat NAME, or heal NAME AMOUNT",
}
"""Of wordings with a bar between them, a game gets the first whose verb it has."""


def did_you_mean(word: str, known: list[str]) -> str:
    close = closest(key_of(word), known)
    return f"; did you mean {close}?" if close else "."


def other_wording(rules: AnyRuleSet, word: str) -> str:
    """How this game says what `word` suggests, if it does."""
    wordings = _OTHER_WORDS.get(key_of(word), "").split(" | ")
    return next((each for each in wordings if each.partition(" ")[0] in rules.verbs), "")


def verbs_and_other_words(rules: AnyRuleSet) -> list[str]:
    return [*rules.verbs, *(each for each in _OTHER_WORDS if other_wording(rules, each))]


def likely_word(rules: AnyRuleSet, word: str) -> str | None:
    """The verb, or the other word for one, that `word` misspells. So "revael" is not taken for `remove`."""
    return closest(key_of(word), verbs_and_other_words(rules))


def command_named(rules: AnyRuleSet, verb: str) -> type[Command]:
    if key_of(verb) not in rules.verbs:
        likely = likely_word(rules, verb) or verb
        meant = "" if likely in rules.verbs else other_wording(rules, likely)
        hint = f"; try {meant}." if meant else did_you_mean(verb, list(rules.verbs))
        raise Refusal(f"{rules.title} has no verb {quoted(verb)}{hint}")
    return rules.verbs[key_of(verb)]


def arguments(command: type[Command]) -> dict[str, Field]:
    """A command's own arguments, apart from a combatant's fields."""
    return {
        name: field for name, field in fields_of(command).items() if field.kind != "edits" and not field.about.internal
    }


def positionals(command: type[Command]) -> list[Field]:
    return [field for field in arguments(command).values() if field.required or field.about.positional]


def edits_field(command: type[Command]) -> str | None:
    return next((name for name, field in fields_of(command).items() if field.kind == "edits"), None)


def keys(rules: AnyRuleSet, command: type[Command]) -> dict[str, Field]:
    """All that may follow a verb as `key=value`."""
    if not edits_field(command):
        return arguments(command)
    # A plug-in's sheet keeps a field that is called like one of these flags.
    return rules.fields | arguments(command) | {name: rules.fields[name] for name in _AUDIENCE & rules.fields.keys()}
