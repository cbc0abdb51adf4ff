"""The reply to a question, as frozen data."""

from dataclasses import dataclass
from typing import Any, Literal

from tallyroom.engine.chart import Chart

__all__ = ["Answer", "Chart", "Choice", "Citation", "Kind", "Route", "Row"]

Kind = Literal["table", "statistics", "documents", "chat", "clarify", "declined", "error"]
Route = Literal[
    "table", "statistics", "chart", "documents", "both", "workspace", "chat", "report", "change", "extraction"
]
Row = tuple[Any, ...]


@dataclass(frozen=True)
class Citation:
    source: str
    """The file's name, with its path below the folder that was added; or the address of a tool's result."""
    page: int | None
    quote: str
    """The passage, as the document has it."""
    marked: tuple[str, ...] = ()
    """The parts of the passage that the answer rests on."""
    origin: str = ""
    """The name of the workspace's source that holds the file; empty for a tool's result."""
    heading: str = ""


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
    citations: tuple[Citation, ...] = ()
    """Best first."""
    route: Route | None = None
    """Which way the question was taken."""
    other_routes: tuple[Route, ...] = ()
    """The other ways that it could be taken in this workspace, likeliest first."""
    title: str = ""
    """The heading of a report, or of a part."""
    parts: tuple["Answer", ...] = ()
    """The steps of a plan, the answers to several questions in one message, or the sections of a report."""
    call: str = ""
    """The tool and its arguments as JSON, by which it runs again on the rows of `sql` with no model."""
    code: str = ""
    """Python that the model wrote and the sandbox ran."""
    change: str = ""
    """A change to the data that is proposed and not made, as JSON. `rows` shows what it would do."""
    as_of: str = ""
    """For data from a database server: "live", or the ISO time at which it was copied."""
