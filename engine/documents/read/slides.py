"""PowerPoint presentations. A slide is a page."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from tallyroom.engine.documents.content import Content, FoundTable
from tallyroom.engine.documents.read.blocks import add_table, add_text, grid_of, joined
from tallyroom.engine.documents.read.limits import OnPage, check_pages
from tallyroom.engine.documents.read.office import add_chart, add_diagram, describe, picture_text

_TRIMMINGS = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.HEADER)
_HALF_AN_INCH = 457_200


def read_slides(path: Path, on_page: OnPage) -> Content:
    with path.open("rb") as file:
        presentation = pptx.Presentation(file)
    pages = len(presentation.slides)
    check_pages(pages)
    content = Content("pptx", pages=pages)
    describe(content, presentation.core_properties)
    for page, slide in enumerate(presentation.slides, 1):
        on_page(page, pages)
        title = slide.shapes.title
        if title is not None and title.has_text_frame:
            lines = title.text_frame.text.strip().splitlines()
            # Some people type the whole slide into its title.
            count = len(lines) if sum(map(len, lines)) < 200 else 1
            add_text(content, "heading", joined(lines[:count]), page, 1 if page == 1 else 2)
            for line in lines[count:]:
                add_text(content, "item", line, page)
        for shape in _in_reading_order(slide.shapes):
            if shape != title and not (shape.is_placeholder and shape.placeholder_format.type in _TRIMMINGS):
                _add_shape(content, shape, page)
        if slide.has_notes_slide and slide.notes_slide.notes_text_frame is not None:
            for paragraph in slide.notes_slide.notes_text_frame.paragraphs:
                add_text(content, "note", paragraph.text, page)
    return content


def _in_reading_order(shapes: Iterable[Any]) -> Iterator[Any]:
    """The file has them from back to front."""
    for shape in sorted(shapes, key=lambda each: ((each.top or 0) // _HALF_AN_INCH, each.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _in_reading_order(shape.shapes)
        else:
            yield shape


def _add_shape(content: Content, shape: Any, page: int) -> None:
    if shape.has_text_frame:
        lines = [joined(each.text.splitlines()) for each in shape.text_frame.paragraphs if each.text.strip()]
        # A small box is one label, however its lines were broken.
        if not shape.is_placeholder and sum(map(len, lines)) < 120:
            lines = [joined(lines)]
        for line in lines:
            add_text(content, "item" if len(lines) > 1 else "paragraph", line, page)
    elif getattr(shape, "has_table", False):
        rows, merges = grid_of(
            [
                (joined(cell.text.splitlines()), cell.span_height, cell.span_width)
                for cell in row.cells
                if not cell.is_spanned
            ]
            for row in shape.table.rows
        )
        add_table(content, FoundTable(rows, page, merges=merges))
    else:
        for properties in shape.element.iterfind("*/{*}cNvPr"):
            add_text(content, "caption", picture_text(properties), page)
        for chart in shape.element.iterfind(".//{*}graphicData/{*}chart"):
            add_chart(content, chart, shape.part, page)
        for diagram in shape.element.iterfind(".//{*}relIds"):
            add_diagram(content, diagram, shape.part, page)
