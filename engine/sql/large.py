"""Keeps a question on a large table to one pass over it: candidates see its first rows, and ties cost no sort."""

from dataclasses import replace

from sqlglot import exp

from tallyroom.engine.sql.link.schema import Schema
from tallyroom.engine.sql.repair.tree import parse, referred_to, to_sql
from tallyroom.engine.sql.runner import QueryError, Result, Runner
from tallyroom.models.job import Job

_ROWS_TRIED = 10_000
_MOST_LEADERS = 100


def try_out(sql: str, schema: Schema, runner: Runner, job: Job) -> Result:
    """Run a query that may not be the final one. Large and live tables stand for a part, and the result says so."""
    large = {sheet.table.name.lower() for sheet in schema.sheets if sheet.table.is_large}
    tree = parse(sql) if large else None
    tables = [table for table in tree.find_all(exp.Table) if table.name.lower() in large] if tree else []
    if not tree or not tables:
        return runner.run(sql, job, samples=True)
    if tree.sql("duckdb") != sql:
        runner.check(sql, job)  # rewriting it may mend a fault that the final run would meet
    for table in tables:
        start = exp.select("*").from_(exp.Table(this=table.this.copy())).limit(_ROWS_TRIED)
        alias = table.args.get("alias") or exp.TableAlias(this=table.this.copy())
        table.replace(exp.Subquery(this=start, alias=alias, joins=table.args.get("joins")))
    try:
        result = runner.run(tree.sql("duckdb", copy=False), job, samples=True)
    except QueryError:
        return runner.run(sql, job, samples=True)
    return replace(result, sample="part")


def leading_rows(select: exp.Select, runner: Runner, job: Job) -> Result | None:
    """For a query that keeps its first row, all rows that tie with it. None where only ranking every row can tell."""
    if select.args.get("distinct"):
        return None
    keys = [referred_to(key.this, select).unalias().copy() for key in select.args["order"].expressions]
    if any(isinstance(key, exp.Literal | exp.Var) for key in keys):  # a position behind a star, or ALL
        return None
    try:
        result = runner.run(to_sql(select.select(*keys).limit(_MOST_LEADERS + 1)), job)
    except QueryError:
        return None
    end = -len(keys)
    rows = tuple(row[:end] for row in result.rows if row is result.rows[0] or row[end:] == result.rows[0][end:])
    if len(rows) > _MOST_LEADERS or result.truncated:
        return None
    return Result(result.columns[:end], result.types[:end], rows)
