"""Shows how a table was read, and lets the person correct it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.notices import Problem, Working
from tallyroom.desktop.look.widgets import (
    STRETCH,
    OneLine,
    Tabs,
    button,
    choice_box,
    clear,
    column,
    label,
    panel,
    row,
    scrolling,
)
from tallyroom.desktop.results.grid import Grid
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.column_panel import ColumnPanel
from tallyroom.desktop.sources.links_page import LinksPage
from tallyroom.engine.tables.records import ENCODINGS, Preview, Source
from tallyroom.models.job import Job

MOST_HEADER_ROWS = 4


class PreviewDialog(QDialog):
    def __init__(self, session: Session, table: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("How it was read"))
        self.resize(1040, 620)
        self._session, self._sources = session, session.workspace.sources
        found = session.catalog.table(table)
        self._source_name = found.source if found else ""
        self._table, self._column = table, 0
        self._working: Working | None = None
        self._tabs: Tabs | None = None
        self._header, self._status, self._body = row(gap=12), column(), column()
        footer = row(
            label(
                self.tr("Changes are remembered, also when the file is read again. The file is never changed."), "small"
            ),
            button(self.tr("Done"), self.accept, "primary"),
            grow=0,
        )
        self.setLayout(column(self._header, self._body, self._status, footer, gap=12, margins=(24, 20, 24, 18), grow=1))
        self.setFocus()
        self._load()

    def done(self, result: int) -> None:
        """A correction under way is finished or stopped first, so that it is not dropped unseen."""
        if not self._working:
            super().done(result)

    @property
    def _source(self) -> Source | None:
        return next((each for each in self._session.sources if each.name == self._source_name), None)

    def _load(self, table: str | None = None) -> None:
        names = [each.name for each in self._source.tables] if self._source else []
        if not names:
            self._show_failure(Failure(self.tr("This source has no tables.")))
            return
        wanted = table or self._table
        self._table = name = wanted if wanted in names else names[0]
        self._session.bridge.run(
            self, lambda job: self._sources.preview(name), self._show, failed=self._show_failure, lane="records"
        )

    def _edit(self, work: Callable[[Job], object]) -> None:
        def ended(failure: Failure | None = None) -> None:
            self._working = None
            if failure:
                self._show_failure(failure)
            self._session.sources_edited()
            self._session.look_for_changed_files()
            self._load()

        clear(self._status)
        if self._tabs:
            self._tabs.setEnabled(False)
        self._working = Working(self.tr("Reading it again"))
        self._status.addWidget(self._working)
        self._session.watch(self._working, work, lambda _: ended(), ended, ended)

    def _show_failure(self, failure: Failure) -> None:
        self._status.addWidget(Problem(failure))

    def _show(self, preview: Preview) -> None:
        table, source = preview.table, self._source
        if source is None:
            return
        clear(self._header)
        size = self.tr("From {source} · Rows: {rows:,} · Columns: {columns:,}")
        size = size.format(source=source.name, rows=table.row_count, columns=len(table.columns))
        self._header.addLayout(column(OneLine(table.name, "title"), OneLine(size, "muted"), gap=2), 1)
        if len(source.tables) > 1:
            others = choice_box(self.tr("Table"), {each.name: each.name for each in source.tables}, table.name)
            others.activated.connect(lambda: self._load(others.currentData()))
            self._header.addWidget(others)

        current = self._tabs.current if self._tabs else "columns"
        clear(self._body)
        tabs = self._tabs = Tabs(gap=12)
        tabs.setEnabled(not self._working)
        tabs.add("columns", self.tr("Columns"), partial(self._columns_page, preview))
        tabs.add("notes", self.tr("What was done"), partial(self._notes_page, source))
        if preview.top or source.encoding:
            tabs.add("file", self.tr("Header and encoding"), partial(self._file_page, preview, source))
        if preview.set_aside or preview.choice.keep_rows:
            title = self.tr("Rows set aside ({:,})").format(len(preview.set_aside))
            tabs.add("aside", title, partial(self._aside_page, preview))
        if preview.odd_cells:
            title = self.tr("Odd cells ({:,})").format(len(preview.odd_cells))
            tabs.add("odd", title, partial(self._odd_page, preview))
        tabs.add("links", self.tr("Links"), partial(self._links_page, preview))
        self._body.addWidget(tabs)
        tabs.open(current if tabs.has(current) else "columns")

    def _columns_page(self, preview: Preview) -> QWidget:
        columns = preview.table.columns
        figures = [position for position, each in enumerate(columns) if each.is_number]
        grid = Grid([each.name for each in columns], preview.rows, figures=figures)
        grid.setSelectionBehavior(Grid.SelectionBehavior.SelectColumns)
        grid.setSelectionMode(Grid.SelectionMode.SingleSelection)
        about = ColumnPanel(self._sources, preview)
        about.edited.connect(self._edit)

        def select(position: int) -> None:
            self._column = position
            about.show_column(columns[position])

        def moved(index: QModelIndex) -> None:
            if index.isValid():
                select(index.column())

        select(self._column if self._column < len(columns) else 0)
        grid.selectColumn(self._column)
        grid.selectionModel().currentColumnChanged.connect(moved)
        side = panel(column(scrolling(column(about))), "source")
        side.setFixedWidth(300)
        hint = self.tr("The first {:,} rows. Click a column to see or change how it was read.").format(
            len(preview.rows)
        )
        return panel(row(column(grid, label(hint, "small")), side, gap=14, grow=0))

    def _notes_page(self, source: Source) -> QWidget:
        notes = source.notes or (self.tr("It was read as it stands: nothing needed tidying."),)
        return panel(
            column(scrolling(column(label("\n\n".join(notes), selectable=True), STRETCH, margins=16))), "source"
        )

    def _file_page(self, preview: Preview, source: Source) -> QWidget:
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
                self._edit(
                    partial(self._sources.set_header_row, table, first.currentData(), count=height.currentData())
                )

            first.activated.connect(set_header)
            height.activated.connect(set_header)
            controls.addLayout(row(label(self.tr("Header"), "muted", wrap=False), first, height, margins=(0, 0, 20, 0)))
        if source.encoding:
            names = {self.tr("Find it for me"): None} | {name: name for name in (*ENCODINGS, source.encoding)}
            encoding = choice_box(self.tr("Encoding"), names, source.encoding)
            encoding.activated.connect(
                lambda: self._edit(partial(self._sources.set_encoding, source.name, encoding.currentData()))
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

    def _aside_page(self, preview: Preview) -> QWidget:
        rows = [(each.row, each.reason, " · ".join(filter(None, each.cells)), each.file) for each in preview.set_aside]
        keep = QCheckBox(self.tr("Count the rows below the header as data after all"))
        keep.setChecked(preview.choice.keep_rows)
        keep.clicked.connect(lambda on: self._edit(partial(self._sources.set_keep_rows, preview.table.name, on)))
        about = self.tr("These rows of the file are left out of every answer, so that a total is not counted twice.")
        return self._listing(about, [self.tr("Row"), self.tr("Why"), self.tr("What it says")], rows, keep)

    def _odd_page(self, preview: Preview) -> QWidget:
        rows = [(each.row, each.column, each.text, each.file) for each in preview.odd_cells]
        about = self.tr("These cells don't fit their column and count as empty. What was typed is kept beside it.")
        return self._listing(about, [self.tr("Row"), self.tr("Column"), self.tr("As typed")], rows)

    def _listing(self, about: str, names: list[str], rows: list[tuple[int, str, str, str]], *below: QWidget) -> QWidget:
        if any(file for *_, file in rows):
            names = [*names, self.tr("File")]
        return panel(column(label(about, "muted"), Grid(names, rows, codes=[0]), *below, gap=10, grow=1))

    def _links_page(self, preview: Preview) -> QWidget:
        page = LinksPage(self._sources, self._session.catalog, preview.table)
        page.edited.connect(self._edit)
        return page
