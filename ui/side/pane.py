"""The right of the window: the log, the sheet, charts and the forecast, and what the players see."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QTabWidget, QWidget
from shiboken6 import isValid

from ui.context.session import Session
from ui.panels.base import Panel
from ui.widgets import Button, Label, announcing, clear_layout, column, row, scrolled

if TYPE_CHECKING:
    from ui.side.log import LogView

TABS = ("Log", "Sheet", "Charts", "Forecast")
_INTO_THE_LOG = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_End)


class SidePane(QWidget):
    """Each tab is built when it is first shown. A page covers all of them until it is closed."""

    finished = Signal()
    """A tab has no more use for the keyboard."""
    notes_entered = Signal()
    closing = Signal()
    """Emit it before the pane goes, to stop what runs in the background."""

    def __init__(self, session: Session, panel: Panel, preview: Callable[[], QWidget]) -> None:
        super().__init__()
        self._session, self._panel, self._make_preview = session, panel, preview
        self.built: dict[str, QWidget] = {}
        self.page: QWidget | None = None
        self._came_from: QWidget | None = None
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Log and more")
        self.tabs.tabBar().setAccessibleName("Tabs")
        self._holders = {name: column() for name in TABS}
        for name, layout in self._holders.items():
            holder = QWidget()
            holder.setLayout(layout)
            self.tabs.addTab(holder, name)
        self.tabs.currentChanged.connect(self._fill)
        self.preview = QWidget()
        self.preview.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._page_layout = column()
        self.setLayout(column(self.tabs, self._page_layout, self.preview, margin=(12, 6, 12, 12), gap=0))
        self._fill()

    @property
    def log(self) -> "LogView":
        return cast("LogView", self._tab("Log"))

    def show_tab(self, name: str) -> QWidget:
        self.close_page()
        self.tabs.setCurrentIndex(TABS.index(name))
        return self._tab(name)

    def _fill(self) -> None:
        name = TABS[self.tabs.currentIndex()]
        self._tab(name)
        if self.preview.layout() is None:
            self.preview.setLayout(column(8, Label("Players see", "caption"), self._make_preview(), gap=6))
        # All else needs the height more than the preview does.
        self.preview.setVisible(bool(self.page.property("with_preview")) if self.page else name == "Log")

    def _tab(self, name: str) -> QWidget:
        if name not in self.built:
            self.built[name] = self._build(name)
            self._holders[name].addWidget(self.built[name])
        return self.built[name]

    def _build(self, name: str) -> QWidget:
        if name == "Log":
            from ui.side.log import LogView

            return LogView(self._session)
        if name == "Sheet":
            from ui.side.sheet import SheetView

            sheet = SheetView(self._session, self._panel)
            sheet.finished.connect(self.finished)
            sheet.notes_entered.connect(self.notes_entered)
            return sheet
        if name == "Charts":
            from ui.charts.tab import ChartsTab

            charts = ChartsTab(self._session)
            charts.step_chosen.connect(self._find_step)
            return charts
        from ui.odds.forecast_tab import ForecastTab

        forecast = ForecastTab(self._session)
        self.closing.connect(forecast.shut_down)
        return forecast

    def _find_step(self, index: int) -> None:
        self.show_tab("Log")
        self.log.find_step(index)

    def show_page(self, title: str, page: QWidget) -> None:
        if self.page is None:
            self._came_from = QApplication.focusWidget()
        clear_layout(self._page_layout)
        self.page = page
        close = Button("Close", "Esc", "quiet")
        close.clicked.connect(self.close_page)
        self._page_layout.addLayout(row(Label(title, "title"), None, close))
        holder = QWidget()
        holder.setLayout(column(page))
        self._page_layout.addWidget(area := scrolled(holder), 1)
        area.show()
        page.setFocus()
        announcing.announce(self, title)
        self.tabs.hide()
        self._fill()

    def close_page(self) -> None:
        if self.page is not None:
            self.page = None
            self.tabs.show()
            self._fill()
            if self._session.fight.pending:
                # The form's command has asked something, and the answer must not be typed anywhere else.
                self.finished.emit()
            elif self._came_from is not None and isValid(self._came_from) and self._came_from.isVisible():
                self._came_from.setFocus()
            clear_layout(self._page_layout)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """A tab is built late, and so comes last in Qt's own order."""
        if forward and self.tabs.tabBar().hasFocus() and (first := _first_stop(self.tabs.currentWidget())):
            first.setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # With no page to close, it rises to the window as a play key.
        if event.key() == Qt.Key.Key_Escape and self.page is not None:
            self.close_page()
        elif event.key() in _INTO_THE_LOG and self.tabs.tabBar().hasFocus() and self.log.isVisible():
            self.log.setFocus(Qt.FocusReason.TabFocusReason)
            self.log.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


def _first_stop(page: QWidget) -> QWidget | None:
    tabbed = (each for each in page.findChildren(QWidget) if each.focusPolicy() & Qt.FocusPolicy.TabFocus)
    stops = [each for each in tabbed if each.isVisible() and each.isEnabled()]
    return min(stops, key=lambda each: each.mapTo(page, QPoint()).toTuple()[::-1], default=None)
