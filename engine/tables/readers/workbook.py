"""Excel and OpenDocument workbooks."""

import itertools
import re
import zipfile
import zlib
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

import python_calamine as calamine

from tallyroom.engine.tables.cells import STORED_NUMBER
from tallyroom.engine.tables.header import filled
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.raw import RawTable, Reading
from tallyroom.engine.tables.records import SourceError
from tallyroom.engine.tables.shape import Block, Grid, read_grid
from tallyroom.models.job import Job

MOST_UNPACKED_BYTES = 4_000_000_000
MOST_CELLS = 100_000_000
_NUMBER = f"%.15g{STORED_NUMBER}"
"""To 15 digits, as a spreadsheet shows it: 0.1 + 0.2 is 0.3."""
_ABOUT = re.compile(r"notes?|read ?me|about|info|contents?|cover|instructions?|说明|目录", re.IGNORECASE)


def _duration(value: timedelta) -> str:
    minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
    return f"{'-' * (value < timedelta())}{minutes // 60}:{minutes % 60:02}:{seconds:02}"


_WRITERS: dict[type, Callable[[Any], str]] = {
    float: _NUMBER.__mod__,
    timedelta: _duration,
    bool: lambda value: "TRUE" if value else "FALSE",
    calamine.CellError: lambda error: error.value,
}


def read_workbook(path: Path, name: str, reading: Reading) -> list[RawTable]:
    tables: list[RawTable] = []
    prose: list[RawTable] = []
    hidden = []
    try:
        with_merges = _inspect_package(path, name, reading.job)
        with path.open("rb") as file:
            # From the open file, so that its contents decide the format and not its suffix.
            book = reading.wait_for(lambda: calamine.CalamineWorkbook.from_filelike(file))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        for number, sheet in enumerate(sheets):
            reading.job.report(f"Reading {name}: {sheet.name}", number / len(sheets))
            if sheet.visible != calamine.SheetVisibleEnum.Visible:
                hidden.append(shown(sheet.name))
                continue
            grid = _grid(book, sheet.name, name, reading, with_merges=with_merges)
            for table, block in read_grid(grid, reading):
                (prose if _is_prose(grid, table, block) else tables).append(table)
    except calamine.PasswordError as error:
        raise SourceError(f"{name} is password-protected. Save a copy without the password.") from error
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, KeyError) as error:
        if "EncryptedPackage".encode("utf-16-le") in path.read_bytes():
            raise SourceError(f"{name} is password-protected. Save a copy without the password.") from error
        raise SourceError(f"{name} is damaged, or is not a workbook.", str(error)) from error
    if hidden:
        reading.notes.append(f"Left out the hidden sheets of {name}: {listed(hidden)}. Unhide a sheet to import it.")
    if tables and prose:
        reading.notes.append(f"Left out {listed([shown(table.name) for table in prose])} of {name}: text, not a table.")
    return tables or prose


def _inspect_package(path: Path, name: str, job: Job) -> bool:
    """Refuse what would exhaust the memory or is no workbook. True if there may be merged cells to ask for."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return True
    with zipfile.ZipFile(path) as package:
        parts = package.namelist()
        if sum(part.file_size for part in package.infolist()) > MOST_UNPACKED_BYTES:
            raise SourceError(f"{name} unpacks to more than 4 GB, which is the limit. Save its sheets as CSV.")
        if "content.xml" in parts:
            if b"encryption-data" in package.read("META-INF/manifest.xml"):
                raise calamine.PasswordError
            return False
        if not any(part.lower().startswith("xl") for part in parts):
            raise SourceError(
                f"{name} is an archive or a document, not a workbook. If it holds tables, unpack it first."
            )
        sheets = [part for part in parts if part.startswith("xl/worksheets/") and part.endswith(".xml")]
        merged = not sheets
        for part in sheets:
            with package.open(part) as sheet:
                seen = sheet.read(2_000)
                # The reader sets aside memory for the whole rectangle, and failing to get it ends the process.
                _check_extent(seen, name)
                # Asking for merged cells parses the sheet a second time, which takes three times as long as looking.
                while not (merged := merged or b"mergeCell" in seen) and (chunk := sheet.read(1 << 20)):
                    job.check()
                    seen = seen[-10:] + chunk
        return merged


def _check_extent(opening: bytes, name: str) -> None:
    if extent := re.search(rb'dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"', opening):
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(extent[1])))
        if columns * int(extent[2]) > MOST_CELLS * 3:
            corner = (extent[1] + extent[2]).decode()
            raise SourceError(
                f"A sheet of {name} reaches to cell {corner}, which is too far. Delete the unused rows and columns."
            )


def _grid(book: calamine.CalamineWorkbook, sheet_name: str, name: str, reading: Reading, *, with_merges: bool) -> Grid:
    sheet = reading.wait_for(lambda: book.get_sheet_by_name(sheet_name, load_merged_cells=with_merges))
    if sheet.start is None:
        return Grid([], sheet_name)
    if sheet.height * sheet.width > MOST_CELLS:
        raise SourceError(
            f"The sheet {shown(sheet_name)} of {name} has more than {MOST_CELLS:,} cells. Save it as CSV."
        )
    rows: list[list[str]] = []
    cells = sheet.iter_rows(preserve_errors=True)
    while batch := list(itertools.islice(cells, 500)):
        rows += map(list, zip(*map(_as_text, zip(*batch, strict=True)), strict=True))
        if not len(rows) % 20_000:
            reading.job.report(f"Reading {name}: {sheet_name}", min(len(rows) / sheet.height, 1))
    top, left = sheet.end[0] + 1 - len(rows), sheet.end[1] + 1 - len(rows[0])  # type: ignore[index]
    merges = [
        ((a - top, b - left), (c - top, d - left))
        for (a, b), (c, d) in (sheet.merged_cell_ranges if with_merges else ())
    ]
    return Grid(rows, sheet_name, top + 1, merges)


def _as_text(column: tuple[Any, ...]) -> Sequence[str]:
    """A stretch of one type is written in one call, in a third of the time that it takes cell by cell."""
    types = set(map(type, column))
    if types == {str}:
        return column
    if types == {float}:
        return ("\n".join([_NUMBER] * len(column)) % column).split("\n")
    if types.isdisjoint(_WRITERS):
        return list(map(str, column))
    return [_WRITERS.get(type(cell), str)(cell) for cell in column]


def _is_prose(grid: Grid, table: RawTable, block: Block) -> bool:
    sample = table.rows.sample
    if len(table.set_aside) > len(sample) and not block.typed:
        return True
    if not table.rows.complete or sum(len(filled(row)) > 1 for row in sample) * 2 > len(sample):
        return False
    cells = [cell for row in sample for cell in row if cell]
    sentences = sum(len(cell.split()) > 5 or cell.endswith(("。", ".")) for cell in cells)
    if len(table.columns) > 1 and not cells:
        return False
    return not cells or sentences * 3 >= len(cells) or bool(_ABOUT.fullmatch(grid.name.strip()))
