"""The arguments that a question states in so many words: the length of a period, a test, a window, a horizon."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.mentions import shift
from tallyroom.engine.language.numerals import chinese_value
from tallyroom.engine.language.periods import Period, find_periods
from tallyroom.engine.sql.link.dates import bounds_of
from tallyroom.engine.tools.conditions import is_denied
from tallyroom.engine.tools.cues import pattern
from tallyroom.engine.tools.data import period_text
from tallyroom.engine.tools.evidence import Evidence
from tallyroom.engine.tools.tool import Arguments, Tool

_UNITS = {"day": "[天日]", "week": "周|星期", "month": "月", "quarter": "季度?", "year": "年"}
_UNIT = "(?P<unit>day|week|month|quarter|year|period)s?"
_UNIT_ZH = "个?(?P<zh_unit>[天日周月年期]|星期|季度?)"
_COUNT = (
    r"(?P<count>\d+|(?:twenty|thirty|sixty|ninety|one|two|three|four|five|six|seven|eight|nine"
    r"|ten|eleven|twelve|\w+teen))"
)
_COUNT_ZH = r"(?P<zh_count>(?<!\d)\d{1,3}|[一二两三四五六七八九十半]+) ?"
_HORIZON = pattern(
    r"(?:(?:next|coming|following|upcoming|another|forecast|predict|project|for) "
    rf"|(?=\w+ \w+ (?:ahead|out)\b)){_COUNT} {_UNIT}",
    f"(?:未来|今后|接下来|之后|往后|后面?|下|预测)的?{_COUNT_ZH}{_UNIT_ZH}",
)
_NEXT = pattern(rf"(?:next|coming|following) {_UNIT}", "(?:下一?|明)" + _UNIT_ZH)
_WINDOW = pattern(
    rf"(?<!last )(?<!past ){_COUNT}[- ]{_UNIT}",
    f"(?<![\\d年近去]){_COUNT_ZH}{_UNIT_ZH}(?=的?(?:移动|滑动|滚动|均线|平滑|窗口))",
)
_PERCENTILE = pattern(
    r"(\d+(?:\.\d+)?)(?:st|nd|rd|th|%)? (?:percentile|quantile)|p(\d\d)", r"第? ?(\d+(?:\.\d+)?) ?%? ?百?分位"
)
_EVERY = {
    unit: pattern(
        rf"{adjective}|(?:by|per|each|every|(?:the )?(?:previous|prior)) {unit}"
        + (rf"|{unit}[- ](?:on|over|to|by)[- ]{unit}" if unit != "year" else ""),
        f"(?:[每各按逐]|[比较]上)一?个?(?:{_UNITS[unit]})"
        f"|(?<![0-9一二三四五六七八九十上下本个去今])(?:{_UNITS[unit]})(?:度|环比)",
    )
    for unit, adjective in {
        "day": "daily",
        "week": "weekly|(?-i:WoW)",
        "month": "monthly|(?-i:MoM)",
        "quarter": "quarterly|qoq",
        "year": "yearly|annual(?:ly)?",
    }.items()
}
_WORDS: dict[str, dict[Any, re.Pattern[str]]] = {
    "every": _EVERY,
    "against": {
        "previous year": pattern(
            r"year[- ](?:on|over|to)[- ]year|yoy|a year (?:earlier|ago|before)|same \w+ (?:of )?(?:last"
            r"|the previous) year",
            "同比|[去上]年同期",
        )
    },
    "how": {
        "average": pattern(
            r"(?<!moving )(?<!rolling )(?<!running )(?:average|mean|avg)(?! of)|of (?:the )?(?:average|mean)",
            "(?<![移滑滚]动)(?:平均|均值)",
        ),
        "sum": pattern("total|sum", "总|合计"),
    },
    "method": {"spearman": pattern("spearman|rank correlation", "斯皮尔曼|秩相关|等级相关")},
    "test": {
        "mann-whitney": pattern("mann[- ]whitney|wilcoxon|non-?parametric", "秩和|曼.?惠特尼|非参数"),
        "anova": pattern("anova|analysis of variance", "方差分析"),
        "chi-square": pattern("chi[- ]?squared?", "卡方"),
        "t": pattern("t[- ]?(?:tests?|检验)|welch"),
    },
    "degree": {2: pattern("quadratic|parabola", "二次"), 3: pattern("cubic", "三次")},
    "intercept": {
        False: pattern("(?:no|without(?: an?)?) (?:intercept|constant)|through the origin", "无截距|不含截距|过原点")
    },
}
_DEGREE = pattern(r"degree (\d+)|(\d+)(?:st|nd|rd|th)[- ](?:degree|order)", r"(\d+)[次阶]多项式")
_RANGE = re.compile(r" (?:to|and|through|until) |[到至和与]")


def stated_in(evidence: Evidence, tool: Tool, today: date) -> Arguments:
    """For the parameters that have the statistics' names. Their words are marked as accounted for."""
    wanted = {parameter.name for parameter in tool.parameters}
    found: Arguments = {}
    if "periods" in wanted:
        found |= _horizon(evidence, today)
    if "window" in wanted and (said := evidence.take(_WINDOW)):
        found["window"], found["every"] = _length(said)
    if "percentile" in wanted and (said := evidence.take(_PERCENTILE)):
        found["percentile"] = _plain(Decimal(next(filter(None, said.groups()))))
    if "degree" in wanted and (said := evidence.take(_DEGREE)):
        found["degree"] = int(next(filter(None, said.groups())))
    if "threshold" in wanted:
        found |= _threshold(evidence)
    for name in filter(wanted.__contains__, _WORDS):
        for value, words in _WORDS[name].items():
            if evidence.take(words):
                found = _with(found, name, value)
                break
    found = dict(_periods(evidence, wanted, today)) | found
    return {name: value for name, value in found.items() if value is not None}


def _with(found: Arguments, name: str, value: Any) -> Arguments:
    """ "The next half year, month by month" is six months."""
    unit, count = found.get("every"), "periods" if "periods" in found else "window"
    if name != "every" or unit in (None, value) or count not in found:
        return found | {name: value}
    start = date(2001, 1, 1)
    end = shift(start, unit, found[count])
    periods = next(n for n in range(1, 40_000) if shift(start, value, n) >= end)
    return found | {"every": value, count: periods}


def _horizon(evidence: Evidence, today: date) -> Arguments:
    if said := evidence.take(_HORIZON):
        return dict(zip(("periods", "every"), _length(said), strict=True))
    said = _NEXT.search(evidence.text)
    if not said or evidence.is_a_name(said.span()):
        return {}
    unit = _length(said)[1]
    # On data that stopped long ago, "next month" is the one after its last.
    if unit is None or shift(_last_day(evidence) or today, unit, 2) < today:
        evidence.use(said.span())
        return {"periods": 1, "every": unit}
    return {}


def _last_day(evidence: Evidence) -> date | None:
    days = [
        option.column.maximum[:10]
        for option in evidence.rows.options
        if option.column.is_date and option.column.maximum
    ]
    try:
        return date.fromisoformat(max(days))
    except ValueError:
        return None


def _length(said: re.Match[str]) -> tuple[int, Any]:
    groups = said.groupdict()
    unit = (said["unit"] or "").lower() or next(
        (u for u, zh in _UNITS.items() if re.fullmatch(zh, said["zh_unit"])), ""
    )
    count = (groups.get("count") or groups.get("zh_count") or "1").lower()
    if count == "半":
        return (6, "month") if unit == "year" else (15, "day")
    number = chinese_value(count) or next((amount.value for amount in find_amounts(count)), 1)
    return min(int(number), 1000), unit if unit in _UNITS else None


def _plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def _threshold(evidence: Evidence) -> Arguments:
    evidence.take(re.compile("80[/-]20"))
    for word in evidence.free(evidence.question.words):
        if word.number and word.text.endswith("%") and 0 < word.number <= 100:
            evidence.use(word.span)
            return {"threshold": float(word.number / 100)}
    return {"threshold": 0.5} if evidence.take(pattern("half", "一半")) else {}


def _periods(evidence: Evidence, wanted: set[str], today: date) -> Iterator[tuple[str, Any]]:
    """Those that are not taken here, such as "since March", are left to become conditions on the rows."""
    question, last = evidence.question, _last_day(evidence)
    words = [w for w in evidence.free(question.periods) if not is_denied(evidence.text, w.span[0])]
    if "after" not in wanted:
        words = [word for word in words if all(bounds_of(word, question))]
    if "periods" in wanted and last:  # a period that is past says what to forecast from
        words = [word for word in words if word.period and (word.period.end - last).days > 1]
    periods = [word.period for word in words if word.period]
    if not periods or not wanted & {"period", "after"}:
        return
    for word in words:
        evidence.use(word.span)
    if "after" in wanted:
        periods = sorted(
            _ends_of(periods[0], evidence.text, today) if len(periods) == 1 else periods, key=lambda p: p.start
        )
        yield "after", period_text(periods[-1].start, periods[-1].end)
        yield "before", period_text(periods[0].start, periods[0].end) if len(periods) > 1 else None
    else:
        yield "period", period_text(min(p.start for p in periods), max(p.end for p in periods))
        yield "every", periods[0].grain if len(periods) > 1 and periods[0].grain in _UNITS else None


def _ends_of(period: Period, text: str, today: date) -> list[Period]:
    """Asked why something changed "from March to May", the two months are compared."""
    halves = _RANGE.split(text[period.span[0] : period.span[1]], maxsplit=1)
    years = (period.start.year, shift(period.end, "day", -1).year)
    ends = [p for half, year in zip(halves, years, strict=False) for p in find_periods(half, today, default_year=year)]
    return ends if len(ends) == len(halves) == 2 else [period]
