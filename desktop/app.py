"""Starts the window."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tallyroom.desktop.shell.frame import Frame
from tallyroom.models.errors import TallyroomError

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def main(workspace: Path | None, data: list[Path | str], model: str | None) -> int:
    """Open the window on that workspace, or on the one used last, and return when it is closed."""
    # Qt would abort the process with a page about its plug-ins.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise TallyroomError("There is no screen to open the window on. For the command line, see: tallyroom --help")
    application = QApplication.instance() or QApplication(["tallyroom"])
    application.setApplicationName("Tallyroom")
    frame = Frame(workspace, data, model)
    frame.show()
    # Python runs these handlers between its own steps, which the window's timers supply twice a second.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: application.exit())
    try:
        application.exec()
    finally:
        frame.close()
    return 0 if frame.content else 1
