"""One finished table from what the readers found: typed, without its totals, profiled, and explained."""

from collections import defaultdict
from dataclasses import replace

from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.database import Database
from tallyroom.engine.tables.load import TABLE, Loaded, load
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.profile import profile
from tallyroom.engine.tables.quoting import counted, listed, quoted, shown
from tallyroom.engine.tables.raw import RawTable
from tallyroom.engine.tables.records import READINGS, AsideRow, OddCell, Question, Report, TableChoice
from tallyroom.engine.tables.spellings import review_spellings
from tallyroom.engine.tables.totals import set_totals_aside
from tallyroom.engine.tables.units import unit_in_heading
from tallyroom.engine.tables.verdict import Verdict

_MOST_ASIDE = 5_000
_MOST_ODD = 200
_MOST_ODD_NOTES = 5


def build_table(database: Database, parts: list[RawTable], stored_as: str, choice: TableChoice) -> tuple[Table, Report]:
    first = parts[0]
    loaded = load(database, parts, choice, f"Reading {stored_as}")
    notes = _notes_of(parts)
    aside = _set_aside(loaded)
    row_count = loaded.starts[-1] - sum(part.rows.skip_first + part.rows.skip_last for part in parts)
    totals: list[AsideRow] = []
    if first.laid_out and not choice.keep_rows:
        totals = set_totals_aside(database, loaded, notes)
        row_count -= len(totals)
    odd_cells = _odd_cells(database, loaded)

    columns, verdicts = _name_columns(database, loaded, stored_as, odd_cells)
    columns = profile(database, quoted(stored_as), columns, row_count)
    questions = [_question(name, verdict) for name, verdict in verdicts.items() if verdict.doubt]
    if not first.from_database:
        columns = review_spellings(database, stored_as, columns, row_count, choice, notes)
    doubts = {question.column: question.text for question in questions}
    columns = [replace(column, doubt=doubts.get(column.name, "")) for column in _hide(columns, choice, notes)]
    hidden = {column.name for column in columns if column.hidden}

    notes += _value_notes({name: verdict for name, verdict in verdicts.items() if name not in hidden})
    odd_notes = [_odd_note(first.columns[index], *found, hidden) for index, found in odd_cells.items()]
    notes += odd_notes[:_MOST_ODD_NOTES]
    if rest := len(odd_notes[_MOST_ODD_NOTES:]):
        notes.append(f'Cells that do not fit are also in {counted(rest, "more column")}, each kept in "… (as typed)".')
    notes += [question.text for question in questions]
    if not row_count and not first.from_database:
        notes.append("It has a header but no rows.")
    names = {column.name.lower(): column.name for column in columns}
    primary_key = tuple(names[name.lower()] for name in first.primary_key if name.lower() in names)
    table = Table(
        stored_as, tuple(columns), row_count, stored_as=stored_as, primary_key=primary_key, notes=tuple(notes)
    )
    report = Report(
        tuple(part.place for part in parts),
        first.top,
        first.top_row,
        first.header_rows,
        tuple(sorted((*aside, *totals), key=lambda row: (row.file, row.row))[:_MOST_ASIDE]),
        tuple(cell for _, cells in odd_cells.values() for cell in cells),
        tuple(questions),
        {name: verdict.reading for name, verdict in verdicts.items() if verdict.reading},
    )
    return table, report


def _notes_of(parts: list[RawTable]) -> list[str]:
    if len(parts) == 1:
        return list(parts[0].notes)
    files: dict[str, list[str]] = defaultdict(list)
    for part in parts:
        for note in part.notes:
            files[note].append(part.file)
    combined = f"Combined {len(parts):,} files that have the same columns: {listed([part.file for part in parts])}."
    return [combined, *(f"{listed(names, 2)}: {note}" for note, names in files.items())]


def _set_aside(loaded: Loaded) -> list[AsideRow]:
    rows = []
    for part, end in zip(loaded.parts, loaded.starts[1:], strict=True):
        file = part.file if len(loaded.parts) > 1 else ""
        for row in part.set_aside:
            number = row.row if row.row > 0 else loaded.origin(end - part.rows.skip_last - 1)[0] - row.row
            rows.append(replace(row, row=number, file=file))
    return rows


def _odd_cells(database: Database, loaded: Loaded) -> dict[int, tuple[int, list[OddCell]]]:
    found = {}
    # Inside a transaction, new rows are numbered from a very large number instead of from 0.
    base = 0 if loaded.parts[0].laid_out or not loaded.misfits else database.value(f"SELECT min(rowid) FROM {TABLE}")
    for index in loaded.misfits:
        rows = database.rows(
            f"SELECT rowid, odd[{index + 1}], count(*) OVER () FROM {TABLE} WHERE {loaded.is_odd(index)} "
            f"ORDER BY rowid LIMIT {_MOST_ODD}"
        )
        cells = []
        for rowid, text, _ in rows:
            row, file = loaded.origin(rowid - base)
            cells.append(OddCell(row, loaded.parts[0].columns[index], text.strip(), file))
        if cells:
            found[index] = (rows[0][2], cells)
    return found


def _name_columns(
    database: Database, loaded: Loaded, stored_as: str, odd_cells: dict[int, tuple[int, list[OddCell]]]
) -> tuple[list[Column], dict[str, Verdict]]:
    """Turn the table that was being loaded into the table that is kept."""
    first = loaded.parts[0]
    namer = Namer(first.columns)
    columns: dict[str, Column] = {}
    verdicts = {}
    steps = []
    for index, (name, verdict) in enumerate(zip(first.columns, loaded.verdicts, strict=True)):
        empty = index in first.unnamed and not database.value(f"SELECT count(v{index}) FROM {TABLE}")
        if empty and len(first.unnamed) < len(first.columns):
            steps.append(f"ALTER TABLE {TABLE} DROP v{index}")
            continue
        column = Column(name, verdict.type, unit=verdict.unit)
        if column.is_number and not column.unit:
            column = replace(column, unit=first.units.get(index) or unit_in_heading(name))
        if verdict.is_code or (first.primary_key and [name.lower()] == [key.lower() for key in first.primary_key]):
            column = replace(column, role="identifier")
        columns[f"v{index}"], verdicts[name] = column, verdict
    if len(loaded.parts) > 1:
        columns["part"] = Column(namer.take("source_file"), "VARCHAR")
    for index in odd_cells:
        columns[f"typed{index}"] = Column(namer.take(f"{first.columns[index]} (as typed)"), "VARCHAR")
        steps.append(f"ALTER TABLE {TABLE} ADD typed{index} VARCHAR")
        steps.append(
            f"UPDATE {TABLE} SET typed{index} = trim(odd[{index + 1}], ' ' || chr(31)) WHERE {loaded.is_odd(index)}"
        )

    if loaded.starts[-1] <= 50_000 or any(column.name.lower() in (*columns, "rowid") for column in columns.values()):
        # A copy is one statement however many columns there are, and no old name can get in a new one's way.
        renamed = ", ".join(f"{old} AS {quoted(column.name)}" for old, column in columns.items())
        steps += [f"CREATE TABLE {quoted(stored_as)} AS SELECT {renamed} FROM {TABLE}", f"DROP TABLE {TABLE}"]
    else:
        steps.append(f"ALTER TABLE {TABLE} DROP odd")
        steps += [f"ALTER TABLE {TABLE} RENAME {old} TO {quoted(column.name)}" for old, column in columns.items()]
        steps.append(f"ALTER TABLE {TABLE} RENAME TO {quoted(stored_as)}")
    database.rows("; ".join(steps))
    return list(columns.values()), verdicts


def _hide(columns: list[Column], choice: TableChoice, notes: list[str]) -> list[Column]:
    secret = [column.name for column in columns if column.hidden]
    hidden = {column.name: column.hidden for column in columns}
    for name, chosen in choice.columns.items():
        if chosen.hidden is not None:
            hidden[name] = hidden[f"{name} (as typed)"] = chosen.hidden
    hidden |= {f"{name} (as typed)": True for name in hidden if hidden[name]}
    if secret := [shown(name) for name in secret if hidden[name]]:
        notes.append(f"Hid {listed(secret)} from the model at import, as passwords or keys.")
    return [replace(column, hidden=hidden[column.name]) for column in columns]


def _question(name: str, verdict: Verdict) -> Question:
    what = "the order of day and month" if verdict.reading.endswith("first") else "the decimal mark"
    assumed = READINGS[verdict.reading]
    text = (
        f"{shown(name)} is ambiguous: nothing in it settles {what} of values such as {shown(verdict.example)}. "
        f"Until you choose {' or '.join(verdict.doubt)}, it is read as {verdict.reading} ({assumed.split(': ')[1]})."
    )
    return Question("", name, text, verdict.doubt, verdict.reading)


def _value_notes(verdicts: dict[str, Verdict]) -> list[str]:
    """One sentence for all the columns that were treated alike."""
    alike: dict[str, list[str]] = defaultdict(list)
    marks: dict[str, None] = {}
    gaps = []
    for name, verdict in verdicts.items():
        if verdict.note and not verdict.doubt:
            alike[verdict.note].append(shown(name))
        if found := [shown(text) for text in verdict.missing if text.strip()]:
            marks |= dict.fromkeys(found)
            gaps.append(shown(name))
    notes = [note.format(listed(names)) for note, names in alike.items()]
    return notes + [f"Took {listed(list(marks))} to mean no value in {listed(gaps)}."] * bool(gaps)


def _odd_note(name: str, count: int, cells: list[OddCell], hidden: set[str]) -> str:
    examples = ", ".join(
        f"{'one' if name in hidden else shown(cell.text)} in row {cell.row}{cell.file and ' of '}{cell.file}"
        for cell in cells[:3]
    )
    return (
        f"{shown(name)} has {counted(count, 'cell')} that {'does' if count == 1 else 'do'} not fit its type "
        f"({examples}{', …' if count > 3 else ''}), left without a value. "
        f"The text is kept in {shown(f'{name} (as typed)')}."
    )
