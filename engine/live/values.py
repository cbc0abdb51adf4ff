"""A server's rows as the Python values that DuckDB would have given, and as a table in DuckDB."""

import json
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime, time
from decimal import Context, Decimal
from typing import Any
from zoneinfo import ZoneInfo

from tallyroom.engine.answer import Row
from tallyroom.engine.tables.quoting import literal, quoted, shown

MOST_DIGITS = 38
_WIDE = Context(prec=200)
INSTANT = "TIMESTAMP WITH TIME ZONE"


def converter(types: Sequence[str], are_instants: Sequence[bool], zone: str) -> Callable[[list[Any]], tuple[Row, ...]]:
    """`types` are DuckDB's for the result. Where the server gives no instant for one, it gives the person's clock."""
    steps = [_step(type_, is_instant, ZoneInfo(zone)) for type_, is_instant in zip(types, are_instants, strict=True)]

    def convert(rows: list[Any]) -> tuple[Row, ...]:
        columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
        for place, (ready, step) in enumerate(steps if rows else ()):
            if step and not set(map(type, columns[place])) <= {ready, type(None)}:
                columns[place] = [None if value is None else step(value) for value in columns[place]]
        return tuple(zip(*columns, strict=True))

    return convert


def _step(type_: str, is_instant: bool, zone: ZoneInfo) -> tuple[type | None, Callable[[Any], Any] | None]:
    """The Python type that needs no work, and what makes any other fit."""
    if type_.endswith(("INT", "INTEGER")):
        # A column that has been given decimals since we connected is not cut short.
        return int, lambda value: int(value) if value == int(value) else value
    if type_ in ("DOUBLE", "FLOAT"):
        return float, float
    if type_ == "BOOLEAN":
        return bool, bool
    if type_ == "DATE":
        return date, lambda value: value.date() if isinstance(value, datetime) else value
    if type_ == "TIMESTAMP":
        return datetime, _as_datetime
    if type_ == INSTANT:

        def instant(value: Any) -> Any:
            if not isinstance(value := _as_datetime(value), datetime):
                return value
            return (value if value.tzinfo else value.replace(tzinfo=UTC if is_instant else zone)).astimezone(zone)

        return None, instant
    if type_.startswith("DECIMAL") and type_.endswith(")"):
        unit = Decimal(1).scaleb(-int(type_[:-1].partition(",")[2]))

        def exact(value: Any) -> Decimal:
            number = Decimal(repr(value) if isinstance(value, float) else value)
            fitted = number.quantize(unit, context=_WIDE) if number.is_finite() else number
            # The server may hold more places than the sample showed, and they are never rounded away.
            return fitted if fitted == number or isinstance(value, float) else number

        return None, exact
    return None, None


def _as_datetime(value: Any) -> Any:
    return datetime.combine(value, time()) if type(value) is date else value


class Filling:
    """Makes a table in DuckDB, batch by batch. The rows go in as JSON, since DuckDB may open no file for them."""

    def __init__(
        self, execute: Callable[[str], list[Any]], table: str, columns: dict[str, str], loose: Iterable[str] = ()
    ) -> None:
        """`table` follows CREATE, as in TEMP TABLE "t". `loose` columns hold decimals of a size not known ahead."""
        self._execute, self._table, self._loose = execute, table, list(loose)
        self.types = columns | dict.fromkeys(self._loose, "VARCHAR")
        self.rows = 0
        self.notes: list[str] = []
        self._exists = False

    def add(self, rows: Sequence[Any]) -> None:
        cells = (
            f"{_typed(f'r[{n}]', type_)} AS {quoted(name)}" for n, (name, type_) in enumerate(self.types.items(), 1)
        )
        text = literal(json.dumps(rows, default=_plain, separators=(",", ":"), check_circular=False))
        query = f"""SELECT {", ".join(cells)} FROM (SELECT unnest(from_json({text}, '[["VARCHAR"]]')) AS r)"""
        self._execute(f"INSERT INTO {self._name} {query}" if self._exists else f"CREATE {self._table} AS {query}")
        self._exists = True
        self.rows += len(rows)

    def finish(self) -> None:
        if not self._exists:
            self.add([])
        for column in self._loose:
            name = quoted(column)
            ((whole, places, odd),) = self._execute(
                f"SELECT max(length(ltrim(split_part({name}, '.', 1), '-0'))), "
                f"max(length(rtrim(split_part({name}, '.', 2), '0'))), "
                f"bool_or({name} ~ '.*[a-zA-Z].*') FROM {self._name}"
            )
            # Money is the commonest use, and is shown with two places even where all its cents are 0.
            places = max(places or 0, 2) if places else 0
            fits = not odd and (whole or 0) + places <= MOST_DIGITS
            self.types[column] = f"DECIMAL({MOST_DIGITS},{places})" if fits else "DOUBLE"
            if not fits:
                self.notes.append(f"{shown(column)} is not exact here: it has numbers of more than 38 digits.")
            self._execute(f"ALTER TABLE {self._name} ALTER {name} TYPE {self.types[column]}")

    @property
    def _name(self) -> str:
        return self._table.partition("TABLE ")[2]


def _typed(cell: str, type_: str) -> str:
    if type_ == INSTANT:
        return f"timezone('UTC', CAST({cell} AS TIMESTAMP))"
    if type_ == "BLOB":
        return f"unhex({cell})"
    return cell if type_ == "VARCHAR" else f"{cell}::{type_}"


def _plain(value: object) -> str | None:
    if isinstance(value, Decimal):
        return None if value.is_nan() else f"{value:f}"
    if type(value) is date:
        return value.isoformat()
    if isinstance(value, datetime) and value.tzinfo:
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return value.hex() if isinstance(value, bytes | bytearray | memoryview) else str(value)
