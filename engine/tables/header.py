"""Where a table's titles end, which rows are its header, and what they call its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from tallyroom.engine.tables.cells import as_name, is_missing
from tallyroom.engine.tables.dates import read_date
from tallyroom.engine.tables.long_view import grain_of
from tallyroom.engine.tables.numbers import read_number
from tallyroom.engine.tables.units import looks_like_a_unit, unit_named_by

Row = Sequence[str]
LOOKED_AT = 120
"""The rows from which a header is found."""
_MOST_HEADER_ROWS = 5
_MOST_COLUMNS_LOOKED_AT = 300
EMPTY, GAP, TEXT, NUMBER, DATE = " ", "-", "t", "n", "d"


@dataclass(frozen=True)
class Layout:
    header: tuple[int, ...]
    first: int
    """Where the rows below the header begin."""
    typed: frozenset[int] = frozenset()
    """The columns of numbers or dates."""

    @property
    def is_evident(self) -> bool:
        """There are words above numbers, and not just a first row taken for a header."""
        return bool(self.header and self.typed)


@lru_cache(maxsize=20_000)
def kind_of(cell: str) -> str:
    if not cell.strip():
        return EMPTY
    if is_missing(cell):
        return GAP
    return NUMBER if read_number(cell) else DATE if any(not form.weak for form in read_date(cell).values()) else TEXT


def filled(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row) if cell and not cell.isspace()]


def find_layout(rows: Sequence[Row]) -> Layout:
    """The rows are of one width, and the first is not blank."""
    rows = [row[:_MOST_COLUMNS_LOOKED_AT] for row in rows[:LOOKED_AT]]
    cells = [filled(row) for row in rows]
    wide = [index for index, found in enumerate(cells) if len(found) > 1]
    if not wide:
        return _single_column(rows, cells)
    kinds = ["".join(map(kind_of, row)) for row in rows]
    typed = _typed_columns([kinds[index] for index in wide])
    if not typed:
        return _all_text(rows, cells, wide)

    def holds_values(index: int) -> bool:
        found = [kinds[index][column] for column in typed]
        values = found.count(NUMBER) + found.count(DATE)
        return values > 0 and values + found.count(GAP) >= found.count(TEXT)

    data = [index for index in wide if holds_values(index)]
    start = data[0] if data else len(rows)
    # Details above a table ("Exported, 2024-01-31") look like data too, but a fuller row of headings follows them.
    for index in wide[:40]:
        above = [len(cells[earlier]) for earlier in data if earlier < index]
        below = [later for later in data if later > index]
        if above and below and (index not in data or _heads_periods(rows, index, below, typed)):
            labelled = all(
                rows[earlier][cells[earlier][0]].rstrip().endswith((":", "：")) for earlier in data if earlier < index
            )
            headings = sum(kinds[index][column] != EMPTY for column in typed) * 2 > len(typed)
            if headings and (max(above) < len(cells[index]) or labelled) and len(above) <= 20:
                start = below[0]
                data = below
    # Years, dates or 1, 2, 3 across the top are headings, though they read as values.
    while len(data) > 1 and _heads_periods(rows, start, data[1:], typed) and not _is_named(rows, cells, start):
        start, data = data[1], data[1:]
    header = _header_above(rows, cells, start, typed)
    if not header and start < len(rows) and len(data) > 1 and _differs_from_rows(kinds, start, data[1:], typed):
        header = (start,)
    return Layout(header, header[-1] + 1 if header else start, typed)


def _typed_columns(kinds: list[str]) -> frozenset[int]:
    # The later rows say what the columns hold, wherever the header turns out to end.
    body = kinds[min(len(kinds) // 2, 12) :]
    typed = set()
    for column, found in enumerate(zip(*body, strict=True)):
        values = found.count(NUMBER) + found.count(DATE)
        if values and values >= 2 * found.count(TEXT):
            typed.add(column)
    return frozenset(typed)


def _single_column(rows: Sequence[Row], cells: list[list[int]]) -> Layout:
    used = [index for index, found in enumerate(cells) if found]
    kinds = [kind_of(rows[index][cells[index][0]]) for index in used]
    values = [place for place, kind in enumerate(kinds) if kind in (NUMBER, DATE)]
    if len(values) * 2 >= len(kinds):
        typed = frozenset(cells[used[values[0]]])
        above = [used[place] for place in range(values[0]) if kinds[place] == TEXT]
        if not above:
            return Layout((), 0, typed)
        # After a blank row the header starts afresh; without one, later text is an odd cell.
        top = next((index for index in reversed(above) if index and not cells[index - 1]), above[0])
        return Layout((top,), top + 1, typed)
    top = used[1] if len(used) > 3 and used[1] > 1 and used[2] == used[1] + 1 else 0
    return Layout((top,), top + 1)


def _all_text(rows: Sequence[Row], cells: list[list[int]], wide: list[int]) -> Layout:
    usual = Counter(len(cells[index]) for index in wide).most_common(1)[0][0]
    top = next(index for index in wide if len(cells[index]) > usual * 0.6)
    if top == wide[0] and top and len(wide) * 3 < sum(map(bool, cells)) and all(cells[:top]) and top > 3:
        # One column of text, in which some lines happen to hold the separator.
        return Layout((0,), 1)
    below = [rows[index] for index in wide if index > top and rows[index] != rows[top]]
    recurring = sum(any(row[column] == rows[top][column] for row in below) for column in cells[top])
    if recurring >= 2 and recurring * 2 > len(cells[top]):
        return Layout((), top)
    return Layout((top,), top + 1)


def _heads_periods(rows: Sequence[Row], index: int, below: list[int], typed: frozenset[int]) -> bool:
    cells = {column: rows[index][column].strip() for column in sorted(typed)}
    values = {column: cell for column, cell in cells.items() if kind_of(cell) in (NUMBER, DATE)}
    if len(values) >= 3 and list(values.values()) == [str(number + 1) for number in range(len(values))]:
        return len(values) > 3 or (index == 0 and TEXT in map(kind_of, rows[index]))
    if not values or not all(map(grain_of, values.values())):
        return False
    under = [rows[later][column] for later in below[:10] for column in values if rows[later][column].strip()]
    if all(cell.isdigit() for cell in values.values()) and len(set(values.values())) > 1:
        steps = {int(b) - int(a) for a, b in pairwise(dict.fromkeys(values.values()))}
        if len(values) >= 3 and steps in ({1}, {-1}):
            return not below or any(rows[below[0]][column].strip() != cell for column, cell in values.items())
    return sum(bool(grain_of(cell)) for cell in under) * 2 < len(under)


def _is_named(rows: Sequence[Row], cells: list[list[int]], index: int) -> bool:
    """Whether the row just above already gives each of this row's columns a name of its own."""
    if not index:
        return False
    names = [rows[index - 1][column].strip() for column in cells[index]]
    return all(names) and len(set(names)) == len(names)


def _differs_from_rows(kinds: list[str], index: int, below: list[int], typed: frozenset[int]) -> bool:
    """A first row with words where no other row has any is a header, even if most of it is numbers."""
    return any(kinds[index][column] == TEXT and all(kinds[row][column] != TEXT for row in below) for column in typed)


def _header_above(rows: Sequence[Row], cells: list[list[int]], start: int, typed: frozenset[int]) -> tuple[int, ...]:
    used = Counter(column for found in cells[start:] if len(found) > 1 for column in found)
    left = min(used, default=0)
    # Between header and data there may be blank rows, and a heading for the first group of rows.
    bottom = next((index for index in reversed(range(start)) if len(cells[index]) > 1), None)
    if bottom is None:
        lone = start - 1
        return (lone,) if lone >= 0 and cells[lone] and cells[lone][0] > left and len(used) == 2 else ()
    while bottom + 1 < start and cells[bottom + 1] and cells[bottom + 1][0] > left:
        bottom += 1
    top = bottom
    while top and cells[top - 1] and cells[top - 1] != [left] and cells[top - 1][-1] > left:
        top -= 1
    body = [column for column, count in used.items() if count * 2 >= max(used.values())]

    def names_all(block: range) -> bool:
        names = [tuple(rows[index][column].strip() for index in block) for column in body if column != left]
        return all(map(any, names)) and len(set(names)) == len(names)

    # Rows such as "Report:, Sales" touch the header but do not stand over its columns.
    def is_caption(index: int) -> bool:
        names_first_column = len(cells[index]) > 1 and not any(left in cells[n] for n in range(index + 1, bottom + 1))
        rest_names_all = names_all(range(index + 1, bottom + 1)) and not names_first_column
        return _is_caption(rows[index], cells[index], left, len(body), rest_names_all)

    while top < bottom and is_caption(top):
        top += 1
    end = top
    while end < bottom and end - top + 1 < _MOST_HEADER_ROWS:
        complete = any(names_all(range(index, index + 1)) for index in range(top, end + 1))
        following = [rows[end + 1][column] for column in cells[end + 1] if column in typed]
        worded = bool(following) and not any(kind_of(cell) == GAP for cell in following)
        unlabelled = left not in cells[end + 1] or left not in cells[end]
        is_level = worded and unlabelled and (len(following) > 1 or left not in cells[end])
        # The names again in another language or as a survey's questions, or a unit that we don't know.
        renames = end + 2 == start and len({cell for cell in following if kind_of(cell) == TEXT}) == len(typed) > 1
        is_unit = worded and len(cells[end + 1]) == 1 and following[0].strip().islower() and unlabelled
        if complete and not (is_units_row(rows[end + 1]) or is_level or renames or is_unit):
            break
        if not following and left in cells[end + 1] and left in cells[end]:
            break
        end += 1
    covered = {column for index in range(top, end + 1) for column in cells[index]}
    return tuple(range(top, end + 1)) if len(covered) * 3 >= len(body) else ()


def _is_caption(row: Row, cells: list[int], left: int, width: int, rest_names_all: bool) -> bool:
    if row[cells[0]].rstrip().endswith((":", "：")) or row[cells[0]].startswith("#"):
        return len(cells) < width or len(cells) == 2
    if not rest_names_all or len(cells) >= width:
        return False
    if len(cells) == 1:
        return True
    stated = any(re.search(r"[:：] ?\S", row[column]) for column in cells)
    return stated or (cells == list(range(left, left + len(cells))) and len(cells) * 3 <= width * 2)


def is_units_row(row: Row) -> bool:
    cells = [cell.strip() for cell in row if kind_of(cell) not in (EMPTY, GAP)]
    if any(kind_of(cell) in (NUMBER, DATE) for cell in cells):
        return False
    return bool(cells) and sum(map(looks_like_a_unit, cells)) * 2 >= len(cells)


def name_columns(header: list[list[str]]) -> tuple[list[str], dict[int, str]]:
    """Each column's headings joined from the top down, and the units of a units row."""
    levels = [[as_name(cell) for cell in row] for row in header]
    units = {}
    unit_row = levels[-1] if len(levels) > 1 and is_units_row(levels[-1]) else None
    if unit_row:
        units = {index: unit for index, cell in enumerate(unit_row) if (unit := unit_named_by(cell))}
    # A heading over several columns is stored in the first of them only.
    starts = {0}
    for depth, level in enumerate(levels[:-1]):
        own = {index for index, cell in enumerate(level) if cell and (not index or cell != level[index - 1])}
        for index in range(1, len(level)):
            lower = levels[depth + 1 :]
            continues = any(row[index] for row in lower) and (any(row[index - 1] for row in lower) or index > 1)
            if not level[index] and index not in starts and continues:
                level[index] = level[index - 1]
        starts |= own

    def joined(chosen: list[list[str]]) -> list[str]:
        return [" / ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*chosen, strict=True)]

    names = joined(levels)
    if unit_row:
        bare = joined(levels[:-1])
        uses = Counter(bare)
        names = [short if short and uses[short] == 1 else long for short, long in zip(bare, names, strict=True)]
    return names, units


def mere_groups(names: list[str], bottom: Row) -> list[str]:
    """The headings above the bottom row, if they only gather columns that are fully named without them."""
    own = [as_name(cell) for cell in bottom]
    if not own or not all(own) or len(set(own)) < len(own) or is_units_row(own):
        return []
    above = [name.removesuffix(cell).removesuffix(" / ") for name, cell in zip(names, own, strict=True)]
    groups = list(dict.fromkeys(filter(None, above)))
    telling = any(re.search(r"[\d(（%$€£]", group) for group in groups) or any(
        len(cell) < 2 or grain_of(cell) for cell in own
    )
    return [] if telling or len(groups) * 2 > len(list(filter(None, above))) else groups
