"""The window on the screen. It is painted before the engine is imported, and holds one workspace at a time."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tallyroom.desktop.look.language import use_language
from tallyroom.desktop.look.theme import SIDEBAR_WIDTH, icon, theme
from tallyroom.desktop.shell.preferences import prefer, preference
from tallyroom.models.errors import TallyroomError

if TYPE_CHECKING:
    from tallyroom.desktop.window import Window
    from tallyroom.engine.workspace import Workspace
    from tallyroom.models.interface import Model


class Frame(QWidget):
    def __init__(self, folder: Path | None, data: Sequence[Path | str], model: "str | Model | None") -> None:
        """With no `folder`, it opens the workspace that was last chosen in the window."""
        theme().prefer(preference("appearance"))
        super().__init__()
        self._folder, self._data, self._model = folder, data, model
        self._begun = False
        self.content: Window | None = None
        self._refusal: QWidget | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.setWindowTitle("Tallyroom")
        self.setMinimumSize(1040, 580)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        self.restoreGeometry(QByteArray.fromBase64(preference("geometry").encode()))
        # A window that starts minimised is never painted.
        QTimer.singleShot(500, self, self._begin)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._begun:
            with QPainter(self) as painter:
                painter.fillRect(0, 0, SIDEBAR_WIDTH, self.height(), QColor(theme().colours.side))
                icon("tallyroom").paint(painter, (self.width() + SIDEBAR_WIDTH) // 2 - 24, 78, 48, 48)
            QTimer.singleShot(0, self, self._begin)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._begun = True
        prefer("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        if self.content:
            self.content.shut_down()

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            from tallyroom.desktop.shell.workspaces import last_workspace

            use_language(preference("language"))
            if workspace := self._open(self._folder or last_workspace()):
                self._show(workspace, self._data)

    def _switch(self, folder: Path, emptied: bool = False) -> None:
        from tallyroom.desktop.shell.workspaces import note_workspace

        same = self.content and folder.resolve() == self.content.session.workspace.folder.resolve()
        if same:
            self._leave()
        if not (workspace := self._open(folder)):
            return
        if not same:
            note_workspace(workspace.folder)
        failure = None
        if emptied:
            # With no window at work on it, nothing can be written back afterwards.
            try:
                workspace.delete_everything()
            except TallyroomError as error:
                failure = error
        use_language(preference("language"))
        content = self._show(workspace, ())
        if failure:
            content.show_error(failure, self.tr("Not everything could be deleted"))
        elif emptied:
            QTimer.singleShot(0, content, lambda: content.session.notify(self.tr("Everything is deleted")))

    def _open(self, folder: Path) -> "Workspace | None":
        from tallyroom.engine.workspace import Workspace

        try:
            return Workspace(folder, model=self._model)
        except TallyroomError as error:
            title = self.tr("Tallyroom can't open this workspace")
            if self.content:
                self.content.show_error(error, title)
            else:
                print(error, file=sys.stderr)
                self._refuse(folder, title, str(error))
            return None

    def _refuse(self, folder: Path, title: str, cause: str) -> None:
        from tallyroom.desktop.look.engine_words import translated
        from tallyroom.desktop.look.parts import empty_state, with_menu
        from tallyroom.desktop.look.widgets import button
        from tallyroom.desktop.shell.workspaces import Workspaces

        others = Workspaces(folder, self)
        others.wanted.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        again = button(self.tr("Try again"), lambda: others.wanted.emit(folder), "primary")
        self._leave()
        self._refusal = empty_state(
            "lock", title, translated(cause), again, with_menu(button(self.tr("Another workspace")), others.fill)
        )
        self._layout.addWidget(self._refusal)

    def _show(self, workspace: "Workspace", data: Sequence[Path | str]) -> "Window":
        from tallyroom.desktop.window import Window

        self._leave()
        content = self.content = Window(workspace, data)
        content.setWindowFlags(Qt.WindowType.Widget)
        # Queued, because the content that asks is deleted.
        content.reopen_wanted.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        self.setWindowTitle(content.windowTitle())
        self._layout.addWidget(content)
        content.show()
        content.focus_question()
        return content

    def _leave(self) -> None:
        if self.content:
            self.content.shut_down()
        for old in filter(None, (self.content, self._refusal)):
            old.hide()
            old.deleteLater()
        self.content = self._refusal = None
