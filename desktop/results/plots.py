"""Bar, line and scatter charts on pyqtgraph. Its titles and legends render markup, so none of them is used."""

import math
from decimal import Decimal
from typing import Any

import numpy as np
import pyqtgraph as pg  # type: ignore[import-untyped]
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from tallyroom.desktop.look.theme import font, theme
from tallyroom.desktop.look.widgets import tooltip
from tallyroom.desktop.results.cells import cell_text
from tallyroom.desktop.results.series import Plotted

HEIGHT = 220
UPRIGHT_LABELS_WIDTH = 600
"""Bars stand upright while their labels fit side by side in this many pixels."""
LONGEST_LABEL = 190


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Round numbers or, given `names`, as many of those as fit. With `keep_all` they are shortened instead."""

    def __init__(self, side: str, names: dict[float, str] | None, unit: str, keep_all: bool = False) -> None:
        super().__init__(side)
        self._names, self._unit, self._keep_all = names, unit, keep_all
        self.setStyle(tickFont=font(12), tickLength=0, tickTextOffset=8, hideOverlappingLabels=False, tickAlpha=255)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = sorted((low, high))
        if high <= low or size <= 0:
            return []
        if self._names is None:
            rough = (high - low) / max(2, size / (34 if self.orientation == "left" else 110))
            unit = 10 ** math.floor(math.log10(rough))
            step = next(unit * m for m in (1, 2, 5, 10) if unit * m >= rough)
            return [(step, [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)])]
        if self._keep_all:
            return [(size / (high - low), list(self._names))]
        widest = QFontMetrics(font(12)).horizontalAdvance(max(self._names.values(), key=len, default=""))
        room = (14 if self.orientation == "left" else widest + 14) * (high - low) / size
        kept: list[float] = []
        for position in self._names:
            if not kept or position - kept[-1] >= room:
                kept.append(position)
        return [(1, kept)]

    def boundingRect(self) -> QRectF:
        """pyqtgraph drops a label that sticks out of this, as the one at zero does."""
        return QRectF(super().boundingRect().adjusted(-30, -10, 30, 10))

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self._names is None:
            return [cell_text(Decimal(f"{value:.12g}"), self._unit).removesuffix(".00") for value in values]
        if self._keep_all:  # `spacing` is then the pixels that each name has
            shorten = QFontMetrics(font(12)).elidedText
            return [shorten(self._names[value], Qt.TextElideMode.ElideRight, int(spacing) - 2) for value in values]
        return [self._names[value] for value in values]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, kind: str, data: Plotted) -> None:
        metrics = QFontMetrics(font(12))
        labels = [metrics.elidedText(text[:80], Qt.TextElideMode.ElideRight, LONGEST_LABEL) for text in data.labels]
        widest = max(map(metrics.horizontalAdvance, labels[:100]), default=0)
        sideways = kind == "bar" and (widest + 16) * len(labels) > UPRIGHT_LABELS_WIDTH
        names = None if kind == "scatter" else dict(zip(data.positions, labels, strict=True))
        along, up = ("left", "bottom") if sideways else ("bottom", "left")
        axes = {
            along: _Axis(along, names, data.x_unit, keep_all=kind == "bar" and not sideways),
            up: _Axis(up, None, data.series[0].unit),
        }
        super().__init__(background=None, enableMenu=False, axisItems=axes)
        self._kind, self._data, self._sideways, self._axes = kind, data, sideways, axes
        self.setProperty("look", "clear")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAntialiasing(True)
        self.setFixedHeight(max(HEIGHT - 80, 34 + len(labels) * (16 + 8 * len(data.series))) if sideways else HEIGHT)
        self.plotItem.setMouseEnabled(x=False, y=False)
        self.plotItem.hideButtons()
        self.plotItem.invertY(sideways)
        self.plotItem.layout.setContentsMargins(0, 8, 24, 0)
        axes[up].setGrid(255)
        axes[up].setZValue(-1000)
        axes["bottom"].setHeight(26)
        if sideways:
            axes["left"].setWidth(widest + 14)
        self._draw()
        theme().changed.connect(self._draw)

    def _draw(self) -> None:
        colours = theme().colours
        self.plotItem.clear()
        for axis in self._axes.values():
            axis.setPen(pg.mkPen(None))
            axis.setTickPen(pg.mkPen(colours.line))
            axis.setTextPen(colours.muted)
        xs = np.array(self._data.positions)
        for number, series in enumerate(self._data.series):
            colour = QColor(colours.series[number % len(colours.series)])
            self.plotItem.addItem(self._item(number, xs, np.array(series.values), colour))
        if self._kind != "scatter" and len(xs):
            self._frame(xs)

    def _item(self, number: int, xs: Any, ys: Any, colour: QColor) -> Any:
        nothing = pg.mkPen(None)
        if self._kind == "bar":
            count = len(self._data.series)
            width = min(0.66, 0.16 * len(xs)) / count
            xs, ys = xs + (number - (count - 1) / 2) * width, np.nan_to_num(ys)
            if self._sideways:
                return pg.BarGraphItem(x0=0, width=ys, y=xs, height=width, brush=colour, pen=nothing)
            return pg.BarGraphItem(x=xs, width=width, y0=0, height=ys, brush=colour, pen=nothing)
        if self._kind == "scatter":
            colour.setAlpha(170)
            known = np.isfinite(ys)
            return pg.ScatterPlotItem(xs[known], ys[known], size=8, brush=colour, pen=nothing)
        few = len(xs) <= 40
        # Qt strokes a long, wide line very slowly.
        pen = pg.mkPen(colour, width=2 if len(xs) <= 200 else 1)
        dots = {"symbol": "o", "symbolSize": 6, "symbolBrush": colour, "symbolPen": nothing} if few else {}
        return pg.PlotDataItem(xs, ys, pen=pen, connect="finite", antialias=True, **dots)

    def _frame(self, xs: Any) -> None:
        """The value axis always reaches zero, so that heights can be compared."""
        values = [0, *(value for series in self._data.series for value in series.values if math.isfinite(value))]
        up = (min(values) * 1.08, max(values) * 1.08 if any(values) else 1)
        edge = 0.6 if self._kind == "bar" else (xs[-1] - xs[0]) * 0.03 or 1
        along = (xs[0] - edge, xs[-1] + edge)
        x_range, y_range = (up, along) if self._sideways else (along, up)
        self.plotItem.setRange(xRange=x_range, yRange=y_range, padding=0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the conversation.

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or not self._data.positions:
            return bool(super().viewportEvent(event))
        at = self.plotItem.vb.mapSceneToView(self.mapToScene(event.pos()))
        distance = np.abs(np.array(self._data.positions) - (at.y() if self._sideways else at.x()))
        if self._kind == "scatter":
            across, up = self.plotItem.vb.viewPixelSize()
            heights = np.nan_to_num(np.array(self._data.series[0].values) - at.y(), nan=1e300)
            distance = np.hypot(distance / across, heights / up)
        QToolTip.showText(event.globalPos(), tooltip(self._data.describe(int(distance.argmin()))), self)
        return True
