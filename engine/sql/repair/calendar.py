"""Words of the calendar that a query has passed over: the unit to group dates by, and weekends."""

from sqlglot import exp

from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.repair.tree import aggregates_in, column_for, field_of, referred_to, sheet_of
from tallyroom.engine.sql.syntax import conjuncts, is_settled, sources_of

_UNITS = {form: unit for unit in ("week", "month", "quarter", "year") for form in (unit, f"{unit}ly")}
_DAYS_OF_THE_WEEK = {"weekend": (6, 7), "weekday": (1, 2, 3, 4, 5)}
_BEFORE_DAYS = {"on", "at", "during", "over", "the", "a"}


def by_the_unit_asked_for(tree: exp.Query, question: Question) -> exp.Select | None:
    """For "by month" and a query that groups by the bare date or not by date at all, one that groups by month."""
    free = _free_words(question)
    said = [(place, word) for place, word in free if word in _UNITS]
    if len({_UNITS[word] for _, word in said}) != 1 or any(word in ("day", "daily") for _, word in free):
        return None
    if not isinstance(tree, exp.Select) or not (dates := _dates_in(tree, question)):
        return None
    if _works_on_dates(tree):
        return without_days_beside_their_unit(tree)
    tree, (place, word) = tree.copy(), said[0]
    keys = tree.args["group"].expressions if tree.args.get("group") else []
    if grouped := [field for field in map(field_of, keys) if field and field.column.is_date]:
        ordered = [key.this for key in tree.args["order"].expressions] if tree.args.get("order") else []
        for column in (*(output.unalias() for output in tree.expressions), *keys, *ordered):
            if field_of(column) is grouped[0]:
                column.replace(_start_of(_UNITS[word], column))
        return tree
    calls = [call for output in tree.expressions for call in aggregates_in(output)]
    before = question.words[place - 1].text if place else ""
    # "The average per month" may be one figure, and "the monthly total" never is.
    is_split = before in ("by", "each", "every") or (
        (before == "per" or word.endswith("ly")) and all(isinstance(call, exp.Sum | exp.Count) for call in calls)
    )
    return _split_by(_start_of(_UNITS[word], dates[0]), tree) if is_split else None


def for_each_period(tree: exp.Query, question: Question) -> exp.Select | None:
    """For "May versus June" and a query that adds the two together, one that gives each its own figure."""
    period = question.periods[0].period if question.periods else None
    if not period or not isinstance(tree, exp.Select) or _works_on_dates(tree):
        return None
    both = [part for part in conjuncts(tree.args.get("where")) if is_settled(part) and isinstance(part, exp.Or)]
    column = both[0].find(exp.Column) if both else None
    if not column or any(field_of(output.unalias()) is field_of(column) for output in tree.expressions):
        return None
    return _split_by(_start_of(period.grain, column), tree.copy())


def asks_for_each_unit(question: Question) -> bool:
    """True for "by month", "each year" or "weekly"."""
    before = ["", *(word.text for word in question.words)]
    return question.has_dates and any(
        word in _UNITS and (word.endswith("ly") or before[place] in ("by", "each", "every", "per"))
        for place, word in _free_words(question)
    )


def _start_of(unit: str, column: exp.Expr) -> exp.Expr:
    return exp.cast(exp.TimestampTrunc(this=column.copy(), unit=exp.var(unit.upper())), "date")


def _split_by(key: exp.Expr, select: exp.Select) -> exp.Select | None:
    has_figures = any(map(aggregates_in, select.expressions))
    if not has_figures or any(map(select.args.get, ("limit", "having", "qualify"))):
        return None
    select.set("expressions", [key, *select.expressions])
    return select.group_by(key.copy(), copy=False).order_by(key.copy(), append=False, copy=False)


def without_days_beside_their_unit(tree: exp.Query) -> exp.Select | None:
    """A query that groups by a date's month and by the date too gives a row a day. This one drops the date."""
    if not isinstance(tree, exp.Select) or not tree.args.get("group"):
        return None
    tree = tree.copy()
    keys = [referred_to(key, tree).unalias() for key in tree.args["group"].expressions]
    rounded = {field_of(c) for key in keys if not field_of(key) for c in key.find_all(exp.Column)}
    days = {field for field in map(field_of, keys) if field and field.column.is_date} & rounded
    if not days:
        return None
    tree.args["group"].set("expressions", [key.copy() for key in keys if field_of(key) not in days])
    for key in list(tree.args["order"].expressions) if tree.args.get("order") else ():
        sorted_by = referred_to(key.this, tree).unalias()
        unit = next((k for k in keys if not field_of(k) and field_of(k.find(exp.Column)) is field_of(sorted_by)), None)
        key.set("this", (unit if unit and field_of(sorted_by) in days else sorted_by).copy())
    tree.set("expressions", [output for output in tree.expressions if field_of(output.unalias()) not in days])
    return tree


def on_the_days_asked_for(tree: exp.Query, question: Question) -> exp.Select | None:
    """For "on weekends" and a query that never looks at the day of the week, one that does."""
    texts = [word.text for word in question.words]
    said = [(place, word) for place, word in _free_words(question) if word in _DAYS_OF_THE_WEEK]
    if len(said) != 1 or not isinstance(tree, exp.Select):
        return None
    place, word = said[0]
    is_condition = word == "weekend" or (place and texts[place - 1] in _BEFORE_DAYS and texts[place] != word)
    if not is_condition or {"not", "except", "excluding", "share", "percentage", "percent"} & set(texts):
        return None
    if not (dates := _dates_in(tree, question)) or _works_on_dates(tree):
        return None
    return tree.where(exp.DayOfWeekIso(this=dates[0]).isin(*_DAYS_OF_THE_WEEK[word]))


def _dates_in(select: exp.Select, question: Question) -> list[exp.Column]:
    """The date columns of its tables, the one that the question names first."""
    sources = [(source, sheet) for source in sources_of(select) if (sheet := sheet_of(source))]
    dated = [(source, field) for source, sheet in sources for field in sheet.fields if field.column.is_date]
    dated.sort(key=lambda pair: -question.strength(pair[1]) - 0.5 * question.strength(pair[1].sheet))
    return [column_for(field, source.alias_or_name) for source, field in dated]


def _works_on_dates(select: exp.Select) -> bool:
    """True if it already takes a part of a date, or computes with one."""
    dates = (c for c in select.find_all(exp.Column) if (field := field_of(c)) and field.column.is_date)
    return any(isinstance(c.parent, exp.Func | exp.Sub) and not isinstance(c.parent, exp.AggFunc) for c in dates)


def _free_words(question: Question) -> list[tuple[int, str]]:
    """Those that are neither a period, a value nor the name of a column."""
    named = {place for match in question.matches.values() if match.strength > 0.7 for place in match.places}
    return [(at, singular(word.text)) for at, word in enumerate(question.words) if word.is_plain and at not in named]
