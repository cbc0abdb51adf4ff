"""Tells a follow-up from a new subject, and what it keeps of the query before."""

import re

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.rank.facts import Fact
from tallyroom.engine.sql.rank.ranker import Judgement

_CONTINUES = re.compile(
    r"^\W*(and|also|but|only|just|now|then|same|(how|what) about|exclud\w+|without|limit|(order|sort)( \w+)? by)\b"
    r"|^\W*(break|split|group) (that|it|this|them)\b"
    r"|\b(instead|as well|again|each one|(do|did|are|were) they|(list|show|give)( me)? (just|only))\b"
    r"|\bth(e|at) (list|results?)\b|\b(among|amongst|of|from) (these|those)\b(?! (who|that|which|with))|\bamong them\b"
    r"|\b(too|(?<!is )(?<!are )(?<!was )(?<!were )there|the (result|list|same|rest)s?)\W*$"
    r"|^(那|只|再|还|其中|改|换|另外)|呢\W*$|这些|上述|刚才",
    re.IGNORECASE,
)
_REARRANGES = re.compile(r"\W*((and|now|ok|please)\W+)*(sort|order|rank|limit|filter|exclude)\b", re.IGNORECASE)
_WIDENS = re.compile(
    r"\b(for|across|in|over) (all|every)\b(?! (of )?(them|these|those))|\b(regardless|overall)\b"
    r"|\b(remove|drop|without|ignore|clear)\b.*\b(filter|condition|restriction)|不限|去掉.*(条件|筛选)|(全部|所有).*呢",
    re.IGNORECASE,
)
_SHOWING = ("show", "whole")
_PLAIN = 8.0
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


def heed_plain_words(judgement: Judgement, question: Question) -> None:
    """Some follow-ups say outright what they keep: a new order keeps the columns, and "for all" drops the filters."""
    for about, what in judgement.carried:
        if _REARRANGES.match(question.text) and isinstance(about, Field | Sheet) and str(what).startswith(_SHOWING):
            judgement.overrule((about, what), _PLAIN)
        elif _WIDENS.search(question.text) and str(what).startswith(("test", "unsaid")):
            judgement.overrule((about, what), -_PLAIN if isinstance(about, Field) else 0.0)
    for count in range(4) if _WIDENS.search(question.text) else ():
        judgement.overrule((None, f"test {count}"), 0.0)


def loses_the_rows(facts: frozenset[Fact], judgement: Judgement, question: Question) -> bool:
    """True where the question points at the rows before, and a query has dropped what picked them."""
    lost = (fact for fact in judgement.carried - facts if fact[1] in ("test", "use", "absence"))
    points = any(word.text in _POINTING - {"also", "one", "it"} for word in question.words)
    return points and any(judgement.odds(fact) >= _PLAIN for fact in lost)
