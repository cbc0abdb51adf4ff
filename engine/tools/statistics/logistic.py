"""Logistic regression by Newton's method, with one pass of the database for each step."""

import math
from decimal import Decimal
from typing import Any

from tallyroom.engine.answer import Row
from tallyroom.engine.tables.quoting import quoted, shown
from tallyroom.engine.tools.data import AnyColumn, BadArgument, CategoryColumn, Data, Finding
from tallyroom.engine.tools.statistics import terms, wording
from tallyroom.engine.tools.statistics.distributions import NORMAL_95, p_of_chi_square, p_of_z
from tallyroom.engine.tools.statistics.sums import double, equals, filled
from tallyroom.engine.tools.statistics.terms import Design, Term

_MOST_STEPS = 30
_MOST_DESCRIBED = 3


def logistic_regression(
    data: Data, outcome: CategoryColumn, predictors: list[AnyColumn], event: str | None = None
) -> Finding:
    """Fits a logistic regression: how the odds of a yes-or-no outcome change with each of one or more columns.

    Not for an outcome that is an amount.
    """
    column = data.column(outcome)
    design = terms.design_of(data, column, predictors)
    value, events = event_of(data, _values(design), column.name, event)
    what = f"{column.name} = {wording.label(data, value)}"
    rarer, predicting = min(events, design.count - events), len(design.terms) - 1
    if rarer < 3 * predicting + 2:
        raise data.unsuitable(
            f"{what} in {events:,} of {design.count:,} rows. This fit needs at least {3 * predicting + 2} with it and "
            "as many without. Use fewer columns, or more of the data.",
            f"{design.count:,}行中有{events:,}行{what}。两种结果各需至少{3 * predicting + 2}行才能拟合。"
            "请少选几列，或使用更多数据。",
        )
    happened = f"CASE WHEN {equals(column, value)} THEN {double(1)} ELSE {double(0)} END"
    fitted, covariance, redundant, loss, null_loss = _fit(design, happened, events, what)
    kept = [
        (term, float(b), error)
        for at, (term, (b, error)) in enumerate(zip(design.terms, design.in_own_units(fitted, covariance), strict=True))
        if at not in redundant
    ]
    rows: list[Row] = [(term.name, b, error, *_odds(b, error), p_of_z(b / error)) for term, b, error in kept]
    p = p_of_chi_square(max(0.0, 2 * (null_loss - loss)), len(kept) - 1)
    figures = {"rows": design.count, "events": events, "p": p, "pseudo_r_squared": 1 - loss / null_loss}
    names = wording.series_of(data, (each.name for each in design.columns[1:]), terms.MOST_TERMS)
    fit = f"McFadden R² = {figures['pseudo_r_squared']:.3f}, {wording.p_value(p)}"
    thin = data.say(
        f"The rarer outcome has only {rarer} rows, fewer than 10 for each term, so the odds are rough.",
        f"较少的那种结果只有{rarer}行，平均每项不足10行，因此估计比较粗略。",
    )
    return Finding(
        wording.sentences(
            data,
            data.say(
                f"{what} in {events:,} of {design.count:,} rows ({wording.percent(events / design.count)}).",
                f"{design.count:,}行中有{events:,}行{what}（{wording.percent(events / design.count)}）。",
            ),
            _effects(design, kept[1:], p),
        ),
        data.say(
            f"Logistic regression of {what} on {names}, on {wording.rows(data, design.count)}: {fit}. "
            "Odds are the chance that it happens over the chance that it doesn't.",
            f"{what}对{names}的逻辑回归，共{design.count:,}行：{fit}。几率是发生的概率与不发生的概率之比。",
        ),
        (
            wording.left_out(data, design.total - design.count, design.columns),
            terms.redundancy_note(design, redundant),
            thin * (rarer < 10 * predicting),
            wording.not_a_cause(data) * (p < wording.SIGNIFICANT),
        ),
        wording.headings(
            data,
            *("Term|项", "Coefficient|系数", "Standard error|标准误", "Odds ratio|几率比"),
            *("95% from|95%下限", "95% to|95%上限", "p|p值"),
        ),
        tuple(rows),
        figures=figures | {"log_likelihood": -loss},
    ).resting_on(*design.columns)


def _values(design: Design) -> dict[Any, int]:
    name = quoted(design.columns[0].name)
    rest = f"WHERE {filled(*design.columns)} GROUP BY {name} ORDER BY count(*), {name} LIMIT 50"
    found = {row[0]: row[1] for row in design.data.select(f"{name}, count(*)", rest)}
    wording.need_variation(design.data, design.columns[0], len(found) > 1)
    return found


def event_of(data: Data, counts: dict[Any, int], name: str, event: str | None = None) -> tuple[Any, int]:
    """The value that counts as "yes", and its rows: the one named, one that says yes, or else the rarer of two."""
    spelled = {wording.label(data, value).lower(): value for value in counts} | {str(v).lower(): v for v in counts}
    examples = wording.series_of(data, (wording.label(data, value) for value in counts), 4)
    if event is not None:
        if event.lower() not in spelled:
            raise BadArgument(
                data.say(
                    f"{name} is never {shown(event)}. It has {examples}.", f"{name}中没有“{event}”。可选：{examples}。"
                )
            )
        value = spelled[event.lower()]
    elif len(counts) > 2:
        raise data.unsuitable(
            f"{name} has more than two values: {examples}. Say which one to predict, or for an amount ask for a "
            "linear regression.",
            f"{name}不止两种取值：{examples}。请指明要预测哪一种；如果它是数量，请改用线性回归。",
        )
    else:
        others = [value for value in counts if not any(spelled.get(no) == value for no in wording.NO & spelled.keys())]
        yes = [spelled[word] for word in sorted(wording.YES & spelled.keys())]
        value = yes[0] if yes else min(others or counts, key=lambda value: counts[value])
    return value, counts[value]


def _fit(
    design: Design, happened: str, events: int, what: str
) -> tuple[list[Decimal], terms.Matrix, list[int], float, float]:
    """The coefficients, their covariance, the redundant terms, and minus the log-likelihood with and without them."""
    fitted = [Decimal(math.log(events / (design.count - events)))] + [Decimal(0)] * (len(design.terms) - 1)
    steps, losses, redundant = fitted, list[float](), None
    for _ in range(_MOST_STEPS):
        products, slopes, loss = design.equations(
            "chance * (1 - chance) * ",
            "(y - chance)",
            "ln(1 + exp(score)) - y * score",
            y=happened,
            fit=terms.combination(fitted),
            score="CASE WHEN fit > 500 THEN 500 WHEN fit < -500 THEN -500 ELSE fit END",
            chance="1 / (1 + exp(-score))",
        )
        if losses and loss > losses[-1] * (1 + 1e-9):
            steps = [step / 2 for step in steps]
            fitted = [value - step for value, step in zip(fitted, steps, strict=True)]
            continue
        losses.append(float(loss))
        inverse, dropped = terms.inverse_of(products)
        if redundant is not None and dropped != redundant:
            break
        redundant, steps = dropped, terms.times(inverse, slopes)
        fitted = [value + step for value, step in zip(fitted, steps, strict=True)]
        if all(abs(step) < (1 + abs(value)) / 10**6 for value, step in zip(fitted, steps, strict=True)):
            return fitted, inverse, redundant, losses[-1], losses[0]
    # Where a column tells the outcomes apart perfectly, its coefficient grows without end.
    culprit = max(zip(design.terms[1:], fitted[1:], strict=True), key=lambda pair: abs(pair[1]))[0].name
    raise design.data.unsuitable(
        f"{culprit} tells perfectly, for some or all rows, whether {what}, so the odds have no finite value. "
        "Leave that column out, or compare the groups directly.",
        f"{culprit}能完全区分部分或全部行是否{what}，因此几率没有有限的估计值。请去掉这一列，或直接比较各组。",
    )


def _odds(coefficient: float, error: float) -> list[float | None]:
    """The ratio and its interval. None for what is too large to write."""
    ends = (coefficient, coefficient - NORMAL_95 * error, coefficient + NORMAL_95 * error)
    return [math.exp(end) if end < 700 else None for end in ends]


def _effects(design: Design, estimates: list[tuple[Term, float, float]], p: float) -> str:
    data, told = design.data, []
    for term, b, error in sorted(estimates, key=lambda found: -abs(found[1] / found[2]))[:_MOST_DESCRIBED]:
        cause, size = terms.one_step(data, term)
        ratio, low, high = _odds(b * size, error * size)
        if max(p, p_of_z(b / error)) < wording.SIGNIFICANT and ratio and low and high:
            times, ends = wording.about(ratio), wording.between(data, low, high)
            told.append(
                data.say(
                    f"{cause} {'raises' if b > 0 else 'lowers'} the odds to {times} times as much (95% range {ends})",
                    f"{cause}，几率{'升' if b > 0 else '降'}为原来的{times}倍（95%区间{ends}）",
                )
            )
    if not told:
        names = wording.series_of(data, (column.name for column in design.columns[1:]))
        return data.say(f"No clear effect on the odds is seen for {names}.", f"{names}对几率没有明显的独立作用。")
    text = terms.other_things_equal(design) + data.say("; ", "；").join(told) + data.say(".", "。")
    return text[0].upper() + text[1:]
