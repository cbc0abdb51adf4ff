"""All that a reader finds in a document, and the file in which it is kept."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tallyroom.engine.documents.document import Block
from tallyroom.engine.tables.records import SourceError

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of the first and the last cell."""


class Place(NamedTuple):
    """Where a stretch of a block's text is on its page."""

    block: int
    start: int
    end: int
    box: Box
    """In fractions of the page as it is shown."""


@dataclass
class FoundTable:
    rows: list[list[str]]
    """All of one width."""
    page: int | None = None
    label: str = ""
    """Its caption, or the heading that it stands under."""
    merges: list[Merge] = field(default_factory=list)


@dataclass
class Content:
    format: str
    blocks: list[Block] = field(default_factory=list)
    tables: list[FoundTable] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    title: str = ""
    date: str | None = None
    pages: int | None = None
    scanned: tuple[int, ...] = ()
    encoding: str = ""

    def packed(self) -> bytes:
        """A line for each record, so that no single call to the parser holds up the window's thread."""
        records = (
            *(("b", (block.kind, block.text, block.page, block.level)) for block in self.blocks),
            *(("t", (table.rows, table.page, table.label, table.merges)) for table in self.tables),
            *(("p", (*place[:3], [round(side, 4) for side in place.box])) for place in self.places),
        )
        encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        return "".join(f"{tag}{encode(record)}\n" for tag, record in records).encode(errors="replace")


def stored_name(document_id: str) -> str:
    return f"{document_id}.document"


def blocks_in(path: Path) -> tuple[Block, ...]:
    if blocks := tuple(Block(*record) for record in _records(path, b"b")):
        return blocks
    raise _damaged(path)


def tables_in(path: Path) -> list[FoundTable]:
    return [
        FoundTable(rows, page, label, [((a, b), (c, d)) for (a, b), (c, d) in merges])
        for rows, page, label, merges in _records(path, b"t")
    ]


def places_in(path: Path) -> list[Place]:
    return [Place(block, start, end, tuple(box)) for block, start, end, box in _records(path, b"p")]


def _records(path: Path, tag: bytes) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            yield from (json.loads(line[1:]) for line in file if line.startswith(tag))
    except OSError as error:
        raise SourceError("The stored text of a document is gone. Refresh its source.", repr(error)) from error
    except ValueError as error:
        raise _damaged(path) from error


def _damaged(path: Path) -> SourceError:
    """A refresh reads an unchanged document again only if its stored text is missing."""
    with suppress(OSError):
        path.unlink()
    return SourceError("The stored text of a document is damaged. Refresh its source.")
