"""Whether the mix of one category differs among the groups of another."""

import math
from collections import Counter
from typing import Any

from tallyroom.engine.answer import Chart
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tools.data import Data, Finding
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.distributions import noncentrality_95, p_of_chi_square
from tallyroom.engine.tools.statistics.logistic import event_of
from tallyroom.engine.tools.statistics.sums import filled
from tallyroom.engine.tools.statistics.verdict import MOST_GROUPS, need_groups, size_of, verdict

_MOST_STACKED = 8


def compare_counts(data: Data, column: Column, group: Column) -> Finding:
    keys = f"{quoted(group.name)}, {quoted(column.name)}"
    rest = f"WHERE {filled(column, group)} GROUP BY {keys} ORDER BY {keys} LIMIT {MOST_GROUPS**2 + 1}"
    cells = {(name, value): count for name, value, count in data.select(f"{keys}, count(*)", rest)}
    ((total,),) = data.select("count(*)")
    groups, values = Counter[Any](), Counter[Any]()
    for (name, value), count in cells.items():
        groups[name] += count
        values[value] += count
    used = groups.total()
    wording.need_rows(data, used, 4, [column, group])
    for each, counts in sorted(((group, groups), (column, values)), key=lambda pair: -len(pair[1])):
        need_groups(data, each, len(counts))
    expected = {(name, value): groups[name] * values[value] / used for name in groups for value in values}
    surprises = {cell: (cells.get(cell, 0) - even) / math.sqrt(even) for cell, even in expected.items()}
    statistic = math.fsum(surprise**2 for surprise in surprises.values())
    freedom, shorter = (len(groups) - 1) * (len(values) - 1), min(len(groups), len(values)) - 1
    p, test = p_of_chi_square(statistic, freedom), data.say("Chi-square test", "卡方检验")
    if min(expected.values()) < 1 or sum(even < 5 for even in expected.values()) > len(expected) / 5:
        if freedom > 1:
            raise data.unsuitable(
                f"{wording.rows(data, used)} are spread too thinly over {len(expected):,} combinations of {group.name} "
                f"and {column.name}: a chi-square test needs about 5 in each. Compare fewer values, or use more data.",
                f"{used:,}行分散在{group.name}与{column.name}的{len(expected):,}种组合中，太稀疏：卡方检验要求每种约有5行。"
                "请减少要比较的取值，或使用更多数据。",
            )
        from scipy.stats import fisher_exact

        p = float(fisher_exact([[cells.get((name, value), 0) for value in values] for name in groups]).pvalue)
        test = data.say("Fisher's exact test, as some counts are small,", "Fisher 精确检验（因部分计数较小）")
    strength, low, high = (
        min(1.0, math.sqrt(size / used / shorter)) for size in (statistic, *noncentrality_95(statistic, freedom))
    )
    size = size_of(data, strength * math.sqrt(shorter), (0.1, 0.3, 0.5))
    value = event_of(data, values, column.name)[0] if len(values) == 2 else max(surprises, key=surprises.__getitem__)[1]
    rates = sorted(((cells.get((name, value), 0) / groups[name], name) for name in groups), key=lambda rate: rate[0])
    (least, bottom), (most, top) = ((wording.percent(r), wording.label(data, n)) for r, n in (rates[0], rates[-1]))
    what = wording.label(data, value)
    return Finding(
        wording.sentences(
            data,
            verdict(data, column, group, p),
            data.say(
                f"{column.name} is {what} in {most} of rows for {top}, and in {least} for {bottom}. The link is "
                f"{size} (Cramér's V {strength:.2f}, 95% range {low:.2f} to {high:.2f}).",
                f"{column.name}为{what}的比例，{top}是{most}，{bottom}是{least}。"
                f"关联程度{size}（Cramér's V 为{strength:.2f}，95%区间{low:.2f}至{high:.2f}）。",
            ),
        ),
        data.say(
            f"{test} of {column.name} by {group.name}, counting {wording.rows(data, used)}: "
            f"χ²({freedom}) = {statistic:.4g}.",
            f"按{group.name}对{column.name}做{test}，共{used:,}行：χ²({freedom}) = {statistic:.4g}。",
        ),
        (wording.left_out(data, total - used, [column, group]),),
        (group.name, *(wording.label(data, each) for each in values)),
        tuple((name, *(cells.get((name, each), 0) for each in values)) for name in groups),
        chart=Chart("bar", 0, tuple(range(1, len(values) + 1)), stacked=True, title=column.name)
        if len(values) <= _MOST_STACKED
        else Chart("heatmap", 0, tuple(range(1, len(values) + 1)), title=column.name),
        figures={"chi_square": statistic, "df": freedom, "p": p, "rows": used}
        | {"effect": strength, "effect_low": low, "effect_high": high},
    ).resting_on(column, group)
