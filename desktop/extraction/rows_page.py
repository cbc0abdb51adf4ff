"""The dialog's second page: the rows, the passage behind each cell, and corrections."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.cards.citations import Citations
from tallyroom.desktop.extraction.columns import named_field
from tallyroom.desktop.extraction.grid import CellGrid
from tallyroom.desktop.extraction.reading import Reading, reading_of
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.notices import Problem, Working
from tallyroom.desktop.look.widgets import (
    STRETCH,
    OneLine,
    button,
    clear,
    column,
    discard,
    label,
    panel,
    row,
    scrolling,
)
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Citation
from tallyroom.engine.extraction.plan import Plan
from tallyroom.engine.extraction.table import Sheet
from tallyroom.models.job import Job, Progress

_DETAIL_HEIGHT = 128


class RowsPage(QWidget):
    change_wanted = Signal(object)
    """The Plan whose columns are to be changed."""
    ask_wanted = Signal()
    closed = Signal()

    def __init__(self, session: Session, name: str, *, has_question: bool) -> None:
        super().__init__()
        self._session, self._name = session, name
        self._plan: Plan | None = None
        self._grid: CellGrid | None = None
        self._reading: Reading | None = None
        self._about, self._doubts = label("", "muted"), label("", "note")
        self._table, self._passage, self._progress, self._notices = column(), column(), column(), column()
        self._where = OneLine("", "section")
        self._typed = named_field(self.tr("Value"))
        self._typed.returnPressed.connect(lambda: self._correct(self._typed.text()))
        self._save = button(self.tr("Correct"), lambda: self._correct(self._typed.text()))
        self._undo = button(self.tr("Undo correction"), lambda: self._correct(None), "quiet", "undo")
        editor = panel(column(self._where, self._typed, row(self._save, self._undo, STRETCH), STRETCH, gap=6))
        editor.setFixedWidth(290)
        self._detail = panel(row(scrolling(column(self._passage, STRETCH)), editor, gap=16, grow=0))
        self._detail.setFixedHeight(_DETAIL_HEIGHT)
        self._change = button(self.tr("Change columns"), lambda: self.change_wanted.emit(self._plan), "quiet", "edit")
        self._resume = button(self.tr("Read the rest"), self.read, "primary")
        self._ask = button(self.tr("Ask the question"), self.ask_wanted.emit, "primary")
        self._has_question = has_question
        footer = row(self._change, STRETCH, button(self.tr("Close"), self.closed.emit), self._resume, self._ask)
        heading = column(OneLine(name, "title"), self._about, self._doubts, gap=4)
        self.setLayout(
            column(heading, self._progress, self._table, self._detail, self._notices, footer, gap=12, grow=2)
        )
        for widget in (self._resume, self._ask, self._doubts, self._detail, self._change):
            widget.hide()
        if reading := reading_of(session, name):
            self._watch(reading)
        self._load()

    def read(self) -> None:
        clear(self._notices)
        if not self._reading:
            self._watch(Reading(self._session, self._name))

    def leave(self) -> None:
        if self._reading:
            self._reading.is_watched = False

    def _watch(self, reading: Reading) -> None:
        self._reading, reading.is_watched = reading, True
        self._working = Working(self.tr("Reading the documents"))
        self._working.stop_asked.connect(reading.working.stop)
        self._progress.addWidget(self._working)
        reading.working.progressed.connect(self._progressed)
        reading.ended.connect(self._ended)
        self._summarise()

    def _progressed(self, progress: Progress) -> None:
        self._working.show_progress(progress)
        if self._grid and isinstance(progress.partial, Sheet) and progress.partial.plan == self._plan:
            self._grid.update_rows(progress.partial.rows)
            self._summarise()
            if not self._typed.isModified():
                self._show_cell()

    def _ended(self, failure: Failure | None) -> None:
        self._reading = None
        discard(self._working)
        if failure:
            self._fail(failure)
        self._load()

    def _load(self) -> None:
        workspace, name = self._session.workspace, self._name
        self._session.bridge.run(
            self, lambda job: workspace.extractions.sheet(name), self._show, failed=self._fail, lane="browsing"
        )

    def _show(self, sheet: Sheet) -> None:
        if self._grid and sheet.plan == self._plan and self._grid.has_rows_of(sheet.rows):
            self._grid.update_rows(sheet.rows)
        else:
            clear(self._table)
            self._plan, self._grid = sheet.plan, CellGrid(sheet.plan, sheet.rows)
            self._table.addWidget(self._grid)
            self._grid.setCurrentIndex(self._grid.cells.index(0, 1))
            self._grid.selectionModel().currentChanged.connect(lambda *_: self._show_cell())
            self._grid.row_opened.connect(lambda _: self._edit())
            self._grid.setFocus()
        self._doubts.setText("\n".join(map(translated, sheet.doubts.values())))
        self._doubts.setVisible(bool(sheet.doubts))
        self._change.show()
        self._summarise()
        if not self._typed.isModified():
            self._show_cell()

    def _summarise(self) -> None:
        rows = self._grid.cells.records if self._grid else []
        read = sum(each.is_read for each in rows)
        text = self.tr("{:,} of {:,} documents read.").format(read, len(rows))
        advice = (
            self.tr("Reading goes on if you close this.")
            if self._reading
            else self.tr("Select a cell to see its passage, or to correct it.")
        )
        self._about.setText(f"{text} {advice}")
        self._resume.setVisible(read < len(rows) and not self._reading)
        self._ask.setVisible(self._has_question and bool(rows) and read == len(rows) and not self._reading)

    def _show_cell(self) -> None:
        if not (self._grid and self._plan and (index := self._grid.currentIndex()).isValid()):
            return
        record, cell = self._grid.cells.records[index.row()], self._grid.cells.cell(index.row(), index.column())
        document, field = record.document, self._plan.fields[index.column() - 1]
        clear(self._passage)
        if cell and cell.corrected:
            self._passage.addWidget(label(self.tr("You corrected this cell."), "good"))
        elif cell and not cell.citation:
            silent = self.tr("Nothing was found for this column.") if record.is_read else self.tr("Not read yet.")
            self._passage.addWidget(label(silent, "muted"))
        citation = (cell and cell.citation) or Citation(document.file, None, "", origin=document.source)
        self._passage.addWidget(Citations(self._session, (citation,)))
        self._where.setText(field.name if cell else "")
        self._typed.setText(cell.text if cell else "")
        self._typed.setPlaceholderText(" / ".join(("yes", "no") if field.type == "yes/no" else field.choices))
        for widget in (self._typed, self._save):
            widget.setVisible(bool(cell))
        self._undo.setVisible(bool(cell and cell.corrected))
        self._detail.show()

    def _edit(self) -> None:
        self._typed.setFocus(Qt.FocusReason.OtherFocusReason)
        self._typed.selectAll()

    def _correct(self, typed: str | None) -> None:
        if not (self._grid and (index := self._grid.currentIndex()).column() > 0):
            return
        document, column_name = self._grid.cells.records[index.row()].document, self._grid.cells.columns[index.column()]
        session, name = self._session, self._name

        def done(sheet: Sheet) -> None:
            self._typed.setModified(False)
            self._show(sheet)
            if self._grid:
                self._grid.setFocus()

        clear(self._notices)
        session.bridge.run(
            self,
            # It has a job of its own, so that closing the window does not lose it.
            lambda _: session.workspace.extractions.correct(name, document, column_name, typed, Job()),
            done,
            failed=self._fail,
            lane="records",
        )
        session.bridge.run(session, lambda job: None, lambda _: session.sources_edited(), lane="records")

    def _fail(self, failure: Failure) -> None:
        self._notices.addWidget(Problem(failure))
