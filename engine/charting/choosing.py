"""Which columns go where, for a form that was named or one that fits the result's shape."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from tallyroom.engine.answer import Row
from tallyroom.engine.chart import Chart, ChartForm

MOST_BARS = 50
MOST_SERIES = 8
"""As many as there are colours that can be told apart."""
MOST_CELLS_A_SIDE = 40
_MOST_FIGURES = 4
_MOST_SIDE_BY_SIDE = 4
_MOST_SLICES_UNASKED = 6
_FEWEST_SCATTERED = 5
_FEWEST_SPREAD = 20
_PERIOD = re.compile(r"[12]\d{3}(?:-\d\d(?:-\d\d)?|[- ]?[QW]\d\d?)")
_IDENTIFIER = re.compile(r"(?i:(?<![a-z])(?:id|code|zip)$)|[a-z]I[dD]$|编[号码]$")
_CODE = re.compile(r"[A-Za-z]{0,4}[-_]?\d[\d-]+")
_YEAR = re.compile(r"(?i:(?<![a-z])year(?![a-z]))|年份|年度|^年$")


@dataclass(frozen=True)
class Role:
    """What a column is to a chart."""

    is_number: bool = False
    is_measure: bool = False
    """A quantity, as against a year or an identifier."""
    is_time: bool = False
    unit: str = ""
    adds_up: bool = False
    """A sum or a count, whose rows are parts of a whole."""


def role_of(name: str, values: Sequence[Any], unit: str = "") -> Role:
    """Judged by the values alone, for rows whose query is not at hand."""
    first = next((value for value in values if value is not None), None)
    if type(first) not in (int, float, Decimal):
        return Role(is_time=isinstance(first, date) or bool(_PERIOD.fullmatch(str(first))))
    is_year = isinstance(first, int) and 1000 <= first <= 2200 and bool(_YEAR.search(name))
    return Role(True, not is_year and not _IDENTIFIER.search(name), is_year, unit)


class Shape:
    """A histogram or a box that comes from here names the raw columns, and is still to be reduced."""

    def __init__(self, rows: Sequence[Row], roles: Sequence[Role], truncated: bool = False) -> None:
        self._rows, self._roles, self._truncated = rows, roles, truncated
        self._numeric = [i for i, role in enumerate(roles) if role.is_number]
        self._measures = [i for i, role in enumerate(roles) if role.is_measure]

    def fitting(self, *, about_shares: bool = False) -> Chart | None:
        """None for a result that is for reading and not for drawing, such as a list of records."""
        count, labels = len(self._rows), self._labels(self._measures)
        if not self._measures or not count or len(labels) > 2:
            return None
        if count == 1:
            return None if labels else self.drawn_as("figure")
        if not labels:
            if len(self._measures) == 1:
                return self.drawn_as("histogram") if count >= _FEWEST_SPREAD else None
            return self.drawn_as("scatter") if count >= _FEWEST_SCATTERED else None
        chart = self._series("bar")
        assert chart
        if chart.by is not None:
            return self._fitting_split(chart, chart.by)
        if self._sizes[chart.x] < count:
            is_spread = len(labels) == 1 and count >= max(_FEWEST_SPREAD, 5 * self._sizes[chart.x])
            return self.drawn_as("box") if is_spread and self._sizes[chart.x] <= 12 else None
        if self._roles[chart.x].is_time and count > 2 and not self._is_ranking(chart):
            return replace(chart, kind="line")
        if about_shares and len(chart.y) == 1 and count <= _MOST_SLICES_UNASKED and self._is_whole(chart.y[0]):
            return self.drawn_as("pie") or chart
        if count <= MOST_BARS:
            return chart
        return replace(chart, kind="line") if self._is_sequence(chart.x) else None

    def drawn_as(self, form: ChartForm) -> Chart | None:
        """None where the result can't truthfully be drawn so. A `y` that is empty asks for a count of rows."""
        if not self._rows:
            return None
        match form:
            case "figure":
                figures = tuple(self._measures or self._numeric)[:_MOST_FIGURES]
                return Chart("figure", 0, figures) if figures and len(self._rows) == 1 else None
            case "scatter":
                return self._scatter()
            case "histogram" | "box":
                return self._spread(form)
            case "heatmap":
                return self._heatmap()
            case "forecast":
                return None
        chart = self._series(form)
        if chart and form == "pie":
            values = [row[chart.y[0]] or 0 for row in self._rows] if chart.y else [1]
            can_be_sliced = all(value >= 0 for value in values) and any(values)
            return Chart("pie", chart.x, chart.y[:1]) if can_be_sliced else None
        return chart

    def _series(self, form: ChartForm) -> Chart | None:
        measures = self._measures or self._numeric[-1:]
        labels = self._labels(measures)
        if not labels and len(measures) < 2:
            return None
        # Repeated labels would be drawn on top of each other.
        distinct = [i for i in labels if self._sizes[i] == len(self._rows)]
        x = min(distinct or labels or measures, key=self._unfitness_as_a_label)
        series = [i for i in measures if i != x]
        if not series and (distinct or form in ("line", "area")):
            return None
        # One axis can't show dollars and kilograms.
        y = tuple(i for i in series if self._roles[i].unit == self._roles[series[0]].unit)[:_MOST_SIDE_BY_SIDE]
        by = None
        if not distinct and len(labels) == 2 and y and self._pairs(*labels) == len(self._rows):
            x, by = sorted(labels, key=lambda i: (not self._roles[i].is_time, self._sizes[i] <= MOST_SERIES))
            y = y[:1]
        several = by is not None or len(y) > 1
        if form == "area":
            return Chart("area", x, y, by, stacked=by is not None and not self._truncated)
        if form == "line":
            return Chart("line", x, y, by)
        return Chart("bar", x, y, by, form == "stacked_bar" and several, form == "horizontal_bar" or None)

    def _fitting_split(self, chart: Chart, by: int) -> Chart | None:
        across, series = self._sizes[chart.x], self._sizes[by]
        if self._roles[chart.x].is_time and across > 2 and series <= MOST_SERIES:
            return replace(chart, kind="line")
        if self._truncated:
            return None
        if series <= _MOST_SIDE_BY_SIDE and across * series <= MOST_BARS:
            return chart
        if series <= MOST_SERIES and across <= MOST_BARS and self._roles[chart.y[0]].adds_up:
            return replace(chart, stacked=True)
        is_dense = len(self._rows) * 3 >= across * series
        return replace(chart, kind="heatmap") if is_dense and max(across, series) <= MOST_CELLS_A_SIDE else None

    def _scatter(self) -> Chart | None:
        dates = [i for i in range(len(self._roles)) if isinstance(self._rows[0][i], date)]
        others = [i for i in (*self._numeric, *dates) if i not in self._measures]
        pair = self._measures if len(self._measures) > 1 else [*others[: 2 - len(self._measures)], *self._measures]
        if len(pair) < 2 or pair[1] in dates or len(self._rows) < 2:
            return None
        groups = (i for i in self._labels([*self._numeric, *dates]) if 1 < self._sizes[i] <= MOST_SERIES)
        by = next((i for i in groups if self._sizes[i] * 2 <= len(self._rows)), None)
        return Chart("scatter", pair[0], (pair[1],), by)

    def _spread(self, form: ChartForm) -> Chart | None:
        if not self._numeric or len(self._rows) < 2:
            return None
        value = (self._measures or self._numeric)[-1]
        labels = self._labels([*self._measures, value])
        if form == "histogram":
            # People also say "histogram" of bars that already hold a count or a total for each label.
            is_counted = labels and self._sizes[labels[0]] == len(self._rows) <= MOST_BARS
            return None if is_counted else Chart("histogram", value, ())
        groups = [i for i in labels if self._sizes[i] * 2 <= len(self._rows)]
        if labels and not groups and len(self._rows) < _FEWEST_SCATTERED:
            return None
        return Chart("box", groups[0] if groups else value, (value,))

    def _heatmap(self) -> Chart | None:
        labels = self._labels(self._measures)
        if len(labels) >= 2:
            x, by = sorted(labels[:2], key=lambda i: (not self._roles[i].is_time, -self._sizes[i]))
            return Chart("heatmap", x, tuple(self._measures[:1]), by)
        if not labels:
            return Chart("heatmap", self._measures[0], (), self._measures[1]) if len(self._measures) > 1 else None
        alike = tuple(i for i in self._measures if self._roles[i].unit == self._roles[self._measures[0]].unit)
        fits = len(alike) > 1 and self._sizes[labels[0]] == len(self._rows)
        return Chart("heatmap", labels[0], alike) if fits else None

    def _unfitness_as_a_label(self, index: int) -> int:
        """A name reads better than a code, and a code than a number."""
        role = self._roles[index]
        return 0 if role.is_time else 2 if role.is_number else bool(_CODE.fullmatch(str(self._rows[0][index])))

    def _labels(self, measures: Sequence[int]) -> list[int]:
        return [i for i in range(len(self._roles)) if i not in measures]

    @cached_property
    def _sizes(self) -> dict[int, int]:
        """How many different values each column has, of those that are not quantities."""
        return {i: len({str(row[i]) for row in self._rows}) for i in self._labels(self._measures)}

    def _pairs(self, first: int, second: int) -> int:
        return len({(str(row[first]), str(row[second])) for row in self._rows})

    def _is_whole(self, index: int) -> bool:
        """Counts and sums are parts of a whole. Other figures are if they add up to 1 or 100."""
        total = float(sum(row[index] or 0 for row in self._rows))
        return self._roles[index].adds_up or abs(total - 1) < 0.01 or abs(total - 100) < 1

    def _is_sorted(self, index: int) -> bool:
        values = [row[index] for row in self._rows if row[index] is not None]
        return values in (sorted(values), sorted(values, reverse=True))

    def _is_sequence(self, index: int) -> bool:
        return self._roles[index].is_number and self._is_sorted(index)

    def _is_ranking(self, chart: Chart) -> bool:
        """The best months, best first, are not a line through time."""
        return self._is_sorted(chart.y[0]) and not self._is_sorted(chart.x)
