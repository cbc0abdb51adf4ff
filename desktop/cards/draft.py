"""What there is of an answer so far."""

from dataclasses import replace

from PySide6.QtWidgets import QFrame

from tallyroom.desktop.cards.citations import Citations
from tallyroom.desktop.look.parts import badge
from tallyroom.desktop.look.widgets import column, label
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer


class Draft(QFrame):
    """It is marked as unfinished, and offers nothing to act on."""

    def __init__(self, answer: Answer, session: Session) -> None:
        super().__init__()
        self.answer = answer
        self.setProperty("look", "draft")
        headings = {
            "chat": self.tr("Not from your data. Still writing."),
            "documents": self.tr("Still reading these passages"),
        }
        heading = headings.get(answer.kind, self.tr("A first reading, still being checked"))
        self._text = label("", "prose")
        layout = column(
            badge(self.tr("In progress") if answer.parts else heading, "clock"), self._text, margins=(20, 16, 20, 16)
        )
        self.setLayout(layout)
        if answer.reading and answer.kind != "chat":
            layout.addWidget(label(answer.reading, "muted"))
        for part in answer.parts:
            layout.addLayout(
                badge(part.title or part.question, *(("check", "good") if part.text else ("clock", "muted")))
            )
            if part.text:
                layout.addLayout(column(label(part.text, "muted"), margins=(22, 0, 0, 0)))
        if answer.citations:
            layout.addWidget(Citations(session, answer.citations))
        self.continue_with(answer)

    def continue_with(self, answer: Answer) -> bool:
        """False if more than the words have changed, which takes a new draft."""
        if replace(answer, text="") != replace(self.answer, text=""):
            return False
        self._text.setText(answer.text)
        self._text.setVisible(bool(answer.text))
        return True
