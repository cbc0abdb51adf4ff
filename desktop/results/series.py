"""The numbers that a chart draws, taken from an answer."""

import math
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from tallyroom.desktop.results.cells import cell_text, is_number, looks_like_years
from tallyroom.engine.answer import Answer, Chart

MOST_POINTS = {"bar": 50, "pie": 1000, "line": 5000, "scatter": 5000}


@dataclass(frozen=True)
class Series:
    name: str
    values: tuple[float, ...]
    """NaN where a row has no number."""
    texts: tuple[str, ...]
    unit: str


@dataclass(frozen=True)
class Plotted:
    x_name: str
    x_unit: str
    labels: tuple[str, ...]
    positions: tuple[float, ...]
    """Dates and numbers keep their true spacing along a line; anything else is spaced evenly."""
    series: tuple[Series, ...]

    def describe(self, point: int) -> str:
        return "\n".join([self.labels[point], *(f"{each.name}: {each.texts[point]}" for each in self.series)])


def plotted(answer: Answer, chart: Chart, blank: str) -> Plotted:
    rows = list(answer.rows[: MOST_POINTS[chart.kind]])
    spaced = chart.kind in ("line", "scatter") and all(
        row[chart.x] is None or math.isfinite(_position(row[chart.x])) for row in rows
    )
    if spaced:
        rows = sorted((row for row in rows if row[chart.x] is not None), key=lambda row: _position(row[chart.x]))
    xs = [row[chart.x] for row in rows]
    units = answer.units or ("",) * len(answer.columns)
    series = tuple(
        Series(
            answer.columns[y],
            tuple(_number(row[y]) for row in rows),
            tuple(cell_text(row[y], units[y]) for row in rows),
            units[y],
        )
        for y in chart.y
    )
    positions = tuple(map(_position, xs)) if spaced else tuple(map(float, range(len(xs))))
    return Plotted(answer.columns[chart.x], units[chart.x], _labels(xs, blank), positions, series)


def _labels(xs: list[Any], blank: str) -> tuple[str, ...]:
    if len(xs) > 1 and all(isinstance(x, date) and cell_text(x).endswith("-01") for x in xs):
        return tuple(cell_text(x)[:7] for x in xs)
    grouped = not looks_like_years(xs)
    return tuple(" ".join(cell_text(x, grouped=grouped).split()) or blank for x in xs)


def _number(value: Any) -> float:
    return float(value) if is_number(value) and math.isfinite(value) else math.nan


def _position(value: Any) -> float:
    if isinstance(value, datetime):
        return value.toordinal() + (value.hour * 3600 + value.minute * 60 + value.second) / 86400
    return value.toordinal() if isinstance(value, date) else _number(value)
