"""Mistakes that run without an error and give a wrong figure."""

from sqlglot import exp

from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.repair.tree import (
    Node,
    aggregates_in,
    aggregates_of,
    column_for,
    field_of,
    identifier,
    own,
    referred_to,
    set_conditions,
    sheet_of,
)
from tallyroom.engine.sql.syntax import conjuncts, is_settled, sources_of

_PER_UNIT = {"price", "rate", "unit", "fee", "credits"}
"""A list price is rightly counted once for each sale."""


def exclude_nulls_from_not_in(tree: exp.Query) -> None:
    """One NULL in the list makes NOT IN true of nothing."""
    for test in list(tree.find_all(exp.In)):
        outer = test.parent.parent if isinstance(test.parent, exp.Paren) else test.parent
        inner = test.args["query"].unnest() if test.args.get("query") else None
        if isinstance(outer, exp.Not) and isinstance(inner, exp.Select) and len(inner.expressions) == 1:
            listed = inner.expressions[0].unalias()
            if (field := field_of(listed)) and field.may_be_null and not inner.args.get("limit"):
                inner.where(listed.copy().is_(exp.null()).not_(), copy=False)


def narrow_only_the_part(tree: exp.Query) -> None:
    """`sum(x) / sum(x) … WHERE c` is always 1. The condition was meant for the part, and not for the whole."""
    for select in tree.find_all(exp.Select):
        conditions = conjuncts(select.args.get("where"))
        narrowing = [condition for condition in conditions if not is_settled(condition)]
        for ratio in own(select, exp.Div):
            part, whole = aggregates_in(ratio.left), aggregates_in(ratio.right)
            if narrowing and len(part) == 1 and part == whole and not ratio.find(exp.Filter, exp.Sub, exp.Add):
                part[0].replace(exp.Filter(this=part[0].copy(), expression=exp.Where(this=exp.and_(*narrowing))))
                set_conditions(select, "where", list(filter(is_settled, conditions)))
                break


def with_all_who_tie(tree: exp.Query) -> exp.Select | None:
    """For a query that keeps only the first row, one that keeps all rows as good as the first."""
    return _ranked(tree, []) if isinstance(tree, exp.Select) and _kept_rows(tree) == 1 else None


def with_first_row_only(tree: exp.Query) -> exp.Query:
    """Undoes `with_all_who_tie`, whose phrasing is harder for a model to build on."""
    test = tree.args["qualify"].this if tree.args.get("qualify") else None
    if not isinstance(test, exp.EQ) or not isinstance(test.left, exp.Window) or test.right != exp.Literal.number(1):
        return tree
    if test.left.args.get("partition_by") or not test.left.args.get("order") or tree.args.get("order"):
        return tree
    plain = tree.limit(1)
    plain.set("order", plain.args.pop("qualify").this.left.args["order"])
    return plain


def with_top_of_each(tree: exp.Query, field: Field) -> exp.Select | None:
    """For a query that keeps the best rows of all, one that keeps the best for each value of `field`."""
    if not isinstance(tree, exp.Select) or not _kept_rows(tree):
        return None
    source = next((source for source in sources_of(tree) if sheet_of(source) is field.sheet), None)
    plain = [field_of(item.unalias()) for item in tree.expressions if not aggregates_in(item)]
    if source is None or all(shown is field for shown in plain):
        return None
    column, tree = column_for(field, source.alias_or_name), tree.copy()
    if field not in plain:
        tree.select(column.copy(), copy=False)
        if tree.args.get("group"):
            tree.group_by(column.copy(), copy=False)
    return _ranked(tree, [column]).order_by(column.copy(), copy=False)


def with_the_ranking_figure(tree: exp.Query) -> exp.Select | None:
    """For a query that ranks by a figure and doesn't show it, one that does. The figure is the evidence."""
    if not isinstance(tree, exp.Select) or not tree.args.get("order") or tree.args.get("distinct"):
        return None
    figure = tree.args["order"].expressions[0].this
    field, shown = field_of(figure), [field_of(output.unalias()) for output in tree.expressions]
    picks_by_measure = field and field.column.is_number and field not in shown and (_kept_rows(tree) or 0) > 1
    if tree.is_star or any(map(aggregates_in, tree.expressions)):
        return None
    if not aggregates_in(figure) and (not picks_by_measure or tree.args.get("group")):
        return None
    return tree.select(figure.copy())


def _kept_rows(select: exp.Select) -> int | None:
    limit, order = select.args.get("limit"), select.args.get("order")
    if not order or not limit or select.args.get("offset") or select.args.get("qualify") or order.find(exp.Rand):
        return None
    return int(limit.expression.name) if limit.expression and limit.expression.is_int else None


def _ranked(select: exp.Select, within: list[exp.Column]) -> exp.Select:
    kept, select = _kept_rows(select), select.copy()
    for key in select.args["order"].expressions:
        key.set("this", referred_to(key.this, select).unalias().copy())
    rank = exp.Window(this=exp.Rank(), partition_by=within, order=select.args["order"].pop())
    select.set("limit", None)
    select.set("qualify", exp.Qualify(this=rank.eq(1) if kept == 1 else rank <= kept))
    return select


def multiplied_sums(select: exp.Select) -> list[Field]:
    """The columns that are summed or averaged although a join repeats their rows."""
    found = []
    for call in aggregates_of(select):
        fields = list(filter(None, map(field_of, call.find_all(exp.Column))))
        sheets = {field.sheet for field in fields}
        if not isinstance(call, exp.Sum | exp.Avg) or len(sheets) != 1 or call.find(exp.Distinct, exp.Case):
            continue
        if _is_repeated(fields[0].sheet, select) and not _PER_UNIT & set(fields[0].words):
            found.append(fields[0])
    return found


def counting_each_row_once(select: exp.Select, sheet: Sheet) -> exp.Select | None:
    """The same query over the distinct rows of `sheet` in each group, if all its aggregates are about that table."""
    key = [field for field in sheet.fields if field.column.unique and not field.may_be_null][:1]
    for call in aggregates_of(select):
        is_safe = isinstance(call, exp.Min | exp.Max) or call.find(exp.Distinct)
        sheets = {field.sheet for field in map(field_of, call.find_all(exp.Column)) if field}
        if not key or select.is_star or select.ctes or (sheets != {sheet} and (not is_safe or sheets - {sheet})):
            return None
    outer = select.copy()
    alias = next(source.alias_or_name for source in sources_of(outer) if sheet_of(source) is sheet)
    inner = exp.Select(distinct=exp.Distinct())
    for part in ("from_", "joins", "where"):
        inner.set(part, outer.args.pop(part, None))
    names: dict[Node, str] = {}
    for column in [column_for(key[0], alias), *filter(field_of, own(outer, exp.Column))]:
        if column not in names:
            clashes = column.name.lower() in {name.lower() for name in names.values()}
            names[column.copy()] = f"{column.table} {column.name}" if clashes else column.name
        if column.parent:
            column.replace(exp.Column(this=identifier(names[column])))
    inner.set("expressions", [c if c.name == name else exp.alias_(c, identifier(name)) for c, name in names.items()])
    return outer.from_(inner.subquery(identifier(sheet.table.name), copy=False), copy=False)


def _is_repeated(sheet: Sheet, select: exp.Select) -> bool:
    conditions = [part for join in select.args.get("joins", []) for part in conjuncts(join.args.get("on"))]
    pairs = [
        (one, other)
        for part in [*conditions, *conjuncts(select.args.get("where"))]
        if isinstance(part, exp.EQ) and (one := field_of(part.left)) and (other := field_of(part.right))
    ]
    for join in select.args.get("joins", []):
        for name in join.args.get("using") or []:
            sheets = filter(None, map(sheet_of, sources_of(select)))
            having = [field for s in sheets if (field := s.find(name.name))]
            pairs += [(having[0], other) for other in having[1:]]
    group = select.args.get("group")
    grouped = {field_of(referred_to(key, select).unalias()) for key in group.expressions} if group else set()
    reached, waiting = {sheet}, [sheet]
    while waiting:
        here = waiting.pop()
        for there in {end.sheet for pair in pairs for end in pair if here in (pair[0].sheet, pair[1].sheet)} - reached:
            ends = [
                end for pair in pairs if {p.sheet for p in pair} == {here, there} for end in pair if end.sheet is there
            ]
            one_each = any(field and field.sheet is there and field.column.unique for field in [*ends, *grouped])
            if len(ends) == 1 and not one_each:
                return True
            reached.add(there)
            waiting.append(there)
    return False
