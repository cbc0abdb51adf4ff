"""The text and the ruled lines of one PDF page. PDFium is called directly: its wrappers cost more than the calls."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_float, c_int, create_string_buffer
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium

from tallyroom.engine.documents.content import Box
from tallyroom.engine.documents.read.blocks import RAISED, gap_between, tidy
from tallyroom.engine.documents.read.page import Span, turned

Matrix = tuple[float, ...]
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
"""PDFium marks a hyphen at the end of a line with a control character, and then leaves out the line break."""
_WORD = re.compile(r"[^\s\0]+")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi\b|cmbx|sfbx|-bd", re.IGNORECASE)
_WIDE_GAP = 0.6
"""In heights of a line. It is wider than a space, and narrower than the gutter between two columns."""
_THIN = 2.5
_MOST_SHAPES = 30_000


class PdfPage:
    def __init__(self, page: Any) -> None:
        self._page, self._text = page, page.get_textpage()
        self._handle = self._text.raw
        self._bounds: Box = page.get_bbox()
        self._rotation = page.get_rotation() // 90
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._font = create_string_buffer(128)
        count = self._text.count_chars()
        self.text: str = self._text.get_text_range() if count else ""
        if len(self.text) != count:
            # Characters that have no meaning were left out, so the rest no longer match their boxes.
            codes = (pdfium.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            self.text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        directions = Counter(self._direction(word.start()) for word in list(_WORD.finditer(self.text))[::20])
        self._turn = max(range(4), key=lambda turn: directions[turn])
        _, _, self.width, self.height = self._upright(self._bounds)
        self.pictured = 0.0
        """The share of the page that pictures cover. Set by `rules`."""
        self.shapes = 0

    def shown(self, box: Box) -> Box:
        fractions = (box[0] / self.width, box[1] / self.height, box[2] / self.width, box[3] / self.height)
        return turned(fractions, self._rotation - self._turn)

    @property
    def is_garbled(self) -> bool:
        """Its fonts do not say which letters their shapes are."""
        sample = "".join(self.text[:2000].split())
        odd = sum(unicodedata.category(letter) in ("Cc", "Co", "Cn") or letter == "\ufffd" for letter in sample)
        return odd > len(sample) * 0.3 and odd > 10

    def spans(self) -> list[Span]:
        spans: list[Span] = []
        words: list[tuple[int, int]] = []
        boxes: list[Box] = []
        for line in _LINE.finditer(self.text):
            own = [word.span() for word in _WORD.finditer(self.text, *line.span())]
            placed = [self._box_of(*word) for word in own]
            if own and self._direction(own[0][0]) != self._turn:
                lefts, tops, rights, bottoms = zip(*placed, strict=True)
                text, size = tidy(line[0]), max(max(bottoms) - min(tops), 1)
                spans.append(Span(min(lefts), min(tops), max(rights), max(bottoms), text, size, sideways=True))
            else:
                words += own
                boxes += placed
        # By position alone: on some pages PDFium puts a line break after every letter.
        start = 0
        for index in range(1, len(words) + 1):
            if index == len(words) or _are_apart(boxes[index - 1], boxes[index]):
                spans.append(self._span(words[start:index], boxes[start:index]))
                start = index
        return [span for span in spans if span.text and span.right > 0 < span.bottom and span.left < self.width]

    def rules(self) -> list[Box]:
        """The straight lines that run across or down."""
        count = pdfium.FPDFPage_CountObjects(self._page.raw)
        objects = (pdfium.FPDFPage_GetObject(self._page.raw, index) for index in range(count))
        boxes = map(self._upright, self._rules_in(objects, (1, 0, 0, 1, 0, 0)))
        return [box for box in boxes if min(box[2] - box[0], box[3] - box[1]) <= _THIN]

    def close(self) -> None:
        """Its measures stay."""
        self._text.close()
        self._page.close()
        self.text = ""

    def _span(self, words: list[tuple[int, int]], boxes: list[Box]) -> Span:
        texts = [self.text[start:end] for start, end in words]
        # The size is that of the longest word, as others may be in small capitals, or refer to footnotes.
        lengths = [0 if text.isupper() else len(text) for text in texts]
        place = lengths.index(max(lengths))
        index, (_, top, _, bottom) = sum(words[place]) // 2, boxes[place]
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._handle, index)) * math.hypot(self._matrix.c, self._matrix.d)
        if not (bottom - top) / 4 < size < (bottom - top) * 2:
            size = max(bottom - top, 1)
        x, y = c_double(), c_double()
        pdfium.FPDFText_GetCharOrigin(self._handle, index, x, y)
        baseline = self._upright((x.value, y.value, x.value, y.value))[1]
        text = self.text[words[0][0] : words[-1][1]]
        if "\n" in text:
            gaps = (" " * (right[0] - left[2] > 0.12 * size) for left, right in pairwise(boxes))
            text = texts[0] + "".join(map(str.__add__, gaps, texts[1:]))
        if text[-1] in "\x02\ufffe\xad":
            text = text[:-1] + "-"
        if not text.isascii():
            text = re.sub(r"(?<=(.)) (?=(.))", lambda space: gap_between(space[1], space[2]), text)
        bold = self._is_bold(words[0][0]) and self._is_bold(words[-1][0])
        placed = [(box[0], box[2], word) for word, box in zip(texts, boxes, strict=True)]
        return Span(
            boxes[0][0], baseline - 0.8 * size, boxes[-1][2], baseline + 0.2 * size, tidy(text), size, bold, placed
        )

    def _box_of(self, start: int, end: int) -> Box:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._handle, start, rect)
        left, bottom, right, top = rect.left, rect.bottom, rect.right, rect.top
        if end - start > 1:
            pdfium.FPDFText_GetLooseCharBox(self._handle, end - 1, rect)
            if abs(rect.top - top) + abs(rect.bottom - bottom) > 1.5 and self._turn == 0:
                self._raise_digits(start, end)
            left, right = min(left, rect.left), max(right, rect.right)
            bottom, top = min(bottom, rect.bottom), max(top, rect.top)
        return self._upright((left, bottom, right, top))

    def _raise_digits(self, start: int, end: int) -> None:
        x, y, heights = c_double(), c_double(), []
        for index in range(start, end):
            pdfium.FPDFText_GetCharOrigin(self._handle, index, x, y)
            heights.append(y.value)
        # Beside the lowered 2 of H₂O it is letters that are higher, and those are left as they are.
        pairs = zip(self.text[start:end], heights, strict=True)
        word = "".join(letter.translate(RAISED) if height > min(heights) + 1.5 else letter for letter, height in pairs)
        self.text = self.text[:start] + word + self.text[end:]

    def _upright(self, box: Box) -> Box:
        """From PDF's left, bottom, right and top, which count upwards."""
        left, bottom, right, top = self._bounds
        if self._turn == 0:
            return box[0] - left, top - box[3], box[2] - left, top - box[1]
        if self._turn == 1:
            return box[1] - bottom, box[0] - left, box[3] - bottom, box[2] - left
        if self._turn == 2:
            return right - box[2], box[1] - bottom, right - box[0], box[3] - bottom
        return top - box[3], right - box[2], top - box[1], right - box[0]

    def _direction(self, index: int) -> int | None:
        """In quarter turns; None for slanting text, such as a watermark."""
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        quarters = math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)
        return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else None

    def _is_bold(self, index: int) -> bool:
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._handle, index, self._font, len(self._font), None)
        return bool(_BOLD.search(self._font.value))

    def _rules_in(self, objects: Iterator[Any], outer: Matrix) -> Iterator[Box]:
        sides = [c_float() for _ in range(4)]
        for each in objects:
            kind = pdfium.FPDFPageObj_GetType(each)
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                inner = (pdfium.FPDFFormObj_GetObject(each, n) for n in range(pdfium.FPDFFormObj_CountObjects(each)))
                yield from self._rules_in(inner, self._matrix_of(each, outer))
            elif kind in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE) and self.shapes < _MOST_SHAPES:
                self.shapes += 1
                pdfium.FPDFPageObj_GetBounds(each, *sides)
                box = _around([_moved(sides[n].value, sides[n + 1].value, outer) for n in (0, 2)])
                if min(box[2] - box[0], box[3] - box[1]) <= _THIN:
                    yield box
                elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                    self.pictured += (box[2] - box[0]) * (box[3] - box[1]) / (self.width * self.height)
                else:
                    yield from _pieces_of(each, self._matrix_of(each, outer))

    def _matrix_of(self, each: Any, outer: Matrix) -> Matrix:
        own, turn = self._matrix, (*outer[:4], 0, 0)
        pdfium.FPDFPageObj_GetMatrix(each, own)
        return (*_moved(own.a, own.b, turn), *_moved(own.c, own.d, turn), *_moved(own.e, own.f, outer))


def _are_apart(left: Box, right: Box) -> bool:
    height = max(left[3] - left[1], right[3] - right[1])
    on_one_line = min(left[3], right[3]) - max(left[1], right[1]) > 0.3 * min(left[3] - left[1], right[3] - right[1])
    return not (on_one_line and -height < right[0] - left[2] < _WIDE_GAP * height)


def _pieces_of(path: Any, matrix: Matrix) -> Iterator[Box]:
    """The box of each stroke, or of each filled part. Shading is no rule: it has edges where no cell does."""
    count = pdfium.FPDFPath_CountSegments(path)
    fill, stroke, x, y = c_int(), c_int(), c_float(), c_float()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    parts: list[list[tuple[float, float]]] = []
    for index in range(count if count < _MOST_SHAPES else 0):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO and not stroke.value:
            return
        if kind != pdfium.FPDF_SEGMENT_LINETO or not parts:
            parts.append([])
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        parts[-1].append(_moved(x.value, y.value, matrix))
    for points in parts:
        if stroke.value:
            yield from (_around(points[index : index + 2]) for index in range(len(points) - 1))
        else:
            yield _around(points)


def _moved(x: float, y: float, matrix: Matrix) -> tuple[float, float]:
    return x * matrix[0] + y * matrix[2] + matrix[4], x * matrix[1] + y * matrix[3] + matrix[5]


def _around(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
