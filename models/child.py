"""An object that lives in a child process, and is called through pickles on its standard input and output."""

import contextlib
import itertools
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any

from tallyroom.models.errors import ModelError
from tallyroom.models.job import Job

NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""On Windows, a child of a program that has no console would open one."""
_POLL_SECONDS = 0.05
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)


class ChildDied(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(f"The process ended with status {status}")
        self.lacks_instructions = status in _ILLEGAL_INSTRUCTION


class Child:
    """Runs a module that calls `serve`. One call at a time."""

    def __init__(self, module: str, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a library's log may quote the person's text
            # numpy's idle BLAS threads would compete with the model's. And on a busy computer, threads that
            # spin long for one another make a reply take minutes.
            env={"GOMP_SPINCOUNT": "5000", **os.environ, "OPENBLAS_NUM_THREADS": "1", **environment},
            creationflags=NO_CONSOLE,
        )
        self._numbers = itertools.count()
        self._replies: queue.SimpleQueue[tuple[int, Any] | None] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._receive, args=(self._process.stdout,), daemon=True)
        self._reader.start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, job: Job, method: str, arguments: tuple[object, ...]) -> Any:
        """A ModelError in the child is returned, not raised."""
        number = self._send(method, arguments)
        while True:
            job.check()
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if reply is None:
                self._replies.put(None)
                raise ChildDied(self._process.wait())
            if reply[0] == number:  # any other answers a call that was stopped
                return reply[1]

    def finish(self, method: str, seconds: float) -> None:
        """Give it this long for a last call, then kill it."""
        assert self._process.stdin
        self._send(method, ())
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._reader.join(seconds)
        self.kill()

    def kill(self) -> None:
        self._process.kill()
        self._reader.join()
        with contextlib.suppress(OSError), self._process:  # closes the pipes and waits
            pass

    def _send(self, method: str, arguments: tuple[object, ...]) -> int:
        assert self._process.stdin
        number = next(self._numbers)
        with contextlib.suppress(OSError, ValueError):  # a death shows as the end of the replies
            self._process.stdin.write(pickle.dumps((number, method, arguments)))
            self._process.stdin.flush()
        return number

    def _receive(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(stream))
        self._replies.put(None)


def serve(build: Callable[[], object]) -> None:
    """In the child: answer calls on the object that `build` makes, until the standard input closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    # Native code may print, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    served = None
    while True:
        try:
            number, method, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            served = served or build()
            outcome = getattr(served, method)(*arguments)
        except ModelError as error:
            outcome = error
        pickle.dump((number, outcome), replies)
        replies.flush()
