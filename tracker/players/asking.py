"""The open question, as it may be said aloud."""

from random import Random

from tracker.commands.history import Amend
from tracker.engine.amendable import LATER, involved
from tracker.engine.fight import Fight
from tracker.model.fields import references
from tracker.model.questions import Question, ScriptedOracle, Unanswered
from tracker.ruleset.field_order import health_field
from tracker.scene.command import perform
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal


def open_question(fight: Fight, scene: AnyScene) -> tuple[str, AnyScene]:
    """What a player is being asked, in words, and the scene to show with it. No words without a `public_question`."""
    if (asked := _asked(fight, scene)) is None:
        return "", scene
    question, so_far = asked
    words = fight.rules.question_for_players(scene, question.who, question) if question.who else ""
    return words, _with_health_of(so_far, scene)


def public_question(fight: Fight, scene: AnyScene) -> Question | None:
    """What a player is being asked. None if it is the GM's question, or if it would tell of a secret."""
    asked = _asked(fight, scene)
    return asked[0] if asked else None


def _with_health_of(so_far: AnyScene, scene: AnyScene) -> AnyScene:
    """A player who is asked to roll against death has taken the blow, although its step is not made yet."""
    if (field := health_field(scene.rules)) is None:
        return scene
    struck = Scene(scene.rules, scene.freeze())
    for each in so_far:
        if each.id in struck and (health := getattr(each.sheet, field)) != getattr(struck.sheet(each.id), field):
            struck.update(each.id, **{field: health})
    return struck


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
    # A fixed seed, so that one fight always gives one view.
    trial = Scene(fight.rules, scene.freeze(), ScriptedOracle(pending.command.rolls, pending.answers, Random(0)))
    trial.quiet = True
    try:
        perform(pending.command, trial)
    except Unanswered as stop:
        if (stop.question.key, stop.question.who) == (pending.question.key, who):
            return stop.question, trial
    except (Refusal, LookupError):
        pass
    return None
