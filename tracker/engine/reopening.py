"""Fighting on after a rest. The fight had not ended after all, so nobody has had the time for one."""

from tracker.commands.ending import WITHOUT_THE_REST, is_rest
from tracker.engine.amendable import aftermath
from tracker.engine.fight import Fight
from tracker.engine.playing_again import reopen_unrested
from tracker.engine.playing_on import PlayingOn, stretch_start


def reopened_without_the_rest(fight: Fight) -> Fight | None:
    """None if no rest has followed the finish."""
    history = fight.history
    places = [place for place in aftermath(fight) if is_rest(history.steps[place])]
    if not places:
        return None
    # A correction since then has changed what the rest mended.
    played = PlayingOn(fight).play(stretch_start(history, places[0]), history.done)
    scene = reopen_unrested(fight.rules, fight.encounter, [each for each in played if each.place in places])
    return fight.then(scene.freeze(), WITHOUT_THE_REST, tuple(scene.log))
