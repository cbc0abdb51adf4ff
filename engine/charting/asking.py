"""Answers a question that also gives orders about drawing: the model is asked only about the data."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rapidfuzz.fuzz import token_set_ratio
from sqlglot import exp

from tallyroom.engine.answer import Answer, Choice
from tallyroom.engine.charting.words import Drawing, drawing_in
from tallyroom.engine.charts import drawn_like, redrawn
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.present import present
from tallyroom.engine.sql.runner import QueryError, Runner
from tallyroom.engine.sql.syntax import parse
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
    fitted = _Fitting(drawing, catalog, runner, job)
    answer = fitted.ordered(fitted.drawable(answer))
    drawn = redrawn(answer, question, runner, job)
    if not drawn.chart and drawing.form:
        drawn = replace(drawn, chart=redrawn(answer, "bar", runner, job).chart)
    return replace(drawn, question=question)


@dataclass(frozen=True)
class _Fitting:
    drawing: Drawing
    catalog: Catalog
    runner: Runner
    job: Job

    def drawable(self, answer: Answer) -> Answer:
        """The chart that was asked for tells what shape the result should have, which the model was not told."""
        if self.drawing.wants_single_values and (sql := _single_values(answer, self.drawing.form == "box")):
            answer = self._run(answer, sql) or answer
        if self._can_draw(answer):
            return answer
        first = Choice(answer.reading, answer.sql or "")
        other = self._run(answer, sql) if (sql := _for_each_counted(answer)) else None
        # One of each would be a list of names, not a breakdown.
        if other and self._can_draw(other) and any(row[1] != 1 for row in other.rows):
            note = "One count makes no chart, so the rows were counted for each {}."
            note = "单个计数无法成图，因此按{}分别计数。" if language_of(answer.question) == "zh" else note
            return replace(other, notes=(*answer.notes, note.format(other.columns[0])), choices=(first,))
        for choice in answer.choices:
            if (other := self._run(answer, choice.sql)) and self._can_draw(other):
                rest = (each for each in answer.choices if each != choice)
                return replace(other, confident=False, choices=(first, *rest))
        return answer

    def ordered(self, answer: Answer) -> Answer:
        """The order goes into the query, so that the table, the reading and an export all have it."""
        order, tree = self.drawing.order, parse(answer.sql or "")
        if not order or not isinstance(tree, exp.Query):
            return answer
        if order in ("x", "y"):
            chart = redrawn(answer, self.drawing.form or "", self.runner, self.job).chart
            if not chart or chart.columns:
                return answer
            index = chart.x if order == "x" else chart.y[0]
        else:
            likeness = [token_set_ratio(_spaced(order), _spaced(name)) for name in answer.columns]
            index = likeness.index(max(likeness))
        if tree.args.get("limit") or not isinstance(tree, exp.Select):
            # The query's own order decides which rows its limit keeps.
            tree = exp.select("*").from_(tree.subquery("kept"))
        by = exp.Ordered(this=exp.Literal.number(index + 1), desc=self.drawing.descending or None)
        return self._run(answer, tree.order_by(by, append=False).sql("duckdb")) or answer

    def _can_draw(self, answer: Answer) -> bool:
        form = self.drawing.form or "bar"
        if len(answer.rows) == 1 and len(answer.columns) == 1:
            return form == "figure"
        if not self.drawing.form or form in ("bar", "pie", "histogram"):
            return answer.chart is not None or redrawn(answer, "bar", self.runner, self.job).chart is not None
        return redrawn(replace(answer, chart=None), form, self.runner, self.job).chart is not None

    def _run(self, answer: Answer, sql: str) -> Answer | None:
        try:
            shown = present(answer.question, sql, self.runner.run(sql, self.job), self.catalog, self.runner, self.job)
        except QueryError:
            return None
        kept = ("confident", "confidence", "notes", "choices", "resolved_question")
        return replace(shown, **{name: getattr(answer, name) for name in kept})


def _single_values(answer: Answer, even_in_groups: bool) -> str | None:
    """The query without a DISTINCT or a total that nobody asked for, either of which would bend the spread."""
    tree = parse(answer.sql or "")
    if not isinstance(tree, exp.Select) or any(tree.args.get(part) for part in ("having", "limit", "qualify")):
        return None
    totals = [total for output in tree.expressions for total in output.find_all(exp.AggFunc)]
    if not totals and (not tree.args.get("distinct") or tree.args.get("joins")):
        return None  # Across a join, DISTINCT may be what keeps a row from being counted twice.
    if not all(isinstance(total, exp.Sum | exp.Avg) for total in totals) or tree.find(exp.Window, exp.Subquery):
        return None
    if tree.args.get("group") and not (even_in_groups and len(tree.expressions) == 2):
        return None
    for total in totals:
        if isinstance(total.parent, exp.Alias):  # the name would still say "total"
            total.parent.replace(total.this)
        else:
            total.replace(total.this)
    for part in ("distinct", "group", "order"):
        tree.set(part, None)
    return tree.sql("duckdb")


def _for_each_counted(answer: Answer) -> str | None:
    """A query that only counts one column's values, rewritten to count the rows that have each."""
    tree = parse(answer.sql or "")
    if not isinstance(tree, exp.Select) or len(tree.expressions) != 1 or tree.args.get("group"):
        return None
    count = tree.expressions[0].unalias()
    counted = count.this if isinstance(count, exp.Count) else None
    counted = counted.expressions[0] if isinstance(counted, exp.Distinct) else counted
    if not isinstance(counted, exp.Column):
        return None
    return (
        tree.select(counted.copy(), "COUNT(*)", append=False).group_by(counted.copy()).order_by("2 DESC").sql("duckdb")
    )


def _spaced(name: str) -> str:
    return name.lower().replace("_", " ")
