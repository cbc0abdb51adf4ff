"""A server's way with names, constants, types and time zones."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from sqlglot import exp

from tallyroom.engine.live.address import PRODUCTS, Family
from tallyroom.engine.live.drivers import exact_collation
from tallyroom.engine.live.errors import Untranslatable
from tallyroom.engine.live.translate.spellings import spell
from tallyroom.engine.tables.catalog import Column, Table

Kind = Literal["text", "int", "decimal", "float", "date", "timestamp", "instant", "bool", "null", "other"]
"""An instant is a timestamp with a time zone."""
NUMBERS: tuple[Kind, ...] = ("int", "decimal", "float")
MOMENTS: tuple[Kind, ...] = ("date", "timestamp", "instant")

_KINDS: dict[str, Kind] = {
    "VARCHAR": "text",
    "BIGINT": "int",
    "HUGEINT": "int",
    "DECIMAL": "decimal",
    "DOUBLE": "float",
    "DATE": "date",
    "TIMESTAMP": "timestamp",
    "TIMESTAMP WITH TIME ZONE": "instant",
    "BOOLEAN": "bool",
}
# How a column of each shape (see engine/live/columns.py) is read, where not simply by its name.
_READINGS: dict[tuple[str, str], str] = {
    ("postgres", "as text"): "CAST({} AS TEXT)",
    ("postgres", "money"): "CAST({} AS NUMERIC)",
    # By way of text, so that 0.1 is not 0.10000000149.
    ("postgres", "single"): "CAST(CAST({} AS TEXT) AS DOUBLE PRECISION)",
    ("mysql", "single"): "CAST(CAST({} AS CHAR) AS DOUBLE)",
    ("trino", "single"): "CAST(CAST({} AS VARCHAR) AS DOUBLE)",
    ("mysql", "as text"): "CAST({} AS CHAR)",
    ("mysql", "bits"): "({} + 0)",
    ("mysql", "moment"): "CASE WHEN DAY({0}) > 0 AND MONTH({0}) > 0 THEN {0} END",  # 0000-00-00 stands for no date
    ("tsql", "zoned"): "CAST(SWITCHOFFSET({}, 0) AS DATETIME2)",
    ("tsql", "as text"): "CAST({} AS NVARCHAR(MAX))",
    ("oracle", "zoned"): "SYS_EXTRACT_UTC({})",
    ("oracle", "as text"): "TO_CHAR({})",
    ("trino", "as text"): "CAST({} AS VARCHAR)",
    ("trino", "nested"): "JSON_FORMAT(CAST({} AS JSON))",
}


class Piece(NamedTuple):
    """An expression in the server's SQL. It needs no brackets around it."""

    sql: str
    kind: Kind
    constant: object = None
    is_test: bool = False
    """A condition, which SQL Server and Oracle don't take for a value."""
    indexed: str = ""
    """The bare column, where `sql` wraps it and so hides it from the server's indexes."""
    is_narrow: bool = False
    """The bare column may be in a character set that can't be compared with just any text."""


@dataclass(frozen=True)
class Server:
    scheme: str
    zone: str = "UTC"
    """The person's time zone, in which DuckDB would count days."""

    @property
    def family(self) -> Family:
        return PRODUCTS[self.scheme].family

    @property
    def has_booleans(self) -> bool:
        return self.family not in ("tsql", "oracle")

    def spell(self, operation: str, *operands: Piece | str) -> str:
        return spell(operation, self.family, *(each if isinstance(each, str) else each.sql for each in operands))

    def name(self, name: str) -> str:
        opening, closing = {"mysql": ("`", "`"), "tsql": ("[", "]")}.get(self.family, ('"', '"'))
        return opening + name.replace(closing, closing * 2) + closing

    def table(self, table: Table) -> str:
        return ".".join(map(self.name, table.remote[1:]))

    def read(self, column: Column, alias: str = "") -> str:
        name, shape = column.remote
        return _READINGS.get((self.family, shape), "{}").format(f"{alias}{'.' * bool(alias)}{self.name(name)}")

    def column(self, column: Column, alias: str) -> Piece:
        name, shape = column.remote
        sql, kind = self.read(column, alias), _KINDS.get(column.type.partition("(")[0], "other")
        bare = f"{alias}.{self.name(name)}"
        if kind == "text" and self.family in ("mysql", "tsql"):
            return Piece(self.exact(sql), kind, indexed=bare * (sql == bare), is_narrow=shape != "unicode")
        return Piece(sql, kind, indexed=bare * (shape == "moment" and sql != bare))

    def exact(self, text: str) -> str:
        """These two compare text without regard to case unless they are told otherwise."""
        if self.family == "mysql":
            return f"(CONVERT({text} USING utf8mb4) COLLATE {exact_collation(self.scheme)})"
        return f"(CAST({text} AS NVARCHAR(MAX)) COLLATE Latin1_General_100_BIN2)" if self.family == "tsql" else text

    def ordered(self, piece: Piece) -> str:
        """PostgreSQL sorts text by its locale's alphabet, and DuckDB by code point."""
        return f'({piece.sql} COLLATE "C")' if piece.kind == "text" and self.scheme == "postgresql" else piece.sql

    def text(self, text: str) -> Piece:
        if "\0" in text or (self.family == "oracle" and not text):  # Oracle's empty text is NULL
            raise Untranslatable("that text")
        return Piece("N" * (self.family == "tsql") + exp.Literal.string(text).sql(self.family), "text", text)

    def moment(self, value: date) -> Piece:
        if not isinstance(value, datetime):
            return Piece(self.spell("date constant", f"'{value}'"), "date", value)
        if not value.tzinfo:
            return Piece(self.spell("timestamp constant", f"'{value}'"), "timestamp", value)
        sql = self.spell("timestamp constant", f"'{value.astimezone(UTC).replace(tzinfo=None)}'")
        if self.family in ("postgres", "trino"):
            sql = f"({sql} AT TIME ZONE 'UTC')"
        return Piece(sql, "instant", value)

    def wall_time(self, piece: Piece) -> Piece:
        """An instant as the person's clock shows it."""
        if piece.kind != "instant":
            return piece
        if isinstance(piece.constant, datetime):
            return self.moment(piece.constant.astimezone(ZoneInfo(self.zone)).replace(tzinfo=None))
        if self.family not in ("mysql", "tsql"):
            return Piece(self.spell("wall time", piece, self.text(self.zone)), "timestamp")
        # Neither can be relied on to know the zone's name, so it is told when the clocks changed.
        changes, offsets = _clock_changes(self.zone)
        offset = str(offsets[0])
        if changes and self.family == "tsql":
            raise Untranslatable("a time zone with summer time")
        if changes:
            period = f"INTERVAL(UNIX_TIMESTAMP({piece.sql}), {', '.join(map(str, changes))}) + 1"
            offset = f"CAST(ELT({period}, {', '.join(map(str, offsets))}) AS SIGNED)"
        return Piece(self.spell("add second", piece, offset), "timestamp")


@cache
def _clock_changes(name: str) -> tuple[list[int], list[int]]:
    """The Unix times at which a zone's offset changes, from 1970 to 2040, and the offsets before and after each."""
    zone, step = ZoneInfo(name), 7 * 86_400

    def offset(at: int) -> int:
        return int((datetime.fromtimestamp(at, zone).utcoffset() or timedelta()).total_seconds())

    changes, offsets = [], [offset(86_400)]
    for end in range(86_400, 70 * 365 * 86_400, step):
        if offset(end) != offsets[-1]:
            low, high = end - step, end
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if offset(middle) == offsets[-1] else (low, middle)
            changes.append(high)
            offsets.append(offset(high))
    return changes, offsets
