"""The dialog's first page: which columns, from which documents."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.extraction.columns import Columns, named_field
from tallyroom.desktop.look.notices import Problem, Working
from tallyroom.desktop.look.parts import shortened
from tallyroom.desktop.look.widgets import STRETCH, button, choice_box, clear, column, label, row
from tallyroom.desktop.session import Session
from tallyroom.engine.extraction.plan import Plan
from tallyroom.models.job import Job

_MOST_LINKS = 4


class PlanPage(QWidget):
    saved = Signal(str)
    opened = Signal(str)
    """The name of a table that was made before."""
    cancelled = Signal()
    _left = Signal()

    def __init__(self, session: Session, question: str = "", plan: Plan | None = None) -> None:
        """With `plan`, it changes that table."""
        super().__init__()
        self._session, self._plan = session, plan
        hint = self.tr("What do you want to know? For example: how much did each supplier charge?")
        self._question = named_field(self.tr("Question"), question, hint)
        self._propose = button(self.tr("Propose columns"), self.propose, image="spark")
        self._question.returnPressed.connect(self._propose.click)
        self._name = named_field(self.tr("Table name"), plan.name if plan else "")
        self._name.setReadOnly(bool(plan))
        self._scopes: list[tuple[str, ...] | None] = [None, *((s.name,) for s in session.sources if s.documents)]
        scope = plan.scope if plan else None
        self._scopes += [] if scope in self._scopes else [scope]
        titles = {self._title_of(each): number for number, each in enumerate(self._scopes)}
        self._scope = choice_box(self.tr("Documents"), titles, self._scopes.index(scope))
        self._columns, self._notices = Columns(), column()
        self._columns.show_fields(plan.fields if plan else ())
        self._start = button(self.tr("Read the documents"), self._save, "primary")

        title = self.tr("Change the columns") if plan else self.tr("Make a table from documents")
        about = (
            self.tr("A column that you change is read again. Your corrections are kept.")
            if plan
            else self.tr("Each document gives one row. A cell is left empty where the document doesn't say.")
        )
        naming = row(
            column(label(self.tr("Table name"), "section"), self._name, gap=4),
            column(label(self.tr("Documents"), "section"), self._scope, gap=4),
            gap=12,
        )
        naming.setStretch(0, 1)
        naming.setStretch(1, 1)
        asking = [] if plan else [row(self._question, self._propose, grow=0)]
        footer = row(*self._links(), STRETCH, button(self.tr("Cancel"), self.cancelled.emit), self._start)
        heading = column(label(title, "title"), label(about, "muted"), gap=4)
        self.setLayout(
            column(heading, *asking, naming, self._columns, self._notices, footer, gap=14, grow=2 + len(asking))
        )

    def propose(self) -> None:
        def done(plan: Plan) -> None:
            self._set_busy(False)
            self._columns.show_fields(plan.fields)
            if not self._name.isModified():
                self._name.setText(plan.name)

        question, scope, workspace = (
            self._question.text(),
            self._scopes[self._scope.currentData()],
            self._session.workspace,
        )
        self._set_busy(True)
        self._notices.addWidget(working := Working(self.tr("Proposing columns")))
        self._left.connect(working.stop)
        self._session.watch(
            working,
            lambda job: workspace.extractions.propose(question, job, scope),
            done,
            self._fail,
            lambda: self._set_busy(False),
        )

    def leave(self) -> None:
        self._left.emit()

    def _save(self) -> None:
        plan = Plan(self._name.text(), self._columns.fields, self._scopes[self._scope.currentData()])
        renamed, is_new, workspace = self._columns.renamed, not self._plan, self._session.workspace

        def work(job: Job) -> Plan:
            return (
                workspace.extractions.create(plan, job) if is_new else workspace.extractions.change(plan, job, renamed)
            )

        self._set_busy(True)
        bridge = self._session.bridge
        bridge.run(self, work, lambda saved: self.saved.emit(saved.name), failed=self._fail)
        bridge.run(self._session, lambda job: None, lambda _: self._session.sources_edited())

    def _fail(self, failure: Failure) -> None:
        self._set_busy(False)
        self._notices.addWidget(Problem(failure))

    def _set_busy(self, is_busy: bool) -> None:
        clear(self._notices)
        for widget in (self._propose, self._start, self._columns):
            widget.setEnabled(not is_busy)

    def _title_of(self, scope: tuple[str, ...] | None) -> str:
        count = sum(len(source.documents) for source in self._session.sources if scope is None or source.name in scope)
        title = self.tr("All documents") if scope is None else ", ".join(scope)
        return f"{title} ({count:,})"

    def _links(self) -> list[QWidget]:
        names = [] if self._plan else [source.name for source in self._session.sources if source.kind == "extraction"]
        return [
            button(
                self.tr("Open {}").format(shortened(name, self, 120)), partial(self.opened.emit, name), "quiet", "table"
            )
            for name in names[-_MOST_LINKS:]
        ]
