"""Asks where a file is to go."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')


def ask_where(parent: QWidget, name: str, formats: Mapping[str, str], then: Callable[[Path], object]) -> None:
    """`formats` are suffixes with their names, the usual one first. It does not block the event loop."""
    suffixes = {f"{title} (*.{suffix})": suffix for suffix, title in formats.items()}
    dialog = QFileDialog(parent.window())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDirectory(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    # A dot would be taken for the start of a suffix.
    dialog.selectFile(" ".join(_NOT_IN_NAMES.sub(" ", name).replace(".", " ").split())[:80].strip() or "Tallyroom")
    dialog.fileSelected.connect(lambda path: then(Path(path)))
    dialog.open()
