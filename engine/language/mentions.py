"""A period as one phrase names it, before its neighbours lend it a year or join it into a range."""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

Grain = Literal["day", "week", "month", "quarter", "half", "year", "range"]
Dates = tuple[date, date]

DAY = timedelta(days=1)
MONTHS_IN: dict[Grain, int] = {"month": 1, "quarter": 3, "half": 6, "year": 12}


@dataclass(frozen=True)
class Mention:
    dates_in: Callable[[int], Dates]
    """Its first day and the day after its last, given a year. Raises ValueError if there is no such day."""
    grain: Grain
    year: int | None
    relative: bool = False
    doubtful: bool = False
    """Might be an ordinary word or number, so it counts only beside a period that is certain."""


Reader = Callable[[re.Match[str], date], Mention | None]
Rule = tuple[re.Pattern[str], Reader]


def full_year(two_digits: int, today: date) -> int:
    year = 2000 + two_digits
    return year if year <= today.year + 10 else year - 100


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def shift(day: date, unit: Grain, count: int) -> date:
    if unit in MONTHS_IN:
        return add_months(day, count * MONTHS_IN[unit])
    return day + count * (7 if unit == "week" else 1) * DAY


def start_of(unit: Grain, day: date) -> date:
    """Weeks start on Monday."""
    if unit in MONTHS_IN:
        return date(day.year, day.month - (day.month - 1) % MONTHS_IN[unit], 1)
    return day - day.weekday() * DAY if unit == "week" else day


def part_of_year(unit: Grain, number: int, year: int | None, *, count: int = 1, relative: bool = False) -> Mention:
    """`count` months, quarters, halves or years, from the year's `number`th."""

    def dates_in(year: int) -> Dates:
        start = date(year, (number - 1) * MONTHS_IN[unit] + 1, 1)
        return start, shift(start, unit, count)

    return Mention(dates_in, unit if count == 1 else "range", year, relative)


def days_of_month(month: int, first: int, last: int, year: int | None, *, relative: bool = False) -> Mention | None:
    if last < first:
        return None
    grain: Grain = "day" if first == last else "range"
    return Mention(lambda year: (date(year, month, first), date(year, month, last) + DAY), grain, year, relative)


def _from_today(start: date, end: date, grain: Grain) -> Mention:
    return Mention(lambda _: (start, end), grain, start.year, relative=True)


def units_away(unit: Grain, offset: int, today: date, *, count: int = 1) -> Mention:
    """Whole calendar units: last month is -1, this month 0."""
    start = shift(start_of(unit, today), unit, offset)
    return _from_today(start, shift(start, unit, count), unit if count == 1 else "range")


def rolling(unit: Grain, count: int, today: date) -> Mention | None:
    """A stretch that ends with today (a negative count) or starts with it."""
    if count < 0:
        return _from_today(shift(today, unit, count) + DAY, today + DAY, "range")
    return _from_today(today, shift(today, unit, count), "range") if count else None


def to_date(unit: Grain, today: date) -> Mention:
    return _from_today(start_of(unit, today), today + DAY, "range")


def weekday_of(weeks_away: int, weekday: int, today: date) -> Mention:
    return units_away("day", 7 * weeks_away + weekday - today.weekday(), today)


def latest_past(mention: Mention, today: date) -> Mention:
    """The latest one that is over, as in "last March"."""
    year = today.year if mention.dates_in(today.year)[1] <= today else today.year - 1
    return _from_today(*mention.dates_in(year), mention.grain)
