"""A picture with two axes: their ranges, marks and labels, and zooming. What goes between them is the subclass's."""

import math
from abc import abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from tallyroom.desktop.charts.ink import BODY, CENTRE, RIGHT, SMALL, Ink
from tallyroom.desktop.charts.picture import Picture, Spot
from tallyroom.desktop.charts.points import Numbers, Points, date_text, one_line
from tallyroom.desktop.charts.scales import Scale, Ticks, date_ticks, number_ticks, spanning

_HEIGHT = 232
_MOST_ZOOM = 10_000


class Axes(Picture):
    """Places run `along` one axis and values go `up` the other, whichever way the chart lies."""

    can_zoom = True
    from_zero = True
    zooms_values = False
    names_its_axis = False

    def __init__(self, points: Points) -> None:
        super().__init__(points)
        self.along = self.up = Scale(0, 1, 0, 1)
        self._window: tuple[float, float] | None = None
        self._value_window: tuple[float, float] | None = None

    @abstractmethod
    def heights(self) -> Numbers:
        """Every value that must fit, with a column for each place."""

    @abstractmethod
    def paint_marks(self, ink: Ink) -> None: ...

    def lies_down(self, width: float) -> bool:
        return False

    def thickness(self) -> float:
        """The pixels that each place needs when the chart lies down."""
        return 26

    def room_for_figures(self) -> float:
        """Past the end of a bar that lies down. Where there is any, the figures stand in for the axis."""
        return 0

    def extent(self) -> tuple[float, float]:
        positions = self.points.positions
        if self.points.is_continuous and len(positions):
            return spanning(positions[0], positions[-1], 0.025)
        return -0.5, max(len(positions), 1) - 0.5

    def body_height(self, width: float) -> float:
        if self.lies_down(width):
            wraps = any(BODY.width(label) > self._widest_label(width) for label in self.labels)
            return 4 + len(self.labels) * max(self.thickness(), 36 * wraps) + (0 if self.room_for_figures() else 24)
        return _HEIGHT + 18 * self.names_its_axis

    def at(self, along: Any, up: Any) -> tuple[Any, Any]:
        """Pixels, x first."""
        return (self.up(up), self.along(along)) if self.sideways else (self.along(along), self.up(up))

    @cached_property
    def labels(self) -> list[str]:
        return [self.points.label(place) for place in range(len(self.points.xs))]

    @property
    def visible(self) -> Any:
        low, high = self._window or self.extent()
        return (self.points.positions >= low) & (self.points.positions <= high)

    def labels_fit_upright(self, width: float) -> bool:
        """Each may take two lines, but is broken only between words."""
        room = (width - 50) / max(len(self.labels), 1) - 8
        wrapped = ((label, BODY.wrapped(label, room)) for label in self.labels)
        return all(len(lines) == 1 or (len(lines) == 2 and " ".join(lines) == label) for label, lines in wrapped)

    def paint_body(self, ink: Ink) -> None:
        self.sideways = self.lies_down(self.body.width())
        (self._paint_lying if self.sideways else self._paint_upright)(ink)
        ink.painter.save()
        if self.is_zoomed:
            ink.painter.setClipRect(self.plot.adjusted(0, -8, 0, 1), Qt.ClipOperation.IntersectClip)
        if len(self.points.xs):
            self.paint_marks(ink)
        ink.painter.restore()

    def spot_at(self, at: QPointF) -> Spot | None:
        places = np.flatnonzero(self.visible)
        if not self.body.contains(at) or not len(places) or not self.points.series:
            return None
        distances = np.abs(self.along(self.points.positions[places]) - (at.y() if self.sideways else at.x()))
        place = int(places[distances.argmin()])
        return place, self.series_at(place, at)

    def series_at(self, place: int, at: QPointF) -> int:
        values = np.array([series.values[place] for series in self.points.series])
        return int(np.nan_to_num(np.abs(self.up(values) - at.y()), nan=math.inf).argmin())

    def spots(self) -> list[Spot]:
        visible = self.visible
        return [spot for spot in super().spots() if visible[spot[0]]]

    def selection(self, dragged: QRectF) -> QRectF:
        if not self.zooms_values:
            dragged = dragged.adjusted(-1e4, 0, 1e4, 0) if self.sideways else dragged.adjusted(0, -1e4, 0, 1e4)
        return dragged.intersected(self.plot)

    def zoom(self, area: QRectF | None) -> None:
        if area is None:
            self._window = self._value_window = None
        else:
            ends = (area.top(), area.bottom()) if self.sideways else (area.left(), area.right())
            self._window = _within(self.along, ends, self.extent(), 0 if self.points.is_continuous else 2)
            if self.zooms_values:
                self._value_window = _within(self.up, (area.bottom(), area.top()), self._range(slice(None)), 0)
        self.is_zoomed = bool(self._window or self._value_window)

    def _range(self, among: Any) -> tuple[float, float]:
        values = self.heights()[:, among]
        values = values[np.isfinite(values)]
        low, high = (float(values.min()), float(values.max())) if values.size else (0, 0)
        # A line that keeps close to one level would look flat from zero. Bars are compared by length, so never cut.
        if self.from_zero or (self.chart.kind in ("line", "forecast") and 0 <= low <= high * 0.4):
            bottom, top = spanning(min(low, 0), max(high, 0), 0 if self.sideways else 0.07)
            return (bottom if low < 0 else 0), (top if high > 0 or low == 0 else 0)
        return spanning(low, high, 0.08)

    def _value_ticks(self, low: float, high: float, most: float) -> Ticks:
        values = np.nan_to_num(self.heights())
        whole = self.points.unit != "%" and bool((values == np.round(values)).all())
        return number_ticks(low, high, most, self.points.unit, self.points.language, whole=whole)

    def _paint_upright(self, ink: Ink) -> None:
        low, high = self._value_window or self._range(slice(None) if self.zooms_values else self.visible)
        ticks = self._value_ticks(low, high, self.body.height() / 38)
        left = max((SMALL.width(text) for _, text in ticks), default=0) + 10
        self.along = Scale(*(self._window or self.extent()), left, self.body.right() - 2)
        marks = self._marks_along()
        foot = 8 + BODY.line * max((len(lines) for _, lines in marks), default=1) + 18 * self.names_its_axis
        self.plot = self.body.adjusted(left, 10, -2, -foot)
        self.up = Scale(low, high, self.plot.bottom(), self.plot.top())
        for value, text in ticks:
            ink.rule(left, y := self.up(value), self.plot.right(), y, "" if value else ink.colours.edge)
            ink.text(left - 8, y, text, SMALL, align=RIGHT)
        taken = -math.inf
        for position, lines in marks:
            half = max(map(BODY.width, lines)) / 2
            x = min(max(self.along(position), half), self.body.right() - half)
            if x - half >= taken + 4:
                ink.lines(x, self.plot.bottom() + 7, lines, align=CENTRE)
                taken = x + half
            if self.zooms_values:
                ink.rule(x := self.along(position), self.plot.top(), x, self.plot.bottom())
        if self.names_its_axis:
            name = SMALL.shortened(one_line(self.points.columns[self.chart.x]), self.plot.width())
            ink.text(self.plot.center().x(), self.body.bottom() - 8, name, SMALL, align=CENTRE)

    def _marks_along(self) -> list[tuple[float, list[str]]]:
        points, scale = self.points, self.along
        pixels = scale.end - scale.start
        if points.is_continuous and points.is_dated:
            ticks = date_ticks(
                scale.low, scale.high, pixels / (56 if points.grain == "month" else 76), points.grain, points.language
            )
        elif points.is_continuous:
            whole = bool((points.positions == np.round(points.positions)).all())
            ticks = number_ticks(
                scale.low, scale.high, pixels / 64, points.units[self.chart.x], points.language, whole=whole
            )
            ticks = [(value, f"{value:.0f}") for value, _ in ticks] if points.are_years else ticks
        else:
            return self._names_along(np.flatnonzero(self.visible).tolist())
        return [(value, [text]) for value, text in ticks]

    def _names_along(self, places: list[int]) -> list[tuple[float, list[str]]]:
        """Dates and numbers can be read from every other one. Names are wrapped, and thinned only as a last resort."""
        points, step = self.points, self.along.step
        if points.is_dated and points.grain in ("day", "month", "quarter") and None not in points.xs:
            short = {
                place: date_text(points.xs[place], points.grain, points.language, with_year=False) for place in places
            }
            places = places[:: math.ceil((max(map(BODY.width, short.values()), default=0) + 10) / step)]
            years = [None, *(points.xs[place].year for place in places)]
            return [
                (place, [short[place], *([str(year)] if year != before else [])])
                for place, before, year in zip(places, years, years[1:], strict=False)
            ]
        widest = max((BODY.width(points.label(place)) for place in places[:200]), default=0)
        every = math.ceil((min(widest, 160 if points.is_sequence else 44) + 8) / step)
        return [(place, BODY.wrapped(points.label(place), step * every - 6, 2)) for place in places[::every]]

    def _paint_lying(self, ink: Ink) -> None:
        low, high = self._range(self.visible)
        widest, figures = self._widest_label(self.body.width()), self.room_for_figures()
        self.plot = self.body.adjusted(widest + 12, 2, 0, -2 if figures else -26)
        self.along = Scale(*(self._window or self.extent()), self.plot.top(), self.plot.bottom())
        start, end = self.plot.left() + (figures if low < 0 else 0), self.plot.right() - max(figures * (high > 0), 18)
        self.up = Scale(low, high, start, max(end, start + 1))
        for value, text in [] if figures else self._value_ticks(low, high, self.plot.width() / 80):
            ink.rule(x := self.up(value), self.plot.top(), x, self.plot.bottom())
            ink.text(x, self.plot.bottom() + 14, text, SMALL, align=CENTRE)
        if low <= 0 <= high:
            ink.rule(x := self.up(0) - 1, self.plot.top(), x, self.plot.bottom(), ink.colours.edge)
        for place in np.flatnonzero(self.visible)[:: math.ceil(14 / self.along.step)]:
            lines = BODY.wrapped(self.labels[place], widest, 2 if self.along.step >= 32 else 1)
            top = self.along(place) - len(lines) * BODY.line / 2
            ink.lines(widest, top, lines, colour=ink.colours.text, align=RIGHT)

    def _widest_label(self, width: float) -> float:
        return min(max(map(BODY.width, self.labels), default=0) + 1, width * 0.36)


def _within(
    scale: Scale, pixels: tuple[float, float], whole: tuple[float, float], least: float
) -> tuple[float, float] | None:
    """The values at these pixels, slid to lie inside `whole`. None if that is all of it."""
    low, high = map(scale.value_at, pixels)
    span = max(high - low, least, (whole[1] - whole[0]) / _MOST_ZOOM)
    if span >= (whole[1] - whole[0]) * 0.999:
        return None
    start = min(max((low + high - span) / 2, whole[0]), whole[1] - span)
    return start, start + span
