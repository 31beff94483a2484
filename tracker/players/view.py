"""All that the player screen is given: a function of who is in sight, and of what was declared public."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.ending import ending_text
from tracker.engine.amendable import CORRECTED
from tracker.engine.fight import Fight
from tracker.engine.regained_turns import unplayed_turns
from tracker.model.encounter import AnyCombatant, Ending
from tracker.model.history import History, Step
from tracker.model.log import Figure, LogLine, health_gained
from tracker.model.player_layout import ResultLine, Span, Stage
from tracker.model.records import Record, Who
from tracker.model.reuse import KeptEach
from tracker.players.asking import open_question
from tracker.players.result import health_lines, result_lines
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field
from tracker.scene.disguises import IS_IN_TRUTH, public_group_names, public_team_names
from tracker.scene.gm_texts import without_texts
from tracker.scene.placement import dismiss
from tracker.scene.public_lines import has_any, wording
from tracker.scene.scene import AnyScene, mentioned

_MOST_HEALTH_LINES = 5
"""With more, the bars tell it better."""


class PlayerView(Record, frozen=True):
    """Fights that differ only in secrets give equal results."""

    rules: str
    title: str | None
    stage: Stage
    result: tuple[str, ...]
    """The public lines of the last step that had any."""
    lines: tuple[ResultLine, ...] = ()
    """The same lines for the screen, with their names, dice and cards."""
    question: str = ""
    """What a player is being asked."""
    ending: str = ""
    """How the fight ended, once the GM has finished it."""
    backdrop_hash: str | None = None


def public_scene(fight: Fight) -> AnyScene:
    """The scene without the hidden, notes and secret text, and with aliases for names and images."""
    rules, frame, scene = fight.rules, fight.encounter, fight.scene()
    scene.quiet = True
    if hidden := [each.id for each in scene if each.hidden]:
        dismiss(scene, hidden)
    teams, groups = public_team_names(frame), public_group_names(frame)
    places = [(each, teams[each.team], groups.get(each.id)) for each in scene]
    scene.recast(_public_records.of(places, lambda place: _public_record(rules, *place), rules))
    scene.table = without_texts(rules, scene.table, frame.secret_texts)
    scene.set_frame(
        title=None if frame.secret_title else frame.title,
        ending=Ending() if frame.ending and frame.ending.secret else frame.ending,
        teams=tuple(
            replace(team, name=teams[team.name], goal=None if team.secret_goal else team.goal, alias=None)
            for team in scene.frame.teams
            if team.name in teams
        ),
        color_order=_public_color_order(fight.scene(), teams),
        combatants=(),
        table=scene.table,
        last_numbers={},
        secret_texts=(),
        group_disguises=(),
    )
    return scene


def with_hidden(fight: Fight, ids: Collection[Who]) -> Fight:
    """For a view that does without them, although they are not hidden."""
    if not ids:
        return fight
    everyone = (replace(each, hidden=True) if each.id in ids else each for each in fight.encounter.combatants)
    return replace(fight, encounter=replace(fight.encounter, combatants=tuple(everyone)))


def _public_record(rules: AnyRuleSet, each: AnyCombatant, team: str | None, group: str | None) -> AnyCombatant:
    public = replace(
        each,
        name=each.alias or each.name,
        alias=None,
        notes=None,
        character=None,
        image_hash=each.alias_image_hash if each.alias else each.image_hash,
        alias_image_hash=None,
        team=team,
        group=group,
        conditions=each.conditions and tuple(condition for condition in each.conditions if not condition.secret),
        sheet=without_texts(rules, each.sheet, each.secret_texts),
        secret_texts=(),
    )
    # The very same record compares faster than an equal one.
    return each if public == each else public


_public_records = KeptEach[tuple[AnyCombatant, str | None, str | None], AnyCombatant]()


def _public_color_order(scene: AnyScene, in_sight: Mapping[str | None, str | None]) -> tuple[str | None, ...]:
    """Only the players' own teams keep a color while out of sight. Any other gap would betray a hidden team."""
    players = {team.name for team in scene.frame.teams if team.players}
    kept = (name for name in scene.teams_by_color() if name in in_sight or name in players)
    # No name holds a line break.
    return tuple(in_sight.get(name, f"\n{place}") for place, name in enumerate(kept))


def public_text(line: LogLine, scene: AnyScene, retracted: Iterable[str] = ()) -> str:
    """A log line as players may read it in a `public_scene`. Empty if they may not."""
    if not all(who in scene for who in mentioned(line.public)):
        return ""
    if any(has_any(words, retracted) for words in wording(line)):
        return ""
    words = []
    for part in line.public:
        if isinstance(part, Figure):
            words.append(part.text if scene.team_of(part.who).shown_health == "numbers" else "")
        else:
            words.append(part if isinstance(part, str) else scene.name(part))
    # Someone who has put the same disguise back on.
    return "" if len(words) == 2 and words[0] == words[1] + IS_IN_TRUTH else "".join(words)


def player_view(fight: Fight, out_of_turn: tuple[Who, ...] = ()) -> PlayerView:
    """`out_of_turn` are those whose exchange the GM has taken up early. It counts only if all of them are in sight."""
    scene = public_scene(fight)
    step, retracted, hurt = _last_results.find(fight.history, health_field(fight.rules))
    # A bar that has moved since would seem to be the work of that result.
    since = health_lines(scene, hurt) if hurt and step and step.is_fighting else ()
    told = [(line, text) for line in step.log if (text := public_text(line, scene, retracted))] if step else []
    lines = result_lines(scene, step, told) if step else ()
    if step and scene.frame.ending and _is_only_bookkeeping(step, scene):
        lines = ()
    preface = (ResultLine((Span(CORRECTED),)),) if step and lines and _is_overtaken(fight, step, scene) else ()
    untold = _untold_wounds(step, told, scene) if step and lines and not step.amends else ()
    # Such a correction tells none of its lines, so the bars that it has moved are named.
    if step and step.amends and [text for _, text in told] == [CORRECTED]:
        outcome = _few_health_lines(scene, _health_changed(step, health_field(fight.rules)))
    else:
        outcome = ()
    (question, so_far), pending = open_question(fight, scene), fight.pending
    is_wounded, scene = so_far is not scene and tuple(so_far) != tuple(scene), so_far
    asking = fight.rules.stage_while_asking(scene, pending.command, pending.question) if question and pending else None
    return PlayerView(
        fight.rules.id,
        scene.frame.title,
        asking or _stage(fight, scene, out_of_turn),
        tuple(line.text for line in lines),
        # Beside the question's own stage or wound, the last result would pass for part of it.
        ()
        if asking or is_wounded or len(since) > _MOST_HEALTH_LINES
        else since or (*preface, *untold, *lines, *outcome),
        question,
        ending_text(scene),
        scene.frame.backdrop_hash,
    )


def _untold_wounds(step: Step, told: Iterable[tuple[LogLine, str]], scene: AnyScene) -> tuple[ResultLine, ...]:
    """A hidden foe's blow has no public line, although what follows from it may have one."""
    hurt = {fact.who for line in step.log for fact in line.facts if fact.kind == "damage"}
    hurt -= {who for line, _ in told for who in health_gained(line.facts)}
    return _few_health_lines(scene, hurt & _health_changed(step, health_field(scene.rules))) if hurt else ()


def _few_health_lines(scene: AnyScene, changed: Collection[Who]) -> tuple[ResultLine, ...]:
    lines = health_lines(scene, changed)
    return lines if len(lines) <= _MOST_HEALTH_LINES else ()


def _is_only_bookkeeping(step: Step, scene: AnyScene) -> bool:
    """A correction or the end of a round that names nobody. It says nothing of how the fight ended."""
    names_nobody = not {who for line in step.log for who in mentioned(line.public)}
    return names_nobody and (bool(step.amends) or step.round != scene.rules.round(scene.table))


def _is_overtaken(fight: Fight, step: Step, scene: AnyScene) -> bool:
    """An amendment of a result after which players have seen others would pass for the latest event."""
    if not step.amends or any(line.public == (CORRECTED,) for line in step.log):
        return False
    history = fight.history
    place = next(place for place in reversed(range(history.done)) if history.steps[place] is step)
    first = history.first_version(place)
    between = (history.steps[at] for at in range(first, place) if history.first_version(at) != first)
    return any(public_text(line, scene) for each in between for line in each.log)


def _stage(fight: Fight, scene: AnyScene, out_of_turn: tuple[Who, ...]) -> Stage:
    if owed := [who for who in unplayed_turns(fight) if who in scene]:
        return fight.rules.stage_with_turns_back(scene, owed, out_of_turn)
    if out_of_turn and all(who in scene for who in out_of_turn):
        return fight.rules.stage_out_of_turn(scene, out_of_turn)
    return fight.rules.stage(scene)


class _LastResult(NamedTuple):
    step: Step | None = None
    retracted: frozenset[str] = frozenset()
    """The texts that the GM has made secret since."""
    hurt: frozenset[Who] = frozenset()
    """Those in sight whose health has changed since, without a public word."""


def _health_changed(step: Step, field: str | None) -> set[Who]:
    if field is None:
        return set()
    before = {each.id: getattr(each.sheet, field) for each in step.before.combatants if not each.hidden}
    return {
        each.id for each in step.after.combatants if each.id in before and before[each.id] != getattr(each.sheet, field)
    }


class _LastResults:
    """Finds the last step with public lines. It remembers its answers, so a long run of secret steps is read once."""

    _MOST = 16

    def __init__(self) -> None:
        # By id. Each step is held beside its answer, so that its id cannot pass to another.
        self._known: dict[int, tuple[Step, _LastResult]] = {}

    def find(self, history: History, health: str | None) -> _LastResult:
        newest, amended = None, False
        found, retracted, hurt = _LastResult()
        for step in history.in_force():
            newest, amended = newest or step, amended or bool(step.amends)
            # An amendment replaces a step that an older answer may rest on.
            if not amended and (known := self._known.get(id(step))):
                found, retracted, hurt = known[1].step, retracted | known[1].retracted, hurt | known[1].hurt
                break
            # Stop here even if these lines are now hidden, or an older result would look new.
            if step.kind == "restart" or any(line.public for line in step.log):
                found = step
                break
            retracted |= {line.retracts for line in step.log if line.retracts}
            hurt |= _health_changed(step, health)
        result = _LastResult(found, retracted, hurt)
        if newest:
            # Replaced whole, since the phones' thread asks too.
            self._known = dict([*self._known.items(), (id(newest), (newest, result))][-self._MOST :])
        return result


_last_results = _LastResults()
