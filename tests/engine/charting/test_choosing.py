from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from tallyroom.engine import Answer, Chart, Workspace
from tallyroom.engine.charting.asking import with_chart_as_asked
from tallyroom.engine.charts import chart_of_query, drawn_like, forms_that_fit, redrawn
from tallyroom.engine.present import present
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.store.codec import dump_answer, load_answer
from tallyroom.models.job import Job

BY_FIELD = "SELECT Field, sum(Takings) FROM harvest GROUP BY 1"
MANY = "FROM range(50000) AS t(i)"


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    lines = ["Day\tField\tCrop\tTakings\tWeight (kg)"]
    for n in range(48):
        field, crop = ("Upper", "Lower", "Marsh")[n % 3], ("Pears", "Plums")[n % 2]
        lines.append(f"2024-{n // 4 + 1:02}-{n % 4 + 10}\t{field}\t{crop}\t${n * 7 % 50 + 1}.50\t{n % 11 + 2}")
    with Workspace(tmp_path_factory.mktemp("workspace")) as workspace:
        workspace.add_text("harvest", "\n".join(lines))
        with Runner(workspace.sources.catalog()) as runner:
            yield workspace.sources.catalog(), runner


@pytest.fixture
def show(farm):
    catalog, runner = farm
    return lambda sql, question="?": present(question, sql, runner.run(sql, Job()), catalog, runner, Job())


@pytest.fixture
def ask(farm, show):
    def ask(question, sql):
        return with_chart_as_asked(question, lambda asked: show(sql, asked), None, *farm, Job())

    return ask


@pytest.mark.parametrize(
    ("sql", "question", "chart"),
    [
        (BY_FIELD, "Takings by field", Chart("bar", 0, (1,))),
        (BY_FIELD, "Each field's share of takings", Chart("pie", 0, (1,))),
        (BY_FIELD, "Takings by field as a line chart", Chart("line", 0, (1,))),
        (BY_FIELD, "用横向条形图显示各地块的收入", Chart("bar", 0, (1,), horizontal=True)),
        (BY_FIELD, "A histogram of takings by field", Chart("bar", 0, (1,))),
        ("SELECT Field, -sum(Takings) FROM harvest GROUP BY 1", "As a pie chart", Chart("bar", 0, (1,))),
        ("SELECT Takings, Day FROM harvest ORDER BY Day", "?", Chart("line", 1, (0,))),
        ("SELECT Day, Takings FROM harvest ORDER BY 2 DESC LIMIT 12", "?", Chart("bar", 0, (1,))),
        ("SELECT Field, min(Takings), count(*), max(Takings) FROM harvest GROUP BY 1", "?", Chart("bar", 0, (1, 3))),
        ("SELECT Field, Crop, sum(Takings) FROM harvest GROUP BY 1, 2", "?", Chart("bar", 0, (2,), by=1)),
        ("SELECT Crop, month(Day), sum(Takings) FROM harvest GROUP BY 1, 2", "?", Chart("line", 1, (2,), by=0)),
        ("SELECT sum(Takings), count(*) FROM harvest", "?", Chart("figure", 0, (0, 1))),
        ("SELECT Field, Takings FROM harvest LIMIT 6", "?", None),
        ("SELECT Day, Field, Crop, Takings FROM harvest", "?", None),
        ("SELECT Field, Crop FROM harvest", "?", None),
    ],
)
def test_the_chart_follows_the_shape_unless_the_question_names_one(show, sql, question, chart):
    assert show(sql, question).chart == chart


def held(*rows, columns=("a", "b")):
    return Answer("table", "", "?", columns=columns[: len(rows[0])], rows=rows)


def test_a_histogram_counts_every_value_once_in_round_bins():
    chart = redrawn(held(*[(n / 10,) for n in range(10)], (None,), (float("nan"),)), "histogram", None, Job()).chart
    assert chart.rows == tuple((Decimal(n) / 5, Decimal(n + 1) / 5, 2) for n in range(5))


def test_a_box_has_the_quartiles_and_admits_to_its_outliers():
    chart = redrawn(held(*[("x", n) for n in (1, 2, 3, 4, 100)]), "box", None, Job()).chart
    assert chart.rows == (("x", 1, 2, 3, 4, 4),)
    assert "not drawn: 1." in chart.note


def test_a_scatter_has_its_least_squares_line():
    chart = redrawn(held(*[(n, 2 * n + 1) for n in range(6)]), "scatter", None, Job()).chart
    assert chart.fit == pytest.approx((1, 2, 1))


def test_a_list_of_labels_is_counted_for_a_pie():
    assert redrawn(held(("x",), ("y",), ("y",)), "饼图", None, Job()).chart.rows == (("y", 2), ("x", 1))


def test_another_form_needs_no_query_and_one_that_cannot_be_says_why(show):
    answer = show(BY_FIELD)
    pie = redrawn(answer, "make it a pie", None, Job())
    assert pie == replace(answer, chart=Chart("pie", 0, (1,)))
    refused = redrawn(pie, "换成散点图", None, Job())
    assert (refused.chart, refused.notes) == (pie.chart, ("散点图需要两列数字。",))
    assert redrawn(refused, "bar", None, Job()) == answer


def test_only_forms_that_fit_are_offered(show):
    assert forms_that_fit(show(BY_FIELD)) == ("bar", "horizontal_bar", "line", "area", "pie")
    assert forms_that_fit(show("SELECT sum(Takings) FROM harvest")) == ("figure",)
    crossed = forms_that_fit(show("SELECT Field, Crop, sum(Takings) FROM harvest GROUP BY 1, 2"))
    assert {"stacked_bar", "heatmap"} <= set(crossed)


def test_a_forecast_keeps_its_own_points_through_another_form():
    rows = ((date(2024, 1, 1), 5, None, None, None), (date(2024, 2, 1), None, 6, 4, 8))
    chart = Chart("forecast", 0, (1, 2), band=(3, 4), columns=tuple("abcde"), rows=rows)
    bars = redrawn(Answer("statistics", "", chart=chart), "bar", None, Job())
    assert (bars.chart.kind, bars.chart.rows) == ("bar", rows)
    assert redrawn(bars, "forecast", None, Job()).chart == chart


def test_a_chosen_form_outlasts_a_refresh_but_not_a_change_of_subject(show):
    pie = redrawn(show(BY_FIELD), "pie", None, Job())
    assert drawn_like(show(BY_FIELD), pie, None, Job()).chart.kind == "pie"
    assert drawn_like(show(BY_FIELD.replace("Field", "Crop")), pie, None, Job()).chart.kind == "bar"


def test_a_long_line_keeps_a_spike_that_lies_past_the_row_cap(show):
    answer = show(f"SELECT DATE '1900-01-01' + i::INT AS day, if(i = 43210, 999, i % 7) AS level {MANY}")
    chart = answer.chart
    assert (answer.truncated, chart.kind, max(row[1] for row in chart.rows)) == (True, "line", 999)
    assert len(chart.rows) < 2000
    assert "50,000 rows" in chart.note
    assert load_answer(dump_answer(answer), 1).chart == chart


def test_a_large_scatter_says_that_it_is_a_sample_and_is_fitted_to_all(farm):
    chart = chart_of_query(f"SELECT i AS a, if(i < 25000, 0, 1) AS b {MANY};", "scatter", farm[1], Job())
    assert chart.note.startswith("A random sample of 4,000 of 50,000 points.")
    assert chart.fit[1] == pytest.approx(1.5 / 50000)


@pytest.mark.parametrize("form", ["pie", "histogram", "heatmap"])
def test_a_reduction_adds_up_to_all_the_rows(farm, form):
    columns = {"pie": "'n' || i % 90 AS a, 1 AS b", "histogram": "i AS a", "heatmap": "i AS a, i % 97 AS b"}[form]
    chart = chart_of_query(f"SELECT {columns} {MANY}", form, farm[1], Job())
    assert sum(row[chart.y[0]] or 0 for row in chart.rows) == 50000
    assert form != "pie" or chart.note == "“Other” holds the 83 smallest of 90."


def test_bars_past_the_cap_are_the_largest_of_all(farm):
    chart = chart_of_query(f"SELECT 'n' || i AS a, i AS b {MANY}", "bar", farm[1], Job(), language="zh")
    assert (chart.rows[0], chart.note) == (("n49999", 49999), "仅显示 50,000 项中最大的 50 项。")


def test_an_order_by_an_axis_goes_into_the_query_without_changing_which_rows_it_keeps(ask):
    answer = ask("Takings by field as a pie chart, sort the y axis ascending", f"{BY_FIELD} ORDER BY 2 DESC LIMIT 2")
    assert [row[1] for row in answer.rows] == sorted(row[1] for row in ask("?", BY_FIELD).rows)[1:]
    assert answer.chart.kind == "pie"
    named = ask("Takings by field in a bar chart, ordered by field descending", BY_FIELD)
    assert [row[0] for row in named.rows] == ["Upper", "Marsh", "Lower"]


def test_a_lone_count_is_broken_down_when_a_chart_is_wanted_and_says_so(ask):
    answer = ask("Bar chart of the number of crops", "SELECT count(DISTINCT Crop) FROM harvest")
    assert (sorted(answer.rows), answer.chart.kind) == ([("Pears", 24), ("Plums", 24)], "bar")
    assert "counted for each Crop" in answer.notes[0]
    assert ask("The number of crops", "SELECT count(DISTINCT Crop) FROM harvest").rows == ((2,),)


@pytest.mark.parametrize(
    ("question", "sql", "count"),
    [
        ("A histogram of weight", 'SELECT DISTINCT "Weight (kg)" FROM harvest', 48),
        ("Box plot of takings by field", "SELECT Field, sum(Takings) AS total FROM harvest GROUP BY 1", 48),
        ("Scatter plot of takings against weight", 'SELECT sum("Weight (kg)"), sum(Takings) FROM harvest', 48),
        ("A histogram of the distinct weights", 'SELECT DISTINCT "Weight (kg)" FROM harvest', 11),
        ("A histogram of total takings by field", BY_FIELD, 3),
    ],
)
def test_a_spread_is_drawn_from_single_values_unless_totals_were_asked_for(ask, question, sql, count):
    assert len(ask(question, sql).rows) == count
