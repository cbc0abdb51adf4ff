"""Forecasting methods, and the back-test that chooses among them and measures their error."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tallyroom.engine.tools.statistics.distributions import t_95
from tallyroom.engine.tools.statistics.lines import p_of_seasons

Values = NDArray[np.float64]

FEWEST_PERIODS = 6
_FIRST_ORIGIN = 3
_MOST_ORIGINS = 36
_MOST_HISTORY = 400
_ALPHAS = np.linspace(0.05, 1, 20)[:, None]
# On a short history some method is always ahead by luck, so the plainest stays unless it is well beaten.
_HANDICAP = 2.0


def _smoothed(past: Values, ahead: int, cycle: int) -> Values:
    """Simple exponential smoothing, with the weight that would have forecast the past best."""
    level, misses = np.full_like(_ALPHAS, past[:4].mean()), np.zeros_like(_ALPHAS)
    for value in past:
        misses += (value - level) ** 2
        level += _ALPHAS * (value - level)
    return np.full(ahead, level[misses.argmin(), 0])


def _line(past: Values, ahead: int, cycle: int) -> Values:
    slope, level = np.polyfit(np.arange(len(past)), past, 1)
    return np.asarray(level + slope * np.arange(len(past), len(past) + ahead))


def _drifting(past: Values, ahead: int, cycle: int) -> Values:
    """The line's slope, from the level that recent periods have reached."""
    slope, times = np.polyfit(np.arange(len(past)), past, 1)[0], np.arange(len(past) + ahead)
    return np.asarray(_smoothed(past - slope * times[: len(past)], ahead, cycle) + slope * times[len(past) :])


def _last_cycle(past: Values, ahead: int, cycle: int) -> Values:
    """The same period one cycle earlier, plus the growth that recent periods have shown on theirs."""
    if len(past) < cycle:
        return _smoothed(past, ahead, cycle)
    changes, steps = (past[cycle:] - past[:-cycle])[-cycle:], np.arange(ahead)
    return np.asarray(past[-cycle:][steps % cycle] + (steps // cycle + 1) * (changes.mean() if len(changes) else 0))


Forecaster = Callable[[Values, int, int], Values]


def _seasonal(forecaster: Forecaster) -> Forecaster:
    """Takes the season out by classical decomposition, and puts it back: as a factor, if every value is above 0."""

    def with_season(past: Values, ahead: int, cycle: int) -> Values:
        if len(past) < 2 * cycle:
            return _last_cycle(past, ahead, cycle)
        weights = np.ones(cycle) / cycle if cycle % 2 else np.convolve(np.ones(cycle) / cycle, [0.5, 0.5])
        level = np.convolve(past, weights, "valid")
        times = np.arange(len(level)) + len(weights) // 2
        is_factor = bool(past.min() > 0)
        parts = past[times] / level if is_factor else past[times] - level
        means = np.bincount(times % cycle, parts) / np.bincount(times % cycle)
        season = (means / means.mean() if is_factor else means - means.mean())[np.arange(len(past) + ahead) % cycle]
        if is_factor:
            return np.asarray(forecaster(past / season[: len(past)], ahead, cycle) * season[len(past) :])
        return np.asarray(forecaster(past - season[: len(past)], ahead, cycle) + season[len(past) :])

    return with_season


@dataclass(frozen=True)
class Method:
    english: str
    chinese: str
    forecaster: Forecaster
    cycles: int = 0
    """How many seasonal cycles of history it needs."""


_METHODS = (
    Method("the recent level (exponential smoothing)", "近期水平（指数平滑）", _smoothed),
    Method("a straight line", "直线趋势", _line),
    Method("the recent level with the long-run slope", "近期水平加长期斜率", _drifting),
    Method("the recent level with the seasonal pattern", "近期水平加季节规律", _seasonal(_smoothed), 2),
    Method("the trend with the seasonal pattern", "趋势加季节规律", _seasonal(_drifting), 2),
    Method("the same period of the last cycle, with its growth", "上一周期同期加增长", _last_cycle, 1),
)


@dataclass(frozen=True)
class Outlook:
    method: Method
    values: Values
    margins: Values
    """Half the width of each 95% interval."""
    together: float
    """How far the misses of neighbouring periods go together, from 0 to 1."""
    tests: int
    mean_miss: float
    relative_miss: float | None
    """The misses over the actual figures, each added up."""
    naive_miss: float
    """That of repeating the last figure."""

    def margin_of_sum(self, steps: slice) -> float:
        margins = self.margins[steps]
        return math.sqrt((1 - self.together) * (margins**2).sum() + self.together * margins.sum() ** 2)


def outlook_of(history: list[float | None], ahead: int, cycle: int) -> Outlook:
    """At each past origin the method is chosen, and fitted, on earlier periods alone, so the error is a fair one."""
    actual = np.array(history[-_MOST_HISTORY:], dtype=float)
    count, reach = len(actual), max(ahead, 2)
    origins = np.arange(max(_FIRST_ORIGIN, count - _MOST_ORIGINS), count)
    methods = [method for method in _METHODS if not method.cycles or (cycle and count > cycle)]
    pasts = [_without_gaps(actual[:origin]) for origin in origins]
    targets = origins[:, None] + np.arange(reach)
    truth = np.append(actual, np.full(reach, np.nan))[targets]
    misses = np.array([[method.forecaster(past, reach, cycle) for past in pasts] for method in methods]) - truth

    def best_before(time: int) -> int:
        seen = (targets < time) & ~np.isnan(truth)
        scores = np.abs(misses[:, seen]).sum(axis=1)
        scores[1:] *= 1 + _HANDICAP / max(1, int(seen.any(axis=1).sum()))
        # Twelve levels fitted to noise would be carried forward as if they were a season.
        p = p_of_seasons({at: value for at, value in enumerate(actual[:time].tolist()) if not math.isnan(value)}, cycle)
        cycles = 2 if p is not None and p < 0.05 else 1 if time > cycle and p is None else 0
        scores[[method.cycles > cycles for method in methods]] = np.inf
        return int(scores.argmin())

    # The first origins only inform the choice: from three points, any method misses by more than it will now.
    scored = np.arange(len(origins))[min(len(origins) - 3, len(origins) // 3) :]
    fair = np.array([misses[best_before(int(origins[at])), at] for at in scored])
    seen, method = ~np.isnan(fair), methods[best_before(count)]
    tests, squares = seen.sum(axis=0), np.nansum(fair**2, axis=0)
    variances = [squares[0] / max(tests[0], 1)]
    for step in range(1, reach):
        # Distant periods have few tests, so they lean on the nearer ones, widened a little.
        expected = variances[-1] * ((step + 1) / step) ** 0.5
        variances.append(max(variances[-1], (squares[step] + 6 * expected) / (tests[step] + 6)))
    neighbours = np.nansum(fair[:, 1:] * fair[:, :-1]) / (np.nansum(fair[:, 1:] ** 2) or 1)
    seen[:, ahead:] = False
    sizes, missed = np.abs(truth[scored][seen]), np.abs(fair[seen])
    naive = np.array([pasts[at][-1] for at in scored])[:, None] - truth[scored]
    return Outlook(
        method,
        method.forecaster(_without_gaps(actual), ahead, cycle),
        t_95(max(int(tests[0]), 1)) * np.sqrt(variances[:ahead]),
        float(np.clip(neighbours, 0.25, 1)),
        int(seen.any(axis=1).sum()),
        float(missed.mean()),
        float(missed.sum() / sizes.sum()) if sizes.sum() else None,
        float(np.abs(naive[seen]).mean()),
    )


def _without_gaps(past: Values) -> Values:
    known = np.flatnonzero(~np.isnan(past))
    return np.asarray(np.interp(np.arange(len(past)), known, past[known])) if len(known) else np.zeros_like(past)
