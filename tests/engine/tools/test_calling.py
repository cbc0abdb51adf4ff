import json
import random
from datetime import date
from pathlib import Path
from typing import Literal

import pytest

from tallyroom.engine import Workspace
from tallyroom.engine.tools.data import BadArgument, Data, NumberColumn
from tallyroom.engine.tools.kit import Setting
from tallyroom.engine.tools.own import Tools
from tallyroom.engine.tools.tool import schema_of, tool_of
from tallyroom.models.errors import TallyroomError
from tests.engine.tools.farm import TODAY, write_farm


def ripeness(data: Data, key: Setting, column: NumberColumn, days: int, scale: Literal["a", "b"] | None = None):
    """Says how ripe
    the fruit is.

    Not for weights.

    Keywords: ripe, 成熟
    """


def test_a_schema_comes_from_the_signature_and_the_actual_columns():
    tool = tool_of(ripeness).on(lambda kind: ["Crates", "Income"])

    assert (tool.about.purpose, tool.about.not_for) == ("Says how ripe the fruit is.", "Not for weights.")
    assert tool.about.keywords == ("ripe", "成熟")
    assert schema_of(tool.parameters)["properties"] == {
        "column": {"enum": ["Crates", "Income"]},
        "days": {"type": "integer"},
        "scale": {"anyOf": [{"enum": ["a", "b"]}, {"type": "null"}]},
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"column": "Crop", "days": 1}, 'column can\'t be "Crop". Choose among "Crates" and "Income"'),
        ({"column": "Crates", "days": 1.5}, "days must be a whole number"),
        ({"column": "Crates"}, "needs a value for days"),
        ({"column": "Crates", "days": 1, "key": "x"}, 'has no argument "key"'),
    ],
)
def test_a_bad_argument_is_explained_in_words(arguments, message):
    with pytest.raises(BadArgument, match=message):
        tool_of(ripeness).on(lambda kind: ["Crates", "Income"]).checked(arguments)


def test_a_parameter_with_no_usable_type_is_named():
    with pytest.raises(TallyroomError, match="parameter thing"):
        tool_of(lambda thing: None)


def test_every_tool_has_a_description_and_is_in_the_docs():
    page = (Path(__file__).parents[3] / "docs" / "tools.md").read_text(encoding="utf-8")
    tools = [*Tools().commands(), *((f"/{tool.name}", tool.description) for tool in Tools().all())]

    assert len(tools) >= 17
    assert [name for name, purpose in tools if len(purpose) < 20 or f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("question", "tool", "arguments", "rows"),
    [
        ("Variance of crates for plums", "summary", {"column": "Crates"}, 72),
        ("Quartiles of income by estate, except Marsh", "summary", {"column": "Income", "by": "Estate"}, 96),
        ("75th percentile of income in 2024 with over 4 crates", "summary", {"column": "Income", "percentile": 75}, 36),
        ("Standard deviation of income for bruised pears", "summary", {"column": "Income"}, 24),
        ("Ridge的收入的标准差", "summary", {"column": "Income"}, 96),
        ("Outliers in expense since July 2025", "outliers", {"column": "Expense"}, 36),
        ("Growth of crates in 2025", "growth", {"measure": "Crates", "period": "2025-01-01/2026-01-01"}, 144),
        (
            "2-quarter moving average of income",
            "moving_average",
            {"measure": "Income", "window": 2, "every": "quarter"},
            144,
        ),
        ("Pareto of the harvest by crop", "share", {"by": "Crop"}, 144),
        ("Predict income from crates", "regression", {"outcome": "Income", "predictors": ["Crates"]}, 144),
        ("Regress bruised on expense", "logistic_regression", {"outcome": "Bruised", "predictors": ["Expense"]}, 144),
        ("Is income correlated with crop?", "compare_groups", {"column": "Income", "by": "Crop"}, 144),
        (
            "t-test of income for Upper and Marsh",
            "compare_groups",
            {"column": "Income", "by": "Field", "test": "t"},
            96,
        ),
        (
            "Why did income rise from March to May 2025?",
            "explain_change",
            {"measure": "Income", "before": "2025-03-01/2025-04-01", "after": "2025-05-01/2025-06-01"},
            144,
        ),
        (
            "Growth in crates between March 2025 and May 2025",
            "explain_change",
            {"measure": "Crates", "before": "2025-03-01/2025-04-01", "after": "2025-05-01/2025-06-01"},
            144,
        ),
        ("按 crop 对 income 做t检验", "compare_groups", {"column": "Income", "by": "Crop", "test": "t"}, 144),
        (
            "2025年5月的 income 比3月高的原因",
            "explain_change",
            {"measure": "Income", "before": "2025-03-01/2025-04-01", "after": "2025-05-01/2025-06-01"},
            144,
        ),
        (
            "Does income differ by crop? Use a t-test.",
            "compare_groups",
            {"column": "Income", "by": "Crop", "test": "t"},
            144,
        ),
        ("/summary hectares", "summary", {"column": "Hectares"}, 3),
    ],
)
def test_a_request_that_names_everything_needs_no_model(farm, question, tool, arguments, rows):
    assert farm.call(question) == (tool, arguments, rows)


@pytest.mark.parametrize(
    "question",
    [
        "What are the average and maximum income, and how many harvests are there?",
        "Which field has the most crates, and how many does it have?",
        "How many harvests does each field have? List the field and the count.",
        "Total income by crop, then sort by income",
        "Pie chart of the share of crates by crop",
        "Which month had the highest growth in income?",
        "List the crops related to Upper",
        "What is a moving average?",
        "每种作物的总收入是多少？",
    ],
)
def test_plain_table_questions_are_left_to_sql(farm, question):
    assert farm.claims(question) < 0.5


def test_a_column_named_like_a_tool_is_only_a_column(model):
    with Workspace(model=model) as workspace:
        workspace.add_text("towns", "Town\tGrowth\tForecast\nAsh\t2\t5\nElm\t3\t7\n")
        model.will_reply("SELECT forecast FROM towns WHERE town = 'Elm'")

        assert workspace.ask("What is the forecast for Elm?").rows == ((7,),)


def test_after_a_hint_the_model_may_choose_none(farm, model):
    model.will_reply("none", "SELECT sum(crates) FROM harvest")

    answer = farm.ask("Are crates linked to income?")

    assert (answer.kind, answer.call) == ("table", "")
    assert "Not for how much" in model.prompts[0] and "forecast" not in model.messages[0][-1].content


def test_an_unnamed_column_is_chosen_among_the_real_ones_and_marked_unsure(farm, model):
    model.will_reply('{"column": "Takings"}', '{"column": "Income"}')

    answer = farm.ask("Any outliers?")

    assert model.schemas[0]["properties"]["column"]["enum"] == ["Crates", "Income", "Expense", "Hectares"]
    assert 'column can\'t be "Takings"' in model.prompts[1]
    assert not answer.confident and "“Income” was used" in answer.notes[0]


def test_a_tool_s_error_goes_back_to_the_model(farm, model):
    model.will_reply('{"column": "Crop", "by": "Field"}')

    answer = farm.ask("Chi-square test of income by field")

    assert "The last call failed" in model.prompts[0] and "Income" in model.prompts[0]
    assert answer.kind == "statistics" and not answer.confident


def test_a_figure_that_is_no_column_takes_its_formula_from_sql(farm, model):
    model.will_reply("SELECT sum(income - expense) FROM harvest")

    answer = farm.ask("Standard deviation of profit")

    assert "Income - Expense AS profit" in answer.sql
    assert "Took “profit” to mean “Income - Expense”." in answer.notes


def test_what_the_data_lacks_is_named_and_never_swapped_or_dropped(farm, model):
    model.will_reply("Missing: rainfall")

    assert "rainfall" in farm.ask("Forecast rainfall").text
    assert farm.ask("Variance of income in Narnia").text == "Nothing in the data is called “Narnia”."
    partial = farm.ask("Variance of income on frosty days")
    assert not partial.confident and "“frosty”" in partial.notes[0]


def test_a_follow_up_takes_the_rows_behind_the_last_answer_and_can_be_adjusted(farm):
    sql = "SELECT date_trunc('quarter', Picked), avg(Income) FROM harvest WHERE Field = 'Upper' GROUP BY 1"
    farm.workspace.sql(sql, farm.conversation)
    arguments = {"measure": "Income", "every": "quarter", "how": "average"}

    assert farm.call("Show the growth of that") == ("growth", arguments, 48)
    assert farm.call("And for Marsh?") == ("growth", arguments, 48)
    assert farm.call("only plums") == ("growth", arguments, 24)
    assert farm.call("Variance of expense") == ("summary", {"column": "Expense"}, 144)


def test_a_follow_up_about_figures_as_shown_works_on_the_result(farm):
    farm.workspace.sql("SELECT Picked, sum(Crates) AS total FROM harvest GROUP BY 1", farm.conversation)

    assert farm.call("What is the variance of those?") == ("summary", {"column": "total"}, 48)


def test_a_tool_with_no_grouping_runs_once_for_each_group(farm):
    answer = farm.ask("Yearly growth of income by crop")

    assert [part.title for part in answer.parts] == ["Pears", "Plums"]
    assert {row[0] for row in answer.rows} == {"Pears", "Plums"}
    assert farm.workspace.rerun(answer, today=TODAY).rows == answer.rows


def test_a_call_runs_again_with_no_model_and_moves_its_relative_period(farm, model):
    answer = farm.ask("Why did income change last month for Upper?")

    again = farm.workspace.rerun(answer, today=date(2025, 7, 10))

    assert "Field is Upper" in answer.reading
    assert json.loads(again.call)["arguments"]["after"] == "2025-06-01/2025-07-01"
    assert not model.prompts


def test_a_hidden_column_is_never_offered_to_the_model(model, tmp_path):
    with Workspace(model=model) as workspace:
        workspace.add(write_farm(tmp_path))
        workspace.sources.set_hidden("harvest", "Expense", True)
        model.will_reply('{"column": "Income"}')

        workspace.ask("Any outliers?")

    assert "Expense" not in model.prompts[0] + str(model.schemas)


def test_an_unknown_command_suggests_the_nearest(farm):
    assert farm.ask("/forcast income").text == "There is no tool /forcast. Did you mean /forecast?"


def test_claiming_survives_any_jumble_of_its_own_words(farm):
    words = 'forecast why then its and 的 趋势 Upper income that , ? 然后 highest by 2025 over 3 crop 该 ( / "'
    chance = random.Random(6)
    for _ in range(150):
        assert 0 <= farm.claims(" ".join(chance.choices(words.split(), k=chance.randint(1, 12)))) <= 1
