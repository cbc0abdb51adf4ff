"""The data: every source at a glance, or one of them in full."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.parts import Flow, emblem, empty_state, icon_button, page_heading, shortened, with_menu
from tallyroom.desktop.look.widgets import STRETCH, OneLine, button, clear, column, label, panel, row, scrolling
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.importer import Importer
from tallyroom.desktop.sources.source_page import SourcePage
from tallyroom.desktop.sources.summary import emblem_of, size_of
from tallyroom.engine.tables.records import Source

TABLES_LISTED = 12
NOTES_LISTED = 3


class DataPage(QWidget):
    chosen = Signal(object)
    ask_wanted = Signal(str)
    moved = Signal()

    def __init__(self, session: Session, importer: Importer) -> None:
        super().__init__()
        self._session, self._importer = session, importer
        self.source: SourcePage | None = None
        self._stale = False
        self._list: QLayout | None = None
        self._layout = column()
        self.setLayout(self._layout)
        session.sources_changed.connect(self._refresh)

    def open(self, name: str = "", table: str = "", tab: str = "rows") -> None:
        """With no name, or one that is no longer a source's, all the sources are listed."""
        clear(self._layout)
        self.source, self._list, self._stale = None, None, False
        if any(each.name == name for each in self._session.sources):
            self.source = SourcePage(self._session, self._importer, name, table, tab)
            self.source.chosen.connect(self.chosen)
            self.source.ask_wanted.connect(self.ask_wanted)
            self._layout.addWidget(self.source)
        else:
            self._layout.addWidget(self._overview())
        self.moved.emit()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._refresh()

    def _refresh(self) -> None:
        self._stale = not self.isVisible()
        if self._stale:
            return
        if self.source and any(each.name == self.source.name for each in self._session.sources):
            self.source.load()
        else:
            self.open()

    def _overview(self) -> QWidget:
        add = with_menu(button(self.tr("Add data"), None, "primary"), self._importer.fill_menu)
        if not self._session.sources:
            text = self.tr("Drop spreadsheets, databases, documents or a folder anywhere in this window.")
            return empty_state("database", self.tr("No data yet"), text, add)
        heading = page_heading(
            self.tr("Data"), self.tr("Tallyroom works on its own copy. Your files are never changed."), add
        )
        self._list = column(gap=10)
        self._add_cards(self._list, list(self._session.sources))
        return panel(column(heading, scrolling(column(self._list, STRETCH)), gap=16, margins=(28, 20, 28, 20), grow=1))

    def _add_cards(self, listing: QLayout, sources: list[Source]) -> None:
        """A few at a time, so that hundreds of sources do not hold up the window."""
        if listing is self._list:
            for _ in sources[:6]:
                listing.addWidget(self._card(sources.pop()))
            if sources:
                self._session.bridge.later(self, partial(self._add_cards, listing, sources))

    def _card(self, source: Source) -> QWidget:
        more = icon_button(self.tr("Actions for {}").format(source.name), "more")
        with_menu(more, lambda menu: self._importer.fill_source_menu(menu, source))
        browse = button(self.tr("Open"), partial(self.open, source.name))
        browse.setAccessibleName(self.tr("Open {}").format(source.name))
        facts = OneLine(" · ".join(filter(None, (size_of(source), str(source.path or "")))), "small")
        heading = row(column(OneLine(source.name, "subtitle"), facts, gap=2), gap=6, grow=0)
        if source.name in self._session.stale:
            heading.addWidget(label(self.tr("The file has changed"), "warning", wrap=False))
            heading.addWidget(button(self.tr("Refresh"), partial(self._importer.refresh, source.name)))
        heading.addWidget(browse)
        heading.addWidget(more)
        words = column(heading, gap=6)
        if len(source.tables) + bool(source.documents) > 1:
            tables = (
                button(shortened(each.name, self, 220), partial(self.open, source.name, each.name), "quiet", "table")
                for each in source.tables[:TABLES_LISTED]
            )
            words.addWidget(panel(Flow(*tables, gap=2)))
        if source.notes:
            words.addWidget(label(" ".join(map(translated, source.notes[:NOTES_LISTED])), "small"))
        if len(source.notes) > NOTES_LISTED:
            rest = button(
                self.tr("All {:,} notes").format(len(source.notes)),
                partial(self.open, source.name, "", "notes"),
                "link",
            )
            words.addLayout(row(rest, STRETCH))
        mark = column(emblem(emblem_of(source)), STRETCH)
        return panel(row(mark, words, gap=14, margins=(16, 14, 12, 14), grow=1), "card")
