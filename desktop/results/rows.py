"""An answer's rows in a small grid, for a card or a dashboard."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.look.widgets import column, label
from tallyroom.desktop.results.cells import rows_in_words
from tallyroom.desktop.results.grid import Grid
from tallyroom.engine.answer import Answer
from tallyroom.engine.tables.catalog import Catalog


class AnswerRows(QWidget):
    row_opened = Signal(int)

    def __init__(self, answer: Answer, catalog: Catalog, in_view: int) -> None:
        super().__init__()
        keys = {each.name.lower() for table in catalog.tables for each in table.columns if each.role == "identifier"}
        codes = [position for position, name in enumerate(answer.columns) if name.lower() in keys]
        grid = Grid(answer.columns, answer.rows, units=answer.units, codes=codes)
        grid.limit_height(in_view)
        grid.row_opened.connect(self.row_opened)
        count = rows_in_words(len(answer.rows))
        if answer.truncated:
            count = self.tr("The first {:,} rows. An export has them all.").format(len(answer.rows))
        self.setLayout(column(grid, *([label(count, "small")] if len(answer.rows) > in_view else []), gap=6))
