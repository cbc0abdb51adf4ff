"""What a card can ask its conversation to do."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from tallyroom.desktop.bridge import Failure
from tallyroom.engine.answer import Answer
from tallyroom.models.job import Job


@dataclass(frozen=True)
class Step:
    """Work whose answer is added to the conversation."""

    question: str
    work: Callable[[Job], Answer]
    needs_model: bool = False
    done: Callable[[], object] = lambda: None
    failed: Callable[[Failure], object] | None = None
    """With none, a failure becomes a card."""
    stopped: Callable[[], object] = lambda: None


class Requests(QObject):
    """Shared by a conversation's cards and their parts."""

    step = Signal(object)
    question = Signal(str)
    reroute = Signal(object, str)
    """An Answer, and the Route by which to answer its question instead."""
    extraction = Signal(str)
    model = Signal()
    glossary = Signal()
