"""An answer's chart as a widget: pointing, zooming, the keyboard and its menu."""

from copy import copy
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QRectF, QSaveFile, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QMessageBox, QSizePolicy, QWidget

from tallyroom.desktop.charts.images import image_of, picture_of, png_of, svg_of
from tallyroom.desktop.charts.ink import Ink, faded, stroke
from tallyroom.desktop.charts.picture import Picture, Spot
from tallyroom.desktop.export.place import ask_where
from tallyroom.desktop.look.notices import announce
from tallyroom.desktop.look.parts import add_choice, icon_button, pop_up, with_menu
from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.look.widgets import STRETCH, column, row
from tallyroom.engine.answer import Answer, Chart
from tallyroom.engine.charts import forms_that_fit

_SHORTEST_DRAG = 8
_ZOOM_STEP = 0.7
_NARROWEST_IMAGE = 640


class ChartView(QWidget):
    row_clicked = Signal(int)
    """With the row's number in the answer."""
    redraw_asked = Signal(str)
    """With a ChartForm."""

    def __init__(self, answer: Answer, chart: Chart, *, bare: bool = False) -> None:
        """A `bare` one has no title and no menu button, for a place that has its own."""
        super().__init__()
        self._answer, self._chart = answer, chart
        self.picture = picture_of(answer, chart)
        self.picture.shows_title = not bare
        self.spot: Spot | None = None
        """What the pointer or the arrow keys are on."""
        self._painted: QPixmap | None = None
        self._pressed: QPointF | None = None
        self._dragged = QRectF()
        self._whole = icon_button(self.tr("Reset zoom"), "undo", partial(self._zoom, None))
        options = with_menu(icon_button(self.tr("Chart options"), "chart"), self.fill_menu)
        self.setLayout(column(row(STRETCH, self._whole, options, gap=0), STRETCH))
        self._whole.hide()
        options.setVisible(chart.kind != "figure" and not bare)
        self.setAccessibleName(self.tr("Chart"))
        self.setAccessibleDescription(self.picture.description)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(240)
        self.setFixedHeight(self.picture.height(self.sizeHint().width()))
        theme().changed.connect(self._repaint)

    def sizeHint(self) -> QSize:
        return QSize(_NARROWEST_IMAGE, self.minimumHeight())

    def fill_menu(self, menu: QMenu) -> None:
        forms = forms_that_fit(self._answer)
        if len(forms) > 1 and self.receivers("2redraw_asked(QString)"):
            menu.addSection(self.tr("Show as"))
            for form in forms:
                add_choice(menu, self._name_of(form), partial(self.redraw_asked.emit, form), form == self._chart.form)
            menu.addSeparator()
        menu.addAction(self.tr("Copy image"), self.copy)
        for suffix, text, title in (
            ("png", self.tr("Save as PNG…"), self.tr("PNG image")),
            ("svg", self.tr("Save as SVG…"), self.tr("SVG drawing")),
        ):
            menu.addAction(text, partial(ask_where, self, self.picture.title, {suffix: title}, self.save))
        if self.picture.can_zoom:
            menu.addSeparator()
            menu.addAction(self.tr("Zoom in (or drag across the chart)"), partial(self._zoom_by, _ZOOM_STEP))
            menu.addAction(self.tr("Reset zoom"), partial(self._zoom, None)).setEnabled(self.picture.is_zoomed)

    def copy(self) -> None:
        QGuiApplication.clipboard().setImage(image_of(*self._for_a_page()))

    def save(self, path: Path) -> None:
        draw = svg_of if path.suffix.lower() == ".svg" else png_of
        file = QSaveFile(str(path))
        if file.open(QSaveFile.OpenModeFlag.WriteOnly):
            file.write(draw(*self._for_a_page()))
        if not (file.isOpen() and file.commit()):
            text = self.tr("{name} could not be saved: {cause}. Choose another folder.")
            box = QMessageBox(self, textFormat=Qt.TextFormat.PlainText)
            box.setText(text.format(name=path.name, cause=file.errorString()))
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.open()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, colours = QSizeF(self.size()), theme().colours
        # Kept, so that scrolling and pointing cost nothing however many points there are.
        if self._painted is None or self._painted.devicePixelRatio() != self.devicePixelRatio():
            self._painted = QPixmap(self.size() * self.devicePixelRatio())
            self._painted.setDevicePixelRatio(self.devicePixelRatio())
            self._painted.fill(Qt.GlobalColor.transparent)
            with QPainter(self._painted) as painter:
                self.picture.paint(Ink(painter, colours), size)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._painted)
            ink = Ink(painter, colours)
            if not self._dragged.isNull():
                ink.block(self._dragged, faded(colours.accent, 0.14), 0, stroke(colours.accent))
            elif self.spot:
                self.picture.point_out(ink, self.spot, size)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(self.picture.height(self.width()))
        self._repaint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._pressed and self.picture.can_zoom and (at - self._pressed).manhattanLength() > _SHORTEST_DRAG:
            self._dragged = self.picture.selection(QRectF(self._pressed, at).normalized())
            self.update()
        else:
            self._point_at(self.picture.spot_at(at))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragged, self._pressed, self._dragged = self._pressed, self._dragged, None, QRectF()
        if min(dragged.width(), dragged.height()) > 2:
            self._zoom(dragged)
        elif pressed and dragged.isNull():
            self._open(self.picture.spot_at(event.position()))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._zoom(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if self.picture.can_zoom and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._zoom_by(_ZOOM_STEP ** (turn.y() / 120), event.position())
        elif self.picture.is_zoomed and (turn.x() or event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            self._pan(-(turn.x() or turn.y()) / 2)
        else:
            event.ignore()  # The wheel alone scrolls the page.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys = event.key(), Qt.Key
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif key in (keys.Key_Left, keys.Key_Right) and not event.modifiers() & Qt.KeyboardModifier.AltModifier:
            step = 1 if key == keys.Key_Right else -1
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._pan(60 * step)
            else:
                self._step(step)
        elif key in (keys.Key_Return, keys.Key_Enter, keys.Key_Space):
            self._open(self.spot)
        elif key in (keys.Key_Plus, keys.Key_Equal, keys.Key_Minus):
            self._zoom_by(1 / _ZOOM_STEP if key == keys.Key_Minus else _ZOOM_STEP)
        elif key == keys.Key_0:
            self._zoom(None)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self.fill_menu, event.globalPos())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason) and self._painted:
            self._step(1)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _for_a_page(self) -> "tuple[Picture, int]":
        """A copy, since painting at another width moves what the pointer is tested against."""
        picture = copy(self.picture)
        picture.shows_title = True
        return picture, max(self.width(), _NARROWEST_IMAGE)

    def _point_at(self, spot: "Spot | None") -> None:
        if spot != self.spot:
            self.spot = spot
            opens = spot and self.picture.row_of(spot) is not None and self.receivers("2row_clicked(int)")
            self.setCursor(Qt.CursorShape.PointingHandCursor if opens else Qt.CursorShape.ArrowCursor)
            self.update()

    def _step(self, step: int) -> None:
        if spots := self.picture.spots():
            spot = spots[(spots.index(self.spot) + step) % len(spots) if self.spot in spots else 0]
            self._point_at(spot)
            values = (f"{reading.name} {reading.value}" for reading in self.picture.readings(spot))
            announce(self, ", ".join([self.picture.heading(spot), *values]))

    def _open(self, spot: "Spot | None") -> None:
        if spot and (number := self.picture.row_of(spot)) is not None:
            self.row_clicked.emit(number)

    def _zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        plot = self.picture.plot
        about = about or plot.center()
        self._zoom(QRectF(about + (plot.topLeft() - about) * factor, plot.size() * factor))

    def _pan(self, pixels: float) -> None:
        self._zoom(self.picture.plot.translated(*((0, pixels) if self.picture.sideways else (pixels, 0))))

    def _zoom(self, area: QRectF | None) -> None:
        self.picture.zoom(area)
        self._whole.setVisible(self.picture.is_zoomed)
        self._repaint()

    def _repaint(self) -> None:
        self._painted = self.spot = None
        self.update()

    def _name_of(self, form: str) -> str:
        return {
            "bar": self.tr("Bars"),
            "horizontal_bar": self.tr("Horizontal bars"),
            "stacked_bar": self.tr("Stacked bars"),
            "line": self.tr("Line"),
            "area": self.tr("Area"),
            "pie": self.tr("Pie"),
            "scatter": self.tr("Scatter"),
            "histogram": self.tr("Histogram"),
            "box": self.tr("Box plot"),
            "heatmap": self.tr("Heat map"),
            "forecast": self.tr("Forecast"),
            "figure": self.tr("Large figure"),
        }[form]
