"""Tells a follow-up from a new subject, and carries what a follow-up leaves unsaid."""

import re

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Sheet
from tallyroom.engine.sql.rank.facts import Fact
from tallyroom.engine.sql.rank.ranker import Judgement

_CONTINUES = re.compile(
    r"^\W*(and|also|but|only|just|now|then|same|(how|what) about|(of|among|for|from) (th[eo]se|them)|exclud|without)\b"
    r"|\b(instead|as well|too|also|again|th[eo]se|them|ones|the (result|list|same|rest)s?)\b"
    r"|^(那|只|再|还|其中|改|换|另外)|呢\W*$|这些|那些|其中|它们|他们|上述|刚才",
    re.IGNORECASE,
)
_PRONOUNS = {"it", "its", "they", "their", "he", "his", "him", "she", "her", "this", "that", "there", "one"}


def continues(question: Question) -> bool:
    """True where the question leans on the turn before. Otherwise it is answered as if it were the first."""
    if _CONTINUES.search(question.text):
        return True
    strong = {named: match for named, match in question.matches.items() if match.strength > 0.6}
    tables = [min(match.places) for named, match in strong.items() if isinstance(named, Sheet)]
    names = {place for match in strong.values() for place in match.places}
    texts = [word.text for word in question.words]
    for place, text in enumerate(texts):
        # "that country" points back, and so does a pronoun with no table before it to stand for.
        points = text in ("this", "that") and (place + 1 in names or place + 1 == len(texts))
        if points and not any(table == place - 1 for table in tables) and place - 1 not in names:
            return True
        if text in _PRONOUNS - {"that", "there"} and not any(table < place for table in tables):
            return True
    return not question.matches and not question.unplaced


def carry_over(judgement: Judgement, earlier: frozenset[Fact]) -> None:
    """The ranker reads a follow-up alone, so it is told that the query before may well still hold."""
    judgement.carried = earlier
    for about, what in earlier:
        if isinstance(about, int) or not isinstance(what, str):
            continue
        is_filter = what.startswith(("test", "use", "join", "absen", "against", "compare", "unsaid", "or", "both"))
        floor = (3.0 if what in ("test", "use") else 0.0) if is_filter and what != "order" else -1.0
        judgement.overrule((about, what), max(judgement.odds((about, what)), floor))
    for count in range(4):
        judgement.overrule((None, f"test {count}"), 0.0)
