"""Where the data is kept, what the model was sent, every connection made, and the way to delete it all."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from tallyroom.desktop.cards.behind import PromptsDialog
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.notices import Confirm
from tallyroom.desktop.look.parts import Glyph, page_heading, shortened
from tallyroom.desktop.look.widgets import (
    STRETCH,
    OneLine,
    button,
    choice_box,
    clear,
    column,
    label,
    panel,
    row,
    scrolling,
)
from tallyroom.desktop.results.grid import Grid
from tallyroom.desktop.session import Session
from tallyroom.desktop.shell.workspaces import name_of
from tallyroom.engine.answer import Answer
from tallyroom.models.connection_log import Connection, connections
from tallyroom.models.home import home_folder


class PrivacyPage(QWidget):
    deletion_confirmed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._workspace = session, session.workspace
        self._log, self._sent = column(), column()
        places = column(
            self._place(
                self.tr("This workspace: copies of your data, conversations, the glossary"), self._workspace.folder
            ),
            self._place(
                self.tr("For all workspaces: models, tools, preferences, the list of connections"), home_folder()
            ),
        )
        warning = self.tr(
            "Deletes this workspace's data, conversations, dashboards, glossary and examples, "
            "and the list of connections. "
            "Your own files, your models and other workspaces stay."
        )
        deleting = row(
            label(warning, "muted"), button(self.tr("Delete everything…"), self._confirm, "danger"), gap=20, grow=0
        )
        sections = column(
            self._section("folder", self.tr("Where it is stored"), places),
            self._section("globe", self.tr("Every connection that Tallyroom has made"), self._log),
            self._section("model", self.tr("What the model was sent"), self._sent),
            self._section("trash", self.tr("Delete everything"), deleting),
            STRETCH,
            gap=12,
            margins=(0, 0, 4, 0),
        )
        about = self.tr("Nothing leaves this computer unless you order it. There is no account and no tracking.")
        self.setLayout(
            column(
                page_heading(self.tr("Privacy"), about), scrolling(sections), gap=16, margins=(28, 20, 24, 12), grow=1
            )
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._session.bridge.run(self, lambda job: connections(), self._show_log, lane="records")
        clear(self._sent)
        self._sent.addWidget(
            label(self.tr("The exact text, for any answer. It is also in each card's ⋯ menu."), "muted")
        )
        if known := self._session.conversations:
            titles = {f"{at}. {shortened(each.title, self, 260)}": each.id for at, each in enumerate(known, 1)}
            self._conversation = choice_box(self.tr("Conversation"), titles)
            self._answers = column()
            self._conversation.activated.connect(self._list_answers)
            self._sent.addLayout(row(self._conversation, self._answers, grow=1))
            self._conversation.setFixedWidth(340)
            self._list_answers()

    def _section(self, image: str, title: str, content: QLayout) -> QWidget:
        heading = row(Glyph(image, 18, "good"), label(title, "subtitle"), grow=1)
        return panel(column(heading, content, gap=10, margins=(20, 16, 20, 16)), "card")

    def _place(self, about: str, folder: Path) -> QLayout:
        show = button(self.tr("Show"), partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder)), "quiet", "folder")
        return row(column(label(about, "small"), OneLine(str(folder)), gap=1), show, grow=0)

    def _show_log(self, made: tuple[Connection, ...]) -> None:
        clear(self._log)
        if not made:
            self._log.addWidget(label(self.tr("None so far."), "muted"))
            return
        rows = [
            (f"{each.time.astimezone():%Y-%m-%d %H:%M:%S}", translated(each.purpose), each.address) for each in made
        ]
        grid = Grid([self.tr("When"), self.tr("Why"), self.tr("Address")], rows)
        grid.setAccessibleName(self.tr("Connections"))
        grid.limit_height(6)
        self._log.addWidget(grid)
        self._log.addWidget(label(self.tr("An address that begins with 127. or localhost is this computer."), "small"))

    def _list_answers(self) -> None:
        conversation = self._conversation.currentData()
        self._session.bridge.run(
            self._conversation, lambda job: self._workspace.answers(conversation), self._offer, lane="records"
        )

    def _offer(self, answers: tuple[Answer, ...]) -> None:
        clear(self._answers)
        questions = {f"{at + 1}. {(each.question or each.text)[:120]}": at for at, each in enumerate(answers)}
        which = choice_box(self.tr("Question"), questions, len(answers) - 1)
        show = button(
            self.tr("Show the text"),
            lambda: PromptsDialog(self._session, answers[which.currentData()], self.window()).open(),
        )
        which.setMinimumContentsLength(6)
        show.setEnabled(bool(answers))
        self._answers.addLayout(row(which, show, grow=0))

    def _confirm(self) -> None:
        title = self.tr("Delete everything in “{}”?").format(name_of(self._workspace.folder))
        text = self.tr("All of its data, conversations, dashboards, glossary and examples go. This can't be undone.")
        Confirm(
            self.window(), title, text, self.tr("Delete everything"), self.deletion_confirmed.emit, danger=True
        ).open()
