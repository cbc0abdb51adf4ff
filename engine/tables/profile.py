"""What is known about each column: its range, gaps, common values and role."""

import re
from collections import Counter
from dataclasses import replace

from tallyroom.engine.tables.catalog import Column, Role
from tallyroom.engine.tables.database import Database
from tallyroom.engine.tables.names import names_a_calendar_part, names_a_secret, names_an_identifier
from tallyroom.engine.tables.quoting import quoted

_SAMPLED_CELLS = 200_000
_FREQUENT = 12
_LONGEST_SHOWN = 200
_SECRET_VALUE = re.compile(
    r"\$(2[abxy]|argon2(id|i|d)|[56y]|scrypt|pbkdf2[-\w]*)\$.{20,}|pbkdf2_\w+\$.{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"
    r"|(sk|rk)[-_][\w-]{20,}|gh[pousr]_\w{30,}|xox[abp]-[\w-]{20,}|AKIA[0-9A-Z]{16}|-----BEGIN [A-Z ]*PRIVATE KEY.*",
    re.DOTALL,
)


def profile(database: Database, table: str, columns: list[Column], row_count: int) -> list[Column]:
    """Fill in columns that have their name, type and unit, and the role "identifier" if that is known."""
    size = max(500, min(20_000, _SAMPLED_CELLS // len(columns)))
    names = [quoted(column.name) for column in columns]
    spread = ""
    if row_count > size:
        spread = f" USING SAMPLE {100 * size / row_count:.8f} PERCENT (bernoulli, 1)"
    rows = database.rows(f"SELECT COLUMNS(*)::VARCHAR FROM (FROM {table}{spread})")
    samples = [Counter(values) for values in zip(*rows, strict=True)] or [Counter() for _ in columns]
    for sample in samples:
        del sample[None]
    if spread:
        parts = (
            f"count({name}), approx_count_distinct({name}), min({name})::VARCHAR, max({name})::VARCHAR"
            for name in names
        )
        (found,) = database.rows(f"SELECT {', '.join(parts)} FROM {table}")
        facts = [found[start : start + 4] for start in range(0, len(found), 4)]
    else:
        # Asking DuckDB for these takes milliseconds a table, which tells on a database of a thousand small ones.
        facts = [_facts(column, sample) for column, sample in zip(columns, samples, strict=True)]

    profiled = []
    for column, name, sample, (count, distinct, low, high) in zip(columns, names, samples, facts, strict=True):
        unique = count > 0 and len(sample) == sample.total()
        if unique and spread:
            unique = distinct > count / 2 and _is_unique(database, table, name, count)
        column = replace(
            column,
            nulls=row_count - count,
            distinct=count if unique else min(max(distinct, len(sample)), count),
            minimum=low and low[:_LONGEST_SHOWN],
            maximum=high and high[:_LONGEST_SHOWN],
            frequent=tuple(text for text, _ in sample.most_common(_FREQUENT) if len(text) <= _LONGEST_SHOWN),
            unique=unique,
        )
        profiled.append(replace(column, role=_role(column, count), hidden=_holds_secrets(column, sample)))
    return profiled


def _facts(column: Column, values: Counter[str]) -> tuple[int, int, str | None, str | None]:
    ordered = sorted(values, key=_magnitude) if column.is_number else sorted(values)
    return values.total(), len(values), ordered[0] if ordered else None, ordered[-1] if ordered else None


def _magnitude(text: str) -> float:
    return int(text) if text.isdigit() else float(text)


def _is_unique(database: Database, table: str, name: str, count: int) -> bool:
    return bool(database.value(f"SELECT count(DISTINCT {name}) FROM {table}") == count)


def _role(column: Column, count: int) -> Role:
    if column.is_date:
        return "date"
    fractional = column.is_number and not column.type.endswith(("INT", "INTEGER", ",0)"))
    if column.role == "identifier" or (names_an_identifier(column.name) and not column.unit and not fractional):
        return "identifier"
    if column.is_number:
        return "category" if names_a_calendar_part(column.name) and not fractional else "measure"
    short = all(len(text) <= 60 for text in column.frequent)
    repeats = column.distinct < count and (column.distinct <= 30 or column.distinct <= count / 2)
    return "category" if column.type == "BOOLEAN" or (column.frequent and short and repeats) else "text"


def _holds_secrets(column: Column, sample: Counter[str]) -> bool:
    if column.is_date or column.type == "BOOLEAN":
        return False
    return names_a_secret(column.name) or (column.is_text and any(map(_SECRET_VALUE.fullmatch, list(sample)[:200])))
