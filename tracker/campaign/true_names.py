"""The true names that a campaign keeps from its players, also in the encounters that their bearers are not in."""

from tracker.campaign.folder import Campaign
from tracker.campaign.progress import chapters
from tracker.engine.fight import Fight
from tracker.model.encounter import AnyEncounter
from tracker.model.records import Who
from tracker.scene.disguises import names_in_sight
from tracker.scene.placement import stem_key
from tracker.text.name_matching import NameMatcher
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold


def _others(campaign: Campaign, file: str) -> list[tuple[str, Fight]]:
    """Each with its status."""
    try:
        return [(each.status, each.fight) for each in chapters(campaign) if each.file != file and each.fight]
    except Refusal:
        return []


def has_had_an_alias(fight: Fight, who: Who) -> bool:
    """Someone who has lost it since was unmasked on purpose."""
    return any(each.id == who and each.alias for step in fight.history.past for each in step.before.combatants)


def aliases_left_out(campaign: Campaign, file: str, here: AnyEncounter) -> dict[Who, str]:
    """For those without an alias `here`, the one under which players have met them, unless they know the name too."""
    fought = (fight.encounter for status, fight in _others(campaign, file) if status != "prepared")
    met = [each for encounter in fought for each in encounter.combatants if not each.hidden]
    known = {stem_key(each.name) for each in met if not each.alias}
    aliases = {fold(each.name): each.alias for each in met if each.alias and stem_key(each.name) not in known}
    return {each.id: alias for each in here.combatants if not each.alias and (alias := aliases.get(fold(each.name)))}


def disguised_elsewhere(campaign: Campaign, file: str, here: AnyEncounter) -> NameMatcher:
    """Those behind an alias in another encounter, unless players have met them by name. `here` is that of `file`."""
    others = _others(campaign, file)
    disguised = (each.name for _, fight in others for each in fight.encounter.combatants if each.alias)
    met = (each for status, fight in others if status != "prepared" for each in fight.encounter.combatants)
    # The encounter guards its own.
    own = (each.name for each in here.combatants)
    return NameMatcher(disguised, (*names_in_sight((*met, *here.combatants)), *own))
