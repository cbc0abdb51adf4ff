"""The child process in which all SQL runs, so that a query can be killed and a crash costs nothing.

It answers each pickled request on its standard input with one pickled reply on its standard output.
"""

import os
import pickle
import queue
import sys
import threading
from collections.abc import Iterable
from typing import Any

import duckdb

from tallyroom.engine.answer import Row
from tallyroom.engine.sql.guard import DamagedCopy, QueryError, tables_read_by
from tallyroom.engine.sql.packed_rows import PackedRows
from tallyroom.engine.sql.row_sizes import rows_that_fit
from tallyroom.models.pipes import PipeToParent

# Each attached file costs a few milliseconds and a file handle, of which macOS gives a process 256.
_RECENT_FILES, _FILES_AHEAD = 8, 32
_ROWS_PER_FETCH = 256

Location = tuple[str, str, str, str]
"""A table's name, the file that holds it, its name there, and for a live table how much of it that is."""
Batch = tuple[tuple[str, ...], tuple[str, ...], list[Row] | PackedRows, bool, str]
"""Columns, types, rows, whether there are more rows, and the `Result.sample`."""


def _quoted(text: str, mark: str = '"') -> str:
    return mark + text.replace(mark, mark * 2) + mark


class Session:
    """A locked-down connection. Files are attached, and views made, when a query first names their tables."""

    def __init__(self, memory_bytes: int) -> None:
        self._memory_bytes = memory_bytes
        self._tables: dict[str, Location] = {}
        self._files: dict[str, str] = {}
        self._unreadable: dict[str, str] = {}
        self._views: set[str] = set()
        self._held: set[str] = set()
        self._sample = ""
        self._in_transaction = False
        self._connection = self._connect(())

    def use(self, tables: list[Location]) -> None:
        self._tables = {table[0].lower(): table for table in tables}
        if self._files:
            self._reconnect(())

    def check(self, sql: str) -> tuple[tuple[str, ...], tuple[str, ...], set[str]]:
        """Columns, types, and the tables that the query names."""
        names = self._admit(sql, samples=True)
        relation = self._connection.sql(sql)
        return tuple(relation.columns), tuple(map(str, relation.types)), names

    def hold(self, table: str, statement: str) -> list[Row]:
        """Run a statement of the app's own on a temporary table of rows from a server, which queries may then name."""
        self._end_transaction()
        self._held.add(table.lower())
        return self._connection.execute(statement).fetchall()

    def release(self) -> None:
        self._end_transaction()
        while self._held:
            self._connection.execute(f"DROP TABLE IF EXISTS temp.main.{_quoted(self._held.pop())}")

    def time_zone(self) -> str:
        self._end_transaction()
        return str(self._connection.execute("SELECT current_setting('TimeZone')").fetchall()[0][0])

    def run(self, sql: str, row_limit: int, byte_limit: int, samples: bool = False) -> Batch:
        self._admit(sql, samples)
        self._connection.execute(sql)
        rows: list[Row] = []
        room = byte_limit
        # One extra row tells us that the result was cut short, without a second query to count it.
        while len(rows) <= row_limit and room >= 0:
            chunk = self._connection.fetchmany(min(_ROWS_PER_FETCH, row_limit + 1 - len(rows)))
            if not chunk:
                break
            if (size := len(pickle.dumps(chunk))) > room:
                chunk = rows_that_fit(chunk, room, is_first=not rows, limit=byte_limit)
            room -= size
            rows += chunk
        batch = self._batch(rows[:row_limit], more=room < 0 or len(rows) > row_limit)
        self._end_transaction()
        return batch

    def start(self, sql: str, rows: int, samples: bool = False) -> Batch:
        self._admit(sql, samples)
        self._connection.execute(sql)
        return self.fetch(rows)

    def fetch(self, rows: int) -> Batch:
        fetched = self._connection.fetchmany(rows)
        return self._batch(PackedRows(fetched), more=len(fetched) == rows)

    def _batch(self, rows: list[Row] | PackedRows, *, more: bool) -> Batch:
        description = self._connection.description
        return tuple(c[0] for c in description), tuple(str(c[1]) for c in description), rows, more, self._sample

    def _admit(self, sql: str, samples: bool) -> set[str]:
        self._end_transaction()
        known = self._tables.keys() | self._held if self._held else self._tables
        names = tables_read_by(sql, known, self._connection) - self._held
        kinds = {self._tables[name][3] for name in names}
        self._sample = "part" if "part" in kinds else "whole" if "whole" in kinds else ""
        if self._sample and not samples:
            raise QueryError("This query could not be sent to the database server. Copy its tables into the workspace.")
        needed = {self._tables[name][1] for name in names}
        if not needed <= self._files.keys():
            # Those that follow in the catalogue are attached too: indexing goes through every table in order.
            files = list(dict.fromkeys(table[1] for table in self._tables.values()))
            first = 0 if len(files) <= _FILES_AHEAD else files.index(min(needed - self._files.keys()))
            self._reconnect([*needed, *list(self._files)[:_RECENT_FILES], *files[first : first + _FILES_AHEAD]])
        for name, file, _, _ in map(self._tables.__getitem__, sorted(names)):
            if file not in self._files:
                message = f'The stored copy of "{name}" could not be opened. Refresh its source.'
                raise DamagedCopy(message, self._unreadable[file])
        for key in names - self._views:
            name, file, stored_as, _ = self._tables[key]
            self._connection.execute(f"CREATE VIEW {_quoted(name)} AS FROM {self._files[file]}.{_quoted(stored_as)}")
            self._views.add(key)
        self._connection.execute("BEGIN TRANSACTION READ ONLY")
        self._in_transaction = True
        return names

    def _end_transaction(self) -> None:
        if self._in_transaction:
            self._in_transaction = False
            self._connection.execute("ROLLBACK")

    def _reconnect(self, files: Iterable[str]) -> None:
        """A locked connection can't attach another file, so it is replaced."""
        self._connection.close()
        self._files, self._views, self._in_transaction = {}, set(), False
        self._connection = self._connect(files)

    def _connect(self, files: Iterable[str]) -> duckdb.DuckDBPyConnection:
        connection = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "allow_persistent_secrets": False,
                "memory_limit": f"{self._memory_bytes}B",
                "default_null_order": "NULLS_LAST",
                # A ratio with nothing below the line is NULL. As infinity it would top every ranking.
                "ieee_floating_point_ops": False,
                "error_on_division_by_zero": False,
            }
        )
        for number, file in enumerate(dict.fromkeys(files)):
            path, alias = _quoted(file, "'"), f"tallyroom_file_{number}"
            try:
                connection.execute(f"ATTACH {path} AS {alias} (READ_ONLY)")
                self._files[file] = alias
            except duckdb.Error as error:
                self._unreadable[file] = str(error)
        connection.execute(
            "SET temp_directory = ''; SET python_enable_replacements = false; SET enable_progress_bar = false;"
            "SET enable_external_access = false; SET disabled_filesystems = 'LocalFileSystem';"
            "SET lock_configuration = true"
        )

        return connection


def _explained(error: Exception) -> QueryError:
    if isinstance(error, QueryError):
        return error
    if isinstance(error, duckdb.OutOfMemoryException | MemoryError):
        return QueryError("The query needs more memory than it may use. Narrow it with a condition.", str(error))
    if isinstance(error, duckdb.IOException):
        return DamagedCopy("The stored copy of a table is damaged. Refresh its source.", str(error))
    first_line = str(error).partition("\n")[0]
    return QueryError(f"The query failed: {first_line.partition(' Error: ')[2] or first_line}", str(error))


def _read_requests(parent: PipeToParent, requests: "queue.SimpleQueue[Any]") -> None:
    """On a thread of its own, so that the end of the parent ends this process even in mid-query."""
    try:
        while request := parent.receive():
            requests.put(request)
    finally:
        os._exit(0)


def main() -> None:
    parent = PipeToParent()
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_read_requests, args=(parent, requests), daemon=True).start()
    session = Session(int(sys.argv[1]))
    while True:
        method, *arguments = requests.get()
        try:
            parent.send((getattr(session, method)(*arguments), None))
        except Exception as error:
            failure = _explained(error)
            broken = isinstance(error, duckdb.FatalException | duckdb.InternalException)
            parent.send((None, (type(failure), str(failure), failure.details, broken)))


if __name__ == "__main__":
    main()
