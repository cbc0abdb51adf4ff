"""Runs one of the person's tools in a child process, and turns what it returns into an answer."""

import pickle
import subprocess
import sys
import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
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

SECONDS = 120.0
"""For the tool's own work. Waiting for an approval, a server or a query does not count."""
_POLL_SECONDS = 0.025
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
        self._reader = ThreadPoolExecutor(1)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tallyroom.engine.tools.own_process", str(own.path), own.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def receive(self) -> tuple[str, Any]:
        assert self._process.stdout
        reading, deadline = (
            self._reader.submit(pickle.load, self._process.stdout),
            time.monotonic() + self._seconds_left,
        )
        while not wait([reading], _POLL_SECONDS).done:
            self._job.check()
            if time.monotonic() > deadline:
                raise ToolError(f"The tool {self._name} was stopped at the limit of {SECONDS:g} seconds.")
        self._seconds_left = deadline - time.monotonic()
        if error := reading.exception():
            raise ToolError(f"The tool {self._name} ended without a result that could be read.", repr(error))
        kind, content = reading.result()
        if isinstance(content, TallyroomError):
            raise content
        return kind, content

    def reply(self, value: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # if the child has died, `receive` says so
            self._process.stdin.write(pickle.dumps(value))
            self._process.stdin.flush()

    def close(self) -> None:
        self._process.kill()
        self._reader.shutdown()
        with suppress(OSError), self._process:  # closes the pipes and waits
            pass
