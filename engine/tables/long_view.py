"""A table with a column for each year or month, turned so that the period is a column."""

import re
from dataclasses import replace

from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.cells import narrowed
from tallyroom.engine.tables.database import Database
from tallyroom.engine.tables.dates import MONTHS, read_date
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.profile import profile
from tallyroom.engine.tables.quoting import literal, quoted, shown

_YEAR = r"(?:1[89]|20|21)\d\d"
_GRAINS = {
    "year": rf"(?:fy ?)?{_YEAR}(?:年度?)?|fy ?\d\d",
    "quarter": rf"(?:{_YEAR}[-/ 年]*)?(?:q[1-4]|第?[一二三四1-4]季度)(?:[-/ ']*(?:{_YEAR}|\d\d))?",
    "month": rf"(?:{_YEAR}[-/ 年]*)?(?:(?:{'|'.join(MONTHS)})\.?"
    rf"|(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])月份?)"
    rf"(?:[-/ ']*(?:{_YEAR}|\d\d))?",
    "period": rf"(?:fy ?)?{_YEAR} ?[-/–m] ?(?:\d\d?|{_YEAR})",
}
_MOST_ROWS = 20_000_000


def grain_of(heading: str) -> str:
    """The kind of period that a heading names; empty if it names none."""
    text = narrowed(heading).strip().lower()
    if len(text) <= 20:
        for grain, pattern in _GRAINS.items():
            if re.fullmatch(pattern, text):
                return grain
    return "date" if read_date(heading) else ""


def build_long_view(database: Database, wide: Table, names: Namer) -> Table | None:
    by_grain: dict[str, list[Column]] = {}
    for column in wide.columns:
        if (column.is_number or column.nulls == wide.row_count) and (grain := grain_of(column.name)):
            by_grain.setdefault(grain, []).append(column)
    grain, periods = max(by_grain.items(), key=lambda item: len(item[1]), default=("", []))
    filled = [column for column in periods if column.is_number and not column.hidden]
    units = {column.unit for column in filled}
    if len(periods) < 3 or len(filled) < 2 or len(units) > 1 or wide.row_count * len(filled) > _MOST_ROWS:
        return None
    # Other measures, such as a yearly total, would be repeated for each period and then summed.
    first = wide.columns.index(periods[0])
    kept = [
        column
        for position, column in enumerate(wide.columns)
        if column not in periods
        and (column.role != "measure" or position == 0 < first)
        and not column.name.endswith("(as typed)")
    ]
    namer = Namer(column.name for column in kept)
    period, value = namer.take(grain), namer.take("value")
    labels = [literal(column.name) for column in filled]
    period_type = "VARCHAR"
    if all(column.name.isdigit() for column in filled):
        labels = [literal(narrowed(column.name)) for column in filled]
        period_type = "BIGINT"
    elif all(re.fullmatch(r"\d{4}-\d\d-\d\d", column.name, re.ASCII) for column in filled):
        period_type = "DATE"
    name = names.take(f"{wide.stored_as}_long")
    ((row_count,),) = database.rows(
        f"CREATE TABLE {quoted(name)} AS FROM (SELECT {''.join(f'{quoted(column.name)}, ' for column in kept)}"
        f"unnest([{', '.join(labels)}])::{period_type} AS {quoted(period)}, "
        f"unnest([{', '.join(quoted(column.name) for column in filled)}]) AS {quoted(value)} "
        f"FROM {quoted(wide.stored_as)}) WHERE {quoted(value)} IS NOT NULL"
    )
    value_type = database.rows(f"DESCRIBE {quoted(name)}")[-1][1]
    columns = [*kept, Column(period, period_type), Column(value, value_type, unit=units.pop())]
    columns = profile(database, quoted(name), columns, row_count)
    columns[: len(kept)] = [replace(new, hidden=old.hidden) for new, old in zip(columns, kept, strict=False)]
    columns[-1] = replace(columns[-1], doubt=next((column.doubt for column in filled if column.doubt), ""))
    span = f"from {shown(filled[0].name)} to {shown(filled[-1].name)}"
    note = f"A long view of {shown(wide.stored_as)}, with one row for each {grain} {span}."
    return Table(name, tuple(columns), row_count, stored_as=name, notes=(note,), view_of=wide.stored_as)
