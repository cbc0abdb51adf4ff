"""One import from start to finish: read, build, link, and only then put the new file in place."""

import os
import re
import uuid
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import duckdb

from tallyroom.engine.tables.build import build_table
from tallyroom.engine.tables.catalog import Catalog, Link, Table
from tallyroom.engine.tables.cells import as_name
from tallyroom.engine.tables.database import Database, open_database
from tallyroom.engine.tables.files import SUFFIXES, files_of, fingerprint
from tallyroom.engine.tables.links import align, declared_links, infer_links
from tallyroom.engine.tables.long_view import build_long_view
from tallyroom.engine.tables.manifest import Entry
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.quoting import shown
from tallyroom.engine.tables.raw import RawTable, Reading
from tallyroom.engine.tables.readers import NoTable, read_file
from tallyroom.engine.tables.records import Report, SourceError, TableChoice
from tallyroom.models.job import Job

MOST_FILES = 5_000
MOST_TABLES = 5_000
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|hoja|工作表) ?\d*(_\d+)?|\d+", re.IGNORECASE)


def import_source(entry: Entry, folder: Path, others: Catalog, job: Job) -> tuple[Entry, list[Link]]:
    """The entry with its new tables, and their links. Files left in the folder after a failure are the caller's."""
    path = Path(entry.path) if entry.path else folder / (entry.pasted or "")
    if not path.exists():
        raise SourceError(f"{path} does not exist. It may have been moved, renamed or deleted.")
    # Taken first, so that a file that changes while it is read shows as changed.
    entry = replace(entry, fingerprint=fingerprint(path, folder))
    care = 0
    while True:
        scratch = folder / f"{uuid.uuid4().hex}.work"
        scratch.mkdir(mode=0o700)
        built, final = scratch / "built.duckdb", scratch.with_suffix(".duckdb")
        try:
            with open_database(job, scratch) as database:
                kept = {name for name, choice in entry.choices.tables.items() if choice.keep_rows}
                places = frozenset(place for name in kept & set(entry.reports) for place in entry.reports[name].places)
                reading = Reading(database, scratch, entry.choices, job, care, keep_rows=places)
                fresh, links = _build(entry, path, built, reading, others)
            break
        except duckdb.Error as error:
            care += 1
            if care > 2 or "CSV" not in str(error):
                raise _explained(error, entry.name) from error
        except MemoryError as error:
            raise SourceError(f"There is not enough free memory to import {entry.name}.") from error
    with built.open("r+b") as file:
        os.fsync(file.fileno())
    built.chmod(0o600)
    built.replace(final)
    return replace(fresh, database=final.name, tables=tuple(replace(t, database=final) for t in fresh.tables)), links


def _explained(error: duckdb.Error, name: str) -> SourceError:
    text = str(error)
    if "No space left" in text or "not enough space" in text:
        return SourceError(f"The disk is full, so {name} was not imported.", text)
    if isinstance(error, duckdb.OutOfMemoryException):
        return SourceError(f"{name} is too large to import. Split it, or leave out some columns.", text)
    if "Maximum line size" in text:
        return SourceError(f"{name} has a row of more than 16 MB. A quotation mark may have been left open.", text)
    return SourceError(f"{name} could not be read; it may be damaged. ({text.splitlines()[0][:200]})", text)


def _build(entry: Entry, path: Path, built: Path, reading: Reading, others: Catalog) -> tuple[Entry, list[Link]]:
    database, job = reading.database, reading.job
    raws = _read(path, entry.name, reading)
    groups = _combine(raws)
    if len(groups) > MOST_TABLES:
        raise SourceError(f"{entry.name} has {len(groups):,} tables; the limit is {MOST_TABLES:,}.")
    database.create(built, many_tables=len(groups) > 20)
    # With many small tables one transaction saves a write to disk for each statement. But rows have no
    # lasting rowid until they are committed, so it suits only tables from which no rows are deleted.
    batched = all(raw.rows.complete and not raw.laid_out for raw in raws)
    if batched:
        database.rows("BEGIN")
    stem = entry.name if entry.pasted or path.is_dir() else path.stem
    stored_names = Namer()
    names = [stored_names.take(name) for name in _table_names(groups, stem)]
    tables: list[Table] = []
    reports: dict[str, Report] = {}
    for number, (name, parts) in enumerate(zip(names, groups, strict=True)):
        job.report(f"Reading {name}", number / len(groups) if len(groups) > 1 else None)
        table, reports[name] = build_table(database, parts, name, entry.choices.tables.get(name, TableChoice()))
        tables.append(table)
        if parts[0].laid_out and (long := build_long_view(database, table, stored_names)):
            tables.append(_with_hidden(long, entry.choices.tables.get(long.stored_as, TableChoice())))
            reports[long.stored_as] = Report()
    tables = _named(tables, entry, others.tables, built)

    job.report("Looking for links")
    links = _declared(groups, names, tables)
    links += infer_links(database, tables, others.tables, [*links, *others.links])
    tables = align(database, tables, links)
    job.report("Saving")
    _finish(database, batched)
    encoding = next((raw.encoding for raw in raws if raw.encoding), "")
    return replace(entry, tables=tuple(tables), reports=reports, notes=tuple(reading.notes), encoding=encoding), links


def _finish(database: Database, batched: bool) -> None:
    database.rows(f"{'COMMIT; ' * batched}CHECKPOINT built; USE memory; DETACH built")


def _read(path: Path, name: str, reading: Reading) -> list[RawTable]:
    if not path.is_dir():
        reading.job.report(f"Reading {name}")
        return read_file(path, name, reading)
    files = files_of(path, reading.scratch.parent)
    if len(files) > MOST_FILES:
        raise SourceError(
            f"{name} has {len(files):,} files of tables; the limit is {MOST_FILES:,}. Add a smaller folder."
        )
    raws = []
    for number, file in enumerate(files):
        reading.file = as_name(file.relative_to(path).as_posix())
        reading.job.report(f"Reading {reading.file}", number / len(files))
        try:
            raws += [replace(raw, file=reading.file) for raw in read_file(file, reading.file, reading)]
        except NoTable as error:
            # A damaged file fails the whole import instead: a month left out would make every total wrong.
            reading.notes.append(f"Skipped a file: {error}")
    if not raws:
        raise SourceError(f"The folder {name} has no tables. Tallyroom reads {', '.join(SUFFIXES)}.")
    return raws


def _combine(raws: list[RawTable]) -> list[list[RawTable]]:
    """Tables of different files go together if they have the same columns."""
    groups: dict[object, list[RawTable]] = defaultdict(list)
    seen: Counter[object] = Counter()
    for number, raw in enumerate(raws):
        columns = frozenset((name.lower(), raw.types.get(index)) for index, name in enumerate(raw.columns))
        seen[raw.file, columns] += 1
        alone = raw.from_database and raw.name
        groups[number if alone else (columns, seen[raw.file, columns])].append(raw)
    return list(groups.values())


def _table_names(groups: list[list[RawTable]], stem: str) -> list[str]:
    tables_in = Counter(part.file for parts in groups for part in parts)
    names = []
    for parts in groups:
        first = parts[0]
        own = Path(first.file).stem if first.file else stem
        if len(parts) > 1:
            letters = zip(*(Path(part.file).stem for part in parts), strict=False)
            shared = "".join(same[0] for same in takewhile(lambda each: len(set(each)) == 1, letters))
            own = re.sub(r"[\W_\d年]+$", "", re.sub(r"(?<=[\W_])[A-Za-z]{1,2}$", "", shared))
            own = own if len(own) >= (3 if own.isascii() else 2) else stem
        if first.name and (first.from_database or tables_in[first.file] > 1):
            own = (
                f"{own}_{first.name}"
                if _UNNAMED_SHEET.fullmatch(first.name) and not first.from_database
                else first.name
            )
        names.append(as_name(own) or "table")
    return names


def _named(tables: list[Table], entry: Entry, others: tuple[Table, ...], built: Path) -> list[Table]:
    """Names that are unique in the workspace, and the same as before a refresh."""
    before = {table.stored_as: table.name for table in entry.tables}
    namer = Namer([*(table.name for table in others), *(before[t.stored_as] for t in tables if t.stored_as in before)])
    named = []
    for table in tables:
        name = before.get(table.stored_as) or namer.take(table.stored_as)
        renamed = (f"Named it {shown(name)}, because {shown(table.stored_as)} was taken.",) * (name != table.stored_as)
        named.append(replace(table, name=name, source=entry.name, database=built, notes=(*table.notes, *renamed)))
    return named


def _with_hidden(table: Table, choice: TableChoice) -> Table:
    hidden = {name for name, chosen in choice.columns.items() if chosen.hidden}
    return replace(table, columns=tuple(replace(c, hidden=c.hidden or c.name in hidden) for c in table.columns))


def _declared(groups: list[list[RawTable]], names: list[str], tables: list[Table]) -> list[Link]:
    by_stored_name = {table.stored_as: table for table in tables}
    files: dict[str, list[tuple[RawTable, Table]]] = defaultdict(list)
    for name, (first, *_) in zip(names, groups, strict=True):
        files[first.file].append((first, by_stored_name[name]))
    return [
        link
        for pairs in files.values()
        for link in declared_links(
            {raw.name.lower(): table for raw, table in pairs}, {raw.name.lower(): raw.foreign_keys for raw, _ in pairs}
        )
    ]
