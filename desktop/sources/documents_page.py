"""The documents of a source, any of which can be opened."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tallyroom.desktop.look.parts import search_field
from tallyroom.desktop.look.widgets import STRETCH, button, clear, column, label, row
from tallyroom.desktop.results.grid import Grid
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.document import Document
from tallyroom.engine.tables.records import Source


class DocumentsPage(QWidget):
    def __init__(self, session: Session, source: Source, extract: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._documents = session, source.documents
        search = search_field(self.tr("Find by title or file name"))
        search.setFixedWidth(260)
        search.textChanged.connect(self._list)
        self._place = column()
        tools = row(search, STRETCH, button(self.tr("Make a table from documents…"), extract, "quiet", "table"))
        hint = label(self.tr("Double-click a document, or press Enter on it, to read it."), "small")
        self.setLayout(column(tools, self._place, hint, grow=1))
        self._list("")

    def _list(self, text: str) -> None:
        clear(self._place)
        found = [each for each in self._documents if text.strip().casefold() in f"{each.title}\n{each.file}".casefold()]
        names = [self.tr("Title"), self.tr("File"), self.tr("Date"), self.tr("Pages")]
        grid = Grid(names, [(each.title, each.file, each.date, each.pages) for each in found], figures=[3])
        grid.setAccessibleName(self.tr("Documents"))
        grid.setSelectionBehavior(Grid.SelectionBehavior.SelectRows)
        grid.row_opened.connect(lambda position: self._open(found[position]))
        self._place.addWidget(grid)

    def _open(self, document: Document) -> None:
        from tallyroom.desktop.documents.viewer import show_citation

        show_citation(self._session, Citation(document.file, None, "", origin=document.source), self.window())
