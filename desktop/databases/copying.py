"""Copies a server's tables into the workspace, or lets them be live again."""

from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QWidget

from tallyroom.desktop.databases.picker import TablePicker
from tallyroom.desktop.databases.working import WorkingDialog
from tallyroom.desktop.look.widgets import STRETCH, button, column, label, row
from tallyroom.desktop.session import Session
from tallyroom.engine.tables.catalog import Table
from tallyroom.engine.tables.records import Source


class CopyDialog(WorkingDialog):
    def __init__(self, session: Session, parent: QWidget, source: Source) -> None:
        super().__init__(session, parent)
        self.setWindowTitle(self.tr("Copy into the workspace"))
        self.resize(620, 560)
        self._source = source
        self._picker = TablePicker()
        self._copy = button(self.tr("Copy"), self._start, "primary")
        self._undo = button(self.tr("Ask the server again"), self._make_live)
        self._undo.setVisible(any(not each.live for each in source.tables))
        self.controls = [self._picker, self._copy, self._undo]
        self._picker.changed.connect(self._ticks_changed)
        names = [each.name for each in source.tables]
        self._picker.fill(
            {source.name: names},
            {(source.name, name) for name in names},
            {(source.name, each.name): self._state_of(each) for each in source.tables},
        )
        about = self.tr(
            "A copy works without the server, and can be joined with your spreadsheets. "
            "Its answers say when it was made."
        )
        top = column(label(self.tr("Copy into the workspace"), "title"), label(about, "muted"), gap=6)
        footer = row(self._undo, STRETCH, button(self.tr("Cancel"), self.reject), self._copy)
        self.setLayout(column(top, self._picker, self.status, footer, gap=14, margins=(24, 20, 24, 18), grow=1))
        self.setFocus()

    def _state_of(self, table: Table) -> str:
        if not table.live:
            return self.tr("copied {}").format(f"{datetime.fromisoformat(table.as_of).astimezone():%Y-%m-%d %H:%M}")
        return self.tr("live, about {:,} rows").format(table.row_count) if table.sampled else self.tr("live")

    def _ticked(self) -> list[str]:
        return [name for _, name in self._picker.ticked()]

    def _ticks_changed(self) -> None:
        self._copy.setEnabled(bool(self._ticked()))
        self._undo.setEnabled(bool(self._ticked()))

    def _start(self) -> None:
        work = partial(self.session.workspace.databases.copy, self._source.name, tables=self._ticked())
        self.perform(self.tr("Copying…"), work, partial(self._finished, self.tr("Copied into the workspace")))

    def _make_live(self) -> None:
        work = partial(self.session.workspace.databases.make_live, self._source.name, tables=self._ticked())
        self.perform(self.tr("Connecting…"), work, partial(self._finished, self.tr("Questions go to the server again")))

    def _finished(self, text: str, source: Source) -> None:
        self.session.sources_edited(source.name)
        self.session.notify(text)
        self.accept()
