"""The picture for a chart, and that picture as a PNG or an SVG."""

from dataclasses import replace

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from tallyroom.desktop.charts.bars import Bars, Boxes, Histogram
from tallyroom.desktop.charts.figures import Figures
from tallyroom.desktop.charts.heat import Heat
from tallyroom.desktop.charts.ink import Ink
from tallyroom.desktop.charts.lines import Lines, Scatter
from tallyroom.desktop.charts.picture import Picture
from tallyroom.desktop.charts.pie import Pie
from tallyroom.desktop.charts.points import Points
from tallyroom.desktop.look.theme import LIGHT
from tallyroom.engine.answer import Answer, Chart

_PICTURES: dict[str, type[Picture]] = {
    "bar": Bars,
    "histogram": Histogram,
    "box": Boxes,
    "pie": Pie,
    "scatter": Scatter,
    "heatmap": Heat,
    "figure": Figures,
}
_SHARPNESS = 2


def picture_of(answer: Answer, chart: Chart) -> Picture:
    points = Points(answer, chart)
    values = points.series[0].values if points.series else None
    # Shares of a whole mean nothing with negative parts; bars show those truthfully.
    if chart.kind == "pie" and (values is None or (values < 0).any() or not (values > 0).any()):
        return picture_of(answer, replace(chart, kind="bar"))
    if not points.rows or (chart.kind == "box" and len(chart.y) != 5):
        return Bars(points)
    return _PICTURES.get(chart.kind, Lines)(points)


def image_of(picture: Picture, width: int, margin: int = 20) -> QImage:
    """Always on white, as it is bound for a page."""
    image = QImage(_size(picture, width, margin) * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    _paint(picture, image, width, margin)
    image.setDevicePixelRatio(1)
    image.setDotsPerMeterX(dots := round(_SHARPNESS * 96 / 0.0254))
    image.setDotsPerMeterY(dots)
    return image


def png_of(picture: Picture, width: int, margin: int = 20) -> bytes:
    buffer = QBuffer()
    image_of(picture, width, margin).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg_of(picture: Picture, width: int, margin: int = 20) -> bytes:
    buffer, svg, size = QBuffer(), QSvgGenerator(), _size(picture, width, margin)
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(size)
    svg.setViewBox(QRect(0, 0, size.width(), size.height()))
    svg.setTitle(picture.title)
    svg.setDescription(picture.note)
    _paint(picture, svg, width, margin)
    return bytes(buffer.data().data())


def _size(picture: Picture, width: int, margin: int) -> QSize:
    return QSize(width + 2 * margin, picture.height(width) + 2 * margin)


def _paint(picture: Picture, device: QPaintDevice, width: int, margin: int) -> None:
    with QPainter(device) as painter:
        painter.fillRect(QRectF(0, 0, width + 2 * margin, picture.height(width) + 2 * margin), QColor(LIGHT.card))
        painter.translate(margin, margin)
        picture.paint(Ink(painter, LIGHT), QSizeF(width, picture.height(width)))
