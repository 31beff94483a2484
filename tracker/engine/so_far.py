"""The health that an open question has left so far. Whoever is asked to roll against death has taken the blow."""

from random import Random
from typing import cast

from tracker.commands.history import Amend
from tracker.engine.fight import Fight, Pending
from tracker.model.questions import Question, ScriptedOracle, Unanswered
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field
from tracker.scene.command import perform
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal


def up_to_its_question(pending: Pending, scene: AnyScene) -> tuple[Question, AnyScene] | None:
    """What the command asks on `scene`, if anything, and a copy of the scene as it has left it by then."""
    # A fixed seed, so that one fight always gives one view.
    trial = Scene(scene.rules, scene.freeze(), ScriptedOracle(pending.command.rolls, pending.answers, Random(0)))
    trial.quiet = True
    try:
        perform(pending.command, trial)
    except Unanswered as stop:
        return stop.question, trial
    except (Refusal, LookupError):
        pass
    return None


def with_health_of(so_far: AnyScene, scene: AnyScene) -> AnyScene:
    if (field := health_field(scene.rules)) is None:
        return scene
    struck = Scene(scene.rules, scene.freeze())
    names = (field, *cast(AnyRuleSet, scene.rules).so_far_fields)
    for each in (each for each in so_far if each.id in struck):
        was = struck.sheet(each.id)
        if changes := {name: now for name in names if (now := getattr(each.sheet, name)) != getattr(was, name)}:
            struck.update(each.id, **changes)
    return struck


def scene_so_far(fight: Fight, scene: AnyScene) -> AnyScene:
    """`scene` is the fight's own."""
    pending = fight.pending
    asked = up_to_its_question(pending, scene) if pending and not isinstance(pending.command, Amend) else None
    return fight.rules.scene_while_asking(with_health_of(asked[1], scene), asked[0]) if asked else scene
