"""What is needed less often: the menu of one combatant, and that for surprise."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.commands.roster import Set
from tracker.games.d20.care import Stabilize
from tracker.games.d20.order import turn_order
from tracker.games.d20.spells import Concentrate, GiveEffect
from tracker.games.d20.state import D20Scene
from tracker.games.d20.turns import GiveTurn, Reorder
from tracker.model.fields import fields_of
from tracker.model.records import Who
from tracker.scene.field_text import read_cell
from tracker.text.sentences import shortened
from ui.context.session import Session
from ui.panels.chip_menus import add_command, add_flight, add_notes_entry, field_menu
from ui.panels.chips import add_choice
from ui.panels.menu_box import add_box


def fill_for_one(menu: QMenu, session: Session, who: Who) -> None:
    scene: D20Scene = session.scene
    sheet = scene.sheet(who)

    def concentrate(text: str) -> Concentrate:
        return Concentrate(who, read_cell(fields_of(Concentrate)["text"], text, scene))

    if sheet.status == "dying":
        add_command(menu, session, "Stabilize", Stabilize(who))
    add_command(menu, session, "Dodge", GiveEffect((who,), "Dodging", 1, "start"))
    add_box(menu.addMenu("Concentrate"), session, "Spell", sheet.concentration or "", "Such as Bless", concentrate)
    field_menu(session, who, "reaction_used")(menu)
    add_flight(menu, session, (who,))
    add_notes_entry(menu, session, who)
    menu.addSeparator()
    if who != scene.table.turn and sheet.takes_turns:
        add_command(menu, session, "Give them the turn now", GiveTurn(who))
    field_menu(session, who, "initiative")(menu.addMenu("Initiative"))
    equals = [each for each in turn_order(scene) if scene.sheet(each).initiative == sheet.initiative]
    place = equals.index(who) if who in equals else None
    if place:
        add_command(menu, session, "Earlier among equal totals", Reorder(who, equals[place - 1]))
    if place is not None and equals[place + 1 :]:
        add_command(menu, session, "Later among equal totals", Reorder(who, next(iter(equals[place + 2 :]), None)))


def fill_surprise(session: Session, menu: QMenu) -> None:
    scene: D20Scene = session.scene
    sides = [(team.label, tuple(each.id for each in scene if each.team == team.name)) for team in scene.frame.teams]
    for name, ids in (*sides, ("Those selected", session.selection)):
        if ids:
            surprised = all(scene.sheet(who).surprised for who in ids)
            command = Set(ids, {"surprised": not surprised})
            add_choice(menu, shortened(name, 40), partial(session.do, command), surprised)
