"""What could come next in a half-typed line."""

from collections.abc import Iterable, Iterator

from tracker.commands.settings import HouseRule
from tracker.model.fields import Field, field_named, fields_of
from tracker.model.records import Record
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.name_lookup import shortens
from tracker.scene.scene import AnyScene
from tracker.syntax import arguments, help
from tracker.text.refusal import Refusal
from tracker.text.sentences import key_of
from tracker.text.tokens import quote, split_pair, split_words


class Completion(Record, frozen=True):
    line: str
    """The whole line, once this is taken."""
    word: str
    help: str = ""


def _cut(text: str, separators: str) -> tuple[str, str]:
    """`text` parted before its last word or item, which may have an open quote."""
    start, in_quotes = 0, False
    for place, letter in enumerate(text):
        in_quotes ^= letter == '"'
        if letter in separators and not in_quotes:
            start = place + 1
    return text[:start], text[start:]


def _values(field: Field, typed: str, rules: AnyRuleSet, scene: AnyScene) -> Iterator[tuple[str, str]]:
    offered: Iterable[tuple[str | None, str]]
    if field.kind == "who":
        offered = [(each.name, each.team or "") for each in scene]
        if field.many and field.about.groups:
            offered = [*((each.group, "group") for each in scene), *offered]
    elif field.name == "team":
        offered = [(team.name, "team") for team in scene.frame.teams]
    elif field.name == "group":
        offered = [(each.group, "group") for each in scene]
    elif field.name == "topic":
        offered = [(verb, "") for verb in rules.verbs]
    else:
        offered = [(str(choice), "") for choice in field.choices]
    for text, about in dict(offered).items():
        if text and shortens(typed.replace('"', ""), text):
            yield quote(text), about


def _arguments(
    command: type[Command], before: list[str], typed: str, rules: AnyRuleSet, scene: AnyScene
) -> Iterator[tuple[str, str]]:
    """Each way to finish the word `typed`, with a line of help."""
    known = arguments.keys(rules, command)
    given = {key_of(pair[0]) for pair in map(split_pair, before) if pair}
    bare = [word for word in before if not split_pair(word)]
    places = [field for field in arguments.positionals(command) if key_of(field.name) not in given][len(bare) :]
    pair = split_pair(typed)
    field = field_named(known, pair[0]) if pair else places[0] if places else None
    if command is HouseRule and not pair:
        rulings = fields_of(rules.house_rules)
        field = field_named(rulings, bare[0]) if len(bare) == 1 else None
        if not bare:
            names = (each for each in rulings.values() if key_of(each.name).startswith(key_of(typed)))
            yield from ((key_of(each.name) + " ", each.about.help) for each in names)
            return
    if field:
        value = pair[1] if pair else typed
        item = _cut(value, ",")[1] if field.many else value
        yield from (
            (f"{typed[: len(typed) - len(item)]}{word} ", about) for word, about in _values(field, item, rules, scene)
        )
    if pair or (field and field.required) or (command is HouseRule):
        return
    for each in known.values():
        key = key_of(each.name)
        unused = key not in given and key not in map(key_of, bare) and not each.required
        if each.settable and unused and key.startswith(key_of(typed)):
            yield f"{key} " if each.kind == "flag" else f"{key}=", each.about.help


def complete(line: str, rules: AnyRuleSet, scene: AnyScene) -> list[Completion]:
    """Verbs, names, keys or values for the last word of `line`."""
    head, typed = _cut(line, " \t")
    try:
        words = split_words(head)
    except Refusal:
        return []
    if not words:
        verbs = (each for verb, each in rules.verbs.items() if verb.startswith(key_of(typed)))
        found = [(f"{each.verb} ", help.summary(each)) for each in verbs]
    elif command := rules.verbs.get(key_of(words[0])):
        found = list(_arguments(command, words[1:], typed, rules, scene))
    else:
        found = []
    return [Completion(head + word, word.strip(), about) for word, about in found]


def hint(line: str, rules: AnyRuleSet) -> str:
    """How the verb being typed is used, if it is one."""
    command = rules.verbs.get(key_of(next(iter(line.split()), "")))
    return f"{help.usage(command)}  ·  {help.summary(command)}" if command else ""
