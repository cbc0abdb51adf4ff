"""The person's workspaces, and the menu that switches between them and makes new ones."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tallyroom.desktop.look.notices import NameDialog
from tallyroom.desktop.look.parts import add_choice
from tallyroom.desktop.shell.preferences import prefer, preference
from tallyroom.engine.workspace import default_folder
from tallyroom.models.home import home_folder

MOST_RECENT = 10


def last_workspace() -> Path:
    """The one last chosen in the window, unless its folder has gone."""
    return next(iter(_recent()), default_folder())


def note_workspace(folder: Path) -> None:
    prefer("workspaces", "\n".join(map(str, list(dict.fromkeys([folder, *_recent()]))[:MOST_RECENT])))


def known_workspaces() -> list[Path]:
    named = sorted(each for each in _named().glob("*") if each.is_dir())
    return list(dict.fromkeys([default_folder(), *named, *_recent()]))


def folder_for(name: str) -> Path:
    """A folder not yet in use, named so far as every system allows."""
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name)[:60].strip(" .") or "workspace"
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.I):
        stem = f"_{stem}"
    folder, number = _named() / stem, 1
    while folder.exists():
        number += 1
        folder = _named() / f"{stem} ({number})"
    return folder


def name_of(folder: Path) -> str:
    return QCoreApplication.translate("Workspaces", "My workspace") if folder == default_folder() else folder.name


def _named() -> Path:
    return home_folder() / "workspaces"


def _recent() -> list[Path]:
    return [Path(line) for line in preference("workspaces").split("\n") if line and Path(line).is_dir()]


class Workspaces(QObject):
    wanted = Signal(object)
    """The folder of another workspace."""

    def __init__(self, current: Path, window: QWidget) -> None:
        super().__init__(window)
        self._current, self._window = current, window

    def fill(self, menu: QMenu) -> None:
        for folder in dict.fromkeys([*known_workspaces(), self._current]):
            add_choice(menu, name_of(folder), partial(self._open, folder), folder == self._current)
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
