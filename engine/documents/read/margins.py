"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from tallyroom.engine.documents.read.page import Page, Row, Span, rows_of

_MARGIN = 0.13
_MOST_ROWS = 3
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(page |p\. ?|第 ?)?(\d{1,4}|[ivx]{1,5})( ?页)?( ?(of|/|[,，/]? ?共) ?\d{1,4}( ?页)?)?[-–—\s]*",
    re.IGNORECASE,
)


def drop_margins(pages: list[Page], body_size: float) -> None:
    edges = [list(_edges(page)) for page in pages]
    seen = Counter(
        key
        for page, ends in zip(pages, edges, strict=True)
        for key in {key for rows, _ in ends for row in rows for span in row for key in _keys(span, page)}
    )
    sideways = Counter(text for page in pages for text in {span.text for span in page.spans if span.sideways})
    needed = 2 if len(pages) < 5 else 3

    def repeats(span: Span, page: Page) -> bool:
        # A title that heads each of several forms or slides is larger than the text.
        return span.size < body_size * 1.25 and any(seen[key] >= needed for key in _keys(span, page))

    def is_running(row: Row, page: Page) -> bool:
        if len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text):
            lone = row[0].text.isdecimal() and int(row[0].text) > len(pages)
            return not lone or repeats(row[0], page)
        if len(row) == 2 and any(span.text.isdecimal() and repeats(span, page) for span in row):
            # A page number beside the title of the current chapter.
            return all(span.size < body_size * 1.25 for span in row)
        return sum(len(span.text) * (1 if repeats(span, page) else -2) for span in row) > 0

    dropped = {span for page in pages for span in page.spans if span.sideways and sideways[span.text] >= needed}
    places: Counter[tuple[str, int]] = Counter()
    for page, ends in zip(pages, edges, strict=True):
        for rows, inward in ends:
            count = next((index for index, row in enumerate(rows) if not is_running(row, page)), len(rows))
            while count and count < len(inward) and _is_attached(inward[count - 1], inward[count]):
                count -= 1
            dropped.update(span for row in rows[:count] for span in row)
            places.update((span.text, round(span.top)) for row in rows[:count] for span in row)
    for page in pages:
        # What stands apart on the other pages goes from a full page too, where the text comes right up to it.
        page.spans = [span for span in page.spans if span not in dropped and places[span.text, round(span.top)] < 2]


def is_in_margin(span: Span, page_height: float) -> bool:
    return not _MARGIN < span.middle / page_height < 1 - _MARGIN


def _edges(page: Page) -> Iterator[tuple[list[Row], list[Row]]]:
    """For the top and the foot: the rows in the margin, and all rows, each from the edge inwards."""
    rows = rows_of(span for span in page.spans if not span.sideways)
    for inward in (rows[: _MOST_ROWS + 1], rows[: -_MOST_ROWS - 2 : -1]):
        outer = []
        for row in inward[:_MOST_ROWS]:
            if any(span.table for span in row) or not is_in_margin(row[0], page.height):
                break
            outer.append(row)
        yield outer, inward


def _is_attached(row: Row, inner: Row) -> bool:
    """To the body of the page, as a line of a paragraph is, or the headings of a table that runs on."""
    gap = max(inner[0].top - row[0].bottom, row[0].top - inner[0].bottom)
    if inner[0].table or (len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text)):
        return False
    return gap < 0.5 * row[0].size or (len(row) == len(inner) > 1 and gap < 1.5 * row[0].size)


def _keys(span: Span, page: Page) -> Iterator[tuple[bool, str]]:
    """Its text, and its text with each number in turn taken as counting the pages."""
    high, text = span.middle < page.height / 2, span.text.replace(" ", "")
    yield high, text
    for number in list(re.finditer(r"\d{1,6}", text))[:12]:
        offset = int(number[0]) - page.number
        # "Invoice 1041" counts the pages too, but is what each page is about.
        if -20 < offset <= 0 or number[0] == text or not high:
            yield high, f"{text[: number.start()]}\0{offset}\0{text[number.end() :]}"
