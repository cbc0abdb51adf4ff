"""A figure over time. The database adds up each day, and periods are put together here."""

import re
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any, Literal

from sqlglot import exp

from tallyroom.engine.language.mentions import DAY, shift, start_of
from tallyroom.engine.language.periods import describe_period
from tallyroom.engine.sql.explain.figures import spelled, with_unit
from tallyroom.engine.sql.explain.outputs import Output
from tallyroom.engine.sql.syntax import parse
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.names import words
from tallyroom.engine.tables.quoting import counted, quoted
from tallyroom.engine.tools.data import Data
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.sums import value_of

Every = Literal["day", "week", "month", "quarter", "year"]
How = Literal["sum", "average"]

GRAINS: tuple[Every, ...] = ("day", "week", "month", "quarter", "year")
CYCLES: dict[Every, int] = {"day": 7, "month": 12, "quarter": 4}
"""The periods in a seasonal cycle."""
_CHINESE = {"day": ("天", "天"), "week": ("周", "周"), "month": ("月", "个月"), "quarter": ("季度", "个季度")}
_SHORTEST_DAYS: dict[Every, int] = {"year": 360, "quarter": 84, "month": 26}
_IS_A_LEVEL = re.compile(
    r"\b(price|rate|ratio|percent(age)?|pct|score|rating|age|temp(erature)?|humidity|pressure|speed|index|level|balance"
    r"|bmi|height|avg|average|mean|median|per|satisfaction|wait(ing)?|delay|latency|turnaround|(lead|response) time"
    r"|days (to|late|overdue)|latitude|longitude|grade|rank)\b|(审批|处理|响应|逾期|周转)(天数|时[长间])"
    r"|单价|价格|率|评分|分数|成绩|年龄|温度|气温|湿度|血压|指数|余额|均|满意度|等[待候]|候诊|延[迟误]"
)


def how_to_combine(measure: Column | None) -> How:
    """A total of prices, rates, waits or temperatures means nothing."""
    name = " ".join(words(measure.name)) if measure else ""
    is_level = measure and (measure.unit in ("%", "°C", "°F", "℃") or _IS_A_LEVEL.search(name))
    return "average" if is_level and not re.search(r"\b(total|extended)\b|总", name) else "sum"


def period_name(data: Data, start: date, end: date) -> str:
    if start == start_of("quarter", start) and end == shift(start, "quarter", 1):
        return spelled(start, Output("", grain="quarter"), data.language)
    return describe_period(start, end, data.language)


def grain_of(start: date, end: date) -> Every | None:
    """Of a whole calendar period."""
    return next((grain for grain in GRAINS if start == start_of(grain, start) and end == shift(start, grain, 1)), None)


def grain_name(data: Data, every: Every) -> str:
    return data.say(every, _CHINESE.get(every, "年年")[0])


def periods_counted(data: Data, count: int, every: Every) -> str:
    return data.say(counted(count, every), f"{count:,}{_CHINESE.get(every, '年年')[1]}")


def within(column: Column, start: date, end: date, name: str = "") -> str:
    """The SQL condition for a period. `name` is the column's SQL, where its bare name won't do."""
    name = name or quoted(column.name)
    if column.is_date:
        return f"{name} >= DATE '{start}' AND {name} < DATE '{end}'"
    return f"{name} BETWEEN {start.year} AND {(end - DAY).year}"


@dataclass(frozen=True)
class Point:
    start: date
    end: date
    value: Any
    """None where it is unknown."""
    rows: int
    complete: bool
    """The data's dates span the whole period."""


@dataclass(frozen=True)
class Timeline:
    data: Data
    column: Column
    measure: Column | None
    how: How
    days: list[date]
    sums: list[Any]
    counts: list[int]
    notes: tuple[str, ...]

    @property
    def unit(self) -> str:
        return self.measure.unit if self.measure else ""

    @property
    def name(self) -> str:
        """Such as "Fee", "average Price" or "number of rows"."""
        if not self.measure:
            return self.data.say("number of rows", "行数")
        return self.data.say("average ", "平均") * (self.how == "average") + self.measure.name

    @property
    def heading(self) -> str:
        return self.name if self.measure and self.how == "sum" else self.name[0].upper() + self.name[1:]

    @cached_property
    def _gaps(self) -> list[int]:
        return sorted((later - earlier).days for earlier, later in pairwise(self.days))

    @cached_property
    def recorded_every(self) -> Every:
        """The period that each date stands for: a table of monthly figures has one date a month."""
        if not self.column.is_date:
            return "year"
        for grain, shortest in _SHORTEST_DAYS.items():
            apart = len({start_of(grain, day) for day in self.days}) == len(self.days)
            if self._gaps and self._gaps[0] >= shortest and apart:
                return grain
        return "week" if len(self._gaps) > 2 and all(gap % 7 == 0 for gap in self._gaps) else "day"

    @cached_property
    def _covered(self) -> tuple[date, date]:
        """One shop's last sale may be a week before the table ends, and its month is whole all the same."""
        first, last, column, query = self.days[0], self.days[-1], self.column, parse(self.data.sql)
        if self.recorded_every != "day" or not (query and column.minimum and column.maximum) or query.find(exp.Limit):
            return first, last
        tested = (name for test in query.find_all(exp.Predicate) for name in test.find_all(exp.Column))
        if any(name.name.lower() == column.name.lower() for name in tested):
            return first, last
        with suppress(ValueError):
            low, high = (date.fromisoformat(end[:10]) for end in (column.minimum, column.maximum))
            first = low if 0 < (first - low).days < 366 else first
            last = high if 0 < (high - last).days < 366 else last
        return first, last

    @property
    def start(self) -> date:
        return start_of(self.recorded_every, self._covered[0])

    @property
    def end(self) -> date:
        """The day after the last that the data covers."""
        return shift(start_of(self.recorded_every, self._covered[1]), self.recorded_every, 1)

    @property
    def extent(self) -> str:
        """A sentence."""
        if self.column.is_date:
            first, last = (describe_period(day, day + DAY, self.data.language) for day in (self.days[0], self.days[-1]))
        else:
            first, last = str(self.days[0].year), str(self.days[-1].year)
        name = self.column.name
        return self.data.say(f"{name} runs from {first} to {last}.", f"{name}的范围是{first}至{last}。")

    def point(self, start: date, end: date) -> Point:
        first, last = bisect_left(self.days, start), bisect_left(self.days, end)
        rows, total = sum(self.counts[first:last]), sum(self.sums[first:last])
        value = None if not rows else float(total) / rows if self.how == "average" else total
        # A shop that shuts at weekends has a whole month when its last sale is on Friday the 29th.
        quiet = self._gaps[int(0.98 * (len(self._gaps) - 1))] - 1 if self._gaps and self.recorded_every == "day" else 0
        running = self.recorded_every == "day" and self.days[-1] <= self.data.today < end - DAY
        complete = (self.start - start).days <= quiet and (end - self.end).days <= quiet and not running
        return Point(start, end, value, rows, complete and start < self.end and end > self.start)

    def grain(self, asked: Every | None, fewest: int = 4, span: tuple[date, date] | None = None) -> Every:
        """Unless asked, months; or finer periods where there are few months, and years where there are many."""
        finest = GRAINS.index(self.recorded_every)
        if asked and GRAINS.index(asked) < finest:
            recorded, wanted = grain_name(self.data, self.recorded_every), grain_name(self.data, asked)
            raise self.data.unsuitable(
                f"{self.column.name} has one date for each {recorded}, so there is no figure for a {wanted}. "
                f"Ask by {recorded}.",
                f"{self.column.name}每{recorded}只有一个日期，得不到每{wanted}的数字。请按{recorded}提问。",
            )
        start, end = span or (self.start, self.end)
        days = (min(end, self.end) - max(start, self.start)).days
        fitting = 4 if days > 20 * 365 else 2 if days >= 30 * fewest else 1 if days >= 7 * (fewest + 2) else 0
        # Months hold four or five weekly figures, which would pass for a rise and a fall.
        return asked or ("week" if self.recorded_every == "week" else GRAINS[max(finest, fitting)])

    def points(self, every: Every) -> list[Point]:
        """Every period from the first date to the last. One with no rows is zero only if that is believable."""
        found, start = [], start_of(every, self.days[0])
        while start <= self.days[-1]:
            found.append(self.point(start, start := shift(start, every, 1)))
        are_events = self.how == "sum" and self.recorded_every == "day" and not self._are_readings
        if are_events and (every == "day" or median(point.rows for point in found) < 5):
            return [point if point.rows else Point(point.start, point.end, 0, 0, point.complete) for point in found]
        return found

    @property
    def _are_readings(self) -> bool:
        """The same number of rows on nearly every day, so that a day without them is a day not recorded."""
        return len(set(self.counts)) == 1 and len(self.days) > 0.6 * (self.end - self.start).days

    def inside(self, points: list[Point], period: str | None) -> list[Point]:
        """Raises Unsuitable if the period has no rows."""
        if not period:
            return points
        start, end = self.data.period(period)
        kept = [point for point in points if point.start < end and point.end > start]
        if not any(point.rows for point in kept):
            raise self.no_rows(start, end)
        return kept

    def no_rows(self, start: date, end: date) -> Exception:
        name = period_name(self.data, start, end)
        return self.data.unsuitable(f"There are no rows for {name}. {self.extent}", f"{name}没有数据。{self.extent}")

    def whole(self, points: list[Point], every: Every, fewest: int) -> list[Point]:
        """The complete periods, from the first that is known to the last. Raises Unsuitable if there are too few."""
        known = [at for at, point in enumerate(points) if point.complete and point.value is not None]
        if len(known) < fewest:
            needed, finer = periods_counted(self.data, fewest, every), every != self.recorded_every
            raise self.data.unsuitable(
                f"This needs {needed} of complete data, and there {'is' if len(known) == 1 else 'are'} {len(known)}. "
                f"{self.extent} {'Ask by a shorter period, or add' if finer else 'Add'} more history.",
                f"这项分析需要{needed}的完整数据，而现在只有{len(known)}期。{self.extent}"
                f"请{'改用更短的周期，或' * finer}补充更多历史数据。",
            )
        return points[known[0] : known[-1] + 1]

    def named(self, point: Point) -> str:
        return period_name(self.data, point.start, point.end)

    def shown(self, value: Any) -> str:
        return with_unit(value, self.unit)

    def reading(self, every: Every, points: list[Point]) -> str:
        """Opens a reading: what each point is, and over which periods and rows."""
        data, rows = self.data, sum(point.rows for point in points)
        span = period_name(data, points[0].start, points[-1].end)
        return data.say(
            f"{'Total ' + self.name if self.measure and self.how == 'sum' else self.heading} for each {every} of "
            f"{self.column.name}, {span}, on {wording.rows(data, rows)}",
            f"按{self.column.name}计算每{grain_name(data, every)}的{self.name}，{span}，共{rows:,}行",
        )

    def notes_on(self, points: list[Point], *, partial: bool = True) -> list[str]:
        """What the import and the dates left out, the incomplete periods, and the periods with no rows."""
        data, notes = self.data, list(self.notes)

        def named(chosen: list[Point]) -> str:
            return wording.series_of(data, map(self.named, chosen), 4)

        if partial and (short := named([point for point in points if not point.complete])):
            notes.append(
                data.say(f"Left out, as the data covers only part of it: {short}.", f"未计入（数据不完整）：{short}。")
            )
        if zero := named([point for point in points if not point.rows and point.value is not None]):
            notes.append(data.say(f"No rows, so counted as zero: {zero}.", f"没有数据，按0计：{zero}。"))
        if unknown := named([point for point in points if point.value is None]):
            notes.append(
                data.say(
                    f"No rows, so taken as missing and not as zero: {unknown}.",
                    f"没有数据，按缺失而非0处理：{unknown}。",
                )
            )
        return notes


def timeline_of(data: Data, dates: str, measure: str | None, how: How | None) -> Timeline:
    column, amount = data.column(dates, "date"), data.column(measure, "number") if measure else None
    day = f"CAST({quoted(column.name)} AS DATE)" if column.is_date else quoted(column.name)
    value = value_of(amount) if amount else "1"
    found = data.select(f"{day}, sum({value}), count({value}), count(*)", f"GROUP BY {day}")
    total = sum(row[3] for row in found)
    dated = sorted((row for row in found if row[0] is not None and row[2]), key=lambda row: row[0])
    used, both = sum(row[2] for row in dated), [column, *filter(None, [amount])]
    wording.need_rows(data, used, 2, both)
    if not column.is_date:
        if not 1000 <= dated[0][0] <= dated[-1][0] < 3000:
            raise data.unsuitable(
                f"{column.name} holds neither dates nor years. Choose a column that does.",
                f"{column.name}既不是日期也不是年份。请选择日期列。",
            )
        dated = [(date(int(year), 1, 1), *rest) for year, *rest in dated]
    dated = _without_strays(dated)
    strays = used - sum(row[2] for row in dated)
    wording.need_rows(data, used - strays, 2, both)
    note = data.say(
        f"Left out: {wording.rows(data, strays)} dated years away from the rest, which may be slips or placeholders.",
        f"未计入：日期与其余数据相隔多年的{strays:,}行，可能是录入错误或占位值。",
    )
    days, sums, counts = ([row[at] for row in dated] for at in range(3))
    notes = (wording.left_out(data, total - used, both), note * bool(strays))
    return Timeline(data, column, amount, (amount and how) or how_to_combine(amount), days, sums, counts, notes)


def _without_strays(dated: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """One row dated 1900 or 9999 would put a century of empty months beside the real ones."""
    dated = [row for row in dated if 1 < row[0].year < 9000]
    gaps = [(later[0] - earlier[0]).days for earlier, later in pairwise(dated)]
    if len(gaps) < 10:
        return dated
    far = max(730, 20 * median(gaps))
    cuts = [0, *(at + 1 for at, gap in enumerate(gaps) if gap > far), len(dated)]
    real = [(first, last) for first, last in pairwise(cuts) if last - first > max(1, len(dated) // 50)]
    return dated[real[0][0] : real[-1][1]] if real else dated
