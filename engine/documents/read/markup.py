"""Web pages, and Markdown by way of them. Nothing that a page refers to is fetched, and no script is run."""

import re
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tallyroom.engine.documents.content import Content, FoundTable
from tallyroom.engine.documents.document import BlockKind
from tallyroom.engine.documents.read.blocks import HAN, RAISED, add_table, add_text, grid_of, tidy
from tallyroom.engine.documents.read.limits import MOST_NESTING

_UNSEEN = (
    "script, style, noscript, template, svg, iframe, object, select, button, nav, dialog, rt, rp, [hidden], "
    "header ul, [role=menu], [class*=dropdown], "
    "[aria-hidden=true], [role=navigation], [role=search], [role=banner], [role=contentinfo], body > footer, "
    '[style*="display:none" i], [style*="display: none" i], .noprint, .mw-editsection, .headerlink, sup.reference'
)
_DATED = (
    'meta[property="article:published_time"], meta[name="date" i], meta[name="dc.date" i], '
    'meta[name="citation_publication_date"], meta[name="citation_date"], meta[itemprop="datePublished"]'
)
_KINDS: dict[str, BlockKind] = {"li": "item", "dt": "item", "dd": "item", "figcaption": "caption", "caption": "caption"}
_PARAGRAPHS = frozenset(
    re.split(
        " ",
        "p div section article main header footer aside blockquote address center figure ul ol dl form fieldset "
        "details summary hr table thead tbody tfoot tr td th body",
    )
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_CONTAINER = re.compile(r"<(/?)(?:div|section|article|blockquote|ul|ol|table)\b", re.IGNORECASE)
_WRAPPED_HAN = re.compile(rf"(?<=[{HAN}])\n[ \t]*(?=[{HAN}])")


def read_html(text: str) -> Content:
    # The parser's time grows with the square of the depth. The margin is for tags that it would close by itself.
    if max(accumulate(-1 if closes else 1 for closes in _CONTAINER.findall(text)), default=0) > MOST_NESTING * 10:
        raise RecursionError
    page = LexborHTMLParser(text)
    content = Content("html")
    if title := page.css_first("head title"):
        content.title = title.text()
    if dated := page.css_first(_DATED):
        content.date = dated.attributes.get("content")
    _read_page(page, content)
    return content


def read_markdown(text: str) -> Content:
    from markdown_it import MarkdownIt

    content = Content("markdown")
    if front := _FRONT_MATTER.match(text):
        fields = {name.lower(): value for name, value in re.findall(r"(?m)^([\w-]+): *[\"']?(.*?)[\"']? *$", front[1])}
        content.title, content.date = fields.get("title", ""), fields.get("date")
        text = text[front.end() :]
        for name, value in fields.items():
            add_text(content, "note", f"{name}: {value}" * bool(value))
    # Past its limit the parser drops text without a word, so ours must be the one that is met first.
    parser = MarkdownIt("commonmark", {"maxNesting": MOST_NESTING + 10}).enable(["table", "strikethrough"])
    _read_page(LexborHTMLParser(parser.render(text)), content)
    return content


def _read_page(page: LexborHTMLParser, content: Content) -> None:
    # Innermost first, so that no node is touched after the one around it has gone.
    for node in reversed(page.css(_UNSEEN)):
        if node.tag not in ("html", "body"):
            node.decompose(recursive=False)
    if root := page.css_first("main, [role=main]") or page.body:
        walker = _Walker(content)
        walker.walk(root, 0)
        walker.flush()


class _Walker:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._pieces: list[str] = []
        self._kind: BlockKind = "paragraph"
        self._level = 0
        self._number = ""

    def flush(self) -> None:
        text = _WRAPPED_HAN.sub("", "".join(self._pieces))
        self._pieces.clear()
        if text.strip():
            add_text(self._content, self._kind, self._number + text, level=self._level)
            self._number = ""

    def walk(self, parent: LexborNode, depth: int) -> None:
        if depth > MOST_NESTING:
            raise RecursionError
        number = _whole(parent, "start") if parent.tag == "ol" else None
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                self._pieces.append(node.text_content or "")
            elif tag == "br":
                self._pieces.append(" ") if self._kind in ("heading", "caption") else self.flush()
            elif tag == "img":
                described = tidy(node.attributes.get("alt") or "")
                if len(described.split()) > 1 or not described.isascii():
                    add_text(self._content, "caption", described)
            elif tag == "sup":
                self._pieces.append(node.text().translate(RAISED) if "[" not in node.text() else node.text())
            elif tag == "pre":
                self.flush()
                add_text(self._content, "code", node.text())
            elif tag == "table" and self._take_table(node, depth):
                continue
            elif tag in _PARAGRAPHS or tag in _KINDS or tag in _HEADINGS:
                self.flush()
                outer = self._kind, self._level
                if tag in _HEADINGS:
                    self._kind, self._level = "heading", int(tag[1])
                elif tag in _KINDS:
                    self._kind, self._level = _KINDS[tag], 0
                if tag == "li" and number is not None:
                    self._number, number = f"{number}. ", number + 1
                self.walk(node, depth + 1)
                self.flush()
                self._kind, self._level = outer
            else:
                self.walk(node, depth + 1)

    def _take_table(self, table: LexborNode, depth: int) -> bool:
        """False for a table that only lays the page out."""
        if table.attributes.get("role") == "presentation" or len(table.css("table, h1, h2, h3")) > 1:
            return False
        cells = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in table.css("tr")]
        if sum(len(row) > 1 for row in cells) < 2:
            return False
        self.flush()
        if caption := table.css_first("caption"):
            add_text(self._content, "caption", _text_of(caption, depth))
        rows, merges = grid_of(
            [(_text_of(cell, depth), _whole(cell, "rowspan") or 1, _span(cell, cells)) for cell in row] for row in cells
        )
        add_table(self._content, FoundTable(rows, merges=merges))
        return True


def _text_of(node: LexborNode, depth: int) -> str:
    inside = Content("")
    walker = _Walker(inside)
    walker.walk(node, depth)
    walker.flush()
    return " ".join(block.text for block in inside.blocks if block.kind != "caption" or node.tag == "caption")


def _span(cell: LexborNode, rows: list[list[LexborNode]]) -> int:
    """Pages write colspan="100" or more for "all the way across"."""
    span = _whole(cell, "colspan") or 1
    return span if span < 50 else min(span, max(map(len, rows)))


def _whole(node: LexborNode, attribute: str) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else 1
