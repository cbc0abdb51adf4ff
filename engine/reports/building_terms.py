"""The glossary's terms in a request for a report, worked out by code."""

import re
from dataclasses import replace

import sqlglot

from tallyroom.engine.asking import Asking
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.sql.repair.tree import column_for
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tools.arithmetic import Number, Sum, read_sum
from tallyroom.engine.tools.conditions import conditions_in
from tallyroom.engine.tools.data import Unsuitable
from tallyroom.engine.tools.evidence import Evidence
from tallyroom.engine.tools.rows import Condition, Option, Rows


def from_the_glossary(question: Question, rows: Rows, asking: Asking) -> tuple[list[Option], list[Condition]]:
    """A term is a figure, as "profit" is "revenue minus cost", or a condition, as "large" is "over 20 guests"."""
    figures, conditions = [], []
    for term in question.terms:
        meaning = Evidence(replace(asking.link(term.meaning), implied=None), rows)
        if found := conditions_in(meaning):
            conditions += found
        elif figure := _formula(term.name, meaning):
            figures.append(figure)
        else:
            raise Unsuitable(
                question.say(
                    f"A report can't work out “{term.name}” from “{term.meaning}”. Define it as a sum, difference or "
                    "product of columns, or ask about it directly.",
                    f"报告无法根据“{term.meaning}”算出“{term.name}”。请把它定义为各列的和、差或积，或直接提问。",
                )
            )
    return figures, conditions


def _formula(name: str, meaning: Evidence) -> Option | None:
    """Each column is swapped for a number that stands for it, so that the calculator can read the rest."""
    text, columns = meaning.text, dict[int, Field | None]()
    for mention in reversed(meaning.mentions()):
        if options := mention.of("number"):
            columns[stand_in := 987_654_000 + len(columns)] = options[0].field
            text = f"{text[: mention.span[0]]} {stand_in} {text[mention.span[1] :]}"

    def written(part: Sum) -> str:
        if isinstance(part, Number):
            field = columns.get(int(part.value))
            return column_for(field).sql("duckdb") if field else f"{part.value / 100**part.percent:f}"
        if part.name not in ("+", "-", "*"):
            raise ValueError
        return "(" + f" {part.name} ".join(map(written, part.operands)) + ")"

    found = read_sum(re.sub(r"\b(?:the|total|sum of)\b", "", text, flags=re.IGNORECASE))
    try:
        formula = sqlglot.parse_one(written(found[0]), read="duckdb") if found and columns else None
    except ValueError:
        return None
    name = f"{name} (defined)" if meaning.rows.option(name) else name
    return Option(Column(name, "DOUBLE", "measure"), formula=formula.unnest()) if formula else None
