"""Bringing back undone steps that a new one has dropped."""

from tracker.commands.history import Undo
from tracker.engine.fight import Fight
from tracker.engine.time_travel import all_redone
from tracker.text.refusal import Refusal
from ui.context.session import Session


def bring_back(session: Session, undone: Fight) -> None:
    """In place of what has been played since. `undone` is the fight in which they could still be redone."""
    from tracker.saves.versions import restore

    if (since := session.fight.history.done - undone.history.done) > 0 and not session.do(Undo(since)):
        return
    try:
        restore(session.engine, all_redone(undone), "The GM brings the undone steps back")
    except Refusal as refusal:
        session.refused.emit(refusal, None)
    session.catch_up()
