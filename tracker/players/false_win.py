"""Players are shown a win once no foe is left in sight, since holding it back would tell of a hidden one."""

from tracker.engine.fight import Fight
from tracker.model.records import Who
from tracker.players.view import public_scene


def hidden_behind_a_win(fight: Fight) -> tuple[Who, ...]:
    """The hidden who are still up, if the fight seems decided to the players and is not."""
    scene, rules = fight.scene(), fight.rules
    lurking = tuple(each.id for each in scene if each.hidden and rules.glance(scene, each.id).status == "up")
    seems_won = lurking and not scene.frame.ending and rules.stage(public_scene(fight)).decided
    return lurking if seems_won and not rules.stage(scene).decided else ()
