"""Embeds the documents' passages in the background. Questions are answered meanwhile."""

from PySide6.QtCore import QObject

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.notices import Problem, Working
from tallyroom.desktop.look.widgets import button
from tallyroom.desktop.session import Session
from tallyroom.models.job import Job


class Indexing(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._running = self._again = False
        session.sources_changed.connect(self.start)

    def start(self) -> None:
        if self._running:
            self._again = True
        elif any(source.documents for source in self._session.sources):
            self._running, self._again = True, False
            self._session.bridge.run(self, self._is_due, self._embed, failed=self._ended, lane="indexing")

    def _is_due(self, job: Job) -> bool:
        library = self._session.workspace.library
        library.sync(job)
        return library.by_meaning and library.pending > 0

    def _embed(self, due: bool) -> None:
        if not due:
            self._ended()
            return
        working = Working(self.tr("You can ask meanwhile"), self.tr("Indexing documents"), "source")
        self._session.activity_started.emit(working)
        embed = self._session.workspace.library.embed
        self._session.watch(working, embed, lambda _: self._ended(), self._ended, self._ended, lane="indexing")

    def _ended(self, failure: Failure | None = None) -> None:
        self._running = False
        if self._again:
            self.start()
        elif failure:
            again = button(self.tr("Try again"), self.start)
            problem = Problem(failure, again, title=self.tr("For now, documents are searched by their words alone"))
            again.clicked.connect(problem.deleteLater)
            self._session.notice_raised.emit(problem)
