"""What a beam does, from a server that can only continue a text greedily and say what else it considered."""

import contextlib
import heapq
import math
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import NamedTuple

from tallyroom.models.interface import Reply, Search


class Token(NamedTuple):
    text: str | None
    """None for the end of the reply."""
    logprob: float


class Step(NamedTuple):
    chosen: Token
    others: tuple[Token, ...] = ()


Continue = Callable[[str, int], Generator[Step, None, None]]
"""The greedy steps after a reply's start, up to a number of tokens."""

_REQUESTS_PER_REPLY = 2
"""Bounds the time spent on branches that are abandoned."""


@dataclass(frozen=True, order=True)
class _Draft:
    cost: float = 0.0
    """Objection minus logprob, so that a heap gives the best first."""
    text: str = field(default="", compare=False)
    logprob: float = field(default=0.0, compare=False)
    tokens: int = field(default=0, compare=False)
    finished: bool = field(default=False, compare=False)

    @property
    def gist(self) -> tuple[str, bool]:
        """Equal for drafts that differ only in white space, case or a last stop."""
        squeezed = "".join(self.text.lower().split())
        return squeezed.rstrip(";.") if self.finished else squeezed, self.finished


def likeliest_replies(continue_from: Continue, search: Search) -> list[Reply]:
    """The greedy reply, then the best deviations from any reply so far. A sure model costs one request."""
    return _Explorer(continue_from, search).replies()


class _Explorer:
    def __init__(self, continue_from: Continue, search: Search) -> None:
        self._continue_from, self._search = continue_from, search
        self._deviations = [_Draft()]
        self._visited: set[tuple[str, bool]] = set()
        self._finished: list[_Draft] = []
        self._cost_limit = math.inf

    def replies(self) -> list[Reply]:
        requests_left = _REQUESTS_PER_REPLY * self._search.width
        while self._deviations and requests_left and len(self._finished) < self._search.width:
            draft = heapq.heappop(self._deviations)
            if not self._visit(draft):
                continue
            if not draft.finished:
                requests_left -= 1
                self._follow(draft)
        kept = [draft for draft in self._finished if draft.cost <= self._cost_limit]
        return [Reply(draft.text.strip(), draft.logprob) for draft in sorted(kept, key=lambda draft: -draft.logprob)]

    def _visit(self, draft: _Draft) -> bool:
        """False for a draft that is out of the margin, or says what another has said."""
        if draft.cost > self._cost_limit or draft.gist in self._visited:
            return False
        self._visited.add(draft.gist)
        if draft.finished:
            if not self._finished:
                self._search.on_first(Reply(draft.text.strip(), draft.logprob))
            self._finished.append(draft)
            self._cost_limit = min(self._cost_limit, draft.cost + self._search.margin)
        return True

    def _follow(self, draft: _Draft) -> None:
        if draft.tokens >= self._search.max_tokens:
            return
        with contextlib.closing(self._continue_from(draft.text, self._search.max_tokens - draft.tokens)) as steps:
            for step in steps:
                for other in step.others:
                    if other.logprob >= step.chosen.logprob - self._search.margin:
                        heapq.heappush(self._deviations, self._extended(draft, other))
                before, draft = draft, self._extended(draft, step.chosen)
                if (draft.gist != before.gist and not self._visit(draft)) or draft.finished:
                    return

    def _extended(self, draft: _Draft, token: Token) -> _Draft:
        text, logprob = draft.text + (token.text or ""), draft.logprob + token.logprob
        finished = token.text is None or self._search.is_complete(text)
        # The line break tells the caller that the last word will not grow.
        objection = self._search.objection(text + "\n" if finished else text)
        return _Draft(objection - logprob, text, logprob, draft.tokens + 1, finished)
