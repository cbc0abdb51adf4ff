"""The model that a workspace asks: opened at first use, and used by one caller at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tallyroom.models.errors import ModelError
from tallyroom.models.interface import Model
from tallyroom.models.job import Job


class ModelSlot:
    """A model that is given by name is opened and closed here. One that is given as an object is its caller's."""

    def __init__(self, choice: str | Model | None) -> None:
        self._choice = choice
        self._opened: Model | None = None
        self._lock = threading.Lock()

    @property
    def name(self) -> str | None:
        return self._choice if isinstance(self._choice, str | None) else self._choice.name

    def choose(self, choice: str | Model) -> None:
        """Waits for a question that is being answered."""
        with self._lock:
            if choice != self._choice:
                self.close()
            self._choice = choice

    @contextmanager
    def turn(self, job: Job) -> Iterator[Model]:
        while not self._lock.acquire(timeout=0.05):
            job.check()
        try:
            yield self._open(job)
        finally:
            self._lock.release()

    def close(self) -> None:
        opened, self._opened = self._opened, None
        if opened:
            opened.close()

    def _open(self, job: Job) -> Model:
        if not isinstance(self._choice, str | None):
            return self._choice
        if self._opened is None:
            from tallyroom.models.choose import default_spec, open_model

            if not (spec := self._choice or default_spec(job)):
                raise ModelError('There is no model yet. Choose one in the window, or run "tallyroom models download".')
            self._opened = open_model(spec, job)
        return self._opened
