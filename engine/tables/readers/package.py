"""What the workbook reader does not say about a zipped workbook, found by looking inside it."""

import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from tallyroom.engine.tables.records import SourceError
from tallyroom.engine.tables.shape import Merge
from tallyroom.models.job import Job

MOST_UNPACKED_BYTES = 4_000_000_000
MOST_CELLS = 100_000_000
_MOST_SPARSE_CELLS = 30_000_000
_WIDE_CELL = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')
_ROW_OF_CELL = re.compile(rb'<c r="[A-Z]+(\d+)"')
_UNCOMPUTED = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")
_EMPTY_TEXT = re.compile(rb't="str"[^>]*><f[^<]*</f><v(?: ?/>|></v>)')


@dataclass
class Package:
    has_merges: bool = False
    """Worth asking the reader for them, which parses each sheet a second time."""
    merges: dict[str, list[Merge]] = field(default_factory=dict)
    """By sheet, for OpenDocument, where the reader can't give them."""
    has_uncomputed_formulas: bool = False


def inspect_package(path: Path, name: str, job: Job) -> Package:
    """It also refuses what would exhaust the memory, and what is no workbook."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return Package(has_merges=True)
    with zipfile.ZipFile(path) as archive:
        parts = archive.namelist()
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise SourceError(f"{name} unpacks to more than 4 GB, which is the limit. Save its sheets as CSV.")
        locked = any(part.flag_bits & 1 for part in archive.infolist())
        if locked or ("META-INF/manifest.xml" in parts and b"encryption-data" in archive.read("META-INF/manifest.xml")):
            raise SourceError(f"{name} is password-protected. Save a copy without the password.")
        if "content.xml" in parts:
            return Package(merges=_opendocument_merges(archive.read("content.xml")))
        if not any(part.lower().startswith("xl") for part in parts):
            raise SourceError(f"{name} is an archive or a document, not a workbook. Unpack any tables from it first.")
        sheets = [part for part in parts if part.startswith("xl/worksheets/") and part.endswith(".xml")]
        package = Package(has_merges=not sheets)
        for part in sheets:
            with archive.open(part) as sheet:
                seen, size, columns = sheet.read(1 << 20), archive.getinfo(part).file_size, set[bytes]()
                while seen:
                    job.check()
                    if size < MOST_CELLS:
                        columns.update(_WIDE_CELL.findall(seen))
                        _check_extent(seen, columns, size, name)
                    package.has_merges |= b"mergeCell" in seen
                    package.has_uncomputed_formulas |= _has_uncomputed_formulas(seen)
                    chunk = sheet.read(1 << 20)
                    seen = chunk and seen[max(seen.rfind(b"<row"), len(seen) - 100_000, 0) :] + chunk
        return package


def _has_uncomputed_formulas(xml: bytes) -> bool:
    # A formula whose result is "" is saved with an empty value too, but is marked as text.
    return b"</f>" in xml and len(_UNCOMPUTED.findall(xml)) > len(_EMPTY_TEXT.findall(xml))


def _check_extent(xml: bytes, columns: set[bytes], sheet_bytes: int, name: str) -> None:
    """The reader sets aside memory for the whole rectangle, and failing to get it ends the process.

    So one stray cell far out is refused. The extent that a sheet states can't be trusted to show it.
    """
    if columns and (row := _ROW_OF_CELL.match(xml, xml.rfind(b"<c ", 0, max(xml.rfind(b"</c>"), 0)))):
        last = max(columns, key=lambda letters: (len(letters), letters))
        width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
        if width * int(row[1]) > max(_MOST_SPARSE_CELLS, sheet_bytes):
            corner = (last + row[1]).decode()
            raise SourceError(f"A sheet of {name} reaches to cell {corner}. Delete its unused rows and columns.")


def _opendocument_merges(content: bytes) -> dict[str, list[Merge]]:
    merges: dict[str, list[Merge]] = defaultdict(list)
    sheet, row, next_row, column = "", 0, 0, 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column

        def number(what: str) -> int:
            return int(attributes.get(f"table:number-{what}", 1))

        if tag == "table:table":
            sheet, next_row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            row, next_row, column = next_row, next_row + number("rows-repeated"), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            corner = (row + number("rows-spanned") - 1, column + number("columns-spanned") - 1)
            if corner != (row, column):
                merges[sheet].append(((row, column), corner))
            column += number("columns-repeated")

    if b"-spanned" in content:
        parser = expat.ParserCreate()
        parser.StartElementHandler = enter
        parser.Parse(content, True)
    return merges
