"""The conditions that a question puts on a tool's rows: values, periods, comparisons and yes-or-no columns."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal

from sqlglot import exp

from tallyroom.engine.sql.link.dates import DateRange, bounds_of, date_range
from tallyroom.engine.sql.link.question import Word
from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.sql.link.values import Cell
from tallyroom.engine.sql.repair.tree import column_for
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.quoting import literal
from tallyroom.engine.tools.cues import THE_REST, pattern
from tallyroom.engine.tools.evidence import Evidence, Mention
from tallyroom.engine.tools.rows import Condition, Option

_DENIED = re.compile(
    r"(?:\b(?:not|non|no|never|without|except|excluding|exclude|other than|apart from|besides|outside|ignoring|ignore"
    r"|leav(?:e|ing) out|dropping)|n't)(?:[ -](?:for|in|at|from|of|the|a|any|been))*[ -]$"
    r"|(?:除了?|除去|不含|不包[括含]|排除|去掉|剔除|不算|不是|不在|非|未|(?<!有)没有?)$",
    re.IGNORECASE,
)
_LISTING = re.compile(r"\W*(?:and|or|nor|[和与或及、])?\W*", re.IGNORECASE)
_BEFORE = {
    ">=": r"at least|no (?:less|fewer) than|>=|≥|至少|不[低少小]于|大于等于",
    "<=": r"at most|no more than|up to|<=|≤|至多|不超过|不[高多大]于|小于等于",
    ">": r"\b(?:over|above|exceed\w*|(?:more|greater|higher|larger|longer|older|bigger) than)|>|超过|[大高多]于",
    "<": r"\b(?:under|below|(?:less|fewer|lower|smaller|shorter|younger) than)|<|[小低少]于|不[到足]",
    "between": r"\bbetween|介于",
    "=": r"\b(?:exactly|equals?|equal to|is|was|of)|=|等于|[为是]",
}
_AFTER = {">=": r" or (?:more|over|above|higher)|\D{0,3}以上", "<=": r" or (?:less|fewer|under|below)|\D{0,3}以[下内]"}
_WEEKDAYS = pattern(r"(?P<end>weekends?)|weekdays?|working days?", "(?P<zh>周末)|工作日")
_GRAMMAR = {"是", "否", "有", "无", "yes", "no"}
_FARTHEST_COLUMN = 12


def conditions_in(evidence: Evidence, dated: Field | None = None) -> list[Condition]:
    """From the words that are not yet accounted for. `dated` is the column that periods are about, if known."""
    return [*comparisons_in(evidence), *_values(evidence), *_periods(evidence, dated), *_yes_or_no(evidence)]


def values_by_field(evidence: Evidence) -> dict[Field, list[tuple[Word, Cell]]]:
    """A value that several columns hold goes with the one that is named, else nearest, else holds the others too."""
    words = [w for w in evidence.free(evidence.question.values) if evidence.question.said(w).lower() not in _GRAMMAR]
    near = {option.field for option in evidence.rows.options}

    def fit(cell: Cell) -> tuple[bool, bool, int]:
        others = sum(any(other.field is cell.field for other in word.cells) for word in words)
        return cell.field in near, evidence.question.strength(cell.field) > 0.6, others

    found: dict[Field, list[tuple[Word, Cell]]] = {}
    for word in words:
        # In a question with no capitals, any word may be found inside some cell.
        if word.proper or not word.partial:
            cell = max(word.cells, key=fit)
            found.setdefault(cell.field, []).append((word, cell))
    return found


def one_against_the_rest(evidence: Evidence) -> Option | None:
    """In "slower in Sales than in the other teams", the value is one of two groups, and no condition."""
    rest = THE_REST.search(evidence.text)
    valued = [(word, cell) for said in values_by_field(evidence).values() for word, cell in said if not word.partial]
    if not rest or not valued:
        return None
    word, cell = max(
        valued, key=lambda pair: (evidence.question.strength(pair[1].field), -abs(pair[0].span[0] - rest.start()))
    )
    evidence.use(word.span)
    evidence.use(rest.span())
    for mention in evidence.mentions():
        if mention.options[0].field is cell.field:
            evidence.use(mention.span)
    say, name, column = evidence.question.say, cell.field.column.name, column_for(cell.field)
    value, others = exp.Literal.string(cell.value), exp.Literal.string(say("the others", "其他"))
    formula = exp.case().when(column.eq(value), value.copy()).when(column.neq(value), others)
    return Option(Column(say(f"{name} group", f"{name}组"), "VARCHAR", "category", distinct=2), formula=formula)


def one_of(values: Iterable[str]) -> Callable[[str], str]:
    """`values` are SQL."""
    first, *others = dict.fromkeys(values)
    return lambda column: f"{column} IN ({', '.join([first, *others])})" if others else f"{column} = {first}"


def is_denied(text: str, at: int) -> bool:
    return bool(_DENIED.search(text, 0, at))


def comparisons_in(evidence: Evidence) -> list[Condition]:
    found, text = [], evidence.text
    numbers = evidence.free(word for word in evidence.question.words if word.number is not None)
    for word, following in zip(numbers, [*numbers[1:], None], strict=False):
        start, end = word.span
        leads = ((op, re.search(f"(?:{words}) ?[$€£¥]?$", text[:start], re.I)) for op, words in _BEFORE.items())
        trails = ((op, re.match(words, text[end:], re.I)) for op, words in _AFTER.items())
        operator, said = next(((op, said) for op, said in (*trails, *leads) if said), ("", None))
        if not said or not evidence.is_free(word.span) or (operator == "between" and not following):
            continue
        start = start if said.string != text[:start] else said.start()
        end = following.span[1] if following and operator == "between" else end
        mentions = [mention for mention in evidence.mentions() if _stored_number(mention)]
        # A column straight after the number is its unit, as in "over 5 cups".
        gaps = {m: m.span[0] - end - 1.5 if m.span[0] >= end else start - m.span[1] for m in mentions}
        nearest = min((m for m in mentions if m.span[0] <= end + 1), key=gaps.__getitem__, default=None)
        if not nearest or gaps[nearest] > (1 if operator == "=" else _FARTHEST_COLUMN):
            continue
        field = _stored_number(nearest)
        assert field
        bounds = [_amount(each, field) for each in (word, following) if each]
        ending = f"BETWEEN {bounds[0]} AND {bounds[1]}" if operator == "between" else f"{operator} {bounds[0]}"
        found.append(Condition(field, _ending_in(ending, denied=is_denied(text, start))))
        evidence.use((start, end))
        evidence.use(nearest.span)
        evidence.compared.append(nearest)
    return found


def _stored_number(mention: Mention) -> Field | None:
    return next((option.field for option in mention.options if option.column.is_number), None)


def _amount(word: Word, field: Field) -> str:
    is_fraction = word.text.endswith("%") and field.column.unit == "%"
    return f"{(word.number or Decimal(0)) / (100 if is_fraction else 1):f}"


def _ending_in(ending: str, *, denied: bool = False) -> Callable[[str], str]:
    return lambda column: f"{'NOT ' * denied}{column} {ending}"


def _values(evidence: Evidence) -> Iterator[Condition]:
    text = evidence.text
    for field, said in values_by_field(evidence).items():
        sides: dict[bool, list[tuple[Word, Cell]]] = {False: [], True: []}
        denied, last = False, 0
        for word, cell in said:
            carries_on = denied and bool(_LISTING.fullmatch(text, last, word.span[0]))
            denied = (
                carries_on or is_denied(text, word.span[0]) or text.startswith(("以外", "之外", "除外"), word.span[1])
            )
            sides[denied].append((word, cell))
            last = word.span[1]
            evidence.use(word.span)
        for mention in evidence.mentions():  # "the Field team" asks for no grouping by team
            beside = any(abs(mention.span[0] - w.span[1]) < 3 or abs(w.span[0] - mention.span[1]) < 10 for w, _ in said)
            if mention.options[0].field is field and beside:
                evidence.use(mention.span)
        for denied, pairs in sides.items():
            if pairs:
                parts = [evidence.question.said(word) for word, _ in pairs if word.partial]
                values = [cell.value for word, cell in pairs if not word.partial]
                yield Condition(field, _holding(field, values, parts, denied))


def _holding(field: Field, values: Sequence[str], parts: Sequence[str], denied: bool) -> Callable[[str], str]:
    def test(column: str) -> str:
        tests = [one_of(map(literal, values))(column)] if values else []
        either = " OR ".join([*tests, *(f"{column} ILIKE {literal(f'%{part}%')}" for part in parts)])
        if not denied:
            return either
        if field.column.nulls or field.sheet.table.live:  # leaving out tea keeps the rows with no drink
            return f"NOT ({either}) OR {column} IS NULL"
        return f"{column} <> {literal(values[0])}" if len(values) == 1 and not parts else f"NOT ({either})"

    return test


def _periods(evidence: Evidence, dated: Field | None) -> Iterator[Condition]:
    question = evidence.question
    dates = [option.field for option in evidence.rows.options if option.field and option.field.column.role == "date"]
    years = next((field for field in dates if field.column.is_number), None)
    spans: dict[tuple[Field, bool], list[DateRange]] = {}
    for word in evidence.free(question.periods):
        span = date_range(word, question, [dated.sheet] if dated else dict.fromkeys(field.sheet for field in dates))
        bounds = bounds_of(word, question)
        if span and dated and dated.column.is_date:
            span = DateRange(dated, *bounds)
        elif not span and years and all((day.month, day.day) == (1, 1) for day in bounds if day):
            span = DateRange(years, *bounds)
        if span:
            evidence.use(word.span)
            spans.setdefault((span.field, is_denied(evidence.text, word.span[0])), []).append(span)
    for (field, denied), found in spans.items():
        yield Condition(field, _within(found, denied))
    day = next((field for field in (dated, *dates) if field and field.column.is_date), None)
    if day and (said := evidence.take(_WEEKDAYS)):
        is_weekend = bool(said["end"] or said["zh"]) != is_denied(evidence.text, said.start())
        yield Condition(day, lambda c: f"dayname({c}) {'IN' if is_weekend else 'NOT IN'} ('Saturday', 'Sunday')")


def _within(spans: Sequence[DateRange], denied: bool) -> Callable[[str], str]:
    def one(span: DateRange, column: str) -> str:
        if span.field.column.is_date:
            return span.condition(column)
        return " AND ".join(f"{column} {op} {day.year}" for op, day in ((">=", span.start), ("<", span.end)) if day)

    def test(column: str) -> str:
        # "After March and before June" is one stretch; "in March and June" is two.
        joiner = " OR " if any(span.start and span.end for span in spans) else " AND "
        written = joiner.join(one(span, column) for span in spans)
        return f"NOT ({written})" if denied else written

    return test


def _yes_or_no(evidence: Evidence) -> Iterator[Condition]:
    for mention in evidence.mentions():
        field = mention.options[0].field
        yes = next((value for value in mention.options[0].column.frequent if value.lower() in ("yes", "y", "是")), None)
        if field and mention.is_yes_or_no and (yes or field.column.type == "BOOLEAN"):
            evidence.use(mention.span)
            ending = f"= {literal(yes) if yes else 'true'}"
            yield Condition(field, _ending_in(ending, denied=is_denied(evidence.text, mention.span[0])))
