"""What the person prefers in every workspace, and the workspaces that they have."""

import re
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSettings

from tallyroom.engine.workspace import default_folder
from tallyroom.models.home import home_folder

MOST_RECENT = 10


def preference(name: str) -> str:
    return str(_settings().value(name, "") or "")


def prefer(name: str, value: str) -> None:
    home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    _settings().setValue(name, value)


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


def _settings() -> QSettings:
    return QSettings(str(home_folder() / "window.ini"), QSettings.Format.IniFormat)
