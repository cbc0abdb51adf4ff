"""The commands and their options."""

import argparse
import os
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

_WITH_THEIR_OWN_OPTIONS = {
    "report": "write a report, and save it as PDF, DOCX or HTML",
    "export": "save a conversation or a dashboard as PDF, DOCX or HTML",
    "dashboard": "list, show or refresh dashboards",
    "copy": "copy a database server's tables into the workspace",
    "extract": "make a table from documents, one row for each",
    "tools": "list, switch on and set up your own tools",
}


def build_parser(arguments: Sequence[str] | None = None) -> argparse.ArgumentParser:
    """Given the arguments, it leaves out the options of commands that they don't name, to save importing those."""
    parser = argparse.ArgumentParser(
        prog="tallyroom",
        description="Ask your spreadsheets, databases and documents questions, on a local model. "
        "With no command, the window opens.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    _add_sources(parser, "first_data")
    _add_model(parser)
    parser.set_defaults(workspace=None, model=None, data=[], json=False, yes=False, verbose=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str, *, data: bool = True, model: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        if data:
            _add_sources(added, "data")
            added.add_argument(
                "--read",
                action="append",
                default=[],
                type=_text,
                metavar="COLUMN=READING",
                help="settle a column that can be read in two ways, as in Date=day-first; repeats",
            )
        if model:
            _add_model(added)
        added.add_argument("--json", action="store_true", help="print JSON")
        added.add_argument("--verbose", action="store_true", help="show the technical details of a failure")
        _add_yes(added)
        return added

    _add_yes(parser)
    ask = command("ask", "answer a question", model=True)
    what = ask.add_mutually_exclusive_group(required=True)
    what.add_argument("question", nargs="?", type=_text)
    what.add_argument("--batch", metavar="FILE", help="answer each JSON line of FILE; - is standard input")
    ask.add_argument("--conversation", type=_text, metavar="NAME", help="follow on in this saved conversation")

    routes = ["table", "statistics", "documents", "both", "report", "chat"]
    ask.add_argument("--route", choices=routes, help="answer this way, whatever the question looks like")
    ask.add_argument("--only", action="append", type=_text, metavar="SOURCE", help="use only this source; repeats")
    ask.add_argument("--apply", action="store_true", help="make the change to the data that the answer proposes")

    sql = command("sql", "run one SELECT and print all its rows")
    sql.add_argument("query", type=_text)
    for each in (ask, sql):
        each.add_argument(
            "--out", type=Path, metavar="FILE", help="save as .xlsx, .csv, .pdf, .docx, .html, .png or .svg"
        )
    command("tables", "list the tables, their columns, and what the import did")
    remove = command("remove", "remove a source from a workspace, with all that came from it")
    remove.add_argument("source", type=_text)

    evaluate = command("evaluate", "score a model on questions whose answers are known", model=True)
    evaluate.add_argument("cases", nargs="?", type=Path, help="JSON lines; by default, the approved answers")
    evaluate.add_argument("--limit", type=_positive, metavar="N", help="take only the first N questions")
    evaluate.add_argument("--out", type=Path, metavar="FILE", help="write each question and its answer here")

    models = command("models", "list, download or import models", data=False)
    models.add_argument("action", nargs="?", choices=["list", "download", "import"], default="list")
    models.add_argument(
        "target", nargs="?", help="a catalogue name or embedder to download; a GGUF file or a folder to import"
    )

    for name, purpose in _WITH_THEIR_OWN_OPTIONS.items():
        added = command(name, purpose, data=name != "tools", model=name == "extract")
        if arguments is None or name in arguments:
            import_module(f"tallyroom.desktop.cli.{name}").add_options(added)
    return parser


def _add_sources(parser: argparse.ArgumentParser, destination: str) -> None:
    parser.add_argument(
        "--data",
        action="append",
        default=[],
        dest=destination,
        type=_source,
        metavar="PATH",
        help="a file, a folder or a database URL; repeats",
    )
    # SUPPRESS keeps a command from blanking the same option given before it.
    parser.add_argument(
        "--workspace", type=Path, default=argparse.SUPPRESS, metavar="DIR", help="keep everything in this folder"
    )


def _add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default=argparse.SUPPRESS, help="a catalogue name, a GGUF path or ollama:NAME")


def _add_yes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--yes", "-y", action="store_true", default=argparse.SUPPRESS, help="agree to a model download")


def _text(argument: str) -> str:
    """UTF-8, even under a locale that claims otherwise."""
    with suppress(UnicodeError):
        return os.fsencode(argument).decode()
    return argument


def _source(argument: str) -> Path | str:
    if "://" in argument:
        return argument
    if not argument:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(argument)


def _positive(argument: str) -> int:
    if not argument.isdecimal() or int(argument) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(argument)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *arguments: Any, **keywords: Any) -> None:
        from importlib.metadata import version

        print(f"tallyroom {version('tallyroom')}")
        parser.exit()
