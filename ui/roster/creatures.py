"""The creatures that a newcomer's name may mean, as it is typed."""

from tracker.commands.roster import Add
from tracker.library.typed_creatures import creature_typed, creatures_like, one_of
from tracker.scene.scene import AnyScene
from tracker.syntax.newcomer import read_newcomer
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.widgets.suggestions import Listed, Suggestion

_DESCRIBED = 50
"""Each summary builds a sheet, which is too slow for hundreds at every key."""


def creatures_for(session: Session, typed: str, team: str | None) -> Listed | None:
    from tracker.library.summary import summary_or_fault

    scene: AnyScene = session.scene
    try:
        add = read_newcomer(typed, session.rules, scene)
    except Refusal:
        return None
    add = Add(add.name, add.count, ({"team": team} if team else {}) | add.fields)
    found, meant = creatures_like(add, typed, scene), creature_typed(add, typed, scene)
    items = [
        Suggestion(
            each.name,
            summary_or_fault(session.rules, one_of(each))[:60] if place < _DESCRIBED else "",
            typed.replace(add.name, each.name, 1),
        )
        for place, each in enumerate(found)
    ]
    if meant in found:
        joins = f" to {add.fields['team']}" if add.fields.get("team") else ""
        return Listed(items, f"Adds this one{joins}. For a blank sheet, put the name in quotes.", found.index(meant))
    return Listed(items, "Up and Down choose. Any other name gets a blank sheet.")
