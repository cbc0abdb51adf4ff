"""How one column's values are spread."""

import math

from tallyroom.engine.answer import Chart, Row
from tallyroom.engine.charts import chart_of_query
from tallyroom.engine.sql.explain.figures import with_unit
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tools.data import BadArgument, CategoryColumn, Data, Finding, NumberColumn
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.sums import as_double, centred, filled
from tallyroom.engine.tools.statistics.verdict import MOST_GROUPS


def summary(
    data: Data, column: NumberColumn, by: CategoryColumn | None = None, percentile: float | None = None
) -> Finding:
    """Describes how a column's values are spread: mean, median, variance, standard deviation, quartiles, percentiles.

    Not for a plain total, average, count, highest or lowest value.
    """
    measure, group = data.column(column, "number"), data.column(by, "category") if by else None
    if percentile is not None and not 0 <= percentile <= 100:
        raise BadArgument(data.say("A percentile is between 0 and 100.", "百分位数须在0到100之间。"))
    total, _, (values,) = centred(data, [measure])
    wording.need_rows(data, values.count, 2, [measure])
    name, unit = quoted(measure.name), measure.unit
    points = [0.25, 0.5, 0.75, *([] if percentile is None else [percentile / 100])]
    outputs = f"count(*), avg({values.sql}), var_samp({values.sql}), min({name}), max({name})"
    table: list[Row] = []
    for key, count, offset, variance, low, high, quantiles in per_group(data, measure, group, outputs, points):
        mean, deviation = float(values.centre) + offset, None if variance is None else math.sqrt(variance)
        table.append((key, count, mean, deviation, variance, low, *quantiles[:3], high, *quantiles[3:]))
    headings = wording.headings(
        data,
        *("Rows|行数", "Mean|平均值", "Standard deviation|标准差", "Variance|方差", "Lowest|最小值"),
        *("Lower quartile|下四分位数", "Median|中位数", "Upper quartile|上四分位数", "Highest|最大值"),
        *([] if percentile is None else [f"Percentile {percentile:g}|第{percentile:g}百分位数"]),
    )
    units = ("", unit, unit, "", *[unit] * (len(headings) - 4))
    names = ("rows", "mean", "sd", "variance", "lowest", "lower_quartile", "median", "upper_quartile", "highest")
    if group:
        text, figures = _groups_described(data, measure, group, table, percentile), {}
        chart: Chart | None = Chart("box", 0, (5, 6, 7, 8, 9), title=measure.name)
    else:
        text = _described(data, measure, table[0], percentile)
        figures = dict(zip((*names, "percentile"), map(float, table[0][1:]), strict=False))
        sql = f"SELECT {name} FROM {data.source} WHERE {filled(measure)}"
        chart = chart_of_query(sql, "histogram", data.runner, data.job, units=(unit,), language=data.language)
    return Finding(
        text,
        data.say(
            f"Summary of {measure.name}{f' for each {group.name}' if group else ''}, on "
            f"{wording.rows(data, values.count)}. The variance and standard deviation are a sample's, and quantiles "
            "are interpolated, as in Excel's VAR.S, STDEV.S and PERCENTILE.INC.",
            f"{f'按{group.name}' if group else ''}汇总{measure.name}的分布，共{values.count:,}行。"
            "方差和标准差按样本计算，分位数按插值计算，与 Excel 的 VAR.S、STDEV.S 和 PERCENTILE.INC 相同。",
        ),
        (wording.left_out(data, total - values.count, [measure]),),
        (group.name, *headings) if group else headings,
        tuple(row if group else row[1:] for row in table),
        ("", *units) if group else units,
        chart,
        figures,
    ).resting_on(measure, group)


def per_group(data: Data, measure: Column, group: Column | None, outputs: str, points: list[float]) -> list[Row]:
    """The group, the outputs, and a list of the quantiles."""
    key = quoted(group.name) if group else "NULL"
    # On a DECIMAL, a quantile that falls between two values would be cut to the column's places.
    quantiles = f"quantile_cont({as_double(measure)}, {points})"
    grouping = f"GROUP BY {key} ORDER BY {key} LIMIT {MOST_GROUPS + 1}" if group else ""
    found = data.select(f"{key}, {outputs}, {quantiles}", f"WHERE {filled(measure)} {grouping}")
    if group and len(found) > MOST_GROUPS:
        raise data.unsuitable(
            f"{group.name} has more than {MOST_GROUPS} values, too many to take one by one. "
            "Choose a column with fewer, or name the ones that you want.",
            f"{group.name}有超过{MOST_GROUPS}个不同的值，无法逐一分析。请换一个取值较少的列，或指明要看哪几个。",
        )
    return found


def _described(data: Data, measure: Column, row: Row, percentile: float | None) -> str:
    mean, deviation, _, low, lower, median, upper, high, *asked = (with_unit(v, measure.unit) for v in row[2:])
    name, variance = measure.name, with_unit(row[4], "")
    return wording.sentences(
        data,
        data.say(
            f"{percentile:g}% of {name} values are at or below {asked[0]}.",
            f"{name}的第{percentile:g}百分位数为{asked[0]}。",
        )
        if asked
        else "",
        data.say(
            f"{name} averages {mean}, with a median of {median}. It runs from {low} to {high}, and the middle half "
            f"lies between {lower} and {upper}. The standard deviation is {deviation}, and the variance {variance}.",
            f"{name}的平均值为{mean}，中位数为{median}。最小{low}，最大{high}，中间一半的值在{lower}至{upper}之间。"
            f"标准差为{deviation}，方差为{variance}。",
        ),
    )


def _groups_described(data: Data, measure: Column, group: Column, table: list[Row], percentile: float | None) -> str:
    def ends(at: int, english: str, chinese: str) -> str:
        ordered = sorted((row for row in table if row[at] is not None), key=lambda row: row[at])
        if not ordered:
            return ""
        (low, lowest), (high, highest) = (
            (with_unit(row[at], measure.unit), wording.label(data, row[0])) for row in (ordered[0], ordered[-1])
        )
        return data.say(
            f"By {group.name}, the {english} of {measure.name} runs from {low} ({lowest}) to {high} ({highest}).",
            f"按{group.name}看，{measure.name}的{chinese}最低为{low}（{lowest}），最高为{high}（{highest}）。",
        )

    first = (7, "median", "中位数")
    if percentile is not None:
        first = (10, f"percentile {percentile:g}", f"第{percentile:g}百分位数")
    return wording.sentences(data, ends(*first), ends(3, "standard deviation", "标准差"))
