"""The order in which a person reads a page. It goes by position: a file may have its text in any order."""

import re
from bisect import bisect
from collections.abc import Iterator
from statistics import median

from tallyroom.engine.documents.read.blocks import HAN, MARKER
from tallyroom.engine.documents.read.page import Row, Span, covered, is_figure, rows_of

_GUTTER = 0.6
"""The least gap between columns. Like the widths below, it is in heights of a letter."""
_BREAK = 5
_NARROWEST_PROSE = 9
_NARROWEST_LIST = 13
_WORD = re.compile(rf"[{HAN}]{{2}}|[^\W\d{HAN}]+")


def flows_of(spans: list[Span]) -> Iterator[list[Row]]:
    """Each stretch of the page that is read from the top down: a column, or what stands above or below columns."""
    if not spans:
        return
    rows = list(map(_with_markers_attached, rows_of(spans)))
    size = median(span.size for span in spans)
    done = start = 0
    while start < len(rows):
        end, slabs = _side_by_side(rows, start, size)
        gutter = _gutter(rows[start:end], slabs, size)
        if gutter is None:
            start = end
            continue
        # One column may begin higher than the other, beside a picture.
        while start > done and _belongs_to_a_column(rows[start - 1], rows[start], gutter):
            start -= 1
        if start + 2 < end < len(rows) and _heads_what_follows(rows[end - 2], rows[end - 1], rows[end], gutter):
            end -= 1
        if done < start:
            yield rows[done:start]
        inside = [span for row in rows[start:end] for span in row]
        yield from flows_of([span for span in inside if span.left < gutter])
        yield from flows_of([span for span in inside if span.left >= gutter])
        done = start = end
    if done < len(rows):
        yield rows[done:]


def _with_markers_attached(row: Row) -> Row:
    """The bullets of a list are no column."""
    spans: Row = []
    for span in row:
        last = spans[-1] if spans else None
        near = last and not span.table and span.left - last.right < 3 * span.size
        if last and near and len(last.text) < 7 and MARKER.fullmatch(f"{last.text} ") and not is_figure(span.text):
            spans[-1] = Span(
                last.left, span.top, span.right, span.bottom, f"{last.text} {span.text}", span.size, span.bold
            )
        else:
            spans.append(span)
    return spans


def _side_by_side(rows: list[Row], start: int, size: float) -> tuple[int, list[tuple[float, float]]]:
    """How far down some gap stays open, and the stretches of the page's width that have text."""
    slabs = covered(((span.left, span.right) for span in rows[start]), _GUTTER * size)
    lowest = max(span.bottom for span in rows[start])
    for end in range(start + 1, len(rows)):
        wider = covered((*slabs, *((span.left, span.right) for span in rows[end])), _GUTTER * size)
        # Columns begin afresh below a picture that runs across them all.
        if len(wider) < 2 or rows[end][0].top - lowest > _BREAK * size:
            return end, slabs
        slabs, lowest = wider, max(lowest, *(span.bottom for span in rows[end]))
    return len(rows), slabs


def _belongs_to_a_column(row: Row, below: Row, gutter: float) -> bool:
    clear = all(span.right < gutter or span.left > gutter for span in row)
    # Text of the right column above a gap is more likely a date or a reference at the head of the page.
    return clear and below[0].top - row[-1].bottom < (_BREAK if row[-1].right < gutter else 2) * row[-1].size


def _heads_what_follows(above: Row, row: Row, below: Row, gutter: float) -> bool:
    gap = row[0].top - max(span.bottom for span in above)
    return row[-1].right < gutter and gap > max(below[0].top - row[0].bottom, 0.7 * row[0].size)


def _gutter(rows: list[Row], slabs: list[tuple[float, float]], size: float) -> float | None:
    """The first gap that parts two columns of text, rather than two of a table."""
    if len(slabs) < 2 or len(rows) < 2:
        return None
    starts = [left for left, _ in slabs]
    parts: list[list[Span]] = [[] for _ in slabs]
    for row in rows:
        for span in row:
            parts[bisect(starts, span.left) - 1].append(span)
    has_figures = any(sum(is_figure(span.text) for span in part) >= len(rows) * 0.6 for part in parts[1:])
    prose = [_is_prose(part, right - left, size) for part, (left, right) in zip(parts, slabs, strict=True)]
    for index in range(1, len(slabs)):
        gutter, pair = (slabs[index - 1][1] + slabs[index][0]) / 2, slice(index - 1, index + 1)
        both = sum(row[0].left < gutter <= row[-1].left for row in rows)
        fewer = min(sum(row[0].left < gutter for row in rows), sum(row[-1].left >= gutter for row in rows))
        wide = all(right - left >= _NARROWEST_LIST * size for left, right in slabs[pair])
        framed = any(span.table for part in parts[pair] for span in part)
        if not has_figures and (all(prose[pair]) or framed or (wide and fewer > 3)):
            return gutter
        if any(prose[pair]) and fewer > 2 and both < fewer * 0.6:
            return gutter
    return None


def _is_prose(spans: list[Span], width: float, size: float) -> bool:
    if width < _NARROWEST_PROSE * size:
        return False
    lines = rows_of(spans)
    full = sum(
        sum(span.right - span.left for span in line) > width * 0.7
        and sum(len(_WORD.findall(span.text)) for span in line) > 2
        for line in lines
    )
    return full >= 2 and full >= len(lines) * 0.4
