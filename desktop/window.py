"""The main window: the sidebar beside one of the pages, and what joins them."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMainWindow, QWidget

from tallyroom.desktop.bridge import failure_of
from tallyroom.desktop.choosing.chooser import ModelChooser
from tallyroom.desktop.conversation.page import ConversationPage
from tallyroom.desktop.databases.password import ask_for_passwords
from tallyroom.desktop.look.notices import Problem, Toast, open_for
from tallyroom.desktop.look.parts import with_menu
from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.look.widgets import column, label, panel, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.shell.focus import move_focus
from tallyroom.desktop.shell.menus import Menus
from tallyroom.desktop.shell.sidebar import Sidebar
from tallyroom.desktop.shell.state import State, mark
from tallyroom.desktop.shell.workspaces import Workspaces, name_of
from tallyroom.desktop.sources.doubts import Doubts
from tallyroom.desktop.sources.importer import Importer, paths_in
from tallyroom.desktop.sources.indexing import Indexing
from tallyroom.desktop.warming import load_pages
from tallyroom.engine.answer import Choice
from tallyroom.engine.workspace import Workspace
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Outgoing

LOOK_FOR_CHANGES_MS = 5000


class Window(QMainWindow):
    """All that belongs to one workspace. It stands in the Frame, or alone. Closing it closes the workspace."""

    reopen_wanted = Signal(object, bool)
    """The folder of the workspace to open in this window's place, and whether to empty it first."""

    def __init__(self, workspace: Workspace, data: Sequence[Path | str] = ()) -> None:
        theme()
        super().__init__()
        self.setWindowTitle(f"{name_of(workspace.folder)} · Tallyroom")
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self._closed = False
        self._data, self._left = data, State.of(workspace)

        self.session = Session(workspace, self)
        self.importer = Importer(self.session, self)
        self.models = ModelChooser(self.session, self)
        self.workspaces = Workspaces(workspace.folder, self)
        self.page = ConversationPage(self.session, self.models, self.importer)
        self.sidebar = Sidebar(self.session, self.importer, self.page.managing)
        self.pages: dict[str, QWidget] = {"conversation": self.page}
        self.place = "conversation"
        self._notices = column(margins=(28, 0, 28, 12))
        self._stage = column(self.page, gap=0)
        beside = panel(column(self._stage, self._notices, gap=0, grow=0))
        self._centre = panel(row(self.sidebar, beside, gap=0, grow=1))
        self.setCentralWidget(self._centre)
        self.setMenuBar(Menus(self))
        self._toast = Toast(beside)
        self._veil = label(self.tr("Drop to add to your data"), "veil")
        self._veil.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._veil.setParent(self)
        self._veil.hide()
        self._indexing = Indexing(self.session)
        self._doubts = Doubts(self.session, self.importer)
        self.page.standing.addWidget(self._doubts)
        self._watcher = QTimer(self, interval=LOOK_FOR_CHANGES_MS)
        self._connect()

        self._doubts.fill()
        self.sidebar.setHidden(self._left.sidebar_hidden)
        self.page.composer.box.put(self._left.draft)
        self.page.composer.set_scope(
            frozenset(each.name for each in self.session.sources if mark(each.name) in self._left.scope)
        )
        self.page.setFocus()
        self.session.bridge.later(self, self._start)

    def show_page(self, name: str) -> QWidget:
        """One of conversation, data, dashboards and privacy. Each is built when it is first shown."""
        if name not in self.pages:
            self.pages[name] = self._build(name)
            self._stage.addWidget(self.pages[name])
        if name != self.place:
            self._centre.setFocus()
            self.pages[self.place].hide()
            self.pages[name].show()
        self.pages[name].setFocus()
        self.place = name
        self._mark()
        return self.pages[name]

    def show_source(self, name: str = "", table: str = "", tab: str = "rows") -> None:
        self.show_page("data")
        self._data_page.open(name, table, tab)

    def show_glossary(self) -> None:
        from tallyroom.desktop.glossary import GlossaryDialog

        GlossaryDialog(self.session, self).open()

    def show_tools(self) -> None:
        from tallyroom.desktop.tools import ToolsDialog

        ToolsDialog(self.session, self).open()

    def show_notice(self, notice: QWidget) -> None:
        if self.place == "conversation":
            self.page.show_notice(notice)
        else:
            self._notices.addWidget(notice)

    def show_error(self, error: TallyroomError, title: str) -> None:
        self.show_notice(Problem(failure_of(error), title=title))

    def start_afresh(self) -> None:
        self.page.start_afresh()
        self.focus_question()

    def focus_question(self) -> None:
        self.show_page("conversation")

    def focus_search(self) -> None:
        """The search of the page that is open, or else that of the conversations."""
        fields = (each for each in self.pages[self.place].findChildren(QLineEdit) if each.isVisible())
        field = next((each for each in fields if each.property("look") == "search"), None)
        if not field:
            self.sidebar.show()
            field = self.sidebar.history.search
        field.setFocus()
        field.selectAll()

    def toggle_sidebar(self) -> None:
        self.sidebar.setVisible(self.sidebar.isHidden())

    def reopen(self) -> None:
        self.reopen_wanted.emit(self.session.workspace.folder, False)

    def _start(self) -> None:
        """What can wait until the window is on the screen."""
        ask_for_passwords(self.session, self)
        self.page.start()
        self.session.teach()
        self.importer.add(self._data)
        self.models.start()
        self._indexing.start()
        self._watcher.start()
        self.session.bridge.run(self, lambda job: load_pages(), self._return_to_page, lane="profiles")

    def _return_to_page(self, _: None) -> None:
        left = self._left
        if left.page == "conversation" or self.place != "conversation" or self._data:
            return
        self.show_page(left.page)
        for source in self.session.sources:
            if mark(source.name) == left.source:
                self.show_source(source.name, next((t.name for t in source.tables if mark(t.name) == left.table), ""))

    def _build(self, name: str) -> QWidget:
        load_pages()
        if name == "dashboards":
            from tallyroom.desktop.dashboards.page import DashboardPage

            return DashboardPage(self.session)
        if name == "privacy":
            from tallyroom.desktop.shell.privacy import PrivacyPage

            privacy = PrivacyPage(self.session)
            privacy.deletion_confirmed.connect(lambda: self.reopen_wanted.emit(self.session.workspace.folder, True))
            return privacy
        from tallyroom.desktop.sources.data_page import DataPage

        self._data_page: DataPage = DataPage(self.session, self.importer)
        self._data_page.open()
        self._data_page.chosen.connect(self._take_suggestion)
        self._data_page.ask_wanted.connect(self._ask_about)
        self._data_page.moved.connect(self._mark)
        return self._data_page

    def _connect(self) -> None:
        page, sidebar, importer, session = self.page, self.sidebar, self.importer, self.session
        session.bridge.failed.connect(lambda failure: self.show_notice(Problem(failure)))
        session.bridge.approval_wanted.connect(self._ask_approval)
        session.notice_raised.connect(self.show_notice)
        session.notified.connect(self._toast.say)
        session.conversations_changed.connect(self._mark)
        self._doubts.raised.connect(lambda: page.show_notice(self._doubts))
        self._watcher.timeout.connect(self._look_while_active)
        # Files change while the person is in another program, so coming back is the time to look.
        cast(QApplication, QApplication.instance()).applicationStateChanged.connect(self._look_while_active)
        page.opened.connect(self._mark)
        page.arrivals.source_wanted.connect(lambda name: self.show_source(name, tab="notes"))
        page.composer.box.files_pasted.connect(importer.add)
        page.composer.box.cells_pasted.connect(importer.add_cells)
        page.requests.glossary.connect(self.show_glossary)
        importer.ask_wanted.connect(lambda question: self._take_suggestion(Choice(question, "")))
        page.requests.extraction.connect(importer.extract)
        sidebar.page_wanted.connect(lambda name: self.show_source() if name == "data" else self.show_page(name))
        sidebar.source_wanted.connect(self.show_source)
        sidebar.new_wanted.connect(self.start_afresh)
        sidebar.glossary_wanted.connect(self.show_glossary)
        sidebar.model_wanted.connect(self.models.show_dialog)
        sidebar.history.open_wanted.connect(self._open_conversation)
        with_menu(sidebar.workspaces, self.workspaces.fill)
        self.workspaces.wanted.connect(lambda folder: self.reopen_wanted.emit(folder, False))
        self.models.named.connect(sidebar.model_name.setText)
        self.models.embedder_changed.connect(self._indexing.start)

    def _mark(self) -> None:
        source = self._data_page.source if self.place == "data" else None
        self.sidebar.mark(f"source:{source.name}" if source else self.place)
        self.sidebar.history.mark(self.page.conversation if self.place == "conversation" else None)

    def _open_conversation(self, conversation: int) -> None:
        if conversation != self.page.conversation:
            self.page.open(conversation)
        self.focus_question()

    def _take_suggestion(self, choice: Choice) -> None:
        self.focus_question()
        self.page.take_suggestion(choice)

    def _ask_about(self, source: str) -> None:
        self.page.composer.set_scope(frozenset([source]))
        self.focus_question()

    def _ask_approval(self, outgoing: Outgoing, decision: "Future[bool]") -> None:
        from tallyroom.desktop.approval import ApprovalDialog

        open_for(decision, ApprovalDialog(outgoing, self), bool)

    def _look_while_active(self) -> None:
        if self.isActiveWindow() and not self._closed:
            self.session.look_for_changed_files()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self._centre, forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if paths_in(event.mimeData()):
            # Never the proposed action: told of a move, a file manager may delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._veil.setGeometry(self.rect().adjusted(16, 16, -16, -16))
            self._veil.raise_()
            self._veil.show()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._veil.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._veil.hide()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.importer.add(paths_in(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.shut_down()

    def shut_down(self) -> None:
        if self._closed:
            return
        self._closed = True
        source = self._data_page.source if self.place == "data" else None
        state = State(
            self.place,
            *((mark(source.name), mark(source.table)) if source else ("", "")),
            scope=sorted(map(mark, self.page.composer.scope or ())),
            draft=self.page.composer.box.toPlainText(),
            sidebar_hidden=self.sidebar.isHidden(),
        )
        self._watcher.stop()
        self.session.bridge.close()
        for dialog in self.window().findChildren(QDialog):
            dialog.hide()
        with self.session.workspace as workspace, suppress(TallyroomError):
            state.save(workspace)
