"""Judges how well a query fits a question. One pass of the network serves every candidate."""

import math
from collections.abc import Collection, Iterable
from functools import cache, cached_property
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from tallyroom.engine.sql.link.focus import Focus
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet, Tie
from tallyroom.engine.sql.rank import network
from tallyroom.engine.sql.rank.encoding import FOLDER, LABELS, Layout
from tallyroom.engine.sql.rank.facts import Fact

_SUREST = 9.0
"""In log-odds. The ranker has seen few kinds of data, so no one fact may outweigh all else."""
_TOKENS_FOR_ONE_THREAD = 160
"""numpy's other threads spin on after their work, and on a short input that costs the queries more than they save."""


class Judgement:
    """The log-odds that each fact holds of the right query."""

    def __init__(self, question: Question, focus: Focus, schema: Schema, earlier: Collection[Fact] = ()) -> None:
        self._layout = Layout(question, focus, schema, earlier)
        weights = _weights_for_follow_ups() if earlier else _weights()
        inputs = network.batch_of([self._layout.example()])
        with _threads().limit(limits=1 if inputs.tokens.size <= _TOKENS_FOR_ONE_THREAD else None, user_api="blas"):
            outputs = network.forward(weights, inputs, network.NUMPY)
        self._facts, self._pairs = (np.clip(output[0], -_SUREST, _SUREST) for output in outputs)
        self._known: dict[Fact, float] = {}
        self.carried: frozenset[Fact] = frozenset(earlier)
        """The facts of the query that a follow-up follows."""

    def odds(self, fact: Fact) -> float:
        if fact not in self._known:
            place = self._layout.place(fact)
            self._known[fact] = float((self._pairs if place[2] else self._facts)[place[:2]]) if place else -_SUREST
        return self._known[fact]

    def overrule(self, fact: Fact, odds: float) -> None:
        self._known[fact] = odds

    def score(self, facts: Iterable[Fact]) -> float:
        """The log-probability of these facts and no others, but for a constant."""
        return sum(map(self.odds, facts))

    def log_probability(self, facts: Iterable[Fact]) -> float:
        return self.score(facts) - self._normaliser

    def liking(self, tie: Tie) -> float:
        return self.odds((tie.child, "join"))

    def likely_fields(self, what: str, floor: float, most: int = 4) -> list[Field]:
        fields = [node for node in self._layout.nodes if isinstance(node, Field) and self.odds((node, what)) > floor]
        return sorted(fields, key=lambda field: -self.odds((field, what)))[:most]

    def likely_sheets(self, what: str, floor: float, most: int = 4) -> list[Sheet]:
        sheets = [node for node in self._layout.nodes if isinstance(node, Sheet) and self.odds((node, what)) > floor]
        return sorted(sheets, key=lambda sheet: -self.odds((sheet, what)))[:most]

    def fields_for(self, place: int, most: int = 3) -> list[Field]:
        """The columns that this word is likeliest to be a value of."""
        fields = [node for node in self._layout.nodes if isinstance(node, Field)]
        return sorted(fields, key=lambda field: -self.odds((place, field)) - self.odds((field, "test")))[:most]

    @cached_property
    def _normaliser(self) -> float:
        nodes = self._layout.nodes
        facts: list[Fact] = [(node, what) for node in nodes for kind, what in LABELS if kind is type(node)]
        facts += [(word, field) for word in nodes if type(word) is int for field in nodes if isinstance(field, Field)]
        odds = (self.odds(fact) for fact in facts if fact[1] not in ("missing", "unanswerable", "follows"))
        return sum(math.log1p(math.exp(value)) for value in odds if value > -_SUREST)


def load_ranker() -> None:
    """Now, so that the first question does not wait for it."""
    _weights()
    _threads()


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


@cache
def _weights() -> dict[str, Any]:
    return network.load_weights(FOLDER)


@cache
def _weights_for_follow_ups() -> dict[str, Any]:
    return _weights() | network.load_weights(FOLDER, "follow-ups")
