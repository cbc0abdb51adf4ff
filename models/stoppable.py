"""Reading from the network so that Stop works while the other side is silent."""

import contextlib
import queue
from collections.abc import AsyncGenerator, Generator
from typing import TypeVar

import anyio
from anyio.from_thread import start_blocking_portal

from tallyroom.models.job import Job

T = TypeVar("T")
_POLL_SECONDS = 0.02


def read_stoppably(source: AsyncGenerator[T, None], job: Job) -> Generator[T, None, None]:
    """A blocking read can't be interrupted; an asynchronous one is cancelled, which also hangs up on the server."""
    items: queue.Queue[tuple[T] | None] = queue.Queue()

    async def pump() -> None:
        async with contextlib.aclosing(source):
            async for item in source:
                items.put((item,))
                while items.qsize() > 64:
                    await anyio.sleep(_POLL_SECONDS)

    with start_blocking_portal() as portal:
        pumping = portal.start_task_soon(pump)
        pumping.add_done_callback(lambda _: items.put(None))
        try:
            while True:
                job.check()
                try:
                    item = items.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    continue
                if item is None:
                    return pumping.result()
                yield item[0]
        finally:
            pumping.cancel()
