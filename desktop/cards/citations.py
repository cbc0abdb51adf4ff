"""The passages behind an answer, with the words that it rests on marked."""

from functools import partial

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QSizePolicy, QWidget

from tallyroom.desktop.look.parts import Glyph
from tallyroom.desktop.look.theme import font, theme
from tallyroom.desktop.look.widgets import (
    STRETCH,
    OneLine,
    Option,
    button,
    column,
    discard,
    label,
    panel,
    qt_length,
    row,
)
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Citation

SHOWN_AT_FIRST = 2
EXCERPT, LEAD_IN = 340, 90
LINE_HEIGHT = 20


def excerpt(citation: Citation) -> tuple[str, list[range]]:
    """The part of the passage around its first mark, on one line, and where the marks are in it."""
    text = " ".join(citation.quote.split())
    marks = [" ".join(each.split()) for each in citation.marked]
    spans = [range(at, at + len(each)) for each in marks if each and (at := text.find(each)) >= 0]
    first = spans[0] if spans else range(0)
    start = max(0, min(first.start - LEAD_IN, len(text) - EXCERPT))
    if start and 0 <= (space := text.find(" ", start, first.start)) < start + 20:
        start = space + 1
    end = max(start + EXCERPT, min(first.stop, start + 3 * EXCERPT))
    if (space := text.rfind(" ", max(first.stop, end - 20), end)) >= 0 and end < len(text):
        end = space
    shift = bool(start) - start
    kept = [
        range(max(s.start, start) + shift, min(s.stop, end) + shift) for s in spans if s.start < end and s.stop > start
    ]
    return "…" * bool(start) + text[start:end] + "…" * (end < len(text)), kept


class Passage(QWidget):
    """Marks are ranges over plain text, so a document's own markup is never interpreted."""

    def __init__(self, citation: Citation) -> None:
        super().__init__()
        self.text, self._marks = excerpt(citation)
        self._layout = QTextLayout(self.text, font(13))
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(wrapping)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName(self.text)

    def sizeHint(self) -> QSize:
        return QSize(600, LINE_HEIGHT)

    def heightForWidth(self, width: int) -> int:
        self._layout.beginLayout()
        height = 0
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(max(width, 80))
            line.setPosition(QPointF(0, height + 15 - line.ascent()))
            height += LINE_HEIGHT
        self._layout.endLayout()
        return height

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, formats = theme().colours, []
        for mark in self._marks:
            marked = QTextLayout.FormatRange()
            start, end = (qt_length(self.text[:at]) for at in (mark.start, mark.stop))
            marked.start, marked.length = start, end - start
            style = marked.format
            style.setBackground(QColor(colours.marked))
            style.setForeground(QColor(colours.text))
            marked.format = style
            formats.append(marked)
        self._layout.setFormats(formats)
        self.heightForWidth(self.width())
        with QPainter(self) as painter:
            painter.setPen(QColor(colours.muted))
            self._layout.draw(painter, QPointF())


class Citations(QWidget):
    def __init__(self, session: Session, citations: tuple[Citation, ...]) -> None:
        super().__init__()
        self._session, self._rest = session, citations[SHOWN_AT_FIRST:]
        self._layout = column(*map(self._tile, citations[:SHOWN_AT_FIRST]), gap=6)
        self.setLayout(self._layout)
        if self._rest:
            self._more = button(self.tr("Show all {} passages").format(len(citations)), self._show_rest, "link")
            self._layout.addLayout(row(self._more, STRETCH))

    def _show_rest(self) -> None:
        self.setFocus()
        discard(self._more)
        for citation in self._rest:
            self._layout.addWidget(self._tile(citation))

    def _tile(self, citation: Citation) -> QWidget:
        place = self.tr("page {}").format(citation.page) if citation.page else ""
        name = " · ".join(filter(None, (citation.source, place)))
        title = OneLine(name, "caption")
        title.ensurePolished()
        title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        title.setFixedWidth(min(380, title.fontMetrics().horizontalAdvance(name) + 6))
        section = OneLine(citation.heading.rpartition(" › ")[2], "small", keep_end=False)
        heading = row(Glyph("document" if citation.origin else "globe", 16, "good"), title, section, gap=6, grow=2)
        content = column(heading, gap=4, margins=(12, 10, 12, 10))
        if citation.quote:
            content.addWidget(Passage(citation))
        if not citation.origin:
            return panel(content, "inset")
        heading.addWidget(label(self.tr("Open"), "good", wrap=False))
        return Option(self.tr("Open {}").format(name), content, partial(self._open, citation), "tile")

    def _open(self, citation: Citation) -> None:
        from tallyroom.desktop.documents.viewer import show_citation

        show_citation(self._session, citation, self.window())
