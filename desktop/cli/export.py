"""`tallyroom export`: a saved conversation or a dashboard, to a file."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tallyroom.models.errors import TallyroomError

if TYPE_CHECKING:
    from tallyroom.engine.answer import Answer
    from tallyroom.engine.workspace import Workspace

OUT_HELP = "save to this file: .pdf, .docx, .html, .xlsx, .csv, .png or .svg"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help=OUT_HELP)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--conversation", metavar="NAME", help="the conversation with this title; by default, the latest")
    what.add_argument("--dashboard", metavar="NAME", help="this dashboard, as it was last refreshed")
    parser.add_argument("--answer", type=int, metavar="N", help="only the Nth answer, counted from 1; -1 is the last")


def run(options: argparse.Namespace) -> int:
    from tallyroom.desktop.cli.dashboard import dashboard_named
    from tallyroom.desktop.cli.opening import opened

    if not options.workspace:
        raise TallyroomError("Name the workspace to export from, with --workspace DIR.")
    check_out(options)
    with opened(options) as workspace:
        if options.dashboard:
            dashboard = dashboard_named(workspace, options.dashboard)
            title, answers = dashboard.title, tuple(pin.answer for pin in dashboard.pins)
        else:
            title, answers = _conversation(workspace, options.conversation)
        if (number := options.answer) is not None:
            if not 0 < abs(number) <= len(answers):
                raise TallyroomError(f'There is no answer {number}: "{title}" has {len(answers)}.')
            title, answers = "", (answers[number - (number > 0)],)
        save_out(workspace, answers, options, title)
    return 0


def check_out(options: argparse.Namespace) -> None:
    """Refuse a bad --out before the slow work."""
    if options.out:
        from tallyroom.desktop.export.files import format_of

        format_of(options.out)


def save_out(workspace: "Workspace", answers: "Sequence[Answer]", options: argparse.Namespace, title: str = "") -> None:
    """Write the file that --out names, if it names one, and say so on standard error."""
    if not options.out:
        return
    from tallyroom.desktop.cli.output import warn
    from tallyroom.desktop.cli.progress import shown_job
    from tallyroom.desktop.export.files import export

    with shown_job() as job:
        notes = export(workspace, answers, options.out, job, title=title)
    warn(" ".join([f"Saved {options.out}.", *notes]))


def _conversation(workspace: "Workspace", title: str | None) -> "tuple[str, tuple[Answer, ...]]":
    from tallyroom.engine.tables.quoting import listed, shown

    conversations = [each for each in workspace.conversations() if each.title]
    for conversation in conversations:
        if title is None or (conversation.title or "").casefold() == title.casefold():
            return conversation.title or "", workspace.answers(conversation)
    if not conversations:
        raise TallyroomError("This workspace has no conversations yet.")
    titles = listed([shown(each.title or "") for each in conversations], 6)
    raise TallyroomError(f'There is no conversation "{title}". There are {titles}.')
