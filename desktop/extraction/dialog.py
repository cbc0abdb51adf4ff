"""Makes a table from documents, or opens one that was made before."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from tallyroom.desktop.extraction.plan_page import PlanPage
from tallyroom.desktop.extraction.rows_page import RowsPage
from tallyroom.desktop.look.widgets import column, discard
from tallyroom.desktop.session import Session
from tallyroom.engine.extraction.plan import Plan


class ExtractionDialog(QDialog):
    ask_wanted = Signal(str)
    """The question with which the dialog was opened, once its table is there to answer it."""

    def __init__(self, session: Session, parent: QWidget, question: str = "", *, table: str = "") -> None:
        super().__init__(parent)
        self._session, self._question = session, question
        self._page: PlanPage | RowsPage | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("A table from documents"))
        self.resize(min(1040, parent.window().width() - 80), min(700, parent.window().height() - 80))
        self._layout = column(margins=(24, 20, 24, 18))
        self.setLayout(self._layout)
        self.finished.connect(self._leave)
        if table:
            self._show_rows(table)
        else:
            page = self._show_plan(None)
            if question:
                page.propose()

    def _show_plan(self, plan: Plan | None) -> PlanPage:
        page = PlanPage(self._session, self._question, plan)
        page.saved.connect(lambda name: self._show_rows(name).read())
        page.opened.connect(self._show_rows)
        page.cancelled.connect((lambda: self._show_rows(plan.name)) if plan else self.reject)
        self._turn_to(page)
        return page

    def _show_rows(self, name: str) -> RowsPage:
        page = RowsPage(self._session, name, has_question=bool(self._question))
        page.change_wanted.connect(self._show_plan)
        page.ask_wanted.connect(self._ask)
        page.closed.connect(self.reject)
        self._turn_to(page)
        return page

    def _turn_to(self, page: PlanPage | RowsPage) -> None:
        if self._page:
            self._leave()
            discard(self._page)
        self._page = page
        self._layout.addWidget(page)

    def _leave(self) -> None:
        if self._page:
            self._page.leave()

    def _ask(self) -> None:
        self.accept()
        self.ask_wanted.emit(self._question)
