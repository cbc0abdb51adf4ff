"""Fetches one file from the model hub: resumable, stoppable, and verified before it gets its name."""

import contextlib
import hashlib
import os
import re
from collections.abc import AsyncGenerator, Callable
from pathlib import Path

import httpx

from tallyroom.models.catalogue import Entry, RemoteFile
from tallyroom.models.connection_log import note_connection
from tallyroom.models.errors import DownloadFailed
from tallyroom.models.job import Job
from tallyroom.models.stoppable import read_stoppably

_TIMEOUT = httpx.Timeout(300, connect=20)
_ATTEMPTS = 4
_BLOCK_BYTES = 1 << 22
# Offsets and sizes must count the file's own bytes.
_UNCOMPRESSED = {"Accept-Encoding": "identity"}


def download(entry: Entry, file: RemoteFile, folder: Path, job: Job, on_bytes: Callable[[int], None]) -> Path:
    """`on_bytes` is told how much of the file is there so far."""
    target = folder / file.name
    if target.exists():
        return target
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url = f"{hub}/{entry.repository}/resolve/{entry.revision}/{file.name}"
    try:
        (expected,) = [file.sha256] if file.sha256 else read_stoppably(_stated_hash(url, entry), job)
        if not expected:
            raise DownloadFailed(f"Can't download {entry.title}: the hub states no checksum to verify it against.")
        # Named by its hash, so that a file which changed on the hub is never continued from the old one's start.
        partial = folder / f"{expected}.part"
        partial.touch()
        _fetch_with_retries(url, entry, partial, job, on_bytes)
    except httpx.HTTPStatusError as error:
        status = f"{error.response.status_code} {error.response.reason_phrase}"
        raise DownloadFailed(f"Can't download {entry.title}: the server answered {status}.", url) from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DownloadFailed(
            f"Can't download {entry.title}: the connection failed. What has arrived is kept for the next try.",
            f"{url}: {error!r}",
        ) from error
    if _sha256(partial, job) != expected:
        partial.unlink()
        raise DownloadFailed(f"The download of {entry.title} was damaged on the way and has been deleted. Try again.")
    target.parent.mkdir(exist_ok=True)
    return partial.replace(target)


def _client(entry: Entry) -> httpx.AsyncClient:
    async def log(request: httpx.Request) -> None:
        """Called for each host that the hub redirects to as well."""
        note_connection(f"Download {entry.title}", request.url.netloc.decode())

    try:
        return httpx.AsyncClient(timeout=_TIMEOUT, follow_redirects=True, event_hooks={"request": [log]})
    except (ValueError, httpx.InvalidURL) as error:
        # Without the error's text, which quotes the proxy's address and so perhaps its password.
        raise DownloadFailed(
            f"Can't download {entry.title}: the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY can't be used. "
            "Give an http:// or socks5:// proxy there, or none.",
            type(error).__name__,
        ) from None


async def _stated_hash(url: str, entry: Entry) -> AsyncGenerator[str | None, None]:
    async with _client(entry) as client:
        response = (await client.head(url, headers=_UNCOMPRESSED)).raise_for_status()
    # The hub states it as it redirects to its file store, whose own tags are of another kind.
    linked = [hop.headers["x-linked-etag"] for hop in (*response.history, response) if "x-linked-etag" in hop.headers]
    found = re.search(r"\b[0-9a-f]{64}\b", linked[0] if linked else response.headers.get("etag", ""))
    yield found[0] if found else None


def _fetch_with_retries(url: str, entry: Entry, partial: Path, job: Job, on_bytes: Callable[[int], None]) -> None:
    for attempts_left in reversed(range(_ATTEMPTS)):
        had = partial.stat().st_size
        try:
            arriving = read_stoppably(_blocks(url, entry, had), job)
            with partial.open("r+b") as out, contextlib.closing(arriving) as blocks:
                for offset, block in blocks:
                    out.seek(offset)
                    out.write(block)
                    on_bytes(out.tell())
            return
        except httpx.TransportError:
            if not attempts_left or partial.stat().st_size == had:
                raise


async def _blocks(url: str, entry: Entry, offset: int) -> AsyncGenerator[tuple[int, bytes], None]:
    headers = _UNCOMPRESSED | ({"Range": f"bytes={offset}-"} if offset else {})
    async with _client(entry) as client, client.stream("GET", url, headers=headers) as response:
        if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # it had all arrived
        if response.raise_for_status().status_code != httpx.codes.PARTIAL_CONTENT:
            offset = 0
        async for block in response.aiter_bytes():
            yield offset, block
            offset += len(block)


def _sha256(path: Path, job: Job) -> str:
    digest, size = hashlib.sha256(), path.stat().st_size
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
            if size > _BLOCK_BYTES:
                job.report("Checking the download", file.tell() / size)
    return digest.hexdigest()
