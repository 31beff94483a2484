"""A card of an exchange: one combatant with their Word, weapon, Number and die."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from tracker.games.qags.acting import types_die
from tracker.games.qags.rolls import RollSide
from tracker.games.qags.state import QagsScene, Rating
from tracker.games.qags.weapons import UNARMED
from tracker.games.qags.words import knows, ratings_of, terms_of
from tracker.model.records import Who
from ui.context.session import Session
from ui.panels.base import DropZone
from ui.panels.qags.entries import DieBox, NumberBox, Picker, add_choice, menu_under
from ui.style import theme
from ui.widgets import Avatar, Button, Label, column, plain_tip, row

_MARGIN = (10, 8, 10, 10)
_HEIGHT = 182


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def small_button(icon: str, name: str, checkable: bool = False) -> Button:
    button = Button(role="quiet", icon=icon, checkable=checkable)
    button.setFixedSize(28, 28)
    button.setAccessibleName(name)
    button.setToolTip(plain_tip(name))
    return button


class ExchangeCard(DropZone):
    """What both kinds of card have: a Word, a modifier, a menu of combatants, and room for a refusal."""

    chosen = Signal(object)
    """A combatant from its menu, as a tuple of one."""
    word_chosen = Signal(object)
    """A `Rating`, or None for the usual one."""

    def __init__(self, session: Session, role: str) -> None:
        super().__init__(session)
        self.setAccessibleName(role)
        self.setMinimumHeight(_HEIGHT)
        self.people: Sequence[Who] = ()
        self.name = Label(role="title")
        self.choose = small_button("chevron-down", f"Choose: {role}")
        self.choose.clicked.connect(self.open_people)
        self.word = Picker(f"Word: {role}", self._fill_words)
        self.mod = NumberBox(f"Modifier: {role}", "±0")
        self.error = Label(role="error", wrap=True, parent=self)
        self.error.hide()

    @property
    def scene(self) -> QagsScene:
        return self._session.scene

    def show_error(self, message: str, tone: str = "bad") -> None:
        self.error.setText(message)
        self.error.set_tone(tone)
        self.error.setVisible(bool(message))

    def open_people(self) -> QMenu:
        return menu_under(self.choose, self._fill_people)

    def _fill_people(self, menu: QMenu) -> None:
        for each in self.scene:
            if each.sheet.status != "dead":
                add_choice(menu, each.name[:40], partial(self.chosen.emit, (each.id,)), each.id in self.people)

    def _fill_words(self, menu: QMenu) -> None:
        add_choice(menu, "The usual", partial(self.word_chosen.emit, None))
        sheets = [self.scene.sheet(who) for who in self.people]
        for rating in ratings_of(sheets[0]) if sheets else ():
            if all(knows(sheet, rating) for sheet in sheets):
                number = f"\t{sum(term.amount for term in terms_of(sheets[0], rating))}" if len(sheets) == 1 else ""
                add_choice(menu, rating.replace("+", " + ") + number, partial(self.word_chosen.emit, Rating(rating)))


class SideCard(ExchangeCard):
    weapon_chosen = Signal(object)
    """A `Weapon`, or None for the usual one."""

    def __init__(self, session: Session, role: str) -> None:
        super().__init__(session, role)
        self.wielded = UNARMED
        self.avatar = Avatar(size=28)
        self.point_blank = small_button("target", f"Fires point-blank: {role}", checkable=True)
        self.weapon = Picker(f"Weapon: {role}", self._fill_weapons)
        self.notes = Label(role="muted", wrap=True)
        self.notes.setContentsMargins(5, 0, 0, 0)
        self.number = Label(role="big")
        self.die = DieBox(20)
        self.die.setFixedSize(74, 38)
        self.mod.setFixedHeight(38)
        self._mod = QWidget()
        self._mod.setLayout(column(Label("Mod", "caption"), self.mod, gap=1))
        self._foot = QWidget()
        number = column(Label("Number", "caption"), self.number, gap=1)
        foot = row(number, self._mod, column(Label("d20", "caption"), self.die, gap=1), margin=(4, 0, 0, 0), gap=6)
        foot.setStretch(0, 1)
        self._foot.setLayout(foot)
        head = row(self.avatar, 6, self.name, self.point_blank, self.choose, gap=0)
        head.setStretch(2, 1)
        self.setLayout(
            column(head, 3, self.word, self.weapon, self.notes, None, 3, self._foot, self.error, margin=_MARGIN, gap=1)
        )

    def _fill_weapons(self, menu: QMenu) -> None:
        from ui.panels.qags.builder import fill_weapon_menu

        add_choice(menu, "The usual", partial(self.weapon_chosen.emit, None))
        fill_weapon_menu(menu, self.wielded, self.weapon_chosen.emit)

    def show_card(
        self, who: Who | None, side: RollSide | None, title: str = "", hint: str = "", armed: bool = False
    ) -> None:
        """`side` is the roll that belongs here: their own, nobody's (which `title` may name), or none."""
        scene, own = self.scene, side is not None and side.who is not None
        self.people = () if who is None else (who,)
        name = title or ("Nobody yet" if who is None else scene.name(who))
        color = None if who is None else theme.team_color(scene.team_colors()[scene[who].team])
        self.avatar.set_avatar(title or ("?" if who is None else name), color)
        self.name.setText(name)
        self.name.set_tone("plain" if title or who is not None else "muted")
        self.set_outline(None if title or who is not None else "muted", dashed=True)
        self.word.setVisible(own)
        self.weapon.setVisible(own and armed)
        self._mod.setVisible(own)
        self._foot.setVisible(side is not None)
        penalties: list[str] = []
        if side is None:
            self.die.assign(None, name, wanted=False, rolls=False)
        else:
            self.die.assign((who, side.who, title), name, types_die(scene, side.who), not side.helpless)
            self.number.setText("–" if side.helpless else minus(side.number))
            self.wielded = side.weapon
            kept = tuple(term for term in side.terms if term not in side.penalties)
            self.word.show_value(RollSide(None, side.number, kept).sum)
            self.weapon.show_value(side.weapon.label)
            self.weapon.setToolTip(plain_tip(side.weapon.sum))
            penalties = [f"{term.amount:+} {term.name}".replace("-", "−") for term in side.penalties]
            penalties += ["helpless"] * side.helpless + [f"no damage: {side.harmless}"] * bool(armed and side.harmless)
        guards = [f"{n} {what}" for n, what in ((side.armor, "armor"), (side.cover, "cover")) if n] if side else []
        self.notes.setText(" · ".join(filter(None, (*penalties, *guards, hint))))
        self.notes.set_tone("warn" if penalties else "muted")
