"""Runs one of the person's tools in a child process, and turns what it returns into an answer."""

import time
from collections.abc import Generator
from contextlib import ExitStack, closing
from typing import Any

from tallyroom.engine.answer import Answer, Citation
from tallyroom.engine.asking import Asking
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.sql.runner import QueryError, Result
from tallyroom.engine.tools.data import Data, Finding
from tallyroom.engine.tools.kit import Passage, ToolError
from tallyroom.engine.tools.own import OwnTool
from tallyroom.engine.tools.sending import send
from tallyroom.engine.tools.tool import Arguments, Tool
from tallyroom.engine.tools.values import finding_of
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job
from tallyroom.models.pipes import PipeToChild

SECONDS = 120.0
"""For the tool's own work. Waiting for an approval, a server or a query does not count."""
_LONGEST_PLAIN_TEXT = 300
"""A text this short is its own answer."""


def described_by_running(own: OwnTool, job: Job) -> Tool:
    with closing(_Process(own, job)) as process:
        tool: Tool = process.receive()[1]
    return tool


def result_of(own: OwnTool, arguments: Arguments, data: Data | None, job: Job) -> object:
    settings = {setting.name: setting.value for setting in own.settings}
    given = data and {"sql": data.sql, "columns": data.columns, "language": data.language, "today": data.today}
    streams: list[Generator[Result, None, None]] = []
    with closing(_Process(own, job)) as process, ExitStack() as stack:
        while True:
            kind, content = process.receive()
            if kind == "returned":
                return content
            if kind == "described":
                process.reply((content.checked(arguments), settings, given))
            elif kind == "send":
                # A refusal ends the call here, so a tool can't ask again and again.
                process.reply(send(content, own.name, job))
            elif data and kind == "start":
                streams.append(stack.enter_context(closing(data.runner.stream(content, job))))
                process.reply(len(streams) - 1)
            else:
                try:
                    process.reply(next(streams[content], None))
                except QueryError as error:
                    process.reply(error)


def answer_of(result: object, tool: str, question: str, asking: Asking, *, with_model: bool) -> Answer:
    """Text is answered from as a document's passages are. Anything else is shown as it was returned."""
    if isinstance(result, Finding):
        return result.as_answer(question)
    if isinstance(result, str) and len(result) > _LONGEST_PLAIN_TEXT:
        result = Passage(tool, result)
    items = result if isinstance(result, list) else [result]
    passages = [item for item in items if isinstance(item, Passage)]
    if not passages:
        return finding_of(result, language_of(question)).as_answer(question)
    citations = tuple(Citation(str(item.source), None, str(item.text), heading=str(item.title)) for item in passages)
    if not with_model:
        return Answer("documents", citations[0].quote, question, citations=citations)
    from tallyroom.engine.documents.answering import answer_from_passages

    return answer_from_passages(question, citations, asking)


class _Process:
    def __init__(self, own: OwnTool, job: Job) -> None:
        self._name, self._job, self._seconds_left = own.name, job, SECONDS
        self._pipe = PipeToChild("tallyroom.engine.tools.own_process", [str(own.path), own.name])
        self.reply, self.close = self._pipe.send, self._pipe.kill

    def receive(self) -> tuple[str, Any]:
        deadline = time.monotonic() + self._seconds_left

        def enforce_limit() -> None:
            self._job.check()
            if time.monotonic() > deadline:
                raise ToolError(f"The tool {self._name} was stopped at the limit of {SECONDS:g} seconds.")

        if not (message := self._pipe.receive(enforce_limit)):
            raise ToolError(f"The tool {self._name} ended without a result that could be read.")
        self._seconds_left = deadline - time.monotonic()
        kind, content = message
        if isinstance(content, TallyroomError):
            raise content
        return kind, content
