"""Aggregates in the wrong clause, and columns that are neither grouped nor aggregated."""

from sqlglot import exp

from tallyroom.engine.sql.link.schema import Schema
from tallyroom.engine.sql.repair.tree import (
    Node,
    aggregates_in,
    aggregates_of,
    column_for,
    field_of,
    own,
    referred_to,
    set_conditions,
    sheet_of,
    table_for,
)
from tallyroom.engine.sql.syntax import conjuncts


def move_aggregates(tree: exp.Query) -> None:
    """`WHERE x > avg(x)` needs a subquery; `WHERE count(*) > 2` belongs in HAVING."""
    for select in list(tree.find_all(exp.Select)):
        rows: list[Node] = []
        groups = conjuncts(select.args.get("having"))
        for condition in conjuncts(select.args.get("where")):
            for call in aggregates_in(condition):
                if (field := field_of(call.this)) and call.arg_key == "expression" and not isinstance(call, exp.Count):
                    inner = type(call)(this=call.this.copy())
                    inner.this.set("table", None)
                    inner.this.meta.pop("homeless", None)
                    call.replace(
                        exp.Select(expressions=[inner], from_=exp.From(this=table_for(field.sheet))).subquery()
                    )
            (groups if aggregates_in(condition) else rows).append(condition)
        if len(rows) < len(conjuncts(select.args.get("where"))):
            set_conditions(select, "where", rows)
            set_conditions(select, "having", groups)


def complete_groups(tree: exp.Query, schema: Schema) -> None:
    """SQLite and MySQL allow a bare column beside an aggregate; DuckDB must be told what it means."""
    for select in list(tree.find_all(exp.Select)):
        group, calls = select.args.get("group"), aggregates_of(select)
        if not (calls or group) or (group and (group.args.get("all") or not group.expressions)):
            continue
        if select.is_star:
            _spell_out_stars(select)
        keys = [referred_to(key, select).unalias() for key in group.expressions] if group else []
        if any(isinstance(key, exp.Rollup | exp.Cube | exp.GroupingSets) for key in keys):
            continue
        extreme = calls[0] if len(set(calls)) == 1 and isinstance(calls[0], exp.Min | exp.Max) else None
        for item in list(select.expressions):
            bare = item.unalias()
            if aggregates_in(bare) or bare.find(exp.Window) or not _ungrouped(bare, keys, select):
                continue
            if extreme and extreme.find_ancestor(exp.Order, exp.Having) is None and not _follows(bare, keys, schema):
                # There, such a column comes from the row that holds the minimum or maximum.
                pick = (exp.ArgMax if isinstance(extreme, exp.Max) else exp.ArgMin)(
                    this=bare.copy(), expression=extreme.this.copy()
                )
                item.replace(exp.alias_(pick, item.alias_or_name or "value", quoted=True))
            else:
                keys.append(bare)
                select.group_by(bare.copy(), copy=False)
        for clause in filter(None, (select.args.get(part) for part in ("having", "order"))):
            for column in _ungrouped(clause, keys, select):
                if _follows(column, keys, schema):
                    keys.append(column)
                    select.group_by(column.copy(), copy=False)


def _ungrouped(node: Node, keys: list[Node], select: exp.Select) -> list[exp.Column]:
    parts = node.walk(prune=lambda part: part in keys or isinstance(part, exp.AggFunc | exp.Filter | exp.Query))
    return [
        part
        for part in parts
        if isinstance(part, exp.Column) and field_of(part) and part not in keys and part.parent_select is select
    ]


def _follows(node: Node, keys: list[Node], schema: Schema) -> bool:
    """True if a group has only one value of this, because the group is one row of its table."""
    grouped = list(filter(None, map(field_of, keys)))
    grouped += [tie.parent for field in grouped for tie in schema.ties[field.sheet] if tie.child is field]
    sheets = {field.sheet for field in grouped if field.column.unique}
    return all((field := field_of(column)) and field.sheet in sheets for column in node.find_all(exp.Column))


def _spell_out_stars(select: exp.Select) -> None:
    tables = [(table.alias_or_name, sheet) for table in own(select, exp.Table) if (sheet := sheet_of(table))]
    for star in [item for item in select.expressions if item.is_star]:
        only = star.text("table")
        if columns := [column_for(f, name) for name, sheet in tables if only in ("", name) for f in sheet.fields]:
            star.replace(columns)
