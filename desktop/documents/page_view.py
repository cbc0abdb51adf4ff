"""The picture of a page, with a passage marked on it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from tallyroom.desktop.look.theme import theme
from tallyroom.engine.documents.content import Box

_MARGIN = 16
# The paper is white in the dark look too.
_INKS = {False: "#fff6d1", True: "#ffe27a"}


class PageView(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Page"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.paper = _Paper()
        self.setWidget(self.paper)
        self.zoom = 1.0

    @property
    def pixels_wanted(self) -> int:
        """Along the longer side, for a page as wide as the view."""
        return round(max(self.width(), 800) * self.zoom * self.devicePixelRatio() * 1.5)

    def show_page(self, image: QImage, boxes: Sequence[tuple[Box, bool]], *, keep_place: bool = False) -> None:
        self.paper.image, self.paper.boxes = image, boxes
        self.fit()
        self.paper.update()
        if not keep_place:
            tops = [box[1] for box, strong in boxes if strong]
            place = min(tops) * self.paper.height() - self.height() / 3 if tops else 0
            self.verticalScrollBar().setValue(round(place))

    def fit(self) -> None:
        image, bar = self.paper.image, self.verticalScrollBar()
        if not image.isNull():
            share = bar.value() / max(self.paper.height(), 1)
            width = round(self.viewport().width() * self.zoom) - 2 * _MARGIN
            self.paper.resize(width + 2 * _MARGIN, width * image.height() // image.width() + 2 * _MARGIN)
            bar.setValue(round(share * self.paper.height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class _Paper(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.boxes: Sequence[tuple[Box, bool]] = ()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        area = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
            painter.drawImage(area, self.image)
            painter.setPen(QColor(theme().colours.line))
            painter.drawRect(area)
            # Like a highlighter pen, it leaves the letters black.
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            for strong, ink in _INKS.items():
                path = QPainterPath()
                path.setFillRule(Qt.FillRule.WindingFill)
                for left, top, right, bottom in (box for box, is_strong in self.boxes if is_strong == strong):
                    x, y = area.left() + left * area.width(), area.top() + top * area.height()
                    line = QRectF(x, y, (right - left) * area.width(), (bottom - top) * area.height())
                    path.addRoundedRect(line.adjusted(-2, -1, 2, 1), 2, 2)
                painter.fillPath(path, QColor(ink))
