"""The mark that each side has in the roster."""

from tracker.games.highcard.state import HighCardScene, Side
from tracker.model.gm_summary import Chip
from tracker.model.records import Who

SIDE_MARKS: tuple[Chip, Chip] = (
    Chip("sword", "Calls combat", "accent", "Main combatant, who calls combat"),
    Chip("shield", "Is pointed at", "guard", "Main combatant, who is pointed at"),
)


def side_mark(scene: HighCardScene, side: Side, place: int, who: Who) -> Chip:
    """`place` is 0 for the side that calls combat. The icon and the words tell the sides apart, as well as the tone."""
    mark, main = SIDE_MARKS[place], scene.name(side.main)
    return mark if who == side.main else Chip(mark.icon, f"for {main}", mark.tone, f"Supports {main}")
