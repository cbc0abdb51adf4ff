"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import python_calamine as calamine

from tallyroom.engine.tables.header import filled
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.raw import RawTable, Reading, float_text
from tallyroom.engine.tables.records import SourceError
from tallyroom.engine.tables.shape import Grid, read_grid

MOST_UNPACKED_BYTES = 4_000_000_000
MOST_CELLS = 100_000_000
_ABOUT = re.compile(r"notes?|read ?me|about|info|contents?|cover|instructions?|说明|目录", re.IGNORECASE)


def _duration(value: timedelta) -> str:
    minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
    return f"{'-' * (value < timedelta())}{minutes // 60}:{minutes % 60:02}:{seconds:02}"


_WRITERS: dict[type, Callable[[Any], str]] = {
    float: float_text,
    timedelta: _duration,
    bool: lambda value: "TRUE" if value else "FALSE",
    calamine.CellError: lambda error: error.value,
}


def read_workbook(path: Path, name: str, reading: Reading) -> list[RawTable]:
    tables: list[RawTable] = []
    prose: list[RawTable] = []
    hidden = []
    try:
        is_ods = _inspect_package(path, name)
        with path.open("rb") as file:
            # From the open file, so that its contents decide the format and not its suffix.
            book = reading.wait_for(lambda: calamine.CalamineWorkbook.from_filelike(file))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        for number, sheet in enumerate(sheets):
            reading.job.report(f"Reading {name}: {sheet.name}", number / len(sheets))
            if sheet.visible != calamine.SheetVisibleEnum.Visible:
                hidden.append(shown(sheet.name))
                continue
            grid = _grid(book, sheet.name, name, reading, with_merges=not is_ods)
            for table, _ in read_grid(grid, reading):
                (prose if _is_prose(grid, table) else tables).append(table)
    except calamine.PasswordError as error:
        raise SourceError(f"{name} is password-protected. Save a copy without the password.") from error
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        if "EncryptedPackage".encode("utf-16-le") in path.read_bytes():
            raise SourceError(f"{name} is password-protected. Save a copy without the password.") from error
        raise SourceError(f"{name} is damaged, or is not a workbook.", str(error)) from error
    if hidden:
        reading.notes.append(f"Left out the hidden sheets of {name}: {listed(hidden)}. Unhide a sheet to import it.")
    if tables and prose:
        reading.notes.append(f"Left out {listed([shown(table.name) for table in prose])} of {name}: text, not a table.")
    return tables or prose


def _inspect_package(path: Path, name: str) -> bool:
    """Refuse what would exhaust the memory or is no workbook. True for OpenDocument."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return False
    with zipfile.ZipFile(path) as package:
        parts = package.namelist()
        if sum(part.file_size for part in package.infolist()) > MOST_UNPACKED_BYTES:
            raise SourceError(f"{name} unpacks to more than 4 GB, which is the limit. Save its sheets as CSV.")
        if "content.xml" not in parts and not any(part.lower().startswith("xl") for part in parts):
            raise SourceError(
                f"{name} is an archive or a document, not a workbook. If it holds tables, unpack it first."
            )
        # The reader sets aside memory for the whole rectangle, and failing to get it ends the process.
        for part in parts:
            if part.startswith("xl/worksheets/") and part.endswith(".xml"):
                with package.open(part) as sheet:
                    _check_extent(sheet.read(2_000), name)
        return "content.xml" in parts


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
    writer = _WRITERS.get
    rows = []
    for number, row in enumerate(sheet.iter_rows(preserve_errors=True)):
        rows.append([cell if type(cell) is str else writer(type(cell), str)(cell) for cell in row])
        if not number % 20_000:
            reading.job.report(f"Reading {name}: {sheet_name}", number / (sheet.height + sheet.start[0]))
    top, left = sheet.end[0] + 1 - len(rows), sheet.end[1] + 1 - len(rows[0])  # type: ignore[index]
    merges = [
        ((a - top, b - left), (c - top, d - left))
        for (a, b), (c, d) in (sheet.merged_cell_ranges if with_merges else ())
    ]
    return Grid(rows, sheet_name, top + 1, merges)


def _is_prose(grid: Grid, table: RawTable) -> bool:
    sample = table.rows.sample
    if not table.rows.complete or sum(len(filled(row)) > 1 for row in sample) * 2 > len(sample):
        return False
    cells = [cell for row in sample for cell in row if cell]
    sentences = sum(len(cell.split()) > 5 or cell.endswith(("。", ".")) for cell in cells)
    if len(table.columns) > 1 and not cells:
        return False
    return not cells or sentences * 3 >= len(cells) or bool(_ABOUT.fullmatch(grid.name.strip()))
