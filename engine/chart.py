"""A chart as data. The engine chooses it and the desktop draws it."""

from dataclasses import dataclass, fields
from typing import Any, Literal

ChartKind = Literal["bar", "line", "area", "pie", "scatter", "histogram", "box", "heatmap", "forecast", "figure"]
ChartForm = ChartKind | Literal["horizontal_bar", "stacked_bar"]
"""What a person can ask for: a kind, or bars laid out in a certain way."""


@dataclass(frozen=True, repr=False)
class Chart:
    """Which columns to draw, and how. They are the answer's, unless the chart has `columns` and `rows` of its own.

    | kind            | x                 | y                                          |
    | bar, line, area | labels or times   | one series each                            |
    | pie             | labels            | the parts                                  |
    | scatter         | numbers           | the points                                 |
    | histogram       | each bin's start  | its count; `band` is its start and end     |
    | box             | labels            | low, lower quartile, median, upper, high   |
    | heatmap         | labels across     | the value, with `by` down; or a row each   |
    | forecast        | times             | actual, forecast; None where there is none |
    | figure          | unused            | the first row's figures                    |
    """

    kind: ChartKind
    x: int
    y: tuple[int, ...]
    by: int | None = None
    """The column whose values split the one `y` into series."""
    stacked: bool = False
    horizontal: bool | None = None
    """For bars and boxes. None lays them down when their labels would not fit side by side."""
    band: tuple[int, ...] = ()
    """The columns of an interval's two ends."""
    fit: tuple[float, ...] = ()
    """A scatter's fitted line, as intercept and slope, and then R² if it is known."""
    marked: tuple[int, ...] = ()
    """Rows to pick out, such as outliers."""
    title: str = ""
    """Empty for one made of the columns' names."""
    note: str = ""
    """Printed under the chart: that it shows a sample, say."""
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[Any, ...], ...] = ()
    units: tuple[str, ...] = ()

    @property
    def form(self) -> ChartForm:
        if self.kind == "bar" and self.stacked:
            return "stacked_bar"
        return "horizontal_bar" if self.kind == "bar" and self.horizontal else self.kind

    def __repr__(self) -> str:
        given = (field.name for field in fields(self) if getattr(self, field.name) != field.default)
        return f"Chart({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"
