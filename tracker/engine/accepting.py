"""Taking up an amendment that a notice has offered."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amending import amended
from tracker.engine.consequences import retells_a_later_step
from tracker.engine.fight import Fight
from tracker.engine.merging import Clash
from tracker.scene.command import Command
from tracker.text.refusal import Refusal


def as_accepted(fight: Fight, offered: Command) -> Command:
    """The offer has said what it changes, so the GM is asked again only if a later step would come out differently."""
    if not isinstance(offered, Amend) or fight.encounter.ending:
        return offered
    forced = replace(offered, force=True)
    with suppress(Refusal):
        try:
            amended(fight, offered, (), Random(0))
        except Clash:
            after = amended(fight, forced, (), Random(0))
            return offered if after.pending or retells_a_later_step(after.history.past[-1]) else forced
    return offered
