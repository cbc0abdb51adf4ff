"""A document as one HTML file that runs nothing and fetches nothing."""

from base64 import b64encode
from html import escape

from tallyroom.desktop.charts.images import png_of, svg_of
from tallyroom.desktop.charts.picture import Picture
from tallyroom.desktop.export.glyphs import FAMILY, font_for
from tallyroom.desktop.export.pages import Block, Pages, Table, Text
from tallyroom.desktop.look.theme import LIGHT

_WIDTH = 720
_MOST_VECTOR_POINTS = 1000
_TAGS = {"title": "h1", "heading": "h2", "subheading": "h3", "quote": "blockquote", "code": "pre"}
_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
_STYLE = f"""
body {{ margin: 0; background: {LIGHT.page}; color: {LIGHT.text};
  font: 15px/1.55 Inter, -apple-system, "Segoe UI", Roboto, Arial, "{FAMILY}", sans-serif; }}
main {{ max-width: {_WIDTH}px; margin: 32px auto; padding: 48px min(56px, 5vw); background: {LIGHT.card};
  border: 1px solid {LIGHT.line}; border-radius: 14px; overflow-wrap: anywhere; }}
h1, h2, h3 {{ margin: 0; line-height: 1.3; font-weight: 600; break-after: avoid; }}
h1 {{ font-size: 28px; }} h2 {{ font-size: 19px; margin-top: 40px; }} h3 {{ font-size: 16px; margin-top: 26px; }}
p {{ margin: 8px 0 0; }}
img {{ display: block; max-width: 100%; height: auto; margin-top: 18px; }}
.subtitle, .small, blockquote, pre {{ color: {LIGHT.muted}; font-size: 13px; }}
.subtitle::after {{ content: ""; display: block; width: 44px; margin: 14px 0 20px;
  border-top: 3px solid {LIGHT.accent}; }}
.warning {{ color: {LIGHT.warn_text}; font-size: 13px; }}
.source {{ color: {LIGHT.accent_text}; font-size: 13px; font-weight: 600; margin-top: 14px; }}
blockquote, pre {{ margin: 6px 0 0; padding-left: 12px; border-left: 3px solid {LIGHT.line}; white-space: pre-wrap; }}
.table {{ overflow-x: auto; margin-top: 16px; }}
table {{ width: 100%; border-collapse: collapse; font-size: 13px; overflow-wrap: normal; }}
th, td {{ padding: 5px 10px; text-align: left; vertical-align: top; border-bottom: 1px solid {LIGHT.line}; }}
th {{ background: {LIGHT.side}; font-weight: 600; }}
.number {{ text-align: right; font-variant-numeric: tabular-nums; }}
@media print {{ body {{ background: none; }} main {{ margin: 0; padding: 0; border: none; }} }}
"""


def html_of(pages: Pages) -> str:
    font = font_for(pages.characters)
    face = f'@font-face {{ font-family: "{FAMILY}"; src: url({_address("font/ttf", font)}); }}' if font else ""
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="{"zh-Hans" if pages.language == "zh" else "en"}">\n<head>',
            '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{escape(pages.title)}</title>\n<style>{_STYLE}{face}</style>\n</head>\n<body>\n<main>",
            *map(_element, pages.blocks),
            "</main>\n</body>\n</html>\n",
        ]
    )


def _element(block: Block) -> str:
    if isinstance(block, Text):
        tag = _TAGS.get(block.look, "p")
        return f'<{tag} class="{block.look}">{escape(block.text)}</{tag}>'
    return _table(block) if isinstance(block, Table) else _image(block)


def _image(picture: Picture) -> str:
    if len(picture.points.rows) > _MOST_VECTOR_POINTS:
        source = _address("image/png", png_of(picture, _WIDTH, 2))
    else:
        source = _address("image/svg+xml", svg_of(picture, _WIDTH, 2))
    return f'<img width="{_WIDTH + 4}" alt="{escape(picture.description)}" src="{source}">'


def _table(table: Table) -> str:
    def line(tag: str, cells: tuple[str, ...]) -> str:
        looks = (' class="number"' if numeric else "" for numeric in table.numeric)
        return (
            "<tr>"
            + "".join(f"<{tag}{look}>{escape(c)}</{tag}>" for c, look in zip(cells, looks, strict=True))
            + "</tr>"
        )

    body = "\n".join(line("td", row) for row in table.rows)
    head = line("th", table.headings)
    return f'<div class="table"><table>\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody></table></div>'


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
