"""The workspace's tables that are made from documents."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path

from tallyroom.engine.documents.document import Document
from tallyroom.engine.documents.library import Library
from tallyroom.engine.extraction.plan import ExtractionError, Field, Plan, checked
from tallyroom.engine.extraction.proposing import propose
from tallyroom.engine.extraction.reading import read_row
from tallyroom.engine.extraction.store import Store, Stored
from tallyroom.engine.extraction.table import Sheet
from tallyroom.engine.extraction.values import readings_of
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.records import Source
from tallyroom.engine.tables.sources import Sources
from tallyroom.models.interface import Model
from tallyroom.models.job import Job

KIND = "extraction"
"""The `Source.kind` of such a table."""
_LONGEST_QUESTION = _LONGEST_CORRECTION = 2000


class Extractions:
    """Any thread may call. `turn` lends the model; it is given back after each document, so that questions get in."""

    def __init__(
        self, folder: Path, sources: Sources, library: Library, turn: Callable[[Job], AbstractContextManager[Model]]
    ) -> None:
        self._store, self._sources, self._library, self._turn = Store(folder), sources, library, turn
        self._lock = threading.RLock()
        sources.refresh_with(KIND, self._refresh)

    def all(self) -> tuple[Plan, ...]:
        return tuple(plan for plan in self._store.plans() if self._source(plan.name))

    def find(self, name: str) -> Plan | None:
        return next((plan for plan in self.all() if plan.name.lower() == name.strip().lower()), None)

    def sheet(self, name: str) -> Sheet:
        """Its rows, each cell with its passage."""
        return self._sheet(self._plan(name))

    def waiting(self) -> tuple[str, ...]:
        """The names of those with documents that have yet to be read."""
        return tuple(source.name for source in self._sources.all() if source.kind == KIND and source.details["waiting"])

    def propose(self, question: str, job: Job, scope: Iterable[str] | None = None) -> Plan:
        """Columns for the person to adjust. Nothing is saved."""
        scope = None if scope is None else tuple(scope)
        documents = self._some_documents(scope)
        if len(question) > _LONGEST_QUESTION:
            raise ExtractionError(f"Say what you want to know in at most {_LONGEST_QUESTION:,} characters.")
        sample = () if question.strip() else self._library.passages(documents[0])
        with self._turn(job) as model:
            plan = propose(question.strip(), sample, model, job)
        return replace(plan, name=self._sources.unused_name(plan.name), scope=scope)

    def create(self, plan: Plan, job: Job) -> Plan:
        """Make its table, with the cells empty until `run` reads them."""
        plan = checked(plan)
        self._some_documents(plan.scope)
        with self._lock:
            if self._sources.unused_name(plan.name) != plan.name:
                raise ExtractionError(f"There is already a source named {shown(plan.name)}. Choose another name.")
            self._store.delete(plan.name)
            self._store.save(plan, None, {})
            self._place(plan, job)
        return plan

    def change(self, plan: Plan, job: Job, renamed: Mapping[str, str] | None = None) -> Plan:
        """Give the table of this name other columns or sources. `renamed` leads from old column names to new."""
        with self._lock:
            earlier = self._plan(plan.name)
            plan = checked(replace(plan, name=earlier.name))
            self._some_documents(plan.scope)
            self._store.save(plan, earlier, {old: " ".join(new.split()) for old, new in (renamed or {}).items()})
            self._place(plan, job)
        return plan

    def run(self, name: str, job: Job) -> Sheet:
        """Read the documents that wait. Each row is saved as it is read, and is the `partial` of the next report."""
        try:
            while (sheet := self.sheet(name)).waiting:
                waiting = [row.document for row in sheet.rows if not row.is_read]
                total, latest = len(sheet.rows), None
                for number, document in enumerate(waiting, total - len(waiting)):
                    job.report("Reading the documents", number / total, latest)
                    latest = self._read(name, document, job)
        finally:
            with self._lock:
                if plan := self.find(name):
                    self._place(plan, Job())  # also after a Stop
        return sheet

    def correct(self, name: str, document: Document, column: str, typed: str | None, job: Job) -> Sheet:
        """Set a cell, for good. An empty text empties it, and None brings back what was read."""
        with self._lock:
            plan = self._plan(name)
            field = next((field for field in plan.fields if field.name.lower() == column.lower()), None)
            if not field:
                names = listed([shown(field.name) for field in plan.fields], 12)
                raise ExtractionError(f"{shown(plan.name)} has no column {shown(column)} to correct. It has {names}.")
            if (document.source, document.file) not in {
                (d.source, d.file) for d in self._library.documents(plan.scope)
            }:
                raise ExtractionError(f"{shown(plan.name)} has no row for {shown(document.file)}.")
            self._store.correct(plan.name, document, field.name, typed and _fitting(" ".join(typed.split()), field))
            return self._place(plan, job)

    def sync(self, job: Job) -> None:
        """Follow the sources, with no model."""
        with self._lock:
            placed = self._store.plans(placed=True)
            for plan in self._store.plans():
                if not self._source(plan.name) and plan in placed:
                    self._store.delete(plan.name)
                    continue
                if plan.scope is not None:
                    left = tuple(source.name for source in self._sources.all() if source.name in plan.scope)
                    if set(left) != set(plan.scope):
                        self._store.save(plan := replace(plan, scope=left), None, {})
                self._place(plan, job)

    def _read(self, name: str, document: Document, job: Job) -> Sheet | None:
        plan, place = self._plan(name), (document.source, document.file)
        stored = self._store.cells(plan.name, place).get(place, {})
        unread = [field for field in plan.fields if stored.get(field.name, Stored()).document != document.id]
        with self._turn(job) as model:
            # Fetched in the turn: a removal wipes the model's memory, and its text must not get there afterwards.
            if self._sources.document(*place) != document:
                return None
            passages = self._library.passages(document)
            # All columns are read again with a new one: a cell is checked against the others in its row.
            statements = read_row(plan.fields, passages, model, _Quiet(job)) if unread else []
        with self._lock:
            # Either may have gone or changed meanwhile.
            if self.find(name) != plan or self._sources.document(*place) != document:
                return None
            read = {field.name: said for field, said in zip(plan.fields, statements, strict=False) if field in unread}
            self._store.record(plan.name, document, read)
            return Sheet(plan, [document], self._store.cells(plan.name, place))

    def _place(self, plan: Plan, job: Job) -> Sheet:
        """Bring its table in line with the store and the documents."""
        self._store.keep_only(plan.name, self._library.documents(plan.scope))
        sheet = self._sheet(plan)
        content = (plan.fields, sheet.doubts, [(r.document.file, [c.text for c in r.cells]) for r in sheet.rows])
        details: dict[str, object] = {
            "waiting": sheet.waiting,
            "content": hashlib.sha256(ascii(content).encode()).hexdigest(),
        }
        if not (source := self._source(plan.name)) or source.details != details:
            self._sources.put(plan.name, KIND, partial(sheet.build, details=details), job)
        self._store.mark_placed(plan.name)
        return sheet

    def _sheet(self, plan: Plan) -> Sheet:
        return Sheet(plan, self._library.documents(plan.scope), self._store.cells(plan.name))

    def _refresh(self, source: Source, job: Job) -> Source:
        # Without its digest the table is built again, which mends a damaged copy.
        self._sources.set_details(source.name, {"waiting": source.details["waiting"]})
        self.run(source.name, job)
        return self._source(source.name) or source

    def _source(self, name: str) -> Source | None:
        return next((source for source in self._sources.all() if (source.name, source.kind) == (name, KIND)), None)

    def _plan(self, name: str) -> Plan:
        if not (plan := self.find(name)):
            raise ExtractionError(f"No table named {shown(name)} was made from documents.")
        return plan

    def _some_documents(self, scope: tuple[str, ...] | None) -> tuple[Document, ...]:
        for name in scope or ():
            if not self._library.documents([name]):
                raise ExtractionError(f"There is no source {shown(name)} with documents.")
        if not (documents := self._library.documents(scope)):
            raise ExtractionError("There are no documents to read. Add some first.")
        return documents


class _Quiet(Job):
    """Stops with its job, and keeps the model's stages from hiding how many documents are done."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job

    @property
    def stopped(self) -> bool:
        return self._job.stopped


def _fitting(typed: str, field: Field) -> str:
    readings = readings_of(typed, field) if len(typed) <= _LONGEST_CORRECTION else {}
    if not typed or (readings and (field.type != "date" or len(set(readings.values())) == 1)):
        return typed
    wanted = {
        "number": "one number, such as 1,250.50",
        "date": "a date, such as 2024-03-31",
        "yes/no": "yes or no",
        "text": f"one of {listed(list(field.choices), 12)}" if field.choices else "a shorter text",
    }
    raise ExtractionError(f"{shown(typed)} does not fit {shown(field.name)}. Type {wanted[field.type]}.")
