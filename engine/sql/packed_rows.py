"""Rows that pickle three times as fast as a list of them does, for results that are streamed whole."""

from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from tallyroom.engine.answer import Row

# Pickle handles these one object at a time, and text and whole numbers in bulk.
_PLAIN_FORMS: dict[type, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    Decimal: (str, Decimal),
    date: (date.toordinal, date.fromordinal),
}


class PackedRows:
    """Is unpickled as the plain list of rows."""

    def __init__(self, rows: list[Row]) -> None:
        self._rows = rows

    def __reduce__(self) -> tuple[Any, ...]:
        columns: list[tuple[type | None, Sequence[Any]]] = []
        for values in zip(*self._rows, strict=True):
            kind, *others = set(map(type, values))
            can_pack = kind in _PLAIN_FORMS and not others
            columns.append((kind, list(map(_PLAIN_FORMS[kind][0], values))) if can_pack else (None, values))
        return _unpack, (columns,)


def _unpack(columns: list[tuple[type | None, Sequence[Any]]]) -> list[Row]:
    return list(zip(*(map(_PLAIN_FORMS[kind][1], values) if kind else values for kind, values in columns), strict=True))
