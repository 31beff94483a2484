"""The middle of the window: the rule set's panel, and under it the odds, a refusal, the question or the last result."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.model.history import Step
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from ui.context.actions import key_hint
from ui.context.session import Session
from ui.exchange.question_box import QuestionBox
from ui.odds.strip import OddsStrip
from ui.panels import panel_for
from ui.widgets import Banner, Button, Label, Surface, column, plain_tip, scrolled

_SHOWN_LINES = 3


def _is_result(step: Step) -> bool:
    """A step that only leads up to an exchange has no arithmetic. A restart or a new version ends the last result."""
    told = any(line.facts or (line.detail and step.kind == "exchange") for line in step.log)
    return told or step.kind in ("restart", "outside")


class LastResult(Surface):
    """The last exchange with its arithmetic. Its height is fixed, so that nothing above it moves."""

    def __init__(self, session: Session, brief: bool) -> None:
        super().__init__("raised")
        self._session = session
        self._step: Step | None = None
        self.headline = Label("No exchange yet", "strong" if brief else "title")
        self.lines = [Label(role="muted") for _ in range(1 if brief else _SHOWN_LINES - 1)]
        caption = [] if brief else [Label("Last exchange", "caption")]
        self.setAccessibleName("Last exchange")
        self.setLayout(column(*caption, self.headline, *self.lines, margin=(14, 8 if brief else 10), gap=3))
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        history = self._session.fight.history
        earlier = (history.steps[place] for place in range(history.done - 1, -1, -1))
        step = next(filter(_is_result, earlier), None)
        if step is self._step:
            return
        self._step = step
        log = list(step.log) if step else []
        # What came of it matters more than what led up to it.
        main = next((line for line in log if line.facts), log[0] if log else None)
        detail = main.detail if main else ""
        others = "  ·  ".join(line.text for line in log if line is not main)
        # With nothing else to tell, a long sum runs on into the second line.
        texts = [detail, others] if others or len(self.lines) == 1 else detail.split("; ", 1)
        self.headline.setText(main.text if main else "No exchange yet")
        for label, text in zip(self.lines, [*filter(None, texts), "", ""], strict=False):
            label.setText(text)
        self.setToolTip(plain_tip("\n".join(map(str, log[:20]))))


class ExchangePane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._refused_draft: Command | None = None
        self.panel = panel_for(session)
        self.odds = OddsStrip(session, self.panel)
        self.question = QuestionBox(session, self)
        self.refusal = Banner("bad", parent=self)
        self.result = LastResult(session, brief=self.panel.fills)
        stage = QWidget()
        layout = column(self.panel, self.odds)
        stage.setLayout(layout)
        if self.panel.fills:
            layout.setStretch(0, 1)
        else:
            layout.addStretch(1)
        self.setLayout(column(scrolled(stage), self.refusal, self.question, self.result, margin=12))
        session.refused.connect(self._show_refusal)
        session.changed.connect(self._stepped)
        self.panel.proposal_changed.connect(self._redrafted)
        self.question.closed.connect(self.panel.focus_entry)
        self.question.refresh()
        self._stepped()

    def focus_entry(self) -> None:
        if self._session.fight.pending:
            self.question.setFocus()
        else:
            self.panel.focus_entry()

    def take_key(self, event: QKeyEvent) -> None:
        self.focus_entry()
        target = self.focusWidget()
        if target is not None and self.isAncestorOf(target):
            QApplication.sendEvent(target, QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))

    def _stepped(self) -> None:
        self.refusal.hide()
        self.result.setVisible(self._session.fight.pending is None)

    def _redrafted(self) -> None:
        """Withdraw the offer to overrule once the GM sets up a different exchange."""
        if self.refusal.isVisible() and self.panel.proposal() != self._refused_draft:
            self.refusal.hide()

    def _show_refusal(self, refusal: Refusal) -> None:
        self._refused_draft = self.panel.proposal()
        buttons = []
        if isinstance(refusal, Forbidden):
            buttons.append(overrule := Button("Overrule", key_hint("Ctrl+R")))
            overrule.clicked.connect(self.overrule)
        self.refusal.show_message("warn" if buttons else "bad", refusal.message, buttons)

    def can_overrule(self) -> bool:
        return self.refusal.isVisible() and self.refusal.tone == "warn"

    def overrule(self) -> None:
        if self._session.overrule():
            self.focus_entry()
