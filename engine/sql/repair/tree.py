"""Small helpers for syntax trees whose names have been resolved."""

import re
from collections.abc import Iterator
from typing import TypeVar

import sqlglot
from sqlglot import exp

from tallyroom.engine.sql.link.schema import RESERVED, Field, Sheet
from tallyroom.engine.sql.syntax import parse_query, sources_of

Node = exp.Expr
N = TypeVar("N", bound=Node)
_MYSQL = re.compile(
    r"`\w|\b(date_format|curdate|timestampdiff|str_to_date)\(|\b(datediff|date_sub)\(\s*[^'\s]", re.IGNORECASE
)
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def parse(sql: str) -> exp.Query | None:
    """A query that a model wrote, or None. Models also write MySQL's backticks and SQLite's brackets."""
    for dialect in ("mysql", "sqlite", "duckdb") if _MYSQL.search(sql) else ("duckdb", "sqlite", "mysql"):
        if tree := parse_query(sql, dialect):
            for node in tree.walk():
                node.comments = None
                if isinstance(node, exp.Ordered) and dialect != "duckdb":
                    node.set("nulls_first", False)  # faithful to SQLite, but "lowest" never means a blank
            return tree
    return None


def to_sql(tree: Node) -> str:
    tree = tree.copy()
    for select in tree.find_all(exp.Select):
        # For the person who reads it: a lone table's columns need no table name.
        if len(sources := sources_of(select)) == 1:
            aliases = {item.alias.lower() for item in select.expressions}
            for column in own(select, exp.Column):
                if column.table == sources[0].alias_or_name and column.name.lower() not in aliases:
                    column.set("table", None)
    return tree.sql("duckdb", copy=False, unsupported_level=sqlglot.ErrorLevel.IGNORE)


def to_plain_sql(tree: Node) -> str:
    """With the names that the model knows."""
    tree = tree.copy()
    for node in list(tree.find_all(exp.Table, exp.Column)):
        if sheet := sheet_of(node):
            node.set("this", identifier(sheet.alias))
        elif field := field_of(node):
            node.set("this", identifier(field.alias))
            if node.text("table") == field.sheet.table.name:
                node.set("table", identifier(field.sheet.alias))
    return to_sql(tree)


def identifier(name: str) -> exp.Identifier:
    return exp.to_identifier(name, quoted=not _PLAIN_NAME.fullmatch(name) or name.lower() in RESERVED)


def column_for(field: Field, table: str | None = None) -> exp.Column:
    column = exp.Column(this=identifier(field.column.name), table=identifier(table or field.sheet.table.name))
    column.meta["field"] = field
    return column


def table_for(sheet: Sheet) -> exp.Table:
    table = exp.Table(this=identifier(sheet.table.name))
    table.meta.update(sheet=sheet, written=sheet.table.name.lower())
    return table


def field_of(node: Node | None) -> Field | None:
    """The field that a column was resolved to."""
    found: Field | None = node.meta.get("field") if isinstance(node, exp.Column) else None
    return found


def sheet_of(node: Node) -> Sheet | None:
    found: Sheet | None = node.meta.get("sheet")
    return found


def own(select: exp.Select, kind: type[N], within: Node | None = None) -> Iterator[N]:
    """The nodes of this SELECT, and not of its subqueries."""
    return (node for node in (within or select).find_all(kind, bfs=False) if node.parent_select is select)


def aggregates_in(node: Node) -> list[exp.AggFunc]:
    """The aggregates that group this node's own SELECT: not those of windows or subqueries."""
    found = []
    for part in node.walk(prune=lambda inner: isinstance(inner, exp.Query)):
        call = part.parent if isinstance(part.parent, exp.Filter) else part
        if isinstance(part, exp.AggFunc) and not (isinstance(call.parent, exp.Window) and call.arg_key == "this"):
            found.append(part)
    return found


def aggregates_of(select: exp.Select) -> list[exp.AggFunc]:
    """Those of its outputs, HAVING and ORDER BY."""
    clauses = [*select.expressions, *filter(None, (select.args.get(part) for part in ("having", "order")))]
    return [call for clause in clauses for call in aggregates_in(clause)]


def referred_to(node: Node, select: exp.Select) -> Node:
    """The item of the SELECT list that an alias or a position stands for."""
    items: list[Node] = select.expressions
    if isinstance(node, exp.Literal) and node.is_int and isinstance(node.parent, exp.Group | exp.Ordered):
        return items[int(node.name) - 1] if 0 < int(node.name) <= len(items) else node
    if isinstance(node, exp.Column) and not field_of(node):
        return next((item for item in items if item.alias.lower() == node.name.lower()), node)
    return node


def set_conditions(select: exp.Select, clause: str, conditions: list[Node]) -> None:
    kind = exp.Where if clause == "where" else exp.Having
    select.set(clause, kind(this=exp.and_(*conditions, copy=False)) if conditions else None)
    for condition in conditions:
        if isinstance(condition, exp.And) and isinstance(condition.parent, exp.Paren):
            condition.parent.replace(condition)
