"""Small parts for every screen. Qt guesses whether a text is markup; these never let it."""

import html
import re
from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tallyroom.desktop.look.theme import icon

Margins = int | tuple[int, int, int, int]
STRETCH = None
"""Stands among the parts of a row or column for the space that is left over."""


def tooltip(text: str) -> str:
    """A tooltip cannot be told to be plain, so it is made markup for certain and the text is escaped."""
    return f"<qt>{html.escape(text[:1000]).replace(chr(10), '<br>')}</qt>" if text else ""


def caption(text: str) -> str:
    """Text for a button or a menu, where a lone & would vanish."""
    return text.replace("&", "&&")


def qt_length(text: str) -> int:
    """Qt counts a text's places in UTF-16."""
    return len(text.encode("utf-16-le", "replace")) // 2


def label(text: str = "", look: str = "", *, wrap: bool = True, selectable: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    _style(made, look)
    made.setWordWrap(wrap)
    if wrap:
        # Otherwise one long unbroken word would widen the whole window.
        made.setMinimumWidth(1)
    if selectable:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def _style(words: QLabel, look: str) -> None:
    words.setProperty("look", look)
    if look in ("hero", "heading", "title", "subtitle") and re.search("[一-鿿]", words.text()):
        words.setProperty("heading", "chinese")


def button(text: str, on_click: Callable[[], object] | None = None, look: str = "", image: str = "") -> QPushButton:
    made = QPushButton(caption(f" {text}" if image and text else text))
    made.setProperty("look", look)
    made.setAccessibleName(text)
    made.setAutoDefault(False)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if image:
        made.setIcon(icon(image))
        made.setIconSize(QSize(17, 17))
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def picture(name: str, size: int) -> QLabel:
    made = label(wrap=False)
    made.setPixmap(icon(name).pixmap(size, size))
    made.setFixedSize(size, size)
    return made


def choice_box(name: str, options: Mapping[str, object], current: object = None) -> QComboBox:
    """A drop-down list of labelled values."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(min(18, max(map(len, options), default=0)))
    for text, value in options.items():
        made.addItem(text, value)
        if value == current:
            made.setCurrentIndex(made.count() - 1)
    return made


def _fill(box: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], gap: int, margins: Margins) -> None:
    box.setSpacing(gap)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)


def row(*parts: QWidget | QLayout | None, gap: int = 8, margins: Margins = 0, grow: int | None = None) -> QHBoxLayout:
    """`grow` is the position of the part that takes the spare width."""
    box = QHBoxLayout()
    _fill(box, parts, gap, margins)
    if grow is not None:
        box.setStretch(grow, 1)
    return box


def column(
    *parts: QWidget | QLayout | None, gap: int = 8, margins: Margins = 0, grow: int | None = None
) -> QVBoxLayout:
    box = QVBoxLayout()
    _fill(box, parts, gap, margins)
    if grow is not None:
        box.setStretch(grow, 1)
    return box


def panel(layout: QLayout, look: str = "clear") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(panel(layout))
    return area


def discard(widget: QWidget) -> None:
    # Qt would hand its focus to some button, and ring that.
    focused = widget.window().focusWidget()
    if focused and (focused is widget or widget.isAncestorOf(focused)) and (parent := widget.parentWidget()):
        parent.setFocus()
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)


class OneLine(QLabel):
    """A name that is shortened in the middle to fit, and is whole in its tooltip."""

    def __init__(self, text: str = "", look: str = "", *, keep_end: bool = True) -> None:
        super().__init__()
        self._elide = Qt.TextElideMode.ElideMiddle if keep_end else Qt.TextElideMode.ElideRight
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setText(text)
        _style(self, look)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), self._elide, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, shown)


class Option(QPushButton):
    """A button that holds a layout, so that its text can wrap."""

    def __init__(self, name: str, content: QLayout, on_click: Callable[[], object], look: str = "option") -> None:
        super().__init__()
        self._content = content
        self.setLayout(content)
        self.setProperty("look", look)
        self.setAccessibleName(name)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: on_click())

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSize()


def option(text: str, on_click: Callable[[], object]) -> Option:
    return Option(text, column(label(text), margins=(14, 10, 14, 10)), on_click)


class Tabs(QWidget):
    """A row of tabs over one page. Each page is built when it is first opened."""

    def __init__(self, *beside: QWidget, gap: int = 10, folding: bool = False) -> None:
        """With `folding`, a click on the open tab closes its page."""
        super().__init__()
        self._folding = folding
        self._group = QButtonGroup(self)
        self._tabs = row(gap=2)
        self._builders: dict[str, tuple[QPushButton, Callable[[], QWidget]]] = {}
        self._pages: dict[str, QWidget] = {}
        self._layout = column(row(self._tabs, STRETCH, *beside, gap=2), gap=gap)
        self.setLayout(self._layout)
        self.current = ""

    def add(self, key: str, title: str, build: Callable[[], QWidget]) -> None:
        tab = button(
            title, lambda: self.close_page() if self._folding and self.current == key else self.open(key), "tab"
        )
        tab.setCheckable(True)
        self._group.addButton(tab)
        self._tabs.addWidget(tab)
        self._builders[key] = (tab, build)

    def mark_if_alone(self) -> None:
        """A lone tab would pass for a label, so it gets the arrow of something that unfolds."""
        if len(self._builders) == 1:
            ((tab, _),) = self._builders.values()
            tab.setIcon(icon("right"))
            tab.toggled.connect(lambda is_open: tab.setIcon(icon("down" if is_open else "right")))

    def has(self, key: str) -> bool:
        return key in self._builders

    def close_page(self) -> None:
        """Leave only the row of tabs."""
        if self.current:
            self._pages[self.current].hide()
            self._group.setExclusive(False)
            self._builders[self.current][0].setChecked(False)
            self._group.setExclusive(True)
            self.current = ""

    def built(self) -> list[str]:
        return list(self._pages)

    def open(self, key: str) -> QWidget:
        tab, build = self._builders[key]
        tab.setChecked(True)
        if self.current and self.current != key:
            # Qt would hand a hidden page's focus to the first tab, and ring it.
            if (focused := self.focusWidget()) and self._pages[self.current].isAncestorOf(focused):
                self.setFocus()
            self._pages[self.current].hide()
        if key not in self._pages:
            self._pages[key] = build()
            self._layout.addWidget(self._pages[key], 1)
        self.current = key
        self._pages[key].show()
        return self._pages[key]
