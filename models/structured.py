"""What both back ends do to a JSON schema before a reply is written, and to the reply afterwards."""

import json
from collections.abc import Mapping
from typing import Any

from tallyroom.models.errors import UnfitReply


def as_json(value: object) -> str:
    """Spelled as `Model.fill` makes a model spell it, for the examples in a prompt."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def closed(schema: Any) -> Any:
    """An object has only the properties that it lists, unless it says otherwise."""
    if isinstance(schema, list | tuple):
        return [closed(part) for part in schema]
    if not isinstance(schema, Mapping):
        return schema
    parts = {key: part if key in ("const", "enum") else closed(part) for key, part in schema.items()}
    return (
        {"additionalProperties": False, **parts} if parts.get("type") == "object" and "properties" in parts else parts
    )


def parsed(reply: str, schema: Mapping[str, Any]) -> Any:
    """A back end may ignore part of a schema, or all of it, so no reply is taken on trust."""
    import jsonschema  # 0.1 s, which a plain table question need not pay

    try:
        value = json.loads(reply)
        jsonschema.Draft202012Validator(schema).validate(value)
    except (ValueError, jsonschema.ValidationError) as error:
        raise UnfitReply("The model's reply did not have the form that was asked for.", str(error)) from error
    return value


def too_long(max_tokens: int) -> UnfitReply:
    return UnfitReply(f"The model did not finish its reply within {max_tokens:,} tokens.")
