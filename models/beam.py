"""Beam search for a model's likeliest replies."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tallyroom.models.interface import Reply, Search


class Option(NamedTuple):
    """A token that may come next."""

    token: int
    piece: bytes
    logprob: float
    ends: bool


Tokens = tuple[int, ...]
"""A reply so far."""
Follow = Callable[[Sequence[Tokens], Sequence[Tokens]], list[list[Option]]]
"""Gives what may come after each of the first replies. The second are those that it may have to go back to."""


@dataclass(frozen=True)
class _Draft:
    spelled: bytes = b""
    logprob: float = 0.0
    objection: float = 0.0
    tokens: Tokens = ()
    finished: bool = False

    @property
    def text(self) -> str:
        return self.spelled.decode(errors="ignore")

    @property
    def reply(self) -> Reply:
        return Reply(self.text.strip(), self.logprob)

    @property
    def score(self) -> float:
        return self.logprob - self.objection


def likeliest_replies(first: list[Option], follow: Follow, search: Search, *, leader_first: bool) -> list[Reply]:
    """Follow up to `search.width` replies at once from the prompt, whose next tokens are `first`.

    `leader_first` changes only the order of the work: the greedy reply is finished before its rivals are begun.
    """
    known: dict[Tokens, list[Option]] = {(): first}
    forks: list[Tokens] = []

    def options_after(replies: list[Tokens]) -> list[list[Option]]:
        if new := [reply for reply in replies if reply not in known]:
            known.update(zip(new, follow(new, forks), strict=True))
        return [known[reply] for reply in replies]

    def noting_forks(replies: list[Tokens]) -> list[list[Option]]:
        (options,) = options_after(replies)
        if len(options) > 1 and options[1].logprob >= options[0].logprob - search.margin:
            forks.extend(replies)
        return [options]

    if leader_first and search.width > 1 and _beam(noting_forks, replace(search, width=1)):
        search = replace(search, on_first=lambda reply: None)
    return _beam(options_after, search)


def _beam(options_after: Callable[[list[Tokens]], list[list[Option]]], search: Search) -> list[Reply]:
    alive = [_Draft()]
    finished: list[_Draft] = []
    handed_out = False
    for _ in range(search.max_tokens):
        drafts = _extend(alive, options_after([draft.tokens for draft in alive]), search)
        floor = max(draft.score for draft in [*drafts, *finished]) - search.margin
        alive = []
        for draft in drafts:
            # A finished reply keeps its place in the beam, unless this one is still ahead of it.
            if draft.score < floor or len(alive) + sum(f.score >= draft.score for f in finished) >= search.width:
                break
            if draft.finished:
                finished = _merge_alike([*finished, draft])
            else:
                alive.append(draft)
        if finished and not handed_out and (not alive or finished[0].score >= alive[0].score):
            handed_out = True
            search.on_first(finished[0].reply)
        if not alive:
            break
    return [draft.reply for draft in sorted(finished, key=lambda d: -d.logprob)]


def _extend(alive: list[_Draft], options: list[list[Option]], search: Search) -> list[_Draft]:
    drafts = []
    for draft, following in zip(alive, options, strict=True):
        for option in following:
            spelled = draft.spelled if option.ends else draft.spelled + option.piece
            text = spelled.decode(errors="ignore")
            finished = option.ends or search.is_complete(text)
            # The line break tells the caller that the last word will not grow.
            objection = search.objection(text + "\n" if finished else text)
            tokens = (*draft.tokens, option.token)
            drafts.append(_Draft(spelled, draft.logprob + option.logprob, objection, tokens, finished))
    return _merge_alike(drafts)


def _merge_alike(drafts: list[_Draft]) -> list[_Draft]:
    """Best first. Replies that differ only in case, spacing or a last stop pool their chances."""
    merged: dict[tuple[bytes, bool], _Draft] = {}
    for draft in sorted(drafts, key=lambda d: -d.score):
        key = (b"".join(draft.spelled.lower().split()).rstrip(b";."), draft.finished)
        if best := merged.get(key):
            merged[key] = replace(best, logprob=best.logprob + math.log1p(math.exp(draft.logprob - best.logprob)))
        else:
            merged[key] = draft
    return sorted(merged.values(), key=lambda d: -d.score)
