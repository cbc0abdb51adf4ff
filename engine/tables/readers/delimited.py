"""CSV and TSV files, and pasted cells.

A small file is held whole. Of a large one Python sees only the head and the tail, which is where titles, headers and
notes are, and DuckDB reads the rows between straight from the file.
"""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from tallyroom.engine.tables.load import any_of
from tallyroom.engine.tables.numbers import read_number
from tallyroom.engine.tables.quoting import counted, literal
from tallyroom.engine.tables.raw import LONGEST_ROW, MOST_COLUMNS, RawTable, Reading, csv_relation, sample_size
from tallyroom.engine.tables.readers.text import encoding_notes, encoding_of, undecodable
from tallyroom.engine.tables.records import SourceError
from tallyroom.engine.tables.shape import Grid, read_grid

HELD_BYTES = 8_000_000
_TAIL_BYTES = 400_000
_TAIL_ROWS = 200
_DELIMITERS = ("\t", ";", ",", "|")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_FENCE = re.compile(r"\A\s*```\w*[ \t]*(?=[\r\n])|(?<=[\r\n])```\s*\Z")


def read_delimited(path: Path, name: str, reading: Reading) -> list[RawTable]:
    csv.field_size_limit(LONGEST_ROW)
    encoding = encoding_of(path, name, reading)
    try:
        if path.stat().st_size <= HELD_BYTES:
            tables = _read_small(path.read_bytes().decode(encoding), path, name, reading)
        else:
            tables = _read_large(_as_utf8(path, encoding, reading), name, reading)
    except UnicodeError as error:
        raise undecodable(name, encoding, error) from error
    except csv.Error as error:
        raise SourceError(f"{name} has a cell of more than 16 MB. A quotation mark may have been left open.") from error
    return [replace(table, encoding=encoding, notes=encoding_notes(encoding) + table.notes) for table in tables]


def _read_small(text: str, path: Path, name: str, reading: Reading) -> list[RawTable]:
    text = _FENCE.sub("", text.removeprefix("\ufeff").rstrip("\x1a\0"))
    if not text.strip(" \r\n\t,;"):
        return []
    delimiter = _delimiter(text[:100_000], tabs_expected=path.suffix.lower() in (".tsv", ".tab"))
    rows = _mend_quotes(text, delimiter, name)
    if rows and _SEPARATOR_LINE.fullmatch(text[:200].splitlines()[0]):
        rows[0] = []
    if delimiter == "|":
        rows = [[] if re.fullmatch(r"[-:+ ]{3,}", "".join(row)) else row for row in rows]
    if _has_row_names(rows):
        rows[0].insert(0, "")
    notes = _overlong(rows)
    tables = [table for table, _ in read_grid(Grid(_padded(rows, name)), reading)]
    return [replace(table, delimiter=delimiter, notes=table.notes + notes * bool(table.unnamed)) for table in tables]


def _records(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _mend_quotes(text: str, delimiter: str, name: str) -> list[list[str]]:
    """The rows. A quotation mark that is never closed must not swallow the rows after it."""
    try:
        return list(_records(io.StringIO(text, newline=""), delimiter, strict=True))
    except csv.Error:
        pass
    lines = io.StringIO(text, newline="").readlines()
    if '\\"' in text:
        try:
            return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True, escapechar="\\"))
        except csv.Error:
            pass
    rows: list[list[str]] = []
    position = 0
    while position < len(lines):
        reader = csv.reader(
            itertools.islice(lines, position, None), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        done = 0
        try:
            for row in reader:
                rows.append(row)
                done = reader.line_num
            break
        except csv.Error:
            line = lines[position + done].rstrip("\r\n")
            if line.count('"') % 2 and position + done == len(lines) - 1 and line == lines[-1]:
                raise SourceError(
                    f"{name} ends inside quotation marks on line {len(lines):,}. It may have been cut short."
                ) from None
            closed = line.count('"') % 2 == 0 and re.search(f'"[^"]*{re.escape(delimiter)}[^"]*"', line)
            rows.append(next(_records([line], delimiter)) if closed else line.split(delimiter))
            position += done + 1
    return rows


def _delimiter(sample: str, *, tabs_expected: bool = False) -> str:
    """The separator that gives the most rows one width of two cells or more."""
    lines = io.StringIO(sample, newline="").readlines()[:300]
    if lines and (declared := _SEPARATOR_LINE.fullmatch(lines[0])) and declared[1] not in '" ':
        return declared[1]
    scores = {}
    for delimiter in _DELIMITERS:
        rows = [row for row in _records(lines, delimiter) if "".join(row).strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            continue
        width, count = max(widths.items(), key=lambda item: (item[1], item[0]))
        if (
            delimiter == ","
            and all(read_number(line.strip()) for line in lines[1:] if line.strip())
            and len(rows[0]) == 1
        ):
            continue
        # Rows may leave out their last cells, but most must split. A header that does not split is one column's.
        split = sum(widths.values())
        if (
            split * 2 > len(rows)
            or (count >= 2 and len(rows[0]) > 1)
            or (count >= 3 and width > 2)
            or delimiter == "\t"
        ):
            stray_quotes = sum('"' in cell for row in rows for cell in row if cell.count('"') % 2) / len(rows)
            scores[delimiter] = (count + split) / 2 / len(rows) - min(stray_quotes, 1) * 0.2
    if not scores:
        return "\t" if tabs_expected or not any(line.startswith('"') for line in lines) else ","
    # Commas turn up inside cells far more often than tabs or semicolons, so these win when it is close.
    best = max(scores.values())
    close = [delimiter for delimiter in scores if scores[delimiter] >= best - 0.15]
    headed = [delimiter for delimiter in close if delimiter in lines[0]]
    return (headed if headed and all(scores[d] <= scores[headed[0]] for d in close) else close)[0]


def _padded(rows: list[list[str]], name: str, width: int = 0) -> list[list[str]]:
    width = max(width, max(map(len, rows), default=0))
    if width > 16_384 or (width > MOST_COLUMNS and width * len(rows) > 50_000_000):
        raise SourceError(f"{name} has {width:,} columns; the limit is {MOST_COLUMNS:,}.")
    for row in rows:
        if len(row) < width:
            row += [""] * (width - len(row))
    return rows


def _has_row_names(rows: list[list[str]]) -> bool:
    """R leaves the first column out of the header, which would shift every name onto the wrong column."""
    body = [row for row in rows[1:] if row]
    if len(body) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) + 1 or not row[-1] for row in body):
        return False
    names = [row[0] for row in body]
    return len(set(names)) == len(names) and any(read_number(cell) for cell in body[0][1:])


def _overlong(rows: list[list[str]]) -> list[str]:
    widths = Counter(map(len, rows))
    usual = widths.most_common(1)[0][0] if widths else 0
    long = [number for number, row in enumerate(rows, 1) if len(row) > usual and "".join(row[usual:]).strip()]
    if not long or usual < 2:
        return []
    return [
        f"Found {counted(len(long), 'row')} with more cells than the others, first at row {long[0]}. "
        "If a separator was typed inside a cell, the cells after it are in the wrong columns."
    ]


def _as_utf8(path: Path, encoding: str, reading: Reading) -> Path:
    if encoding.startswith("utf-8"):
        return path
    copy = reading.scratch_file()
    with path.open(encoding=encoding, newline="") as source, copy.open("w", encoding="utf-8", newline="") as target:
        while chunk := source.read(1 << 22):
            reading.job.check()
            target.write(chunk)
    return copy


def _read_large(path: Path, name: str, reading: Reading) -> list[RawTable]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        opening = file.read(100_000)
    delimiter = separator = _delimiter(opening)
    width = 0
    # DuckDB takes a quotation mark after a space for text, where Python opens a quoted cell.
    if rewritten := reading.care > 1 or f'{delimiter} "' in opening:
        path, width = _rewritten(path, delimiter, name, reading)
        separator = ","
    with path.open(encoding="utf-8-sig", newline="") as file:
        records = _records(file, separator)
        head = list(itertools.islice(records, 100))
        head += itertools.islice(records, sample_size(max(map(len, head))))
        rest_is_short = not list(itertools.islice(records, _TAIL_ROWS * 2))
    if rest_is_short:
        return _read_small(path.read_bytes().decode(), path, name, reading)
    with path.open("rb") as binary:
        binary.seek(max(path.stat().st_size - max(_TAIL_BYTES, sum(map(len, head[-1])) * 20), 0))
        ending = binary.read().decode(errors="ignore")
    tail = list(_records(io.StringIO(ending, newline=""), separator))[2:][-_TAIL_ROWS:]
    grid = Grid(_padded(head + tail, name, width), gap=len(head))

    width = len(grid.rows[0])
    is_used = [any(cell.strip(" ") for cell in row) for row in grid.rows]
    options = f"header=false, delim={literal(separator)}, max_line_size={LONGEST_ROW}"
    # On several threads DuckDB can fill in short rows or read line breaks in cells, but not both. On one thread it can,
    # but there it drops the rest of the file after an unclosed quotation mark, so that is only for our own copy.
    padding = rewritten or reading.care == 0
    options += f", buffer_size={LONGEST_ROW + 1_000_000}, null_padding={padding}, parallel={not rewritten}"
    used = any_of([f"c{index} > ' ~' OR trim(c{index}) <> ''" for index in range(width)])
    tables = []
    for table, block in read_grid(grid, reading):
        if not table.rows.relation:
            before = sum(is_used[: block.body[0]])
            table.rows = replace(
                table.rows,
                relation=f"(FROM {csv_relation(path, width, options)} WHERE {used})",
                numbers=range(block.body[0] + 1 - before, 2**62),
                skip_first=before,
                skip_last=sum(is_used[block.body[-1] + 1 :]),
            )
            last = block.body[-1] + 1
            table.set_aside = [
                replace(row, row=last - row.row) if row.reason == "note" else row for row in table.set_aside
            ]
        tables.append(replace(table, delimiter=delimiter))
    return tables


def _rewritten(path: Path, delimiter: str, name: str, reading: Reading) -> tuple[Path, int]:
    """A regular copy of a file with mixed line ends, overlong rows or loose quoting, and its greatest width."""
    copy, width = reading.scratch_file(), 0
    with path.open(encoding="utf-8-sig", newline="") as source, copy.open("w", encoding="utf-8", newline="") as target:
        records, writer = csv.reader(source, delimiter=delimiter, skipinitialspace=True), csv.writer(target)
        while True:
            line = records.line_num
            batch = list(itertools.islice(records, 20_000))
            if not batch:
                return copy, width
            reading.job.report(f"Tidying {name}")
            if records.line_num - line > len(batch):
                _refuse_swallowed_rows(batch, delimiter, name)
            width = max(width, max(map(len, batch)))
            writer.writerows(batch)


def _refuse_swallowed_rows(rows: list[list[str]], delimiter: str, name: str) -> None:
    separators = Counter(map(len, rows)).most_common(1)[0][0] - 1
    for cell in itertools.chain.from_iterable(rows):
        inner = cell.splitlines()[1:-1] if "\n" in cell else ()
        if inner and separators and all(line.count(delimiter) >= separators for line in inner):
            raise SourceError(
                f'{name} has a quotation mark that is never closed, before "{cell[:40].splitlines()[0]}".'
            )
