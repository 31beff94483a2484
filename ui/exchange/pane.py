"""The middle of the window: the rule set's panel, and under it the odds, a refusal, the question or the last result."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QWidget
from shiboken6 import isValid

from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from ui.context.overruling import OverruleButton
from ui.context.session import Session
from ui.exchange.last_result import REROLL_KEY, LastResult
from ui.exchange.question_box import QuestionBox
from ui.odds.strip import OddsStrip
from ui.panels import panel_for
from ui.style import theme
from ui.widgets import Banner, column, paint_box, scrolled
from ui.widgets.keys import CHORD, is_text_box, types_by_position


class _RefusalBanner(Banner):
    """Opaque, since it lies over the last result and takes no height from the panel."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), 9, theme.tokens().panel)
        super().paintEvent(event)


class ExchangePane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._refused_draft: object = None
        self.panel = panel_for(session)
        self.odds = OddsStrip(session, self.panel)
        self.question = QuestionBox(session, self)
        taken = {key for keys, _ in self.panel.keys for key in keys.split(", ")}
        self.result = LastResult(session, self.panel.fills, taken)
        self.refusal = _RefusalBanner("bad", parent=self)
        self._die_box: QWidget | None = None
        foot = self._foot = QGridLayout()
        foot.addWidget(self.result, 0, 0, Qt.AlignmentFlag.AlignBottom)
        foot.addWidget(self.refusal, 0, 0, Qt.AlignmentFlag.AlignTop)
        stage = QWidget()
        layout = column(self.panel, self.odds)
        stage.setLayout(layout)
        if self.panel.fills:
            layout.setStretch(0, 1)
        else:
            layout.addStretch(1)
        self._stage = scrolled(stage)
        self._cover: QWidget | None = None
        self._layout = column(self._stage, foot, self.question, margin=12)
        self.setLayout(self._layout)
        self.refusal.raise_()
        session.refused.connect(self._show_refusal)
        session.changed.connect(self._stepped)
        self.panel.proposal_changed.connect(self._redrafted)
        self.question.closed.connect(self.focus_entry)
        self.result.finished.connect(self._amended)
        self.result.retyped.connect(self._hide_refusal)
        self._session.refusal_withdrawn.connect(self._hide_refusal)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._watch_die_box)
        self.question.refresh()
        self._stepped()

    def focus_entry(self) -> None:
        if self._session.fight.pending:
            self.question.setFocus()
        elif self._cover:
            self._cover.setFocus()
        else:
            self.panel.focus_entry()

    def set_cover(self, cover: QWidget | None) -> None:
        """Show something in place of the panel and its odds, such as a finished fight's end card."""
        if cover is self._cover:
            return
        old, self._cover = self._cover or self._stage, cover
        typing = is_text_box(focus := self.window().focusWidget() or self) and not self.isAncestorOf(focus)
        if cover:
            self._layout.insertWidget(0, cover, 1)
        (cover or self._stage).show()
        if not typing:
            self.focus_entry()
        old.hide()
        self._show_result()

    def take_key(self, event: QKeyEvent) -> None:
        if self.result.box.isVisible():
            self.result.box.take_keyboard()
        else:
            self.focus_entry()
        target = self.focusWidget()
        if target is not None and self.isAncestorOf(target):
            QApplication.sendEvent(target, QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        """The panel's keys and the last result's, for help."""
        change = (self.result.change_key, "Change a die, a card or the damage of the last result")
        reroll = (REROLL_KEY, "Reroll a die of the last result, where the game sells rerolls")
        return (*self.panel.keys, change, *[reroll] * self._session.rules.uses_dice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A play key that the panel had no use for."""
        if not self._amends(event):
            super().keyPressEvent(event)

    def _amends(self, event: QKeyEvent) -> bool:
        plain = not (event.modifiers() & CHORD or event.isAutoRepeat())
        return plain and self.result.take_key(event.text().upper())

    def _watch_die_box(self, _old: QWidget | None, new: QWidget | None) -> None:
        """The panel may already wait for the next die. Its box, while empty, leaves the last result its keys."""
        if self._die_box is not None and isValid(self._die_box):
            self._die_box.removeEventFilter(self)
        for_a_die = new and types_by_position(new) and new is not self.panel.box_for_words()
        self._die_box = new if new and for_a_die and self.panel.isAncestorOf(new) else None
        if self._die_box is not None:
            self._die_box.installEventFilter(self)
        typing = new is not None and new is not self._die_box and is_text_box(new) and self.panel.isAncestorOf(new)
        self.result.show_change_key(not typing)
        if new and self.panel.isAncestorOf(new) and QApplication.mouseButtons():
            # The GM has gone back to the fight, and two boxes must not both wait for a number.
            self.result.leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and isinstance(watched, QLineEdit):
            return not watched.text() and self._amends(event)
        return False

    def _hide_refusal(self) -> None:
        self.refusal.hide()
        if self._foot.rowMinimumHeight(0):
            self._foot.setRowMinimumHeight(0, 0)

    def _amended(self) -> None:
        self._hide_refusal()
        self.focus_entry()

    def _stepped(self) -> None:
        if not self._session.by_phone:
            self._hide_refusal()
        self._show_result()

    def _show_result(self) -> None:
        between_fights = self._cover is not None and self._session.fight.encounter.ending is None
        self.result.setVisible(self._session.fight.pending is None and not between_fights)

    def _draft(self) -> tuple[Command | None, list[Who]]:
        return self.panel.proposal(), list(self.panel.involved())

    def _redrafted(self) -> None:
        """Withdraw a refusal, and its offer to overrule, once the GM sets up a different exchange."""
        if self.refusal.isVisible() and self._draft() != self._refused_draft:
            self._hide_refusal()

    def _show_refusal(self, refusal: Refusal) -> None:
        self._refused_draft = self._draft()
        buttons = []
        if isinstance(refusal, Forbidden):
            buttons.append(overrule := OverruleButton())
            overrule.clicked.connect(self.overrule)
        covered = 0 if self.result.isHidden() else self.result.words_height
        self.refusal.setMinimumHeight(covered)
        self.refusal.show_message("warn" if buttons else "bad", refusal.message, buttons)
        # The result's buttons and the box in which it is amended must stay in sight, so the banner grows upward.
        under = self.result.height() - (0 if self.panel.fills else covered)
        tall = max(covered, self.refusal.heightForWidth(self.result.width()))
        hides_buttons = 0 < covered < tall and not self.panel.fills
        self._foot.setRowMinimumHeight(0, tall + under if self.result.box.isVisible() or hides_buttons else 0)
        if self._session.fight.pending and self.panel.isAncestorOf(self.window().focusWidget() or self):
            # The click that was refused has taken the keyboard from the question.
            self.question.setFocus()

    def overrule(self) -> None:
        if self._session.overrule():
            self.focus_entry()
        elif self.result.box.isVisible():
            self.result.box.take_keyboard()
