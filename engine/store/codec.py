"""An Answer as plain JSON that gives every value back exactly, with its type."""

import json
import math
from collections.abc import Callable
from dataclasses import fields
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from tallyroom.engine.answer import Answer, Chart, Choice, Citation

# Stored by position, so a field is only ever added at the end, with a default.
_RECORDS: dict[type, str] = {Chart: "chart", Choice: "choice", Citation: "citation", Answer: "answer"}

_READERS: dict[str, Callable[[Any], Any]] = {
    "float": float,
    "decimal": Decimal,
    "datetime": datetime.fromisoformat,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "interval": lambda parts: timedelta(*parts),
    "uuid": UUID,
    "bytes": bytes.fromhex,
    "list": list,
    "map": dict,
    "chart": lambda parts: Chart(*parts),
    "choice": lambda parts: Choice(*parts),
    "citation": lambda parts: Citation(*parts),
    "answer": lambda parts: Answer(*parts),
}


def dump_answer(answer: Answer) -> str:
    body = {field.name: _plain(getattr(answer, field.name)) for field in fields(answer) if field.name != "id"}
    return json.dumps(body, ensure_ascii=False, separators=(",", ":"))


def load_answer(body: str, answer_id: int | None) -> Answer:
    return Answer(**{name: _typed(value) for name, value in json.loads(body).items()}, id=answer_id)


def _plain(value: Any) -> Any:
    """A tuple is an array. Whatever else JSON lacks is an object of one key, which names the type."""
    match value:
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else {"float": str(value)}
        case tuple():
            return [_plain(item) for item in value]
        case Decimal():
            return {"decimal": str(value)}
        case datetime():
            return {"datetime": value.isoformat()}
        case date():
            return {"date": value.isoformat()}
        case time():
            return {"time": value.isoformat()}
        case timedelta():
            return {"interval": [value.days, value.seconds, value.microseconds]}
        case UUID():
            return {"uuid": str(value)}
        case bytes():
            return {"bytes": value.hex()}
        case list():
            return {"list": _plain(tuple(value))}
        case dict():
            return {"map": _plain(tuple(value.items()))}
        case Chart() | Choice() | Citation() | Answer():
            return {_RECORDS[type(value)]: [_plain(getattr(value, field.name)) for field in fields(value)]}
    return str(value)


def _typed(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(_typed(item) for item in value)
    if isinstance(value, dict):
        ((kind, content),) = value.items()
        return _READERS[kind](_typed(content))
    return value
