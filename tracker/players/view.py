"""All that the player screen is given, built field by field from what is public."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, pairwise

from msgspec.structs import replace

from tracker.commands.ending import ending_text
from tracker.engine.fight import Fight
from tracker.model.encounter import AnyCombatant, Team
from tracker.model.log import Figure, LogLine
from tracker.model.player_layout import ResultLine, Stage
from tracker.model.records import Record, Who
from tracker.players.asking import open_question
from tracker.players.blanking import NameBlanker
from tracker.players.result import result_lines
from tracker.scene.placement import dismiss, split_number
from tracker.scene.scene import AnyScene, mentioned


class PlayerView(Record, frozen=True):
    """Fights that differ only in secrets give equal results."""

    rules: str
    title: str | None
    stage: Stage
    result: tuple[str, ...]
    """The public lines of the last step that had any."""
    lines: tuple[ResultLine, ...] = ()
    """The same lines, with their names, dice and cards."""
    question: str = ""
    """What a player is being asked."""
    ending: str = ""
    """How the fight ended, once the GM has finished it."""


class PublicScene(AnyScene):
    """A scene that has lost its secrets."""

    blanker: NameBlanker


def public_scene(fight: Fight) -> PublicScene:
    """The scene without hidden combatants, true names and notes, nor any team, group or text that tells of them."""
    scene = PublicScene(fight.rules, fight.encounter)
    scene.quiet = True
    if hidden := _hidden(fight):
        dismiss(scene, hidden)
    blanker = scene.blanker = NameBlanker(_secret_names(fight), (each.alias or each.name for each in scene))
    teams, groups = _public_teams(scene, blanker), _public_groups(scene, blanker)
    scene.recast(
        replace(
            each,
            name=each.alias or each.name,
            alias=None,
            notes=None,
            image_hash=each.alias_image_hash if each.alias else each.image_hash,
            alias_image_hash=None,
            team=teams[each.team].name,
            group=groups.get(each.id),
            conditions=blanker.record(each.conditions),
            sheet=blanker.record(each.sheet),
        )
        for each in scene
    )
    scene.table = blanker.record(scene.table)
    title = blanker.record(scene.frame.title)
    if (ending := scene.frame.ending) and (ending.secret or blanker.record(ending) != ending):
        scene.set_frame(ending=replace(ending, text=None, secret=False))
    scene.set_frame(title=title, teams=tuple(teams.values()), combatants=(), table=scene.table, last_numbers={})
    return scene


def public_text(line: LogLine, scene: AnyScene) -> str:
    """A log line as players may read it in a `public_scene`. Empty if they may not."""
    if not all(who in scene for who in mentioned(line.public)):
        return ""
    blanker = scene.blanker if isinstance(scene, PublicScene) else NameBlanker()
    words = []
    for part in line.public:
        if isinstance(part, Figure):
            words.append(blanker.wording(part.text) if scene.team_of(part.who).shown_health == "numbers" else "")
        else:
            words.append(blanker.wording(part) if isinstance(part, str) else scene.name(part))
    return "".join(words)


def player_view(fight: Fight) -> PlayerView:
    scene = public_scene(fight)
    lines: tuple[ResultLine, ...] = ()
    for step in fight.history.in_force():
        # Stop here even if these lines are now hidden, or an older result would look new.
        if step.kind == "restart" or any(line.public for line in step.log):
            told = [(line, text) for line in step.log if (text := public_text(line, scene))]
            lines = result_lines(scene, step, told)
            break
    stage = _lingering_sides(fight, scene) or fight.rules.stage(scene)
    result = tuple(line.text for line in lines)
    return PlayerView(
        fight.rules.id, scene.frame.title, stage, result, lines, open_question(fight, scene), ending_text(scene)
    )


def _hidden(fight: Fight) -> frozenset[Who]:
    return frozenset(each.id for each in fight.encounter.combatants if each.hidden)


def _secret_names(fight: Fight) -> Iterator[str]:
    """Neither removing nor renaming someone gives their secret away, so past names count too."""
    versions: list[AnyCombatant] = []
    for step in fight.history.past:
        staying = step.after.order
        versions += [
            each
            for each in step.before.combatants
            if each.hidden or each.alias or (staying is not None and each.id not in staying)
        ]
    versions += fight.encounter.combatants
    latest = {each.id: each for each in versions}
    for each in versions:
        now = latest[each.id]
        if (each.hidden or each.alias) and (now.hidden or now.alias):
            yield each.name
    yield from (each.alias for each in latest.values() if each.hidden and each.alias)


def _public_teams(scene: AnyScene, blanker: NameBlanker) -> dict[str | None, Team]:
    """The teams with anyone in sight, by their true names. One whose name tells a secret is called after a member."""
    firsts = {each.team: each for each in reversed(tuple(scene))}
    taken = {team.name for team in scene.frame.teams if team.name in firsts}
    teams = {}
    for team in scene.frame.teams:
        if first := firsts.get(team.name):
            name = team.name
            if name and blanker.record(name) != name:
                side = f"{split_number(first.alias or first.name)[0]}’s side"
                label = next(free for n in count(1) if (free := f"{side} {n}" if n > 1 else side) not in taken)
                blanker.rename(name, label)
                taken.add(name := label)
            teams[team.name] = replace(team, name=name, goal=blanker.record(team.goal))
    return teams


def _public_groups(scene: AnyScene, blanker: NameBlanker) -> dict[Who, str]:
    """A group shows only with two visible members. Members with an alias are grouped by it, to hide the true name."""
    places = {}
    for each in scene:
        if each.group:
            telling = each.alias or blanker.record(each.group) != each.group
            places[each.id] = (each.team, split_number(each.alias or each.name)[0] if telling else each.group)
    sizes = Counter(places.values())
    return {who: place[1] for who, place in places.items() if sizes[place] > 1}


def _lingering_sides(fight: Fight, scene: PublicScene) -> Stage | None:
    """The last public fight's two sides, which stay on the screen while hidden combatants fight."""
    blank, hidden = fight.rules.table(), _hidden(fight)
    if not hidden or scene.table != blank:
        return None

    def in_public(table: Record) -> Record:
        trial = fight.scene()
        trial.quiet, trial.table = True, table
        fight.rules.forget(trial, hidden)
        return trial.table  # type: ignore[no-any-return]

    for table, earlier in pairwise(chain(_tables(fight), [blank])):
        if table == blank and (earlier == blank or in_public(earlier) != blank):
            break
        if (seen := in_public(table)) != blank:
            scene.table = scene.blanker.record(seen)
            stage, scene.table = fight.rules.stage(scene), blank
            return stage if stage.layout == "sides" else None
    return None


def _tables(fight: Fight) -> Iterator[Record]:
    """Each table from the present back, as far as a restart, or someone's leaving or hiding."""
    yield (table := fight.encounter.table)
    cast = fight.encounter.cast
    for step in reversed(fight.history.past):
        gone = (each.id not in cast or (cast[each.id].hidden and not each.hidden) for each in step.before.combatants)
        if step.kind == "restart" or any(gone):
            return
        if step.before.frame.table != table:
            yield (table := step.before.frame.table)
