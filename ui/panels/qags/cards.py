"""A card of an exchange: one combatant with their Word, weapon, Number and die."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from tracker.commands.roster import Set
from tracker.games.qags.acting import types_die
from tracker.games.qags.likely_words import likely_word
from tracker.games.qags.rolls import RollSide
from tracker.games.qags.state import BODY, QagsScene, Rating, Stance
from tracker.games.qags.weapons import UNARMED
from tracker.games.qags.words import knows, ratings_of, terms_of
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.text.sentences import shortened
from ui.context.session import Session
from ui.panels.base import DropZone
from ui.panels.chips import ChipButton, ChipRow, add_choice, listed_name, menu_under
from ui.panels.qags.entries import NumberBox, Picker
from ui.panels.qags.hex_die import HexDie
from ui.panels.qags.own_chips import own_chips
from ui.panels.turn_card import NOTE_LINE, FieldLine, HealthBar, card_chips, show_avatar
from ui.style import theme
from ui.widgets import Avatar, Button, ErrorLabel, Label, NameLabel, column, plain_tip, row
from ui.widgets.layouts import Sealed

_MARGIN = (8, 4, 6, 6)
HEIGHT = 177
_LINE = 22
_OFFER_LETTERS = 8


def minus(number: int) -> str:
    return str(number).replace("-", "−")


class _PressedName(NameLabel):
    pressed = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit()


class ExchangeCard(DropZone):
    """What both kinds of card have: a Word, a modifier, a menu of combatants, and room for a refusal."""

    chosen = Signal(object)
    """A combatant from its menu, as a tuple of one."""
    word_chosen = Signal(object)
    """A `Rating`, or None for the usual one."""

    def __init__(self, session: Session, role: str) -> None:
        super().__init__(session)
        self._role = role
        self.setAccessibleName(role)
        self.setMinimumHeight(HEIGHT)
        self.people: Sequence[Who] = ()
        self.describe_drop: Callable[[Sequence[Who]], str] = lambda ids: ""
        self.name = _PressedName(role="strong")
        self.choose = Button(role="quiet", icon="chevron-down")
        self.choose.setFixedSize(18, _LINE)
        self.choose.setAccessibleName(f"Choose: {role}")
        self.choose.setToolTip("Choose from a list")
        self.choose.clicked.connect(self.open_people)
        self.name.pressed.connect(self.choose.click)
        self.word = Picker(f"Word: {role}", self._fill_words)
        self.mod = NumberBox(f"Modifier: {role}", "Mod")
        self.mod.setFixedSize(38, _LINE)
        self.mod.setFont(theme.font(12))
        self.mod.setStyleSheet("QLineEdit { padding: 0; border-radius: 5px }")
        self.word.setFixedHeight(_LINE)
        self.error = ErrorLabel(parent=self)
        self.error.setFont(theme.font(12))
        self.error.hide()

    @property
    def scene(self) -> QagsScene:
        return self._session.scene

    def drop_label(self, ids: Sequence[Who]) -> str:
        return self.describe_drop(ids)

    def show_error(self, message: str, tone: str = "bad") -> None:
        self.error.setText(message)
        self.error.set_tone(tone)
        self.error.setVisible(bool(message))

    def open_people(self) -> QMenu:
        return menu_under(self.choose, self._fill_people)

    def _fill_people(self, menu: QMenu) -> None:
        for each in self.scene:
            if not each.sheet.is_out:
                add_choice(menu, listed_name(each), partial(self.chosen.emit, (each.id,)), each.id in self.people)

    def _fill_words(self, menu: QMenu) -> None:
        add_choice(menu, "The usual", partial(self.word_chosen.emit, None))
        sheets = [self.scene.sheet(who) for who in self.people]
        for rating in ratings_of(sheets[0]) if sheets else ():
            if all(knows(sheet, rating) for sheet in sheets):
                number = f"\t{sum(term.amount for term in terms_of(sheets[0], rating))}" if len(sheets) == 1 else ""
                add_choice(menu, rating.replace("+", " + ") + number, partial(self.word_chosen.emit, Rating(rating)))


class SideCard(ExchangeCard):
    """A message takes the place of the chips and notes, so that the card keeps its height."""

    weapon_chosen = Signal(object)
    """A `Weapon`, or None for the usual one."""

    def __init__(self, session: Session, role: str) -> None:
        super().__init__(session, role)
        self.wielded = UNARMED
        self.spare = 0
        """How many more lines of chips or notes there is room for."""
        self._adoption: Set | None = None
        self._may_fire = False
        self._roll: tuple[RollSide, bool] | None = None
        self.avatar, self.health, self.die = Avatar(size=32), HealthBar(), HexDie()
        self.weapon = Picker(f"Weapon: {role}", self._fill_weapons)
        self.weapon.setFixedHeight(_LINE)
        self.offer, self.point_blank = ChipButton(), ChipButton()
        self.offer.clicked.connect(self.adopt_word)
        self.point_blank.setCheckable(True)
        self.point_blank.set_chip(Chip("", "Point-blank", "muted", "Fire point-blank, with the ranged Word and weapon"))
        self.stance, self.number = Label(role="caption"), Label(role="title")
        self.notes, self.hint = Label(role="muted", wrap=True), Label(role="muted", wrap=True)
        self.notes.setFont(theme.font(11))
        self.notes.set_tone("warn")
        self.notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.hint.setFont(theme.font(12))
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.chips, self.note = ChipRow(), FieldLine(session)
        self._foot, self._details = QWidget(), QWidget()
        self._foot.setFixedHeight(28)
        foot = row(self.stance, self.number, self.mod, self.notes, margin=(4, 0, 0, 0), gap=4)
        foot.setStretch(3, 1)
        self._foot.setLayout(foot)
        self._details.setLayout(column(self.chips, self.note, margin=(0, 2, 0, 0), gap=3))
        title = Sealed(column(None, row(self.name, self.choose, None, gap=0), self.health, None, gap=0))
        title.setFixedHeight(self.die.height())
        head = row(self.avatar, 6, title, self.die, gap=0)
        head.setStretch(2, 1)
        choices = (row(self.word, self.offer, gap=0), row(self.weapon, self.point_blank, gap=0))
        layout = column(head, *choices, self._foot, self.hint, self._details, None, self.error, margin=_MARGIN, gap=0)
        self.setLayout(layout)

    def _fill_weapons(self, menu: QMenu) -> None:
        from ui.panels.qags.builder import fill_weapon_menu

        add_choice(menu, "The usual", partial(self.weapon_chosen.emit, None))
        if self._may_fire:
            add_choice(menu, "Fire point-blank", self.point_blank.click, self.point_blank.isChecked())
        fill_weapon_menu(menu, self.wielded, self.weapon_chosen.emit)

    def adopt_word(self) -> None:
        if self._adoption:
            self._session.do(self._adoption)

    def show_error(self, message: str, tone: str = "bad") -> None:
        super().show_error(message, tone)
        self._details.setVisible(bool(self.people) and not message)

    def show_card(
        self, who: Who | None, side: RollSide | None, title: str = "", hint: str = "", armed: bool = False
    ) -> None:
        """`side` is the roll that belongs here: their own, nobody's (which `title` may name), or none."""
        scene, own = self.scene, side is not None and side.who is not None
        self.people = () if who is None else (who,)
        name = title or ("Nobody yet" if who is None else scene.name(who))
        show_avatar(self.avatar, scene, who, title or "?")
        self.name.setText(name)
        self._name_boxes(name if title or who is not None else self._role)
        self.name.set_tone("plain" if title or who is not None else "muted")
        self.set_outline(None if title or who is not None else "muted", dashed=True)
        self.health.show_health(self._session.so_far, who)
        self.setMinimumHeight(HEIGHT + self.spare * _LINE)
        # The notes also get the room of the rows that this card does without.
        free = (not own) + (not (own and armed)) + (side is None) - 2 * bool(hint)
        self.note.set_lines(1 + (self.spare + max(0, free)) * _LINE // NOTE_LINE)
        self.note.show_notes(who)
        self.chips.set_lines(1 if self.note.words or hint else 2 + self.spare)
        self.chips.show_chips(card_chips(self._session, who, own_chips))
        self.hint.setText(hint)
        for widget, shown in ((self.word, own), (self.weapon, own and armed), (self.mod, own), (self.hint, hint)):
            widget.setVisible(bool(shown))
        self.health.setVisible(who is not None)
        self._foot.setVisible(side is not None)
        self.die.setVisible(side is not None)
        if side is None:
            self.die.assign(None, name, wanted=False, rolls=False)
            return
        self.die.assign((who, side.who, title), name, types_die(scene, side.who), not side.helpless, side.who)
        # One of a mob mostly rolls just like the last.
        if (roll := (replace(side, who=None), armed)) != self._roll:
            self._roll = roll
            self._show_roll(side, armed)

    def _name_boxes(self, owner: str) -> None:
        for box, what in ((self.word, "Word"), (self.weapon, "Weapon"), (self.mod, "Modifier")):
            box.setAccessibleName(f"{what} of {owner}")

    def _show_roll(self, side: RollSide, armed: bool) -> None:
        self.number.setText("–" if side.helpless else minus(side.number))
        self.number.setToolTip(plain_tip(side.sum))
        self.wielded = side.weapon
        kept = tuple(term for term in side.terms if term not in side.penalties)
        self.word.show_value(RollSide(None, side.number, kept).sum)
        self.weapon.show_value(side.weapon.label)
        self.weapon.setToolTip(plain_tip(side.weapon.sum))
        penalties = [f"{term.amount:+} {term.name}".replace("-", "−") for term in side.penalties]
        harmless = side.harmless if armed else ""
        penalties = ["helpless"] if side.helpless else [*penalties, *["no damage"] * bool(harmless)]
        self.notes.setText(" · ".join(penalties))
        self.notes.setToolTip(plain_tip("\n".join(filter(None, (*penalties, harmless)))))

    def show_stance(self, stance: Stance | None, melee: bool, word_chosen: bool) -> None:
        """Name the Number, and offer a likelier Word than Body, and a gun in a melee to those who have one."""
        sheet = self.scene.sheet(self.people[0]) if self.people else None
        self.stance.setText({"ranged": "Shoot", "dodge": "Dodge"}.get(stance or "", "Number"))
        self._may_fire, firing = melee and sheet is not None, melee and stance == "ranged"
        self.point_blank.setChecked(firing)
        has_gun = sheet is not None and (sheet.ranged_weapon != UNARMED or sheet.ranged != BODY)
        self.point_blank.setVisible(self._may_fire and (firing or has_gun))
        word = likely_word(sheet, stance) if sheet and stance and not word_chosen else None
        self._adoption = Set(tuple(self.people), {stance: str(word)}) if word and stance else None
        self.offer.setVisible(word is not None)
        if sheet and word:
            first, *skills = terms = terms_of(sheet, word)
            names = word.replace("+", " + ")
            meaning = f"Use {names}, which makes {sum(term.amount for term in terms)}, as the usual {stance} Word"
            if first.name == BODY:
                text = f"{shortened(skills[0].name, _OFFER_LETTERS)} {skills[0].amount:+}"
            else:
                text = f"{shortened(first.name, _OFFER_LETTERS - 2 * len(skills))} {first.amount}" + "".join(
                    f"{each.amount:+}" for each in skills
                )
            self.offer.set_chip(Chip("", f"Use {text}", "accent", meaning))
