"""The tables that a person sees in a grid of cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from tallyroom.engine.tables.cells import SUMMARY_LABEL, as_name
from tallyroom.engine.tables.header import (
    DATE,
    LOOKED_AT,
    NUMBER,
    TEXT,
    Layout,
    Row,
    filled,
    find_layout,
    kind_of,
    mere_groups,
    name_columns,
)
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.quoting import counted, listed, shown
from tallyroom.engine.tables.raw import RawTable, Reading, Rows, column_names
from tallyroom.engine.tables.records import AsideRow

Merge = tuple[tuple[int, int], tuple[int, int]]
_TOP_ROWS = 30
_MOST_NOTE_ROWS = 150
_NOTE = re.compile(
    r"\s*([*†‡#©_=`-]|\(\w{1,2}\)|\[\w{1,2}\]|\d{1,2}[.)]? +\S+ \S+ \S+|\(?\d+ (rows?|records?)\b|end of "
    r"|(data )?(sources?|notes?|footnotes?|quelle|stand|copyright|key|legend)\b *\d*[:：]|(foot)?notes?\s*$|n\.?b\b"
    r"|(generated|exported|printed|prepared|last updated|updated|created) (on|by|at|from|:)|page \d"
    r"|注\d*[:：]|备注|说明|(数据|资料)?来源|制表|填表|审核|单位[:：])",
    re.IGNORECASE,
)


@dataclass
class Grid:
    rows: list[list[str]]
    """All of one width."""
    name: str = ""
    """Of the sheet."""
    first_row: int = 1
    merges: Sequence[Merge] = ()
    gap: int | None = None
    """In a large file: the index of the first row of its tail. The rows before that are its head."""


@dataclass
class Block:
    """One table's part of a grid. Rows are given by their index in the grid."""

    columns: list[int]
    start: int
    end: int
    header: tuple[int, ...] = ()
    body: list[int] = field(default_factory=list)
    typed: frozenset[int] = frozenset()


def read_grid(grid: Grid, reading: Reading) -> Iterator[tuple[RawTable, Block]]:
    """Each table of the grid. In one that spans the gap, `rows` has only the rows of the head and the tail."""
    used = [bool("".join(row).strip()) for row in grid.rows]
    blocks = [part for block in _stacked(grid, used) for part in _side_by_side(grid, block)]
    for number, block in enumerate(blocks, 1):
        place = f"{reading.file}|{grid.name}|{number}"
        name = grid.name if len(blocks) == 1 else "_".join(filter(None, (grid.name, str(number))))
        if table := _table(grid, block, used, name, place, reading):
            yield table, block


def _stacked(grid: Grid, used: list[bool]) -> list[Block]:
    """Split the grid where, after a blank row, new headings stand over new data."""
    runs = []
    for is_used, group in groupby(range(len(used)), used.__getitem__):
        if is_used:
            indexes = list(group)
            runs.append((indexes[0], indexes[-1] + 1))
    if not runs:
        return []
    everything = list(range(len(grid.rows[0])))
    blocks = [Block(everything, runs[0][0], len(used))]
    current: Layout | None = None
    lead = None
    for (_, previous_end), (start, end) in pairwise(runs):
        rows = grid.rows[start : min(end, start + LOOKED_AT)]
        if all(len(filled(row)) == 1 for row in rows):
            # Lone cells are a title for the next table, unless they read as notes to the last.
            is_note = _NOTE.match("".join(rows[0]))
            lead = None if is_note else lead or start
            continue
        opening, lead = lead or start, None
        if len(rows) < 2 or (current and _continues(rows[0], current)):
            continue
        above = grid.rows[blocks[-1].start : min(opening, previous_end, blocks[-1].start + LOOKED_AT)]
        current, layout = find_layout(above), find_layout(rows)
        if _is_preamble(above, current, rows):
            current = None
        elif _starts_a_table(above, current, rows, layout):
            blocks[-1].end, current = opening, None
            blocks.append(Block(everything, opening, len(used)))
    return blocks


def _continues(row: Row, layout: Layout) -> bool:
    kinds = [kind_of(row[column]) for column in layout.typed]
    return TEXT not in kinds and (NUMBER in kinds or DATE in kinds)


def _is_preamble(above: Sequence[Row], layout: Layout, rows: Sequence[Row]) -> bool:
    widths = [len(filled(row)) for row in above]
    if sum(width > 1 for width in widths) < 2:
        return True
    labelled = all(row[filled(row)[0]].rstrip().endswith((":", "：")) for row in above if len(filled(row)) > 1)
    narrower = max(widths) <= 2 < max(len(filled(row)) for row in rows)
    kinds = {kind_of(row[column]) for row in above[layout.first :] for column in layout.typed} - {" "}
    return labelled or (
        narrower and len(above) <= 20 and not (layout.is_evident and len(kinds) == 1 and len(above) > 3)
    )


def _starts_a_table(above: Sequence[Row], current: Layout, rows: Sequence[Row], layout: Layout) -> bool:
    if not layout.header or layout.first >= len(rows) or _NOTE.match("".join(rows[layout.header[0]])):
        return False
    heading = rows[layout.header[-1]]
    if current.header and heading == above[current.header[-1]]:
        return False
    if layout.is_evident:
        return any(kind_of(heading[column]) == TEXT for column in layout.typed) or not _continues(heading, current)
    if current.typed:
        return (
            all(kind_of(row[column]) not in (NUMBER, DATE) for row in rows for column in current.typed)
            and len(rows) > 2
        )
    extent = {column for row in above for column in filled(row)}
    return (
        len(rows) > 2
        and all(filled(row) == filled(heading) for row in rows)
        and not any(filled(row) == filled(heading) for row in above)
        and extent != set(filled(heading))
    )


def _side_by_side(grid: Grid, block: Block) -> list[Block]:
    """Drop the empty columns, and split at one if what follows is a table of its own and not just more columns."""
    if grid.gap is not None:
        return [block]
    rows = grid.rows[block.start : block.end]
    occupied = [column for column in block.columns if any(row[column].strip() for row in rows)]
    groups = [[column for _, column in run] for _, run in groupby(enumerate(occupied), lambda item: item[1] - item[0])]
    blocks = [Block(groups[0], block.start, block.end)]
    for group in groups[1:]:
        if len(group) > 1 and len(blocks[-1].columns) > 1 and _stands_alone(rows, blocks[-1].columns, group):
            blocks.append(Block(group, block.start, block.end))
        else:
            blocks[-1].columns = blocks[-1].columns + group
    return blocks


def _stands_alone(rows: Sequence[Row], left: list[int], right: list[int]) -> bool:
    ours, theirs = (
        [index for index, row in enumerate(rows) if sum(bool(row[column].strip()) for column in columns) > 1]
        for columns in (right, left)
    )
    if len(ours) < 2 or len(theirs) < 2 or ours[-1] - ours[0] >= len(ours) + 2:
        return False
    same_heading = rows[ours[0]][right[0]].strip() == rows[theirs[0]][left[0]].strip() != ""
    labelled = kind_of(rows[ours[len(ours) // 2]][right[0]]) in (TEXT, DATE)
    difference = abs(ours[-1] - theirs[-1])
    totalled = difference == 1 and any(map(SUMMARY_LABEL.fullmatch, rows[max(ours[-1], theirs[-1])]))
    return same_heading or (difference > 0 and not totalled and (labelled or difference > 1))


def _table(grid: Grid, block: Block, used: list[bool], name: str, place: str, reading: Reading) -> RawTable | None:
    if len(block.columns) == len(grid.rows[0]):
        rows = grid.rows
    else:
        rows = [[]] * block.start + [[row[c] for c in block.columns] for row in grid.rows[block.start : block.end]]
        used = [bool("".join(row).strip()) for row in rows]
    indexes = [index for index in range(block.start, block.end) if used[index]]
    if not indexes:
        return None
    start = indexes[0]
    layout = find_layout(rows[start : min(block.end, start + LOOKED_AT)])
    block.header, first = tuple(start + index for index in layout.header), start + layout.first
    if chosen := reading.choices.headers.get(place):
        top = min(max(chosen[0] - grid.first_row, block.start), block.end - 1)
        block.header = tuple(range(top, min(top + chosen[1], block.end))) if chosen[0] else ()
        first = block.header[-1] + 1 if block.header else _first_wide(rows, indexes)
    block.typed, block.body = layout.typed, [index for index in indexes if index >= first]
    merged_down = _spread_merges(grid, block, rows)

    def aside(found: Sequence[int], reason: str) -> list[AsideRow]:
        return [AsideRow(index + grid.first_row, reason, tuple(map(as_name, rows[index]))) for index in found]

    titles = [index for index in indexes[:LOOKED_AT] if index < (block.header[0] if block.header else first)]
    headings, units = name_columns([rows[i] for i in block.header]) if block.header else ([""] * len(block.columns), {})
    groups = [] if chosen else mere_groups(headings, rows[block.header[-1]] if len(block.header) > 1 else [])
    if groups:
        headings = list(map(as_name, rows[block.header[-1]]))
    table = RawTable(name, column_names(headings, name), Rows("", [], True), place=place, units=units, laid_out=True)
    table.unnamed = frozenset(index for index, heading in enumerate(headings) if not heading)
    table.top = tuple(
        tuple(map(as_name, row)) for row in rows[block.start : min(block.end, max(first + 10, block.start + _TOP_ROWS))]
    )
    table.top_row, table.header_rows = block.start + grid.first_row, tuple(i + grid.first_row for i in block.header)
    table.set_aside = aside(titles, "title")
    _describe_header(table, headings, len(titles))
    if groups:
        table.notes.append(f"Left the group headings out of the column names: {listed(list(map(shown, groups)))}.")

    streamed = grid.gap is not None and block.start < grid.gap <= block.end
    sections: list[str] = []
    if place not in reading.keep_rows:
        if notes := _notes_below(rows, block):
            block.body = block.body[: -len(notes)]
            table.set_aside += aside(notes, "note")
            table.notes.append(f"Skipped {counted(len(notes), 'row')} of notes below the table.")
        if not streamed:
            sections = _sections(rows, block, table, used, grid.first_row)
            merged_down = merged_down or _fill_labels(rows, block)
    if merged_down:
        table.notes.append(
            f"Repeated each label of {listed([shown(table.columns[c]) for c in merged_down])} on the rows that it spans."
        )
    body: list[list[str]] = [rows[index] for index in block.body]
    if sections:
        body = [[*row, section] for row, section in zip(body, sections, strict=True)]
    table.rows = Rows("", body, False) if streamed else reading.stage(body, len(table.columns))
    table.rows.numbers = [index + grid.first_row for index in block.body]
    return table


def _first_wide(rows: list[list[str]], indexes: list[int]) -> int:
    return next((index for index in indexes[:LOOKED_AT] if len(filled(rows[index])) > 1), indexes[0])


def _describe_header(table: RawTable, headings: list[str], titles: int) -> None:
    if titles:
        table.notes.append(f"Skipped {counted(titles, 'title row')}.")
    if not table.header_rows:
        table.notes.append("Found no header row, so the columns are numbered.")
    elif len(table.header_rows) > 1:
        units = ", with a row of units" if table.units else ""
        table.notes.append(f"Read rows {table.header_rows[0]} to {table.header_rows[-1]} as one header{units}.")
    if twice := [
        shown(name) for name, heading in zip(table.columns, headings, strict=True) if heading and name != heading
    ]:
        table.notes.append(f"Numbered the columns whose names repeat: {listed(twice)}.")


def _spread_merges(grid: Grid, block: Block, rows: list[list[str]]) -> list[int]:
    """Copy merged headings across and merged labels down. A merged amount stays once, or it would be summed twice."""
    positions = {column: position for position, column in enumerate(block.columns)}
    body, columns = set(block.body) if grid.merges else set(), set()
    for (top, left), (bottom, right) in grid.merges:
        if left not in positions or not block.start <= top < block.end:
            continue
        cell = rows[top][positions[left]]
        if top in block.header and len(block.header) > 1:
            for column in range(left, right + 1):
                if column in positions:
                    rows[top][positions[column]] = cell
        elif top in body and bottom > top and cell and (kind_of(cell) != NUMBER or positions[left] == 0):
            columns.add(positions[left])
            for index in body.intersection(range(top, min(bottom + 1, block.end))):
                rows[index][positions[left]] = cell
    return sorted(columns)


def _notes_below(rows: list[list[str]], block: Block) -> list[int]:
    """A thin row at the foot may be data with gaps, so the notes begin at the first that shows it is not."""
    width = len(block.columns)
    if width == 1:
        return [index for index in block.body[1:][-1:] if rows[index][0].startswith("```")]
    candidates = []
    for index in reversed(block.body[1:][-_MOST_NOTE_ROWS:]):
        cells = [rows[index][column] for column in filled(rows[index])]
        has_values = any(kind_of(rows[index][column]) in (NUMBER, DATE) for column in block.typed)
        if len(cells) > 1 and not (
            len(cells) < width and _NOTE.match(cells[0]) and (len(cells) * 2 <= width or not has_values)
        ):
            if has_values or not block.typed or len(cells) > 2 or len(cells) == width:
                break
        candidates.append(index)
    body = block.body[: len(block.body) - len(candidates)]
    previous = body[-1] if body else 0
    thin_rows_occur = any(len(filled(rows[index])) == 1 for index in body[-200:])
    for position, index in enumerate(candidates := candidates[::-1]):
        column = filled(rows[index])[0]
        text = rows[index][column].strip()
        longest = max((len(rows[above][column]) for above in body[-200:]), default=0)
        after_total = any(map(SUMMARY_LABEL.fullmatch, rows[previous]))
        after_gap = index > previous + 1 and not thin_rows_occur and (len(body) < 2 or body[-1] == body[-2] + 1)
        misplaced = column in block.typed and len(text) > 12
        prose = len(text) > max(40, longest) or (len(text) > longest and text.endswith((".", "。")) and " " in text)
        if kind_of(text) not in (NUMBER, DATE) and (
            _NOTE.match(text) or after_total or after_gap or misplaced or prose
        ):
            return candidates[position:]
        previous = index
    return []


def _sections(rows: list[list[str]], block: Block, table: RawTable, used: list[bool], first_row: int) -> list[str]:
    """Take out headings that stand among the rows, and give each remaining row the heading that it is under."""
    width = len(block.columns)
    if width < 3 or not block.typed:
        return []
    lone = [i for i in block.body if rows[i][0] and not "".join(rows[i][1:]).strip() and kind_of(rows[i][0]) == TEXT]
    if not lone or len(lone) * 2 > len(block.body) or lone[-1] == block.body[-1]:
        return []
    # Otherwise they are rows with a name and nothing else.
    leads = lone[0] == block.body[0] and len(lone) > 1
    spaced = all(not used[index - 1] for index in lone)
    if not (leads or spaced or (0 in block.typed and len(lone) > 1)):
        return []
    headings, section, sections, body = set(lone), "", [], []
    for index in block.body:
        if index in headings:
            section = rows[index][0]
            table.set_aside.append(AsideRow(index + first_row, "heading", (as_name(section),)))
        else:
            body.append(index)
            sections.append(section)
    block.body = body
    table.columns.append(Namer(table.columns).take("section"))
    table.notes.append(
        f"Moved {counted(len(lone), 'heading')} from among the rows into the column {shown(table.columns[-1])}."
    )
    return sections


def _fill_labels(rows: list[list[str]], block: Block) -> list[int]:
    """Merged labels as a CSV file or a pivot table leaves them: on the first row of each group only."""
    done = []
    for column in range(min(len(block.columns) - 2, 3)):
        labels = [rows[index][column].strip() for index in block.body]
        starts = [position for position, label in enumerate(labels) if label and not SUMMARY_LABEL.fullmatch(label)]
        if len(starts) < 2 or starts[0] != 0 or labels.count("") < max(len(starts), 2):
            break
        named = [labels[position] for position in starts]
        if (not done and len(set(named)) < len(named)) or (
            column in block.typed and not all(len(n) == 4 for n in named)
        ):
            break
        # Under real group labels the next column runs through its values again in each group, or never repeats.
        following = [rows[index][column + 1].strip() for index in block.body]
        groups = [list(filter(None, following[a:b])) for a, b in pairwise([*starts, len(labels)])]
        recurs = len(set().union(*groups)) < sum(map(len, groups)) * 0.75
        if any(len(set(group)) < len(group) for group in groups) or not (
            recurs or (len(groups) > 2 and all(len(group) > 1 for group in groups))
        ):
            break
        label = ""
        for index, own in zip(block.body, labels, strict=True):
            label = "" if SUMMARY_LABEL.fullmatch(own) else own or label
            if (
                not own
                and rows[index][column + 1].strip() + rows[index][column + 2].strip()
                and _is_labelled(rows[index], block)
            ):
                rows[index][column] = label
        done.append(column)
    return done


def _is_labelled(row: Row, block: Block) -> bool:
    """A row with nothing but amounts is a subtotal, and must stay without a label to be recognised as one."""
    return any(row[column].strip() for column in range(len(row)) if column not in block.typed or column <= 1)
