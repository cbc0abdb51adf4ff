"""What the engine may ask of a language model, whichever back end runs it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

from tallyroom.models.job import Job


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Reply:
    text: str
    logprob: float
    """Natural log of the probability that the model gives the whole reply."""


@dataclass(frozen=True)
class Search:
    """How widely to look for a model's likeliest replies."""

    width: int = 1
    """The most replies followed at once."""
    margin: float = 5.0
    """A reply this many nats behind the best is dropped, so a sure model writes only one."""
    max_tokens: int = 256
    objection: Callable[[str], float] = lambda text: 0.0
    """Nats that the caller holds against an unfinished reply. It steers the search and is not in `Reply.logprob`."""
    is_complete: Callable[[str], bool] = lambda text: False
    """True once a reply has all that the caller wants, though the model might go on."""
    on_first: Callable[[Reply], None] = lambda reply: None
    """Given one reply while the search goes on: the greedy one, or the first to lead. It must not call the model."""


class Model(Protocol):
    """One call at a time. A call raises Cancelled within a second of its job's stop, and ModelError on failure."""

    @property
    def name(self) -> str: ...

    @property
    def context_tokens(self) -> int: ...

    def load(self, job: Job) -> None:
        """Get ready to answer. Other calls do this themselves when they need to."""

    def stream(self, messages: Sequence[Message], job: Job, *, max_tokens: int = 256) -> Iterator[str]:
        """The greedy reply, piece by piece."""

    def replies(self, messages: Sequence[Message], search: Search, job: Job) -> list[Reply]:
        """Different finished replies, likeliest first. One that runs into `max_tokens` is left out."""

    def fill(self, messages: Sequence[Message], schema: Mapping[str, Any], job: Job, *, max_tokens: int = 256) -> Any:
        """The greedy reply, held to a JSON schema while it is written, and parsed. Raises UnfitReply.

        The model is not shown the schema: the messages must say what is wanted.
        """

    def weigh(self, messages: Sequence[Message], options: Sequence[str], job: Job) -> list[float]:
        """The chance that the reply is each of these short texts. The chances add up to 1."""

    def read_ahead(self, messages: Sequence[Message], job: Job) -> None:
        """Read the start of a prompt before it is needed. The last message is unfinished. A Stop loses nothing."""

    def keep_states_in(self, folder: Path | None) -> None:
        """Where to keep what has been read of each kind of prompt, for other turns and other runs. It is private."""

    def forget(self) -> None:
        """Drop every prompt, from memory and from that folder."""

    def close(self) -> None: ...
