"""What a way of answering may use while it answers one question."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from tallyroom.engine.answer import Answer
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.catalog import Catalog
from tallyroom.models.interface import Model
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.sql.link.question import Question
    from tallyroom.engine.sql.link.schema import Schema


@dataclass(frozen=True)
class Asking:
    catalog: Catalog
    """The tables that are in scope."""
    runner: Runner
    job: Job
    today: date
    model: Callable[[], Model]
    """Opens the model at the first call, and holds it until the question is answered."""
    link: Callable[[str], "Question"]
    """The columns, cell values, periods and amounts that a text refers to. It needs no model."""
    schema: Callable[[], "Schema"]
    """The tables under the names and objects that `link` uses."""
    ask_tables: Callable[[str, Answer | None], Answer]
    """Answers a question with SQL, following on from the given answer if there is one."""
    previous: Answer | None = None
    """The conversation's last answer that a follow-up could build on."""
    scope: frozenset[str] | None = None
    """The names of the sources to use; None for all."""
