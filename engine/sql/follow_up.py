"""Tells a follow-up from a new subject by its words."""

import re

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Sheet

_CONTINUES = re.compile(
    r"^\W*(and|also|but|only|just|now|then|same|(how|what) about|exclud\w+|without|limit|(order|sort)( \w+)? by)\b"
    r"|\b(instead|as well|again|each one|(do|did|are|were) they|(list|show|give)( me)? (just|only))\b"
    r"|\bth(e|at) (list|results?)\b|\b(among|amongst|of|from) (these|those)\b(?! (who|that|which|with))|\bamong them\b"
    r"|\b(too|(?<!is )(?<!are )(?<!was )(?<!were )there|the (result|list|same|rest)s?)\W*$"
    r"|^(那|只|再|还|其中|改|换|另外)|呢\W*$|这些|上述|刚才",
    re.IGNORECASE,
)
_POINTING = frozenset(
    "also it its they them their these those he his him she her this one ones".split()  # noqa: SIM905
)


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
