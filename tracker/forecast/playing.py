"""Playing one fight to its end. A fight's dice depend only on the plan's seed and its own number."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from tracker.engine.fight import Pending
from tracker.forecast.plan import ForecastPlan
from tracker.forecast.tactics import tactics_of
from tracker.forecast.tally import MOST_ROUNDS, Ending, ForecastTally
from tracker.model.gm_summary import Reserve
from tracker.model.questions import Question, ScriptedOracle, Unanswered, Value
from tracker.model.records import Who
from tracker.scene.command import Command, perform
from tracker.text.refusal import Forbidden, Refusal

_REVIEW_EVERY = 5
# Added to the harm done so far, so that a few unlucky rounds do not pass for a fight that is too slow.
_BENEFIT_OF_DOUBT = 25


class _SimulatedFight:
    def __init__(self, plan: ForecastPlan, number: int) -> None:
        self.plan, self.scene = plan, plan.scene()
        self.random = Random(f"{plan.seed} {number}")
        sides = {who: place for place, side in enumerate(plan.sides) for who in side.members}
        self.tactics = tactics_of(plan.rules)(self.scene, sides, plan.aim, self.random)
        self.scene.oracle = self.answer

    def answer(self, question: Question) -> Value:
        if question.kind == "die" and not question.pool:
            return int(self.random.random() * question.sides) + 1
        return question.draw(self.random) if question.by_chance else self.tactics.decide(question)

    def finish(self, pending: Pending) -> None:
        """Carry out the command that waits, with the answers that it has."""
        script = ScriptedOracle(pending.command.rolls, pending.answers, self.random)

        def oracle(question: Question) -> Value:
            try:
                return script(question)
            except Unanswered:
                return self.answer(question)

        self.scene.oracle = oracle
        # "What if" may have taken out someone whom it names, and then it lapses.
        with suppress(Refusal):
            perform(pending.command, self.scene)
        self.scene.oracle = self.answer

    def sides_standing(self) -> list[int]:
        standing = self.tactics.standing
        return [place for place, side in enumerate(self.plan.sides) if any(map(standing, side.members))]

    def healths(self) -> list[int]:
        tactics = self.tactics
        return [sum(map(tactics.health, filter(tactics.standing, side.members))) for side in self.plan.sides]

    def decides(self, commands: Iterable[Command]) -> bool:
        """Carry out commands until no more than one side stands, and say whether it came to that."""
        scene, standing = self.scene, self.tactics.standing
        one, other = self.witnesses()
        for command in commands:
            try:
                perform(command, scene)
            except Forbidden:
                continue
            if not (standing(one) and standing(other)):
                if len(self.sides_standing()) < 2:
                    return True
                one, other = self.witnesses()
        return False

    def witnesses(self) -> list[Who]:
        """Two standing opponents. While both stand the fight goes on, so nobody else has to be checked."""
        sides = (self.plan.sides[place] for place in self.sides_standing()[:2])
        return [next(filter(self.tactics.standing, side.members)) for side in sides]

    def play(self) -> Ending:
        if self.plan.pending:
            self.finish(self.plan.pending)
        # "What if" may have taken out the one for whom a step was waiting.
        self.scene.rules.settle(self.scene)
        if len(self.sides_standing()) < 2:
            return self.ending(1 if self.plan.pending else 0)
        at_start = at_review = self.healths()
        for rounds in range(1, MOST_ROUNDS + 1):
            if self.decides(self.tactics.round()):
                return self.ending(rounds)
            if rounds % _REVIEW_EVERY == 0:
                now = self.healths()
                if _too_slow(at_start, now, rounds) or (now == at_review and self.tactics.deadlocked()):
                    break
                at_review = now
        return self.ending(None)

    def ending(self, rounds: int | None) -> Ending:
        left = self.sides_standing()
        fallen = tuple(filter(self.tactics.fallen, self.scene.ids()))
        return Ending(left[0] if len(left) == 1 else None, rounds, fallen, *self.cost())

    def cost(self) -> tuple[int, int, tuple[tuple[Reserve, int], ...]]:
        """The party's deaths, lost health and spent reserves."""
        plan, start, rules = self.plan, self.plan.scene(), self.plan.rules
        deaths, lost, spent = 0, 0, Counter[Reserve]()
        for who in (who for place in plan.party_sides for who in plan.sides[place].members if who in self.scene):
            was, now = rules.glance(start, who), rules.glance(self.scene, who)
            deaths += now.status == "dead" != was.status
            # Whoever had got away already is no part of the fight, although they may still burn.
            if was.health and now.health and (was.standing or not was.health[0]):
                lost += was.health[0] - now.health[0]
            spent += Counter(rules.reserves_of(start.sheet(who))) - Counter(rules.reserves_of(self.scene.sheet(who)))
        return deaths, max(0, lost), tuple(spent.items())


def _too_slow(at_start: list[int], now: list[int], rounds: int) -> bool:
    """Whether two sides would each last twice the longest fight, at the pace so far."""
    paces = [(max(0, before - left) + _BENEFIT_OF_DOUBT) / rounds for before, left in zip(at_start, now, strict=True)]
    return sum(left > 2 * MOST_ROUNDS * pace for left, pace in zip(now, paces, strict=True)) >= 2


def play_fight(plan: ForecastPlan, number: int) -> Ending:
    return _SimulatedFight(plan, number).play()


def play_fights(plan: ForecastPlan, fights: int) -> ForecastTally:
    """A whole forecast, in this process."""
    tally = ForecastTally()
    for number in range(fights):
        tally.count(play_fight(plan, number))
    return tally
