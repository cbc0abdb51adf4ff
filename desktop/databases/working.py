"""A dialog that does its slow work in place, and stays open if that fails."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from tallyroom.desktop.bridge import Failure, Lane
from tallyroom.desktop.look.notices import Problem, Working
from tallyroom.desktop.look.widgets import clear, column
from tallyroom.desktop.session import Session
from tallyroom.models.job import Job

T = TypeVar("T")


class WorkingDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.session = session
        self.status = column()
        self.controls: list[QWidget] = []
        """Out of use while the work goes on."""
        self._working: Working | None = None
        self._is_closing = False

    def perform(self, stage: str, work: Callable[[Job], T], done: Callable[[T], object], lane: Lane = "data") -> None:
        def succeeded(result: T) -> None:
            self._set_working(None)
            done(result)

        def failed(failure: Failure) -> None:
            self._set_working(None)
            self.show_problem(failure)

        working = Working(stage)
        self._set_working(working)
        self.status.addWidget(working)
        self.session.watch(working, work, succeeded, failed, lambda: self._set_working(None), lane)

    def show_problem(self, failure: Failure) -> None:
        clear(self.status)
        self.status.addWidget(Problem(failure))

    def reject(self) -> None:
        """Work is stopped first. If it was too far on for that, its outcome must still reach the window."""
        if self._working:
            self._is_closing = True
            self._working.stop()
        else:
            super().reject()

    def _set_working(self, working: Working | None) -> None:
        clear(self.status)
        self._working = working
        for control in self.controls:
            control.setEnabled(working is None)
        if self._is_closing and not working:
            super().reject()
