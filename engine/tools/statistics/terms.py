"""The terms of a regression as SQL, and the equations that their sums make."""

import math
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from itertools import combinations_with_replacement
from typing import Any

from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tools.data import BadArgument, Data
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.sums import Centred, centred, double, equals, filled

MOST_TERMS = 40
PRECISE = Context(prec=80)
"""Solving costs no digits at this precision, so the only rounding is in the sums."""

# A term of which the earlier ones leave less than this unexplained is a combination of them, within rounding.
_INDEPENDENT = Decimal("1e-11")

Matrix = list[list[Decimal]]


@dataclass(frozen=True)
class Term:
    """The constant, a power of a numeric column, or a category's being one value."""

    name: str
    sql: str
    column: Column | None = None
    power: int = 0
    centre: Decimal = Decimal(0)
    reach: float = 1.0
    level: Any = None
    baseline: Any = None


@dataclass(frozen=True)
class Design:
    data: Data
    columns: list[Column]
    """The outcome, then the predictors."""
    terms: list[Term]
    outcome: Centred | None
    total: int
    count: int

    def sums(self, outputs: list[str], **extras: str) -> list[Decimal]:
        """Sums of expressions in the terms, which are t0, t1 and so on, and in the extras, each of those before it."""
        values = [f"{term.sql} AS t{at}" for at, term in enumerate(self.terms)]
        first, *later = (f"{sql} AS {name}" for name, sql in extras.items())
        query = f"SELECT {', '.join([*values, first])} FROM {self.data.source} WHERE {filled(*self.columns)}"
        for extra in later:
            query = f"SELECT *, {extra} FROM ({query}) AS terms"
        (found,) = self.data.rows(f"SELECT {', '.join(f'sum({output})' for output in outputs)} FROM ({query}) AS terms")
        return [Decimal(value) for value in found]

    def equations(self, weight: str, target: str, other: str, **extras: str) -> tuple[Matrix, list[Decimal], Decimal]:
        """In one pass: the terms' weighted products with each other, their products with a target, and one sum more."""
        size = len(self.terms)
        pairs = list(combinations_with_replacement(range(size), 2))
        outputs = [f"{weight}t{i} * t{j}" for i, j in pairs] + [f"t{i} * {target}" for i in range(size)]
        *found, last = self.sums([*outputs, other], **extras)
        products = dict(zip(pairs, found, strict=False))
        return [[products[min(i, j), max(i, j)] for j in range(size)] for i in range(size)], found[len(pairs) :], last

    def in_own_units(self, fitted: list[Decimal], covariance: Matrix) -> list[tuple[Decimal, float]]:
        """Each coefficient and its standard error, with the centring and scaling of the terms undone."""
        found = []
        with localcontext(PRECISE):
            for term in self.terms:
                weights = [_part_of(term, other) for other in self.terms]
                variance = dot(weights, times(covariance, weights))
                found.append((dot(weights, fitted), float(max(variance, Decimal(0)).sqrt())))
        return found


def _part_of(term: Term, scaled: Term) -> Decimal:
    """The coefficient of a plain term in a centred and scaled one, by the binomial theorem."""
    is_lower_power = scaled.power and (not term.column or (term.column == scaled.column and term.power <= scaled.power))
    if not is_lower_power:
        return Decimal(term is scaled)
    shift = (-scaled.centre) ** (scaled.power - term.power) if term.power < scaled.power else 1
    return math.comb(scaled.power, term.power) * shift / Decimal(scaled.reach) ** scaled.power


def design_of(data: Data, outcome: Column, predictors: list[str], degree: int = 1, intercept: bool = True) -> Design:
    named = [column for column in dict.fromkeys(map(data.column, predictors)) if column != outcome]
    if not named:
        others = wording.series_of(data, (c.name for c in data.columns_of("number") if c != outcome))
        raise BadArgument(
            data.say(
                f"Name another column to explain {outcome.name} by{f', such as {others}' if others else ''}.",
                f"请至少再指定一列来解释{outcome.name}{f'，如{others}' if others else ''}。",
            )
        )
    columns = [outcome, *named]
    numbers = [column for column in columns if column.is_number and column.role != "identifier"]
    total, count, centres = centred(data, numbers, filled(*columns))
    wording.need_rows(data, count, 3, columns)
    values = {value.column: value for value in centres}
    terms = [Term(data.say("(constant)", "（常数项）"), double(1))] if intercept else []
    for column in named:
        if column in values:
            wording.need_variation(data, column, values[column].low != values[column].high)
            terms += _powers(values[column] if intercept else uncentred(values[column]), degree)
        else:
            terms += _levels(data, column, filled(*columns), all_of_them=not terms)
    if len(terms) > MOST_TERMS:
        raise data.unsuitable(
            f"These columns make {len(terms)} terms, and the limit is {MOST_TERMS}. Choose fewer.",
            f"这些列共有{len(terms)}项，超过了{MOST_TERMS}项的上限。请少选几列。",
        )
    return Design(data, columns, terms, values.get(outcome), total, count)


def uncentred(values: Centred) -> Centred:
    return Centred(values.column, values.count, values.low, values.high, Decimal(0))


def _powers(values: Centred, degree: int) -> list[Term]:
    name, scaled = values.column.name, f"({values.sql} / {double(values.reach)})"
    return [
        Term(
            f"{name}^{power}" if power > 1 else name,
            " * ".join([scaled] * power),
            values.column,
            power,
            values.centre,
            values.reach,
        )
        for power in range(1, degree + 1)
    ]


def _levels(data: Data, column: Column, condition: str, *, all_of_them: bool) -> list[Term]:
    """A term for each value but the commonest, with which the others are compared."""
    if column.is_date:
        raise data.unsuitable(
            f"{column.name} holds dates. For the change over time, ask for the trend.",
            f"{column.name}是日期。要看随时间的变化，请改问趋势。",
        )
    name = quoted(column.name)
    found = data.select(
        name, f"WHERE {condition} GROUP BY {name} ORDER BY count(*) DESC, {name} LIMIT {MOST_TERMS + 1}"
    )
    wording.need_variation(data, column, len(found) > 1)
    if len(found) > MOST_TERMS:
        raise data.unsuitable(
            f"{column.name} has more than {MOST_TERMS} values, too many to give each its own figure. Leave it out.",
            f"{column.name}有超过{MOST_TERMS}个不同的值，无法逐一估计。请去掉这一列。",
        )
    return [
        Term(
            f"{column.name} = {wording.label(data, level)}",
            f"CASE WHEN {equals(column, level)} THEN {double(1)} ELSE {double(0)} END",
            column,
            level=level,
            baseline=None if all_of_them else found[0][0],
        )
        for (level,) in found[0 if all_of_them else 1 :]
    ]


def inverse_of(products: Matrix) -> tuple[Matrix, list[int]]:
    """Also gives the terms that the earlier ones account for. Their rows and columns are zero."""
    size, matrix, redundant = len(products), [row[:] for row in products], []
    with localcontext(PRECISE):
        for k in range(size):
            pivot = matrix[k][k]
            if pivot <= _INDEPENDENT * products[k][k]:
                redundant.append(k)
                continue
            matrix[k][k] = Decimal(1)
            matrix[k] = [value / pivot for value in matrix[k]]
            for i in range(size):
                if i != k:
                    factor, matrix[i][k] = matrix[i][k], Decimal(0)
                    matrix[i] = [value - factor * other for value, other in zip(matrix[i], matrix[k], strict=True)]
    for k in redundant:
        for other in range(size):
            matrix[k][other] = matrix[other][k] = Decimal(0)
    return matrix, redundant


def dot(first: list[Decimal], second: list[Decimal]) -> Decimal:
    with localcontext(PRECISE):
        return sum((a * b for a, b in zip(first, second, strict=True)), Decimal(0))


def times(matrix: Matrix, vector: list[Decimal]) -> list[Decimal]:
    return [dot(row, vector) for row in matrix]


def combination(coefficients: list[Decimal]) -> str:
    return "(" + " + ".join(f"{double(value)} * t{at}" for at, value in enumerate(coefficients)) + ")"


def redundancy_note(design: Design, redundant: list[int]) -> str:
    data = design.data
    names = wording.series_of(data, (design.terms[at].name for at in redundant))
    note = data.say(
        f"Left out: {names}, which can be worked out from the other columns, so their effects can't be told apart.",
        f"未计入：{names}，因为它可由其他列算出，无法区分各自的作用。",
    )
    return note if redundant else ""


def other_things_equal(design: Design) -> str:
    """Opens a sentence."""
    return design.data.say("With the other columns held equal, ", "在其他各列不变时，") * (len(design.columns) > 2)


def one_step(data: Data, term: Term) -> tuple[str, float]:
    """What a coefficient is the effect of, and the size of that step in the column's own unit."""
    assert term.column
    name, unit = term.column.name, term.column.unit
    if not term.power:
        level, baseline = wording.label(data, term.level), wording.label(data, term.baseline)
        against = data.say(f" rather than {baseline}", f"（相对于{baseline}）") * (term.baseline is not None)
        return data.say(f"{name} being {level}{against}", f"{name}为{level}{against}"), 1
    # One dollar more of a salary has no effect that could be read, and a whole 100% more of a rate is no step.
    size = 0.01 if unit == "%" else 10.0 ** max(0, round(math.log10(term.reach)) - 2)
    amount = data.say("1 percentage point", "1个百分点") if unit == "%" else wording.about(size, unit)
    return data.say(f"each {amount} more of {name}", f"{name}每增加{amount}"), size
