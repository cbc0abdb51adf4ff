"""The phrases that the statistics share, in English and Chinese."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from tallyroom.engine.sql.explain.figures import spelled, with_unit
from tallyroom.engine.sql.explain.outputs import Output
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import counted, listed
from tallyroom.engine.tools.data import Data

Number = int | float | Decimal

SIGNIFICANT = 0.05
"""The p-value below which a difference is called more than chance. Intervals are at 95% to match."""
YES = {"1", "true", "yes", "y", "t", "是", "有"}
NO = {"0", "false", "no", "n", "f", "否", "无"}


def about(value: Number, unit: str = "") -> str:
    """An estimate, without digits that would suggest a precision that it lacks."""
    size = abs(float(value)) * (100 if unit == "%" else 1)
    places = 0 if size >= 1000 else 2 if size >= 1 else 2 - math.floor(math.log10(size or 1))
    return with_unit(round(Decimal(repr(float(value))), places + 2 * (unit == "%")) if size < 1e20 else value, unit)


def rounded(value: float) -> float:
    """An estimate for a table: to the cent, or to five digits if it is small."""
    return round(value, 2) if abs(value) >= 100 else float(f"{value:.5g}")


def step(data: Data, value: Number, unit: str, *, exact: bool = False) -> str:
    """A difference. That of two percentages is in points."""
    if unit == "%":
        return about(value * 100) + data.say(" percentage points", "个百分点")
    return with_unit(value, unit) if exact else about(value, unit)


def signed(data: Data, value: Number, unit: str) -> str:
    return "+" * (value > 0) + step(data, value, unit, exact=True)


def percent(fraction: Number) -> str:
    """Never 0% for something, nor 100% for nearly everything."""
    value = float(fraction) * 100
    if 0 < abs(value) < 0.05:
        return about(value) + "%"
    return "99.9%" if 99.95 <= value < 100 - 1e-9 else f"{value:,.1f}".removesuffix(".0") + "%"


def up_or_down(data: Data, growth: Number) -> str:
    if not growth:
        return data.say("unchanged", "持平")
    return (data.say("up ", "增长") if growth > 0 else data.say("down ", "下降")) + percent(abs(float(growth)))


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def between(data: Data, low: Number, high: Number, unit: str = "") -> str:
    smaller, larger = sorted(abs(float(end)) for end in (low, high))
    if unit != "%" and smaller >= 10 and 1000 <= larger < math.inf:  # both ends lose their cents together
        low, high = round(float(low), 0), round(float(high), 0)
    return data.say(f"{about(low, unit)} to {about(high, unit)}", f"{about(low, unit)}至{about(high, unit)}")


def rows(data: Data, count: int) -> str:
    return data.say(counted(count, "row"), f"{count:,}行")


def label(data: Data, value: Any) -> str:
    return spelled(value, Output(""), data.language)


def spoken(data: Data, value: Any) -> str:
    """A label in a sentence, where a bare "No" or 是 would read as one of its words."""
    text = label(data, value)
    return f"“{text}”" if text.lower() in YES | NO and not text.isdigit() else text


def series_of(data: Data, items: Iterable[str], most: int = 6) -> str:
    """Such as "a, b and c"."""
    items = list(items)
    return data.say(listed(items, most), "、".join(items[:most]) + (f"等{len(items):,}项" if len(items) > most else ""))


def sentences(data: Data, *parts: str) -> str:
    return data.say(" ", "").join(filter(None, parts))


def headings(data: Data, *pairs: str) -> tuple[str, ...]:
    """From pairs written "English|中文"."""
    return tuple(data.say(*pair.split("|")) for pair in pairs)


def left_out(data: Data, count: int, columns: Iterable[Column]) -> str:
    """Empty if nothing was."""
    names = list(dict.fromkeys(column.name for column in columns))
    english, chinese = " or ".join(names), "或".join(names)
    note = data.say(f"Left out: {rows(data, count)} with no {english}.", f"未计入：{chinese}为空的{count:,}行。")
    return note if count else ""


def need_rows(data: Data, count: int, fewest: int, columns: Iterable[Column]) -> None:
    """Raises Unsuitable."""
    if count < fewest:
        names = series_of(data, dict.fromkeys(column.name for column in columns))
        found = "there are none" if not count else "there is only 1" if count == 1 else f"there are only {count:,}"
        raise data.unsuitable(
            f"This needs at least {rows(data, fewest)} with {names or 'values'} filled in, and {found}. "
            "Ask about more of the data, with fewer conditions.",
            f"这项分析至少需要{fewest}行{names}不为空的数据，而现在{f'只有{count}行' if count else '一行也没有'}。"
            "请减少筛选条件，使用更多数据。",
        )


def need_variation(data: Data, column: Column, varies: bool) -> None:
    """Raises Unsuitable."""
    if not varies:
        raise data.unsuitable(
            f"{column.name} is the same in all these rows, so there is nothing to compare. "
            "Choose another column, or ask about more of the data.",
            f"这些行的{column.name}完全相同，无从比较。请换一列，或使用更多数据。",
        )


def not_a_cause(data: Data) -> str:
    return data.say(
        "This shows what goes together. It doesn't show that one causes the other.",
        "这只说明它们之间有关联，不能说明因果关系。",
    )
