"""The tables that a person sees in a grid of cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from tallyroom.engine.tables.body import (
    DASHES,
    NOTE,
    Block,
    fill_labels,
    filler,
    notes_below,
    summary_below,
    take_sections,
)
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
from tallyroom.engine.tables.names import names_a_calendar_part, names_an_identifier
from tallyroom.engine.tables.quoting import counted, listed, shown
from tallyroom.engine.tables.raw import RawTable, Reading, Rows, column_names
from tallyroom.engine.tables.records import AsideRow
from tallyroom.engine.tables.units import unit_in_heading, unit_in_title

Merge = tuple[tuple[int, int], tuple[int, int]]
_TOP_ROWS = 30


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
            is_note = NOTE.match("".join(rows[0]))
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
        narrower and len(above) <= 20 and not (layout.is_evident and len(kinds) == 1 and len(above) > 2)
    )


def _starts_a_table(above: Sequence[Row], current: Layout, rows: Sequence[Row], layout: Layout) -> bool:
    if not layout.header or layout.first >= len(rows) or NOTE.match("".join(rows[layout.header[0]])):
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
    if unit := unit_in_title(cell for row in table.set_aside for cell in row.cells):
        table.notes.append(f"The title gives the unit as {shown(unit)}. The figures are kept as written.")
        for index, column in enumerate(table.columns):
            if not (unit_in_heading(column) or names_an_identifier(column) or names_a_calendar_part(column)):
                table.units.setdefault(index, unit)
    if groups:
        table.notes.append(f"Left the group headings out of the column names: {listed(list(map(shown, groups)))}.")

    streamed = grid.gap is not None and block.start < grid.gap <= block.end
    sections: list[str] = []
    if place not in reading.keep_rows:
        if block.header and len(block.body) > 1 and DASHES.fullmatch("".join(rows[block.body[0]])):
            # Units for columns that have none, or a line drawn under the headings.
            table.set_aside += aside([block.body.pop(0)], "heading")
            table.notes.append("Skipped a row of dashes below the header.")
        if notes := summary_below(rows, block) or notes_below(rows, block):
            block.body = block.body[: -len(notes)]
            table.set_aside += aside(notes, "note")
            table.notes.append(f"Skipped {counted(len(notes), 'row')} of notes below the table.")
        if not streamed:
            if empty := filler(rows, block):
                block.body = sorted(set(block.body) - set(empty))
                table.set_aside += aside(empty, "note")
                table.notes.append(f"Skipped {counted(len(empty), 'row')} with nothing but dashes, zeros or errors.")
            sections = take_sections(rows, block, table, used, grid.first_row)
            merged_down = merged_down or fill_labels(rows, block)
    if merged_down:
        table.notes.append(
            f"Repeated each label of {listed([shown(table.columns[c]) for c in merged_down])} on the rows below it."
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
