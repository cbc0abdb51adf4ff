"""Lines into paragraphs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from tallyroom.engine.documents.content import Box
from tallyroom.engine.documents.read.blocks import CAPTION, HAN, MARKER, SENTENCE_END, gap_between, joined
from tallyroom.engine.documents.read.page import Row, Span, box_around

_WORD = re.compile(r"[a-zß-ÿ]+(?:-[a-zß-ÿ]+)*")
_BROKEN = re.compile(r"([^\W\d]+)-$")
_IS_HAN = re.compile(f"[{HAN}]")


@dataclass
class Paragraph:
    lines: list[Span]
    opens_column: bool = False

    @property
    def size(self) -> float:
        return sorted(line.size for line in self.lines)[(len(self.lines) - 1) // 2]


def paragraphs_of(flows: list[list[Row]], body_size: float, scanned: bool) -> list[Paragraph]:
    """Of one page. A table is a paragraph whose one line stands for it."""
    columns = [[line for row in flow for line in _lines(row)] for flow in flows]
    steps = sorted(
        step for lines in columns for a, b in pairwise(lines) if 0.8 < (step := (b.bottom - a.bottom) / a.size) < 2.6
    )
    usual = steps[len(steps) // 3] if steps else 1.2
    # Sizes that are measured on a scan vary with the letters in the line.
    leeway = 0.35 if scanned else 0.08
    paragraphs: list[Paragraph] = []
    for lines in columns:
        left, _, right, _ = box_around(lines)
        paragraphs.append(Paragraph([lines[0]], opens_column=True))
        for above, line in pairwise(lines):
            current = paragraphs[-1].lines
            # A line's size is that of its longest word, which may be code or a formula in a smaller face.
            difference = abs(line.size / above.size - 1)
            alike = (difference <= leeway and line.bold == above.bold) or (difference < 0.36 and _runs_on(above, line))
            close = line.bottom - above.bottom < (usual + 0.3 + scanned * 0.15) * max(above.size, line.size * scanned)
            is_title = above.size > body_size * (1.1 + leeway) and not MARKER.match(line.text)
            is_text = not (above.table or line.table)
            if is_text and alike and close and (is_title or not _begins_anew(current, line, left, right)):
                current.append(line)
            else:
                paragraphs.append(Paragraph([line]))
    return _across_columns(paragraphs, leeway)


def _lines(row: Row) -> Iterator[Span]:
    if words := [span for span in row if not span.table]:
        main = max(words, key=lambda span: len(span.text))
        left, _, right, _ = box_around(words)
        text = joined(span.text for span in words) if _is_close(words) else " ".join(span.text for span in words)
        yield Span(left, main.top, right, main.bottom, text, main.size, all(span.bold for span in words))
    yield from (span for span in row if span.table)


def _is_close(spans: list[Span]) -> bool:
    return all(right.left - left.right < left.size for left, right in pairwise(spans))


def _runs_on(above: Span, line: Span) -> bool:
    return line.text[:1].islower() and not SENTENCE_END.search(above.text) and not MARKER.match(line.text)


def _begins_anew(lines: list[Span], line: Span, left: float, right: float) -> bool:
    above = lines[-1]
    if _runs_on(above, line) and above.right - above.left > (right - left) * 0.4:
        return False
    ended, in_item = SENTENCE_END.search(above.text), MARKER.match(lines[0].text)
    if (MARKER.match(line.text) and (ended or in_item)) or (CAPTION.match(line.text) and ended):
        return True
    if ended and line.left - above.left > 0.7 * line.size and not (in_item and len(lines) == 1):
        return True
    # A quotation or an abstract is narrower than its column.
    if len(lines) > 1 or (not ended and above.right - above.left > (right - left) * 0.7):
        right = max(each.right for each in (*lines[-5:], line))
    word = 1 if _IS_HAN.match(line.text) else len(line.text.partition(" ")[0])
    return above.right + (line.right - line.left) * word / len(line.text) + 1.5 * line.size < right


def _across_columns(paragraphs: list[Paragraph], leeway: float) -> list[Paragraph]:
    """Join a sentence that runs on at the top of the next column, past any footnotes in between."""
    kept: list[Paragraph] = []
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        if paragraph.opens_column and not first.table:
            earlier = next((each for each in reversed(kept) if each.size >= paragraph.size * (1 - leeway)), None)
            if earlier and earlier.size <= paragraph.size * (1 + leeway) and not (last := earlier.lines[-1]).table:
                full = last.right - last.left > (first.right - first.left) * 0.8 and len(earlier.lines) > 1
                plain = full and last.bold == first.bold and not MARKER.match(first.text) and last.top > first.top
                if (_runs_on(last, first) and (full or len(earlier.lines) > 1 or len(last.text) > 30)) or (
                    plain and not SENTENCE_END.search(last.text)
                ):
                    earlier.lines += paragraph.lines
                    continue
        kept.append(paragraph)
    return kept


def words_of(lines: Iterable[Span]) -> set[str]:
    """The words of a document, apart from the halves of those that are broken over two lines."""
    words: set[str] = set()
    broken = False
    for line in lines:
        found = _WORD.findall(line.text.lower())
        ends_broken = line.text.endswith("-")
        words.update(found[broken : len(found) - ends_broken])
        broken = ends_broken
    return words


def text_of(lines: list[Span], words: set[str]) -> tuple[str, list[tuple[int, int, Box]]]:
    """A paragraph's text, and where in it each line starts and ends."""
    text, places = "", []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        own, gap = line.text, gap_between(line.text, following.text) if following else ""
        if following and len(own) > 1 and own[-1] in "-–—/" and own[-2] != " ":
            gap = " " * bool(own[-1] == "-" and re.match(r"(and|or|to) ", following.text))
            if not gap and _is_broken_word(own, following.text, words):
                own = own[:-1]
        places.append((len(text), len(text) + len(own), line.box))
        text += own + gap
    return text, places


def _is_broken_word(line: str, following: str, words: set[str]) -> bool:
    """The document's own spelling tells "manage-ment" from "long-term"."""
    start, end = _BROKEN.search(line[-40:]), _WORD.match(following)
    if not start or not end:
        return False
    first, second = start[1].lower(), end[0].partition("-")[0]
    if first + second in words:
        return True
    if f"{first}-{end[0]}" in words or "-" in end[0]:
        return False
    return not (first in ("self", "well") or (first in words and second in words and min(len(first), len(second)) > 2))
