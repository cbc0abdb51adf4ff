"""Adding, refreshing and removing sources, with progress and Stop."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tallyroom.desktop import sample
from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.notices import Confirm, Problem, Working
from tallyroom.desktop.look.theme import icon
from tallyroom.desktop.session import Session
from tallyroom.engine.tables.records import Source
from tallyroom.models.job import Job


def paths_in(data: QMimeData | None) -> list[Path]:
    """Only what is on this computer: a dropped web address is never fetched."""
    return [Path(url.toLocalFile()) for url in (data.urls() if data else []) if url.isLocalFile()]


class Importer(QObject):
    added = Signal(object)
    """A Source that the person has just added or refreshed."""
    ask_wanted = Signal(str)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._workspace, self._window = session, session.workspace, window
        self._reading: list[Working] = []

    @property
    def busy(self) -> bool:
        self._reading = list(filter(shiboken6.isValid, self._reading))
        return any(not each.isHidden() for each in self._reading)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction(icon("document"), self.tr("Files…"), self.choose_files)
        menu.addAction(icon("folder"), self.tr("A folder…"), self.choose_folder)
        menu.addAction(icon("database"), self.tr("A database server…"), self.connect_database)
        menu.addAction(icon("copy"), self.tr("Cells from the clipboard"), self.paste)
        menu.addSeparator()
        menu.addAction(icon("spark"), self.tr("The sample data"), self.add_sample)

    def fill_source_menu(self, menu: QMenu, source: Source) -> None:
        if source.kind == "extraction":
            menu.addAction(icon("table"), self.tr("Cells and passages…"), lambda: self.extract(table=source.name))
        elif source.path or source.kind != "files":
            menu.addAction(icon("refresh"), self.tr("Read again"), partial(self.refresh, source.name))
        if source.kind == "server":
            menu.addAction(icon("database"), self.tr("Tables and connection…"), partial(self._edit_connection, source))
            menu.addAction(
                icon("download"), self.tr("Copy into the workspace…"), partial(self._copy_from_server, source)
            )
        if source.documents:
            menu.addAction(icon("table"), self.tr("Make a table from documents…"), lambda: self.extract())
        menu.addAction(icon("trash"), self.tr("Remove…"), partial(self.remove, source.name))

    def connect_database(self) -> None:
        self._edit_connection(None)

    def _edit_connection(self, source: Source | None) -> None:
        from tallyroom.desktop.databases.dialog import ConnectionDialog

        ConnectionDialog(self._session, self._window, source).open()

    def _copy_from_server(self, source: Source) -> None:
        from tallyroom.desktop.databases.copying import CopyDialog

        CopyDialog(self._session, self._window, source).open()

    def extract(self, question: str = "", *, table: str = "") -> None:
        from tallyroom.desktop.extraction.dialog import ExtractionDialog

        dialog = ExtractionDialog(self._session, self._window, question, table=table)
        dialog.ask_wanted.connect(self.ask_wanted)
        dialog.open()

    def add(self, paths: Iterable[Path | str]) -> None:
        for path in paths:
            # A text is a server's address, which may hold a password.
            name = self.tr("Database server") if isinstance(path, str) else path.name or str(path)
            self.read(name, partial(self._workspace.add, path))

    def add_sample(self) -> None:
        self.add(sample.FILES)

    def choose_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._window, self.tr("Add spreadsheets, databases or documents"))
        self.add(map(Path, names))

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, self.tr("Add a folder")):
            self.add([Path(name)])

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        if paths := paths_in(clipboard.mimeData()):
            self.add(paths)
        else:
            self.add_cells(clipboard.text())

    def add_cells(self, text: str) -> None:
        name = self.tr("Pasted cells")
        self.read(name, partial(self._workspace.add_text, name, text))

    def refresh(self, name: str) -> None:
        self.read(name, partial(self._workspace.refresh, name))

    def remove(self, name: str) -> None:
        def removed(_: None) -> None:
            self._session.sources_edited(name)
            self._session.answers_changed.emit()
            self._session.teach()

        Confirm(
            self._window,
            self.tr("Remove {}?").format(name),
            self.tr(
                "Tallyroom's copy is deleted, with the answers, saved examples and column notes that came from it. "
                "Your own file is not touched."
            ),
            self.tr("Remove"),
            lambda: self._session.bridge.run(self, lambda job: self._workspace.remove(name), removed),
        ).open()

    def read(self, name: str, work: Callable[[Job], Source], *, announce: bool = True) -> None:
        def done(source: Source) -> None:
            self._session.sources_edited(source.name)
            if announce:
                self.added.emit(source)
            if source.documents and any(each.kind == "extraction" for each in self._session.sources):
                from tallyroom.desktop.extraction.reading import read_waiting

                read_waiting(self._session)

        def failed(failure: Failure) -> None:
            self._session.notice_raised.emit(Problem(failure, title=self.tr("{} was not read").format(name)))

        working = Working(self.tr("Waiting"), name, "source")
        self._session.activity_started.emit(working)
        self._reading.append(working)
        self._session.watch(working, work, done, failed)
