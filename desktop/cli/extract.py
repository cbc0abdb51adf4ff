"""`tallyroom extract`: makes a table from documents, goes on with one, or corrects it."""

import argparse
import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tallyroom.models.errors import TallyroomError

if TYPE_CHECKING:
    from tallyroom.engine.extraction.plan import Field, Plan
    from tallyroom.engine.extraction.table import Sheet
    from tallyroom.engine.workspace import Workspace


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", nargs="?", help="what you want to know; columns are proposed from it")
    parser.add_argument("--table", metavar="NAME", help="the table to make, or an earlier one to go on with")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="NAME[:TYPE[:DESCRIPTION]]",
        help="a column; TYPE is text, number, date, yes/no, or choices as in low|high; repeats",
    )
    parser.add_argument("--plan", type=Path, metavar="FILE", help="take the table's name and columns from this JSON")
    parser.add_argument("--propose", action="store_true", help="print the proposed columns as such JSON, and stop")
    parser.add_argument("--only", action="append", metavar="SOURCE", help="read only this source; repeats")
    parser.add_argument(
        "--correct",
        action="append",
        default=[],
        nargs=3,
        metavar=("FILE", "COLUMN", "VALUE"),
        help="set a cell; repeats",
    )
    parser.add_argument(
        "--undo", action="append", default=[], nargs=2, metavar=("FILE", "COLUMN"), help="take a correction back"
    )


def run(options: argparse.Namespace) -> int:
    from tallyroom.desktop.cli.opening import opened
    from tallyroom.desktop.cli.progress import shown_job

    given = _given(options)
    with opened(options) as workspace:
        extractions = workspace.extractions
        earlier = extractions.find(given.name)
        if (options.correct or options.undo) and not earlier:
            raise TallyroomError("Name the table to correct with --table. It must be one that was made from documents.")
        plan = _completed(given, earlier, workspace, options)
        if options.propose:
            print(json.dumps(asdict(plan), ensure_ascii=False, indent=2))
            return 0
        with shown_job() as job:
            name = (extractions.change if earlier else extractions.create)(plan, job).name
        _correct(name, workspace, options)
        if name in extractions.waiting() and not (options.correct or options.undo):
            _get_model(workspace, options)
            with shown_job() as job:
                extractions.run(name, job)
        _print(extractions.sheet(name), options)
    return 0


def _given(options: argparse.Namespace) -> "Plan":
    from tallyroom.engine.extraction.plan import Plan

    plan = _read_plan(options.plan) if options.plan else Plan("", ())
    fields = (*plan.fields, *map(_field, options.column))
    return Plan(options.table or plan.name, fields, tuple(options.only) if options.only else plan.scope)


def _field(text: str) -> "Field":
    from tallyroom.engine.extraction.plan import Field

    name, type_, description = [*text.split(":", 2), "", ""][:3]
    kind: Any = "text" if "|" in type_ else type_.strip().lower() or "text"  # checked with the rest of the plan
    return Field(name, description, kind, tuple(type_.split("|")) if "|" in type_ else ())


def _read_plan(path: Path) -> "Plan":
    from pydantic import TypeAdapter, ValidationError

    from tallyroom.engine.extraction.plan import Plan

    try:
        return TypeAdapter(Plan).validate_python(json.loads(path.expanduser().read_bytes()))
    except OSError as error:
        raise TallyroomError(f"Can't read {path}: {error.strerror}.") from error
    except ValueError as error:
        first = error.errors()[0] if isinstance(error, ValidationError) else None
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}" if first else str(error)
        raise TallyroomError(f"{path} is not a plan as --propose prints one ({cause}).") from error


def _completed(given: "Plan", earlier: "Plan | None", workspace: "Workspace", options: argparse.Namespace) -> "Plan":
    from tallyroom.desktop.cli.output import warn
    from tallyroom.desktop.cli.progress import shown_job

    if earlier:
        # --column adds to a table or changes one of its columns. Only a plan, which lists them all, removes any.
        kept = () if options.plan else earlier.fields
        spelled = {field.name.lower(): field.name for field in earlier.fields}
        named = [replace(field, name=spelled.get(field.name.strip().lower(), field.name)) for field in given.fields]
        fields = {field.name: field for field in (*kept, *named)}
        return replace(earlier, fields=tuple(fields.values()), scope=given.scope or earlier.scope)
    if given.fields:
        return replace(given, name=given.name or workspace.sources.unused_name("extracted"))
    if not options.question and not options.propose:
        names = ", ".join(plan.name for plan in workspace.extractions.all())
        raise TallyroomError(
            "Say what to extract: give a question, --column or --plan."
            + (f" To go on with a table, give --table and one of: {names}." if names else "")
        )
    _get_model(workspace, options)
    with shown_job() as job:
        plan = workspace.extractions.propose(options.question or "", job, given.scope)
    if not options.propose:
        warn("Columns: " + "; ".join(f"{field.name} ({field.type}): {field.description}" for field in plan.fields))
    return replace(plan, name=given.name or plan.name)


def _get_model(workspace: "Workspace", options: argparse.Namespace) -> None:
    from tallyroom.desktop.cli.models import get_model_ready

    get_model_ready(workspace, options)


def _correct(name: str, workspace: "Workspace", options: argparse.Namespace) -> None:
    from tallyroom.models.job import Job

    for file, column, *typed in (*options.correct, *options.undo):
        documents = [row.document for row in workspace.extractions.sheet(name).rows]
        named = [document for document in documents if file in (document.file, f"{document.source}/{document.file}")]
        if len(named) != 1:
            count = "more than one row" if named else "no row"
            raise TallyroomError(f'"{name}" has {count} for "{file}". Write it as FILE or SOURCE/FILE.')
        workspace.extractions.correct(name, named[0], column, typed[0] if typed else None, Job())


def _print(sheet: "Sheet", options: argparse.Namespace) -> None:
    from tallyroom.desktop.cli.output import TextTable, to_json, warn
    from tallyroom.engine.extraction.plan import FILE

    names = [field.name for field in sheet.plan.fields]
    for note in sheet.notes:
        warn(f"Note: {note}")
    if options.json:
        rows = [
            {"file": row.document.file, "source": row.document.source, "is_read": row.is_read}
            | {"cells": dict(zip(names, map(asdict, row.cells), strict=True))}
            for row in sheet.rows
        ]
        print(to_json(asdict(sheet.plan) | {"notes": sheet.notes, "rows": rows}))
        return
    lines = [(row.document.file, *(cell.text for cell in row.cells)) for row in sheet.rows]
    TextTable((FILE, *names), lines).print(lines)
    if options.workspace:
        warn(f'The table is "{sheet.plan.name}". Ask about it as about any other.')
