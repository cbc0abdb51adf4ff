"""The prompt. What stays the same comes first, so that a model reads only the question anew."""

from collections.abc import Sequence

from tallyroom.engine.sql.link.dates import date_range
from tallyroom.engine.sql.link.focus import Focus
from tallyroom.engine.sql.link.question import Question, Word
from tallyroom.engine.sql.link.schema import Field, Schema
from tallyroom.engine.sql.link.words import has_han
from tallyroom.engine.tables.quoting import literal
from tallyroom.models.interface import Message

MISSING = "Missing:"
"""How the model begins a reply when the tables can't answer."""

_INSTRUCTIONS = (
    "Answer each question with one DuckDB query on the latest tables. "
    f"If the tables lack what is asked, reply '{MISSING}' and name it."
)
_EXAMPLE_TABLES = """\
CREATE TABLE grower (id, name, town /* 'Hexley' */, age);
CREATE TABLE orchard (id, title, hectares, owner REFERENCES grower);
CREATE TABLE harvest (orchard REFERENCES orchard, fruit /* 'Pear' */, kilos, income, expense, picked DATE);"""
_EXAMPLES = (
    ("How many growers are older than 40?", "SELECT count(*) FROM grower WHERE age > 40"),
    ("Name and town of the youngest grower", "SELECT name, town FROM grower ORDER BY age LIMIT 1"),
    (
        "What are the titles of the orchards that grow plums?\n(harvest.fruit = 'Plum')",
        "SELECT title FROM orchard JOIN harvest ON orchard.id = harvest.orchard WHERE fruit = 'Plum'",
    ),
    (
        "Which grower has the most orchards?",
        "SELECT name FROM grower JOIN orchard ON grower.id = orchard.owner GROUP BY name "
        "ORDER BY count(*) DESC LIMIT 1",
    ),
    ("Which orchards have clay soil?", f"{MISSING} soil"),
    ("Show the profit for each fruit.", "SELECT fruit, sum(income - expense) FROM harvest GROUP BY fruit"),
    (
        "List the growers who do not have any orchard.",
        "SELECT name FROM grower WHERE id NOT IN (SELECT owner FROM orchard)",
    ),
    ("Which towns have at least 3 growers?", "SELECT town FROM grower GROUP BY town HAVING count(*) >= 3"),
    (
        "Find the orchards larger than the average.",
        "SELECT title FROM orchard WHERE hectares > (SELECT avg(hectares) FROM orchard)",
    ),
    (
        "What share of the kilos is pears?\n(harvest.fruit = 'Pear')",
        "SELECT sum(kilos) FILTER (fruit = 'Pear') / sum(kilos) FROM harvest",
    ),
    (
        "Average income by month",
        "SELECT date_trunc('month', picked) AS month, avg(income) FROM harvest GROUP BY month ORDER BY month",
    ),
)
_LONGEST_SAMPLE = 24
_MOST_PLACES_OF_A_VALUE = 2


def prompt_for(question: Question, focus: Focus, schema: Schema, earlier: Sequence[tuple[str, str]]) -> list[Message]:
    """`earlier` are questions on these tables with their queries: approved ones, then the turn before."""
    *start, tables = start_of_prompt(focus, schema)
    return [*start, *_turns(tables.content.removesuffix("\n\n"), [*earlier, (with_hints(question, focus), "")])[:-1]]


def start_of_prompt(focus: Focus, schema: Schema) -> list[Message]:
    """All that comes before the question. The last message is unfinished."""
    tables = "\n".join(
        f"CREATE TABLE {sheet.alias} ({', '.join(_describe(field, schema, focus) for field in fields)});"
        for sheet, fields in focus.shown.items()
    )
    return [
        Message("system", _INSTRUCTIONS),
        *_turns(_EXAMPLE_TABLES, _EXAMPLES),
        Message("user", f"{tables}\n\n"),
    ]


def retry_after(prompt: list[Message], sql: str, error: str) -> list[Message]:
    # DuckDB's later lines suggest other columns, hidden ones among them.
    cause = error.partition("\n")[0][:400]
    return [*prompt, Message("assistant", sql), Message("user", f"That failed: {cause}\nWrite the query again.")]


def with_hints(question: Question, focus: Focus) -> str:
    """The question, and in brackets what code has worked out about it."""
    hints = [f"{term.name} means {term.meaning}" for term in question.terms]
    for word in question.words:
        if word.cells:
            hints.append(_where_stored(word, question))
        elif word.period and (dates := date_range(word, question, focus.shown)):
            hints.append(dates.condition(dates.field.alias))
        elif (word.period and word.period.relative) or _is_spelled_out(word, question):
            hints.append(f"{question.said(word)} is {word.text}")
    lines = [question.text]
    if question.language == "zh":
        lines.append(" ".join(word.cells[0].value if word.cells else word.text for word in question.words))
    if hints:
        lines.append(f"({'; '.join(dict.fromkeys(hints))})")
    return "\n".join(lines)


def _is_spelled_out(word: Word, question: Question) -> bool:
    """Any model reads "three", but 两万 or "1.5k" would take arithmetic."""
    return word.number is not None and word.number > 20 and question.said(word).replace(",", "") != word.text


def _turns(tables: str, pairs: Sequence[tuple[str, str]]) -> list[Message]:
    messages = []
    for number, (asked, reply) in enumerate(pairs):
        messages += [Message("user", asked if number else f"{tables}\n\n{asked}"), Message("assistant", reply)]
    return messages


def _where_stored(word: Word, question: Question) -> str:
    cells = sorted(word.cells, key=lambda cell: -question.strength(cell.field) - question.strength(cell.field.sheet))
    by_field = {cell.field: cell for cell in reversed(cells)}
    first, *others = list(dict.fromkeys(cell.field for cell in cells))[:_MOST_PLACES_OF_A_VALUE]
    test = f"LIKE {literal(f'%{question.said(word)}%')}" if word.partial else f"= {literal(by_field[first].value)}"
    return f"{first} {test}" + "".join(f", also in {field}" for field in others)


def _describe(field: Field, schema: Schema, focus: Focus) -> str:
    column, parts = field.column, [field.alias]
    if column.is_date or column.type == "BOOLEAN":
        parts.append("DATE" if column.is_date else "BOOLEAN")
    for tie in schema.ties[field.sheet]:
        if tie.child is field and tie.parent.sheet in focus.shown:
            parts.append(f"REFERENCES {tie.parent.sheet.alias}")
            break
    remarks = [column.name] if has_han(column.name) else []
    remarks += filter(None, [field.description[:200], *field.synonyms])
    if column.unit == "%":
        remarks.append("0.5 is 50%")
    repeats = column.distinct < 0.7 * field.sheet.table.row_count
    is_short = column.frequent and len(column.frequent[0]) <= _LONGEST_SAMPLE
    if column.is_text and not field.is_key and repeats and is_short:
        remarks.append(literal(column.frequent[0]))
    if remarks:
        parts.append(f"/* {' '.join(', '.join(remarks).replace('*/', '* /').split())} */")
    return " ".join(parts)
