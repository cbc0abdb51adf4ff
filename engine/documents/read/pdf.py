"""PDF files. A page with no usable text of its own is read from its picture."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pypdfium2

from tallyroom.engine.documents.content import Content
from tallyroom.engine.documents.read.layout import lay_out
from tallyroom.engine.documents.read.limits import LOCKED, OnPage, Unreadable, check_pages
from tallyroom.engine.documents.read.margins import is_in_margin
from tallyroom.engine.documents.read.page import Page
from tallyroom.engine.documents.read.pdf_page import PdfPage
from tallyroom.engine.documents.read.ruled import with_ruled_tables


def read_pdf(path: Path, on_page: OnPage) -> Content:
    with opened(path) as document:
        content = Content("pdf", pages=len(document))
        check_pages(len(document))
        content.title = _property(document, "Title")
        if created := re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", _property(document, "CreationDate")):
            content.date = "-".join(created.groups())
        pages = []
        for index in range(len(document)):
            on_page(index + 1, len(document))
            pages.append(_read_page(document[index], index + 1))
    lay_out(pages, content, on_page)
    return content


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        try:
            document = pypdfium2.PdfDocument(file)
        except pypdfium2.PdfiumError as error:
            locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
            raise Unreadable(LOCKED if locked else "is a damaged PDF. Download or export it again.") from error
        with document:
            yield document


def rendered(page: Any, longest: float) -> Any:
    """As a PIL image whose longer side has this many pixels."""
    return page.render(scale=longest / max(page.get_size())).to_pil().convert("RGB")


def _read_page(raw: Any, number: int) -> Page:
    page = PdfPage(raw)
    spans, rules = page.spans(), page.rules()
    # A scanner or a court may stamp a line in the margin, and a printer may turn letters into outlines.
    is_stamped = page.pictured > 0.6 and all(is_in_margin(span, page.height) or span.sideways for span in spans)
    is_picture = is_stamped or (len(page.text.strip()) < 10 and (page.pictured > 0.05 or page.shapes > 50))
    read = Page(number, page.height, with_ruled_tables(spans, rules), page.shown)
    if is_picture or page.is_garbled:
        from tallyroom.engine.documents.read.recognition import LONGEST_SIDE, recognise

        seen = recognise(rendered(raw, LONGEST_SIDE), number)
        if page.is_garbled or sum(len(span.text) for span in seen.spans) > len(page.text) * 1.2:
            read = seen
    page.close()
    return read


def _property(document: Any, name: str) -> str:
    try:
        return str(document.get_metadata_value(name))
    except UnicodeError:
        return ""
