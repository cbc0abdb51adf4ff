"""How closely numeric columns move together."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from tallyroom.engine.answer import Chart
from tallyroom.engine.charts import chart_of_query
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import counted, quoted
from tallyroom.engine.tools.data import BadArgument, Data, Finding, NumberColumn
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.distributions import NORMAL_95, p_of_t
from tallyroom.engine.tools.statistics.sums import Centred, centred, double, filled, rank_of

_FEWEST_ROWS = 4
_MOST_PAIRS = 120
_STRENGTHS = ((0.9, "very strong", "很强"), (0.6, "strong", "较强"), (0.3, "moderate", "中等"), (0.1, "weak", "较弱"))


@dataclass(frozen=True)
class _Pair:
    x: Column
    y: Column
    count: int
    r: float
    low: float
    high: float
    p: float


def correlation(
    data: Data,
    x: NumberColumn | None = None,
    y: NumberColumn | None = None,
    method: Literal["pearson", "spearman"] = "pearson",
    lag: int | None = None,
) -> Finding:
    """Measures how strongly two numeric columns are related, or rise and fall together.

    Not for how much one changes with the other, or for categories.
    """
    named = list(dict.fromkeys(data.column(name, "number") for name in (x, y) if name))
    if lag:
        return _autocorrelation(data, named, lag)
    others = [column for column in data.columns_of("number") if column.role == "measure" and column not in named]
    columns = named if len(named) == 2 else named + others
    wanted = [pair for pair in combinations(range(len(columns)), 2) if not named or pair[0] == 0]
    if not 0 < len(wanted) <= _MOST_PAIRS:
        raise data.unsuitable(
            f"There {'is' if len(columns) == 1 else 'are'} {counted(len(columns), 'numeric column')}. "
            "Name two to correlate, or ask whether groups differ.",
            f"数据中有{len(columns)}个数值列。请指明要计算哪两列的相关性，或改问各组之间是否有差异。",
        )
    total, _, values = centred(data, columns)
    chosen = [(values[first], values[second]) for first, second in wanted]
    sums = _sums_of_ranks(data, chosen) if method == "spearman" else _sums(data, chosen)
    if len(wanted) == 1:
        wording.need_rows(data, int(sums[0][0]), _FEWEST_ROWS, columns)
    pairs = [pair for both, found in zip(chosen, sums, strict=True) if (pair := _pair(both, found, method))]
    if not pairs:
        wording.need_rows(data, int(max(found[0] for found in sums)), _FEWEST_ROWS, columns)
        wording.need_variation(data, next((v.column for v in values if v.low == v.high), columns[0]), varies=False)
    pairs.sort(key=lambda pair: -abs(pair.r))
    best, name = pairs[0], data.say(method.title(), "皮尔逊" if method == "pearson" else "斯皮尔曼")
    if len(wanted) == 1:
        lead, subject = "", wording.series_of(data, (column.name for column in columns))
        notes = [wording.left_out(data, total - best.count, columns)]
    else:
        lead = data.say(
            f"Of {counted(len(pairs), 'pair')}, this is the closest.", f"这是{len(pairs)}对中关系最紧密的一对。"
        )
        subject = data.say("each pair of numeric columns", "每对数值列")
        notes = _notes_on_many(data, pairs, len(wanted), total)
    return Finding(
        wording.sentences(data, _described(data, best), lead),
        data.say(
            f"{name} correlation of {subject}, on {wording.rows(data, max(pair.count for pair in pairs))}. "
            "It runs from -1 to 1, and 0 is no relation.",
            f"{subject}的{name}相关系数，共{max(pair.count for pair in pairs):,}行。取值在-1到1之间，0表示不相关。",
        ),
        (*notes, wording.not_a_cause(data) if best.p < wording.SIGNIFICANT else ""),
        wording.headings(
            data,
            "Column|列",
            "With|与",
            "Correlation|相关系数",
            "95% from|95%下限",
            "95% to|95%上限",
            "p|p值",
            "Rows|行数",
        ),
        tuple((pair.x.name, pair.y.name, pair.r, pair.low, pair.high, pair.p, pair.count) for pair in pairs),
        chart=scatter_of(data, best.x, best.y),
        figures={"r": best.r, "low": best.low, "high": best.high, "p": best.p, "rows": best.count},
    ).resting_on(*columns)


def scatter_of(data: Data, x: Column, y: Column) -> Chart | None:
    sql = f"SELECT {quoted(x.name)}, {quoted(y.name)} FROM {data.source} WHERE {filled(x, y)}"
    return chart_of_query(sql, "scatter", data.runner, data.job, units=(x.unit, y.unit), language=data.language)


def _products(x: str, y: str) -> str:
    # Adding nought times the other leaves out the rows in which the other is empty.
    x, y = f"({x} + 0 * {y})", f"({y} + 0 * {x})"
    return f"count({x}), sum({x}), sum({y}), sum({x} * {x}), sum({y} * {y}), sum({x} * {y})"


def _sums(data: Data, pairs: list[tuple[Centred, Centred]]) -> list[tuple[float, ...]]:
    (found,) = data.select(", ".join(_products(x.sql, y.sql) for x, y in pairs))
    return [found[at : at + 6] for at in range(0, len(found), 6)]


def _sums_of_ranks(data: Data, pairs: list[tuple[Centred, Centred]]) -> list[tuple[float, ...]]:
    return [
        data.rows(
            f"SELECT {_products('x', 'y')} FROM (SELECT {rank_of(quoted(x.column.name))} AS x, "
            f"{rank_of(quoted(y.column.name))} AS y FROM {data.source} WHERE {filled(x.column, y.column)}) AS ranks"
        )[0]
        for x, y in pairs
    ]


def _pair(both: tuple[Centred, Centred], sums: tuple[float, ...], method: str) -> _Pair | None:
    count, x, y, xx, yy, xy = sums
    if count < _FEWEST_ROWS:
        return None
    spread_x, spread_y = xx - x * x / count, yy - y * y / count
    if spread_x <= 1e-12 * xx or spread_y <= 1e-12 * yy:
        return None
    r = max(-1.0, min(1.0, (xy - x * y / count) / math.sqrt(spread_x) / math.sqrt(spread_y)))
    low = high = r
    if abs(r) < 1:
        # Fisher's interval, widened for ranks as Bonett and Wright give it.
        margin = NORMAL_95 * math.sqrt((1 + r * r / 2 if method == "spearman" else 1) / (count - 3))
        low, high = math.tanh(math.atanh(r) - margin), math.tanh(math.atanh(r) + margin)
    p = p_of_t(r, math.sqrt((1 - r * r) / (count - 2)), count - 2)
    return _Pair(both[0].column, both[1].column, int(count), r, low, high, p)


def _described(data: Data, pair: _Pair) -> str:
    x, y, p = pair.x.name, pair.y.name, wording.p_value(pair.p)
    r, low, high = (f"{value:.3f}" for value in (pair.r, pair.low, pair.high))
    figures = data.say(
        f"the correlation is {r} (95% range {low} to {high}; {p})", f"相关系数为{r}（95%区间{low}至{high}；{p}）"
    )
    if pair.p >= wording.SIGNIFICANT:
        return data.say(
            f"{x} and {y} show no clear relation: {figures}, which chance alone could give.",
            f"{x}与{y}没有明显的相关性：{figures}，可能只是偶然。",
        )
    english, chinese = next((names for least, *names in _STRENGTHS if abs(pair.r) >= least), ("very weak", "很弱"))
    return data.say(
        f"Where {x} is higher, {y} tends to be {'higher' if pair.r > 0 else 'lower'}. "
        f"The link is {english}: {figures}.",
        f"{x}越高，{y}往往越{'高' if pair.r > 0 else '低'}。相关程度{chinese}：{figures}。",
    )


def _notes_on_many(data: Data, pairs: list[_Pair], wanted: int, total: int) -> list[str]:
    chance = data.say(
        "Among many pairs, about 1 in 20 passes the test by chance alone.", "比较很多对时，约每20对就有1对会偶然显著。"
    )
    empty = data.say("Each pair leaves out the rows in which either is empty.", "每一对都未计入其中任一列为空的行。")
    skipped = data.say(
        f"Left out: {counted(wanted - len(pairs), 'pair')} with too few rows, or a column that never varies.",
        f"未计入：行数太少或某列没有变化的{wanted - len(pairs)}对。",
    )
    return [chance * (wanted > 5), empty * any(pair.count < total for pair in pairs), skipped * (len(pairs) < wanted)]


def _autocorrelation(data: Data, named: list[Column], lag: int) -> Finding:
    if len(named) != 1 or lag < 0:
        raise BadArgument(
            data.say("A lag is a number of rows above 0, and takes one column.", "滞后须是大于0的行数，且只用于一列。")
        )
    total, _, (values,) = centred(data, named)
    wording.need_rows(data, values.count, lag + 2, named)
    wording.need_variation(data, values.column, values.low != values.high)
    ((offset,),) = data.select(f"avg({values.sql})")
    dates, name, x = data.columns_of("date"), values.column.name, f"({values.sql} - {double(offset)})"
    order = f"ORDER BY {quoted(dates[0].name)}" if dates else ""
    ((r,),) = data.rows(
        f"SELECT sum(x * earlier) / sum(x * x) FROM "
        f"(SELECT {x} AS x, lag({x}, {lag:d}) OVER ({order}) AS earlier FROM {data.source}) AS lagged"
    )
    bound = NORMAL_95 / math.sqrt(values.count)
    return Finding(
        data.say(
            f"The correlation of {name} with its own value {counted(lag, 'row')} earlier is {r:.3f}. "
            f"Chance alone would keep it within ±{bound:.3f}.",
            f"{name}与其前{lag}行的值的相关系数为{r:.3f}。若纯属偶然，它会在±{bound:.3f}之内。",
        ),
        data.say(
            f"Autocorrelation of {name}, in order of {dates[0].name if dates else 'storage'}, "
            f"on {wording.rows(data, values.count)}.",
            f"{name}的自相关系数，按{dates[0].name if dates else '存储'}顺序排列，共{values.count:,}行。",
        ),
        (wording.left_out(data, total - values.count, named),),
        wording.headings(data, "Lag|滞后", "Autocorrelation|自相关系数", "Rows|行数"),
        ((lag, r, values.count),),
        figures={"r": r, "rows": values.count},
    ).resting_on(*named)
