"""A straight line through a series, and the test of whether the series has seasons."""

import math
from dataclasses import dataclass

from tallyroom.engine.tools.statistics.distributions import p_of_f


@dataclass(frozen=True)
class Line:
    """A straight line with a level of its own for each season."""

    slope: float
    levels: dict[int, float]
    residuals: list[float]
    spread: float
    """The sum of squares of the times, within seasons."""

    @property
    def level(self) -> float:
        return sum(self.levels.values()) / len(self.levels)

    @property
    def squares(self) -> float:
        return math.fsum(residual**2 for residual in self.residuals)

    @property
    def freedom(self) -> int:
        return len(self.residuals) - len(self.levels) - 1


def line_through(values: dict[int, float], cycle: int = 1) -> Line:
    """Least squares on values by time, where times a whole `cycle` apart share a season."""
    seasons: dict[int, list[int]] = {}
    for time in values:
        seasons.setdefault(time % cycle, []).append(time)
    middles = {season: sum(times) / len(times) for season, times in seasons.items()}
    means = {season: math.fsum(values[time] for time in times) / len(times) for season, times in seasons.items()}
    spread = math.fsum((time - middles[time % cycle]) ** 2 for time in values)
    moment = math.fsum((time - middles[time % cycle]) * (y - means[time % cycle]) for time, y in values.items())
    slope = moment / spread if spread else 0.0
    levels = {season: means[season] - slope * middles[season] for season in seasons}
    return Line(slope, levels, [y - levels[time % cycle] - slope * time for time, y in values.items()], spread)


def rounding_noise(values: dict[int, float]) -> float:
    """A sum of squares below this is that of a perfect fit."""
    return 1e-24 * math.fsum(value**2 for value in values.values())


def p_of_seasons(values: dict[int, float], cycle: int) -> float | None:
    """The F-test of a level for each season against one level. None with fewer than two cycles."""
    if not cycle or len(values) <= 1.5 * cycle or max(values) - min(values) + 1 < 2 * cycle:
        return None
    plain, seasonal, noise = line_through(values), line_through(values, cycle), rounding_noise(values)
    added = plain.freedom - seasonal.freedom
    if plain.squares <= noise or not added:
        return 1.0
    gain = max(0.0, plain.squares - seasonal.squares) / added
    return p_of_f(gain / (max(seasonal.squares, noise) / seasonal.freedom), added, seasonal.freedom)
