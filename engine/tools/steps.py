"""Splits a message into its requests, and finds which of them lean on an earlier one. No model is asked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tallyroom.engine.asking import Asking
from tallyroom.engine.charting.words import wants_a_chart
from tallyroom.engine.sql.link.question import Question, Span
from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.tools.cues import KEYWORD, cues_in, pattern

_ASKING = r"(?:what|which|who|how|is there|are there|forecast|predict)\b"
_BREAK = re.compile(
    r"(?P<then>(?:[,;.?] *| )(?:and )?(?:then|after that|afterwards|next,|finally,)(?![a-z]),? *"
    r"|[，,。？?；;] *(?:然后再?|接着再?|随后|最后(?!一)|再(?![生制次]))|然后再?)"
    r"|(?P<apart>[?？;；。] *|(?<=[a-z0-9]{2})\. +|\n+)(?:(?:and|also|plus)\b,? *)*(?:(?:另外|还有|此外|以及)[，,]?)?"
    rf"|,? and (?:also )?(?={_ASKING})|, (?:and )?also,? |[，,] *(?:另外|还有|此外|以及|并且?(?=预测))[，,]?",
    re.IGNORECASE,
)
_QUOTED = re.compile(r""""[^"]*"|“[^”]*”|(?<![A-Za-z])'[^']*'(?![A-Za-z])""")
_FIRST = re.compile(
    r"^(?:first(?:ly)?,? (?=find|get|show|list|identify|work|tell|give)|首?先(?=[找查看算统列求]))", re.I
)
_NO_SUPERLATIVE = r"(?:inter|requ|harv|for|t|r|w|gu|inv|cont|prot|sugg|n|ch|v|cr|arr)est\b"
_BEST = rf"most|least|best|worst|top|bottom|(?!{_NO_SUPERLATIVE})[a-z]+est"
_PICKING = pattern(_BEST, r"最(?![近终后])|前[\d一二两三四五六七八九十]|第一")
_WHICH = pattern(r"which|who|top|(?:with|has|had|have) the|the (?:best|worst)", "哪|谁|最.{1,4}的|前[\\d一二两三四五]")
_GROUPING = pattern(r"by|per|each|every|monthly|weekly|daily", "[每各按]")
_SUMMING = pattern(r"total|sum|average|mean|how (?:many|much)|count|number of", "总|平均|多少|合计|数量")
_WH = re.compile(r"^(?:what|which|who|how|when|where)\b|多少|哪|什么|谁|几", re.IGNORECASE)
_ALSO = re.compile("also|plus|另外|还有|此外|以及", re.IGNORECASE)
_SHARED_OPENING = re.compile(r"\W*(?:for|in|among)\b", re.IGNORECASE)
_ONLY_PRESENTING = re.compile(
    r"(?:please |could you |can you )?(?:sort|order|rank|group|bin|round|limit|return|output|by"
    r"|alphabetical|if|otherwise)\b"
    r"|请?(?:按.*排[序列]|排[序列]|返回)",
    re.IGNORECASE,
)
_ONLY_A_METHOD = re.compile(r"(?:please )?(?:use|using|in|with)(?: [\w-]+){1,3}\W*|请?使?用.{1,10}", re.IGNORECASE)
"""As in "Do they differ? Use a t-test"."""
_PREPOSITION = r"(?P<preposition>\b(?:for|in|at|of|from|among|within|during|on|by|about) |)"
_DEMONSTRATIVE = re.compile(
    rf"{_PREPOSITION}\b(?:that|this|those|these|the same) (?:(?:two|three|four|five|\d+) )?"
    r"|[在对]?(?:(?<!应)该|[这那][一两三几]?[个家种些位名款类条]?|上述)",
    re.IGNORECASE,
)
_NOUN_OF_ITS_OWN = re.compile(r"(?:day|week|month|quarter|year|one|person|place)s?\b|[天周月年]份?|季度", re.IGNORECASE)
_PRONOUNS = (
    (pattern(r"its|their|his|her"), "the"),
    (
        pattern(
            r"(?:for|in|at|of|from|among|about|on) (?:it|them|him)"
            r"|(?<!is )(?<!are )(?<!was )(?<!were )there(?! (?:is|are|w))"
        ),
        "",
    ),
    (pattern(r"(?<=did )(?:it|they|he|she)|(?<=do )they"), "we"),
    (
        pattern(
            r"it|them|they|he|she|that(?=\W*$)", "[在对]?(?:[它他她]们?|(?<![尤极])其(?![他它余次实])中?|那里|这里)的?"
        ),
        "",
    ),
)
_PERSONAL = r"\b(?:its|their|his|her|it|them|they|he|she|him)\b|(?<!其)[它他她]们?|(?<![尤极])其(?![他它余次实中])"
_BEYOND = pattern(
    r"(?:of|than|with|to|against|from|above|below) (?:the )?(?:total|overall|all|whole|rest|others?)"
    r"|(?:its|their|\w+'s) (?:share|percentage|proportion|rank)|(?:except|excluding|without"
    r"|besides) (?:it|them|that|those)",
    "其[他它余]|总体|整体|占(?:总|全部|所有)|的(?:占比|排名)|除了?[它这该]",
)
_NESTED = re.compile(
    rf"\b(?:for|in|of|at) (?P<thing>(?:the|our) (?:(?:\w+ ){{1,2}}(?:with|that|which|who|having) [^,?]*?\b(?:{_BEST})\b"
    rf"|(?:{_BEST})\b)[^,?]*?)(?=[,?.]|$| (?:for|over|in) the (?:next|coming)| next )",
    re.IGNORECASE,
)
_NESTED_ZH = re.compile(
    "(?:^|预测|分析|看看|检查|[，,]|一下)(?P<thing>(?:(?!预测|分析|看看|一下)[^，,])*?最(?![近终后])[^，,的]{1,4}的)"
)


@dataclass(frozen=True)
class Step:
    title: str
    """As it was typed."""
    question: str
    """Without the words that point back."""
    uses: int | None = None
    """The step whose result it leans on."""
    noun: str = ""
    """What it calls that result, as "shop" in "that shop"."""
    narrows: bool = True
    """It is about the things that the earlier step picked out, rather than about that step's whole result."""

    @property
    def looks_beyond(self) -> bool:
        """It sets the earlier result against the rest, so a query narrowed to that result would be wrong."""
        return bool(_BEYOND.search(self.title))


class _Shape(NamedTuple):
    sums: bool
    groups: bool
    picks: bool


def steps_in(message: str, asking: Asking) -> list[Step]:
    """Fewer than two where one query or one tool answers it all."""
    if not asking.catalog.tables:
        return []
    steps: list[Step] = []
    start = 0
    for piece, (begins, ends), joint in _pieces(message):
        step = _step(piece, joint, steps, asking) if steps else Step(piece, _FIRST.sub("", piece))
        if step:
            steps.append(step)
            start = begins
        else:  # more about the request before
            whole = message[start:ends]
            if steps[-1].uses is None:
                steps[-1] = Step(whole, _FIRST.sub("", whole))
            else:
                steps[-1] = _leaning(whole, steps[:-1], asking)
    return _nested(message, asking) if len(steps) < 2 else steps


def _pieces(message: str) -> Iterator[tuple[str, Span, str]]:
    """Each with the kind of joint before it: then, also, apart or and."""
    masked = _QUOTED.sub(lambda quote: "x" * len(quote[0]), message)
    start, joint = 0, ""
    for found in (*_BREAK.finditer(masked), None):
        end = found.start() + (found[0][0] in "?？") if found else len(message)
        if piece := message[start:end].strip():
            yield piece, (start, end), joint
        if found:
            kinds = {"then": found["then"], "also": _ALSO.search(found[0]), "apart": found["apart"], "and": True}
            start, joint = found.end(), next(kind for kind, fits in kinds.items() if fits)


def _step(piece: str, joint: str, before: list[Step], asking: Asking) -> Step | None:
    """None where the piece only adds to the request before it."""
    last, needs_tool = before[-1].question, _needs_tool(piece)
    if _ONLY_PRESENTING.match(piece) or (wants_a_chart(piece) and not needs_tool and joint != "then"):
        return None
    if needs_tool and joint != "then" and _ONLY_A_METHOD.fullmatch(piece):
        return None
    if joint == "and" and any(cue.span[1] == len(last) and cue.span[0] < 20 for cue in cues_in(last)):
        return None  # "the trend and forecast of sales" is one request for two tools
    step = _leaning(piece, before, asking)
    if step.question != piece:
        asks_anew = (_GROUPING.search(piece) or _PICKING.search(piece)) and not piece.lower().startswith("that is")
        picked = step.narrows and _WHICH.search(before[step.uses or 0].question)
        return step if needs_tool or (step.narrows and joint == "then") or (picked and asks_anew) else None
    if joint == "then" and (needs_tool or step.narrows) and not _names_its_own(piece, before, asking):
        return step
    if needs_tool or _needs_tool(last):
        return Step(piece, piece) if needs_tool or any(_shape(piece)) else None
    return Step(piece, piece) if _are_apart(last, piece, joint, asking) else None


def _are_apart(first: str, second: str, joint: str, asking: Asking) -> bool:
    """True of two questions whose answers no one table would hold."""
    shapes = _shape(first), _shape(second)
    if not all(shape.sums or shape.picks or (shape.groups and not _WH.match(first)) for shape in shapes):
        return False
    # After a question, "List the name and the count" says how to answer it.
    if joint not in ("then", "also") and not _WH.search(second):
        return False
    one, other = asking.link(first), asking.link(second)
    if not _subjects(one) or not _subjects(other) or (joint == "and" and _SHARED_OPENING.match(first)):
        return False
    conditions = [{word.text for word in question.words if word.cells or word.period} for question in (one, other)]
    if all(conditions) and conditions[0] != conditions[1]:
        return True
    if any(shape.groups or shape.picks for shape in shapes):
        return not _kinds(other) <= _kinds(one) or (shapes[0].picks and shapes[1].picks)
    return joint != "and" or not _subjects(one) & _subjects(other)


def _leaning(piece: str, before: list[Step], asking: Asking) -> Step:
    question, noun = _without_pointers(piece, asking)
    picks = [n for n, step in enumerate(before) if _PICKING.search(step.question) or _lists(step.question)]
    named = [n for n in picks if noun and noun.lower().removesuffix("s") in before[n].question.lower()]
    uses = (named or picks or [len(before) - 1])[-1]
    return Step(piece, question, uses, noun, narrows=bool(picks))


def _without_pointers(piece: str, asking: Asking) -> tuple[str, str]:
    for found in _DEMONSTRATIVE.finditer(piece):
        is_period = found[0].lower().endswith("this ") and _NOUN_OF_ITS_OWN.match(piece, found.end())
        if not is_period and (end := _end_of_noun(piece, found.end(), asking)):
            if owns := re.match(r"['’]s?(?= )", piece[end:]):  # "of that shop's sales" is "of the sales"
                joined = f"{piece[: found.end('preposition')]}the{piece[end + owns.end() :]}"
            else:
                joined = piece[: found.start()] + re.sub("^[里中内]?的?", "", piece[end:])
            return " ".join(joined.split()).strip(",， "), piece[found.end() : end]
    for words, replacement in _PRONOUNS:
        if words.search(piece):
            return " ".join(words.sub(replacement, piece, count=1).split()).strip(",， "), ""
    return piece, ""


def by_name(step: Step, name: str) -> str | None:
    """The step's words with `name` in place of those that point back: "its share" becomes "Ash's share"."""
    pointer = rf"(?:{_DEMONSTRATIVE.pattern}){re.escape(step.noun)}" if step.noun else _PERSONAL
    found = re.search(pointer, step.title, re.IGNORECASE)
    if not found:
        return None
    kept, owns = found.groupdict().get("preposition") or "", found[0].lower() in ("its", "their", "his", "her")
    return step.title[: found.start()] + kept + name + "'s" * owns + step.title[found.end() :]


def _end_of_noun(text: str, at: int, asking: Asking) -> int | None:
    """Where the name of a table or column that starts here ends."""
    if own := _NOUN_OF_ITS_OWN.match(text, at):
        return own.end()
    question, ends = asking.link(text), []
    for match in question.matches.values():
        spans, end = sorted({question.words[place].span for place in match.places}), at
        for start, following in spans:
            end = following if 0 <= start - end <= (end > at) else end
        ends += [(match.strength, end)] if end > at else []
    return max(ends)[1] if ends else None


def _nested(message: str, asking: Asking) -> list[Step]:
    """ "Forecast the sales of the busiest shop" has to find the shop first."""
    if not _needs_tool(message):
        return []
    if found := _NESTED.search(message):
        thing, rest = found["thing"], message[: found.start()].rstrip() + message[found.end() :]
        first = f"Find {thing}"
    elif (found := _NESTED_ZH.search(message)) and (end := _end_of_noun(message, found.end(), asking)):
        thing = message[found.start("thing") : end]
        first, rest = f"找出{thing}", message[: found.start("thing")] + message[end:].lstrip("，,的")
    else:
        return []
    if not _kinds(asking.link(thing)) or _needs_tool(thing):
        return []
    return [Step(first, first), Step(rest, _without_pointers(rest, asking)[0], 0)]


def _needs_tool(text: str) -> bool:
    return any(cue.strength == KEYWORD for cue in cues_in(text))


def _lists(text: str) -> bool:
    """It finds some things, rather than a figure."""
    return bool(re.match(r"\W*(find|list|get|which|who|identify|找|列出|哪)", text, re.I)) and not _GROUPING.search(
        text
    )


def _shape(text: str) -> _Shape:
    picks = bool(_PICKING.search(text) and _WHICH.search(text))
    return _Shape(bool(_SUMMING.search(text)), bool(_GROUPING.search(text)) and not picks, picks)


def _subjects(question: Question) -> set[object]:
    named = (named for named, match in question.matches.items() if match.strength > 0.7)
    return {each.sheet if isinstance(each, Field) else each for each in named}


def _kinds(question: Question) -> set[object]:
    """The tables, and the columns other than figures, that it names."""
    named = (named for named, match in question.matches.items() if match.strength > 0.7)
    return {each for each in named if not isinstance(each, Field) or each.column.role != "measure"}


def _names_its_own(piece: str, before: list[Step], asking: Asking) -> bool:
    """True of "the best shop, then the worst shop", where the second is not narrowed to the first."""
    picked = {each for each in _kinds(asking.link(before[-1].question)) if isinstance(each, Field)}
    return bool(picked & _kinds(asking.link(piece)))
