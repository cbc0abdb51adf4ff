"""Offers a workspace one input past each limit, under a cap on memory. test_limits.py runs it."""

import json
import os
import resource
import struct
import sys
import zipfile
import zlib
from pathlib import Path

from tallyroom.engine import TallyroomError, Workspace
from tests.engine.documents.read.pdfs import pdf

MEMORY_CAP = 2 * 2**30
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODS_CELL = '<table:table-cell office:value-type="float" office:value="1" {}></table:table-cell>'


def sparse(path, start, size):
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)


def packed(path, parts, claimed=0):
    """The last part claims to unpack to that many bytes, which saves compressing them."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
        archive.filelist[-1].file_size = claimed or archive.filelist[-1].file_size


def workbook(path, corner, dimension="", claimed=0):
    cell = '<row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'.format
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{_RELATIONS}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets><sheet name="S" sheetId="1" r:id="s"/>'
        "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": f'<Relationships><Relationship Id="s" Type="{_RELATIONS}/worksheet" '
        'Target="worksheets/sheet1.xml"/></Relationships>',
        "xl/worksheets/sheet1.xml": f"<worksheet {_MAIN}>{dimension}<sheetData>{cell('A', 1)}{cell(*corner)}"
        "</sheetData></worksheet>",
    }
    packed(path, parts, claimed)


def opendocument(path, rows):
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    packed(path, parts | {"content.xml": f'<document><table:table table:name="S">{rows}</table:table></document>'})


def picture(path, side):
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99))) + chunk(b"IEND", b""))


def repeated(rows, columns):
    cell = _ODS_CELL.format(f'table:number-columns-repeated="{columns}"')
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


FILES = {
    "large.pdf": lambda path: sparse(path, b"%PDF-1.7\n", 1_100_000_000),
    "large.md": lambda path: sparse(path, b"# Notes\n" * 900_000, 60_000_000),
    "large.json": lambda path: sparse(path, b'[{"a": 1},\n' * 90_000, 300_000_000),
    "unpacks.docx": lambda path: packed(path, {"[Content_Types].xml": "", "word/document.xml": " "}, 2_100_000_000),
    "unpacks.xlsx": lambda path: workbook(path, ("B", 2), claimed=4_100_000_000),
    "far.xlsx": lambda path: workbook(path, ("XFD", 1_048_576), '<dimension ref="A1:XFD1048576"/>'),
    "far-unstated.xlsx": lambda path: workbook(path, ("XFD", 1_048_576)),
    "far-misstated.xlsx": lambda path: workbook(path, ("CA", 1_000_000), '<dimension ref="A1:B2"/>'),
    "repeats.ods": lambda path: opendocument(path, repeated(1_000_000, 16_000)),
    "nested.html": lambda path: path.write_text("<div>" * 100_000 + "word"),
    "nested.json": lambda path: path.write_text("[" * 100_000),
    "pages.pdf": lambda path: path.write_bytes(pdf(*[[]] * 10_001)),
    "pixels.png": lambda path: picture(path, 50_000),
    "columns.csv": lambda path: path.write_text(",".join(f"c{n}" for n in range(5001))),
    "row.csv": lambda path: path.write_text("a,b\n1,2\n3," + "x" * 17_000_000 + "\n"),
}


def main(folder):
    """Prints each input's name and message, and then the processor time."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

    def say(name, message):
        print(json.dumps([name, message]), flush=True)

    with Workspace(folder / "workspace") as workspace:
        workspace.add_text("harvest", "Field\tCrates\nUpper\t10\n")
        for name, write in FILES.items():
            write(folder / name)
            try:
                workspace.add(folder / name)
            except TallyroomError as error:
                say(name, str(error))
            (folder / name).unlink()
        question = "a is b means c " * 500_000
        assert not workspace.needs_model(question)
        say("question", workspace.ask(question).text)
        say("query", workspace.sql("SELECT " + "1 + " * 500_000 + "1").text)
        assert [source.name for source in workspace.sources.all()] == ["harvest"]
    # Counted here, because the tests' own children include whatever other tests have left.
    say("seconds", sum(os.times()[:4]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
