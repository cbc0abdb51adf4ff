"""SQL and Python, highlighted, to read or to edit."""

import keyword
import re

from PySide6.QtGui import QColor, QFontDatabase, QSyntaxHighlighter, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from tallyroom.desktop.look.theme import FAMILIES, theme
from tallyroom.desktop.look.widgets import qt_length

_KEYWORDS = (
    "select|distinct|from|where|group|order|by|having|qualify|limit|offset|join|left|right|inner|full|cross|on|using|"
    "as|and|or|not|in|is|null|like|ilike|between|case|when|then|else|end|with|union|intersect|except|all|asc|desc|"
    "nulls|first|last|over|partition|exists|filter|interval"
)
_TOKENS = re.compile(rf"""("[^"]*")|(?P<value>'[^']*'|\b\d+(?:\.\d+)?\b)|(?P<keyword>\b(?:{_KEYWORDS})\b)""", re.I)
_PYTHON = re.compile(
    rf"""(#.*)|(?P<value>'[^']*'|"[^"]*"|\b\d+(?:\.\d+)?\b)|(?P<keyword>\b(?:{"|".join(keyword.kwlist)})\b)"""
)


class _Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, tokens: re.Pattern[str]) -> None:
        super().__init__(document)
        self._tokens = tokens

    def highlightBlock(self, text: str) -> None:
        colours = theme().colours
        for token in self._tokens.finditer(text):
            if token.lastgroup:
                colour = colours.accent_text if token.lastgroup == "keyword" else colours.warn_text
                self.setFormat(qt_length(text[: token.start()]), qt_length(token[0]), QColor(colour))


class SqlBox(QPlainTextEdit):
    def __init__(self, sql: str = "", tokens: re.Pattern[str] = _TOKENS) -> None:
        super().__init__()
        self.setProperty("look", "code")
        self.setAccessibleName(self.tr("SQL"))
        self.setTabChangesFocus(True)
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        fixed.setFamilies(["Menlo", "Consolas", "DejaVu Sans Mono", fixed.family(), FAMILIES[-1]])
        fixed.setPixelSize(13)
        self.setFont(fixed)
        self._highlighter = _Highlighter(self.document(), tokens)
        theme().changed.connect(self._highlighter.rehighlight)
        self.setPlainText(sql)
        lines = sum(1 + len(line) // 75 for line in sql.splitlines())
        self.setFixedHeight(min(max(lines, 3), 14) * self.fontMetrics().lineSpacing() + 30)


class PythonBox(SqlBox):
    def __init__(self, code: str) -> None:
        super().__init__(code, _PYTHON)
        self.setReadOnly(True)
        self.setAccessibleName(self.tr("Code"))
