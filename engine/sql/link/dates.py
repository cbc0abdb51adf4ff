"""Ties a period in a question to a date column, and writes the condition for it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from tallyroom.engine.sql.link.question import Question, Word
from tallyroom.engine.sql.link.schema import Field, Sheet

_BEFORE = re.compile(r"\b(before|prior to|earlier than)\s+(the\s+)?(year\s+)?$|早于$", re.IGNORECASE)
_AFTER = re.compile(r"\b(after|later than)\s+(the\s+)?(year\s+)?$|晚于$", re.IGNORECASE)
_SINCE = re.compile(r"\b(since|on or after|in or after|starting( from| in)?)\s+$|自从?$", re.IGNORECASE)
_UNTIL = re.compile(r"\b(until|till|up to|through|on or before|in or before)\s+$|截至$", re.IGNORECASE)
_COMPARING = re.compile(r"\b(compar\w+|versus|vs|against)\b|[对相]比|比较|比一比", re.IGNORECASE)
BEFORE_OR_AFTER = re.compile("[之以]?(?:(?P<after>后)|前(?![0-9一二两三四五六七八九十]))")
"""Chinese puts these after the period. Before a number, 前 means "top"."""


@dataclass(frozen=True)
class DateRange:
    """From `start` up to, and not including, `end`."""

    field: Field
    start: date | None
    end: date | None

    def condition(self, column: str) -> str:
        bounds = ((">=", self.start), ("<", self.end))
        return " AND ".join(f"{column} {operator} '{day}'" for operator, day in bounds if day)


def date_range(word: Word, question: Question, sheets: Iterable[Sheet]) -> DateRange | None:
    """None where the period is better read as a plain number: the data keeps years, or no dates at all."""
    assert word.period
    start, end = word.period.start, word.period.end
    fields = [field for sheet in sheets for field in sheet.fields]
    dates = [field for field in fields if field.column.is_date]
    if not dates:
        return None

    def relevance(field: Field) -> float:
        low, high = (field.column.minimum or "")[:4], (field.column.maximum or "")[:4]
        in_range = low <= str(end.year) and str(start.year) <= high
        beside = max(question.strength(other) for other in field.sheet.fields)
        return question.strength(field) + 0.5 * question.strength(field.sheet) + 0.2 * beside + 0.5 * in_range

    field = max(dates, key=relevance)
    years = [f for f in fields if not f.column.is_date and (f.column.role == "date" or "year" in f.alias)]
    if (start.month, start.day, end.month, end.day) == (1, 1, 1, 1) and any(
        relevance(year) >= relevance(field) for year in years
    ):
        return None
    return DateRange(field, *bounds_of(word, question))


def compared_ranges(question: Question, sheets: Collection[Sheet]) -> list[DateRange]:
    """The years, quarters, months, weeks or days that a question sets side by side, as in "May versus June"."""
    periods = [word.period for word in question.periods if word.period]
    grains = {period.grain for period in periods}
    if len(periods) < 2 or len(grains) > 1 or grains & {"half", "range"} or not _COMPARING.search(question.text):
        return []
    ranges = [dates for word in question.periods if (dates := date_range(word, question, sheets))]
    are_whole = [(dates.start, dates.end) for dates in ranges] == [(period.start, period.end) for period in periods]
    return ranges if are_whole and len({dates.field for dates in ranges}) == 1 else []


def bounds_of(word: Word, question: Question) -> tuple[date | None, date | None]:
    """The period's first day and the day after its last. One of them is None after a word such as "since"."""
    assert word.period
    start, end = word.period.start, word.period.end
    before, after = question.text[: word.span[0]], question.text[word.span[1] :]
    if _SINCE.search(before) or re.match(r"以来|起|\s+(onwards?|or (later|after))", after):
        return start, None
    if _UNTIL.search(before) or re.match(r"\s+or (earlier|before)", after):
        return None, end
    chinese = BEFORE_OR_AFTER.match(after)
    if _BEFORE.search(before) or (chinese and not chinese["after"]):
        return None, start
    if _AFTER.search(before) or chinese:
        return end, None
    return start, end


def latest_year_with(question: Question, sheets: Iterable[Sheet]) -> int | None:
    """For a period with no year, such as "March" or "Q3": the last year in which the data reaches it."""
    for word in question.periods:
        if word.period and not word.period.year_given and not word.period.relative:
            dates = date_range(word, question, sheets)
            if dates and (last := dates.field.column.maximum):
                return int(last[:4]) - (last[5:10] < word.period.start.isoformat()[5:])
    return None
