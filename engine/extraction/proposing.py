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
_INSTRUCTIONS = (
    "A table will have one row for each document. List the columns that the request needs, and no others. "
    "A column is a fact that one document states, never a count or an average over documents. "
    "Write names in the language of the request."
)
_NO_QUESTION = "A table of the main facts in each document"
_EXAMPLES = (
    (
        "Lease. Hexley Estates lets 4 Tarn Row to Ida Norvik from 1 June 2020, for £850 a month. No pets.",
        "What is the average rent for each landlord?",
        "leases",
        [("landlord", "who lets the property", "text"), ("rent", "the monthly rent", "number")],
    ),
    (
        "Ship's log of the Kittiwake, 9 April 2018. Left Oakum with 300 tonnes of barley. Storm at noon; mast damaged.",
        "How many of these logs report damage?",
        "logs",
        [("damage", "whether any damage is reported", "yes/no")],
    ),
    (
        "维修单。2021年3月8日，王岚更换了三号泵的轴承，用时2小时。",
        "每个人每月修了多久？",
        "维修单",
        [("维修人", "负责维修的人", "text"), ("日期", "维修的日期", "date"), ("用时", "维修用了几小时", "number")],
    ),
    (
        "Plum tart, by Olga Fenn. Serves 6. Bake for 40 minutes. First printed on 2 May 1998.",
        _NO_QUESTION,
        "recipes",
        [
            ("dish", "the name of the dish", "text"),
            ("author", "who wrote the recipe", "text"),
            ("servings", "how many people it serves", "number"),
            ("printed", "when it was first printed", "date"),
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
    """`sample` is one of the documents. With no question, the columns are its main facts."""
    messages = [Message("system", _INSTRUCTIONS)]
    for document, request, table, columns in _EXAMPLES:
        reply = {"table": table, "columns": [dict(zip(_KEYS, column, strict=True)) for column in columns]}
        messages += [_request(document, request), Message("assistant", as_json(reply))]
    opening = next(pieces_of("\n".join(passage.text for passage in sample[:8]), _SAMPLE_SIZE), "")
    messages.append(_request(opening, question.strip() or _NO_QUESTION))
    proposed = model.fill(messages, _SCHEMA, job, max_tokens=900)
    fields = {field.name.lower(): field for field in map(_field, reversed(proposed["columns"])) if field.name}
    return checked(Plan(_spaced(proposed["table"]) or "extracted", tuple(reversed(fields.values()))))


def _request(document: str, request: str) -> Message:
    return Message("user", f"One of the documents: {document}\nRequest: {request}")


def _field(column: dict[str, Any]) -> Field:
    name = _spaced(column["name"])
    # A year is no day of the calendar, and would never be found as one.
    is_year = name.lower().rpartition(" ")[2] == "year" or name.endswith(("年份", "年度"))
    name = f"{name} named" if name.lower() == FILE else name
    return Field(name, column["description"], "number" if is_year else column["type"])


def _spaced(name: str) -> str:
    return " ".join(name.replace("_", " ").split())
