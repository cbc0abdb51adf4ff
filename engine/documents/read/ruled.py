"""Tables whose cells are drawn with lines."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from tallyroom.engine.documents.content import Box, Merge
from tallyroom.engine.documents.read.blocks import joined, tidy
from tallyroom.engine.documents.read.page import PlacedTable, Span, covered, is_figure, rows_of, without_leaders

_NEAR = 3.0
"""In points. Lines this close are one line."""
_MOST_RULES = 1_000
_LONGEST_CELL = 1_500
Cell = tuple[int, int]


class _Rule(NamedTuple):
    at: float
    start: float
    end: float


def with_ruled_tables(spans: list[Span], boxes: list[Box]) -> list[Span]:
    """The spans, with those of each table replaced by one that stands for it."""
    across = _merged([_Rule((box[1] + box[3]) / 2, box[0], box[2]) for box in boxes if box[3] - box[1] < _NEAR])
    down = _merged([_Rule((box[0] + box[2]) / 2, box[1], box[3]) for box in boxes if box[2] - box[0] < _NEAR])
    if len(across) + len(down) <= _MOST_RULES:
        for grid in sorted(_grids(across, down), key=lambda grid: len(grid.xs) * len(grid.ys), reverse=True):
            inside = [span for span in spans if not span.table and grid.holds(span)]
            if inside and (table := grid.table(inside)):
                size, taken = min(span.size for span in inside), set(inside)
                whole = Span(grid.xs[0], grid.ys[0], grid.xs[-1], grid.ys[-1], "", size, table=table)
                spans = [*(span for span in spans if span not in taken), whole]
    for span in spans:
        span.words = []
    return spans


def _merged(rules: list[_Rule]) -> list[_Rule]:
    levels = covered(((rule.at, rule.at) for rule in rules), _NEAR / 2)
    starts = [start for start, _ in levels]
    return [
        _Rule(sum(levels[level - 1]) / 2, start, end)
        for level, alike in groupby(sorted(rules), lambda rule: bisect(starts, rule.at))
        for start, end in covered(((rule.start, rule.end) for rule in alike), _NEAR)
        if end - start > 2 * _NEAR
    ]


def _grids(across: list[_Rule], down: list[_Rule]) -> Iterator["_Grid"]:
    """Each set of lines that touch one another."""
    groups: list[tuple[set[_Rule], list[_Rule]]] = []
    for post in down:
        beams = {b for b in across if post.start - _NEAR <= b.at <= post.end + _NEAR and _reaches(b, post.at, _NEAR)}
        touched = [group for group in groups if not group[0].isdisjoint(beams)]
        groups = [group for group in groups if group[0].isdisjoint(beams)]
        groups.append((beams.union(*(group[0] for group in touched)), [post, *(p for g in touched for p in g[1])]))
    for beams, posts in groups:
        if len(beams) > 1 and len((grid := _Grid(list(beams), posts)).xs) > 2:
            yield grid


def _reaches(rule: _Rule, place: float, slack: float = 0) -> bool:
    return rule.start - slack <= place <= rule.end + slack


def _edges(own: list[_Rule], crossing: list[_Rule]) -> list[float]:
    """The ends of the crossing lines count too: many tables have no outer frame."""
    places = [*(rule.at for rule in own), min(rule.start for rule in crossing), max(rule.end for rule in crossing)]
    return [(low + high) / 2 for low, high in covered(((place, place) for place in places), _NEAR * 1.5)]


class _Grid:
    def __init__(self, across: list[_Rule], down: list[_Rule]) -> None:
        self.xs, self.ys = _edges(down, across), _edges(across, down)
        self._walls = [[rule for rule in down if abs(rule.at - x) <= _NEAR * 1.5] for x in self.xs]
        self._floors = [[rule for rule in across if abs(rule.at - y) <= _NEAR * 1.5] for y in self.ys]

    def holds(self, span: Span) -> bool:
        return self.xs[0] < (span.left + span.right) / 2 < self.xs[-1] and self.ys[0] < span.middle < self.ys[-1]

    def table(self, spans: list[Span]) -> PlacedTable | None:
        """None for a chart, a form or a frame around the page."""
        cells: dict[Cell, list[Span]] = defaultdict(list)
        for span in spans:
            row = bisect(self.ys, span.middle) - 1
            for piece in self._split(span, row):
                cells[row, self._column(piece.left, piece.right)].append(piece)
        merges = self._merge(cells)
        # A column that is empty on this page may have values on the next. A narrow one is only a double line.
        wide = {column for column, (left, right) in enumerate(pairwise(self.xs)) if right - left > 5 * _NEAR}
        columns = sorted(wide | {column for (_, column), held in cells.items() if held})
        table = PlacedTable([], [], [self.xs[column] for column in columns])
        starts = []
        for row, (top, bottom) in enumerate(pairwise(self.ys)):
            starts.append(len(table.rows))
            for texts, (high, low) in _rows_in([cells[row, column] for column in columns], (top, bottom)):
                table.rows.append(texts)
                table.boxes.append((self.xs[0], high, self.xs[-1], low))
        starts.append(len(table.rows))
        first = min(spans, key=lambda span: span.top)
        crosses = self._column(first.left + 1, first.left + 1) < self._column(first.right - 1, first.right - 1)
        if crosses and len(columns) > 3 and table.rows and sum(map(bool, table.rows[0])) == 1 and not merges:
            # A title inside the frame is no heading of the columns that it happens to stand over.
            table.rows[0].sort(key=bool, reverse=True)
        table.merges = [
            ((starts[top], columns.index(left)), (starts[bottom + 1] - 1, bisect(columns, right) - 1))
            for (top, left), (bottom, right) in merges
            if cells[top, left] and starts[top + 1] - starts[top] == 1
        ]
        texts = [text for row in table.rows for text in row]
        full = sum(sum(map(bool, row)) > 1 for row in table.rows)
        # One row is enough: it may be the end of a table from the page before.
        if not full or sum(map(bool, texts)) * 4 < len(texts) or max(map(len, texts)) > _LONGEST_CELL:
            return None
        return table

    def _column(self, left: float, right: float) -> int:
        return min(max(bisect(self.xs, (left + right) / 2) - 1, 0), len(self.xs) - 2)

    def _has_wall(self, row: int, edge: int) -> bool:
        return any(_reaches(rule, (self.ys[row] + self.ys[row + 1]) / 2) for rule in self._walls[edge])

    def _has_floor(self, edge: int, column: int) -> bool:
        return any(_reaches(rule, (self.xs[column] + self.xs[column + 1]) / 2) for rule in self._floors[edge])

    def _split(self, span: Span, row: int) -> Iterator[Span]:
        """Neighbouring cells can be closer than words are."""
        columns = [self._column(left, right) for left, right, _ in span.words]
        cuts = [
            index
            for index, (before, after) in enumerate(pairwise(columns), 1)
            if any(self._has_wall(row, edge) for edge in range(before + 1, after + 1))
        ]
        # A line that runs through a word has been painted over, as under a title.
        if not cuts or any(
            self._column(left + 1, left + 1) < self._column(right - 1, right - 1) and text.isalpha()
            for left, right, text in span.words
        ):
            yield span
            return
        for start, end in pairwise((0, *cuts, len(columns))):
            words = span.words[start:end]
            yield replace(span, left=words[0][0], right=words[-1][1], text=tidy(joined(word[2] for word in words)))

    def _merge(self, cells: dict[Cell, list[Span]]) -> list[Merge]:
        """Move the text of cells that have no line between them into the first."""
        merges: list[Merge] = []
        done: set[Cell] = set()
        height, width = len(self.ys) - 1, len(self.xs) - 1
        for top, left in ((row, column) for row in range(height) for column in range(width)):
            if (top, left) in done:
                continue
            bottom, right = top, left
            while right + 1 < width and not self._has_wall(top, right + 1) and (top, right + 1) not in done:
                right += 1
            while bottom + 1 < height and not self._has_floor(bottom + 1, left):
                bottom += 1
            area = [(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)]
            done.update(area)
            if len(area) == 1:
                continue
            held = [span for cell in area for span in cells[cell]]
            # Several values side by side, or many down the page, are separate cells whose lines were not drawn.
            lines = rows_of(held)
            if (right > left and any(len(line) > 1 for line in lines)) or len(lines) > bottom - top > 1:
                continue
            for cell in area:
                cells[cell] = []
            cells[top, left] = held
            merges.append(((top, left), (bottom, right)))
        return merges


def _rows_in(band: list[list[Span]], extent: tuple[float, float]) -> Iterator[tuple[list[str], tuple[float, float]]]:
    """One row; or, where figures are stacked with no lines between them, a row for each."""
    if not any(band):
        return
    stacked = [lines for lines in map(rows_of, band) if len(lines) > 1]
    figures = [lines for lines in stacked if _are_figures(list(map(_text, lines)))]
    tops = [extent[0]]
    if figures and len(stacked) > 1:
        lines = rows_of(line[0] for column in figures for line in column)
        tops += [line[0].top for line in lines[1:]]
    for place, (top, bottom) in enumerate(pairwise((*tops, extent[1]))):
        parts = ([span for span in cell if max(bisect(tops, span.middle) - 1, 0) == place] for cell in band)
        yield [joined(map(_text, rows_of(part))) for part in parts], (top, bottom)


def _are_figures(texts: list[str]) -> bool:
    return any(map(is_figure, texts)) and all(is_figure(text.rpartition(" ")[2]) and len(text) < 25 for text in texts)


def _text(line: list[Span]) -> str:
    text = without_leaders(joined(span.text for span in line))
    if is_figure(text):
        text = text.removesuffix(".")
    # Some spreadsheets print the first digit of a figure a little apart from the rest.
    return text.replace(" ", "") if is_figure(text) and ("," in text or text[0] in "$€£¥") else text
