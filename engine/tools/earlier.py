"""The rows and arguments that an earlier answer lends to a follow-up such as "forecast that"."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.sql.link.schema import Schema
from tallyroom.engine.sql.repair.tree import Node, aggregates_in
from tallyroom.engine.sql.syntax import parse_query, parts, sources_of
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tools.data import Data
from tallyroom.engine.tools.rows import Option, Rows, field_named_by, qualify, tables_in, ways_up

_UNDOABLE = {"expressions", "from_", "joins", "where", "group", "order"}


@dataclass(frozen=True)
class Earlier:
    rows: Rows
    shown: tuple[Option, ...] = ()
    """The columns that it was about, which stand in for any that the follow-up leaves unnamed."""
    arguments: dict[str, Any] = field(default_factory=dict)
    counts: bool = False
    """Its figure was a count of rows."""
    tool: str = ""


def rows_behind(answer: Answer, asking: Asking) -> Earlier | None:
    """The rows before they were summed up, so that a tool sees a period that is not yet over. None if none can tell."""
    schema, select = asking.schema(), parse_query(answer.sql or "")
    if not isinstance(select, exp.Select) or not parts(select) <= _UNDOABLE or select.find(exp.Window):
        return None
    present = tables_in(select, schema)
    if not present or len(present) != len(sources_of(select)):
        return None
    qualify(select, schema)
    base = max(present, key=lambda sheet: len(present.keys() & ways_up([sheet], schema).keys()))
    skeleton = select.copy()
    for part in ("group", "order"):
        skeleton.set(part, None)
    rows, call = Rows.of(skeleton, base, schema), json.loads(answer.call or "{}")
    arguments: dict[str, Any] = dict(call.get("arguments", {}))
    shown, counts = [], bool(call) and "measure" not in arguments
    for output in (output for output in select.expressions if not output.is_star):
        inner = _without_summing(output.unalias(), arguments)
        if inner is None:
            return None
        if isinstance(inner, exp.Star):
            counts = True
            continue
        option = _option_for(inner, output.alias, rows, select, schema)
        rows = rows if option in rows.options else replace(rows, options=(*rows.options, option))
        shown.append(option)
    if call:
        names = [name for value in arguments.values() for name in (value if isinstance(value, list) else [value])]
        shown = [named for name in names if isinstance(name, str) and (named := rows.option(name))]
    return Earlier(rows, tuple(shown), arguments, counts, call.get("tool", ""))


def result_of(answer: Answer, asking: Asking) -> Earlier | None:
    """The answer's own rows, all of them, with the columns of the actual result."""
    schema, tree = asking.schema(), parse_query(answer.sql or "")
    if not tree or not answer.sql:
        return None
    if isinstance(tree, exp.Select) and not answer.call and len(tree.expressions) == len(answer.columns):
        # Under the headings that the person saw, rather than as count_star().
        unnamed = [(o, name) for o, name in zip(tree.expressions, answer.columns, strict=True) if not o.output_name]
        for output, name in unnamed:
            output.replace(exp.alias_(output.copy(), name, quoted=True))
    data = Data.of_query(tree.sql("duckdb"), asking.catalog, asking.runner, asking.job)
    options = []
    for number, column in enumerate(data.columns):
        stored = None
        if isinstance(tree, exp.Select):
            listed = len(tree.expressions) == len(data.columns)
            inside = list(tree.expressions[number].find_all(exp.Column)) if listed else [exp.column(column.name)]
            stored = field_named_by(inside[0], tree, schema) if len(inside) == 1 else None
        if not column.hidden:
            options.append(Option(column, stored))
    rows = Rows(exp.select("*").from_(tree.subquery("result")), schema, None, tuple(options))
    call = json.loads(answer.call or "{}")
    return Earlier(rows, rows.options, call.get("arguments", {}), tool=call.get("tool", ""))


def _without_summing(output: Node, arguments: dict[str, Any]) -> Node | None:
    """What is summed, averaged or cut into periods; a star for a count of rows. How it was done goes in `arguments`."""
    while isinstance(output, exp.Round | exp.Cast | exp.Paren):
        output = output.this
    if isinstance(output, exp.Count):
        return output.this if isinstance(output.this, exp.Star) else None
    if isinstance(output, exp.Sum | exp.Avg) and not isinstance(output.this, exp.Distinct):
        arguments["how"] = "average" if isinstance(output, exp.Avg) else "sum"
        inner: Node = output.this
        return inner
    if isinstance(output, exp.DateTrunc | exp.TimestampTrunc | exp.Year | exp.TimeToStr):
        unit = "year" if isinstance(output, exp.Year) else output.text("unit").lower()
        arguments["every"] = unit or {"%Y": "year", "%Y-%m": "month"}.get(output.text("format"))
        return output.find(exp.Column) if arguments["every"] in ("day", "week", "month", "quarter", "year") else None
    return None if aggregates_in(output) else output


def _option_for(inner: Node, alias: str, rows: Rows, select: exp.Select, schema: Schema) -> Option:
    fields = [field_named_by(column, select, schema) for column in inner.find_all(exp.Column)]
    if isinstance(inner, exp.Column) and (stored := next((o for o in rows.options if o.field is fields[0]), None)):
        return stored
    if isinstance(inner, exp.Column) and fields[0]:  # a parent's key, which the base table has too
        ends = (o for o in rows.options if o.field and schema.are_tied(o.field, fields[0]))
        if twin := next(ends, None):
            return twin
    plain = inner.transform(lambda node: exp.column(node.name) if isinstance(node, exp.Column) else node)
    name = alias if alias and not rows.option(alias) else plain.sql("duckdb").replace('"', "")
    is_figure = bool(fields) and all(each and each.column.is_number for each in fields)
    column = Column(name, "DOUBLE", "measure", distinct=1000) if is_figure else Column(name, "VARCHAR", "category")
    return Option(column, formula=inner.copy())
