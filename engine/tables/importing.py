"""One import from start to finish: read, build, link, and only then put the new file in place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

import duckdb

from tallyroom.engine.tables.build import build_table
from tallyroom.engine.tables.catalog import Catalog, Link, Table
from tallyroom.engine.tables.cells import as_name
from tallyroom.engine.tables.database import open_database
from tallyroom.engine.tables.files import DOCUMENTS, SUFFIXES, copies_among, files_of, fingerprint, label_of
from tallyroom.engine.tables.found import origin_note, read_found, series_of
from tallyroom.engine.tables.links import align, declared_links, infer_links
from tallyroom.engine.tables.long_view import build_long_view
from tallyroom.engine.tables.manifest import Entry
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.raw import RawTable, Reading
from tallyroom.engine.tables.readers import NoTable, read_file
from tallyroom.engine.tables.records import Report, SourceError, TableChoice
from tallyroom.engine.tables.workbench import FINISH, explained, named, new_file, with_file
from tallyroom.models.job import Job

MOST_FILES = 5_000
MOST_DOCUMENTS = 20_000
MOST_TABLES = 5_000
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|hoja|工作表) ?\d*(_\d+)?|\d+", re.IGNORECASE)


@dataclass
class _Inputs:
    path: Path
    files: list[Path]
    """The files of tables."""
    unread: dict[str, str] = field(default_factory=dict)
    """Those that could not be read, each with the reason."""


def import_source(entry: Entry, folder: Path, others: Catalog, job: Job) -> tuple[Entry, list[Link] | None]:
    """The entry as it is now, and its links: None if its tables were left as they were.

    Files left in the folder after a failure are the caller's.
    """
    path = Path(entry.path) if entry.path else folder / (entry.pasted or "")
    if not path.exists():
        raise SourceError(f"{path} does not exist. It may have been moved, renamed or deleted.")
    files = files_of(path, folder)
    tabular = [file for file in files if entry.pasted or file.name.lower().endswith(SUFFIXES)]
    rest = sorted(set(files) - set(tabular))
    for count, most, what in ((len(tabular), MOST_FILES, "files of tables"), (len(rest), MOST_DOCUMENTS, "documents")):
        if count > most:
            raise SourceError(f"{entry.name} has {count:,} {what}; the limit is {most:,}. Add a smaller folder.")
    # Taken first, so that a file that changes while it is read shows as changed.
    fresh, stamps = replace(entry, fingerprint=fingerprint(files), documents=(), problems=()), fingerprint(tabular)
    if rest:
        from tallyroom.engine.documents.shelf import shelve

        shelf = shelve(entry, rest, folder, job)
        fresh = replace(
            fresh, documents=tuple(shelf.documents), problems=tuple(shelf.problems), encoding=shelf.encoding
        )
        tabular, stamps = sorted((*tabular, *shelf.tables)), stamps + fingerprint(sorted(shelf.tables))
    holders = [document.id for document in fresh.documents if document.table_count]
    fresh = replace(fresh, built_from=sha256(repr((stamps, holders, entry.choices)).encode()).hexdigest())
    only_text_changed = fresh.documents != entry.documents and fresh.built_from == entry.built_from
    if only_text_changed and fresh.documents and (folder / entry.database).exists():
        return fresh, None
    fresh, links = replace(fresh, unchanged=""), list[Link]()
    if tabular or holders:
        fresh, links = _import_tables(fresh, _Inputs(path, tabular), folder, others, job)
    else:
        fresh = replace(fresh, database="", tables=(), reports={}, notes=(), unread_tables=())
    if not fresh.tables and not fresh.documents:
        causes = " ".join(fresh.problems[:3]) or f"Tallyroom reads {', '.join((*SUFFIXES, *DOCUMENTS))}."
        raise SourceError(f"The folder {entry.name} has no tables or documents that can be read. {causes}")
    return fresh, links


def _import_tables(entry: Entry, inputs: _Inputs, folder: Path, others: Catalog, job: Job) -> tuple[Entry, list[Link]]:
    care = 0
    while True:
        built = new_file(folder)
        try:
            with open_database(job, built.parent) as database:
                kept = {name for name, choice in entry.choices.tables.items() if choice.keep_rows}
                places = frozenset(place for name in kept & set(entry.reports) for place in entry.reports[name].places)
                reading = Reading(database, built.parent, entry.choices, job, care, keep_rows=places)
                fresh, links = _build(entry, inputs, built, reading, others)
            return with_file(fresh, built), links
        except duckdb.Error as error:
            care += 1
            if care > 2 or "CSV" not in str(error):
                raise explained(error, entry.name) from error
        except MemoryError as error:
            raise SourceError(f"There is not enough free memory to import {entry.name}.") from error


def _build(entry: Entry, inputs: _Inputs, built: Path, reading: Reading, others: Catalog) -> tuple[Entry, list[Link]]:
    database, job = reading.database, reading.job
    raws = _read(entry, inputs, reading)
    groups = _combine(raws)
    if len(groups) > MOST_TABLES:
        raise SourceError(f"{entry.name} has {len(groups):,} tables; the limit is {MOST_TABLES:,}.")
    database.create(built, many_tables=len(groups) > 20)
    # With many small tables one transaction saves a write to disk for each statement. But rows have no
    # lasting rowid until they are committed, so it suits only tables from which no rows are deleted.
    batched = all(raw.rows.complete and not raw.laid_out for raw in raws)
    if batched:
        database.rows("BEGIN")
    stem = entry.name if entry.pasted or inputs.path.is_dir() else inputs.path.stem
    stored_names = Namer()
    names = [stored_names.take(name) for name in _table_names(groups, stem)]
    tables: list[Table] = []
    reports: dict[str, Report] = {}
    for number, (name, parts) in enumerate(zip(names, groups, strict=True)):
        job.report(f"Reading {name}", number / len(groups) if len(groups) > 1 else None)
        table, reports[name] = build_table(database, parts, name, entry.choices.tables.get(name, TableChoice()))
        tables.append(table := _with_origin(table, parts, inputs.unread))
        if parts[0].laid_out and (long := build_long_view(database, table, stored_names)):
            long = replace(long, found_in=table.found_in)
            tables.append(_with_hidden(long, entry.choices.tables.get(long.stored_as, TableChoice())))
            reports[long.stored_as] = Report()
    tables = named(tables, entry, others.tables, built)

    job.report("Looking for links")
    links = _declared(groups, names, tables)
    links += infer_links(database, tables, others.tables, [*links, *others.links])
    tables = align(database, tables, links)
    job.report("Saving")
    database.rows("COMMIT; " * batched + FINISH)
    encoding = next((raw.encoding for raw in raws if raw.encoding), entry.encoding * bool(entry.documents))
    entry = replace(entry, tables=tuple(tables), reports=reports, notes=tuple(reading.notes), encoding=encoding)
    return replace(entry, unread_tables=tuple(inputs.unread.values())), links


def _read(entry: Entry, inputs: _Inputs, reading: Reading) -> list[RawTable]:
    raws: list[RawTable] = []
    is_folder = inputs.path.is_dir()
    if inputs.files and not is_folder:
        reading.job.report(f"Reading {entry.name}")
        return read_file(inputs.path, entry.name, reading)
    copies = copies_among(inputs.files)
    for number, file in enumerate(inputs.files):
        reading.file = label_of(file, inputs.path)
        if file in copies:
            reading.notes.append(f"Skipped a file: {reading.file} is a copy of {label_of(copies[file], inputs.path)}.")
            continue
        reading.job.report(f"Reading {reading.file}", number / len(inputs.files))
        try:
            raws += [replace(raw, file=reading.file) for raw in read_file(file, reading.file, reading)]
        except NoTable as error:
            reading.notes.append(f"Skipped a file: {error}")
        except SourceError as error:
            # A month left out would make every total wrong, so among tables alone it fails the whole import.
            if not entry.documents and file.name.lower().endswith(SUFFIXES):
                raise
            inputs.unread[reading.file] = str(error)
    return raws + read_found(entry.documents, reading.scratch.parent, is_folder, reading)


def _with_origin(table: Table, parts: list[RawTable], unread: Iterable[str]) -> Table:
    """With the documents that it came from, and a doubt if a file like its own could not be read."""
    if found_in := tuple(part.found_in for part in parts if part.found_in):
        return replace(table, found_in=found_in, notes=(origin_note(found_in), *table.notes))
    if missing := [file for file in unread if len(parts) > 1 or series_of(file) == series_of(parts[0].file)]:
        doubt = f"{listed(missing)} could not be read, so {shown(table.name)} may lack rows."
        columns = tuple(replace(column, doubt=column.doubt or doubt) for column in table.columns)
        return replace(table, columns=columns, notes=(*table.notes, doubt))
    return table


def _combine(raws: list[RawTable]) -> list[list[RawTable]]:
    """Tables of different files go together if they have the same columns.

    Those inside documents must also come from one series of files: two reports may well both have "Item" and "Amount".
    Files that differ only in their suffix stay apart: sales.csv is likely to have been saved from sales.xlsx.
    """
    groups: dict[object, list[RawTable]] = defaultdict(list)
    seen: Counter[object] = Counter()
    for number, raw in enumerate(raws):
        columns = frozenset((name.lower(), raw.types.get(index)) for index, name in enumerate(raw.columns))
        series = raw.found_in and (series_of(raw.file),)
        seen[origin := (raw.file.rpartition(".")[0], columns, series)] += 1
        alone = raw.from_database and raw.name
        groups[number if alone else (columns, seen[origin], series)].append(raw)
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
