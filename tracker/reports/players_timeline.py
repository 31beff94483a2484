"""The timeline as the players saw it. A step in which they saw nothing is not even counted."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.log import Fact, Figure, LogLine, health_gained
from tracker.model.records import Who
from tracker.players.view import public_scene, public_text
from tracker.reports.step_summary import Change, Standing, StepSummary, standing
from tracker.reports.timeline import (
    REFRESH,
    Timeline,
    TimelineCache,
    gather,
    is_cut_short,
    with_those_who_left,
)
from tracker.scene.disguises import public_team_names
from tracker.scene.portraits import Portraits
from tracker.scene.scene import AnyScene, mentioned


class PlayersKnowledge:
    """What the players may know of one fight, by the settings as they are now."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._beats = TimelineCache().beats(fight)
        self.scene: AnyScene = public_scene(_as_teams_are_known(with_those_who_left(fight, self._beats), fight))
        """Has those who were removed too, so that clearing away the fallen does not empty the story."""
        self.numbered = frozenset(filter(Portraits(self.scene).shows_numbers, self.scene.ids()))

    def timeline(self) -> Timeline:
        retracted = self._retracted_later()
        seen = (beat for beat in map(self._beat, self._beats, retracted) if beat.log or beat.changes or beat.spent)
        beats = tuple(seen if is_cut_short(self._fight.history) else dropwhile(lambda beat: not beat.fighting, seen))
        now = self._fight.scene()
        present = {who: self._standing(who, standing(now, who)) for who in now.ids()}
        members = {
            # Some of what the others took may be known, but not the sum.
            who: member if who in self.numbered else replace(member, tally=replace(member.tally, taken=0))
            for who, member in gather(beats, self.scene, present).items()
        }
        more = frozenset(who for each in zip(self._beats, retracted, strict=True) for who in self._dealt_more(*each))
        return Timeline(beats, members, dealt_more=more.union(self._suspects(beats)))

    def _suspects(self, beats: Sequence[StepSummary]) -> Iterator[Who]:
        """Foes who came into sight after a blow from nobody. It may have been theirs."""
        after_one = dropwhile(lambda beat: not any(map(is_from_nobody, beat.facts)), beats)
        newcomers = (each.who for beat in after_one for each in beat.changes if each.before is None)
        return (who for who in newcomers if not self.scene.team_of(who).players)

    def _dealt_more(self, beat: StepSummary, retracted: frozenset[str]) -> Iterator[Who]:
        """Whoever a public line shows, or names first, as dealing an amount that is withheld."""
        lines = [line for line in beat.log if public_text(line, self.scene, retracted)]
        named = {who for line in lines for who in mentioned(line.public)}
        for line in lines:
            withheld = {part.who for part in line.public if isinstance(part, Figure)} - self.numbered
            if withheld and not any(fact in beat.public_damage for fact in line.facts):
                dealers = {*line.public[:1], *(fact.by for fact in line.facts if fact.kind == "damage")}
                yield from (who for who in named - withheld if who in dealers)

    def _retracted_later(self) -> list[frozenset[str]]:
        """For each beat, the texts that the GM has made secret since."""
        since = [frozenset[str]()]
        for beat in reversed(self._beats[1:]):
            since.append(since[-1] | {line.retracts for line in beat.log if line.retracts})
        return since[::-1] if self._beats else []

    def _standing(self, who: Who, state: Standing | None) -> Standing | None:
        if state is None or state.hidden or who not in self.scene:
            return None
        return Standing(state.health if who in self.numbered else None, state.status)

    def _beat(self, beat: StepSummary, retracted: frozenset[str]) -> StepSummary:
        changes = (
            Change(each.who, self._standing(each.who, each.before), self._standing(each.who, each.after))
            for each in beat.changes
        )
        seen = tuple(change for change in changes if change.before != change.after)
        lines = [(line, public_text(line, self.scene, retracted)) for line in beat.log]
        named = {who for line, text in lines if text for who in mentioned(line.public)}
        told = [fact for line, text in lines if text for fact in self._public_facts(line, named, beat)]
        untold = [fact for line, text in lines if not text for fact in line.facts]
        # A Refresh can bring the health back to just where it was before an unseen blow.
        refreshed = {fact.who for fact in told if fact.cause == REFRESH and fact.amount} - {each.who for each in seen}
        unmoved = (Change(who, Standing(0, "up"), Standing(0, "up")) for who in refreshed)
        unexplained = list(_from_health_alone((*seen, *unmoved), told, untold))
        facts = (*told, *unexplained)
        log = tuple(map(LogLine, (*map(self._sentence, unexplained), *(text for _, text in lines if text))))
        fighting = bool(facts) or (beat.fighting and bool(log))
        spent = tuple(
            each
            for each in beat.spent
            if not each.hidden and each.who in self.scene and self.scene.team_of(each.who).players
        )
        counts = fighting and beat.counts_round
        return StepSummary("", beat.round, log, facts, seen, fighting, (), spent, counts, rebases=beat.rebases)

    def _sentence(self, fact: Fact) -> str:
        """A public sentence for a fact, so that the recap's story agrees with its table."""
        return f"{self.scene.name(fact.who)} is {'hurt for' if fact.kind == 'damage' else 'healed by'} {fact.amount}"

    def _public_facts(self, line: LogLine, named: set[Who], beat: StepSummary) -> Iterator[Fact]:
        for fact in line.facts:
            # A step that does not name the attacker does not give them away.
            by = fact.by if fact.by in named else None
            if fact.who in (self.numbered if fact.kind in ("damage", "heal") else self.scene):
                yield replace(fact, by=by)
            elif by is not None and fact.who in named and fact in beat.public_damage:
                yield fact
            elif fact.cause == REFRESH and fact.who in named:
                yield replace(fact, amount=0, by=by)


def is_from_nobody(fact: Fact) -> bool:
    return fact.kind == "damage" and fact.by is None and not fact.cause


def _as_teams_are_known(everyone: Fight, present: Fight) -> Fight:
    """Someone who has left must not bring back the true name of a team that players know by another."""
    names = public_team_names(present.encounter)
    teams = (
        team if names.get(team.name, team.name) == team.name else replace(team, alias=names[team.name])
        for team in everyone.encounter.teams
    )
    return replace(everyone, encounter=replace(everyone.encounter, teams=tuple(teams)))


def _from_health_alone(changes: tuple[Change, ...], told: list[Fact], untold: list[Fact]) -> Iterator[Fact]:
    """Damage and healing that no public line told, worked out from the health that players saw."""
    known = health_gained(told)
    for change in changes:
        if change.before and change.after and change.before.health is not None and change.after.health is not None:
            lost = change.before.health - change.after.health + known[change.who]
            fact = Fact("damage" if lost > 0 else "heal", change.who, abs(lost))
            if lost and any((each.kind, each.who) == (fact.kind, fact.who) for each in untold):
                yield fact
