"""First questions for a table. Each comes with its query, which has been run."""

from collections.abc import Iterator

from tallyroom.engine.answer import Choice
from tallyroom.engine.sql.runner import QueryError, Runner
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tools.statistics.series import how_to_combine
from tallyroom.models.job import Job

MOST = 4
_MOST_BARS = 15
_SECONDS = 3.0


def suggestions_for(table: Table, language: str, runner: Runner, job: Job) -> tuple[Choice, ...]:
    found: list[Choice] = []
    for english, chinese, sql in _candidates(table):
        question = chinese if language == "zh" else english
        try:
            # Running it would cost a server, or a very large table, real work for a question that may not be asked.
            is_costly = table.row_count > 5_000_000 or bool(table.live)
            works = runner.check(sql, job) if is_costly else runner.run(sql, job, seconds=_SECONDS).rows
        except QueryError:
            continue
        found += [Choice(question, sql, question)] * bool(works)
        if len(found) == MOST:
            break
    return tuple(found)


def _candidates(table: Table) -> Iterator[tuple[str, str, str]]:
    columns = [c for c in table.columns if not c.hidden and not c.doubt and c.nulls <= table.row_count / 2]
    measures = sorted((c for c in columns if c.role == "measure"), key=lambda c: (_is_averaged(c), not c.unit))
    groups = sorted((c for c in columns if c.role == "category" and c.distinct > 1), key=lambda c: c.distinct < 3)
    few = [column for column in groups if column.distinct <= _MOST_BARS]
    dates = [column for column in columns if column.is_date and column.distinct > 2]
    name = quoted(table.name)
    figure, english, chinese = "count(*)", "Number of rows", "记录数"
    if measures:
        measure = measures[0]
        call, english, chinese = ("avg", "Average", "平均") if _is_averaged(measure) else ("sum", "Total", "总")
        figure, english, chinese = (
            f"{call}({quoted(measure.name)})",
            f"{english} {measure.name}",
            chinese + measure.name,
        )
    for group in few[:1]:
        sql = f"SELECT {quoted(group.name)}, {figure} FROM {name} GROUP BY 1 ORDER BY 2 DESC"
        yield f"{english} by {group.name}", f"各{group.name}的{chinese}", sql
    for day in dates[:1]:
        years = int((day.maximum or "0")[:4]) - int((day.minimum or "0")[:4])
        unit, each = ("year", "每年") if years > 4 else ("month", "每月")
        sql = f"SELECT date_trunc('{unit}', {quoted(day.name)}), {figure} FROM {name} GROUP BY 1 ORDER BY 1"
        yield f"{english} by {unit}", f"{each}的{chinese}", sql
    for group in [column for column in groups if column not in few[:1] and column.distinct > 5][:1]:
        sql = f"SELECT {quoted(group.name)}, {figure} FROM {name} GROUP BY 1 ORDER BY 2 DESC LIMIT 5"
        yield f"Top 5 {group.name} by {english[0].lower()}{english[1:]}", f"{chinese}最高的5个{group.name}", sql
    for group in few[-1:] if measures else ():
        sql = f"SELECT {quoted(group.name)}, count(*) FROM {name} GROUP BY 1 ORDER BY 2 DESC"
        yield f"How many rows are there for each {group.name}?", f"每个{group.name}有多少条记录？", sql
    for measure in measures[:1]:
        sql = f"SELECT * FROM {name} ORDER BY {quoted(measure.name)} DESC NULLS LAST LIMIT 10"
        yield f"The 10 rows with the highest {measure.name}", f"{measure.name}最高的10条记录", sql
    yield f"How many rows does {table.name} have?", f"{table.name}有多少行？", f"SELECT count(*) FROM {name}"


def _is_averaged(column: Column) -> bool:
    return how_to_combine(column) == "average"
