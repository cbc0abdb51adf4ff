"""An answer's evidence, a tab for each kind: chart, table, SQL, code and sources."""

from dataclasses import replace
from functools import partial

import shiboken6
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.cards.citations import Citations
from tallyroom.desktop.cards.sql_editor import SqlEditor
from tallyroom.desktop.cards.steps import Requests, Step
from tallyroom.desktop.look.widgets import Tabs, clear, column, label, panel
from tallyroom.desktop.results.chart import ChartView
from tallyroom.desktop.results.kinds import has_rows_behind, is_query
from tallyroom.desktop.results.rows import AnswerRows
from tallyroom.desktop.results.sql_box import PythonBox, SqlBox
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer, Choice
from tallyroom.engine.chart import ChartForm
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job

ROWS_IN_VIEW = 8


class Evidence(Tabs):
    redrawn = Signal(object)
    """The answer, with another chart."""

    def __init__(self, answer: Answer, session: Session, requests: Requests, *beside: QWidget) -> None:
        super().__init__(*beside, gap=8, folding=True)
        self._answer, self._session, self._requests = answer, session, requests
        if answer.chart:
            self.add("chart", self.tr("Figure") if answer.chart.kind == "figure" else self.tr("Chart"), self._chart)
        if answer.rows:
            self.add("table", self.tr("Affected rows") if answer.change else self.tr("Table"), self._table)
        if answer.sql and not answer.change:
            self.add("sql", self.tr("SQL"), self._sql)
        if answer.code:
            self.add("code", self.tr("Code"), partial(PythonBox, answer.code))
        if answer.citations:
            title = self.tr("Nearest passages ({})") if answer.kind == "declined" else self.tr("Sources ({})")
            self.add("sources", title.format(len(answer.citations)), partial(Citations, session, answer.citations))
        self.mark_if_alone()

    def open_best(self) -> None:
        answer = self._answer
        worth_a_table = len(answer.rows) * len(answer.columns) > 1 or bool(answer.change and answer.rows)
        lone_figure = answer.chart and answer.chart.kind == "figure" and not worth_a_table
        if answer.chart and not (lone_figure and answer.citations):
            self.open("chart")
        elif worth_a_table:
            self.open("table")
        elif answer.citations and answer.kind != "declined":
            self.open("sources")

    def editor(self) -> SqlEditor:
        page = self.open("sql")
        assert isinstance(page, SqlEditor)
        return page

    def show_rows_behind(self, position: int | None = None) -> None:
        from tallyroom.desktop.cards.behind import RowsDialog

        if has_rows_behind(self._answer):
            RowsDialog(self._session, self._answer, position, self.window()).open()

    def _chart(self) -> QWidget:
        self._chart_place = column()
        self._draw(self._answer)
        return panel(self._chart_place)

    def _draw(self, answer: Answer) -> None:
        clear(self._chart_place)
        if answer.chart:
            view = ChartView(answer, answer.chart)
            view.row_clicked.connect(self.show_rows_behind)
            view.redraw_asked.connect(self._redraw)
            self._chart_place.addWidget(view)
        for note in answer.notes:
            if note not in self._answer.notes:
                self._chart_place.addWidget(label(note, "note"))

    def _redraw(self, form: ChartForm) -> None:
        def done(answer: Answer) -> None:
            self._draw(answer)
            self._answer = replace(self._answer, chart=answer.chart)
            self.redrawn.emit(self._answer)

        self._session.bridge.run(
            self, partial(self._session.workspace.redraw, self._answer, form), done, lane="browsing"
        )

    def _table(self) -> QWidget:
        # Fewer for a change, so that its button is in sight too.
        rows = AnswerRows(self._answer, self._session.catalog, ROWS_IN_VIEW - 3 * bool(self._answer.change))
        rows.row_opened.connect(self.show_rows_behind)
        return rows

    def _sql(self) -> QWidget:
        answer = self._answer
        if not is_query(answer):
            box = SqlBox(answer.sql or "")
            box.setReadOnly(True)
            return panel(column(box, label(self.tr("This query gives the rows that were worked on."), "small"), gap=6))
        editor = SqlEditor(answer.sql or "", can_save=bool(answer.question))
        editor.run_asked.connect(partial(self._run_edited, editor))
        return editor

    def _run_edited(self, editor: SqlEditor, sql: str, save: bool) -> None:
        answer, workspace = self._answer, self._session.workspace

        def work(job: Job) -> Answer:
            # A slip of the keyboard is shown at the editor, and leaves no failed answer in the conversation.
            trial = workspace.sql(sql, None, job)
            if trial.kind == "error":
                raise TallyroomError(trial.text, trial.details)
            return workspace.correct(answer, sql, job) if save else workspace.choose(answer, Choice("", sql), job)

        def ended(failure: Failure | None = None) -> None:
            if shiboken6.isValid(editor):
                editor.show_failure(failure) if failure else editor.rest()

        self._requests.step.emit(Step(answer.question, work, done=ended, failed=ended))
