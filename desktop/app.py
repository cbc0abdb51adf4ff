"""Starts the window."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog

from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.look.widgets import STRETCH, button, column, label, row
from tallyroom.desktop.window import Window
from tallyroom.engine.workspace import Workspace, default_folder
from tallyroom.models.errors import TallyroomError

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def main(workspace: Path | None, data: list[Path], model: str | None) -> int:
    """Open the window on that workspace, or on the person's own, and return when it is closed."""
    # Qt would abort the process with a page about its plug-ins.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise TallyroomError("There is no screen to open the window on. For the command line, see: tallyroom --help")
    application = QApplication.instance() or QApplication(["tallyroom"])
    application.setApplicationName("Tallyroom")
    theme()
    try:
        opened = Workspace(workspace or default_folder(), model=model)
    except TallyroomError as error:
        _explain(error)
        return 1
    window = Window(opened, data)
    window.show()
    # Python runs these handlers between its own steps, which the window's timers supply twice a second.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: application.exit())
    try:
        return application.exec()
    finally:
        window.shut_down()


def _explain(error: TallyroomError) -> None:
    """Someone who started the app from its icon has no terminal to read."""
    print(error, file=sys.stderr)
    dialog = QDialog()
    dialog.setFixedWidth(480)
    heading = label(dialog.tr("Tallyroom can't open this workspace"), "title")
    close = row(STRETCH, button(dialog.tr("Close"), dialog.accept, "primary"))
    dialog.setLayout(column(heading, label(str(error), selectable=True), close, gap=16, margins=24))
    dialog.exec()
