"""What people leave unsaid when they ask about a spreadsheet. Applied only where the model was unsure."""

import re
from collections.abc import Iterable

from sqlglot import exp

from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field, Schema, Sheet
from tallyroom.engine.sql.link.words import stem
from tallyroom.engine.sql.rank.facts import FIELD_FACTS, Fact
from tallyroom.engine.sql.rank.ranker import Judgement
from tallyroom.engine.sql.repair.asked_for import asks_which
from tallyroom.engine.sql.repair.calendar import asks_for_each_unit
from tallyroom.engine.sql.repair.tree import field_of
from tallyroom.engine.sql.sketch.parts import OPERATORS, Item, Sketch

_FEWEST_ENTRIES = 50
_LIKELY, _PLAIN = 4.0, 16.0
_NOT_ADDITIVE = frozenset(
    map(
        stem,
        """age average avg balance discount grade height index latitude level longitude max mean min percent price rank
        rate rating ratio score speed temperature unit weight year""".split(),  # noqa: SIM905
    )
)
_FIRST = re.compile(r"\b(\w+est|(most|least)( \w+)?|worst) first\b", re.IGNORECASE)
"""As in "oldest first", which gives an order and no limit."""
_SORTED = re.compile(
    r"\b(asc|desc)(ending)?\b|\b(de|in)creasing order|[升降]序|从[高低大小多少]到[高低大小多少]"
    r"|\bfrom (the )?(\w+est|most|least|worst|high|low)( \w+)? to (the )?(\w+est|most|least|worst|high|low)\b",
    re.IGNORECASE,
)
_PICKING = re.compile(r"top|bottom|first|last|one|only")
_BOUNDS = {
    "<=": r"(at most|no more than|not more than|不超过|至多|最多)\s*$",
    ">=": r"(at least|no less than|至少|不少于)\s*$",
}
_LEAVING_OUT = re.compile(
    r"(\b(excluding|except( for)?|other than|apart from|not counting|leaving out)( the)?"
    r"|不含|不包[括含]|不算|除了|扣除)\s*$"
)
_AGGREGATE_WORDS = {"average": "avg", "avg": "avg", "mean": "avg", "total": "sum", "sum": "sum"}
RANKING = re.compile(r"\w{3,}est|most|least|best|worst|top|bottom|sort\w*|order(ed)?|rank\w*")
_COUNTING = re.compile(r"\W*(count|number of)\b", re.IGNORECASE)
_IS_HOW_MUCH = re.compile(r"^[^数几量，]*[是为]多少\W*$")
_IS_LATE = {"oldest": False, "earliest": False, "latest": True, "newest": True, "youngest": True}
_CODE = re.compile(r"\S*\d\S*")
_QUANTITIES = {"quantity", "qty", "units"}
_KEY_WORDS = {"id", "ids", "code", "codes", "number", "numbers", "no", "key"}


def as_people_mean_it(sketch: Sketch, question: Question, schema: Schema) -> Sketch:
    only_sorts = _SORTED.search(question.text) and not any(
        word.number is not None or _PICKING.fullmatch(word.text) for word in question.words
    )
    if (_FIRST.search(question.text) or only_sorts) and sketch.limit == 1:
        sketch = sketch._replace(limit=None)
    sketch = _at_the_right_end_of_time(sketch, question)
    sketch = _totalled(_with_each_named(_counted_in_units(sketch, question), question), question)
    return _with_names(sketch, question, schema)


def category_after(question: Question, *words: str) -> Field | None:
    """The category or the date column in "for each region", given the word "each"."""
    texts = [word.text for word in question.words]
    sorts = [place for place, text in enumerate(texts) if text.startswith(("sort", "order", "rank"))]
    after = {place + 1 for place, text in enumerate(texts) if text in words and place - 1 not in sorts}
    for named, match in question.matches.items():
        is_named_there = match.strength > 0.7 and match.places & after
        if is_named_there and isinstance(named, Field) and (named.column.role == "category" or named.column.is_date):
            return named
    return None


def expect_bounds(question: Question, judgement: Judgement) -> None:
    """Words such as "at most" leave no doubt about the operator, however seldom the ranker has met them."""
    for place, word in enumerate(question.words):
        before = question.text[: word.span[0]].lower()
        operators = [said for said, words in _BOUNDS.items() if word.number is not None and re.search(words, before)]
        is_left_out = word.cells and not word.partial and _LEAVING_OUT.search(before)
        for said in ["<>"] if is_left_out else operators:
            for operator in OPERATORS:
                judgement.overrule((place, operator), _LIKELY if operator == said else -2 * _LIKELY)


def expect_rows(question: Question, judgement: Judgement) -> None:
    """Where the words rule a count out."""
    # 多少 is both "how many" and "how much". After the name of a measure it is the second.
    asks_amount = _IS_HOW_MUCH.search(question.text) and any(
        isinstance(named, Field) and named.column.role == "measure" and match.strength > 0.7
        for named, match in question.matches.items()
    )
    if asks_amount or asks_which(question):
        judgement.overrule((None, "show count"), min(judgement.odds((None, "show count")), -2 * _LIKELY))


def expect_totals(question: Question, judgement: Judgement) -> None:
    """The ranker learnt from databases, where a bare measure never means its total. Here it may."""
    category = category_after(question, "by", "per", "each")
    wants_every_group = category and not _ranks(question)
    grouped: list[Fact] = [(category, "show"), (category, "group"), (None, "grouped"), (None, "show 2")]
    if category and wants_every_group and not question.values and _COUNTING.match(question.text):
        _expect((*grouped, (None, "show count")), judgement)
        judgement.overrule((None, "unsaid constant"), -_PLAIN)
        judgement.overrule((category, "show count distinct"), -_PLAIN)
    for field, aggregate in _measures(question).items():
        if category and wants_every_group and aggregate and not _adds_up(field, question):
            _expect((*grouped, (field, f"show {aggregate}")), judgement)
            judgement.overrule((None, "grouped"), _PLAIN)
        if _adds_up(field, question):
            for role in ("show", "order"):
                odds = max(judgement.odds((field, role)), judgement.odds((field, f"{role} sum")))
                judgement.overrule((field, f"{role} sum"), odds)
            if category and wants_every_group:
                likely: list[Fact] = [*grouped]
                if all(judgement.odds((field, what)) < 0 for what in FIELD_FACTS if what not in ("show", "order")):
                    likely.append((field, "show sum"))
                    judgement.overrule((field, "show"), -_LIKELY)
                _expect(likely, judgement)
                judgement.overrule((None, "grouped"), _PLAIN)
                judgement.overrule((category, "order"), -_LIKELY)
                # No word asks for the best or for a condition, so every group is wanted.
                for what in ("first", "unsaid constant"):
                    judgement.overrule((None, what), -_PLAIN)


def expect_one_figure(question: Question, judgement: Judgement) -> None:
    """For a query that code will split by period: the total of the one measure that is named, and nothing beside."""
    measures = _measures(question)
    if category_after(question, "by", "per", "each") or len(measures) > 1 or _ranks(question):
        return
    figures: list[Fact] = [
        (f, f"show {said or 'sum'}") for f, said in measures.items() if said or _adds_up(f, question)
    ]
    for fact in figures:
        judgement.overrule(fact, 2 * _LIKELY)
    if figures:
        judgement.overrule((None, "show 1"), 2 * _LIKELY)
        for field in (field for measure in measures for field in measure.sheet.fields):
            judgement.overrule((field, "show"), -2 * _LIKELY)


def _expect(facts: Iterable[Fact], judgement: Judgement) -> None:
    for fact in facts:
        judgement.overrule(fact, max(judgement.odds(fact), _LIKELY))


def _ranks(question: Question) -> bool:
    return any(RANKING.fullmatch(word.text) for word in question.words)


def _measures(question: Question) -> dict[Field, str]:
    """Those that are named, each with the aggregate that the word before it names, if it does."""
    before = ["", *(word.text for word in question.words)]
    return {
        field: _AGGREGATE_WORDS.get(before[min(match.places, default=0)], "")
        for field, match in question.matches.items()
        if isinstance(field, Field) and field.column.role == "measure" and match.strength > 0.7
    }


def _at_the_right_end_of_time(sketch: Sketch, question: Question) -> Sketch:
    """The oldest has the greatest age and the smallest date."""
    ends = {_IS_LATE[word.text] for word in question.words if word.text in _IS_LATE}
    if len(ends) != 1 or len(sketch.order) != 1 or not sketch.limit:
        return sketch
    item = sketch.order[0][0]
    is_date = item.field and item.field.column.is_date and not item.formula and not item.aggregate
    return sketch._replace(order=((item, ends.pop()),)) if is_date else sketch


def _is_ledger(sheet: Sheet) -> bool:
    """A log of dated events, such as sales, and not a list of things with names."""
    is_long = sheet.table.row_count >= _FEWEST_ENTRIES
    return is_long and not _has_names(sheet) and any(field.column.is_date for field in sheet.fields)


def _has_names(sheet: Sheet) -> bool:
    label = sheet.label
    return label is not None and label.names_a_row and not all(map(_CODE.fullmatch, label.column.frequent))


def _adds_up(field: Field | None, question: Question) -> bool:
    if not field or field.column.role != "measure" or field.column.unit in ("%", "percent"):
        return False
    if not _is_ledger(field.sheet) and (_has_names(field.sheet) or not category_after(question, "by", "per", "each")):
        return False
    return not is_a_rate(field.words) and not _speaks_of_rows(field.sheet, question)


def is_a_rate(words: Iterable[str]) -> bool:
    """True for the name of a measure whose sum means nothing, such as a price or an age."""
    return bool(_NOT_ADDITIVE & set(map(stem, words)))


def _speaks_of_rows(sheet: Sheet, question: Question) -> bool:
    """True for "the biggest order" on a table of orders, unless that word is also the name of a measure."""
    measures = [question.matches.get(field) for field in sheet.fields if field.column.role == "measure"]
    of_measures = {place for match in measures if match for place in match.places}
    names: list[Field | Sheet] = [
        sheet,
        *(
            field
            for field in sheet.fields
            if field.names_a_row or (field.column.unique and field.column.role == "identifier")
        ),
    ]
    places = {place for name in names if (match := question.matches.get(name)) for place in match.places}
    nouns = {singular(word) for name in names for word in name.words} - _KEY_WORDS
    if asks_for_each_unit(question):  # in "the order amount by month", "order" only says which amount
        of_measures |= {place - 1 for place in of_measures}
    said = {singular(question.words[place].text) for place in places - of_measures} & nouns
    return bool(said) or any(word.text in ("row", "rows", "entries", "records", "single") for word in question.words)


def _totalled(sketch: Sketch, question: Question) -> Sketch:
    """In a ledger, "revenue by region" means the total, and not each entry."""

    def total(item: Item) -> Item:
        if item.aggregate or not _adds_up(item.field, question):
            return item
        if not item.formula:
            return item._replace(aggregate="sum")
        # "Income minus outlay" adds up as its parts do.
        is_linear = all(
            isinstance(part, exp.Add | exp.Sub | exp.Paren | exp.Identifier) or _adds_up(field_of(part), question)
            for part in item.formula.walk()
        )
        return Item(item.field, "sum", exp.Sum(this=item.formula.copy())) if is_linear else item

    shown = tuple(dict.fromkeys(map(total, sketch.shown)))
    order = tuple((total(item), descending) for item, descending in sketch.order)
    is_changed = (shown, order) != (sketch.shown, sketch.order)
    if all(item.aggregate for item in shown):  # its groups are kept, and so must be named
        shown = (*(key for key in sketch.groups if total(key) is key), *shown)
    keys = tuple(item for item in shown if not item.aggregate)
    names_entries = any(not k.formula and k.field and k.field.column.unique and _is_ledger(k.field.sheet) for k in keys)
    if not is_changed or sketch.whole_rows or names_entries or (order and not keys):
        return sketch
    if any(not item.aggregate and item not in keys for item, _ in order):
        return sketch
    return sketch._replace(shown=shown, order=order, groups=keys, distinct=False)


def _counted_in_units(sketch: Sketch, question: Question) -> Sketch:
    """ "How many chairs" in a ledger with a quantity column counts chairs, and not entries."""
    texts = [word.text for word in question.words]
    counted = [word for at, word in enumerate(question.words) if at and texts[at - 1] == "many" and word.cells]
    quantities = [
        field
        for sheet in sketch.sheets
        for field in sheet.fields
        if counted and set(field.words) <= {*_QUANTITIES, "sold"} and _adds_up(field, question)
    ]
    if len(quantities) != 1:
        return sketch
    units = Item(quantities[0], "sum")
    return sketch._replace(shown=tuple(units if item.aggregate == "count" else item for item in sketch.shown))


def _with_each_named(sketch: Sketch, question: Question) -> Sketch:
    """A bare list of figures "for each room" is no use without the rooms."""
    after = {place + 1 for place, word in enumerate(question.words) if word.text in ("each", "every", "per")}
    if (
        sketch.distinct
        or sketch.is_aggregated
        or not all(i.field and i.field.column.role == "measure" for i in sketch.shown)
    ):
        return sketch
    for sheet in sketch.sheets:
        if (match := question.matches.get(sheet)) and match.places & after and sheet.label and sketch.shown:
            return sketch._replace(shown=(Item(sheet.label), *sketch.shown))
    return sketch


def _with_names(sketch: Sketch, question: Question, schema: Schema) -> Sketch:
    """Whoever asks "which customer" wants a name beside the key, unless they asked for the key."""
    if _KEY_WORDS & {word.text for word in question.words} or sketch.connective == "both":
        return sketch
    for item in sketch.shown:
        if item.aggregate or item.formula or not (field := item.field) or not field.is_key:
            continue
        sheet = next((tie.parent.sheet for tie in schema.ties[field.sheet] if tie.child is field), field.sheet)
        is_named = any(other.field and other.field.sheet is sheet and not other.field.is_key for other in sketch.shown)
        if is_named or field.column.role != "identifier" or question.strength(sheet) <= 0.6:
            continue
        if sheet.label and sheet.label.names_a_row and sheet.label is not field:
            return sketch._replace(shown=(Item(sheet.label), *sketch.shown))
    return sketch
