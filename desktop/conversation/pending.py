"""A question whose answer is on its way: the stage, Stop, and whatever there is of the answer so far."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tallyroom.desktop.conversation.thread import turn
from tallyroom.desktop.look.notices import Working
from tallyroom.desktop.look.widgets import column, discard, panel
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer
from tallyroom.models.job import Progress

if TYPE_CHECKING:
    from tallyroom.desktop.cards.draft import Draft


class Pending(QWidget):
    def __init__(self, question: str, session: Session, *, queued: bool = False) -> None:
        super().__init__()
        self._session = session
        self._draft: Draft | None = None
        self.working = Working(self.tr("Waiting for the import to finish") if queued else self.tr("Getting ready"))
        self._layout = column(self.working, gap=10)
        self.setLayout(column(turn(question, panel(self._layout))))
        self.working.progressed.connect(self._show_draft)

    def _show_draft(self, progress: Progress) -> None:
        if not isinstance(progress.partial, Answer) or (self._draft and self._draft.continue_with(progress.partial)):
            return
        from tallyroom.desktop.cards.draft import Draft

        if self._draft:
            discard(self._draft)
        self._draft = Draft(progress.partial, self._session)
        self._layout.addWidget(self._draft)
