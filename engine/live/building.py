"""Writes a server's tables into a source's file: a sample of each live one, and every row of each copied one."""

from collections import Counter
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tallyroom.engine.live.address import Address
from tallyroom.engine.live.errors import Rejected, TimedOut
from tallyroom.engine.live.reflecting import ROW_ESTIMATES, Described, Place, describe
from tallyroom.engine.live.sampling import CELLS, FEWEST_ROWS, MOST_ROWS, sample_of
from tallyroom.engine.live.servers import Servers, Visit
from tallyroom.engine.live.translate.server import Server
from tallyroom.engine.live.values import Filling
from tallyroom.engine.tables.catalog import Column, Link, Table
from tallyroom.engine.tables.database import Database, open_database
from tallyroom.engine.tables.names import Namer, singular, words
from tallyroom.engine.tables.profile import profile
from tallyroom.engine.tables.quoting import listed, quoted, shown
from tallyroom.engine.tables.records import Built, SourceError
from tallyroom.engine.tables.workbench import FINISH
from tallyroom.models.job import Job

_SECONDS_FOR_A_SAMPLE = 10.0
_SECONDS_FOR_A_COPY = 24 * 3600.0
# A transaction holds a lock on each table that it has read, which would keep others from altering it.
_SAMPLES_PER_TRANSACTION = 50


class Builder:
    def __init__(self, servers: Servers, address: Address, job: Job) -> None:
        self._servers, self._address, self._job = servers, address, job
        self._notes: list[str] = []

    def build(
        self,
        path: Path,
        places: Sequence[Place],
        copied: Collection[Place],
        before: Sequence[Table],
        kept: Collection[Place],
    ) -> Built:
        """`before` are the source's tables so far. Those at the places `kept` are carried over, and not read again."""
        old = {place_of(table): table for table in before}
        self._job.report("Reading the list of tables")
        with self._servers.visit(self._address, self._job, self._address.catalogue_seconds) as visit:
            described = visit.call(lambda link: describe(link, places))
            server = Server(visit.link.scheme)
            tables = self._outlines(described, _estimates(visit, server, places), old)
        if gone := [shown(name) for schema, name in places if (schema, name) not in tables]:
            self._notes.append(f"Left out {listed(gone)}: no longer on the server.")
        with open_database(self._job, path.parent) as database:
            database.create(path, many_tables=len(tables) > 20 and not copied)
            done = {place: _carried_over(database, old[place]) for place in tables if place in kept}
            fresh = {place: table for place, table in tables.items() if place not in done}
            # One write to disk for all the samples, and no progress to keep for each of many small statements.
            database.rows("SET enable_progress_bar = false; BEGIN")
            done |= self._samples([t for place, t in fresh.items() if place not in copied], database, server)
            database.rows("COMMIT")
            done |= self._copies([t for place, t in fresh.items() if place in copied], database, server)
            self._job.report("Saving")
            database.rows(FINISH)
        if not done:
            raise SourceError(f"None of the tables at {self._address.place} could be read. {' '.join(self._notes)}")
        links = list(dict.fromkeys(_links(described, done)))
        ends = {end for link in links for end in ((link.table, link.column), (link.parent, link.parent_column))}
        ordered = tuple(_with_keys_as_identifiers(done[place], ends) for place in tables if place in done)
        return Built(ordered, tuple(links), tuple(self._notes), profiled=True)

    def _outlines(
        self, described: list[Described], estimates: Mapping[Place, int], old: Mapping[Place, Table]
    ) -> dict[Place, Table]:
        uses, namer = Counter(table.place[1].lower() for table in described), Namer(t.stored_as for t in old.values())
        tables = {}
        for (schema, name), columns, primary_key, _, comment in described:
            known = old.get((schema, name))
            own = known.stored_as if known else namer.take(name if uses[name.lower()] == 1 else f"{schema}_{name}")
            tables[schema, name] = Table(
                own,
                columns,
                estimates.get((schema, name), 0),
                stored_as=own,
                primary_key=primary_key,
                remote=(self._address.url, schema, name),
                description=comment,
            )
        return tables

    def _samples(self, tables: list[Table], database: Database, server: Server) -> dict[Place, Table]:
        done: dict[Place, Table] = {}
        # The server is asked for each sample while the one before it is stored.
        with closing(self._fetched(tables, server)) as fetched, ThreadPoolExecutor(1, "tallyroom-sample") as ahead:
            coming = ahead.submit(next, fetched, None)
            while found := coming.result():
                coming = ahead.submit(next, fetched, None)
                self._job.report("Looking at the tables", len(done) / len(tables))
                table, rows = found
                filling = _filling(database, table)
                filling.add(rows)
                done[place_of(table)] = _profiled(database, table, filling)
        return done

    def _fetched(self, tables: list[Table], server: Server) -> Generator[tuple[Table, list[Any]], None, None]:
        room, refused = CELLS, []
        with self._servers.visit(self._address, self._job, _SECONDS_FOR_A_SAMPLE) as visit:
            # The smallest first, so that the large ones get the room that those leave.
            for number, table in enumerate(sorted(tables, key=lambda table: table.row_count * len(table.columns))):
                size = max(FEWEST_ROWS, min(MOST_ROWS, room // (len(tables) - number) // len(table.columns)))
                try:
                    rows, is_part = sample_of(table, size, visit, server)
                except TimedOut:
                    rows, is_part = [], True
                    table = replace(table, notes=("It was too slow to sample, so its values are not known here.",))
                except Rejected as error:
                    refused.append((shown(table.name), str(error)))
                    continue
                room -= len(rows) * len(table.columns)
                if number % _SAMPLES_PER_TRANSACTION == _SAMPLES_PER_TRANSACTION - 1:
                    visit.end()
                yield replace(table, live=True, sampled=is_part), rows
        if refused:
            self._notes.append(f"Left out {listed([name for name, _ in refused])}. {refused[0][1]}")

    def _copies(self, tables: list[Table], database: Database, server: Server) -> dict[Place, Table]:
        """In one transaction, so that the copies agree with each other."""
        fillings, started = [], _now()
        total, copied = sum(table.row_count for table in tables), 0
        with self._servers.visit(self._address, self._job, self._address.seconds, in_all=_SECONDS_FOR_A_COPY) as visit:
            for table in tables:
                fillings.append(filling := _filling(database, table))
                self._job.report(f"Copying {table.name}", copied / total if copied < total else None)
                sql = f"SELECT {', '.join(map(server.read, table.columns))} FROM {server.table(table)}"
                with closing(visit.batches(sql)) as batches:
                    for rows in batches:
                        filling.add(rows)
                        copied += len(rows)
                        self._job.report(f"Copying {table.name}", copied / total if copied <= total else None)
        pairs = zip(tables, fillings, strict=True)
        return {place_of(t): replace(_profiled(database, t, filling), as_of=started) for t, filling in pairs}


def place_of(table: Table) -> Place:
    return table.remote[1], table.remote[2]


def _now() -> str:
    return datetime.now(UTC).astimezone().isoformat(timespec="seconds")


def _estimates(visit: Visit, server: Server, places: Sequence[Place]) -> dict[Place, int]:
    schemas = ", ".join(server.text(schema).sql for schema in sorted({schema for schema, _ in places}))
    with suppress(KeyError, Rejected, TimedOut):
        rows = visit.rows(ROW_ESTIMATES[server.scheme].format(schemas))
        return {(schema, name): max(int(count or 0), 0) for schema, name, count in rows}
    return {}


def _filling(database: Database, table: Table) -> Filling:
    loose = (column.name for column in table.columns if column.remote[1] == "loose")
    return Filling(database.rows, f"TABLE {quoted(table.name)}", {c.name: c.type for c in table.columns}, loose)


def _carried_over(database: Database, table: Table) -> Table:
    database.rows(f"CREATE TABLE {quoted(table.stored_as)} AS FROM {database.locate(table)}")
    # The note about its name is made anew each time.
    return replace(table, name=table.stored_as, notes=tuple(n for n in table.notes if not n.startswith("Named it ")))


def _profiled(database: Database, table: Table, filling: Filling) -> Table:
    filling.finish()
    seen, columns = filling.rows, [replace(column, type=filling.types[column.name]) for column in table.columns]
    found = profile(database, quoted(table.name), columns, seen)
    notes, count = [*table.notes, *filling.notes * (not table.live)], seen
    if table.sampled:
        count = max(table.row_count, seen)
        found = [_scaled(new, old.unique, seen, count) for old, new in zip(columns, found, strict=True)]
        size = f"has about {count:,} rows" if count > seen else "does not say how many rows there are"
        notes.append(f"The server {size}. The columns are described from a sample of {seen:,}.")
    return replace(table, columns=tuple(found), row_count=count, notes=tuple(notes), as_of=_now())


def _scaled(column: Column, is_declared_unique: bool, seen: int, count: int) -> Column:
    """A sample's profile as an estimate for the table. Only the server can say that no value occurs twice."""
    scale = count / max(seen, 1)
    grows = is_declared_unique or column.distinct > seen / 2
    distinct = round(column.distinct * scale) if grows else column.distinct
    return replace(column, nulls=round(column.nulls * scale), distinct=distinct, unique=is_declared_unique)


def _links(described: list[Described], tables: Mapping[Place, Table]) -> Iterator[Link]:
    """The declared ones, and those by name that two samples would be too small to confirm."""
    keys: dict[tuple[str, str], Table] = {}
    for (schema, name), table in tables.items():
        if table.sampled and len(table.primary_key) == 1 and (own := "".join(map(singular, words(name)))):
            key = "".join(words(table.primary_key[0]))
            keys[schema, key if key.startswith(own) else own + key] = table
    for each in (each for each in described if each.place in tables):
        table, declared = tables[each.place], set()
        for key_ in (key_ for key_ in each.foreign_keys if key_.parent in tables):
            parent = tables[key_.parent]
            for ours, theirs in zip(key_.columns, key_.parent_columns, strict=False):
                if (column := _at(table, ours)) and (target := _at(parent, theirs)) and column is not target:
                    declared.add(column.name)
                    yield Link(table.name, column.name, parent.name, target.name, declared=True)
        for column in (column for column in table.columns if column.name not in declared):
            owner = keys.get((each.place[0], "".join(words(column.name))))
            target = owner.column(owner.primary_key[0]) if owner and owner is not table else None
            if owner and target and target.type == column.type:
                yield Link(table.name, column.name, owner.name, target.name)


def _at(table: Table, remote_name: str) -> Column | None:
    return next((c for c in table.columns if c.remote[0] == remote_name), None) or table.column(remote_name)


def _with_keys_as_identifiers(table: Table, ends: set[tuple[str, str]]) -> Table:
    def is_key(column: Column) -> bool:
        return column.role == "measure" and ((table.name, column.name) in ends or table.primary_key == (column.name,))

    return replace(table, columns=tuple(replace(c, role="identifier") if is_key(c) else c for c in table.columns))
