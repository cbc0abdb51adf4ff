"""A source's DuckDB file is built in a folder of its own, and put in place only when it is whole."""

import os
import uuid
from dataclasses import replace
from pathlib import Path

import duckdb

from tallyroom.engine.tables.catalog import Table
from tallyroom.engine.tables.manifest import Entry
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.quoting import shown
from tallyroom.engine.tables.records import SourceError

FINISH = "CHECKPOINT built; USE memory; DETACH built"


def new_file(folder: Path) -> Path:
    """Where to build. The folder around it is for scratch files, and is swept away after the change."""
    scratch = folder / f"{uuid.uuid4().hex}.work"
    scratch.mkdir(mode=0o700)
    return scratch / "built.duckdb"


def with_file(entry: Entry, built: Path) -> Entry:
    final = built.parent.with_suffix(".duckdb")
    with built.open("r+b") as file:
        os.fsync(file.fileno())
    built.chmod(0o600)
    built.replace(final)
    return replace(entry, database=final.name, tables=tuple(replace(table, database=final) for table in entry.tables))


def named(tables: list[Table], entry: Entry, others: tuple[Table, ...], built: Path) -> list[Table]:
    """Names that are unique in the workspace, and the same as before a refresh."""
    before = {table.stored_as: table.name for table in entry.tables}
    namer = Namer([*(table.name for table in others), *(before[t.stored_as] for t in tables if t.stored_as in before)])
    renamed = []
    for table in tables:
        name = before.get(table.stored_as) or namer.take(table.stored_as)
        note = (f"Named it {shown(name)}, because {shown(table.stored_as)} was taken.",) * (name != table.stored_as)
        renamed.append(replace(table, name=name, source=entry.name, database=built, notes=(*table.notes, *note)))
    return renamed


def explained(error: duckdb.Error, name: str) -> SourceError:
    text = str(error)
    if "No space left" in text or "not enough space" in text:
        return SourceError(f"The disk is full, so {name} was not imported.", text)
    if isinstance(error, duckdb.OutOfMemoryException):
        return SourceError(f"{name} is too large to import. Split it, or leave out some columns.", text)
    if "Maximum line size" in text:
        return SourceError(f"{name} has a row of more than 16 MB. A quotation mark may have been left open.", text)
    return SourceError(f"{name} could not be read; it may be damaged. ({text.splitlines()[0][:200]})", text)
