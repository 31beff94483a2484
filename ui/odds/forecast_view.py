"""The forecast's controls, above whichever page is chosen."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QProgressBar, QWidget

from tracker.forecast.plan import plan_for
from tracker.forecast.tactics import tactics_of
from tracker.forecast.tally import ForecastTally
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.forms.field_editors import Choices
from ui.odds.results import AsItIs, Page, WhatIf
from ui.widgets import Button, ErrorLabel, Label, announcing, column, plain_tip, row, scrolled
from ui.widgets.entry import TextBox

_FIGHTS = 1000


def _digits(name: str, placeholder: str, pattern: str) -> TextBox:
    entry = TextBox(name, placeholder)
    entry.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), entry))
    return entry


class ForecastView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._tactics = tactics_of(session.rules)
        self._refusal = ""
        self.as_it_is, self.what_if = self.pages = (AsItIs(), WhatIf())
        self.page_buttons = (Button("As it is", checkable=True), Button("What if", checkable=True))
        self._chooser = QButtonGroup(self)
        for place, button in enumerate(self.page_buttons):
            self._chooser.addButton(button, place)
        self.page_buttons[0].setChecked(True)
        self.aim = Choices("Tactics")
        self.aim.addItems([aim.title for aim in self._tactics.aims])
        self.run_button = Button(role="primary")
        self.run_button.setFixedWidth(96)
        self.fights = _digits("Number of fights", str(_FIGHTS), "[1-9][0-9]{0,5}")
        self.seed = _digits("Seed", "any", "[0-9]{1,9}")
        self.seed.setToolTip("The same seed gives the same forecast.")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress of the forecast")
        self.status, self.warning = Label(role="muted", wrap=True), ErrorLabel()
        self.habits = Label(role="muted", wrap=True)
        self._lay_out()
        self._chooser.idToggled.connect(self._follow)
        self.aim.currentIndexChanged.connect(self._follow)
        self.run_button.clicked.connect(self._run_or_cancel)
        for entry in (self.fights, self.seed):
            entry.returnPressed.connect(self._run)
        for page in self.pages:
            page.runner.changed.connect(self._refresh)
        session.changed.connect(self._follow)

    def _lay_out(self) -> None:
        body = QWidget()
        numbers = row(gap=6)
        for text, entry in (("Fights", self.fights), ("Seed", self.seed)):
            numbers.addWidget(Label(text, "muted"))
            numbers.addWidget(entry, 1)
        tactics = Label("Tactics", "caption")
        parts = (*self.pages, 2, numbers, 2, tactics, self.habits, None)
        body.setLayout(column(self.status, self.warning, *parts, margin=(0, 0, 4, 0), gap=6))
        self.area = scrolled(body)
        self.area.setAccessibleName("Results of the forecast")
        self.area.setFocusPolicy(self.run_button.focusPolicy())
        running = row(self.aim, self.run_button, gap=6)
        running.setStretch(0, 1)
        controls = (row(*self.page_buttons, gap=6), self.what_if.options, running)
        self.setLayout(column(*controls, self.progress, self.area, gap=6))

    @property
    def page(self) -> Page:
        return self.pages[self._chooser.checkedId()]

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        self._refusal = ""
        if self.isVisible():
            self.page.follow(self._session.scene)
            self._refresh()

    def _run_or_cancel(self) -> None:
        if self.page.runner.running:
            self.page.runner.cancel()
        else:
            self._run()

    def _run(self) -> None:
        aim, seed = self._tactics.aims[self.aim.currentIndex()], self.seed.text()
        self._refusal = ""
        try:
            plan = plan_for(self._session.fight, aim.name, int(seed) if seed else None)
            for page in self.pages:
                page.runner.cancel()
            self.page.start(plan, int(self.fights.text() or _FIGHTS))
        except Refusal as refusal:
            self._refusal = refusal.message
            self._refresh()
        self.area.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        page, aim = self.page, self._tactics.aims[self.aim.currentIndex()]
        runner, plan, fight = page.runner, page.plan, self._session.fight
        page.catch_up()
        for each in self.pages:
            each.setVisible(each is page and page.played > 0)
        self.what_if.options.setVisible(page is self.what_if)
        self.run_button.setText("Cancel" if runner.running else page.verb)
        self.run_button.set_role("normal" if runner.running else "primary")
        self.progress.setVisible(runner.running)
        self.progress.setRange(0, max(1, page.wanted))
        self.progress.setValue(page.played)
        self.habits.setText(f"{aim.summary} {self._tactics.habits}")
        # Results push the tactics out of sight.
        self.aim.setToolTip(plain_tip(self.habits.text()))
        self.status.setText(self._status(page))
        warning = self._refusal or runner.failure
        self.warning.set_tone("bad" if warning else "warn")
        if plan and page.played and not warning:
            if (plan.encounter, plan.pending) != (fight.encounter, fight.pending):
                warning = "The fight has changed since this estimate."
            elif plan.aim != aim.name:
                warning = "This estimate was made with other tactics."
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        words = "" if runner.running or not page.played else page.in_words()
        if words != self.area.accessibleDescription():
            self.area.setAccessibleDescription(words)
            announcing.announce(self, words)

    def _status(self, page: Page) -> str:
        if page.plan is None or not (page.played or page.runner.running):
            if page is self.what_if:
                return "An estimate of the party's chances with more or fewer of a group. Nothing in the fight changes."
            return "An estimate of how the fight ends, from playing the rest of it many times. Nothing in it changes."
        if page.runner.running:
            return f"An estimate so far: {page.played:,} of {page.wanted:,} fights."
        stopped = f"Stopped short of {page.wanted:,}. " if page.played < page.wanted else ""
        return f"{stopped}An estimate from {ForecastTally(page.played).size_in_words()}, seed {page.plan.seed}."

    def shut_down(self) -> None:
        for page in self.pages:
            page.runner.cancel()
