"""P-values and the ends of 95% intervals."""

import math
from collections.abc import Callable
from typing import Any

NORMAL_95 = 1.959963984540054


def _special() -> Any:
    # A quarter of a second to import, and a third of what scipy.stats takes.
    from scipy import special

    return special


def t_95(freedom: float) -> float:
    return float(_special().stdtrit(freedom, 0.975))


def p_of_t(estimate: float, error: float, freedom: float) -> float:
    if not error:
        return 0.0 if estimate else 1.0
    return float(2 * _special().stdtr(freedom, -abs(estimate / error)))


def p_of_z(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


def p_of_f(f: float, above: float, below: float) -> float:
    return float(_special().fdtrc(above, below, f))


def p_of_chi_square(statistic: float, freedom: int) -> float:
    return float(_special().chdtrc(freedom, statistic))


def noncentrality_95(statistic: float, freedom: int, below: int | None = None) -> tuple[float, float]:
    """Of a chi-square, or of an F with `below` degrees of freedom under the line. Effect sizes' intervals follow."""
    size = statistic * freedom if below else statistic
    if size > 1e5:
        # The series behind the exact figure is too slow here, where the normal approximation is as good.
        margin = NORMAL_95 * math.sqrt(4 * size + (2 * size**2 / below if below else 0))
        return max(size - margin, 0), size + margin

    def chance(noncentrality: float) -> float:
        if below:
            found = float(_special().ncfdtr(freedom, below, noncentrality, statistic))
        else:
            found = float(_special().chndtr(statistic, freedom, noncentrality))
        return float(noncentrality < size) if math.isnan(found) else found

    far = 6 * size + 100
    return last_where(lambda at: chance(at) > 0.975, 0, far), last_where(lambda at: chance(at) > 0.025, 0, far)


def last_where(holds: Callable[[float], bool], start: float, end: float) -> float:
    """The point, on the way from `start` to `end`, at which a test stops holding."""
    for _ in range(50):
        middle = (start + end) / 2
        start, end = (middle, end) if holds(middle) else (start, middle)
    return start
