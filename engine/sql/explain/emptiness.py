"""Says which condition left a result empty, and what the data does hold."""

from dataclasses import dataclass
from datetime import date

from sqlglot import exp

from tallyroom.engine.answer import Choice
from tallyroom.engine.language.periods import describe_period, find_periods
from tallyroom.engine.sql.explain.counting import Rows, sql_of
from tallyroom.engine.sql.explain.dates import Condition, Dates, conditions_in, latest_like
from tallyroom.engine.sql.explain.figures import spelled
from tallyroom.engine.sql.explain.outputs import Output
from tallyroom.engine.sql.explain.reading import Reader
from tallyroom.engine.sql.syntax import own_nodes, sources_of, written

_VALUES_SHOWN = 6
_MOST_CONDITIONS = 12


@dataclass(frozen=True)
class Emptiness:
    text: str
    choices: tuple[Choice, ...] = ()


def why_no_result(tree: exp.Expr | None, reader: Reader) -> Emptiness:
    """For a result that is empty though rows may have passed its WHERE."""
    if isinstance(tree, exp.Intersect):
        return Emptiness(reader.say("No rows: the two lists have nothing in common.", "没有结果：两组结果没有共同项。"))
    if isinstance(tree, exp.Except):
        english = "No rows: the first list has nothing that the second lacks."
        return Emptiness(reader.say(english, "没有结果：第一组中没有第二组所缺的项。"))
    tests = [reader.condition(c.this) for key in ("having", "qualify") if tree and (c := tree.args.get(key))]
    if tree and tests and not tree.args.get("offset") and tree.args.get("having"):
        return Emptiness(reader.say("No groups whose {}.", "没有{}的组。").format(tests[0]))
    if tree and (offset := tree.args.get("offset")):
        count = reader.value(offset.expression)
        return Emptiness(
            reader.say(f"No rows are left after skipping the first {count}.", f"跳过前{count}行后没有结果。")
        )
    if tests:
        return Emptiness(reader.say("No rows whose {}.", "没有{}的记录。").format(tests[0]))
    return Emptiness(reader.say("No rows match.", "没有符合条件的记录。"))


def why_no_rows(question: str, rows: Rows, reader: Reader) -> Emptiness:
    """For a SELECT whose FROM and WHERE give no row."""
    where = rows.select.args.get("where")
    conditions = conditions_in(where.this, reader.names) if where else []
    # A match between two tables that is written in WHERE stays there, or the count would cover every pair of rows.
    matches = [condition for condition in conditions if _is_match(condition, rows)]
    # Periods go last: "no rows for May among those of the North" is the more useful way round.
    filters = sorted((c for c in conditions if not _is_match(c, rows)), key=lambda c: c.dates is not None)
    tests = [*([c] for c in filters), *(filters[: n + 1] for n in range(len(filters)))]
    outputs = ", ".join(["count(*)", *(f"count(*) FILTER (WHERE {sql_of(test)})" for test in tests)])
    counted = rows.fetch(outputs, sql_of(matches)) if len(filters) <= _MOST_CONDITIONS else None
    if counted and not counted[0][0]:
        return Emptiness(_no_rows_at_all(rows, reader))
    if not counted or 0 not in counted[0]:
        return Emptiness(_no_rows_where(conditions, reader) + reader.say(".", "。"))
    alone, together = counted[0][1 : 1 + len(filters)], counted[0][1 + len(filters) :]
    blamed = alone.index(0) if 0 in alone else together.index(0)
    culprit, context = filters[blamed], [] if 0 in alone else filters[:blamed]
    within = sql_of([*matches, *context])
    among = ""
    if context:
        count, earlier = together[blamed - 1], reader.all_of(context)
        among = reader.say(f" among the {count:,} where {earlier}", f"在{earlier}的{count:,}条记录中，")
    if culprit.dates:
        return _empty_period(question, culprit, culprit.dates, among, within, rows, reader)
    text, held = _no_rows_where([culprit], reader), _what_it_holds(culprit, within, rows, reader)
    return Emptiness(
        reader.say(f"{text}{among}{'; ' * bool(held)}{held}.", f"{among}{text}{'；' * bool(held)}{held}。")
    )


def _is_match(condition: Condition, rows: Rows) -> bool:
    node = condition.nodes[0]
    equates_columns = isinstance(node, exp.EQ) and all(isinstance(side, exp.Column) for side in (node.left, node.right))
    return equates_columns and len(sources_of(rows.select)) > 1


def _no_rows_where(conditions: list[Condition], reader: Reader) -> str:
    if not conditions:
        return reader.say("No rows match", "没有符合条件的记录")
    return reader.say("No rows where {}", "没有{}的记录").format(reader.all_of(conditions))


def _no_rows_at_all(rows: Rows, reader: Reader) -> str:
    names = [reader.source_name(source) for source in sources_of(rows.select)]
    if len(names) == 1:
        return reader.say(f"There are no rows in {names[0]}.", f"{names[0]}中没有任何记录。")
    return reader.say("No rows of {} match each other.", "{}之间没有相互匹配的记录。").format(reader.listed(names))


def _what_it_holds(condition: Condition, within: str, rows: Rows, reader: Reader) -> str:
    """The range or the commonest values of the one column that the condition tests."""
    nodes = [node for node in own_nodes(condition.nodes[0]) if isinstance(node, exp.Column)]
    column = reader.names.column(nodes[0]) if len(set(nodes)) == 1 else None
    if not column or column.hidden or condition.nodes[0].find(exp.Is, exp.Query):
        return ""
    name, subject = column.name, written(nodes[0])
    output = Output(name, column.unit, is_measure=column.role == "measure")
    if column.is_number or column.is_date:
        ends = rows.fetch(f"min({subject}), max({subject})", within)
        if not ends or ends[0][0] is None:
            return ""
        low, high = (str(end) if column.is_date else spelled(end, output, reader.language) for end in ends[0])
        if low == high:
            return reader.say(f"{name} is always {low}", f"{name}都是{low}")
        return reader.say(f"{name} runs from {low} to {high}", f"{name}的范围是{low}至{high}")
    ending = f"AND {subject} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {_VALUES_SHOWN + 1}"
    if not (found := rows.fetch(subject, within, ending)):
        return ""
    values = reader.listed(spelled(value, output, reader.language) for (value,) in found[:_VALUES_SHOWN])
    if len(sources_of(rows.select)) > 1:
        name = reader.say(f"{name} in the matched rows", f"关联后的{name}")
    if len(found) > _VALUES_SHOWN:
        return reader.say(f"the values of {name} include {values}", f"{name}的取值包括{values}等")
    return reader.say(f"{name} has only {values}", f"{name}只有{values}")


def _empty_period(
    question: str, condition: Condition, dates: Dates, among: str, within: str, rows: Rows, reader: Reader
) -> Emptiness:
    period = describe_period(dates.start, dates.end, reader.language)
    text = reader.say(f"No rows for {period}{among}", f"{among}{period}没有记录")
    day = f"TRY_CAST({written(dates.subject)} AS DATE)"
    ends = rows.fetch(f"min({day}), max({day})", within)
    column = reader.names.column(dates.subject)
    if not ends or ends[0][0] is None or (column and column.hidden):
        return Emptiness(text + reader.say(".", "。"))
    first, last = ends[0]
    text += reader.say(f"; the dates run from {first} to {last}.", f"；数据的日期范围是{first}至{last}。")
    start, end = latest_like(dates, last) if 1000 < last.year < 9000 else (dates.start, dates.end)
    if start == dates.start:
        return Emptiness(text)
    latest = describe_period(start, end, reader.language)
    label = reader.say(f"Show {latest}, the latest in the data", f"改看数据中最近的{latest}")
    sql = _with_period(
        rows.select.root(), condition, day if column and column.is_text else written(dates.subject), start, end
    )
    return Emptiness(text, (Choice(label, sql, _asked_of(question, latest)),))


def _with_period(tree: exp.Expr, condition: Condition, subject: str, start: date, end: date) -> str:
    """The same query on other dates, in each of its parts that has the period."""
    period = exp.condition(f"{subject} >= DATE '{start}' AND {subject} < DATE '{end}'", dialect="duckdb")
    if len(condition.nodes) == 1:
        changes: dict[exp.Expr, exp.Expr] = {condition.nodes[0]: exp.paren(period)}
    else:
        changes = {node: period.this if isinstance(node, exp.GTE) else period.expression for node in condition.nodes}
    return written(tree.transform(lambda node: changes[node].copy() if node in changes else node))


def _asked_of(question: str, period: str) -> str:
    """The question with its period changed, so that approving the new answer does not teach a wrong one."""
    named = find_periods(question, date.today())
    if len(named) == 1:
        return question[: named[0].span[0]] + period + question[named[0].span[1] :]
    return question and f"{question} ({period})"
