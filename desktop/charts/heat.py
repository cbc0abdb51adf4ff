"""A heat map: a row for each series, a column for each place."""

import math

import numpy as np
import pyqtgraph as pg  # type: ignore[import-untyped]
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from tallyroom.desktop.charts.ink import BODY, CENTRE, RIGHT, SMALL, Ink, faded, stroke
from tallyroom.desktop.charts.picture import Picture, Reading, Spot
from tallyroom.desktop.charts.points import Numbers, Points, one_line
from tallyroom.desktop.charts.scales import brief

# Lightness alone carries the value, and the two signs are teal and orange.
_LIGHT = ("#8f4a06", "#e9a552", "#f2f6f4", "#4fb3a3", "#0a4f4c")
_DARK = ("#f7c77e", "#a5641c", "#262e31", "#1b8577", "#a3ecdd")
_KEY_HEIGHT, _KEY_STEPS = 26, 24


class Heat(Picture):
    def __init__(self, points: Points) -> None:
        super().__init__(points)
        by = self.chart.by
        if by is not None and not points.is_dated and all(type(row[by]) is float for row in points.rows):
            points.series.reverse()  # quantities rise up the page
        self._values = np.array([series.values for series in points.series], ndmin=2)
        self._labels = [points.label(place) for place in range(len(points.xs))]
        known = self._values[np.isfinite(self._values)]
        self._low: float = known.min() if known.size else 0
        self._high: float = known.max() if known.size else 0
        self._grid = QRectF()

    def legend(self) -> list[str]:
        return []

    def body_height(self, width: float) -> float:
        count = len(self.points.series)
        return count * min(34, max(16, 260 / max(count, 1))) + self._foot(width) + _KEY_HEIGHT

    def paint_body(self, ink: Ink) -> None:
        if not self._values.size:
            return
        points, width = self.points, self.body.width()
        self._grid = self.body.adjusted(self._left(width), 0, 0, -self._foot(width) - _KEY_HEIGHT)
        colours = pg.ColorMap(None, [QColor(colour) for colour in (_DARK if ink.is_dark else _LIGHT)])
        shades = colours.map(self._depth(np.nan_to_num(self._values)), "byte").tolist()
        size = self._cell(0, 0).size()
        texts = (
            {}
            if size.width() < 26
            else {
                (p, n): brief(
                    self._values[n, p], points.unit, points.language, digits=2 if abs(self._values[n, p]) < 1 else 3
                )
                for p, n in self.spots()
                if math.isfinite(self._values[n, p])
            }
        )
        texts = texts if all(SMALL.width(text) <= size.width() - 5 for text in texts.values()) else {}
        for number, series in enumerate(points.series):
            y = self._cell(0, number).center().y()
            ink.text(self._grid.left() - 8, y, BODY.shortened(series.name, self._grid.left() - 9), BODY, "", RIGHT)
            for place in np.flatnonzero(np.isfinite(series.values)).tolist():
                cell, colour = self._cell(place, number), QColor(*shades[number][place])
                gap = 1 if size.width() > 8 else 0
                ink.block(cell.adjusted(gap, 1, -gap, -1), colour, 3 * gap)
                if texts:
                    shade = "#14201f" if colour.greenF() * 0.7 + colour.redF() * 0.3 > 0.5 else "white"
                    ink.text(cell.center().x(), y, texts[place, number], SMALL, shade, CENTRE)
        self._paint_labels(ink)
        self._paint_key(ink, colours)

    def spot_at(self, at: QPointF) -> Spot | None:
        if not self._values.size or not self._grid.adjusted(0, 0, -1, -1).contains(at):
            return None
        size, inside = self._cell(0, 0).size(), at - self._grid.topLeft()
        return int(inside.x() // size.width()), int(inside.y() // size.height())

    def highlight(self, ink: Ink, spot: Spot) -> QPointF:
        cell = self._cell(*spot)
        ink.block(cell.adjusted(1, 1, -1, -1), faded("black", 0), 3, stroke(ink.colours.text, 1.5))
        return QPointF(cell.right() - 8, cell.center().y())

    def heading(self, spot: Spot) -> str:
        return f"{self.points.series[spot[1]].name} · {self._labels[spot[0]]}"

    def readings(self, spot: Spot) -> list[Reading]:
        series = self.points.series[spot[1]]
        text = self.points.text(series, spot[0])
        return [Reading(one_line(self.points.columns[series.column]), text)] if text else []

    def _depth(self, values: Numbers) -> Numbers:
        """From 0 to 1, with the palest colour in the middle."""
        if self._low < 0:
            return 0.5 + values / max(-self._low, self._high) / 2
        return 0.53 + 0.47 * (values - self._low) / ((self._high - self._low) or 1)

    def _cell(self, place: int, number: int) -> QRectF:
        width, height = self._grid.width() / len(self._labels), self._grid.height() / len(self.points.series)
        return QRectF(self._grid.left() + place * width, self._grid.top() + number * height, width, height)

    def _left(self, width: float) -> float:
        return min(max((BODY.width(series.name) for series in self.points.series), default=0) + 10, width * 0.28)

    def _slants(self, width: float) -> bool:
        room = (width - self._left(width)) / max(len(self._labels), 1) - 6
        words = (word for label in self._labels for word in label.split())
        return not self.points.is_sequence and any(BODY.width(word) > room for word in words)

    def _foot(self, width: float) -> float:
        if self._slants(width):
            return 18 + 0.71 * min(110, max(map(SMALL.width, self._labels)))
        room = (width - self._left(width)) / max(len(self._labels), 1) - 4
        return 8 + BODY.line * (1 if all(BODY.width(label) <= room for label in self._labels) else 2)

    def _paint_labels(self, ink: Ink) -> None:
        step, top, slants = self._cell(0, 0).width(), self._grid.bottom() + 5, self._slants(self.body.width())
        widest = max(BODY.width(word) for label in self._labels for word in label.split())
        every = math.ceil((13 if slants else widest + 6) / step)
        for place in range(0, len(self._labels), every):
            x, label = self._cell(place, 0).center().x(), self._labels[place]
            if slants:
                ink.painter.save()
                ink.painter.translate(x + 2, top + 3)
                ink.painter.rotate(-45)
                ink.text(0, 0, SMALL.shortened(label, min(110, x * 1.41)), SMALL, align=RIGHT)
                ink.painter.restore()
            else:
                ink.lines(x, top, BODY.wrapped(label, step * every - 4, 2), align=CENTRE)

    def _paint_key(self, ink: Ink, colours: pg.ColorMap) -> None:
        low, high = (brief(end, self.points.unit, self.points.language) for end in (self._low, self._high))
        y, right = self.body.bottom() - 9, self.body.right() - SMALL.width(high) - 6
        left = right - 5 * _KEY_STEPS
        for number, shade in enumerate(
            colours.map(self._depth(np.linspace(self._low, self._high, _KEY_STEPS)), "qcolor")
        ):
            ink.painter.fillRect(QRectF(left + 5 * number, y - 4, 5.7, 8), shade)
        ink.text(left - 6, y, low, SMALL, align=RIGHT)
        ink.text(right + 6, y, high, SMALL)
