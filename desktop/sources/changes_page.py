"""The changes that are in force on a table, each of which can be undone."""

from functools import partial

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.notices import Working
from tallyroom.desktop.look.widgets import STRETCH, button, column, label, panel, row, scrolling
from tallyroom.desktop.results.cells import rows_in_words
from tallyroom.desktop.session import Session
from tallyroom.engine.tables.records import Change


def undo(session: Session, change: Change) -> None:
    def undone(_: object) -> None:
        session.sources_edited()
        session.notify(QCoreApplication.translate("ChangesPage", "The change is undone"))

    working = Working(QCoreApplication.translate("ChangesPage", "Undoing the change"), change.table, "source")
    session.activity_started.emit(working)
    session.watch(working, lambda job: session.workspace.changes.undo(change, job), undone, session.bridge.failed.emit)


class ChangesPage(QWidget):
    def __init__(self, session: Session, changes: tuple[Change, ...]) -> None:
        super().__init__()
        self._session = session
        about = label(self.tr("These are made to Tallyroom's copy, and again after each refresh."), "muted")
        self.setLayout(column(about, scrolling(column(*map(self._line, changes), STRETCH)), gap=12, grow=1))

    def _line(self, change: Change) -> QWidget:
        words = column(
            label(change.text), label(f"{rows_in_words(change.rows)} · {change.made_at[:10]}", "small"), gap=2
        )
        if change.problem:
            words.addWidget(label(translated(change.problem), "note"))
        action = button(self.tr("Undo"), partial(undo, self._session, change), "quiet", "undo")
        return panel(row(words, action, margins=(14, 10, 8, 10), grow=0), "source")
