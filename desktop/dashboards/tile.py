"""One pinned answer."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QVBoxLayout, QWidget

from tallyroom.desktop.charts.ink import stroke
from tallyroom.desktop.export.actions import export_rows
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.parts import badge, icon_button, with_menu
from tallyroom.desktop.look.theme import icon, theme
from tallyroom.desktop.look.widgets import OneLine, column, label, row
from tallyroom.desktop.results.chart import ChartView
from tallyroom.desktop.results.kinds import has_rows_behind, is_unsure
from tallyroom.desktop.results.rows import AnswerRows
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer
from tallyroom.engine.reports.dashboards import Pin

_ROWS_IN_VIEW = 7
_SHORTEST_DRAG = 8
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class Tile(QFrame):
    move_asked = Signal(int)
    """By this many places."""
    width_asked = Signal()
    removal_asked = Signal()
    dragged = Signal(QPoint)
    """To this point of the screen."""
    dropped = Signal()

    def __init__(self, pin: Pin, session: Session) -> None:
        super().__init__()
        self.id, self.answer, self.wide, self._session = pin.id, pin.answer, pin.wide, session
        self.title = pin.answer.title or pin.answer.question or pin.answer.reading or self.tr("Query")
        self._pressed: QPoint | None = None
        self._is_dragging = self._is_target = False
        self.setProperty("look", "card")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(self.title)
        self.setAccessibleDescription(
            self.tr("Alt with an arrow key moves it, W changes its width, Delete removes it.")
        )
        heading = OneLine(self.title, "strong", keep_end=False)
        heading.setCursor(Qt.CursorShape.OpenHandCursor)
        options = with_menu(icon_button(self.tr("Options for this pin"), "more"), self.fill_menu)
        self._failure = label("", "bad")
        body = column(row(heading, options, grow=0), self._failure, gap=6, margins=(18, 10, 14, 14))
        self.setLayout(body)
        self._failure.hide()
        self._add(body, pin.answer)
        body.addStretch(1)

    def show_failure(self, text: str) -> None:
        self._failure.setText(self.tr("Not refreshed, so this is the earlier result. {}").format(translated(text)))
        self._failure.setVisible(bool(text))

    def mark_as_target(self, is_target: bool) -> None:
        self._is_target = is_target
        self.update()

    def fill_menu(self, menu: QMenu) -> None:
        width = self.tr("Make narrow") if self.wide else self.tr("Make wide")
        menu.addAction(icon("wide"), f"{width}\tW", self.width_asked.emit)
        menu.addAction(icon("left"), self.tr("Move earlier") + "\tAlt+←", partial(self.move_asked.emit, -1))
        menu.addAction(icon("right"), self.tr("Move later") + "\tAlt+→", partial(self.move_asked.emit, 1))
        menu.addSeparator()
        if not self.answer.parts and (chart := self.findChild(ChartView)):
            chart.fill_menu(menu)
            menu.addSeparator()
        if self.answer.rows:
            save = partial(export_rows, self._session, self.answer, self)
            menu.addAction(icon("export"), self.tr("Rows to Excel or CSV…"), save)
        menu.addAction(icon("trash"), self.tr("Remove from the dashboard"), self.removal_asked.emit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.move_asked.emit(_STEPS[key])
        elif key == Qt.Key.Key_W and not event.modifiers():
            self.width_asked.emit()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.hasFocus():
            self.removal_asked.emit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.globalPosition().toPoint() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.globalPosition().toPoint()
        if self._pressed is not None and (self._is_dragging or (at - self._pressed).manhattanLength() > _SHORTEST_DRAG):
            self._is_dragging = True
            self.dragged.emit(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging:
            self.dropped.emit()
        self._pressed, self._is_dragging = None, False

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_target or self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(stroke(theme().colours.accent_text, 2, dashed=self._is_target))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 11, 11)

    def _add(self, body: QVBoxLayout, answer: Answer) -> None:
        if answer is not self.answer and answer.title:
            body.addWidget(label(answer.title, "section"))
        if is_unsure(answer):
            body.addLayout(badge(self.tr("Unsure: check the reading"), "warning", "warning"))
        # A chart or a table already says what a query's sentence does; a statistic's sentence is its finding.
        shown = None if answer.parts else self._evidence(answer)
        if shown is None or answer.kind != "table":
            body.addWidget(label(answer.text, "lead" if shown is None and not answer.parts else "", selectable=True))
        if shown:
            body.addWidget(shown)
        for text, look in (*((note, "note") for note in answer.notes), (answer.reading, "small")):
            if text and text != self.title:
                body.addWidget(label(text, look))
        for part in answer.parts:
            self._add(body, part)

    def _evidence(self, answer: Answer) -> QWidget | None:
        if answer.chart:
            view = ChartView(answer, answer.chart, bare=answer is self.answer)
            if has_rows_behind(answer):
                view.row_clicked.connect(partial(self._show_rows_behind, answer))
            return view
        if len(answer.rows) * len(answer.columns) <= 1:
            return None
        rows = AnswerRows(answer, self._session.catalog, _ROWS_IN_VIEW)
        if has_rows_behind(answer):
            rows.row_opened.connect(partial(self._show_rows_behind, answer))
        return rows

    def _show_rows_behind(self, answer: Answer, position: int) -> None:
        from tallyroom.desktop.cards.behind import RowsDialog

        RowsDialog(self._session, answer, position, self.window()).open()
