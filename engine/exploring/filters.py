"""The conditions of a query, each of which can be changed or removed."""

from dataclasses import dataclass, replace
from datetime import date

from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.mentions import DAY
from tallyroom.engine.language.periods import describe_period, find_periods
from tallyroom.engine.sql.explain.dates import Condition, Dates, conditions_in, latest_like
from tallyroom.engine.sql.explain.reading import Reader
from tallyroom.engine.sql.syntax import bare, inner_query, parse, sources_of, uncast, written
from tallyroom.engine.tables.catalog import Column
from tallyroom.models.errors import TallyroomError

_COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE)
_EARLIER_PERIODS = 4


@dataclass(frozen=True)
class Filter:
    label: str
    """In the words of the reading, such as "Region is North"."""
    column: str
    value: str | None
    """As a person would type it. None where the condition can be removed and not changed."""
    options: tuple[str, ...] = ()
    """Likely other values."""
    place: int = 0
    is_period: bool = False


def filters_of(sql: str, reader: Reader) -> tuple[Filter, ...]:
    return tuple(_filter(condition, place, reader) for place, condition in enumerate(_conditions(parse(sql), reader)))


def with_filter_changed(answer: Answer, changed: Filter, value: str | None, reader: Reader, today: date) -> Answer:
    """The answer's query and question, with another value in this condition or, for None, without it."""
    sql = _with_filter(answer.sql or "", changed, value, reader, today)
    if value is None:
        step = reader.say(f"Without “{changed.label}”", f"去掉条件“{changed.label}”")
    else:
        step = next((each.label for each in filters_of(sql, reader) if each.place == changed.place), value)
    # The earlier words are kept for the sake of a relative period, unless it is the period that has changed.
    before = answer.resolved_question or answer.question
    whole = reader.reading(parse(sql), sql) if changed.is_period or not before else f"{before} ({step})"
    return replace(answer, sql=sql, question=step, resolved_question=whole, asked_on=today.isoformat(), citations=())


def _with_filter(sql: str, changed: Filter, value: str | None, reader: Reader, today: date) -> str:
    tree = parse(sql)
    conditions = _conditions(tree, reader)
    if tree is None or changed not in filters_of(sql, reader):
        raise TallyroomError(reader.say("This answer has no such filter.", "这个回答没有该筛选条件。"))
    condition = conditions[changed.place]
    clause = condition.nodes[0].find_ancestor(exp.Where, exp.Having)
    assert clause and clause.parent
    kept: list[exp.Expr] = []
    for other in conditions:
        if other is condition:
            kept += [] if value is None else _changed(condition, value.strip(), reader, today)
        elif other.nodes[0].find_ancestor(exp.Where, exp.Having) is clause:
            kept += other.nodes
    clause.parent.set(clause.arg_key or "where", type(clause)(this=exp.and_(*kept)) if kept else None)
    return written(tree)


def _conditions(tree: exp.Expr | None, reader: Reader) -> list[Condition]:
    """Those of the query, and of the one that it only wraps."""
    found: list[Condition] = []
    while isinstance(tree, exp.Select):
        for clause in filter(None, map(tree.args.get, ("where", "having"))):
            found += conditions_in(clause.this, reader.names)
        sources = sources_of(tree)
        tree = inner_query(sources[0]) if len(sources) == 1 else None
    return found


def _filter(condition: Condition, place: int, reader: Reader) -> Filter:
    label = reader.all_of([condition])
    subject = condition.nodes[0].find(exp.Column)
    column = reader.names.column(subject) if subject else None
    name = column.name if column else ""
    if dates := condition.dates:
        value = describe_period(dates.start, dates.end, reader.language)
        return Filter(label, name, value, _other_periods(dates, column, reader.language), place, is_period=True)
    if (constant := _constant(condition)) is None:
        return Filter(label, name, None, place=place)
    if not constant.is_string:
        shown = f"{float(constant.to_py()) * 100:g}%" if column and column.unit == "%" else written(constant)
        return Filter(label, name, shown, place=place)
    others = (value for value in (column.frequent if column and column.is_text else ()) if value != constant.name)
    return Filter(label, name, constant.name, tuple(others), place)


def _constant(condition: Condition) -> exp.Expr | None:
    test = bare(condition.nodes[0])
    constant = uncast(test.expression) if isinstance(test, _COMPARISONS) else None
    return constant if constant is not None and (constant.is_string or constant.is_number) else None


def _other_periods(dates: Dates, column: Column | None, language: str) -> tuple[str, ...]:
    """Of the same length: the latest in the data, the next, and a few before."""
    if not column or not column.is_date or not column.minimum or not column.maximum:
        return ()
    first, last = date.fromisoformat(column.minimum[:10]), date.fromisoformat(column.maximum[:10])
    periods = {latest_like(dates, last), latest_like(dates, dates.end)}
    start = dates.start
    for _ in range(_EARLIER_PERIODS):
        if start <= first:
            break
        periods.add(earlier := latest_like(dates, start - DAY))
        start = earlier[0]
    with_data = (period for period in periods - {(dates.start, dates.end)} if period[0] <= last and period[1] > first)
    return tuple(describe_period(*period, language) for period in sorted(with_data, reverse=True))


def _changed(condition: Condition, value: str, reader: Reader, today: date) -> list[exp.Expr]:
    if dates := condition.dates:
        year = dates.start.year
        periods = find_periods(value, today, default_year=year) or find_periods(f"in {value}", today, default_year=year)
        if len(periods) != 1:
            raise TallyroomError(
                reader.say(
                    f"“{value}” is not one period. Write it like “March {year}” or “last quarter”.",
                    f"“{value}”不是一个时间段。请写成“{year}年3月”或“上季度”这样的形式。",
                )
            )
        start, end = (exp.Literal.string(day.isoformat()) for day in (periods[0].start, periods[0].end))
        return [dates.subject.copy() >= start, dates.subject.copy() < end]
    constant = _constant(condition)
    if constant is None:
        raise TallyroomError(reader.say("This filter can only be removed.", "该筛选条件只能删除，不能修改。"))
    if constant.is_string:
        column = reader.names.column(bare(condition.nodes[0]).this)
        stored = (other for other in (column.frequent if column else ()) if other.casefold() == value.casefold())
        constant.replace(exp.Literal.string(value if column and value in column.frequent else next(stored, value)))
    elif len(amounts := find_amounts(value)) == 1:
        number = amounts[0].value
        column = reader.names.column(bare(condition.nodes[0]).this)
        constant.replace(exp.Literal.number(f"{number / 100 if column and column.unit == '%' else number:f}"))
    else:
        raise TallyroomError(reader.say(f"“{value}” is not a number.", f"“{value}”不是数字。"))
    return list(condition.nodes)
