"""A change as SQL. The rows that are shown and the rows that are changed are chosen by the same text."""

import re
from decimal import Decimal

from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.quoting import literal, quoted, shown
from tallyroom.engine.tables.records import Change, Condition, SourceError


def where(change: Change, table: Table) -> str:
    """The rows that would be different afterwards."""
    tests = [_test(condition, column_named(table, condition.column)) for condition in change.conditions]
    if change.column:
        column = column_named(table, change.column)
        tests.append(f"{quoted(column.name)} IS DISTINCT FROM {new_value(change, column)}")
    return " AND ".join(tests) or "true"


def column_named(table: Table, name: str) -> Column:
    column = table.column(name)
    if column is None:
        raise SourceError(f"{shown(table.name)} has no column named {shown(name)}.")
    return column


def new_value(change: Change, column: Column) -> str:
    return f"CAST({'NULL' if change.value is None else literal(change.value)} AS {type_to_hold(change, column)})"


def type_to_hold(change: Change, column: Column) -> str:
    """The column's type, or a wider one if that would round the new value."""
    if change.value is None or not column.is_number:
        return column.type
    places = max(-int(Decimal(change.value).normalize().as_tuple().exponent), 0)
    scale = re.search(r",(\d+)\)", column.type)
    if column.type in ("DOUBLE", "FLOAT") or places <= (int(scale[1]) if scale else 0):
        return column.type
    return f"DECIMAL(38,{min(places, 18)})"


def _test(condition: Condition, column: Column) -> str:
    name = quoted(column.name)
    if condition.test in ("blank", "not blank"):
        blank = f"({name} IS NULL OR trim({name}) = '')" if column.is_text else f"({name} IS NULL)"
        return blank if condition.test == "blank" else f"NOT {blank}"
    values = ", ".join(_constant(value, column) for value in condition.values)
    if condition.test == "contains":
        return f"contains(lower({name}), lower({values}))"
    if condition.test == "in":
        return f"{name} IN ({values})"
    if condition.test == "not in":
        return f"({name} IS NULL OR {name} NOT IN ({values}))"
    if condition.test not in ("<", "<=", ">", ">=") or len(condition.values) != 1:
        raise SourceError("This change can't be understood.")
    return f"{name} {condition.test} {values}"


def _constant(value: str, column: Column) -> str:
    # In quotation marks, 2.5 would be rounded to the type of a column of whole numbers.
    return value if column.is_number and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value) else literal(value)
