"""Splits a query that no one server can run into the largest parts that one can, and a rest for DuckDB."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from sqlglot import exp

from tallyroom.engine.live.errors import Untranslatable
from tallyroom.engine.live.translate.queries import Translation
from tallyroom.engine.tables.catalog import Table

Translate = Callable[[exp.Expr, set[str] | None], Translation]
"""Given a query and the names of the columns to keep."""


class Part(NamedTuple):
    name: str
    """What the rest of the query calls it."""
    query: exp.Expr
    """In DuckDB's SQL."""
    translation: Translation
    table: Table | None
    """Set if it is every row of this table."""


def whole_tables(tables: Mapping[str, Table], translate: Translate, used: set[str] | None) -> list[Part]:
    """Under their own names, so that the query can stay as it was written."""
    queries = ((t, exp.select("*").from_(exp.table_(t.name, quoted=True))) for t in tables.values())
    return [Part(table.name, query, translate(query, used), table) for table, query in queries]


def columns_used(tree: exp.Expr, beside: exp.Expr | None = None) -> set[str] | None:
    """Every name that the query mentions outside `beside`, or None if it may use columns without naming them."""
    names = set()
    for node in tree.walk(prune=lambda node: node is beside):
        is_count = isinstance(node.parent, exp.Count)
        by_place = isinstance(node, exp.TableAlias) and node.columns
        if (isinstance(node, exp.Star) and not is_count) or by_place or (isinstance(node, exp.Join) and node.method):
            return None
        if isinstance(node, exp.Columns | exp.Pivot | exp.PositionalColumn | exp.Summarize | exp.Describe):
            return None
        if isinstance(node, exp.Identifier):
            names.add(node.name.lower())
    sources = {source.alias_or_name.lower() for source in tree.find_all(exp.Table, exp.Subquery)}
    is_row = any(not column.table and column.name.lower() in sources for column in tree.find_all(exp.Column))
    return None if is_row else names


def split(tree: exp.Expr, tables: Mapping[str, Table], translate: Translate) -> list[Part]:
    """Changes `tree` to read the parts. `tables` are the live ones, by their names in lower case."""
    shared = {entry.alias.lower() for entry in tree.find_all(exp.CTE)}
    if shared & tables.keys():
        raise Untranslatable("a WITH query that has a table's name")
    parts: list[Part] = []

    def add(query: exp.Expr, used: set[str] | None, table: Table | None = None) -> exp.Identifier:
        parts.append(Part(f"tallyroom part {len(parts)}", query.copy(), translate(query, used), table))
        return exp.to_identifier(parts[-1].name, quoted=True)

    def visit(node: exp.Expr) -> None:
        is_source = isinstance(node, exp.Subquery) and isinstance(node.parent, exp.From | exp.Join)
        if (is_source or isinstance(node, exp.CTE)) and isinstance(node.this, exp.Query):
            with suppress(Untranslatable):
                used = columns_used(tree, node.this)
                # Its own columns become a table's, so each needs a name of its own.
                if not _are_named(translate(node.this, used).names):
                    raise Untranslatable("columns without names")
                node.set("this", exp.select("*").from_(exp.Table(this=add(node.this, used))))
                return
        if isinstance(node, exp.Table) and (table := tables.get(node.name.lower())):
            alias = node.alias_or_name
            query = exp.select("*").from_(exp.table_(table.name, alias=alias, quoted=True))
            for condition in _own_conditions(node):
                with suppress(Untranslatable):
                    translate(narrowed := query.where(condition.copy()), set())
                    query = narrowed
            node.set("this", add(query, used_anywhere, None if query.args.get("where") else table))
            node.set("db", None)
            node.set("alias", node.args.get("alias") or exp.TableAlias(this=exp.to_identifier(alias, quoted=True)))
        for child in list(node.iter_expressions()):
            visit(child)

    used_anywhere = columns_used(tree)
    visit(tree)
    return parts


def _are_named(names: list[str]) -> bool:
    return all(names) and len(set(names)) == len(names)


def _own_conditions(table: exp.Table) -> list[exp.Expr]:
    """The parts of its WHERE that could be tested before the join. Those about other tables won't translate."""
    select = table.parent.parent if isinstance(table.parent, exp.From | exp.Join) else None
    if not isinstance(select, exp.Select) or not select.args.get("where") or select.args.get("sample"):
        return []
    joins = select.args.get("joins") or ()
    is_plain = all(j.side in ("", "LEFT") and not j.method and j.kind in ("", "INNER", "OUTER", "CROSS") for j in joins)
    is_optional = isinstance(table.parent, exp.Join) and table.parent.side
    if not is_plain or is_optional or table.alias_column_names or table.args.get("pivots") or table.args.get("sample"):
        return []
    test = select.args["where"].this.unnest()
    conditions = test.flatten() if isinstance(test, exp.And) else [test]
    return [condition for condition in conditions if not condition.find(exp.Query)]
