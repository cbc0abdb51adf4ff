"""The box in which a question is typed."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from tallyroom.desktop.look.widgets import STRETCH, button, column, row
from tallyroom.desktop.sources.importer import paths_in

MOST_LINES = 5


class QuestionBox(QPlainTextEdit):
    entered = Signal()
    files_pasted = Signal(object)
    cells_pasted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._composing = False
        self.last_question = ""
        self.setProperty("look", "question")
        self.setAccessibleName(self.tr("Your question"))
        self.setPlaceholderText(self.tr("Ask about your data, in English or 中文"))
        self.setTabChangesFocus(True)
        # A file dropped here is meant for the window, not to be typed out as its address.
        self.setAcceptDrops(False)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.ensurePolished()
        self._fit()

    def _fit(self) -> None:
        lines = min(max(1, int(self.document().size().height())), MOST_LINES)
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 3) + 12)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """This box nearly always has the focus, so it passes on a paste that is data and not a question."""
        lines = source.text().strip("\r\n").splitlines()
        if paths := paths_in(source):
            self.files_pasted.emit(paths)
        elif len(lines) > 1 and "\t" in lines[0] and "\t" in lines[-1]:
            self.cells_pasted.emit(source.text())
        else:
            super().insertFromMimeData(source)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._composing:
                return  # This Enter belongs to the input method.
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.insertPlainText("\n")
            else:
                self.entered.emit()
        elif event.matches(QKeySequence.StandardKey.MoveToPreviousLine) and not (self.toPlainText() or self._composing):
            self.insertPlainText(self.last_question)
        else:
            super().keyPressEvent(event)


class Composer(QFrame):
    asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "composer")
        self._busy = False
        self.box = QuestionBox()
        self.box.entered.connect(self.send)
        self.box.textChanged.connect(self._update)
        self._button = button("", self.send, "send", "send")
        self._button.setAccessibleName(self.tr("Ask"))
        self.setLayout(row(self.box, column(STRETCH, self._button), margins=(14, 9, 9, 9)))
        self.setFocusProxy(self.box)
        self._update()

    def set_busy(self, busy: bool) -> None:
        """While an answer is on its way the next question can be typed, but not sent."""
        self._busy = busy
        self._update()

    def offer(self, question: str) -> None:
        """Give back a question that went unanswered, unless another is being typed."""
        if not self.box.toPlainText():
            self.box.insertPlainText(question)
        self.box.setFocus()

    def _update(self) -> None:
        self._button.setEnabled(not self._busy and bool(self.box.toPlainText().strip()))

    def send(self) -> None:
        if self._button.isEnabled():
            question = self.box.last_question = self.box.toPlainText().strip()
            self.box.clear()
            self.asked.emit(question)
