"""Dialogs that show what lies behind an answer: its rows, and what the model was sent."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.data.browser import Browser
from tallyroom.desktop.data.view import View
from tallyroom.desktop.look.notices import Problem, Working
from tallyroom.desktop.look.parts import empty_state
from tallyroom.desktop.look.widgets import STRETCH, button, choice_box, column, label, row
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer
from tallyroom.engine.tables.catalog import Column
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job


class _Behind(QDialog):
    def __init__(self, title: str, about: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(min(1040, parent.window().width() - 80), min(680, parent.window().height() - 80))
        self.about, self.body = label(about[:400], "muted", selectable=True), column()
        heading = column(label(title, "title"), self.about, gap=4)
        footer = row(STRETCH, button(self.tr("Close"), self.reject))
        self.setLayout(column(heading, self.body, footer, gap=14, margins=(24, 20, 24, 18), grow=1))
        self.setFocus()

    def show_failure(self, failure: Failure) -> None:
        self.body.addLayout(column(Problem(failure), STRETCH))


class RowsDialog(_Behind):
    """The rows that went into one row of an answer or, with None, into all of it."""

    def __init__(self, session: Session, answer: Answer, position: int | None, parent: QWidget) -> None:
        super().__init__(self.tr("The rows behind it"), answer.question or answer.title, parent)
        workspace = session.workspace
        known = {each.name: each for table in session.catalog.tables for each in table.columns}

        def work(job: Job) -> tuple[Answer, View]:
            behind = workspace.rows_behind(answer, position, job)
            if behind.kind == "error" or not behind.sql:
                raise TallyroomError(behind.text, behind.details)
            relation = f"({behind.sql}\n) AS behind"
            found = workspace.check(f"SELECT * FROM {relation}")
            units = behind.units or [""] * len(found.columns)
            columns = tuple(
                replace(known.get(name) or Column(name, kind), type=kind, unit=unit)
                for name, kind, unit in zip(found.columns, found.types, units, strict=True)
            )
            return behind, View(relation, columns, stored_order=False)

        def show(found: tuple[Answer, View]) -> None:
            behind, view = found
            self.about.setText(behind.reading or self.about.text())
            self.body.addWidget(Browser(session, self.windowTitle(), view), 1)

        working = Working(self.tr("Finding the rows"))
        self.body.addWidget(working, 0, Qt.AlignmentFlag.AlignTop)
        self.finished.connect(working.stop)
        session.watch(working, work, show, self.show_failure, self.reject, lane="browsing")


class PromptsDialog(_Behind):
    def __init__(self, session: Session, answer: Answer, parent: QWidget) -> None:
        super().__init__(self.tr("What the model was sent"), answer.question or answer.title, parent)
        prompts = session.workspace.prompts
        session.bridge.run(self, lambda job: prompts(answer), self._show, failed=self.show_failure, lane="records")

    def _show(self, prompts: tuple[str, ...]) -> None:
        if not prompts:
            cause = self.tr("Either it was answered without a model, or no record was kept.")
            self.body.addWidget(empty_state("shield", self.tr("Nothing is on record for this answer"), cause))
            return
        text = QPlainTextEdit(readOnly=True)
        text.setProperty("look", "code")
        text.setAccessibleName(self.windowTitle())
        text.setPlainText(prompts[0])
        if len(prompts) > 1:
            names = {self.tr("Request {} of {}").format(at + 1, len(prompts)): at for at in range(len(prompts))}
            which = choice_box(self.tr("Request"), names)
            which.currentIndexChanged.connect(lambda at: text.setPlainText(prompts[at]))
            self.body.addLayout(row(which, STRETCH))
        self.body.addWidget(text)
