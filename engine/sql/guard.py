"""Decides whether a piece of SQL may run, on DuckDB's own syntax tree.

The statement's type is not enough: `WITH x AS (DELETE … RETURNING *) SELECT …` reports itself as a SELECT.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from tallyroom.models.errors import TallyroomError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

LONGEST_SQL = 200_000

_QUERY_NODES = {"SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"}
_TABLE_REFERENCES = {
    "BASE_TABLE",
    "JOIN",
    "SUBQUERY",
    "TABLE_FUNCTION",
    "EXPRESSION_LIST",
    "EMPTY",
    "PIVOT",
    "SHOW_REF",
}
_TABLE_FUNCTIONS = {"range", "generate_series", "unnest", "json_each", "json_tree"}
# The few scalar functions that change the session, reveal its settings and paths, or bind SQL hidden in a string.
_SESSION_FUNCTIONS = re.compile(
    r"pg_.*|current_(setting|query.*)|getenv|getvariable|(next|curr|set)val|setseed|sleep_ms|write_log"
    r"|json_serialize_plan|get_block_size|format_type"
)
_LOOKS_LIKE_A_FILE = re.compile(r"[/\\]|\.\w{2,8}$")
_ONLY_READING = "Only a query that reads (a SELECT) can be run. Nothing was changed."

Node = dict[str, Any]


class QueryError(TallyroomError):
    """A query failed. DuckDB's own message, where there is one, is in `details`."""


class DamagedCopy(QueryError):
    """The workspace's own copy of a table can't be read."""


class Refused(QueryError):
    """The SQL is not one query that only reads the workspace's tables, so it was not run."""


def tables_read_by(sql: str, tables: Collection[str], parser: DuckDBPyConnection) -> set[str]:
    """Check `sql`, and give those of `tables` (lower-case names) that it names. Raises Refused or QueryError."""
    try:
        inspection = _Inspection(tables)
        inspection.visit(_only_statement(sql, parser), frozenset())
    except QueryError:
        raise
    except Exception as error:
        raise Refused("This SQL could not be checked, so it was not run.", repr(error)) from error
    return inspection.named


def _only_statement(sql: str, parser: DuckDBPyConnection) -> Node:
    if len(sql) > LONGEST_SQL:
        raise Refused(f"The SQL has {len(sql):,} characters; the limit is {LONGEST_SQL:,}.")
    if "\0" in sql:
        raise Refused("The SQL holds a NUL character, so it was not run.")
    serialized = parser.execute("SELECT json_serialize_sql(?, skip_null := true)", [sql]).fetchall()[0][0]
    tree = json.loads(serialized)
    if tree["error"]:
        message = tree["error_message"]
        if tree["error_type"] == "parser":
            raise QueryError(f"The SQL could not be read: {message}.", f"Parser Error: {message}")
        hint = " A PIVOT needs its values listed, as in ON year IN (2024, 2025)." if "pivot" in sql.lower() else ""
        raise Refused(_ONLY_READING + hint, message)
    if not tree["statements"]:
        raise Refused("There is no query to run.")
    if len(tree["statements"]) > 1:
        raise Refused("Only one query can be run at a time.")
    statement: Node = tree["statements"][0]
    return statement


class _Inspection:
    def __init__(self, tables: Collection[str]) -> None:
        self._tables = tables
        self.named: set[str] = set()

    def visit(self, node: Node, ctes: frozenset[str]) -> None:
        kind = node.get("type")
        if isinstance(kind, str) and kind.endswith("_NODE") and kind not in _QUERY_NODES:
            raise Refused(_ONLY_READING, kind)
        if _SESSION_FUNCTIONS.fullmatch(function := node.get("function_name", "").lower()):
            raise Refused(f"The function {function} is not allowed: a query can only read the workspace's tables.")
        # A WITH name counts only where DuckDB sees it, or it could cover for a file or a system view of that name.
        for entry in node.get("cte_map", {}).get("map", ()):
            self.visit(entry["value"], ctes)
            ctes |= {entry["key"].lower()}
        for key, value in node.items():
            if key == "cte_map" or not isinstance(value, dict | list):
                continue
            if key == "from_table" or (kind, key) in (("JOIN", "left"), ("JOIN", "right"), ("PIVOT", "source")):
                self._check_reference(node[key], ctes)
            recursing = kind == "RECURSIVE_CTE_NODE" and key == "right"
            self._visit_all(value, ctes | {node["cte_name"].lower()} if recursing else ctes)

    def _visit_all(self, value: object, ctes: frozenset[str]) -> None:
        if isinstance(value, dict):
            self.visit(value, ctes)
        elif isinstance(value, list):
            for item in value:
                self._visit_all(item, ctes)

    def _check_reference(self, reference: Node, ctes: frozenset[str]) -> None:
        kind = reference["type"]
        if kind not in _TABLE_REFERENCES or (kind == "SHOW_REF" and not reference.get("query")):
            raise Refused(_ONLY_READING, kind)
        if kind == "TABLE_FUNCTION":
            function = reference["function"]["function_name"].lower()
            if function not in _TABLE_FUNCTIONS:
                raise Refused(
                    f"The function {function} is not allowed: a query can only read the workspace's tables. "
                    "To read a file, add it as a source."
                )
        elif kind == "BASE_TABLE":
            self._check_table(reference["qualified_name"]["path"], ctes)

    def _check_table(self, path: list[str], ctes: frozenset[str]) -> None:
        *schema, name = (part.lower() for part in path if part)
        if name in self._tables and schema in ([], ["main"]):
            self.named.add(name)
        elif name not in ctes or schema not in ([], ["recurring"]):
            written = ".".join(part for part in path if part)
            details = f"Catalog Error: Table with name {written} does not exist!"
            near = get_close_matches(name, self._tables, n=1)
            message = f'There is no table named "{written}".' + (f' Did you mean "{near[0]}"?' if near else "")
            if schema or _LOOKS_LIKE_A_FILE.search(name):
                raise Refused(f"{message} A query can only read the workspace's tables, not files.", details)
            raise QueryError(message, details)
