"""The person's changes, applied to a copy of a source's file. The file as imported is kept, for Undo."""

import shutil
from dataclasses import replace
from pathlib import Path

import duckdb

from tallyroom.engine.tables.adopting import surveyed
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.conditions import column_named, new_value, type_to_hold, where
from tallyroom.engine.tables.database import Database, open_database
from tallyroom.engine.tables.long_view import build_long_view
from tallyroom.engine.tables.manifest import Entry
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.quoting import quoted, shown
from tallyroom.engine.tables.records import Change, SourceError
from tallyroom.engine.tables.workbench import FINISH, explained, new_file, with_file
from tallyroom.models.job import Job


def with_changes(entry: Entry, changes: tuple[Change, ...], folder: Path, job: Job) -> Entry:
    """The source as imported, with just these changes. One that no longer fits is skipped, and says why."""
    if not changes and not entry.unchanged:
        return entry
    if not entry.database:
        return replace(entry, changes=tuple(replace(c, rows=0, problem="Its table is gone.") for c in changes))
    job.report("Changing the data")
    original, path = entry.unchanged or entry.database, new_file(folder)
    shutil.copyfile(folder / original, path)
    touched = {change.table for change in (*entry.changes, *changes)}
    tables = {table.name: table for table in entry.tables}
    try:
        with open_database(job, path.parent) as database:
            database.create(path, many_tables=False)
            changes = tuple(_apply(database, change, tables.get(change.table)) for change in changes)
            for name in touched & set(tables):
                tables[name] = _like(surveyed(database, tables[name]), tables[name])
                for view in [table for table in entry.tables if table.view_of == tables[name].stored_as]:
                    tables[view.name] = _rebuilt(database, view, tables[name], entry)
            database.rows(FINISH)
    except duckdb.Error as error:
        raise explained(error, entry.name) from error
    changed = replace(entry, tables=tuple(tables.values()), changes=changes, unchanged=original * bool(changes))
    return with_file(changed, path)


def _apply(database: Database, change: Change, table: Table | None) -> Change:
    if table is None or table.live:
        return replace(change, rows=0, problem=f"The workspace has no copy of {shown(change.table)} any more.")
    place = quoted(table.stored_as)
    # An earlier change may have widened a column, or its undoing narrowed one.
    types = {name: type_ for name, type_, *_ in database.rows(f"DESCRIBE {place}")}
    table = replace(table, columns=tuple(replace(column, type=types[column.name]) for column in table.columns))
    try:
        statement = f"DELETE FROM {place}"
        if change.column:
            statement = _update(database, place, column_named(table, change.column), change)
        rows = database.value(f"{statement} WHERE {where(change, table)}")
    except SourceError as error:
        return replace(change, rows=0, problem=str(error))
    except (duckdb.ConversionException, duckdb.BinderException, ArithmeticError):
        return replace(change, rows=0, problem="Its values do not fit the type of their column.")
    except duckdb.ConstraintException:
        return replace(change, rows=0, problem="It would break a key of the table.")
    return replace(change, rows=rows, problem="")


def _update(database: Database, place: str, column: Column, change: Change) -> str:
    if (type_ := type_to_hold(change, column)) != column.type:
        database.rows(f"ALTER TABLE {place} ALTER {quoted(column.name)} TYPE {type_}")
    return f"UPDATE {place} SET {quoted(column.name)} = {new_value(change, column)}"


def _like(table: Table, before: Table) -> Table:
    """A change to some values does not change what a column is for, or who may see it."""
    pairs = ((new, before.column(new.name) or new) for new in table.columns)
    return replace(table, columns=tuple(replace(new, role=old.role, hidden=old.hidden) for new, old in pairs))


def _rebuilt(database: Database, view: Table, wide: Table, entry: Entry) -> Table:
    place = quoted(view.stored_as)
    names = Namer(table.stored_as for table in entry.tables)
    if fresh := build_long_view(database, wide, names):
        database.rows(f"DROP TABLE {place}; ALTER TABLE {quoted(fresh.stored_as)} RENAME TO {place}")
    else:
        database.rows(f"DELETE FROM {place}")
    return _like(surveyed(database, view), view)
