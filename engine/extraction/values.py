"""Finds the figures and dates in a text, and reads their values. The model only points at one."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal

from tallyroom.engine.extraction.plan import Field, FieldType, Value
from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.numerals import half_width
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.sql.link.words import FUNCTION_WORDS
from tallyroom.engine.tables.cells import TRUTHS
from tallyroom.engine.tables.dates import MONTHS, read_date
from tallyroom.engine.tables.numbers import read_number
from tallyroom.engine.tables.units import CURRENCIES, MEASURES

Span = tuple[int, int]
Readings = dict[str, tuple[Value, str]]
"""A value and its unit under each way of reading that fits; under "" where there is only one way to write it."""

_USUAL_READINGS = ("decimal-point", "decimal-comma", "day-first", "month-first", "year-first")
_GROUPED = re.compile(r"\d+(?:[.,'’\xa0\u202f]\d+)+|(?<![\d.,])\d{1,3}(?: \d{3})+(?:[.,]\d+)?(?!\d)", re.ASCII)
_BODY = re.compile(r"[.,]?\d(?:[\d.,'’ \xa0\u202f\u2009]*\d)?(?:[eE][-+]?\d+)?", re.ASCII)
_NUMERIC_DATE = re.compile(r"(?<![\d./-])\d{1,4}([-/.])(?:\d\d?|[A-Za-z]{3})\1\d{1,4}(?![\d/-]|\.\d)", re.ASCII)
_MOST_DIGITS = 100
_ANY_DAY = date(2000, 1, 1)


def _any_of(units: Iterable[str]) -> str:
    return "|".join(re.escape(unit) for unit in sorted(units, key=len, reverse=True) if unit not in FUNCTION_WORDS)


# In lower case, "try" and "rub" are words.
_MONEY = _any_of(code.upper() if len(code) == 3 or "$" in code else code for code in CURRENCIES)
_BEFORE = re.compile(rf"-?(?<![A-Za-z])(?:{_MONEY}|￥) ?$")
_AFTER = re.compile(rf" ?(?:{_MONEY}|{_any_of(MEASURES)})(?![A-Za-z0-9])")


def spans_of(type_: FieldType, text: str) -> list[Span]:
    """Every figure, with its sign, scale and unit; or every date."""
    text = half_width(text)
    found = _dates_in(text) if type_ == "date" else (_with_unit(span, text) for span in _figures_in(text))
    return sorted(set(found))


def readings_of(written: str, field: Field) -> Readings:
    """Empty if the text is no value of this column."""
    if field.type == "number":
        return _as_number(half_width(written))
    if field.type == "date":
        return _as_date(half_width(written))
    if field.type == "yes/no":
        return {"": (TRUTHS[written.lower()], "")} if written.lower() in TRUTHS else {}
    if field.choices:
        choice = next((choice for choice in field.choices if choice.casefold() == written.casefold()), None)
        return {"": (choice, "")} if choice else {}
    return {"": (written, "")}


def reading_for(column: Iterable[Readings]) -> tuple[str, bool]:
    """How to read the cells that fit two ways, such as 01/02/2024, and whether the other cells leave that open."""
    column = list(column)
    told = {next(iter(readings)) for readings in column if len(readings) == 1} - {""}
    unclear = [readings for readings in column if len(set(readings.values())) > 1]
    for reading in _USUAL_READINGS:
        if (reading in told or not told) and any(reading in readings for readings in unclear):
            # As in a spreadsheet, 1,234 is a whole number unless something says otherwise.
            return reading, len(told) > 1 or (not told and reading != "decimal-point")
    return "", False


def _figures_in(text: str) -> Iterator[Span]:
    grouped = [found.span() for found in _GROUPED.finditer(text) if read_number(found[0])]
    spans = sorted([*grouped, *(amount.span for amount in find_amounts(text))])
    start = end = 0
    for begin, stop in spans:
        if begin >= end:
            if end:
                yield start, end
            start = begin
        end = max(end, stop)
    if end:
        yield start, end


def _with_unit(span: Span, text: str) -> Span:
    start, end = span
    if before := _BEFORE.search(text, max(0, start - 6), start):
        start = before.start()
    if not before and (after := _AFTER.match(text, end)):
        end = after.end()
    # Accounts put a loss in brackets. Prose puts an amount of money there too, but then with its currency.
    if (
        (start, end) == span
        and text[start - 1 : start] == "("
        and re.fullmatch(r"\d+[.,][\d.,]+\)", text[start : end + 1])
    ):
        return start - 1, end + 1
    return start, end


def _as_number(text: str) -> Readings:
    readings: Readings = {}
    for reading, number in read_number(text).items():
        body, form = _BODY.search(text.replace(number.form.prefix, "", 1)), number.form
        if body and number.digits <= _MOST_DIGITS and number.scale <= _MOST_DIGITS:
            digits = body[0].replace(form.group, "") if form.group else body[0]
            value = Decimal(digits.replace(",", ".")).scaleb(form.power)
            readings[reading] = (-value if form.negative or text.startswith("-") else value, form.unit)
    if read_number(text) or len(amounts := find_amounts(text)) != 1:
        return readings
    (amount,) = amounts
    unit = (text[: amount.span[0]] + text[amount.span[1] :]).strip()
    if amount.percent:
        return {"": (amount.value.scaleb(-2), "%")}
    return {"": (amount.value, CURRENCIES.get(unit.lower()) or MEASURES.get(unit, ""))}


def _dates_in(text: str) -> Iterator[Span]:
    numeric = [found.span() for found in _NUMERIC_DATE.finditer(text) if read_date(found[0])]
    yield from numeric
    for start, end in _named_dates(text):
        if not any(start < stop and begin < end for begin, stop in numeric):
            yield start, end


def _named_dates(text: str) -> dict[Span, date]:
    """Days and months whose year is written. A range gives both its ends."""
    found: dict[Span, date] = {}
    for period in find_periods(text, _ANY_DAY):
        start, end = period.span
        if period.grain == "range" and (
            joint := re.search(r" (?:to|through|until|and|[-–—]) |[–—~到至]", text[start:end])
        ):
            for begin, stop in ((start, start + joint.start()), (start + joint.end(), end)):
                found |= {(begin + a, begin + b): day for (a, b), day in _named_dates(text[begin:stop]).items()}
        elif period.grain in ("day", "month") and period.year_given and not period.relative:
            found[period.span] = period.start
    return found


def _as_date(text: str) -> Readings:
    readings: Readings = {}
    if _NUMERIC_DATE.fullmatch(text):
        for reading, form in read_date(text).items():
            # strptime knows the months only in the language of the locale, which Qt sets to the person's.
            digits = re.sub("[A-Za-z]+", lambda month: str(MONTHS[month[0].lower()]), text)
            readings[reading] = (datetime.strptime(digits, form.format.replace("%b", "%m")).date(), "")
        return readings
    days = list(_named_dates(text).values())
    return {"": (days[0], "")} if len(days) == 1 else {}
