"""The two ends of a child process that exchanges pickles with its parent, on its standard input and output."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""On Windows, a child of a program that has no console would open one."""
POLL_SECONDS = 0.025


class PipeToChild:
    """Runs a module that makes a `PipeToParent`. The last message from it is None, however it ends."""

    def __init__(
        self,
        module: str,
        arguments: Sequence[str] = (),
        environment: Mapping[str, str] | None = None,
        deliver: Callable[[Any], None] | None = None,
    ) -> None:
        """`deliver` takes each message, on another thread. Without it they wait for `receive`."""
        self._process = subprocess.Popen(
            # -P keeps the current folder, which may hold anything, off the import path.
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a library's log may quote the person's text
            env={**os.environ, **(environment or {})},
            creationflags=NO_CONSOLE,
        )
        self._messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._reader = threading.Thread(
            target=_read_all, args=(self._process.stdout, deliver or self._messages.put), daemon=True
        )
        self._reader.start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: object) -> None:
        assert self._process.stdin
        pickled = pickle.dumps(message)
        with suppress(OSError, ValueError):  # a death shows as the end of the messages
            self._process.stdin.write(pickled)
            self._process.stdin.flush()

    def receive(self, while_waiting: Callable[[], None]) -> Any:
        """`while_waiting` is called first and then many times a second. It ends the wait by raising."""
        while True:
            while_waiting()
            with suppress(queue.Empty):
                message = self._messages.get(timeout=POLL_SECONDS)
                if message is None:
                    self._messages.put(None)
                return message

    def resident_bytes(self) -> int:
        import psutil  # not at the top, where every child would pay for it

        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            # In a virtual environment on Windows, sys.executable is a launcher whose child does the work.
            below = process.children() if sys.platform == "win32" else []
            return int(sum(each.memory_info().rss for each in (process, *below)))
        return 0

    def finish(self, seconds: float) -> int:
        """Give it this long to do what it has been sent, then kill it. Returns its exit status."""
        self._close_input()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        self.kill()
        return self._process.returncode

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._close_input()
        if self._reader is not threading.current_thread():  # a finaliser may run on any thread
            self._reader.join(1)

    def _close_input(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()


def _read_all(pipe: IO[bytes], deliver: Callable[[Any], None]) -> None:
    with pipe, suppress(Exception):
        while True:
            deliver(pickle.load(pipe))
    deliver(None)


class PipeToParent:
    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
        # Whatever a library prints must not land among the messages.
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)

    def send(self, message: object) -> None:
        self._output.write(pickle.dumps(message))
        self._output.flush()

    def receive(self) -> Any:
        """None once the parent has finished, or is gone."""
        try:
            return pickle.load(sys.stdin.buffer)
        except EOFError:
            return None
