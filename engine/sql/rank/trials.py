"""Runs the best candidates, and pools those that give the same result."""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from sqlglot import exp

from tallyroom.engine.sql.large import try_out
from tallyroom.engine.sql.rank.calibration import Signs, weigh
from tallyroom.engine.sql.rank.candidates import Candidate
from tallyroom.engine.sql.repair.mending import make_runnable
from tallyroom.engine.sql.repair.tree import to_sql
from tallyroom.engine.sql.runner import QueryError, Refused, Result, Runner
from tallyroom.engine.sql.setting import Setting
from tallyroom.engine.sql.sketch.building import Builder, Unbuildable
from tallyroom.models.job import Job

_MOST_RUNS = 8
_MOST_ATTEMPTS = 16
_MARGIN = 4.0
_SLOW_FAILURE_SECONDS = 10.0


@dataclass
class Trial:
    candidate: Candidate
    sql: str
    result: Result
    tree: exp.Query | None
    respelled: list[tuple[str, str]]
    weight: float = 0.0
    """The share of all trials' likelihood that gave this result."""

    @property
    def is_empty(self) -> bool:
        """What a part of a large or live table lacks, the rest may have."""
        return self.is_blank and self.result.sample != "part"

    @property
    def is_blank(self) -> bool:
        rows = self.result.rows
        return not rows or (len(rows) == 1 and all(value is None or value == 0 for value in rows[0]))

    @cached_property
    def signs(self) -> Signs:
        rows = self.result.rows[:500]
        repeats = len(set(map(repr, rows))) < len(rows)
        return {"no rows": self.is_empty, "repeated rows": repeats, "one row": len(rows) == 1 and not self.is_empty}

    @property
    def score(self) -> float:
        return max(self.candidate.score, -1e6) + weigh("choice", self.signs)


class Trials:
    def __init__(self, setting: Setting, builder: Builder, runner: Runner, job: Job) -> None:
        self._setting, self._builder, self._runner, self._job = setting, builder, runner, job
        self._results: dict[str, Result | None] = {}
        self.failures: list[tuple[str, QueryError]] = []

    def run_best(self, candidates: Iterable[Candidate]) -> list[Trial]:
        """One trial for each different result, the likeliest first. `candidates` come best first."""
        trials: dict[str, Trial] = {}
        for attempt, candidate in enumerate(candidates):
            best = max((trial.score for trial in trials.values()), default=-math.inf)
            enough = len(trials) >= _MOST_RUNS or candidate.score < best - _MARGIN
            if enough or attempt >= _MOST_ATTEMPTS:
                break
            if trial := self.run(candidate):
                trials.setdefault(trial.sql, trial)
        return _pooled(sorted(trials.values(), key=lambda trial: -trial.score))

    def run(self, candidate: Candidate) -> Trial | None:
        try:
            tree = candidate.tree or (self._builder.build(candidate.sketch) if candidate.sketch else None)
        except Unbuildable:
            return None
        if tree:
            tree, respelled = make_runnable(tree, self._setting, self._builder.liking)
            if result := self._result_of(sql := to_sql(tree)):
                return Trial(candidate, sql, result, tree, respelled)
        # Whatever the repairs made of it, a query that runs as it was written is not lost.
        is_own = candidate.tree or not candidate.sketch
        if is_own and not candidate.resolution.moved and (result := self._result_of(candidate.written)):
            return Trial(candidate, candidate.written, result, None, [])
        return None

    def _result_of(self, sql: str) -> Result | None:
        if sql not in self._results:
            started = time.monotonic()
            try:
                self._results[sql] = try_out(sql, self._setting.schema, self._runner, self._job)
            except QueryError as error:
                if time.monotonic() - started > _SLOW_FAILURE_SECONDS:  # the others would cost as much again
                    raise
                self._results[sql] = None
                self.failures.append((sql, error))
        return self._results[sql]

    @property
    def refusal(self) -> Refused | None:
        return next((error for _, error in self.failures if isinstance(error, Refused)), None)


def _pooled(trials: list[Trial]) -> list[Trial]:
    pools: dict[object, Trial] = {}
    total = sum(math.exp(trial.score - trials[0].score) for trial in trials)
    for trial in trials:
        # Many wrong queries agree on nothing at all.
        first = pools.setdefault(trial.sql if trial.is_blank else _fingerprint(trial), trial)
        first.weight += math.exp(trial.score - trials[0].score) / total
    return sorted(pools.values(), key=lambda trial: -trial.weight)


def _fingerprint(trial: Trial) -> object:
    def plain(value: object) -> str:
        return f"{float(value):.9g}" if isinstance(value, int | float | Decimal) else str(value)

    rows = [tuple(sorted(map(plain, row))) for row in trial.result.rows[:500]]
    is_ordered = trial.tree is not None and trial.tree.args.get("order")
    return len(trial.result.rows), tuple(rows if is_ordered else sorted(rows))
