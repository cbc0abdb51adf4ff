"""Work in progress, failures and questions of consent, each shown in one way everywhere."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFrame, QPlainTextEdit, QProgressBar, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.widgets import STRETCH, OneLine, button, column, discard, label, row
from tallyroom.models.job import Progress


class Working(QFrame):
    """The stage that a job has reached, and its Stop button."""

    stop_asked = Signal()

    def __init__(self, stage: str, title: str = "", look: str = "aside") -> None:
        super().__init__()
        self.setProperty("look", look)
        self._stage = label(stage, "muted")
        self._bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._stop = button(self.tr("Stop"), self.stop)
        lines = column(*([OneLine(title, "strong")] if title else []), self._stage, self._bar, gap=6)
        self.setLayout(row(lines, self._stop, gap=16, margins=(16, 12, 12, 14), grow=0))

    def show_progress(self, progress: Progress) -> None:
        if not self._stop.isEnabled():
            return
        self._stage.setText(progress.stage)
        self._bar.setMaximum(1000 if progress.fraction else 0)
        self._bar.setValue(round(1000 * (progress.fraction or 0)))

    def stop(self) -> None:
        self._stage.setText(self.tr("Stopping…"))
        self._stop.setEnabled(False)
        self.stop_asked.emit()


class Details(QWidget):
    """The technical side of a failure, folded away."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = QPlainTextEdit(readOnly=True)
        self._text.setPlainText(text)
        self._text.setProperty("look", "code")
        self._text.setFixedHeight(120)
        self._toggle = button(self.tr("Show details"), self._fold, "link")
        self.setLayout(column(row(self._toggle, STRETCH), self._text, gap=6))
        self._text.hide()

    def _fold(self) -> None:
        opening = self._text.isHidden()
        self._text.setVisible(opening)
        self._toggle.setText(self.tr("Hide details") if opening else self.tr("Show details"))


class Problem(QFrame):
    """What went wrong, with buttons for the next step."""

    def __init__(self, failure: Failure, *steps: QWidget, title: str = "") -> None:
        super().__init__()
        self.setProperty("look", "problem")
        layout = column(margins=(16, 14, 16, 12))
        self.setLayout(layout)
        if title:
            layout.addWidget(label(title, "strong"))
        layout.addWidget(label(failure.message, selectable=True))
        if failure.details:
            layout.addWidget(Details(failure.details))
        layout.addLayout(row(*steps, STRETCH, button(self.tr("Dismiss"), lambda: discard(self), "quiet")))


class Confirm(QDialog):
    """Asks before something is removed or fetched. It does not block the event loop."""

    def __init__(self, parent: QWidget, title: str, text: str, verb: str, on_yes: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Tallyroom")
        buttons = row(STRETCH, button(self.tr("Cancel"), self.reject), button(verb, self.accept, "primary"))
        self.setLayout(column(label(title, "title"), label(text, "muted"), buttons, gap=16, margins=24))
        self.setFixedSize(480, self.heightForWidth(480))
        self.setFocus()
        self.accepted.connect(lambda: on_yes())
