"""A conversation's cards. They are built a few at a time, so a long conversation opens as fast as a short one."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.cards.steps import Requests
from tallyroom.desktop.conversation.thread import turn
from tallyroom.desktop.look.widgets import button, column, discard
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer

if TYPE_CHECKING:
    from tallyroom.desktop.cards.card import Card

CARDS_AT_A_TIME = 6
ANSWERS_AT_A_TIME = 25
MOST_CARDS = 20
"""Each takes about a megabyte, and slows the layout."""


class Turns(QWidget):
    attention_wanted = Signal(QWidget)
    """The turn to keep in view."""

    def __init__(self, session: Session, requests: Requests) -> None:
        super().__init__()
        self._session, self._requests = session, requests
        self.cards: list[Card] = []
        self._conversation = 0
        self._unshown: list[Answer] = []
        self._to_show = 0
        self.listing = column(gap=24)
        """The answer that is on its way goes at its end."""
        self._earlier = button(self.tr("Show earlier answers"), self.show_earlier, "quiet")
        self.setLayout(column(self._earlier, self.listing, gap=14))
        self._earlier.hide()

    def latest_of(self, conversation: int, before: int | None = None) -> tuple[Answer, ...]:
        """Off the UI thread."""
        return self._session.workspace.answers(conversation, last=ANSWERS_AT_A_TIME, before=before)

    def replace(self, conversation: int | None, answers: tuple[Answer, ...]) -> None:
        while self.cards:
            self._remove(-1)
        self._conversation, self._unshown, self._to_show = conversation or 0, list(answers), 0
        self.show_earlier()

    def append(self, conversation: int | None, answer: Answer) -> None:
        self._conversation = conversation or 0
        self.attention_wanted.emit(self._add(answer, len(self.cards)))
        self._put_oldest_away()

    def show_earlier(self) -> None:
        if self._to_show:
            return
        if self._unshown and self.cards:
            self.attention_wanted.emit(self.cards[0].parentWidget())
        self._to_show = CARDS_AT_A_TIME
        self._show_one_more(self._unshown)

    def _show_one_more(self, unshown: list[Answer]) -> None:
        if unshown is not self._unshown:
            return
        if unshown:
            added = self._add(unshown.pop(), 0)
            if len(self.cards) == 1:
                self.attention_wanted.emit(added)
        self._to_show = self._to_show - 1 if unshown else 0
        self._earlier.setVisible(bool(unshown))
        if len(unshown) == 1:
            self._read_earlier(unshown)
        elif self._to_show:
            self._session.bridge.later(self, partial(self._show_one_more, unshown))

    def _read_earlier(self, unshown: list[Answer]) -> None:
        to_show, self._to_show = self._to_show, 1

        def arrived(earlier: tuple[Answer, ...]) -> None:
            if unshown is self._unshown:
                unshown[:0], self._to_show = earlier, to_show
                if to_show:
                    self._show_one_more(unshown)

        read = partial(self.latest_of, self._conversation, unshown[0].id)
        self._session.bridge.run(self, lambda job: read(), arrived, lane="records")

    def _add(self, answer: Answer, position: int) -> QWidget:
        from tallyroom.desktop.cards.card import Card

        card = Card(answer, self._session, self._requests)
        # The outcome of a change follows a click, and not the question once more.
        added = turn("" if (answer.route, answer.kind) == ("change", "chat") else answer.question, card)
        self.cards.insert(position, card)
        self.listing.insertWidget(position, added)
        return added

    def _remove(self, position: int) -> None:
        old = self.cards.pop(position).parentWidget()
        assert old
        self.listing.removeWidget(old)
        discard(old)

    def _put_oldest_away(self) -> None:
        """They come back on scrolling up, as in a conversation that has just been opened."""
        while len(self.cards) > MOST_CARDS and not self._to_show:
            if (oldest := self.cards[0].answer).id is not None:
                self._unshown[:] = [*self._unshown, oldest][-ANSWERS_AT_A_TIME:]
                self._earlier.show()
            self._remove(0)
