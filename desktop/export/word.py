"""A document as DOCX, in named styles so that it can be restyled at once."""

from datetime import UTC, datetime
from io import BytesIO
from typing import Any
from uuid import uuid4

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

from tallyroom.desktop.charts.images import png_of
from tallyroom.desktop.charts.picture import Picture
from tallyroom.desktop.export.glyphs import FAMILY, font_for
from tallyroom.desktop.export.pages import Look, Pages, Table, Text
from tallyroom.desktop.look.theme import LIGHT

_PIXELS, _WIDTH_MM, _TALLEST_MM = 650, 170, 230
_STYLES: dict[Look, tuple[str, float, bool, str, int]] = {
    "title": ("Title", 22, True, LIGHT.text, 0),
    "subtitle": ("Subtitle", 10, False, LIGHT.muted, 0),
    "heading": ("Heading 1", 14, True, LIGHT.text, 20),
    "subheading": ("Heading 2", 12, True, LIGHT.text, 14),
    "lead": ("Body Text", 11, False, LIGHT.text, 3),
    "warning": ("Warning", 9.5, False, LIGHT.warn_text, 2),
    "small": ("Reading", 9, False, LIGHT.muted, 6),
    "source": ("Source", 9, True, LIGHT.accent_text, 8),
    "quote": ("Quote", 9.5, False, LIGHT.muted, 0),
    "code": ("Code", 9, False, LIGHT.muted, 4),
}
"""Each look's style: its name, size, boldness, colour and the space above it."""
_OBFUSCATED_FONT = "application/vnd.openxmlformats-officedocument.obfuscatedFont"


def docx_of(pages: Pages) -> bytes:
    document: Any = Document()
    section, about = document.sections[0], document.core_properties
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(20)
    about.title, about.author, about.comments = pages.title[:255], "Tallyroom", ""
    about.created = about.modified = datetime.now(UTC)
    for look, style in _STYLES.items():
        made = _style(document, *style)
        made.paragraph_format.left_indent = Mm(4 * (look in ("quote", "code")))
    _style(document, "Cell", 9, False, LIGHT.text, 2).paragraph_format.space_after = Pt(2)
    _style(document, "Chart", 9, False, LIGHT.text, 8).paragraph_format.space_after = Pt(8)
    document.styles["Subtitle"].paragraph_format.space_after = Pt(14)
    document.styles["Code"].font.name = "Consolas"
    for number, block in enumerate(pages.blocks):
        if isinstance(block, Text):
            paragraph = document.add_paragraph(block.text, _STYLES[block.look][0])
            paragraph.paragraph_format.keep_with_next = pages.introduces(number) or None
        elif isinstance(block, Table):
            _add_table(document, block)
        else:
            _add_chart(document, block).paragraph_format.keep_with_next = pages.introduces(number) or None
    if font := font_for(pages.characters):
        _embed(document, font)
    document.save(file := BytesIO())
    return file.getvalue()


def _style(document: Any, name: str, size: float, bold: bool, colour: str, above: int) -> Any:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    # The template's theme fonts would win over those that are named.
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:numPr"):
        inherited.getparent().remove(inherited)
    style.font.name, style.font.size, style.font.bold = "Calibri", Pt(size), bold
    style.font.color.rgb = RGBColor.from_string(colour[1:].upper())
    style.element.rPr.rFonts.set(qn("w:eastAsia"), FAMILY)
    spacing = style.paragraph_format
    spacing.space_before, spacing.space_after, spacing.line_spacing, spacing.keep_with_next = (
        Pt(above),
        Pt(3),
        1.1,
        bold,
    )
    return style


def _add_chart(document: Any, picture: Picture) -> Any:
    width = min(_WIDTH_MM, _TALLEST_MM * _PIXELS / picture.height(_PIXELS))
    paragraph = document.add_paragraph(style="Chart")
    shape = paragraph.add_run().add_picture(BytesIO(png_of(picture, _PIXELS, 2)), width=Mm(width))
    shape._inline.docPr.set("descr", picture.description)  # what a screen reader says
    for side in ("distL", "distR"):  # LibreOffice would indent it
        shape._inline.set(side, "0")
    return paragraph


def _add_table(document: Any, table: Table) -> None:
    made = document.add_table(0, len(table.headings))
    rules = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="{LIGHT.line[1:]}"/>' for side in ("bottom", "insideH"))
    made._tbl.tblPr.find(qn("w:tblW")).addnext(parse_xml(f"<w:tblBorders {nsdecls('w')}>{rules}</w:tblBorders>"))
    # A heading may wrap, so only its longest word needs room.
    words = (max(heading.split(), key=len, default="") for heading in table.headings)
    columns = zip(words, *table.rows, strict=True)
    shares = [min(max(len(cell.encode("gbk", "replace")) for cell in cells), 40) + 6 for cells in columns]
    for column, share in zip(made.columns, shares, strict=True):
        column.width = Mm(_WIDTH_MM * share / sum(shares))
    style = document.styles["Cell"].style_id
    for number, texts in enumerate((table.headings, *table.rows)):
        row = made.add_row()
        row._tr.get_or_add_trPr().append(parse_xml(f"<w:{'cantSplit' if number else 'tblHeader'} {nsdecls('w')}/>"))
        for cell, text, numeric in zip(row.cells, texts, table.numeric, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style  # by name it would be looked up again for every cell
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if numeric else None
            paragraph.add_run(text).bold = not number or None
            paragraph.paragraph_format.keep_with_next = not number or table.binds(number - 1) or None
            if not number:
                shade = f'<w:shd {nsdecls("w")} w:val="clear" w:color="auto" w:fill="{LIGHT.side[1:]}"/>'
                cell._tc.get_or_add_tcPr().append(parse_xml(shade))


def _embed(document: Any, font: bytes) -> None:
    """The format has a font's first 32 bytes scrambled with a key, which is stored beside it."""
    key = uuid4()
    scrambled = bytes(byte ^ mask for byte, mask in zip(font[:32], key.bytes[::-1] * 2, strict=True)) + font[32:]
    fonts = document.part.part_related_by(RELATIONSHIP_TYPE.FONT_TABLE)
    part = Part(PackURI("/word/fonts/chinese.odttf"), _OBFUSCATED_FONT, scrambled, fonts.package)
    link = fonts.relate_to(part, RELATIONSHIP_TYPE.FONT)
    entry = (
        f'<w:font {nsdecls("r")} w:name="{FAMILY}"><w:altName w:val="Microsoft YaHei"/><w:charset w:val="86"/>'
        f'<w:family w:val="swiss"/><w:pitch w:val="variable"/>'
        f'<w:embedRegular r:id="{link}" w:subsetted="1" w:fontKey="{{{str(key).upper()}}}"/></w:font>'
    )
    fonts._blob = fonts.blob.replace(b"</w:fonts>", f"{entry}</w:fonts>".encode())
    settings = document.settings.element
    for name in ("saveSubsetFonts", "embedTrueTypeFonts"):
        settings.find(qn("w:zoom")).addnext(parse_xml(f"<w:{name} {nsdecls('w')}/>"))
