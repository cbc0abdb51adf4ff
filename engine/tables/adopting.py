"""Sources whose DuckDB file is written by other code, and the table that lists the documents."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import duckdb

from tallyroom.engine.documents.document import Document
from tallyroom.engine.tables.catalog import Catalog, Column, Link, Table
from tallyroom.engine.tables.database import Database, open_database
from tallyroom.engine.tables.links import infer_links
from tallyroom.engine.tables.manifest import Entry
from tallyroom.engine.tables.profile import profile
from tallyroom.engine.tables.quoting import literal, quoted
from tallyroom.engine.tables.records import Built, Report, TableChoice
from tallyroom.engine.tables.workbench import FINISH, explained, named, new_file, with_file
from tallyroom.models.job import Job


def adopt(
    entry: Entry, build: Callable[[Path], Built], folder: Path, others: Catalog, job: Job
) -> tuple[Entry, list[Link]]:
    path = new_file(folder)
    try:
        built = build(path)
        entry = replace(entry, notes=built.notes, details=built.details, unchanged="")
        if not built.tables:
            return replace(entry, database="", tables=(), reports={}), []
        with open_database(job, path.parent) as database:
            database.create(path, many_tables=False)
            tables = [replace(table, stored_as=table.stored_as or table.name) for table in built.tables]
            if not built.profiled:
                tables = [surveyed(database, table) for table in tables]
            tables = [_with_choices(t, entry.choices.tables.get(t.stored_as, TableChoice())) for t in tables]
            tables = named(tables, entry, others.tables, path)
            names = {table.stored_as: table.name for table in tables}
            links = [
                replace(link, table=names[link.table], parent=names[link.parent], declared=True) for link in built.links
            ]
            if built.find_links:
                links += infer_links(database, tables, others.tables, [*links, *others.links])
            database.rows(FINISH)
    except duckdb.Error as error:
        raise explained(error, entry.name) from error
    reports = {table.stored_as: Report() for table in tables}
    return with_file(replace(entry, tables=tuple(tables), reports=reports), path), links


def surveyed(database: Database, table: Table) -> Table:
    """With the types, row count and profile that it now has in the file being built."""
    place = quoted(table.stored_as)
    row_count = database.value(f"SELECT count(*) FROM {place}")
    columns = [
        replace(table.column(name) or Column(name, type_), name=name, type=type_)
        for name, type_, *_ in database.rows(f"DESCRIBE {place}")
    ]
    profiled = [
        replace(new, hidden=new.hidden or old.hidden)
        for old, new in zip(columns, profile(database, place, columns, row_count), strict=True)
    ]
    return replace(table, columns=tuple(profiled), row_count=row_count)


def build_library(documents: Sequence[Document], path: Path) -> Built:
    def values(document: Document) -> str:
        cells = (document.file, document.title, document.date, document.pages, document.format, document.source)
        return f"({', '.join('NULL' if cell is None else literal(str(cell)) for cell in cells)})"

    with open_database(Job(), path.parent) as database:
        database.create(path, many_tables=True)
        database.rows(
            "CREATE TABLE documents (file TEXT, title TEXT, date DATE, pages BIGINT, type TEXT, source TEXT);"
            f"INSERT INTO documents VALUES {', '.join(map(values, documents))}; {FINISH}"
        )
    note = "One row for each document. Its date is the one that it gives for itself, and is empty if it gives none."
    return Built((Table("documents", (), notes=(note,)),), find_links=False)


def _with_choices(table: Table, choice: TableChoice) -> Table:
    chosen = {name: column.hidden for name, column in choice.columns.items() if column.hidden is not None}
    return replace(table, columns=tuple(replace(c, hidden=chosen.get(c.name, c.hidden)) for c in table.columns))
