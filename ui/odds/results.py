"""The two pages of the forecast: the fight as it is, and "What if". Each makes its plans and shows their tallies."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSpinBox, QWidget

from tracker.forecast.plan import ForecastPlan, Unit, changes_for, sides_of, units_of, varied
from tracker.forecast.tactics import tactics_of
from tracker.forecast.tally import ForecastTally, verdict_of
from tracker.odds import percent
from tracker.scene.scene import AnyScene
from ui.charts.loading import plots_loaded
from ui.context.forecast_runner import Runner
from ui.context.tasks import Task, Turns
from ui.forms.field_editors import Choices
from ui.odds.drawings import change_in_words, draw_lengths, draw_what_if
from ui.odds.rates import Rate, Rates
from ui.widgets import Label, column, row

if TYPE_CHECKING:
    from ui.charts.plot import Drawing, Plot

_WITH_MARGIN = "100% ± 10.0"
_REACH, _MOST_REACH = 3, 6


class Page(QWidget):
    """Each page keeps its own forecast, so that switching pages loses nothing."""

    verb: str

    def __init__(self, chart_name: str, chart_height: int) -> None:
        super().__init__()
        self.runner = Runner(self)
        self.plan: ForecastPlan | None = None
        """Of the fight as it was when this page was last run."""
        self.wanted = 0
        self.options = QWidget()
        self.plot: Plot | None = None
        self._chart_name, self._drawing = chart_name, Task(self)
        # It keeps the chart's room while pyqtgraph loads.
        self._frame = QWidget()
        self._frame.setFixedHeight(chart_height)
        self._teams: list[int] = []
        self._shown: Sequence[ForecastTally] = ()

    @property
    def played(self) -> int:
        return sum(tally.fights for tally in self.runner.tallies)

    def start(self, plan: ForecastPlan, fights: int) -> None:
        scene, plans = plan.scene(), self.plans(plan)
        colors = scene.team_colors()
        teamed = any(each.team for each in scene)
        self._teams = [colors.get(scene[side.members[0]].team, 0) if teamed else n for n, side in enumerate(plan.sides)]
        self.plan, self.wanted = plan, fights * len(plans)
        self.runner.start(plans, fights)

    def plans(self, plan: ForecastPlan) -> list[ForecastPlan]:
        return [plan]

    def follow(self, scene: AnyScene) -> None:
        """Offer what this scene has."""

    def catch_up(self) -> None:
        """Show the latest tallies, unless they are shown already."""
        if self.plan and self.played and self._shown is not self.runner.tallies:
            self._shown = self.runner.tallies
            self.fill(self.plan, self._shown)

    def fill(self, plan: ForecastPlan, tallies: Sequence[ForecastTally]) -> None:
        raise NotImplementedError

    def in_words(self) -> str:
        """The results, for a screen reader."""
        raise NotImplementedError

    def _draw(self, drawing: "Drawing | None") -> None:
        self._frame.setVisible(drawing is not None)
        self._drawing.start(self._draw_when_loaded(drawing))

    def _draw_when_loaded(self, drawing: "Drawing | None") -> Turns[None]:
        yield from plots_loaded()
        if self.plot is None:
            yield
            from ui.charts.plot import Plot

            self.plot = Plot(self._chart_name)
            self._frame.setLayout(column(self.plot))
            yield
        self.plot.draw(drawing)


class AsItIs(Page):
    verb = "Forecast"

    def __init__(self) -> None:
        super().__init__("How many rounds the fight takes", 90)
        self.wins, self.falls = Rates("Chance to win", _WITH_MARGIN), Rates("Chance to fall", ">99%")
        self.length = Label(role="muted", wrap=True)
        wins, rounds, falls = (Label(text, "caption") for text in ("Chance to win", "Rounds", "Chance to fall"))
        self.remarks = Label(role="muted", wrap=True, parent=self)
        self.remarks.hide()
        self.verdict, self.cost = Label(role="title", wrap=True), Label(wrap=True)
        parts = (wins, self.wins, self.remarks, 6, rounds, self.length, self._frame, 6, falls, self.falls)
        self.setLayout(column(self.verdict, self.cost, 6, *parts, gap=3))

    def fill(self, plan: ForecastPlan, tallies: Sequence[ForecastTally]) -> None:
        (tally,) = tallies
        verdict = verdict_of(plan, tally)
        self.verdict.setText(verdict.words)
        self.verdict.set_tone(verdict.tone)
        self.cost.setText(verdict.cost_in_words)
        ends: list[tuple[str, int, int | None]] = [
            (side.name, tally.wins[place], self._teams[place]) for place, side in enumerate(plan.sides)
        ]
        ends += [("Nobody left", tally.nobody, None), ("Cut off", tally.cut_off, None)]
        rows = zip(ends, tally.endings_with_margins(len(plan.sides)), strict=True)
        self.wins.show_rates(
            [Rate(name, tally.share(n), figure, team) for (name, n, team), figure in rows if n or team is not None]
        )
        tactics, scene, cast = tactics_of(plan.rules), plan.scene(), plan.encounter.cast
        worth = [f"Worth {reward}."] if (reward := tactics.reward(scene)) else []
        self.remarks.setText(" ".join([*worth, *plan.remarks]))
        self.remarks.setVisible(bool(self.remarks.text()))
        self.falls.show_rates(
            [
                Rate(cast[who].name, share, percent(share), team)
                for side, team in zip(plan.sides, self._teams, strict=True)
                for who in side.members
                if plan.rules.glance(scene, who).standing
                for share in [tally.share(tally.falls[who])]
            ]
        )
        self.length.setText(f"{tally.length_in_words()} {tally.cut_off_in_words()}".strip())
        self._draw(partial(draw_lengths, tally) if any(tally.lengths) else None)

    def in_words(self) -> str:
        parts = (self.verdict.text(), self.cost.text(), self.wins.in_words(), self.length.text(), self.falls.in_words())
        return "\n".join(filter(None, parts))


class WhatIf(Page):
    verb = "Try it"

    def __init__(self) -> None:
        super().__init__("The party's chance to win with more or fewer", 150)
        self.crowd = Choices("More or fewer of")
        self.reach = QSpinBox(minimum=1, maximum=_MOST_REACH, value=_REACH, prefix="± ")
        self.reach.setAccessibleName("Up to how many more or fewer")
        self.options.setLayout(options := row(self.crowd, self.reach, gap=6))
        options.setStretch(0, 1)
        self.heading, self.cut_off = Label(role="strong", wrap=True), Label(role="muted", wrap=True)
        self.wins = Rates("The party's chance to win", _WITH_MARGIN)
        self.setLayout(column(self.heading, self._frame, self.wins, self.cut_off, gap=3))
        self._crowds: list[Unit] = []
        self._changes: list[int] = []
        self._chosen: Unit | None = None
        self.crowd.activated.connect(self._choose)

    def _choose(self, place: int) -> None:
        self._chosen = self._crowds[place]

    def follow(self, scene: AnyScene) -> None:
        party = next((place for place, side in enumerate(sides_of(scene)) if side.players), 0)
        crowds = sorted(units_of(scene), key=lambda crowd: (crowd.side == party, -len(crowd.members)))
        if crowds == self._crowds:
            return
        self._crowds = crowds
        self.crowd.clear()
        self.crowd.addItems([f"{c.name} ({len(c.standing)} up)" if len(c.members) > 1 else c.name for c in crowds])
        chosen = set(self._chosen.members if self._chosen else ())
        self.crowd.setCurrentIndex(next((n for n, crowd in enumerate(crowds) if chosen & set(crowd.members)), 0))

    def plans(self, plan: ForecastPlan) -> list[ForecastPlan]:
        self._chosen = crowd = self._crowds[self.crowd.currentIndex()]
        changes = changes_for(plan, crowd, self.reach.value())
        plans = [varied(plan, crowd, change) for change in changes]
        self._changes = changes
        self.heading.setText(f"Chance to win for {plan.sides[plan.party].name}, with more or fewer of {crowd.name}")
        return plans

    def fill(self, plan: ForecastPlan, tallies: Sequence[ForecastTally]) -> None:
        party, team = plan.party, self._teams[plan.party]
        self.wins.show_rates(
            [
                Rate(change_in_words(change), tally.share(won), tally.with_margin(won) if tally.fights else "…", team)
                for change, tally in zip(self._changes, tallies, strict=True)
                for won in [tally.wins[party]]
            ]
        )
        self.cut_off.setText(sum(tallies, ForecastTally()).cut_off_in_words())
        self._draw(partial(draw_what_if, self._changes, tallies, party, team))

    def in_words(self) -> str:
        return self.wins.in_words()
