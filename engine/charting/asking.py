"""Answers a question that also gives orders about drawing: the model is asked only about the data."""

from collections.abc import Callable
from dataclasses import replace

from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.charting.words import Drawing, drawing_in
from tallyroom.engine.charts import drawn_like, redrawn
from tallyroom.engine.present import present
from tallyroom.engine.sql.explain.names import parse
from tallyroom.engine.sql.runner import QueryError, Runner
from tallyroom.engine.tables.catalog import Catalog
from tallyroom.models.job import Job


def with_chart_as_asked(
    question: str, ask: Callable[[str], Answer], previous: Answer | None, catalog: Catalog, runner: Runner, job: Job
) -> Answer:
    """`ask` is given the question without its words about drawing."""
    drawing = drawing_in(question)
    answer = ask(drawing.question)
    if answer.kind != "table" or not answer.rows:
        return answer
    if not drawing.wanted:
        follows = previous and answer.resolved_question not in ("", question)
        return drawn_like(answer, previous, runner, job) if previous and follows else answer
    if drawing.order:
        answer = _ordered(answer, drawing, catalog, runner, job)
    drawn = redrawn(answer, question, runner, job)
    if not drawn.chart and drawing.form:
        drawn = replace(drawn, chart=redrawn(answer, "bar", runner, job).chart)
    return replace(drawn, question=question)


def _ordered(answer: Answer, drawing: Drawing, catalog: Catalog, runner: Runner, job: Job) -> Answer:
    """The order goes into the query, so that the table, the reading and an export all have it."""
    chart, tree = redrawn(answer, drawing.form or "", runner, job).chart, parse(answer.sql or "")
    if not chart or chart.columns or not isinstance(tree, exp.Query):
        return answer
    if tree.args.get("limit") or not isinstance(tree, exp.Select):
        # The query's own order decides which rows its limit keeps.
        tree = exp.select("*").from_(tree.subquery("kept"))
    position = exp.Literal.number(1 + (chart.x if drawing.order == "x" else chart.y[0]))
    sql = tree.order_by(exp.Ordered(this=position, desc=drawing.descending or None), append=False).sql("duckdb")
    try:
        shown = present(answer.question, sql, runner.run(sql, job), catalog, runner, job)
    except QueryError:
        return answer
    return replace(answer, sql=sql, rows=shown.rows, text=shown.text, reading=shown.reading, chart=shown.chart)
