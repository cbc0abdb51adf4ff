"""Rows to CSV or xlsx, a batch at a time. Text stays text, and no digit is lost."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any

from tallyroom.engine.answer import Row
from tallyroom.engine.reports.export_file import ExportError, drafted
from tallyroom.engine.tables.units import is_money
from tallyroom.models.job import Job

SHEET_ROWS = 1_048_576
"""Excel's limit, with the headings."""
_LONGEST_CELL = 32_767
_EXCEL_DIGITS = 15
_FIRST_EXCEL_DAY = date(1900, 3, 1)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]\s*\S")
_PLAIN_NUMBER = re.compile(r"[+-][\d,.]+%?")
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\\x00-\x1f]")


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[str]
    batches: Iterable[Sequence[Row]]
    units: Sequence[str] = ()


def write_csv(path: Path, sheet: Sheet, job: Job) -> tuple[str, ...]:
    """Returns notes on anything that was written otherwise than it is stored."""
    guarded = 0

    def cell(value: Any) -> Any:
        nonlocal guarded
        if type(value) is str and _FORMULA.match(value) and not _PLAIN_NUMBER.fullmatch(value):
            guarded += 1
            return f"'{value}"
        return f"{value:f}" if type(value) is Decimal else value

    # Without the byte-order mark, Excel takes Chinese for another encoding.
    with drafted(path) as draft, draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(cell, sheet.columns))
        for rows in _reported(sheet.batches, job):
            columns = zip(*rows, strict=True)
            writer.writerows(
                zip(*(map(cell, c) if {str, Decimal} & set(map(type, c)) else c for c in columns), strict=True)
            )
    note = f"Texts that a spreadsheet would run as formulas now start with an apostrophe: {guarded:,}."
    return (note,) if guarded else ()


def write_xlsx(path: Path, sheets: Iterable[Sheet], job: Job) -> tuple[str, ...]:
    """Returns notes, as `write_csv` does."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with drafted(path) as draft:
        options = {"constant_memory": True, "tmpdir": str(draft.parent), "use_zip64": True}
        book = _Book(Workbook(draft, options))
        try:
            for sheet in sheets:
                book.add(sheet, job)
            job.report("Finishing the file")
            book.workbook.close()
        except FileCreateError as error:
            raise OSError(*error.args[0].args) from error
        finally:
            # Windows can't delete the work files while they are open.
            for page in book.workbook.worksheets():
                page.row_data_fh.close()
    return tuple(book.notes)


def _reported(batches: Iterable[Sequence[Row]], job: Job) -> Iterator[Sequence[Row]]:
    count = 0
    for rows in batches:
        job.check()
        yield rows
        count += len(rows)
        job.report(f"Writing rows: {count // 100_000 * 100_000:,}" if count >= 100_000 else "Writing rows")


class _Book:
    def __init__(self, workbook: Any) -> None:
        self.workbook = workbook
        self.notes: dict[str, None] = {}
        self._heading = workbook.add_format(
            {"bold": True, "bg_color": "#E0EFEC", "bottom": 1, "bottom_color": "#C6C9C6"}
        )
        patterns = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
        self._dates = {kind: workbook.add_format({"num_format": pattern}) for kind, pattern in patterns.items()}

    def add(self, sheet: Sheet, job: Job) -> None:
        page, line, formats = None, SHEET_ROWS, list[Any]()
        for rows in _reported(sheet.batches, job):
            if page is None:
                units = sheet.units or [""] * len(sheet.columns)
                formats = [self._format([row[i] for row in rows[:200]], unit) for i, unit in enumerate(units)]
                page, line = self._page(sheet, rows), 1
            for row in rows:
                if line == SHEET_ROWS:
                    page, line = self._page(sheet, rows), 1
                    self.notes[f"A sheet holds {SHEET_ROWS - 1:,} rows, so the rest are on further sheets."] = None
                for column, value in enumerate(row):
                    if value is not None:
                        self._write(page, line, column, value, formats[column])
                line += 1

    def _page(self, sheet: Sheet, rows: Sequence[Row]) -> Any:
        taken = {page.name.lower() for page in self.workbook.worksheets()} | {"history"}  # Excel keeps that one
        base = " ".join(_NOT_IN_SHEET_NAMES.sub(" ", sheet.name).split())[:25].strip("' ") or "Result"
        names = (f"{base} ({number})" if number > 1 else base for number in range(1, len(taken) + 2))
        page = self.workbook.add_worksheet(next(name for name in names if name.lower() not in taken))
        page.freeze_panes(1, 0)
        for column, name in enumerate(sheet.columns):
            texts = [name, *(str(row[column])[:60] for row in rows[:200])]
            widest = max(len(text.encode("gbk", "replace")) for text in texts)  # a Chinese character is two wide
            page.set_column(column, column, min(widest * 1.1 + 4, 60))
            self._write_text(page, 0, column, name, self._heading)
        return page

    def _format(self, values: list[Any], unit: str) -> Any:
        """Units are part of the format, so the cells are still numbers."""
        places = [
            -int(value.as_tuple().exponent) for value in values if isinstance(value, Decimal) and value.is_finite()
        ]
        is_symbol = bool(unit) and unicodedata.category(unit[-1]) == "Sc"
        fraction = "." + "0" * min(most, 12) if (most := max([*places, 2 * is_money(unit)])) > 0 else ""
        if unit == "%":
            pattern = "0.0#%"
        elif unit:
            literal, number = unit.replace('"', ""), f"#,##0{fraction}" if fraction else "General"
            pattern = f'"{literal}"{number}' if is_symbol else f'{number}" {literal}"'
        else:
            pattern = f"0{fraction}" if fraction else ""
        return self.workbook.add_format({"num_format": pattern}) if pattern else None

    def _write(self, page: Any, line: int, column: int, value: Any, number_format: Any) -> None:
        kind = type(value)
        if kind is str:
            self._write_text(page, line, column, value)
        elif kind in (int, float, Decimal):
            if math.isfinite(value) and (kind is float or _fits(value)):
                page.write_number(line, column, value, number_format)
            else:
                self._write_text(page, line, column, f"{Decimal(value):f}")
                self.notes["Numbers with more digits than Excel keeps were written as text."] = None
        elif kind is bool:
            page.write_boolean(line, column, value)
        elif kind in self._dates and not getattr(value, "tzinfo", None) and _has_an_excel_day(value):
            page.write_datetime(line, column, value, self._dates[kind])
        else:
            self._write_text(page, line, column, str(value))

    def _write_text(self, page: Any, line: int, column: int, text: str, look: Any = None) -> None:
        if len(text) > _LONGEST_CELL:
            raise ExportError(
                f"A cell has {len(text):,} characters, and Excel holds {_LONGEST_CELL:,}. Save it as CSV instead."
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, and copy it into the file as it is.
            page.write_rich_string(line, column, "<", "r", text[2:], *filter(None, [look]))
        else:
            page.write_string(line, column, text, look)


def _fits(number: int | Decimal) -> bool:
    return Decimal(f"{float(number):.{_EXCEL_DIGITS}g}") == number


def _has_an_excel_day(value: date | time) -> bool:
    return isinstance(value, time) or value.toordinal() >= _FIRST_EXCEL_DAY.toordinal()
