"""Chooses a question's route from cheap evidence, and asks the model only where that is close."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from tallyroom.engine.answer import Route
from tallyroom.engine.asking import Asking
from tallyroom.engine.charting.words import drawing_in
from tallyroom.engine.documents.document import Document
from tallyroom.engine.reports.building import asks_for_report
from tallyroom.engine.routing.across import KIND, is_across_documents
from tallyroom.engine.sql import follow_up, reuse
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.sql.link.words import QUERY_WORDS, is_content
from tallyroom.engine.tables.catalog import LIBRARY
from tallyroom.engine.tools.asker import ToolAsker
from tallyroom.models.interface import Message

if TYPE_CHECKING:
    from tallyroom.engine.holdings import Holdings

_CLOSE = 0.1
_SOME = 0.35
_WORTH_A_TRY = 0.5
_ANALYSES: frozenset[Route] = frozenset(("report", "statistics", "chart"))
_COMPUTING = re.compile(
    r"\b(how many|total|sum|average|mean|count|number of|most|least|top \d+|list|per|each|by)\b"
    r"|\b(?!interest|forest|request|harvest|contest|protest|suggest)(?-i:[a-z]{3,}est)\b|^\w{3,}est\b"
    r"|多少|总|合计|平均|最|每|各|列出|排名|前[\d一二三五十]",
    re.IGNORECASE,
)
_COMPUTING_WORDS = QUERY_WORDS - {"tell", "give", "difference", "mean", "called", "want"}
_QUOTING = re.compile(
    r"\b(according to|says?|mention\w*|polic(y|ies)|handbook|manual|rules?|allowed|(can|may|must|should) (i|we))\b"
    r"|根据|规定|政策|制度|手册|提到",
    re.IGNORECASE,
)
_EXPLAINING = re.compile(
    rf"{_QUOTING.pattern}|\b(why|how (do|does|can|should|to|is|are)|said|states?|explain|describe|must|should"
    r"|(?<!in )(?<!of )(?<!for )(?-i:may)(?! \d)|can you|what happens|procedure|mean by)\b"
    r"|为什么|如何|怎[么样]|是否|能否|可以|应该|必须|流程|[要该]做什么|原则",
    re.IGNORECASE,
)
_OURS = re.compile(
    r"\b(our|we|my|data|table|sheet|file|rows?|columns?|company)\b|我们|我的|数据|表|公司", re.IGNORECASE
)
_A_TASK_FOR_THE_MODEL = re.compile(
    r"\b(joke|poem|haiku|riddle|limerick)s?\b|^\W*translate\b|笑话|首.{0,12}诗|^请?(帮我)?翻译", re.IGNORECASE
)
_CHOOSING = (
    "Decide where a question's answer is. Reply 'table' if it must be counted, added up or looked up in rows of "
    "records, or 'text' if it is written in a document."
)


class Router:
    def __init__(self, holdings: "Holdings", asking: Asking) -> None:
        self._holdings, self._asking = holdings, asking
        self._has_tables = any(table.source != LIBRARY for table in asking.catalog.tables)

    @cached_property
    def documents(self) -> tuple[Document, ...]:
        scope = self._asking.scope
        return tuple(each for each in self._holdings.sources.documents() if scope is None or each.source in scope)

    @cached_property
    def tools(self) -> ToolAsker:
        return ToolAsker(self._holdings.tools)

    def others(self, taken: Route | None) -> tuple[Route, ...]:
        """The routes that one click may take instead."""
        offered: list[Route] = ["table", "statistics"] if self._has_tables else []
        offered += ["documents"] if self.documents else []
        offered += ["both"] if self.documents and self._has_tables else []
        offered += ["chat"]
        return tuple(route for route in offered if taken and route != ("table" if taken == "chart" else taken))

    def routes(self, text: str) -> list[Route]:
        """Those to try, in order."""
        asking = self._asking
        claim = self.tools.claims(text, asking)
        if claim >= 1 or (not asking.catalog.tables and not self.documents):
            return ["statistics", "table"] if claim >= 0.5 else ["table"]
        drawing = drawing_in(text)
        wanted: dict[Route, bool] = {
            "change": self._has_tables,
            "report": self._has_tables and asks_for_report(text),
            "statistics": claim >= 0.5,
            "chart": drawing.wanted,
            "table": not drawing.wanted,
        }
        on_tables = [route for route, is_wanted in wanted.items() if is_wanted]
        question = asking.link(drawing.question if drawing.wanted else text)
        follows_table = bool(asking.previous and asking.previous.sql) and (
            reuse.is_elliptical(question) or follow_up.continues(question)
        )
        if _A_TASK_FOR_THE_MODEL.search(text) and not _table_evidence(question) and not self._is_in_documents(text):
            return ["chat"]
        if not self.documents:
            is_about_tables = follows_table or _ANALYSES.intersection(on_tables) or not _is_general(question)
            return on_tables if is_about_tables else ["chat"]
        return self._among_tables_and_documents(question, on_tables, follows_table)

    def _is_in_documents(self, text: str) -> bool:
        return bool(self.documents) and self._holdings.library.match(text, self._asking.scope).coverage > _WORTH_A_TRY

    def _among_tables_and_documents(self, question: Question, on_tables: list[Route], follows: bool) -> list[Route]:
        from tallyroom.engine.documents.answering import follows_on
        from tallyroom.engine.documents.both import needs_both
        from tallyroom.engine.documents.summary import asks_for_summary

        asking, text, library = self._asking, question.text, self._holdings.library
        match, tables = library.match(text, asking.scope), _table_evidence(question)
        if asks_for_summary(text) and (match.title > 0.5 or KIND.search(text) or tables < _WORTH_A_TRY):
            return ["documents"]
        if is_across_documents(text):
            lacking = [
                word for word in question.unplaced if not KIND.search(question.said(word)) and word.text != "year"
            ]
            return ["extraction"] if lacking and tables < 0.75 else on_tables
        if self._has_tables and needs_both(text, library, asking) >= 0.5:
            return ["both"]
        if asking.previous and asking.previous.kind == "documents" and follows_on(text, asking.previous):
            return ["documents"]
        if follows and (tables >= match.coverage or not match.known or not question.unplaced):
            return on_tables
        names_a_document = match.title >= _WORTH_A_TRY or KIND.search(text) or _QUOTING.search(text)
        if match.coverage < _SOME and _is_general(question) and not names_a_document:
            # Passages in another language share no word with the question, so the documents get their turn first.
            return ["documents", "chat"] if match.known >= _SOME or library.by_meaning else ["chat"]
        if not self._has_tables:
            return ["documents"]
        has_bounds = any(word.period or word.number is not None for word in question.words) and tables >= _WORTH_A_TRY
        tables += 0.25 * bool(_COMPUTING.search(text)) + 0.3 * has_bounds
        tables += 0.3 * bool(_ANALYSES.intersection(on_tables))
        passages = match.coverage + 0.3 * bool(_EXPLAINING.search(text)) + 0.3 * (match.title > 0.5)
        if abs(tables - passages) < _CLOSE:
            messages = [Message("system", _CHOOSING), Message("user", text)]
            tables += _CLOSE * (2 * asking.model().weigh(messages, ["table", "text"], asking.job)[0] - 1)
        if tables > passages:
            return [*on_tables, "documents"] if passages >= _WORTH_A_TRY else on_tables
        return ["documents", *on_tables] if tables >= _WORTH_A_TRY else ["documents"]


def _table_evidence(question: Question) -> float:
    """How much of what the question names is a table, a column or a cell, from 0 to 1."""
    strengths: dict[tuple[int, int], float] = {}
    for word in question.words:
        cells = [cell for cell in word.cells if cell.field.sheet.table.source != LIBRARY]
        if word.cells or (word.is_plain and is_content(word.text)):
            strengths[word.span] = (0.5 if word.partial else 1.0) if cells else 0.0
    for named, match in question.matches.items():
        if (named.sheet if isinstance(named, Field) else named).table.source != LIBRARY:
            for span in (question.words[place].span for place in match.places):
                strengths[span] = max(strengths.get(span, 0.0), min(1.0, match.strength + 0.3))
    return sum(strengths.values()) / len(strengths) if strengths else 0.0


def _is_general(question: Question) -> bool:
    """Nothing in it is in the tables, and it doesn't sound as if it were meant to be."""
    computes = _COMPUTING.search(question.text) or any(word.text in _COMPUTING_WORDS for word in question.words)
    is_ours = _OURS.search(question.text) or question.periods or question.terms
    # A Chinese word has many English senses, and one of them may match a header by chance.
    is_loose = question.language == "zh" and _EXPLAINING.search(question.text)
    in_tables = _table_evidence(question) > (_SOME + 0.05 if is_loose else 0)
    return bool(question.unplaced) and not (in_tables or computes or is_ours)
