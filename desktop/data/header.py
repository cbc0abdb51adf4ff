"""The big grid's header: each column's name and sort order, above its histogram."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from tallyroom.desktop.data.paging import PagedRows
from tallyroom.desktop.data.spread import Spread, draw_spread
from tallyroom.desktop.look.parts import drawing
from tallyroom.desktop.look.theme import font, theme
from tallyroom.desktop.results.grid import LEFT, RIGHT

NAME_HEIGHT, SPREAD_HEIGHT = 32, 30
WIDEST_SPREAD = 130


class Header(QHeaderView):
    """Painted by hand, also because Qt's own asks of every row whether it is selected."""

    sort_asked = Signal(int)
    picked = Signal(int)
    profile_asked = Signal()

    def __init__(self, rows: PagedRows, spread: Callable[[int], Spread | None] | None, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._rows, self._spread = rows, spread
        self._pressed_at = -1
        self.marked = -1
        self.setAccessibleName(self.tr("Columns"))

    def sizeHint(self) -> QSize:
        return QSize(0, NAME_HEIGHT + SPREAD_HEIGHT * bool(self._spread))

    def paintSection(self, painter: QPainter, area: QRect, position: int) -> None:
        colours, view, to_right = theme().colours, self._rows.view, self._rows.numeric[position]
        painter.fillRect(area, QColor(colours.tint if position == self.marked else colours.page))
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, QColor(colours.line))
        painter.fillRect(area.right(), area.top(), 1, area.height(), QColor(colours.line))
        words = QRect(area.left() + 11, area.top(), area.width() - 22, NAME_HEIGHT)
        if view.sorted_by == position:
            arrow = QRectF(words.left() - 3 if to_right else words.right() - 11, words.top() + 9, 14, 14)
            drawing("descending" if view.descending else "ascending", colours.accent_text).render(painter, arrow)
            words.adjust(13 * to_right, 0, -13 * (not to_right), 0)
        bold = font(12)
        bold.setWeight(QFont.Weight.DemiBold)
        painter.setFont(bold)
        painter.setPen(QColor(colours.text))
        name = " ".join(view.columns[position].name.split())
        shown = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, words.width())
        painter.drawText(words, RIGHT if to_right else LEFT, shown)
        if self._spread and (spread := self._spread(position)):
            width = min(area.width() - 22, WIDEST_SPREAD)
            left = area.right() - 9 - width if to_right else area.left() + 11
            draw_spread(painter, QRectF(left, area.top() + NAME_HEIGHT - 2, width, SPREAD_HEIGHT - 6), spread)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        resizing = self.cursor().shape() == Qt.CursorShape.SplitHCursor
        clicking = event.button() == Qt.MouseButton.LeftButton and not resizing
        self._pressed_at = self.logicalIndexAt(event.position().toPoint()) if clicking else -1
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if 0 <= self._pressed_at == self.logicalIndexAt(event.position().toPoint()):
            self.picked.emit(self._pressed_at)
            if event.position().y() < NAME_HEIGHT:
                self.sort_asked.emit(self._pressed_at)
            else:
                self.profile_asked.emit()
        self._pressed_at = -1
