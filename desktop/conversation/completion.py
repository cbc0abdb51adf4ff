"""Offers the names and values in the data while a question is typed."""

import re
from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QListWidget, QPlainTextEdit

from tallyroom.desktop.look.widgets import qt_length
from tallyroom.desktop.session import Session
from tallyroom.models.job import Job

MOST_SHOWN = 6
_STARTS = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")


def completions_for(typed: str, complete: Callable[[str], tuple[str, ...]]) -> tuple[str, tuple[str, ...]]:
    """The longest ending of `typed` that begins a name or a value, and what it may become.

    An ending starts at a word or, since Chinese has no spaces, at any Chinese character.
    """
    tail = typed[-40:]
    for start in [found.start() for found in _STARTS.finditer(tail)][-6:]:
        prefix = tail[start:]
        if len(prefix) >= (3 if prefix.isascii() else 2) and not prefix.endswith(" "):
            found = complete(prefix)
            if longer := tuple(each for each in found if len(each) > len(prefix)):
                return prefix, longer[:MOST_SHOWN]
            if found:
                break
    return "", ()


class Completions(QListWidget):
    """It never takes the focus, which would break off an input method's composition."""

    def __init__(self, session: Session, box: QPlainTextEdit) -> None:
        super().__init__(box)
        self._session, self._box, self._prefix = session, box, ""
        self.setProperty("look", "popup")
        self.setAccessibleName(self.tr("Completions"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(lambda: self._take())
        self._paused = QTimer(self, singleShot=True, interval=90)
        self._paused.timeout.connect(self._look_up)
        self.hide()

    def typed(self) -> None:
        self._paused.start()

    def dismiss(self) -> None:
        self._paused.stop()
        self.hide()

    def handles(self, event: QKeyEvent) -> bool:
        """Enter still asks the question, unless an entry was chosen with the arrows."""
        if self.isHidden():
            return False
        key = event.key()
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            step = 1 if key == Qt.Key.Key_Down else -1
            self.setCurrentRow((max(self.currentRow(), -(step > 0)) + step) % self.count())
        elif key == Qt.Key.Key_Tab or (key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0):
            self._take()
        elif key == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            return False
        return True

    def _before_cursor(self) -> str:
        cursor = self._box.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def _look_up(self) -> None:
        typed, workspace = self._before_cursor(), self._session.workspace

        def work(job: Job) -> tuple[str, tuple[str, ...]]:
            if re.fullmatch(r"/\w*", typed):
                names = (name for name, _ in workspace.tools.commands())
                return typed, tuple(name for name in names if name.startswith(typed))[: 2 * MOST_SHOWN]
            return completions_for(typed, workspace.completions)

        def found(offer: tuple[str, tuple[str, ...]]) -> None:
            if typed == self._before_cursor():
                self._show(*offer)

        self._session.bridge.run(self, work, found, failed=lambda _: self.hide(), lane="profiles")

    def _show(self, prefix: str, entries: tuple[str, ...]) -> None:
        self._prefix, window = prefix, self._box.window()
        self.clear()
        if not entries:
            self.hide()
            return
        self.setParent(window)
        self.addItems(entries)
        self.ensurePolished()
        width = min(420, max(180, self.sizeHintForColumn(0) + 30))
        self.resize(width, sum(map(self.sizeHintForRow, range(len(entries)))) + 2 * self.frameWidth())
        left = self._box.cursorRect().left() - self._box.fontMetrics().horizontalAdvance(prefix) - 16
        at = self._box.mapTo(window, QPoint(max(0, left), -self.height() - 12))
        self.move(min(at.x(), window.width() - width - 8), max(0, at.y()))
        self.raise_()
        self.show()

    def _take(self) -> None:
        entry, typed = self.item(max(0, self.currentRow())).text(), self._before_cursor()
        # More may have been typed since the list was made.
        if (start := typed.rfind(self._prefix)) >= 0:
            cursor = self._box.textCursor()
            cursor.setPosition(cursor.position() - qt_length(typed[start:]), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(entry + " " * entry[-1].isascii())
        self.dismiss()
