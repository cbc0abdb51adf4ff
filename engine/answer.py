"""The reply to a question, as frozen data."""

from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["table", "statistics", "documents", "chat", "clarify", "declined", "error"]
Row = tuple[Any, ...]


@dataclass(frozen=True)
class Chart:
    """Which of the answer's columns to draw, and how."""

    kind: Literal["bar", "line", "pie", "scatter"]
    x: int
    y: tuple[int, ...]


@dataclass(frozen=True)
class Choice:
    """Another reading of the question. `Workspace.choose` runs it, with no model call."""

    label: str
    sql: str
    question: str = ""
    """The question that this query answers, where that is not the one that was asked."""


@dataclass(frozen=True)
class Answer:
    kind: Kind
    text: str
    """The answer in words, built by code."""
    question: str = ""
    confident: bool = False
    confidence: float | None = None
    """The estimated chance that the query is the one meant; None where no model wrote one."""
    reading: str = ""
    """What was computed, in plain words."""
    notes: tuple[str, ...] = ()
    """Repairs that changed the query's meaning, and anything else that the person should know."""
    sql: str | None = None
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    truncated: bool = False
    chart: Chart | None = None
    choices: tuple[Choice, ...] = ()
    resolved_question: str = ""
    """The question as it would have to be asked with no conversation before it."""
    details: str = ""
    """The technical side of an error."""
    id: int | None = None
    """Set once the answer is saved in a conversation."""
    units: tuple[str, ...] = ()
    """Each column's unit, such as $ or kg, or "" where it has none. A column in % holds fractions."""
    asked_on: str = ""
    """The ISO date from which the question's relative periods were counted."""
