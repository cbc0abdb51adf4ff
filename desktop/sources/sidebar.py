"""The side of the window: the sources, and the ways to the glossary and the model."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QMenu, QPushButton, QWidget

from tallyroom.desktop.look.widgets import (
    STRETCH,
    OneLine,
    Option,
    button,
    clear,
    column,
    label,
    panel,
    picture,
    row,
    scrolling,
)
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.importer import Importer
from tallyroom.engine.tables.catalog import Table
from tallyroom.engine.tables.records import Source

WIDTH = 296
TABLES_LISTED = 6
NOTES_LISTED = 4


class Sidebar(QFrame):
    preview_wanted = Signal(str)
    glossary_wanted = Signal()
    model_wanted = Signal()

    def __init__(self, session: Session, importer: Importer) -> None:
        super().__init__()
        self._session, self._importer = session, importer
        self.setProperty("look", "sidebar")
        self.setFixedWidth(WIDTH)
        self._imports, self._sources, self._fetching = column(), column(), column(margins=(2, 0, 2, 4))
        self.model_name = OneLine()
        brand = row(picture("tallyroom", 26), label("Tallyroom", "title", wrap=False), STRETCH, margins=(18, 16, 12, 8))
        heading = row(label(self.tr("Your data"), "section"), self._add_button(), margins=(18, 4, 10, 4), grow=0)
        sources = scrolling(column(self._imports, self._sources, STRETCH, margins=(12, 0, 12, 8)))
        self._scroll = sources.verticalScrollBar()
        glossary = self.tr("Glossary and examples")
        footer = column(
            self._fetching,
            Option(glossary, self._line("book", OneLine(glossary)), self.glossary_wanted.emit, "item"),
            Option(self.tr("Model"), self._line("model", self.model_name), self.model_wanted.emit, "item"),
            gap=0,
            margins=(10, 4, 10, 12),
        )
        self.setLayout(column(brand, heading, sources, footer, gap=2, margins=(0, 0, 1, 0), grow=2))
        importer.started.connect(self._show_import)
        session.sources_changed.connect(self._fill)
        self._fill()

    def show_fetching(self, working: QWidget) -> None:
        self._fetching.addWidget(working)

    def _line(self, image: str, *parts: QWidget) -> QLayout:
        return row(picture(image, 18), *parts, margins=(8, 7, 8, 7), grow=1)

    def _add_button(self) -> QPushButton:
        menu = QMenu(self)
        menu.addAction(self.tr("Files…"), self._importer.choose_files)
        menu.addAction(self.tr("A folder…"), self._importer.choose_folder)
        menu.addAction(self.tr("Cells from the clipboard"), self._importer.paste)
        menu.addSeparator()
        menu.addAction(self.tr("The sample data"), self._importer.add_sample)
        add = button(self.tr("Add"), None, "quiet", "plus")
        add.setMenu(menu)
        return add

    def _show_import(self, working: QWidget) -> None:
        self._imports.addWidget(working)
        self._scroll.setValue(0)

    def _fill(self) -> None:
        clear(self._sources)
        for source in reversed(self._session.sources):
            self._sources.addWidget(self._card(source))
        if not self._session.sources:
            hint = label(self.tr("Drop Excel, CSV, JSON, Parquet or database files here"), "muted")
            hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._sources.addWidget(panel(column(hint, margins=(24, 36, 24, 36)), "dropzone"))

    def _card(self, source: Source) -> QWidget:
        more = button("", None, "quiet", "more")
        more.setAccessibleName(self.tr("Actions for {}").format(source.name))
        menu = QMenu(more)
        more.setMenu(menu)
        preview = partial(self.preview_wanted.emit, source.tables[0].name if source.tables else "")
        refresh = partial(self._importer.refresh, source.name)
        menu.addAction(self.tr("Check how it was read"), preview)
        if source.path:
            menu.addAction(self.tr("Read again"), refresh)
        menu.addAction(self.tr("Remove…"), partial(self._importer.remove, source.name))

        layout = column(
            row(OneLine(source.name, "strong"), more, gap=0, margins=(8, 0, 0, 0), grow=0), gap=0, margins=5
        )
        for table in source.tables[:TABLES_LISTED]:
            layout.addWidget(self._table(table))
        below = column(gap=3, margins=(8, 2, 8, 5))
        for note in source.notes[:NOTES_LISTED]:
            below.addWidget(label(note, "small"))
        if len(source.tables) > TABLES_LISTED:
            below.addWidget(button(self.tr("All {:,} tables").format(len(source.tables)), preview, "link"))
        elif source.notes:
            below.addWidget(button(self.tr("Check how it was read"), preview, "link"))
        if len(source.notes) > NOTES_LISTED:
            more_notes = self.tr("…and {:,} more.").format(len(source.notes) - NOTES_LISTED)
            below.insertWidget(NOTES_LISTED, label(more_notes, "small"))
        if source.name in self._session.stale:
            changed = label(self.tr("The file has changed"), "warning")
            below.addLayout(row(changed, button(self.tr("Refresh"), refresh), margins=(0, 6, 0, 0), grow=0))
        layout.addLayout(below)
        return panel(layout, "source")

    def _table(self, table: Table) -> QWidget:
        count = self.tr("1 row") if table.row_count == 1 else self.tr("{:,} rows").format(table.row_count)
        line = self._line("table", OneLine(table.name), label(count, "small", wrap=False))
        return Option(table.name, line, partial(self.preview_wanted.emit, table.name), "item")
