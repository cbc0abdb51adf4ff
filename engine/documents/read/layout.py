"""Pages of placed text into blocks and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from tallyroom.engine.documents.content import Box, Content, FoundTable, Place
from tallyroom.engine.documents.document import Block, BlockKind
from tallyroom.engine.documents.read.aligned import join_stubs, with_aligned_tables
from tallyroom.engine.documents.read.blocks import CAPTION, MARKER, SENTENCE_END, add_table, joined
from tallyroom.engine.documents.read.columns import flows_of
from tallyroom.engine.documents.read.limits import OnPage
from tallyroom.engine.documents.read.margins import drop_margins
from tallyroom.engine.documents.read.page import Page, PlacedTable, Row, is_figure
from tallyroom.engine.documents.read.paragraphs import Paragraph, paragraphs_of, text_of, words_of

_CHAPTER = re.compile(r"第[\d一二三四五六七八九十百]+[章节部篇]|[一二三四五六七八九十]{1,3}、")
_NUMBERED = re.compile(r"\d+((?:\.\d+)*)\.? ")
_NO_HEADING = re.compile(r"^[a-z•]|(\. ?){4}")
_LABEL = re.compile(r"[A-Z][A-Za-z &'-]{2,45}|[\u3400-\u9fff]{2,12}")
_CONTINUED = re.compile(r"\b(continued|cont'?d?)\W*$|续表|[(（]续[)）]", re.IGNORECASE)


@dataclass
class _OpenTable:
    """A table that may go on over the page."""

    found: FoundTable
    edges: list[float]
    origins: list[tuple[int, Box]] = field(default_factory=list)

    def take(self, table: PlacedTable, page: Page) -> None:
        pairs = zip(self.found.rows[:4], table.rows, strict=False)
        repeated = next((n for n, (old, new) in enumerate(pairs) if old != new), 0)
        if self.found.rows and len(table.rows) > repeated and self._is_rest_of_row(table.rows[repeated]):
            self.found.rows[-1] = list(map(joined, zip(self.found.rows[-1], table.rows[repeated], strict=True)))
            repeated += 1
        shift = len(self.found.rows) - repeated
        self.found.rows += table.rows[repeated:]
        self.found.merges += [((a + shift, b), (c + shift, d)) for (a, b), (c, d) in table.merges if a >= repeated]
        self.origins += [(page.number, page.shown(box)) for box in table.boxes[repeated:]]

    def goes_on_in(self, table: PlacedTable, page: Page) -> bool:
        if page.number != self.origins[-1][0] + 1 or len(table.edges) != len(self.edges):
            return False
        in_line = all(abs(a - b) < page.height / 15 for a, b in zip(table.edges, self.edges, strict=True))
        first = next((row for row in table.rows if not self._is_rest_of_row(row)), self.found.rows[-1])
        pairs = zip(first, self.found.rows[-1], strict=True)
        figures = [is_figure(cell) for cell, above in pairs if cell and is_figure(above)]
        headless = any(figures) or not any(map(is_figure, self.found.rows[-1]))
        return table.rows[0] == self.found.rows[0] or (in_line and headless)

    def _is_rest_of_row(self, row: list[str]) -> bool:
        """Words only, in columns where the last row has words too. In the first column they may head a new group."""
        last = self.found.rows[-1]
        fits = all(above and not is_figure(above) for cell, above in zip(row, last, strict=True) if cell)
        return fits and any(map(is_figure, last)) and (not row[0] or row[0][0].islower())


def lay_out(pages: list[Page], content: Content, on_page: OnPage) -> None:
    for page in pages:
        if page.scanned and page.spans:
            content.scanned += (page.number,)
    body = _body_size([page for page in pages if not page.scanned])
    drop_margins(pages, max(body, _body_size([page for page in pages if page.scanned])))
    read = list(_paragraphs(pages, body, on_page))
    words = words_of(line for _, paragraph, _ in read for line in paragraph.lines)
    headings: dict[int, tuple[float, int]] = {}
    table: _OpenTable | None = None
    for (page, paragraph, size), following in zip_longest(read, read[1:]):
        placed = paragraph.lines[0].table
        if table and placed and table.goes_on_in(placed, page):
            table.take(placed, page)
            continue
        text, places = text_of(paragraph.lines, words)
        if table and page.number != table.origins[-1][0] and len(text) < 100 and _CONTINUED.search(text):
            continue
        if table:
            add_table(content, table.found, table.origins)
            table = None
        if placed:
            table = _OpenTable(FoundTable([], page.number), placed.edges)
            table.take(placed, page)
            continue
        kind = _kind_of(paragraph, text, size, page)
        # A scan does not show which letters are bold.
        if (
            page.scanned
            and kind == "paragraph"
            and following
            and len(following[1].lines) > 1
            and _LABEL.fullmatch(text)
        ):
            kind = "heading"
        if kind == "heading":
            number = _NUMBERED.match(text)
            headings[len(content.blocks)] = (-round(paragraph.size / size, 1), number[1].count(".") if number else 0)
        content.places += [Place(len(content.blocks), start, end, page.shown(box)) for start, end, box in places]
        content.blocks.append(Block(kind, text, page.number))
    if table:
        add_table(content, table.found, table.origins)
    ranks = sorted(set(headings.values()))
    for index, rank in headings.items():
        block = content.blocks[index]
        content.blocks[index] = Block("heading", block.text, block.page, min(ranks.index(rank) + 1, 6))


def _paragraphs(pages: list[Page], body: float, on_page: OnPage) -> Iterator[tuple[Page, Paragraph, float]]:
    """Each with its page, and the size of the ordinary text there."""
    flows: list[list[list[Row]]] = []
    for page in pages:
        if not page.number % 200:
            on_page(len(pages), len(pages))
        flows.append(list(map(with_aligned_tables, flows_of([span for span in page.spans if not span.sideways]))))
        if len(flows) > 1 and flows[-2] and flows[-1]:
            join_stubs(flows[-2][-1], flows[-1][0])
    for page, own in zip(pages, flows, strict=True):
        size = _body_size([page]) if page.scanned else body
        yield from ((page, each, size) for each in paragraphs_of(own, size, page.scanned))
        yield from ((page, Paragraph([span]), size) for span in page.spans if span.sideways)


def _body_size(pages: list[Page]) -> float:
    """The size of the middle letter."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for span in page.spans:
            sizes[round(span.size, 1)] += 0 if span.sideways else len(span.text) or 100
    remaining = sizes.total() / 2
    for size in sorted(sizes):
        if (remaining := remaining - sizes[size]) <= 0:
            return max(size, 0.1)
    return 1


def _kind_of(paragraph: Paragraph, text: str, body_size: float, page: Page) -> BlockKind:
    first, ratio = paragraph.lines[0], paragraph.size / body_size
    if first.sideways:
        return "note"
    if CAPTION.match(text):
        return "caption"
    if (
        len(paragraph.lines) <= 3
        and len(text) <= 160
        and re.search(r"[^\W\d]{2}", text)
        and not _NO_HEADING.search(text)
    ):
        plain = not SENTENCE_END.search(text) or text.endswith(("?", "？"))
        bold = all(line.bold for line in paragraph.lines) and ratio > 0.85
        large = ratio > (1.35 if page.scanned else 1.15)
        if (large and not text.endswith((".", "。"))) or (
            plain and (bold or (_CHAPTER.match(text) and len(text) < 30))
        ):
            return "heading"
    if ratio < 0.9 and first.top > page.height * 0.5 and re.match(r"[\d*†‡⁰¹²³⁴-⁹]", text) and not page.scanned:
        return "note"
    return "item" if MARKER.match(text) else "paragraph"
