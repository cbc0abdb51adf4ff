"""How English, and dates in digits, name periods."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import cast

from tallyroom.engine.language import mentions
from tallyroom.engine.language.mentions import MONTHS_IN, Grain, Mention, Reader, Rule, days_of_month, part_of_year
from tallyroom.engine.language.numerals import ENGLISH_BELOW_100, whole_number

# Not calendar.month_name, which follows the machine's locale.
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = {spelling.lower(): n for n, name in enumerate(MONTH_NAMES, 1) for spelling in (name, name[:3])} | {"sept": 9}
_OFFSETS = {"last": -1, "previous": -1, "prior": -1, "this": 0, "current": 0, "next": 1}
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}

_MONTH = rf"(?P<month>{'|'.join(sorted(_MONTHS, key=len, reverse=True))})"
_YEAR = r"(?:1[5-9]|20)[0-9]{2}"
_WHICH = "|".join(_OFFSETS)
_OF_YEAR = (
    rf"(?:(?:\.?,? ?|[-/]| (?:of|in) (?:(?:the )?year )?)(?P<year>{_YEAR})"
    rf"|,? (?:of |in )?(?:the )?(?P<which>{_WHICH}) year| ?['’](?P<short_year>[0-9]{{2}}))"
)
_YEAR_FIRST = rf"(?:(?P<year>{_YEAR})(?:['’]s)?[- ]?|(?P<which>{_WHICH}) year['’]s )"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?"
_LAST_DAY = r"(?:(?: ?[-–] ?| to | through )(?P<last_day>[0-3]?[0-9])(?:st|nd|rd|th)?)?"
_UNIT = r"(?P<unit>day|week|month|quarter|year)"
_COUNT = rf"(?P<count>[0-9]{{1,4}}|{ENGLISH_BELOW_100})"

_BEFORE_A_TIME = re.compile(
    r"\b(in|during|since|before|after|until|till|throughout|years?( is| was| of| ?=)?|circa|early|late|mid"
    r"|(earlier|later|newer|older) than|prior to|(as|end|start|beginning|month) of)[ -]$",
    re.IGNORECASE,
)
_BEFORE_A_TIME_OR_OTHER = re.compile(r"\b(for|of|from|between|through|about|versus|vs\.?|(compared?) \w+) $", re.I)
_BEFORE_A_QUANTITY = re.compile(
    r"(\b(over|above|under|below|than|least|most|exceed\w*|exactly|equals?|equal to|top|first|last|limit|up to|is"
    r"|id|number|no\.|code|order|invoice|room|flight|item|product|customer|sku"
    r"|(price|cost|salary|amount|weight|quantity|capacity|budget|score|balance|population)s?( is| of| between| from)?)"
    r"|[<>=$€£¥#]|[大小高低多少等]于|超过|[编单]号[为是]?) ?$",
    re.IGNORECASE,
)
_AFTER_A_QUANTITY = re.compile(
    r" ?(%|[kmg]\b|(units?|items?|pieces?|dollars?|euros?|pounds?|yuan|usd|eur|kg|km|lbs?|miles?|met(er|re)s?|tons?"
    r"|people|rows|times|points|hours|days|or (more|less|fewer))\b|[元块件个人次万亿米名条台]|以[上下])",
    re.IGNORECASE,
)

RULES: list[Rule] = []


def _rule(pattern: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        # Not \b, to which a Chinese character is a letter.
        RULES.append((re.compile(rf"(?<![a-z0-9_])(?:{pattern})(?![a-z0-9_]|[.,][0-9]{{1,3}}\b)", re.I), reader))
        return reader

    return register


def _year(match: re.Match[str], today: date) -> int | None:
    groups = match.groupdict()
    if groups.get("which"):
        return today.year + _OFFSETS[groups["which"].lower()]
    if groups.get("short_year"):
        return mentions.full_year(int(groups["short_year"]), today)
    return int(groups["year"]) if groups.get("year") else None


def _part(unit: Grain, number: int, match: re.Match[str], today: date, count: int = 1) -> Mention:
    return part_of_year(unit, number, _year(match, today), count=count, relative=bool(match.groupdict().get("which")))


def _unit(match: re.Match[str]) -> Grain:
    return cast(Grain, match["unit"].lower())


@_rule(rf"(?<![-/.])(?P<year>{_YEAR})(?P<mark>[-/.])(?P<month>[01]?[0-9])(?P=mark)(?P<day>[0-3]?[0-9])")
def _date_in_digits(match: re.Match[str], today: date) -> Mention | None:
    return days_of_month(int(match["month"]), int(match["day"]), int(match["day"]), int(match["year"]))


@_rule(rf"(?P<first>[0-3]?[0-9])(?P<mark>[-/.])(?P<second>[0-3]?[0-9])(?P=mark)(?P<year>{_YEAR})")
def _date_with_year_last(match: re.Match[str], today: date) -> Mention | None:
    month, day = sorted((int(match["first"]), int(match["second"])))
    reads_two_ways = month != day <= 12
    return None if reads_two_ways else days_of_month(month, day, day, int(match["year"]))


@_rule(rf"(?<![-/.])(?P<year>{_YEAR})[-/](?P<month>0[1-9]|1[0-2])(?![-/][0-9])")
@_rule(rf"(?<![-/.])(?P<month>0?[1-9]|1[0-2])/(?P<year>{_YEAR})")
def _month_in_digits(match: re.Match[str], today: date) -> Mention:
    return _part("month", int(match["month"]), match, today)


@_rule(rf"{_MONTH}\.? (?:the )?{_DAY}{_LAST_DAY}{_OF_YEAR}?")
@_rule(rf"{_DAY}{_LAST_DAY}(?: of |[ -]){_MONTH}{_OF_YEAR}?")
def _day(match: re.Match[str], today: date) -> Mention | None:
    year, before = _year(match, today), match.string[: match.start()]
    # "top 5 March orders", "which 3 may be late"
    if match[0][0].isdigit() and (
        re.search(r"\b(top|bottom|first|last|best) $", before, re.I) or match[0][-3:] == "may"
    ):
        return None
    month, first = _MONTHS[match["month"].lower()], int(match["day"])
    return days_of_month(month, first, int(match["last_day"] or first), year, relative=bool(match["which"]))


@_rule(rf"{_MONTH}{_OF_YEAR}")
@_rule(rf"{_YEAR_FIRST}{_MONTH}(?! (?:be|have|not)\b)")
def _month_of_year(match: re.Match[str], today: date) -> Mention:
    return _part("month", _MONTHS[match["month"].lower()], match, today)


@_rule(_MONTH)
def _month_alone(match: re.Match[str], today: date) -> Mention:
    word, before, after = match[0], match.string[: match.start()], match.string[match.end() :]
    is_verb = re.match(r" (i|we|you|they|it|be|have|not|the|on)\b", after, re.I) and not before.strip()
    is_first_name = re.match(r" [A-Z][a-z]", after) or re.search(r"\b(named?|called|name is) ['\"]?$", before, re.I)
    if _BEFORE_A_TIME.search(before):
        certain = not re.match(r" (be|have|not)\b", after) or word != "may"
    elif len(word) > 3 and word.lower() != "march":
        certain = not is_first_name
    else:
        ends_a_follow_up = re.fullmatch(r"\W*and ", before, re.I) and not after.strip(" ?.")
        looks_like_month = word[0].isupper() and word.lower() != "jan"
        led_in = _BEFORE_A_TIME_OR_OTHER.search(before) or ends_a_follow_up
        certain = bool(looks_like_month or led_in) and not is_verb and not is_first_name
    return replace(_part("month", _MONTHS[word.lower()], match, today), doubtful=not certain)


@_rule(rf"(?P<which>last|this) {_MONTH}(?! (?:be|have|not|[0-9]+)\b)")
def _last_or_this_month_by_name(match: re.Match[str], today: date) -> Mention | None:
    if match[0].lower() == "this may" and match["month"].islower():
        return None
    month = _part("month", _MONTHS[match["month"].lower()], match, today)
    return mentions.latest_past(month, today) if match["which"].lower() == "last" else month


@_rule(rf"(?P<letter>q|h|quarter )(?P<number>[1-4]){_OF_YEAR}?")
@_rule(rf"{_YEAR_FIRST}(?P<letter>[qh])(?P<number>[1-4])")
@_rule(rf"(?P<number>[1-4])(?P<letter>[qh]){_OF_YEAR}")
def _numbered_part(match: re.Match[str], today: date) -> Mention:
    return _part("half" if match["letter"].lower() == "h" else "quarter", int(match["number"]), match, today)


@_rule(rf"(?P<ordinal>{'|'.join(_ORDINALS)})[- ](?P<unit>quarter|half)(?:{_OF_YEAR}| of the year|(?! of))")
@_rule(rf"(?P<ordinal>first|last|final) (?:{_COUNT} )?(?P<unit>month|quarter|half)s?(?= (?:of|in) ){_OF_YEAR}")
def _ordinal_part(match: re.Match[str], today: date) -> Mention | None:
    count, parts = whole_number(match.groupdict().get("count") or "1"), 12 // MONTHS_IN[_unit(match)]
    number = _ORDINALS.get(match["ordinal"].lower(), parts - count + 1)
    return _part(_unit(match), number, match, today, count) if 0 < count <= parts else None


@_rule(rf"(?<![-/.,]){_YEAR}(?![-/][0-9]{{1,3}}\b)|(?<=[0-9]{{4}}[-/]){_YEAR}")
def _year_alone(match: re.Match[str], today: date) -> Mention | None:
    year, before, after = int(match[0]), match.string[: match.start()], match.string[match.end() :]
    if _AFTER_A_QUANTITY.match(after):
        return None
    if not _BEFORE_A_TIME.search(before):
        if _BEFORE_A_QUANTITY.search(before):
            return None
        led_in = _BEFORE_A_TIME_OR_OTHER.search(before)
        plausible = year % 100 and (1900 if led_in else today.year - 40) <= year <= today.year + 10
        # "salary between 2000 and 2020": the second number is whatever the first is.
        first = re.search(r"[0-9,]+ ?(?:and|to|or|-|到|至) ?$", before)
        if first and (_BEFORE_A_QUANTITY.search(before[: first.start()]) or not re.match(rf"{_YEAR}\D", first[0])):
            plausible = False
        second = re.match(r" ?(?:and|to|-|到|至) ?([0-9]{3,})", after)
        if second and (int(second[1]) > today.year + 30 or _AFTER_A_QUANTITY.match(after[second.end() :])):
            return None
        return replace(part_of_year("year", 1, year), doubtful=not plausible)
    return part_of_year("year", 1, year)


@_rule(r"(?P<decade>(?:19|20)[0-9]0)['’]?s")
def _decade(match: re.Match[str], today: date) -> Mention:
    return part_of_year("year", 1, int(match["decade"]), count=10)


# "The last day of each month" and "their previous year" are not counted from today.
_NOT_OWNED = r"(?<!their )(?<!its )(?<!his )(?<!her )(?<!'s )"
_NOT_PART = r"(?! of\b)"


@_rule(rf"{_NOT_OWNED}(?P<which>{_WHICH}) (?:calendar )?(?P<unit>week|month|quarter|year){_NOT_PART}")
def _unit_away(match: re.Match[str], today: date) -> Mention:
    return mentions.units_away(_unit(match), _OFFSETS[match["which"].lower()], today)


@_rule(
    rf"{_NOT_OWNED}(?P<way>last|past|previous|trailing|next|coming) {_COUNT} "
    rf"(?P<whole>full |complete |calendar )?{_UNIT}s?{_NOT_PART}"
)
@_rule(rf"(?P<way>past|(?:(?<=in )|(?<=over ))the last) {_UNIT}{_NOT_PART}")
def _stretch(match: re.Match[str], today: date) -> Mention | None:
    count = whole_number(match.groupdict().get("count") or "1")
    ahead = match["way"].lower() in ("next", "coming")
    if match.groupdict().get("whole") or (not ahead and "count" not in match.groupdict() and _unit(match) == "quarter"):
        return mentions.units_away(_unit(match), 1 if ahead else -count, today, count=count)
    return mentions.rolling(_unit(match), count if ahead else -count, today)


@_rule(rf"(?:{_COUNT}|a) {_UNIT}s? ago")
def _ago(match: re.Match[str], today: date) -> Mention:
    return mentions.units_away(_unit(match), -whole_number(match["count"] or "1"), today)


@_rule(r"(?P<unit>week|month|quarter|year) before last")
def _before_last(match: re.Match[str], today: date) -> Mention:
    return mentions.units_away(_unit(match), -2, today)


@_rule(rf"(?:this )?{_UNIT}[- ]to[- ]date")
@_rule(rf"so far this {_UNIT}")
@_rule(rf"this {_UNIT} so far")
def _to_date(match: re.Match[str], today: date) -> Mention:
    return mentions.to_date(_unit(match), today)


@_rule(r"[yqm]td")
def _to_date_abbreviated(match: re.Match[str], today: date) -> Mention:
    units: dict[str, Grain] = {"ytd": "year", "qtd": "quarter", "mtd": "month"}
    return mentions.to_date(units[match[0].lower()], today)


@_rule(r"day before yesterday|yesterday|today|tomorrow")
def _named_day(match: re.Match[str], today: date) -> Mention:
    return mentions.units_away("day", {"yesterday": -1, "today": 0, "tomorrow": 1}.get(match[0].lower(), -2), today)


@_rule(rf"last (?P<weekday>{'|'.join(DAY_NAMES)}){_NOT_PART}")
def _last_weekday(match: re.Match[str], today: date) -> Mention:
    weekday = DAY_NAMES.index(match["weekday"].title())
    return mentions.weekday_of(0 if weekday < today.weekday() else -1, weekday, today)
