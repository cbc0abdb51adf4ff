"""A small font of just the Chinese characters that a document uses, to travel inside it."""

from collections.abc import Iterable
from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from tallyroom.desktop.look.theme import ASSETS

FAMILY = "Tallyroom Chinese"
_FIRST_CJK = 0x2E80


def font_for(characters: Iterable[str]) -> bytes | None:
    """None if there are no such characters. The outlines are converted to TrueType, the only kind that Word embeds."""
    codes = sorted(code for code in map(ord, characters) if code >= _FIRST_CJK)
    if not codes:
        return None
    with TTFont(ASSETS / "fonts" / "NotoSansCJKsc-Regular.otf", lazy=True) as source:
        known, outlines = source.getBestCmap(), source.getGlyphSet()
        names = {code: known[code] for code in (*codes, *map(ord, " “”‘’…—·")) if code in known}
        glyphs, metrics = {}, {}
        for name in dict.fromkeys((".notdef", *names.values())):
            pen = TTGlyphPen(None)
            outlines[name].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
            glyphs[name], metrics[name] = pen.glyph(), source["hmtx"][name]
        builder = FontBuilder(source["head"].unitsPerEm, isTTF=True)
        credit = {"copyright": source["name"].getDebugName(0), "licenseDescription": source["name"].getDebugName(13)}
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=950, descent=-250)
    naming = {"familyName": FAMILY, "fullName": FAMILY, "uniqueFontIdentifier": FAMILY, "psName": "TallyroomChinese"}
    builder.setupNameTable({**naming, "styleName": "Regular", "version": "Version 1.0", **credit})
    # Word uses a font for Chinese only if it claims the code page, which is bit 18.
    builder.setupOS2(
        fsType=0, usWinAscent=950, usWinDescent=250, sTypoAscender=880, sTypoDescender=-120, ulCodePageRange1=1 << 18
    )
    builder.setupPost()
    builder.save(file := BytesIO())
    return file.getvalue()
