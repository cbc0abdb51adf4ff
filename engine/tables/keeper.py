"""Keeps the folder of sources whole: one change at a time, saved in one step, and nothing left over."""

import re
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from tallyroom.engine.documents.content import stored_name
from tallyroom.engine.tables import manifest
from tallyroom.engine.tables.catalog import LIBRARY, Catalog, Link
from tallyroom.engine.tables.manifest import Entry, Manifest
from tallyroom.engine.tables.records import Source, SourceError
from tallyroom.engine.tables.state import State, links_apart_from, with_entry
from tallyroom.models.job import Job

_OUR_FILE = re.compile(r"[0-9a-f]{32}\.(duckdb|duckdb\.wal|txt|work|document)|sources\.draft")


class Keeper:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._list = self.folder / "sources.json"
        self._writing = threading.Lock()
        self.state = State(manifest.load(self._list))

    def rebuild(self, entry: Entry, build: Callable[[Catalog], tuple[Entry, list[Link] | None]], job: Job) -> Source:
        """Replace an entry by what `build` makes, given the other sources, with the person's changes made again."""
        old = self.state.manifest
        others = _others(old, entry)
        fresh, links = build(others)
        if links is not None and fresh.changes:
            from tallyroom.engine.tables.editing import with_changes

            fresh = with_changes(fresh, fresh.changes, self.folder, job)
        job.check()
        found = old.found_links if links is None else (*others.links, *links)
        self.save(replace(with_entry(old, fresh), found_links=found), list_documents=bool(fresh.documents))
        return self.state.sources[entry.name]

    def save(self, changed: Manifest, *, list_documents: bool = False) -> None:
        """`list_documents` builds their table again though they are the same, which mends it if it is damaged."""
        state = State(changed, self.state)
        library = next((entry for entry in changed.entries if entry.name == LIBRARY), None)
        is_lost = library and not (self.folder / library.database).exists()
        if list_documents or is_lost or state.documents is not self.state.documents:
            state = State(self._with_library(state, library or Entry(LIBRARY, None, kind="library")), state)
        manifest.save(state.manifest, self._list)
        self.state = state

    def _with_library(self, state: State, library: Entry) -> Manifest:
        stored = state.manifest
        entries = tuple(entry for entry in stored.entries if entry is not library)
        if state.documents:
            from tallyroom.engine.tables.adopting import adopt, build_library

            others = _others(stored, library)
            library, _ = adopt(library, lambda path: build_library(state.documents, path), self.folder, others, Job())
            entries += (library,)
        return replace(stored, entries=entries)

    @contextmanager
    def change(self, job: Job | None = None) -> Iterator[State]:
        """One change at a time, among threads and among processes, starting from what is on disk."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder / "sources.lock")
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
            if (stored := manifest.load(self._list)) != self.state.manifest:
                self.state = State(stored, self.state)
            try:
                yield self.state
            finally:
                self._sweep()
        except OSError as error:
            raise SourceError(f"Can't use {error.filename or self.folder}: {error.strerror or error}.") from error
        finally:
            lock.release()
            self._writing.release()

    def _sweep(self) -> None:
        """Delete what no source needs: replaced copies, and the remains of a failed or killed import."""
        entries = self.state.manifest.entries
        needed = {name for entry in entries for name in (entry.database, entry.unchanged, entry.pasted)}
        needed |= {stored_name(document.id) for document in self.state.documents}
        for path in self.folder.iterdir():
            if path.name not in needed and _OUR_FILE.fullmatch(path.name):
                # Windows can't delete a file that a query still has open; the next change tries again.
                with suppress(OSError):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _others(stored: Manifest, entry: Entry) -> Catalog:
    """The library has no columns here: its name is taken, but nothing is linked to it."""
    tables = tuple(
        replace(table, columns=()) if other.name == LIBRARY else table
        for other in stored.entries
        if other.name != entry.name
        for table in other.tables
    )
    return Catalog(tables, links_apart_from(stored.found_links, {table.name for table in entry.tables}))
