"""The main window: the sidebar beside the conversation, and what joins them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.choosing.chooser import ModelChooser
from tallyroom.desktop.conversation.page import ConversationPage
from tallyroom.desktop.glossary import GlossaryDialog
from tallyroom.desktop.look.notices import Problem
from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.look.widgets import label, panel, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.doubts import Doubts
from tallyroom.desktop.sources.importer import Importer, paths_in
from tallyroom.desktop.sources.preview import PreviewDialog
from tallyroom.desktop.sources.sidebar import Sidebar
from tallyroom.engine.workspace import Workspace
from tallyroom.models.errors import TallyroomError

GEOMETRY = "window.geometry"
LOOK_FOR_CHANGES_MS = 5000


class Window(QMainWindow):
    """Closing it stops all work and closes the workspace."""

    def __init__(self, workspace: Workspace, data: Sequence[Path] = ()) -> None:
        theme()
        super().__init__()
        self.setWindowTitle("Tallyroom")
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 560)
        self.resize(1200, 760)
        self.restoreGeometry(QByteArray.fromBase64(workspace.setting(GEOMETRY, "").encode()))
        self._closed = False

        self.session = Session(workspace, self)
        self.importer = Importer(self.session, self)
        self.models = ModelChooser(self.session, self)
        self.sidebar = Sidebar(self.session, self.importer)
        self.page = ConversationPage(self.session, self.models)
        self.setCentralWidget(panel(row(self.sidebar, self.page, gap=0, grow=1)))
        self._veil = label(self.tr("Drop to add to your data"), "veil")
        self._veil.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._veil.setParent(self)
        self._veil.hide()
        self._doubts = Doubts(self.session, self.importer)
        self.page.standing.addWidget(self._doubts)
        self._connect()

        self._doubts.fill()
        self.page.open()
        self.page.composer.setFocus()
        self.session.teach()
        self.importer.add(data)
        self.models.start()
        self._watcher = QTimer(self, interval=LOOK_FOR_CHANGES_MS)
        self._watcher.timeout.connect(self._look_while_active)
        self._watcher.start()

    def show_preview(self, table: str) -> None:
        PreviewDialog(self.session, table, self).open()

    def show_glossary(self) -> None:
        GlossaryDialog(self.session, self).open()

    def _connect(self) -> None:
        page, sidebar, importer = self.page, self.sidebar, self.importer
        self.session.bridge.failed.connect(self._show_failure)
        importer.went_wrong.connect(page.show_notice)
        self._doubts.raised.connect(lambda: page.show_notice(self._doubts))
        page.welcome.files_wanted.connect(importer.choose_files)
        page.welcome.sample_wanted.connect(importer.add_sample)
        page.composer.box.files_pasted.connect(importer.add)
        page.composer.box.cells_pasted.connect(importer.add_cells)
        sidebar.preview_wanted.connect(self.show_preview)
        page.glossary_wanted.connect(self.show_glossary)
        sidebar.glossary_wanted.connect(self.show_glossary)
        sidebar.model_wanted.connect(self.models.show_dialog)
        self.models.named.connect(sidebar.model_name.setText)
        self.models.started.connect(sidebar.show_fetching)
        self.models.went_wrong.connect(page.show_notice)
        for keys, action in (
            (QKeySequence.StandardKey.Open, importer.choose_files),
            (QKeySequence.StandardKey.New, page.start_afresh),
            (QKeySequence.StandardKey.Paste, page.composer.box.paste),
            (QKeySequence.StandardKey.Cancel, page.stop),
            (QKeySequence.StandardKey.Quit, self.close),
        ):
            QShortcut(keys, self).activated.connect(action)

    def _show_failure(self, failure: Failure) -> None:
        self.page.show_notice(Problem(failure))

    def _look_while_active(self) -> None:
        if self.isActiveWindow():
            self.session.look_for_changed_files()

    def changeEvent(self, event: QEvent) -> None:
        # Files change while the person is in another program, so coming back is the time to look.
        if event.type() == QEvent.Type.ActivationChange:
            self._look_while_active()
        super().changeEvent(event)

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
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self._watcher.stop()
        self.session.bridge.close()
        with self.session.workspace as workspace, suppress(TallyroomError):
            workspace.set_setting(GEOMETRY, geometry)
