"""JSON and JSON Lines. Nested objects become dotted columns, and a list of objects becomes a table of its own."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeGuard

from tallyroom.engine.tables.cells import STORED_NUMBER
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.raw import MOST_COLUMNS, ForeignKey, RawTable, Reading, column_names
from tallyroom.engine.tables.readers.text import encoding_notes, encoding_of, undecodable
from tallyroom.engine.tables.records import SourceError
from tallyroom.engine.tables.shape import Grid, read_grid

MOST_BYTES = 250_000_000
"""Of one JSON document, which is held in memory. JSON Lines are streamed."""
_ROW, _PARENT_ROW = "row_id", "parent_row_id"
_LOOSE = re.compile(r'("(?:[^"\\]|\\.)*")|\A\s*```\w*|```\s*\Z|//[^\r\n]*|/\*.*?\*/|,(?=\s*[\]}])', re.DOTALL)


class _Digits(str):
    """A number as it was written, so that 0.1 never passes through a float."""


_DECODER = json.JSONDecoder(parse_float=_Digits, parse_constant=_Digits, strict=False)


def read_json(path: Path, name: str, reading: Reading) -> list[RawTable]:
    encoding = encoding_of(path, name, reading)
    try:
        if _is_lines(path, encoding):
            tables = _tables("", lambda: _lines(path, encoding, name), reading, name)
        else:
            tables = _of_document(_document(path, encoding, name), reading, name)
    except UnicodeError as error:
        raise undecodable(name, encoding, error) from error
    except (RecursionError, ValueError) as error:
        raise SourceError(
            f"{name} is nested too deeply, or has a number too long, to be a table.", repr(error)
        ) from error
    return [replace(table, encoding=encoding, notes=encoding_notes(encoding) + table.notes) for table in tables]


def _is_lines(path: Path, encoding: str) -> bool:
    with path.open(encoding=encoding) as file:
        first, rest = file.readline(1 << 24).strip("\ufeff \n"), file.read(1_000).strip()
    try:
        return isinstance(_DECODER.decode(first), dict) and rest.startswith("{")
    except json.JSONDecodeError:
        return False


def _lines(path: Path, encoding: str, name: str) -> Iterator[Any]:
    with path.open(encoding=encoding) as file:
        for number, line in enumerate(file, 1):
            if line := line.strip("\ufeff \t\n"):
                try:
                    yield _DECODER.decode(line)
                except json.JSONDecodeError as error:
                    raise SourceError(f"Line {number:,} of {name} is not valid JSON: {error.msg}.") from error


def _document(path: Path, encoding: str, name: str) -> Any:
    if path.stat().st_size > MOST_BYTES:
        raise SourceError(f"{name} is over 250 MB, the limit for one JSON document. Save it as JSON Lines or CSV.")
    text = path.read_text(encoding).removeprefix("\ufeff")
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError:
        # People leave comments, last commas and code fences in JSON, and programs write one document after another.
        text = _LOOSE.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text).rstrip()
    documents, position = [], 0
    try:
        while start := re.compile(r"\S").search(text, position):
            document, position = _DECODER.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        raise SourceError(f"{name} is not valid JSON at line {error.lineno:,}: {error.msg}.") from error
    return documents[0] if len(documents) == 1 else documents


def _of_document(document: Any, reading: Reading, name: str, key: str = "") -> list[RawTable]:
    if isinstance(document, list):
        if document and all(isinstance(row, list) for row in document):
            width = max(map(len, document))
            rows = [[*map(_text, row), *[""] * (width - len(row))] for row in document]
            return [table for table, _ in read_grid(Grid(rows, key), reading)]
        return _tables(key, lambda: document, reading, name)
    if not isinstance(document, dict) or not document:
        return []
    values = list(document.values())
    data = document.get("data", document.get("rows"))
    if _is_list_of(document.get("columns"), str) and _is_list_of(data, list):
        return _tables(key, lambda: (dict(zip(document["columns"], row, strict=False)) for row in data), reading, name)
    if all(isinstance(value, list) and not _is_table(value) and len(value) == len(values[0]) for value in values):
        return _tables(
            key, lambda: (dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)), reading, name
        )
    if len(values) > 1 and all(isinstance(value, dict) for value in values) and set(values[0]) & set(values[1]):
        if all(index.isdigit() for index in values[0]) and "0" in values[0]:
            # As pandas saves a table: each column is an object from row number to value.
            return _tables(key, lambda: ({c: v.get(i) for c, v in document.items()} for i in values[0]), reading, name)
        return _tables(key, lambda: ({"key": index, **value} for index, value in document.items()), reading, name)
    holders = [inner for inner, value in document.items() if _holds_a_table(value)]
    if not holders:
        return _tables(key, lambda: [document], reading, name)
    if rest := [shown(inner) for inner in document if inner not in holders]:
        reading.notes.append(f"Left out {listed(rest)} of {name}, which are not rows.")
    return [table for inner in holders for table in _of_document(document[inner], reading, name, inner)]


def _is_list_of(value: Any, kind: type) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict | list) for item in value)


def _holds_a_table(value: Any) -> bool:
    return _is_table(value) or (isinstance(value, dict) and any(map(_holds_a_table, value.values())))


def _tables(key: str, records: Callable[[], Iterable[Any]], reading: Reading, name: str) -> list[RawTable]:
    """Two passes, the first for the columns, so that JSON Lines are never held whole."""
    headings: dict[str, None] = {}
    lists: dict[str, None] = {}
    has_values: set[str] = set()
    number = 0
    for number, record in enumerate(records()):
        for heading, value in _flat(record).items():
            if _are_records(value):
                lists[heading] = None
            elif heading not in has_values and value != []:
                headings[heading] = None
                if value not in (None, ""):
                    has_values.add(heading)
        if not number % 1_000:
            reading.job.check()
            if len(headings) > MOST_COLUMNS:
                raise SourceError(
                    f"The records of {name} have more than {MOST_COLUMNS:,} different keys, which is the limit."
                )
    if not headings and not lists:
        return []

    # Where there is one item, programs that convert XML write an object in place of the list.
    inside = tuple(f"{heading}." for heading in lists)
    lists = {heading: None for heading in lists if not heading.startswith(inside)}
    headings = {h: None for h in headings if not h.startswith(inside) and (h not in lists or h in has_values)}
    first = reading.records_numbered + 1
    reading.records_numbered += number + 1 if lists else 0

    def rows() -> Iterator[list[str]]:
        for number, record in enumerate(records(), first):
            flat = _flat(record)
            yield [_text(flat.get(heading)) for heading in headings] + [str(number)] * bool(lists)

    names = column_names([*headings, *[_ROW] * bool(lists)], name)
    table = RawTable(key, names, reading.stage(rows(), len(names)), primary_key=(names[-1],) * bool(lists))
    tables = [table]
    for heading in lists:

        def children(heading: str = heading) -> Iterator[dict[str, Any]]:
            for number, record in enumerate(records(), first):
                yield from ({**item, _PARENT_ROW: number} for item in _items(_flat(record), heading))

        found = _tables(heading, children, reading, name)
        found[0].foreign_keys = (ForeignKey((_PARENT_ROW,), key, (names[-1],)),)
        table.notes.append(f"Made a table of the lists in {shown(heading)}, linked by {shown(names[-1])}.")
        tables += found
    return tables


def _are_records(value: Any) -> bool:
    return type(value) is list and bool(value) and all(type(item) is dict for item in value)


def _items(flat: dict[str, Any], heading: str) -> list[dict[str, Any]]:
    if isinstance(items := flat.get(heading), list):
        return [item for item in items if isinstance(item, dict)]
    lone = {key.removeprefix(f"{heading}."): value for key, value in flat.items() if key.startswith(f"{heading}.")}
    return [lone] * bool(lone)


def _flat(record: Any) -> dict[str, Any]:
    if type(record) is not dict:
        return {"value": record}
    if dict not in map(type, record.values()):
        return record
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if type(value) is dict:
            flat |= {f"{key}.{inner}": item for inner, item in _flat(value).items()}
        else:
            flat[key] = value
    return flat


def _text(value: Any) -> str:
    kind = type(value)
    if kind is str:
        return value  # type: ignore[no-any-return]
    if kind is _Digits:
        return value if value == "NaN" else value + STORED_NUMBER  # type: ignore[no-any-return]
    if value is None:
        return ""
    if kind is list and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(_text(item).rstrip(STORED_NUMBER) for item in value)
    return str(value) if kind is int else json.dumps(value, ensure_ascii=False)
