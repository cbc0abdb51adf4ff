"""The approval that each of a tool's requests to the network needs."""

from urllib.parse import unquote_plus

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.parts import badge
from tallyroom.desktop.look.widgets import STRETCH, button, column, label, row
from tallyroom.models.job import Outgoing


class ApprovalDialog(QDialog):
    """Accepted means send. Enter and Escape both mean no, since the person may be typing when it appears."""

    def __init__(self, outgoing: Outgoing, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Send this?"))
        self.resize(600, 380)
        content = QPlainTextEdit(outgoing.content, readOnly=True)
        content.setAccessibleName(self.tr("What would be sent"))
        content.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        refuse = button(self.tr("Don't send"), self.reject)
        refuse.setDefault(True)
        about = self.tr("This is the whole request. Nothing else leaves this computer, and you are asked each time.")
        body = column(
            badge(translated(outgoing.purpose), "globe", "warning"),
            label(self.tr("Send this to {}?").format(outgoing.address), "title"),
            label(about, "muted"),
            content,
            gap=10,
            margins=(24, 20, 24, 18),
            grow=3,
        )
        first = outgoing.content.partition("\n")[0]
        if "%" in first:
            body.addWidget(label(self.tr("The first line, decoded: {}").format(unquote_plus(first)[:600]), "small"))
        body.addLayout(row(STRETCH, refuse, button(self.tr("Send"), self.accept, "primary"), margins=(0, 6, 0, 0)))
        self.setLayout(body)
        refuse.setFocus()
