"""A bounded sample of a live table, spread over it where that is cheap for the server."""

from functools import lru_cache, reduce
from itertools import pairwise
from typing import Any

import sqlglot
from sqlglot import exp

from tallyroom.engine.live.servers import Visit
from tallyroom.engine.live.translate.queries import translate
from tallyroom.engine.live.translate.server import Server
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.quoting import quoted

CELLS = 400_000
"""For all the tables of a source."""
MOST_ROWS, FEWEST_ROWS = 10_000, 30
_LONGEST_TEXT = 1000
_SLICES = 10
_FEWEST_TO_SPREAD = 20_000


def sample_of(table: Table, size: int, visit: Visit, server: Server) -> tuple[list[Any], bool]:
    """At most `size` rows, and whether the table has more. Its row count is the server's estimate."""

    def rows(query: exp.Expr, most: int | None = None) -> list[Any]:
        return visit.rows(translate(query, {"t": table}, server, most_rows=most).sql)

    def select(ending: str) -> exp.Expr:
        # The columns are not parsed from text, which would take longer than all else on a thousand small tables.
        query = _parsed(f"SELECT 1 FROM t {ending}").copy()
        query.set("expressions", list(map(_bounded, table.columns)))
        return query

    key = table.column(table.primary_key[0]) if table.primary_key else None
    name = f"t.{quoted(key.name)}" if key and key.type == "BIGINT" else ""
    is_large = table.row_count > max(2 * size, _FEWEST_TO_SPREAD)
    # The first rows are the oldest, and would pass off last year's dates and products as all that there are.
    if is_large and name:
        ((low, high),) = rows(_parsed(f"SELECT min({name}), max({name}) FROM t"))
        if low is not None:
            count = min(_SLICES, max(2, size // 100))
            ends = [int(low) + (int(high) + 1 - int(low)) * number // count for number in range(count + 1)]
            slices = (
                select(
                    f"WHERE {name} BETWEEN {a} AND {b - 1} ORDER BY {name}{' DESC' * (b > high)} LIMIT {size // count}"
                )
                for a, b in pairwise(ends)
            )
            return rows(reduce(lambda one, other: exp.Union(this=one, expression=other), slices)), True
    if is_large and server.scheme == "postgresql":
        drawn = rows(select(f"TABLESAMPLE SYSTEM ({100 * size / table.row_count:.9f} PERCENT)"), size)
        if drawn:  # whole pages are drawn, so a small draw can come back empty
            return drawn, True
    found = rows(select(f"ORDER BY {name} DESC" if name else ""), size + 1)
    return found[:size][:: -1 if name else 1], len(found) > size


@lru_cache(maxsize=64)
def _parsed(sql: str) -> exp.Expr:
    return sqlglot.parse_one(sql, read="duckdb")


def _bounded(column: Column) -> exp.Expr:
    if column.type == "BLOB":
        return exp.Null()
    name = exp.Column(this=exp.Identifier(this=column.name))
    return exp.Left(this=name, expression=exp.convert(_LONGEST_TEXT)) if column.is_text else name
