"""A chart's colours, and its text. Text is only ever painted, so nothing in it can be taken for markup."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QTextLayout,
    QTextOption,
)

from tallyroom.desktop.look.theme import Colours, font

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

# After Okabe and Ito. Every pair stays apart under each of the three kinds of colour blindness.
LIGHT_SERIES = ("#14907f", "#eda22c", "#3d4fae", "#7cc4f2", "#c4481f", "#f0b3cf", "#6e1f4f", "#ece27a")
DARK_SERIES = ("#2fb39c", "#eda22c", "#6276e8", "#a5dcfb", "#d4552b", "#f7c3d2", "#99508a", "#f3ec8f")


@dataclass(frozen=True)
class Type:
    pixels: int
    bold: bool = False

    @property
    def font(self) -> QFont:
        return _font(self)

    @property
    def line(self) -> int:
        return round(self.pixels * 1.35)

    def width(self, text: str) -> float:
        return _metrics(self).horizontalAdvance(text)

    def shortened(self, text: str, width: float) -> str:
        return _metrics(self).elidedText(text[:400], Qt.TextElideMode.ElideRight, width + 0.5)

    def wrapped(self, text: str, width: float, most: int | None = None) -> list[str]:
        """With `most`, the last line is shortened."""
        if self.width(text[:400]) <= width and len(text) <= 400:
            return [text]
        layout, option = QTextLayout(text, self.font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        units, lines = text.encode("utf-16-le", "replace"), list[str]()  # Qt counts in UTF-16
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()
            if len(lines) + 1 == most:
                lines.append(self.shortened(units[start:].decode("utf-16-le"), width))
                break
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
        return lines


SMALL, BODY, STRONG, TITLE = Type(11), Type(12), Type(12, bold=True), Type(13, bold=True)


@cache
def _font(kind: Type) -> QFont:
    made = font(kind.pixels)
    made.setWeight(QFont.Weight.DemiBold if kind.bold else QFont.Weight.Normal)
    return made


@cache
def _metrics(kind: Type) -> QFontMetricsF:
    return QFontMetricsF(_font(kind))


def stroke(colour: QColor | str, width: float = 1, dashed: bool = False) -> QPen:
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        pen.setDashPattern([2.5, 2.5])
    return pen


def faded(colour: QColor | str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


@dataclass(frozen=True)
class Ink:
    painter: QPainter
    colours: Colours

    @property
    def is_dark(self) -> bool:
        return QColor(self.colours.card).lightness() < 128

    @property
    def is_vector(self) -> bool:
        return self.painter.paintEngine().type() != QPaintEngine.Type.Raster

    def series(self, number: int) -> QColor:
        colours = DARK_SERIES if self.is_dark else LIGHT_SERIES
        return QColor(colours[number % len(colours)])

    def text(
        self, x: float, y: float, text: str, kind: Type = BODY, colour: QColor | str = "", align: float = LEFT
    ) -> None:
        """`y` is the middle of the line."""
        at = QPointF(x - align * kind.width(text), y + kind.pixels * 0.36)
        shade = QColor(colour or self.colours.muted)
        if self.painter.paintEngine().type() == QPaintEngine.Type.SVG:
            # As outlines, because whoever opens the file may have neither font.
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            path.addText(at, kind.font, text)
            self.painter.fillPath(path, shade)
        else:
            self.painter.setFont(kind.font)
            self.painter.setPen(shade)
            self.painter.drawText(at, text)

    def lines(
        self, x: float, top: float, lines: list[str], kind: Type = BODY, colour: str = "", align: float = LEFT
    ) -> None:
        for number, line in enumerate(lines):
            self.text(x, top + (number + 0.5) * kind.line, line, kind, colour, align)

    def rule(self, x0: float, y0: float, x1: float, y1: float, colour: QColor | str = "") -> None:
        """A level or upright hairline, on whole pixels."""
        area = QRectF(round(x0), round(y0), max(1, round(x1 - x0)), max(1, round(y1 - y0)))
        self.painter.fillRect(area, QColor(colour or self.colours.line))

    def block(self, area: QRectF, colour: QColor | str, radius: float = 0, edge: QPen | None = None) -> None:
        self.painter.setPen(edge or Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawRoundedRect(area, radius, radius)

    def dot(self, x: float, y: float, radius: float, colour: QColor | str, edge: QPen | None = None) -> None:
        self.block(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), colour, radius, edge)
