"""Parquet and DuckDB files. Their types are kept; only their text columns are judged."""

import re
from collections import defaultdict
from pathlib import Path

import duckdb

from tallyroom.engine.tables.database import Database
from tallyroom.engine.tables.quoting import listed, literal, quoted, shown
from tallyroom.engine.tables.raw import ForeignKey, RawTable, Reading, Rows, column_names, file_literal, sample_size
from tallyroom.engine.tables.records import SourceError

_KEPT = re.compile(r"BOOLEAN|U?(BIG|HUGE)INT|DOUBLE|DECIMAL\(\d+,\d+\)|DATE|TIME|TIMESTAMP|INTERVAL")


def read_parquet(path: Path, name: str, reading: Reading) -> list[RawTable]:
    try:
        return [_table(reading.database, "", f"read_parquet({file_literal(path)}, hive_partitioning=false)")]
    except duckdb.Error as error:
        cause = "is encrypted" if "encrypt" in str(error) else "is damaged, or is not a Parquet file"
        raise SourceError(f"{name} {cause}.", str(error)) from error


def read_duckdb(path: Path, name: str, reading: Reading) -> list[RawTable]:
    database = reading.database
    try:
        alias = database.attach(path)
    except duckdb.Error as error:
        text = str(error).lower()
        if "lock" in text.replace("block", "") or "already" in text or "conflict" in text or "being used" in text:
            cause = "is locked by another program. Close it there and try again"
        elif "encrypt" in text:
            cause = "is password-protected. Save a copy without encryption"
        else:
            cause = "is damaged, or was written by a version of DuckDB that Tallyroom can't read"
        raise SourceError(f"{name} {cause}.", str(error)) from error
    here = f"database_name = {literal(alias)}"
    # A view is code, and could read other files on this computer.
    if views := database.rows(f"SELECT view_name FROM duckdb_views() WHERE {here} AND NOT internal"):
        reading.notes.append(f"Left out the views of {name}: {listed([shown(view) for (view,) in views])}.")
    constraints = defaultdict(list)
    for schema, table, *constraint in database.rows(
        "SELECT schema_name, table_name, constraint_type, constraint_column_names, referenced_table, "
        f"referenced_column_names FROM duckdb_constraints() WHERE {here}"
    ):
        constraints[schema, table].append(constraint)
    tables = []
    for schema, table in database.rows(
        f"SELECT schema_name, table_name FROM duckdb_tables() WHERE {here} ORDER BY ALL"
    ):
        prefix = "" if schema == "main" else f"{schema}_"
        raw = _table(database, prefix + table, f"{alias}.{quoted(schema)}.{quoted(table)}")
        for kind, columns, parent, targets in constraints[schema, table]:
            if kind == "PRIMARY KEY":
                raw.primary_key = tuple(columns)
            elif kind == "FOREIGN KEY":
                raw.foreign_keys += (ForeignKey(tuple(columns), prefix + parent, tuple(targets)),)
        tables.append(raw)
    return tables


def _table(database: Database, name: str, relation: str) -> RawTable:
    columns = []
    for column, type_, *_ in database.rows(f"DESCRIBE FROM {relation}"):
        columns += _flattened(database, relation, column, quoted(column), type_)
    cells = ", ".join(f"{sql} AS c{index}" for index, (_, sql, _) in enumerate(columns))
    relation, size = f"(SELECT {cells} FROM {relation})", sample_size(len(columns))
    sample = database.rows(f"SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM (FROM {relation} LIMIT {size + 1})")
    return RawTable(
        name,
        column_names([heading for heading, _, _ in columns], name),
        Rows(relation, sample, len(sample) <= size),
        types={index: type_ for index, (_, _, type_) in enumerate(columns) if type_},
        from_database=True,
    )


def _flattened(database: Database, relation: str, name: str, sql: str, type_: str) -> list[tuple[str, str, str]]:
    """The name, SQL and type of each plain column in a column. The type is empty for text that is to be judged."""
    if type_.startswith("STRUCT") and type_.endswith(")"):
        fields = database.rows(f"DESCRIBE SELECT unnest({sql}) FROM {relation}")
        return [
            column
            for field, field_type, *_ in fields
            for column in _flattened(database, relation, f"{name}.{field}", f"{sql}[{literal(field)}]", field_type)
        ]
    if type_ == "VARCHAR":
        return [(name, sql, "")]
    if type_.endswith("]") or type_.startswith("MAP"):
        sql, type_ = f"to_json({sql})::VARCHAR", "VARCHAR"
    elif type_ == "TIMESTAMP WITH TIME ZONE":
        sql, type_ = f"timezone('UTC', {sql})", "TIMESTAMP"
    elif type_.startswith("TIMESTAMP_"):
        sql, type_ = f"{sql}::TIMESTAMP", "TIMESTAMP"
    elif type_ in ("FLOAT", "DOUBLE"):
        # One NaN would make every sum NaN. A FLOAT goes through text so that 0.1 stays 0.1.
        double = f"{sql}::VARCHAR::DOUBLE" if type_ == "FLOAT" else sql
        sql, type_ = f"CASE WHEN NOT isnan({sql}) THEN {double} END", "DOUBLE"
    elif re.fullmatch("U?(TINYINT|SMALLINT|INTEGER)", type_):
        # DuckDB multiplies narrow integers in their own width, and fails on the overflow.
        sql, type_ = f"{sql}::BIGINT", "BIGINT"
    elif not _KEPT.fullmatch(type_):
        sql, type_ = f"{sql}::VARCHAR", "VARCHAR"
    return [(name, sql, type_)]
