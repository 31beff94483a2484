"""A newcomer as it is typed into a name box: `Ann`, `6 Goon`, or `Boss body=14`."""

import re

from tracker.commands.roster import Add
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.syntax.name_secrets import split_secrets
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from tracker.text.tokens import quote

_TYPED = re.compile(r"(?:(?P<count>[1-9][0-9]*) ?[x×]? +(?=\S))?(?P<name>.*?)(?P<fields> +[^\W\d][\w-]*=.*)?")


def _is_a_command(text: str, rules: AnyRuleSet, scene: AnyScene) -> bool:
    """A verb in small letters, and more that fits it. "Team Leader" and "shield guardian" are names."""
    verb, _, rest = text.partition(" ")
    if not rest or verb not in rules.verbs:
        return False
    try:
        parser.parse(text, rules, scene)
    except Refusal:
        return verb == Add.verb
    return True


def _name_and_secrets(text: str) -> str:
    """As words of a line."""
    if re.fullmatch(r'"[^"]+"', text):
        return text
    name, fields = split_secrets(text)
    alias = f" alias={quote(fields['alias'])}" if "alias" in fields else ""
    return (name if re.fullmatch(r'"[^"]+"', name) else quote(name)) + alias + " hidden=yes" * ("hidden" in fields)


def read_newcomer(text: str, rules: AnyRuleSet, scene: AnyScene) -> Add:
    """`1 Boss` is just Boss, with no number and no group. Raises `Refusal`."""
    text = text.strip()
    if _is_a_command(text, rules, scene):
        if not text.startswith(f"{Add.verb} "):
            raise Refusal(f"{quoted(text)} is a command: press Ctrl+K first. Or put a name in quotes.", "name")
        text = text.removeprefix(Add.verb).strip()
    typed = _TYPED.fullmatch(text)
    if typed is None or not typed["name"]:
        raise Refusal("Type a name, or a number and a name, as in 8 Thug.", "name")
    count = f" count={typed['count']}" if typed["count"] not in (None, "1") else ""
    name = _name_and_secrets(typed["name"])
    add = parser.parse(f"add {name}{count}{typed['fields'] or ''}", rules, scene)
    assert isinstance(add, Add)
    return add
