"""Conversations, settings and what the person has taught, in one SQLite file."""

import json
import sqlite3
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tallyroom.engine.answer import Answer
from tallyroom.engine.knowledge import ColumnNote, Example, Knowledge, Term
from tallyroom.engine.store.codec import dump_answer, load_answer
from tallyroom.engine.store.folder import WorkspaceError
from tallyroom.engine.store.migrations import migrate

_CONVERSATIONS = """
    SELECT c.id,
           coalesce(c.title,
                    (SELECT question FROM answers WHERE conversation = c.id AND question != '' ORDER BY id), ''),
           coalesce((SELECT saved FROM answers WHERE conversation = c.id ORDER BY id DESC), c.started) AS updated
    FROM conversations c
"""
_MADE_FROM_SOURCES = ("answers", "examples", "pins", "prompts")


@dataclass(frozen=True)
class Conversation:
    id: int
    title: str
    """The name that it was given, or else its first question."""
    updated: datetime


class Records:
    """Any thread may call it. Every call is one transaction."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        self._knowledge: Knowledge | None = None
        with self._explaining_failures():
            self._connection = sqlite3.connect(path, check_same_thread=False)
            try:
                # Deleted text is overwritten. The default journal is kept because a write-ahead log would retain it.
                self._connection.executescript(
                    "PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY"
                )
                migrate(self._connection)
                with suppress(WorkspaceError):  # a full disk must not keep the workspace shut
                    self.execute(
                        "DELETE FROM conversations WHERE title IS NULL AND id NOT IN (SELECT conversation FROM answers)"
                    )
            except BaseException:
                self._connection.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def setting(self, name: str, default: Any = None) -> Any:
        rows = self.execute("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else default

    def set_setting(self, name: str, value: Any) -> None:
        self.execute("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def new_conversation(self, title: str | None) -> Conversation:
        rows = self.execute("INSERT INTO conversations (title, started) VALUES (?, ?) RETURNING id", title, _now())
        return self.conversation(rows[0][0])

    def conversation(self, conversation: int) -> Conversation:
        rows = self.execute(f"{_CONVERSATIONS} WHERE c.id = ?", conversation)
        if not rows:
            raise WorkspaceError(f"There is no conversation {conversation} in this workspace. Start a new one.")
        return _conversation(*rows[0])

    def conversations(self) -> tuple[Conversation, ...]:
        return tuple(_conversation(*row) for row in self.execute(f"{_CONVERSATIONS} ORDER BY updated DESC, id DESC"))

    def search_conversations(self, text: str) -> tuple[Conversation, ...]:
        """Those with the text in their title, a question or the words of an answer."""
        said = "SELECT conversation, question, json_extract(body, '$.text') FROM answers"
        key = text.strip().casefold()
        found = {row[0] for row in self.execute(said) if key in f"{row[1]}\n{row[2]}".casefold()}
        return tuple(each for each in self.conversations() if each.id in found or key in each.title.casefold())

    def rename_conversation(self, conversation: int, title: str | None) -> None:
        self.execute("UPDATE conversations SET title = ? WHERE id = ?", title, conversation)

    def delete_conversation(self, conversation: int) -> None:
        self.erase(("DELETE FROM conversations WHERE id = ?", conversation))

    def save_answer(self, conversation: int, answer: Answer, sources: Collection[str]) -> Answer:
        rows = self.execute(
            "INSERT INTO answers (conversation, saved, kind, question, sources, body) VALUES (?, ?, ?, ?, ?, ?) "
            "RETURNING id",
            *(conversation, _now(), answer.kind, answer.question, names_json(sources), dump_answer(answer)),
        )
        return replace(answer, id=rows[0][0])

    def replace_answer(self, answer: Answer) -> None:
        self.execute("UPDATE answers SET body = ? WHERE id = ?", dump_answer(answer), answer.id)

    def save_prompts(self, answer: Answer, prompts: Sequence[str], sources: Collection[str]) -> None:
        texts = json.dumps(prompts, ensure_ascii=False)
        self.execute("INSERT INTO prompts VALUES (?, ?, ?)", answer.id, names_json(sources), texts)

    def prompts(self, answer: Answer) -> tuple[str, ...]:
        rows = self.execute("SELECT texts FROM prompts WHERE answer = ?", answer.id)
        return tuple(json.loads(rows[0][0])) if rows else ()

    def answers(self, conversation: int, last: int | None = None, before: int | None = None) -> tuple[Answer, ...]:
        rows = self.execute(
            "SELECT body, id FROM answers WHERE conversation = ? AND id < coalesce(?, id + 1) "
            "ORDER BY id DESC LIMIT coalesce(?, -1)",
            *(conversation, before, last),
        )
        return tuple(load_answer(*row) for row in reversed(rows))

    def answer_to_follow(self, conversation: int, before: int | None = None) -> Answer | None:
        """The last answer that a follow-up could change. A failure or a definition in between is passed over."""
        rows = self.execute(
            "SELECT body, id FROM answers WHERE conversation = ? AND id < coalesce(?, id + 1) "
            "AND kind IN ('table', 'statistics', 'documents', 'clarify') ORDER BY id DESC LIMIT 1",
            *(conversation, before),
        )
        return load_answer(*rows[0]) if rows else None

    def conversation_of(self, answer: Answer) -> int | None:
        rows = self.execute("SELECT conversation FROM answers WHERE id = ?", answer.id)
        return rows[0][0] if rows else None

    def knowledge(self) -> Knowledge:
        """The same object until something in it changes."""
        with self._lock:
            if self._knowledge is None:
                terms = self.execute("SELECT name, meaning FROM terms ORDER BY key")
                notes = self.execute("SELECT table_name, column_name, description, synonyms FROM column_notes")
                examples = self.execute("SELECT question, sql, asked_on, id FROM examples ORDER BY id")
                self._knowledge = Knowledge(
                    tuple(Term(*row) for row in terms),
                    tuple(ColumnNote(t, c, text, tuple(json.loads(names))) for t, c, text, names in sorted(notes)),
                    tuple(Example(*row) for row in examples),
                )
            return self._knowledge

    def save_term(self, term: Term) -> None:
        self._learn("REPLACE INTO terms VALUES (?, ?, ?)", _key(term.name), term.name, term.meaning)

    def delete_term(self, name: str) -> None:
        self.erase(("DELETE FROM terms WHERE key = ?", _key(name)))

    def save_column_note(self, note: ColumnNote, source: str) -> None:
        if note.description or note.synonyms:
            row = (note.table, note.column, source, note.description, json.dumps(note.synonyms, ensure_ascii=False))
            self._learn("REPLACE INTO column_notes VALUES (?, ?, ?, ?, ?)", *row)
        else:
            self.erase(("DELETE FROM column_notes WHERE table_name = ? AND column_name = ?", note.table, note.column))

    def save_example(self, example: Example, sources: Collection[str]) -> Example:
        """It takes the place of any example with the same id or the same question."""
        rows = self._learn(
            "REPLACE INTO examples VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
            *(example.id, _key(example.question), example.question, example.sql, example.asked_on, names_json(sources)),
        )
        return replace(example, id=rows[0][0])

    def delete_example(self, example: int) -> None:
        self.erase(("DELETE FROM examples WHERE id = ?", example))

    def sources(self) -> set[str]:
        """Those that anything here came from."""
        lists = " UNION ".join(f"SELECT value FROM {kind}, json_each(sources)" for kind in _MADE_FROM_SOURCES)
        return {name for (name,) in self.execute(f"{lists} UNION SELECT source FROM column_notes")}

    def forget_source(self, source: str) -> None:
        """Delete the answers, pins, examples and column notes that came from it, and the prompts that could name it."""
        made_from_it = "? IN (SELECT value FROM json_each(sources))"
        self.erase(
            *((f"DELETE FROM {kind} WHERE {made_from_it}", source) for kind in _MADE_FROM_SOURCES),
            ("DELETE FROM column_notes WHERE source = ?", source),
        )

    def execute(self, sql: str, *values: object) -> list[Any]:
        with self._lock, self._explaining_failures(), self._connection:
            return self._connection.execute(sql, values).fetchall()

    def _learn(self, sql: str, *values: object) -> list[Any]:
        with self._lock:
            self._knowledge = None
            return self.execute(sql, *values)

    def erase(self, *statements: tuple[Any, ...]) -> None:
        with self._lock, self._explaining_failures():
            self._knowledge = None
            changes = self._connection.total_changes
            with self._connection:
                for sql, *values in statements:
                    self._connection.execute(sql, values)
            if self._connection.total_changes != changes:
                self.compact()

    def compact(self) -> None:
        """secure_delete misses the copies that page splits leave behind; rewriting the file does not."""
        self.execute("VACUUM")

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorname", ""):
                case "SQLITE_FULL":
                    message = f"The disk is full, so {self._path} can't be written. Make room and try again."
                case "SQLITE_CORRUPT" | "SQLITE_NOTADB":
                    message = (
                        f"{self._path}, which holds the conversations, dashboards and glossary, is damaged. "
                        "Restore it from a backup, or move it away to go on with the sources alone."
                    )
                case _:
                    message = f"Can't use the workspace's file {self._path}: {error}"
            raise WorkspaceError(message, repr(error)) from error


def _conversation(conversation: int, title: str, updated: str) -> Conversation:
    return Conversation(conversation, title, datetime.fromisoformat(updated))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _key(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip("?？.。")


def names_json(sources: Collection[str]) -> str:
    return json.dumps(sorted(sources), ensure_ascii=False)
