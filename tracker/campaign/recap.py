"""A campaign's recap: its played fights in brief, and what they add up to."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.campaign.folder import Campaign
from tracker.campaign.progress import chapters, played_fights
from tracker.engine.fight import Fight
from tracker.model.characters import character_keys
from tracker.reports.charts import MOST_ROWS, BarChart, BarRow
from tracker.reports.report import (
    ONLY_WHAT_WAS_SEEN,
    PAST_ZERO,
    REFRESHED,
    UNTITLED,
    WITHHELD,
    ColumnHeading,
    Report,
    TeamTable,
    gm_account,
    players_account,
)
from tracker.reports.summary import lasting_costs
from tracker.reports.timeline import Member, Timeline
from tracker.text.sentences import counted, listing

_CHARTS = {"Damage that the party took": ("Taken",), "The party's wins and losses": ("Won", "Lost")}
_MEASURES = {"Dealt": "dealt", "Taken": "taken", "Felled": "felled", "Won": "wins", "Drawn": "draws", "Lost": "losses"}


class _Career:
    """One character, through all their fights."""

    def __init__(self) -> None:
        self.fights: list[Member] = []
        self.image_hash: str | None = None
        self.dealt_more = False
        self.ended = ""

    def total(self, measure: str) -> int:
        return sum(getattr(each.tally, measure) for each in self.fights)

    def cell(self, measure: str) -> str:
        total = self.total(measure)
        if measure == "dealt" and self.dealt_more:
            return f"at least {total}" if total else WITHHELD
        return WITHHELD if measure == "taken" and not any(each.health for each in self.fights) else str(total)


def campaign_recap(campaign: Campaign, players: bool = False) -> Report:
    """The players' is made from their recaps alone, and has neither notes nor the names of files. Raises `Refusal`."""
    every, record = chapters(campaign), campaign.record
    heads, timelines, careers = [], [], dict[str, _Career]()
    noted: list[str] = []
    for number, (name, fight) in enumerate(played_fights(campaign), 1):
        report, timeline = players_account(fight) if players else gm_account(fight, name)
        title = f"Fight {number}" if report.title == UNTITLED else f"{number}. {report.title}"
        size = [counted(len(timeline.members), "combatant")]
        size += [counted(len(timeline.rounds), "round")] * bool(timeline.rounds)
        brief = Report(title, " · ".join(size), (), (), (), ())
        heads.append(replace(brief, outcome=report.outcome, costs=report.costs, highlights=report.highlights))
        timelines.append(timeline)
        noted += report.remarks
        _follow(careers, fight, report, timeline, players)
    facts = ["The players' recap" if players else "The GM's report", campaign.rules.title, counted(len(heads), "fight")]
    if rounds := sum(len(each.rounds) for each in timelines):
        facts.append(counted(rounds, "round"))
    remarks = [] if heads else ["No fight has been finished yet."]
    general = (ONLY_WHAT_WAS_SEEN, f"{PAST_ZERO}.", f"{REFRESHED}.")
    remarks += [each for each in general if any(n.startswith(each[:-1]) for n in noted)]
    if not players and (unreadable := [each.name for each in every if each.status == "unreadable"]):
        remarks.append(f"{listing(unreadable)} could not be read, and is left out.")
    party = [replace(each, name=career.fights[-1].name) for career in careers.values() for each in career.fights]
    return Report(
        record.title,
        " · ".join(facts),
        tuple(remarks),
        (_table(list(careers.values())),) if careers else (),
        tuple(_charts([each.title for each in heads], timelines)),
        (),
        () if players else tuple((f"{each.day.day} {each.day:%B %Y}", each.notes) for each in record.evenings),
        costs=tuple(lasting_costs(party)),
        fights=tuple(heads),
    )


def _follow(careers: dict[str, _Career], fight: Fight, report: Report, timeline: Timeline, players: bool) -> None:
    keys, cast = character_keys(fight.history, fight.encounter), fight.encounter.cast
    endings = (row[-1] for table in report.tables for row in table.rows)
    for (who, member), ended in zip(timeline.members.items(), endings, strict=True):
        if member.players:
            each = cast.get(who)
            # To join an alias to its character's other fights would give them away.
            disguised = bool(players and each and each.alias)
            career = careers.setdefault(f"\n{member.name}" if disguised or not each else keys[who], _Career())
            career.fights.append(member)
            career.ended = ended
            career.dealt_more |= who in timeline.dealt_more
            if each:
                career.image_hash = each.alias_image_hash if disguised else each.image_hash


def _table(careers: Sequence[_Career]) -> TeamTable:
    measures = {title: name for title, name in _MEASURES.items() if any(each.total(name) for each in careers)}
    # Where wins are counted, one encounter holds many fights.
    played = "Encounters" if measures.keys() & {"Won", "Drawn", "Lost"} else "Fights"
    numbers = (ColumnHeading(title, True) for title in (played, *measures, "Falls"))
    rows = tuple(
        (
            last.name,
            str(len(career.fights)),
            *map(career.cell, measures.values()),
            str(sum(len(each.falls) for each in career.fights)),
            career.ended,
        )
        for career in careers
        for last in career.fights[-1:]
    )
    headings = (ColumnHeading("Name"), *numbers, ColumnHeading("Ended"))
    return TeamTable("The party", careers[0].fights[-1].color, headings, rows, tuple(c.image_hash for c in careers))


def _charts(titles: Sequence[str], timelines: Sequence[Timeline]) -> Iterator[BarChart]:
    parties = [[member for member in each.members.values() if member.players] for each in timelines]
    for title, measures in _CHARTS.items():
        rows = tuple(
            BarRow(name, party[0].color, tuple(sum(getattr(m.tally, _MEASURES[n]) for m in party) for n in measures))
            for name, party in zip(titles, parties, strict=True)
            if party
        )[-MOST_ROWS:]
        if len(rows) > 1 and any(any(row.values) for row in rows):
            yield BarChart(
                f"{title} in the last {len(rows)} fights" if len(titles) > MOST_ROWS else title, measures, rows
            )
