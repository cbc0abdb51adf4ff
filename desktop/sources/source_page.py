"""One source: its rows or documents, and how they were read."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.language import language
from tallyroom.desktop.look.notices import Problem, Working
from tallyroom.desktop.look.parts import icon_button, page_heading, with_menu
from tallyroom.desktop.look.widgets import Tabs, button, caption, choice_box, clear, column
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.changes_page import ChangesPage
from tallyroom.desktop.sources.documents_page import DocumentsPage
from tallyroom.desktop.sources.importer import Importer
from tallyroom.desktop.sources.links_page import LinksPage
from tallyroom.desktop.sources.reading_pages import ReadingPages
from tallyroom.desktop.sources.rows_page import RowsPage
from tallyroom.desktop.sources.summary import freshness, length_of, size_of
from tallyroom.engine.answer import Choice
from tallyroom.engine.tables.catalog import Table
from tallyroom.engine.tables.records import Change, Preview, Source
from tallyroom.models.job import Job


class SourcePage(QWidget):
    chosen = Signal(object)
    ask_wanted = Signal(str)

    def __init__(self, session: Session, importer: Importer, name: str, table: str, tab: str) -> None:
        """With no `table`, it shows the source's documents if there are any, and otherwise its first table."""
        super().__init__()
        self._session, self._importer, self._sources = session, importer, session.workspace.sources
        self.name, self.table, self._tab = name, table, tab
        self._column: int | None = None
        self._editing = False
        self._suggestions: tuple[Choice, ...] = ()
        self._tabs: Tabs | None = None
        self._reading = ReadingPages(self._sources, self)
        self._reading.edited.connect(self._edit)
        self._header, self._status, self._body = column(), column(), column()
        self.setLayout(column(self._header, self._status, self._body, gap=10, margins=(28, 20, 28, 20), grow=2))
        self.load()

    def load(self, table: str | None = None) -> None:
        source = next((each for each in self._session.sources if each.name == self.name), None)
        if not source or self._editing:
            return
        names, wanted = [each.name for each in source.tables], self.table if table is None else table
        self.table = name = wanted if wanted in names else "" if source.documents or not names else names[0]
        self._column = None if table is not None else self._column
        if not name:
            self._show(source, None, ())
            return
        workspace = self._session.workspace

        def work(job: Job) -> tuple[Preview, tuple[Change, ...]]:
            return self._sources.preview(name, 1), tuple(each for each in self._sources.changes() if each.table == name)

        def suggest(found: tuple[Choice, ...]) -> None:
            self._suggestions = found

        run = partial(self._session.bridge.run, self)
        run(work, lambda found: self._show(source, *found), failed=self._show_failure, lane="records")
        run(partial(workspace.suggestions, name, language=language()), suggest, failed=lambda _: None, lane="profiles")

    def _edit(self, work: Callable[[Job], object]) -> None:
        def ended(failure: Failure | None = None) -> None:
            self._editing = False
            if failure:
                self._session.notice_raised.emit(Problem(failure))
            self._session.sources_edited()
            self._session.look_for_changed_files()

        self._editing = True
        if self._tabs:
            self._tabs.setEnabled(False)
        # In the sidebar, so that it is seen through even if the person leaves this page.
        working = Working(self.tr("Reading it again"), self.name, "source")
        self._session.activity_started.emit(working)
        self._session.watch(working, work, lambda _: ended(), ended, ended)

    def _show_failure(self, failure: Failure) -> None:
        self._status.addWidget(Problem(failure))

    def _show(self, source: Source, preview: Preview | None, changes: tuple[Change, ...]) -> None:
        self._show_heading(source, preview.table if preview else None)
        current = self._tabs.current if self._tabs else self._tab
        clear(self._body)
        tabs = self._tabs = Tabs(gap=10)
        if preview:
            tabs.add("rows", self.tr("Rows"), partial(self._rows_page, preview))
        else:
            tabs.add(
                "rows", self.tr("Documents"), partial(DocumentsPage, self._session, source, self._importer.extract)
            )
        title = self.tr("What was done ({:,})").format(len(source.notes)) if source.notes else self.tr("What was done")
        tabs.add("notes", title, partial(self._reading.notes, source))
        if preview:
            self._add_table_tabs(tabs, source, preview, changes)
        self._body.addWidget(tabs)
        tabs.open(current if tabs.has(current) else "rows")

    def _add_table_tabs(self, tabs: Tabs, source: Source, preview: Preview, changes: tuple[Change, ...]) -> None:
        if preview.top or source.encoding:
            tabs.add("file", self.tr("Header and encoding"), partial(self._reading.header, preview, source))
        if preview.set_aside or preview.choice.keep_rows:
            title = self.tr("Rows set aside ({:,})").format(len(preview.set_aside))
            tabs.add("aside", title, partial(self._reading.aside, preview))
        if preview.odd_cells:
            title = self.tr("Odd cells ({:,})").format(len(preview.odd_cells))
            tabs.add("odd", title, partial(self._reading.odd, preview))
        tabs.add("links", self.tr("Links"), partial(self._links_page, preview.table))
        if changes:
            title = self.tr("Changes ({:,})").format(len(changes))
            tabs.add("changes", title, partial(ChangesPage, self._session, changes))

    def _show_heading(self, source: Source, table: Table | None) -> None:
        clear(self._header)
        facts = [size_of(source)]
        if table:
            facts = [
                self.tr("From {}").format(source.name),
                length_of(table),
                self.tr("{:,} columns").format(len(table.columns)),
            ]
            facts.append(freshness("live" if table.live else table.as_of))
        actions: list[QWidget] = []
        options = {self.tr("Documents"): ""} if source.documents else {}
        options |= {each.name: each.name for each in source.tables}
        if len(options) > 1:
            others = choice_box(self.tr("Table"), options, self.table)
            others.activated.connect(lambda: self.load(others.currentData()))
            actions.append(others)
        actions.append(with_menu(button(self.tr("Ask"), image="chat"), self._offer_questions))
        more = icon_button(self.tr("Actions for {}").format(source.name), "more")
        actions.append(with_menu(more, lambda menu: self._importer.fill_source_menu(menu, source)))
        about = " · ".join(filter(None, facts))
        self._header.addLayout(page_heading(table.name if table else source.name, about, *actions))

    def _offer_questions(self, menu: QMenu) -> None:
        for choice in self._suggestions if self.table else ():
            menu.addAction(caption(choice.label), partial(self.chosen.emit, choice))
        menu.addSeparator()
        menu.addAction(
            self.tr("A question of my own, about this source only"), partial(self.ask_wanted.emit, self.name)
        )

    def _rows_page(self, preview: Preview) -> QWidget:
        page = RowsPage(self._session, preview, self._column)
        page.edited.connect(self._edit)
        page.column_shown.connect(self._keep_column)
        return page

    def _keep_column(self, position: int | None) -> None:
        self._column = position

    def _links_page(self, table: Table) -> QWidget:
        page = LinksPage(self._sources, self._session.catalog, table)
        page.edited.connect(self._edit)
        return page
