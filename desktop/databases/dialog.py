"""Connects the workspace to a database server."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from tallyroom.desktop.bridge import Failure, failure_of
from tallyroom.desktop.databases.form import AddressForm
from tallyroom.desktop.databases.picker import Place, TablePicker
from tallyroom.desktop.databases.working import WorkingDialog
from tallyroom.desktop.look.parts import badge, empty_state
from tallyroom.desktop.look.widgets import STRETCH, button, clear, column, label, panel, row
from tallyroom.desktop.session import Session
from tallyroom.engine.live.address import Address
from tallyroom.engine.live.passwords import has_keyring
from tallyroom.engine.tables.records import Source
from tallyroom.models.errors import TallyroomError

if TYPE_CHECKING:
    from tallyroom.engine.live.reflecting import Listing


class ConnectionDialog(WorkingDialog):
    """With `source`, it starts from that server, to choose other tables or change how it is reached."""

    def __init__(self, session: Session, parent: QWidget, source: Source | None = None) -> None:
        super().__init__(session, parent)
        self.setWindowTitle(self.tr("Database server"))
        self.resize(880, 640)
        self._databases = session.workspace.databases
        self._listed = ""
        """The account whose tables are on show."""
        self._chosen: list[Place] = [(t.remote[1], t.remote[2]) for t in source.tables] if source else []
        self._form, self._picker = AddressForm(), TablePicker()
        self._form.setFixedWidth(372)
        hint = self.tr("Press Test to try the connection and choose among its schemas and tables.")
        self._pages = QStackedWidget()
        self._pages.addWidget(panel(column(empty_state("database", self.tr("No tables yet"), hint)), "draft"))
        self._pages.addWidget(self._picker)
        self._copy = QCheckBox(self.tr("Copy the rows into the workspace"))
        self._copy.setAccessibleName(self._copy.text())
        self._test = button(self.tr("Test"), self._try)
        self._connect = button(self.tr("Connect"), self._add, "primary")
        self._connect.setDefault(True)
        self.controls = [self._form, self._pages, self._copy, self._test, self._connect]
        about = self.tr("The data stays on the server, which does the work and sends back results. Nothing is written.")
        top = column(label(self.tr("Connect to a database server"), "title"), label(about, "muted"), gap=6)
        footer = row(self._test, self._copy, STRETCH, button(self.tr("Cancel"), self.reject), self._connect, gap=12)
        body = row(self._form, self._pages, gap=24, grow=1)
        self.setLayout(column(top, body, self.status, footer, gap=14, margins=(24, 20, 24, 18), grow=1))
        self._form.edited.connect(self._edited)
        self._form.setFocus()
        session.bridge.run(self, lambda job: has_keyring(), self._say_where_passwords_go, lane="records")
        if source:
            self._form.fill(self._databases.address(source.name))
            self._try()

    def _say_where_passwords_go(self, is_kept: bool) -> None:
        kept = self.tr("The password is kept in this computer's keyring.")
        asked = self.tr("This computer has no keyring, so the password is asked for after each start.")
        self._form.password_note.setText(kept if is_kept else asked)

    def _address(self) -> Address | None:
        try:
            return self._form.address()
        except TallyroomError as error:
            self.show_problem(failure_of(error))
            return None

    def _edited(self) -> None:
        clear(self.status)

    def _try(self) -> None:
        if address := self._address():
            work = partial(self._databases.test, address, self._form.password)
            self.perform(self.tr("Connecting…"), work, partial(self._list, address), "browsing")

    def _list(self, address: Address, listing: "Listing") -> None:
        there = [(schema, name) for schema, names in listing.schemas.items() for name in names]
        chosen = self._picker.ticked() if self._listed == address.account else self._chosen
        usual = [place for place in there if place[0] == listing.default] or there
        self._picker.fill(listing.schemas, set(chosen) & set(there) or set(usual))
        self._pages.setCurrentWidget(self._picker)
        self._listed = address.account
        self.status.addLayout(badge(self.tr("Connected to {}").format(listing.version), "check", "good"))

    def _add(self) -> None:
        if not (address := self._address()):
            return
        if self._listed != address.account:  # the person sees the tables before any of them is read
            self._try()
        elif not (tables := self._picker.ticked()):
            self.show_problem(Failure(self.tr("Choose at least one table.")))
        else:
            password, copy = self._form.password, self._copy.isChecked()
            work = partial(self._databases.connect, address, password=password, tables=tables, copy=copy)
            self.perform(self.tr("Connecting…"), work, self._added)

    def _added(self, source: Source) -> None:
        self.session.sources_edited(source.name)
        self.session.notify(self.tr("Connected to {}").format(source.name))
        self.accept()
