"""What an import did and what the person chose, as plain data."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from tallyroom.engine.documents.document import Document
from tallyroom.engine.tables.catalog import Link, Table
from tallyroom.models.errors import TallyroomError

Kind = Literal["text", "number", "date"]
Test = Literal["in", "not in", "contains", "blank", "not blank", "<", "<=", ">", ">="]
KINDS: tuple[Kind, ...] = ("text", "number", "date")

READINGS = {
    "day-first": "Day first: 01/02/2024 is 1 February",
    "month-first": "Month first: 01/02/2024 is 2 January",
    "year-first": "Year first: 01/02/03 is 3 February 2001",
    "decimal-point": "Decimal point: 1,234 is 1234, and 1.234 is a little over 1",
    "decimal-comma": "Decimal comma: 1.234 is 1234, and 1,234 is a little over 1",
    "excel-1900": "Excel day numbers, counted from 1900",
    "excel-1904": "Excel day numbers, counted from 1904",
    "merge-spellings": "Treat spellings that differ only in case, width or a final stop as one",
    "keep-spellings": "Keep every spelling apart",
}
"""Every value that `Sources.set_reading` takes, with its label."""

ENCODINGS = ("utf-8", "utf-16", "gb18030", "big5", "cp1252", "cp1250", "cp1251", "cp932", "cp949")
"""The encodings to offer. `Sources.set_encoding` takes any that Python knows."""


class SourceError(TallyroomError):
    """A source could not be read or changed. The workspace is as it was."""


@dataclass(frozen=True)
class Question:
    """A column that can be read in two ways. It is read as `assumed` until `Sources.set_reading` settles it."""

    table: str
    column: str
    text: str
    options: tuple[str, ...]
    """Keys of READINGS."""
    assumed: str


@dataclass(frozen=True)
class Source:
    name: str
    path: Path | None
    """None for pasted cells, and for a source that was stored by `Sources.put`."""
    tables: tuple[Table, ...] = ()
    notes: tuple[str, ...] = ()
    """Everything that the import did, in plain words. It includes the notes of each table."""
    questions: tuple[Question, ...] = ()
    encoding: str = ""
    """Empty unless it was read from text."""
    documents: tuple[Document, ...] = ()
    problems: tuple[str, ...] = ()
    """A sentence for each file of a folder that could not be read. They are among the notes too."""
    kind: str = "files"
    """Or the kind that was given to `Sources.put`."""
    details: dict[str, Any] = field(default_factory=dict, hash=False)
    """What the caller of `Sources.put` keeps with it."""


@dataclass(frozen=True)
class Built:
    """What the caller of `Sources.put` has written to a DuckDB file."""

    tables: tuple[Table, ...]
    """Each needs only the `name` that it has in the file. A column that is listed keeps its unit, its doubt, the role
    "identifier" and being hidden."""
    links: tuple[Link, ...] = ()
    """Declared links, by the tables' names in the file."""
    notes: tuple[str, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)
    """Anything that JSON can hold. Never a password."""
    profiled: bool = False
    """The tables' columns and row counts are complete, and are taken as they are."""
    find_links: bool = True
    """Whether to look for links beyond the declared ones. No column's type is changed for one."""


@dataclass(frozen=True)
class Condition:
    column: str
    test: Test
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Change:
    """A change to the workspace's copy of a table. It is a rule, and is applied again after each refresh."""

    table: str
    column: str
    """The column to set; empty to delete the rows."""
    value: str | None
    conditions: tuple[Condition, ...]
    text: str
    """What it does, in the language in which it was asked for."""
    id: str = ""
    rows: int = 0
    """How many rows it changed when it was last applied."""
    made_at: str = ""
    problem: str = ""
    """Why it could not be applied at the last refresh."""


@dataclass(frozen=True)
class AsideRow:
    """A row of the file that is not a row of the table."""

    row: int
    """Counted from 1, as a spreadsheet shows it."""
    reason: str
    """One of: title, note, total, heading, repeated header."""
    cells: tuple[str, ...]
    file: str = ""
    """Set where several files make one table."""


@dataclass(frozen=True)
class OddCell:
    """A cell that does not fit its column. The column has no value there; "<column> (as typed)" has the text."""

    row: int
    column: str
    text: str
    file: str = ""


@dataclass
class ColumnChoice:
    kind: Kind | None = None
    reading: str | None = None
    hidden: bool | None = None


@dataclass
class TableChoice:
    keep_rows: bool = False
    columns: dict[str, ColumnChoice] = field(default_factory=dict)


@dataclass
class Choices:
    """The person's corrections to one source. They outlive a refresh."""

    encoding: str | None = None
    headers: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The first header row and the number of header rows, by the place (file and sheet) of a table."""
    tables: dict[str, TableChoice] = field(default_factory=dict)
    """By `Table.stored_as`."""


@dataclass(frozen=True)
class Report:
    """How one table was read, beyond what the catalogue says."""

    places: tuple[str, ...] = ()
    top: tuple[tuple[str, ...], ...] = ()
    top_row: int = 1
    header_rows: tuple[int, ...] = ()
    set_aside: tuple[AsideRow, ...] = ()
    odd_cells: tuple[OddCell, ...] = ()
    questions: tuple[Question, ...] = ()
    readings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Preview:
    """All that the import preview shows for one table."""

    table: Table
    rows: tuple[tuple[str | None, ...], ...]
    """The first rows as imported, each value as text."""
    top: tuple[tuple[str, ...], ...]
    """The first rows as the file has them, to choose a header from. Empty where the format fixes the header."""
    top_row: int
    """The number of the first row of `top`, counted from 1."""
    header_rows: tuple[int, ...]
    set_aside: tuple[AsideRow, ...]
    """At most 5,000. The notes give the full count."""
    odd_cells: tuple[OddCell, ...]
    """At most 200 a column. The notes give the full count."""
    questions: tuple[Question, ...]
    readings: dict[str, str]
    """The key of READINGS in force, for each column that has one."""
    choice: TableChoice
    """What the person has chosen so far."""
