"""A pyqtgraph plot in the app's look. It is slow to import, so do that when a chart is first shown: see `loading`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import (
    QGraphicsGridLayout,
    QGraphicsItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
    QSizePolicy,
    QToolTip,
    QWidget,
)

from ui.charts import legend, looks
from ui.charts.items import Axis, Bars, Painted, Stroke
from ui.charts.looks import Key
from ui.style import theme, tokens
from ui.widgets import LEFT, paint_text, plain_tip

Ticks = Iterable[tuple[float, str]]
Drawing = Callable[["Plot"], object]

AXIS_PX = 11
_TITLE_HEIGHT = 22


class Plot(QWidget):
    """Give `draw` a function that adds lines, bars and marks. It is run again whenever the theme changes.

    That function takes its colours from `tokens`, which are the theme's unless the plot was given its own.
    All text is plain. There is no zoom, pan or context menu.

    Never leave a plot, or a window with one, to the garbage collector: delete it. Even hidden, it is called by Qt,
    and a collection during such a call frees it under Qt's feet.
    """

    clicked = Signal(float, float)
    left = Signal()
    """The pointer has left."""

    def __init__(self, name: str, tokens: tokens.Tokens | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._own_tokens = tokens
        self._drawing: Drawing | None = None
        self.title = ""
        self.keys: list[Key] = []
        self.items: list[Any] = []
        self.tip: Callable[[float, float], str] | None = None
        """The tooltip for a place on the axes."""

        # A bare ViewBox and two axes: a PlotItem would build menus and forms that are never shown.
        self.view = pg.GraphicsView(self, useOpenGL=False)
        self.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAccessibleName(name)
        self.view.setAntialiasing(True)
        # An index of where items lie costs more than it saves when they are few and always replaced.
        self.view.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        # pyqtgraph's own GraphicsLayout would load PlotItem, and all that it needs.
        frame, grid = pg.GraphicsWidget(), QGraphicsGridLayout()
        frame.setLayout(grid)
        grid.setContentsMargins(0, 6, 6, 0)
        grid.setSpacing(0)
        self.view.setCentralItem(frame)
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0.04)
        self.axes = {side: Axis(side, linkView=self.box, maxTickLength=0) for side in ("left", "bottom")}
        for axis in self.axes.values():
            axis.setStyle(tickFont=theme.font(AXIS_PX), tickTextOffset=4, hideOverlappingLabels=False, maxTextLevel=0)
            axis.setStyle(maxTickLevel=0, tickAlpha=255)
            axis.enableAutoSIPrefix(False)
            axis.setZValue(-1000)
        grid.addItem(self.axes["left"], 0, 0)
        grid.addItem(self.box, 0, 1)
        grid.addItem(self.axes["bottom"], 1, 1)
        grid.activate()
        theme.changed.connect(self._apply_theme)
        self._apply_theme()

    def _apply_theme(self) -> None:
        self.view.setBackground(self.tokens.panel)
        for side, axis in self.axes.items():
            axis.setPen(self.tokens.border if side == "bottom" else QColor(0, 0, 0, 0))
            axis.setTickPen(self.tokens.hover)
            axis.setTextPen(self.tokens.muted)
        self.redraw()

    @property
    def tokens(self) -> tokens.Tokens:
        return self._own_tokens or theme.tokens()

    def team_color(self, index: int) -> QColor:
        return self.tokens.teams[index % len(self.tokens.teams)]

    def draw(self, drawing: Drawing | None) -> None:
        """Replace all that is shown."""
        self._drawing = drawing
        self.redraw()

    def redraw(self) -> None:
        for item in self.items:
            self.box.removeItem(item)
        self.items, self.keys, self.title, self.tip = [], [], "", None
        self.box.invertY(False)
        self.box.disableAutoRange()
        self._ranged = False
        self._plain_axes = set(self.axes)
        if self._drawing:
            self._drawing(self)
        for side in tuple(self._plain_axes):
            self.axis(side)
        if not self._ranged:
            self.box.autoRange()
        self._arrange()
        # Left until the paint, this would ask for a second one.
        self.box.prepareForPaint()
        self.update()

    # For a drawing

    def add(self, item: Any) -> Any:
        """Any pyqtgraph item."""
        self.box.addItem(item)
        self.items.append(item)
        return item

    def axis(
        self, side: str, ticks: Ticks | None = None, *, grid: bool = False, shown: bool = True, room: int | None = None
    ) -> None:
        """The "left" or "bottom" axis. Without `ticks`, it chooses its own. `room` fixes the left one's width."""
        axis = self.axes[side]
        self._plain_axes.discard(side)
        if side == "left":
            axis.setWidth(room)
        axis.setTicks(None if ticks is None else [list(ticks)])
        axis.setGrid(255 if grid else False)
        axis.setVisible(shown)

    def span(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        """Exactly what the axes cover. Without it, they fit the data."""
        self.box.setRange(xRange=x, yRange=y, padding=0)
        self._ranged = True

    def line(
        self,
        xs: Sequence[float],
        ys: Sequence[float],
        color: QColor,
        name: str = "",
        look: int = 0,
        dots: bool | Sequence[float] = False,
    ) -> None:
        """Each `look` has its own dashes and symbol. The symbol ends a line; `dots` adds it at every x or some."""
        symbol = looks.SYMBOLS[look % len(looks.SYMBOLS)]
        self.add(Stroke(xs, ys, looks.pen(color, look)))
        wanted = {*(xs if dots is True else dots or ()), *xs[-1:]}
        points = [(x, y) for x, y in zip(xs, ys, strict=True) if x in wanted]
        self.marks([x for x, _ in points], [y for _, y in points], color, symbol, size=9)
        if name:
            self.keys.append(Key(name, color, dash=look, symbol=symbol))

    def marks(
        self, xs: Sequence[float], ys: Sequence[float], color: QColor, symbol: str, name: str = "", size: int = 13
    ) -> None:
        """`symbol` is one that `looks.shape` knows."""
        edge = looks.pen(self.tokens.panel, width=0.8)
        dots = pg.ScatterPlotItem(list(xs), list(ys), symbol=looks.shape(symbol), size=size, pen=edge, brush=color)
        # Its cache of little pictures would be blurred in a saved one.
        dots.opts["useCache"], dots.opts["antialias"] = False, True
        self.add(dots).setZValue(1)
        if name:
            self.keys.append(Key(name, color, symbol=symbol))

    def bars(
        self,
        places: Sequence[float],
        sizes: Sequence[float],
        color: QColor,
        name: str = "",
        look: int = 0,
        *,
        width: float = 0.8,
        across: bool = False,
        starts: Sequence[float] | None = None,
    ) -> None:
        """Upright bars, or lying ones `across`. Look 0 is solid and the others are hatched. `starts` stacks them."""
        boxes = [
            QRectF(start, place - width / 2, size, width) if across else QRectF(place - width / 2, start, width, size)
            for place, size, start in zip(places, sizes, starts or [0] * len(places), strict=True)
            if size
        ]
        if boxes:
            self.add(Bars(boxes, color, look, self.tokens.panel))
        if name:
            self.keys.append(Key(name, color, hatch=look))

    def stroke(self, xs: Sequence[float], ys: Sequence[float], color: QColor, look: int = 0) -> None:
        """A line with no symbol and no entry in the legend."""
        self.add(Stroke(xs, ys, looks.pen(color, look)))

    def painted(self, box: QRectF, paint: Callable[[QPainter, QRectF], None]) -> None:
        """`paint` is given `box` in pixels."""
        self.add(Painted(box, paint)).setZValue(-20)

    def errors(self, xs: Sequence[float], lows: Sequence[float], highs: Sequence[float], color: QColor) -> None:
        """An upright stroke from low to high at each x."""
        ends = [end for pair in zip(lows, highs, strict=True) for end in pair]
        twice = [x for x in xs for _ in range(2)]
        self.add(Stroke(twice, ends, looks.pen(color, width=1.2), "pairs"))

    def rule(self, at: float, color: QColor, across: bool = False, look: int = 0) -> Any:
        """A thin line through the whole plot, behind the data."""
        item = self.add(pg.InfiniteLine(at, 0 if across else 90, pen=looks.pen(color, look, 1)))
        item.setZValue(-10)
        return item

    def text(self, x: float, y: float, words: str, color: QColor, anchor: tuple[float, float] = (0.5, 1)) -> None:
        """`anchor` is the point of the words that lies on the place: (0, 0) their top left, (1, 1) bottom right."""
        # pyqtgraph's TextItem holds a whole text document, and is slow to make.
        item = QGraphicsSimpleTextItem(words)
        item.setFont(theme.font(AXIS_PX))
        item.setBrush(color)
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        box = item.boundingRect().adjusted(-4, -2, 4, 2)
        corner = box.topLeft() + QPointF(anchor[0] * box.width(), anchor[1] * box.height())
        item.setTransform(QTransform.fromTranslate(-corner.x(), -corner.y()))
        item.setPos(x, y)
        self.box.addItem(item, ignoreBounds=True)
        self.items.append(item)

    # Places

    def place_of(self, point: QPointF) -> tuple[float, float]:
        """Where on the axes a point of this widget is."""
        place = self.box.mapSceneToView(self.view.mapToScene(point.toPoint() - self.view.pos()))
        return place.x(), place.y()

    def point_of(self, x: float, y: float) -> QPoint:
        point: QPoint = self.view.mapFromScene(self.box.mapViewToScene(QPointF(x, y))) + self.view.pos()
        return point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        inside = self.view.geometry().contains(event.position().toPoint())
        words = self.tip(*self.place_of(event.position())) if self.tip and inside else ""
        QToolTip.showText(event.globalPosition().toPoint(), plain_tip(words), self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.view.geometry().contains(event.position().toPoint()):
            self.clicked.emit(*self.place_of(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    # Size and painting

    def sizeHint(self) -> QSize:
        return QSize(280, 160)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        top = _TITLE_HEIGHT if self.title else 0
        box = QRect(0, top, self.width(), self.height() - top - legend.height(self.keys, self.width()))
        self.view.setGeometry(box.intersected(self.contentsRect()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.tokens.panel)
            heading = QRectF(0, 0, self.width(), _TITLE_HEIGHT)
            paint_text(painter, heading, self.title, self.tokens.text, theme.font(13, True), LEFT)
            painter.translate(0, self.view.geometry().bottom() + 3)
            legend.paint(painter, self.keys, self.width(), self.tokens)

    def image(self, scale: int = 2, margin: int = 12) -> QImage:
        """The plot as it is, with `scale` pixels to one."""
        image = QImage((self.size() + QSize(2 * margin, 2 * margin)) * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        # An axis learns how much room its labels need only by painting them.
        for _ in range(2):
            image.fill(self.tokens.panel)
            self.render(image, QPoint(margin, margin))
            self.view.centralWidget.layout().activate()
        return image

    def png(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())
