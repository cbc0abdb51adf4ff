"""Which rows a grid shows and in what order, and the SQL for any stretch of them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal, InvalidOperation
from typing import Any, Literal

from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import literal, quoted

Test = Literal["is", "is not", "contains", "at least", "at most", "empty", "not empty"]


@dataclass(frozen=True)
class Condition:
    label: str
    sql: str


@dataclass(frozen=True)
class View:
    relation: str
    """A table's quoted name, or a query in brackets."""
    columns: tuple[Column, ...]
    stored_order: bool = True
    """False where the same query may give its rows in another order each time."""
    conditions: tuple[Condition, ...] = ()
    search: str = ""
    sorted_by: int | None = None
    descending: bool = False

    @property
    def narrowed(self) -> bool:
        return bool(self.conditions or self.search)

    def count_sql(self) -> str:
        return f"SELECT count(*) FROM {self._source()}"

    def whole_sql(self) -> str:
        order = "" if self.sorted_by is None else f" ORDER BY {self._key(backwards=False)}"
        return f"SELECT * FROM {self._source()}{order}"

    def rows_sql(self, start: int, count: int, total: int) -> str:
        """Ties are always broken the same way, or a row could show in two stretches and another in none."""
        limit = f"LIMIT {count} OFFSET {start}"
        if count >= total and (self.sorted_by is None or not self.stored_order):
            return f"{self.whole_sql()} {limit}"
        if not self.stored_order:
            keys = [] if self.sorted_by is None else [self._key(backwards=False)]
            keys += [quoted(each.name) for at, each in enumerate(self.columns) if at != self.sorted_by]
            return f"SELECT * FROM {self._source()} ORDER BY {', '.join(keys)} {limit}"
        if self.sorted_by is None:
            return f"{self.whole_sql()} {limit}"
        # Only the key and the row's number go through the sort, and the end is sought from the end.
        backwards = start > total / 2
        if backwards:
            count = min(count, total - start)
            limit = f"LIMIT {count} OFFSET {total - start - count}"
        number = quoted(max((each.name for each in self.columns), key=len) + "#")
        numbered = f"(SELECT *, row_number() OVER () AS {number} FROM {self._source()})"
        wanted = (
            f"SELECT {number} FROM {numbered} ORDER BY {self._key(backwards)}, {number}{' DESC' * backwards} {limit}"
        )
        return (
            f"SELECT * EXCLUDE ({number}) FROM {numbered} WHERE {number} IN ({wanted}) "
            f"ORDER BY {self._key(backwards=False)}, {number}"
        )

    def _key(self, backwards: bool) -> str:
        name = quoted(self.columns[self.sorted_by or 0].name)
        return f"{name} {'DESC' if self.descending != backwards else 'ASC'} NULLS {'FIRST' if backwards else 'LAST'}"

    def _source(self) -> str:
        tests = [each.sql for each in self.conditions]
        if self.search:
            figures = re.fullmatch(r"[\d.:\- ]+", self.search)
            searched = (each for each in self.columns if figures or not (each.is_number or each.is_date))
            tests.append(" OR ".join(_contains(each, self.search) for each in searched) or "false")
        return self.relation + (" WHERE " + " AND ".join(f"({test})" for test in tests) if tests else "")


def typed_condition(column: Column, test: Test, text: str) -> str:
    """The SQL for what the person typed. Raises ValueError if that is no value of the column's type."""
    name, text = quoted(column.name), text.strip()
    if test in ("empty", "not empty"):
        return f"{name} IS {'NULL' if test == 'empty' else 'NOT NULL'}"
    if test == "contains":
        return _contains(column, text)
    if column.is_date:
        day = date.fromisoformat(text)
        # A day takes in all of its hours.
        begun, unfinished = f"{name} >= DATE '{day}'", f"{name} < DATE '{min(day, date(9999, 12, 30)) + timedelta(1)}'"
        within = f"{begun} AND {unfinished}"
        return {"at least": begun, "at most": unfinished, "is": within}.get(test, f"({within}) IS NOT TRUE")
    operator = {"is": "=", "is not": "IS DISTINCT FROM", "at least": ">=", "at most": "<="}[test]
    if column.is_number:
        return f"{name} {operator} {_number(text, column.unit):f}"
    return f"lower(CAST({name} AS VARCHAR)) {operator} lower({literal(text)})"


def value_condition(column: Column, value: Any, *, equal: bool) -> str:
    """The SQL for a value that came from the column itself."""
    name = quoted(column.name)
    if value is None:
        return f"{name} IS {'NULL' if equal else 'NOT NULL'}"
    return f"{name} {'=' if equal else 'IS DISTINCT FROM'} {literal(str(value))}"


def _contains(column: Column, text: str) -> str:
    return f"strpos(lower(CAST({quoted(column.name)} AS VARCHAR)), lower({literal(text)})) > 0"


def _number(text: str, unit: str) -> Decimal:
    """As the grid writes it: a comma stands between thousands, and a column in % shows hundredths."""
    whole, point, fraction = text.replace(unit, "").strip().partition(".")
    first, *groups = whole.split(",")
    try:
        number = Decimal(first + "".join(groups) + point + fraction)
    except InvalidOperation:
        raise ValueError(text) from None
    if any(len(group) != 3 for group in groups) or not number.is_finite() or abs(number.adjusted()) > 300:
        raise ValueError(text)
    return number / 100 if unit == "%" else number
