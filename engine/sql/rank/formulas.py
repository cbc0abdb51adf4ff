"""The ranker was trained on queries with almost no arithmetic, so whether a formula is wanted is judged here."""

from collections.abc import Iterable

from sqlglot import exp

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.words import stem
from tallyroom.engine.sql.repair.tree import field_of

_CALCULATIONS = frozenset(
    map(
        stem,
        """share percent percentage proportion ratio fraction difference change growth grow increase decrease median
        variance deviation percentile cumulative running monthly weekly daily quarterly yearly annual margin times
        divided minus plus combined""".split(),  # noqa: SIM905
    )
)
_CALENDAR = frozenset(map(stem, ("year", "quarter", "month", "week", "weekday", "day", "hour")))


def calls_for_a_formula(question: Question, trees: Iterable[exp.Query]) -> bool:
    """Judged by what the question says and what the model wrote."""
    named = {place for match in question.matches.values() if match.strength > 0.6 for place in match.places}
    free = {stem(word.text) for place, word in enumerate(question.words) if word.is_plain and place not in named}
    if question.terms or free & _CALCULATIONS:
        return True
    for tree in trees:
        fields = [field_of(column) for column in tree.find_all(exp.Column)]
        if free & _CALENDAR and any(field and field.column.is_date for field in fields):
            return True
        # A word that names no column, such as "profit", may stand for a sum over several.
        for step in tree.find_all(exp.Sub, exp.Mul, exp.Div, exp.Add) if question.unplaced else ():
            if len({field_of(column) for column in step.find_all(exp.Column)} - {None}) > 1:
                return True
    return False
