"""The one way from the window to the engine: work runs off the UI thread, and its outcome comes back on it."""

import sys
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar, get_args

import shiboken6
from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from tallyroom.desktop.collecting import Collector
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.warming import load_engine
from tallyroom.models.errors import Cancelled, TallyroomError
from tallyroom.models.job import Job, Outgoing, Progress

T = TypeVar("T")
Lane = Literal["data", "records", "warming", "models", "browsing", "profiles", "indexing", "exports", "extraction"]
"""Work in one lane runs in order. Imports and questions share "data", so a question sees every file dropped before it.
Beside them go small reads and writes, loading the model, downloads, the rows that the person is looking at, histograms
and suggestions, embedding, exports, and making tables from documents."""

PROGRESS_MS = 50


@dataclass(frozen=True)
class Failure:
    message: str
    """In the interface's language."""
    details: str = ""
    error: Exception | None = None


def failure_of(error: Exception) -> Failure:
    if isinstance(error, TallyroomError):
        return Failure(translated(str(error)), error.details, error)
    message = QCoreApplication.translate(
        "Bridge", "Something went wrong inside Tallyroom. Try again; if it repeats, report the details."
    )
    return Failure(message, "".join(traceback.format_exception(error)), error)


class Bridge(QObject):
    failed = Signal(object)
    """A Failure that its caller had no place to show."""
    approval_wanted = Signal(object, object)
    """An Outgoing, and the Future[bool] for the person's decision, on which the work waits."""
    _posted = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._lanes = {lane: ThreadPoolExecutor(1, f"tallyroom-{lane}") for lane in get_args(Lane)}
        self._jobs: dict[Job, Future[None]] = {}
        self._closed = False
        self._put_off = 0
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._collector = Collector(self)
        # Most calls into Qt let go of the interpreter's lock, and each would wait 5 ms for a busy worker to return it.
        sys.setswitchinterval(0.0002)

    @property
    def busy(self) -> bool:
        return bool(self._jobs or self._put_off)

    def later(self, owner: QObject, call: Callable[[], object]) -> None:
        """Run `call` on the UI thread after a turn of the event loop. It splits up work that would be felt."""

        def now() -> None:
            self._put_off -= 1
            self._deliver(owner, call)

        self._put_off += 1
        QTimer.singleShot(1, self, now)

    def run(
        self,
        owner: QObject,
        work: Callable[[Job], T],
        done: Callable[[T], object] | None = None,
        *,
        failed: Callable[[Failure], object] | None = None,
        stopped: Callable[[], object] | None = None,
        progress: Callable[[Progress], object] | None = None,
        lane: Lane = "data",
    ) -> Job:
        """Queue `work`. One of `done`, `failed` and `stopped` follows, unless `owner` is gone by then.

        Work that never looks at its job runs even while the window closes, so a last edit is not lost.
        """
        reports: deque[Progress] = deque()
        ended = False

        def report(now: Progress) -> None:
            if progress:
                reports.append(now)
                if len(reports) == 1:
                    self._posted.emit(owner, lambda: QTimer.singleShot(PROGRESS_MS, owner, show_latest))

        def show_latest() -> None:
            latest = None
            while reports:
                now = reports.popleft()
                latest = replace(now, partial=latest.partial) if latest and now.partial is None else now
            if progress and latest and not ended and not self._closed:
                progress(latest)

        def finish(then: Callable[..., object] | None, *outcome: Any) -> None:
            nonlocal ended
            ended = True
            if then:
                self._posted.emit(owner, lambda: then(*outcome))
            self._posted.emit(self, lambda: self._jobs.pop(job, None))

        def perform() -> None:
            try:
                load_engine()
                finish(done, work(job))
            except Cancelled:
                finish(stopped)
            except Exception as error:
                finish(failed or self.failed.emit, failure_of(error))

        job: Job = Job(report, lambda outgoing: self._approve(outgoing, job))
        if not self._closed:
            self._jobs[job] = self._lanes[lane].submit(perform)
            self._jobs[job].add_done_callback(lambda future: finish(stopped) if future.cancelled() else None)
        return job

    def stop(self, job: Job) -> None:
        """A job that is still queued ends at once, without waiting for those before it."""
        job.stop()
        if job in self._jobs:
            self._jobs[job].cancel()

    def close(self) -> None:
        """Stop all work and wait for it. Nothing is delivered afterwards."""
        self._closed = True
        for job in self._jobs:
            job.stop()
        for lane in self._lanes.values():
            lane.shutdown()
        self._jobs.clear()
        self._collector.close()

    def consult(self, job: Job, ask: Callable[[Future[T]], object]) -> T | None:
        """For work that needs the person. It waits here while `ask`, on the UI thread, gets the reply.

        If the job is stopped first, the future is cancelled and there is no reply.
        """
        reply: Future[T] = Future()
        self._posted.emit(self, lambda: ask(reply))
        while not job.stopped:
            with suppress(TimeoutError):
                return reply.result(PROGRESS_MS / 1000)
        self._posted.emit(self, reply.cancel)
        return None

    def _approve(self, outgoing: Outgoing, job: Job) -> bool:
        return bool(self.consult(job, lambda decision: self.approval_wanted.emit(outgoing, decision)))

    def _deliver(self, owner: QObject, call: Callable[[], object]) -> None:
        if not self._closed and shiboken6.isValid(owner):
            call()
