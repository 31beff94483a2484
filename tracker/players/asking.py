"""The open question, as it may be said aloud."""

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import LATER, involved
from tracker.engine.fight import Fight
from tracker.engine.so_far import up_to_its_question, with_health_of
from tracker.model.fields import references
from tracker.model.questions import Question
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene


def open_question(fight: Fight, scene: AnyScene) -> tuple[str, AnyScene]:
    """What a player is being asked, in words, and the scene to show with it. No words without a `public_question`."""
    if (asked := _asked(fight, scene)) is None:
        return "", scene
    question, so_far = asked
    words = fight.rules.question_for_players(scene, question.who, question) if question.who else ""
    return words, with_health_of(so_far, scene)


def public_question(fight: Fight, scene: AnyScene) -> Question | None:
    """What a player is being asked. None if it is the GM's question, or if it would tell of a secret."""
    asked = _asked(fight, scene)
    return asked[0] if asked else None


def _asked(fight: Fight, scene: AnyScene) -> tuple[Question, AnyScene] | None:
    """The public question, and the scene as the command has left it so far.

    The command is run again on `scene`, which has lost its secrets. A question that does not come up there
    too comes of someone hidden: "Ann, roll a d20" would announce the ambush.
    """
    pending = fight.pending
    who = pending.question.who if pending else None
    if pending is None or who is None or who not in scene or not scene.team_of(who).players:
        return None
    if isinstance(pending.command, Amend):
        in_sight = all(each in scene for each in (*involved(fight, pending.command.back), *references(pending.command)))
        # A later step that asks anew may be that of someone hidden.
        return (pending.question, scene) if in_sight and LATER not in pending.question.key else None
    asked = up_to_its_question(replace(pending, command=_on_those_in_sight(pending.command, scene)), scene)
    return asked if asked and (asked[0].key, asked[0].who) == (pending.question.key, who) else None


def _on_those_in_sight(command: Command, scene: AnyScene) -> Command:
    """A blast asks for a player's save whoever else is in it. Not asking would tell that someone hidden is."""
    lists = {name: value for name in command.target_fields if isinstance(value := getattr(command, name, None), tuple)}
    return replace(command, **{name: tuple(who for who in ids if who in scene) or ids for name, ids in lists.items()})
