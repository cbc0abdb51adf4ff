"""Chooses a chart from the shape of a result, and draws a result again in another form, with no model call."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast, get_args

from tallyroom.engine.answer import Answer, Row
from tallyroom.engine.chart import Chart, ChartForm, ChartKind
from tallyroom.engine.charting.choosing import MOST_BARS, Role, Shape, role_of
from tallyroom.engine.charting.reducing import Reducer
from tallyroom.engine.charting.rows import Held, Whole
from tallyroom.engine.charting.words import asks_only_for_a_chart, chart_named_in, wants_a_chart
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.sql.guard import QueryError
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.sql.explain.outputs import Output
    from tallyroom.engine.sql.runner import Runner

__all__ = [
    "Whole",
    "asks_only_for_a_chart",
    "chart_for",
    "chart_named_in",
    "chart_of_query",
    "drawn_like",
    "forms_that_fit",
    "redrawn",
]

FORMS: tuple[ChartForm, ...] = ("bar", "horizontal_bar", "stacked_bar", *get_args(ChartKind)[1:])
_ALONG_AN_AXIS = ("bar", "horizontal_bar", "stacked_bar", "line", "area", "forecast")
_ABOUT_SHARES = re.compile(r"\b(?:shares?|proportions?|make-?up|composition)\b|占比|份额|构成|比重", re.IGNORECASE)
_NEEDS: dict[ChartForm, tuple[str, str]] = {
    "pie": ("A pie needs labels, and parts that are not negative.", "饼图需要类别，且各部分不能为负。"),
    "scatter": ("A scatter chart needs two columns of numbers.", "散点图需要两列数字。"),
    "histogram": ("A histogram needs a column of single values.", "直方图需要一列原始数值。"),
    "box": ("A box plot needs a column of single values.", "箱线图需要一列原始数值。"),
    "heatmap": ("A heat map needs two columns to cross.", "热力图需要两个可以交叉的列。"),
    "forecast": ("There is no forecast to draw. Ask for one first.", "没有可画的预测，请先要求预测。"),
    "figure": ("A large figure needs a result of one row.", "大数字需要只有一行的结果。"),
}
_NEEDS_SERIES = ("That chart needs labels and a column of numbers.", "这种图需要类别和一列数字。")


def chart_for(
    question: str,
    rows: Sequence[Row],
    outputs: Sequence["Output"],
    *,
    truncated: bool = False,
    whole: Whole | None = None,
) -> Chart | None:
    """A form that the question names wins, if the result can be drawn that way at all.

    A truncated result is drawn only from `whole`, never from its first rows.
    """
    from tallyroom.engine.sql.explain.outputs import POINTS  # brings sqlglot, which the window's menu can do without

    roles = []
    for index, output in enumerate(outputs):
        seen = role_of(output.label, [row[index] for row in rows])
        is_measure = seen.is_number and output.is_measure and not output.is_key
        adds_up = output.formula is not None and output.formula.key in ("sum", "count")
        roles.append(Role(seen.is_number, is_measure, output.is_time, output.unit, adds_up))
    units = tuple("" if output.unit == POINTS else output.unit for output in outputs)
    labels = tuple(output.label for output in outputs)
    result = Answer("table", "", question, columns=labels, rows=tuple(rows), truncated=truncated, units=units)
    return _chosen(result, roles, question, chart_named_in(question), whole, language_of(question))


def chart_of_query(
    sql: str, form: ChartForm | None, runner: "Runner", job: Job, *, units: Sequence[str] = (), language: str = "en"
) -> Chart | None:
    """A chart of all the query's rows that carries its own points, and so can go on any answer."""
    found = runner.run(sql, job)
    result = Answer("table", "", columns=found.columns, rows=found.rows, truncated=found.truncated, units=tuple(units))
    chart = _chosen(result, _roles_of(result), "", form, Whole(sql, runner, job), language)
    if chart and not chart.columns:
        return replace(chart, columns=result.columns, rows=result.rows, units=result.units)
    return chart


def redrawn(answer: Answer, asked: str, runner: "Runner", job: Job) -> Answer:
    """`asked` is a ChartForm, or words such as "make it a pie". The sources are read only for a truncated result.

    Where the rows can't be drawn so, the chart stays as it was and a note says why.
    """
    form = asked if asked in FORMS else chart_named_in(asked)
    language = language_of(answer.question if asked in FORMS else asked)
    whole = Whole(answer.sql, runner, job) if answer.sql and answer.kind == "table" else None
    reasons = {reason for pair in (*_NEEDS.values(), _NEEDS_SERIES) for reason in pair}
    answer = replace(answer, notes=tuple(note for note in answer.notes if note not in reasons))
    shape = Shape(answer.rows, _roles_of(answer), answer.truncated)
    if form is None:
        chart = answer.chart or _finished(shape.fitting() or shape.drawn_as("bar"), answer, whole, language)
    else:
        wanted = shape.drawn_as(form) or (shape.drawn_as("bar") if form == "histogram" else None)
        chart = _restyled(answer, form) or _finished(wanted, answer, whole, language)
    if chart:
        return replace(answer, chart=chart)
    return replace(answer, notes=(*answer.notes, _NEEDS.get(form or "bar", _NEEDS_SERIES)[language == "zh"]))


def drawn_like(answer: Answer, earlier: Answer, runner: "Runner", job: Job) -> Answer:
    """Keeps the form that the person chose through a refresh or a follow-up, where the new rows allow it."""
    if not earlier.chart or (answer.columns[:1], len(answer.columns)) != (earlier.columns[:1], len(earlier.columns)):
        return answer
    # Two months are bars only until there is a third.
    was_too_short = earlier.chart.form in ("bar", "figure") and len(earlier.rows) < 3
    if answer.chart and (answer.chart.form == earlier.chart.form or was_too_short):
        return answer
    return replace(answer, chart=redrawn(answer, earlier.chart.form, runner, job).chart)


def forms_that_fit(answer: Answer) -> tuple[ChartForm, ...]:
    """The forms worth offering for this answer. Others may still be drawn if they are asked for by name."""
    shape, count = Shape(answer.rows, _roles_of(answer), answer.truncated), len(answer.rows)

    def fits(form: ChartForm) -> bool:
        if answer.chart and form == answer.chart.form:
            return True
        chart = _restyled(answer, form) or (shape.drawn_as(form) if answer.kind == "table" else None)
        if form in ("histogram", "box", "scatter"):
            return chart is not None and count >= (3 if form == "scatter" else 10)
        if form in ("line", "area") and count < 2:
            return False
        return chart is not None and chart.form == form and (form != "horizontal_bar" or count <= MOST_BARS)

    return tuple(filter(fits, FORMS))


def _chosen(
    result: Answer, roles: Sequence[Role], question: str, form: ChartForm | None, whole: Whole | None, language: str
) -> Chart | None:
    shape = Shape(result.rows, roles, result.truncated)
    chart = _finished(shape.drawn_as(form), result, whole, language) if form else None
    if chart is None and form != "histogram":
        chart = _finished(shape.fitting(about_shares=bool(_ABOUT_SHARES.search(question))), result, whole, language)
    if chart is None and (form or wants_a_chart(question)):
        chart = _finished(shape.drawn_as("bar") or shape.drawn_as("figure"), result, whole, language)
    return chart


def _finished(chart: Chart | None, result: Answer, whole: Whole | None, language: str) -> Chart | None:
    if chart is None or (result.truncated and whole is None):
        return None
    try:
        return Reducer(result, whole if whole and result.truncated else Held(result.rows), language).finished(chart)
    except QueryError:
        return None  # The table still stands, where reading every row for a chart takes too long.


def _restyled(answer: Answer, form: ChartForm) -> Chart | None:
    """The same series in another form, which keeps a statistic's own points, title and interval."""
    chart = answer.chart
    if not chart or (chart.columns and answer.kind == "table"):
        return None
    if form == chart.form:
        return chart
    if chart.form not in (*_ALONG_AN_AXIS, "pie") or answer.kind == "table":
        return None
    several = chart.by is not None or len(chart.y) > 1
    if form == "pie":
        values = [row[chart.y[0]] or 0 for row in (chart.rows if chart.columns else answer.rows)]
        return replace(chart, kind="pie") if not several and any(values) and min(values) >= 0 else None
    if form not in _ALONG_AN_AXIS or (form == "forecast" and not (chart.band and several)):
        return None
    kind = cast(ChartKind, "bar" if form.endswith("bar") else form)
    return replace(
        chart, kind=kind, stacked=form == "stacked_bar" and several, horizontal=form == "horizontal_bar" or None
    )


def _roles_of(answer: Answer) -> list[Role]:
    """The chart that was chosen with the query at hand knows better than the values which columns are labels."""
    units = answer.units or ("",) * len(answer.columns)
    roles = [role_of(name, [row[i] for row in answer.rows], units[i]) for i, name in enumerate(answer.columns)]
    chart = answer.chart
    if chart and not chart.columns and chart.kind not in ("scatter", "figure"):
        for index in {chart.x, chart.by} - {None, *chart.y}:
            assert index is not None
            roles[index] = replace(roles[index], is_measure=False)
    return roles
