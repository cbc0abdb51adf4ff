"""Work in progress, failures and questions of consent, each shown in one way everywhere."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit, QPlainTextEdit, QProgressBar, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.parts import icon_button
from tallyroom.desktop.look.widgets import STRETCH, OneLine, button, column, discard, label, row
from tallyroom.models.job import Progress

T = TypeVar("T")
TOAST_MS = 3500


class Working(QFrame):
    """The stage that a job has reached, and its Stop button. With the look "source" it is small, for the sidebar."""

    stop_asked = Signal()
    progressed = Signal(object)

    def __init__(self, stage: str, title: str = "", look: str = "aside") -> None:
        super().__init__()
        self.setProperty("look", look)
        small = look == "source"
        self._stage = OneLine(stage, "small" if small else "muted", keep_end=False)
        self._bar = thin_bar(title or stage)
        self._stop = icon_button(self.tr("Stop"), "close", self.stop) if small else button(self.tr("Stop"), self.stop)
        heading = [OneLine(title, "" if small else "strong")] if title else []
        lines = column(*heading, self._stage, self._bar, gap=4 if small else 8)
        margins = (10, 8, 4, 10) if small else (20, 12, 14, 14)
        self.setLayout(row(lines, self._stop, gap=4 if small else 16, margins=margins, grow=0))

    def show_progress(self, progress: Progress) -> None:
        if self._stop.isEnabled():
            self._stage.setText(translated(progress.stage))
            show_fraction(self._bar, progress.fraction)
            self.progressed.emit(progress)

    def stop(self) -> None:
        self._stage.setText(self.tr("Stopping…"))
        self._stop.setEnabled(False)
        self.stop_asked.emit()


def thin_bar(name: str) -> QProgressBar:
    bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
    bar.setAccessibleName(name)
    return bar


def show_fraction(bar: QProgressBar, fraction: float | None) -> None:
    bar.setMaximum(1000 if fraction else 0)
    bar.setValue(round(1000 * (fraction or 0)))


class Toast(OneLine):
    """A few words that float over the foot of the window for a moment."""

    def __init__(self, window: QWidget) -> None:
        super().__init__("", "toast")
        self.setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=TOAST_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        window = self.parentWidget() or self
        self.resize(min(self.fontMetrics().horizontalAdvance(self.text()) + 40, window.width() - 80), 36)
        self.move((window.width() - self.width()) // 2, window.height() - 128)
        self.raise_()
        self.show()
        self._timer.start()
        announce(self, text)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say it."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Details(QWidget):
    """The technical side of a failure, folded away."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = QPlainTextEdit(readOnly=True)
        self._text.setPlainText(text)
        self._text.setProperty("look", "code")
        self._text.setAccessibleName(self.tr("Details"))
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
        layout = column(gap=6, margins=(0, 4, 0, 4))
        dismiss = column(icon_button(self.tr("Dismiss"), "close", lambda: discard(self)), STRETCH)
        self.setLayout(row(layout, dismiss, margins=(18, 10, 10, 10), grow=0))
        if title:
            layout.addWidget(label(title, "strong"))
        layout.addWidget(label(failure.message, selectable=True))
        if failure.details:
            layout.addWidget(Details(failure.details))
        if steps:
            layout.addLayout(row(*steps, STRETCH, margins=(0, 4, 0, 0)))


def open_for(reply: Future[T], dialog: QDialog, outcome: Callable[[bool], T]) -> None:
    """For `Bridge.consult`. `outcome` is told whether the dialog was accepted. It closes if the work is stopped."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.finished.connect(lambda accepted: None if reply.done() else reply.set_result(outcome(bool(accepted))))
    reply.add_done_callback(lambda _: dialog.reject() if reply.cancelled() else None)
    dialog.open()


class Confirm(QDialog):
    """Asks before something is removed or fetched. It does not block the event loop."""

    def __init__(
        self, parent: QWidget, title: str, text: str, verb: str, on_yes: Callable[[], object], *, danger: bool = False
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Tallyroom")
        buttons = row(
            STRETCH,
            button(self.tr("Cancel"), self.reject),
            button(verb, self.accept, "danger" if danger else "primary"),
        )
        self.setLayout(column(label(title, "title"), label(text, "muted"), buttons, gap=16, margins=24))
        self.setFixedSize(480, self.heightForWidth(480))
        self.setFocus()
        self.accepted.connect(lambda: on_yes())


class NameDialog(QDialog):
    """Asks for a name. It does not block the event loop."""

    def __init__(self, parent: QWidget, title: str, name: str, verb: str, on_name: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Tallyroom")
        field = QLineEdit(name, maxLength=120)
        field.setAccessibleName(self.tr("Name"))
        field.selectAll()
        accept = button(verb, self.accept, "primary")
        accept.setEnabled(bool(name.strip()))
        field.textChanged.connect(lambda text: accept.setEnabled(bool(text.strip())))
        field.returnPressed.connect(accept.click)
        buttons = row(STRETCH, button(self.tr("Cancel"), self.reject), accept)
        self.setLayout(column(label(title, "title"), field, buttons, gap=16, margins=24))
        self.setFixedWidth(440)
        self.accepted.connect(lambda: on_name(field.text().strip()))
