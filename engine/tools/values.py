"""Plain Python values, from a person's tool or from the sandbox, as a finding."""

from collections.abc import Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

from tallyroom.engine.answer import Row
from tallyroom.engine.sql.explain.figures import is_number, with_unit
from tallyroom.engine.sql.runner import ROW_LIMIT
from tallyroom.engine.tables.quoting import counted
from tallyroom.engine.tools.data import Finding

_MOST_IN_A_SENTENCE = 8
_LONGEST_CELL = 10_000


def finding_of(value: object, language: str) -> Finding:
    chinese = language == "zh"
    columns, rows = _table(value, "名称" if chinese else "name", "结果" if chinese else "result")
    colon, semicolon, stop = ("：", "；", "。") if chinese else (": ", "; ", ".")
    if not rows:
        text = "没有找到结果。" if chinese else "Nothing was found."
    elif len(columns) == 1 and len(rows) == 1 and not isinstance(value, Mapping | list):
        text = _spelled(rows[0][0], _LONGEST_CELL)
        if not isinstance(rows[0][0], str):
            text = f"结果是{text}。" if chinese else f"The result is {text}."
    elif len(rows) == 1 or (len(columns) == 2 and len(rows) <= _MOST_IN_A_SENTENCE):
        pairs = list(zip(columns, rows[0], strict=True)) if len(rows) == 1 else rows
        said = semicolon.join(f"{name}{colon}{_spelled(cell)}" for name, cell in pairs[:_MOST_IN_A_SENTENCE])
        text = said + ("…" if len(pairs) > _MOST_IN_A_SENTENCE else stop)
    else:
        text = f"共{len(rows):,}行。" if chinese else f"{counted(len(rows), 'row')}."
    return Finding(text, columns=columns, rows=tuple(rows[:ROW_LIMIT]), truncated=len(rows) > ROW_LIMIT)


def _table(value: object, name: str, result: str) -> tuple[tuple[str, ...], list[Row]]:
    if isinstance(value, Mapping):
        inner = list(value.values())
        if len(inner) == 1 and isinstance(inner[0], list | Mapping):  # as in {"results": [...]}
            return _table(inner[0], name, str(next(iter(value))))
        if len(inner) > 1 and all(map(is_number, inner)):
            return (name, result), [(_cell(key), cell) for key, cell in value.items()]
        value = [value] if value else []
    if not isinstance(value, list | set | tuple):
        return (result,), [] if value is None else [(_cell(value),)]
    items: Sequence[Any] = [value] if isinstance(value, tuple) else list(value)
    if items and all(isinstance(item, Mapping) for item in items):
        records = [_flattened(item) for item in items]
        keys = tuple(dict.fromkeys(key for record in records for key in record))
        return keys, [tuple(_cell(record.get(key)) for key in keys) for record in records]
    if items and all(isinstance(item, list | tuple) and 1 < len(item) == len(items[0]) for item in items):
        return tuple(f"{result} {n + 1}" for n in range(len(items[0]))), [tuple(map(_cell, item)) for item in items]
    return (result,), [(_cell(item),) for item in items]


def _flattened(record: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        is_nested = isinstance(value, Mapping) and prefix.count(".") < 3
        flat |= _flattened(value, f"{prefix}{key}.") if is_nested else {f"{prefix}{key}": value}
    return flat


def _cell(value: object) -> Any:
    if value is None or isinstance(value, int | float | Decimal | date | time | timedelta):
        return value
    return str(value)[:_LONGEST_CELL].encode(errors="replace").decode()


def _spelled(value: Any, longest: int = 80) -> str:
    text = with_unit(value, "") if is_number(value) else "–" if value is None else str(value)
    return text if len(text) <= longest else text[: longest - 1] + "…"
