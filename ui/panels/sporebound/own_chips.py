"""The chips that Sporebound adds to the turn card."""

from itertools import permutations
from typing import get_args

from PySide6.QtWidgets import QMenu

from tracker.commands.roster import Set
from tracker.games.sporebound.germs import Germ
from tracker.games.sporebound.state import Sheet
from tracker.games.sporebound.storyteller import ANCHOR_FIELDS, Anchor, AnchorState, CancelEscape, PutDown, Unlearn
from tracker.games.sporebound.views import marks
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.text.sentences import counted
from ui.context.session import Session
from ui.panels.chip_menus import add_command, commands_menu, field_menu
from ui.panels.chips import CardChip, FillMenu
from ui.panels.menu_box import add_box

_STATES = {"exhausted": "exhausted", "crisis": "in crisis"}
_ONE = {"usable": "A usable one", "exhausted": "An exhausted one", "crisis": "One in crisis"}
_BECOMES = {"usable": "becomes usable", "exhausted": "becomes exhausted", "crisis": "goes into crisis"}


def _mark_menu(session: Session, who: Who, mark: Chip) -> FillMenu:
    sheet: Sheet = session.scene.sheet(who)
    if mark.icon == "vulnerable":
        return field_menu(session, who, "vulnerable")
    if mark.icon == "carry":
        return commands_menu(session, ("Put down", PutDown(sheet.carried_by or who)))
    if mark.icon == "escape" or (mark.icon == "head" and sheet.head is not None):
        return commands_menu(session, ("Cancel the escape", CancelEscape(who)))
    if mark.icon == "head":
        return field_menu(session, who, "headless")
    # A Flinch follows from the round's attacks, so there is only its meaning to show.
    return lambda menu: menu.addAction(mark.meaning).setEnabled(False)


def _anchor_chip(session: Session, who: Who) -> CardChip:
    held = {state: getattr(session.scene.sheet(who), field) for state, field in ANCHOR_FIELDS.items()}

    def fill(menu: QMenu) -> None:
        for was, becomes in permutations(get_args(AnchorState), 2):
            if held[was]:
                add_command(menu, session, f"{_ONE[was]} {_BECOMES[becomes]}", Anchor(who, was, becomes))
        menu.addSeparator()
        field_menu(session, who, "anchors")(menu)

    others = "".join(f", {held[state]} {words}" for state, words in _STATES.items() if held[state])
    text = counted(held["usable"], "Anchor")
    return CardChip(Chip("", text + others, "plain"), fill)


def _germ_chip(session: Session, who: Who, germ: Germ) -> CardChip:
    def change(text: str) -> Set:
        known = session.scene.sheet(who).germs
        return Set((who,), {"germs": tuple(Germ.parse(text) if each == germ else each for each in known)})

    def fill(menu: QMenu) -> None:
        add_box(menu, session, "Germ", germ.in_words(), "Spines (Hearts, attack)", change)
        add_command(menu, session, f"Unlearn {germ.name}", Unlearn(who, germ.name))

    return CardChip(Chip("", f"{germ.name} {germ.sign}", "good", f"Germ {germ.name}. {germ.description}"), fill)


def own_chips(session: Session, who: Who) -> list[CardChip]:
    sheet: Sheet = session.scene.sheet(who)
    chips = [CardChip(mark, _mark_menu(session, who, mark)) for mark in marks(session.scene, who)]
    if sheet.defense:
        chips.append(CardChip(Chip("", f"Defense {sheet.defense}", "guard"), field_menu(session, who, "defense")))
    if session.scene.team_of(who).players or any(getattr(sheet, field) for field in ANCHOR_FIELDS.values()):
        chips.append(_anchor_chip(session, who))
    return chips + [_germ_chip(session, who, germ) for germ in sheet.germs]
