"""The line language: `verb argument... key=value... flag...`, read from the commands' own annotations."""

from contextlib import suppress
from typing import Any

from tracker.commands.history import Reply
from tracker.commands.roster import Add
from tracker.model.fields import Field, field_named
from tracker.model.records import to_plain
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.amounts import amount_arguments, joined_sums
from tracker.scene.command import Command
from tracker.scene.field_text import read_word
from tracker.scene.scene import AnyScene
from tracker.syntax.arguments import (
    arguments,
    command_named,
    did_you_mean,
    edits_field,
    keys,
    other_wording,
    positionals,
)
from tracker.syntax.flag_words import is_word_of_text
from tracker.syntax.help import usage
from tracker.syntax.unquoted_names import with_names_quoted
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of, quoted
from tracker.text.tokens import split_pair, split_words, unquote

MAX_LINE = 100_000
_TIMES = pattern(r"[xX×][0-9]{1,4}")


class _TooFewWords(Refusal):
    pass


def _sort_words(command: type[Command], known: dict[str, Field], words: list[str], other: str) -> dict[str, str]:
    """Which word gives which field. `other` is how the game says something else that the verb suggests."""
    given: dict[str, str] = {}

    def give(field: Field, word: str) -> None:
        if field.name in given:
            raise Refusal(f"{key_of(field.name)} is given twice.", field.name)
        given[field.name] = word

    for key, word in filter(None, map(split_pair, words)):
        field = field_named(known, key)
        if field is None:
            raise Refusal(f"{command.verb} takes no {quoted(key)}{did_you_mean(key, list(map(key_of, known)))}")
        give(field, word)
    open_places = [field for field in positionals(command) if field.name not in given]
    sentence: str | None = None
    flagged = spilled = False
    bare = [word for word in words if not split_pair(word)]
    for place, word in enumerate(bare):
        flag = field_named(known, word)
        if flag and (sentence or open_places):
            last = all(key_of(each) in known for each in bare[place + 1 :])
            if is_word_of_text(flag, word, split_words(given[sentence]) if sentence else None, last):
                flag = None
        if flag and flag.kind == "flag" and not (open_places and open_places[0].required):
            give(flag, "yes")
            flagged = True
        elif open_places:
            field = open_places.pop(0)
            give(field, word)
            sentence = field.name if "text" in (field.kind, field.name) else None
        elif sentence:
            given[sentence] += f" {word}"
            spilled = True
        else:
            dice = word.isdigit() and command.exchange
            advice = "dice go at the end, as in rolls=9,4" if dice else "quotes keep words together"
            advice = f"try {other}" if other else advice
            raise Refusal(f"{quoted(word)} is one word too many for {usage(command)}; {advice}.")
    if flagged and spilled:
        # As in: interact Ann Force the door
        raise Refusal("Put the text in quotes, since one of its words could be a flag.", sentence)
    if open_places and open_places[0].required:
        raise _TooFewWords(f"{open_places[0].label} is missing: {usage(command)}.", open_places[0].name)
    return given


def verb_of(given: Command | str) -> str:
    return first_word(given) if isinstance(given, str) else given.verb


def first_word(line: str) -> str:
    """As a key of the rules' verbs, for a look at a line that is not worth parsing otherwise."""
    return key_of(line.strip().partition(" ")[0])


def parse(line: str, rules: AnyRuleSet, scene: AnyScene) -> Command:
    """The command that a line spells. Raises `Refusal`."""
    if len(line) > MAX_LINE:
        raise Refusal(f"A line can have at most {MAX_LINE:,} characters.")
    if not line.strip():
        raise Refusal("The line is empty.")
    verb, *words = split_words(line)
    if key_of(verb) not in rules.verbs and words and key_of(words[0]) in rules.verbs and _names_someone(verb, scene):
        raise Refusal(f"The verb comes first, as in {quoted(f'{words[0]} {verb} …')}.")
    command = command_named(rules, verb)
    if command is Reply and words:
        # Only the open question knows how to read it. An amendment may need a ruling once it is answered.
        force = words[1:][-1:] == ["force"] and not any(each.name.casefold().endswith("force") for each in scene)
        return Reply(" ".join(words[:-1] if force else words), force=force)
    try:
        return _read(command, words, rules, scene)
    except Refusal:
        if command is Add and words[1:] and words[0].isascii() and words[0].isdigit():
            # "add 3 Orc", as in the window's add box.
            with suppress(_TooFewWords):
                return _read(command, words[1:] + [f"count={words[0]}"] * (words[0] != "1"), rules, scene)
        if (
            command is Add
            and (counts := [f"count={word[1:]}" if _TIMES.fullmatch(word) else word for word in words]) != words
        ):
            return _read(command, counts, rules, scene)
        names_someone = any(field.kind == "who" for field in arguments(command).values())
        if names_someone and (joined := with_names_quoted(words, scene)) != words:
            # In "damage Thug 3", the 3 may as well be the amount.
            with suppress(_TooFewWords):
                return _read(command, joined, rules, scene)
        if words and (meant := other_wording(rules, f"{verb}-{words[0]}")):
            raise Refusal(f"{rules.title} has no verb {quoted(f'{verb} {words[0]}')}; try {meant}.") from None
        raise


def _names_someone(word: str, scene: AnyScene) -> bool:
    return any(fold(each.name).startswith(fold(unquote(word))) for each in scene)


def _read(command: type[Command], words: list[str], rules: AnyRuleSet, scene: AnyScene) -> Command:
    known, own = keys(rules, command), arguments(command)
    values: dict[str, Any] = {}
    edits: dict[str, Any] = {}
    given = _sort_words(command, known, joined_sums(command, words), other_wording(rules, command.verb))
    for name, word in given.items():
        if known[name] is own.get(name):
            values |= amount_arguments(command, name, unquote(word)) or {name: read_word(own[name], word, scene)}
        elif known[name].settable:
            edits[name] = to_plain(read_word(known[name], word, scene))
        else:
            raise Refusal(f"{known[name].label} is read-only.", name)
    if holder := edits_field(command):
        values[holder] = edits
    return command(**values)
