"""How Chinese names periods."""

import re
from collections.abc import Callable
from datetime import date

from tallyroom.engine.language import mentions
from tallyroom.engine.language.mentions import MONTHS_IN, Grain, Mention, Reader, Rule, days_of_month, part_of_year
from tallyroom.engine.language.numerals import CHINESE_DIGITS, whole_number

_YEARS_AWAY = {"大前": -3, "前": -2, "去": -1, "上一": -1, "上": -1, "今": 0, "本": 0, "明": 1, "下一": 1, "后": 2}
_DAYS_AWAY = {"前": -2, "昨": -1, "今": 0, "明": 1, "后": 2}
_UNITS_AWAY = {"上上": -2, "上": -1, "本": 0, "这": 0, "這": 0, "下": 1, "下下": 2}
_UNITS: dict[str, Grain] = {
    **dict.fromkeys(("天", "日"), "day"),
    **dict.fromkeys(("周", "週", "星期", "礼拜"), "week"),
    **dict.fromkeys(("季度", "季"), "quarter"),
    "月": "month",
    "年": "year",
}

_NUMBER = r"(?:[0-9]{1,4}|[一二两三四五六七八九十百]{1,5})"
_SMALL = r"(?:[0-9]{1,2}|[一二三四五六七八九十]{1,3})"
_UNIT = rf"(?P<unit>{'|'.join(_UNITS)})"
# 目前年龄, 以上年薪 and 成本年度 hold 前年, 上年 and 本年 by accident.
_NOT_INSIDE_A_WORD = r"(?<![目当之以提成版日基样说证表最线])"
_YEAR = (
    r"(?:(?P<year>(?:1[5-9]|20)[0-9]{2}|[一二][〇零一二三四五六七八九]{3})"
    rf"|{_NOT_INSIDE_A_WORD}(?P<years_away>{'|'.join(_YEARS_AWAY)})) ?年(?![龄级纪薪])度?"
)
_IN_YEAR = rf"(?:(?:{_YEAR}|(?P<short_year>[0-9]{{2}})年)的? ?)?"

RULES: list[Rule] = []


def _rule(pattern: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        RULES.append(
            (re.compile(rf"(?:(?<![0-9.一二两三四五六七八九十])|(?![0-9一二两三四五六七八九十]))(?:{pattern})"), reader)
        )
        return reader

    return register


def _year(match: re.Match[str], today: date) -> int | None:
    if match["years_away"]:
        return today.year + _YEARS_AWAY[match["years_away"]]
    if match["year"]:
        return int("".join(str(CHINESE_DIGITS.get(digit, digit)) for digit in match["year"]))
    short_year = match.groupdict().get("short_year")
    return mentions.full_year(int(short_year), today) if short_year else None


def _part(unit: Grain, number: int, match: re.Match[str], today: date, count: int = 1) -> Mention | None:
    if count < 1 or not 1 <= number <= 12 // MONTHS_IN[unit] - count + 1:
        return None
    return part_of_year(unit, number, _year(match, today), count=count, relative=bool(match["years_away"]))


@_rule(rf"{_YEAR}(?:全年)?")
def _whole_year(match: re.Match[str], today: date) -> Mention | None:
    return _part("year", 1, match, today)


@_rule(r"(?P<year>(?:1[5-9]|20)[0-9]{2})(?= ?(?:到|至|和|与|或|、|-|~) ?[0-9]{4} ?年)")
def _year_sharing_its_suffix(match: re.Match[str], today: date) -> Mention:
    return part_of_year("year", 1, int(match["year"]))


@_rule(r"(?P<decade>(?:19|20)[0-9]0|[3-9]0)年代")
def _decade(match: re.Match[str], today: date) -> Mention:
    decade = int(match["decade"])
    return part_of_year("year", 1, decade if decade > 100 else 1900 + decade, count=10)


@_rule(rf"{_IN_YEAR}(?P<half>[上下])半年")
def _half(match: re.Match[str], today: date) -> Mention | None:
    return _part("half", 1 if match["half"] == "上" else 2, match, today)


@_rule(rf"{_IN_YEAR}(?<![每哪上下这同近前])第? ?(?P<number>[1-4一二三四]) ?(?:(?<=第.)个)?季度")
@_rule(rf"{_YEAR}的? ?[Qq](?P<number>[1-4])(?![0-9A-Za-z_])")
def _quarter(match: re.Match[str], today: date) -> Mention | None:
    return _part("quarter", whole_number(match["number"]), match, today)


@_rule(rf"{_IN_YEAR}(?<![每哪上下这同近])(?P<month>{_SMALL}) ?月份?")
def _month(match: re.Match[str], today: date) -> Mention | None:
    return _part("month", whole_number(match["month"]), match, today)


@_rule(rf"{_IN_YEAR}(?P<first>{_SMALL}) ?[到至~-] ?(?P<last>{_SMALL}) ?(?P<unit>月|季度)份?")
def _parts_sharing_their_suffix(match: re.Match[str], today: date) -> Mention | None:
    first = whole_number(match["first"])
    return _part(_UNITS[match["unit"]], first, match, today, whole_number(match["last"]) - first + 1)


@_rule(rf"{_YEAR}的?(?P<end>前|头|最后|后)(?P<count>{_NUMBER})个?(?P<unit>月|季度)")
@_rule(rf"{_IN_YEAR}(?P<end>前)(?P<count>[两三23])(?P<unit>季度)")
def _first_or_last_parts(match: re.Match[str], today: date) -> Mention | None:
    unit, count = _UNITS[match["unit"]], whole_number(match["count"])
    return _part(unit, 12 // MONTHS_IN[unit] - count + 1 if "后" in match["end"] else 1, match, today, count)


@_rule(rf"{_IN_YEAR}(?P<month>{_SMALL}) ?月 ?(?P<day>{_SMALL}) ?(?:[日号]? ?[到至~-] ?(?P<last_day>{_SMALL}))?[日号]")
def _day(match: re.Match[str], today: date) -> Mention | None:
    first, last = whole_number(match["day"]), whole_number(match["last_day"] or match["day"])
    month, relative = whole_number(match["month"]), bool(match["years_away"])
    return days_of_month(month, first, last, _year(match, today), relative=relative)


_AWAY = rf"{_NOT_INSIDE_A_WORD}(?P<away>{'|'.join(_UNITS_AWAY)})一?[个個]?"


@_rule(rf"{_AWAY}(?P<unit>周|週|星期|礼拜|月|季度|季)(?![薪租期])")
def _unit_away(match: re.Match[str], today: date) -> Mention:
    return mentions.units_away(_UNITS[match["unit"]], _UNITS_AWAY[match["away"]], today)


@_rule(rf"{_AWAY}月(?P<day>{_SMALL})[日号]")
def _day_of_month_away(match: re.Match[str], today: date) -> Mention | None:
    month, day = mentions.shift(today, "month", _UNITS_AWAY[match["away"]]), whole_number(match["day"])
    return days_of_month(month.month, day, day, month.year, relative=True)


@_rule(rf"{_AWAY}(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])(?![共均个])")
def _weekday(match: re.Match[str], today: date) -> Mention:
    return mentions.weekday_of(_UNITS_AWAY[match["away"]], CHINESE_DIGITS.get(match["weekday"], 7) - 1, today)


@_rule(rf"{_NOT_INSIDE_A_WORD}(?P<away>[前昨今明后])天(?!津)|(?P<formal>[昨今])日")
def _named_day(match: re.Match[str], today: date) -> Mention:
    return mentions.units_away("day", _DAYS_AWAY[match["away"] or match["formal"]], today)


@_rule(rf"(?P<way>最近|(?<![将接附])近|过去|過去|未来|接下来)的? ?(?P<count>{_NUMBER}|半) ?[个個]?{_UNIT}")
def _stretch(match: re.Match[str], today: date) -> Mention | None:
    sign, unit = 1 if match["way"] in ("未来", "接下来") else -1, _UNITS[match["unit"]]
    if match["count"] != "半":
        return mentions.rolling(unit, sign * whole_number(match["count"]), today)
    if unit == "year":
        return mentions.rolling("half", sign, today)
    return mentions.rolling("day", sign * 15, today) if unit == "month" else None


@_rule(r"(?P<count>[0-9]{1,2}|[一二两三四五六七八九十]{1,3})(?P<unit>天|周|个月|年)前(?![0-9一二两三四五六七八九十])")
def _ago(match: re.Match[str], today: date) -> Mention:
    return mentions.units_away(_UNITS[match["unit"].lstrip("个")], -whole_number(match["count"]), today)


@_rule(r"[今本]?(?P<unit>年|月|季度)初?(?:至今|以来|迄今|到现在|到目前为止)")
def _to_date(match: re.Match[str], today: date) -> Mention | None:
    if match[0][0] not in "今本" and "初" not in match[0]:
        return None
    return mentions.to_date(_UNITS[match["unit"]], today)
