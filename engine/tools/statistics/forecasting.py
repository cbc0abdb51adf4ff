"""A forecast, with a range and an error that come from forecasting the past."""

from datetime import date
from typing import TYPE_CHECKING

from tallyroom.engine.answer import Chart, Row
from tallyroom.engine.language.mentions import shift
from tallyroom.engine.tools.data import BadArgument, Data, DateColumn, Finding, NumberColumn, PeriodText
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.series import (
    CYCLES,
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

if TYPE_CHECKING:
    from tallyroom.engine.tools.statistics.methods import Outlook

_USUAL_REACH: dict[Every, int] = {"day": 7, "week": 4, "month": 3, "quarter": 2, "year": 1}
_MONTHS_IN: dict[Every, int] = {"quarter": 3, "year": 12}
_MOST_DRAWN = 120
_ROUGH = 0.3


def forecast(
    data: Data,
    date: DateColumn,
    measure: NumberColumn | None = None,
    periods: int | None = None,
    every: Every | None = None,
    period: PeriodText | None = None,
    how: How | None = None,
) -> Finding:
    """Forecasts a figure for future periods, with a range and the error that the method made on past periods.

    Not for periods that the data already covers.
    """
    from tallyroom.engine.tools.statistics.methods import FEWEST_PERIODS, outlook_of

    if periods is not None and periods < 1:
        raise BadArgument(data.say("A forecast is for 1 period or more.", "预测至少要有1期。"))
    line = timeline_of(data, date, measure, how)
    span = data.period(period) if period else None
    if every in _MONTHS_IN and line.recorded_every != "week" and len(line.points(every)) < 2 * FEWEST_PERIODS:
        # Two years say nothing as two points, and much as 24.
        finer = line.grain(None, FEWEST_PERIODS + 2)
        if finer in ("month", "quarter") and finer != every:
            periods, every = (periods or 1) * _MONTHS_IN[every] // _MONTHS_IN.get(finer, 1), finer
    if span and not every and (own := grain_of(*span)) in ("day", "week"):
        every = own if own and GRAINS.index(own) >= GRAINS.index(line.recorded_every) else None
    every = line.grain(every, FEWEST_PERIODS + 2)
    points = line.points(every)
    past = line.whole(points, every, FEWEST_PERIODS)
    missing = sum(point.value is None for point in past)
    if missing > len(past) / 3:
        raise data.unsuitable(
            f"{missing} of {periods_counted(data, len(past), every)} have no rows, too many gaps to forecast from. "
            "Ask by a longer period.",
            f"{periods_counted(data, len(past), every)}中有{missing}期没有数据，缺口太多，无法预测。请改用更长的周期。",
        )
    future = _periods_ahead(line, every, past, periods or _USUAL_REACH[every], span)
    history = [None if point.value is None else float(point.value) for point in past]
    outlook = outlook_of(history, len(future), CYCLES.get(every, 0))
    floor = 0.0 if min(value or 0 for value in history) >= 0 else -float("inf")
    ahead: list[Row] = [
        (point.start, *(wording.rounded(max(floor, float(value + side * margin))) for side in (0, -1, 1)))
        for point, value, margin in zip(future, outlook.values, outlook.margins, strict=True)
    ]
    first = next(at for at, point in enumerate(future) if not span or point.end > span[0])
    booked = [point for point in past if span and point.start >= span[0] and point.rows]
    text, figures = _told(line, future[first:], [row[1:] for row in ahead[first:]], booked, outlook, floor)
    columns = wording.headings(data, "Forecast|预测", "95% from|95%下限", "95% to|95%上限")
    grain, unit = grain_name(data, every).title(), line.unit
    drawn = [(point.start, point.value, None, None, None) for point in past[-_MOST_DRAWN:]]
    return Finding(
        wording.sentences(data, text, _record(line, every, outlook)),
        line.reading(every, past)
        + data.say(
            f"; carried forward by {outlook.method.english}, the method that did best on past periods.",
            f"；按{outlook.method.chinese}外推，这是回测中表现最好的方法。",
        ),
        (*line.notes_on(points), *_cautions(line, every, past, outlook)),
        (grain, *columns),
        tuple(ahead[first:]),
        ("", unit, unit, unit),
        Chart(
            *("forecast", 0, (1, 2)),
            band=(3, 4),
            columns=(grain, line.heading, *columns),
            rows=(*drawn, *((start, None, *rest) for start, *rest in ahead)),
            units=("", unit, unit, unit, unit),
        ),
        figures | {"mean_miss": outlook.mean_miss, "naive_miss": outlook.naive_miss, "tests": outlook.tests},
        sure=(outlook.relative_miss or 0) < _ROUGH,
    ).resting_on(line.column, line.measure)


def _periods_ahead(
    line: Timeline, every: Every, past: list[Point], count: int, span: tuple[date, date] | None
) -> list[Point]:
    data, start = line.data, past[-1].end
    if span and span[1] <= start:
        name = period_name(data, *span)
        raise data.unsuitable(
            f"{name} isn't ahead of the data. {line.extent} Ask for its actual figure, or for a later period.",
            f"{name}不在现有数据之后。{line.extent}请直接查询实际数字，或预测更晚的时间段。",
        )
    future: list[Point] = []
    while start < span[1] if span else len(future) < count:
        if len(future) == len(past):
            history = periods_counted(data, len(past), every)
            raise data.unsuitable(
                f"With {history} of history, a forecast can reach as far as {line.named(future[-1])} and no farther. "
                f"{line.extent} Ask for a nearer period, or add more data.",
                f"只有{history}的历史数据，最远只能预测到{line.named(future[-1])}。{line.extent}请预测更近的时间段，或补充数据。",
            )
        future.append(Point(start, start := shift(start, every, 1), None, 0, False))
    return future


def _told(
    line: Timeline,
    future: list[Point],
    ranges: list[tuple[float, ...]],
    booked: list[Point],
    outlook: "Outlook",
    floor: float,
) -> tuple[str, dict[str, float]]:
    data, unit = line.data, line.unit

    def estimate(value: float, low: float, high: float) -> str:
        if not line.measure and value >= 10:  # a count of rows
            value, low, high = round(value), round(low), round(high)
        amount, ends = wording.about(value, unit), wording.between(data, low, high, unit)
        return data.say(f"{amount} (95% range {ends})", f"{amount}（95%区间{ends}）")

    figures = dict(zip(("forecast", "low", "high"), ranges[0], strict=True))
    name, first = line.named(future[0]), estimate(*ranges[0])
    rest = ""
    if line.how == "sum" and len(future) + len(booked) > 1:
        actual, margin = sum(point.value for point in booked), outlook.margin_of_sum(slice(-len(future), None))
        total = float(actual) + sum(value for value, _, _ in ranges)
        figures |= {
            "total": total,
            "total_low": max(total - margin, float(actual) + floor),
            "total_high": total + margin,
        }
        rest = bool(booked) * data.say(
            f", of which {line.shown(actual)} is actual", f"，其中{line.shown(actual)}为实际数"
        )
        rest += data.say(f". For {name} alone, it is {first}", f"。{name}为{first}")
        name = period_name(data, (booked or future)[0].start, future[-1].end)
        first = estimate(total, figures["total_low"], total + margin)
    elif len(future) > 1:
        end, last = line.named(future[-1]), estimate(*ranges[-1])
        rest = data.say(f", and {last} for {end}", f"；{end}为{last}")
    text = data.say(
        f"{line.heading} for {name} is forecast at {first}{rest}.", f"预计{name}的{line.name}为{first}{rest}。"
    )
    return text, figures


def _record(line: Timeline, every: Every, outlook: "Outlook") -> str:
    data, miss = line.data, wording.step(line.data, round(outlook.mean_miss, 9), line.unit)
    part = wording.percent(round(outlook.relative_miss, 9)) if outlook.relative_miss is not None else ""
    return data.say(
        f"Tried from {outlook.tests} earlier dates, this way of forecasting missed by {miss} a {every} on average"
        f"{f', or {part}' * bool(part)}.",
        f"用{outlook.tests}个历史时点回测，每{grain_name(data, every)}的平均误差为{miss}{f'，即{part}' * bool(part)}。",
    )


def _cautions(line: Timeline, every: Every, past: list[Point], outlook: "Outlook") -> list[str]:
    data, naive = line.data, wording.step(line.data, outlook.naive_miss, line.unit)
    notes = [
        data.say(
            f"It assumes that things go on as before. Simply repeating the last {every} missed by {naive}.",
            f"预测假定情况与过去相同。作为对照，直接沿用上一期数字的平均误差为{naive}。",
        )
    ]
    if (outlook.relative_miss or 0) >= _ROUGH:
        notes.append(
            data.say("The past misses are large, so take this as a rough guide.", "回测误差较大，仅供粗略参考。")
        )
    if every in ("week", "month", "quarter") and len(past) <= CYCLES.get(every, len(past)):
        notes.append(data.say("No yearly season is allowed for.", "未考虑一年之中的季节性。"))
    return notes
