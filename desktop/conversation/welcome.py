"""What an empty conversation shows: the next thing to do."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from tallyroom.desktop import sample
from tallyroom.desktop.look.widgets import STRETCH, button, clear, column, label, option, picture, row
from tallyroom.desktop.session import Session


def _centred(text: str, look: str) -> QLabel:
    made = label(text, look)
    made.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    return made


class Welcome(QWidget):
    asked = Signal(str)
    files_wanted = Signal()
    sample_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._layout = column(gap=12, margins=(40, 56, 40, 16))
        self.setLayout(self._layout)
        session.sources_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        clear(self._layout)
        self._layout.addLayout(row(STRETCH, picture("tallyroom", 52), STRETCH))
        if self._session.sources:
            self._invite_a_question()
        else:
            self._invite_data()

    def _invite_data(self) -> None:
        self._layout.addWidget(_centred(self.tr("Ask your spreadsheets"), "hero"))
        text = self.tr(
            "Drop a spreadsheet, a database or a folder anywhere in this window.\n"
            "Your data and your questions stay on this computer."
        )
        self._layout.addWidget(_centred(text, "muted"))
        add = button(self.tr("Add your files"), self.files_wanted.emit, "primary")
        try_sample = button(self.tr("Try the sample data"), self.sample_wanted.emit)
        self._layout.addLayout(row(STRETCH, add, try_sample, STRETCH, gap=10, margins=(0, 14, 0, 0)))

    def _invite_a_question(self) -> None:
        self._layout.addWidget(_centred(self.tr("What would you like to know?"), "hero"))
        self._layout.addWidget(_centred(self.tr("Every answer shows how it was worked out."), "muted"))
        questions = (
            sample.QUESTIONS if sample.is_loaded(self._session.sources) else [self.tr("Which tables are there?")]
        )
        grid = QGridLayout()
        grid.setSpacing(10)
        grid.setContentsMargins(0, 14, 0, 0)
        for number, question in enumerate(questions):
            grid.addWidget(option(question, partial(self.asked.emit, question)), number // 2, number % 2)
            grid.setColumnStretch(number % 2, 1)
        self._layout.addLayout(grid if len(questions) > 1 else row(STRETCH, grid, STRETCH))
