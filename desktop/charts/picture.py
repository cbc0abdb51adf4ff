"""What every chart has around its marks: a title, a legend, a note, and the values of the point under the pointer."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from tallyroom.desktop.charts.ink import BODY, RIGHT, SMALL, STRONG, TITLE, Ink, faded, stroke
from tallyroom.desktop.charts.points import Points, one_line
from tallyroom.engine.tables.quoting import listed

_TITLE_HEIGHT, _LEGEND_LINE = 28, 20
_ROOM_FOR_BUTTONS = 64

Spot = tuple[int, int]
"""A place along the chart, and the number of a series."""


@dataclass(frozen=True)
class Reading:
    """A line of the card that follows the pointer."""

    name: str
    value: str
    series: int | None = None


class Picture(ABC):
    """`spot_at`, `point_out` and `zoom` refer to where things were last painted."""

    can_zoom = False
    is_zoomed = False
    sideways = False
    shows_title = True

    def __init__(self, points: Points) -> None:
        self.points, self.chart = points, points.chart
        self.body = self.plot = QRectF()

    @property
    def title(self) -> str:
        points, chart = self.points, self.chart
        names = [points.columns[y] for y in chart.y]
        y = names[0] if chart.kind == "forecast" else points.say(listed(names), "、".join(names))
        x = points.columns[chart.x]
        if chart.kind == "scatter":
            made = points.say(f"{y} against {x}", f"{y}与{x}")
        else:
            x += "" if chart.by is None else points.say(" and ", "和") + points.columns[chart.by]
            made = points.say(f"{y} by {x}", f"按{x}的{y}")
        return one_line(chart.title or made[:1].upper() + made[1:])

    @property
    def note(self) -> str:
        return " ".join(self.points.notes)

    @property
    def description(self) -> str:
        """For someone who can't see it."""
        return one_line(f"{self.title}. {self.note}")

    def legend(self) -> list[str]:
        series = self.points.series
        return [each.name for each in series] if len(series) > 1 or self.chart.by is not None else []

    def height(self, width: float) -> int:
        return math.ceil(self._above(width) + self.body_height(width) + self._below(width))

    def paint(self, ink: Ink, size: QSizeF) -> None:
        width = size.width()
        ink.painter.save()
        ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.title and self.shows_title:
            ink.text(0, 11, TITLE.shortened(self.title, width - _ROOM_FOR_BUTTONS), TITLE, ink.colours.text)
        for number, (x, line, name) in enumerate(self._legend_places(width)):
            y = self._title_height + 3 * (not self._title_height) + (line + 0.5) * _LEGEND_LINE - 3
            ink.block(QRectF(x, y - 5, 10, 10), ink.series(number), 3)
            ink.text(x + 15, y, name)
        above, below = self._above(width), self._below(width)
        self.body = QRectF(0, above, width, size.height() - above - below)
        if self.note:
            ink.lines(0, size.height() - below + 6, SMALL.wrapped(self.note, width), SMALL)
        self.paint_body(ink)
        ink.painter.restore()

    @abstractmethod
    def body_height(self, width: float) -> float: ...

    @abstractmethod
    def paint_body(self, ink: Ink) -> None: ...

    @abstractmethod
    def spot_at(self, at: QPointF) -> Spot | None: ...

    @abstractmethod
    def highlight(self, ink: Ink, spot: Spot) -> QPointF:
        """Returns the point beside which its values go."""

    def spots(self) -> list[Spot]:
        """In the order in which the arrow keys visit them."""
        series = self.points.series
        return [(place, n) for place in range(len(self.points.xs)) for n, s in enumerate(series) if s.rows[place] >= 0]

    def heading(self, spot: Spot) -> str:
        return self.points.label(spot[0])

    def readings(self, spot: Spot) -> list[Reading]:
        texts = ((n, each.name, self.points.text(each, spot[0])) for n, each in enumerate(self.points.series))
        return [Reading(name, text, n) for n, name, text in texts if text]

    def row_of(self, spot: Spot) -> int | None:
        """The answer's row, unless the chart has rows of its own."""
        row = int(self.points.series[spot[1]].rows[spot[0]])
        return row if row >= 0 and not self.chart.columns else None

    def selection(self, dragged: QRectF) -> QRectF:
        """What a drag across this area would zoom to."""
        return dragged

    def zoom(self, area: QRectF | None) -> None:
        """Fill the plot with what is in this area, which may be larger than the plot. None shows everything."""
        return

    def point_out(self, ink: Ink, spot: Spot, size: QSizeF) -> None:
        ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        beside, readings = self.highlight(ink, spot), self.readings(spot)
        if not readings:
            return
        names = [BODY.shortened(reading.name, 170) for reading in readings]
        widths = (15 + BODY.width(name) + 16 + STRONG.width(r.value) for name, r in zip(names, readings, strict=True))
        inner = max(*widths, min(STRONG.width(self.heading(spot)) + 1, 260))
        heading = STRONG.wrapped(self.heading(spot), inner, 4) if self.heading(spot) else []
        card = QRectF(0, 0, inner + 20, len(heading) * STRONG.line + len(readings) * 18 + 16)
        x = beside.x() + 14 if beside.x() + 14 + card.width() < size.width() else beside.x() - 14 - card.width()
        card.moveTo(
            round(max(x, 0)) + 0.5, round(max(0, min(beside.y() - 20, size.height() - card.height() - 4))) + 0.5
        )
        ink.block(card.translated(0, 2), faded("black", 0.08), 9)
        ink.block(card, ink.colours.card, 8, stroke(ink.colours.edge))
        ink.lines(card.left() + 10, card.top() + 7, heading, STRONG, ink.colours.text)
        for number, (name, reading) in enumerate(zip(names, readings, strict=True)):
            y = card.top() + 17 + len(heading) * STRONG.line + 18 * number
            if reading.series is not None:
                ink.dot(card.left() + 14, y, 4, ink.series(reading.series))
            ink.text(card.left() + (10 if reading.series is None else 25), y, name)
            ink.text(card.right() - 10, y, reading.value, STRONG, ink.colours.text, RIGHT)

    def _legend_places(self, width: float) -> list[tuple[float, int, str]]:
        places, x, line = [], 0.0, 0
        for name in (BODY.shortened(name, min(220, width - 20)) for name in self.legend()):
            if x and x + 15 + BODY.width(name) > width:
                x, line = 0, line + 1
            places.append((x, line, name))
            x += 15 + BODY.width(name) + 16
        return places

    @property
    def _title_height(self) -> int:
        return _TITLE_HEIGHT if self.title and self.shows_title else 0

    def _above(self, width: float) -> float:
        places = self._legend_places(width)
        return self._title_height + (_LEGEND_LINE * (places[-1][1] + 1) if places else 0)

    def _below(self, width: float) -> float:
        return 6 + SMALL.line * len(SMALL.wrapped(self.note, width)) if self.note else 0
