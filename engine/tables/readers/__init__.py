"""One reader for each format. A file's first bytes decide which, because exports often have the wrong suffix."""

import errno
from pathlib import Path

from tallyroom.engine.tables import files
from tallyroom.engine.tables.raw import RawTable, Reading
from tallyroom.engine.tables.records import SourceError

_OTHER_FORMATS = {
    b"%PDF": "a PDF document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"\x1f\x8b": "a compressed archive",
    b"7z\xbc\xaf": "a compressed archive",
    b"Rar!\x1a": "a compressed archive",
}


class NoTable(SourceError):
    """The file is sound, but there is no table in it."""


def read_file(path: Path, name: str, reading: Reading) -> list[RawTable]:
    try:
        if not path.is_file():
            raise SourceError(f"{name} is not a file or a folder. Save the data to a file first.")
        with path.open("rb") as file:
            start = file.read(512)
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EPERM):
            cause = "it is locked by another program, or you lack permission. Close it there and try again"
            raise SourceError(f"{name} can't be opened: {cause}.", str(error)) from error
        raise SourceError(f"{name} can't be opened: {error.strerror}.", str(error)) from error
    if not start:
        raise NoTable(f"{name} is empty. If it is an export or a download, that may have failed.")
    tables = _read_as_its_format(path, name, start, reading)
    if not tables:
        raise NoTable(f"{name} is empty: there is no table in it.")
    return tables


def _read_as_its_format(path: Path, name: str, start: bytes, reading: Reading) -> list[RawTable]:
    # Each reader is imported when it is needed, so that a CSV file does not wait for the others' libraries.
    suffix = path.suffix.lower()
    if start.startswith(b"SQLite format 3\0"):
        from tallyroom.engine.tables.readers.sqlite import read_sqlite

        return read_sqlite(path, name, reading)
    if start[8:12] == b"DUCK" and b"\0" in start:
        from tallyroom.engine.tables.readers.columnar import read_duckdb

        return read_duckdb(path, name, reading)
    if suffix in files.PARQUET or (start.startswith(b"PAR1") and b"\0" in start):
        from tallyroom.engine.tables.readers.columnar import read_parquet

        return read_parquet(path, name, reading)
    if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        from tallyroom.engine.tables.readers.workbook import read_workbook

        return read_workbook(path, name, reading)
    if suffix in files.DATABASES:
        refusal = NoTable if suffix == ".db" else SourceError
        raise refusal(f"{name} is not a SQLite or DuckDB database, or it is encrypted or damaged.")
    for signature, what in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise SourceError(f"{name} is {what}, not a table. Tallyroom reads {', '.join(files.SUFFIXES)}.")
    opening = start.lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if opening.startswith((b"<!doctype", b"<html", b"<?xml", b"<table")):
        raise SourceError(
            f"{name} is a web page or XML, not a table. Open it in a spreadsheet and save it as xlsx or CSV."
        )
    if suffix in files.JSON or (suffix not in files.DELIMITED and opening.startswith((b"[{", b'{"', b"[\n", b"{\n"))):
        from tallyroom.engine.tables.readers.json_records import read_json

        return read_json(path, name, reading)
    if suffix in files.WORKBOOKS and suffix != ".xls" and not any(mark in start for mark in (b",", b";", b"\t")):
        raise SourceError(f"{name} is damaged, or is not a workbook.")
    from tallyroom.engine.tables.readers.delimited import read_delimited

    return read_delimited(path, name, reading)
