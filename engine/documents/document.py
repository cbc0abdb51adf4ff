"""A document that has been read, as plain data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

BlockKind = Literal["heading", "paragraph", "item", "caption", "row", "code", "note"]


@dataclass(frozen=True)
class Block:
    """One piece of a document's text. Blocks are in reading order, and none runs over the end of a page."""

    kind: BlockKind
    """An item is one of a list, a note is a footnote or a speaker's note, and a row is one of a table."""
    text: str
    """On one line, unless it is code. A row names its columns: "Food: Berries | Calories: 150"."""
    page: int | None = None
    """The page or slide, counted from 1; None where the format has no fixed pages."""
    level: int = 0
    """Of a heading, from 1 for the highest."""


@dataclass(frozen=True)
class Document:
    id: str
    """32 hexadecimal digits. It is unique in the workspace, and changes whenever the text does."""
    source: str
    """The name of the source that holds it."""
    file: str
    """The file's name, with its path below the folder that was added."""
    path: Path
    """Where the original was when it was read."""
    title: str
    """Never empty: the file's name stands in."""
    date: str | None = None
    """The ISO date that the document gives for itself."""
    pages: int | None = None
    format: str = "text"
    """One of: pdf, image, docx, pptx, html, markdown, text."""
    scanned: tuple[int, ...] = ()
    """The pages whose text was recognised in a picture, and so may have mistakes."""
    stamp: str = ""
    """The original's size and time when it was read."""
    table_count: int = 0
