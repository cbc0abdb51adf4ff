"""Turns what was read into typed rows, and those into a DuckDB table."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from tallyroom.engine.documents.document import Document
from tallyroom.engine.extraction.plan import FILE, Cell, Field, Plan, Row
from tallyroom.engine.extraction.store import Place, Stored
from tallyroom.engine.extraction.values import reading_for, readings_of
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.database import open_database
from tallyroom.engine.tables.quoting import counted, listed, literal, quoted, shown
from tallyroom.engine.tables.records import READINGS, Built
from tallyroom.engine.tables.workbench import FINISH
from tallyroom.models.job import Job

_TYPES = {"text": "VARCHAR", "date": "DATE", "yes/no": "BOOLEAN"}


class Sheet:
    """A plan's rows as they now stand."""

    def __init__(self, plan: Plan, documents: Sequence[Document], stored: Mapping[Place, Mapping[str, Stored]]) -> None:
        self.plan = plan
        self.doubts: dict[str, str] = {}
        """Why a column's values may be misread, by its name."""
        grid = [
            [_current(stored.get((document.source, document.file), {}).get(f.name), document) for f in plan.fields]
            for document in documents
        ]
        columns = [self._cells(field, [row[number] for row in grid]) for number, field in enumerate(plan.fields)]
        self.rows = tuple(
            Row(document, cells, all(each.document for each in row))
            for document, row, cells in zip(documents, grid, zip(*columns, strict=True), strict=True)
        )

    @property
    def waiting(self) -> int:
        """How many documents have yet to be read."""
        return sum(not row.is_read for row in self.rows)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(filter(None, [self._unfinished, *self.doubts.values()]))

    def build(self, path: Path, details: dict[str, object]) -> Built:
        """A document that waits has its row too, so that counts are right, and its columns are marked as doubtful."""
        name, fields = self.plan.name, self.plan.fields
        columns = [Column(FILE, "VARCHAR", "identifier"), *(self._column(*pair) for pair in enumerate(fields))]
        values = ", ".join(f"({', '.join([literal(row.document.file), *map(_sql, row.cells)])})" for row in self.rows)
        with open_database(Job(), path.parent) as database:
            database.create(path, many_tables=True)
            database.rows(f"CREATE TABLE {quoted(name)} ({', '.join(f'{quoted(c.name)} {c.type}' for c in columns)})")
            if values:
                database.rows(f"INSERT INTO {quoted(name)} VALUES {values}")
            database.rows(FINISH)
        notes = (
            "A model read these cells from the documents, a row from each. An empty cell is one that it did not find.",
            *self.notes,
        )
        return Built((Table(name, tuple(columns), notes=notes),), notes=notes, details=details)

    @property
    def _unfinished(self) -> str:
        return f"Not read yet: {self.waiting:,} of {counted(len(self.rows), 'document')}." if self.waiting else ""

    def _cells(self, field: Field, stored: list[Stored]) -> list[Cell]:
        # A correction that no longer fits the column's type is passed over, and is back if the type is.
        fits = [
            each.correction == "" or bool(each.correction and readings_of(each.correction, field)) for each in stored
        ]
        read = [
            readings_of(each.statement.written, field) if each.statement and not is_corrected else {}
            for each, is_corrected in zip(stored, fits, strict=True)
        ]
        reading, is_open = reading_for(read)
        cells = []
        for each, readings, is_corrected in zip(stored, read, fits, strict=True):
            if is_corrected and each.correction:
                readings = readings_of(each.correction, field)
            value, unit = readings.get("" if is_corrected else reading) or next(iter(readings.values()), (None, ""))
            cells.append(Cell(value, unit, each.statement.citation if each.statement else None, is_corrected))
        units = sorted({cell.unit for cell in cells if cell.unit})
        if len(units) > 1:
            self.doubts[field.name] = f"{shown(field.name)} mixes {listed(units)}, and nothing was converted."
        elif is_open:
            self.doubts[field.name] = f"Some cells of {shown(field.name)} can be read in two ways. {READINGS[reading]}."
        return cells

    def _column(self, number: int, field: Field) -> Column:
        cells = [row.cells[number] for row in self.rows]
        units = {cell.unit for cell in cells if cell.unit}
        type_ = _TYPES.get(field.type) or _number_type([c.value for c in cells if isinstance(c.value, Decimal)])
        doubt = self._unfinished or self.doubts.get(field.name, "")
        return Column(field.name, type_, unit=units.pop() if len(units) == 1 else "", doubt=doubt)


def _current(stored: Stored | None, document: Document) -> Stored:
    return stored if stored and stored.document == document.id else Stored(correction=stored and stored.correction)


def _number_type(values: list[Decimal]) -> str:
    scale = max([0, *(-int(value.as_tuple().exponent) for value in values)])
    digits = max([1, *(value.adjusted() + 1 for value in values)])
    if digits + scale > 38:
        return "DOUBLE"
    return "BIGINT" if not scale and digits <= 18 else f"DECIMAL({18 if digits + scale <= 18 else 38},{scale})"


def _sql(cell: Cell) -> str:
    if cell.value is None:
        return "NULL"
    return literal(f"{cell.value:f}" if isinstance(cell.value, Decimal) else str(cell.value))
