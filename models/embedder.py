"""Turns text into vectors. sentence-transformers runs in a child process, so that the app never imports torch."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from tallyroom.models.catalogue import EMBEDDER
from tallyroom.models.child import Child, ChildDied
from tallyroom.models.errors import ModelError
from tallyroom.models.job import Job

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
"""One row of length 1 for each text."""

LABEL_FILE = "tallyroom.json"
_IDLE_SECONDS = 900
_OFFLINE = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "TRANSFORMERS_OFFLINE": "1"}


class Embedder(Protocol):
    """Any thread may call. A call raises Cancelled soon after its job's stop, and ModelError on failure."""

    @property
    def identity(self) -> str:
        """Vectors can be compared only with others of the same identity."""

    def embed(self, texts: Sequence[str], job: Job) -> Vectors:
        """For questions, and other short texts."""

    def embed_passages(self, passages: Sequence[Sequence[str]], job: Job) -> list[Vectors]:
        """Each passage is given as its sentences. It gets a vector for each run of them that fills the window."""

    def close(self) -> None: ...


class LocalEmbedder:
    """Loads at its first use, and gives its memory back after a quarter of an hour without one."""

    def __init__(self, folder: Path, identity: str) -> None:
        self._folder, self._identity = folder, identity
        self._child: Child | None = None
        self._loaded = False
        self._turn = threading.Lock()
        self._idle: threading.Timer | None = None

    @property
    def identity(self) -> str:
        return self._identity

    def embed(self, texts: Sequence[str], job: Job) -> Vectors:
        vectors: Vectors = self._call(job, "embed", list(texts))
        return vectors

    def embed_passages(self, passages: Sequence[Sequence[str]], job: Job) -> list[Vectors]:
        vectors: list[Vectors] = self._call(job, "embed_passages", [list(passage) for passage in passages])
        return vectors

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        child, self._child, self._loaded = self._child, None, False
        if child:
            child.kill()

    def _call(self, job: Job, method: str, *arguments: object) -> Any:
        while not self._turn.acquire(timeout=0.05):
            job.check()
        try:
            if not self._child or not self._child.alive:
                self.close()
            child = self._child = self._child or Child(
                "tallyroom.models.embedder_process", [str(self._folder)], _OFFLINE
            )
            self._restart_idle_timer()
            # A long text would fill the pipe while the child is still importing, and then Stop would have to wait.
            if not self._loaded:
                job.report("Loading the search model")
                self._checked(child.call(job, "embed", (["."],)))
                self._loaded = True
            return self._checked(child.call(job, method, arguments))
        except ChildDied as death:
            self.close()
            raise ModelError("The search model stopped, perhaps for lack of memory.", str(death)) from None
        finally:
            self._turn.release()

    def _checked(self, outcome: object) -> object:
        if isinstance(outcome, ModelError):
            self.close()
            raise outcome
        return outcome

    def _restart_idle_timer(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = threading.Timer(_IDLE_SECONDS, self._rest)
        self._idle.daemon = True
        self._idle.start()

    def _rest(self) -> None:
        with self._turn:
            self.close()


def installed_embedder() -> dict[str, str] | None:
    """Its "name" and "identity". It reads one small file, so the UI thread may call it."""
    try:
        label = json.loads((EMBEDDER.path / LABEL_FILE).read_text(encoding="utf-8"))
        return {"name": label["name"], "identity": label["identity"]}
    except (OSError, ValueError, KeyError, TypeError):
        return None


def open_embedder() -> Embedder | None:
    """The installed one, if there is one. Opening costs nothing, and never downloads."""
    label = installed_embedder()
    return LocalEmbedder(EMBEDDER.path, label["identity"]) if label else None
