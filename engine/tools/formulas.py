"""Standard formulas that code in the sandbox can call, since a small model gets them wrong from memory."""

import math
import statistics
from collections.abc import Callable, Sequence

from tallyroom.engine.tools.statistics.distributions import last_where


def gini(values: Sequence[float]) -> float:
    if min(values) < 0:
        raise ValueError("A Gini coefficient needs values that are not negative.")
    weighted = math.fsum((2 * rank - len(values) - 1) * value for rank, value in enumerate(sorted(values), 1))
    return weighted / (len(values) * math.fsum(values))


def skewness(values: Sequence[float]) -> float:
    """As Excel's SKEW."""
    from scipy.stats import skew

    return float(skew(values, bias=False))


def kurtosis(values: Sequence[float]) -> float:
    """As Excel's KURT."""
    from scipy import stats

    return float(stats.kurtosis(values, bias=False))


def npv(rate: float, flows: Sequence[float]) -> float:
    """The first flow is today's, and is not discounted."""
    return math.fsum(flow / (1 + rate) ** period for period, flow in enumerate(flows))


def irr(flows: Sequence[float]) -> float:
    lowest, highest = -0.9, 10.0
    sign = npv(lowest, flows) > 0
    if (npv(highest, flows) > 0) == sign:
        raise ValueError("These flows have no one rate of return between -90% and 1,000%.")
    return last_where(lambda rate: (npv(rate, flows) > 0) == sign, lowest, highest)


_ALL: tuple[Callable[..., float], ...] = (
    gini,
    skewness,
    kurtosis,
    statistics.geometric_mean,
    statistics.harmonic_mean,
    npv,
    irr,
)
FORMULAS = {formula.__name__: formula for formula in _ALL}
