"""Puts passages in order for a question, from the evidence of words and of meaning."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from numpy.typing import NDArray

from tallyroom.engine.documents.document import Document
from tallyroom.engine.documents.index import Index, context_of, names_of
from tallyroom.engine.documents.passages import Passage, sentences_of
from tallyroom.engine.documents.words import Scores, Weights, as_said, coverage, terms_of
from tallyroom.models.embedder import Vectors

_CANDIDATES = 20
_DOCUMENT, _SENTENCE, _MEANING = 0.5, 1.0, 1.8
"""What each counts for beside the passage's own words."""
_CLEAR_COVERAGE, _CLEAR_LEAD = 0.55, 0.4


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float
    coverage: float
    """From 0 to 1: how much of the question is in the passage, its headings and its document's name."""
    meaning: float | None = None
    """Its cosine to the question, where the embedder had a say."""


@dataclass(frozen=True)
class Match:
    """How well the documents cover a question. Each share is from 0 to 1, and rare words count for more."""

    coverage: float = 0.0
    """The share of the question that is in the best passage."""
    known: float = 0.0
    """The share that is anywhere in the documents."""
    missing: tuple[str, ...] = ()
    """The question's words that no document has."""
    title: float = 0.0
    """The share of `document`'s title or file name that the question says."""
    document: Document | None = None


class Ranking:
    """The ranking of one question against one state of an index."""

    def __init__(self, index: Index, question: str, allowed: NDArray[np.bool_], count: int, earlier: str = "") -> None:
        self._index, self._question, self._allowed = index, question, allowed
        self._count = count
        self.weights: Weights = index.words.weights(question, earlier)
        own, document = index.words.scores(self.weights)
        self._scores = own + _DOCUMENT * document
        self._rows = _highest(self._scores * (allowed & (own > 0)), count)

    def by_words(self) -> list[Hit]:
        return _in_order(self._hits(self._rows))

    def with_meaning(self, query: Vectors) -> list[Hit]:
        ids, vectors = self._index.ids, self._index.vectors
        nearest = vectors.nearest(query, self._count, None if self._allowed.all() else ids[self._allowed])
        rows = list(dict.fromkeys([*self._rows, *ids.searchsorted(nearest).tolist()]))
        likeness = vectors.likeness(query, ids[rows].tolist())
        # One that is not embedded yet should neither gain nor lose by that.
        usual = median(likeness.values()) if likeness else 0.0
        return _in_order(
            [
                replace(hit, score=hit.score + _MEANING * likeness.get(each, usual), meaning=likeness.get(each))
                for hit, each in zip(self._hits(rows), ids[rows].tolist(), strict=True)
            ]
        )

    def match(self) -> Match:
        missing = self._index.words.missing(self.weights, self._allowed)
        passages = self._index.passages(self._index.ids[self._rows].tolist())
        asked = set(terms_of(self._question))
        named = {passage.document: naming(asked, passage.document) for passage in passages}
        document = max(named, key=named.__getitem__, default=None)
        return Match(
            max((self._coverage(passage) for passage in passages), default=0.0),
            sum(weight for term, weight in self.weights.items() if term not in missing),
            as_said(missing, self._question),
            named[document] if document else 0.0,
            document,
        )

    def _hits(self, rows: Sequence[int]) -> list[Hit]:
        hits = []
        for row, passage in zip(rows, self._index.passages(self._index.ids[list(rows)].tolist()), strict=True):
            sentences = [set(terms_of(sentence)) & self.weights.keys() for sentence in sentences_of(passage.text)]
            context = set(terms_of(context_of(passage))) & self.weights.keys()
            # Words that stand together in one sentence mean more than the same words spread about.
            closest = max((sum(self.weights[term] for term in each | context) for each in sentences), default=0.0)
            covered = sum(self.weights[term] for term in context.union(*sentences))
            hits.append(Hit(passage, float(self._scores[row]) + _SENTENCE * closest, covered))
        return hits

    def _coverage(self, passage: Passage) -> float:
        return coverage(self.weights, f"{context_of(passage)}\n{passage.text}")


def candidates_for(limit: int) -> int:
    return max(_CANDIDATES, 2 * limit)


def is_clear(hits: Sequence[Hit]) -> bool:
    """Whether the words alone put one passage so far ahead that meaning is not asked."""
    runner_up = hits[1].score if len(hits) > 1 else 0.0
    return bool(hits) and hits[0].coverage >= _CLEAR_COVERAGE and hits[0].score - runner_up >= _CLEAR_LEAD


def naming(asked: Collection[str], document: Document) -> float:
    """From 0 to 1: how much of the document's title or file name is among the terms."""
    names = [terms for name in names_of(document) if (terms := set(terms_of(name)))]
    return max((sum(term in asked for term in terms) / len(terms) for terms in names), default=0.0)


def _highest(scores: Scores, count: int) -> list[int]:
    rows = np.flatnonzero(scores)
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    highest: list[int] = rows[np.argsort(-scores[rows], kind="stable")[:count]].tolist()
    return highest


def _in_order(hits: list[Hit]) -> list[Hit]:
    """Best first. Of passages that say the same, as in two copies of a file, only one is kept."""
    kept: dict[tuple[str, str], Hit] = {}
    for hit in sorted(hits, key=lambda hit: -hit.score):
        kept.setdefault((hit.passage.heading, hit.passage.text), hit)
    return list(kept.values())
