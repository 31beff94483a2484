"""The flat JSON state that `fracas show --json` and `fracas do --json` print."""

from typing import Any

from msgspec.structs import asdict

from tracker.commands.ending import ending_text
from tracker.engine.fight import Fight, Pending
from tracker.model.characters import character_keys
from tracker.model.records import to_plain
from tracker.ruleset.flat_sheet import flat_sheet
from tracker.scene.scene import AnyScene
from tracker.text.sentences import key_of


def _question(pending: Pending, scene: AnyScene) -> dict[str, Any]:
    question = pending.question
    options = [scene.name(who) for who in question.candidates] if question.kind == "names" else question.options
    return {
        "command": pending.command.verb,
        "kind": question.kind,
        "prompt": question.prompt,
        "who": None if question.who is None else scene.name(question.who),
        "options": [] if question.by_chance else list(options),
    }


def _as_json(value: Any) -> Any:
    """Tuples become lists, so that the state equals what a JSON reader makes of it."""
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    return [_as_json(item) for item in value] if isinstance(value, tuple | list) else value


def state_of(fight: Fight) -> dict[str, Any]:
    """The GM's whole view, with the same field names as `set`."""
    rules, scene = fight.rules, fight.scene()
    combatants, keys = [], character_keys(fight.history, fight.encounter)
    for each in scene:
        flat = flat_sheet(rules, scene, each.id)
        flat.setdefault("character", keys[each.id] if scene.team_of(each.id).players else None)
        combatants.append(flat)
    state = {
        "rules": rules.id,
        "title": fight.encounter.title,
        "pending": fight.pending and _question(fight.pending, scene),
        "table": rules.table_state(scene),
        "house_rules": {key_of(name): value for name, value in asdict(scene.house).items()},
        "teams": fight.encounter.teams,
        "combatants": combatants,
        "ending": ending_text(scene) or None,
    }
    return dict(_as_json(to_plain(state)))
