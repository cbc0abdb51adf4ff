"""The habits that models bring from SQLite and MySQL, where DuckDB would fail or quietly differ."""

import re

from sqlglot import exp

from tallyroom.engine.sql.repair.tree import Node, field_of

_SHIFT = re.compile(r"([+-]?\d+) (year|month|day|hour|minute|second)s?")
_START = re.compile(r"start of (year|month|day)")


def speak_duckdb(tree: exp.Query) -> None:
    for node in reversed(list(tree.walk())):
        if (mended := _mend(node)) is not node:
            node.replace(mended)


def _mend(node: Node) -> Node:
    if isinstance(node, exp.Like | exp.ILike):
        return exp.ILike(**{**node.args, "this": _as_text(node.this)})
    if isinstance(node, exp.Substring | exp.Left | exp.Right | exp.Lower | exp.Upper | exp.Length):
        node.set("this", _as_text(node.this))
    elif isinstance(node, exp.DataType) and node.is_type("float"):
        return exp.DataType.build("double")  # REAL has only seven digits here
    elif isinstance(node, exp.Sum | exp.Avg) and (field := field_of(node.this)) and field.column.is_text:
        # Not TRY_CAST: a sum that skips the cells it can't read is wrong, and looks right.
        node.set("this", exp.cast(node.this, "double"))
    elif isinstance(node, exp.GT | exp.GTE | exp.LT | exp.LTE | exp.EQ) and isinstance(node.left, exp.TimeToStr):
        if node.right.is_number:
            node.set("this", exp.cast(node.left, "int"))
    elif isinstance(node, exp.TimeToStr) and "%s" in (node.this.name, node.text("format")):
        moment = node.args["format"] if node.this.name == "%s" else node.this
        return exp.Anonymous(this="epoch", expressions=[_now_or(moment)])
    elif isinstance(node, exp.Date):
        return _shifted("date", [node.this, *filter(None, [node.args.get("zone")]), *node.expressions]) or node
    elif isinstance(node, exp.Datetime):
        return _shifted("timestamp", [node.this, *filter(None, [node.expression])]) or node
    elif isinstance(node, exp.Anonymous) and node.expressions:
        name, first = node.name.lower(), node.expressions[0]
        if name == "julianday":
            return exp.Anonymous(this="julian", expressions=[exp.cast(_now_or(first), "timestamp")])
        if name == "total":
            return exp.Sum(this=first)
        if name == "datetime":
            return _shifted("timestamp", node.expressions) or node
    return node


def _as_text(node: Node) -> Node:
    field = field_of(node)
    return exp.cast(node, "varchar") if field and not field.column.is_text else node


def _now_or(node: Node) -> Node:
    return exp.CurrentTimestamp() if node.is_string and node.name.lower() == "now" else node


def _shifted(kind: str, arguments: list[Node | None]) -> Node | None:
    """SQLite's date(x, '-1 month', 'start of month')."""
    if not arguments[0]:
        return exp.CurrentDate()
    if len(arguments) > 1 and arguments[1] and arguments[1].name.lower() == "unixepoch":
        return _shifted(kind, [exp.UnixToTime(this=arguments[0] * 1000, scale=exp.UnixToTime.MILLIS), *arguments[2:]])
    moment: Node = exp.cast(_now_or(arguments[0]), "timestamp") if arguments[1:] else _now_or(arguments[0])
    for modifier in filter(None, arguments[1:]):
        if shift := _SHIFT.fullmatch(modifier.name.lower()):
            moment = exp.Add(
                this=moment, expression=exp.Interval(this=exp.Literal.string(shift[1]), unit=exp.var(shift[2]))
            )
        elif start := _START.fullmatch(modifier.name.lower()):
            moment = exp.Anonymous(this="date_trunc", expressions=[exp.Literal.string(start[1]), moment])
        else:
            return None
    return exp.cast(moment, kind)
