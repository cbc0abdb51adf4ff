"""The links between one table and the others."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.look.widgets import STRETCH, button, choice_box, column, label, panel, row, scrolling
from tallyroom.engine.tables.catalog import Catalog, Link, Table
from tallyroom.engine.tables.sources import Sources


class LinksPage(QWidget):
    edited = Signal(object)

    def __init__(self, sources: Sources, catalog: Catalog, table: Table) -> None:
        super().__init__()
        self._sources, self._catalog, self._table = sources, catalog, table
        links = [self._line(link) for link in catalog.links if table.name in (link.table, link.parent)]
        about = label(self.tr("A link tells Tallyroom which rows of two tables belong together."), "muted")
        self._column = choice_box(self.tr("Column"), {each.name: each.name for each in table.columns})
        other = next((each.name for each in catalog.tables if each.name != table.name), None)
        self._parent = choice_box(self.tr("Other table"), {each.name: each.name for each in catalog.tables}, other)
        self._key = choice_box(self.tr("Its column"), {})
        self._parent.currentIndexChanged.connect(self._list_keys)
        self._list_keys()
        adding = row()
        for part in (self._column, self.tr("names a row of"), self._parent, self.tr("by its"), self._key):
            adding.addWidget(*((label(part, "muted", wrap=False), 0) if isinstance(part, str) else (part, 1)))
        adding.addWidget(button(self.tr("Add link"), self._add))
        listed = column(*(links or [label(self.tr("This table has no links."))]))
        form = column(label(self.tr("A new link"), "section"), adding, gap=6)
        self.setLayout(column(about, scrolling(column(listed, form, STRETCH, gap=24)), gap=12, grow=1))

    def _line(self, link: Link) -> QWidget:
        words = label(f"{link.table} · {link.column}   →   {link.parent} · {link.parent_column}")
        origin = label(self.tr("Declared") if link.declared else self.tr("Found from the values"), "small", wrap=False)
        remove = button(
            self.tr("Remove"), lambda: self.edited.emit(lambda job: self._sources.remove_link(link)), "quiet"
        )
        return panel(row(words, origin, remove, margins=(14, 8, 8, 8), grow=0), "source")

    def _list_keys(self) -> None:
        self._key.clear()
        if parent := self._catalog.table(self._parent.currentData()):
            self._key.addItems([each.name for each in parent.columns])

    def _add(self) -> None:
        link = Link(self._table.name, self._column.currentData(), self._parent.currentData(), self._key.currentText())
        self.edited.emit(lambda job: self._sources.add_link(link))
