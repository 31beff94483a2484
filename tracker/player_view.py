"""All that the player screen is given, built field by field from what is public."""

from msgspec.structs import replace

from tracker.fight import Fight
from tracker.lineup import dismiss
from tracker.log import Figure, LogLine
from tracker.records import Record
from tracker.scene import AnyScene, mentioned
from tracker.stage import Stage


class PlayerView(Record, frozen=True):
    """Changing a secret leaves it equal."""

    rules: str
    title: str | None
    stage: Stage
    result: tuple[str, ...]
    """The public lines of the last step that had any."""


def public_scene(fight: Fight) -> AnyScene:
    """The scene without its hidden combatants, true names and notes, so that no rule set can show them."""
    scene = fight.scene()
    scene.quiet = True
    if hidden := [each.id for each in scene if each.hidden]:
        dismiss(scene, hidden)
    for each in scene:
        scene.put(replace(each, name=each.alias or each.name, alias=None, notes=None))
    return scene


def public_text(line: LogLine, scene: AnyScene) -> str:
    """A log line as players may read it in a `public_scene`. Empty if they may not."""
    if not all(who in scene for who in mentioned(line.public)):
        return ""
    words = []
    for part in line.public:
        if isinstance(part, Figure):
            words.append(part.text if scene.team_of(part.who).shown_health == "numbers" else "")
        else:
            words.append(part if isinstance(part, str) else scene.name(part))
    return "".join(words)


def player_view(fight: Fight) -> PlayerView:
    scene = public_scene(fight)
    result: tuple[str, ...] = ()
    for step in reversed(fight.history.past):
        result = tuple(filter(None, (public_text(line, scene) for line in step.log)))
        if result or step.kind == "restart":
            break
    return PlayerView(fight.rules.id, fight.encounter.title, fight.rules.stage(scene), result)
