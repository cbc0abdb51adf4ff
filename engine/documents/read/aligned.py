"""Tables that have no lines between their columns, only alignment."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import median

from tallyroom.engine.documents.read.blocks import CAPTION, SENTENCE_END, joined
from tallyroom.engine.documents.read.page import PlacedTable, Row, Span, box_around, covered, is_figure, without_leaders

_CURRENCY = re.compile("[$€£¥￥]")
_NO_VALUE = re.compile("[-–—]*")


def with_aligned_tables(rows: list[Row]) -> list[Row]:
    """The rows of one column of a page, with those of each table replaced by one span that stands for it."""
    kept: list[Row] = []
    done = 0
    for start, end in _runs(rows):
        if found := _table(rows[start:end]):
            skipped, table = found
            inside = [span for row in rows[start + skipped : end] for span in row]
            kept += [*rows[done : start + skipped], [Span(*box_around(inside), "", inside[0].size, table=table)]]
            done = end
    return kept + rows[done:]


def join_stubs(before: list[Row], after: list[Row]) -> None:
    """Where a page ends inside a table, the few rows on one side are no table by themselves. Make them one."""
    if not before or not after:
        return
    ending, opening = before[-1][-1].table, after[0][0].table
    if ending and not opening and (stub := list(takewhile(lambda row: _fits(row, ending), after))):
        after[: len(stub)] = [_stub(stub, ending)]
    elif opening and not ending and (stub := list(takewhile(lambda row: _fits(row, opening), reversed(before)))):
        before[-len(stub) :] = [_stub(stub[::-1], opening)]


def _in_columns(row: Row, table: PlacedTable) -> list[str]:
    """Empty if two of its parts fall in one column."""
    spans = _with_signs_attached(row)
    texts = {max(bisect(table.edges, (span.left + span.right) / 2) - 1, 0): span.text for span in spans}
    return [texts.get(column, "") for column in range(len(table.edges))] * (len(texts) == len(spans))


def _fits(row: Row, table: PlacedTable) -> bool:
    cells = _in_columns(row, table)
    if len(row) < 2 or not cells or any(span.table for span in row):
        return False
    figures = [is_figure(cell) for cell, model in zip(cells, table.rows[-1], strict=True) if cell and is_figure(model)]
    is_heading = all(cells) and not any(figures) and max(map(len, cells)) < 40
    return bool(figures) and (all(figures) or is_heading)


def _stub(rows: list[Row], table: PlacedTable) -> Row:
    placed = PlacedTable([_in_columns(row, table) for row in rows], list(map(box_around, rows)), table.edges)
    return [Span(*box_around(span for row in rows for span in row), "", rows[0][0].size, table=placed)]


def _runs(rows: list[Row]) -> Iterator[tuple[int, int]]:
    """Stretches of rows that have several parts. Short lines among them are headings, or cells that wrap."""
    split = [index for index, row in enumerate(rows) if len(row) > 1 and not any(span.table for span in row)]
    start = 0
    for place, index in enumerate(split):
        if place + 1 < len(split) and _continues(rows[index : split[place + 1] + 1]):
            continue
        if place - start >= 2:
            end = index + 1
            while end < len(rows) and _finishes(rows[index], rows[end - 1], rows[end]):
                end += 1
            yield split[start], end
        start = place + 1


def _continues(rows: list[Row]) -> bool:
    size = rows[0][0].size
    if any(below[0].top - above[0].bottom > 2.5 * size for above, below in pairwise(rows)):
        return False
    # A few lines may be headings. More are the rest of a cell, or else text between two tables.
    if sum(not _finishes(rows[0], above, row) for above, row in pairwise(rows[:-1])) > 2:
        return False
    last_column = min(rows[0][-1].left, rows[-1][-1].left)
    return all(
        not row[0].table
        and not CAPTION.match(row[0].text)
        and (row[0].right < last_column or row[0].left > rows[0][0].right)
        for row in rows[1:-1]
    )


def _finishes(first: Row, above: Row, row: Row) -> bool:
    """Whether a line is the rest of a cell of the row that begins with `first`."""
    span = row[0]
    under = any(abs(span.left - cell.left) < span.size and span.right < after.left for cell, after in pairwise(first))
    inner = span.left > first[0].right and span.top - above[0].bottom < 0.6 * span.size and not span.table
    return len(row) == 1 and under and (inner or _wraps(above, row))


def _wraps(above: Row, row: Row) -> bool:
    close = row[0].top - above[0].bottom < 0.6 * row[0].size
    return close and not any(span.table for span in row) and row[0].text[:1].islower()


def _table(rows: list[Row]) -> tuple[int, PlacedTable] | None:
    """The number of rows at the top that are not part of it, and the table."""
    rows = list(map(_with_signs_attached, rows))
    counts = Counter(len(row) for row in rows if len(row) > 1)
    if not counts:
        return None
    usual = max(counts, key=lambda count: (counts[count], count))
    size = median(row[0].size for row in rows)
    columns = covered(((span.left, span.right) for row in rows if len(row) >= usual for span in row), 0.3 * size)
    if len(columns) < usual:
        columns = covered(((span.left, span.right) for row in rows if len(row) == usual for span in row), 0.3 * size)
    if len(columns) < max(2, usual * 0.75):
        return None
    grid = [_cells(row, columns) for row in rows]
    numeric = [index for index, cells in enumerate(zip(*grid, strict=True)) if _are_figures(cells)]
    if not _is_data(grid, numeric):
        return None
    # Details such as "Date: …" often stand just above a table.
    skipped = next((index for index, row in enumerate(rows[:6]) if not re.search("[:：]", row[0].text)), 0)
    table = PlacedTable([], [], [left for left, _ in columns])
    pending: list[Span] = []
    for index in range(skipped, len(rows)):
        row, cells = rows[index], grid[index]
        bare = not any(cells[column] for column in numeric) and not all(cells)
        close = index > skipped and row[0].top - rows[index - 1][0].bottom < 0.6 * size
        # Under a heading that spans columns, the next line is another level of the header.
        is_whole = any(all(earlier) or any(map(is_figure, earlier)) for earlier in table.rows[-1:])
        runs_on = _wraps(rows[index - 1], row) or (bare and not cells[0] and (is_whole or not numeric))
        if table.rows and close and runs_on and (bare or len(pending) == 1):
            table.rows[-1] = [joined(pair) for pair in zip(table.rows[-1], cells, strict=True)]
            pending += row
            table.boxes[-1] = box_around(pending)
        else:
            pending = list(row)
            table.rows.append(cells)
            table.boxes.append(box_around(row))
    return (skipped, table) if len(table.rows) > 2 else None


def _with_signs_attached(row: Row) -> Row:
    """Accounts set the currency sign at the left of its column, and lead the eye there with dots."""
    spans: Row = []
    for span in row:
        text = without_leaders(span.text)
        if spans and _CURRENCY.fullmatch(spans[-1].text):
            text = spans.pop().text + text
        if text:
            spans.append(Span(*span.box, text, span.size))
    return spans or row


def _cells(row: Row, columns: list[tuple[float, float]]) -> list[str]:
    cells = [""] * len(columns)
    for span in row:
        overlaps = [min(span.right, right) - max(span.left, left) for left, right in columns]
        # A heading over several columns goes in the first, as it does in a spreadsheet.
        under = [index for index, overlap in enumerate(overlaps) if overlap > 0.3 * span.size]
        index = under[0] if under else overlaps.index(max(overlaps))
        cells[index] = joined((cells[index], span.text))
    return cells


def _are_figures(cells: tuple[str, ...]) -> bool:
    values = [cell for cell in cells if not _NO_VALUE.fullmatch(cell)]
    figures = sum(map(is_figure, values))
    return figures >= 2 and figures >= len(values) * 0.6


def _is_data(grid: list[list[str]], numeric: list[int]) -> bool:
    """Not a list, a table of contents, or text with wide spaces."""
    full = [cells for cells in grid if sum(map(bool, cells)) > 1]
    if numeric and numeric[-1] == len(grid[0]) - 1 <= 2 and set(numeric) <= {0, numeric[-1]}:
        last = [cells[-1] for cells in full]
        if all(map(str.isdecimal, last)) and last == sorted(last, key=int):
            return False
    if any(numeric):
        # With no headings and few rows it is more likely a listing, or the foot of an invoice.
        return len(full) > 4 or not all(is_figure(full[0][column]) for column in numeric)
    texts = [cell for cells in full for cell in cells]
    # Numbers at the left alone count the lines, or the clauses.
    terse = sum(len(text) > 60 or bool(SENTENCE_END.search(text)) for text in texts) * 5 < len(texts)
    return len(grid[0]) > 2 and terse and not is_figure(grid[0][0]) and sum(map(all, grid)) >= max(3, len(grid) * 0.6)
