"""Going on from a fight that is in no campaign."""

from pathlib import Path

from msgspec.structs import replace

from tracker.disk.atomic import shown
from tracker.engine.fight import Fight
from tracker.library.carrying import carrying, party_for, party_of
from tracker.ruleset.newcomers import encounter_with_teams
from tracker.saves.encounter_file import read_fight
from tracker.saves.recent import same_file
from tracker.text.refusal import Refusal
from ui.campaign.party_update import PartyUpdate
from ui.context.window_context import WindowContext
from ui.files.current_file import Files


def carry_to(path: Path | None, context: WindowContext, files: Files, update: PartyUpdate) -> None:
    """Into another file, or with None into a new encounter with the same house rules. Raises `Refusal`."""
    if (session := context.session) is None:
        return
    source = session.fight
    has_party = bool(party_of(source).members)
    if path is None:
        empty = encounter_with_teams(source.rules, for_players=not has_party)
        empty = replace(empty, house_rules=source.encounter.house_rules)
        files.open_copy(Fight.new(source.rules, empty), f"Untitled {source.rules.title}")
    elif same_file(path, files.path or Path()):
        raise Refusal(f"{shown(path.name)} is this very fight. Choose the next one.")
    else:
        if has_party:
            # It may refuse, and this fight should then stay open.
            party_for(source, read_fight(path))
        files.open(path)
    if (target := context.session) and target is not session and has_party:
        step = carrying(target.fight, party_for(source, target.fight))
        update.enter_with(step and replace(step, first=path is None))
        if path is None:
            # The foes are still to be typed, as in any new encounter.
            context.actions.trigger("grid")
