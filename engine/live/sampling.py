"""A bounded sample of a live table, spread over it where that is cheap for the server."""

from itertools import pairwise
from typing import Any

import sqlglot

from tallyroom.engine.live.servers import Visit
from tallyroom.engine.live.translate.queries import translate
from tallyroom.engine.live.translate.server import Server
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.quoting import quoted

CELLS = 500_000
"""For all the tables of a source."""
MOST_ROWS, FEWEST_ROWS = 10_000, 30
_LONGEST_TEXT = 1000
_SLICES = 10


def sample_of(table: Table, size: int, visit: Visit, server: Server) -> tuple[list[Any], bool]:
    """At most `size` rows, and whether the table has more. Its row count is the server's estimate."""
    select = f"SELECT {', '.join(map(_bounded, table.columns))} FROM t"

    def rows(sql: str, most: int | None = None) -> list[Any]:
        return visit.rows(translate(sqlglot.parse_one(sql, read="duckdb"), {"t": table}, server, most_rows=most).sql)

    key = table.column(table.primary_key[0]) if table.primary_key else None
    # The first rows are the oldest, and would pass off last year's dates and products as all that there are.
    if table.row_count > 2 * size and key and key.type == "BIGINT":
        name = quoted(key.name)
        ((low, high),) = rows(f"SELECT min({name}), max({name}) FROM t")
        if low is not None:
            ends = [int(low) + (int(high) + 1 - int(low)) * number // _SLICES for number in range(_SLICES + 1)]
            slices = (
                f"({select} WHERE {name} BETWEEN {start} AND {end - 1} "
                f"ORDER BY t.{name}{' DESC' * (end > high)} LIMIT {size // _SLICES})"
                for start, end in pairwise(ends)
            )
            return rows(" UNION ALL ".join(slices)), True
    if table.row_count > 2 * size and server.scheme == "postgresql":
        drawn = rows(f"{select} TABLESAMPLE SYSTEM ({100 * size / table.row_count:.9f} PERCENT)", size)
        if drawn:  # whole pages are drawn, so a small draw can come back empty
            return drawn, True
    first = rows(select, size + 1)
    return first[:size], len(first) > size


def _bounded(column: Column) -> str:
    if column.type == "BLOB":
        return "NULL"
    return f"left({quoted(column.name)}, {_LONGEST_TEXT})" if column.is_text else quoted(column.name)
