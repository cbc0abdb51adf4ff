"""Reads a resolved syntax tree as a sketch."""

from decimal import Decimal, InvalidOperation

from sqlglot import exp

from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Schema, Tie
from tallyroom.engine.sql.link.words import words_of
from tallyroom.engine.sql.repair.tree import Node, aggregates_in, field_of, own, referred_to, sheet_of
from tallyroom.engine.sql.sketch.parts import COUNT, Absence, Constant, Item, Sketch, Test
from tallyroom.engine.sql.syntax import conjuncts, is_settled, sources_of

_AGGREGATES: dict[type, str] = {exp.Sum: "sum", exp.Avg: "avg", exp.Min: "min", exp.Max: "max"}
_OPERATORS: dict[type, str] = {
    exp.EQ: "=",
    exp.NEQ: "<>",
    exp.GT: ">",
    exp.LT: "<",
    exp.GTE: ">=",
    exp.LTE: "<=",
    exp.Like: "like",
    exp.ILike: "like",
}
_NEGATED = {"=": "<>", "<>": "=", ">": "<=", "<": ">=", ">=": "<", "<=": ">", "like": "not like"}


def sketch_of(tree: exp.Query, schema: Schema, question: Question) -> tuple[Sketch, bool]:
    """The sketch, and whether it holds the whole query. Parts with unknown names are left out."""
    reader = _Reader(schema, question)
    return reader.query(tree), reader.whole


def tests_inside(formula: Node, schema: Schema, question: Question) -> list[Test]:
    """The plain conditions within a formula, such as that of a CASE or a FILTER."""
    reader, nowhere = _Reader(schema, question), exp.Select()
    parts = () if is_settled(formula) else formula.find_all(exp.Predicate)
    found = [test for part in parts for test in reader.tests(part, False, nowhere)]
    return [test for test in found if isinstance(test.against, Constant) and not test.item.formula]


def place_of(text: str, question: Question) -> int | None:
    """Which of the question's words says this constant."""
    key = "".join(map(singular, words_of(text)))
    try:
        number: Decimal | None = Decimal(text.strip("%"))
    except InvalidOperation:
        number = None
    for place, word in enumerate(question.words):
        if word.number is not None and number is not None and number.is_finite():
            if word.number == number or (word.text.endswith("%") and word.number == number * 100):
                return place
        elif word.period and number is not None and number.is_finite():
            if number in (word.period.start.year, word.period.end.year - 1):
                return place
        elif (key and key == "".join(map(singular, words_of(word.text)))) or (
            not word.partial and any(cell.value == text for cell in word.cells)
        ):
            return place
    said = [singular(word) for word in words_of(text)]
    heard = [singular(word.text) for word in question.words]
    return next((at for at in range(len(heard)) if said and heard[at : at + len(said)] == said), None)


def places_in_formulas(sketch: Sketch, question: Question) -> set[int]:
    """The question's words that are constants inside the sketch's formulas."""
    places: set[int] = set()
    for formula in filter(None, (item.formula for item in sketch.items())):
        if "places" not in formula.meta:
            formula.meta["places"] = {place_of(c.name, question) for c in formula.find_all(exp.Literal)} - {None}
        places |= formula.meta["places"]
    return places


def places_in(sketch: Sketch, question: Question) -> set[int]:
    """The question's words that are constants anywhere in the sketch."""
    places = places_in_formulas(sketch, question)
    for test in (*sketch.tests, *(sketch.absence.tests if sketch.absence else ())):
        if isinstance(test.against, Sketch):
            places |= places_in(test.against, question)
        elif isinstance(test.against, Constant) and test.against.place is not None:
            places.add(test.against.place)
    return places


class _Reader:
    def __init__(self, schema: Schema, question: Question) -> None:
        self._schema, self._question = schema, question
        self.whole = True

    def query(self, query: Node) -> Sketch:
        query = query.unnest()
        if isinstance(query, exp.Select):
            sketch = self._select(query)
        elif isinstance(query, exp.SetOperation):
            sketch = self._combine(query)
        else:
            self.whole = False
            return Sketch(())
        for cte in query.ctes:
            self.whole = False
            sketch = _absorb(sketch, self.query(cte.this))
        return sketch

    def _combine(self, operation: exp.SetOperation) -> Sketch:
        left, right = self.query(operation.left), self.query(operation.right)
        self.whole &= not any(operation.args.get(part) for part in ("order", "limit"))
        if isinstance(operation, exp.Except):
            return left._replace(absence=_absence(left, right))
        self.whole &= len(left.shown) == len(right.shown) and all(
            a == b or (a.field and b.field and self._schema.are_tied(a.field, b.field))
            for a, b in zip(left.shown, right.shown, strict=False)
        )
        shared = [test for test in left.tests if test in right.tests]
        # One list of conditions can't say "a and b, or c and d".
        self.whole &= all(len(side.tests) - len(shared) <= 1 for side in (left, right))
        joined = _absorb(left._replace(tests=(*shared, *left.tests)), right)
        if len(joined.tests) - len(shared) < 2:
            return joined
        return joined._replace(connective="or" if isinstance(operation, exp.Union) else "both")

    def _select(self, select: exp.Select) -> Sketch:
        sources = sources_of(select)
        sheets = list(filter(None, map(sheet_of, sources)))
        joins = select.args.get("joins", [])
        self.whole &= len(set(sheets)) == len(sheets) and not any(select.args.get(k) for k in ("qualify", "offset"))
        limit = select.args.get("limit")
        count = limit.args.get("expression") if limit else None
        stars = [item for item in select.expressions if item.is_star]
        order = select.args["order"].expressions if select.args.get("order") else []
        groups = select.args["group"].expressions if select.args.get("group") else []
        sketch = Sketch(
            shown=_distinct([self._item(item, select) for item in select.expressions if not item.is_star]),
            sheets=tuple(dict.fromkeys(sheets)),
            groups=_distinct([self._item(key, select) for key in groups]),
            order=tuple((item, bool(key.args.get("desc"))) for key in order if (item := self._item(key.this, select))),
            limit=int(count.name) if isinstance(count, exp.Literal) and count.is_int else None,
            distinct=bool(select.args.get("distinct")),
            whole_rows=bool(stars),
        )
        conditions = [part for join in joins for part in conjuncts(join.args.get("on"))]
        for clause in ("where", "having"):
            parts = conjuncts(select.args.get(clause))
            if len(parts) == 1 and len(alternatives := conjuncts(parts[0], exp.Or)) > 1:
                parts, sketch = alternatives, sketch._replace(connective="or")
            conditions += parts
        for condition in conditions:
            sketch = self._with_condition(sketch, condition, select)
        for source in sources:
            if isinstance(source, exp.Subquery):
                self.whole = False
                sketch = _absorb(sketch, self.query(source))
            elif not sheet_of(source) and not source.meta.get("unknown"):
                self.whole = False
        return _top_as_order(sketch)

    def _item(self, node: Node, select: exp.Select) -> Item | None:
        node = referred_to(node, select).unalias().unnest()
        if any(column.meta.get("unknown") for column in node.find_all(exp.Column)):
            self.whole = False
            return COUNT if isinstance(node, exp.Count) else None
        if field := field_of(node):
            return Item(field)
        inner = node.args.get("this")
        if isinstance(node, exp.Count):
            counted = field_of(inner.expressions[0]) if isinstance(inner, exp.Distinct) else None
            if counted:
                return Item(counted, "count distinct")
            if inner is None or isinstance(inner, exp.Star | exp.Literal | exp.Column):
                return Item(field_of(inner), "count")
        elif type(node) in _AGGREGATES and (field := field_of(inner)):
            return Item(field, _AGGREGATES[type(node)])
        calls = aggregates_in(node)
        aggregate = _AGGREGATES.get(type(calls[0]), "count") if calls else ""
        fields = filter(None, map(field_of, node.find_all(exp.Column, bfs=False)))
        measured = [field for field in fields if aggregate not in ("sum", "avg") or field.column.is_number]
        return Item(next(iter(measured), None), aggregate, node)

    def _with_condition(self, sketch: Sketch, condition: Node, select: exp.Select) -> Sketch:
        if is_settled(condition):
            dated = Item(field_of(condition.find(exp.Column)), formula=condition)
            return sketch._replace(tests=_distinct([*sketch.tests, Test(dated, "")]))
        node, negated = condition.unnest(), False
        while isinstance(node, exp.Not):
            node, negated = node.this.unnest(), not negated
        negated ^= bool(node.args.get("negate"))
        if (query := node.args.get("query") if isinstance(node, exp.In) else None) or isinstance(node, exp.Exists):
            return self._with_membership(sketch, node, self.query(query or node.this), negated, select)
        if isinstance(node, exp.EQ) and not negated and (tied := self._with_tie(sketch, node)):
            return tied
        if any(column.meta.get("unknown") for column in own(select, exp.Column, node)):
            self.whole = False
            return sketch
        if isinstance(node, exp.Is) and not negated and (field := field_of(node.this)):
            outer = [sheet_of(join.this) for join in select.args.get("joins", []) if join.side == "LEFT"]
            if field.sheet in outer:
                kept = tuple(sheet for sheet in sketch.sheets if sheet not in outer)
                return sketch._replace(sheets=kept, absence=Absence((field.sheet,)))
        tests = self.tests(node, negated, select)
        if isinstance(node, exp.In) and tests and not negated and len(tests) > 1:
            alone = len(conjuncts(select.args.get("where"))) == 1
            sketch, tests = (sketch._replace(connective="or"), tests) if alone else (sketch, [])
        if not tests:
            item = self._item(condition, select) or Item()
            tests = [Test(item._replace(formula=condition), "")]
        return sketch._replace(tests=_distinct([*sketch.tests, *tests]))

    def _with_tie(self, sketch: Sketch, equality: exp.EQ) -> Sketch | None:
        if not all(isinstance(side, exp.Column) for side in (equality.left, equality.right)):
            return None
        one, other = field_of(equality.left), field_of(equality.right)
        if not one or not other or one is other:
            self.whole &= equality.find_ancestor(exp.Join) is not None or one is other
            return sketch
        if one.sheet is other.sheet:
            return sketch if equality.find_ancestor(exp.Join) else None
        known = [tie for tie in self._schema.ties[one.sheet] if {tie.child, tie.parent} == {one, other}]
        if not known and self._schema.routes([one.sheet], other.sheet, 1):
            return sketch  # the links know a better way
        return sketch._replace(ties=(*sketch.ties, *(known or [Tie(one, other)])))

    def _with_membership(self, sketch: Sketch, node: Node, inner: Sketch, negated: bool, select: exp.Select) -> Sketch:
        if negated:
            return sketch._replace(absence=_absence(sketch, inner))
        picked = inner.shown[0] if inner.shown else Item()
        if picked.aggregate and isinstance(node, exp.In) and (item := self._item(node.this, select)):
            return sketch._replace(tests=(*sketch.tests, Test(item, "=", inner)))
        return _absorb(sketch, inner)

    def tests(self, node: Node, negated: bool, select: exp.Select) -> list[Test]:
        if isinstance(node, exp.Between) and not negated:
            sides = [(">=", node.args["low"]), ("<=", node.args["high"])]
        elif isinstance(node, exp.In):
            sides = [("=", value) for value in node.expressions]
        elif type(node) in _OPERATORS:
            sides = [(_OPERATORS[type(node)], node.expression)]
        else:
            return []
        subject = node.this.unnest()
        if isinstance(subject, exp.Lower | exp.Upper):
            subject = subject.this
        item = self._item(subject, select)
        tests = []
        for operator, side in sides:
            against = self._against(side.unnest(), select)
            if item is None or against is None:
                return []
            tests.append(Test(item, _NEGATED[operator] if negated else operator, against))
        return tests

    def _against(self, node: Node, select: exp.Select) -> Constant | Item | Sketch | None:
        if isinstance(node, exp.Lower | exp.Upper) and node.this.is_string:
            node = node.this
        if node.is_string or node.is_number:
            text = node.name if node.is_string else node.sql()
            return Constant(text, node.is_string, place_of(text, self._question))
        if isinstance(node, exp.Query):
            return self.query(node)
        return self._item(node, select)


def _distinct(parts: list) -> tuple:  # type: ignore[type-arg]
    return tuple(dict.fromkeys(filter(None, parts)))


def _absence(outer: Sketch, inner: Sketch) -> Absence:
    beyond = tuple(sheet for sheet in inner.sheets if sheet not in outer.sheets)
    return Absence(beyond or inner.sheets[-1:], inner.tests)


def _absorb(outer: Sketch, inner: Sketch) -> Sketch:
    """One sketch with the tables and conditions of both."""
    return outer._replace(
        sheets=_distinct([*outer.sheets, *inner.sheets]),
        ties=_distinct([*outer.ties, *inner.ties]),
        tests=_distinct([*outer.tests, *inner.tests]),
        connective=outer.connective if outer.tests else inner.connective,
        absence=outer.absence or inner.absence,
        groups=outer.groups or inner.groups,
        order=outer.order or inner.order,
        limit=outer.limit or inner.limit,
    )


def _top_as_order(sketch: Sketch) -> Sketch:
    """`x = (SELECT max(x) …)` means what `ORDER BY x DESC LIMIT 1` does."""
    for test in sketch.tests:
        if test.operator == "=" and isinstance(test.against, Sketch) and test.against.shown and not sketch.order:
            top, rest = test.against.shown[0], tuple(other for other in sketch.tests if other is not test)
            if top.aggregate in ("min", "max") and (top.field is test.item.field or test.item.aggregate):
                tests = _distinct([*rest, *test.against.tests])
                return sketch._replace(tests=tests, order=((test.item, top.aggregate == "max"),), limit=1)
    return sketch
