"""Tells when a request for a tool is about the answer before it, and finds the rows that it then means."""

import json
import re

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.sql import reuse
from tallyroom.engine.tools.cues import cues_in, pattern
from tallyroom.engine.tools.earlier import Earlier, result_of, rows_behind
from tallyroom.engine.tools.evidence import Evidence
from tallyroom.engine.tools.rows import rows_for
from tallyroom.engine.tools.tool import Tool

_POINTING = pattern(
    r"(?:that|this|these|those)(?=\W*$| (?:for|over|by|in|with|result|figure|data|number|series"
    r"|\w+(?:ing|ed|al|ant))\b)"
    r"|them|they|it(?! (?:just|true|only))|the same|^\W*(?:and|now|also|(?:what|how) about)",
    "它|[这那](?:个|些)|其中|上面|刚才|上述|^那|呢\\W*$",
)
_ADJUSTING = re.compile(
    r"\W*(?:(?:and|now|but|only|just|same|also|add|include|use|(?:what|how) about|by|per|for|in|with|without|exclud\w+"
    r"|next|make it|daily|weekly|monthly|quarterly|yearly)\b|那|只|改|换|按|再加|加上|不含|去掉)|.*(?:呢|instead)\W*$",
    re.IGNORECASE,
)
_A_NEW_QUESTION = pattern(
    r"which|who|how many|how much|what (?!about)\w+|list|show|total|top|\w{3,}est", "哪|谁|多少|列出|最|总"
)
_LONGEST_ADJUSTMENT = 10


def last_of(answer: Answer | None) -> Answer | None:
    """The part of an answer that a follow-up builds on, if it has rows."""
    while answer and answer.parts and answer.call:
        answer = answer.parts[-1]
    return answer if answer and answer.sql else None


def tool_adjusted_by(text: str, asking: Asking) -> str | None:
    """The last answer's tool, where the message only changes a condition or an argument: "and for the East?"."""
    last = last_of(asking.previous)
    if not last or not last.call or _A_NEW_QUESTION.search(text):
        return None
    question = asking.link(text)
    is_short = len(question.words) <= _LONGEST_ADJUSTMENT
    return (
        json.loads(last.call)["tool"]
        if reuse.is_elliptical(question) or (is_short and _ADJUSTING.match(text))
        else None
    )


def earlier_for(tool: Tool, text: str, asking: Asking, *, surely: bool = False) -> Earlier | None:
    """None where the request stands alone: it points at nothing, and names a figure or a table of its own."""
    last = last_of(asking.previous)
    if not last or not tool.supplied.data:
        return None
    question = asking.link(text)
    if not (rows := rows_for(question, asking.schema())):
        return None
    evidence = Evidence(question, rows, (cue.span for cue in cues_in(text)))
    named = evidence.mentions()
    has_subject = (
        any(m.of("number") for m in named) or len(named) > 1 or evidence.names_the_table() or evidence.unknown()
    )
    if not surely and has_subject and not _POINTING.search(text):
        return None
    behind, result = rows_behind(last, asking), None if last.call else result_of(last, asking)
    wanted = [{option.field for option in mention.options} for mention in named]

    def has_all(earlier: Earlier | None) -> bool:
        return bool(earlier and all(fields & {option.field for option in earlier.rows.options} for fields in wanted))

    # These sum up by themselves. The others mean the figures as they were shown: "any outliers?" among monthly totals.
    wants_rows = any(parameter.name == "measure" for parameter in tool.parameters) or tool.name == "compare_groups"
    order = [behind, result] if wants_rows or len(last.rows) < 2 else [result, behind]
    return next(filter(has_all, order), None) or (result_of(last, asking) if last.call and not behind else None)
