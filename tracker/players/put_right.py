"""Telling the table that the last result was corrected, where its new words would pass for another blow."""

from msgspec.structs import replace

from tracker.engine.amendable import CORRECTED, is_reroll
from tracker.engine.fight import Fight
from tracker.model.player_layout import ResultLine, Span
from tracker.players.view import PlayerView, public_scene, public_text

PUT_RIGHT = "Corrected"


def with_correction_told(view: PlayerView, fight: Fight) -> PlayerView:
    """For the screen that showed the old words. The view itself is as if the result had been right at once."""
    history, step = fight.history, fight.history.to_undo
    if not (step and step.amends and view.lines) or is_reroll(step) or view.lines[0].text == CORRECTED:
        return view
    scene, replaced = public_scene(fight), history.versions_before(history.done - 1)[-1:]
    versions = (*(history.steps[at] for at in replaced), step)
    told = [tuple(filter(None, (public_text(line, scene) for line in each.log))) for each in versions]
    # A correction of what players could not read must not show.
    is_news = all(told) and told[0] != told[-1]
    return replace(view, lines=(ResultLine((Span(PUT_RIGHT),)), *view.lines)) if is_news else view
