"""Opens the workspace that the options describe, and imports their data."""

import argparse
import getpass
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tallyroom.desktop.cli.output import warn
from tallyroom.desktop.cli.progress import shown_job
from tallyroom.engine.live.address import Address, read_url
from tallyroom.engine.workspace import Workspace
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job


@contextmanager
def opened(options: argparse.Namespace) -> Iterator[Workspace]:
    if options.workspace and not options.data and not options.workspace.expanduser().exists():
        raise TallyroomError(f"There is no workspace at {options.workspace}. To start one there, add --data FILE.")
    # Unlike a URL, the environment is not on show to the computer's other users. No child process inherits this.
    given = os.environ.pop("TALLYROOM_DB_PASSWORD", None)
    with Workspace(options.workspace, model=options.model) as workspace:
        if sys.stdin and sys.stdin.isatty():
            workspace.databases.ask_passwords_with(_ask_password)
        with shown_job() as job:
            for path in options.data:
                if isinstance(path, str):
                    workspace.databases.connect(path, job, password=given if read_url(path)[1] is None else None)
                else:
                    workspace.add(path, job)
            for choice in options.read:
                _settle(workspace, choice, job)
        _refuse_to_overwrite_an_input(workspace, options)
        for question in workspace.sources.questions():
            ways = (shlex.quote(f"{question.table}.{question.column}={option}") for option in question.options)
            warn(f"Open question: {question.text} Settle it with --read {' or --read '.join(ways)}.")
        changed = workspace.sources.changed()
        for source in workspace.sources.all():
            if source.name in changed:
                warn(f"{source.name} has changed since it was read. Refresh it: --data {shlex.quote(str(source.path))}")
        yield workspace


def _refuse_to_overwrite_an_input(workspace: Workspace, options: argparse.Namespace) -> None:
    if not (out := getattr(options, "out", None)):
        return
    inputs = (getattr(options, "cases", None), *(source.path for source in workspace.sources.all()))
    for path in filter(None, inputs):
        with suppress(OSError):  # one of them is not there
            if path.expanduser().samefile(out.expanduser()):
                raise TallyroomError(f"{out} is one of the inputs. Give --out another name.")


def _ask_password(address: Address, reason: str, job: Job) -> str | None:
    warn(f"\r{reason}")
    try:
        return getpass.getpass("Password: ") or None
    except EOFError:
        return None


def _settle(workspace: Workspace, choice: str, job: Job) -> None:
    name, _, reading = choice.rpartition("=")
    # Names may hold dots, so the text is compared with each real name and is not split.
    matches = [
        (table.name, column.name)
        for table in workspace.tables()
        for column in table.columns
        if name.lower() in (column.name.lower(), f"{table.name}.{column.name}".lower())
    ]
    if not matches:
        raise TallyroomError(f'--read "{choice}" names no column. Write it as COLUMN=READING or TABLE.COLUMN=READING.')
    for table, column in matches:
        workspace.sources.set_reading(table, column, reading, job)
