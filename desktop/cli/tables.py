"""`tallyroom tables`."""

import argparse
from dataclasses import asdict
from typing import Any

from tallyroom.desktop.cli.opening import opened
from tallyroom.desktop.cli.output import TextTable, printable, to_json, warn
from tallyroom.engine.tables.catalog import Table
from tallyroom.engine.tables.quoting import counted
from tallyroom.engine.workspace import Workspace


def run(options: argparse.Namespace) -> int:
    with opened(options) as workspace:
        if options.json:
            print(to_json([_fields(table, workspace) for table in workspace.tables()]))
        elif not workspace.tables():
            warn("There are no tables. Add some with --data FILE.")
        else:
            for table in workspace.tables():
                _print(table, workspace)
        for source in workspace.sources.all():
            shown = {text for t in source.tables for note in t.notes for text in (note, f"{t.name}: {note}")}
            for note in source.notes:
                if note not in shown:
                    warn(f"{source.name}: {note}")
    return 0


def _fields(table: Table, workspace: Workspace) -> dict[str, Any]:
    return {
        "name": table.name,
        "source": table.source,
        "row_count": table.row_count,
        "columns": [
            {"name": c.name, "type": c.type, "role": c.role, "unit": c.unit, "hidden": c.hidden} for c in table.columns
        ],
        "notes": table.notes,
        "links": [asdict(link) for link in workspace.sources.catalog().links if link.table == table.name],
        "questions": [asdict(question) for question in workspace.sources.questions() if question.table == table.name],
    }


def _print(table: Table, workspace: Workspace) -> None:
    age = " (live)" if table.live else f" (copied {table.as_of})" if table.as_of else ""
    print(
        printable(
            f"{table.name}: {'about ' * table.sampled}{counted(table.row_count, 'row')}, from {table.source}{age}"
        )
    )
    links = workspace.sources.catalog().links
    parents = {link.column: f"{link.parent}.{link.parent_column}" for link in links if link.table == table.name}
    rows = [(c.name, c.type, "hidden" if c.hidden else c.role, c.unit, parents.get(c.name)) for c in table.columns]
    TextTable(("column", "type", "role", "unit", "links to"), rows).print(rows)
    for note in table.notes:
        print(printable(f"Note: {note}"))
    print()
