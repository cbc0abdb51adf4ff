"""A change in words."""

from datetime import date, timedelta
from decimal import Decimal

from tallyroom.engine.sql.explain.figures import with_unit
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.conditions import column_named
from tallyroom.engine.tables.quoting import counted, shown
from tallyroom.engine.tables.records import Change, Condition, Test

_TESTS: dict[Test, tuple[str, str]] = {
    "in": ("is {}", "是{}"),
    "not in": ("is not {}", "不是{}"),
    "contains": ("contains {}", "包含{}"),
    "blank": ("is blank", "为空"),
    "not blank": ("is not blank", "不为空"),
    "<": ("is below {}", "小于{}"),
    "<=": ("is at most {}", "不大于{}"),
    ">": ("is above {}", "大于{}"),
    ">=": ("is at least {}", "不小于{}"),
}


def described(change: Change, table: Table, chinese: bool) -> str:
    tests = [_condition(each, column_named(table, each.column), chinese) for each in change.conditions]
    value = ""
    if change.column:
        blank = "空" if chinese else "blank"
        value = blank if change.value is None else _value(change.value, column_named(table, change.column), chinese)
    if chinese:
        rows = f"{'、且'.join(tests)}的行" if tests else "所有行"
        return f"在{table.name}中，把{rows}的{change.column}改为{value}" if value else f"删除{table.name}中{rows}"
    where = f"where {' and '.join(tests)}" if tests else "in every row"
    return (
        f"In {table.name}, set {change.column} to {value} {where}"
        if value
        else f"From {table.name}, delete the rows {where}"
    )


def effect(change: Change, total: int, chinese: bool) -> str:
    if chinese:
        verb = "修改" if change.column else "删除"
        return f"这将{verb} {total:,} 行中的 {change.rows:,} 行。在您确认之前，数据不会改变。"
    verb = "change" if change.column else "delete"
    return f"This would {verb} {change.rows:,} of {counted(total, 'row')}. Nothing changes until you apply it."


def outcome(change: Change, chinese: bool) -> str:
    if chinese:
        return f"已{'修改' if change.column else '删除'} {change.table} 中的 {change.rows:,} 行。原文件没有改动。"
    done = (
        f"Changed {counted(change.rows, 'row')} of" if change.column else f"Deleted {counted(change.rows, 'row')} from"
    )
    return f"{done} {change.table}. The original is as it was."


def _condition(condition: Condition, column: Column, chinese: bool) -> str:
    if column.is_date and condition.test in (">=", "<"):
        day = date.fromisoformat(condition.values[0])
        if condition.test == ">=":
            return f"{column.name}不早于{day}" if chinese else f"{column.name} is on or after {day}"
        day -= timedelta(days=1)
        return f"{column.name}不晚于{day}" if chinese else f"{column.name} is on or before {day}"
    values = ("或" if chinese else " or ").join(_value(value, column, chinese) for value in condition.values)
    return column.name + " " * (not chinese) + _TESTS[condition.test][chinese].format(values)


def _value(value: str, column: Column, chinese: bool) -> str:
    if column.is_text:
        return f"“{shown(value)[1:-1]}”" if chinese else shown(value)
    return with_unit(Decimal(value), column.unit) if column.is_number and column.role == "measure" else value
