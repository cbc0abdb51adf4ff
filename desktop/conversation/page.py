"""The open conversation: asking, and showing what was answered."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.choosing.chooser import ModelChooser, NoModel
from tallyroom.desktop.conversation.card import Card
from tallyroom.desktop.conversation.composer import Composer
from tallyroom.desktop.conversation.thread import Thread, centred, turn
from tallyroom.desktop.conversation.welcome import Welcome
from tallyroom.desktop.look.notices import Confirm, Working
from tallyroom.desktop.look.widgets import STRETCH, OneLine, button, caption, column, discard, row
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer, Choice
from tallyroom.engine.workspace import Conversation
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job

CARDS_AT_A_TIME = 6
SETTING = "window.conversation"
"""The open conversation's id, or 0 for a new one that has nothing in it yet."""


class ConversationPage(QFrame):
    glossary_wanted = Signal()

    def __init__(self, session: Session, models: ModelChooser) -> None:
        super().__init__()
        self.setProperty("look", "page")
        self._session, self._workspace, self._models = session, session.workspace, models
        self._conversation: int | None = None
        self._conversations: tuple[Conversation, ...] = ()
        self._unshown: list[Answer] = []
        self._working: Working | None = None
        self._unasked = ""
        self.cards: list[Card] = []

        self.welcome = Welcome(session)
        self.composer = Composer()
        self.standing = column(gap=10)
        """For what needs the person's attention, below the last answer."""
        self._turns = column(gap=24)
        self._earlier = button(self.tr("Show earlier answers"), self._show_earlier, "quiet")
        self._thread = Thread(column(self.welcome, self._earlier, self._turns, self.standing, STRETCH, gap=14))
        self._title = OneLine("", "muted")
        self._history = button(self.tr("Conversations"), None, "quiet", "down")
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self._history.setMenu(self._menu)
        self._new = button(self.tr("New conversation"), self.start_afresh, "quiet", "new")
        header = row(self._title, self._history, self._new, gap=4, margins=(24, 10, 16, 6), grow=0)
        self.setLayout(column(header, self._thread, centred(self.composer, (28, 4, 28, 18)), gap=0, grow=1))
        self.welcome.hide()
        self._earlier.hide()

        self.welcome.asked.connect(self.ask)
        self.composer.asked.connect(self.ask)
        models.released.connect(self._ask_what_waited)
        session.answers_changed.connect(self.open)

    def open(self, conversation: int | None = None) -> None:
        """Show that conversation or, with none, the one that was open last."""

        def read(job: Job) -> tuple[tuple[Conversation, ...], int | None, tuple[Answer, ...]]:
            if conversation is not None:
                self._workspace.set_setting(SETTING, conversation)
            known, wanted = self._workspace.conversations(), self._workspace.setting(SETTING, 0)
            if not any(each.id == wanted for each in known):
                return known, None, ()
            # Cards need these, and here their import does not hold up the window.
            for module in ("numpy", "tallyroom.engine.sql.explain.figures"):
                import_module(module)
            return known, wanted, self._workspace.answers(wanted)

        self._session.bridge.run(self, read, lambda found: self._show(*found), lane="records")

    def start_afresh(self) -> None:
        if not self._working:
            self._session.remember(SETTING, 0)
            self._show(self._conversations, None, ())
            self.composer.setFocus()

    def ask(self, question: str) -> None:
        if self._working:
            self.composer.offer(question)
            return

        def work(job: Job) -> Answer:
            job.check()
            if self._workspace.needs_model(question):
                self._models.require(job)
            if self._conversation is None:
                self._conversation = self._workspace.new_conversation().id
                self._workspace.set_setting(SETTING, self._conversation)
            return self._workspace.ask(question, self._conversation, job)

        self._answer(question, work, stopped=lambda: self.composer.offer(question))

    def stop(self) -> None:
        if self._working:
            self._working.stop()

    def show_notice(self, notice: QWidget) -> None:
        self.standing.addWidget(notice)
        self._thread.follow(notice)

    def _ask_what_waited(self) -> None:
        if self.composer.box.toPlainText() == self._unasked:
            self.composer.send()

    def _choose(self, answer: Answer, choice: Choice) -> None:
        self._answer(choice.question or answer.question, lambda job: self._workspace.choose(answer, choice, job))

    def _correct(self, card: Card, sql: str) -> None:
        answer = card.answer

        def work(job: Job) -> Answer:
            # A slip of the keyboard is shown at the editor, and leaves no failed answer in the conversation.
            trial = self._workspace.sql(sql, None, job)
            if trial.kind == "error":
                raise TallyroomError(trial.text, trial.details)
            return self._workspace.correct(answer, sql, job)

        def failed(failure: Failure) -> None:
            if card in self.cards:
                card.editor().show_failure(failure)
                self._thread.follow(card.editor())

        def done() -> None:
            if card in self.cards:
                card.editor().rest()

        self._answer(answer.question, work, done=done, failed=failed)

    def _answer(
        self,
        question: str,
        work: Callable[[Job], Answer],
        *,
        done: Callable[[], object] = lambda: None,
        failed: Callable[[Failure], object] | None = None,
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        if self._working:
            return
        working = Working(self.tr("Getting ready"))
        waiting = turn(question, working)
        self._turns.addWidget(waiting)
        self._set_working(working)
        self._thread.follow(waiting)

        def end() -> None:
            self._turns.removeWidget(waiting)
            discard(waiting)
            self._set_working(None)

        def answered(answer: Answer) -> None:
            if answer.id is None or all(card.answer.id != answer.id for card in self.cards):
                self._thread.follow(self._add(answer, len(self.cards)))
            end()
            done()
            self._session.teach()
            self._session.bridge.run(self, lambda job: self._workspace.conversations(), self._list, lane="records")

        def went_wrong(failure: Failure) -> None:
            if failed:
                end()
                failed(failure)
            elif isinstance(failure.error, NoModel):
                was_stopped()
                self._unasked = question
                self._models.offer_for_question()
            else:
                answered(Answer("error", failure.message, question, details=failure.details))

        def was_stopped() -> None:
            end()
            stopped()

        self._session.watch(working, work, answered, went_wrong, was_stopped)

    def _set_working(self, working: Working | None) -> None:
        self._working = working
        self.composer.set_busy(working is not None)
        self._new.setEnabled(not working)
        self._history.setEnabled(not working)
        self.welcome.setVisible(not working and not self.cards)

    def _show(self, known: tuple[Conversation, ...], conversation: int | None, answers: tuple[Answer, ...]) -> None:
        if not self._working:
            self._conversation = conversation
        while self.cards:
            old = self.cards.pop().parentWidget()
            assert old
            self._turns.removeWidget(old)
            discard(old)
        self._unshown = list(answers)
        self._show_earlier()
        self._set_working(self._working)
        self._list(known)
        if self.cards and (last := self.cards[-1].parentWidget()):
            self.composer.box.last_question = answers[-1].question
            self._thread.follow(last)

    def _show_earlier(self) -> None:
        """Cards are built a few at a time, so a long conversation opens as fast as a short one."""
        if self.cards and (first := self.cards[0].parentWidget()):
            self._thread.follow(first)
        for _ in range(min(CARDS_AT_A_TIME, len(self._unshown))):
            self._add(self._unshown.pop(), 0)
        self._earlier.setVisible(bool(self._unshown))

    def _add(self, answer: Answer, position: int) -> QWidget:
        card = Card(answer, self._session)
        card.chosen.connect(partial(self._choose, answer))
        card.corrected.connect(partial(self._correct, card))
        card.retried.connect(partial(self.ask, answer.question))
        card.model_wanted.connect(self._models.show_dialog)
        card.glossary_wanted.connect(self.glossary_wanted)
        added = turn(answer.question, card)
        self.cards.insert(position, card)
        self._turns.insertWidget(position, added)
        return added

    def _list(self, conversations: tuple[Conversation, ...]) -> None:
        self._conversations = tuple(each for each in conversations if each.title)
        self._title.setText(next((each.title for each in conversations if each.id == self._conversation), ""))
        self._history.setVisible(bool(self._conversations))

    def _fill_menu(self) -> None:
        self._menu.clear()
        for each in self._conversations:
            title = self.fontMetrics().elidedText(" ".join(each.title.split()), Qt.TextElideMode.ElideRight, 340)
            self._menu.addAction(f"{caption(title)}\t{each.updated.astimezone():%Y-%m-%d}", partial(self.open, each.id))
        if self._conversation is not None:
            self._menu.addSeparator()
            self._menu.addAction(self.tr("Delete this conversation…"), partial(self._delete, self._conversation))

    def _delete(self, conversation: int) -> None:
        def delete() -> None:
            work = self._workspace.delete_conversation
            self._session.bridge.run(self, lambda job: work(conversation), lambda _: self.open(), lane="records")

        text = self.tr("Its questions and answers are deleted. Your data and saved examples stay.")
        Confirm(self, self.tr("Delete this conversation?"), text, self.tr("Delete"), delete).open()
