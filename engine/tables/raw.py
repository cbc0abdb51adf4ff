"""A table as a reader hands it over: named columns of text, not yet typed."""

import csv
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from tallyroom.engine.tables.cells import as_name
from tallyroom.engine.tables.database import Database
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.quoting import literal, shown
from tallyroom.engine.tables.records import AsideRow, Choices, SourceError
from tallyroom.models.job import Job

MOST_COLUMNS = 5_000
LONGEST_ROW = 16_000_000
_SAMPLED_CELLS = 40_000
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class ForeignKey:
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]
    """Empty for the parent's primary key."""


@dataclass
class Rows:
    relation: str
    """SQL for the rows, in columns named c0, c1 and so on."""
    sample: Sequence[Sequence[str]]
    complete: bool
    """The sample is every row."""
    numbers: Sequence[int] = range(1, 2**62)
    """The row of the file that each came from."""
    skip_first: int = 0
    skip_last: int = 0
    """How many rows of the relation, at each end, are titles, header and notes."""


@dataclass
class RawTable:
    name: str
    """Of the sheet or the database's table; empty where the file has no names for its tables."""
    columns: list[str]
    rows: Rows
    file: str = ""
    place: str = ""
    types: dict[int, str] = field(default_factory=dict)
    """Of the columns that come typed. All others are text."""
    empty_types: dict[int, str] = field(default_factory=dict)
    """The declared type of a column, for when it has no values."""
    units: dict[int, str] = field(default_factory=dict)
    unnamed: frozenset[int] = frozenset()
    from_database: bool = False
    laid_out: bool = False
    """Arranged by a person, so it may have totals among its rows or periods as its columns."""
    delimiter: str = ""
    encoding: str = ""
    primary_key: tuple[str, ...] = ()
    foreign_keys: tuple[ForeignKey, ...] = ()
    top: tuple[tuple[str, ...], ...] = ()
    top_row: int = 1
    header_rows: tuple[int, ...] = ()
    set_aside: list[AsideRow] = field(default_factory=list)
    """Where the length of the table is not known yet, row -2 is the second after its last."""
    notes: list[str] = field(default_factory=list)
    found_in: tuple[str, int | None] | None = None
    """The document that it stands in, and the page."""


@dataclass
class Reading:
    """What a reader works with."""

    database: Database
    scratch: Path
    choices: Choices
    job: Job
    care: int = 0
    """Raised when DuckDB refuses a large text file: 1 allows line breaks in cells, 2 has Python rewrite it first."""
    file: str = ""
    """Its path inside the folder; empty when the source is one file."""
    keep_rows: frozenset[str] = frozenset()
    """The places whose rows the person wants as they are."""
    notes: list[str] = field(default_factory=list)
    records_numbered: int = 0
    """Row ids that we make up run on through the source, so they stay unique when files are combined."""
    _files: int = 0

    def scratch_file(self) -> Path:
        self._files += 1
        return self.scratch / f"{self._files}.csv"

    def wait_for(self, work: Callable[[], _Result]) -> _Result:
        """For a library call that can't be interrupted: after Stop it is left to finish unheard."""
        worker = ThreadPoolExecutor(1, "tallyroom-reader")
        running = worker.submit(work)
        worker.shutdown(wait=False)
        while not wait([running], timeout=0.1).done:
            self.job.check()
        return running.result()

    def stage(self, rows: Iterable[Sequence[str]], width: int) -> Rows:
        """Hand rows to DuckDB through a file, which is quicker than inserting them and needs no data frame."""
        path, rows = self.scratch_file(), iter(rows)
        size = sample_size(width)
        sample: list[Sequence[str]] = []
        last: list[Sequence[str]] = []
        count = 0
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            # The header keeps a first cell that begins with a byte-order mark, and an empty table, readable.
            writer = csv.writer(file, lineterminator="\r\n")
            writer.writerow(f"c{index}" for index in range(width))
            while batch := list(itertools.islice(rows, size)):
                self.job.check()
                writer.writerows(batch)
                sample, last, count = sample or batch, batch, count + len(batch)
        longest = min(path.stat().st_size + 16, LONGEST_ROW)
        options = f"header=true, delim=',', new_line='\\r\\n', max_line_size={longest}, buffer_size={longest * 2}"
        return Rows(
            csv_relation(path, width, options), sample if count <= size else sample + last[-200:], count <= size
        )


def csv_relation(path: Path, width: int, options: str) -> str:
    columns = ", ".join(f"c{index}: 'VARCHAR'" for index in range(width))
    return (
        f"read_csv({file_literal(path)}, auto_detect=false, columns={{{columns}}}, quote='\"', escape='\"', "
        f"compression='none', hive_partitioning=false, {options})"
    )


def file_literal(path: Path) -> str:
    """DuckDB takes a path for a pattern, so "report [1].csv" would not find itself."""
    return literal(re.sub(r"([\[*?])", r"[\1]", str(path)))


def sample_size(width: int) -> int:
    return max(100, min(1_000, _SAMPLED_CELLS // max(width, 1)))


def column_names(headings: Sequence[str], table: str) -> list[str]:
    if len(headings) > MOST_COLUMNS:
        name = shown(table) if table else "The table"
        raise SourceError(f"{name} has {len(headings):,} columns; the limit is {MOST_COLUMNS:,}.")
    names = [as_name(heading) for heading in headings]
    # A name that the file has once keeps its spelling, even where a made-up one would come first.
    namer, seen = Namer(filter(None, names)), set()
    for index, name in enumerate(names):
        if not name or name.lower() in seen:
            names[index] = namer.take(name or f"column_{index + 1}")
        seen.add(name.lower())
    return names
