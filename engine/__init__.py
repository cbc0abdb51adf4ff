"""Workspaces, questions and answers. `Workspace` is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tallyroom.engine.answer import Answer, Chart, Choice
    from tallyroom.engine.store.records import Conversation
    from tallyroom.engine.workspace import Workspace
    from tallyroom.models.errors import Cancelled, TallyroomError
    from tallyroom.models.job import Job

__all__ = ["Answer", "Cancelled", "Chart", "Choice", "Conversation", "Job", "TallyroomError", "Workspace"]

_HOMES = {
    "Answer": "engine.answer",
    "Cancelled": "models.errors",
    "Chart": "engine.answer",
    "Choice": "engine.answer",
    "Conversation": "engine.store.records",
    "Job": "models.job",
    "TallyroomError": "models.errors",
    "Workspace": "engine.workspace",
}


def __getattr__(name: str) -> Any:
    # On first use, because the query process imports this package too and needs none of it.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"tallyroom.{_HOMES[name]}"), name)
