"""Parts that give the screens their character: tinted icons, badges, chips, headings and empty states."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QCoreApplication, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QLayoutItem, QLineEdit, QMenu, QPushButton, QWidget

from tallyroom.desktop.look.theme import ASSETS, icon, theme
from tallyroom.desktop.look.widgets import STRETCH, OneLine, button, caption, column, label, panel, row, tooltip

_ICON_GREY = "#818b98"
_TONES = {"muted": "muted", "good": "accent_text", "warning": "warn_text", "bad": "bad_text"}


@cache
def drawing(name: str, colour: str) -> QSvgRenderer:
    source = (ASSETS / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    return QSvgRenderer(source.replace(_ICON_GREY, colour).encode())


class Glyph(QWidget):
    """An icon in one of the theme's tones: muted, good, warning or bad."""

    def __init__(self, name: str, size: int = 18, tone: str = "muted") -> None:
        super().__init__()
        self._name, self._tone = name, tone
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            drawing(self._name, getattr(theme().colours, _TONES[self._tone])).render(painter, self.rect())


def badge(text: str, image: str, tone: str = "muted") -> QLayout:
    """A line that says what kind of thing follows."""
    words = label(text, "badge")
    words.setProperty("tone", tone)
    return row(Glyph(image, 16, tone), words, gap=6, grow=1)


def emblem(image: str, size: int = 42) -> QFrame:
    return panel(row(Glyph(image, size // 2 + 1, "good"), margins=size // 4 - 1), "emblem")


def centred_label(text: str, look: str = "") -> QLabel:
    made = label(text, look)
    made.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    return made


def icon_button(name: str, image: str, on_click: Callable[[], object] | None = None) -> QPushButton:
    """A button with no words. `name` is its tooltip, and what a screen reader says."""
    made = button("", on_click, "icon", image)
    made.setAccessibleName(name)
    made.setToolTip(tooltip(name))
    return made


def with_menu(opener: QPushButton, fill: Callable[[QMenu], object]) -> QPushButton:
    opener.setMenu(fresh_menu(opener, fill))
    return opener


def fresh_menu(parent: QWidget, fill: Callable[[QMenu], object], title: str = "") -> QMenu:
    """A menu that is filled afresh each time that it opens."""
    menu = QMenu(title, parent)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")

    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def pop_up(parent: QWidget, fill: Callable[[QMenu], object], at: QPoint) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(at)


def add_choice(menu: QMenu, text: str, on_pick: Callable[[], object], is_ticked: bool) -> None:
    action = menu.addAction(caption(text), on_pick)
    action.setCheckable(True)
    action.setChecked(is_ticked)


def shortened(text: str, widget: QWidget, pixels: int) -> str:
    return widget.fontMetrics().elidedText(" ".join(text[:500].split()), Qt.TextElideMode.ElideRight, pixels)


def search_field(name: str) -> QLineEdit:
    made = QLineEdit(placeholderText=name)
    made.setAccessibleName(name)
    made.setProperty("look", "search")
    made.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition).setText(name)
    return made


def page_heading(title: str, about: str = "", *actions: QWidget) -> QLayout:
    words = column(OneLine(title, "heading"), *([label(about, "muted")] if about else []), gap=3)
    return row(words, *actions, gap=6, grow=0)


def empty_state(image: str, title: str, text: str, *actions: QWidget) -> QFrame:
    """What a page shows while it has nothing to show: what it is for, and the next step."""
    steps = row(STRETCH, *actions, STRETCH, margins=(0, 10, 0, 0))
    words = (centred_label(title, "title"), centred_label(text, "muted"))
    return panel(column(STRETCH, row(STRETCH, emblem(image, 56), STRETCH), *words, steps, STRETCH, gap=10, margins=40))


class Flow(QLayout):
    """Lays its widgets out as words are: in lines that wrap."""

    def __init__(self, *widgets: QWidget, gap: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setSpacing(gap)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, max((item.sizeHint().height() for item in self._items), default=0))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in zip(self._items, self._places(area.width()), strict=True):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        places, x, y, tallest = [], 0, 0, 0
        for item in self._items:
            size = item.sizeHint().boundedTo(QSize(width, 10_000))
            if x and x + size.width() > width:
                x, y, tallest = 0, y + tallest + self.spacing(), 0
            places.append(QRect(QPoint(x, y), size))
            x, tallest = x + size.width() + self.spacing(), max(tallest, size.height())
        return places


def chip(text: str, on_remove: Callable[[], object], fill: Callable[[QMenu], object] | None = None) -> QFrame:
    """A condition in force, with a cross that removes it and, given `fill`, a menu that changes it."""
    words = button("", None, "chip")
    words.setText(caption(shortened(text, words, 360)))
    words.setAccessibleName(text)
    words.setToolTip(tooltip(text))
    if fill:
        with_menu(words, fill)
    cross = icon_button(QCoreApplication.translate("Chips", "Remove the filter {}").format(text), "close", on_remove)
    cross.setProperty("look", "chip")
    cross.setIconSize(QSize(14, 14))
    return panel(row(Glyph("filter", 14, "good"), words, cross, gap=0, margins=(9, 1, 2, 1)), "chip")
