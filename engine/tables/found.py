"""The tables inside documents, handed to the import as a reader of tables would hand them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from tallyroom.engine.documents.content import stored_name, tables_in
from tallyroom.engine.documents.document import Document
from tallyroom.engine.tables.dates import MONTHS
from tallyroom.engine.tables.quoting import counted, listed
from tallyroom.engine.tables.raw import RawTable, Reading
from tallyroom.engine.tables.records import SourceError
from tallyroom.engine.tables.shape import Grid, read_grid

MOST_FOUND = 1_000
_NUMBERING = re.compile(r"(table|exhibit|附?表) ?[A-Z]?[\d一二三四五六七八九十]+([-.]\d+)*\W*|[\d.]+ ", re.IGNORECASE)
_PERIOD = re.compile(rf"\d+|(?<![a-z])({'|'.join(MONTHS)})(?![a-z])|[一二三四五六七八九十]+(?=[月季])")


def read_found(documents: Sequence[Document], folder: Path, is_folder: bool, reading: Reading) -> list[RawTable]:
    raws: list[RawTable] = []
    seen = set()
    left_out = 0
    for document in documents:
        if len(raws) >= MOST_FOUND or not document.table_count:
            left_out += document.table_count
            continue
        reading.job.report(f"Reading the tables of {document.file}")
        reading.file = document.file * is_folder
        for number, found in enumerate(tables_in(folder / stored_name(document.id)), 1):
            # A report that is saved both as DOCX and as PDF must not be counted twice.
            twin = (str(PurePosixPath(document.file).with_suffix("")), number, repr(found.rows))
            left_out += len(raws) >= MOST_FOUND
            if twin in seen or len(raws) >= MOST_FOUND:
                continue
            seen.add(twin)
            label = _NUMBERING.sub("", found.label, 1) if _NUMBERING.match(found.label) else found.label
            name = label.rstrip(".。:：") if 0 < len(label) <= 50 else ""
            try:
                tables = [raw for raw, _ in read_grid(Grid(found.rows, str(number), merges=found.merges), reading)]
            except SourceError as error:
                reading.notes.append(f"Left out a table of {document.file}: {error}")
                continue
            origin = (document.file, found.page)
            caution = ["It was read from a scan, so check its figures."] * (found.page in document.scanned)
            raws += [
                replace(raw, name=name or raw.name, file=reading.file, found_in=origin, notes=raw.notes + caution)
                for raw in tables
                if raw.rows.sample
            ]
    if left_out:
        reading.notes.append(
            f"Left {counted(left_out, 'table')} inside the documents as text only: the limit is {MOST_FOUND:,}."
        )
    return raws


def series_of(file: str) -> str:
    """What files such as invoice_0012.pdf and "sales March.xlsx" have in common with their fellows."""
    return re.sub(r"[\W_]+", "", _PERIOD.sub("", PurePosixPath(file).stem.lower()))


def origin_note(found_in: Sequence[tuple[str, int | None]]) -> str:
    return f"Taken from {listed([file if page is None else f'{file}, page {page}' for file, page in found_in])}."
