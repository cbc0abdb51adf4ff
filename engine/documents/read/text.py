"""Plain text: whether it is prose at all, and its paragraphs and headings."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from tallyroom.engine.documents.content import Content
from tallyroom.engine.documents.read.blocks import MARKER, SENTENCE_END, add_text, joined

_RULE = re.compile(r"\s*([-=~_*])\1{2,}\s*")
_JSON = re.compile(r'\s*(\[\s*[{\[]|\{\s*")')
_HASHES = re.compile(r"(#{1,6}) +(.+)")
_WIDEST_WRAPPED = 130


def is_table(opening: str) -> bool:
    """Judged by the start of the file."""
    lines = [line for line in opening.split("\n")[:300] if line.strip()]
    if not lines or _JSON.match(opening):
        return bool(lines)
    if any(_is_split_by(delimiter, lines) for delimiter in "\t;,|"):
        return True
    # One column of names or numbers.
    short = all(_width(line) <= 30 and len(line.split()) <= 3 and not re.search("[:：，。]", line) for line in lines)
    return len(lines) >= 3 and short and "\n\n" not in opening.strip() and not any(map(_is_sentence, lines))


def _is_split_by(delimiter: str, lines: list[str]) -> bool:
    # Indents and list markers are often followed by tabs, and are no columns.
    bare = (MARKER.sub("", line.lstrip(), 1) if MARKER.match(line.lstrip()) else line for line in lines)
    cells = csv.reader((line.replace("\0", "") + "\n" for line in bare), delimiter=delimiter, skipinitialspace=True)
    rows = [row for row in cells if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1 and sum(map(bool, row)) > 1)
    if not widths:
        return False
    width, count = widths.most_common(1)[0]
    regular = [row for row in rows if len(row) == width]
    headed = all(_width(cell) <= 40 for cell in regular[0]) and not _is_sentence(", ".join(regular[0]))
    if delimiter in "\t|":
        return widths.total() * 2 > len(rows)
    spaced = sum(line.count(delimiter + " ") for line in lines) * 2 > sum(line.count(delimiter) for line in lines)
    if spaced:
        return headed and count >= 2 and count >= len(rows) * 0.9 and all(len(c.split()) <= 3 for c in regular[0])
    worded = any(_width(cell) > 20 or len(cell.split()) > 3 for cell in regular[0])
    figures = all(any(re.fullmatch(r"[-\d.,/: ]+", cell) for cell in row) for row in regular)
    return count * 2 >= len(rows) and (headed or (figures and count > 2)) and (count > 1 or not worded)


def _is_sentence(text: str) -> bool:
    text = text.strip()
    return text.endswith(("。", "！", "？")) or (text.endswith((".", "!", "?")) and text.count(" ") >= 2)


def read_text(text: str) -> Content:
    content = Content("text")
    groups = [group.split("\n") for group in re.split(r"\n\s*\n|\f", text.strip()) if group.strip()]
    widths = sorted(_width(line) for group in groups[:500] for line in group[:500])
    wrap = widths[len(widths) * 9 // 10] if widths else 0
    for number, lines in enumerate(groups):
        if len(lines) > 1 and (rule := _RULE.fullmatch(lines[1])) and not _RULE.fullmatch(lines[0]):
            add_text(content, "heading", lines[0], level=1 if rule[1] == "=" else 2)
            lines = lines[2:]
        paragraphs = list(_paragraphs([line for line in lines if not _RULE.fullmatch(line)], wrap))
        for place, paragraph in enumerate(paragraphs):
            following = paragraphs[place + 1 : place + 2] or [joined(g) for g in groups[number + 1 : number + 2]]
            if hashes := _HASHES.fullmatch(paragraph):
                add_text(content, "heading", hashes[2], level=len(hashes[1]))
            elif place == 0 and following and _is_heading(paragraph, following[0], not content.blocks):
                add_text(content, "heading", paragraph, level=2 if content.blocks else 1)
            else:
                add_text(content, "item" if MARKER.match(paragraph) else "paragraph", paragraph)
    return content


def _paragraphs(lines: list[str], wrap: int) -> Iterator[str]:
    """A line runs on into the next only where it seems to have been broken to fit."""
    start = 0
    for index, line in enumerate(lines):
        following = lines[index + 1].strip() if index + 1 < len(lines) else ""
        full = 30 <= wrap <= _WIDEST_WRAPPED and _width(line) >= wrap * 0.75
        unfinished = following[:1].islower() and not SENTENCE_END.search(line.rstrip())
        labelled = re.match(r"[^\s:：][^:：.,，。]{0,20}(: |：)", following) and not unfinished
        if not following or MARKER.match(following) or labelled or not (full or unfinished):
            yield joined(lines[start : index + 1])
            start = index + 1


def _is_heading(text: str, following: str, is_first: bool) -> bool:
    plain = not SENTENCE_END.search(text) and not re.search(r"[:：]|[,，]$|^[-*•]|^[\W\d年月日]+$", text)
    return plain and _width(text) <= 70 and (is_first or bool(SENTENCE_END.search(following)))


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + sum(unicodedata.east_asian_width(c) in "WF" for c in line[:300])
