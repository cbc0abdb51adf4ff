"""Word documents. The library opens the package; its XML is walked here, to reach text boxes and tracked changes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.opc.oxml import parse_xml

from tallyroom.engine.documents.content import Content, FoundTable
from tallyroom.engine.documents.read.blocks import RAISED, SENTENCE_END, add_table, add_text, grid_of, joined
from tallyroom.engine.documents.read.office import Element, add_chart, add_diagram, describe, picture_text

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "txbxContent", "rt"}
_SYMBOLS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HAN_DIGITS = "〇一二三四五六七八九"


def read_word(path: Path) -> Content:
    with path.open("rb") as file:
        document = docx.Document(file)
    content = Content("docx")
    describe(content, document.core_properties)
    parts = {
        rel.reltype.rpartition("/")[2]: rel.target_part for rel in document.part.rels.values() if not rel.is_external
    }
    roots = {name: parse_xml(parts[name].blob) for name in ("numbering", "footnotes", "endnotes") if name in parts}
    _Reader(content, document.part, document.styles.element, roots).read(document.element.body)
    return content


class _Reader:
    def __init__(self, content: Content, part: Any, styles: Element, roots: dict[str, Element]) -> None:
        self._content, self._part = content, part
        self._styles = {style.get(f"{_W}styleId"): style for style in styles.iterfind(f"{_W}style")}
        self._numbering = _Numbering(roots.get("numbering"))
        self._notes = {
            (f"{_local(note)}Reference", note.get(f"{_W}id")): note
            for name in ("footnotes", "endnotes")
            for note in roots.get(name, ())
        }

    def read(self, parent: Element) -> None:
        for node in _children(parent, ("p", "tbl")):
            self._paragraph(node) if _local(node) == "p" else self._table(node)

    def _paragraph(self, node: Element) -> None:
        chain = self._with_styles(node)
        names = [(_value(style, "name") or "").lower() for style in chain[1:]]
        if any(name.startswith("toc ") for name in names):
            return
        text = _text(node)
        number = self._numbering.label(_first(chain, "pPr/numPr/numId"), _first(chain, "pPr/numPr/ilvl") or "0")
        level = self._level(chain, names, text)
        if not text.strip():
            pass
        elif level:
            add_text(self._content, "heading", f"{number or ''} {text}", level=level)
        elif "caption" in names:
            add_text(self._content, "caption", text)
        elif number is not None or any(name.startswith(("list bullet", "list number")) for name in names):
            add_text(self._content, "item", f"{number or ''} {text}")
        else:
            for line in text.split("\n"):
                add_text(self._content, "paragraph", line)
        self._attachments(node)

    def _level(self, chain: list[Element], names: list[str], text: str) -> int:
        if "title" in names[:1]:
            return 1
        outline = _first(chain, "pPr/outlineLvl") or ""
        if named := re.fullmatch(r"heading (\d)", names[0] if names else ""):
            return int(named[1])
        if len(text) > 120:
            return 0
        if outline.isdecimal() and int(outline) < 9:
            return int(outline) + 1
        # Many people make a heading with the Bold button, or in capitals.
        runs = [run for run in chain[0].iter(f"{_W}r") if _text(run).strip()]
        bold = text.isupper() or all(_is_on(run, "rPr/b") for run in runs)
        return (3 if self._content.blocks else 1) * (bold and "caption" not in names and not SENTENCE_END.search(text))

    def _attachments(self, parent: Element) -> None:
        """Text boxes, charts, pictures' descriptions and footnotes follow the paragraph that they are anchored in."""
        for node in _children(
            parent, ("txbxContent", "chart", "relIds", "docPr", "footnoteReference", "endnoteReference")
        ):
            name = _local(node)
            if name == "txbxContent":
                self.read(node)
            elif name == "chart":
                add_chart(self._content, node, self._part, None)
            elif name == "relIds":
                add_diagram(self._content, node, self._part, None)
            elif name == "docPr":
                add_text(self._content, "caption", picture_text(node))
            elif (note := self._notes.pop((name, node.get(f"{_W}id")), None)) is not None:
                add_text(self._content, "note", joined(map(_text, note)))

    def _table(self, table: Element) -> None:
        cells = [list(_children(row, ("tc",))) for row in _children(table, ("tr",)) if not _is_on(row, "trPr/del")]
        if table.find(f".//{_W}tbl") is not None or sum(len(row) > 1 for row in cells) < 2:
            # It only lays the page out.
            for row in cells:
                for cell in row:
                    self.read(cell)
            return
        rows: list[list[tuple[str, int, int]]] = []
        above: dict[int, tuple[list[tuple[str, int, int]], int]] = {}
        for row in cells:
            skipped = int(_value(row[0].getparent(), "trPr/gridBefore") or 0) if row else 0
            rows.append([("", 1, skipped)] * bool(skipped))
            column = skipped
            for cell in row:
                across = int(_value(cell, "tcPr/gridSpan") or 1)
                if _is_on(cell, "tcPr/vMerge") and _value(cell, "tcPr/vMerge") != "restart" and column in above:
                    holder, place = above[column]
                    holder[place] = (holder[place][0], holder[place][1] + 1, holder[place][2])
                else:
                    above[column] = (rows[-1], len(rows[-1]))
                    rows[-1].append((joined(map(_text, _children(cell, ("p",)))), 1, across))
                column += across
        grid, merges = grid_of(rows)
        add_table(self._content, FoundTable(grid, merges=merges))
        self._attachments(table)

    def _with_styles(self, node: Element) -> list[Element]:
        chain, name = [node], _value(node, "pPr/pStyle")
        while name in self._styles and len(chain) < 20:
            chain.append(self._styles[name])
            name = _value(chain[-1], "basedOn")
        return chain


class _Numbering:
    """Word does not store "3.2" or "(b)" but counts them as it draws, and people refer to clauses by them."""

    def __init__(self, root: Element | None) -> None:
        def each(name: str) -> Iterator[Element]:
            return iter(()) if root is None else root.iterfind(_W + name)

        self._lists = {num.get(f"{_W}numId"): num for num in each("num")}
        self._levels = {
            (scheme.get(f"{_W}abstractNumId"), level.get(f"{_W}ilvl")): level
            for scheme in each("abstractNum")
            for level in scheme.iterfind(f"{_W}lvl")
        }
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)

    def label(self, list_id: str | None, depth: str) -> str | None:
        """Empty for a bullet, and None outside a list."""
        if list_id not in self._lists:
            return None
        scheme, here = _value(self._lists[list_id], "abstractNumId"), int(depth)
        if (level := self._levels.get((scheme, depth))) is None or _value(level, "numFmt") in ("bullet", "none"):
            return ""
        restarts = self._lists[list_id].find(f"{_W}lvlOverride/{_W}startOverride") is not None
        counts = self._counts[f"own {list_id}" if restarts else scheme]
        counts[here] = counts.get(here, int(_value(level, "start") or 1) - 1) + 1
        for deeper in [each for each in counts if each > here]:
            del counts[deeper]

        def written(match: re.Match[str]) -> str:
            outer = self._levels.get((scheme, str(int(match[1]) - 1)), level)
            count = counts.get(int(match[1]) - 1, int(_value(outer, "start") or 1))
            return _numeral(count, _value(outer, "numFmt") or "")

        return re.sub(r"%(\d)", written, _value(level, "lvlText") or "")


def _numeral(count: int, style: str) -> str:
    tens, ones = divmod(count, 10)
    if style.endswith("Letter") and 0 < count <= 26:
        text = chr(96 + count)
    elif style.endswith("Roman") and 0 < count < 40:
        text = "x" * tens + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[ones]
    elif style.startswith(("chinese", "japanese", "taiwanese")) and 0 < count < 100:
        text = _HAN_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _HAN_DIGITS[ones] * (ones > 0)
    else:
        text = str(count)
    return text.upper() if style.startswith("upper") else text


def _local(node: Element) -> str:
    return node.tag.rpartition("}")[2] if isinstance(node.tag, str) else ""


def _children(parent: Element, names: tuple[str, ...]) -> Iterator[Element]:
    """The outermost elements with these names, inside whatever content controls and insertions wrap them."""
    for node in parent:
        if (name := _local(node)) in names:
            yield node
        elif name not in _SKIPPED and len(node):
            yield from _children(node, names)


def _text(parent: Element) -> str:
    """As it reads with the tracked changes accepted."""
    pieces = []
    for node in _children(parent, ("t", *_SYMBOLS)):
        if not _is_on(node.getparent(), "rPr/vanish"):
            text = _SYMBOLS.get(_local(node), node.text or "")
            raised = _value(node.getparent(), "rPr/vertAlign") == "superscript"
            pieces.append(text.translate(RAISED) if raised else text)
    return "".join(pieces)


def _find(node: Element, path: str) -> Element | None:
    return node.find(_W + path.replace("/", f"/{_W}"))


def _value(node: Element, path: str) -> str | None:
    found = _find(node, path)
    return None if found is None else str(found.get(f"{_W}val", ""))


def _is_on(node: Element, path: str) -> bool:
    return _value(node, path) not in (None, "0", "false")


def _first(chain: list[Element], path: str) -> str | None:
    return next((value for node in chain if (value := _value(node, path)) is not None), None)
