"""Growth from one period to another."""

from datetime import date
from typing import Any, Literal

from tallyroom.engine.answer import Chart
from tallyroom.engine.language.mentions import DAY, MONTHS_IN, shift
from tallyroom.engine.tools.data import Data, DateColumn, Finding, NumberColumn, PeriodText
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.series import (
    GRAINS,
    Every,
    How,
    Point,
    Timeline,
    grain_name,
    grain_of,
    period_name,
    periods_counted,
    timeline_of,
)


def growth(
    data: Data,
    date: DateColumn,
    measure: NumberColumn | None = None,
    every: Every | None = None,
    against: Literal["previous period", "previous year"] = "previous period",
    period: PeriodText | None = None,
    how: How | None = None,
) -> Finding:
    """Gives the growth rate of each period on the one before, and on the same period a year earlier.

    Not for the reasons behind a change, the long-run direction or the future.
    """
    line = timeline_of(data, date, measure, how)
    if period and not every and (own := grain_of(*(span := data.period(period)))):
        fits = span[0] > line.start and GRAINS.index(own) >= GRAINS.index(line.recorded_every)
        every = own if fits else None
    every = line.grain(every, 2)
    points = line.points(every)
    shown = line.inside(points, period)
    by_start = {point.start: point for point in points}
    yearly_first = against == "previous year" and every != "year"

    def bases(point: Point) -> list[Point | None]:
        starts = [shift(point.start, every, -1), *([] if every == "year" else [_a_year_before(point.start, every)])]
        return [by_start.get(start) for start in (starts[::-1] if yearly_first else starts)]

    rates = {point.start: [_compared(line, point, base) for base in bases(point)] for point in shown}
    comparable = [point for point in shown if rates[point.start][0] is not None]
    if not comparable:
        raise _nothing_to_compare(line, shown[-1], bases(shown[-1])[0], every, yearly_first)
    latest = next((point for point in reversed(comparable) if point.complete), comparable[-1])
    told = [latest, *(point for point in comparable[-1:] if point is not latest)]
    main = {point: rate for point in comparable if point.complete and (rate := rates[point.start][0]) is not None}
    names = [f"On previous {every}|环比" if every != "year" else "On previous year|同比", "On a year earlier|同比"]
    count = 2 if any(found[-1] is not None for found in rates.values()) and every != "year" else 1
    signless = any(base and base.value is not None and base.value <= 0 for point in shown for base in bases(point))
    note = data.say("No rate is given where the earlier figure is zero or negative.", "基期为零或负数时不计算增长率。")
    return Finding(
        wording.sentences(
            data,
            *(_told(line, point, bases(point), rates[point.start]) for point in told),
            _extremes(line, main),
            _yearly_pace(line, shown, every),
        ),
        line.reading(every, shown)
        + data.say("; growth is the change over the earlier figure.", "；增长率为变化量除以基期的数字。"),
        (*line.notes_on(shown, partial=False), _partial_note(line, shown), note * signless),
        (
            grain_name(data, every).title(),
            line.heading,
            *wording.headings(data, *(names[::-1] if yearly_first else names)[:count]),
        ),
        tuple((point.start, point.value, *rates[point.start][:count]) for point in shown),
        ("", line.unit, *["%"] * count),
        Chart("bar", 0, (2,)) if len(comparable) > 1 else None,
        {"value": float(latest.value), "growth": rates[latest.start][0] or 0.0},
    ).resting_on(line.column, line.measure)


def _a_year_before(start: date, every: Every) -> date:
    """Days and weeks keep their weekday."""
    return shift(start, "year", -1) if every in MONTHS_IN else start - 364 * DAY


def rate_of(value: Any, base: Any) -> float | None:
    return None if value is None or base is None or base <= 0 else float((value - base) / base)


def same_days(line: Timeline, point: Point, base: Point) -> Point:
    """As much of `base` as the data has of `point`, which it doesn't reach the end of."""
    months = (point.start.year - base.start.year) * 12 + point.start.month - base.start.month
    by_month = point.start.day == base.start.day and (point.end - point.start).days >= 28
    end = shift(line.end, "month", -months) if by_month else base.start + (line.end - point.start)
    return line.point(base.start, min(end, base.end))


def _compared(line: Timeline, point: Point, base: Point | None) -> float | None:
    if not base or not base.complete:
        return None
    return rate_of(point.value, (base if point.complete else same_days(line, point, base)).value)


def _told(line: Timeline, point: Point, bases: list[Point | None], rates: list[float | None]) -> str:
    data, comparisons = line.data, []
    for base, rate in zip(bases, rates, strict=True):
        if base and rate is not None:
            base = base if point.complete else same_days(line, point, base)
            name, value, moved = line.named(base), line.shown(base.value), wording.up_or_down(data, rate)
            comparisons.append(data.say(f"{moved} on {name} ({value})", f"比{name}（{value}）{moved}"))
    compared, name, value = data.say(" and ", "，").join(comparisons), line.named(point), line.shown(point.value)
    if point.complete:
        return data.say(
            f"{line.heading} in {name} was {value}, {compared}.", f"{name}的{line.name}为{value}，{compared}。"
        )
    so_far = period_name(data, point.start, line.end)
    return data.say(
        f"{name} is incomplete. For {so_far}, {line.name} was {value}, {compared}.",
        f"{name}的数据尚不完整。{so_far}的{line.name}为{value}，{compared}。",
    )


def _extremes(line: Timeline, rates: dict[Point, float]) -> str:
    if len(rates) < 3:
        return ""
    data, ordered = line.data, sorted(rates, key=rates.__getitem__)
    (worst, fall), (best, rise) = (
        (line.named(p), wording.up_or_down(data, rates[p])) for p in (ordered[0], ordered[-1])
    )
    return data.say(
        f"Growth was highest in {best} ({rise}) and lowest in {worst} ({fall}).",
        f"增速最高的是{best}（{rise}），最低的是{worst}（{fall}）。",
    )


def _yearly_pace(line: Timeline, shown: list[Point], every: Every) -> str:
    data = line.data
    years = [
        p for p in line.points("year") if p.complete and p.rows and shown[0].start <= p.start < p.end <= shown[-1].end
    ]
    if len(years) < 2 + (every == "year") or min(years[0].value, years[-1].value) <= 0:
        return ""
    first, last = years[0].start.year, years[-1].start.year
    moved = wording.up_or_down(data, float(years[-1].value / years[0].value) ** (1 / (last - first)) - 1)
    if last - first == 1:
        return data.say(f"{last} as a whole was {moved} on {first}.", f"{last}年全年比{first}年{moved}。")
    return data.say(
        f"From {first} to {last} it was {moved} a year, compounded.", f"{first}年至{last}年，年均复合{moved}。"
    )


def _partial_note(line: Timeline, shown: list[Point]) -> str:
    data, names = line.data, wording.series_of(line.data, (line.named(p) for p in shown if not p.complete))
    return bool(names) * data.say(
        f"The data covers only part of {names}. A part is never compared with a whole period.",
        f"{names}的数据不完整，不与完整的周期直接比较。",
    )


def _nothing_to_compare(line: Timeline, last: Point, base: Point | None, every: Every, yearly: bool) -> Exception:
    data = line.data
    if base and base.complete and base.value is not None and last.value is not None:
        before, value, name = line.named(base), line.shown(base.value), line.named(last)
        return data.unsuitable(
            f"{line.heading} in {before} was {value}, and growth on a figure that isn't above zero means nothing. "
            f"Ask how much it changed from {before} to {name}.",
            f"{before}的{line.name}为{value}，基期不大于零时增长率没有意义。请改问从{before}到{name}变化了多少。",
        )
    earlier = data.say(f"the same {every} a year earlier", "上年同期")
    if not yearly:
        earlier = data.say(f"a whole {every} before it", f"之前完整的{periods_counted(data, 1, every)}")
    return data.unsuitable(
        f"Growth for {line.named(last)} needs {earlier}, which the data lacks. {line.extent} "
        "Compare shorter periods, or add earlier data.",
        f"计算{line.named(last)}的增长需要{earlier}的数据。{line.extent}请比较更短的周期，或补充更早的数据。",
    )
