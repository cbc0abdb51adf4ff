"""Queries that pick the right rows and then give something other than what was asked for."""

import re

from sqlglot import exp

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Sheet
from tallyroom.engine.sql.link.words import words_of_name
from tallyroom.engine.sql.repair.tree import aggregates_in, column_for, field_of, set_conditions, sheet_of
from tallyroom.engine.sql.syntax import conjuncts, is_settled, sources_of

_WHICH = re.compile(r"^\W*which\b|哪些", re.IGNORECASE)
_HOW_MANY = re.compile(r"\b(many|numbers?|count\w*|most|least|fewest|times|often)\b|[多少几数最]", re.IGNORECASE)
_NEGATION = re.compile(
    r"\b(no|not|non|never|without|exclud\w+|except|false|whether|yet|still|await\w*|fail\w*)"
    r"\b|n['’]t\b|[不没未无非否待]",
    re.IGNORECASE,
)
_YES, _NO = {"yes", "y", "是"}, {"no", "n", "否"}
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


def with_the_flag_asked_for(tree: exp.Query, question: Question) -> exp.Select | None:
    """A yes-or-no column that is named, as in "how many refunds", means the rows that say yes."""
    flags = [
        (named, match.places)
        for named, match in question.matches.items()
        if isinstance(named, Field) and match.strength > 0.9 and _yes_in(named)
    ]
    if len(flags) != 1 or not isinstance(tree, exp.Select):
        return None
    (flag, places), texts = flags[0], ["", *(word.text for word in question.words)]
    name = r"\W*".join(map(re.escape, re.findall(r"[^\W_]+", flag.column.name)))
    is_negated = _NEGATION.search(re.sub(name, " ", question.text, flags=re.IGNORECASE))
    source = next((each for each in sources_of(tree) if sheet_of(each) is flag.sheet), None)
    if is_negated or not source or texts[min(places)] in ("by", "per", "each"):
        return None
    tree = tree.copy()
    if "no" in words_of_name(flag.column.name):  # a model takes the "no" of "No reply" for the value
        conditions = conjuncts(tree.args.get("where"))
        set_conditions(tree, "where", [c for c in conditions if field_of(c.args.get("this")) is not flag])
    if any(field_of(column) is flag for column in tree.find_all(exp.Column)):
        return None
    return tree.where(column_for(flag, source.alias_or_name).eq(_yes_in(flag)), copy=False)


def _yes_in(field: Field) -> exp.Expr | None:
    """How a yes-or-no column says yes."""
    if field.column.type == "BOOLEAN":
        return exp.true()
    yes = [value for value in field.column.frequent if value.lower() in _YES]
    is_flag = len(yes) == 1 and all(value.lower() in _YES | _NO for value in field.column.frequent)
    return exp.Literal.string(yes[0]) if is_flag else None


def with_the_share_asked_for(tree: exp.Query, question: Question) -> exp.Select | None:
    """A question for a share, and a query that stops at the part's total, or at each group's."""
    named = {place for match in question.matches.values() if match.strength > 0.6 for place in match.places}
    asked = [at for at, word in enumerate(question.words) if word.is_plain and word.text in _SHARES and at not in named]
    if not asked or not isinstance(tree, exp.Select) or tree.find(exp.Div, exp.Window, exp.Having):
        return None
    tree = tree.copy()
    figures = [output.unalias() for output in tree.expressions if aggregates_in(output)]
    if len(figures) != 1 or not isinstance(whole := figures[0], exp.Sum | exp.Count) or whole.find(exp.Distinct):
        return None
    conditions = conjuncts(tree.args.get("where"))
    narrowing = [condition for condition in conditions if not is_settled(condition)]
    if tree.args.get("group") and not narrowing:
        return tree.select(whole.copy() / exp.Window(this=exp.Sum(this=whole.copy())), copy=False)
    if tree.args.get("group") or len(narrowing) != 1:  # of several conditions, some may belong to the whole
        return None
    part = exp.Filter(this=whole.copy(), expression=exp.Where(this=narrowing[0].copy()))
    set_conditions(tree, "where", list(filter(is_settled, conditions)))
    return tree.select(part / whole.copy(), append=False, copy=False)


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
