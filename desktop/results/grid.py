"""Rows in a read-only grid that copies into a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QTableView

from tallyroom.desktop.look.widgets import tooltip
from tallyroom.desktop.results.cells import cell_text, is_number, looks_like_years

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
ROW_HEIGHT = 30
WIDEST_COLUMN = 320
LONGEST_SHOWN = 300
SAMPLE = 50
DISPLAY, TIP, ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.TextAlignmentRole
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def copy_rows(rows: Iterable[Sequence[Any]]) -> None:
    QGuiApplication.clipboard().setText(as_cells(rows))


def as_cells(rows: Iterable[Sequence[Any]]) -> str:
    """Rows as a spreadsheet puts them on the clipboard."""
    text = io.StringIO()
    csv.writer(text, dialect="excel-tab", lineterminator="\n").writerows(map(_pasted, cells) for cells in rows)
    return text.getvalue()


def _pasted(value: Any) -> str:
    if isinstance(value, float):
        return format(value, ".15g")
    text = cell_text(value, grouped=False)
    # A spreadsheet would run such text as a formula; the apostrophe keeps it text.
    return f"'{text}" if isinstance(value, str) and text.lstrip().startswith(("=", "+", "-", "@")) else text


class Rows(QAbstractTableModel):
    """Cells written with their units, with figures to the right."""

    def __init__(
        self, columns: Sequence[str], rows: Sequence[Sequence[Any]], units: Sequence[str], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.columns, self.rows, self.count = columns, rows, len(rows)
        self._units = units or [""] * len(columns)
        samples = [[self.value(r, c) for r in range(min(SAMPLE, len(rows)))] for c in range(len(columns))]
        self.grouped = [not looks_like_years(values) for values in samples]
        self.numeric = [any(map(is_number, values)) for values in samples]

    def value(self, row: int, column: int) -> Any:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else None

    def text(self, row: int, column: int) -> str:
        return cell_text(self.value(row, column), self._units[column], grouped=self.grouped[column])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.text(index.row(), index.column())[:LONGEST_SHOWN]
        if role == ALIGNMENT:
            return RIGHT if self.numeric[index.column()] else LEFT
        return tooltip(self.text(index.row(), index.column())) if role == TIP else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return f"{section + 1:,}" if role == DISPLAY else RIGHT if role == ALIGNMENT else None
        if role == DISPLAY:
            return " ".join(self.columns[section].split())
        if role == TIP:
            return tooltip(self.columns[section])
        return (RIGHT if self.numeric[section] else LEFT) if role == ALIGNMENT else None


class Sheet(QTableView):
    """The look and the keys that every grid shares."""

    row_opened = Signal(int)
    """By a double click or Enter."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Rows"))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.doubleClicked.connect(lambda index: self.row_opened.emit(index.row()))
        self.ensurePolished()

    def natural_width(self, rows: Rows, position: int) -> int:
        # The longest are judged unformatted, which is quick enough for hundreds of columns.
        found = {str(rows.value(r, position))[:LONGEST_SHOWN]: r for r in range(min(SAMPLE, rows.count))}
        longest = sorted(found, key=lambda text: len(text.encode()))[-3:]
        texts = [rows.columns[position], *(rows.text(found[each], position)[:LONGEST_SHOWN] for each in longest)]
        return min(WIDEST_COLUMN, max(map(self.fontMetrics().horizontalAdvance, texts)) + 36)

    def selected_block(self) -> tuple[list[range], list[int]]:
        """The stretches of rows, and the columns, that the selection touches. Millions of cells are never listed."""
        selection = self.selectionModel().selection()
        areas = sorted((selection.at(at) for at in range(selection.count())), key=lambda area: area.top())
        stretches: list[range] = []
        for area in areas:
            if stretches and area.top() <= stretches[-1].stop:
                stretches[-1] = range(stretches[-1].start, max(stretches[-1].stop, area.bottom() + 1))
            else:
                stretches.append(range(area.top(), area.bottom() + 1))
        return stretches, sorted({c for area in areas for c in range(area.left(), area.right() + 1)})

    def copy(self) -> None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.row_opened.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)


class Grid(Sheet):
    """For rows that are all in memory."""

    def __init__(
        self,
        columns: Sequence[str],
        rows: Sequence[Sequence[Any]],
        *,
        units: Sequence[str] = (),
        codes: Iterable[int] = (),
        figures: Iterable[int] = (),
    ) -> None:
        """Numbers in the `codes` columns get no commas. Text in the `figures` columns is aligned as numbers are."""
        super().__init__()
        self._rows = Rows(columns, rows, units, self)
        for position in codes:
            self._rows.grouped[position] = False
        for position in figures:
            self._rows.numeric[position] = True
        self.setModel(self._rows)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setFixedHeight(ROW_HEIGHT + 2)
        self._widths = [self.natural_width(self._rows, position) for position in range(len(columns))]
        self._most_rows = 0

    def limit_height(self, most_rows: int) -> None:
        """For a grid inside a page that scrolls. The wheel moves the page until the grid is clicked."""
        self._most_rows = most_rows
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._fit_height(too_wide=sum(self._widths) > 700)

    def _fit_height(self, *, too_wide: bool) -> None:
        self.setFixedHeight(ROW_HEIGHT * (min(self._rows.count, self._most_rows) + 1) + 4 + 12 * too_wide)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._most_rows and not self.hasFocus() and not event.angleDelta().x():
            event.ignore()
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Spare room goes to the columns of text, which keeps figures close to each other.
        growing = {position for position, numeric in enumerate(self._rows.numeric) if not numeric}
        growing = growing or set(range(len(self._widths)))
        spare = self.viewport().width() - sum(self._widths)
        for position, width in enumerate(self._widths):
            self.setColumnWidth(position, width + max(0, spare) // len(growing) * (position in growing))
        if self._most_rows:
            self._fit_height(too_wide=spare < 0)
        super().resizeEvent(event)

    def copy(self) -> None:
        stretches, columns = self.selected_block()
        copy_rows([self._rows.value(r, c) for c in columns] for stretch in stretches for r in stretch)
