"""Runs a query on live tables: all of it on their server where that can be, and otherwise as much of it as can be."""

import pickle
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import sqlglot
from sqlglot import exp

from tallyroom.engine.answer import Row
from tallyroom.engine.live.address import Address, address_of
from tallyroom.engine.live.errors import Rejected, Untranslatable
from tallyroom.engine.live.servers import Servers
from tallyroom.engine.live.splitting import Part, columns_used, split, whole_tables
from tallyroom.engine.live.translate.queries import Translation, translate
from tallyroom.engine.live.translate.server import Server
from tallyroom.engine.live.values import Filling, converter
from tallyroom.engine.sql.guard import QueryError
from tallyroom.engine.sql.row_sizes import rows_that_fit
from tallyroom.engine.tables.catalog import Table
from tallyroom.engine.tables.quoting import listed, quoted, shown
from tallyroom.models.job import Job

MOST_BROUGHT = 500_000
"""The rows that may be fetched in order to finish a query here."""
_SECONDS_FOR_A_STREAM = 3600.0


@dataclass
class LiveQuery:
    """A query that the guard has passed, and that DuckDB has bound to these columns and types."""

    sql: str
    columns: tuple[str, ...]
    types: tuple[str, ...]
    tables: tuple[Table, ...]
    servers: Servers
    local: Callable[..., Any]
    """Calls a method of the query process's Session."""
    job: Job
    seconds: float | None
    _obstacle: str = ""
    _rejection: Rejected | None = None

    def run(self, row_limit: int, byte_limit: int) -> tuple[tuple[Row, ...], bool] | None:
        """The rows, and whether there are more. None if the server can't run all of the query."""
        rows: list[Row] = []
        room, is_answered = byte_limit, False
        # One extra row tells us that the result was cut short.
        with closing(self._pushed(row_limit + 1)) as batches:
            for batch in batches:
                is_answered = True
                if (size := len(pickle.dumps(batch))) > room:
                    rows += rows_that_fit(batch, room, is_first=not rows, limit=byte_limit)
                    return tuple(rows[:row_limit]), True
                room -= size
                rows += batch
        return (tuple(rows[:row_limit]), len(rows) > row_limit) if is_answered else None

    def stream(self) -> Generator[tuple[Row, ...], None, None]:
        """At least one batch, or none if the server can't run all of the query."""
        return self._pushed(None)

    def bring_rows(self) -> str:
        """Fetch what the query needs into the query process, and give the SQL that finishes it there.

        Only the query goes to a server: no row of a local table ever does.
        """
        parts, sql = self._parts()
        room = MOST_BROUGHT
        if any(part.table and part.table.row_count > 2 * room for part in parts):
            raise self._too_large()  # known without troubling the server
        try:
            for part in parts:
                room -= self._bring(part, room)
        except Rejected as error:
            raise Rejected(f"{error} If the tables have been altered, refresh the source.", error.details) from None
        return sql

    def _pushed(self, most_rows: int | None) -> Generator[tuple[Row, ...], None, None]:
        if len(self._live) < len(self.tables) or len({table.remote[0] for table in self.tables}) > 1:
            return
        try:
            if self._tree is None:
                raise Untranslatable("this query")
            translation = self._translate(self._tree, None, most_rows)
            if len(translation.kinds) != len(self.types):
                raise Untranslatable("these columns")
        except Untranslatable as error:
            self._obstacle = str(error)
            return
        has_begun = False
        try:
            for rows in self._fetch(self._tree, translation, self.types, is_stream=most_rows is None):
                has_begun = True
                yield rows
        except Rejected as error:
            if has_begun:
                raise
            self._rejection = error  # an older server may lack a construct that we took it to have
            return
        if not has_begun:
            yield ()

    def _fetch(
        self, query: exp.Expr, translation: Translation, types: tuple[str, ...], *, is_stream: bool = False
    ) -> Iterator[tuple[Row, ...]]:
        address = self._address_for(query)
        convert = converter(types, [kind == "instant" for kind in translation.kinds], self._zone)
        seconds = self.seconds or address.seconds
        in_all = max(seconds, _SECONDS_FOR_A_STREAM) if is_stream else seconds
        self.job.report(f"Asking {address.place}")
        with (
            self.servers.visit(address, self.job, seconds, in_all=in_all) as visit,
            closing(visit.batches(translation.sql)) as batches,
        ):
            yield from map(convert, batches)

    def _parts(self) -> tuple[list[Part], str]:
        bounded = partial(self._translate, most_rows=MOST_BROUGHT + 1)
        if self._tree and not self._rejection:
            with suppress(Untranslatable, sqlglot.errors.SqlglotError):
                parts = split(tree := self._tree.copy(), self._live, bounded)
                return parts, tree.sql("duckdb", unsupported_level=sqlglot.ErrorLevel.RAISE)
        return whole_tables(self._live, bounded, columns_used(self._tree) if self._tree else None), self.sql

    def _bring(self, part: Part, room: int) -> int:
        columns, types, _ = self.local("check", part.query.sql("duckdb"))
        known = {name.lower(): (name, type_) for name, type_ in zip(columns, types, strict=True)}
        wanted = dict(known[name] for name in part.translation.names)
        # A sample can't tell how many places the decimals of an unlimited column have.
        is_loose = any(column.remote[1] == "loose" for table in self._live.values() for column in table.columns)
        loose = (name for name, type_ in wanted.items() if is_loose and type_.startswith("DECIMAL"))
        filling = Filling(partial(self.local, "hold", part.name), f"TEMP TABLE {quoted(part.name)}", wanted, loose)
        for rows in self._fetch(part.query, part.translation, tuple(wanted.values())):
            if filling.rows + len(rows) > room:
                raise self._too_large()
            filling.add(rows)
        filling.finish()
        return filling.rows

    def _translate(self, query: exp.Expr, keep: set[str] | None, most_rows: int | None) -> Translation:
        address = self._address_for(query)
        tables = {name: table for name, table in self._live.items() if address_of(table.remote[0]) == address}
        server = Server(self.servers.scheme_of(address, self.job), self._zone)
        return translate(query, tables, server, most_rows=most_rows, keep=keep)

    def _address_for(self, query: exp.Expr) -> Address:
        for node in query.find_all(exp.Table):
            if table := self._live.get(node.name.lower()):
                return address_of(table.remote[0])
        raise Untranslatable("a query without a live table")

    def _too_large(self) -> QueryError:
        if self._rejection:
            return self._rejection
        names = listed([shown(table.name) for table in self._live.values()])
        why = f"The server can't do {self._obstacle}" if self._obstacle else "These tables are not all on one server"
        return QueryError(
            f"{why}, and doing it here would take more than {MOST_BROUGHT:,} rows of {names}. "
            "Narrow the question, or use “Copy into the workspace”."
        )

    @cached_property
    def _live(self) -> dict[str, Table]:
        return {table.name.lower(): table for table in self.tables if table.live}

    @cached_property
    def _tree(self) -> exp.Expr | None:
        try:
            statements = [tree for tree in sqlglot.parse(self.sql, read="duckdb") if isinstance(tree, exp.Query)]
        except (sqlglot.errors.SqlglotError, RecursionError):
            return None
        return statements[0] if len(statements) == 1 else None

    @cached_property
    def _zone(self) -> str:
        return str(self.local("time_zone"))
