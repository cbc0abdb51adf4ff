"""Sends a tool's request once the person has seen and approved it: no proxy, no redirect, no cookie."""

from collections.abc import AsyncGenerator

import httpx

from tallyroom.engine.tools.kit import Request, Response, ToolError
from tallyroom.models.connection_log import note_connection
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job, Outgoing
from tallyroom.models.stoppable import read_stoppably

_SECONDS = 30.0
_LARGEST_REPLY = 5 * 2**20
_LONGEST_REQUEST = 20_000


class NotApproved(TallyroomError):
    """The person said no, or there was nobody to ask."""


def send(asked: Request, tool: str, job: Job) -> Response:
    request = _built(asked)
    # The address and every header as they go on the wire, since the approval covers exactly this.
    lines = [f"{request.method} {request.url}", *(f"{n.decode()}: {v.decode()}" for n, v in request.headers.raw)]
    content = "\n".join(lines) + (f"\n\n{request.content.decode()}" if request.content else "")
    if len(content) > _LONGEST_REQUEST:
        raise ToolError(f"The request has {len(content):,} characters; the limit is {_LONGEST_REQUEST:,}.")
    address, purpose = request.url.netloc.decode(), f"The tool {tool}"
    if not job.allows(Outgoing(purpose, address, content)):
        raise NotApproved(f"Nothing was sent to {address}, since the request was not approved.")
    note_connection(purpose, address)
    job.report(f"Waiting for {address}")
    try:
        (response,) = read_stoppably(_exchange(request), job)
    except httpx.HTTPError as error:
        raise ToolError(f"{address} did not answer. Check the address in the tool's settings.", repr(error)) from None
    return response


def _built(asked: Request) -> httpx.Request:
    try:
        url = httpx.URL(asked.address).copy_with(fragment=None)
        if asked.query:
            url = url.copy_merge_params({name: str(value) for name, value in asked.query.items()})
        headers = {"User-Agent": "Tallyroom", "Accept": "application/json", **asked.headers}
        request = httpx.Request(asked.method, url, headers=headers, json=asked.body)
    except (httpx.InvalidURL, TypeError, ValueError) as error:
        raise ToolError(f"The tool's request is not valid: {error}") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise ToolError("The tool's address must start with http:// or https://.")
    if url.userinfo:  # the client would turn it into a header that the person was not shown
        raise ToolError("The tool's address can't hold a user name or password. Send them in a header.")
    return request


async def _exchange(request: httpx.Request) -> AsyncGenerator[Response, None]:
    async with httpx.AsyncClient(trust_env=False, follow_redirects=False, timeout=_SECONDS) as client:
        response, body = await client.send(request, stream=True), bytearray()
        if response.is_redirect:
            raise ToolError(
                f"The server points to {response.headers.get('location', 'another address')[:200]}, which was not "
                "followed. If you trust that address, put it in the tool's settings."
            )
        async for piece in response.aiter_bytes():
            body += piece
            if len(body) > _LARGEST_REPLY:
                raise ToolError(f"The server's reply is larger than the limit of {_LARGEST_REPLY // 2**20} MB.")
        yield Response(response.status_code, body.decode(response.encoding or "utf-8", "replace"))
