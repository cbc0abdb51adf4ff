"""What an empty conversation shows: the next thing to do."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.choosing.chooser import ModelChooser
from tallyroom.desktop.choosing.setup import ModelSetup
from tallyroom.desktop.conversation.suggestions import Suggestions
from tallyroom.desktop.look.parts import centred_label
from tallyroom.desktop.look.widgets import STRETCH, button, clear, column, panel, picture, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.importer import Importer

SOURCES_SUGGESTED_FROM = 3


class Welcome(QWidget):
    chosen = Signal(object)

    def __init__(self, session: Session, models: ModelChooser, importer: Importer) -> None:
        super().__init__()
        self._session, self._importer, self._stale = session, importer, True
        self._layout = column(gap=8)
        self.setLayout(column(self._layout, ModelSetup(models), gap=14, margins=(0, 10, 0, 0)))
        session.sources_changed.connect(self._refill)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._refill()

    def _refill(self) -> None:
        self._stale = not self.isVisible()
        if self._stale:
            return
        clear(self._layout)
        self._layout.addLayout(row(STRETCH, picture("tallyroom", 48), STRETCH, margins=(0, 0, 0, 6)))
        if self._session.sources:
            self._invite_a_question()
        else:
            self._invite_data()

    def _invite_data(self) -> None:
        self._layout.addWidget(centred_label(self.tr("Ask your spreadsheets and documents"), "hero"))
        self._layout.addWidget(centred_label(self.tr("Your data and your questions stay on this computer."), "muted"))
        steps = row(
            STRETCH,
            button(self.tr("Add your files"), self._importer.choose_files, "primary"),
            button(self.tr("Try the sample data"), self._importer.add_sample),
            button(self.tr("Connect a database"), self._importer.connect_database),
            STRETCH,
            gap=10,
        )
        hint = centred_label(
            self.tr("Or drop Excel, CSV, PDF, Word or database files, or a folder, anywhere here."), "small"
        )
        self._layout.addSpacing(12)
        self._layout.addWidget(panel(column(steps, hint, gap=12, margins=(20, 26, 20, 22)), "dropzone"))

    def _invite_a_question(self) -> None:
        self._layout.addWidget(centred_label(self.tr("What would you like to know?"), "hero"))
        self._layout.addWidget(centred_label(self.tr("Every answer shows how it was worked out."), "muted"))
        suggestions = Suggestions(self._session, self._session.sources[::-1][:SOURCES_SUGGESTED_FROM])
        suggestions.chosen.connect(self.chosen)
        self._layout.addSpacing(12)
        self._layout.addWidget(suggestions)
