"""The right of the window: the log, the sheet, charts and the forecast, and what the players see."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QTabWidget, QWidget
from shiboken6 import isValid

from ui.kit import Button, Label, Surface, clear_layout, column, row, scrolled
from ui.log_view import LogView
from ui.panels.base import Panel
from ui.session import Session

TABS = ("Log", "Sheet", "Charts", "Forecast")


class SidePane(Surface):
    """Each tab but the log is built when it is first shown. A page covers all of them until it is closed."""

    closing = Signal()
    """Emit it before the pane goes, to stop what runs in the background."""

    def __init__(self, session: Session, panel: Panel, preview: QWidget) -> None:
        super().__init__()
        self._session, self._panel = session, panel
        self.log = LogView(session)
        self.built: dict[str, QWidget] = {"Log": self.log}
        self.page: QWidget | None = None
        self._came_from: QWidget | None = None
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Log and more")
        self.tabs.tabBar().setAccessibleName("Tabs")
        self.tabs.addTab(self.log, "Log")
        self._holders = {name: column() for name in TABS[1:]}
        for name, layout in self._holders.items():
            holder = QWidget()
            holder.setLayout(layout)
            self.tabs.addTab(holder, name)
        self.tabs.currentChanged.connect(self._build)
        self._preview = QWidget()
        self._preview.setLayout(column(Label("Players see", "caption"), preview, gap=6))
        self._preview.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._usual = QWidget()
        self._usual.setLayout(column(self.tabs, self._preview))
        self._page_layout = column()
        self.setLayout(column(self._usual, self._page_layout, margin=(12, 6, 12, 12), gap=0))

    def show_tab(self, name: str) -> QWidget:
        self.close_page()
        self.tabs.setCurrentIndex(TABS.index(name))
        return self.built[name]

    def _build(self, index: int) -> None:
        name = TABS[index]
        # Charts need the height more than the preview does.
        self._preview.setVisible(name in ("Log", "Sheet"))
        if name in self.built:
            return
        if name == "Sheet":
            from ui.sheet import SheetView

            self.built[name] = SheetView(self._session, self._panel)
        elif name == "Charts":
            from ui.charts.tab import ChartsTab

            self.built[name] = charts = ChartsTab(self._session)
            charts.step_chosen.connect(self._find_step)
        else:
            from ui.odds.forecast_tab import ForecastTab

            self.built[name] = forecast = ForecastTab(self._session)
            self.closing.connect(forecast.shut_down)
        self._holders[name].addWidget(scrolled(self.built[name]) if name == "Sheet" else self.built[name])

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
        holder.setLayout(layout := column(page))
        if page.sizePolicy().verticalPolicy() == QSizePolicy.Policy.Maximum:
            layout.addStretch(1)
        self._page_layout.addWidget(area := scrolled(holder), 1)
        area.show()
        page.setFocus()
        self._usual.hide()

    def close_page(self) -> None:
        if self.page is not None:
            self.page = None
            self._usual.show()
            if self._came_from is not None and isValid(self._came_from) and self._came_from.isVisible():
                self._came_from.setFocus()
            clear_layout(self._page_layout)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_page()
        else:
            super().keyPressEvent(event)
