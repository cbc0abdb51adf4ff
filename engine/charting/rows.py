"""All the rows of a result, as something that a reduction can be written over in SQL."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Protocol

from tallyroom.engine.answer import Row
from tallyroom.engine.sql.guard import QueryError
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.sql.runner import Runner

_TYPES = {int: "HUGEINT", float: "DOUBLE", Decimal: "DOUBLE", date: "DATE", datetime: "TIMESTAMP"}


class Rows(Protocol):
    def select(self, width: int, query: str) -> Sequence[Row]:
        """`query` reads `charted`, whose `width` columns are c0, c1 and so on."""


@dataclass(frozen=True)
class Whole:
    """A query's whole result, past the runner's cap."""

    sql: str
    runner: "Runner"
    job: Job

    def select(self, width: int, query: str) -> Sequence[Row]:
        names = ", ".join(f"c{i}" for i in range(width))
        inner = self.sql.strip().rstrip(";")
        # Reading a stored column twice is quicker than copying it once.
        sql = f"WITH charted({names}) AS NOT MATERIALIZED (\n{inner}\n) SELECT * FROM ({query})"
        return self.runner.run(sql, self.job, row_limit=20_000).rows


@dataclass(frozen=True)
class Held:
    """Rows that are already in memory. The sources are not read again."""

    rows: Sequence[Row]

    def select(self, width: int, query: str) -> Sequence[Row]:
        import duckdb

        columns, texts = [], []
        for i in (i for i in range(width) if f"c{i}" in query):
            values = [row[i] for row in self.rows]
            kinds = {type(value) for value in values if value is not None}
            kind = "DOUBLE" if len(kinds) > 1 else _TYPES.get(next(iter(kinds), str), "VARCHAR")
            columns.append(f"TRY_CAST(unnest(?::JSON::VARCHAR[]) AS {kind}) AS c{i}")
            texts.append(json.dumps([None if value is None else str(value) for value in values]))
        config: dict[str, str | bool | int | float | list[str]] = {"enable_external_access": False, "threads": 1}
        with duckdb.connect(config=config) as connection:
            sql = f"WITH charted AS MATERIALIZED (SELECT {', '.join(columns)}) SELECT * FROM ({query})"
            try:
                return connection.execute(sql, texts).fetchall()
            except duckdb.Error as error:
                raise QueryError("These rows can't be reduced to a chart.", str(error)) from error
