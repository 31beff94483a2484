"""Text that the GM means to be secret, although the command has no flag for it."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Enlist
from tracker.commands.grid_edits import EditRows, RowEdit
from tracker.commands.roster import Add, Set
from tracker.engine.fight import Fight
from tracker.model.records import Who
from tracker.scene.command import Command, WritesText
from tracker.scene.disguises import secret_name_matcher
from tracker.scene.gm_texts import SHARED_KINDS, combatant_texts, holds, is_shown_field, public_words, texts_of
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.syntax.flag_words import is_before_a_flag, without_a_meant_flag
from tracker.text.refusal import Refusal
from tracker.text.secret_mark import MARKS, has_mark, marked_if, without_mark
from tracker.text.sentences import fold, hinted_at, quoted
from tracker.text.tokens import quote


def unmarked(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: without_mark(value) if isinstance(value, str) else value for name, value in fields.items()}


def unflagged_text(command: Command) -> str | None:
    """Its text, if the GM has called it neither secret nor public."""
    text = getattr(command, "text", None)
    is_unflagged = isinstance(command, WritesText) and not (command.secret or command.public)
    return text if is_unflagged and isinstance(text, str) else None


def held_back(command: Command | str, fight: Fight, scene: AnyScene) -> Command | None:
    """As secret, if its text says so or nearly spells a secret name. A warning would come after it was read."""
    is_from_a_box = not isinstance(command, str)
    if isinstance(command, str):
        kind = fight.rules.verbs.get(parser.first_word(command))
        if kind is None or not issubclass(kind, WritesText):
            return None
        if "text" not in kind.__struct_fields__:
            is_marked = any(mark in fold(command) for mark in MARKS)
            return with_marks_read(parser.parse(command, fight.rules, scene), scene) if is_marked else None
        command = parser.parse(command, fight.rules, scene)
    if (text := unflagged_text(command)) is None:
        return None
    start, _, last = text.rpartition(" ")
    if start and is_from_a_box and last == "secret" and is_before_a_flag(start.split()):
        return replace(command, text=start, secret=True)
    if (bare := without_mark(text)) != text or (bare := without_a_meant_flag(text)) != text:
        return replace(command, text=bare, secret=True)
    return replace(command, secret=True) if secret_name_matcher(fight.encounter).misspelt_in(text) else None


def _secrets_in(field: str, fight: Fight, scene: AnyScene) -> dict[Who, str]:
    """Everyone's secret text in that field, and any that the last step has cut or cleared from it."""
    step, found = fight.history.to_undo, {}
    earlier = step.before.combatants if step else ()
    for each in (
        *(each for each in earlier if each.id in scene and not getattr(scene.sheet(each.id), field, None)),
        *scene,
    ):
        if isinstance(text := getattr(each.sheet, field, None), str) and holds(each.secret_texts, text):
            found[each.id] = text
    return found


def _shared_secrets(fight: Fight) -> list[str]:
    """In alphabetical order, so that a name which fits several is always matched with the same one."""
    texts = texts_of(fight.rules, fight.encounter)
    return sorted({each.text for each in texts if each.secret and each.kind in SHARED_KINDS})


def still_secret(command: Command, fight: Fight, scene: AnyScene) -> Command:
    """What is typed over a secret text, holds one, or nearly spells one or a secret name, is secret.

    Not if it is public elsewhere, as a Zone may be.
    """
    secrets_in = cache(partial(_secrets_in, fight=fight, scene=scene))
    matcher = cache(partial(secret_name_matcher, fight.encounter))
    public = cache(partial(public_words, fight.rules, fight.encounter))
    kept = cache(partial(_shared_secrets, fight))

    def is_telling(field: str, new: str, ids: tuple[Who, ...]) -> bool:
        secrets = secrets_in(field)
        if secrets.keys() & ids or any(fold(old) in fold(new) for old in secrets.values()):
            return True
        return is_shown_field(fight.rules, field) and bool(matcher().misspelt_in(new) or hinted_at(new, kept()))

    def rewords(edit: Set | RowEdit) -> bool:
        texts = ((name, new) for name, new in edit.fields.items() if isinstance(new, str) and new)
        return any(is_telling(name, new, edit.who) and fold(new) not in public() for name, new in texts)

    if isinstance(command, EditRows):
        return replace(command, edits=tuple(replace(e, secret=True) if rewords(e) else e for e in command.edits))
    if isinstance(command, Add):
        # It has no flag, so `with_marks_read` does the rest.
        shown = ((name, new) for name, new in command.fields.items() if new and is_shown_field(fight.rules, name))
        telling = ((name, new) for name, new in shown if _secret_behind(new, fight) or matcher().misspelt_in(new))
        marked = {name: marked_if(True, new) for name, new in telling if fold(new) not in public()}
        return replace(command, fields=command.fields | marked) if marked else command
    if not isinstance(command, WritesText) or command.public:
        return command
    if isinstance(command, Set):
        return replace(command, secret=True) if rewords(command) else command
    is_a_hint = _secret_behind(getattr(command, command.name_field, None), fight)
    return replace(command, secret=True) if is_a_hint else command


def line_kept_secret(line: str, fight: Fight, scene: AnyScene) -> Command | None:
    """As `still_secret`, for a typed line. Raises `Refusal` if the command has no way to keep its text secret."""
    kind = fight.rules.verbs.get(parser.first_word(line))
    if kind is None or not (kind.name_field or kind is Set):
        return None
    command = parser.parse(line, fight.rules, scene).respelt(scene)
    if isinstance(command, WritesText):
        if command.secret or command.public:
            return None
        if _leads_on_from_a_secret(command, fight, scene):
            return replace(command, secret=True)
        return None if (kept := still_secret(command, fight, scene)) == command else kept
    typed = getattr(command, command.name_field)
    if meant := _secret_behind(typed, fight):
        message = f"Did you mean the secret {quoted(meant)}? If {quoted(typed)} is new, add it first."
        raise Refusal(message, command.name_field)
    if _leads_on_from_a_secret(command, fight, scene):
        message = f"Players would read {quoted(typed)}. Add it first: zone {quote(typed)} secret, or public."
        raise Refusal(message, command.name_field)
    return None


def _leads_on_from_a_secret(command: Command, fight: Fight, scene: AnyScene) -> bool:
    """Whether it takes someone from a secret place to a new one."""
    name, who = getattr(command, command.name_field, None), getattr(command, "who", ())
    movers = (scene[each] for each in (who if isinstance(who, tuple) else (who,)))
    texts = (text for each in movers for text in combatant_texts(fight.rules, each))
    return bool(name and any(text.secret and text.kind == "sheet" for text in texts) and _is_new(name, fight))


def _is_new(name: str, fight: Fight) -> bool:
    return fold(name) not in {*public_words(fight.rules, fight.encounter), *map(fold, _shared_secrets(fight))}


def _secret_behind(name: object, fight: Fight) -> str | None:
    """The secret that a new name would give away."""
    if not (name and isinstance(name, str)):
        return None
    meant = hinted_at(name, _shared_secrets(fight))
    return meant if meant and _is_new(name, fight) else None


def _marked_in(fields: Mapping[str, Any], scene: AnyScene) -> dict[str, str]:
    """The texts that end in a mark and that players could read, without it."""
    shown = (name for name, text in fields.items() if isinstance(text, str) and is_shown_field(scene.rules, name))
    return {name: bare for name in shown if (bare := without_mark(fields[name])) != fields[name]}


def _newly_marked(command: WritesText, scene: AnyScene) -> str:
    """The name that it gives, if that ends in a mark and nothing is really called so."""
    name: str = getattr(command, command.name_field, None) or ""
    is_new = has_mark(name) and all(fold(each.text) != fold(name) for each in texts_of(scene.rules, scene.freeze()))
    return name if is_new else ""


def with_marks_read(command: Command, scene: AnyScene) -> Command:
    """An order or a Zone that ends in "(secret)" is secret, in whichever box or file it was written."""

    def row(edit: RowEdit) -> RowEdit:
        marked = _marked_in(edit.fields, scene)
        return replace(edit, fields=edit.fields | marked, secret=True) if marked else edit

    def recruit(fields: dict[str, Any]) -> dict[str, Any]:
        marked = _marked_in(fields, scene)
        listed = [*fields.get("secret_texts", ()), *marked.values()]
        return fields | marked | {"secret_texts": listed} if marked else fields

    match command:
        case Set(public=False) if marked := _marked_in(command.fields, scene):
            return replace(command, fields=command.fields | marked, secret=True)
        case Add() if _marked_in(command.fields, scene):
            edit = RowEdit(command.fields | {"name": command.name}, count=command.count)
            return EditRows((row(edit),), command.title(scene))
        case EditRows():
            return replace(command, edits=tuple(map(row, command.edits)))
        case Enlist() if scene.rules.shown_texts != ():
            return command.with_newcomers(recruit)
        case WritesText(public=False) if name := _newly_marked(command, scene):
            return replace(command, secret=True, **{command.name_field: without_mark(name)})
    return command
