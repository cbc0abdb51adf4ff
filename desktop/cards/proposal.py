"""The decision on a proposed change to the data, and its undoing."""

from functools import partial

from PySide6.QtWidgets import QFrame

from tallyroom.desktop.cards.steps import Requests, Step
from tallyroom.desktop.look.parts import Glyph
from tallyroom.desktop.look.widgets import button, clear, label, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.changes_page import undo
from tallyroom.engine.answer import Answer
from tallyroom.engine.tables.records import Change


class Proposal(QFrame):
    def __init__(self, answer: Answer, session: Session, requests: Requests) -> None:
        super().__init__()
        self._answer, self._session, self._requests = answer, session, requests
        self.setProperty("look", "inset")
        self._layout = row(margins=(12, 8, 8, 8))
        self.setLayout(self._layout)
        session.sources_changed.connect(self._look_up)
        self._look_up()

    def _look_up(self) -> None:
        workspace, answer = self._session.workspace, self._answer
        self._session.bridge.run(self, lambda job: workspace.changes.applied(answer), self._show, lane="records")

    def _show(self, made: Change | None) -> None:
        clear(self._layout)
        if made:
            text = self.tr("This change is in force, also after a refresh. Your own file is as it was.")
            action = button(self.tr("Undo"), partial(undo, self._session, made), image="undo")
        else:
            text = self.tr("Nothing has changed yet.")
            work = partial(self._session.workspace.apply_change, self._answer)
            step = Step("", work, done=self._session.sources_edited)
            action = button(self.tr("Apply the change"), partial(self._requests.step.emit, step), "primary")
        self._layout.addWidget(Glyph("check" if made else "info", 18, "good" if made else "muted"))
        self._layout.addWidget(label(text, "muted"), 1)
        self._layout.addWidget(action)
