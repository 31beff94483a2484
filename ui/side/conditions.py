"""The conditions of the selected combatants, on the sheet."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.commands.roster import EndCondition
from tracker.commands.roster import GiveCondition as Condition
from tracker.model.fields import fields_of
from tracker.scene.field_text import read_cell
from tracker.scene.gm_texts import GmText, combatant_texts
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from ui.context.audience import AudienceButton
from ui.context.session import Session
from ui.forms.condition_suggestions import suggest_conditions
from ui.widgets import Button, ErrorLabel, FlowLayout, clear_layout, column, row
from ui.widgets.button import is_enter
from ui.widgets.entry import SECRET_KEY, TextBox
from ui.widgets.key_check_box import KeyCheckBox
from ui.widgets.tab_order import tab_in_place


class Conditions(QWidget):
    """Each condition as a button that ends it, and a row that adds one."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: dict[str, str] = {}
        self._marks: dict[str, AudienceButton] = {}
        self._flow = FlowLayout()
        self.text, self.rounds = TextBox("New condition", "Condition"), TextBox("Rounds that it lasts", "Rounds")
        suggest_conditions(self.text, session.rules)
        self.rounds.setFixedWidth(76)
        for entry in (self.text, self.rounds):
            entry.returnPressed.connect(self._add)
        self.error = ErrorLabel()
        self.secret = KeyCheckBox("Secret condition", SECRET_KEY)
        self.text.secret_switch = self.rounds.secret_switch = self.secret
        self.secret.setToolTip("Players are not shown the new condition")
        self.secret.setAccessibleName("Keep the new condition from the players")
        # A click leaves the keyboard in the text. The tick stays for the next, which is the safer slip.
        self.secret.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(
            column(self._flow, row(self.text, self.rounds, gap=6), row(self.secret, None), self.error, gap=4)
        )
        self.error.hide()
        session.changed.connect(self._drop_stale_refusal)
        session.leaving_guards.append(self._not_given)
        self._asking = session.fight.pending is not None
        self.rounds.setVisible(session.rules.round(session.scene.table) is not None)

    def _not_given(self) -> str:
        typed = self.text.text().strip() if self.isVisible() else ""
        return typed and f"The condition {quoted(typed)} is typed on the sheet, but not given."

    def _drop_stale_refusal(self) -> None:
        """A refusal for an open question goes with that question. What was typed stays."""
        was_asking, self._asking = self._asking, self._session.fight.pending is not None
        if was_asking and not self._asking:
            self.error.hide()
            self.text.set_invalid(False)

    def _captions(self) -> dict[str, str]:
        """Each condition's button. It says so where only some of the selected have it, or for different times."""
        scene, chosen = self._session.scene, self._session.selection
        every = [condition for who in chosen for condition in scene[who].conditions]
        captions = {}
        for text, count in Counter(condition.text for condition in every).items():
            rounds = {condition.rounds for condition in every if condition.text == text}
            time = " (mixed)" if len(rounds) > 1 else f" ({left})" if (left := rounds.pop()) else ""
            captions[text] = text + time + (f": {count} of {len(chosen)}" if count < len(chosen) else "")
        return captions

    def refresh(self) -> None:
        if (wanted := self._captions()) != self._shown:
            self._shown, self._marks = wanted, {}
            clear_layout(self._flow)
            stops: list[QWidget] = []
            for text, caption in wanted.items():
                button = Button(caption, icon="close")
                button.setAccessibleName(f"End {text}")
                button.clicked.connect(partial(self._end, text))
                mark = self._marks[text] = AudienceButton(self._session, partial(self._places, text))
                pair = QWidget()
                pair.setLayout(row(button, mark, gap=2))
                self._flow.addWidget(pair)
                stops += (button, mark)
            tab_in_place(self, stops)
        for mark in self._marks.values():
            mark.refresh()

    def _places(self, text: str) -> list[GmText]:
        scene = self._session.scene
        texts = (each for who in self._session.selection for each in combatant_texts(scene.rules, scene[who]))
        return [each for each in texts if (each.kind, each.text) == ("condition", text)]

    def _end(self, text: str, _checked: bool = False) -> None:
        self._session.do(EndCondition(self._session.selection, text))

    def _add(self) -> None:
        session = self._session
        try:
            text, rounds = (
                read_cell(fields_of(Condition)[name], entry.text(), session.scene)
                for name, entry in (("text", self.text), ("rounds", self.rounds))
            )
            refusal = session.attempt(Condition(session.selection, text, rounds, secret=self.secret.isChecked()))
        except Refusal as error:
            refusal = error
        self._show(refusal)

    def _show(self, refusal: Refusal | None) -> None:
        self.error.setText(refusal.message if refusal else "")
        self.error.setVisible(refusal is not None)
        for entry in (self.text, self.rounds):
            entry.set_invalid(refusal is not None and (refusal.field == "rounds") == (entry is self.rounds))
            if refusal is None:
                entry.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and (self.text.text() or self.rounds.text()):
            self._show(None)
        elif is_enter(event) and self.secret.hasFocus():
            self._add()
        else:
            super().keyPressEvent(event)
