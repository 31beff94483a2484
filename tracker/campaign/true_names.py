"""The true names that a campaign keeps from its players, also in the encounters that their bearers are not in."""

from tracker.campaign.folder import Campaign
from tracker.campaign.progress import chapters
from tracker.model.encounter import AnyEncounter
from tracker.scene.disguises import names_in_sight
from tracker.text.name_matching import NameMatcher
from tracker.text.refusal import Refusal


def disguised_elsewhere(campaign: Campaign, file: str, here: AnyEncounter) -> NameMatcher:
    """Those behind an alias in another encounter, unless players have met them by name. `here` is that of `file`."""
    try:
        others = [(each.status, each.fight) for each in chapters(campaign) if each.file != file and each.fight]
    except Refusal:
        others = []
    disguised = (each.name for _, fight in others for each in fight.encounter.combatants if each.alias)
    met = (each for status, fight in others if status != "prepared" for each in fight.encounter.combatants)
    # The encounter guards its own.
    own = (each.name for each in here.combatants)
    return NameMatcher(disguised, (*names_in_sight((*met, *here.combatants)), *own))
