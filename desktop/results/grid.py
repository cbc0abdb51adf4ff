"""Rows in a read-only grid that copies into a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QTableView

from tallyroom.desktop.look.widgets import tooltip
from tallyroom.desktop.results.cells import cell_text, is_number, looks_like_years

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
ROW_HEIGHT = 30
WIDEST_COLUMN = 320
LONGEST_SHOWN = 300
SAMPLE = 50


def copy_rows(rows: Iterable[Sequence[Any]]) -> None:
    """Put rows on the clipboard as a spreadsheet would."""
    text = io.StringIO()
    csv.writer(text, dialect="excel-tab", lineterminator="\n").writerows(map(_pasted, cells) for cells in rows)
    QGuiApplication.clipboard().setText(text.getvalue())


def _pasted(value: Any) -> str:
    if isinstance(value, float):
        return format(value, ".15g")
    text = cell_text(value, grouped=False)
    # A spreadsheet would run such text as a formula; the apostrophe keeps it text.
    return f"'{text}" if isinstance(value, str) and text.lstrip().startswith(("=", "+", "-", "@")) else text


class _Rows(QAbstractTableModel):
    def __init__(
        self, columns: Sequence[str], rows: Sequence[Sequence[Any]], units: Sequence[str], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.columns, self.rows = columns, rows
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
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(index.column())
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self.text(index.row(), index.column())
        return text[:LONGEST_SHOWN] if role == Qt.ItemDataRole.DisplayRole else tooltip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return super().headerData(section, orientation, role)
        if role == Qt.ItemDataRole.DisplayRole:
            return " ".join(self.columns[section].split())
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.columns[section])
        return self._alignment(section) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if self.numeric[column] else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class Grid(QTableView):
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
        self._rows = _Rows(columns, rows, units, self)
        for position in codes:
            self._rows.grouped[position] = False
        for position in figures:
            self._rows.numeric[position] = True
        self.setModel(self._rows)
        self.setAccessibleName(self.tr("Rows"))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setFixedHeight(ROW_HEIGHT + 2)
        self.ensurePolished()
        self._widths = [self._natural_width(position) for position in range(len(columns))]

    def _natural_width(self, position: int) -> int:
        texts = [self._rows.text(r, position) for r in range(self._rows.rowCount())[:SAMPLE]]
        measure = self.fontMetrics().horizontalAdvance
        longest = max(texts, key=len, default="")[:LONGEST_SHOWN]
        return min(WIDEST_COLUMN, max(measure(longest), measure(self._rows.columns[position])) + 34)

    def limit_height(self, most_rows: int) -> None:
        self.setFixedHeight(ROW_HEIGHT * (min(self._rows.rowCount(), most_rows) + 1) + 4 + self._scroll_room())

    def _scroll_room(self) -> int:
        return 12 if sum(self._widths) > 600 else 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Spare room goes to the columns of text, which keeps figures close to each other.
        growing = {position for position, numeric in enumerate(self._rows.numeric) if not numeric}
        spare = max(0, self.viewport().width() - sum(self._widths)) // max(1, len(growing))
        for position, width in enumerate(self._widths):
            self.setColumnWidth(position, width + spare * (position in growing))
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        chosen = {(index.row(), index.column()) for index in self.selectedIndexes()}
        columns = sorted({c for _, c in chosen})
        copy_rows(
            [self._rows.value(r, c) if (r, c) in chosen else None for c in columns]
            for r in sorted({r for r, _ in chosen})
        )
