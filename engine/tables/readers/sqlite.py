"""SQLite files. Any column may hold anything there, so their values are judged like a file's."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from tallyroom.engine.tables.cells import STORED_NUMBER, as_name
from tallyroom.engine.tables.quoting import listed, quoted, shown
from tallyroom.engine.tables.raw import ForeignKey, RawTable, Reading, column_names
from tallyroom.engine.tables.records import SourceError

_DECLARED = (
    ("INT", "BIGINT"),
    ("BOOL", "BIGINT"),
    ("DATETIME", "TIMESTAMP"),
    ("TIMESTAMP", "TIMESTAMP"),
    ("DATE", "DATE"),
    *((word, "DOUBLE") for word in ("REAL", "FLOA", "DOUB", "DEC", "NUM")),
)
_LONGEST_BLOB = 32


def read_sqlite(path: Path, name: str, reading: Reading) -> list[RawTable]:
    with path.open("rb") as file:
        logged = file.read(20)[18:] == b"\2\2"
    # Even read-only, SQLite leaves -wal and -shm files beside a database in WAL mode.
    at_rest = logged and not Path(f"{path}-wal").exists()
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro{'&immutable=1' * at_rest}", uri=True, timeout=2)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("BEGIN")
            found = db.execute(
                "SELECT name, type = 'view' OR sql LIKE 'CREATE VIRTUAL%' FROM sqlite_master "
                r"WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\'"
            ).fetchall()
            if derived := [shown(table) for table, is_derived in found if is_derived]:
                reading.notes.append(f"Left out the views and virtual tables of {name}: {listed(derived)}.")
            return [_table(db, table, reading) for table, is_derived in found if not is_derived]
    except sqlite3.Error as error:
        if "locked" in str(error):
            raise SourceError(f"{name} is locked by another program. Close it there and try again.") from error
        raise SourceError(f"{name} is damaged and can't be read ({error}).", repr(error)) from error


def _table(db: sqlite3.Connection, table: str, reading: Reading) -> RawTable:
    described = db.execute("SELECT name, upper(type), pk FROM pragma_table_xinfo(?)", (table,)).fetchall()
    names = column_names([name for name, _, _ in described], table)
    # SQLite writes the values as text itself, which is several times as fast as doing it for each cell here.
    cells = ", ".join(_as_text(quoted(name)) for name, _, _ in described)
    rows = reading.stage(db.execute(f"SELECT {cells} FROM {quoted(table)}"), len(names))
    keys = defaultdict(list)
    for key, parent, column, target in db.execute(
        'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq', (table,)
    ):
        keys[key, parent].append((as_name(column), as_name(target or "")))
    return RawTable(
        table,
        names,
        rows,
        empty_types={
            index: next((type_ for word, type_ in _DECLARED if word in declared), "VARCHAR")
            for index, (_, declared, _) in enumerate(described)
        },
        from_database=True,
        primary_key=tuple(
            name for _, name in sorted((pk, n) for n, (_, _, pk) in zip(names, described, strict=True) if pk)
        ),
        foreign_keys=tuple(
            ForeignKey(tuple(column for column, _ in pairs), parent, tuple(target for _, target in pairs if target))
            for (_, parent), pairs in keys.items()
        ),
    )


def _as_text(column: str) -> str:
    mark = f"char({ord(STORED_NUMBER)})"
    return (
        f"CASE typeof({column}) WHEN 'text' THEN {column} WHEN 'null' THEN '' "
        f"WHEN 'real' THEN printf('%.15g', {column}) || {mark} "
        f"WHEN 'integer' THEN {column} || CASE WHEN {column} BETWEEN -1e14 AND 1e14 THEN '' ELSE {mark} END "
        f"ELSE CASE WHEN length({column}) <= {_LONGEST_BLOB} THEN '0x' || hex({column}) "
        f"ELSE '[' || length({column}) || ' bytes]' END END"
    )
