"""Requests as people put them, which name no tool and few columns."""

import json
from datetime import date, timedelta

import pytest

from tallyroom.engine import Workspace
from tests.engine.tools.farm import Farm
from tests.scripted import ScriptedModel

DAYS = [date(2025, 1, 1) + timedelta(n) for n in range(360)]
TABLES = {
    # Every twelfth is a dear operation, and Hill opens only in December.
    "appointments": ["Day\tBranch\tTreatment\tOwner age\tWait (min)\tSatisfaction\tBill ($)\tInsured"]
    + [
        f"{day}\t{'Hill' if n > 354 else ('Quay', 'Mill')[n % 2]}\t{'Jab' if n % 12 else 'Operation'}\t{20 + n % 50}"
        f"\t{10 + n % 7 + 5 * (n % 2)}\t{5 - n % 7 // 2}\t{40.5 + n % 9 if n % 12 else 900.5}"
        f"\t{'No' if n % 3 else 'Yes'}"
        for n, day in enumerate(DAYS)
    ],
    "spending": ["Month\tAccount\tBudget ($)\tActual ($)"]
    + [f"2025-{n // 2 + 1:02}-01\t{('Travel', 'Rent')[n % 2]}\t{100 + n % 2}\t{90.5 + n}" for n in range(24)],
    "付款": ["日期\t类别\t金额（元）\t审批天数"]
    + [f"{day}\t{('管理费用', '原料')[n % 2]}\t{100.5 + n}\t{1 + n % 5}" for n, day in enumerate(DAYS)],
}


@pytest.fixture(scope="module")
def _workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("workspace"), model=ScriptedModel()) as workspace:
        for name, lines in TABLES.items():
            workspace.add_text(name, "\n".join(lines))
        yield workspace


@pytest.fixture
def office(_workspace, model):
    _workspace.use_model(model)
    return Farm(_workspace)


@pytest.mark.parametrize(
    ("question", "arguments", "rows"),
    [
        ("/correlation does a longer wait leave owners less satisfied?", {"x": "Wait (min)", "y": "Satisfaction"}, 360),
        ("/correlation do older owners wait longer?", {"x": "Owner age", "y": "Wait (min)"}, 360),
        ("/trend is travel spend growing?", {"measure": "Actual ($)"}, 12),
        ("/trend when is the Quay busiest?", {}, 178),
        ("管理费用的趋势", {"measure": "金额（元）"}, 180),
        ("原料的审批有异常吗", {"column": "审批天数"}, 180),
    ],
)
def test_the_column_that_is_meant(office, question, arguments, rows):
    assert office.call(question)[1:] == (arguments, rows)


def test_one_value_is_compared_with_all_the_others(office, model):
    model.will_reply("compare_groups")

    answer = office.ask("Do owners wait longer at the Mill than at the other branches?")

    assert [row[:2] for row in answer.rows] == [("Mill", 177), ("the others", 183)]
    assert answer.confident


def test_a_variance_from_budget_is_no_statistic(office):
    assert office.claims("What is the variance between budget and actual by account?") == 0
    assert office.claims("What is the variance of actual by account?") > 0.5


def test_waits_are_averaged_and_a_count_is_forecast_in_whole_numbers(office):
    assert office.ask("Trend of the wait").text.startswith("Average Wait (min)")
    assert " is forecast at 30 (" in office.ask("Forecast the number of appointments for 1 month").text


def test_a_group_with_too_little_data_is_named_and_the_others_keep_their_table(office):
    answer = office.ask("Monthly trend of the bill by branch")

    assert [line.partition(":")[0] for line in answer.text.splitlines()] == ["Hill", "Mill", "Quay"]
    assert {row[0] for row in answer.rows} == {"Mill", "Quay"}


def test_outliers_that_are_all_of_one_kind_say_so_and_can_be_judged_within_it(office):
    assert "For 30 of the 30 listed, Treatment is Operation" in office.ask("Outliers in the bill").text
    assert office.ask("by Treatment").text.startswith("No Bill ($) is unusual")


def test_a_label_that_is_a_yes_or_a_no_is_quoted(office):
    assert office.ask("/share bill by insured").text.startswith("“Yes” has the largest share")


def test_many_figures_in_no_order_are_told_by_their_range(office):
    answer = office.workspace.sql('SELECT "Wait (min)" FROM appointments')

    assert answer.text == "There are 360 values of Wait (min), from 10 min to 21 min."


def test_bars_are_labelled_by_a_name_and_not_by_a_code(office):
    answer = office.workspace.sql("FROM (VALUES ('00044', 'Ash', 3), ('00045', 'Elm', 5)) AS trees(tag, name, height)")

    assert answer.chart.x == 1


def test_dates_that_are_cut_to_their_month_are_called_months(office):
    sql = "SELECT date_trunc('month', Day)::DATE, count(*) FROM appointments GROUP BY 1"

    assert office.workspace.sql(sql).text.startswith("Number of rows by month:")


@pytest.mark.parametrize(
    "code",
    [
        'max(column("SELECT wait FROM appointments"))',
        'max(row["wait"] for row in sql("SELECT * FROM appointments"))',
        """max(row["Wait (min)"] for row in sql('SELECT "Wait (min)" FROM appointments'))""",
        'summary("SELECT * FROM appointments", "wait")["highest"]',
    ],
)
def test_code_may_use_the_plain_names_that_the_model_is_shown(office, model, code):
    model.will_reply(code)

    answer = office.ask("/python the longest wait")

    assert "owner_age, wait," in model.prompts[0]
    assert (json.loads(answer.call)["tool"], answer.rows) == ("python", ((21,),))
