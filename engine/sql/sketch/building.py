"""Builds a query from a sketch, joining its tables along their links."""

from collections.abc import Callable, Iterable
from functools import cache

from sqlglot import exp

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet, Tie
from tallyroom.engine.sql.repair.joins import Step, add_joins, plan_joins
from tallyroom.engine.sql.repair.tree import Node, column_for, field_of, set_conditions, table_for
from tallyroom.engine.sql.sketch.parts import Absence, Constant, Item, Sketch, Test
from tallyroom.engine.sql.sketch.reading import place_of, tests_inside

_CALLS: dict[str, type[exp.Func]] = {"sum": exp.Sum, "avg": exp.Avg, "min": exp.Min, "max": exp.Max}
_COMPARISONS: dict[str, type[Node]] = {
    "=": exp.EQ,
    "<>": exp.NEQ,
    ">": exp.GT,
    "<": exp.LT,
    ">=": exp.GTE,
    "<=": exp.LTE,
    "like": exp.ILike,
    "not like": exp.ILike,
}


class Unbuildable(Exception):
    """The sketch's tables have no link between them."""


class Builder:
    def __init__(self, schema: Schema, question: Question, liking: Callable[[Tie], float] = lambda tie: 0.0) -> None:
        self.place_of = cache(lambda text: place_of(text, question))
        self.tests_inside = cache(lambda formula: tests_inside(formula, schema, question))
        self.schema, self.liking = schema, liking
        self._plan = cache(self._plan_joins)

    def layout(self, sketch: Sketch) -> tuple[list[Sheet], list[Step]]:
        """Every table that the query needs, and the joins that follow the first."""
        used = [field.sheet for item in sketch.items() for field in fields_in(item)]
        wanted = tuple(dict.fromkeys([*sketch.sheets, *used] if sketch.whole_rows else [*used, *sketch.sheets]))
        steps = self._plan(wanted, sketch.ties) if wanted else None
        if steps is None:
            raise Unbuildable
        return [wanted[0], *(sheet for sheet, _ in steps)], steps

    def build(self, sketch: Sketch) -> exp.Query:
        if sketch.connective == "both" and len(sketch.tests) > 1:
            return self._intersection(sketch)
        rows = [test for test in sketch.tests if not test.item.aggregate]
        if sketch.connective == "or" and 0 < len(rows) < len(sketch.tests):
            return exp.union(*(self.build(self._only(sketch, test)) for test in sketch.tests), copy=False)
        sheets, steps = self.layout(sketch)
        star = [exp.Column(this=exp.Star(), table=table_for(sheets[0]).this) if steps else exp.Star()]
        select = exp.Select(
            expressions=[*(star if sketch.whole_rows else []), *map(self._item, sketch.shown)],
            from_=exp.From(this=table_for(sheets[0])),
        )
        add_joins(select, steps)
        for clause, tests in (("where", rows), ("having", [test for test in sketch.tests if test.item.aggregate])):
            conditions = [self._test(test) for test in tests]
            if sketch.connective == "or" and len(conditions) > 1:
                conditions = [exp.or_(*conditions, copy=False)]
            if clause == "where" and sketch.absence:
                conditions.append(self._absence(sketch, sketch.absence, sheets))
            set_conditions(select, clause, conditions)
        if sketch.groups:
            select.set("group", exp.Group(expressions=[self._item(item) for item in sketch.groups]))
        if sketch.order:
            keys = [exp.Ordered(this=self._item(item), desc=desc or None) for item, desc in sketch.order]
            select.set("order", exp.Order(expressions=keys))
        if sketch.limit:
            select.set("limit", exp.Limit(expression=exp.Literal.number(sketch.limit)))
        if sketch.distinct:
            select.set("distinct", exp.Distinct())
        return select

    def _plan_joins(self, wanted: tuple[Sheet, ...], ties: tuple[Tie, ...]) -> list[Step] | None:
        return plan_joins(wanted[:1], wanted[1:], self.schema, given=ties, liking=self.liking)

    def _only(self, sketch: Sketch, *tests: Test) -> Sketch:
        """One side of a union or an intersection."""
        grouped = any(test.item.aggregate for test in tests)
        others = {test.item.field.sheet for test in sketch.tests if test not in tests and test.item.field}
        sheets = tuple(sheet for sheet in sketch.sheets if sheet not in others) if grouped else ()
        groups = sketch.groups if grouped else ()
        return Sketch(sketch.shown, sheets, sketch.ties, tests, groups=groups, absence=sketch.absence)

    def _intersection(self, sketch: Sketch) -> exp.Query:
        *shared, first, second = sketch.tests
        if sketch.is_aggregated and all(item.aggregate for item in sketch.shown):
            raise Unbuildable
        return exp.intersect(*(self.build(self._only(sketch, *shared, test)) for test in (first, second)), copy=False)

    def _absence(self, sketch: Sketch, absence: Absence, sheets: list[Sheet]) -> Node:
        beyond = [sheet for sheet in absence.sheets if sheet not in sheets]
        steps = plan_joins(sheets, beyond, self.schema, given=sketch.ties, liking=self.liking)
        if steps:
            sheet, tie = steps[0]
            outer, inner = tie.end_beyond(sheet), tie.end_in(sheet)
        elif not beyond and absence.tests and sketch.shown and sketch.shown[0].field:
            outer = inner = sketch.shown[0].field
        else:
            raise Unbuildable
        matches = self.build(Sketch((Item(inner),), tuple(beyond), sketch.ties, absence.tests))
        return exp.Not(this=exp.In(this=column_for(outer), query=exp.Subquery(this=matches)))

    def _item(self, item: Item) -> Node:
        if item.formula:
            return _on_real_tables(item.formula)
        if item.aggregate == "count" or item.field is None:
            counts_all = item.field is None or not item.field.may_be_null
            return exp.Count(this=exp.Star() if counts_all or not item.field else column_for(item.field))
        if item.aggregate == "count distinct":
            return exp.Count(this=exp.Distinct(expressions=[column_for(item.field)]))
        column = column_for(item.field)
        return _CALLS[item.aggregate](this=column) if item.aggregate else column

    def _test(self, test: Test) -> Node:
        if test.against is None:
            return self._item(test.item)
        against: Node
        if isinstance(test.against, Constant):
            against = (exp.Literal.string if test.against.is_text else exp.Literal.number)(test.against.text)
        elif isinstance(test.against, Sketch):
            against = exp.Subquery(this=self.build(test.against))
        else:
            against = self._item(test.against)
        comparison = _COMPARISONS[test.operator](this=self._item(test.item), expression=against)
        return exp.Not(this=comparison) if test.operator == "not like" else comparison


def fields_in(item: Item) -> Iterable[Field]:
    if item.formula is None:
        return [item.field] if item.field else []
    if "fields" not in item.formula.meta:
        item.formula.meta["fields"] = list(filter(None, map(field_of, _outer_columns(item.formula))))
    fields: list[Field] = item.formula.meta["fields"]
    return fields


def _outer_columns(formula: Node) -> list[exp.Column]:
    parts = formula.walk(prune=lambda node: isinstance(node, exp.Query))
    return [part for part in parts if isinstance(part, exp.Column)]


def _on_real_tables(formula: Node) -> Node:
    """A copy that doesn't depend on the aliases of the query that it came from."""
    formula = formula.copy()
    for column in _outer_columns(formula):
        if field := field_of(column):
            column.set("table", column_for(field).args["table"])
    return formula
