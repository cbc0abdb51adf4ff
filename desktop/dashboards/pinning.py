"""The menu that pins an answer to a dashboard."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tallyroom.desktop.look.notices import NameDialog
from tallyroom.desktop.look.parts import shortened
from tallyroom.desktop.look.theme import icon
from tallyroom.desktop.look.widgets import caption
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer
from tallyroom.engine.reports.dashboards import Dashboard
from tallyroom.models.job import Job


class PinMenu(QMenu):
    def __init__(self, session: Session, answer: Answer, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._answer, self._window = session, answer, parent.window()
        self._pinned = self.tr("Pinned to {}")
        self._new = self.addAction(icon("plus"), self.tr("New dashboard…"), self._ask_name)
        session.bridge.run(self, lambda job: session.workspace.dashboards.all(), self._list, lane="records")

    def _list(self, dashboards: tuple[Dashboard, ...]) -> None:
        for dashboard in dashboards:
            pin = partial(_pin, self._session, self._answer, self._pinned, dashboard.id, dashboard.title)
            action = self.addAction(icon("dashboard"), caption(shortened(dashboard.title, self, 320)), pin)
            self.insertAction(self._new, action)
        if dashboards:
            self.insertSeparator(self._new)

    def _ask_name(self) -> None:
        # The menu is gone by the time that the dialog closes.
        pin = partial(_pin, self._session, self._answer, self._pinned, None)
        NameDialog(self._window, self.tr("New dashboard"), self.tr("My dashboard"), self.tr("Pin"), pin).open()


def _pin(session: Session, answer: Answer, done: str, dashboard: int | None, title: str) -> None:
    def work(job: Job) -> None:
        dashboards = session.workspace.dashboards
        dashboards.pin(dashboards.create(title).id if dashboard is None else dashboard, answer)

    session.bridge.run(session, work, lambda _: session.notify(done.format(title)), lane="records")
