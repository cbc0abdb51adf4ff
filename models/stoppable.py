"""Reading from the network so that Stop works while the other side is silent."""

import contextlib
import queue
import threading
import weakref
from collections.abc import AsyncGenerator, Generator
from concurrent.futures import Future
from typing import TypeVar

import anyio
from anyio.from_thread import BlockingPortal, start_blocking_portal

from tallyroom.models.job import Job

T = TypeVar("T")
_POLL_SECONDS = 0.02


class LastingPortal:
    """An event loop that outlives a request, so that a client can keep its connection. It closes the client."""

    def __init__(self, client: contextlib.AbstractAsyncContextManager[object]) -> None:
        opened: Future[BlockingPortal] = Future()
        closing = threading.Event()

        def host() -> None:
            try:
                with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
                    opened.set_result(portal)
                    closing.wait()
            except Exception as error:
                if not opened.done():
                    opened.set_exception(error)

        self._thread = threading.Thread(target=host, daemon=True)
        self._thread.start()
        self._release = weakref.finalize(self, closing.set)
        self.portal = opened.result()

    def close(self) -> None:
        self._release()
        self._thread.join()


def read_stoppably(
    source: AsyncGenerator[T, None], job: Job, lasting: LastingPortal | None = None
) -> Generator[T, None, None]:
    """A blocking read can't be interrupted; an asynchronous one is cancelled, which also hangs up on the server."""
    items: queue.Queue[tuple[T] | None] = queue.Queue()

    async def pump() -> None:
        async with contextlib.aclosing(source):
            async for item in source:
                items.put((item,))
                while items.qsize() > 64:
                    await anyio.sleep(_POLL_SECONDS)

    with contextlib.nullcontext(lasting.portal) if lasting else start_blocking_portal() as portal:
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
