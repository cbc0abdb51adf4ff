"""Queries that pick the right rows and then give something other than what was asked for."""

import re

from sqlglot import exp

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Sheet
from tallyroom.engine.sql.repair.tree import aggregates_in, field_of, sheet_of
from tallyroom.engine.sql.syntax import sources_of

_WHICH = re.compile(r"^\W*which\b|哪些", re.IGNORECASE)
_HOW_MANY = re.compile(r"\b(many|numbers?|count\w*|most|least|fewest|times|often)\b|[多少几数最]", re.IGNORECASE)
_SHARES = ("share", "percentage", "percent", "proportion", "fraction")


def asks_which(question: Question) -> bool:
    """ "Which ones …?" is not answered by how many there are."""
    return bool(_WHICH.search(question.text)) and not _HOW_MANY.search(question.text)


def with_rows_for_their_count(tree: exp.Query, question: Question) -> exp.Select | None:
    if not asks_which(question) or not isinstance(tree, exp.Select) or len(sources_of(tree)) != 1:
        return None
    only, *others = (output.unalias() for output in tree.expressions)
    if others or tree.args.get("group") or not (isinstance(only, exp.Count) and isinstance(only.this, exp.Star)):
        return None
    return tree.select("*", append=False)


def with_a_share_of_rows(tree: exp.Query, question: Question) -> exp.Query | None:
    """ "What share of orders" counts orders, where the query has added up a measure that no word names."""
    texts = [word.text for word in question.words]
    after = {at + step for at, text in enumerate(texts) if text in _SHARES for step in (2, 3)}
    counted = {n for n, match in question.matches.items() if isinstance(n, Sheet) and match.places & after}
    tree = tree.copy()
    sums = [call for ratio in tree.find_all(exp.Div) for call in aggregates_in(ratio)]
    fields = {field_of(call.this) if isinstance(call, exp.Sum) else None for call in sums}
    field = fields.pop() if len(sums) == 2 and len(fields) == 1 else None
    if not field or question.strength(field) or field.sheet not in counted:
        return None
    if {sheet_of(table) for table in tree.find_all(exp.Table)} != {field.sheet}:
        return None
    for call in sums:
        call.replace(exp.Count(this=exp.Star()))
    return tree
