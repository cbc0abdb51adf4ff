"""Asks for a server's password at the moment when work needs it."""

from concurrent.futures import Future

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tallyroom.desktop.databases.form import password_field
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.notices import open_for
from tallyroom.desktop.look.widgets import STRETCH, button, column, label, row
from tallyroom.desktop.session import Session
from tallyroom.engine.live.address import Address
from tallyroom.models.job import Job


def ask_for_passwords(session: Session, window: QWidget) -> None:
    def ask(address: Address, reason: str, job: Job) -> str | None:
        def show(given: Future[str | None]) -> None:
            parent = QApplication.activeModalWidget() or window
            dialog = PasswordDialog(parent, address.database or address.host, translated(reason))
            open_for(given, dialog, lambda is_accepted: dialog.password if is_accepted else None)

        password = session.bridge.consult(job, show)
        job.check()
        return password

    session.workspace.databases.ask_passwords_with(ask)


class PasswordDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, reason: str) -> None:
        super().__init__(parent)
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
