"""The moving average."""

from tallyroom.engine.answer import Chart
from tallyroom.engine.tools.data import BadArgument, Data, DateColumn, Finding, NumberColumn, PeriodText
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.series import (
    Every,
    How,
    grain_name,
    periods_counted,
    timeline_of,
)

_USUAL_WINDOWS: dict[Every, int] = {"day": 7, "week": 4, "month": 3, "quarter": 4, "year": 3}


def moving_average(
    data: Data,
    date: DateColumn,
    measure: NumberColumn | None = None,
    window: int | None = None,
    every: Every | None = None,
    period: PeriodText | None = None,
    how: How | None = None,
) -> Finding:
    """Smooths a figure over time with a moving (rolling) average of the last few periods.

    Not for a plain average for each period.
    """
    if window is not None and window < 2:
        raise BadArgument(data.say("A moving average takes 2 periods or more.", "移动平均至少要取2期。"))
    line = timeline_of(data, date, measure, how)
    every = line.grain(every, (window or 3) + 2)
    size, points = window or _USUAL_WINDOWS[every], line.points(every)
    whole = line.whole(points, every, size)
    averages = {}
    for at in range(size, len(whole) + 1):
        values = [point.value for point in whole[at - size : at]]
        if None not in values:
            averages[whole[at - 1]] = float(sum(values)) / size
    asked = line.inside(points, period)
    shown = [point for point in asked if point.complete]
    smoothed, run = [point for point in shown if point in averages], periods_counted(data, size, every)
    if not smoothed:
        raise data.unsuitable(
            f"There is no run of {run} with data in each. {line.extent} Ask for a shorter average.",
            f"没有连续{run}都有数据的时段。{line.extent}请缩短移动平均的期数。",
        )
    low, high = min(smoothed, key=averages.__getitem__), max(smoothed, key=averages.__getitem__)
    (at_last, last), (at_low, lowest), (at_high, highest) = (
        (line.named(point), line.shown(averages[point])) for point in (smoothed[-1], low, high)
    )
    title = data.say(f"{size}-{every} moving average", f"{run}移动平均")
    return Finding(
        wording.sentences(
            data,
            data.say(
                f"The {title} of {line.name} was {last} at {at_last}.", f"截至{at_last}，{line.name}的{title}为{last}。"
            ),
            (len(smoothed) > 2)
            * data.say(
                f"It was highest at {at_high} ({highest}) and lowest at {at_low} ({lowest}).",
                f"最高在{at_high}（{highest}），最低在{at_low}（{lowest}）。",
            ),
        ),
        line.reading(every, shown)
        + data.say(f"; each is averaged with the {size - 1} before it.", f"；每期与之前{size - 1}期取平均。"),
        tuple(line.notes_on(asked)),
        (grain_name(data, every).title(), line.heading, title),
        tuple((point.start, point.value, averages.get(point)) for point in shown),
        ("", line.unit, line.unit),
        Chart("line", 0, (1, 2)),
        {"average": averages[smoothed[-1]]},
    ).resting_on(line.column, line.measure)
