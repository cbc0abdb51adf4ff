"""An object that lives in a child process, and is called from the parent."""

import itertools
import os
import signal
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tallyroom.models.errors import ModelError
from tallyroom.models.job import Job
from tallyroom.models.pipes import PipeToChild, PipeToParent

_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)
_SECONDS_TO_DIE = 5.0


class ChildDied(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(f"The process ended with status {status}")
        self.lacks_instructions = status in _ILLEGAL_INSTRUCTION


class Child:
    """Runs a module that calls `serve`. One call at a time."""

    def __init__(self, module: str, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        # numpy's idle BLAS threads would compete with the model's. And on a busy computer, threads that
        # spin long for one another make a reply take minutes.
        threads = {"GOMP_SPINCOUNT": os.environ.get("GOMP_SPINCOUNT", "5000"), "OPENBLAS_NUM_THREADS": "1"}
        self._pipe = PipeToChild(module, arguments, {**threads, **environment})
        self._numbers = itertools.count()

    @property
    def alive(self) -> bool:
        return self._pipe.alive

    def call(self, job: Job, method: str, arguments: tuple[object, ...]) -> Any:
        """A ModelError in the child is returned, not raised."""
        self._pipe.send((number := next(self._numbers), method, arguments))
        while reply := self._pipe.receive(job.check):
            if reply[0] == number:  # any other answers a call that was stopped
                return reply[1]
        raise ChildDied(self._pipe.finish(_SECONDS_TO_DIE))

    def finish(self, method: str, seconds: float) -> None:
        """Give it this long for a last call, then kill it."""
        self._pipe.send((next(self._numbers), method, ()))
        self._pipe.finish(seconds)

    def kill(self) -> None:
        self._pipe.kill()


def serve(build: Callable[[], object]) -> None:
    """In the child: answer calls on the object that `build` makes, until the parent has finished."""
    parent, served = PipeToParent(), None
    while request := parent.receive():
        number, method, arguments = request
        try:
            served = served or build()
            outcome = getattr(served, method)(*arguments)
        except ModelError as error:
            outcome = error
        parent.send((number, outcome))
