"""Finds a citation in its document, for showing it in place."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.content import Box, Place
from tallyroom.engine.documents.document import Block, Document
from tallyroom.engine.documents.workers import Task, perform
from tallyroom.engine.tables.files import stamp_of
from tallyroom.engine.tables.records import SourceError
from tallyroom.engine.tables.sources import Sources
from tallyroom.models.job import Job

_PART_CHARACTERS = 20_000
_PART_BLOCKS = 200
_LARGEST_PICTURE = 4_500


class Stretch(NamedTuple):
    block: int
    start: int
    end: int
    strong: bool = False
    """The answer rests on it. Otherwise it is the passage around."""


class Picture(NamedTuple):
    width: int
    height: int
    rgb: bytes


@dataclass(frozen=True)
class Shown:
    document: Document
    blocks: tuple[Block, ...]
    parts: tuple[range, ...]
    """The blocks of each page; or, where there are no pages, of each part that is short enough to show at once."""
    part: int
    """The index of the one to open at."""
    stretches: tuple[Stretch, ...]
    """Empty if the document no longer has the passage."""
    boxes: tuple[tuple[int, Box, bool], ...]
    """The stretches on their pages: the page, the box, and whether it is strong."""
    original: Literal["same", "changed", "gone"]

    @property
    def has_pictures(self) -> bool:
        return self.original == "same" and self.document.format in ("pdf", "image")


def find_citation(sources: Sources, citation: Citation) -> Shown:
    """With an empty quote it opens the page, or the start."""
    document = sources.document(citation.origin, citation.source)
    if document is None:
        raise SourceError(f"{citation.source} is no longer in the workspace.")
    blocks = sources.blocks(document)
    on_page = [index for index, block in enumerate(blocks) if block.page == citation.page]
    passage = _find(citation.quote, blocks, on_page) or _find(citation.quote, blocks, range(len(blocks)))
    within = [stretch.block for stretch in passage] or on_page
    marked = [each._replace(strong=True) for text in citation.marked for each in _find(text, blocks, within, passage)]
    stretches = (*(each._replace(strong=not marked) for each in passage), *marked)
    parts = _parts(blocks, document.pages)
    part = min(max((citation.page or 1) - 1, 0), len(parts) - 1)
    if stretches:
        part = next(index for index, held in enumerate(parts) if (marked or passage)[0].block in held)
    places = sources.places(document) if stretches else []
    boxes = tuple(
        (blocks[stretch.block].page or 1, _part_of(place, stretch, blocks[stretch.block]), stretch.strong)
        for stretch in stretches
        for place in places
        if place.block == stretch.block and place.start < stretch.end and stretch.start < place.end
    )
    stamp = stamp_of(document.path)
    original: Literal["same", "changed", "gone"] = "same" if stamp == document.stamp else "changed" if stamp else "gone"
    return Shown(document, blocks, parts, part, stretches, boxes, original)


def picture_of(document: Document, page: int, longest: int, job: Job) -> Picture:
    """Drawn from the original, with about this many pixels along its longer side."""
    arguments = (document.path, document.format == "pdf", page, min(longest, _LARGEST_PICTURE))
    ((_, outcome),) = perform([Task(document.file, "draw", arguments)], job)
    if isinstance(outcome, SourceError):
        raise outcome
    return Picture(*outcome)


def _find(text: str, blocks: Sequence[Block], among: Sequence[int], inside: Sequence[Stretch] = ()) -> list[Stretch]:
    """Whatever the spaces and line breaks, since a passage may join several blocks."""
    wanted = "".join(text.split())
    bare = ["".join(blocks[index].text.split()) for index in among]
    skipped = len("".join(blocks[inside[0].block].text[: inside[0].start].split())) if inside else 0
    start = "".join(bare).find(wanted, skipped)
    if start < 0 or not wanted:
        return []
    starts, end = [0, *accumulate(map(len, bare))], start + len(wanted)
    stretches = []
    for place in range(bisect(starts, start) - 1, bisect(starts, end - 1)):
        letters = [index for index, letter in enumerate(blocks[among[place]].text) if not letter.isspace()]
        if held := letters[max(start - starts[place], 0) : end - starts[place]]:
            stretches.append(Stretch(among[place], held[0], held[-1] + 1))
    return stretches


def _parts(blocks: Sequence[Block], pages: int | None) -> tuple[range, ...]:
    if pages:
        numbers = [block.page or 1 for block in blocks]
        return tuple(range(bisect(numbers, page), bisect(numbers, page + 1)) for page in range(pages))
    parts, start, size = [], 0, 0
    for index, block in enumerate(blocks):
        if size > _PART_CHARACTERS or index - start >= _PART_BLOCKS:
            parts.append(range(start, index))
            start, size = index, 0
        size += len(block.text)
    return (*parts, range(start, len(blocks)))


def _part_of(place: Place, stretch: Stretch, block: Block) -> Box:
    """Only the place of each line is kept, so within a line the letters are taken to be of one width."""
    left, top, right, bottom = place.box
    if block.kind == "row" or right - left < bottom - top:
        return place.box
    letter = (right - left) / (place.end - place.start)
    before, after = max(stretch.start - place.start - 1, 0), max(place.end - stretch.end - 1, 0)
    return left + before * letter, top, right - after * letter, bottom
