"""Which column an everyday word for money, such as "spending" or 钱, most likely means."""

import re
from collections.abc import Iterable

from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.tables.units import is_money
from tallyroom.engine.tools.cues import pattern
from tallyroom.engine.tools.rows import Option
from tallyroom.engine.tools.statistics.series import how_to_combine

MONEY = pattern(
    r"(?P<out>spend(?:s|ing)?|spent|expenses?|expenditures?|outgoings)|money",
    "(?P<zh_out>花[钱费销]|花(?=[了在掉多得])|费用|支出|开[支销])|钱",
)
_TAKINGS = re.compile(r"revenue|sale|turnover|income|taking|amount|total|fee|paid|charge|value|actual")
_OUTGOINGS = re.compile(r"cost|tax|discount|expense|freight|shipping")
_PLANNED = re.compile(r"\b(?:budget|plan|target|forecast|estimate|quota|limit)")


def is_takings(field: Field | None) -> bool:
    return bool(_TAKINGS.search(_name(field))) and not _OUTGOINGS.search(_name(field)) and not _is_planned(field)


def importance(option: Option) -> tuple[bool, ...]:
    """Money taken comes first, then other money, then whatever else adds up. What was only planned comes after."""
    column = option.column
    return (
        how_to_combine(column) != "sum",
        _is_planned(option.field),
        not is_takings(option.field),
        not is_money(column.unit),
    )


def meant_by(said: re.Match[str], options: Iterable[Option]) -> list[Option]:
    """For a match of MONEY: the columns of money that add up and were not only planned, the likeliest first."""
    is_spent = bool(said["out"] or said["zh_out"])
    sums = [
        o for o in options if is_money(o.column.unit) and how_to_combine(o.column) == "sum" and not _is_planned(o.field)
    ]
    return sorted(sums, key=lambda o: (is_spent and not re.search("cost|expense", _name(o.field)), importance(o)))


def _is_planned(field: Field | None) -> bool:
    return bool(_PLANNED.search(_name(field)))


def _name(field: Field | None) -> str:
    return " ".join(field.words) if field and field.column.role == "measure" else ""
