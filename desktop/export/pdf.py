"""A document as A4 pages. Charts are drawn as vectors, and Qt embeds the glyphs that are used."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from tallyroom.desktop.charts.ink import LEFT, RIGHT, Ink, Type
from tallyroom.desktop.charts.picture import Picture
from tallyroom.desktop.export.pages import Look, Pages, Table, Text
from tallyroom.desktop.look.theme import LIGHT

# In pixels, 96 to the inch.
_LEFT, _TOP, _WIDTH, _HEIGHT = 72, 64, 650, 975
_CELL, _CELL_HEADING, _PADDING = Type(11), Type(11, bold=True), 8
_LOOKS: dict[Look, tuple[Type, str, int]] = {
    "title": (Type(26, bold=True), LIGHT.text, 0),
    "subtitle": (Type(12), LIGHT.muted, 4),
    "heading": (Type(17, bold=True), LIGHT.text, 30),
    "subheading": (Type(14, bold=True), LIGHT.text, 20),
    "lead": (Type(13), LIGHT.text, 7),
    "warning": (Type(11), LIGHT.warn_text, 6),
    "small": (Type(11), LIGHT.muted, 8),
    "source": (Type(11, bold=True), LIGHT.accent_text, 12),
    "quote": (Type(12), LIGHT.muted, 4),
    "code": (Type(11), LIGHT.muted, 8),
}
"""Each look's type, its colour and the space above it."""


@dataclass(frozen=True)
class _Strip:
    """Something that a page never breaks inside. It paints itself with its top at zero."""

    height: float
    paint: Callable[[Ink], object]
    above: float = 0
    keeps_with_next: bool = False
    repeated: "_Strip | None" = None
    """A table's headings, for when this row starts a page."""


def pdf_of(pages: Pages) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    writer.setTitle(pages.title)
    writer.setCreator("Tallyroom")
    laid = _paginated(list(_strips(pages)))
    with QPainter(writer) as painter:
        ink = Ink(painter, LIGHT)
        for number, page in enumerate(laid, 1):
            if number > 1:
                writer.newPage()
            for top, strip in page:
                painter.save()
                painter.translate(_LEFT, _TOP + top)
                strip.paint(ink)
                painter.restore()
            foot, small = _TOP + _HEIGHT + 38, Type(10)
            ink.text(_LEFT, foot, small.shortened(pages.title, _WIDTH - 80), small)
            ink.text(_LEFT + _WIDTH, foot, f"{number} / {len(laid)}", small, align=RIGHT)
    return bytes(buffer.data().data())


def _paginated(strips: list[_Strip]) -> list[list[tuple[float, _Strip]]]:
    pages: list[list[tuple[float, _Strip]]] = [[]]
    y = 0.0
    for number, strip in enumerate(strips):
        needed = 0.0
        for bound in strips[number : number + 60]:
            needed += bound.above + bound.height
            if not bound.keeps_with_next:
                break
        # What is too long to keep together without leaving most of a page empty is let part.
        needed = needed if needed < _HEIGHT * 0.65 else strip.above + strip.height
        if pages[-1] and y + needed > _HEIGHT:
            pages.append([(0, strip.repeated)] if strip.repeated else [])
            y = strip.repeated.height if strip.repeated else -strip.above
        pages[-1].append((y + strip.above, strip))
        y += strip.above + strip.height
    return pages


def _strips(pages: Pages) -> Iterator[_Strip]:
    for number, block in enumerate(pages.blocks):
        if isinstance(block, Text):
            yield from _text(block, introduces=pages.introduces(number))
        elif isinstance(block, Table):
            yield from _table(block)
        else:
            height = block.height(_WIDTH)
            scale = min(1, (_HEIGHT - 120) / height)
            paint = partial(_chart, block, QSizeF(_WIDTH, height), scale)
            yield _Strip(height * scale, paint, 16, pages.introduces(number))


def _chart(picture: Picture, size: QSizeF, scale: float, ink: Ink) -> None:
    ink.painter.scale(scale, scale)
    picture.paint(ink, size)


def _text(block: Text, *, introduces: bool) -> Iterator[_Strip]:
    kind, colour, above = _LOOKS[block.look]
    indent, height = 14 * (block.look in ("quote", "code")), round(kind.pixels * (1.3 if kind.bold else 1.5))
    lines = [line for part in block.text.expandtabs(4).split("\n") for line in kind.wrapped(part, _WIDTH - indent)]

    def paint(line: str, ink: Ink) -> None:
        if indent:
            ink.painter.fillRect(QRectF(0, 0, 3, height + 0.4), LIGHT.line)
        ink.text(indent, height / 2, line, kind, colour)

    for number, line in enumerate(lines):
        keeps = kind.bold or introduces or (len(lines) > 1 and number in (0, len(lines) - 2))
        yield _Strip(height, partial(paint, line), 0 if number else above, keeps)
    if block.look == "subtitle":
        yield _Strip(10, lambda ink: ink.painter.fillRect(QRectF(0, 0, 44, 3), LIGHT.accent), 12)


def _table(table: Table) -> Iterator[_Strip]:
    widths = _widths(table)

    def strip(cells: tuple[str, ...], repeated: _Strip | None, keeps: bool) -> _Strip:
        kind = _CELL if repeated else _CELL_HEADING
        wrapped = [kind.wrapped(cell, width - 2 * _PADDING + 1, 6) for cell, width in zip(cells, widths, strict=True)]
        height = max(map(len, wrapped)) * kind.line + 8

        def paint(ink: Ink) -> None:
            if not repeated:
                ink.painter.fillRect(QRectF(0, 0, _WIDTH, height), LIGHT.side)
            ink.painter.fillRect(QRectF(0, height - 0.6, _WIDTH, 0.6), LIGHT.line)
            x = 0.0
            for lines, width, numeric in zip(wrapped, widths, table.numeric, strict=True):
                at, align = (x + width - _PADDING, RIGHT) if numeric else (x + _PADDING, LEFT)
                ink.lines(at, 4, lines, kind, LIGHT.text, align)
                x += width

        return _Strip(height, paint, 0 if repeated else 14, keeps, repeated)

    yield (headings := strip(table.headings, None, True))
    for number, row in enumerate(table.rows):
        yield strip(row, headings, table.binds(number))


def _widths(table: Table) -> list[float]:
    """Narrow columns get all that they need, and wide ones share the rest."""
    columns = zip(table.headings, zip(*table.rows, strict=True), strict=True)
    needs = [max(_CELL_HEADING.width(name), *map(_CELL.width, cells)) + 2 * _PADDING for name, cells in columns]
    widths, left = needs.copy(), float(_WIDTH)
    for done, index in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[index] = min(needs[index], left / (len(needs) - done))
        left -= widths[index]
    return [width + left / len(widths) for width in widths]
