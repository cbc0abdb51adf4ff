"""Which files make up a source, and whether they have changed."""

import filecmp
import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tallyroom.engine.store.layout import PARTS, RECORDS
from tallyroom.engine.tables.cells import as_name

DELIMITED = (".csv", ".tsv", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")
PARQUET = (".parquet", ".pq")
DATABASES = (".sqlite", ".sqlite3", ".db", ".db3", ".duckdb", ".ddb")
SUFFIXES = (*DELIMITED, *WORKBOOKS, *JSON, *PARQUET, *DATABASES)
"""The tables that are taken from a folder. A file that is added by itself may have any name."""

OFFICE = (".docx", ".pptx")
WEB_PAGES = (".html", ".htm", ".xhtml")
MARKDOWN = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp")
DOCUMENTS = (".pdf", *OFFICE, *WEB_PAGES, *MARKDOWN, ".txt", *PICTURES)
"""The documents that are taken from a folder."""
UNREAD = (".doc", ".ppt", ".rtf", ".odt", ".odp", ".pages", ".wps", ".epub", ".heic")
"""Documents that can't be read. They are reported, so that nobody takes them to have been searched."""
_TAKEN = (*SUFFIXES, *DOCUMENTS, *UNREAD)
_COPY_MARK = re.compile(r"^copy of |( ?[(（]\d+[)）]|[-_ ]+copy( \d+)?|[-_ 的]*副本)+$", re.IGNORECASE)


def files_of(path: Path, workspace: Path) -> list[Path]:
    """The file itself, or what is taken from a folder and below it, without hidden files and Office's lock files.

    A folder that can't be listed stands in for its files, so that it is reported.
    """
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    refusals: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=refusals.append):
        here = Path(folder)
        # A browser saves a page's icons and advertisements in a folder beside it.
        trimmings = {f"{Path(name).stem}_files" for name in names if name.lower().endswith(WEB_PAGES)}
        if RECORDS in names:
            trimmings.update(PARTS)
            names.remove(RECORDS)
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__MACOSX")) and name not in trimmings and here / name != workspace
        ]
        if here == workspace.parent and here != path:
            folders.clear()
            continue
        found += [here / name for name in names if name.lower().endswith(_TAKEN) and not name.startswith((".", "~$"))]
    return sorted((*found, *(Path(refusal.filename) for refusal in refusals)))


def copies_among(files: Iterable[Path]) -> dict[Path, Path]:
    """Each file such as "sales (1).csv" that has the very bytes of its original. The next download may not."""
    copies: dict[Path, Path] = {}
    namesakes: dict[Path, list[Path]] = {}
    for file in sorted(files, key=lambda file: len(file.name)):
        earlier = namesakes.setdefault(file.with_name(_COPY_MARK.sub("", file.stem) + file.suffix), [])
        with suppress(OSError):  # reading it will say what is wrong
            if original := next((other for other in earlier if filecmp.cmp(file, other, shallow=False)), None):
                copies[file] = original
            else:
                earlier.append(file)
    return copies


def label_of(file: Path, root: Path) -> str:
    """The file's name, with its path below the folder that was added."""
    return as_name(file.name if file == root else file.relative_to(root).as_posix())


def stamp_of(file: Path) -> str:
    """Empty for a file that is gone."""
    try:
        status = file.stat()
    except OSError:
        return ""
    return f"{status.st_size}|{status.st_mtime_ns}|{status.st_ino}"


def fingerprint(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        # A database in use takes new rows into its log first.
        for part in (file, Path(f"{file}-wal"), Path(f"{file}.wal")):
            if (stamp := stamp_of(part)) and not stamp.startswith("0|"):
                digest.update(os.fsencode(part) + f"|{stamp}|".encode())
    return digest.hexdigest()
