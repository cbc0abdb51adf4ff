"""The long-run direction of a figure, and its seasonal pattern."""

import math
from datetime import date

from tallyroom.engine.answer import Chart
from tallyroom.engine.language.periods_en import DAY_NAMES, MONTH_NAMES
from tallyroom.engine.tools.data import Data, DateColumn, Finding, NumberColumn, PeriodText
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.distributions import p_of_t, t_95
from tallyroom.engine.tools.statistics.lines import Line, line_through, p_of_seasons, rounding_noise
from tallyroom.engine.tools.statistics.series import (
    CYCLES,
    Every,
    How,
    Point,
    Timeline,
    grain_name,
    periods_counted,
    timeline_of,
)

_FEWEST_PERIODS = 5


def trend(
    data: Data,
    date: DateColumn,
    measure: NumberColumn | None = None,
    every: Every | None = None,
    period: PeriodText | None = None,
    how: How | None = None,
) -> Finding:
    """Tests whether a figure is rising or falling in the long run, and whether it has a seasonal pattern.

    Not for plain totals by period, growth rates or the future.
    """
    line = timeline_of(data, date, measure, how)
    every = line.grain(every, _FEWEST_PERIODS + 1, data.period(period) if period else None)
    asked = line.inside(line.points(every), period)
    points = line.whole(asked, every, _FEWEST_PERIODS)
    values = {time: float(point.value) for time, point in enumerate(points) if point.value is not None}
    seasonal_p, noise = p_of_seasons(values, CYCLES.get(every, 0)), rounding_noise(values)
    fit = line_through(values, CYCLES[every] if seasonal_p is not None and seasonal_p < wording.SIGNIFICANT else 1)
    error, freedom = _error_of_slope(fit) if fit.squares > noise else (0.0, fit.freedom)
    slope = fit.slope if fit.slope**2 > noise else 0.0
    margin, p = t_95(freedom) * error, p_of_t(slope, error, freedom)
    figures = {"slope": slope, "low": slope - margin, "high": slope + margin, "p": p, "periods": len(values)}
    return Finding(
        wording.sentences(
            data,
            _direction(line, every, points, figures),
            _peaks(line, points),
            _seasons(line, every, points, fit, seasonal_p) if seasonal_p is not None else "",
        ),
        line.reading(every, points)
        + data.say(
            f"; a straight line is fitted{', allowing for the season' * (len(fit.levels) > 1)}.",
            f"；{'扣除季节因素后' * (len(fit.levels) > 1)}拟合一条直线。",
        ),
        (*line.notes_on(asked), _untested(data, every) if seasonal_p is None and every != "year" else ""),
        (grain_name(data, every).title(), line.heading, data.say("Trend", "趋势")),
        tuple(
            (point.start, point.value, wording.rounded(fit.level + slope * time)) for time, point in enumerate(points)
        ),
        ("", line.unit, line.unit),
        Chart("line", 0, (1, 2)),
        figures | ({} if seasonal_p is None else {"seasonal_p": seasonal_p}),
    ).resting_on(line.column, line.measure)


def _error_of_slope(fit: Line) -> tuple[float, float]:
    """Good periods come in runs, and a run is less evidence than as many separate periods would be."""
    carried = sum(a * b for a, b in zip(fit.residuals, fit.residuals[1:], strict=False)) / fit.squares
    carried = min(0.95, max(0.0, carried))
    freedom = max(1.0, (fit.freedom + 2) * (1 - carried) / (1 + carried) - 2)
    return math.sqrt(fit.squares / freedom / fit.spread), freedom


def _direction(line: Timeline, every: Every, points: list[Point], figures: dict[str, float]) -> str:
    data, slope, p = line.data, figures["slope"], wording.p_value(figures["p"])
    span, grain = periods_counted(data, len(points), every), grain_name(data, every)
    known = [float(point.value) for point in points if point.value is not None]
    mean = sum(known) / len(known)
    if figures["p"] >= wording.SIGNIFICANT:
        level, each = wording.about(mean, line.unit), data.say(f" a {grain}", f"每{grain}") * (line.how == "sum")
        return data.say(
            f"{line.heading} shows no clear rise or fall over {span} ({p}). It averages {level}{each}.",
            f"{span}来，{line.name}没有明显的上升或下降趋势（{p}），{each}平均为{level}。",
        )
    amount = wording.step(data, abs(slope), line.unit)
    least, most = sorted((abs(figures["low"]), abs(figures["high"])))
    ends = wording.between(data, least, most, line.unit)
    part = wording.percent(abs(slope) / mean) if mean > 0 and line.unit != "%" else ""
    return data.say(
        f"{line.heading} is {'rising' if slope > 0 else 'falling'} over {span}, by about {amount} a {grain}"
        f"{f', or {part} of its average' * bool(part)} (95% range {ends}; {p}).",
        f"{span}来，{line.name}呈{'上升' if slope > 0 else '下降'}趋势，"
        f"每{grain}约{'增加' if slope > 0 else '减少'}{amount}"
        f"{f'，相当于平均水平的{part}' * bool(part)}（95%区间{ends}；{p}）。",
    )


def _peaks(line: Timeline, points: list[Point]) -> str:
    ordered = sorted((point for point in points if point.value is not None), key=lambda point: point.value)
    (at_low, low), (at_high, high) = ((line.named(p), line.shown(p.value)) for p in (ordered[0], ordered[-1]))
    return (low != high) * line.data.say(
        f"It was highest in {at_high} ({high}) and lowest in {at_low} ({low}).",
        f"最高是{at_high}（{high}），最低是{at_low}（{low}）。",
    )


def _seasons(line: Timeline, every: Every, points: list[Point], fit: Line, p: float) -> str:
    data = line.data
    kind = data.say("weekly", "每周的规律") if every == "day" else data.say("seasonal", "季节性")
    if p >= wording.SIGNIFICANT:
        return data.say(
            f"There is no clear {kind} pattern ({wording.p_value(p)}).", f"没有明显的{kind}（{wording.p_value(p)}）。"
        )
    ordered = sorted(fit.levels, key=fit.levels.__getitem__)
    (low, below), (high, above) = (
        (_season(data, every, points[at].start), wording.step(data, abs(fit.levels[at] - fit.level), line.unit))
        for at in (ordered[0], ordered[-1])
    )
    return data.say(
        f"There is a {kind} pattern ({wording.p_value(p)}): {high} runs about {above} above the trend, "
        f"and {low} about {below} below it.",
        f"存在明显的{kind}（{wording.p_value(p)}）：{high}通常比趋势高约{above}，{low}通常低约{below}。",
    )


def _season(data: Data, every: Every, start: date) -> str:
    if every == "day":
        return data.say(DAY_NAMES[start.weekday()], "星期" + "一二三四五六日"[start.weekday()])
    if every == "quarter":
        return data.say(f"Q{(start.month + 2) // 3}", f"第{(start.month + 2) // 3}季度")
    return data.say(MONTH_NAMES[start.month - 1], f"{start.month}月")


def _untested(data: Data, every: Every) -> str:
    if every == "day":
        return data.say("A weekly pattern takes two full weeks to tell.", "判断每周的规律需要两整周的数据。")
    return data.say(
        "A seasonal pattern wasn't looked for: that takes two full years, by month or quarter.",
        "未检验季节性：这需要两整年的月度或季度数据。",
    )
