"""The stored format, as numbered steps. A released step is never edited: a change is a new step at the end."""

import sqlite3

from tallyroom.engine.store.folder import WorkspaceError

# "Taly", which tells our file from any other SQLite file of the same name.
_APPLICATION_ID = 0x54616C79

MIGRATIONS = {
    1: """
        CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE conversations (id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT, started TEXT NOT NULL);
        CREATE TABLE answers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
            saved TEXT NOT NULL,
            kind TEXT NOT NULL,
            question TEXT NOT NULL,
            sources TEXT NOT NULL,
            body TEXT NOT NULL
        );
        CREATE INDEX answers_by_conversation ON answers (conversation, id);
        CREATE TABLE terms (key TEXT PRIMARY KEY, name TEXT NOT NULL, meaning TEXT NOT NULL);
        CREATE TABLE column_notes (
            table_name TEXT NOT NULL,
            column_name TEXT NOT NULL,
            source TEXT NOT NULL,
            description TEXT NOT NULL,
            synonyms TEXT NOT NULL,
            PRIMARY KEY (table_name, column_name)
        );
        CREATE TABLE examples (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            question TEXT NOT NULL,
            sql TEXT NOT NULL,
            asked_on TEXT NOT NULL,
            sources TEXT NOT NULL
        );
    """,
    2: """
        CREATE TABLE dashboards (id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL);
        CREATE TABLE pins (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            dashboard INTEGER NOT NULL REFERENCES dashboards ON DELETE CASCADE,
            place INTEGER NOT NULL,
            wide INTEGER NOT NULL DEFAULT 0,
            sources TEXT NOT NULL,
            body TEXT NOT NULL
        );
        CREATE TABLE prompts (
            answer INTEGER PRIMARY KEY REFERENCES answers ON DELETE CASCADE,
            sources TEXT NOT NULL,
            texts TEXT NOT NULL
        );
    """,
}


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the file up to the newest format. Each step happens whole or not at all."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise WorkspaceError("This folder has a workspace.sqlite that Tallyroom did not make. Choose another folder.")
    newest = max(MIGRATIONS)
    if version > newest:
        raise WorkspaceError(
            f"This workspace was saved by a newer Tallyroom (format {version}; this one reads up to {newest}). "
            "Update Tallyroom to open it. Nothing was changed."
        )
    for step in range(version + 1, newest + 1):
        stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {step}"
        connection.executescript(f"BEGIN; {MIGRATIONS[step]}; {stamp}; COMMIT")
