"""One figure, or a few side by side, written large."""

import math

from PySide6.QtCore import QPointF, QRectF

from tallyroom.desktop.charts.ink import Ink, Type, faded
from tallyroom.desktop.charts.picture import Picture, Reading, Spot

_NAME = Type(13)
_HEIGHT, _NARROWEST = 76, 150


class Figures(Picture):
    @property
    def title(self) -> str:
        return self.chart.title

    @property
    def description(self) -> str:
        return "; ".join(f"{series.name}: {self.points.text(series, 0)}" for series in self.points.series)

    def legend(self) -> list[str]:
        return []

    def body_height(self, width: float) -> float:
        return _HEIGHT * math.ceil(len(self.points.series) / self._abreast(width))

    def paint_body(self, ink: Ink) -> None:
        texts = [self.points.text(series, 0) or "–" for series in self.points.series]
        room = self._tile(0).width() - 40
        sizes = (Type(size, bold=True) for size in range(38 if len(texts) == 1 else 28, 12, -2))
        large = next((size for size in sizes if all(size.width(text) <= room for text in texts)), Type(12, bold=True))
        for number, (series, text) in enumerate(zip(self.points.series, texts, strict=True)):
            tile = self._tile(number)
            x, name = tile.left() + (18 if tile.left() else 0), series.name[:1].upper() + series.name[1:]
            if tile.left():
                ink.rule(tile.left(), tile.top() + 8, tile.left(), tile.bottom() - 10)
            ink.text(x, tile.top() + 14, _NAME.shortened(name, room), _NAME)
            ink.text(x, tile.top() + 46, large.shortened(text, room), large, ink.colours.accent_text)

    def spots(self) -> list[Spot]:
        return [(0, number) for number in range(len(self.points.series))]

    def spot_at(self, at: QPointF) -> Spot | None:
        return next((spot for spot in self.spots() if self._tile(spot[1]).contains(at)), None)

    def highlight(self, ink: Ink, spot: Spot) -> QPointF:
        tile = self._tile(spot[1])
        ink.rule(
            x := tile.left() + (18 if tile.left() else 0),
            y := tile.bottom() - 6,
            x + 48,
            y + 2,
            faded(ink.colours.accent_text, 0.6),
        )
        return tile.center()

    def readings(self, spot: Spot) -> list[Reading]:
        return []

    def _abreast(self, width: float) -> int:
        """Rows are filled evenly: five go three and two, not four and one."""
        count = len(self.points.series)
        return math.ceil(count / math.ceil(count / max(1, width // _NARROWEST)))

    def _tile(self, number: int) -> QRectF:
        abreast = self._abreast(self.body.width())
        width = self.body.width() / abreast
        return QRectF(number % abreast * width, self.body.top() + number // abreast * _HEIGHT, width, _HEIGHT)
