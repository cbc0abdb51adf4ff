"""Cuts a document into passages along its own structure, and passages into sentences."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.document import Block, BlockKind, Document
from tallyroom.engine.sql.link.words import HAN

LONGEST = 1000
"""In the units of `size_of`: 1,000 characters of English, or 400 of Chinese."""

_SHORT = 200
_LONGEST_HEADING = 160
_HAN = re.compile(f"[{HAN}]")
_SENTENCE_END = re.compile(
    r"""[。！？]+[”’」』）)]*\s*|\n\s*|[.!?]+["”’')]*(?:\[[^\]\n]{1,20}\])*\s+(?=["“‘'(]?[^\Wa-z])"""
    rf"|(?<=[{HAN}])[!?]\s*"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|Rev|Sr|Jr|St|Mt|Gen|Col|Lt|Sen|Gov|Nos?|Vol|Fig|Eq|Art|Sec|Inc|Ltd|Co|vs?|ca?|cf|al"
    r"|pp?|approx|e\.g|i\.e|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)|(?:^|\n)\d{1,2})$"
)
_PAUSES = (re.compile(r"[;；]\s*|\s\|\s"), re.compile(r"[，、：]|[,:]\s+"), re.compile(r"\s+"))


@dataclass(frozen=True)
class Passage:
    document: Document
    page: int | None
    heading: str
    """The headings that it stands under, highest first."""
    text: str
    """Its blocks, one to a line."""
    kind: BlockKind = "paragraph"

    def citation(self, marked: Iterable[str] = ()) -> Citation:
        return Citation(self.document.file, self.page, self.text, tuple(marked), self.document.source, self.heading)


def size_of(text: str) -> int:
    """A length by which the two languages compare: a Chinese character says as much as two and a half letters."""
    return len(text) if text.isascii() else len(text) + math.ceil(1.5 * len(_HAN.findall(text)))


def passages_of(document: Document, blocks: Iterable[Block]) -> Iterator[Passage]:
    """None runs over a heading or a page's end. Short blocks are joined, and long ones are cut between sentences."""
    for heading, run in _runs(blocks):
        for text in pieces_of("\n".join(block.text for block in run)):
            yield Passage(document, run[0].page, heading, text, run[-1].kind)


def pieces_of(text: str, longest: int = LONGEST) -> Iterator[str]:
    """Slices of about equal length, which end where sentences do."""
    if _HAN.search(text) and size_of(text) > 1.75 * len(text):
        # Digits and Latin names among Chinese take the room of any other character.
        longest = min(longest, int(longest * size_of(text) / (2.5 * len(text))))
    total = size_of(text)
    even = total / max(1, math.ceil(total / longest))
    start = filled = 0
    for begin, end in _spans(text, longest) if total > longest else ():
        size = size_of(text[begin:end])
        if filled and (filled + size > longest or filled >= even):
            yield text[start:begin].strip()
            start, filled = begin, 0
        filled += size
    if rest := text[start:].strip():
        yield rest


def sentences_of(text: str, longest: int = LONGEST) -> list[str]:
    """Each is a slice of the text. One that is over `longest` is cut at its pauses."""
    return [sentence for start, end in _spans(text, longest) if (sentence := text[start:end].strip())]


def _spans(text: str, longest: int) -> Iterator[tuple[int, int]]:
    ends = [
        found.end()
        for found in _SENTENCE_END.finditer(text)
        if "\n" in found[0]
        or not (found[0][0] == "." and _ABBREVIATION.search(text, max(0, found.start() - 8), found.start()))
    ]
    for start, end in pairwise([0, *ends, len(text)]):
        while size_of(text[start : min(end, start + longest + 1)]) > longest:
            cut = _pause(text, start, end, longest)
            yield start, cut
            start = cut
        yield start, end


def _pause(text: str, start: int, end: int, longest: int) -> int:
    room = text[start : min(end, start + longest)]
    while size_of(room) > longest:
        room = room[: len(room) * 9 // 10]
    for pause in _PAUSES:
        if places := [found.end() for found in pause.finditer(room, len(room) // 3)]:
            return start + places[-1]
    return start + len(room)


def _runs(blocks: Iterable[Block]) -> Iterator[tuple[str, list[Block]]]:
    headings: list[Block] = []
    run: list[Block] = []
    filled = 0

    def path() -> str:
        return " › ".join(heading.text for heading in headings)[-_LONGEST_HEADING:]

    for block in blocks:
        size = size_of(block.text) + 1
        if run and _only_heads(run[-1], block):
            run, filled = [], 0
        if run and not _belongs(block, size, run, filled):
            yield path(), run
            run, filled = [], 0
        if block.kind == "heading":
            headings = [*(heading for heading in headings if heading.level < block.level), block]
        run.append(block)
        filled += size
    if run:
        yield path(), run


def _only_heads(last: Block, block: Block) -> bool:
    """A short heading is found through the passages under it. One that has none on its page is a passage itself."""
    is_short_heading = last.kind == "heading" and size_of(last.text) <= _LONGEST_HEADING // 2
    return is_short_heading and block.page == last.page and (block.kind != "heading" or block.level > last.level)


def _belongs(block: Block, size: int, run: list[Block], filled: int) -> bool:
    last = run[-1]
    kinds = {last.kind, block.kind}
    if block.page != last.page or kinds & {"heading", "caption"} or filled + size > LONGEST:
        return False
    if block.kind in ("row", "code") and last.text.endswith((":", "：")):
        return True
    if kinds & {"row", "code", "note"}:
        return len(kinds) == 1 and filled + size <= LONGEST // 2
    return block.kind == "item" or filled < _SHORT or size < _SHORT // 2
