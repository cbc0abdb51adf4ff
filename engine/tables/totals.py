"""Rows that sum up other rows. Left in, they would be counted twice."""

import re
from collections import Counter
from dataclasses import dataclass

from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.cells import STATISTIC_LABEL, SUMMARY_LABEL, TOTAL_LABEL
from tallyroom.engine.tables.database import Database
from tallyroom.engine.tables.load import TABLE, Loaded, any_of
from tallyroom.engine.tables.names import names_a_calendar_part, names_an_identifier
from tallyroom.engine.tables.quoting import counted, listed, literal, shown
from tallyroom.engine.tables.records import AsideRow

_LABEL_COLUMNS = 3
_MOST_SUMMED = 40
_MOST_UNLABELLED = 2_000
_BREAKDOWN = re.compile(r"\W*(of which|thereof|davon|darunter|其中)", re.IGNORECASE)
_LEVELS = 200
"""How many earlier subtotals a total of subtotals may reach back over."""


@dataclass
class _Sums:
    rows: int
    values: list[float]

    def plus(self, other: "_Sums", sign: int = 1) -> "_Sums":
        return _Sums(
            self.rows + sign * other.rows, [a + sign * b for a, b in zip(self.values, other.values, strict=True)]
        )


@dataclass
class _Row:
    rowid: int
    cells: tuple[str, ...]
    numbers: list[float]
    label: str
    """The cell that reads like a total's, if there is one."""
    nameless: bool
    reason: str = ""
    confirmed: bool = False


def set_totals_aside(database: Database, loaded: Loaded, notes: list[str]) -> list[AsideRow]:
    """Delete totals, and headers repeated among the rows, from the table being loaded."""
    names = loaded.parts[0].columns
    columns = [Column(name, verdict.type) for name, verdict in zip(names, loaded.verdicts, strict=True)]
    numeric = [index for index, column in enumerate(columns) if column.is_number]
    summed = [i for i in numeric if not (names_an_identifier(names[i]) or names_a_calendar_part(names[i]))][
        :_MOST_SUMMED
    ]
    labels = [
        index
        for index, column in enumerate(columns)
        if column.is_text or column.is_date or (index in numeric and index not in summed)
    ]
    places = [
        10.0 ** -int(columns[i].type.rstrip(")").partition(",")[2] or (0 if columns[i].type == "BIGINT" else 6))
        for i in summed
    ]

    found: list[_Row] = []
    for part, start, end in zip(loaded.parts, loaded.starts, loaded.starts[1:], strict=False):
        start, end = start + part.rows.skip_first, end - part.rows.skip_last
        if end - start > 1:
            rows = _candidates(database, loaded, columns, summed, labels, start, end)
            _decide(rows, _sums_between(database, rows, summed, start, end), places, start, end)
            if "total" in rows[-1].label.lower() and not rows[-1].confirmed and end - start <= _MOST_UNLABELLED:
                # Subtotals may go by any name. They are believed only if taking them out makes the last row add up.
                every = _candidates(database, loaded, columns, summed, labels, start, end, every=True)
                _decide(every, [_Sums(0, [0.0] * len(summed))] * len(every), places, start, end, any_row=True)
                rows = every if every[-1].confirmed else rows
            found += rows
    aside = [row for row in found if row.reason]
    if aside:
        database.rows(f"DELETE FROM {TABLE} WHERE rowid IN (SELECT unnest({[row.rowid for row in aside]}))")
    notes += _notes(loaded, found)
    return [AsideRow(loaded.origin(row.rowid)[0], row.reason, row.cells, loaded.origin(row.rowid)[1]) for row in aside]


def _candidates(
    database: Database,
    loaded: Loaded,
    columns: list[Column],
    summed: list[int],
    labels: list[int],
    start: int,
    end: int,
    *,
    every: bool = False,
) -> list[_Row]:
    texts = [index for index, column in enumerate(columns) if column.is_text][:_LABEL_COLUMNS]
    pattern = literal(f"(?i){SUMMARY_LABEL.pattern}")
    tests = [f"regexp_full_match(v{index}, {pattern})" for index in texts]
    for index in loaded.misfits:
        tests.append(
            f"regexp_full_match(odd[{index + 1}], {pattern}) OR odd[{index + 1}] = {literal(columns[index].name)}"
        )
    cells = ", ".join(f"coalesce(v{index}::VARCHAR, odd[{index + 1}], '')" for index in range(len(columns)))
    select = f"SELECT rowid, {cells} FROM {TABLE} WHERE rowid >= {start} AND rowid < {end} AND "
    found = database.rows(f"{select} ({every or any_of(tests)})") + database.rows(f"{select} rowid = {start}")
    found += database.rows(f"{select} rowid = {end - 1}")
    if labels and summed:
        nameless = database.rows(
            f"{select} coalesce({', '.join(f'v{i}::VARCHAR' for i in labels[:1])}) IS NULL LIMIT {_MOST_UNLABELLED}"
        )
        found += nameless if len(nameless) < min(_MOST_UNLABELLED, (end - start) / 2) else []
    rows = []
    for rowid, *cells_ in sorted(set(found)):
        numbers = [_number(cells_[index]) for index in summed]
        label = next((cell.strip() for cell in cells_ if SUMMARY_LABEL.fullmatch(cell)), "")
        row = _Row(rowid, tuple(cells_), numbers, label, bool(labels) and not any(cells_[index] for index in labels))
        if len(columns) > 1 and all(
            cell.strip() == column.name for cell, column in zip(cells_, columns, strict=True) if cell
        ):
            row.reason = "repeated header" if sum(map(bool, cells_)) > 1 else ""
        rows.append(row)
    return rows


def _number(text: str) -> float:
    try:
        return float(text) if text[-1:].isdigit() else 0.0
    except ValueError:
        return 0.0


def _sums_between(database: Database, rows: list[_Row], summed: list[int], start: int, end: int) -> list[_Sums]:
    """The sums of the ordinary rows before each candidate, back to the one before it."""
    sums = "".join(f", coalesce(sum(v{index}), 0)::DOUBLE" for index in summed)
    marks = [row.rowid for row in rows]
    within = f"FROM {TABLE} WHERE rowid >= {start} AND rowid < {end}"
    if len(marks) <= 20:
        stretch = " ".join(
            f"WHEN rowid < {mark} THEN {n} WHEN rowid = {mark} THEN NULL" for n, mark in enumerate(marks)
        )
        query = f"SELECT CASE {stretch} END AS n, count(*){sums} {within} GROUP BY n"
    else:
        query = (
            f"SELECT n, count(*){sums} FROM (SELECT rowid AS position, * {within}) "
            f"ASOF JOIN (SELECT unnest({marks}) AS mark, unnest(range({len(marks)})) AS n) ON position <= mark "
            "WHERE position < mark GROUP BY n"
        )
    found = {n: _Sums(count, values) for n, count, *values in database.rows(query)}
    return [found.get(n) or _Sums(0, [0.0] * len(summed)) for n in range(len(marks))]


def _decide(
    rows: list[_Row], between: list[_Sums], places: list[float], start: int, end: int, *, any_row: bool = False
) -> None:
    running = _Sums(0, [0.0] * len(places))
    # Where a total's rows may begin: at the top, or after any earlier total.
    origins = [running]
    marks: list[tuple[_Row, _Sums, _Sums]] = []
    for row, stretch in zip(rows, between, strict=True):
        before = running = running.plus(stretch)
        if row.label or row.nameless or any_row or row.rowid == end - 1:
            reach = [*reversed(origins[-_LEVELS:]), origins[0]] if row.label or row.nameless or any_row else origins[:1]
            row.confirmed = not row.reason and any(_adds_up(row, running.plus(origin, -1), places) for origin in reach)
        breakdown = any(map(_BREAKDOWN.match, row.cells))
        if not (
            breakdown
            or row.confirmed
            or row.reason
            or TOTAL_LABEL.fullmatch(row.label)
            or STATISTIC_LABEL.fullmatch(row.label)
        ):
            running = running.plus(_Sums(1, row.numbers))
        if row.confirmed or row.label:
            origins.append(running)
        if row.label:
            marks.append((row, before, running))
    # A total may also head its group.
    for (row, _, after), until in zip(marks, [*(before for _, before, _ in marks[1:]), running], strict=False):
        if not (row.confirmed or row.reason) and until.rows - after.rows > 1:
            row.confirmed = _adds_up(row, until.plus(after, -1), places)
    first = rows[0]
    if first.rowid == start and not (first.reason or first.confirmed):
        counted_in = not (TOTAL_LABEL.fullmatch(first.label) or STATISTIC_LABEL.fullmatch(first.label))
        first.confirmed = _adds_up(first, running.plus(_Sums(1, first.numbers), -1) if counted_in else running, places)

    # One label means one thing: "Total" beside "Men" and "Women" goes everywhere or stays everywhere.
    uses = Counter(row.label.lower() for row in rows)
    proofs = Counter(row.label.lower() for row in rows if row.confirmed)
    bottom = end
    for row in reversed(rows):
        label = row.label.lower()
        plain = bool(TOTAL_LABEL.fullmatch(label) or STATISTIC_LABEL.fullmatch(label))
        by_vote = proofs[label] * 2 >= uses[label] if label else row.confirmed
        at_the_foot = plain and row.rowid == bottom - 1 and uses[label] == 1 and any(row.numbers)
        if not row.reason and (by_vote or at_the_foot):
            row.reason = "total"
        if row.reason and row.rowid == bottom - 1:
            bottom -= 1


def _adds_up(row: _Row, sums: _Sums, places: list[float]) -> bool:
    """The less a row's label says, the more its arithmetic has to."""
    filled = matched = 0
    for value, total, place in zip(row.numbers, sums.values, places, strict=True):
        if value:
            filled += 1
            # Each figure may have been rounded for print, but small whole numbers are counts.
            rounding = min(sums.rows * place / 2, abs(value) * (0.005 if row.label else 0.0005))
            matched += abs(value - total) <= rounding + abs(value) * 1e-11
    if not matched or sums.rows < 1:
        return False
    if TOTAL_LABEL.fullmatch(row.label):
        return True
    if row.label:
        return matched * 3 >= filled and (sums.rows > 1 or (matched == filled and "total" in row.label.lower()[1:]))
    large = max(map(abs, row.numbers)) >= 10 * max(places)
    if row.nameless:
        return sums.rows >= 2 and large and matched * 2 >= filled
    return sums.rows >= 3 and large and matched >= (2 if matched == filled else 3) and matched * 5 >= filled * 2


def _notes(loaded: Loaded, rows: list[_Row]) -> list[str]:
    def where(chosen: list[_Row]) -> str:
        origins = [loaded.origin(row.rowid) for row in chosen]
        return ("row " if len(chosen) == 1 else "rows ") + listed(
            [f"{n}{file and ' of '}{file}" for n, file in origins]
        )

    notes = []
    if repeated := [row for row in rows if row.reason == "repeated header"]:
        notes.append(f"Skipped {counted(len(repeated), 'repeated header row')}.")
    if confirmed := [row for row in rows if row.reason == "total" and row.confirmed]:
        notes.append(f"Set aside {counted(len(confirmed), 'total row')} ({where(confirmed)}), confirmed by adding up.")
    if by_label := [row for row in rows if row.reason == "total" and not row.confirmed]:
        notes.append(
            f"Set aside {counted(len(by_label), 'summary row')} ({where(by_label)}) labelled like "
            f"{shown(by_label[0].label)}, though adding up does not confirm it."
        )
    if kept := [row for row in rows if not row.reason and "total" in row.label.lower() and any(row.numbers)]:
        notes.append(f"Kept {where(kept)}, labelled like {shown(kept[0].label)}: no rows add up to it.")
    return notes
