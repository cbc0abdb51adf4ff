"""The periods that a question names, resolved to dates by code, and dates put back into words."""

import re
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from tallyroom.engine.language import periods_en, periods_zh
from tallyroom.engine.language.mentions import DAY, MONTHS_IN, Grain, Mention, shift, start_of
from tallyroom.engine.language.numerals import half_width


@dataclass(frozen=True)
class Period:
    start: date
    end: date
    """The day after the last one."""
    span: tuple[int, int]
    relative: bool
    """Counted from today, so it means other dates on another day."""
    grain: Grain
    year_given: bool
    """False when nothing in the text settles the year, as in "sales in March"."""


@dataclass
class _Phrase:
    mention: Mention
    start: int
    end: int


_UNTIL = re.compile(r" ?(to|through|thru|until|till|[-–—~～到至]) ?(the )?", re.IGNORECASE)
_AND = re.compile(r" ?(and|[和与]) ?(the )?", re.IGNORECASE)
_ALONGSIDE = re.compile(r",? ?(,|and|or|vs\.?|versus|[和与或及、]) ?(in |the )?", re.IGNORECASE)
_COMPARING = re.compile(r"\b(compar\w+|differen\w+|chang\w+|grow\w*|grew|increase\w*|decrease\w*|gap)\b", re.IGNORECASE)
_CHINESE_COMPARING = re.compile(r"差|增长|变化|[对相]比|比较")


def find_periods(text: str, today: date, *, default_year: int | None = None) -> list[Period]:
    """In order of appearance, never overlapping.

    A period with no year takes one from its neighbour ("March and April 2024"), else `default_year`, else
    it is the latest one that has begun. Words such as "before" and "since" are left to the caller: "since 2020"
    gives the year 2020. "The last 7 days" ends with today.
    """
    text = half_width(text)
    phrases = _longest_phrases(text, today)
    _share_between_neighbours(phrases, text)
    periods: list[Period] = []
    for phrase in phrases:
        period = None if phrase.mention.doubtful else _resolve(phrase, today, default_year)
        if period and periods and (joined := _as_range(periods[-1], period, text)):
            periods[-1] = joined
        elif period:
            periods.append(period)
    return periods


def _longest_phrases(text: str, today: date) -> list[_Phrase]:
    found = []
    for pattern, read in (*periods_en.RULES, *periods_zh.RULES):
        for match in pattern.finditer(text):
            try:
                mention = read(match, today)
            except (ValueError, OverflowError):
                continue
            if mention:
                found.append(_Phrase(mention, *match.span()))
    kept: list[_Phrase] = []
    for phrase in sorted(found, key=lambda phrase: (phrase.start, -phrase.end)):
        if not kept or phrase.start >= kept[-1].end:
            kept.append(phrase)
    return kept


def _share_between_neighbours(phrases: list[_Phrase], text: str) -> None:
    """In a list or range, certainty and a stated year spread: backwards in English, forwards in Chinese."""
    pairs = [pair for pair in pairwise(phrases) if _are_joined(*pair, text)]
    for taker, giver in (*reversed(pairs), *((second, first) for first, second in pairs)):
        mine, theirs = taker.mention, giver.mention
        if not theirs.doubtful and (mine.grain == "year") == (theirs.grain == "year"):
            taker.mention = mine = replace(mine, doubtful=False)
        if mine.year is None and theirs.year is not None and theirs.grain != "year" and _names_its_year(theirs):
            year = theirs.year
            # "November to February 2025" starts in 2024.
            first, second = sorted((taker, giver), key=lambda phrase: phrase.start)
            is_range = _is_range((first.start, first.end), (second.start, second.end), text)
            if is_range and _out_of_order(first.mention, second.mention):
                year += 1 if taker is second else -1
            taker.mention = replace(mine, year=year, relative=theirs.relative)


def _names_its_year(mention: Mention) -> bool:
    """True of "March last year", and false of "last month", whose dates ignore the year that they are given."""
    try:
        return mention.dates_in(2000) != mention.dates_in(2004)
    except ValueError:
        return False


def _out_of_order(first: Mention, second: Mention) -> bool:
    try:
        return first.dates_in(2000)[0] >= second.dates_in(2000)[1]
    except ValueError:
        return False


def _are_joined(first: _Phrase, second: _Phrase, text: str) -> bool:
    return any(joint.fullmatch(text, first.end, second.start) for joint in (_UNTIL, _ALONGSIDE))


def _is_range(first: tuple[int, int], second: tuple[int, int], text: str) -> bool:
    # "Growth from 2023 to 2024" sets two periods side by side; "sales from 2023 to 2024" spans them.
    if _COMPARING.search(text) or _CHINESE_COMPARING.search(text):
        return False
    between = re.search(r"\bbetween (the )?(years )?$", text[: first[0]], re.I) or text.startswith("之间", second[1])
    return bool(_UNTIL.fullmatch(text, first[1], second[0]) or (between and _AND.fullmatch(text, first[1], second[0])))


def _resolve(phrase: _Phrase, today: date, default_year: int | None) -> Period | None:
    mention = phrase.mention
    known_year = mention.year or default_year
    # Eight years back reaches a 29 February.
    for year in [known_year] if known_year else range(today.year, today.year - 9, -1):
        try:
            start, end = mention.dates_in(year)
        except ValueError:
            continue
        if start < end and (known_year or start <= today):
            span = (phrase.start, phrase.end)
            return Period(start, end, span, mention.relative, mention.grain, mention.year is not None)
    return None


def _as_range(first: Period, second: Period, text: str) -> Period | None:
    if not _is_range(first.span, second.span, text):
        return None
    start, end = first.start, second.end
    if not second.year_given:
        # Each end took its year alone; the range ends at the first such date after it starts.
        ends = (
            shift(end - DAY, "year", years) + DAY if end.day > 1 else shift(end, "year", years) for years in (-1, 0, 1)
        )
        end = next((candidate for candidate in ends if candidate > start), end)
    if start >= end:
        return None
    relative, year_given = first.relative or second.relative, first.year_given or second.year_given
    return Period(start, end, (first.span[0], second.span[1]), relative, "range", year_given)


def describe_period(start: date, end: date, language: str) -> str:
    """Such as "2024", "March 2024" or "1 July to 30 September 2025". `end` is the day after the last one."""
    last = end - DAY
    whole = next((unit for unit in MONTHS_IN if start == start_of(unit, start) and end == shift(start, unit, 1)), None)
    if language == "zh":
        if whole in ("year", "month"):
            return f"{start.year}年" + (f"{start.month}月" if whole == "month" else "")
        first_day = f"{start.year}年{start.month}月{start.day}日"
        last_year = "" if last.year == start.year else f"{last.year}年"
        return first_day if start == last else f"{first_day}至{last_year}{last.month}月{last.day}日"
    first_month, last_month = periods_en.MONTH_NAMES[start.month - 1], periods_en.MONTH_NAMES[last.month - 1]
    if whole in ("year", "month"):
        return (f"{first_month} " if whole == "month" else "") + str(start.year)
    last_day = f"{last.day} {last_month} {last.year}"
    first_year = "" if last.year == start.year else f" {start.year}"
    return last_day if start == last else f"{start.day} {first_month}{first_year} to {last_day}"
