"""Puts the dates that code worked out for a period into a query."""

from sqlglot import exp

from tallyroom.engine.sql.link.dates import DateRange
from tallyroom.engine.sql.repair.tree import Node, column_for, field_of, set_conditions, sheet_of
from tallyroom.engine.sql.syntax import conjuncts, settle, sources_of


def date_tests(tree: Node) -> list[exp.Predicate]:
    """The conditions that hold a date column against a constant or against today."""
    return [
        test
        for test in tree.find_all(exp.Predicate)
        if not isinstance(test, exp.Is) and not test.find(exp.Query)
        if len(columns := list(test.find_all(exp.Column))) == 1
        if (field := field_of(columns[0])) and field.column.is_date
    ]


def keeps_periods_apart(tree: exp.Query) -> bool:
    """True for figures that come from several date filters, or that are split by something to do with a date."""
    dates = [column for column in tree.find_all(exp.Column) if (field := field_of(column)) and field.column.is_date]
    filters = {id(clause) if isinstance(clause, exp.Where) else None for clause in map(_clause_of, dates)}
    return bool(tree.find(exp.AggFunc)) and (len(filters) > 1 or None in filters)


def _clause_of(node: Node) -> Node:
    while node.parent and not isinstance(node.parent, exp.Select):
        node = node.parent
    return node


def impose_period(tree: exp.Query, dates: DateRange, *others: DateRange) -> bool:
    """Replace the query's date filter, or add one. False where these ranges can't stand for its use of dates."""
    tests = date_tests(tree)
    selects = {id(select): select for test in tests if (select := test.parent_select)}
    if not tests:
        having_it = (s for s in tree.find_all(exp.Select) if dates.field.sheet in map(sheet_of, sources_of(s)))
        home = next(having_it, tree)
        if not isinstance(home, exp.Select):
            return False
        source = next((s for s in sources_of(home) if sheet_of(s) is dates.field.sheet), None)
        column = column_for(dates.field, source.alias_or_name if source else None)
        column.meta["homeless"] = source is None
        home.where(_within(column, dates, *others), copy=False)
        return True
    columns = {field_of(test.find(exp.Column)) for test in tests}
    filters = [_date_filters(select, tests, with_or=bool(others)) for select in selects.values()]
    if len(columns) > 1 or sum(len(date_tests(part)) for parts in filters for part in parts) < len(tests):
        return False
    for select, old in zip(selects.values(), filters, strict=True):
        kept = [part for part in conjuncts(select.args.get("where")) if all(part is not test for test in old)]
        set_conditions(select, "where", [*kept, _within(next(old[0].find_all(exp.Column)), dates, *others)])
    return True


def _date_filters(select: exp.Select, tests: list[exp.Predicate], *, with_or: bool) -> list[Node]:
    """The conditions of its WHERE that do nothing but pick dates."""
    ours = {id(test) for test in tests}
    joining = (exp.And, exp.Or) if with_or else (exp.And,)

    def picks_dates(part: Node) -> bool:
        part = part.unnest()
        return id(part) in ours or (isinstance(part, joining) and all(map(picks_dates, part.iter_expressions())))

    return list(filter(picks_dates, conjuncts(select.args.get("where"))))


def _within(column: exp.Column, *ranges: DateRange) -> Node:
    def bounds(dates: DateRange) -> Node:
        days = ((exp.GTE, dates.start), (exp.LT, dates.end))
        tests = (kind(this=column.copy(), expression=exp.Literal.string(day.isoformat())) for kind, day in days if day)
        return exp.and_(*tests, copy=False)

    return settle(exp.or_(*map(bounds, ranges), copy=False))
