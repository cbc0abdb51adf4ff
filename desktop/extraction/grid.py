"""The rows of a table that is made from documents, as they are read."""

from decimal import Decimal
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor

from tallyroom.desktop.look.theme import icon, theme
from tallyroom.desktop.results.cells import cell_text
from tallyroom.desktop.results.grid import DISPLAY, ROW_HEIGHT, Index, Rows, Sheet, copy_rows
from tallyroom.engine.extraction.plan import FILE, Cell, Plan, Row

_NO_YEAR = 10_000


class _Cells(Rows):
    def __init__(self, plan: Plan, rows: tuple[Row, ...], parent: QObject) -> None:
        self.records = list(rows)
        super().__init__([FILE, *(field.name for field in plan.fields)], [()] * len(rows), (), parent)
        self.numeric = [False, *(field.type == "number" for field in plan.fields)]

    def cell(self, row: int, column: int) -> Cell | None:
        return self.records[row].cells[column - 1] if column else None

    def value(self, row: int, column: int) -> Any:
        if not (cell := self.cell(row, column)):
            return self.records[row].document.file
        if isinstance(cell.value, bool):
            return self.tr("yes") if cell.value else self.tr("no")
        if isinstance(cell.value, Decimal):
            return cell_text(cell.value, cell.unit, grouped=abs(cell.value) >= _NO_YEAR)
        return cell.text

    def text(self, row: int, column: int) -> str:
        return str(self.value(row, column))

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        cell, is_read = self.cell(index.row(), index.column()), self.records[index.row()].is_read
        if role == Qt.ItemDataRole.ForegroundRole and not (is_read or (cell and cell.text)):
            return QColor(theme().colours.muted)
        if role == DISPLAY and cell and not (is_read or cell.text or cell.corrected):
            return "…"
        if role == Qt.ItemDataRole.DecorationRole and cell and cell.corrected:
            return icon("edit")
        return super().data(index, role)


class CellGrid(Sheet):
    def __init__(self, plan: Plan, rows: tuple[Row, ...]) -> None:
        super().__init__()
        self.cells = _Cells(plan, rows, self)
        self._numbers = {(row.document.source, row.document.file): number for number, row in enumerate(rows)}
        self.setModel(self.cells)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setFixedHeight(ROW_HEIGHT + 2)
        self.horizontalHeader().setStretchLastSection(True)
        self._widen()

    def has_rows_of(self, rows: tuple[Row, ...]) -> bool:
        return [(row.document.source, row.document.file) for row in rows] == list(self._numbers)

    def update_rows(self, rows: tuple[Row, ...]) -> None:
        for row in rows:
            if (number := self._numbers.get((row.document.source, row.document.file))) is not None:
                self.cells.records[number] = row
        self._widen()
        self.viewport().update()

    def copy(self) -> None:
        stretches, columns = self.selected_block()
        copy_rows([self.cells.text(row, column) for column in columns] for rows in stretches for row in rows)

    def _widen(self) -> None:
        for position in range(self.cells.columnCount()):
            self.setColumnWidth(
                position, max(self.columnWidth(position), self.natural_width(self.cells, position) + 12)
            )
