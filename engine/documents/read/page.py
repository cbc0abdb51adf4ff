"""Text at its place on a page, whether it came from a PDF or from a picture."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tallyroom.engine.documents.content import Box, Merge

_FIGURE = re.compile(r"[-−–(（]?\s?[$€£¥￥]?\s?[-−(]?\d[\d,.' ]*\s?(%|[kKmM]|bn|万?元|万|亿|[$€£])?[)）]?\*{0,2}")
_LEADERS = re.compile(r"( ?[.·…]){2,} ?")


@dataclass(slots=True)
class PlacedTable:
    rows: list[list[str]]
    boxes: list[Box]
    """Of each row."""
    edges: list[float]
    """Where each column begins."""
    merges: list[Merge] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Span:
    """Words on one line with no wide gap between them. The page is turned so that they run from left to right."""

    left: float
    top: float
    right: float
    bottom: float
    text: str
    size: float
    bold: bool = False
    words: list[tuple[float, float, str]] = field(default_factory=list)
    """The left, right and text of each."""
    sideways: bool = False
    """It does not run the way that most of the page does."""
    table: PlacedTable | None = None
    """Set where the span stands for a whole table."""

    @property
    def box(self) -> Box:
        return self.left, self.top, self.right, self.bottom

    @property
    def middle(self) -> float:
        return self.top + self.size / 2


Row = list[Span]


@dataclass
class Page:
    number: int
    height: float
    spans: list[Span]
    shown: Callable[[Box], Box]
    """A box as fractions of the page as it is shown."""
    scanned: bool = False


def rows_of(spans: Iterable[Span]) -> list[Row]:
    """From the top down, each from left to right."""
    rows: list[Row] = []
    for span in sorted(spans, key=lambda each: each.middle):
        if rows and span.middle - rows[-1][0].middle < 0.5 * max(span.size, rows[-1][0].size):
            rows[-1].append(span)
        else:
            rows.append([span])
    for row in rows:
        row.sort(key=lambda each: each.left)
    return rows


def box_around(spans: Iterable[Span]) -> Box:
    lefts, tops, rights, bottoms = zip(*(span.box for span in spans), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def covered(stretches: Iterable[tuple[float, float]], least_gap: float) -> list[tuple[float, float]]:
    """The stretches in order, with those joined that are closer than the gap."""
    joined: list[tuple[float, float]] = []
    for start, end in sorted(stretches):
        if joined and start - joined[-1][1] < least_gap:
            if end > joined[-1][1]:
                joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return joined


def turned(box: Box, quarters: int) -> Box:
    """A box in fractions of a page, after the page is turned clockwise."""
    for _ in range(quarters % 4):
        box = (1 - box[3], box[0], 1 - box[1], box[2])
    return box


def without_leaders(text: str) -> str:
    """Without the dots that lead the eye across a table."""
    return _LEADERS.sub(" ", text).strip()


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))
