"""Least squares, from sums that the database makes in a few passes over the rows."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext

from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tools.data import AnyColumn, BadArgument, Data, Finding, NumberColumn
from tallyroom.engine.tools.statistics import terms, wording
from tallyroom.engine.tools.statistics.correlating import scatter_of
from tallyroom.engine.tools.statistics.distributions import p_of_f, p_of_t, t_95
from tallyroom.engine.tools.statistics.terms import PRECISE, Design, Term

_HIGHEST_DEGREE = 10
_MOST_DESCRIBED = 3
# Past this much cancellation, the first solution has fewer than about eleven good digits.
_DELICATE = 10**4


@dataclass(frozen=True)
class _Estimate:
    term: Term
    value: float
    error: float
    low: float
    high: float
    p: float


def regression(
    data: Data, outcome: NumberColumn, predictors: list[AnyColumn], degree: int = 1, intercept: bool = True
) -> Finding:
    """Fits a linear or multiple regression: how much a numeric outcome changes with each of one or more columns.

    Not for a yes-or-no outcome, or for future periods.
    """
    measure = data.column(outcome, "number")
    if not 1 <= degree <= _HIGHEST_DEGREE:
        raise BadArgument(
            data.say(f"The degree is from 1 to {_HIGHEST_DEGREE}.", f"次数须在1到{_HIGHEST_DEGREE}之间。")
        )
    design = terms.design_of(data, measure, predictors, degree, intercept)
    assert design.outcome
    wording.need_rows(data, design.count, len(design.terms) + 2, design.columns)
    wording.need_variation(data, measure, design.outcome.low != design.outcome.high)
    values = design.outcome if intercept else terms.uncentred(design.outcome)
    fitted, inverse, redundant, residual, whole = _least_squares(design, values.sql, intercept)
    used = len(design.terms) - len(redundant)
    freedom, explaining = design.count - used, used - intercept
    with localcontext(PRECISE):
        fitted[0] += values.centre
        found = design.in_own_units(fitted, [[cell * residual / freedom for cell in row] for row in inverse])
    margin = t_95(freedom)
    estimates = [
        _Estimate(term, b := float(value), error, b - margin * error, b + margin * error, p_of_t(b, error, freedom))
        for at, (term, (value, error)) in enumerate(zip(design.terms, found, strict=True))
        if at not in redundant
    ]
    f = max(0.0, float((whole - residual) / explaining / (residual / freedom))) if residual else math.inf
    figures = {
        "r_squared": max(0.0, float(1 - residual / whole)),
        "adjusted_r_squared": float(1 - residual / freedom / (whole / (design.count - intercept))),
        "residual_sd": math.sqrt(residual / freedom),
        "f": f,
        "p": p_of_f(f, explaining, freedom),
        "rows": design.count,
    }
    names = wording.series_of(data, (column.name for column in design.columns[1:]), terms.MOST_TERMS)
    fit = f"R² = {figures['r_squared']:.4f}, F({explaining}, {freedom}) = {f:.4g}, {wording.p_value(figures['p'])}"
    is_line = len(design.terms) == 2 and intercept and design.terms[1].power == 1
    return Finding(
        _described(design, estimates, figures, degree),
        data.say(
            f"Least-squares regression of {measure.name} on {names}{f', to the power of {degree}' * (degree > 1)}"
            f"{', through zero' * (not intercept)}, on {wording.rows(data, design.count)}: {fit}.",
            f"{measure.name}对{names}的{f'{degree}次' * (degree > 1)}最小二乘回归{'（不含常数项）' * (not intercept)}，"
            f"共{design.count:,}行：{fit}。",
        ),
        (
            wording.left_out(data, design.total - design.count, design.columns),
            terms.redundancy_note(design, redundant),
            wording.not_a_cause(data) * (figures["p"] < wording.SIGNIFICANT),
        ),
        wording.headings(
            data, "Term|项", "Coefficient|系数", "Standard error|标准误", "95% from|95%下限", "95% to|95%上限", "p|p值"
        ),
        tuple((e.term.name, e.value, e.error, e.low, e.high, e.p) for e in estimates),
        chart=scatter_of(data, design.columns[1], measure) if is_line else None,
        figures=figures,
    ).resting_on(*design.columns)


def _least_squares(
    design: Design, outcome: str, intercept: bool
) -> tuple[list[Decimal], terms.Matrix, list[int], Decimal, Decimal]:
    """The coefficients, the inverse, the redundant terms, and the residual and total sums of squares."""
    products, targets, squares = design.equations("", "y", "y * y", y=outcome)
    inverse, redundant = terms.inverse_of(products)
    with localcontext(PRECISE):
        fitted = terms.times(inverse, targets)
        residual = squares - terms.dot(fitted, targets)
        whole = squares - targets[0] ** 2 / design.count if intercept else squares
        inflation = max(products[at][at] * inverse[at][at] for at in range(len(fitted)))
        if residual * _DELICATE < squares or inflation > _DELICATE:
            # What the first fit misses is small, so its sums hold the digits that the first sums lost.
            fitted = [Decimal(float(value)) for value in fitted]
            outputs = [*(f"t{at} * miss" for at in range(len(fitted))), "miss * miss"]
            *misses, residual = design.sums(outputs, y=outcome, miss=f"y - {terms.combination(fitted)}")
            corrections = terms.times(inverse, misses)
            fitted = [value + correction for value, correction in zip(fitted, corrections, strict=True)]
            residual -= terms.dot(corrections, misses)
    return fitted, inverse, redundant, residual if residual > whole * Decimal("1e-29") else Decimal(0), whole


def _described(design: Design, estimates: list[_Estimate], figures: dict[str, float], degree: int) -> str:
    data, measure = design.data, design.columns[0]
    names = wording.series_of(data, (column.name for column in design.columns[1:]))
    explained, p = wording.percent(figures["r_squared"]), wording.p_value(figures["p"])
    if figures["p"] >= wording.SIGNIFICANT:
        return data.say(
            f"{measure.name} shows no clear link with {names}: the fit explains {explained} of its variation, "
            f"which chance alone could give ({p}).",
            f"{measure.name}与{names}没有明显关系：模型只解释了{explained}的变化，可能只是偶然（{p}）。",
        )
    effects = [e for e in estimates if e.term.column and (degree == 1 or not e.term.power)]
    clear = sorted((e for e in effects if e.p < wording.SIGNIFICANT), key=lambda e: -abs(e.value) / (e.error or 1e-300))
    told = [_effect(data, measure, estimate) for estimate in clear[:_MOST_DESCRIBED]]
    opening = terms.other_things_equal(design) + data.say("; ", "；").join(told) + data.say(".", "。")
    linked = {estimate.term.column for estimate in clear}
    idle = wording.series_of(
        data, dict.fromkeys(e.term.column.name for e in effects if e.term.column and e.term.column not in linked)
    )
    miss = wording.step(data, figures["residual_sd"], measure.unit)
    return wording.sentences(
        data,
        opening[0].upper() + opening[1:] if told else "",
        data.say(f"No clear effect of its own is seen for {idle}.", f"{idle}没有明显的独立作用。") if idle else "",
        data.say(
            f"The fit{f' to {names}' * (not told)} explains {explained} of the variation in {measure.name}, "
            f"and is typically out by {miss}.",
            f"模型解释了{measure.name}{explained}的变化，典型误差为{miss}。",
        ),
    )


def _effect(data: Data, measure: Column, estimate: _Estimate) -> str:
    cause, size = terms.one_step(data, estimate.term)
    amount = wording.step(data, abs(estimate.value) * size, measure.unit)
    low, high = sorted((abs(estimate.low) * size, abs(estimate.high) * size))
    ends = wording.between(data, low, high, measure.unit)
    return data.say(
        f"{cause} goes with {amount} {'more' if estimate.value > 0 else 'less'} {measure.name} (95% range {ends})",
        f"{cause}，{measure.name}平均{'增加' if estimate.value > 0 else '减少'}{amount}（95%区间{ends}）",
    )
