"""The chips that QAGS adds to a card, the most pressing first."""

from tracker.games.qags.care import Kill, Treat, YumYums
from tracker.games.qags.hazards import Cure, LeaveFire
from tracker.games.qags.state import Sheet
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.text.sentences import counted
from ui.context.session import Session
from ui.panels.chip_menus import commands_menu, field_menu
from ui.panels.chips import CardChip


def own_chips(session: Session, who: Who) -> list[CardChip]:
    sheet: Sheet = session.scene.sheet(who)
    ids, chips = (who,), []
    if sheet.status == "dying":
        fates = commands_menu(session, ("Treat", Treat(ids)), ("Announce the death", Kill(ids)))
        chips.append(CardChip(Chip("", "Dying", "bad"), fates))
    if sheet.ofn:
        chips.append(CardChip(Chip("", f"On fire {sheet.ofn}", "fire"), field_menu(session, who, "ofn")))
    if sheet.in_fire is not None:
        leave = commands_menu(session, ("Leave the fire", LeaveFire(ids)))
        chips.append(CardChip(Chip("", f"In a fire of {sheet.in_fire}", "fire"), leave))
    for each in sheet.afflictions:
        cure = commands_menu(session, ("Cure", Cure(ids, each.name)))
        chips.append(CardChip(Chip("", f"{each.name} {each.number}", "bad"), cure))
    if sheet.busy:
        chips.append(CardChip(Chip("", "Busy", "warn", "Busy with the flames"), field_menu(session, who, "busy")))
    if sheet.yum_yums or session.scene.team_of(who).players:
        candy = commands_menu(session, ("Spend one", YumYums(ids, -1)), ("Award one", YumYums(ids, 1)))
        chips.append(CardChip(Chip("", counted(sheet.yum_yums, "Yum Yum")), candy))
    for name, amount in (("armor", sheet.armor), ("cover", sheet.cover)):
        if amount:
            chips.append(CardChip(Chip("", f"{name.capitalize()} {amount}", "guard"), field_menu(session, who, name)))
    if sheet.declaration:
        declared = Chip("", f"“{sheet.declaration}”", "plain", f"Declared: {sheet.declaration}")
        chips.append(CardChip(declared, field_menu(session, who, "declaration")))
    return chips
