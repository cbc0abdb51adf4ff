"""Tells a follow-up from a new subject, and carries what a follow-up leaves unsaid."""

import re

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.rank.conventions import RANKING
from tallyroom.engine.sql.rank.facts import Fact
from tallyroom.engine.sql.rank.ranker import Judgement

_CONTINUES = re.compile(
    r"^\W*(and|also|but|only|just|now|then|same|(how|what) about|exclud\w+|without|limit|(order|sort)( \w+)? by)\b"
    r"|\b(instead|as well|again|each one|(do|did|are|were) they|(list|show|give)( me)? (just|only))\b"
    r"|\bth(e|at) (list|results)\b"
    r"|\b(too|(?<!is )(?<!are )(?<!was )(?<!were )there|the (result|list|same|rest)s?)\W*$"
    r"|^(那|只|再|还|其中|改|换|另外)|呢\W*$|这些|上述|刚才",
    re.IGNORECASE,
)
_REARRANGES = re.compile(
    r"\W*((and|now|ok|please)\W+)*(sort|order|rank|limit|filter|exclude|only (for|those|the ones))\b", re.I
)
_POINTING = frozenset(
    "also it its they them their these those he his him she her this one ones".split()  # noqa: SIM905
)
_FIGURES = {"many", "number", "count", "average", "mean", "total", "sum", "maximum", "minimum", "max", "min", "all"}
_LIKELY = 4.0
_ORDERING = ("order", "first", "ascending", "descending", "group", "grouped")
_FILTERING = ("test", "use", "join", "absent", "absence", "against", "compare", "unsaid", "or", "both")


def continues(question: Question) -> bool:
    """True where the question leans on the turn before. Otherwise it is answered as if it were the first."""
    if _CONTINUES.search(question.text):
        return True
    strong = {named: match for named, match in question.matches.items() if match.strength > 0.6}
    names = {place for match in strong.values() for place in match.places}
    tables = {
        place
        for named, match in question.matches.items()
        if isinstance(named, Sheet) and match.strength > 0.4
        for place in match.places
    }
    for place, word in enumerate(question.words):
        # "that country" points back, and so does a pronoun with nothing before it to stand for.
        is_demonstrative = word.text == "that" and (place + 1 in names or place + 1 == len(question.words))
        has_antecedent = any(before < place for before in tables or names)
        if (word.text in _POINTING or is_demonstrative) and not has_antecedent:
            return True
        if word.text in ("these", "those", "this") and (place + 1 in names or place + 1 == len(question.words)):
            return True
    return not question.matches and not question.unplaced


def carry_over(judgement: Judgement, question: Question, earlier: set[Fact]) -> None:
    """The ranker reads a follow-up alone, so it is told which parts of the query before are likely to hold still."""
    judgement.carried = frozenset(earlier)
    said = {word.text for word in question.words}
    named = {named for named, match in question.matches.items() if isinstance(named, Field) and match.strength > 0.7}
    asks_nothing_new = not said & _FIGURES and named <= {about for about, what in earlier if what != "show"}
    keeps_columns = bool(_REARRANGES.match(question.text)) or asks_nothing_new
    keeps_top = (None, "first") in earlier and not any(map(RANKING.fullmatch, said)) and not said & _FIGURES
    for about, what in earlier:
        if isinstance(about, int) or not isinstance(what, str):
            continue
        part = what.split()[0]
        if what in ("test", "use") or (keeps_top and part in _ORDERING):
            floor = _LIKELY
        elif keeps_columns and part in ("show", "whole", "group", "grouped"):
            floor = 2 * _LIKELY
        else:
            floor = 0.0 if part in _FILTERING else -1.0
        judgement.overrule((about, what), max(judgement.odds((about, what)), floor))
    for count in range(4):
        judgement.overrule((None, f"test {count}"), 0.0)
