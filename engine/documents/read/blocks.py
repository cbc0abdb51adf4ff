"""What every reader does with the text and the tables that it finds."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tallyroom.engine.documents.content import Box, Content, FoundTable, Merge, Place
from tallyroom.engine.documents.document import Block, BlockKind
from tallyroom.engine.documents.read.limits import MOST_CELLS, Unreadable

HAN = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
"""The characters between which no space is written."""
SENTENCE_END = re.compile(r"[.!?:;。！？：；…][\"'”’)）\]\d⁰¹²³⁴-⁹]{0,3}$")
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
"""For digits that are set above the line. Or $100 with a reference to footnote 2 would be $1002."""
MARKER = re.compile(
    r"[•◦▪■●○‣·∙➢✓□\uf000-\uf0ff]\s*|[-–—*+]\s|\(?(\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)]\s|\[\d{1,3}\]\s"
    r"|[(（][\d一二三四五六七八九十]{1,3}[)）]|[\d一二三四五六七八九十]{1,3}[、．]|第[\d一二三四五六七八九十百]+[条章节]"
)
"""What begins an item of a list."""
CAPTION = re.compile(
    r"(fig(ure|\.)?|table|chart|exhibit|diagram|plate) ?[A-Z]?[\dIVX]+([-.]\d+)*[a-z]?"
    r"( ?[:：|–—-](?!\d)|\.(\s|$)| (?-i:[A-Z])|$)"
    r"|附?(图表?|表|圖) ?[\d一二三四五六七八九十]+([-.]\d+)*([ :：.、]|$)",
    re.IGNORECASE,
)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ufffe\ud800-\udfff]")
# PDFs spell "fi" as one character, and many Chinese characters as the radicals that look like them.
_LOOKALIKE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")
_UNSPACED = re.compile(f"[{HAN}]")


def tidy(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _LOOKALIKE.sub(lambda odd: unicodedata.normalize("NFKC", odd[0]), text))
    return " ".join(text.split())


def gap_between(left: str, right: str) -> str:
    """What stands in for a line break."""
    return "" if _UNSPACED.match(left[-1:]) and _UNSPACED.match(right) else " "


def joined(lines: Iterable[str]) -> str:
    parts = [line for line in map(str.strip, lines) if line]
    return "".join(parts[:1]) + "".join(gap_between(left, right) + right for left, right in pairwise(parts))


def add_text(content: Content, kind: BlockKind, text: str, page: int | None = None, level: int = 0) -> None:
    text = text.strip("\r\n").rstrip() if kind == "code" else tidy(text)
    if text:
        content.blocks.append(
            Block("caption" if kind == "paragraph" and CAPTION.match(text) else kind, text, page, level)
        )


def grid_of(rows: Iterable[Iterable[tuple[str, int, int]]]) -> tuple[list[list[str]], list[Merge]]:
    """From cells that each have their text and the numbers of rows and columns that they span."""
    cells: dict[tuple[int, int], str] = {}
    merges: list[Merge] = []
    listed = list(rows)
    for top, row in enumerate(listed):
        left = 0
        for text, down, across in row:
            while (top, left) in cells:
                left += 1
            bottom, right = min(top + down, len(listed)), left + across
            _check_cells(len(listed) * right)
            cells |= {(r, c): "" for r in range(top, bottom) for c in range(left, right)}
            cells[top, left] = text
            if (bottom - top) * across > 1:
                merges.append(((top, left), (bottom - 1, right - 1)))
    width = max((column + 1 for _, column in cells), default=0)
    return [[cells.get((row, column), "") for column in range(width)] for row in range(len(listed))], merges


def add_table(content: Content, table: FoundTable, origins: Sequence[tuple[int, Box]] = ()) -> None:
    """Add each row as text, and the table for SQL if it has data. `origins` are the page and box of each row."""
    rows = table.rows = [[tidy(cell) for cell in row] for row in table.rows]
    used = [row for row in rows if any(row)]
    if not used:
        return
    names, first = _headings(table) if len(used) > 1 else ([], 0)
    table.label = table.label or _label(content.blocks)
    spread = [list(row) for row in rows]
    for (top, left), (bottom, _) in table.merges:
        for below in spread[top + 1 : bottom + 1] if top >= first else ():
            below[left] = rows[top][left]
    for index, row in enumerate(spread):
        if not any(row):
            continue
        if names and index >= first and sum(map(bool, row)) > 1:
            cells = [f"{name}: {cell}" if name else cell for name, cell in zip(names, row, strict=True) if cell]
        else:
            cells = [cell for cell in row if cell]
        text = " | ".join(cells)
        if origins:
            content.places.append(Place(len(content.blocks), 0, len(text), origins[index][1]))
        content.blocks.append(Block("row", text, origins[index][0] if origins else table.page))
    full = sum(sum(map(bool, row)) > 1 for row in rows)
    is_form = sum(row[0].endswith((":", "：")) for row in rows) * 2 > full
    if full >= (2 if names else 3) and not is_form:
        content.tables.append(table)


def _headings(table: FoundTable) -> tuple[list[str], int]:
    """The names of the columns, as the import of tables will find them, and the first row below them."""
    from tallyroom.engine.tables.header import find_layout, name_columns

    skipped = next(index for index, row in enumerate(table.rows) if any(row))
    rows = table.rows[skipped:]
    layout = find_layout(rows)
    if not layout.header or layout.first >= len(rows):
        return [], 0
    top = rows[layout.header[-1]]
    # Two columns of words are more often labels and their values than headings and rows.
    if not layout.typed and (len(top) == 2 or any(len(cell) > 60 for cell in top)):
        return [], 0
    if any(cell.endswith((":", "：")) for cell in top[:-1]):
        return [], 0
    return name_columns([rows[index] for index in layout.header])[0], skipped + layout.first


def _label(blocks: list[Block]) -> str:
    if blocks and blocks[-1].kind == "caption":
        return blocks[-1].text
    for block in reversed(blocks[-4:]):
        if block.kind in ("heading", "row"):
            return block.text * (block.kind == "heading")
    return ""


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise Unreadable(f"has a table of more than {MOST_CELLS:,} cells, which is the limit. Save that as CSV.")
