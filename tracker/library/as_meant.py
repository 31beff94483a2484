"""A command as the GM means it in the window, where the roster and the selection say what the words leave out."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.ending import Finish
from tracker.commands.enlist import Enlist
from tracker.commands.grid_edits import EditRows
from tracker.commands.roster import Add, Set
from tracker.commands.secrets import Alias
from tracker.engine.fight import Fight
from tracker.library.meant_secrets import held_back, line_kept_secret, still_secret, unmarked, with_marks_read
from tracker.library.retyping import with_what_survives
from tracker.library.revealing import hiding_line, unmasking_line
from tracker.model.records import Who
from tracker.ruleset.newcomers import as_the_window_adds
from tracker.scene.command import Command, TakesAmount
from tracker.scene.placement import split_number
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.syntax.arguments import positionals
from tracker.syntax.unquoted_names import with_first_name_quoted
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of
from tracker.text.tokens import quote

_JUST_FINISH = ("finish the fight", "finish fight")
"""The button's words, which as a line would make "the fight" the outcome."""


class Meant(NamedTuple):
    command: Command | str
    doubt: str = ""
    """What the GM should be told of it, once it is done."""


def as_meant(command: Command | str, fight: Fight, scene: AnyScene, selection: Sequence[Who]) -> Meant:
    """`scene` is the fight's present. Raises `Refusal`."""
    rules, doubt = fight.rules, ""
    if isinstance(command, str):
        if fight.pending:
            return Meant(command)
        if fold(command) in _JUST_FINISH and fight.rules.verbs[Finish.verb] is Finish:
            return Meant(Finish())
        if kind := rules.verbs.get(parser.first_word(command)):
            command = with_first_name_quoted(command, kind, scene)
        elif card := _card_without_its_verb(command, fight, scene):
            return Meant(card)
        if hiding := hiding_line(command, fight, scene, selection) or unmasking_line(command, fight, scene):
            return Meant(hiding)
        secret = held_back(command, fight, scene) or line_kept_secret(command, fight, scene)
        if meant := secret or _by_whoever_has_the_turn(command, fight, scene):
            return Meant(meant)
        if command.casefold().split()[:1] != [Add.verb]:
            read = _for_the_selection(command, fight, scene, selection)
            if isinstance(read, str) and kind and kind.respelt is not Command.respelt:
                read = parser.parse(read, rules, scene).respelt(scene)
            return Meant(read, _group_or_one(command, fight, scene))
        command = _with_its_sheet(_read_add(command, fight, scene), command, scene)
    command = with_what_survives(command.respelt(scene), fight)
    if isinstance(command, Set) and len(command.who) == 1 and command.who[0] in scene:
        command = replace(command, who=rules.edited_together(scene, command.who[0], unmarked(command.fields)))
    command = held_back(command, fight, scene) or still_secret(command, fight, scene)
    if isinstance(command, Add):
        from tracker.library.reinforcements import fitted_in

        command, doubt = fitted_in(command, rules, scene)
    elif isinstance(command, Enlist | EditRows):
        from tracker.library.among_disguises import hidden_if_secret, hidden_like_their_team, numbered_apart

        command, doubt = hidden_if_secret(command, scene)
        if isinstance(command, Enlist):
            hidden, with_team = hidden_like_their_team(command, scene)
            command, doubt = numbered_apart(hidden, scene), doubt or with_team
    elif isinstance(command, Set) and command.who[1:] and command.fields.keys() == {"alias"}:
        command = Alias(command.who, command.fields["alias"] or None)
    elif isinstance(command, Set) and not fight.history.has_exchange and all(who in scene for who in command.who):
        following = [rules.follows_in_set_up(scene.sheet(who), command.fields) for who in command.who]
        if following and all(each == following[0] for each in following):
            command = replace(command, fields=following[0] | command.fields)
    return Meant(with_marks_read(as_the_window_adds(command, rules, scene), scene), doubt)


def _card_without_its_verb(line: str, fight: Fight, scene: AnyScene) -> Command | None:
    """Such as "Wren 3c"."""
    if (kind := fight.rules.verbs.get("card")) and len(line.split()) > 1:
        with suppress(Refusal):
            return parser.parse(with_first_name_quoted(f"card {line}", kind, scene), fight.rules, scene)
    return None


def _read_add(line: str, fight: Fight, scene: AnyScene) -> Command:
    """The Add box's "Igor as Priest" too. Put in quotes, as the refusal advises, all of it would be shown."""
    from tracker.syntax.name_secrets import split_secrets
    from tracker.syntax.newcomer import read_newcomer

    try:
        return parser.parse(line, fight.rules, scene)
    except Refusal:
        typed = line.strip().partition(" ")[2]
        if not split_secrets(typed.partition("=")[0])[1].keys() & {"alias"}:
            raise
        return read_newcomer(typed, fight.rules, scene)


def _with_its_sheet(command: Command, line: str, scene: AnyScene) -> Command:
    """From the bestiary, as in the Add box, unless the fight has namesakes to be like."""
    from tracker.library.bestiary import has_bestiary
    from tracker.library.reinforcements import namesakes_of
    from tracker.library.typed_creatures import with_creature

    if not (isinstance(command, Add) and has_bestiary(scene.rules.id)):
        return command
    return command if namesakes_of(scene, split_number(command.name)[0]) else with_creature(command, line, scene)


def _group_or_one(line: str, fight: Fight, scene: AnyScene) -> str:
    """The doubt about "damage Goblin 3", which hurts the whole group by 3 and may only lack its amount."""
    verb, _, rest = line.strip().partition(" ")
    stem, number = split_number(rest)
    kind = fight.rules.verbs.get(key_of(verb))
    if number is None or kind is None or not issubclass(kind, TakesAmount):
        return ""
    one = next((each for each in scene if fold(each.name) == fold(rest) and fold(each.group or "") == fold(stem)), None)
    return f"That was {number} for the whole group {one.group}. For {one.name} alone, add the amount." if one else ""


def _by_whoever_has_the_turn(line: str, fight: Fight, scene: AnyScene) -> Command | None:
    """Such as "attack Finn", which names only the target."""
    verb, _, rest = line.strip().partition(" ")
    kind, actor = fight.rules.verbs.get(key_of(verb)), fight.rules.whose_turn(scene.table)
    if kind is None or actor is None or [each.kind for each in positionals(kind) if each.required] != ["who", "who"]:
        return None
    with suppress(Refusal):
        parser.parse(line, fight.rules, scene)
        return None
    with suppress(Refusal):
        command = parser.parse(f"{verb} {quote(scene.name(actor))} {rest}", fight.rules, scene)
        # Their own name alone lacks its target.
        return command if command.aimed_at() and actor not in command.aimed_at() else None
    return None


def _for_the_selection(line: str, fight: Fight, scene: AnyScene, selection: Sequence[Who]) -> Command | str:
    """Such as "heal 7", which names nobody."""
    verb, *words = line.split() or [""]
    kind = fight.rules.verbs.get(key_of(verb))
    needed = [field.name for field in positionals(kind) if field.required] if kind and selection else []
    if needed == ["who", "amount"] and len(words) == 1:
        with suppress(Refusal):
            names = ",".join(quote(scene.name(who)) for who in selection)
            return parser.parse(f"{verb} {names} {words[0]}", fight.rules, scene)
    return line
