"""Requests to an Ollama on this computer: loopback only, no proxy, no redirect, no key."""

import contextlib
import ipaddress
import os
from collections.abc import AsyncGenerator, Generator
from typing import Any
from urllib.parse import urlsplit

import httpx
import ollama

from tallyroom.models.connection_log import note_connection
from tallyroom.models.errors import ModelError, PromptTooLong
from tallyroom.models.job import Job
from tallyroom.models.stoppable import LastingPortal, read_stoppably

Json = dict[str, Any]
_DEFAULT_PORT = 11434
_LISTING_SECONDS = 3


def loopback_address(typed: str) -> str:
    """The base URL for an address as people type it: with or without a scheme, a port or /v1."""
    try:
        parts = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
        port = parts.port or _DEFAULT_PORT
        # No name is looked up, since it could lead anywhere.
        host = ipaddress.ip_address("127.0.0.1" if parts.hostname in (None, "localhost") else str(parts.hostname))
    except ValueError:
        host = None
    if host and host.is_unspecified:  # a server that listens everywhere listens on loopback too
        host = ipaddress.ip_address("::1" if host.version == 6 else "127.0.0.1")
    if not host or not host.is_loopback:
        raise ModelError(
            f'Tallyroom only uses an Ollama on this computer, and "{typed}" is no such address. '
            f"Set OLLAMA_HOST to one like 127.0.0.1:{_DEFAULT_PORT}."
        )
    return f"http://[{host}]:{port}" if host.version == 6 else f"http://{host}:{port}"


def is_cloud(name: str, described: Json) -> bool:
    named_so = name.lower().endswith((":cloud", "-cloud"))
    return named_so or bool(described.get("remote_host") or described.get("remote_model"))


class OllamaServer:
    def __init__(self, address: str | None = None) -> None:
        self.url = loopback_address(address or os.environ.get("OLLAMA_HOST", ""))
        self._open: tuple[ollama.AsyncClient, LastingPortal] | None = None

    def local_models(self, job: Job) -> dict[str, int]:
        """Sizes by name, of the models that write text and are not relayed to a cloud."""
        (listing,) = self._request("GET", "/api/tags", None, job, _LISTING_SECONDS)
        return {
            model["name"]: model.get("size", 0)
            for model in listing.get("models") or []
            if not is_cloud(model["name"], model)
            and "embed" not in model["name"]
            and "bert" not in model.get("details", {}).get("family", "")
        }

    def post(self, path: str, body: Json, job: Job) -> Generator[Json, None, None]:
        """The reply's lines as they come, however long they take. Closing the generator stops the model."""
        return self._request("POST", path, body, job, None)

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None

    def _request(
        self, method: str, path: str, body: Json | None, job: Job, seconds: float | None
    ) -> Generator[Json, None, None]:
        if not self._open:
            client = ollama.AsyncClient(
                self.url,
                trust_env=False,
                follow_redirects=False,
                limits=httpx.Limits(keepalive_expiry=None),
                verify=False,  # plain HTTP; loading the certificates would take 20 ms
                event_hooks={"request": [_drop_api_key, _log_connections]},
            )
            self._open = client, LastingPortal(client)
        client, portal = self._open
        try:
            yield from read_stoppably(_lines(client, method, path, body, seconds), job, portal)
        except ollama.ResponseError as error:
            raise _explained(error, (body or {}).get("model", "").removesuffix(":local")) from error
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise ModelError(
                f'Ollama is not running at {self.url}. Start it with "ollama serve", or choose a built-in model.'
            ) from error
        except (httpx.HTTPError, ValueError, AttributeError) as error:
            raise ModelError(
                f"Ollama at {self.url} broke off or gave no proper reply. Check that it is running, and ask again.",
                repr(error),
            ) from error


async def _lines(
    client: ollama.AsyncClient, method: str, path: str, body: Json | None, seconds: float | None
) -> AsyncGenerator[Json, None]:
    timeout = httpx.Timeout(seconds, connect=_LISTING_SECONDS)
    # The client's public calls reject "truncate" and drop the fields that mark a cloud model.
    lines: Any = await client._request(dict, method, path, json=body, stream=True, timeout=timeout)
    async with contextlib.aclosing(lines):
        async for line in lines:
            yield line


async def _log_connections(request: httpx.Request) -> None:
    async def trace(event: str, _: object) -> None:
        if event == "connection.connect_tcp.started":
            note_connection("Ollama on this computer", request.url.netloc.decode())

    request.extensions["trace"] = trace


async def _drop_api_key(request: httpx.Request) -> None:
    request.headers.pop("authorization", None)


def _explained(error: ollama.ResponseError, model: str) -> ModelError:
    said = str(error.error)
    if "context length" in said:
        return PromptTooLong(f"The question and what goes with it are too long for {model}.", said)
    if error.status_code == httpx.codes.NOT_FOUND and model:
        return ModelError(f'Ollama has no model "{model}" on this computer. Get it with "ollama pull {model}".', said)
    return ModelError(f"Ollama could not answer: {said[:300] or f'status {error.status_code}'}", said)
