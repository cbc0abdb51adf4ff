"""The rows that a figure was computed from."""

from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from typing import Any

from sqlglot import exp

from tallyroom.engine.answer import Row
from tallyroom.engine.sql.explain.reading import Reader
from tallyroom.engine.sql.syntax import bare, inner_query, is_aggregate, parse, sources_of, written
from tallyroom.models.errors import TallyroomError

_MOST_GROUPS = 200
_NARROWING = ("limit", "having", "qualify", "offset")


def query_behind(sql: str, rows: Sequence[Row], row: Row | None, reader: Reader) -> str:
    """`rows` are the query's result. With no `row`, it is for the rows behind all of them."""
    select = parse(sql)
    # "SELECT * FROM (…) WHERE rank = 1" has the columns of the query inside.
    is_narrowed = False
    while isinstance(select, exp.Select) and select.is_star and len(sources := sources_of(select)) == 1:
        if (inner := inner_query(sources[0])) is None or select.ctes:
            break
        select, is_narrowed = inner, True
    if not isinstance(select, exp.Select) or not sources_of(select):
        raise TallyroomError(
            reader.say(
                "This result combines several queries, so no one set of rows is behind it.",
                "这个结果由多个查询合并而成，没有单一的明细行。",
            )
        )
    sums_up = any(map(is_aggregate, select.expressions)) or any(map(select.args.get, ("group", "distinct")))
    behind = select.select("*", append=False)
    if not sums_up and row is None:
        for key in behind.args["order"].expressions if behind.args.get("order") else ():
            key.set("this", reader.names.formula(select.args["order"].expressions[key.index].this).copy())
        return written(behind)
    for part in (*_NARROWING, "group", "distinct", "order"):
        behind.set(part, None)
    is_narrowed |= any(map(select.args.get, _NARROWING))
    chosen = [row] if row is not None else rows if is_narrowed and len(rows) <= _MOST_GROUPS else []
    outputs = [] if select.is_star else [bare(output) for output in select.expressions]
    keys = {n: key for n, key in enumerate(outputs) if not is_aggregate(key) and not key.find(exp.Window)}
    if select.args.get("group") and (not keys if chosen else is_narrowed and rows):
        raise TallyroomError(
            reader.say(
                "This result doesn't say which rows are behind it. Ask for one group by name.",
                "无法确定这个结果对应哪些明细行。请指明其中一组再提问。",
            )
        )
    if keys and chosen:
        tests = (exp.and_(*(_holds(key, each[number]) for number, key in keys.items())) for each in chosen)
        behind.where(exp.or_(*tests), copy=False)
    return written(behind)


def _holds(key: exp.Expr, value: Any) -> exp.Expr:
    if value is None:
        return key.is_(exp.null())
    if isinstance(value, bool):
        return key.eq(value)
    if isinstance(value, int | float | Decimal):
        return key.eq(exp.Literal.number(value))
    text = value.isoformat() if isinstance(value, date | time) else str(value)
    return key.eq(exp.Literal.string(text.removesuffix("T00:00:00") if isinstance(value, date) else text))
