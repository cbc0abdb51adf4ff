"""How a comparison of groups is put into words."""

from bisect import bisect_right

from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tools.data import Data
from tallyroom.engine.tools.statistics import wording

MOST_GROUPS = 200

_SIZES = (("negligible", "可以忽略"), ("small", "较小"), ("medium", "中等"), ("large", "较大"))


def verdict(data: Data, column: Column, group: Column, p: float) -> str:
    if p < wording.SIGNIFICANT:
        return data.say(
            f"{column.name} differs by {group.name}, by more than chance would explain ({wording.p_value(p)}).",
            f"不同{group.name}的{column.name}有显著差异，不太可能是偶然（{wording.p_value(p)}）。",
        )
    return data.say(
        f"{column.name} shows no clear difference by {group.name}: chance alone could give what is seen "
        f"({wording.p_value(p)}).",
        f"不同{group.name}的{column.name}没有显著差异，现有的差别可能只是偶然（{wording.p_value(p)}）。",
    )


def size_of(data: Data, effect: float, thresholds: tuple[float, float, float]) -> str:
    """By Cohen's thresholds for a small, a medium and a large effect."""
    return data.say(*_SIZES[bisect_right(thresholds, abs(effect))])


def need_groups(data: Data, column: Column, count: int) -> None:
    """Raises Unsuitable."""
    wording.need_variation(data, column, count > 1)
    if count > MOST_GROUPS:
        raise data.unsuitable(
            f"{column.name} has more than {MOST_GROUPS} values, too many to compare. Name the ones that you want, "
            "or choose a broader column.",
            f"{column.name}有超过{MOST_GROUPS}个不同的值，无法比较。请指明要比较哪几个，或换一个更粗的分类。",
        )
