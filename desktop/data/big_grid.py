"""A grid over a table or a query of any length."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QMenu

from tallyroom.desktop.data.header import Header
from tallyroom.desktop.data.paging import PagedRows, fetch
from tallyroom.desktop.data.spread import Spread
from tallyroom.desktop.data.view import Condition, View, value_condition
from tallyroom.desktop.look.parts import pop_up, shortened
from tallyroom.desktop.look.widgets import caption
from tallyroom.desktop.results.cells import rows_in_words
from tallyroom.desktop.results.grid import ROW_HEIGHT, Sheet, as_cells
from tallyroom.desktop.session import Session
from tallyroom.models.job import Job

MOST_COPIED_CELLS = 1_000_000
NARROWEST = 92


class BigGrid(Sheet):
    sort_asked = Signal(object, bool)
    """A column's position, or None for the stored order; and whether the largest come first."""
    condition_added = Signal(object)
    column_picked = Signal(int)
    profile_asked = Signal()

    def __init__(self, session: Session, view: View, spread: Callable[[int], Spread | None] | None) -> None:
        super().__init__()
        self._session = session
        self.rows = PagedRows(session, view, self)
        self._header = Header(self.rows, spread, self)
        self.setHorizontalHeader(self._header)
        self.setModel(self.rows)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setProperty("look", "numbers")
        self._widths: list[int] = []
        self._fitted: list[int] = []
        self._header.sort_asked.connect(self._sort_next_way)
        self._header.picked.connect(self.pick)
        self._header.profile_asked.connect(self.profile_asked)
        self.row_opened.connect(lambda: self.profile_asked.emit())
        self._header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._header.customContextMenuRequested.connect(self._header_menu)
        self.rows.counted.connect(self._show_first_rows)
        self.verticalScrollBar().valueChanged.connect(self._look)
        self.selectionModel().currentColumnChanged.connect(self._moved)

    def pick(self, position: int) -> None:
        self._header.marked = position
        self._header.viewport().update()
        self.column_picked.emit(position)

    def copy(self, *, names: bool = False) -> None:
        stretches, columns = self.selected_block()
        view, total, workspace = self.rows.view, self.rows.total, self._session.workspace
        count = sum(map(len, stretches))
        if count * len(columns) > MOST_COPIED_CELLS:
            text = self.tr("The clipboard takes up to {:,} cells. Use Export for more.")
            self._session.notify(text.format(MOST_COPIED_CELLS))
            return
        heading = [[view.columns[c].name for c in columns]] if names or 1 < count == total else []
        if count <= 2000 and all(self.rows.has(r) for stretch in stretches for r in stretch):
            rows = [[self.rows.value(r, c) for c in columns] for stretch in stretches for r in stretch]
            self._copied(count, as_cells(heading + rows))
            return

        def work(job: Job) -> str:
            parts = (view.rows_sql(stretch.start, len(stretch), total) for stretch in stretches)
            return as_cells(
                heading + [[row[c] for c in columns] for sql in parts for row in fetch(workspace, sql, job)]
            )

        self._session.bridge.run(self, work, partial(self._copied, count), lane="browsing")

    def _copied(self, count: int, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._session.notify(self.tr("Copied: {}").format(rows_in_words(count)))

    def fill_menu(self, menu: QMenu, row: int, position: int) -> None:
        """`row` is -1 for the header."""
        about = self.rows.view.columns[position]
        if row >= 0:
            menu.addAction(self.tr("Copy"), self.copy).setShortcut(QKeySequence.StandardKey.Copy)
            menu.addAction(self.tr("Copy with column names"), lambda: self.copy(names=True))
            menu.addSeparator()
        if row >= 0 and self.rows.has(row):
            value = self.rows.value(row, position)
            text = self.tr("empty") if value is None else shortened(self.rows.text(row, position), self, 220)
            for equal, words in ((True, self.tr("{} is {}")), (False, self.tr("{} is not {}"))):
                kept = Condition(words.format(about.name, text), value_condition(about, value, equal=equal))
                title = self.tr("Only rows where {}").format(shortened(kept.label, self, 380))
                menu.addAction(caption(title), partial(self.condition_added.emit, kept))
            menu.addSeparator()
        menu.addAction(self.tr("Sort ascending"), lambda: self.sort_asked.emit(position, False))
        menu.addAction(self.tr("Sort descending"), lambda: self.sort_asked.emit(position, True))
        if self.rows.view.sorted_by is not None:
            menu.addAction(self.tr("Back to the original order"), lambda: self.sort_asked.emit(None, False))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (index := self.currentIndex()).isValid():
            self._open_menu(index.row(), index.column(), event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()
        super().resizeEvent(event)
        self._look()

    def _header_menu(self, at: QPoint) -> None:
        if (position := self._header.logicalIndexAt(at)) >= 0:
            self._open_menu(-1, position, self._header.mapToGlobal(at))

    def _open_menu(self, row: int, position: int, at: QPoint) -> None:
        pop_up(self, lambda menu: self.fill_menu(menu, row, position), at)

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid():
            self.pick(index.column())

    def _sort_next_way(self, position: int) -> None:
        view = self.rows.view
        again = view.sorted_by == position
        self.sort_asked.emit(None if again and view.descending else position, again and not view.descending)

    def _show_first_rows(self) -> None:
        numbers = self.fontMetrics().horizontalAdvance(f"{self.rows.count:,}") + 24
        self.verticalHeader().setFixedWidth(numbers)
        if not self._widths:
            self._widths = [max(NARROWEST, self.natural_width(self.rows, at)) for at in range(len(self.rows.columns))]
            self._fit_columns()
        self.scrollToTop()
        self._look()

    def _fit_columns(self) -> None:
        """Spare room is shared out, until the person sets a width of their own."""
        current = [self.columnWidth(at) for at in range(len(self._widths))]
        if self._widths and self._fitted in ([], current):
            spare = max(0, self.width() - self.verticalHeader().width() - 14 - sum(self._widths)) // len(self._widths)
            self._fitted = [width + min(spare, 120) for width in self._widths]
            for position, width in enumerate(self._fitted):
                self.setColumnWidth(position, width)

    def _look(self) -> None:
        first = max(0, self.rowAt(0))
        self.rows.look_at(range(first, min(self.rows.count - 1, first + self.viewport().height() // ROW_HEIGHT + 1)))
