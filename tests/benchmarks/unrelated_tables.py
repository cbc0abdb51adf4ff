"""Make a workspace of 900 tables for `answers.py --beside` (docs/accuracy.md).

python tests/benchmarks/unrelated_tables.py OTHER_DATABASES CASES.jsonl WORKSPACE

It takes the SQLite files that have no table named like one of the cases' own, and repeats them to reach 900.
"""

import itertools
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tallyroom.engine import Workspace
from tallyroom.engine.language.plurals import singular


def table_names(path):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        rows = database.execute("SELECT lower(name) FROM sqlite_master WHERE type = 'table'")
        return {singular(name) for (name,) in rows}


def main(others, cases, folder):
    asked_about = {cases.parent / json.loads(line)["data"][0] for line in cases.read_text("utf-8").splitlines()}
    taken = set().union(*map(table_names, asked_about))
    unrelated = [path for path in sorted(others.glob("*.sqlite")) if not table_names(path) & taken]
    with Workspace(folder) as workspace, tempfile.TemporaryDirectory() as copies:
        for number, path in enumerate(itertools.cycle(unrelated)):
            if len(workspace.tables()) >= 900:
                break
            workspace.add(shutil.copy(path, Path(copies, f"{number}-{path.name}")))
        print(f"{len(workspace.tables())} tables from {len(unrelated)} databases")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
