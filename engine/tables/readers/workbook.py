"""Excel and OpenDocument workbooks."""

import itertools
import re
import zipfile
import zlib
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import python_calamine as calamine

from tallyroom.engine.tables.body import Block
from tallyroom.engine.tables.cells import STORED_NUMBER
from tallyroom.engine.tables.header import filled
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.raw import RawTable, Reading
from tallyroom.engine.tables.readers.package import MOST_CELLS, Package, inspect_package
from tallyroom.engine.tables.records import SourceError
from tallyroom.engine.tables.shape import Grid, read_grid

_NUMBER = f"%.15g{STORED_NUMBER}"
"""To 15 digits, as a spreadsheet shows it: 0.1 + 0.2 is 0.3."""
_MOST_PROSE_ROWS = 50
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
        package = inspect_package(path, name, reading.job)
        with path.open("rb") as file:
            # From the open file, so that its contents decide the format and not its suffix.
            book = reading.wait_for(lambda: calamine.CalamineWorkbook.from_filelike(file))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        for number, sheet in enumerate(sheets):
            reading.job.report(f"Reading {name}: {sheet.name}", number / len(sheets))
            if sheet.visible != calamine.SheetVisibleEnum.Visible:
                hidden.append(shown(sheet.name))
                continue
            grid = _grid(book, sheet.name, name, reading, package)
            for table, block in read_grid(grid, reading):
                (prose if _is_prose(grid, table, block) else tables).append(table)
    except calamine.PasswordError as error:
        raise SourceError(f"{name} is password-protected. Save a copy without the password.") from error
    except (
        calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        ExpatError,
        NotImplementedError,
        OSError,
    ) as error:
        if "Cell limit exceeded" in str(error):
            raise SourceError(f"A sheet of {name} has more than {MOST_CELLS:,} cells. Save it as CSV.") from error
        if "EncryptedPackage".encode("utf-16-le") in path.read_bytes():
            raise SourceError(f"{name} is password-protected. Save a copy without the password.") from error
        raise SourceError(f"{name} is damaged, or is not a workbook.", str(error)) from error
    except BaseException as error:
        # The reader is written in Rust, whose panics arrive as a class that can't be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise SourceError(f"{name} is damaged.", str(error)) from error
    if package.has_uncomputed_formulas:
        reading.notes.append(
            f"{name} has formulas that were saved without their results, so those cells are empty. "
            "Open it in a spreadsheet, save it, and refresh."
        )
    if hidden:
        reading.notes.append(f"Left out the hidden sheets of {name}: {listed(hidden)}. Unhide a sheet to import it.")
    if tables and prose:
        reading.notes.append(f"Left out {listed([shown(table.name) for table in prose])} of {name}: text, not a table.")
    return tables or prose


def _grid(book: calamine.CalamineWorkbook, sheet_name: str, name: str, reading: Reading, package: Package) -> Grid:
    sheet = reading.wait_for(lambda: book.get_sheet_by_name(sheet_name, load_merged_cells=package.has_merges))
    if sheet.end is None:
        return Grid([], sheet_name)
    rows: list[list[str]] = []
    cells = sheet.iter_rows(preserve_errors=True)
    while batch := list(itertools.islice(cells, 500)):
        rows += map(list, zip(*map(_as_text, zip(*batch, strict=True)), strict=True))
        if not len(rows) % 20_000:
            reading.job.report(f"Reading {name}: {sheet_name}", min(len(rows) / sheet.height, 1))
    top, left = sheet.end[0] + 1 - len(rows), sheet.end[1] + 1 - len(rows[0])
    merges = [
        ((a - top, b - left), (c - top, d - left))
        for (a, b), (c, d) in (sheet.merged_cell_ranges if package.has_merges else package.merges.get(sheet_name, []))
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
    if len(sample) > _MOST_PROSE_ROWS:
        return False
    if len(table.set_aside) > max(len(sample), 7) and not block.typed:
        return True
    if sum(len(filled(row)) > 1 for row in sample) * 2 > len(sample):
        return False
    cells = [cell for row in sample for cell in row if cell]
    sentences = sum(len(cell.split()) > 5 or cell.endswith(("。", ".")) for cell in cells)
    if len(table.columns) > 1 and not cells:
        return False
    return not cells or sentences * 3 >= len(cells) or bool(_ABOUT.fullmatch(grid.name.strip()))
