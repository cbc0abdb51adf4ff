"""Which files make up a source, and whether they have changed."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

DELIMITED = (".csv", ".tsv", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")
PARQUET = (".parquet", ".pq")
DATABASES = (".sqlite", ".sqlite3", ".db", ".db3", ".duckdb", ".ddb")
SUFFIXES = (*DELIMITED, *WORKBOOKS, *JSON, *PARQUET, *DATABASES)
"""What is taken from a folder. A file that is added by itself may have any name."""


def files_of(path: Path, workspace: Path) -> list[Path]:
    """The file itself, or the tables in a folder and below it, without hidden files and Office's lock files."""
    if not path.is_dir():
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        here = Path(folder)
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX")) and here / name != workspace]
        if here == workspace.parent and here != path:
            continue
        found += [here / name for name in names if name.lower().endswith(SUFFIXES) and not name.startswith((".", "~$"))]
    return sorted(found)


def fingerprint(path: Path, workspace: Path) -> str:
    digest = hashlib.sha256()
    for file in files_of(path, workspace):
        # A database in use takes new rows into its log first.
        for part in (file, Path(f"{file}-wal"), Path(f"{file}.wal")):
            with suppress(OSError):
                if (status := part.stat()).st_size:
                    digest.update(
                        os.fsencode(part) + f"|{status.st_size}|{status.st_mtime_ns}|{status.st_ino}|".encode()
                    )
    return digest.hexdigest()
