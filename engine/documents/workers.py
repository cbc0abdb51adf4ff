"""Runs the readers in child processes, because their native code can crash, hang or hold Python's lock."""

import queue
import time
from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any

import psutil

from tallyroom.engine.tables.records import SourceError
from tallyroom.models.job import Job
from tallyroom.models.pipes import PipeToChild

SILENT_SECONDS = 120.0
"""A reader that finishes no page in this time is taken to hang."""
MOST_MEMORY = 4 * 2**30
_MOST_WORKERS = 4
_POLL_SECONDS = 0.05
_SECONDS_ALONE = 0.5
"""A further process costs about this much to start, so short work is left to one."""


@dataclass(frozen=True)
class Task:
    name: str
    """Of the file, for progress and messages."""
    function: str
    """Of `read.process`."""
    arguments: tuple[Any, ...]


def perform(tasks: Sequence[Task], job: Job) -> Generator[tuple[int, Any], None, None]:
    """The index and outcome of each task as it ends. The outcome of one that failed is a SourceError."""
    waiting = deque(range(len(tasks)))
    replies: queue.SimpleQueue[tuple[_Worker, Any]] = queue.SimpleQueue()
    workers: list[_Worker] = []
    most = min(_MOST_WORKERS, psutil.cpu_count(logical=False) or 1)
    began, done = time.monotonic(), 0
    try:
        while done < len(tasks):
            job.check()
            allowed = most if time.monotonic() - began > _SECONDS_ALONE else 1
            if waiting and len(workers) < allowed and all(worker.task is not None for worker in workers):
                workers.append(_Worker(replies))
            for worker in workers:
                if waiting and worker.task is None:
                    worker.start(index := waiting.popleft(), tasks[index])
                    job.report(f"Reading {tasks[index].name}", done / len(tasks) if len(tasks) > 1 else None)
                worker.enforce_limits()
            try:
                worker, reply = replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if reply is None:
                workers.remove(worker)
                worker.close()
            if (current := worker.task) is None:
                continue
            name, worker.heard = tasks[current].name, time.monotonic()
            message: tuple[str, Any] = reply or ("failed", (f"{name} {worker.cause}", ""))
            kind, value = message
            if kind == "page":
                page, pages = value
                job.report(f"Reading {name}: page {page} of {pages}", (done + (page - 1) / pages) / len(tasks))
                continue
            worker.task, done = None, done + 1
            yield current, SourceError(*value) if kind == "failed" else value
    finally:
        for worker in workers:
            worker.close()


class _Worker:
    def __init__(self, replies: "queue.SimpleQueue[tuple[_Worker, Any]]") -> None:
        self.task: int | None = None
        self.heard = self._weighed = time.monotonic()
        self.cause = "could not be read: it made the reader crash, so it may be damaged."
        self._pipe = PipeToChild(
            "tallyroom.engine.documents.read.process",
            environment={"ORT_DISABLE_TELEMETRY": "1"},
            deliver=lambda message: replies.put((self, message)),
        )

    def start(self, index: int, task: Task) -> None:
        self.task, self.heard = index, time.monotonic()
        self._pipe.send((task.name, task.function, task.arguments))

    def enforce_limits(self) -> None:
        now = time.monotonic()
        if self.task is None or now - self._weighed < _POLL_SECONDS:
            return
        self._weighed = now
        if now - self.heard > SILENT_SECONDS:
            self.cause = f"was given up after {SILENT_SECONDS:g} seconds without progress. It may be damaged."
            self.close()
        elif self._pipe.resident_bytes() > MOST_MEMORY:
            self.cause = f"needs more than {MOST_MEMORY / 2**30:g} GB of memory to read, which is the limit. Split it."
            self.close()

    def close(self) -> None:
        self._pipe.kill()
