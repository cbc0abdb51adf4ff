"""The importer's connection to DuckDB: offline, bounded in memory, and stoppable."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from tallyroom.engine.tables.catalog import Table
from tallyroom.engine.tables.quoting import literal, quoted
from tallyroom.engine.tables.records import SourceError
from tallyroom.models.job import Job

_MEMORY_LIMIT = "1GB"


class Database:
    """Statements carry literals, never parameters: binding one makes DuckDB import pandas, which takes 0.4 s."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, worker: ThreadPoolExecutor, job: Job) -> None:
        self._connection = connection
        self._worker = worker
        self._job = job
        self._attached: dict[Path, str] = {}

    def rows(self, sql: str, stage: str = "") -> list[tuple[Any, ...]]:
        """Run a statement. It runs on a worker so that this thread can report progress and hear Stop."""
        self._job.check()
        running = self._worker.submit(lambda: self._connection.execute(sql).fetchall())
        try:
            while not wait([running], timeout=0.1).done:
                self._job.check()
                if stage:
                    percent = self._connection.query_progress()
                    self._job.report(stage, min(percent / 100, 1.0) if percent >= 0 else None)
        except BaseException:
            while not wait([running], timeout=0.02).done:
                self._connection.interrupt()
            raise
        return running.result()

    def value(self, sql: str) -> Any:
        return self.rows(sql)[0][0]

    def create(self, path: Path, *, many_tables: bool) -> None:
        """Make a new file and write to it from now on."""
        # With the usual 256 KB blocks, a thousand small tables would take hundreds of megabytes.
        options = " (BLOCK_SIZE 16384)" if many_tables else ""
        self.rows(f"ATTACH {literal(str(path))} AS built{options}; USE built")
        self._attached[path] = "built"

    def attach(self, path: Path) -> str:
        if path not in self._attached:
            alias = f"attached_{len(self._attached)}"
            self.rows(f"ATTACH {literal(str(path))} AS {alias} (TYPE duckdb, READ_ONLY)")
            self._attached[path] = alias
        return self._attached[path]

    def locate(self, table: Table) -> str:
        try:
            return f"{self.attach(table.database)}.main.{quoted(table.stored_as)}"
        except duckdb.Error as error:
            raise _unreadable(table, error) from error


@contextmanager
def open_database(job: Job, scratch: Path | None = None) -> Iterator[Database]:
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": _MEMORY_LIMIT,
            # Repacking freshly written rows adds a quarter to the time and saves next to no space.
            "max_vacuum_tasks": 0,
            # The first turns a long IN list into a join, which shuffles the rows. The second takes a second to plan
            # a table of 250 columns, and finds nothing.
            "disabled_optimizers": "in_clause,common_subexpressions",
            "temp_directory": str(scratch / "spill") if scratch else "",
        }
    )
    with connection, ThreadPoolExecutor(1, "tallyroom-import") as worker:
        connection.execute(
            "SET python_enable_replacements = false; SET enable_progress_bar = true;"
            "SET enable_progress_bar_print = false; SET progress_bar_time = 100"
        )
        yield Database(connection, worker, job)


@contextmanager
def reading(table: Table) -> Iterator[Database]:
    """For a quick look at a table that is already imported."""
    try:
        with open_database(Job()) as database:
            yield database
    except duckdb.Error as error:
        raise _unreadable(table, error) from error


def _unreadable(table: Table, error: duckdb.Error) -> SourceError:
    return SourceError(f'The stored copy of "{table.name}" can\'t be read. Refresh it.', str(error))


def first_rows(table: Table, count: int) -> tuple[tuple[str | None, ...], ...]:
    with reading(table) as database:
        return tuple(database.rows(f"SELECT COLUMNS(*)::VARCHAR FROM {database.locate(table)} LIMIT {count:d}"))
