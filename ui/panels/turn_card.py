"""The card of whoever acts, and its parts, which a panel can also lay out in its own way."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from tracker.model.records import Who
from tracker.scene.scene import AnyScene
from tracker.text.secret_mark import marked_if
from ui.context.faces import face_of
from ui.context.session import Session
from ui.images.setter import ImageTarget, combatants_target
from ui.panels.chip_menus import adding_chip, common_chips, field_menu
from ui.panels.chips import CardChip, ChipRow, menu_under
from ui.style import theme
from ui.widgets import Avatar, NameLabel, Surface, column, paint_bar, paint_box, paint_text, plain_tip, row, text_width

OwnChips = Callable[[Session, Who], Sequence[CardChip]]
"""Gives a game's own chips for one combatant."""

_BAR = 52
NOTE_LINE = 17


def show_avatar(avatar: Avatar, scene: AnyScene, who: Who | None, stand_in: str = "?") -> None:
    if who is None:
        avatar.set_avatar(stand_in)
    else:
        color = theme.team_color(scene.team_colors()[scene[who].team])
        avatar.set_avatar(scene.name(who), color, face_of(scene, who))


def card_chips(session: Session, who: Who | None, own: OwnChips | None = None) -> list[CardChip]:
    """The hidden mark and the conditions, then the game's own, then the chip that adds one."""
    if who is None:
        return []
    return [*common_chips(session, who), *(own(session, who) if own else ()), adding_chip(session, who)]


class HealthBar(QWidget):
    """A bar with its figures, and the status of anyone who is not up. Blank in a game without health."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self._share, self._standing = "", 0.0, True
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_health(self, scene: AnyScene, who: Who | None) -> None:
        glance = None if who is None else scene.rules.glance(scene, who)
        before, self.text = self.text, ""
        if glance and glance.shown_health:
            now, most = glance.shown_health
            self._share, self._standing = now / most if most else 0, glance.standing
            self.text = f"{now}/{most}" + ("" if glance.standing else f", {glance.status}")
        if self.text != before:
            self.setAccessibleName(self.text and f"Health {self.text}")
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(_BAR + 6 + text_width(self.text, theme.font(13)) if self.text else 0, NOTE_LINE)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.text:
            return
        t, font = theme.tokens(), theme.font(13)
        bar = max(0, min(_BAR, self.width() - 6 - text_width(self.text, font)))
        with QPainter(self) as painter:
            paint_bar(painter, QRectF(0, self.height() / 2 - 4, bar, 8), self._share)
            paint_text(
                painter, self.rect().adjusted(bar + 6, 0, 0, 0), self.text, t.text if self._standing else t.bad, font
            )


class FieldLine(QAbstractButton):
    """One text field of a combatant, such as the notes. A click edits it. It is hidden while the field is empty."""

    def __init__(self, session: Session, field: str = "notes", caption: str = "Note") -> None:
        super().__init__()
        self._session, self._field, self._caption = session, field, caption
        self._who: Who | None = None
        self.words = ""
        self.set_lines(1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._edit)

    def set_lines(self, lines: int) -> None:
        self.setFixedHeight(lines * NOTE_LINE)

    def show_line(self, who: Who | None, text: str | None) -> None:
        secret = who is not None and text in self._session.scene[who].secret_texts
        before, self._who = self.words, who
        self.words = f"{marked_if(secret, self._caption)}: {text}" if text else ""
        if self.words != before:
            self.setAccessibleName(self.words)
            self.setToolTip(plain_tip(text or ""))
            self.update()
        self.setVisible(bool(text))

    def show_notes(self, who: Who | None) -> None:
        self.show_line(who, None if who is None else self._session.scene[who].notes)

    def _edit(self) -> None:
        if self._who is not None:
            menu_under(self, field_menu(self._session, self._who, self._field))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = theme.tokens().warn
            if self.hasFocus():
                paint_box(painter, self.rect(), 3, None, theme.tokens().accent_text)
            font, rest, lines = theme.font(12), self.words.split(), self.height() // NOTE_LINE
            for line in range(lines):
                count = 1 if line < lines - 1 else len(rest)
                while count < len(rest) and text_width(" ".join(rest[: count + 1]), font) <= self.width():
                    count += 1
                paint_text(
                    painter, QRectF(0, line * NOTE_LINE, self.width(), NOTE_LINE), " ".join(rest[:count]), ink, font
                )
                del rest[:count]


class TurnCard(Surface):
    """Who acts, with their health, chips and notes. Its height does not depend on whom it shows.

    `beside` stands at the right of the name, and `below` at the left of the notes.
    """

    def __init__(
        self,
        session: Session,
        own: OwnChips | None = None,
        beside: Sequence[QWidget] = (),
        below: Sequence[QWidget] = (),
    ) -> None:
        super().__init__("raised")
        self._session, self._own = session, own
        self.who: Who | None = None
        self.avatar, self.title, self.health = Avatar(size=26), NameLabel(role="strong"), HealthBar()
        self.chips, self.note = ChipRow(), FieldLine(session)
        head = row(self.avatar, self.title, None, *beside, gap=4)
        state = row(self.health, self.chips)
        state.setStretchFactor(self.chips, 1)
        head.addStrut(self.avatar.height())
        foot = row(*below, self.note, gap=8)
        foot.setStretchFactor(self.note, 1)
        foot.addStretch(0)
        foot.addStrut(NOTE_LINE)
        self.setLayout(column(head, state, foot, margin=(8, 4, 4, 5), gap=3))
        self.setAccessibleName("Whose turn it is")

    def image_target(self, point: QPoint | None) -> ImageTarget | None:
        return None if self.who is None else combatants_target(self._session, (self.who,))

    def show_turn(self, who: Who | None, title: str = "", tone: str = "plain") -> None:
        """`title` takes the place of the name. Call it again after each step."""
        scene, self.who = self._session.scene, who
        show_avatar(self.avatar, scene, who)
        self.avatar.setVisible(who is not None)
        self.title.setText(title or ("" if who is None else scene.name(who)))
        self.title.set_tone(tone)
        self.health.show_health(self._session.so_far, who)
        self.chips.show_chips(card_chips(self._session, who, self._own))
        self.note.show_notes(who)
