"""The menu that switches between workspaces and makes new ones."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tallyroom.desktop.look.notices import NameDialog
from tallyroom.desktop.look.widgets import caption
from tallyroom.desktop.shell.preferences import folder_for, known_workspaces, name_of


class Workspaces(QObject):
    wanted = Signal(object)
    """The folder of another workspace."""

    def __init__(self, current: Path, window: QWidget) -> None:
        super().__init__(window)
        self._current, self._window = current, window

    def fill(self, menu: QMenu) -> None:
        for folder in dict.fromkeys([*known_workspaces(), self._current]):
            action = menu.addAction(caption(name_of(folder)), partial(self._open, folder))
            action.setCheckable(True)
            action.setChecked(folder == self._current)
        menu.addSeparator()
        menu.addAction(self.tr("New workspace…"), self._create)
        menu.addAction(self.tr("A workspace in a folder of my choice…"), self._choose)

    def _open(self, folder: Path) -> None:
        if folder != self._current:
            self.wanted.emit(folder)

    def _create(self) -> None:
        title = self.tr("Name the new workspace")
        NameDialog(self._window, title, "", self.tr("Create"), lambda name: self._open(folder_for(name))).open()

    def _choose(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._window, self.tr("Choose a workspace, or an empty folder")):
            self._open(Path(folder))
