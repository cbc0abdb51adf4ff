"""Small helpers for any syntax tree. They know nothing of the tables."""

from collections.abc import Iterator

import sqlglot
from sqlglot import exp


def parse(sql: str, dialect: str = "duckdb") -> exp.Expr | None:
    """None for the few things that DuckDB runs and sqlglot can't read."""
    try:
        return bare(sqlglot.parse_one(sql.strip().rstrip(";"), read=dialect))
    except (sqlglot.errors.SqlglotError, RecursionError):
        return None


def parse_query(sql: str, dialect: str = "duckdb") -> exp.Query | None:
    tree = parse(sql, dialect)
    return tree if isinstance(tree, exp.Query) else None


def written(node: exp.Expr) -> str:
    return node.sql("duckdb", comments=False, unsupported_level=sqlglot.ErrorLevel.IGNORE)


def parts(node: exp.Expr) -> set[str]:
    """The names of the parts that the node really has."""
    return {name for name, value in node.args.items() if value not in (None, False, [], "")}


def bare(node: exp.Expr) -> exp.Expr:
    """Without the brackets and the alias around it."""
    while isinstance(node, exp.Paren | exp.Alias) or (
        isinstance(node, exp.Subquery) and parts(node) <= {"this", "alias"}
    ):
        node = node.this
    return node


def uncast(node: exp.Expr) -> exp.Expr:
    node = bare(node)
    while isinstance(node, exp.Cast):
        node = bare(node.this)
    return node


def settle(condition: exp.Expr) -> exp.Expr:
    """Mark a condition as written by code, so that nothing splits or drops it."""
    condition.meta["settled"] = True
    return condition


def is_settled(condition: exp.Expr | None) -> bool:
    return bool(condition and condition.meta.get("settled"))


def conjuncts(condition: exp.Expr | None, connector: type[exp.Connector] = exp.And) -> list[exp.Expr]:
    if isinstance(condition, exp.Where | exp.Having | exp.Paren):
        return conjuncts(condition.this, connector)
    if isinstance(condition, connector) and not is_settled(condition):
        return [*conjuncts(condition.left, connector), *conjuncts(condition.right, connector)]
    return [condition] if condition else []


def sources_of(select: exp.Expr) -> list[exp.Expr]:
    """The tables and subqueries in FROM and JOIN."""
    return [clause.this for clause in (select.args.get("from_"), *select.args.get("joins", ())) if clause]


def inner_query(source: exp.Expr) -> exp.Expr | None:
    """The query behind an item of FROM that is a subquery or a WITH name."""
    if isinstance(source, exp.Subquery):
        return bare(source.this)
    child = source
    while isinstance(source, exp.Table) and (holder := child.parent):
        visible = holder.ctes if isinstance(holder, exp.Query) and not isinstance(child, exp.With) else []
        if isinstance(holder, exp.With):
            visible = holder.expressions[: child.index]
        for cte in visible:
            if cte.alias.lower() == source.name.lower():
                return bare(cte.this)
        child = holder
    return None


def own_nodes(node: exp.Expr) -> Iterator[exp.Expr]:
    """Everything below the node, short of its subqueries."""
    return node.walk(prune=lambda child: isinstance(child, exp.Query) and child is not node)


def is_aggregate(node: exp.Expr) -> bool:
    """True if it sums up many rows in one value. A window function does not."""
    below = node.walk(prune=lambda child: isinstance(child, exp.Query | exp.Window))
    return any(isinstance(child, exp.AggFunc) for child in below)
