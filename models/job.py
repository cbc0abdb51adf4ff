"""Progress and Stop for any piece of work that takes time."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from tallyroom.models.errors import Cancelled


@dataclass(frozen=True)
class Progress:
    stage: str
    fraction: float | None = None
    partial: object = None
    """What there is to show so far. While a question is being answered, it is an Answer."""


@dataclass(frozen=True)
class Outgoing:
    """Something that would leave this computer, exactly as it would be sent."""

    purpose: str
    address: str
    content: str


class Job:
    """Handed to slow calls. Any thread may stop it; progress arrives on the thread that does the work."""

    def __init__(
        self, on_progress: Callable[[Progress], None] | None = None, approve: Callable[[Outgoing], bool] | None = None
    ) -> None:
        self._on_progress, self._approve = on_progress, approve
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()

    @property
    def stopped(self) -> bool:
        return self._stopped.is_set()

    def check(self) -> None:
        if self.stopped:
            raise Cancelled

    def report(self, stage: str, fraction: float | None = None, partial: object = None) -> None:
        """Say what is happening. Like `check`, it raises Cancelled once the job is stopped."""
        self.check()
        if self._on_progress:
            self._on_progress(Progress(stage, fraction, partial))

    def allows(self, outgoing: Outgoing) -> bool:
        """Ask the person, and wait. With nobody to ask, the answer is no."""
        allowed = bool(self._approve and self._approve(outgoing))
        self.check()
        return allowed
