"""The Forecast tab. What is in it is loaded and built when it is first shown."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ui.context.session import Session
from ui.context.tasks import Task, Turns, imported, polished
from ui.widgets import Label, column

if TYPE_CHECKING:
    from ui.odds.forecast_view import ForecastView


class ForecastTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.view: ForecastView | None = None
        self._building = Task(self)
        self.setAccessibleName("Forecast")
        self._column = column(margin=(0, 8, 0, 0))
        self.setLayout(self._column)
        if session.rules.tactics_module is None:
            self._column.addWidget(Label(f"{session.rules.title} has no forecast.", "muted", wrap=True))
            self._column.addStretch(1)

    def showEvent(self, event: QShowEvent) -> None:
        if self.view is None and self._session.rules.tactics_module and not self._building.running:
            self._building.start(self._build())

    def _build(self) -> Turns[None]:
        yield from imported("tracker.forecast.workers")
        yield
        from ui.odds.forecast_view import ForecastView

        yield
        view = ForecastView(self._session)
        view.hide()
        self._column.addWidget(view)
        yield from polished(view)
        self.view = view
        view.show()
        # A click made while it was being built must find its button in place.
        self._column.activate()

    def shut_down(self) -> None:
        """End any forecast that is running, and its processes."""
        if self.view:
            self.view.shut_down()
