"""The open question, asked in place."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QWidget

from tracker.commands.history import Amend, Reply, Undo
from tracker.engine.fight import Pending
from tracker.engine.merging import Clash
from tracker.model.log import LogLine
from tracker.model.questions import Question, Value
from tracker.model.records import Who
from tracker.players.asking import public_question
from tracker.players.view import public_scene
from tracker.ruleset.definition import RerollOffer
from tracker.scene.name_lookup import shortens
from tracker.text.sentences import shortened
from tracker.text.tokens import quote
from ui.context.session import Session
from ui.exchange.last_result import REROLL_KEY
from ui.widgets import Button, CardPicker, ErrorLabel, FlowLayout, Label, Surface, announcing, clear_layout, column, row
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox
from ui.widgets.key_check_box import KeyCheckBox
from ui.widgets.keys import CHORD, type_by_position

_SO_FAR = 2


def _leading_up_to(pending: Pending) -> tuple[LogLine, ...]:
    """The last lines, with the blow that struck whoever is asked even if others have followed it."""
    last, who = pending.log[-_SO_FAR:], pending.question.who
    blows = [line for line in pending.log if any((fact.kind, fact.who) == ("damage", who) for fact in line.facts)]
    return last if not blows or blows[-1] in last else (blows[-1], *last[1:])


class QuestionBox(Surface):
    """Hidden while nothing is asked. It takes the keyboard, and every answer has a key."""

    closed = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("raised", parent=parent)
        self._session = session
        self._asked: Pending | None = None
        self._keys: dict[str, QAbstractButton] = {}
        self._boxes: dict[str, QCheckBox] = {}
        self.setAccessibleName("Question")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.set_outline("accent")
        self.so_far, self.prompt = Label(role="muted", wrap=True), Label(role="strong", wrap=True)
        self.error = ErrorLabel()
        self.entry = TextBox("Answer")
        self.entry.returnPressed.connect(self._typed)
        self.entry.textEdited.connect(self._press_lone_letter)
        self.entry.textEdited.connect(self._withdraw_error)
        self._cards, self._names = column(), FlowLayout()
        self._flow = FlowLayout()
        back = Button("Take back", "Esc", "quiet")
        back.clicked.connect(self._take_back)
        answers = row(self.entry, self._flow)
        answers.setStretch(1, 1)
        top = row(self.prompt, back)
        top.setStretch(0, 1)
        self.setLayout(column(self.so_far, top, self._cards, self._names, answers, self.error, margin=(14, 10), gap=6))
        self.hide()
        session.changed.connect(self.refresh)
        session.picked.connect(self._tick)

    def refresh(self) -> None:
        pending = self._session.fight.pending
        if pending == self._asked:
            return
        self._asked = pending
        focus = self.window().focusWidget()
        takes_keyboard = not self._session.by_phone or (focus is not None and self.isAncestorOf(focus))
        if pending is None:
            if takes_keyboard:
                self.closed.emit()
            self.hide()
            return
        so_far = [str(line) for line in _leading_up_to(pending)]
        earlier: Value | None = None
        if isinstance(pending.command, Amend):
            from tracker.engine.circumstances import answer_in_words, earlier_answer

            earlier = earlier_answer(self._session.fight)
            was = "" if earlier is None else f". The answer was: {answer_in_words(earlier, self._session.scene)}"
            so_far.insert(0, "A reroll" if pending.command.reroll else f"Amending a result{was}")
        if pool := pending.question.pool:
            so_far.append(f"Type the total, from {pool.least} to {pool.most:,}, or each die with spaces between.")
        if against := pending.question.against:
            so_far.append(f"Against {against}. If they call out a total, just say whether it is enough.")
        fight = self._session.fight
        if pending.question.who in self._session.on_phones and public_question(fight, public_scene(fight)) is None:
            so_far.append("Their phone is not asked, since the question could give a secret away. Answer it here.")
        self.so_far.setText("\n".join(so_far))
        self.so_far.setVisible(bool(so_far))
        self.prompt.setText(pending.question.prompt)
        self.entry.setAccessibleName(pending.question.prompt)
        self.entry.clear()
        self.error.hide()
        self.show()
        self._build(pending.question, takes_keyboard)
        if isinstance(earlier, tuple):
            for who in set(pending.question.candidates).intersection(earlier):
                self._boxes[self._session.scene.name(who)].setChecked(True)

    def _build(self, question: Question, takes_keyboard: bool) -> None:
        self.setFocusProxy(None)  # type: ignore[arg-type]
        if takes_keyboard:
            self.setFocus()
        for layout in (self._flow, self._cards, self._names):
            clear_layout(layout)
        self._keys, self._boxes = {}, {}
        self.entry.setVisible(question.by_chance or question.kind == "names")
        self.entry.setFixedWidth(190 if question.kind == "names" else 110)
        type_by_position(self.entry, question.kind != "names")
        match question.kind:
            case "die":
                self.entry.setPlaceholderText(question.dice_to_type)
                self._button("Answer", "Enter", "primary").clicked.connect(self._typed)
                if question.against:
                    self._offer("Made it", "yes", "Y")
                    self._offer("Failed", "no", "N")
                self._offer("Roll for me", "roll", "R")
                self.setFocusProxy(self.entry)
            case "card":
                self.entry.setPlaceholderText("Such as 7")
                picker = CardPicker(height=34)
                picker.picked.connect(self._answer)
                self._cards.addWidget(picker)
                picker.show()
                # Not D, which would deal the next card to someone who types "7D".
                self._offer("Deal one", "deal", "R")
                # No card gets the keyboard, or one Enter too many would answer with it.
                self._keys |= {"T": picker.cards["10"], "0": picker.cards["10"], **picker.cards}
            case "yes-no":
                self._offer("Yes", "yes", "Y")
                self._offer("No", "no", "N")
            case "choice":
                initials = [option[:1].upper() for option in question.options]
                for place, option in enumerate(question.options):
                    key = initials[place] if len(set(initials)) == len(initials) else str(place + 1)
                    self._offer(option, quote(option), key)
            case "names":
                self._build_names(question)
        self._describe(question)
        if takes_keyboard:
            self.setFocus()

    def _describe(self, question: Question) -> None:
        """The keys that answer it, for a screen reader."""
        offers = [f"{key} {button.text()}" for key, button in self._keys.items() if isinstance(button, Button)]
        how = {"card": "Type its rank", "names": "A digit ticks a name, or type names"}.get(question.kind)
        keys = "\n".join(filter(None, (how, *offers, "Esc Take back")))
        # Orca reads a panel's labels unless it has a description, and that twice if the panel itself has the focus.
        self.setAccessibleDescription(keys if question.kind == "die" else "")
        if question.kind != "die" and announcing.is_listening():
            # After the question itself.
            QTimer.singleShot(0, self, partial(announcing.announce, self, keys))

    def _build_names(self, question: Question) -> None:
        scene = self._session.scene
        own_team = scene[question.who].team if question.who is not None and question.who in scene else None
        candidates = sorted(question.candidates, key=lambda who: scene[who].team != own_team)
        for place, who in enumerate(candidates, 1):
            name, team = scene.name(who), scene[who].team
            marks = [shortened(team, 12)] if team and team != own_team else []
            marks += ["hidden"] * scene[who].hidden
            shown = shortened(name, 24) + f" ({', '.join(marks)})" * bool(marks)
            box = self._boxes[name] = KeyCheckBox(shown, str(place) if place < 10 else "")
            box.setAccessibleName(name)
            box.setMinimumHeight(32)
            self._keys[str(place)] = box
            self._names.addWidget(box)
        self.entry.setPlaceholderText(f"Such as {', '.join(map(scene.name, candidates[:2]))}")
        self._button("These", "Enter", "primary").clicked.connect(self._typed)
        # The first letter of "Nettle" must not answer that nobody helps.
        self._offer("Nobody", "none", key := "0" if any(shortens("N", e.name) for e in scene) else "N")
        self._keys["0"] = self._keys[key]

    def _tick(self, ids: tuple[Who, ...]) -> None:
        """A click on someone who can be named is as good as one on their box."""
        if self._asked and ids and (box := self._boxes.get(self._session.scene.name(ids[-1]))):
            box.click()
            self.setFocus()

    def _button(self, text: str, key: str, role: str = "normal") -> Button:
        button = self._keys[key] = Button(text, key, role)
        self._flow.addWidget(button)
        return button

    def _offer(self, text: str, answer: str, key: str) -> None:
        self._button(text, key).clicked.connect(partial(self._answer, answer))

    def _typed(self) -> None:
        typed = self.entry.text().strip()
        if self._boxes:
            ticked = (quote(name) for name, box in self._boxes.items() if box.isChecked())
            typed = ",".join(filter(None, (*ticked, typed))) or "none"
        self._answer(typed)

    def _withdraw_error(self) -> None:
        if self._boxes:
            self.error.hide()

    def _press_lone_letter(self, text: str) -> None:
        if len(text) != 1 or not self._asked or (question := self._asked.question).kind != "die":
            return
        scene = self._session.scene
        if text.upper() in self._keys:
            self._keys[text.upper()].click()
        elif text.upper() == REROLL_KEY and question.who in scene and question.who is not None:
            self._tell_when_to_reroll(self._session.rules.reroll_offer(scene, question.who))

    def _tell_when_to_reroll(self, offer: RerollOffer | None) -> None:
        if offer:
            self.entry.clear()
            self.error.complain(f"Answer this first. A {offer.label} can then reroll any die of the result.")

    def _answer(self, text: str, _checked: bool = False) -> None:
        refusal = self._session.attempt(Reply(text))
        if isinstance(refusal, Clash):
            self.error.hide()
            self._session.show_refusal(refusal, Reply(text))
        elif refusal:
            self.error.complain(refusal.message if text else "Type what was rolled, or R to let the app roll.")
            # Of a list of names, the slip is most likely in the last.
            start = self.entry.text().rfind(",") + 1 if self._boxes else 0
            self.entry.setSelection(start, len(self.entry.text()) - start)

    def _take_back(self) -> None:
        self._session.do(Undo())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = "Enter" if is_enter(event) else event.text().upper()
        if event.key() == Qt.Key.Key_Escape and self._boxes and self.entry.text():
            self.entry.clear()
            self.error.hide()
            self.setFocus()
        elif event.key() == Qt.Key.Key_Escape:
            self._take_back()
        elif key and key in self._keys and not self.entry.hasFocus() and not event.isAutoRepeat():
            self._keys[key].click()
        elif self._boxes and event.text().isalpha() and not event.modifiers() & CHORD:
            self.entry.setFocus()
            self.entry.insert(event.text())
        elif key != "Enter":
            super().keyPressEvent(event)
