"""Proposes the columns that a question about many documents needs."""

from collections.abc import Sequence
from typing import Any

from tallyroom.engine.documents.passages import Passage, pieces_of
from tallyroom.engine.extraction.plan import FILE, TYPES, Field, Plan, checked
from tallyroom.models.interface import Message, Model
from tallyroom.models.job import Job
from tallyroom.models.structured import as_json

_MOST_PROPOSED = 6
_SAMPLE_SIZE = 500
_FOR_A_QUESTION = (
    "A table will have one row for each document. List the columns that the question needs, and no others. "
    "A column is a fact that one document states, never a count or an average over documents. "
    "Write names in the language of the question."
)
_FOR_A_SAMPLE = (
    "A table will have one row for each document like the one given. List columns for its main facts, "
    "in the language of the document."
)
_Example = tuple[str, str, list[tuple[str, str, str]]]
_QUESTIONS: tuple[_Example, ...] = (
    (
        "What does each landlord ask in rent, on average?",
        "leases",
        [("landlord", "who lets the property", "text"), ("rent", "the monthly rent", "number")],
    ),
    ("How many of these logs report damage?", "logs", [("damage", "whether any damage is reported", "yes/no")]),
    (
        "这些维修单里，每个人每月修了多久？",
        "维修单",
        [("维修人", "负责维修的人", "text"), ("日期", "维修的日期", "date"), ("用时", "维修用了几小时", "number")],
    ),
    ("Count the recipes for each country", "recipes", [("country", "the country that the dish is from", "text")]),
    ("哪些课程需要考试？", "课程", [("需要考试", "是否需要考试", "yes/no")]),
)
_SAMPLES: tuple[_Example, ...] = (
    (
        "Lease. Hexley Estates lets 4 Tarn Row from 1 June 2020, for £850 a month.",
        "leases",
        [
            ("landlord", "who lets the property", "text"),
            ("address", "where the property is", "text"),
            ("start", "when the lease begins", "date"),
            ("rent", "the monthly rent", "number"),
        ],
    ),
    (
        "Plum tart, by Olga Fenn. Serves 6.",
        "recipes",
        [
            ("dish", "the name of the dish", "text"),
            ("author", "who wrote the recipe", "text"),
            ("servings", "how many people it serves", "number"),
        ],
    ),
)
_KEYS = ("name", "description", "type")
_NAME = {"type": "string", "minLength": 1, "maxLength": 40}
_COLUMN = {"name": _NAME, "description": {"type": "string", "maxLength": 100}, "type": {"enum": list(TYPES)}}
_COLUMNS = {
    "type": "array",
    "items": {"type": "object", "properties": _COLUMN, "required": list(_KEYS)},
    "minItems": 1,
    "maxItems": _MOST_PROPOSED,
}
_SCHEMA = {"type": "object", "properties": {"table": _NAME, "columns": _COLUMNS}, "required": ["table", "columns"]}


def propose(question: str, sample: Sequence[Passage], model: Model, job: Job) -> Plan:
    """With no question, the columns are the main facts of `sample`, which is one of the documents.

    With a question it is not shown: a small model would list the document's facts, and not those that are asked for.
    """
    opening = next(pieces_of("\n".join(passage.text for passage in sample[:8]), _SAMPLE_SIZE), "")
    instructions, examples = (_FOR_A_QUESTION, _QUESTIONS) if question else (_FOR_A_SAMPLE, _SAMPLES)
    messages = [Message("system", instructions)]
    for given, table, columns in examples:
        reply = {"table": table, "columns": [dict(zip(_KEYS, column, strict=True)) for column in columns]}
        messages += [Message("user", given), Message("assistant", as_json(reply))]
    messages.append(Message("user", question or opening))
    proposed = model.fill(messages, _SCHEMA, job, max_tokens=900)
    fields = {field.name.lower(): field for field in map(_field, proposed["columns"]) if field.name}
    return checked(Plan(_spaced(proposed["table"]) or "extracted", tuple(fields.values())))


def _field(column: dict[str, Any]) -> Field:
    name = _spaced(column["name"])
    # A year is no day of the calendar, and would never be found as one.
    is_year = name.lower().rpartition(" ")[2] == "year" or name.endswith(("年份", "年度"))
    name = f"{name} named" if name.lower() == FILE else name
    return Field(name, column["description"], "number" if is_year else column["type"])


def _spaced(name: str) -> str:
    return " ".join(name.replace("_", " ").split())
