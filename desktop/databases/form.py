"""The fields that say where a server is."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QFileDialog, QLayout, QLineEdit, QWidget

from tallyroom.desktop.look.parts import icon_button
from tallyroom.desktop.look.widgets import STRETCH, choice_box, column, label, panel, row
from tallyroom.engine.live.address import PRODUCTS, SECONDS, Address, is_loopback, read_url
from tallyroom.models.errors import TallyroomError


def password_field(name: str) -> QLineEdit:
    field = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
    field.setAccessibleName(name)
    return field


class AddressForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._kind = choice_box(self.tr("Kind of server"), {product.title: key for key, product in PRODUCTS.items()})
        self._host = self._field(self.tr("Host"), self.tr("db.example.com, or paste a URL"))
        self._port = self._field(self.tr("Port"))
        self._port.setValidator(QIntValidator(1, 65_535, self))
        self._port.setFixedWidth(76)
        self._database = self._field(self.tr("Database"))
        self._user = self._field(self.tr("User"))
        self._password = password_field(self.tr("Password"))
        self._password.textEdited.connect(self.edited)
        modes = {
            self.tr("TLS, with the certificate verified"): "verify",
            self.tr("TLS, with any certificate"): "encrypt",
            self.tr("None"): "off",
        }
        self._tls = choice_box(self.tr("Encryption"), modes)
        self._ca = self._field(self.tr("Certificate of its authority"), self.tr("Those that this computer trusts"))
        self._seconds = self._field(self.tr("Limit in seconds"), str(SECONDS))
        self._seconds.setValidator(QIntValidator(1, 86_400, self))
        self._seconds.setFixedWidth(104)
        self._has_chosen_tls, self._last_host = False, ""
        self._database_caption = label(self.tr("Database"), "section")
        self._risk = label("", "note")
        self.password_note = label("", "small")
        browse = icon_button(self.tr("Choose a certificate file"), "folder", self._choose_ca)
        self._authority = panel(
            column(label(self._ca.accessibleName(), "section"), row(self._ca, browse, gap=4), gap=4)
        )
        self.setLayout(
            column(
                _captioned(self._kind),
                row(_captioned(self._host), _captioned(self._port), grow=0),
                column(self._database_caption, self._database, gap=4),
                column(row(_captioned(self._user), _captioned(self._password)), self.password_note, gap=4),
                row(_captioned(self._tls), _captioned(self._seconds), grow=0),
                self._authority,
                self._risk,
                STRETCH,
                gap=12,
            )
        )
        self._kind.activated.connect(self.edited)
        self._tls.activated.connect(self._tls_chosen)
        self._host.textChanged.connect(self._host_changed)
        self.edited.connect(self._keep_in_step)
        self._keep_in_step()
        self.setFocusProxy(self._host)

    @property
    def password(self) -> str | None:
        return self._password.text() or None

    def address(self) -> Address:
        """Raises TallyroomError."""
        self._take_url()
        tls = self._tls.currentData()
        return Address(
            self._kind.currentData(),
            self._host.text().strip().strip("[]"),
            _whole(self._port),
            self._user.text().strip(),
            self._database.text().strip(),
            tls,
            self._ca.text().strip() if tls == "verify" else "",
            _whole(self._seconds) or SECONDS,
        )

    def fill(self, address: Address) -> None:
        self._kind.setCurrentIndex(self._kind.findData(address.scheme))
        self._host.setText(address.host)
        self._port.setText(str(address.port))
        self._database.setText(address.database)
        self._user.setText(address.user)
        self._ca.setText(address.ca)
        self._seconds.setText(str(address.seconds) if address.seconds != SECONDS else "")
        self._has_chosen_tls = address.tls == "encrypt" or bool(address.ca)
        self._tls.setCurrentIndex(self._tls.findData(address.tls))
        self.edited.emit()

    def _field(self, name: str, hint: str = "") -> QLineEdit:
        field = QLineEdit(placeholderText=hint)
        field.setAccessibleName(name)
        field.textEdited.connect(self.edited)
        return field

    def _host_changed(self, text: str) -> None:
        if not self._has_chosen_tls:
            self._tls.setCurrentIndex(self._tls.findData("off" if is_loopback(text.strip()) else "verify"))
        # A pasted URL arrives whole, and its password should not stay on show. One that is typed is left to grow.
        was, self._last_host = self._last_host, text
        if not text.startswith(was) or len(text) > len(was) + 1:
            with suppress(TallyroomError):
                self._take_url()
        self._keep_in_step()

    def _take_url(self) -> None:
        if "://" in self._host.text():
            wanted, password = read_url(self._host.text())
            self._password.setText(password or self._password.text())
            self.fill(wanted.address)

    def _tls_chosen(self) -> None:
        self._has_chosen_tls = True
        self.edited.emit()

    def _keep_in_step(self) -> None:
        scheme, tls = self._kind.currentData(), self._tls.currentData()
        self._port.setPlaceholderText(str(PRODUCTS[scheme].port))
        captions = {"oracle": self.tr("Service name"), "trino": self.tr("Catalog")}
        self._database_caption.setText(captions.get(scheme, self.tr("Database")))
        self._authority.setVisible(tls == "verify")
        risks = {
            "encrypt": self.tr("Anyone on the network between could pose as this server."),
            "off": self.tr("Anyone on the network between could read the queries and the results."),
        }
        self._risk.setText("" if is_loopback(self._host.text().strip()) else risks.get(tls, ""))
        self._risk.setVisible(bool(self._risk.text()))

    def _choose_ca(self) -> None:
        title = self.tr("Choose a certificate file")
        if name := QFileDialog.getOpenFileName(self, title, "", "PEM (*.pem *.crt *.cer)")[0]:
            self._ca.setText(name)
            self.edited.emit()


def _captioned(field: QWidget) -> QLayout:
    return column(label(field.accessibleName(), "section", wrap=False), field, gap=4)


def _whole(field: QLineEdit) -> int:
    return int("".join(filter(str.isdecimal, field.text())) or 0)
