"""The app's end of the child process that runs llama.cpp."""

import contextlib
import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO, Any

from tallyroom.models.job import Job

_POLL_SECONDS = 0.05


class ChildDied(Exception):
    pass


class Child:
    def __init__(self, path: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tallyroom.models.llama_process", str(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # llama.cpp's log may quote the prompt
            # numpy's idle BLAS threads would compete with llama.cpp's. And on a busy computer, threads that
            # spin long for one another make a reply take minutes.
            env={"GOMP_SPINCOUNT": "5000", **os.environ, "OPENBLAS_NUM_THREADS": "1"},
        )
        self._numbers = itertools.count()
        self._replies: queue.SimpleQueue[tuple[int, Any] | None] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._receive, args=(self._process.stdout,), daemon=True)
        self._reader.start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, job: Job, method: str, arguments: tuple[object, ...]) -> Any:
        number = self.send(method, arguments)
        while True:
            job.check()
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if reply is None:
                raise ChildDied(f"llama.cpp ended with status {self._process.wait()}")
            if reply[0] == number:  # any other answers a call that was stopped
                return reply[1]

    def send(self, method: str, arguments: tuple[object, ...] = ()) -> int:
        """Call without waiting."""
        assert self._process.stdin
        number = next(self._numbers)
        with contextlib.suppress(OSError, ValueError):  # a death shows as the end of the replies
            self._process.stdin.write(pickle.dumps((number, method, arguments)))
            self._process.stdin.flush()
        return number

    def finish(self, seconds: float) -> None:
        """Give it this long to do what it has been sent."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._reader.join(seconds)
        self.kill()

    def kill(self) -> None:
        self._process.kill()
        self._reader.join()
        with contextlib.suppress(OSError), self._process:  # closes the pipes and waits
            pass

    def _receive(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(stream))
        self._replies.put(None)
