"""Whether each expected fact is found on its page, and how long reading takes beside pdfplumber and stock RapidOCR.

    python tests/benchmarks/reading.py FOLDER [--pdf MORE.pdf ...] [--no-peers]

FOLDER has documents and `expected.jsonl`, with lines of {"file", "pages", "facts": [{"answer", "page"}]}.
Each time includes starting a process and importing the libraries.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tallyroom.engine.tables.sources import Sources
from tallyroom.models.job import Job

OURS = "from tallyroom.engine.documents.read.process import read; read(Path(sys.argv[1]), None, lambda *page: None)"
PDFPLUMBER = "import pdfplumber; [(p.extract_text(), p.extract_tables()) for p in pdfplumber.open(sys.argv[1]).pages]"
RAPIDOCR = (
    "import pypdfium2, rapidocr; ocr = rapidocr.RapidOCR(); "
    "[ocr(p.render(2000 / max(p.get_size())).to_pil()) for p in pypdfium2.PdfDocument(sys.argv[1])]"
)


def seconds(program, path):
    began = time.perf_counter()
    command = [sys.executable, "-c", f"import sys; from pathlib import Path; {program}", path]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"})
    return time.perf_counter() - began


def check_facts(folder, sources):
    """The PDFs, each with whether it is a scan."""
    found = total = 0
    pdfs = []
    for case in map(json.loads, (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()):
        (document,) = sources.add(folder / case["file"], Job()).documents
        blocks = sources.blocks(document)
        for fact in case["facts"]:
            is_there = any(fact["answer"] in block.text and block.page == fact["page"] for block in blocks)
            found, total = found + (is_there and document.pages == case["pages"]), total + 1
            if not is_there:
                print(f"Not on page {fact['page']} of {case['file']}: {fact['answer']}")
        pdfs += [(document.path, bool(document.scanned))] * (document.format == "pdf")
    print(f"{found} of {total} facts found on their page")
    return pdfs


def time_a_folder(scratch, count=500):
    (folder := scratch / "notes").mkdir()
    for number in range(count):
        (folder / f"{number}.txt").write_text(f"Note {number}\n\n" + "The pears are ripe this week. " * 100)
    sources = Sources(scratch / "many")
    for what in (f"{count} text files of 3 KB", "The same after one has changed"):
        began = time.perf_counter()
        sources.add(folder, Job())
        print(f"{what}: {time.perf_counter() - began:.2f} s")
        (folder / "0.txt").write_text("The figs are late this year.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pdf", type=Path, nargs="*", default=[])
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        pdfs = check_facts(options.folder, Sources(Path(scratch) / "sources"))
        time_a_folder(Path(scratch))
    for path, scanned in [] if options.no_peers else [*pdfs, *((path, False) for path in options.pdf)]:
        ours, peer = seconds(OURS, path), seconds(RAPIDOCR if scanned else PDFPLUMBER, path)
        print(f"{path.name}: {ours:.2f} s; {'RapidOCR' if scanned else 'pdfplumber'} {peer:.2f} s; {ours / peer:.2f}")


if __name__ == "__main__":
    main()
