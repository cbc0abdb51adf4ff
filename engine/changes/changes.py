"""Changes to the workspace's copy of a table: proposed, applied on approval, listed and undone."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from tallyroom.engine.answer import Answer
from tallyroom.engine.changes.request import request_in
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.tables.manifest import change_from
from tallyroom.engine.tables.records import Change, SourceError
from tallyroom.engine.tables.sources import Sources
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.asking import Asking

__all__ = ["Change", "Changes"]


class Changes:
    """`apply` and `undo` raise SourceError or Cancelled and change nothing, or succeed and are on disk."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def propose(self, question: str, asking: "Asking") -> Answer | None:
        """None unless the message asks for a change. Nothing is changed here."""
        request = request_in(question)
        if request is None or not asking.catalog.tables:
            return None
        from tallyroom.engine.changes.proposing import propose

        return propose(request, asking)

    def apply(self, answer: Answer, job: Job) -> Answer:
        from tallyroom.engine.changes.wording import outcome

        change = _proposed(answer)
        if change is None:
            raise SourceError("This answer proposes no change.")
        made = self._sources.add_change(replace(change, made_at=datetime.now(UTC).isoformat()), job)
        text = outcome(made, language_of(answer.question) == "zh")
        return Answer("chat", text, confident=True, reading=answer.reading, route="change")

    def applied(self, answer: Answer) -> Change | None:
        """The change in force that this answer proposed. It reads no file."""
        change = _proposed(answer)
        return next((each for each in self.all() if change and each.id == change.id), None)

    def all(self) -> tuple[Change, ...]:
        """Oldest first. It reads no file."""
        return self._sources.changes()

    def undo(self, change: Change, job: Job) -> None:
        """Any change can be undone, not only the last."""
        self._sources.remove_change(change, job)


def _proposed(answer: Answer) -> Change | None:
    try:
        return change_from(json.loads(answer.change))
    except (ValueError, KeyError, TypeError):
        return None
