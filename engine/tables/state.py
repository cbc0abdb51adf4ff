"""What follows from one version of the list of sources."""

from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tallyroom.engine.documents.document import Document
from tallyroom.engine.tables.catalog import LIBRARY, Catalog, Link, Table
from tallyroom.engine.tables.manifest import Entry, Manifest
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.records import Source, SourceError


class State:
    """One version of the manifest, with what is derived from it. It is replaced, never changed."""

    def __init__(self, stored: Manifest, before: "State | None" = None) -> None:
        self.manifest = stored
        documents = tuple(document for entry in stored.entries for document in entry.documents)
        self.documents: tuple[Document, ...] = (
            before.documents if before and before.documents == documents else documents
        )

    @cached_property
    def sources(self) -> dict[str, Source]:
        return {entry.name: source_of(entry) for entry in self.manifest.entries if entry.name != LIBRARY}

    @cached_property
    def documents_by_file(self) -> dict[tuple[str, str], Document]:
        return {(document.source, document.file): document for document in self.documents}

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


def source_of(entry: Entry) -> Source:
    several = len(entry.tables) > 1
    notes = (f"{table.name}: {note}" if several else note for table in entry.tables for note in table.notes)
    questions = tuple(
        replace(question, table=table.name)
        for table in entry.tables
        for question in entry.reports[table.stored_as].questions
    )
    path = None if entry.path is None else Path(entry.path)
    problems = (*entry.problems, *entry.unread_tables)
    scans = [document.file for document in entry.documents if document.scanned]
    cautions = [f"Recognised the text in the pictures of {listed(scans)}; it may have mistakes."] * bool(scans)
    cautions += [f"Skipped the change {shown(c.text)}. {c.problem}" for c in entry.changes if c.problem]
    return Source(
        entry.name,
        path,
        entry.tables,
        (*problems, *cautions, *entry.notes, *notes),
        questions,
        entry.encoding,
        entry.documents,
        problems,
        entry.kind,
        entry.details,
    )


def with_entry(stored: Manifest, entry: Entry) -> Manifest:
    return replace(stored, entries=tuple(({each.name: each for each in stored.entries} | {entry.name: entry}).values()))


def _ends(link: Link) -> tuple[str, ...]:
    return tuple(name.lower() for name in (link.table, link.column, link.parent, link.parent_column))


def except_link(links: tuple[Link, ...], unwanted: Link) -> tuple[Link, ...]:
    return tuple(link for link in links if _ends(link) != _ends(unwanted))


def links_apart_from(links: tuple[Link, ...], tables: set[str]) -> tuple[Link, ...]:
    return tuple(link for link in links if link.table not in tables and link.parent not in tables)
