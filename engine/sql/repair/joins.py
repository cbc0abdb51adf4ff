"""Joins tables along their links."""

from collections.abc import Callable, Iterable, Sequence

from sqlglot import exp

from tallyroom.engine.sql.link.schema import Schema, Sheet, Tie
from tallyroom.engine.sql.repair.tree import column_for, field_of, own, sheet_of, table_for
from tallyroom.engine.sql.syntax import sources_of

Step = tuple[Sheet, Tie]
"""A table to join, and the link that reaches it."""


def plan_joins(
    present: Sequence[Sheet],
    wanted: Iterable[Sheet],
    schema: Schema,
    *,
    given: Sequence[Tie] = (),
    liking: Callable[[Tie], float] = lambda tie: 0.0,
) -> list[Step] | None:
    """The joins that bring in the wanted tables, by the `given` links first. None if one can't be reached."""
    reached, steps = list(present), []
    waiting = [sheet for sheet in dict.fromkeys(wanted) if sheet not in reached]
    while waiting:
        routes = [
            [tie]
            for tie in given
            for near, far in ((tie.child, tie.parent), (tie.parent, tie.child))
            if near.sheet in reached and far.sheet in waiting
        ] or [route for sheet in waiting for route in schema.routes(reached, sheet)]
        if not routes:
            return None
        for tie in min(routes, key=lambda route: (len(route), -sum(map(liking, route)))):
            sheet = tie.parent.sheet if tie.child.sheet in reached else tie.child.sheet
            reached.append(sheet)
            steps.append((sheet, tie))
        waiting = [sheet for sheet in waiting if sheet not in reached]
    return steps


def add_joins(select: exp.Select, steps: Iterable[Step]) -> None:
    names = {sheet_of(source): source.alias_or_name for source in reversed(sources_of(select))}
    for sheet, tie in steps:
        near = tie.end_beyond(sheet)
        on = exp.EQ(this=column_for(near, names.get(near.sheet)), expression=column_for(tie.end_in(sheet)))
        select.append("joins", exp.Join(this=table_for(sheet), on=on))


def join_missing_tables(tree: exp.Query, schema: Schema, liking: Callable[[Tie], float]) -> None:
    """Bring in the table of each column that was used without it."""
    for select in list(tree.find_all(exp.Select)):
        homeless = [column for column in own(select, exp.Column) if column.meta.get("homeless")]
        wanted = [field.sheet for field in map(field_of, homeless) if field]
        present = list(filter(None, map(sheet_of, sources_of(select))))
        if wanted and present:
            add_joins(select, plan_joins(present, wanted, schema, liking=liking) or [])


def stray_joins(tree: exp.Query, schema: Schema) -> int:
    """How many joins and IN tests match columns that are not linked, in tables that have a link."""
    pairs = [(eq.left, eq.right) for eq in tree.find_all(exp.EQ)]
    for test in tree.find_all(exp.In):
        if (query := test.args.get("query")) and query.selects:
            pairs.append((test.this, query.selects[0]))
    fields = [(field_of(left), field_of(right)) for left, right in pairs]
    return sum(
        bool(schema.routes([one.sheet], other.sheet, 1))
        for one, other in fields
        if one and other and one.sheet is not other.sheet and not schema.are_tied(one, other)
        if one.is_key or other.is_key or one.alias != other.alias
    )
