"""Pages that show how a table was read, and let the person correct it."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.widgets import STRETCH, choice_box, column, label, panel, row, scrolling
from tallyroom.desktop.results.grid import Grid
from tallyroom.engine.tables.records import ENCODINGS, Preview, Source
from tallyroom.engine.tables.sources import Sources

MOST_HEADER_ROWS = 4
MOST_NOTES = 500


class ReadingPages(QObject):
    edited = Signal(object)
    """Carries the change, as work for the bridge."""

    def __init__(self, sources: Sources, parent: QObject) -> None:
        super().__init__(parent)
        self._sources = sources

    def notes(self, source: Source) -> QWidget:
        notes = [translated(each) for each in source.notes[:MOST_NOTES]]
        if len(source.notes) > MOST_NOTES:
            notes.append(self.tr("…and {:,} more.").format(len(source.notes) - MOST_NOTES))
        text = "\n\n".join(notes) or self.tr("It was read as it stands: nothing needed tidying.")
        return panel(column(scrolling(column(label(text, selectable=True), STRETCH, margins=18))), "source")

    def header(self, preview: Preview, source: Source) -> QWidget:
        controls, table = row(), preview.table.name
        numbers = range(preview.top_row, preview.top_row + len(preview.top))
        if preview.top:
            options = {self.tr("Find it for me"): None, self.tr("No header"): 0}
            options |= {self.tr("Row {}").format(number): number for number in numbers}
            first = choice_box(self.tr("Header"), options, preview.header_rows[0] if preview.header_rows else 0)
            heights = {self.tr("1 row tall"): 1}
            heights |= {self.tr("{} rows tall").format(n): n for n in range(2, MOST_HEADER_ROWS + 1)}
            height = choice_box(self.tr("Header height"), heights, len(preview.header_rows))
            height.setEnabled(bool(preview.header_rows))

            def set_header() -> None:
                self.edited.emit(
                    partial(self._sources.set_header_row, table, first.currentData(), count=height.currentData())
                )

            first.activated.connect(set_header)
            height.activated.connect(set_header)
            controls.addLayout(row(label(self.tr("Header"), "muted", wrap=False), first, height, margins=(0, 0, 20, 0)))
        if source.encoding:
            names = {self.tr("Find it for me"): None} | {name: name for name in (*ENCODINGS, source.encoding)}
            encoding = choice_box(self.tr("Encoding"), names, source.encoding)
            encoding.activated.connect(
                lambda: self.edited.emit(partial(self._sources.set_encoding, source.name, encoding.currentData()))
            )
            controls.addLayout(row(label(self.tr("Encoding"), "muted", wrap=False), encoding))
        controls.addStretch(1)
        width = max(map(len, preview.top), default=0)
        rows = [(number, *cells) for number, cells in zip(numbers, preview.top, strict=True)]
        grid = Grid([self.tr("Row"), *[""] * width], rows, codes=[0])
        grid.setSelectionMode(Grid.SelectionMode.MultiSelection)
        for number in preview.header_rows:
            grid.selectRow(number - preview.top_row)
        grid.setSelectionMode(Grid.SelectionMode.NoSelection)
        hint = self.tr("The top of the file, with its header marked. If letters look garbled, try another encoding.")
        return panel(column(controls, grid, label(hint, "small"), gap=10, grow=1))

    def aside(self, preview: Preview) -> QWidget:
        reasons = {
            "title": self.tr("title"),
            "note": self.tr("note"),
            "total": self.tr("total"),
            "heading": self.tr("heading"),
            "repeated header": self.tr("repeated header"),
        }
        rows = [
            (each.row, reasons.get(each.reason, each.reason), " · ".join(filter(None, each.cells)), each.file)
            for each in preview.set_aside
        ]
        keep = QCheckBox(self.tr("Count the rows below the header as data after all"))
        keep.setChecked(preview.choice.keep_rows)
        keep.clicked.connect(lambda on: self.edited.emit(partial(self._sources.set_keep_rows, preview.table.name, on)))
        about = self.tr("These rows of the file are left out of every answer, so that a total is not counted twice.")
        return self._listing(about, [self.tr("Row"), self.tr("Why"), self.tr("What it says")], rows, keep)

    def odd(self, preview: Preview) -> QWidget:
        rows = [(each.row, each.column, each.text, each.file) for each in preview.odd_cells]
        about = self.tr("These cells don't fit their column and count as empty. What was typed is kept beside it.")
        return self._listing(about, [self.tr("Row"), self.tr("Column"), self.tr("As typed")], rows)

    def _listing(self, about: str, names: list[str], rows: list[tuple[int, str, str, str]], *below: QWidget) -> QWidget:
        if any(file for *_, file in rows):
            names = [*names, self.tr("File")]
        return panel(column(label(about, "muted"), Grid(names, rows, codes=[0]), *below, gap=10, grow=1))
