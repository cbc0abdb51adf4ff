"""Pieces of SQL that sum up a column without losing digits, in forms that a database server has too."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from tallyroom.engine.sql.explain.figures import is_number
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import literal, quoted
from tallyroom.engine.tools.data import Data


def filled(*columns: Column) -> str:
    """True of a row that has them all. NaN and infinity count as empty."""
    tests = (
        f"abs({quoted(column.name)}) < 1e300" if _is_floating(column) else f"{quoted(column.name)} IS NOT NULL"
        for column in columns
    )
    return " AND ".join(dict.fromkeys(tests)) or "TRUE"


def value_of(column: Column) -> str:
    name = quoted(column.name)
    return f"CASE WHEN {filled(column)} THEN {name} END" if _is_floating(column) else name


def as_double(column: Column) -> str:
    return f"CAST({value_of(column)} AS DOUBLE)"


def double(number: float | Decimal) -> str:
    """With an exponent, or it would be read as a DECIMAL."""
    return f"({float(number):.17e})"


def equals(column: Column, value: Any) -> str:
    if value is None:
        return f"{quoted(column.name)} IS NULL"
    exact = isinstance(value, bool) or (is_number(value) and not isinstance(value, float))
    return f"{quoted(column.name)} = {value if exact else literal(str(value))}"


def rank_of(expression: str) -> str:
    """Equal values share the mean of their ranks."""
    return f"(rank() OVER (ORDER BY {expression}) + count(*) OVER (ORDER BY {expression})) / {double(2)}"


def _is_floating(column: Column) -> bool:
    return column.type in ("DOUBLE", "FLOAT")


@dataclass(frozen=True)
class Centred:
    """A column measured from a value near its mean.

    A sum of squares of 1000000000000.4 and its like has no digits left for their differences. The subtraction is
    done in the column's own type, so that a decimal is still exact when it becomes a float.
    """

    column: Column
    count: int
    low: Any
    high: Any
    centre: Decimal

    @property
    def sql(self) -> str:
        if self.column.type.startswith("DECIMAL"):
            return f"CAST({quoted(self.column.name)} - ({self.centre:f}) AS DOUBLE)"
        return f"({as_double(self.column)} - {double(self.centre)})"

    @property
    def reach(self) -> float:
        """A power of two, by which to divide without rounding, that brings the values within 1 of the centre."""
        farthest = max(abs(Decimal(end) - self.centre) for end in (self.low, self.high))
        return math.ldexp(1, math.frexp(farthest)[1])


def centred(data: Data, columns: list[Column], condition: str = "TRUE") -> tuple[int, int, list[Centred]]:
    """The number of rows, the number that meet the condition, and each column centred over those."""

    def kept(expression: str) -> str:
        return expression if condition == "TRUE" else f"CASE WHEN {condition} THEN {expression} END"

    values = [kept(value_of(column)) for column in columns]
    outputs = [f"count({value}), min({value}), max({value}), avg({value})" for value in values]
    ((total, used, *found),) = data.select(", ".join(["count(*)", f"count({kept('1')})", *outputs]))
    centres = []
    for at, column in enumerate(columns):
        count, low, high, mean = found[4 * at : 4 * at + 4]
        centre = Decimal(float(mean or 0))
        if not _is_floating(column):
            places = int(column.type.rstrip(")").partition(",")[2] or 0)
            centre = Decimal(f"{centre:.{places}f}")
        centres.append(Centred(column, count, low or 0, high or 0, centre))
    return total, used, centres


@dataclass(frozen=True)
class Group:
    name: Any
    count: int
    mean: float
    variance: float
    """Zero for a group of one."""


def groups_of(data: Data, pairs: str, most: int) -> list[Group]:
    """From a query of `name` and `x`. One group more than `most` shows that there are too many."""
    found = data.rows(
        f"SELECT name, count(x), avg(x), var_samp(x) FROM ({pairs}) AS pairs GROUP BY name ORDER BY name "
        f"LIMIT {most + 1}"
    )
    return [Group(name, count, float(mean), float(variance or 0)) for name, count, mean, variance in found]
