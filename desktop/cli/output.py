"""Answers as JSON for programs, and as text for people."""

import argparse
import json
import math
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from datetime import date, datetime, time
from decimal import Decimal
from json.encoder import encode_basestring
from typing import Any

from tallyroom.engine.answer import Answer, Row
from tallyroom.models.errors import TallyroomError

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# JSON allows these raw, but many readers take them for the end of a line.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")
_WIDEST_COLUMN = 40
_MOST_CITATIONS = 3


def _iso(value: date | time) -> str:
    return f'"{value.isoformat()}"'


# By hand because `json` can write a Decimal only as a float or as a string, and either would spoil money.
_JSON: dict[type, Callable[[Any], str]] = {
    type(None): lambda value: "null",
    bool: lambda value: "true" if value else "false",
    int: str,
    str: encode_basestring,
    float: lambda value: repr(value) if math.isfinite(value) else "null",
    Decimal: "{:f}".format,
    date: _iso,
    datetime: _iso,
    time: _iso,
    bytes: lambda value: f'"{value.hex()}"',
    list: lambda value: f"[{', '.join(map(_value_json, value))}]",
    tuple: lambda value: f"[{', '.join(map(_value_json, value))}]",
    dict: lambda value: "{" + ", ".join(f"{_other(k)}: {_value_json(v)}" for k, v in value.items()) + "}",
}


def _other(value: Any) -> str:
    return encode_basestring(str(value))


def _value_json(value: Any) -> str:
    return _JSON.get(type(value), _other)(value)


def _on_one_line(text: str) -> str:
    return text if text.isascii() else _LINE_BREAKS.sub(lambda found: json.dumps(found[0])[1:-1], text)


def to_json(value: Any) -> str:
    return _on_one_line(_value_json(value))


def rows_json(rows: Sequence[Row]) -> str:
    """The rows with no brackets around them all. A column of one type is written without a look at each value."""
    if not rows:
        return ""
    columns = []
    for values in zip(*rows, strict=True):
        types = set(map(type, values))
        columns.append(map(_JSON.get(types.pop(), _other) if len(types) == 1 else _value_json, values))
    return _on_one_line("[" + "], [".join(map(", ".join, zip(*columns, strict=True))) + "]")


def answer_fields(answer: Answer) -> dict[str, Any]:
    keys = "kind text confident confidence question resolved_question reading notes sql columns units rows truncated"
    return {
        **{key: getattr(answer, key) for key in keys.split()},
        "chart": answer.chart and asdict(answer.chart),
        "choices": [{"label": choice.label, "sql": choice.sql} for choice in answer.choices],
        "citations": [
            {key: getattr(c, key) for key in ("source", "page", "quote", "marked")} for c in answer.citations
        ],
        **{key: getattr(answer, key) for key in ("route", "other_routes", "title", "code", "as_of")},
        "call": json.loads(answer.call) if answer.call else None,
        "parts": [answer_fields(part) for part in answer.parts],
        "details": answer.details,
    }


def printable(text: str) -> str:
    """A cell must not be able to send commands to the terminal, or to break its row."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.expandtabs(4).splitlines()))


def warn(text: str) -> None:
    print(_printable_lines(text), file=sys.stderr)


def print_failure(error: TallyroomError, options: argparse.Namespace) -> None:
    print_answer(Answer("error", str(error), details=error.details), options)


def print_answer(answer: Answer, options: argparse.Namespace) -> None:
    if answer.kind == "error":
        warn(f"Error: {answer.text}" + (f"\n{answer.details}" if options.verbose and answer.details else ""))
    if options.json:
        print(to_json(answer_fields(answer)), flush=True)
    elif answer.kind != "error":
        _print_worded(answer, with_sql=options.command != "sql")


def _print_worded(answer: Answer, *, with_sql: bool) -> None:
    if answer.title:
        print(f"{printable(answer.title)}\n{'=' * min(_width(answer.title), 80)}")
    print(_printable_lines(answer.text))
    if answer.kind in ("table", "statistics", "documents") and not answer.confident and not answer.change:
        print(f"Unsure: check the {'passage' if answer.kind == 'documents' else 'reading'} below.")
    if answer.rows and not any(part.rows == answer.rows for part in answer.parts):
        print()
        TextTable(answer.columns, answer.rows).print(answer.rows)
    print_evidence(answer, with_sql=with_sql)
    for part in answer.parts:
        print()
        _print_worded(part, with_sql=with_sql)


def print_evidence(answer: Answer, *, with_sql: bool) -> None:
    lines = [f"Reading: {answer.reading}"] if answer.reading else []
    lines += [f"Note: {note}" for note in answer.notes]
    lines += [f"SQL: {answer.sql}"] if answer.sql and with_sql else []
    lines += [f"Code:\n{answer.code}"] if answer.code else []
    lines += [f"Data: {'live' if answer.as_of == 'live' else f'as of {answer.as_of}'}"] if answer.as_of else []
    for citation in answer.citations[:_MOST_CITATIONS]:
        quote = " … ".join(citation.marked) or citation.quote
        page = f", page {citation.page}" if citation.page else ""
        lines.append(f"Source: {citation.source}{page}" + (f"\n    {' '.join(quote.split())}" if quote else ""))
    lines += [f"Or: {choice.label}\n    {choice.sql}" for choice in answer.choices]
    if lines:
        print("\n" + _printable_lines("\n".join(lines)))


class TextTable:
    """Prints its heading at once, and then rows in columns as wide as the sample needs. No value is cut."""

    def __init__(self, columns: Sequence[str], sample: Sequence[Row]) -> None:
        by_column = list(zip(columns, *sample, strict=True))
        self._widths = [min(_WIDEST_COLUMN, max(_width(_cell(v)) for v in values)) for values in by_column]
        self._right = [any(type(v) in (int, float, Decimal) for v in values) for values in by_column]
        self.print([tuple(columns), tuple("-" * width for width in self._widths)])

    def print(self, rows: Iterable[Row]) -> None:
        sys.stdout.write("".join(map(self._line, rows)))

    def _line(self, row: Row) -> str:
        cells = []
        for text, width, right in zip(map(_cell, row), self._widths, self._right, strict=True):
            padding = " " * (width - _width(text))
            cells.append(padding + text if right else text + padding)
        return "  ".join(cells).rstrip() + "\n"


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return "" if value is None else printable(str(value))


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
