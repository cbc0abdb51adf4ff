"""The rows whose value stands apart from the rest."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from tallyroom.engine.answer import Row
from tallyroom.engine.charts import chart_of_query
from tallyroom.engine.sql.explain.figures import with_unit
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import counted, quoted
from tallyroom.engine.tools.data import CategoryColumn, Data, Finding, NumberColumn
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.spread import per_group
from tallyroom.engine.tools.statistics.sums import as_double, double, equals, filled

_MOST_LISTED = 200
_FEWEST_FOR_OUTLIERS = 8


@dataclass(frozen=True)
class _Fences:
    group: Any
    count: int
    low: float
    high: float
    long_tailed: bool
    mostly_one_value: bool


def outliers(data: Data, column: NumberColumn, by: CategoryColumn | None = None) -> Finding:
    """Finds the rows whose value is unusual: outliers and anomalies, far from the rest.

    Not for simply the highest or lowest rows.
    """
    measure, group = data.column(column, "number"), data.column(by, "category") if by else None
    ((total, used),) = data.select(f"count(*), count({as_double(measure)})")
    wording.need_rows(data, used, _FEWEST_FOR_OUTLIERS, [measure])
    value, unit = as_double(measure), measure.unit
    found = per_group(
        data, measure, group, f"count(*), min({value}), stddev_samp({value})", [0.1, 0.25, 0.5, 0.75, 0.9]
    )
    fences = [_fences(*row) for row in found if row[1] >= _FEWEST_FOR_OUTLIERS]
    checked = sum(fence.count for fence in fences)
    if group and not fences:
        raise data.unsuitable(
            f"No {group.name} has the {_FEWEST_FOR_OUTLIERS} rows that it takes to tell what is usual. "
            "Look for outliers in all the rows together.",
            f"每个{group.name}的数据都不足{_FEWEST_FOR_OUTLIERS}行，无法判断正常范围。请不分组，在全部数据中查找异常值。",
        )

    def end(name: str) -> str:
        if not group:
            return double(getattr(fences[0], name))
        cases = (f"WHEN {equals(group, fence.group)} THEN {double(getattr(fence, name))}" for fence in fences)
        return f"CASE {' '.join(cases)} END"

    low, high = end("low"), end("high")
    ((above, below),) = data.select(
        f"count(CASE WHEN {value} > {high} THEN 1 END), count(CASE WHEN {value} < {low} THEN 1 END)"
    )
    shown = [other for other in data.columns if not other.hidden or other in (measure, group)]
    beyond = f"greatest({value} - {high}, {low} - {value}) / nullif({high} - {low}, 0)"
    listed = data.select(
        ", ".join([*(quoted(other.name) for other in shown), low, high]),
        f"WHERE {value} > {high} OR {value} < {low} ORDER BY {beyond} DESC, 1 LIMIT {_MOST_LISTED}",
    )
    selected = ", ".join(quoted(each.name) for each in (group, measure) if each)
    sql = f"SELECT {selected} FROM {data.source} WHERE {filled(measure)}"
    units = ("", unit) if group else (unit,)
    return Finding(
        wording.sentences(
            data,
            _counted(data, measure, group, fences, above, below),
            _worst(data, shown, listed, measure),
            "" if group else _in_one_group(data, shown, listed),
        ),
        data.say(
            f"Values of {measure.name} more than 1.5 interquartile ranges beyond the quartiles"
            f"{f' of their own {group.name}' if group else ''}, on {wording.rows(data, checked)}.",
            f"{f'在每个{group.name}内，' if group else ''}"
            f"查找超出四分位数1.5倍四分位距的{measure.name}，共{checked:,}行。",
        ),
        (
            wording.left_out(data, total - used, [measure]),
            *_outlier_notes(data, measure, fences, used - checked, above + below),
        ),
        (*(other.name for other in shown), *wording.headings(data, "Usual from|正常范围下限", "Usual to|正常范围上限")),
        tuple(listed),
        (*(other.unit for other in shown), unit, unit),
        chart_of_query(
            sql, "box" if group else "histogram", data.runner, data.job, units=units, language=data.language
        ),
        {"rows": checked, "above": above, "below": below}
        | ({} if group else {"low": fences[0].low, "high": fences[0].high}),
    ).resting_on(measure, group)


def _fences(group: Any, count: int, lowest: float, deviation: float, quantiles: list[float]) -> _Fences:
    tenth, lower, median, upper, ninetieth = quantiles
    low, high = lower - 1.5 * (upper - lower), upper + 1.5 * (upper - lower)
    # With few rows, the outlier itself would pass for a long tail.
    long_tailed = count >= 30 and ninetieth - median > 2 * (median - tenth) and lower < upper
    if long_tailed:
        high = max(high, ninetieth + 3 * (ninetieth - median))
    elif lower == upper:
        low, high = min(tenth, median - 3 * deviation), max(ninetieth, median + 3 * deviation)
    return _Fences(group, count, max(low, 0) if lowest >= 0 else low, high, long_tailed, lower == upper)


def _counted(data: Data, measure: Column, group: Column | None, fences: list[_Fences], above: int, below: int) -> str:
    name, count, checked = measure.name, above + below, sum(fence.count for fence in fences)
    if group:
        usual = data.say(f"the usual range for their {group.name}", f"所属{group.name}的正常范围")
    else:
        ends = wording.between(data, fences[0].low, fences[0].high, measure.unit)
        usual = data.say(f"the usual range of {ends}", f"正常范围（{ends}）")
    if not count:
        return data.say(
            f"No {name} is unusual: all {checked:,} values lie within {usual}.",
            f"{name}没有异常值：全部{checked:,}个值都在{usual}之内。",
        )
    return data.say(
        f"{counted(count, 'row')} of {checked:,} {'has' if count == 1 else 'have'} an unusual {name}, "
        f"outside {usual}: {above:,} above and {below:,} below.",
        f"{checked:,}行中有{count:,}行的{name}异常，超出{usual}：偏高{above:,}行，偏低{below:,}行。",
    )


def _worst(data: Data, shown: list[Column], listed: list[Row], measure: Column) -> str:
    if not listed:
        return ""
    row, value = listed[0], with_unit(listed[0][shown.index(measure)], measure.unit)
    naming = [at for at, column in enumerate(shown) if column.role != "measure" and row[at] is not None][:2]
    which = data.say(", ", "，").join(f"{shown[at].name} {wording.label(data, row[at])}" for at in naming)
    return data.say(
        f"The farthest out is {value}{f' ({which})' if which else ''}.",
        f"偏离最大的是{value}{f'（{which}）' if which else ''}。",
    )


def _in_one_group(data: Data, shown: list[Column], listed: list[Row]) -> str:
    """Every operation is dear beside check-ups, and no odder for that."""
    found = []
    for at, column in enumerate(shown if len(listed) >= _FEWEST_FOR_OUTLIERS else ()):
        if column.role == "category" and column.distinct > 1:
            ((value, count),) = Counter(row[at] for row in listed).most_common(1)
            if count >= 0.9 * len(listed):
                ((total, rows),) = data.select(f"count(*), count(CASE WHEN {equals(column, value)} THEN 1 END)")
                found.append((rows / total, column.name, wording.spoken(data, value), count))
    if not found or min(found)[0] >= 0.5:
        return ""
    _, name, value, count = min(found)
    return data.say(
        f"For {count:,} of the {len(listed):,} listed, {name} is {value}, and such values may be usual there. "
        f"To judge each against its own kind, say “by {name}”.",
        f"列出的{len(listed):,}行中有{count:,}行的{name}为{value}，在这一类中也许是正常的。"
        f"要在同类之内比较，请说“按{name}”。",
    )


def _outlier_notes(data: Data, measure: Column, fences: list[_Fences], unchecked: int, count: int) -> list[str]:
    notes = []
    if any(fence.long_tailed for fence in fences):
        notes.append(
            data.say(
                f"{measure.name} has a long tail of large values. So that they aren't all called unusual, the range "
                "reaches up to 4 times as far above the median as the 90th percentile is.",
                f"{measure.name}的大值拖着长尾。为免把它们都当作异常，上限放宽到中位数至第90百分位数距离的4倍处。",
            )
        )
    if any(fence.mostly_one_value for fence in fences):
        notes.append(
            data.say(
                "Where most values are the same one, the range is 3 standard deviations either side of it.",
                "多数值都相同时，正常范围取该值上下3个标准差。",
            )
        )
    if unchecked:
        notes.append(
            data.say(
                f"Left out: {wording.rows(data, unchecked)} in groups of fewer than {_FEWEST_FOR_OUTLIERS}.",
                f"未计入：所在分组不足{_FEWEST_FOR_OUTLIERS}行的{unchecked:,}行。",
            )
        )
    if count > _MOST_LISTED:
        notes.append(data.say(f"The {_MOST_LISTED} farthest out are listed.", f"表中列出偏离最大的{_MOST_LISTED}行。"))
    return notes
