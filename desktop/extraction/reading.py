"""Reads a table's documents in the background. It goes on when the dialog is closed, with its Stop in the sidebar."""

from PySide6.QtCore import QObject, Signal

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.notices import Problem, Working
from tallyroom.desktop.session import Session


class Reading(QObject):
    ended = Signal(object)
    """The Failure, or None."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self._session, self.name = session, name
        self.is_watched = False
        """A dialog is open that will show a failure itself."""
        self.working = Working(self.tr("Waiting"), name, "source")
        session.activity_started.emit(self.working)
        workspace = session.workspace
        session.watch(
            self.working,
            lambda job: workspace.extractions.run(name, job),
            lambda _: self._end(None),
            self._end,
            lambda: self._end(None),
            lane="extraction",
        )

    def _end(self, failure: Failure | None) -> None:
        self.setParent(None)
        self._session.sources_edited()
        if failure and not self.is_watched and any(source.name == self.name for source in self._session.sources):
            self._session.notice_raised.emit(Problem(failure, title=self.tr("{} was not finished").format(self.name)))
        self.ended.emit(failure)
        self.deleteLater()


def reading_of(session: Session, name: str) -> Reading | None:
    return next((reading for reading in session.findChildren(Reading) if reading.name == name), None)


def read_waiting(session: Session) -> None:
    """Give new or changed documents their rows, in every table that was made from documents."""
    for source in session.sources:
        if source.kind == "extraction" and source.details["waiting"] and not reading_of(session, source.name):
            Reading(session, source.name)
