"""A prepared encounter's forecast against the party as it now is, in a few words."""

from msgspec.structs import replace

from tracker.campaign.entering import with_the_party
from tracker.campaign.folder import Campaign
from tracker.commands.ending import Rest
from tracker.engine.fight import Fight
from tracker.forecast.plan import ForecastPlan, plan_for
from tracker.forecast.tally import ForecastTally, verdict_of
from tracker.model.gm_summary import Tone
from tracker.model.records import Record
from tracker.odds import percent
from tracker.scene.command import objection
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing

FIGHTS = 400
_SEED = 1
_TELLING_GAIN = 0.03


class Outlook(Record, frozen=True):
    chance: float
    headline: str
    detail: str
    tone: Tone


def plan_against_party(campaign: Campaign, fight: Fight) -> ForecastPlan:
    """Its seed is fixed, so a figure moves only when the party or the encounter does. Raises `Refusal`."""
    if fight.rules.tactics_module is None:
        raise Refusal("")
    ready = with_the_party(campaign, fight)
    scene = ready.scene()
    sides = {scene.team_of(who).players for who in scene.ids()}
    if len(sides) < 2:
        raise Refusal("No party yet" if sides == {False} else "No foes yet")
    return plan_for(ready, seed=_SEED)


def after_a_rest(plan: ForecastPlan) -> ForecastPlan | None:
    """The same with a rested party. None if a rest would change nothing."""
    scene = plan.scene()
    if objection(Rest(), scene):
        return None
    Rest().run(scene)
    return replace(plan, encounter=scene.freeze())


def outlook_of(plan: ForecastPlan, tally: ForecastTally, rested: ForecastTally | None = None) -> Outlook:
    verdict = verdict_of(plan, tally)
    cost = verdict.cost
    details = [f"On average {cost.down:.1f} of {cost.standing} fall" if round(cost.down, 1) else "Nobody should fall"]
    if cost.parts:
        details.append(f"costs {listing(cost.parts)}")
    if plan.rivals:
        details.append(f"{listing(plan.rivals, most=3)} also fight each other")
    if rested:
        chance = rested.share(sum(rested.wins[place] for place in plan.party_sides))
        # A smaller gain is within the luck of the dice, and could even show a rest as harmful.
        if chance - verdict.chance >= _TELLING_GAIN:
            details.append(f"{percent(chance)} after a rest")
    headline = f"{verdict.words}: the party wins {percent(verdict.chance)}"
    return Outlook(verdict.chance, headline, " · ".join(details), verdict.tone)
