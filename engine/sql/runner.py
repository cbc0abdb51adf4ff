"""Runs SQL through the guard, in a child process that is killed at Stop or at a limit.

A query on live tables is guarded and bound there too, on their samples, and then runs on their server.
"""

import threading
import time
import weakref
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal, Self

import psutil

from tallyroom.engine.answer import Row
from tallyroom.engine.live.passwords import Passwords
from tallyroom.engine.sql.guard import QueryError, Refused
from tallyroom.engine.tables.catalog import Catalog, Table
from tallyroom.models.job import Job
from tallyroom.models.pipes import POLL_SECONDS, PipeToChild

if TYPE_CHECKING:
    from tallyroom.engine.live.pushdown import LiveQuery
    from tallyroom.engine.live.servers import Servers

__all__ = ["QueryError", "Refused", "Result", "Runner"]

ROW_LIMIT = 10_000
BYTE_LIMIT = 32 * 2**20
SECONDS = 30.0

_ROWS_PER_BATCH = 4096
_SECONDS_TO_START = 60.0
# What Python and DuckDB take before any query has run.
_IDLE_BYTES = 200 * 2**20

Sample = Literal["", "whole", "part"]


@dataclass(frozen=True)
class Result:
    columns: tuple[str, ...]
    types: tuple[str, ...]
    """DuckDB's type names, such as BIGINT or DECIMAL(38,2)."""
    rows: tuple[Row, ...]
    """Exact Python values: money is Decimal, never float."""
    truncated: bool = False
    sample: Sample = ""
    """Set if the rows come from samples of live tables, and so are no answer. "whole": the samples held every row
    when they were taken."""


class Runner:
    """Every table of the catalogue is visible under its `Table.name`. Any thread may call it.

    Calls raise QueryError, its subclass Refused, or Cancelled.
    """

    def __init__(self, catalog: Catalog, *, memory_bytes: int | None = None) -> None:
        self._catalog = catalog
        self._memory_bytes = memory_bytes or max(2**30, psutil.virtual_memory().total // 4)
        self._lock = threading.Lock()
        self._closed = False
        self._busy: set[_Child] = set()
        self.passwords = Passwords()
        self._servers: Servers | None = None
        # Started now, so that DuckDB loads while the caller does something else.
        self._idle: _Child | None = _Child(self._memory_bytes)

    def use(self, catalog: Catalog) -> None:
        """Switch to other tables, and let go of the files of the old ones."""
        with self._lock:
            self._catalog = catalog
            holds_files = self._idle and self._idle.catalog and self._idle.catalog is not catalog
        if holds_files:
            with self._child(Job()):
                pass

    @property
    def servers(self) -> "Servers":
        """The connections to database servers."""
        from tallyroom.engine.live.servers import Servers

        with self._lock:
            self._servers = self._servers or Servers(self.passwords)
            return self._servers

    def run(
        self,
        sql: str,
        job: Job,
        *,
        row_limit: int = ROW_LIMIT,
        seconds: float | None = None,
        byte_limit: int = BYTE_LIMIT,
        samples: bool = False,
    ) -> Result:
        """With `samples`, no server is asked: a live table stands for its local sample, and the result says so.

        `seconds` is by default SECONDS here, and its connection's limit on a server.
        """
        with self._child(job) as child:
            if live := None if samples else self._live_query(child, sql, job, seconds):
                if pushed := live.run(row_limit, byte_limit):
                    return Result(live.columns, live.types, *pushed)
                sql = live.bring_rows()
            child.send("run", sql, row_limit, byte_limit, samples)
            columns, types, rows, truncated, sample = child.receive(job, seconds or SECONDS)
        return Result(live.columns if live else columns, types, tuple(rows), truncated, sample)

    def check(self, sql: str, job: Job | None = None) -> Result:
        """Guard and bind the query without running it. The result has columns and types, and no rows."""
        job = job or Job()
        with self._child(job) as child:
            columns, types, _ = child.call(job, "check", sql)
        return Result(columns, types, ())

    def stream(
        self, sql: str, job: Job, *, seconds: float | None = None, samples: bool = False
    ) -> Generator[Result, None, None]:
        """Every row, in batches. There is always a first batch; `seconds` limits the wait for each."""
        with self._child(job) as child:
            if live := None if samples else self._live_query(child, sql, job, seconds):
                with closing(live.stream()) as batches:
                    if (first := next(batches, None)) is not None:
                        yield from (Result(live.columns, live.types, rows) for rows in chain([first], batches))
                        return
                sql = live.bring_rows()
            child.send("start", sql, _ROWS_PER_BATCH, samples)
            while True:
                columns, types, rows, more, sample = child.receive(job, seconds or SECONDS)
                batch = Result(live.columns if live else columns, types, tuple(rows), sample=sample)
                if not more:
                    break
                # Asked for before the yield, so that the child works while the caller does.
                child.send("fetch", _ROWS_PER_BATCH)
                yield batch
        yield batch

    def _live_query(self, child: "_Child", sql: str, job: Job, seconds: float | None) -> "LiveQuery | None":
        """The query, guarded and bound, if it names a live table."""
        if not child.catalog or not child.has_live_tables:
            return None
        columns, types, names = child.call(job, "check", sql)
        tables = tuple(filter(None, map(child.catalog.table, sorted(names))))
        if not any(table.live for table in tables):
            return None
        from tallyroom.engine.live.pushdown import LiveQuery

        return LiveQuery(sql, columns, types, tables, self.servers, partial(child.call, job), job, seconds)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            children = [*self._busy, *filter(None, [self._idle])]
            self._idle = None
        for child in children:
            child.kill()
        if self._servers:
            self._servers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def _child(self, job: Job) -> Iterator["_Child"]:
        """The idle child, or a new one: a long export never holds up a question."""
        job.check()
        with self._lock:
            if self._closed:
                raise QueryError("The workspace is closed.")
            child, self._idle = self._idle, None
            if child is None or not child.ready:
                if child:
                    child.kill()
                child = _Child(self._memory_bytes)
            self._busy.add(child)
            catalog = self._catalog
        try:
            if child.catalog is not catalog:
                places = list(map(_location, catalog.tables))
                child.send("use", places)
                child.receive(job, _SECONDS_TO_START)
                child.catalog, child.has_live_tables = catalog, any(table.live for table in catalog.tables)
            yield child
        finally:
            if child.holds_rows and child.ready:
                with suppress(QueryError):
                    child.call(Job(), "release")
            with self._lock:
                self._busy.discard(child)
                keep = child.ready and not child.holds_rows
                keep = keep and self._idle is None and not self._closed and catalog is self._catalog
                if keep:
                    self._idle = child
            if not keep:
                child.kill()


class _Child:
    def __init__(self, memory_bytes: int) -> None:
        self.catalog: Catalog | None = None
        self.has_live_tables = self.holds_rows = False
        # DuckDB's own limit is soft: one call of repeat() can pass it many times over.
        self._hard_limit = memory_bytes * 5 // 4 + _IDLE_BYTES
        self._working = False
        self._pipe = PipeToChild("tallyroom.engine.sql.query_process", [str(memory_bytes)])
        self.kill = weakref.finalize(self, self._pipe.kill)

    @property
    def ready(self) -> bool:
        return not self._working and self._pipe.alive

    def send(self, *request: object) -> None:
        self._working = True
        self._pipe.send(request)

    def call(self, job: Job, method: str, *arguments: object) -> Any:
        self.holds_rows |= method == "hold"
        self.send(method, *arguments)
        reply = self.receive(job, SECONDS)
        self.holds_rows &= method != "release"
        return reply

    def receive(self, job: Job, seconds: float) -> Any:
        """A failure that leaves the child at work leaves it not `ready`, and its Runner kills it."""
        started = time.monotonic()

        def enforce_limits() -> None:
            job.check()
            taken = time.monotonic() - started
            if taken > seconds:
                raise QueryError(f"The query was stopped at the limit of {seconds:g} seconds. Try a narrower one.")
            if taken >= POLL_SECONDS and self._pipe.resident_bytes() > self._hard_limit:
                raise QueryError("The query needs more memory than it may use. Narrow it with a condition.")

        reply = self._pipe.receive(enforce_limits)
        if reply is None:
            raise QueryError("The process that runs queries ended unexpectedly. It starts again with the next query.")
        value, failure = reply
        if failure:
            error_type, message, details, self._working = failure
            raise error_type(message, details)
        self._working = False
        return value


def _location(table: Table) -> tuple[str, str, str, Sample]:
    sample: Sample = "" if not table.live else "part" if table.sampled else "whole"
    return table.name, str(table.database.absolute()), table.stored_as or table.name, sample
