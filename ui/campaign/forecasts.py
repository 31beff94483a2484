"""The forecasts of a campaign's prepared encounters, worked out by another process while the page is up."""

from PySide6.QtCore import QObject, Signal

from tracker.campaign.folder import Campaign
from tracker.campaign.outlook import FIGHTS, Outlook, after_a_rest, outlook_of, plan_against_party
from tracker.campaign.progress import Chapter
from tracker.forecast.plan import ForecastPlan
from tracker.forecast.tally import ForecastTally
from tracker.text.refusal import Refusal
from ui.context.forecast_runner import Runner

_ENOUGH_TO_SHOW = 40
_Key = tuple[str, bool]
"""An encounter's file, and whether the party has rested first."""


class Forecasts(QObject):
    changed = Signal()

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign = campaign
        self._plans: dict[_Key, ForecastPlan] = {}
        self._tallies: dict[_Key, ForecastTally] = {}
        self._reasons: dict[str, str] = {}
        self._playing: list[_Key] = []
        self.runner = Runner(self)
        self.runner.changed.connect(self._take_news)

    def refresh(self, chapters: list[Chapter]) -> None:
        """Start on those whose encounter or party has changed. No figure for an earlier state is ever shown."""
        plans, self._reasons = {}, {}
        for each in chapters:
            if each.fight and each.status == "prepared":
                try:
                    plans[each.file, False] = plan = plan_against_party(self._campaign, each.fight)
                    if rested := after_a_rest(plan):
                        plans[each.file, True] = rested
                except Refusal as refusal:
                    self._reasons[each.file] = refusal.message
        if plans == self._plans:
            return
        self.stop()
        whole = (key for key, tally in self._tallies.items() if tally.fights >= FIGHTS)
        self._tallies = {key: self._tallies[key] for key in whole if plans.get(key) == self._plans[key]}
        self._plans = plans
        if due := [key for key in plans if key not in self._tallies]:
            # One process, so that the window and the player screen keep a core.
            self.runner.start([plans[key] for key in due], FIGHTS, workers=1)
            self._playing = due

    def stop(self) -> None:
        self._playing = []
        self.runner.cancel()

    def _take_news(self) -> None:
        self._tallies |= zip(self._playing, self.runner.tallies, strict=False)
        self.changed.emit()

    def of(self, file: str) -> Outlook | str:
        """The forecast so far, or why there is none."""
        now, rested = (self._tallies.get((file, each)) for each in (False, True))
        if now and now.fights >= _ENOUGH_TO_SHOW:
            return outlook_of(self._plans[file, False], now, rested)
        return (self.runner.failure or "Forecasting…") if (file, False) in self._plans else self._reasons.get(file, "")
