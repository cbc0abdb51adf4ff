"""The scrolling column of questions and cards."""

import shiboken6
from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QLayout, QScrollArea, QWidget

from tallyroom.desktop.look.theme import font
from tallyroom.desktop.look.widgets import STRETCH, column, label, panel, row

WIDTH = 780
WIDEST_BUBBLE = 540


def centred(content: QWidget, margins: tuple[int, int, int, int]) -> QHBoxLayout:
    """Lines stay short enough to read however wide the window is."""
    content.setMaximumWidth(WIDTH)
    box = row(STRETCH, content, STRETCH, gap=0, margins=margins)
    box.setStretch(1, 1000)
    return box


def turn(question: str, reply: QWidget) -> QWidget:
    """A question in its bubble, above what came of it."""
    if not question:
        return panel(column(reply))
    words = label(question, selectable=True)
    words.setFont(font(14))
    words.setFixedWidth(min(WIDEST_BUBBLE, words.fontMetrics().size(0, question).width() + 6))
    return panel(column(row(STRETCH, panel(column(words, margins=(16, 9, 12, 9)), "bubble")), reply, gap=10))


class Thread(QScrollArea):
    top_reached = Signal()

    def __init__(self, content: QLayout) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page = panel(centred(panel(content), (28, 4, 28, 12)))
        self.setWidget(self._page)
        self._followed: QWidget | None = None
        self.verticalScrollBar().rangeChanged.connect(self._keep_in_view)
        self.verticalScrollBar().actionTriggered.connect(self.let_go)

    def follow(self, widget: QWidget) -> None:
        """Show as much of it as fits, from its top, while the layout settles and until the person scrolls."""
        self._followed = widget
        self._keep_in_view()

    def let_go(self) -> None:
        self._followed = None
        if self.verticalScrollBar().sliderPosition() == 0 and not self.verticalScrollBar().isSliderDown():
            self.top_reached.emit()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self._followed = None
        return super().focusNextPrevChild(forwards)

    def _keep_in_view(self) -> None:
        # A margin to match the scroll bar keeps the cards in line with the question box.
        bar = self.verticalScrollBar()
        self.setViewportMargins(bar.sizeHint().width() * bool(bar.maximum()), 0, 0, 0)
        # The range changes before the children have moved, so their places are read a moment later.
        QTimer.singleShot(0, self, self._scroll)

    def _scroll(self) -> None:
        if self._followed and shiboken6.isValid(self._followed) and self._page.isAncestorOf(self._followed):
            self.verticalScrollBar().setValue(self._followed.mapTo(self._page, QPoint()).y() - 8)
