"""Narrows a step's query to what an earlier step found. The values go from one query into the next, by code."""

from datetime import datetime, time

from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.sql.explain.figures import is_number
from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.sql.repair.tree import Node, aggregates_in
from tallyroom.engine.sql.syntax import parse_query
from tallyroom.engine.tables.quoting import literal
from tallyroom.engine.tools.conditions import one_of
from tallyroom.engine.tools.rows import Condition, Unlinked, field_named_by, restrict, tables_in
from tallyroom.models.errors import TallyroomError

MOST_VALUES = 1000


class NoReference(TallyroomError):
    """The earlier result can't be tied to this step's rows."""


def narrowed_to(found: Answer, sql: str, noun: str, asking: Asking) -> str:
    """Each part of `sql` that reads a table linked to what was found is narrowed. Raises NoReference."""
    condition, tree, schema = _condition(found, noun, asking), parse_query(sql), asking.schema()
    reached = False
    # The tests that are added hold SELECTs of their own, so the list is made first.
    for select in list(tree.find_all(exp.Select)) if tree else ():
        try:
            restrict(select, condition, schema)
            reached = True
        except Unlinked:
            continue
    if not tree or not reached:
        raise NoReference(f"No link leads from this step's rows to {condition.field.column.name}.")
    return tree.sql("duckdb")


def _condition(found: Answer, noun: str, asking: Asking) -> Condition:
    if found.truncated or len(found.rows) > MOST_VALUES:
        raise NoReference(f"The earlier step found more than {MOST_VALUES:,} rows, too many to carry on with.")
    said = asking.link(noun) if noun else None

    def fit(label: tuple[int, Field, Node]) -> tuple[float, bool, bool]:
        field = label[1]
        named = max(said.strength(field), 0.5 * said.strength(field.sheet)) if said else 0.0
        return named, field.column.role != "measure", field.is_key or field.names_a_row

    if not (labels := _labels(found, asking)):
        raise NoReference("The earlier step found a figure, and no thing to narrow this one to.")
    position, field, formula = max(labels, key=fit)
    values = list(dict.fromkeys(row[position] for row in found.rows))
    constants = [_constant(value) for value in values if value is not None]

    def test(column: str) -> str:
        stored = exp.condition(column, dialect="duckdb")
        written = formula.transform(lambda node: stored.copy() if isinstance(node, exp.Column) else node).sql("duckdb")
        tests = [one_of(constants)(written)] if constants else []
        return " OR ".join([*tests, *([f"{written} IS NULL"] if None in values else [])])

    return Condition(field, test)


def _labels(found: Answer, asking: Asking) -> list[tuple[int, Field, Node]]:
    """The result's columns that come from one stored column and are not summed up: where, which and how."""
    select, schema = parse_query(found.sql or ""), asking.schema()
    if not isinstance(select, exp.Select):
        return []
    if found.call or any(output.is_star for output in select.expressions):
        fields = [field for sheet in tables_in(select, schema) for field in sheet.fields if not field.column.is_date]
        named = [(n, next((f for f in fields if f.column.name == name), None)) for n, name in enumerate(found.columns)]
        return [(position, field, exp.column("value")) for position, field in named if field]
    labels = []
    for position, output in enumerate(select.expressions):
        inner = output.unalias()
        stored = {field_named_by(column, select, schema) for column in inner.find_all(exp.Column)}
        if len(stored) == 1 and (field := stored.pop()) and not aggregates_in(inner) and not inner.find(exp.Window):
            labels.append((position, field, inner))
    return labels


def _constant(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return str(value) if is_number(value) else literal(str(value))
