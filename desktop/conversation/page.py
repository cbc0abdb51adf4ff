"""The open conversation: asking, and showing what was answered."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.cards.steps import Requests, Step
from tallyroom.desktop.choosing.chooser import ModelChooser, NoModel
from tallyroom.desktop.conversation.arrivals import Arrivals
from tallyroom.desktop.conversation.composer import Composer
from tallyroom.desktop.conversation.managing import ConversationActions
from tallyroom.desktop.conversation.pending import Pending
from tallyroom.desktop.conversation.thread import Thread, centred
from tallyroom.desktop.conversation.turns import Turns
from tallyroom.desktop.conversation.welcome import Welcome
from tallyroom.desktop.look.notices import announce
from tallyroom.desktop.look.parts import icon_button, with_menu
from tallyroom.desktop.look.widgets import STRETCH, OneLine, column, discard, panel, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.importer import Importer
from tallyroom.desktop.warming import load_cards
from tallyroom.engine.answer import Answer, Choice, Route
from tallyroom.engine.tables.records import Source
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.desktop.cards.card import Card

SETTING = "window.conversation"
"""The open conversation's id, or 0 for a new one that has nothing in it yet."""


@dataclass
class _Open:
    """A conversation gets its id with its first question, by when the person may be looking at another."""

    id: int | None = None


class ConversationPage(QFrame):
    opened = Signal()

    def __init__(self, session: Session, models: ModelChooser, importer: Importer) -> None:
        super().__init__()
        self.setProperty("look", "page")
        self._session, self._workspace, self._models = session, session.workspace, models
        self._importer = importer
        self._open = _Open()
        self._pending: tuple[_Open, Pending] | None = None
        self._unasked = ""

        self.requests = Requests(self)
        self.managing = ConversationActions(session, self)
        self.welcome = Welcome(session, models, importer)
        self.arrivals = Arrivals(session)
        self.composer = Composer(session)
        self.standing = column(self.arrivals, gap=10)
        """For what needs the person's attention, below the last answer."""
        self._turns = Turns(session, self.requests)
        self._thread = Thread(column(self.welcome, self._turns, self.standing, STRETCH, gap=14))
        self._title = OneLine("", "muted", keep_end=False)
        self._menu = icon_button(self.tr("Actions for this conversation"), "more")
        with_menu(self._menu, lambda menu: self.managing.fill(menu, self.conversation))
        header = panel(row(self._title, self._menu, margins=(24, 4, 14, 0), grow=0))
        header.setFixedHeight(40)
        edge = panel(row(), "rule")
        edge.setParent(header)
        edge.setGeometry(0, 39, 10_000, 1)
        edge.hide()
        self._thread.verticalScrollBar().valueChanged.connect(lambda value: edge.setVisible(value > 0))
        self.setLayout(column(header, self._thread, centred(self.composer, (28, 4, 28, 16)), gap=0, grow=1))
        self.setFocusProxy(self.composer)
        for each in (self.welcome, self._turns, self._menu):
            each.hide()
        with_menu(self.composer.add, importer.fill_menu)

        self.welcome.chosen.connect(self.take_suggestion)
        self.arrivals.chosen.connect(self.take_suggestion)
        self.composer.asked.connect(self.ask)
        self.composer.stop_asked.connect(self.stop)
        self.requests.step.connect(self.take)
        self.requests.question.connect(self.ask)
        self.requests.model.connect(models.show_dialog)
        self.requests.reroute.connect(self._reroute)
        self._thread.top_reached.connect(self._turns.show_earlier)
        self._turns.attention_wanted.connect(self._thread.follow)
        self.managing.deleting.connect(self._leave)
        importer.added.connect(self._announce)
        models.released.connect(self._ask_what_waited)
        session.answers_changed.connect(self.open)
        session.conversations_changed.connect(self._name)

    @property
    def conversation(self) -> int | None:
        return self._open.id

    @property
    def cards(self) -> "list[Card]":
        return self._turns.cards

    def start(self) -> None:
        if not self._workspace.setting(SETTING, 0):
            self._show_state()  # the welcome needs nothing that is still being imported
        self.open()

    def open(self, conversation: int | None = None) -> None:
        """Show that conversation or, with none, the one that was open last."""

        def read(job: Job) -> tuple[int | None, tuple[Answer, ...]]:
            if conversation is not None:
                self._workspace.set_setting(SETTING, conversation)
            wanted = self._workspace.setting(SETTING, 0)
            if not any(each.id == wanted for each in self._workspace.conversations()):
                return None, ()
            load_cards()
            return wanted, self._turns.latest_of(wanted)

        def show(found: tuple[int | None, tuple[Answer, ...]]) -> None:
            # A first question may have been asked while this was being read.
            just_begun = self._pending and self._pending[0] is self._open and not self.cards
            if conversation is not None or not just_begun:
                self._show(*found)

        self._session.bridge.run(self, read, show, lane="records")
        self._session.edit_conversations()

    def start_afresh(self) -> None:
        self._session.remember(SETTING, 0)
        self._show(None, ())
        self.composer.setFocus()

    def ask(self, question: str) -> None:
        if self._pending:
            self.composer.offer(question)
            return
        here, scope = self._open, self.composer.scope
        self._models.give_way()

        def work(job: Job) -> Answer:
            if self._workspace.needs_model(question):
                self._models.require(job)
            return self._workspace.ask(question, self._id_of(here), job, scope=scope)

        self.take(Step(question, work, stopped=lambda: self.composer.offer(question)))

    def take_suggestion(self, choice: Choice) -> None:
        here, asked = self._open, Answer("table", "", choice.label)
        if choice.sql:
            self.take(
                Step(
                    choice.label, lambda job: self._workspace.choose(asked, choice, job, conversation=self._id_of(here))
                )
            )
        else:
            self.ask(choice.label)

    def take(self, step: Step) -> None:
        if self._pending:
            self._session.notify(self.tr("An answer is on its way. Wait for it, or stop it first."))
            return
        here, pending = self._open, Pending(step.question, self._session, queued=self._importer.busy)
        self._pending = here, pending
        self.arrivals.dismiss()
        self._turns.listing.addWidget(pending)
        self._show_state()
        self._thread.follow(pending)

        def work(job: Job) -> Answer:
            job.check()
            if step.needs_model:
                self._models.require(job)
            load_cards()
            return step.work(job)

        def end(then: Callable[[], object]) -> None:
            self._turns.listing.removeWidget(pending)
            discard(pending)
            self._pending = None
            self._show_state()
            then()

        def answered(answer: Answer) -> None:
            if here is not self._open:
                self._session.notify(self.tr("An answer has arrived in another conversation"))
            elif answer.id is None or all(card.answer.id != answer.id for card in self.cards):
                self._turns.append(here.id, answer)
                announce(self, answer.text)
            end(step.done)
            self._session.teach()
            self._session.edit_conversations()

        def went_wrong(failure: Failure) -> None:
            if step.failed:
                end(partial(step.failed, failure))
            elif isinstance(failure.error, NoModel):
                end(step.stopped)
                self._unasked = step.question
                self._models.offer_for_question()
            else:
                answered(Answer("error", failure.message, step.question, details=failure.details))

        self._session.watch(pending.working, work, answered, went_wrong, partial(end, step.stopped))

    def stop(self) -> None:
        if self._pending:
            self._pending[1].working.stop()

    def show_notice(self, notice: QWidget) -> None:
        if self.standing.indexOf(notice) < 0:
            self.standing.addWidget(notice)
        self._thread.follow(notice)

    def _id_of(self, conversation: _Open) -> int:
        """Off the UI thread."""
        if conversation.id is None:
            conversation.id = self._workspace.new_conversation().id
            if conversation is self._open:
                self._workspace.set_setting(SETTING, conversation.id)
        return conversation.id

    def _reroute(self, answer: Answer, route: Route) -> None:
        work = partial(self._workspace.reroute, answer, route, scope=self.composer.scope)
        self.take(Step(answer.question, work, needs_model=route not in ("workspace", "report")))

    def _ask_what_waited(self) -> None:
        if self.composer.box.toPlainText() == self._unasked:
            self.composer.send()

    def _announce(self, source: Source) -> None:
        self.arrivals.add(source, suggest=self.welcome.isHidden())
        if self.welcome.isHidden() and not self._pending:
            self._thread.follow(self.arrivals)

    def _leave(self, conversation: int) -> None:
        if self._pending and self._pending[0].id == conversation:
            self.stop()
        if conversation == self.conversation:
            self.start_afresh()

    def _show(self, conversation: int | None, answers: tuple[Answer, ...]) -> None:
        waiting = self._pending[0] if self._pending else None
        if waiting and conversation is not None and waiting.id == conversation:
            self._open = waiting
        else:
            self._open = _Open(conversation)
        if answers:
            self.arrivals.dismiss()
        self.composer.box.remember([each.question for each in answers])
        self._turns.replace(conversation, answers)
        self._show_state()
        self._name()
        self.opened.emit()

    def _show_state(self) -> None:
        waits_here = bool(self._pending and self._pending[0] is self._open)
        if self._pending:
            self._pending[1].setVisible(waits_here)
        self.composer.set_busy(bool(self._pending))
        self._turns.setVisible(waits_here or bool(self.cards))
        self.welcome.setVisible(self._turns.isHidden())

    def _name(self) -> None:
        title = next((each.title for each in self._session.conversations if each.id == self.conversation), "")
        self._title.setText(title)
        self._menu.setVisible(bool(title))
