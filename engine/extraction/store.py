"""Keeps plans, what was read and the person's corrections, in one SQLite file."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any, NamedTuple

from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.document import Document
from tallyroom.engine.extraction.plan import ExtractionError, Field, Plan, Statement

_SCHEMA = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS plans (name TEXT PRIMARY KEY, fields TEXT, scope TEXT, is_placed INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS cells (
    plan TEXT, source TEXT, file TEXT, field TEXT, document TEXT, statement TEXT, correction TEXT,
    PRIMARY KEY (plan, source, file, field)
) WITHOUT ROWID;
"""
Place = tuple[str, str]
"""A document's source and file. They stay the same when its text changes."""


class Stored(NamedTuple):
    document: str | None = None
    """The id of the document as it was read; None if the cell has not been read."""
    statement: Statement | None = None
    correction: str | None = None


class Store:
    """Any thread may call."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "extractions.sqlite"

    def plans(self, *, placed: bool = False) -> list[Plan]:
        """With `placed`, only those that have had their table among the sources."""
        if not self._path.exists():
            return []
        with self._changing() as db:
            rows = db.execute("SELECT name, fields, scope FROM plans WHERE is_placed >= ? ORDER BY rowid", (placed,))
            return [_plan(name, json.loads(fields), json.loads(scope)) for name, fields, scope in rows]

    def save(self, plan: Plan, earlier: Plan | None, renamed: Mapping[str, str]) -> None:
        """A column whose meaning has changed is read again. Its corrections stay."""
        now = {field.name: field for field in plan.fields}
        with self._changing() as db:
            for old in earlier.fields if earlier else ():
                where = (plan.name, old.name)
                new = now.get(renamed.get(old.name, "" if old.name in renamed.values() else old.name))
                if not new:
                    db.execute("DELETE FROM cells WHERE plan = ? AND field = ?", where)
                elif new != old:
                    # The mark keeps two columns apart while they swap names.
                    db.execute(
                        "UPDATE cells SET field = ?, document = NULL, statement = NULL WHERE plan = ? AND field = ?",
                        (f"\n{new.name}", *where),
                    )
            db.execute("UPDATE cells SET field = substr(field, 2) WHERE substr(field, 1, 1) = char(10)")
            db.execute(
                "INSERT INTO plans (name, fields, scope) VALUES (?, ?, ?) "
                "ON CONFLICT DO UPDATE SET fields = excluded.fields, scope = excluded.scope",
                (plan.name, json.dumps([astuple(field) for field in plan.fields]), json.dumps(plan.scope)),
            )

    def mark_placed(self, name: str) -> None:
        with self._changing() as db:
            db.execute("UPDATE plans SET is_placed = 1 WHERE name = ? AND NOT is_placed", (name,))

    def delete(self, name: str) -> None:
        with self._changing() as db:
            db.execute("DELETE FROM cells WHERE plan = ?", (name,))
            db.execute("DELETE FROM plans WHERE name = ?", (name,))
        self._compact()

    def cells(self, name: str, place: Place | None = None) -> dict[Place, dict[str, Stored]]:
        found: dict[Place, dict[str, Stored]] = {}
        with self._changing() as db:
            for source, file, field, document, statement, correction in db.execute(
                "SELECT source, file, field, document, statement, correction FROM cells WHERE plan = ?"
                + (" AND source = ? AND file = ?" if place else ""),
                (name, *(place or ())),
            ):
                found.setdefault((source, file), {})[field] = Stored(document, _statement(statement), correction)
        return found

    def record(self, name: str, document: Document, statements: Mapping[str, Statement | None]) -> None:
        with self._changing() as db:
            db.executemany(
                "INSERT INTO cells (plan, source, file, field, document, statement) VALUES (?, ?, ?, ?, ?, ?) "
                "ON CONFLICT DO UPDATE SET document = excluded.document, statement = excluded.statement",
                [
                    (name, document.source, document.file, field, document.id, said and json.dumps(asdict(said)))
                    for field, said in statements.items()
                ],
            )

    def correct(self, name: str, document: Document, field: str, typed: str | None) -> None:
        with self._changing() as db:
            db.execute(
                "INSERT INTO cells (plan, source, file, field, correction) VALUES (?, ?, ?, ?, ?) "
                "ON CONFLICT DO UPDATE SET correction = excluded.correction",
                (name, document.source, document.file, field, typed),
            )

    def keep_only(self, name: str, documents: Collection[Document]) -> None:
        """Drop the rows of other documents, and what was read from a text that has changed since."""
        ids = {(document.source, document.file): document.id for document in documents}
        of_row = "WHERE plan = ? AND source = ? AND file = ?"
        with self._changing() as db:
            read = db.execute("SELECT DISTINCT source, file, document FROM cells WHERE plan = ?", (name,)).fetchall()
            for source, file, document in read:
                if (source, file) not in ids:
                    db.execute(f"DELETE FROM cells {of_row}", (name, source, file))
                elif document not in (None, ids[source, file]):
                    db.execute(
                        f"UPDATE cells SET document = NULL, statement = NULL {of_row} AND document = ?",
                        (name, source, file, document),
                    )
            has_dropped = db.total_changes > 0
        if has_dropped:
            self._compact()

    def _compact(self) -> None:
        """Secure deletion does not reach the copies that SQLite leaves when it moves rows between pages."""
        with self._changing() as db:
            db.executescript("PRAGMA temp_store = MEMORY; VACUUM")

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=30)) as db, db:
                db.executescript(_SCHEMA)
                yield db
        except (OSError, sqlite3.Error) as error:
            message = f"Can't use {self._path}, which holds the tables made from documents: {error}."
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                message += " Restore it from a backup, or move it away to keep those tables as they are now."
            raise ExtractionError(message, repr(error)) from error


def _plan(name: str, fields: list[list[Any]], scope: list[str] | None) -> Plan:
    columns = tuple(Field(title, description, type_, tuple(choices)) for title, description, type_, choices in fields)
    return Plan(name, columns, None if scope is None else tuple(scope))


def _statement(stored: str | None) -> Statement | None:
    if not stored:
        return None
    said = json.loads(stored)
    return Statement(said["written"], Citation(**said["citation"] | {"marked": tuple(said["citation"]["marked"])}))
