"""Asks for a server's password at the moment when work needs it."""

from concurrent.futures import Future
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tallyroom.desktop.databases.form import password_field
from tallyroom.desktop.look.widgets import STRETCH, button, column, label, row
from tallyroom.desktop.session import Session
from tallyroom.engine.live.address import Address
from tallyroom.models.job import Job

_POLL_SECONDS = 0.05


class PasswordPrompt(QObject):
    """Make one for the window, and the engine asks through it."""

    _wanted = Signal(str, str, object)
    _withdrawn = Signal(object)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._dialogs: dict[Future[str | None], PasswordDialog] = {}
        self._wanted.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._withdrawn.connect(self._withdraw, Qt.ConnectionType.QueuedConnection)
        session.workspace.databases.ask_passwords_with(self._ask)

    def _ask(self, address: Address, reason: str, job: Job) -> str | None:
        """On the thread that does the work, which waits here."""
        given: Future[str | None] = Future()
        self._wanted.emit(address.database or address.host, reason, given)
        while not job.stopped:
            with suppress(TimeoutError):
                return given.result(_POLL_SECONDS)
        self._withdrawn.emit(given)
        job.check()
        return None

    def _show(self, name: str, reason: str, given: "Future[str | None]") -> None:
        def finished(is_accepted: int) -> None:
            password = self._dialogs.pop(given).password
            given.set_result(password if is_accepted else None)

        self._dialogs[given] = dialog = PasswordDialog(QApplication.activeModalWidget() or self._window, name, reason)
        dialog.finished.connect(finished)
        dialog.open()

    def _withdraw(self, given: "Future[str | None]") -> None:
        if given in self._dialogs:
            self._dialogs[given].reject()


class PasswordDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, reason: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Password"))
        self._field = password_field(self.tr("Password"))
        connect = button(self.tr("Connect"), self.accept, "primary")
        connect.setDefault(True)
        title = label(self.tr("Password for {}").format(name), "title")
        buttons = row(STRETCH, button(self.tr("Cancel"), self.reject), connect)
        self.setLayout(column(title, label(reason, "muted"), self._field, buttons, gap=14, margins=(24, 20, 24, 18)))
        self.setFixedSize(460, self.heightForWidth(460))
        self._field.setFocus()

    @property
    def password(self) -> str:
        return self._field.text()
