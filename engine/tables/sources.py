"""The workspace's sources: adding, correcting, refreshing and removing them.

Every change is all or nothing. It raises SourceError or Cancelled and leaves things as they were, or it succeeds and
is on disk. Calls that take a job read the original again, so they belong off the window's thread. Any thread may call.
"""

import codecs
import re
import shutil
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tallyroom.engine.tables import manifest
from tallyroom.engine.tables.catalog import Catalog, Column, Link, Table
from tallyroom.engine.tables.files import fingerprint
from tallyroom.engine.tables.manifest import Entry, Manifest
from tallyroom.engine.tables.names import unused_name
from tallyroom.engine.tables.records import (
    KINDS,
    READINGS,
    ColumnChoice,
    Kind,
    Preview,
    Question,
    Source,
    SourceError,
    TableChoice,
)
from tallyroom.models.job import Job

__all__ = ["Source", "SourceError", "Sources"]

_OUR_FILE = re.compile(r"[0-9a-f]{32}\.(duckdb|duckdb\.wal|txt|work)")


class Sources:
    """Keeps everything about sources under one folder, across restarts."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._list = self._folder / "sources.json"
        self._writing = threading.Lock()
        self._state = _State(manifest.load(self._list))

    def all(self) -> tuple[Source, ...]:
        return tuple(self._state.sources.values())

    def catalog(self) -> Catalog:
        """The same object until something changes."""
        return self._state.catalog

    def questions(self) -> tuple[Question, ...]:
        """The columns that can be read in two ways and that the person has not settled yet."""
        return tuple(question for source in self.all() for question in source.questions)

    def changed(self) -> tuple[str, ...]:
        """The sources whose files differ from what was imported. One whose file has gone is not listed."""
        return tuple(entry.name for entry in self._state.manifest.entries if self._is_stale(entry))

    def add(self, path: Path, job: Job) -> Source:
        """Import a file or a folder. A known path is read again only if it has changed."""
        path = path.expanduser().resolve()
        with self._change(job) as state:
            known = next((entry for entry in state.manifest.entries if entry.path == str(path)), None)
            if known and path.exists() and not self._is_stale(known):
                return state.sources[known.name]
            return self._import(known or Entry(unused_name(path.name, state.sources, " ({})"), str(path)), job)

    def add_text(self, name: str, text: str, job: Job) -> Source:
        """Import cells pasted from a spreadsheet or a web page."""
        if not text.strip():
            raise SourceError("There is nothing to paste. Copy some cells first.")
        with self._change(job) as state:
            pasted = f"{uuid.uuid4().hex}.txt"
            (self._folder / pasted).write_bytes(text.encode("utf-8-sig", "replace"))
            name = unused_name(name.strip() or "Pasted", state.sources, " ({})")
            return self._import(Entry(name, None, pasted), job)

    def refresh(self, name: str, job: Job) -> Source:
        """Read a source again. The person's choices and its tables' names are kept."""
        with self._change(job) as state:
            return self._import(state.entry(name), job)

    def remove(self, name: str) -> None:
        """Forget a source, with its copy of the data, its links and its choices. The original is not touched."""
        with self._change() as state:
            gone = state.entry(name)
            old, tables = state.manifest, {table.name for table in gone.tables}
            self._save(
                Manifest(
                    tuple(entry for entry in old.entries if entry is not gone),
                    _without(old.found_links, tables),
                    _without(old.added_links, tables),
                    _without(old.removed_links, tables),
                )
            )

    def preview(self, table: str, rows: int = 100) -> Preview:
        """How a table was read: its first rows, the top of the file, the rows set aside and the odd cells."""
        from tallyroom.engine.tables.database import first_rows

        entry, found = self._state.table(table)
        report = entry.reports[found.stored_as]
        return Preview(
            found,
            first_rows(found, rows),
            report.top,
            report.top_row,
            report.header_rows,
            report.set_aside,
            report.odd_cells,
            tuple(replace(question, table=found.name) for question in report.questions),
            dict(report.readings),
            deepcopy(entry.choices.tables.get(found.stored_as, TableChoice())),
        )

    def set_header_row(self, table: str, row: int | None, job: Job, *, count: int = 1) -> Source:
        """Take `count` rows from `row` (numbered as in `Preview.top`) as the header. 0: no header. None: detect it."""
        with self._change(job) as state:
            entry, found = state.editable(table)
            report = entry.reports[found.stored_as]
            if not report.top:
                raise SourceError(f'The column names of "{found.name}" are fixed by its format.')
            if row and not (count >= 1 and report.top_row <= row <= report.top_row + len(report.top) - count):
                last = report.top_row + len(report.top) - 1
                raise SourceError(f"Choose a header among rows {report.top_row} to {last}.")
            for place in report.places:
                if row is None:
                    entry.choices.headers.pop(place, None)
                else:
                    entry.choices.headers[place] = (row, count)
            return self._import(entry, job)

    def set_type(self, table: str, column: str, kind: Kind | None, job: Job) -> Source:
        """Read a column as one of KINDS; cells that don't fit become odd cells. None: detect it."""
        if kind is not None and kind not in KINDS:
            raise SourceError(f'"{kind}" is not a type. Choose from: {", ".join(KINDS)}.')
        with self._change(job) as state:
            entry, found = state.editable(table)
            _choice_for(entry, found, column).kind = kind
            return self._import(entry, job)

    def set_reading(self, table: str, column: str, reading: str | None, job: Job) -> Source:
        """Answer a Question, or overrule a reading, with a key of READINGS. None: detect it."""
        if reading is not None and reading not in READINGS:
            raise SourceError(f'"{reading}" is not a reading. Choose from: {", ".join(READINGS)}.')
        with self._change(job) as state:
            entry, found = state.editable(table)
            _choice_for(entry, found, column).reading = reading
            return self._import(entry, job)

    def set_keep_rows(self, table: str, keep: bool, job: Job) -> Source:
        """Keep the rows below the header as they are: no totals, headings or notes set aside, no labels filled down."""
        with self._change(job) as state:
            entry, found = state.editable(table)
            entry.choices.tables.setdefault(found.stored_as, TableChoice()).keep_rows = keep
            return self._import(entry, job)

    def set_encoding(self, source: str, encoding: str | None, job: Job) -> Source:
        """Read a source's text files in this encoding (see ENCODINGS). None: detect it."""
        try:
            encoding = encoding and codecs.lookup(encoding).name
            "a".encode(encoding or "ascii")
        except LookupError as error:
            raise SourceError(f'"{encoding}" is not an encoding. Try utf-8, gb18030, big5 or cp1252.') from error
        with self._change(job) as state:
            entry = state.entry(source)
            return self._import(replace(entry, choices=replace(entry.choices, encoding=encoding)), job)

    def set_hidden(self, table: str, column: str, hidden: bool) -> Source:
        """Hide a column from the model, or show it. Quick: nothing is read again."""
        with self._change() as state:
            entry, found = state.editable(table)
            _choice_for(entry, found, column).hidden = hidden
            target = _column(found, column)
            tables = tuple(_with_hidden(each, found, target, hidden) for each in entry.tables)
            self._save(_with_entry(state.manifest, replace(entry, tables=tables)))
            return self._state.sources[entry.name]

    def add_link(self, link: Link) -> None:
        """Join two tables on these columns from now on."""
        from tallyroom.engine.tables.links import can_be_compared

        with self._change() as state:
            child, parent = state.table(link.table)[1], state.table(link.parent)[1]
            column, key = _column(child, link.column), _column(parent, link.parent_column)
            if column is key:
                raise SourceError("A column can't be linked to itself.")
            if not can_be_compared(child, column, parent, key):
                raise SourceError(
                    f'"{column.name}" ({column.type}) can\'t be compared with "{key.name}" ({key.type}). '
                    "Give both the same type first."
                )
            link, old = Link(child.name, column.name, parent.name, key.name, declared=True), state.manifest
            added, removed = (*_except(old.added_links, link), link), _except(old.removed_links, link)
            self._save(replace(old, added_links=added, removed_links=removed))

    def remove_link(self, link: Link) -> None:
        """Drop a link of the catalogue. A refresh does not bring it back."""
        with self._change() as state:
            old = state.manifest
            added, removed = _except(old.added_links, link), (*_except(old.removed_links, link), link)
            self._save(replace(old, added_links=added, removed_links=removed))

    def _is_stale(self, entry: Entry) -> bool:
        if entry.path is None or not Path(entry.path).exists():
            return False
        lost = not (self._folder / entry.database).exists()
        return lost or fingerprint(Path(entry.path), self._folder) != entry.fingerprint

    def _import(self, entry: Entry, job: Job) -> Source:
        # Importing DuckDB takes about 0.1 s, which `--help` and a list of sources should not pay.
        from tallyroom.engine.tables.importing import import_source

        old = self._state.manifest
        others = Catalog(
            tuple(table for other in old.entries if other.name != entry.name for table in other.tables),
            _without(old.found_links, {table.name for table in entry.tables}),
        )
        fresh, links = import_source(entry, self._folder, others, job)
        job.check()
        self._save(replace(_with_entry(old, fresh), found_links=(*others.links, *links)))
        return self._state.sources[entry.name]

    def _save(self, changed: Manifest) -> None:
        manifest.save(changed, self._list)
        self._state = _State(changed)

    @contextmanager
    def _change(self, job: Job | None = None) -> Iterator["_State"]:
        """One change at a time, among threads and among processes, starting from what is on disk."""
        from filelock import FileLock, Timeout

        lock = FileLock(self._folder / "sources.lock")
        while not self._writing.acquire(timeout=0.1):
            if job:
                job.report("Waiting for another import")
        try:
            while not lock.is_locked:
                try:
                    lock.acquire(timeout=0.1)
                except Timeout:
                    if job:
                        job.report("Waiting for another import")
            if (stored := manifest.load(self._list)) != self._state.manifest:
                self._state = _State(stored)
            try:
                yield self._state
            finally:
                self._sweep()
        except OSError as error:
            raise SourceError(f"Can't use {error.filename or self._folder}: {error.strerror or error}.") from error
        finally:
            lock.release()
            self._writing.release()

    def _sweep(self) -> None:
        """Delete what no source needs: replaced copies, and the remains of a failed or killed import."""
        needed = {name for entry in self._state.manifest.entries for name in (entry.database, entry.pasted)}
        for path in self._folder.iterdir():
            if path.name not in needed and _OUR_FILE.fullmatch(path.name):
                # Windows can't delete a file that a query still has open; the next change tries again.
                with suppress(OSError):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


class _State:
    """One version of the manifest, with what is derived from it. It is replaced, never changed."""

    def __init__(self, stored: Manifest) -> None:
        self.manifest = stored

    @cached_property
    def sources(self) -> dict[str, Source]:
        return {entry.name: _source(entry) for entry in self.manifest.entries}

    @cached_property
    def catalog(self) -> Catalog:
        stored = self.manifest
        bare = Catalog(tuple(table for entry in stored.entries for table in entry.tables))

        def exists(table: str, column: str) -> bool:
            found = bare.table(table)
            return bool(found and found.column(column))

        removed = {_ends(link) for link in stored.removed_links}
        links = {
            _ends(link): link
            for link in (*stored.found_links, *stored.added_links)
            if _ends(link) not in removed
            and exists(link.table, link.column)
            and exists(link.parent, link.parent_column)
        }
        return Catalog(bare.tables, tuple(links.values()))

    def entry(self, name: str) -> Entry:
        for entry in self.manifest.entries:
            if entry.name.lower() == name.lower():
                return entry
        raise SourceError(f'There is no source named "{name}".')

    def table(self, name: str) -> tuple[Entry, Table]:
        table = self.catalog.table(name)
        if table is None:
            raise SourceError(f'There is no table named "{name}".')
        return self.entry(table.source), table

    def editable(self, table: str) -> tuple[Entry, Table]:
        """With a copy of the choices, so that a change that fails leaves none behind."""
        entry, found = self.table(table)
        return replace(entry, choices=deepcopy(entry.choices)), found


def _source(entry: Entry) -> Source:
    several = len(entry.tables) > 1
    notes = (f"{table.name}: {note}" if several else note for table in entry.tables for note in table.notes)
    questions = tuple(
        replace(question, table=table.name)
        for table in entry.tables
        for question in entry.reports[table.stored_as].questions
    )
    path = None if entry.path is None else Path(entry.path)
    return Source(entry.name, path, entry.tables, (*entry.notes, *notes), questions, entry.encoding)


def _column(table: Table, name: str) -> Column:
    column = table.column(name)
    if column is None:
        raise SourceError(f'"{table.name}" has no column named "{name}".')
    return column


def _choice_for(entry: Entry, table: Table, column: str) -> ColumnChoice:
    columns = entry.choices.tables.setdefault(table.stored_as, TableChoice()).columns
    return columns.setdefault(_column(table, column).name, ColumnChoice())


def _with_hidden(table: Table, owner: Table, column: Column, hidden: bool) -> Table:
    """Wherever the column's values are: beside it as typed, and in the long view of its table."""
    if table is owner:
        names = {column.name, f"{column.name} (as typed)"}
    elif table.view_of == owner.stored_as:
        period, value = table.columns[-2:]
        is_period = column.name in period.frequent or (period.minimum or "") <= column.name <= (period.maximum or "")
        names = {column.name} if table.column(column.name) or not (is_period and hidden) else {value.name}
    else:
        return table
    return replace(table, columns=tuple(replace(c, hidden=hidden) if c.name in names else c for c in table.columns))


def _with_entry(stored: Manifest, entry: Entry) -> Manifest:
    return replace(stored, entries=tuple(({each.name: each for each in stored.entries} | {entry.name: entry}).values()))


def _ends(link: Link) -> tuple[str, ...]:
    return tuple(name.lower() for name in (link.table, link.column, link.parent, link.parent_column))


def _except(links: tuple[Link, ...], unwanted: Link) -> tuple[Link, ...]:
    return tuple(link for link in links if _ends(link) != _ends(unwanted))


def _without(links: tuple[Link, ...], tables: set[str]) -> tuple[Link, ...]:
    return tuple(link for link in links if link.table not in tables and link.parent not in tables)
