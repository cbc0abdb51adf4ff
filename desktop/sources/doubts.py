"""Puts the open questions of an import to the person, one at a time."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.parts import badge
from tallyroom.desktop.look.widgets import clear, column, label, option, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.importer import Importer
from tallyroom.engine.tables.records import READINGS, Question


class Doubts(QFrame):
    raised = Signal()

    def __init__(self, session: Session, importer: Importer) -> None:
        super().__init__()
        self._session, self._importer = session, importer
        self._shown: Question | None = None
        self.setProperty("look", "doubt")
        self._layout = column(gap=10, margins=(20, 16, 20, 16))
        self.setLayout(self._layout)
        session.sources_changed.connect(self.fill)

    def fill(self) -> None:
        clear(self._layout)
        waiting = [(source.name, question) for source in self._session.sources for question in source.questions]
        self.setVisible(bool(waiting))
        if not waiting:
            self._shown = None
            return
        source, question = waiting[0]
        heading = self.tr("A question about {}").format(source)
        if len(waiting) > 1:
            heading = self.tr("{heading} (1 of {count})").format(heading=heading, count=len(waiting))
        self._layout.addLayout(badge(heading, "question", "warning"))
        self._layout.addWidget(label(translated(question.text)))
        options = row()
        for reading in question.options:
            settle = partial(self._session.workspace.sources.set_reading, question.table, question.column, reading)
            read = partial(self._importer.read, source, settle, announce=False)
            options.addWidget(option(translated(READINGS[reading]), read), 1)
        self._layout.addLayout(options)
        if question != self._shown:
            self._shown = question
            self.raised.emit()
