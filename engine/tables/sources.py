"""The workspace's sources: adding, correcting, refreshing and removing them.

Every change is all or nothing. It raises SourceError or Cancelled and leaves things as they were, or it succeeds and
is on disk. Calls that take a job read the original again, so they belong off the window's thread. Any thread may call.
"""

import codecs
import uuid
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from tallyroom.engine.documents.content import Place, blocks_in, places_in, stored_name
from tallyroom.engine.documents.document import Block, Document
from tallyroom.engine.tables.catalog import LIBRARY, Catalog, Column, Link, Table
from tallyroom.engine.tables.cells import as_name
from tallyroom.engine.tables.conditions import column_named
from tallyroom.engine.tables.files import files_of, fingerprint
from tallyroom.engine.tables.keeper import Keeper
from tallyroom.engine.tables.manifest import Entry, Manifest
from tallyroom.engine.tables.names import unused_name
from tallyroom.engine.tables.records import (
    KINDS,
    READINGS,
    Built,
    Change,
    ColumnChoice,
    Kind,
    Preview,
    Question,
    Source,
    SourceError,
    TableChoice,
)
from tallyroom.engine.tables.state import except_link, links_apart_from, source_of, with_entry
from tallyroom.models.job import Job

__all__ = ["Built", "Source", "SourceError", "Sources"]


class Sources:
    """Keeps everything about sources under one folder, across restarts."""

    def __init__(self, folder: Path) -> None:
        self._keeper = Keeper(folder)
        self._folder = self._keeper.folder
        self._refreshers: dict[str, Callable[[Source, Job], Source]] = {}

    def all(self) -> tuple[Source, ...]:
        return tuple(self._keeper.state.sources.values())

    def catalog(self) -> Catalog:
        """The same object until something changes."""
        return self._keeper.state.catalog

    def documents(self) -> tuple[Document, ...]:
        """Of every source. The same object until they change."""
        return self._keeper.state.documents

    def document(self, source: str, file: str) -> Document | None:
        return self._keeper.state.documents_by_file.get((source, file))

    def blocks(self, document: Document) -> tuple[Block, ...]:
        """Its text, from the workspace's own copy."""
        return blocks_in(self._folder / stored_name(document.id))

    def places(self, document: Document) -> list[Place]:
        """Where its blocks are on their pages. Only a PDF or an image has any."""
        return places_in(self._folder / stored_name(document.id))

    def unused_name(self, name: str) -> str:
        return unused_name(name, (*self._keeper.state.sources, LIBRARY), " ({})")

    def questions(self) -> tuple[Question, ...]:
        """The columns that can be read in two ways and that the person has not settled yet."""
        return tuple(question for source in self.all() for question in source.questions)

    def changed(self) -> tuple[str, ...]:
        """The sources whose files differ from what was imported. One whose file has gone is not listed."""
        return tuple(entry.name for entry in self._keeper.state.manifest.entries if self._is_stale(entry))

    def add(self, path: Path, job: Job) -> Source:
        """Import a file or a folder. A known path is read again only if it has changed."""
        path = path.expanduser().resolve()
        with self._keeper.change(job) as state:
            known = next((entry for entry in state.manifest.entries if entry.path == str(path)), None)
            if known and path.exists() and not self._is_stale(known):
                return state.sources[known.name]
            return self._import(known or Entry(self.unused_name(as_name(path.name)), str(path)), job)

    def add_text(self, name: str, text: str, job: Job) -> Source:
        """Import cells pasted from a spreadsheet or a web page."""
        if not text.strip():
            raise SourceError("There is nothing to paste. Copy some cells first.")
        with self._keeper.change(job):
            pasted = f"{uuid.uuid4().hex}.txt"
            (self._folder / pasted).write_bytes(text.encode("utf-8-sig", "replace"))
            name = self.unused_name(name.strip() or "Pasted")
            return self._import(Entry(name, None, pasted), job)

    def put(self, name: str, kind: str, build: Callable[[Path], Built], job: Job) -> Source:
        """Store a source that the caller writes, or replace the one of this name and kind.

        `build` writes a DuckDB file at the path that it is given, and closes it. The folder around that is for its
        scratch files. It must not change the sources itself.
        """
        from tallyroom.engine.tables.adopting import adopt

        with self._keeper.change(job) as state:
            known = next((e for e in state.manifest.entries if e.name.lower() == name.lower() and e.kind == kind), None)
            entry = known or Entry(self.unused_name(name), None, kind=kind)
            return self._keeper.rebuild(entry, lambda others: adopt(entry, build, self._folder, others, job), job)

    def set_details(self, name: str, details: dict[str, Any]) -> Source:
        with self._keeper.change() as state:
            return self._replace(replace(state.entry(name), details=details))

    def refresh_with(self, kind: str, refresh: Callable[[Source, Job], Source]) -> None:
        """Say how sources of a kind that was given to `put` are refreshed."""
        self._refreshers[kind] = refresh

    def refresh(self, name: str, job: Job) -> Source:
        """Read a source again; of its documents, only those that have changed. Choices and changes are kept."""
        for source in self.all():
            if source.name.lower() == name.lower() and source.kind in self._refreshers:
                return self._refreshers[source.kind](source, job)
        with self._keeper.change(job) as state:
            return self._import(state.entry(name), job)

    def remove(self, name: str) -> None:
        """Forget a source, with its copy of the data, its links and its choices. The original is not touched."""
        with self._keeper.change() as state:
            gone = state.entry(name)
            if gone.name == LIBRARY:
                raise SourceError("The list of documents goes when the last document is removed.")
            old, tables = state.manifest, {table.name for table in gone.tables}
            self._keeper.save(
                Manifest(
                    tuple(entry for entry in old.entries if entry is not gone),
                    links_apart_from(old.found_links, tables),
                    links_apart_from(old.added_links, tables),
                    links_apart_from(old.removed_links, tables),
                )
            )

    def sweep(self) -> None:
        """Delete now what a killed import or removal has left. Otherwise the next change does."""
        with self._keeper.change():
            pass

    def changes(self) -> tuple[Change, ...]:
        """The changes in force, oldest first."""
        made = (change for entry in self._keeper.state.manifest.entries for change in entry.changes)
        return tuple(sorted(made, key=lambda change: change.made_at))

    def add_change(self, change: Change, job: Job) -> Change:
        """Change the workspace's copy of a table, provided that this touches just `change.rows` rows."""
        from tallyroom.engine.tables.editing import with_changes

        with self._keeper.change(job) as state:
            entry, _ = state.table(change.table)
            if any(known.id == change.id for known in entry.changes):
                raise SourceError("This change has been made already.")
            entry = with_changes(entry, (*entry.changes, change), self._folder, job)
            made = entry.changes[-1]
            if made.problem:
                raise SourceError(f"The change was not made. {made.problem}")
            if made.rows != change.rows:
                raise SourceError("The data is not as it was when this change was proposed. Ask for it again.")
            job.check()
            self._replace(entry)
            return made

    def remove_change(self, change: Change, job: Job) -> None:
        """Undo a change. Those made after it are made again without it."""
        from tallyroom.engine.tables.editing import with_changes

        with self._keeper.change(job) as state:
            for entry in state.manifest.entries:
                if (kept := tuple(each for each in entry.changes if each.id != change.id)) != entry.changes:
                    entry = with_changes(entry, kept, self._folder, job)
                    job.check()
                    self._replace(entry)
                    return
            raise SourceError("This change has been undone already.")

    def preview(self, table: str, rows: int = 100) -> Preview:
        """How a table was read: its first rows, the top of the file, the rows set aside and the odd cells."""
        from tallyroom.engine.tables.database import first_rows

        entry, found = self._keeper.state.table(table)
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
        with self._keeper.change(job) as state:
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
        with self._keeper.change(job) as state:
            entry, found = state.editable(table)
            _choice_for(entry, found, column).kind = kind
            return self._import(entry, job)

    def set_reading(self, table: str, column: str, reading: str | None, job: Job) -> Source:
        """Answer a Question, or overrule a reading, with a key of READINGS. None: detect it."""
        if reading is not None and reading not in READINGS:
            raise SourceError(f'"{reading}" is not a reading. Choose from: {", ".join(READINGS)}.')
        with self._keeper.change(job) as state:
            entry, found = state.editable(table)
            _choice_for(entry, found, column).reading = reading
            return self._import(entry, job)

    def set_keep_rows(self, table: str, keep: bool, job: Job) -> Source:
        """Keep the rows below the header as they are: no totals, headings or notes set aside, no labels filled down."""
        with self._keeper.change(job) as state:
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
        with self._keeper.change(job) as state:
            entry = state.entry(source)
            entry = replace(entry, documents=tuple(map(_to_be_decoded_again, entry.documents)))
            return self._import(replace(entry, choices=replace(entry.choices, encoding=encoding)), job)

    def set_hidden(self, table: str, column: str, hidden: bool) -> Source:
        """Hide a column from the model, or show it. Quick: nothing is read again."""
        with self._keeper.change() as state:
            entry, found = state.editable(table)
            _choice_for(entry, found, column).hidden = hidden
            target = column_named(found, column)
            tables = tuple(_with_hidden(each, found, target, hidden) for each in entry.tables)
            return self._replace(replace(entry, tables=tables))

    def add_link(self, link: Link) -> None:
        """Join two tables on these columns from now on."""
        from tallyroom.engine.tables.links import can_be_compared

        with self._keeper.change() as state:
            child, parent = state.table(link.table)[1], state.table(link.parent)[1]
            column, key = column_named(child, link.column), column_named(parent, link.parent_column)
            if column is key:
                raise SourceError("A column can't be linked to itself.")
            if not can_be_compared(child, column, parent, key):
                raise SourceError(
                    f'"{column.name}" ({column.type}) can\'t be compared with "{key.name}" ({key.type}). '
                    "Give both the same type first."
                )
            link, old = Link(child.name, column.name, parent.name, key.name, declared=True), state.manifest
            added, removed = (*except_link(old.added_links, link), link), except_link(old.removed_links, link)
            self._keeper.save(replace(old, added_links=added, removed_links=removed))

    def remove_link(self, link: Link) -> None:
        """Drop a link of the catalogue. A refresh does not bring it back."""
        with self._keeper.change() as state:
            old = state.manifest
            added, removed = except_link(old.added_links, link), (*except_link(old.removed_links, link), link)
            self._keeper.save(replace(old, added_links=added, removed_links=removed))

    def _is_stale(self, entry: Entry) -> bool:
        if entry.path is None or not Path(entry.path).exists():
            return False
        stored = (entry.database, *(stored_name(document.id) for document in entry.documents))
        lost = not all((self._folder / name).exists() for name in stored)
        return lost or fingerprint(files_of(Path(entry.path), self._folder)) != entry.fingerprint

    def _import(self, entry: Entry, job: Job) -> Source:
        # Importing DuckDB takes about 0.1 s, which `--help` and a list of sources should not pay.
        from tallyroom.engine.tables.importing import import_source

        if entry.kind != "files":
            raise SourceError(f'"{entry.name}" was not read from a file, so it can\'t be read again in this way.')
        return self._keeper.rebuild(entry, lambda others: import_source(entry, self._folder, others, job), job)

    def _replace(self, entry: Entry) -> Source:
        self._keeper.save(with_entry(self._keeper.state.manifest, entry))
        return source_of(entry)


def _to_be_decoded_again(document: Document) -> Document:
    return replace(document, stamp="") if document.format in ("text", "markdown", "html") else document


def _choice_for(entry: Entry, table: Table, column: str) -> ColumnChoice:
    columns = entry.choices.tables.setdefault(table.stored_as, TableChoice()).columns
    return columns.setdefault(column_named(table, column).name, ColumnChoice())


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
