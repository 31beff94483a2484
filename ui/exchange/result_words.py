"""The last result in words: a headline, a line or two, and a button for the whole if those are cut short."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget, QWidgetAction

from tracker.model.history import Step
from tracker.model.log import LogLine, health_gained
from tracker.ruleset.definition import AnyRuleSet
from tracker.text.sentences import listing
from ui.exchange.fitted_label import FittedLabel
from ui.panels.chips import menu_under
from ui.style import theme
from ui.widgets import Button, Label, column, row, scrolled

_NOTHING = "No result yet"
_MOST_WRAPPED = 200
_WHOLE_WIDTH, _WHOLE_HEIGHT, _MOST_IN_WHOLE = 440, 420, 200


def _in_two(detail: str) -> list[str]:
    """Broken at the semicolon that is nearest to its middle."""
    parts = detail.split("; ")
    halves = (["; ".join(parts[:at]), "; ".join(parts[at:])] for at in range(1, len(parts)))
    return min(halves, key=lambda lines: max(map(len, lines)), default=[detail])


def _several_blows(step: Step, log: list[LogLine]) -> str:
    """A headline for several attackers, or for one blast. Under one of its blows, each fall would seem its work."""
    blows = [fact for line in log for fact in line.facts if fact.kind == "damage" and fact.by is not None]
    attackers, victims = {each.by for each in blows}, {each.who for each in blows}
    is_shared = step.recipe and step.recipe.actors[1:] and len(attackers) > 1
    if not (is_shared or (len(attackers) == 1 and len(victims) > 1 and log[0].facts)):
        return ""
    names = {each.id: each.name for each in step.after.combatants}
    taken = (f"{names[who]} takes {-gain}" for who, gain in health_gained(blows).items() if who in names)
    return listing(taken, most=3)


class ResultWords(QWidget):
    def __init__(self, brief: bool, rules: AnyRuleSet) -> None:
        super().__init__()
        self._brief, self._rules = brief, rules
        self._step: Step | None = None
        self.headline = FittedLabel("strong" if brief else "title", 13)
        self.headline.setText(_NOTHING)
        self.lines = [FittedLabel("muted", 11) for _ in range(1 if brief else 2)]
        self.show_all = Button("Show all", role="quiet")
        self.show_all.setFont(theme.font(11, True))
        self.show_all.setFixedHeight(17)
        self.show_all.clicked.connect(self._open_whole)
        last = row(self.lines[-1], self.show_all, gap=0)
        last.setStretch(0, 1)
        self.setLayout(column(None, self.headline, *self.lines[:-1], last, None, gap=1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.show_all.hide()

    def tell(self, step: Step | None, roomy: bool) -> None:
        """It is `roomy` if the result has no dice and no buttons, which leaves room for more lines."""
        self._step = step
        log = list(step.outcome) if step else []
        # What came of it matters more than what led up to it.
        main = min(log, key=lambda line: (not line.facts, not (line.facts or line.detail)), default=None)
        if len({fact.who for line in log for fact in line.facts if fact.kind == "damage"}) > 1 and not log[0].facts:
            # No one victim stands for a blast.
            main = log[0] if log[0].detail else main
        if self._brief and main and not main.facts and (told := self._rules.highlights(log)):
            main = next((line for line in log if line.text in told), main)
        if summed := _several_blows(step, log) if step else "":
            main = LogLine(summed)
        detail = main.detail if main else ""
        # The line may be cut short, and a death must not be what goes.
        log.sort(key=lambda line: (not line.fallen, not line.facts))
        rest = [line for line in log if line is not main]
        others = "  ·  ".join(line.text for line in rest)
        # With nothing else to tell, a long sum runs on into the second line.
        texts = [detail, others] if others else _in_two(detail)
        if self._brief:
            texts = ["  ·  ".join(filter(None, (detail, others)))]
        for label in self.lines:
            label.setWordWrap(roomy and not (self._brief or others) and len(detail) <= _MOST_WRAPPED)
        self.say(main.text if main else step.title if step else _NOTHING, *filter(None, texts))
        may_be_cut = others or not self.show_all.isHidden()
        if may_be_cut and not self._brief and (highlights := self._rules.highlights(log)):
            falls, calm = ([line.text for line in rest if bool(line.fallen) == fell] for fell in (True, False))
            self.say(self.headline.text(), detail, "  ·  ".join((*falls, *highlights, *calm)))

    def say(self, headline: str, *lines: str) -> None:
        self.headline.setText(headline)
        for label, text in zip(self.lines, [*lines, "", ""], strict=False):
            label.setText(text)
            label.setVisible(bool(text))
        self._offer_whole()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_whole()

    def _offer_whole(self) -> None:
        cut = not all(label.fits(self.width()) for label in (self.headline, *self.lines))
        self.show_all.setVisible(cut and self._step is not None)

    def _open_whole(self) -> None:
        menu_under(self, self._fill_whole)

    def _fill_whole(self, menu: QMenu) -> None:
        log = self._step.outcome if self._step else ()
        layout = column(margin=(10, 4), gap=1)
        for line in log[:_MOST_IN_WHOLE]:
            layout.addWidget(Label(line.text, "strong", wrap=True))
            if line.detail:
                layout.addWidget(Label(line.detail, "muted", wrap=True))
        if len(log) > _MOST_IN_WHOLE:
            layout.addWidget(Label("The rest is in the log.", "muted"))
        page = QWidget()
        page.setLayout(layout)
        area = scrolled(page)
        area.setFixedSize(_WHOLE_WIDTH, min(_WHOLE_HEIGHT, layout.totalHeightForWidth(_WHOLE_WIDTH)))
        entry = QWidgetAction(menu)
        entry.setDefaultWidget(area)
        menu.addAction(entry)
