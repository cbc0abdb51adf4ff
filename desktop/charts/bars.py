"""Bars, histograms and boxes."""

from functools import cached_property
from typing import Any

import numpy as np
import pyqtgraph as pg  # type: ignore[import-untyped]
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from tallyroom.desktop.charts.axes import Axes
from tallyroom.desktop.charts.ink import CENTRE, LEFT, RIGHT, SMALL, Ink, faded, stroke
from tallyroom.desktop.charts.picture import Picture, Reading, Spot
from tallyroom.desktop.charts.points import Numbers
from tallyroom.desktop.charts.scales import brief

_WIDEST_BAR = 56
_MOST_FIGURES = 60


class Bars(Axes):
    def lies_down(self, width: float) -> bool:
        if self.chart.horizontal is not None:
            return self.chart.horizontal
        return not self.points.is_sequence and not self.labels_fit_upright(width)

    def thickness(self) -> float:
        return 27 if self._abreast == 1 else 12 + 15 * self._abreast

    def room_for_figures(self) -> float:
        return max((SMALL.width(text) for text in self._figures.values()), default=-8) + 8

    def heights(self) -> Numbers:
        return self._spans[1, :, :]

    def paint_marks(self, ink: Ink) -> None:
        for number, series in enumerate(self.points.series):
            picked = np.isin(series.rows, self.chart.marked)
            if len(self.points.series) == 1 and not self.chart.marked and (series.values > 0).any():
                picked = series.values < 0
            for among, colour in ((~picked, number), (picked, len(self.points.series))):
                places = np.flatnonzero(among & np.isfinite(series.values))
                edge = stroke(ink.colours.card) if self.chart.stacked else None
                self.paint_bars(
                    ink, self.sides(number, places), self._spans[:, number, places], ink.series(colour), edge
                )
        self._paint_figures(ink)

    def paint_bars(self, ink: Ink, sides: Any, ends: Any, colour: QColor, edge: QPen | None = None) -> None:
        """`sides` are in pixels and `ends` are values."""
        if len(sides[0]):
            (x0, x1), (y0, y1) = (self.up(ends), sides) if self.sideways else (sides, self.up(ends))
            pen = edge or QPen(Qt.PenStyle.NoPen)
            pg.BarGraphItem(x0=x0, x1=x1, y0=y0, y1=y1, brush=colour, pen=pen).paint(ink.painter, None, None)

    def sides(self, number: int, places: Any) -> tuple[Any, Any]:
        width = min(self.along.step * (0.68 if self._abreast == 1 else 0.78) / self._abreast, _WIDEST_BAR)
        start = self.along(self.points.positions[places]) + (number % self._abreast - self._abreast / 2) * width
        gap = 1.5 if self._abreast > 1 and width > 6 else 0
        return (
            (np.round(start + gap / 2), np.round(start + gap / 2) + round(width - gap))
            if width > 6
            else (start, start + width)
        )

    def series_at(self, place: int, at: QPointF) -> int:
        along, up = (at.y(), at.x()) if self.sideways else (at.x(), at.y())
        if self._abreast > 1:
            return int(np.argmin([abs(sum(self.sides(n, place)) / 2 - along) for n in range(self._abreast)]))
        starts, ends = self.up(self._spans[:, :, place])
        outside = np.abs((starts + ends) / 2 - up) - np.abs(ends - starts) / 2
        return int(np.where(starts == ends, np.inf, outside).argmin())

    def highlight(self, ink: Ink, spot: Spot) -> QPointF:
        middle, half = self.along(self.points.positions[spot[0]]), self.along.step / 2
        if self.sideways:
            ink.block(QRectF(0, middle - half, self.body.width(), 2 * half), faded(ink.colours.text, 0.06), 5)
            return QPointF(self.up(np.nanmax([0, *self.heights()[:, spot[0]]])), middle)
        ink.block(
            QRectF(middle - half, self.plot.top(), 2 * half, self.plot.height()), faded(ink.colours.text, 0.06), 5
        )
        return QPointF(middle + min(half, 40) - 8, self.plot.top() + 30)

    @property
    def _abreast(self) -> int:
        return 1 if self.chart.stacked else max(len(self.points.series), 1)

    @cached_property
    def _spans(self) -> Numbers:
        """Where each series' bars start and end. Negative parts are stacked downwards."""
        values = np.nan_to_num(np.array([series.values for series in self.points.series], ndmin=2))
        if not self.chart.stacked:
            return np.array([np.zeros_like(values), values])
        ends = np.where(values < 0, np.minimum(values, 0).cumsum(0), np.maximum(values, 0).cumsum(0))
        return np.array([ends - values, ends])

    @cached_property
    def _figures(self) -> dict[Spot, str]:
        points = self.points
        if self.chart.stacked or len(points.xs) * len(points.series) > _MOST_FIGURES:
            return {}
        return {(place, n): points.text(points.series[n], place) for place, n in Picture.spots(self)}

    def _paint_figures(self, ink: Ink) -> None:
        """Exact where there is room, else rounded, else left to the axis."""
        points, room = self.points, self.along.step / self._abreast * (1 if self._abreast == 1 else 0.78) - 3
        values = {spot: points.series[spot[1]].values[spot[0]] for spot in self._figures if self.visible[spot[0]]}
        figures = {spot: self._figures[spot] for spot, value in values.items() if np.isfinite(value)}
        if not self.sideways and any(SMALL.width(text) > room for text in figures.values()):
            figures = {spot: brief(values[spot], points.unit, points.language) for spot in figures}
            figures = {} if any(SMALL.width(text) > room for text in figures.values()) else figures
        for (place, number), text in figures.items():
            value = values[place, number]
            middle, end, sign = sum(self.sides(number, place)) / 2, self.up(value), -1 if value < 0 else 1
            if self.sideways:
                ink.text(end + 6 * sign, middle, text, SMALL, align=RIGHT if value < 0 else LEFT)
            else:
                width = SMALL.width(text) + 4
                ink.block(QRectF(middle - width / 2, end - 9 * sign - 6, width, 12), ink.colours.card)  # hides the grid
                ink.text(middle, end - 9 * sign, text, SMALL, ink.colours.text, CENTRE)


class Histogram(Bars):
    def lies_down(self, width: float) -> bool:
        return False

    def extent(self) -> tuple[float, float]:
        if not self.points.is_continuous or not len(self._ends):
            return super().extent()
        return self.points.positions[0], self._ends[-1]

    @property
    def visible(self) -> Any:
        low, high = self._window or self.extent()
        return (self._ends > low) & (self.points.positions < high)

    def sides(self, number: int, places: Any) -> tuple[Any, Any]:
        if not self.points.is_continuous:
            return super().sides(number, places)
        return np.round(self.along(self.points.positions[places])) + 1, np.round(self.along(self._ends[places]))

    def spot_at(self, at: QPointF) -> Spot | None:
        if not self.points.is_continuous:
            return super().spot_at(at)
        place = int(np.searchsorted(self._ends, self.along.value_at(at.x())))
        return (place, 0) if self.plot.contains(at) and place < len(self._ends) else None

    def highlight(self, ink: Ink, spot: Spot) -> QPointF:
        left, right = self.sides(0, spot[0])
        ink.block(QRectF(left, self.plot.top(), right - left, self.plot.height()), faded(ink.colours.text, 0.08))
        return QPointF(right - 6, self.plot.top() + 30)

    def heading(self, spot: Spot) -> str:
        if not self.chart.band:
            return super().heading(spot)
        start, end = (self.points.text(self.points.of_column(column), spot[0]) for column in self.chart.band)
        return self.points.say(f"{start} to under {end}", f"{start} 至 {end}（不含）")

    def _paint_figures(self, ink: Ink) -> None:
        """A histogram is read by its shape."""

    @cached_property
    def _ends(self) -> Numbers:
        if self.chart.band:
            return self.points.of_column(self.chart.band[1]).values
        starts = self.points.positions
        return starts + (np.diff(starts).min() if len(starts) > 1 else 1)


class Boxes(Bars):
    from_zero = False

    def legend(self) -> list[str]:
        return []

    def thickness(self) -> float:
        return 34

    def lies_down(self, width: float) -> bool:
        return len(self.labels) == 1 or super().lies_down(width)

    def room_for_figures(self) -> float:
        return 0

    def heights(self) -> Numbers:
        return np.array([series.values for series in self.points.series])

    def paint_marks(self, ink: Ink) -> None:
        heights, colour = self.heights(), ink.series(0)
        places = np.flatnonzero(np.isfinite(heights).all(0))
        sides = self.sides(0, places)
        ink.painter.setPen(stroke(colour, 1.5))
        for (low, lower, _, upper, high), start, end in zip(heights.T[places], *sides, strict=True):
            middle, cap = (start + end) / 2, (end - start) / 4
            for whisker, hinge in ((low, lower), (high, upper)):
                self._line(ink, (middle, whisker), (middle, hinge))
                self._line(ink, (middle - cap, whisker), (middle + cap, whisker))
        self.paint_bars(ink, sides, heights[[1, 3]][:, places], faded(colour, 0.22), stroke(colour, 1.5))
        ink.painter.setPen(QPen(colour, 3, c=Qt.PenCapStyle.FlatCap))
        for median, start, end in zip(heights[2, places], *sides, strict=True):
            self._line(ink, (start, median), (end, median))

    def spots(self) -> list[Spot]:
        return [(place, 0) for place in range(len(self.labels))]

    def series_at(self, place: int, at: QPointF) -> int:
        return 0

    def readings(self, spot: Spot) -> list[Reading]:
        return [Reading(reading.name, reading.value) for reading in reversed(super().readings(spot))]

    @property
    def _abreast(self) -> int:
        return 1

    def _line(self, ink: Ink, *ends: tuple[float, float]) -> None:
        """Each end is a pixel along and a value."""
        start, end = (QPointF(self.up(v), p) if self.sideways else QPointF(p, self.up(v)) for p, v in ends)
        ink.painter.drawLine(start, end)
