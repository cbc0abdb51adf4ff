"""A ring of shares, with each one's figure beside it. pyqtgraph has no pie."""

import math
from dataclasses import dataclass
from decimal import Decimal

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath

from tallyroom.desktop.charts.ink import BODY, CENTRE, RIGHT, SMALL, STRONG, Ink, Type, faded, stroke
from tallyroom.desktop.charts.picture import Picture, Reading, Spot
from tallyroom.desktop.charts.points import Points
from tallyroom.desktop.charts.scales import brief
from tallyroom.desktop.results.cells import cell_text
from tallyroom.engine.charting.choosing import MOST_SERIES

_LINE = 26
_HOLE = 0.6


@dataclass(frozen=True)
class _Slice:
    name: str
    text: str
    share: float
    place: int | None
    """None for the slice that holds the rest."""


class Pie(Picture):
    def __init__(self, points: Points) -> None:
        super().__init__(points)
        series = points.series[0]
        places = [place for place, value in enumerate(series.values) if value >= 0]
        total = float(series.values[places].sum())
        rest: list[int] = []
        if len(places) > MOST_SERIES:
            places.sort(key=lambda place: -series.values[place])
            places, rest = places[: MOST_SERIES - 1], places[MOST_SERIES - 1 :]
        self._slices = [_Slice(points.label(p), points.text(series, p), series.values[p] / total, p) for p in places]
        if rest:
            values = [points.rows[series.rows[place]][series.column] for place in rest]
            exact = sum(values) if len(set(map(type, values))) == 1 else sum(Decimal(str(value)) for value in values)
            name, count = points.say("Other", "其他"), len(places) + len(rest)
            self._slices.append(_Slice(name, cell_text(exact, points.unit), float(exact) / total, None))
            points.notes.append(
                points.say(
                    f"“Other” holds the {len(rest):,} smallest of {count:,}.",
                    f"“其他”包含 {count:,} 项中最小的 {len(rest):,} 项。",
                )
            )
        self._ring = self._list = QRectF()

    def legend(self) -> list[str]:
        return []

    def body_height(self, width: float) -> float:
        return max(self._diameter(width), len(self._slices) * _LINE) + 16

    def paint_body(self, ink: Ink) -> None:
        body, diameter = self.body, self._diameter(self.body.width())
        figures = max(STRONG.width(part.text) for part in self._slices)
        wanted = 20 + max(BODY.width(part.name) for part in self._slices) + 24 + figures + 58
        gap = min(44, body.width() * 0.05)
        listed = min(max(wanted, 240), body.width() - diameter - gap - 8)
        left = (body.width() - diameter - gap - listed) / 2
        self._ring = QRectF(left, body.center().y() - diameter / 2, diameter, diameter)
        self._list = QRectF(left + diameter + gap, 0, listed, len(self._slices) * _LINE)
        self._list.moveTop(body.center().y() - self._list.height() / 2)
        for number, part in enumerate(self._slices):
            ink.painter.setPen(stroke(ink.colours.card, 2 if 0.004 < part.share < 1 else 0.01))
            ink.painter.setBrush(self._colour(ink, number))
            ink.painter.drawPath(self._wedge(number))
            x, y, right = self._list.left(), self._list.top() + (number + 0.5) * _LINE, self._list.right()
            ink.block(QRectF(x, y - 5, 10, 10), self._colour(ink, number), 3)
            room = listed - 18 - 52
            if room - figures > 70:
                ink.text(right - 54, y, part.text, STRONG, ink.colours.text, RIGHT)
                room -= figures + 12
            ink.text(x + 18, y, BODY.shortened(part.name, room), colour=ink.colours.text)
            ink.text(right, y, f"{part.share:.1%}", align=RIGHT)
        # The largest share, and not the total: averages and maxima are drawn as pies too, and their sum means nothing.
        largest, centre = max(self._slices, key=lambda part: part.share), self._ring.center()
        share = (
            brief(largest.share, "%", self.points.language, digits=2)
            if largest.share < 0.99
            else f"{largest.share:.1%}"
        )
        ink.text(centre.x(), centre.y() - 8, share, Type(round(diameter / 8.5), bold=True), ink.colours.text, CENTRE)
        ink.text(centre.x(), centre.y() + 14, SMALL.shortened(largest.name, diameter * 0.48), SMALL, align=CENTRE)

    def spots(self) -> list[Spot]:
        return [(number, 0) for number in range(len(self._slices))]

    def spot_at(self, at: QPointF) -> Spot | None:
        if self._list.contains(at):
            return min(int((at.y() - self._list.top()) // _LINE), len(self._slices) - 1), 0
        return next((spot for spot in self.spots() if self._wedge(spot[0]).contains(at)), None)

    def highlight(self, ink: Ink, spot: Spot) -> QPointF:
        line = QRectF(self._list.left() - 6, self._list.top() + spot[0] * _LINE, self._list.width() + 12, _LINE)
        ink.block(line, faded(ink.colours.text, 0.06), 5)
        ink.painter.setPen(stroke(self._colour(ink, spot[0]), 4))
        ink.painter.setBrush(self._colour(ink, spot[0]))
        ink.painter.drawPath(self._wedge(spot[0]))
        turn = math.tau * (sum(part.share for part in self._slices[: spot[0]]) + self._slices[spot[0]].share / 2)
        return self._ring.center() + QPointF(math.sin(turn), -math.cos(turn)) * self._ring.width() * 0.4

    def heading(self, spot: Spot) -> str:
        return self._slices[spot[0]].name

    def readings(self, spot: Spot) -> list[Reading]:
        part = self._slices[spot[0]]
        share = Reading(self.points.say("Share", "占比"), f"{part.share:.1%}")
        return [Reading(self.points.series[0].name, part.text), share]

    def row_of(self, spot: Spot) -> int | None:
        place = self._slices[spot[0]].place
        return None if place is None else super().row_of((place, 0))

    def _diameter(self, width: float) -> float:
        return min(200, width * 0.4)

    def _colour(self, ink: Ink, number: int) -> QColor:
        return QColor(ink.colours.edge) if self._slices[number].place is None else ink.series(number)

    def _wedge(self, number: int) -> QPainterPath:
        start, sweep = 90 - 360 * sum(part.share for part in self._slices[:number]), -360 * self._slices[number].share
        inset = self._ring.width() * (1 - _HOLE) / 2
        path = QPainterPath()
        path.arcMoveTo(self._ring, start)
        path.arcTo(self._ring, start, sweep)
        path.arcTo(self._ring.adjusted(inset, inset, -inset, -inset), start + sweep, -sweep)
        path.closeSubpath()
        return path
