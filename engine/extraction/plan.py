"""What is to be read from each document, and what was found, as plain data."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Literal

from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.document import Document
from tallyroom.engine.tables.quoting import shown
from tallyroom.models.errors import TallyroomError

FieldType = Literal["text", "number", "date", "yes/no"]
TYPES: tuple[FieldType, ...] = ("text", "number", "date", "yes/no")
Value = str | Decimal | date | bool
FILE = "file"
"""The column that names each row's document."""
MOST_FIELDS, MOST_CHOICES = 40, 50
_LONGEST_NAME, _LONGEST_DESCRIPTION = 80, 300


class ExtractionError(TallyroomError):
    """A table could not be planned, read or corrected. Everything is as it was."""


@dataclass(frozen=True)
class Field:
    """A column to fill."""

    name: str
    description: str = ""
    type: FieldType = "text"
    choices: tuple[str, ...] = ()
    """The only values that a text column may have. With none, a cell is the document's own words."""


@dataclass(frozen=True)
class Plan:
    name: str
    """Of the table, and of the source that holds it."""
    fields: tuple[Field, ...]
    scope: tuple[str, ...] | None = None
    """The sources whose documents are read; None for all, also those that are added later."""


@dataclass(frozen=True)
class Statement:
    """What a document says for one column."""

    written: str
    """As the document has it, or one of the column's choices, or "yes" or "no"."""
    citation: Citation


@dataclass(frozen=True)
class Cell:
    value: Value | None = None
    unit: str = ""
    citation: Citation | None = None
    """The passage from which the cell was read. It stays when the cell is corrected."""
    corrected: bool = False

    @property
    def text(self) -> str:
        """In a form that can be typed back as a correction."""
        if isinstance(self.value, bool):
            return "yes" if self.value else "no"
        if isinstance(self.value, Decimal):
            return f"{self.value.scaleb(2):f}%" if self.unit == "%" else f"{self.value:f} {self.unit}".strip()
        return "" if self.value is None else str(self.value)


@dataclass(frozen=True)
class Row:
    document: Document
    cells: tuple[Cell, ...]
    """One for each field."""
    is_read: bool
    """False while any column has yet to be read from the document as it now is."""


def checked(plan: Plan) -> Plan:
    """With stray spaces and repeated choices taken out."""
    fields = tuple(map(_checked_field, plan.fields))
    if not 0 < len(name := _one_line(plan.name)) <= _LONGEST_NAME:
        raise ExtractionError(f"Give the table a name of at most {_LONGEST_NAME} characters.")
    if not 0 < len(fields) <= MOST_FIELDS:
        raise ExtractionError(f"Give the table at least one column, and at most {MOST_FIELDS}.")
    taken = {FILE}
    for field in fields:
        if field.name.lower() in taken:
            raise ExtractionError(f"The table already has a column {shown(field.name)}. Give this one another name.")
        taken.add(field.name.lower())
    return replace(plan, name=name, fields=fields)


def _checked_field(field: Field) -> Field:
    name, description = _one_line(field.name), _one_line(field.description)
    choices = tuple({choice.casefold(): choice for choice in map(_one_line, field.choices) if choice}.values())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise ExtractionError(f"Give each column a name of at most {_LONGEST_NAME} characters.")
    if len(description) > _LONGEST_DESCRIPTION:
        raise ExtractionError(f"Describe {shown(name)} in at most {_LONGEST_DESCRIPTION} characters.")
    if field.type not in TYPES:
        raise ExtractionError(f"{shown(name)} has the type {shown(str(field.type))}. Choose from {', '.join(TYPES)}.")
    if choices and field.type != "text":
        raise ExtractionError(f"{shown(name)} has choices, so its type must be text.")
    if len(choices) > MOST_CHOICES or any(len(choice) > _LONGEST_NAME for choice in choices):
        raise ExtractionError(f"Give {shown(name)} at most {MOST_CHOICES} choices of {_LONGEST_NAME} characters.")
    return Field(name, description, field.type, choices)


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
