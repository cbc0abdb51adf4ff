"""What Word and PowerPoint files have in common: properties, charts, diagrams and pictures' descriptions."""

import re
from datetime import date, timedelta
from typing import Any

from lxml import etree

from tallyroom.engine.documents.content import Content, FoundTable
from tallyroom.engine.documents.read.blocks import add_table, add_text

Element = Any
_R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_PARSER = etree.XMLParser(resolve_entities=False)
_GENERATED = re.compile(
    r"automatically generated|AI-generated|自动生成|AI 生成|\.\w{3,4}$|^(https?|cid):", re.IGNORECASE
)
_TEMPLATE_DATES = {date(2013, 12, 23), date(2013, 1, 27), date(2006, 8, 16)}
"""What files say that a program made from the usual blank templates."""


def describe(content: Content, properties: Any) -> None:
    content.title = properties.title or ""
    if (created := properties.created) and created.date() not in _TEMPLATE_DATES:
        content.date = created.date().isoformat()


def picture_text(properties: Element) -> str:
    """The description that a person wrote, not a file name or Office's own guess."""
    text = str(properties.get("descr") or "")
    return "" if _GENERATED.search(text) else text


def add_diagram(content: Content, reference: Element, part: Any, page: int | None) -> None:
    for paragraph in _related(part, reference.get(f"{_R}dm")).iterfind(".//{*}p"):
        add_text(content, "item", _words(paragraph), page)


def add_chart(content: Content, reference: Element, part: Any, page: int | None) -> None:
    """A chart's title is a caption, and its figures are a table."""
    chart = _related(part, reference.get(f"{_R}id"))
    add_text(content, "caption", " ".join(map(_words, chart.iterfind("{*}chart/{*}title"))), page)
    series = [each for each in chart.iterfind(".//{*}ser") if each.find("{*}cat") is not None]
    if not series:
        return
    labels = _points(series[0], "cat")
    if re.search("y|d", series[0].findtext("{*}cat//{*}formatCode") or "") and all(map(str.isdecimal, labels.values())):
        labels = {index: str(date(1899, 12, 30) + timedelta(int(day))) for index, day in labels.items()}
    names = [each.findtext("{*}tx//{*}v") or "value" for each in series]
    values = [_points(each, "val") for each in series]
    rows = [[label, *(_figure(each.get(index, "")) for each in values)] for index, label in labels.items()]
    add_table(content, FoundTable([["category", *names], *rows], page))


def _related(part: Any, reference: str | None) -> Element:
    if reference not in part.rels or part.rels[reference].is_external:
        return etree.Element("missing")
    return etree.fromstring(part.rels[reference].target_part.blob, _PARSER)


def _words(parent: Element) -> str:
    return "".join(node.text or "" for node in parent.iterfind(".//{*}t"))


def _points(series: Element, name: str) -> dict[str, str]:
    points: dict[str, str] = {}
    for point in series.iterfind(f"{{*}}{name}//{{*}}pt"):
        points.setdefault(point.get("idx"), point.findtext("{*}v") or "")
    return points


def _figure(text: str) -> str:
    try:
        return f"{float(text):.15g}"
    except ValueError:
        return text
