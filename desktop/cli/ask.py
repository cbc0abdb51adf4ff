"""`tallyroom ask`: one question, or a batch of them."""

import argparse
import json
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from tallyroom.desktop.cli.export import check_out, save_out
from tallyroom.desktop.cli.models import get_model_ready
from tallyroom.desktop.cli.opening import opened
from tallyroom.desktop.cli.output import answer_fields, print_answer, to_json, warn
from tallyroom.desktop.cli.progress import shown_job
from tallyroom.desktop.cli.tools import approve_at_terminal
from tallyroom.engine.answer import Answer
from tallyroom.engine.workspace import Conversation, Workspace
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job

_LINE_FORM = 'Each line must be JSON in UTF-8, such as {"question": "How many orders?", "conversation": "a"}.'


def run(options: argparse.Namespace) -> int:
    if options.conversation and not options.workspace:
        raise TallyroomError("--conversation needs --workspace DIR, to keep the conversation in.")
    if options.out and options.batch:
        raise TallyroomError("--out saves one answer, so it can't be used with --batch.")
    check_out(options)
    with _batch_lines(options.batch) as lines, opened(options) as workspace:
        conversation = _named(workspace, options.conversation) if options.conversation else None
        if lines is not None:
            if workspace.tables():
                _get_ready(workspace, options)
                # The first line may be long in coming, and its answer need not wait for this.
                workspace.read_ahead()
            _answer_lines(workspace, lines, conversation, options)
            return 0
        if workspace.needs_model(options.question):
            _get_ready(workspace, options)
        with shown_job(approve_at_terminal) as job:
            answer = _answer(workspace, options.question, conversation, job, options)
        print_answer(answer, options)
        if answer.kind != "error":
            save_out(workspace, [answer], options)
        if answer.change:
            warn("Nothing was changed. To make this change, ask again with --apply.")
    return int(answer.kind == "error")


def _get_ready(workspace: Workspace, options: argparse.Namespace) -> None:
    get_model_ready(workspace, options)
    # In a temporary workspace the vectors would be lost again, so there a large library is searched by words.
    if options.workspace and workspace.sources.documents():
        from tallyroom.engine.documents.library import EMBEDDED_ON_DEMAND

        if workspace.library.pending > EMBEDDED_ON_DEMAND:
            with shown_job() as job:
                workspace.library.embed(job)


def _answer(
    workspace: Workspace, question: str, conversation: Conversation | None, job: Job, options: argparse.Namespace
) -> Answer:
    answer = workspace.ask(question, conversation, job, route=options.route, scope=options.only)
    return workspace.apply_change(answer, job) if answer.change and options.apply else answer


def _batch_lines(name: str | None) -> AbstractContextManager[BinaryIO | None]:
    if name is None or name == "-":
        return nullcontext(None if name is None else sys.stdin.buffer)
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise TallyroomError(f"Can't read {name}: {error.strerror}.") from error


def _named(workspace: Workspace, title: str) -> Conversation:
    return next((c for c in workspace.conversations() if c.title == title), None) or workspace.new_conversation(title)


def _answer_lines(
    workspace: Workspace, lines: Iterable[bytes], default: Conversation | None, options: argparse.Namespace
) -> None:
    """Every line gets a line back, even a blank one: the caller may be waiting for it."""
    conversations = {"null": default}
    for number, line in enumerate(lines, 1):
        try:
            request = json.loads(line.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            answer = Answer("error", f"Line {number} could not be read. {_LINE_FORM}", details=str(error))
        else:
            if isinstance(request, dict) and isinstance(request.get("question"), str):
                key = json.dumps(request.get("conversation"))
                if key not in conversations:
                    conversations[key] = workspace.new_conversation()
                answer = _answer(workspace, request["question"], conversations[key], Job(), options)
            else:
                answer = Answer("error", f"Line {number} has no question. {_LINE_FORM}")
        print(to_json(answer_fields(answer)), flush=True)
