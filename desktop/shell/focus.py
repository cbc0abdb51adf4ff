"""Tab follows the order on the screen. Qt's follows the order of making, and earlier cards are made later."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def move_focus(root: QWidget, forwards: bool) -> bool:
    widgets = list(_in_order(root))[:: 1 if forwards else -1]
    current = root.window().focusWidget()
    start = widgets.index(current) + 1 if current in widgets else 0
    for each in widgets[start:] + widgets[:start]:
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy():
            each.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
            return True
    return False


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    if widget.isVisible() and widget.isEnabled():
        yield widget
        if isinstance(widget, QScrollArea) and (content := widget.widget()):
            yield from _in_order(content)
        elif layout := widget.layout():
            yield from _laid_out(layout)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield from _in_order(widget)
        elif inner := item.layout():
            yield from _laid_out(inner)
