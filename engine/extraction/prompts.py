"""What the model is told. The worked examples come first, so that it reads only the document anew."""

from collections.abc import Mapping, Sequence
from typing import Any

from tallyroom.engine.extraction.plan import Field
from tallyroom.models.interface import Message
from tallyroom.models.structured import as_json

NOT_STATED = "not stated"
LONGEST_CELL = 300

_ROW_INSTRUCTIONS = (
    "Copy facts from a document into JSON, in the document's own words. "
    "Write null for each field that the document does not state."
)
_EXAMPLE_FIELDS = (
    Field("employer", "who offers the job"),
    Field("hours", "the working hours", choices=("full time", "part time")),
    Field("pay", "the wage or salary", "number"),
    Field("remote", "whether one can work from home", "yes/no"),
    Field("agency", "the agency that takes applications"),
    Field("start", "the first day", "date"),
)
_EXAMPLE_ROWS: tuple[tuple[str, tuple[str | None, ...]], ...] = (
    (
        "Apply through Norvik Staffing to join Hexley Mills on 3 May 2021. It pays $41,500 for a full working week, "
        "and is not open to home workers.",
        ("Hexley Mills", "full time", "$41,500", "no", "Norvik Staffing", "3 May 2021"),
    ),
    ("Oakum Press in Tarn needs a part-time clerk.", ("Oakum Press", "part time", None, None, None, None)),
    (
        "Work from home for 19 euros an hour! The Lantern Trust is hiring, by way of Kite & Co.",
        ("The Lantern Trust", None, "19 euros", "yes", "Kite & Co", None),
    ),
)
_CELL_INSTRUCTIONS = (
    f'Answer from the document alone, with one of the options. If it does not say, answer "{NOT_STATED}".'
)
_EMPLOYER, _HOURS, _PAY, _REMOTE, _AGENCY, _ = _EXAMPLE_FIELDS
_UNION = Field("union job", "whether the job is covered by a union", "yes/no")
_EXAMPLE_CELLS: tuple[tuple[str, Field, tuple[str, ...], str], ...] = (
    ("Oakum Press in Tarn needs a clerk. It is not a union job.", _UNION, (), "no"),
    ("Oakum Press in Tarn needs a clerk. It is not a union job.", _REMOTE, (), NOT_STATED),
    ("Hexley Mills wants a fitter for a full working week.", _HOURS, (), "full time"),
    ("Hexley Mills wants a fitter. Bring your own tools.", _AGENCY, ("Bring your own tools",), NOT_STATED),
    ("Cook needed for 40 covers, at $900 a week. Yours, The Lantern Trust", _PAY, ("40", "$900"), "$900"),
    ("Cook needed for 40 covers, at $900 a week. Yours, The Lantern Trust", _HOURS, (), NOT_STATED),
    ("Work from home as a typist for Kite & Co!", _REMOTE, (), "yes"),
    ("Work from home as a typist for Kite & Co!", _EMPLOYER, ("Kite & Co",), "Kite & Co"),
    ("A non-remote post at Norvik Boats, in Tarn.", _REMOTE, (), "no"),
)


def options_of(field: Field) -> tuple[str, ...]:
    return ("yes", "no") if field.type == "yes/no" else field.choices


def row_prompt(fields: Sequence[Field], text: str) -> list[Message]:
    messages = [Message("system", _ROW_INSTRUCTIONS)]
    for number, (example, cells) in enumerate(_EXAMPLE_ROWS):
        row = {field.name: cell for field, cell in zip(_EXAMPLE_FIELDS, cells, strict=True)}
        messages += [_document(() if number else _EXAMPLE_FIELDS, example), Message("assistant", as_json(row))]
    return [*messages, _document(fields, text)]


def row_schema(fields: Sequence[Field]) -> Mapping[str, Any]:
    def cell(field: Field) -> dict[str, Any]:
        if options := options_of(field):
            return {"enum": [*options, None]}
        return {"type": ["string", "null"], "maxLength": LONGEST_CELL if field.type == "text" else 40}

    return {"type": "object", "properties": {f.name: cell(f) for f in fields}, "required": [f.name for f in fields]}


def cell_prompt(field: Field, options: Sequence[str], text: str) -> list[Message]:
    """Asked about one column alone, a small model can tell that the text is silent. Filling a row, it can't."""
    messages = [Message("system", _CELL_INSTRUCTIONS)]
    for example, asked, offered, reply in _EXAMPLE_CELLS:
        messages += [_question(asked, offered or options_of(asked), example), Message("assistant", reply)]
    return [*messages, _question(field, options, text)]


def words_prompt(field: Field, text: str) -> list[Message]:
    """For one text column, with no way out: the reply is a candidate, to be checked."""
    asked = Message("user", f"Document: {text}\n\nCopy the words that give the {_described(field)}, as a JSON string.")
    return [*cell_prompt(field, (), text)[:-1], asked]


def sentence_prompt(field: Field, value: str, text: str) -> list[Message]:
    asked = cell_prompt(field, options_of(field), text)
    return [*asked, Message("assistant", value), Message("user", "Quote the sentence that says so.")]


def _document(fields: Sequence[Field], text: str) -> Message:
    listing = "".join(f"- {_described(field)}\n" for field in fields)
    return Message("user", (f"Fields:\n{listing}\n" if fields else "") + f"Document: {text}")


def _described(field: Field) -> str:
    kind = " / ".join(options_of(field)) or ("" if field.type == "text" else field.type)
    return field.name + (f": {field.description}" if field.description else "") + (f" ({kind})" if kind else "")


def _question(field: Field, options: Sequence[str], text: str) -> Message:
    about = f" ({field.description})" if field.description else ""
    listing = " / ".join(dict.fromkeys((*options, NOT_STATED)))
    return Message("user", f"Document: {text}\n\n{field.name}{about}? Options: {listing}")
