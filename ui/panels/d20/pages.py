"""The panel's two pages: the initiative totals, and the turn."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.games.d20.order import without_a_total
from tracker.games.d20.prompts import is_plain_list
from tracker.games.d20.turns import Next
from tracker.model.records import Who
from tracker.scene.command import Command, objection
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import shortened
from ui.context.session import Session
from ui.panels.chips import menu_under
from ui.panels.d20 import hints
from ui.panels.d20.card import chips_of, kind_of
from ui.panels.d20.condition_list import ConditionList
from ui.panels.d20.draft import SPELL, Draft
from ui.panels.d20.initiative_list import InitiativeList
from ui.panels.d20.menus import fill_surprise
from ui.panels.d20.order_list import OrderList
from ui.panels.d20.stat_block import StatBlock
from ui.panels.turn_card import TurnCard
from ui.widgets import Button, Label, column, plain_tip, row
from ui.widgets.entry import TextBox
from ui.widgets.keys import type_by_position

_TITLES = {"turn": "{}", "reaction": "{} reacts", "legendary": "{}: legendary action?"}


def _play_button(text: str, key: str = "", role: str = "normal") -> Button:
    """A click on it leaves the keyboard where it is."""
    button = Button(text, key, role)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


class _Hint(Label):
    """Two lines, whatever it says, so that nothing below it moves. What does not fit is left to its tooltip."""

    def __init__(self) -> None:
        super().__init__(role="muted", wrap=True)
        self.words = ""
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)

    def show_words(self, words: str) -> None:
        self.words = words = words.strip()
        self.setToolTip(plain_tip(words))
        self.setText(words)
        if self.heightForWidth(self.width()) > self.height():
            self.setText(words := words.partition("\n")[0])
        for most in range(min(len(words), 160), 20, -8):
            if self.heightForWidth(self.width()) > self.height():
                self.setText(shortened(words, most))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_words(self.words)


class InitiativePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.totals, self.hint = InitiativeList(session), Label(role="muted", wrap=True)
        self.main, self.surprise = _play_button("", "Enter", "primary"), _play_button("Surprised…", role="quiet")
        self.surprise.clicked.connect(lambda: menu_under(self.surprise, partial(fill_surprise, session)))
        head = row(Label("Initiative", "title"), None, self.surprise, self.main, gap=4)
        self.setLayout(column(head, self.hint, self.totals, gap=6))

    def unrolled(self) -> int:
        return len(without_a_total(self._session.scene))

    def refresh(self) -> None:
        scene = self._session.scene
        self.totals.refresh()
        if scene.table.round:
            self.main.setText("Roll the rest" if self.unrolled() else "Back to the turn")
        else:
            self.main.setText("Roll the rest and begin" if self.unrolled() else "Begin the fight")
        self.surprise.setVisible(bool(len(scene)) and not scene.table.round)
        how = "Type each total and press Enter. Fracas rolls for those marked Roll."
        if self._session.fight.pending:
            how = "The question below takes the bare d20. To type totals here instead, take the rolls back with Esc."
        self.hint.setText(how if len(scene) else "Add combatants to the roster, and they will be listed here.")


class TurnPage(QWidget):
    """What is pressed most is at the top, since the odds and a question take their room from the bottom."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._plain_list = False
        self.setAccessibleName("Exchange")
        self.react, self.more = _play_button("Reaction", "R", "quiet"), _play_button("More", "M", "quiet")
        self.kind = Label(role="muted")
        self.card = TurnCard(session, beside=[self.react, self.more], below=[self.kind])
        self.heading = Label(role="title")
        self.box = TextBox("What was called out")
        type_by_position(self.box)
        self.condition, self.main = _play_button("Condition", "K"), _play_button("Next turn", "Enter", "primary")
        self.main.setFixedWidth(self.main.sizeHint().width() + 6)
        self.hint = _Hint()
        self.order, self.block, self.conditions = OrderList(session), StatBlock(), ConditionList(session)
        self.latecomers = _play_button("", "I")
        self.afterthought = _play_button("", "U")
        self.afterthought.hide()
        left = column(self.order, self.latecomers, gap=4)
        for widget in (self.block, self.conditions, self.box, self.heading):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
        self._columns = row(left, self.block, self.conditions, gap=6)
        for place, share in enumerate((42, 58, 58)):
            self._columns.setStretch(place, share)
        bar = row(self.heading, self.box, self.condition, self.main, gap=4)
        bar.setStretch(0, 1)
        bar.setStretch(1, 1)
        news = row(self.hint, self.afterthought, gap=4)
        news.setStretch(0, 1)
        self.afterthought.setFixedHeight(self.hint.height())
        layout = column(self.card, bar, news, self._columns, gap=5)
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def show_order(self) -> None:
        self._plain_list = is_plain_list(self.session.scene)
        self.order.show_turns(self.session.so_far, self._plain_list)
        unrolled = len(without_a_total(self.session.scene))
        self.latecomers.setText(f"{unrolled} without initiative")
        self.latecomers.setVisible(bool(unrolled))

    def show_draft(
        self, draft: Draft, targets: tuple[Who, ...], options: Sequence[str], picking_condition: bool
    ) -> None:
        scene, plain = self.session.so_far, self._plain_list
        who = draft.actor(scene)
        self.card.setVisible(not plain or draft.occasion != "turn")
        if not self.card.isHidden():
            title = "Nobody has a turn" if who is None else _TITLES[draft.occasion].format(scene.name(who))
            self.card.show_turn(who, title, "plain" if draft.occasion == "turn" else "accent")
            self.card.chips.show_chips([] if who is None else chips_of(self.session, who))
            self.kind.setText("" if who is None else kind_of(scene.sheet(who)))
            self.kind.setVisible(self.card.note.isHidden())
            self.react.setText("Reaction" if draft.occasion == "turn" else "Back")
            self.more.setVisible(draft.occasion == "turn")
        busy = not plain or bool(targets or draft.move or self.box.text() or picking_condition)
        self.heading.setText(f"Round {scene.table.round}")
        self.heading.setVisible(not busy)
        self.box.setVisible(busy)
        self.condition.setVisible(busy)
        self.box.setPlaceholderText("8d6 fire dex 15" if draft.move == SPELL else "Name, total")
        self.block.show_block(scene, draft, options)
        self.block.setVisible(not (plain or picking_condition))
        self.conditions.setVisible(picking_condition)
        if picking_condition:
            self.conditions.show_for(self._bearers(draft, targets), who)

    def _bearers(self, draft: Draft, targets: tuple[Who, ...]) -> tuple[Who, ...]:
        who = draft.actor(self.session.scene)
        return targets or (() if who is None else (who,))

    def show_outcome(
        self, draft: Draft, targets: tuple[Who, ...], text: str, command: Command | None, unusable: Refusal | None
    ) -> None:
        """Say what Enter would do. `text` is what is typed, without a target's name."""
        scene, typed = self.session.scene, self.box.text().strip()
        refusal = unusable or (objection(command, scene) if command else None)
        button = hints.button_text(command) if command else "Resolve" if draft.is_area or text else "Next turn"
        button = "Choose" if typed and not (text or command) else button
        if not self.conditions.isHidden():
            bearers = hints.names(scene, self._bearers(draft, targets))
            refusal, button = None, "Done"
            words = f"A condition for {bearers}. First say how long it lasts, or which save ends it."
        elif refusal:
            words = refusal.message
        elif command:
            words = hints.outcome(scene, command, text)
        else:
            news = hints.recap(scene, self.session.fight.history.to_undo)
            words = hints.missing(scene, draft, targets, text, self._plain_list, news)
        if draft.move and not (command or draft.is_area):
            button = "Heal" if draft.move.kind == "heal" else "Attack"
        self.main.setText(button)
        idle = not (draft.move or typed or self.conditions.isVisible())
        stopped = self.session.why_not(command or Next()) if command or idle else None
        self.main.set_reason(stopped.message if stopped else None, isinstance(stopped, Forbidden))
        offer = hints.afterthought(self.session.fight) if idle and draft.occasion == "turn" else None
        self.afterthought.setVisible(offer is not None)
        if offer:
            self.afterthought.setText(shortened(offer.what, 24))
            words = f"{hints.names(scene, (offer.who,))} failed a save, and can make it instead."
        self.hint.show_words(words)
        self.hint.set_tone("warn" if refusal else "plain" if command or draft.move else "muted")
        self.box.set_invalid(bool(unusable and text))
