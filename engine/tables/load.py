"""Rows into typed columns.

A sample proposes how each column is written. DuckDB converts every row by those forms and keeps each cell that fits
none. Those cells go back to the judge, until it has nothing new to say. So every row is judged, and a regular file is
read only once.
"""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace

from tallyroom.engine.tables.database import Database
from tallyroom.engine.tables.judge import judge
from tallyroom.engine.tables.quoting import literal, literals
from tallyroom.engine.tables.raw import RawTable, sample_size
from tallyroom.engine.tables.records import ColumnChoice, TableChoice
from tallyroom.engine.tables.units import unit_in_heading
from tallyroom.engine.tables.verdict import CELL, Setting, Verdict

TABLE = '"table being loaded "'
"""Its columns are v0, v1 and so on, then `part`, and `odd` with the text of the cells that did not convert."""

_MOST_ROUNDS = 6
_MISFITS_JUDGED = 2_000
_MOST_PATCHED = 100_000


@dataclass
class Loaded:
    parts: list[RawTable]
    verdicts: list[Verdict]
    starts: list[int] = field(default_factory=list)
    """The rowid at which each part begins, then the one after the last."""
    misfits: dict[int, int] = field(default_factory=dict)
    """The columns that have cells which did not convert, with their count."""

    def origin(self, rowid: int) -> tuple[int, str]:
        """The row and the file that a row came from."""
        index = bisect_right(self.starts, rowid) - 1
        part = self.parts[index]
        return part.rows.numbers[rowid - self.starts[index]], part.file if len(self.parts) > 1 else ""

    def is_odd(self, index: int) -> str:
        missing = self.verdicts[index].missing
        unless = f" AND odd[{index + 1}] NOT IN ({literals(missing)})" if missing else ""
        return f"(v{index} IS NULL AND odd[{index + 1}] IS NOT NULL{unless})"


def load(database: Database, parts: list[RawTable], choice: TableChoice, stage: str) -> Loaded:
    """The parts have the same columns, perhaps in another order."""
    first = parts[0]
    orders = [_positions(part, first) for part in parts]
    complete = all(part.rows.complete for part in parts)
    settings = [_setting(first, index, choice, complete) for index in range(len(first.columns))]
    given = {index: type_ for index, type_ in first.types.items() if not settings[index].kind}
    sampled: list[Counter[str]] = [Counter() for _ in first.columns]
    for part, order in zip(parts, orders, strict=True):
        for values, position in zip(sampled, order, strict=True):
            values.update(row[position] for row in part.rows.sample)
    for index, values in enumerate(sampled):
        del values[""]
        if complete and not values and index in first.empty_types and not settings[index].kind:
            given[index] = first.empty_types[index]
    evidence: list[dict[str, float]] = [dict(values) for values in sampled]

    loaded = Loaded(parts, _judge_all(evidence, settings, given))
    _convert(database, loaded, orders, stage)
    if not complete:
        _weigh(database, loaded, evidence, given)
    for remaining in reversed(range(_MOST_ROUNDS)):
        misfits = _misfits(database, loaded)
        if complete or not remaining:
            break
        for index, texts in misfits.items():
            evidence[index].update(texts)
        before, after = loaded.verdicts, _judge_all(evidence, settings, given)
        changed = [index for index, verdict in enumerate(after) if _differs(before[index], verdict)]
        loaded.verdicts = after
        if not changed:
            break
        if all(
            _extends(before[index], after[index]) and loaded.misfits.get(index, 0) < _MOST_PATCHED for index in changed
        ):
            for index in changed:
                _patch(database, index, before[index], after[index])
        else:
            _convert(database, loaded, orders, stage)
    return loaded


def _positions(part: RawTable, first: RawTable) -> list[int]:
    positions = {name.lower(): index for index, name in enumerate(part.columns)}
    return [positions[name.lower()] for name in first.columns]


def _setting(table: RawTable, index: int, choice: TableChoice, complete: bool) -> Setting:
    name = table.columns[index]
    chosen = choice.columns.get(name, ColumnChoice())
    unit = table.units.get(index) or unit_in_heading(name)
    return Setting(name, unit, chosen.kind, chosen.reading, complete, table.from_database, table.delimiter)


def _judge_all(evidence: list[dict[str, float]], settings: list[Setting], given: dict[int, str]) -> list[Verdict]:
    verdicts = [
        Verdict(given[index], f"{CELL}::{given[index]}") if index in given else judge(values, settings[index])
        for index, values in enumerate(evidence)
    ]
    proven = frozenset(
        verdict.reading
        for verdict, setting in zip(verdicts, settings, strict=True)
        if verdict.proven or setting.reading
    )
    return [
        judge(values, replace(setting, neighbours=proven))
        if proven and verdict.example and not verdict.proven
        else verdict
        for verdict, values, setting in zip(verdicts, evidence, settings, strict=True)
    ]


def _differs(before: Verdict, after: Verdict) -> bool:
    return (before.type, before.forms) != (after.type, after.forms) or sorted(before.sql) != sorted(after.sql)


def _extends(before: Verdict, after: Verdict) -> bool:
    """Whether the cells already converted are still right, so that only the others need converting."""
    return before.typed and after.typed and before.forms <= after.forms


def _convert(database: Database, loaded: Loaded, orders: list[list[int]], stage: str) -> None:
    loaded.starts = [0]
    for number, (part, order) in enumerate(zip(loaded.parts, orders, strict=True)):
        values, odd, any_odd = [], [], []
        for index, (verdict, position) in enumerate(zip(loaded.verdicts, order, strict=True)):
            cell = f"c{position}"
            if position in part.types and (verdict.typed or verdict.type == "VARCHAR"):
                cell += "::VARCHAR"
            values.append(f"{verdict.sql.replace(CELL, cell)} AS v{index}")
            unfit = f"v{index} IS NULL AND {cell} NOT IN ({literals(('', *verdict.missing))})"
            odd.append(f"CASE WHEN {unfit} THEN {cell} END" if verdict.typed else "NULL")
            any_odd += [unfit] * verdict.typed
        query = (
            f"SELECT {', '.join(f'v{index}' for index in range(len(values)))}, "
            + (f"{literal(part.file)} AS part, " if len(loaded.parts) > 1 else "")
            + f"CASE WHEN {any_of(any_odd)} THEN [{', '.join(odd)}]::VARCHAR[] END AS odd "
            f"FROM (SELECT *, {', '.join(values)} FROM {part.rows.relation})"
        )
        statement = f"INSERT INTO {TABLE} {query}" if number else f"CREATE OR REPLACE TABLE {TABLE} AS {query}"
        loaded.starts.append(loaded.starts[-1] + database.rows(statement, stage)[0][0])
    for part, start, end in zip(loaded.parts, loaded.starts, loaded.starts[1:], strict=False):
        for low, high in ((start, start + part.rows.skip_first), (end - part.rows.skip_last, end)):
            if low < high:
                database.rows(f"DELETE FROM {TABLE} WHERE rowid >= {low} AND rowid < {high}")


def any_of(conditions: list[str]) -> str:
    """Nested by halves, because DuckDB refuses an expression a thousand levels deep."""
    if len(conditions) <= 8:
        return " OR ".join(f"({condition})" for condition in conditions) or "false"
    middle = len(conditions) // 2
    return f"({any_of(conditions[:middle])}) OR ({any_of(conditions[middle:])})"


def _weigh(database: Database, loaded: Loaded, evidence: list[dict[str, float]], given: dict[int, str]) -> None:
    """Scale the sample's counts to the table's, and look again at text, whose first rows may have misled."""
    judged = [index for index in range(len(evidence)) if index not in given]
    if not judged:
        return
    (counts,) = database.rows(f"SELECT {', '.join(f'count(v{index})' for index in judged)} FROM {TABLE}")
    size = sample_size(len(evidence))
    for index, count in zip(judged, counts, strict=True):
        values = evidence[index]
        if loaded.verdicts[index].type == "VARCHAR" and not loaded.verdicts[index].is_code:
            spread = f"hash(rowid) % {max(count // size, 1)} = 0"
            rows = database.rows(
                f"SELECT v{index} FROM {TABLE} WHERE {spread} AND v{index} IS NOT NULL LIMIT {size * 2}"
            )
            values = dict(Counter(text for (text,) in rows))
        factor = max(count / (sum(values.values()) or 1), 1)
        evidence[index] = {text: seen * factor for text, seen in values.items()}


def _misfits(database: Database, loaded: Loaded) -> dict[int, dict[str, float]]:
    """The commonest cells that did not convert in each column, counted so that they stand for all."""
    loaded.misfits = {}
    typed = [index for index, verdict in enumerate(loaded.verdicts) if verdict.typed]
    if not typed or not database.rows(f"SELECT 1 FROM {TABLE} WHERE odd IS NOT NULL LIMIT 1"):
        return {}
    counting = ", ".join(f"count(*) FILTER {loaded.is_odd(index)}" for index in typed)
    (counts,) = database.rows(f"SELECT {counting} FROM {TABLE} WHERE odd IS NOT NULL")
    loaded.misfits = {index: count for index, count in zip(typed, counts, strict=True) if count}
    found = {}
    for index, count in loaded.misfits.items():
        rows = database.rows(
            f"SELECT odd[{index + 1}] AS text, count(*) AS n FROM {TABLE} "
            f"WHERE odd IS NOT NULL AND {loaded.is_odd(index)} "
            f"GROUP BY text ORDER BY n DESC, hash(text) LIMIT {_MISFITS_JUDGED}"
        )
        factor = count / sum(seen for _, seen in rows)
        found[index] = {text: seen * factor for text, seen in rows}
    return found


def _patch(database: Database, index: int, before: Verdict, after: Verdict) -> None:
    if after.type != before.type:
        database.rows(f"ALTER TABLE {TABLE} ALTER v{index} TYPE {after.type}")
    cell = f"odd[{index + 1}]"
    database.rows(
        f"UPDATE {TABLE} SET v{index} = {after.sql.replace(CELL, cell)} WHERE v{index} IS NULL AND {cell} IS NOT NULL"
    )
