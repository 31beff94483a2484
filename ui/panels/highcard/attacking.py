"""What dropping combatants on an opponent does in High card."""

from collections.abc import Sequence

from tracker.commands.roster import title_names
from tracker.games.highcard.commands import Combat, Support
from tracker.games.highcard.state import HighCardScene
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.sentences import counted


def plan_attack(scene: HighCardScene, ids: Sequence[Who], targets: Sequence[Who]) -> tuple[str, Command | None]:
    """A label and its command. They call combat or, during a count, join the side that the target is not on."""
    able = tuple(who for who in ids if not scene.sheet(who).object)
    if not able:
        return "An object never calls combat or supports.", None
    if not scene.table.counting:
        others = tuple(who for who in targets[1:] if not scene.sheet(who).object)
        sides = [
            scene.name(main) + f" with {counted(len(helpers), 'supporter')}" * bool(helpers)
            for main, helpers in ((able[0], able[1:]), (targets[0], others))
        ]
        return " calls combat on ".join(sides), Combat(able[0], targets[0], able[1:], others)
    mains = [side.main for side in scene.table.sides]
    opposed = next(filter(None, map(scene.table.side_of, targets)), None)
    joining = tuple(who for who in able if who not in mains)
    if opposed is None or not joining:
        return "A count is running. Resolve it first, or call it off.", None
    main = mains[opposed.main == mains[0]]
    verb = "supports" if len(joining) == 1 else "support"
    return f"{title_names(scene, joining)} {verb} {scene.name(main)}", Support(joining, main)
