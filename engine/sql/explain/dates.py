"""Finds the periods in a query's conditions, however they are written."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from sqlglot import exp

from tallyroom.engine.language.mentions import DAY, MONTHS_IN, Grain, add_months, shift, start_of
from tallyroom.engine.sql.explain.names import Names
from tallyroom.engine.sql.syntax import bare, conjuncts, uncast

_MIDNIGHT = re.compile(r"(\d{4}-\d\d-\d\d)([ T]00:00(:00)?)?")
_PART_FUNCTIONS: dict[type[exp.Expr], str] = {
    exp.Year: "year",
    exp.Quarter: "quarter",
    exp.Month: "month",
    exp.Week: "week",
    exp.Day: "day",
}
_PART_FORMATS = {"%Y": "year", "%m": "month", "%d": "day", "%H": "hour"}
_WHOLE_FORMATS = {"%Y-%m": "month", "%Y-%m-%d": "day"}


@dataclass(frozen=True)
class Dates:
    subject: exp.Expr
    start: date
    end: date
    """The day after the last one."""


@dataclass(frozen=True)
class Condition:
    """One condition as a person counts them: a period is one, though SQL may take two comparisons to say it."""

    nodes: tuple[exp.Expr, ...]
    dates: Dates | None = None


def day_in(node: exp.Expr) -> date | None:
    node = uncast(node)
    found = _MIDNIGHT.fullmatch(node.name) if node.is_string else None
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


def date_part(node: exp.Expr) -> tuple[str, exp.Expr] | None:
    """For a number taken from a date, such as its month from 1 to 12: the part and the date."""
    if part := _PART_FUNCTIONS.get(type(node)):
        return part, node.this
    if isinstance(node, exp.Extract):
        return node.name.lower(), node.expression
    if isinstance(node, exp.Anonymous) and node.name.lower() in ("date_part", "datepart"):
        return (node.expressions[0].name.lower(), node.expressions[1]) if node.expressions[0].is_string else None
    if isinstance(node, exp.TimeToStr) and (part := _PART_FORMATS.get(node.text("format"))):
        return part, node.this
    return None


def date_bucket(node: exp.Expr) -> tuple[str, exp.Expr] | None:
    """For a date rounded down to its month, quarter and so on: the unit and the date."""
    if isinstance(node, exp.TimestampTrunc | exp.DateTrunc):
        return node.text("unit").lower(), node.this
    if isinstance(node, exp.TimeToStr) and (unit := _WHOLE_FORMATS.get(node.text("format"))):
        return unit, node.this
    return None


def conditions_in(node: exp.Expr, names: Names) -> list[Condition]:
    found = []
    waiting = conjuncts(node)
    while waiting:
        first = waiting.pop(0)
        for index, second in enumerate(waiting):
            if dates := _between_bounds(first, second, names) or _between_bounds(second, first, names):
                found.append(Condition((first, waiting.pop(index)), dates))
                break
        else:
            found.append(Condition((first,), _dates_of(first, names)))
    return found


def _between_bounds(lower: exp.Expr, upper: exp.Expr, names: Names) -> Dates | None:
    if isinstance(lower, exp.GTE) and isinstance(upper, exp.LT | exp.LTE) and lower.this == upper.this:
        return _range(lower.this, lower.expression, upper.expression, isinstance(upper, exp.LTE), names)
    return None


def _range(subject: exp.Expr, low: exp.Expr, high: exp.Expr, inclusive: bool, names: Names) -> Dates | None:
    start, end = day_in(low), day_in(high)
    if not start or not end or end.year == date.max.year or not isinstance(uncast(subject), exp.Column):
        return None
    # On a timestamp, "<= 30 September" stops at that day's first moment. Calling that a period would hide it.
    if inclusive and not _holds_whole_days(subject, names):
        return None
    end += inclusive * DAY
    return Dates(uncast(subject), start, end) if start < end else None


def _holds_whole_days(subject: exp.Expr, names: Names) -> bool:
    if isinstance(cast := bare(subject), exp.Cast):
        return cast.to.is_type("date")
    column = names.column(subject)
    return bool(column and column.type == "DATE")


def _dates_of(node: exp.Expr, names: Names) -> Dates | None:
    if isinstance(node, exp.Between):
        return _range(node.this, node.args["low"], node.args["high"], True, names)
    if not isinstance(node, exp.EQ) or not isinstance(value := uncast(node.expression), exp.Literal):
        return None
    subject = uncast(node.this)
    if (part := date_part(subject)) and part[0] == "year":
        return _whole("year", part[1], day_in(exp.Literal.string(f"{value.name}-01-01")))
    if bucket := date_bucket(subject):
        return _whole(bucket[0], bucket[1], day_in(value) or day_in(exp.Literal.string(f"{value.name}-01")))
    return _range(node.this, value, value, True, names)


def _whole(unit: str, subject: exp.Expr, start: date | None) -> Dates | None:
    grain = grain_named(unit)
    if not grain or not start or start != start_of(grain, start) or start.year == date.max.year:
        return None
    return Dates(uncast(subject), start, shift(start, grain, 1))


def grain_named(unit: str) -> Grain | None:
    grains: tuple[Grain, ...] = ("day", "week", "month", "quarter", "year")
    return next((grain for grain in grains if grain == unit), None)


def latest_like(dates: Dates, last: date) -> tuple[date, date]:
    """The period of the same length that takes in the day `last`. A calendar unit stays a calendar unit."""
    grains: tuple[Grain, ...] = ("week", *MONTHS_IN)
    for grain in grains:
        if dates.start == start_of(grain, dates.start) and dates.end == shift(dates.start, grain, 1):
            return start_of(grain, last), shift(start_of(grain, last), grain, 1)
    if dates.start.day == dates.end.day == 1:
        end = add_months(last.replace(day=1), 1)
        return add_months(end, 12 * (dates.start.year - dates.end.year) + dates.start.month - dates.end.month), end
    length: timedelta = dates.end - dates.start
    return last + DAY - length, last + DAY
