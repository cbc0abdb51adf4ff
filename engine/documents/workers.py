"""Runs the readers in child processes, because their native code can crash, hang or hold Python's lock."""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil

from tallyroom.engine.tables.records import SourceError
from tallyroom.models.job import Job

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
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tallyroom.engine.documents.read.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # The libraries' warnings quote the documents.
            stderr=subprocess.DEVNULL,
            env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._listener = threading.Thread(target=self._listen, args=(replies,), daemon=True)
        self._listener.start()

    def start(self, index: int, task: Task) -> None:
        assert self._process.stdin
        self.task, self.heard = index, time.monotonic()
        # If the child has died, the listener says so.
        with suppress(OSError):
            self._process.stdin.write(pickle.dumps((task.name, task.function, task.arguments)))
            self._process.stdin.flush()

    def enforce_limits(self) -> None:
        now = time.monotonic()
        if self.task is None or now - self._weighed < _POLL_SECONDS:
            return
        self._weighed = now
        if now - self.heard > SILENT_SECONDS:
            self.cause = f"was given up after {SILENT_SECONDS:g} seconds without progress. It may be damaged."
            self._process.kill()
        elif self._resident_bytes() > MOST_MEMORY:
            self.cause = f"needs more than {MOST_MEMORY / 2**30:g} GB of memory to read, which is the limit. Split it."
            self._process.kill()

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
        self._listener.join(1)

    def _resident_bytes(self) -> int:
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            # On Windows the process may be only a launcher.
            below = process.children() if sys.platform == "win32" else []
            return int(max(each.memory_info().rss for each in (process, *below)))
        return 0

    def _listen(self, replies: "queue.SimpleQueue[tuple[_Worker, Any]]") -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, suppress(Exception):
            while True:
                replies.put((self, pickle.load(pipe)))
        replies.put((self, None))
