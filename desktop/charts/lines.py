"""Lines, areas, forecasts and scattered points."""

import math
from functools import cached_property
from typing import Any

import numpy as np
import pyqtgraph as pg  # type: ignore[import-untyped]
from pyqtgraph.graphicsItems.ScatterPlotItem import renderSymbol  # type: ignore[import-untyped]
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPen, QPixmap

from tallyroom.desktop.charts.axes import Axes
from tallyroom.desktop.charts.ink import Ink, faded, stroke
from tallyroom.desktop.charts.picture import Reading, Spot
from tallyroom.desktop.charts.points import Numbers, Points, Series, one_line
from tallyroom.desktop.charts.scales import brief, spanning

_MOST_DOTTED = 32
_MOST_STROKED = 400
_WARNING = 4
"""The colour of a point that is picked out."""


class Lines(Axes):
    def __init__(self, points: Points) -> None:
        super().__init__(points)
        self.from_zero = self.chart.kind == "area"
        self._band: list[Series] = [points.of_column(column) for column in self.chart.band]

    def heights(self) -> Numbers:
        return np.array([*self._tops, *(end.values for end in self._band)], ndmin=2)

    def paint_marks(self, ink: Ink) -> None:
        tops, last = self._tops.copy(), len(self._tops) - 1
        band = np.array([end.values for end in self._band])
        looks_ahead = self.chart.kind == "forecast" and last > 0
        if looks_ahead and len(past := np.flatnonzero(np.isfinite(tops[0]))) and math.isnan(tops[last, past[-1]]):
            # The forecast sets out from the last known value, and not from thin air.
            tops[last, past[-1]] = tops[0, past[-1]]
            band[..., past[-1] : past[-1] + 1] = tops[0, past[-1]]
        if self._band:
            self._fill(ink, band[0], band[1], QBrush(faded(ink.series(last), 0.2)))
        for number, values in enumerate(tops if self.chart.kind == "area" else ()):
            floor = tops[number - 1] if self.chart.stacked and number else np.zeros_like(values)
            self._fill(ink, floor, values, self._shade(ink, ink.series(number)))
        for number, values in enumerate(tops):
            self._curve(ink, number, values, dashed=looks_ahead and number == last)
        self.paint_marked(ink)

    def paint_marked(self, ink: Ink) -> None:
        for place in np.flatnonzero(
            np.isin(self.points.series[0].rows, self.chart.marked) & np.isfinite(self._tops[0])
        ):
            ink.dot(*self._pixel(place, 0), 4.5, ink.series(_WARNING), stroke(ink.colours.card, 1.5))

    def highlight(self, ink: Ink, spot: Spot) -> QPointF:
        x = self.along(self.points.positions[spot[0]])
        ink.rule(x - 0.5, self.plot.top(), x - 0.5, self.plot.bottom(), ink.colours.edge)
        for number in np.flatnonzero(np.isfinite(self._tops[:, spot[0]])).tolist():
            ink.dot(*self._pixel(spot[0], number), 4.5, ink.series(number), stroke(ink.colours.card, 2))
        return QPointF(x, self.plot.top() + 30)

    def readings(self, spot: Spot) -> list[Reading]:
        ends = (Reading(end.name, self.points.text(end, spot[0])) for end in self._band)
        return [*super().readings(spot), *(end for end in ends if end.value)]

    @cached_property
    def _tops(self) -> Numbers:
        values = np.array([series.values for series in self.points.series], ndmin=2)
        return np.nan_to_num(values).cumsum(0) if self.chart.stacked else values

    def _pixel(self, place: Any, number: Any) -> tuple[Any, Any]:
        return self.at(self.points.positions[place], self._tops[number, place])

    def _in_view(self) -> Any:
        """With a point more on each side, so that the line runs off the edge."""
        places = np.arange(len(self.points.xs))
        first, last = np.searchsorted(self.points.positions, (self.along.low, self.along.high))
        return (places >= first - 1) & (places <= last)

    def _curve(self, ink: Ink, number: int, values: Numbers, dashed: bool) -> None:
        # A row with no value is a gap. A place that only another series has is not.
        among = self._in_view() & ((self.points.series[number].rows >= 0) | np.isfinite(values))
        xs, ys = self.at(self.points.positions[among], values[among])
        known, colour = np.isfinite(ys), ink.series(number)
        is_long = len(xs) > _MOST_STROKED
        curve = pg.PlotCurveItem(
            xs, ys, pen=stroke(colour, 1.1 if is_long else 2, dashed), connect="finite", antialias=True
        )
        # Qt strokes a long, wide path very slowly, and its pieces quickly.
        curve.setSegmentedLineMode("on" if is_long and not ink.is_vector else "off")
        ink.painter.setBrush(Qt.BrushStyle.NoBrush)
        curve.paint(ink.painter, None, None)
        alone = known & ~np.r_[False, known[:-1]] & ~np.r_[known[1:], False]
        is_sparse = len(xs) <= _MOST_DOTTED and not self.chart.stacked and not dashed
        for place in np.flatnonzero(known if is_sparse else alone)[:_MOST_STROKED]:
            ink.dot(xs[place], ys[place], 3, colour)

    def _fill(self, ink: Ink, lower: Numbers, upper: Numbers, brush: QBrush) -> None:
        among = self._in_view() & np.isfinite(lower) & np.isfinite(upper)
        xs = self.along(self.points.positions[among])
        if len(xs) > 1:
            outline = pg.arrayToQPath(np.r_[xs, xs[::-1]], self.up(np.r_[upper[among], lower[among][::-1]]))
            ink.painter.fillPath(outline, brush)

    def _shade(self, ink: Ink, colour: QColor) -> QBrush:
        # Some PDF viewers draw a see-through gradient solid.
        if self.chart.stacked or ink.is_vector:
            return QBrush(faded(colour, 0.6 if self.chart.stacked else 0.2))
        gradient = QLinearGradient(0, self.plot.top(), 0, self.plot.bottom())
        gradient.setColorAt(0, faded(colour, 0.36))
        gradient.setColorAt(1, faded(colour, 0.06))
        return QBrush(gradient)


class Scatter(Lines):
    zooms_values = names_its_axis = True

    @property
    def note(self) -> str:
        if len(self.chart.fit) < 2:
            return super().note
        intercept, slope, *r2 = self.chart.fit
        say, language = self.points.say, self.points.language
        sign, rest = "−" if intercept < 0 else "+", brief(abs(intercept), "", language, digits=4)
        line = f"y = {brief(slope, '', language, digits=4)} x {sign} {rest}" + (f", R² = {r2[0]:.2f}" if r2 else "")
        return f"{say(f'Fitted line: {line}.', f'拟合直线：{line}。')} {super().note}".strip()

    def extent(self) -> tuple[float, float]:
        return spanning(*super().extent(), 0.015)

    def paint_marks(self, ink: Ink) -> None:
        count = int(self.visible.sum())
        size, opacity = (9, 0.75) if count <= 100 else (6, 0.55) if count <= 1000 else (4, 0.4)
        for number, values in enumerate(self._tops):
            xs, ys = self._pixel(self.visible & np.isfinite(values), number)
            colour = faded(ink.series(number), opacity)
            if ink.is_vector:  # pyqtgraph stamps its dots as bitmaps
                ink.painter.setPen(Qt.PenStyle.NoPen)
                ink.painter.setBrush(colour)
                for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
                    ink.painter.drawEllipse(QPointF(x, y), size / 2, size / 2)
            elif len(xs):
                _stamp(ink, xs, ys, size, colour)
        if len(self.chart.fit) >= 2 and self.points.is_continuous:
            ends = self.points.positions[[0, -1]]
            pen = stroke(ink.colours.text if len(self._tops) > 1 else ink.series(1), 2.2)
            ink.painter.save()
            ink.painter.setClipRect(self.plot, Qt.ClipOperation.IntersectClip)
            fitted = self.at(ends, self.chart.fit[0] + self.chart.fit[1] * ends)
            pg.PlotCurveItem(*fitted, pen=pen, antialias=True).paint(ink.painter, None, None)
            ink.painter.restore()
        self.paint_marked(ink)

    def spot_at(self, at: QPointF) -> Spot | None:
        if not self.plot.contains(at) or not self._tops.size:
            return None
        xs, ys = self.at(self.points.positions, self._tops)
        distances = np.nan_to_num(np.hypot(xs - at.x(), ys - at.y()), nan=math.inf)
        number, place = np.unravel_index(distances.argmin(), distances.shape)
        return (int(place), int(number)) if distances[number, place] < 40 else None

    def highlight(self, ink: Ink, spot: Spot) -> QPointF:
        x, y = self._pixel(*spot)
        if math.isnan(y):
            return QPointF(x, self.plot.top())
        ink.dot(x, y, 5.5, ink.series(spot[1]), QPen(QColor(ink.colours.text), 1.5))
        return QPointF(x, y)

    def heading(self, spot: Spot) -> str:
        row = self.points.rows[self.points.series[spot[1]].rows[spot[0]]]
        return one_line(" · ".join([value for value in row if isinstance(value, str)][:2]))

    def readings(self, spot: Spot) -> list[Reading]:
        points, series = self.points, self.points.series[spot[1]]
        return [
            Reading(one_line(points.columns[self.chart.x]), points.label(spot[0])),
            Reading(one_line(points.columns[series.column]), points.text(series, spot[0])),
        ]


def _stamp(ink: Ink, xs: Numbers, ys: Numbers, size: float, colour: QColor) -> None:
    """One dot is drawn and then copied, which is ten times quicker than drawing each."""
    sharpness = ink.painter.device().devicePixelRatio()
    dot = QPixmap.fromImage(renderSymbol("o", size, pg.mkPen(None), QBrush(colour), dpr=sharpness))
    half = dot.deviceIndependentSize().width() / 2
    for x, y in zip((xs - half).tolist(), (ys - half).tolist(), strict=True):
        ink.painter.drawPixmap(QPointF(x, y), dot)
