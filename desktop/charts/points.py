"""The numbers that a chart draws, taken from an answer or from the chart's own rows."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from tallyroom.desktop.results.cells import cell_text, is_number, looks_like_years
from tallyroom.engine.answer import Answer, Chart
from tallyroom.engine.charting.choosing import MOST_BARS, MOST_CELLS_A_SIDE, MOST_SERIES
from tallyroom.engine.language.detect import language_of

Numbers = NDArray[np.float64]
Grain = Literal["year", "quarter", "month", "day", "moment"]

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MOST_BARS_IN_SEQUENCE = 400
_WRITTEN_DATE = re.compile(r"[12]\d{3}-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?")
_CONTINUOUS = ("line", "area", "forecast", "scatter", "histogram")


@dataclass(frozen=True)
class Series:
    name: str
    column: int
    values: Numbers
    """One for each position; NaN where there is no number."""
    rows: NDArray[np.int64]
    """The row that each value came from, or -1."""

    @cached_property
    def is_whole(self) -> bool:
        return not np.nan_to_num(self.values % 1).any()


class Points:
    def __init__(self, answer: Answer, chart: Chart) -> None:
        table = chart if chart.columns else answer
        self.chart, self.columns, self.rows = chart, table.columns, table.rows
        self.units = table.units or ("",) * len(table.columns)
        self.language = language_of(answer.question or answer.text or chart.title or " ".join(table.columns))
        self.notes = [chart.note] if chart.note else []
        xs = _with_dates([row[chart.x] for row in self.rows])
        known = [x for x in xs if x is not None]
        self.is_dated = bool(known) and all(isinstance(x, date) for x in known)
        self.is_sequence = self.is_dated or (bool(known) and all(map(is_number, known)))
        self.is_continuous = self.is_sequence and chart.kind in _CONTINUOUS
        """Dates and numbers keep their true spacing along a line; anything else is spaced evenly."""
        kept = np.arange(len(xs))
        if self.is_continuous:
            along = np.array([position_of(x) for x in xs])
            kept = (
                np.argsort(along, kind="stable")[: np.isfinite(along).sum()] if np.isfinite(along).any() else kept[:0]
            )
            kept = kept[np.isfinite(along[kept])]
        # Rows that share a label share a place when they belong to different series.
        shares_places = chart.by is not None and chart.kind != "scatter"
        places: dict[object, int] = {}
        keys = (str(xs[i]) if shares_places else i for i in kept.tolist())
        place_of = np.array([places.setdefault(key, len(places)) for key in keys], np.int64)
        firsts = kept[np.unique(place_of, return_index=True)[1]]
        count = self._room_for(len(firsts))
        self.xs: list[Any] = [xs[i] for i in firsts[:count]]
        self.positions: Numbers = along[firsts] if self.is_continuous else np.arange(count, dtype=float)
        self._kept, self._place_of = kept[place_of < count], place_of[place_of < count]
        self.series = [self.of_column(y) for y in chart.y] if chart.by is None else self._split(chart.by)

    def of_column(self, column: int, name: str = "", among: NDArray[np.bool_] | slice = slice(None)) -> Series:
        values, rows = np.full(len(self.xs), math.nan), np.full(len(self.xs), -1)
        places = self._place_of[among]
        rows[places] = self._kept[among]
        values[places] = [_number(self.rows[i][column]) for i in rows[places].tolist()]
        return Series(name or one_line(self.columns[column]), column, values, rows)

    def label(self, place: int) -> str:
        x = self.xs[place]
        if self.is_dated and x is not None:
            return date_text(x, self.grain, self.language)
        return one_line(cell_text(x, self.units[self.chart.x], grouped=not self.are_years)) or self.blank

    def text(self, series: Series, place: int) -> str:
        """The exact figure."""
        row = series.rows[place]
        text = cell_text(self.rows[row][series.column], self.units[series.column]) if row >= 0 else ""
        return text.removesuffix(".00") if series.is_whole else text

    @property
    def unit(self) -> str:
        return self.units[self.chart.y[0]]

    @property
    def blank(self) -> str:
        return self.say("(blank)", "（空）")

    @cached_property
    def are_years(self) -> bool:
        return looks_like_years(self.xs)

    @cached_property
    def grain(self) -> Grain:
        return grain_of(self.xs)

    def say(self, english: str, chinese: str) -> str:
        """A chart is worded as its answer is, since it is copied and exported with the engine's notes on it."""
        return chinese if self.language == "zh" else english

    def _room_for(self, count: int) -> int:
        most = {"bar": MOST_BARS, "box": MOST_BARS, "heatmap": MOST_CELLS_A_SIDE}.get(self.chart.kind, count)
        if self.is_sequence and not self.chart.horizontal:
            most = max(most, _MOST_BARS_IN_SEQUENCE)
        if count > most:
            self.notes.append(self.say(f"The first {most:,} of {count:,}.", f"仅显示 {count:,} 项中的前 {most:,} 项。"))
        return min(count, most)

    def _split(self, by: int) -> list[Series]:
        groups: dict[str, int] = {}
        values = [self.rows[i][by] for i in self._kept.tolist()]
        grouped = not looks_like_years(values)
        written = {str(value): value for value in values}
        group_of = np.array([groups.setdefault(str(value), len(groups)) for value in values], int)
        order = list(groups)
        if all(map(is_number, written.values())) or all(type(value) is date for value in written.values()):
            order.sort(key=written.__getitem__)
        most = MOST_CELLS_A_SIDE if self.chart.kind == "heatmap" else MOST_SERIES
        if len(order) > most:
            sizes = np.bincount(group_of, np.abs(np.nan_to_num(self.of_rows(self.chart.y[0]))))
            largest = set(np.argsort(-sizes, kind="stable")[:most].tolist())
            name = self.columns[by]
            self.notes.append(
                self.say(
                    f"The {most} largest of {len(order):,} by {name}.",
                    f"仅显示 {len(order):,} 个{name}中最大的 {most} 个。",
                )
            )
            order = [key for key in order if groups[key] in largest]
        names = (one_line(cell_text(written[key], self.units[by], grouped=grouped)) or self.blank for key in order)
        return [
            self.of_column(self.chart.y[0], name, group_of == groups[key])
            for key, name in zip(order, names, strict=True)
        ]

    def of_rows(self, column: int) -> Numbers:
        return np.array([_number(self.rows[i][column]) for i in self._kept.tolist()])


def one_line(text: str) -> str:
    return " ".join("".join(letter for letter in text[:400] if letter.isprintable() or letter.isspace()).split())


def grain_of(values: Sequence[Any]) -> Grain:
    """Dates that are all the first of a month stand for their months."""
    dates = [x for x in values if isinstance(x, date)]
    if any(isinstance(x, datetime) and x.time() != time() for x in dates):
        return "moment"
    if len(dates) < 2 or any(x.day != 1 for x in dates):
        return "day"
    months = {x.month for x in dates}
    return "year" if months == {1} else "quarter" if len(months) > 2 and months <= {1, 4, 7, 10} else "month"


def date_text(day: date, grain: Grain, language: str, *, with_year: bool = True) -> str:
    if grain == "moment":
        return cell_text(day)[:19]
    quarter = (day.month + 2) // 3
    if language == "zh":
        rest = {"year": "", "quarter": f"第{quarter}季度", "month": f"{day.month}月"}.get(
            grain, f"{day.month}月{day.day}日"
        )
        return f"{day.year}年{rest}" if with_year or not rest else rest
    month = MONTHS[day.month - 1]
    rest = {"year": "", "quarter": f"Q{quarter}", "month": month}.get(grain, f"{day.day} {month}")
    return f"{rest} {day.year}".strip() if with_year or not rest else rest


def position_of(value: Any) -> float:
    """Dates are counted in days."""
    if isinstance(value, datetime):
        return (
            value.toordinal() + (value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6) / 86400
        )
    return value.toordinal() if isinstance(value, date) else _number(value)


def _number(value: Any) -> float:
    number = float(value) if is_number(value) else math.nan
    return number if abs(number) < 1e300 else math.nan


def _with_dates(xs: Sequence[Any]) -> Sequence[Any]:
    """A query often writes its months as text."""
    if not all(x is None or (isinstance(x, str) and _WRITTEN_DATE.fullmatch(x)) for x in xs):
        return xs
    try:
        return [x and date.fromisoformat(f"{x}-01"[:10]) for x in xs]
    except ValueError:
        return xs
