"""A report, as plain text in records. Each format only sets it, so none of them can add a secret."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby, pairwise

from msgspec.structs import replace

from tracker.commands.ending import ending_text
from tracker.engine.fight import Fight
from tracker.model.fields import value_of
from tracker.model.log import LogLine, health_gained
from tracker.model.records import Record, Who
from tracker.players.view import public_scene
from tracker.reports.aftermath import without_the_rest
from tracker.reports.amended_log import with_amendments_told
from tracker.reports.charts import Chart, for_a_report
from tracker.reports.players_timeline import PlayersKnowledge, is_from_nobody
from tracker.reports.step_summary import StepSummary
from tracker.reports.summary import Cost, costs, highlights
from tracker.reports.timeline import Member, Timeline, TimelineCache, is_cut_short, with_those_who_left
from tracker.scene.field_text import spell_value
from tracker.scene.gm_texts import holds
from tracker.scene.portraits import Portraits
from tracker.scene.scene import AnyScene
from tracker.scene.secret_review import REMEDIES
from tracker.text.secret_mark import marked_if
from tracker.text.sentences import as_a_sentence, counted, listing

ONLY_WHAT_WAS_SEEN = "Damage is counted only where the table could see how much it was."
PAST_ZERO = "Dealt and Taken include what went past 0 HP"
REFRESHED = "Health includes what an Emergency Refresh gave back"
EDITED = "Health includes changes that were neither damage nor healing"
WITHHELD = "–"
UNTITLED = "The fight"
GOES_ON = "The fight goes on"
_MOST_FACES = 8
_TROUBLES = ("fire", "bad")


class ColumnHeading(Record, frozen=True):
    text: str
    numeric: bool = False


class TeamTable(Record, frozen=True):
    """One team's. Each row starts with a name, and ends with how they ended."""

    team: str
    color: int
    headings: tuple[ColumnHeading, ...]
    rows: tuple[tuple[str, ...], ...]
    image_hashes: tuple[str | None, ...] = ()
    """One for each row."""


class Chapter(Record, frozen=True):
    """A round, or the whole story in a game without rounds, which has no title."""

    title: str
    lines: tuple[tuple[str, str], ...]
    """Each sentence, and its arithmetic."""
    preparing: frozenset[int] = frozenset()
    """The places of the lines that only lead up to a result, as setting a card does."""

    def passages(self) -> Iterator[tuple[bool, list[tuple[str, str]]]]:
        """The lines in runs, each with whether it is to be folded."""
        for preparing, run in groupby(enumerate(self.lines), lambda item: item[0] in self.preparing):
            lines = [line for _, line in run]
            yield preparing and len(lines) > 1, lines


class Face(Record, frozen=True):
    """One of the party, as page one shows them."""

    name: str
    state: str
    image_hash: str | None = None


class Report(Record, frozen=True):
    title: str
    subtitle: str
    remarks: tuple[str, ...]
    tables: tuple[TeamTable, ...]
    charts: tuple[Chart, ...]
    story: tuple[Chapter, ...]
    notes: tuple[tuple[str, str], ...] = ()
    outcome: str = ""
    costs: tuple[Cost, ...] = ()
    highlights: tuple[str, ...] = ()
    party: tuple[Face, ...] = ()
    fights: "tuple[Report, ...]" = ()
    """In a campaign's recap, the head of each fight's report."""


Columns = dict[ColumnHeading, Callable[[Who], str]]


def gm_report(fight: Fight, name: str) -> Report:
    """Everything. `name` is the title if the encounter has none."""
    return gm_account(fight, name)[0]


def players_report(fight: Fight) -> Report:
    """Only what the player screen may show. Fights that differ only in secrets give equal results."""
    return players_account(fight)[0]


def gm_account(fight: Fight, name: str) -> tuple[Report, Timeline]:
    """The GM's report, and the timeline that it tells."""
    fight = without_the_rest(fight)
    timeline, scene = TimelineCache().timeline(fight), fight.scene()
    everyone = with_those_who_left(fight, timeline.beats).scene()
    members = timeline.members

    def health(who: Who) -> str:
        known = None if members[who].gone else fight.rules.glance(scene, who).health
        return f"{known[0]}/{known[1]}" if known else ""

    def ending(who: Who) -> str:
        states = [] if members[who].gone else _troubles(scene, who)
        conditions = (marked_if(each.secret, each.text) for each in everyone[who].conditions)
        hidden = ["hidden"] if everyone[who].hidden else []
        return _ending(members[who], [*states, *conditions, *hidden])

    columns: Columns = {
        ColumnHeading("Name"): lambda who: members[who].name,
        ColumnHeading("Known as"): lambda who: everyone[who].alias or "",
        **_sheet_columns(scene),
        **_tally_columns(timeline, frozenset(members)),
        ColumnHeading("Health"): health,
        ColumnHeading("Ended"): ending,
    }
    notes = tuple((each.name, each.notes) for each in everyone if each.notes)
    title = fight.encounter.title or name or fight.rules.title
    report = _report(fight, scene, everyone, timeline, title, "The GM's report", columns, ())
    story = _story(with_amendments_told(fight, timeline), fold=True)
    return replace(report, notes=notes, story=story, remarks=report.remarks + _health_remarks(timeline)), timeline


def players_account(fight: Fight) -> tuple[Report, Timeline]:
    """The players' recap, and the timeline that it tells."""
    fight = without_the_rest(fight)
    audience = PlayersKnowledge(fight)
    timeline, portraits = audience.timeline(), Portraits(audience.scene)
    members = timeline.members

    def health(who: Who) -> str:
        shown = None if members[who].gone else portraits.of(who).health
        return "" if shown is None else shown.text or f"about {shown.fraction or 0:.0%}"

    def ending(who: Who) -> str:
        return _ending(members[who], [] if members[who].gone else [chip.text for chip in portraits.of(who).chips])

    tallies = _tally_columns(timeline, audience.numbered)
    columns: Columns = {
        ColumnHeading("Name"): lambda who: members[who].name,
        **tallies,
        ColumnHeading("Health"): health,
        ColumnHeading("Ended"): ending,
    }
    partial = ColumnHeading("Dealt", True) in tallies and audience.numbered != frozenset(members)
    remarks = (ONLY_WHAT_WAS_SEEN,) * partial
    if any(each.tally.dealt for each in members.values()) and any(
        is_from_nobody(f) for b in timeline.beats for f in b.facts
    ):
        remarks += ("Dealt leaves out the damage that was announced without a dealer.",)
    title = audience.scene.frame.title or UNTITLED
    report = _report(
        fight,
        public_scene(fight),
        audience.scene,
        timeline,
        title,
        "The players' recap",
        columns,
        remarks + _health_remarks(timeline),
    )
    return report, timeline


def _health_remarks(timeline: Timeline) -> tuple[str, ...]:
    """Without them, Taken and Healed would not lead to Health."""
    members, remarks = timeline.members, []
    refreshed = {who: sum(amount for _, amount in each.refreshes) for who, each in members.items()}
    edited = {who: _health_edited(timeline, who) for who in members}
    for words, amounts, form in (
        (PAST_ZERO, _past_zero(timeline), ","),
        (REFRESHED, refreshed, ","),
        (EDITED, edited, "+,"),
    ):
        numbers = {who: format(amount, form).replace("-", "−") for who, amount in amounts.items() if amount}
        if told := [f"{number} for {members[who].name}" for who, number in numbers.items()]:
            remarks.append(f"{words}: {listing(told, most=6)}.")
    return tuple(remarks)


def _health_edited(timeline: Timeline, who: Who) -> int:
    return sum(
        now - was
        for (_, was), (time, now) in pairwise(timeline.members[who].health)
        if was is not None and now is not None and who not in health_gained(timeline.beats[time - 1].facts)
    )


def _past_zero(timeline: Timeline) -> dict[Who, int]:
    excess = Counter[Who]()
    health = {who: member.health[0][1] for who, member in timeline.members.items() if member.health}
    for beat in timeline.beats:
        gains = health_gained(beat.facts)
        were = {who: health.get(who) for who in gains}
        were |= {change.who: change.before.health for change in beat.changes if change.before}
        health |= {change.who: change.after.health for change in beat.changes if change.after}
        # An Emergency Refresh comes in the same step as the blow.
        healed = {fact.who for fact in beat.facts if fact.kind == "heal"}
        for who, gained in gains.items():
            if (now := health.get(who)) == 0 or (now and who in healed):
                excess[who] += max(0, now - gained - (were[who] or 0))
    return excess


def _ending(member: Member, more: list[str]) -> str:
    status = [] if member.gone and member.status == "up" else ["standing" if member.status == "up" else member.status]
    told = [*status, *(["removed"] if member.gone else []), *filter(None, more)]
    words = ", ".join({each.casefold(): each for each in told}.values())
    return as_a_sentence(words)


def _troubles(scene: AnyScene, who: Who) -> list[str]:
    """The roster's warning chips, such as "on fire 4"."""
    columns = (each for each in scene.rules.columns if each.style == "chip" and each.tone in _TROUBLES)
    numbers = [f"{each.title.lower()} {value}" for each in columns if (value := value_of(scene[who], each.field))]
    return numbers + [chip.meaning for chip in scene.rules.glance(scene, who).chips if chip.tone in _TROUBLES]


def _sheet_columns(scene: AnyScene) -> Columns:
    """The roster's columns of cards and words, such as a rank or an order."""

    def cell(name: str) -> Callable[[Who], str]:
        field = scene.rules.fields[name]

        def text(who: Who) -> str:
            words = spell_value(field, value_of(scene[who], name), scene) if who in scene else ""
            return words and marked_if(holds(scene[who].secret_texts, words), words)

        return text

    return {
        ColumnHeading(each.title): cell(each.field) for each in scene.rules.columns if each.style in ("card", "text")
    }


def _tally_columns(timeline: Timeline, numbered: frozenset[Who]) -> Columns:
    members = timeline.members
    secretive = {each.team for who, each in members.items() if who not in numbered}

    def dealt(who: Who) -> str:
        amount = members[who].tally.dealt
        # The table has seen all that its own heroes did, so one who never struck has dealt 0.
        idle = members[who].players and who not in timeline.dealt_more
        if not (amount or idle) and (who in timeline.dealt_more or secretive - {members[who].team}):
            return WITHHELD
        return f"at least {amount}" if amount and who in timeline.dealt_more else str(amount)

    def count(measure: str, among: frozenset[Who]) -> Callable[[Who], str]:
        return lambda who: str(getattr(members[who].tally, measure)) if who in among else WITHHELD

    tallies = [each.tally for each in members.values()]
    columns: Columns = {}
    if any(each.health or each.tally.taken or each.tally.dealt for each in members.values()):
        columns |= {ColumnHeading("Dealt", True): dealt, ColumnHeading("Taken", True): count("taken", numbered)}
    if any(tally.healed for tally in tallies):
        columns[ColumnHeading("Healed", True)] = count("healed", numbered)
    if any(tally.felled for tally in tallies):
        columns[ColumnHeading("Felled", True)] = count("felled", frozenset(members))
    if any(tally.wins or tally.draws or tally.losses for tally in tallies):
        for title, measure in (("Won", "wins"), ("Drawn", "draws"), ("Lost", "losses")):
            columns[ColumnHeading(title, True)] = count(measure, frozenset(members))
    return columns


def _tables(cast: AnyScene, members: Mapping[Who, Member], columns: Columns) -> tuple[TeamTable, ...]:
    cells = {heading: {who: cell(who) for who in members} for heading, cell in columns.items()}
    filled = {heading: column for heading, column in cells.items() if any(column.values())}
    return tuple(
        TeamTable(
            team,
            color,
            tuple(filled),
            tuple(tuple(column[who] for column in filled.values()) for who in ids),
            tuple(cast[who].image_hash for who in ids),
        )
        for (team, color), teammates in groupby(members, lambda who: (members[who].team, members[who].color))
        for ids in [list(teammates)]
    )


def _story(timeline: Timeline, fold: bool) -> tuple[Chapter, ...]:
    last = max(timeline.rounds, default=0)

    def title(beat: StepSummary) -> str:
        if not beat.round:
            return ""
        return f"After round {last}" if beat.round > last > 0 else f"Round {beat.round}"

    chapters = []
    for name, beats in groupby((beat for beat in timeline.beats if beat.log), title):
        lines = [(line, fold and beat.fighting) for beat in beats for line in beat.log]
        bare = (n for n, (line, may) in enumerate(lines) if may and not (line.detail or line.public or line.facts))
        chapters.append(Chapter(name, tuple((line.text, _working(line)) for line, _ in lines), frozenset(bare)))
    return tuple(chapters)


def _working(line: LogLine) -> str:
    """Without advice on what to type, which is of no use on paper."""
    return "" if line.detail in REMEDIES.values() else line.detail


def _party(cast: AnyScene, members: Mapping[Who, Member], columns: Columns) -> tuple[Face, ...]:
    party = [who for who, member in members.items() if member.players]
    if len(party) > _MOST_FACES:
        return ()

    def state(who: Who) -> str:
        member = members[who]
        if member.status != "up":
            return member.status.capitalize()
        tally = member.tally
        drawn = f", drew {tally.draws}" * bool(tally.draws)
        record = f"won {tally.wins}{drawn}, lost {tally.losses}" if tally.wins or tally.draws or tally.losses else ""
        return columns[ColumnHeading("Health")](who) or record

    return tuple(Face(members[who].name, state(who), cast[who].image_hash) for who in party)


def _report(
    fight: Fight,
    present: AnyScene,
    cast: AnyScene,
    timeline: Timeline,
    title: str,
    version: str,
    columns: Columns,
    remarks: tuple[str, ...],
) -> Report:
    """`cast` has those who were removed too."""
    story, rounds = _story(timeline, fold=False), timeline.rounds
    facts = [version, fight.rules.title, counted(len(timeline.members), "combatant")]
    if rounds:
        facts.append(counted(len(rounds), "round"))
    if is_cut_short(fight.history):
        remarks += ("The fight's earliest steps are no longer kept, and are not counted.",)
    if any(sum(fact.kind == "win" for fact in beat.facts) > 1 for beat in timeline.beats):
        remarks += ("Won counts for supporters too. A team's fights are those of its main combatants.",)
    if not story:
        remarks += ("Nothing has happened yet.",)
    # A chart would otherwise name a round in which only the finish took place.
    beats = tuple(beat if beat.round in rounds else replace(beat, round=None) for beat in timeline.beats)
    charts = for_a_report(replace(timeline, beats=beats))
    tables = _tables(cast, timeline.members, columns)
    report = Report(title, " · ".join(facts), remarks, tables, charts, story, outcome=ending_text(present))
    if not story:
        return report
    return replace(
        report,
        outcome=report.outcome or fight.rules.decided_as(present) or GOES_ON,
        costs=costs(timeline),
        highlights=highlights(timeline),
        party=_party(cast, timeline.members, columns),
    )
