"""One answer: its sentence, then how it was reached, then its evidence."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.notices import Details
from tallyroom.desktop.look.widgets import STRETCH, Tabs, button, clear, column, label, option, panel, row
from tallyroom.desktop.results.chart import ChartView
from tallyroom.desktop.results.grid import Grid, copy_rows
from tallyroom.desktop.results.sql_box import SqlBox
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer, Chart
from tallyroom.engine.knowledge import Example

ROWS_IN_VIEW = 8


class SqlEditor(QWidget):
    run_asked = Signal(str)

    def __init__(self, sql: str) -> None:
        super().__init__()
        self._sql = sql
        self.box = SqlBox(sql)
        self._problem = column()
        hint = label(self.tr("If the edited query runs, it is saved as the way to answer this question."), "small")
        cancel, run = (
            button(self.tr("Cancel"), self.rest, "quiet"),
            button(self.tr("Run and save"), self._run, "primary"),
        )
        self._actions = panel(row(hint, cancel, run, grow=0))
        self.setLayout(column(self.box, self._problem, self._actions))
        shortcut = QShortcut(QKeySequence("Ctrl+Return"), self.box, self._run)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.rest()

    def edit(self) -> None:
        self.box.setReadOnly(False)
        self.box.setFixedHeight(max(self.box.height(), 130))
        self._actions.show()
        self.box.setFocus()

    def rest(self) -> None:
        """Back to showing the query that gave this answer."""
        self.box.setPlainText(self._sql)
        self.box.setReadOnly(True)
        self._actions.hide()
        clear(self._problem)

    def show_failure(self, failure: Failure) -> None:
        self._problem.addWidget(label(failure.message, "bad", selectable=True))
        if failure.details:
            self._problem.addWidget(Details(failure.details))

    def _run(self) -> None:
        if not self.box.isReadOnly():
            clear(self._problem)
            self.run_asked.emit(self.box.toPlainText())


class Card(QFrame):
    chosen = Signal(object)
    corrected = Signal(str)
    retried = Signal()
    model_wanted = Signal()
    glossary_wanted = Signal()

    def __init__(self, answer: Answer, session: Session) -> None:
        super().__init__()
        self.answer, self._session = answer, session
        self.unsure = answer.kind == "table" and not answer.confident
        looks = {"error": "problem", "declined": "aside"}
        self.setProperty("look", "unsure" if self.unsure else looks.get(answer.kind, "card"))
        self._layout: QVBoxLayout = column(gap=8, margins=(20, 16, 20, 16))
        self.setLayout(self._layout)
        self._right = button(self.tr("Right"), self._toggle_approval, "tab", "check")
        self._add_words()
        self._add_choices()
        self._add_next_steps()
        self.tabs = self._evidence()
        if self.tabs:
            self._layout.addSpacing(2)
            self._layout.addWidget(self.tabs)

    def editor(self) -> SqlEditor:
        assert self.tabs
        page = self.tabs.open("sql")
        assert isinstance(page, SqlEditor)
        return page

    def _add_words(self) -> None:
        answer, add = self.answer, self._layout.addWidget
        headings = {
            "clarify": self.tr("One thing first"),
            "declined": self.tr("Your data can't answer this"),
            "error": self.tr("No answer"),
        }
        if self.unsure:
            add(label(self.tr("Not sure. Check that this is what you meant."), "warning"))
        elif answer.kind in headings:
            add(label(headings[answer.kind], "section"))
        add(label(answer.text, "" if answer.kind in ("error", "chat") else "lead", selectable=True))
        if answer.reading:
            add(label(answer.reading, "muted", selectable=True))
        for note in answer.notes:
            add(label(note, "note", selectable=True))
        if answer.truncated:
            add(label(self.tr("Only the first {:,} rows are shown.").format(len(answer.rows)), "note"))

    def _add_choices(self) -> None:
        if self.answer.choices and self.answer.kind != "clarify":
            self._layout.addSpacing(2)
            self._layout.addWidget(label(self.tr("Or did you mean"), "section"))
        for choice in self.answer.choices:
            self._layout.addWidget(option(choice.label, partial(self.chosen.emit, choice)))

    def _add_next_steps(self) -> None:
        if self.answer.kind == "declined":
            teach = button(self.tr("Explain a word in the glossary"), self.glossary_wanted.emit, "link")
            self._layout.addLayout(row(teach, STRETCH))
        elif self.answer.kind == "error":
            if self.answer.details:
                self._layout.addWidget(Details(self.answer.details))
            if self.answer.question and self._session.sources:
                again = button(self.tr("Try again"), self.retried.emit)
                self._layout.addLayout(row(again, button(self.tr("Choose a model"), self.model_wanted.emit), STRETCH))

    def _evidence(self) -> Tabs | None:
        answer = self.answer
        if not answer.sql and not answer.rows:
            return None
        actions = []
        if answer.kind == "table" and answer.sql and answer.question:
            self._right.setCheckable(True)
            self._session.knowledge_changed.connect(self._show_approval)
            self._show_approval()
            actions.append(self._right)
        if answer.sql and answer.question:
            actions.append(button(self.tr("Fix"), lambda: self.editor().edit(), "quiet", "edit"))
        if answer.rows:
            actions.append(button(self.tr("Copy"), lambda: copy_rows([answer.columns, *answer.rows]), "quiet", "copy"))
        tabs = Tabs(*actions)
        if answer.chart and answer.rows:
            tabs.add("chart", self.tr("Chart"), partial(self._chart, answer.chart))
        if answer.rows:
            tabs.add("table", self.tr("Table"), self._table)
        if answer.sql:
            tabs.add("sql", self.tr("SQL"), self._sql)
        if tabs.has("chart"):
            tabs.open("chart")
        elif len(answer.rows) * len(answer.columns) > 1:
            tabs.open("table")
        return tabs

    def _chart(self, chart: Chart) -> QWidget:
        return ChartView(self.answer, chart)

    def _table(self) -> QWidget:
        tables = self._session.catalog.tables
        keys = {each.name.lower() for table in tables for each in table.columns if each.role == "identifier"}
        codes = [position for position, name in enumerate(self.answer.columns) if name.lower() in keys]
        grid = Grid(self.answer.columns, self.answer.rows, units=self.answer.units, codes=codes)
        grid.limit_height(ROWS_IN_VIEW)
        if len(self.answer.rows) <= ROWS_IN_VIEW:
            return grid
        return panel(column(grid, label(self.tr("{:,} rows").format(len(self.answer.rows)), "small"), gap=6))

    def _sql(self) -> QWidget:
        editor = SqlEditor(self.answer.sql or "")
        editor.run_asked.connect(self.corrected)
        return editor

    def _example(self) -> Example | None:
        wanted = (self.answer.resolved_question or self.answer.question, self.answer.sql)
        return next((each for each in self._session.knowledge.examples if (each.question, each.sql) == wanted), None)

    def _show_approval(self) -> None:
        saved = self._example() is not None
        self._right.setChecked(saved)
        self._right.setText(" " + (self.tr("Saved as right") if saved else self.tr("Right")))
        self._right.setToolTip(
            self.tr("Click to take it back") if saved else self.tr("Answer such questions this way from now on")
        )

    def _toggle_approval(self) -> None:
        workspace, answer, example = self._session.workspace, self.answer, self._example()
        self._show_approval()
        self._session.teach(lambda: workspace.forget_example(example) if example else workspace.approve(answer))
