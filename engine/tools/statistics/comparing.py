"""Whether groups differ by more than chance."""

import math
from dataclasses import dataclass, field
from typing import Literal

from tallyroom.engine.answer import Chart
from tallyroom.engine.sql.explain.figures import with_unit
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tools.data import AnyColumn, BadArgument, CategoryColumn, Data, Finding
from tallyroom.engine.tools.statistics import distributions, wording
from tallyroom.engine.tools.statistics.contingency import compare_counts
from tallyroom.engine.tools.statistics.sums import Group, as_double, centred, filled, groups_of, rank_of
from tallyroom.engine.tools.statistics.verdict import MOST_GROUPS, need_groups, size_of, verdict

_MOST_FOR_EXACT = 100


@dataclass(frozen=True)
class _Test:
    name: str
    statistic: str
    effect: str
    figures: dict[str, float]
    notes: list[str] = field(default_factory=list)


def compare_groups(
    data: Data,
    column: AnyColumn,
    by: CategoryColumn,
    test: Literal["auto", "t", "mann-whitney", "anova", "chi-square"] = "auto",
) -> Finding:
    """Tests whether groups differ significantly or only by chance: t-test, Mann-Whitney, ANOVA or chi-square.

    Not for listing each group's total or average, or for comparing two periods.
    """
    measure, group = data.column(column), data.column(by, "category")
    if measure == group:
        raise BadArgument(data.say("Name two different columns.", "请指定两个不同的列。"))
    if test == "chi-square" or (test == "auto" and measure.role != "measure"):
        return compare_counts(data, data.column(column, "category"), group)
    measure = data.column(column, "number")
    total, used, (values,) = centred(data, [measure], filled(measure, group))
    wording.need_rows(data, used, 4, [measure, group])
    wording.need_variation(data, measure, values.low != values.high)
    if test == "auto" and (values.low, values.high) == (0, 1) and "INT" in measure.type:
        return compare_counts(data, measure, group)
    key, rest = quoted(group.name), f"FROM {data.source} WHERE {filled(measure, group)}"
    by_rank = test == "mann-whitney"
    x = rank_of(quoted(measure.name)) if by_rank else values.sql
    found = groups_of(data, f"SELECT {key} AS name, {x} AS x {rest}", MOST_GROUPS)
    need_groups(data, group, len(found))
    groups = sorted((each for each in found if each.count > 1 or by_rank), key=lambda each: -each.mean)
    if len(groups) < 2 or not (by_rank or any(each.variance for each in groups)):
        raise data.unsuitable(
            f"A test needs two groups or more, each with several rows, and {measure.name} must vary within them. "
            f"By {group.name} that isn't so. Use the single rows rather than totals, or a broader grouping.",
            f"检验需要至少两组、每组有多行，且{measure.name}在组内有变化；按{group.name}分组不满足这一点。"
            "请使用明细数据而不是合计，或换一种更粗的分组。",
        )
    unit, count = measure.unit, sum(each.count for each in groups)
    if by_rank:
        medians = f"SELECT {key}, quantile_cont({as_double(measure)}, 0.5) {rest} GROUP BY {key}"
        middles = {row[0]: row[1] for row in data.rows(medians)}
        result = _mann_whitney(data, measure, group, groups) if len(groups) == 2 else _kruskal_wallis(data, groups)
        columns = wording.headings(data, "Rows|行数", "Median|中位数", "Mean rank|平均秩")
        rows = [(each.name, each.count, middles[each.name], each.mean) for each in groups]
    else:
        result = _welch(data, measure, *groups) if len(groups) == 2 and test != "anova" else _anova(data, groups)
        columns = wording.headings(data, "Rows|行数", "Mean|平均值", "Standard deviation|标准差")
        rows = [(each.name, each.count, float(values.centre) + each.mean, math.sqrt(each.variance)) for each in groups]
    (top, high), (bottom, low) = ((wording.label(data, r[0]), with_unit(r[2], unit)) for r in (rows[0], rows[-1]))
    middle = data.say("median", "中位数") if by_rank else data.say("average", "平均值")
    ends = data.say(
        f"The {middle} is {high} for {top} and {low} for {bottom}"
        + (f", the highest and lowest of {len(groups)} groups." if len(groups) > 2 else "."),
        f"{top}的{middle}为{high}，{bottom}为{low}"
        + (f"，分别是{len(groups)}组中最高和最低的。" if len(groups) > 2 else "。"),
    )
    lone = data.say(f"Left out: {used - count:,} groups of a single row.", f"未计入：只有一行的{used - count:,}个组。")
    return Finding(
        wording.sentences(data, verdict(data, measure, group, result.figures["p"]), ends, result.effect),
        data.say(
            f"{result.name} of {measure.name} by {group.name}, on {wording.rows(data, count)}: {result.statistic}.",
            f"按{group.name}对{measure.name}做{result.name}，共{count:,}行：{result.statistic}。",
        ),
        (wording.left_out(data, total - used, [measure, group]), lone * (count < used), *result.notes),
        (group.name, *columns),
        tuple(rows),
        ("", "", unit, "" if by_rank else unit),
        Chart("bar", 0, (2,), title=data.say(f"{middle.title()} {measure.name}", f"{measure.name}的{middle}")),
        result.figures | {"rows": count},
    ).resting_on(measure, group)


def _squares(groups: list[Group]) -> tuple[int, float, float]:
    """The number of rows, and the sums of squares between and within the groups."""
    count = sum(group.count for group in groups)
    mean = math.fsum(group.count * group.mean for group in groups) / count
    between = math.fsum(group.count * (group.mean - mean) ** 2 for group in groups)
    return count, between, math.fsum((group.count - 1) * group.variance for group in groups)


def _welch(data: Data, measure: Column, first: Group, second: Group) -> _Test:
    parts = [group.variance / group.count for group in (first, second)]
    gap, error = first.mean - second.mean, math.sqrt(sum(parts))
    freedom = sum(parts) ** 2 / (parts[0] ** 2 / (first.count - 1) + parts[1] ** 2 / (second.count - 1))
    margin = distributions.t_95(freedom) * error
    count, _, within = _squares([first, second])
    d = gap / math.sqrt(within / (count - 2))
    d_margin = distributions.NORMAL_95 * math.sqrt(count / first.count / second.count + d * d / 2 / count)
    amount, ends = (
        wording.step(data, gap, measure.unit),
        wording.between(data, gap - margin, gap + margin, measure.unit),
    )
    size, d_ends = size_of(data, d, (0.2, 0.5, 0.8)), f"{d - d_margin:.2f}{data.say(' to ', '至')}{d + d_margin:.2f}"
    return _Test(
        data.say("Welch's t-test", "Welch t检验"),
        f"t({freedom:.1f}) = {gap / error:.4g}",
        data.say(
            f"The gap is {amount} (95% range {ends}), which is {size} beside the spread within each group "
            f"(Cohen's d {d:.2f}, range {d_ends}).",
            f"两者相差{amount}（95%区间{ends}），相对于组内的波动，差距{size}（Cohen's d 为{d:.2f}，区间{d_ends}）。",
        ),
        {"t": gap / error, "df": freedom, "p": distributions.p_of_t(gap, error, freedom), "difference": gap}
        | {"low": gap - margin, "high": gap + margin, "effect": d},
    )


def _anova(data: Data, groups: list[Group]) -> _Test:
    count, between, within = _squares(groups)
    above, below = len(groups) - 1, count - len(groups)
    f = between / above / (within / below)
    figures = {"f": f, "p": distributions.p_of_f(f, above, below), "df_between": above, "df_within": below}
    figures |= {"ss_between": between, "ss_within": within, "ms_between": between / above, "ms_within": within / below}
    figures |= {"residual_sd": math.sqrt(within / below), "effect": between / (between + within)}
    ends = [end / (end + count) for end in distributions.noncentrality_95(f, above, below)]
    variances, notes = [group.variance for group in groups], []
    if 0 < 4 * min(variances) < max(variances) and min(group.count for group in groups) >= 5:
        figures |= {"classic_p": figures["p"], "p": _p_of_welch_anova(groups)}
        notes.append(
            data.say(
                "Some groups are far more spread out than others, so the p-value is that of Welch's ANOVA.",
                "各组的波动相差很大，因此p值取自 Welch 方差分析。",
            )
        )
    return _Test(
        data.say("One-way ANOVA", "单因素方差分析"),
        f"F({above}, {below}) = {f:.6g}",
        _explained(data, figures["effect"], ends, "η²"),
        figures | {"effect_low": ends[0], "effect_high": ends[1]},
        notes,
    )


def _p_of_welch_anova(groups: list[Group]) -> float:
    weights, k = [group.count / group.variance for group in groups], len(groups)
    weighted = list(zip(weights, groups, strict=True))
    mean = sum(weight * group.mean for weight, group in weighted) / sum(weights)
    between = sum(weight * (group.mean - mean) ** 2 for weight, group in weighted) / (k - 1)
    doubt = sum((1 - weight / sum(weights)) ** 2 / (group.count - 1) for weight, group in weighted) / (k * k - 1)
    return distributions.p_of_f(between / (1 + 2 * (k - 2) * doubt), k - 1, 1 / (3 * doubt))


def _explained(data: Data, part: float, ends: list[float], symbol: str) -> str:
    size, whole = size_of(data, part, (0.01, 0.06, 0.14)), wording.percent(part)
    low, high = map(wording.percent, ends)
    return data.say(
        f"The grouping accounts for {whole} of the variation ({symbol}; 95% range {low} to {high}), which is {size}.",
        f"分组解释了{whole}的变化（{symbol}；95%区间{low}至{high}），作用{size}。",
    )


def _kruskal_wallis(data: Data, ranks: list[Group]) -> _Test:
    count, between, within = _squares(ranks)
    part, freedom = between / (between + within), len(ranks) - 1
    h = (count - 1) * part
    ends = [min(1.0, end / (count - 1)) for end in distributions.noncentrality_95(h, freedom)]
    return _Test(
        data.say("Kruskal-Wallis test (Mann-Whitney for several groups)", "Kruskal-Wallis 检验（多组的秩和检验）"),
        f"H({freedom}) = {h:.4g}",
        _explained(data, part, ends, "ε²"),
        {"h": h, "p": distributions.p_of_chi_square(h, freedom), "effect": part},
    )


def _mann_whitney(data: Data, measure: Column, group: Column, ranks: list[Group]) -> _Test:
    first, second = ranks
    count, between, within = _squares(ranks)
    pairs = first.count * second.count
    u = first.count * (first.mean - (first.count + 1) / 2)
    # Taken from the ranks' own spread, the variance needs no separate correction for ties.
    deviation = math.sqrt(pairs * (between + within) / count / (count - 1))
    p = distributions.p_of_z(max(0.0, abs(u - pairs / 2) - 0.5) / deviation)
    if count <= _MOST_FOR_EXACT and min(first.count, second.count) <= 8:
        from scipy.stats import mannwhitneyu

        rows = data.select(f"{quoted(group.name)}, {as_double(measure)}", f"WHERE {filled(measure, group)}")
        p = float(mannwhitneyu(*([x for name, x in rows if name == each.name] for each in ranks)).pvalue)
    chance = min(1.0, u / pairs)

    def is_plausible(true: float) -> bool:
        """Newcombe's score interval, which still has a width when one group lies wholly above the other."""
        shape = 1 + (count / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
        return abs(chance - true) <= distributions.NORMAL_95 * math.sqrt(true * (1 - true) * shape / pairs)

    low, high = (distributions.last_where(is_plausible, chance, end) for end in (0, 1))
    top, bottom = wording.label(data, first.name), wording.label(data, second.name)
    often, least, most = map(wording.percent, (chance, low, high))
    return _Test(
        data.say("Mann-Whitney test", "Mann-Whitney 秩和检验"),
        f"U = {with_unit(round(u, 1), '')}",
        data.say(
            f"Of one row from each, {top} is the higher {often} of the time (95% range {least} to {most}); "
            "50% would be no difference.",
            f"从两组各任取一行，{top}高于{bottom}的概率为{often}（95%区间{least}至{most}）；50%表示没有差异。",
        ),
        {"u": u, "p": p, "effect": chance, "effect_low": low, "effect_high": high},
    )
