"""From values to pixels, and the round numbers and dates that mark an axis."""

import math
import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from tallyroom.desktop.charts.points import Grain, date_text, position_of
from tallyroom.desktop.results.cells import cell_text
from tallyroom.engine.charting.reducing import round_step

Ticks = list[tuple[float, str]]

_MULTIPLES = {"en": ((12, "T"), (9, "B"), (6, "M"), (3, "k")), "zh": ((12, "万亿"), (8, "亿"), (4, "万"))}
_SECONDS = (1, 5, 15, 30, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
_SHORTEST_DAYS = {"moment": 0, "day": 1, "month": 30, "quarter": 90, "year": 365}


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    """The pixel at which `low` is."""
    end: float

    def __call__(self, value: Any) -> Any:
        """Takes a number or an array."""
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def value_at(self, pixel: float) -> float:
        return self.low + (pixel - self.start) / (self.end - self.start) * (self.high - self.low)

    @property
    def step(self) -> float:
        """The pixels from one whole number to the next."""
        return abs(self.end - self.start) / (self.high - self.low)


def spanning(low: float, high: float, margin: float = 0) -> tuple[float, float]:
    """Never empty, even where every value is the same."""
    if high - low <= abs(high) * 1e-12:
        return (0, 1) if high == 0 else (low - max(1, abs(low) * 1e-6), high + max(1, abs(high) * 1e-6))
    return low - (high - low) * margin, high + (high - low) * margin


def brief(value: float, unit: str, language: str, *, size: float | None = None, digits: int = 3) -> str:
    """$1.2M, or 120万元. The marks of an axis share one multiple, by giving the largest of them as `size`."""
    size = abs(value) if size is None else size
    if size >= 1e15 or 0 < size < 1e-6:
        return f"{value:.{min(digits, 6)}g}"
    multiples = _MULTIPLES[language] if size >= 10_000 and value and unit != "%" else ()
    power, suffix = next((multiple for multiple in multiples if size >= 10 ** multiple[0]), (0, ""))
    scaled = value / 10**power
    text = cell_text(Decimal(f"{scaled:.{max(digits, len(f'{abs(scaled):.0f}'))}g}"), unit)
    text = re.sub(r"(\.\d*?)0+(?!\d)", lambda zeros: zeros[1].rstrip("."), text, count=1)
    return re.sub(r"[\d,.]*\d", lambda number: number[0] + suffix, text, count=1)


def number_ticks(low: float, high: float, most: float, unit: str, language: str, *, whole: bool = False) -> Ticks:
    step = round_step(max((high - low) / max(most, 2), whole))
    values = [
        float(n * step) for n in range(math.ceil(low / float(step) - 1e-9), math.floor(high / float(step) + 1e-9) + 1)
    ]
    size = max(map(abs, values), default=0)
    # Marks that lie close together need all their digits, and 1.0002M is harder to read than 1,000,200.
    size = size if size < step * 100 else min(size, 9999)
    return [(value, brief(value, unit, language, size=size, digits=12)) for value in values]


def date_ticks(low: float, high: float, most: float, grain: Grain, language: str) -> Ticks:
    """The year is written at the first mark, and wherever it changes."""
    low, high = max(low, 1), min(high, date.max.toordinal())
    days = max((high - low) / max(most, 2), _SHORTEST_DAYS[grain])
    if days <= 0.5:
        return _clock_ticks(low, high, next(step for step in _SECONDS if step >= days * 86400), language)
    first, last = date.fromordinal(math.ceil(low)), date.fromordinal(math.floor(high))
    if days <= 14:
        step = next(step for step in (1, 2, 7, 14) if step >= days)
        marks = [date.fromordinal(n) for n in range(first.toordinal(), last.toordinal() + 1) if (n - 1) % step == 0]
        grain = "day"
    else:
        step = next((n for n in (1, 2, 3, 6) if n * 31 >= days), 0) or 12 * int(round_step(max(1, days / 366)))
        months = range(math.ceil((first.year * 12 + first.month - 1) / step) * step, last.year * 12 + last.month, step)
        marks = [mark for n in months if (mark := date(n // 12, n % 12 + 1, 1)) >= first]
        grain = "year" if step >= 12 else "quarter" if grain == "quarter" else "month"
    years = [None, *(mark.year for mark in marks)]
    return [
        (mark.toordinal(), date_text(mark, grain, language, with_year=mark.year != before))
        for mark, before in zip(marks, years, strict=False)
    ]


def _clock_ticks(low: float, high: float, seconds: int, language: str) -> Ticks:
    ticks: Ticks = []
    for n in range(math.ceil((low - 1) * 86400 / seconds), math.floor((high - 1) * 86400 / seconds) + 1):
        moment = datetime.min + timedelta(seconds=n * seconds)
        day, clock = (
            date_text(moment, "day", language, with_year=False),
            f"{moment:%H:%M:%S}"[: 8 if seconds < 60 else 5],
        )
        text = day if n * seconds % 86400 == 0 else clock if ticks else f"{day} {clock}"
        ticks.append((position_of(moment), text))
    return ticks
