"""Starts the window, and replaces it when the workspace or the language changes."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QDialog

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.language import use_language
from tallyroom.desktop.look.notices import Problem
from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.look.widgets import STRETCH, button, column, label, row
from tallyroom.desktop.shell.preferences import last_workspace, note_workspace, preference
from tallyroom.desktop.window import Window
from tallyroom.engine.workspace import Workspace
from tallyroom.models.errors import TallyroomError
from tallyroom.models.interface import Model

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def main(workspace: Path | None, data: list[Path], model: str | None) -> int:
    """Open the window on that workspace, or on the one used last, and return when it is closed."""
    # Qt would abort the process with a page about its plug-ins.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise TallyroomError("There is no screen to open the window on. For the command line, see: tallyroom --help")
    application = QApplication.instance() or QApplication(["tallyroom"])
    application.setApplicationName("Tallyroom")
    launcher = Launcher(model)
    try:
        launcher.open(workspace or last_workspace(), data)
    except TallyroomError as error:
        launcher.explain(error)
        return 1
    # Python runs these handlers between its own steps, which the window's timers supply twice a second.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: application.exit())
    try:
        return application.exec()
    finally:
        launcher.window.shut_down()


class Launcher(QObject):
    window: Window

    def __init__(self, model: str | Model | None) -> None:
        super().__init__()
        self._model = model
        use_language(preference("language"))
        theme().prefer(preference("appearance"))

    def open(self, folder: Path, data: Sequence[Path] = ()) -> None:
        self._show(Window(Workspace(folder, model=self._model), data))

    def explain(self, error: TallyroomError) -> None:
        """Someone who started the app from its icon has no terminal to read."""
        print(error, file=sys.stderr)
        dialog = QDialog()
        dialog.setFixedWidth(480)
        heading = label(self.tr("Tallyroom can't open this workspace"), "title")
        close = row(STRETCH, button(self.tr("Close"), dialog.accept, "primary"))
        dialog.setLayout(column(heading, label(str(error), selectable=True), close, gap=16, margins=24))
        dialog.exec()

    def _show(self, window: Window) -> None:
        self.window = window
        # Queued, because the window that asks is deleted.
        window.reopen_wanted.connect(self._replace, Qt.ConnectionType.QueuedConnection)
        window.show()

    def _replace(self, folder: Path, emptied: bool) -> None:
        old, problem = self.window, None
        same = folder.resolve() == old.session.workspace.folder.resolve()
        if same:
            old.shut_down()
        try:
            workspace = Workspace(folder, model=self._model)
        except TallyroomError as error:
            if same:
                self.explain(error)
                old.close()
            else:
                old.show_notice(_problem(error, self.tr("Tallyroom can't open this workspace")))
            return
        old.shut_down()
        if emptied:
            # With no window at work on it, nothing can be written back afterwards.
            try:
                workspace.delete_everything()
            except TallyroomError as error:
                problem = _problem(error, self.tr("Not everything could be deleted"))
        if not same:
            note_workspace(workspace.folder)
        use_language(preference("language"))
        window = Window(workspace)
        window.restoreGeometry(old.saveGeometry())
        self._show(window)
        old.close()
        old.deleteLater()
        if problem:
            window.show_notice(problem)
        elif emptied:
            window.session.notify(self.tr("Everything in this workspace is deleted"))


def _problem(error: TallyroomError, title: str) -> Problem:
    return Problem(Failure(str(error), error.details), title=title)
