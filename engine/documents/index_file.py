"""The SQLite file that holds passages, their terms and their vectors. All of it can be made again from the sources."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tallyroom.engine.documents.document import BlockKind
from tallyroom.engine.documents.passages import Passage
from tallyroom.models.embedder import Vectors

_FORMAT = 3
"""Raise it when passages are cut or terms are made in another way, and every index is built anew."""

# Ids are never used twice, so a vector that was being made for a removed passage finds no other to attach to.
_TABLES = f"""
    BEGIN;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE documents (id TEXT PRIMARY KEY);
    CREATE TABLE passages (
        id INTEGER PRIMARY KEY AUTOINCREMENT, document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
        terms BLOB NOT NULL, page INTEGER, heading TEXT NOT NULL, text TEXT NOT NULL, kind TEXT NOT NULL
    );
    CREATE INDEX passages_by_document ON passages (document);
    CREATE TABLE vectors (
        passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE, windows INTEGER NOT NULL, data BLOB NOT NULL
    );
    PRAGMA user_version = {_FORMAT};
    COMMIT;
"""
_AT_ONCE = 900
Stored = tuple[str, int | None, str, str, BlockKind]
"""A passage's fields, with its document's id first."""


class IndexFile:
    """One call at a time. It raises sqlite3.Error if the file is damaged, or is of another format."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self._connection = sqlite3.connect(path, check_same_thread=False)
        try:
            # Deleted text is overwritten. The default journal is kept because a write-ahead log would retain it.
            self._connection.executescript(
                "PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY"
            )
            if self._rows("PRAGMA user_version") != [(_FORMAT,)]:
                self._connection.executescript(_TABLES)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def setting(self, name: str) -> str | None:
        return next((value for (value,) in self._rows("SELECT value FROM settings WHERE name = ?", name)), None)

    def set_setting(self, name: str, value: str) -> None:
        with self._connection:
            self._rows("REPLACE INTO settings VALUES (?, ?)", name, value)

    def documents(self) -> set[str]:
        return {document for (document,) in self._rows("SELECT id FROM documents")}

    def add(self, documents: Iterable[tuple[str, Sequence[tuple[Passage, bytes]]]]) -> None:
        """Each document with its passages and their packed terms, all or none."""
        with self._connection:
            for document, passages in documents:
                self._rows("INSERT INTO documents VALUES (?)", document)
                self._connection.executemany(
                    "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                    [(document, terms, p.page, p.heading, p.text, p.kind) for p, terms in passages],
                )

    def remove(self, documents: Collection[str]) -> None:
        with self._connection:
            self._connection.executemany("DELETE FROM documents WHERE id = ?", [(each,) for each in documents])
        # Moving rows between pages leaves copies in their unused middles, which secure_delete doesn't reach.
        self._connection.execute("VACUUM")

    def terms(self) -> list[tuple[int, str, bytes]]:
        """Each passage's id, document and packed terms."""
        return self._rows("SELECT id, document, terms FROM passages ORDER BY id")

    def ids_in(self, document: str) -> list[int]:
        return [each for (each,) in self._rows("SELECT id FROM passages WHERE document = ? ORDER BY id", document)]

    def passages(self, ids: Sequence[int]) -> dict[int, Stored]:
        rows = self._among("SELECT id, document, page, heading, text, kind FROM passages WHERE id", ids)
        return {row[0]: row[1:] for row in rows}

    def embedded(self) -> list[int]:
        return [passage for (passage,) in self._rows("SELECT passage FROM vectors")]

    def vectors(self, ids: Sequence[int]) -> Iterator[tuple[int, Vectors]]:
        for passage, windows, data in self._among("SELECT passage, windows, data FROM vectors WHERE passage", ids):
            yield passage, np.frombuffer(data, dtype="<f2").astype(np.float32).reshape(windows, -1)

    def add_vectors(self, vectors: Iterable[tuple[int, Vectors]]) -> None:
        with self._connection:
            self._connection.executemany(
                "INSERT OR IGNORE INTO vectors SELECT id, ?, ? FROM passages WHERE id = ?",
                [(len(rows), rows.astype("<f2").tobytes(), passage) for passage, rows in vectors],
            )

    def drop_vectors(self) -> None:
        with self._connection:
            self._rows("DELETE FROM vectors")

    def _among(self, select: str, ids: Sequence[int]) -> Iterator[Any]:
        for start in range(0, len(ids), _AT_ONCE):
            some = ids[start : start + _AT_ONCE]
            yield from self._rows(f"{select} IN ({','.join('?' * len(some))})", *some)

    def _rows(self, sql: str, *values: object) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()
