"""The Zones, as places to drop combatants on. Each shows its hazard, and sets it from a menu."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from tracker.commands.roster import title_names
from tracker.games.sporebound.state import find_zone, zones
from tracker.games.sporebound.surroundings import WORST_HAZARD, Hazard, PutInZone, RemoveZone, RenameZone, zone_texts
from tracker.games.sporebound.zone_order import zones_as_first_named
from tracker.model.fields import fields_of
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.field_text import read_cell
from tracker.scene.gm_texts import GmText
from tracker.text.secret_mark import marked_if, without_mark
from tracker.text.sentences import fold, quoted, shortened
from ui.context.audience import SECRET_ICON, add_audience_choice
from ui.context.new_names import NewNames
from ui.context.session import Session
from ui.panels.base import DropZone
from ui.panels.chip_menus import add_command
from ui.panels.chips import add_choice, menu_under
from ui.panels.menu_box import add_box
from ui.panels.sporebound.controls import BY_TAB_ONLY, board_button
from ui.widgets import Button, ChipWidget, FlowLayout, clear_layout, plain_tip, row

_HEIGHT = 26
_WIDEST = 260


class ZoneBox(DropZone):
    """One Zone, or with no name the whole scene, which only has a hazard."""

    def __init__(self, session: Session, name: str | None) -> None:
        super().__init__(session)
        self.name = name
        self._hazard = 0
        self._typed_name: str | None = None
        self.button = Button(name or "Everywhere", role="quiet", icon="zone" if name else None)
        self.button.setFocusPolicy(BY_TAB_ONLY)
        self.button.setMaximumWidth(_WIDEST)
        self.button.setFixedHeight(_HEIGHT)
        self.button.clicked.connect(self._open_menu)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_menu)
        self.hazard = ChipWidget("hazard", "", "fire", 11, self)
        self.setLayout(row(self.button, self.hazard, gap=0))
        self.setAccessibleName(f"Zone {name}" if name else "Everywhere")
        self.setAcceptDrops(name is not None)
        self.dropped.connect(self._put)

    def show_zone(self, hazard: int, count: int, down: int = 0) -> None:
        self._hazard = hazard
        self.hazard.set_chip("hazard", str(hazard), "fire")
        self.hazard.setVisible(bool(hazard))
        if layout := self.layout():
            layout.setContentsMargins(0, 0, 6 if hazard else 0, 0)
        if self.name:
            kept = [each.secret for each in self._places()]
            secret = all(kept)
            name = f"{self.name} (partly secret)" if any(kept) and not secret else marked_if(secret, self.name)
            self.button.setText(f"{name} · {count}{f', {down} down' * bool(down)}")
            self.button.set_icon(SECRET_ICON if secret else "zone")
        drop = f"{count} up in {self.name}. Drop combatants here. " if self.name else ""
        self.button.setToolTip(plain_tip(f"{drop}Hazard: {hazard or 'none'}; press to change it."))

    def _name_now(self) -> str | None:
        """A click in its menu comes after a name that was typed there has been saved."""
        return self._typed_name if self.name and find_zone(self._session.scene, self.name) is None else self.name

    def _places(self) -> list[GmText]:
        return zone_texts(self._session.scene, self._name_now())

    def drop_label(self, ids: Sequence[Who]) -> str:
        return f"Put {title_names(self._session.scene, tuple(ids))} in {self.name}"

    def _put(self, ids: tuple[Who, ...]) -> None:
        self._session.do(PutInZone(self._name_now(), ids))

    def _renaming(self, text: str) -> Command:
        assert self.name
        name = read_cell(fields_of(RenameZone)["name"], text, self._session.scene)
        self._typed_name = without_mark(name)
        return RenameZone(self.name, name)

    def _set_hazard(self, amount: int) -> None:
        self._session.do(Hazard(amount, self._name_now()))

    def _remove(self) -> None:
        self._session.do(RemoveZone(self._name_now() or ""))

    def menu(self) -> QMenu:
        menu, session = QMenu(self.window()), self._session
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.name:
            is_secret = any(each.secret for each in self._places())
            add_box(menu, session, "Name", self.name, "Such as Hall", self._renaming, is_secret)
        if self.name and session.selection:
            text = f"Put {title_names(session.scene, session.selection)} here"
            add_choice(menu, text, partial(self._put, session.selection))
            menu.addSeparator()
        for amount in range(WORST_HAZARD + 1):
            text = f"Hazard {amount}" if amount else "No hazard"
            add_choice(menu, text, partial(self._set_hazard, amount), amount == self._hazard)
        if self.name:
            menu.addSeparator()
            add_audience_choice(menu, session, self._places)
            add_choice(menu, "Remove this Zone", self._remove)
        return menu

    def _open_menu(self) -> None:
        self.menu().popup(self.mapToGlobal(self.rect().bottomLeft()))


class ZoneStrip(QWidget):
    new_zone = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.boxes: dict[str | None, ZoneBox] = {}
        self._flow = FlowLayout(self, gap=4)
        self.setAccessibleName("Zones")
        self._names = NewNames(session, lambda: [zone.name for zone in zones(session.scene)])
        # Not `changed`, which withdraws the last step's doubt.
        session.stored.connect(self._look_for_a_slip)

    def _look_for_a_slip(self) -> None:
        """Nobody in "Brige" can reach anyone on the Bridge."""
        if slip := self._names.slip():
            name, meant = slip
            message = f"{quoted(name)} is a new Zone. Did you mean {quoted(meant)}?"
            self._session.mend_offered.emit(message, f"Use {shortened(meant, 16)}", RenameZone(name, meant))

    def refresh(self) -> None:
        scene = self._session.scene
        places = {name: place for place, name in enumerate(self.boxes)}
        in_order = zones(scene)
        if all(zone.name in places for zone in in_order):
            in_order.sort(key=lambda zone: places[zone.name])
        else:
            in_order = zones_as_first_named(self._session.fight)
        hazards: dict[str | None, int] = {zone.name: zone.hazard for zone in in_order}
        if scene.table.hazard or not hazards:
            hazards[None] = scene.table.hazard
        if list(hazards) != list(self.boxes):
            clear_layout(self._flow)
            self.boxes = {name: ZoneBox(self._session, name) for name in hazards}
            add = board_button("Zone", role="quiet", icon="plus")
            add.setFixedHeight(_HEIGHT)
            add.setAccessibleName("Add a Zone")
            add.clicked.connect(self.new_zone)
            self._strays = board_button("", role="quiet", icon="warning")
            self._strays.setFixedHeight(_HEIGHT)
            self._strays.setToolTip("They can reach nobody who is in a Zone. Press to place them.")
            self._strays.clicked.connect(lambda: menu_under(self._strays, self._offer_places))
            for widget in (*self.boxes.values(), add, self._strays):
                self._flow.addWidget(widget)
        counts = Counter((fold(each.sheet.zone), each.sheet.status) for each in scene if each.sheet.zone)
        for name, box in self.boxes.items():
            box.show_zone(hazards[name], *(counts[fold(name or ""), each] for each in ("up", "incapacitated")))
        strays = self._unplaced() if counts else ()
        self._strays.setText(f"In no Zone · {len(strays)}")
        self._strays.setVisible(bool(strays))

    def _unplaced(self) -> tuple[Who, ...]:
        return tuple(each.id for each in self._session.scene if not each.sheet.zone and each.sheet.status == "up")

    def _offer_places(self, menu: QMenu) -> None:
        session, strays = self._session, self._unplaced()
        for zone in zones(session.scene):
            words = f"Put {title_names(session.scene, strays)} in {zone.name}"
            add_command(menu, session, words, PutInZone(zone.name, strays))
