"""A model that says what it is told to, for forcing the faults that a real one makes only now and then."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence

from tallyroom.models.interface import Message, Reply, Search
from tallyroom.models.job import Job

Script = str | list[Reply] | Exception


class ScriptedModel:
    def __init__(self, name: str = "scripted", context_tokens: int = 8192) -> None:
        self.name = name
        self.context_tokens = context_tokens
        self.prompts: list[str] = []
        """For each call, the text of all its messages."""
        self.messages: list[tuple[Message, ...]] = []
        self.schemas: list[dict] = []
        self.closed, self.states, self.forgotten = False, None, 0
        self._script: deque[Script] = deque()

    def will_reply(self, *texts: Script) -> None:
        """Queue one item for each coming call: a text, a list of candidates, or an exception to raise."""
        self._script.extend(texts)

    def load(self, job: Job) -> None:
        job.check()

    def stream(self, messages: Sequence[Message], job: Job, *, max_tokens: int = 256) -> Iterator[str]:
        for reply in self._next(messages, job)[:1]:
            for piece in re.findall(r"\S+|\s+", reply.text):
                job.check()
                yield piece

    def replies(self, messages: Sequence[Message], search: Search, job: Job) -> list[Reply]:
        replies = self._next(messages, job)
        if replies:
            search.on_first(replies[0])
        return replies

    def keep_states_in(self, folder):
        self.states = folder

    def forget(self):
        self.forgotten += 1

    def read_ahead(self, messages, job):
        job.check()

    def fill(self, messages, schema, job, *, max_tokens=256):
        """Queue the JSON as text."""
        self.schemas.append(schema)
        return json.loads(self._next(messages, job)[0].text)

    def weigh(self, messages, options, job):
        """Queue the option that is to win."""
        chosen = self._next(messages, job)[0].text
        assert chosen in options
        return [float(option == chosen) for option in options]

    def close(self) -> None:
        self.closed = True

    def _next(self, messages: Sequence[Message], job: Job) -> list[Reply]:
        job.check()
        self.messages.append(tuple(messages))
        self.prompts.append("\n".join(message.content for message in messages))
        assert self._script, f"The model has no reply queued for: {messages[-1].content!r}"
        item = self._script.popleft()
        if isinstance(item, Exception):
            raise item
        return [Reply(item, 0.0)] if isinstance(item, str) else list(item)


def unsure(*queries):
    return [Reply(sql, -3.0 - 0.1 * number) for number, sql in enumerate(queries)]
