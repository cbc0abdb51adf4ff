"""What the person has taught the workspace, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    """A glossary entry: "profit" means "revenue minus cost"."""

    name: str
    meaning: str


@dataclass(frozen=True)
class ColumnNote:
    table: str
    column: str
    description: str = ""
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Example:
    """An approved or corrected answer."""

    question: str
    sql: str
    asked_on: str
    """The ISO date from which the question's relative periods were counted."""
    id: int | None = None


@dataclass(frozen=True)
class Knowledge:
    terms: tuple[Term, ...] = ()
    column_notes: tuple[ColumnNote, ...] = ()
    examples: tuple[Example, ...] = ()
