"""What a person's own tool may import, besides the column types in `data`."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NewType

from tallyroom.models.errors import TallyroomError

Setting = NewType("Setting", str)
"""The type of a parameter that the person fills in once. The model never sees it."""


class ToolError(TallyroomError):
    """A tool's own way to say what went wrong. The message is shown as it is."""


@dataclass(frozen=True)
class Passage:
    """Text to answer from. It is cited under its source, such as an address."""

    source: str
    text: str
    title: str = ""


@dataclass(frozen=True)
class Request:
    method: str
    address: str
    query: Mapping[str, object]
    headers: Mapping[str, str]
    body: object = None


@dataclass(frozen=True)
class Response:
    status: int
    text: str

    def json(self) -> Any:
        try:
            return json.loads(self.text)
        except ValueError:
            raise ToolError("The server's reply is not JSON.") from None


class Web:
    """A tool's one way to the network. The person sees each request, and it is sent only if they approve it."""

    def __init__(self, send: Callable[[Request], Response]) -> None:
        self._send = send

    def get(
        self, address: str, query: Mapping[str, object] | None = None, headers: Mapping[str, str] | None = None
    ) -> Response:
        return self._send(Request("GET", address, dict(query or {}), dict(headers or {})))

    def post(self, address: str, body: object, headers: Mapping[str, str] | None = None) -> Response:
        """`body` is sent as JSON."""
        return self._send(Request("POST", address, {}, dict(headers or {}), body))
