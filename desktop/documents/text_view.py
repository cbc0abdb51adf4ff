"""A document's stored text, with a passage marked in it. It is inserted as text, so none of it is taken for markup."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from tallyroom.desktop.look.theme import font, theme
from tallyroom.desktop.look.widgets import qt_length
from tallyroom.engine.documents.document import Block
from tallyroom.engine.documents.showing import Shown

_LONGEST_BLOCK = 20_000


class TextView(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName(self.tr("Text of the document"))
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.setFrameShape(QTextEdit.Shape.NoFrame)
        self.setPlaceholderText(self.tr("This page has no text."))

    def show_part(self, shown: Shown, part: int, zoom: float) -> None:
        self.clear()
        self.document().setDocumentMargin(28)
        cursor, colours = QTextCursor(self.document()), theme().colours
        cursor.beginEditBlock()
        marks: list[tuple[bool, int, int]] = []
        for index in shown.parts[part]:
            block, stretches = shown.blocks[index], [each for each in shown.stretches if each.block == index]
            if cursor.position():
                cursor.insertBlock()
            cursor.setBlockFormat(_spacing(block))
            # Laying out one enormous paragraph would hold up the window.
            skipped = max(stretches[0].start - _LONGEST_BLOCK // 2, 0) if stretches else 0
            text = block.text[skipped : skipped + _LONGEST_BLOCK]
            for stretch in stretches:
                start, end = (cursor.position() + qt_length(text[: place - skipped]) for place in stretch[1:3])
                marks.append((stretch.strong, start, end))
            cursor.insertText(text + "…" * (len(block.text) > skipped + len(text)), _lettering(block, zoom))
        for strong, start, end in sorted(marks):
            ink, colour = QTextCharFormat(), QColor(colours.marked)
            colour.setAlphaF(1 if strong else 0.35)
            ink.setBackground(colour)
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(ink)
        cursor.endEditBlock()
        cursor.setPosition(min((start for strong, start, _ in marks if strong), default=0))
        self.setTextCursor(cursor)
        # The scroll bar has its range only once the text is laid out.
        self.document().size()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().top() - self.height() // 3)


def _spacing(block: Block) -> QTextBlockFormat:
    spacing = QTextBlockFormat()
    spacing.setLineHeight(125, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    spacing.setTopMargin(14 if block.kind == "heading" else 0)
    spacing.setBottomMargin(5 if block.kind in ("item", "row", "code") else 10)
    spacing.setLeftMargin(18 if block.kind in ("item", "row", "code") else 0)
    return spacing


def _lettering(block: Block, zoom: float) -> QTextCharFormat:
    size = {1: 22, 2: 18}.get(block.level, 15) if block.kind == "heading" else 15 if block.kind == "paragraph" else 14
    letters = font(round(size * zoom))
    if block.kind == "heading":
        letters.setWeight(QFont.Weight.DemiBold)
    elif block.kind == "code":
        letters.setFamilies(
            [QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family(), *letters.families()]
        )
    lettering = QTextCharFormat()
    lettering.setFont(letters)
    if block.kind in ("caption", "note"):
        lettering.setForeground(QColor(theme().colours.muted))
    return lettering
