"""The model that a workspace asks: opened at first use, and used by one caller at a time."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from tallyroom.models.errors import ModelError
from tallyroom.models.interface import Message, Model
from tallyroom.models.job import Job


class ModelSlot:
    """A model that is given by name is opened and closed here. One that is given as an object is its caller's."""

    def __init__(self, choice: str | Model | None, states: Path) -> None:
        """`states` is a folder for what the model has read of its prompts."""
        self._choice, self._states = choice, states
        self._witness = threading.local()
        self._used: Model | None = None
        self._lock = threading.RLock()
        self.decisions: dict[object, Any] = {}
        """What was made of this model's replies, for questions that come again. Use it only during a turn."""

    @property
    def choice(self) -> str | Model | None:
        return self._choice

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
            model, prompts = self._open(job), getattr(self._witness, "prompts", None)
            yield model if prompts is None else cast(Model, _Witnessed(model, prompts))
        finally:
            self._lock.release()

    @contextmanager
    def witnessing(self) -> Iterator[list[str]]:
        """Collects what this thread sends to the model."""
        self._witness.prompts = prompts = list[str]()
        try:
            yield prompts
        finally:
            self._witness.prompts = None

    def forget(self) -> None:
        """Drop all that the model has read, in memory and on disk. Waits for a question that is being answered."""
        from tallyroom.models.saved_states import wipe_states

        with self._lock:
            self.decisions.clear()
            if self._used:
                self._used.forget()
            wipe_states(self._states)

    def close(self) -> None:
        self.decisions.clear()
        used, self._used = self._used, None
        if used is self._choice and used:
            used.keep_states_in(None)
        elif used:
            used.close()

    def _open(self, job: Job) -> Model:
        if not isinstance(self._choice, str | None):
            self._used = self._choice
        elif self._used is None:
            from tallyroom.models.choose import default_spec, open_model

            if not (spec := self._choice or default_spec(job)):
                raise ModelError('There is no model yet. Choose one in the window, or run "tallyroom models download".')
            self._used = open_model(spec, job)
        self._used.keep_states_in(self._states)
        return self._used


class _Witnessed:
    """Passes every call on to a model, and keeps the text that it was sent."""

    def __init__(self, model: Model, prompts: list[str]) -> None:
        self._model, self._prompts = model, prompts

    def __getattr__(self, name: str) -> Any:
        passed_on = getattr(self._model, name)
        if name not in ("stream", "replies", "fill", "weigh"):
            return passed_on

        def call(messages: Sequence[Message], *arguments: Any, **keywords: Any) -> Any:
            self._prompts.append("\n\n".join(f"[{message.role}]\n{message.content}" for message in messages))
            return passed_on(messages, *arguments, **keywords)

        return call
