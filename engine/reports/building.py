"""Tells a request for a report from a question that only mentions one, and has the report built."""

import re
from typing import TYPE_CHECKING

from tallyroom.engine.answer import Answer

if TYPE_CHECKING:
    from tallyroom.engine.asking import Asking

_REPORT = r"(?:report|review|write-?up|briefing)"
_ENDS_THE_NOUN = r"(?= *(?:$|[.,!?:]|(?:on|about|for|of|covering|from|with|by|in|that|showing|comparing|please)\b))"
_MODIFIER = r"(?:(?!(?:of|in|for|from|with|by|who|that|and|or|each|every|an?|the)\b)[^\s,]+ )"
_ORDERED = re.compile(
    r"\b(?:write|make|create|build|prepare|generate|produce|draft|do|run|compile|put together|draw up|give|get|show"
    r"|need|want|like|have)(?: up)?(?: me| us)?"
    rf" (?:an?|the|my|our|(?:last|this) \w+['’]s) {_MODIFIER}{{0,5}}"
    rf"{_REPORT}{_ENDS_THE_NOUN}",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"\W*(?:please )?(?:(?:write |make |create |build |generate )?(?:an? )?report (?:on|about|for)\b"
    rf"|(?:an? )?{_MODIFIER}{{1,5}}report{_ENDS_THE_NOUN}"
    r"|(?:\S+ )?(?:monthly|quarterly|annual|yearly|weekly) (?:\S+ )?review\b)",
    re.IGNORECASE,
)
_IS_A_QUESTION = re.compile(
    r"^\W*(?:how|what|which|who|whose|when|where|why|is|are|was|were|did|does|do (?!an?\b|the\b|me\b)|list|count|find"
    r"|summari[sz]e|open|delete|remove|translate|search)\b"
    r"|\b(?:according to|in|from|of|per) (?:the|this|that|our|my) (?:\S+ ){0,3}report\b"
    r"|\b(?:who|that|which|whom) (?:\S+ ){0,2}(?:report|have|make|write|get)\b"
    r"|多少|哪|什么|谁|是否|几[份个篇]|根据.{0,12}报告|报告(?:[里中说提上]|的(?!$)|日期|人|数)|^(?:请|帮我)*(?:总结|概括|列出|删除|翻译)",
    re.IGNORECASE,
)
_CHINESE = re.compile(
    r"(?:写|做|出|生成|制作|编制|整理|准备|来|给我|要).{0,30}(?:报告|报表|简报|[周月季年]报|总结|复盘)"
    r"|(?:报告|简报|[周月季年]报)[。！!]?$"
)
# "The annual report" is more likely a document to show than one to write.
_AN_EXISTING_ONE = re.compile(r"\b(?:show|get|give|have|run)(?: me| us)? the (?:\S+ ){0,2}(?:review|report$)", re.I)


def asks_for_report(question: str) -> bool:
    """True of "write me a report on last year's sales", and false of "what does the annual report say?"."""
    text = " ".join(question.split())
    if _IS_A_QUESTION.search(text) or _AN_EXISTING_ONE.search(text):
        return False
    return bool(_ORDERED.search(text) or _NAMED.match(text) or _CHINESE.search(text))


def build_report(question: str, asking: "Asking") -> Answer:
    """An answer with a title and parts, each of which can be run again by itself. It asks no model."""
    # The router imports this module for every question, and few of them need the statistics.
    from tallyroom.engine.reports.building_parts import Report
    from tallyroom.engine.reports.building_subject import subject_of
    from tallyroom.engine.tools.data import Unsuitable

    try:
        return Report(subject_of(question, asking), asking).answer()
    except Unsuitable as reason:
        return Answer("declined", str(reason), question)
