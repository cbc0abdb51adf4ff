"""The facts about a query that the ranker judges: which column plays which part, and the query's overall shape."""

from collections.abc import Iterator

from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.sketch.building import Builder, Unbuildable
from tallyroom.engine.sql.sketch.parts import AGGREGATES, OPERATORS, Constant, Item, Sketch, Test
from tallyroom.engine.sql.syntax import is_settled

Fact = tuple[Field | Sheet | int | None, str | Field]
"""What it is about (None for the whole query, a number for a word of the question), and what holds of that."""

FIELD_FACTS = (
    "show",
    *(f"show {aggregate}" for aggregate in AGGREGATES),
    "order",
    *(f"order {aggregate}" for aggregate in AGGREGATES),
    "test",
    *(f"test {aggregate}" for aggregate in AGGREGATES),
    *(f"against {aggregate}" for aggregate in ("row", *AGGREGATES)),
    "group",
    "join",
)
SHEET_FACTS = ("use", "group", "absent", "whole rows")
WORD_FACTS = (*OPERATORS, "used", "count", "limit", "absent", "missing")
QUERY_FACTS = (
    *("show count", "order count", "test count", "grouped", "distinct", "ascending", "descending", "first", "several"),
    *("or", "both", "absence", "formula", "unsaid constant", "unanswerable"),
    *(f"compare {operator}" for operator in OPERATORS),
    *(f"show {count}" for count in range(1, 6)),
    *(f"test {count}" for count in range(4)),
)


def facts_of(sketch: Sketch, builder: Builder) -> set[Fact]:
    try:
        sheets, steps = builder.layout(sketch)
    except Unbuildable:
        sheets, steps = list(sketch.sheets), []
    # The two ends of a join hold the same values, so it doesn't matter which a query names.
    same = {tie.child: tie.parent for _, tie in steps}
    facts: set[Fact] = {(sheet, "use") for sheet in sheets} | {(tie.child, "join") for _, tie in steps}
    for item in sketch.shown:
        facts.update(_role("show", item, same))
    for item, descending in sketch.order[:2]:
        facts.update(_role("order", item, same), [(None, "descending" if descending else "ascending")])
    for test in sketch.tests:
        facts.update(_test(test, same))
    inner = [test for item in sketch.items() if item.formula for test in builder.tests_inside(item.formula)]
    for test in inner:
        facts.update(_test(test, same))
    tests = sum(not test.item.formula or test.against is not None for test in sketch.tests) + len(set(inner))
    tests += any(is_settled(test.item.formula) for test in sketch.tests)
    if sketch.absence:
        facts.update([(None, "absence")], ((sheet, "absent") for sheet in sketch.absence.sheets))
        for test in sketch.absence.tests:
            tests += 1
            facts.update(_test(test, same))
            if isinstance(test.against, Constant) and test.against.place is not None:
                facts.add((test.against.place, "absent"))
    facts.update(_groups(sketch, same))
    if sketch.limit:
        facts.add((None, "first" if sketch.limit == 1 else "several"))
        if sketch.limit > 1 and (place := builder.place_of(str(sketch.limit))) is not None:
            facts.update([(place, "used"), (place, "limit")])
    if sketch.whole_rows and sheets:
        facts.add((sheets[0], "whole rows"))
    if sketch.connective != "and" and len(sketch.tests) > 1:
        facts.add((None, sketch.connective))
    if sketch.distinct and not sketch.is_aggregated:
        facts.add((None, "distinct"))
    facts.add((None, f"show {min(max(len(sketch.shown), 1), 5)}"))
    facts.add((None, f"test {min(tests, 3)}"))
    return facts


def _role(role: str, item: Item, same: dict[Field, Field]) -> Iterator[Fact]:
    if item.formula and not is_settled(item.formula):
        yield None, "formula"
    if item.aggregate == "count":
        yield None, f"{role} count"
    elif item.field:
        yield same.get(item.field, item.field), f"{role} {item.aggregate}".strip()


def _test(test: Test, same: dict[Field, Field]) -> Iterator[Fact]:
    yield from _role("test", test.item, same)
    field, against = test.item.field, test.against
    if isinstance(against, Constant):
        if against.place is None:
            yield None, "unsaid constant"
        else:
            yield against.place, "used"
            yield against.place, test.operator
            yield against.place, same.get(field, field) if field and test.item.aggregate != "count" else "count"
    elif against is not None:
        yield None, f"compare {test.operator}"
        inner = against if isinstance(against, Sketch) else Sketch((against,))
        for item in inner.shown[:1]:
            if item.field and item.aggregate != "count":
                yield item.field, f"against {item.aggregate or 'row'}"
        for inner_test in inner.tests:
            yield from _test(inner_test, {})


def _groups(sketch: Sketch, same: dict[Field, Field]) -> Iterator[Fact]:
    """Grouping by a table's key or by its name is one fact: a group for each of its rows."""
    keys = sketch.groups or (tuple(i for i in sketch.shown if not i.aggregate) if sketch.is_aggregated else ())
    if not keys:
        return
    yield None, "grouped"
    fields = [same.get(key.field, key.field) for key in keys if key.field]
    whole = {field.sheet for field in fields if field.names_a_row}
    yield from ((sheet, "group") for sheet in whole)
    yield from ((field, "group") for field in fields if field.sheet not in whole)
