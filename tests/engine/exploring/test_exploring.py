from datetime import date
from decimal import Decimal

import pytest

from tallyroom.engine import Answer, TallyroomError, Workspace
from tallyroom.engine.exploring.renewal import as_of_today
from tests.scripted import ScriptedModel

SALES = """Date,Region,Product,Revenue,Margin
2025-01-10,North,Tea,$100.10,10%
2025-01-20,South,Tea,$200.20,20%
2025-02-15,North,Cake,$50.00,30%
2025-03-05,North,Tea,$7.00,40%
2025-03-06,,Cake,$1.00,50%
2025-03-07,South,Cake,$2.00,50%
"""
IN_FEBRUARY = "Date >= '2025-02-01' AND Date < '2025-03-01'"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exploring")
    (folder / "sales.csv").write_text(SALES)
    # The model has nothing to say, so any call to it fails the test.
    with Workspace(folder / "workspace", model=ScriptedModel()) as workspace:
        workspace.add(folder / "sales.csv")
        yield workspace


def test_a_filter_can_be_changed_or_removed(workspace):
    conversation = workspace.new_conversation()
    answer = workspace.sql(f"SELECT sum(Revenue) FROM sales WHERE Region = 'North' AND {IN_FEBRUARY}", conversation)
    region, period = workspace.filters(answer)
    assert (region.label, region.value, region.options) == ("Region is North", "North", ("South",))
    assert (period.value, period.options) == ("February 2025", ("March 2025", "January 2025"))

    assert workspace.change_filter(answer, period, "January").rows == ((Decimal("100.10"),),)
    always = workspace.change_filter(answer, period, None)
    assert (always.rows, always.question) == (((Decimal("157.10"),),), "Without “Date is in February 2025”")
    south = workspace.change_filter(always, workspace.filters(always)[0], "south")
    assert (south.rows, south.question) == (((Decimal("202.20"),),), "Region is South")
    assert workspace.answers(conversation)[-1] == south


def test_a_typed_value_stays_a_value(workspace):
    answer = workspace.sql("SELECT count(*) FROM sales WHERE Region = 'North' AND Margin > 0.25")
    region, margin = workspace.filters(answer)
    assert margin.value == "25%"
    assert workspace.change_filter(answer, margin, "35%").rows == ((1,),)
    assert workspace.change_filter(answer, region, "x' OR '1' = '1").rows == ((0,),)
    assert workspace.change_filter(answer, margin, "lots").text == "“lots” is not a number."


def test_a_condition_on_groups_or_with_alternatives_keeps_its_meaning(workspace):
    answer = workspace.sql(
        "SELECT Product FROM sales WHERE (Region = 'North' OR Region = 'South') AND Revenue > 5 "
        "GROUP BY 1 HAVING count(*) > 1"
    )
    either, revenue, count = workspace.filters(answer)
    assert either.value is None
    assert len(workspace.change_filter(answer, count, "0").rows) == 2
    assert workspace.change_filter(answer, revenue, "150").rows == ()


@pytest.mark.parametrize(
    ("sql", "row", "revenues"),
    [
        ("SELECT sum(Revenue) FROM sales WHERE Product = 'Cake'", None, [1, 2, 50]),
        ("SELECT Region, sum(Revenue) AS total FROM sales GROUP BY 1 ORDER BY total", 0, [1]),
        ("SELECT date_trunc('month', Date), count(*) FROM sales GROUP BY 1 ORDER BY 1", 2, [1, 2, 7]),
        ("SELECT Product, sum(Revenue) FROM sales GROUP BY 1 ORDER BY 2 LIMIT 1", None, [1, 2, 50]),
        ("SELECT Product, Revenue AS r FROM sales ORDER BY r LIMIT 2", None, [1, 2]),
        (
            "SELECT * FROM (SELECT Product, count(*) AS n FROM sales GROUP BY 1) WHERE Product = 'Cake'",
            None,
            [1, 2, 50],
        ),
    ],
)
def test_the_rows_behind_a_figure(workspace, sql, row, revenues):
    behind = workspace.rows_behind(workspace.sql(sql), row)
    assert sorted(each[behind.columns.index("Revenue")] for each in behind.rows) == revenues


def test_a_group_that_the_result_does_not_name_is_not_taken_for_all_rows(workspace):
    best = workspace.sql("SELECT sum(Revenue) FROM sales GROUP BY Product ORDER BY 1 DESC LIMIT 1")
    assert "doesn't say which rows" in workspace.rows_behind(best).text


def test_a_union_has_no_one_set_of_rows_behind_it(workspace):
    assert "several queries" in workspace.rows_behind(workspace.sql("SELECT 1 UNION SELECT 2")).text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_suggested_question_has_an_answer(workspace, language, monkeypatch):
    monkeypatch.setattr("tallyroom.engine.exploring.suggestions._SECONDS", 60)  # a slow query is left out
    suggestions = workspace.suggestions("sales", language=language)
    assert len(suggestions) == 4
    for choice in suggestions:
        answer = workspace.choose(Answer("table", ""), choice)
        assert answer.rows and answer.question == choice.label


def test_names_and_values_are_completed(workspace):
    assert workspace.completions("re") == ("Region", "Revenue")
    assert workspace.completions("NO") == ("North",)
    assert workspace.completions(" ") == ()


@pytest.mark.parametrize(
    ("question", "before", "after"),
    [
        ("last month", IN_FEBRUARY, "Date >= '2025-03-01' AND Date < '2025-04-01'"),
        ("上个月", "Date BETWEEN '2025-02-01' AND '2025-02-28'", "Date BETWEEN '2025-03-01' AND '2025-03-31'"),
        ("since last month", "Date >= '2025-02-01' AND n > 2025", "Date >= '2025-03-01' AND n > 2025"),
        ("February 2025", IN_FEBRUARY, IN_FEBRUARY),
    ],
)
def test_a_relative_period_moves_with_today(question, before, after):
    moved = as_of_today(f"SELECT 1 FROM t WHERE {before}", question, date(2025, 3, 9), date(2025, 4, 2))
    assert moved == f"SELECT 1 FROM t WHERE {after}"


def test_a_dashboard_is_refreshed_from_current_data_with_no_model(tmp_path, model):
    (sales := tmp_path / "sales.csv").write_text(SALES)
    with Workspace(tmp_path / "workspace", model=model) as workspace:
        workspace.add(sales)
        model.will_reply(f"SELECT sum(Revenue) FROM sales WHERE {IN_FEBRUARY}")
        conversation = workspace.new_conversation()
        answer = workspace.ask("Total revenue last month", conversation, today=date(2025, 3, 9))
        assert workspace.rerun(answer, today=date(2025, 4, 2)).rows == ((Decimal(10),),)
        assert "Total revenue last month" in workspace.prompts(answer)[0]

        boards = workspace.dashboards
        board = boards.create("Monthly")
        first, second = boards.pin(board.id, answer), boards.pin(board.id, workspace.sql("SELECT count(*) FROM sales"))
        boards.arrange(board.id, [second.id])
        boards.set_wide(first.id, True)
        workspace.delete_conversation(conversation)
        sales.write_text(SALES + "2025-03-08,South,Cake,$2.00,50%\n")
        workspace.refresh("sales.csv")
        assert boards.refresh(board.id).pins[0].answer.rows == ((7,),)
        with pytest.raises(TallyroomError, match="with a result"):
            boards.pin(board.id, Answer("error", "No."))

    with Workspace(tmp_path / "workspace") as workspace:
        (board,) = workspace.dashboards.all()
        assert [(pin.id, pin.wide) for pin in board.pins] == [(second.id, False), (first.id, True)]
        assert board.pins[0].answer.rows == ((7,),)
        workspace.remove("sales.csv")
        assert workspace.dashboards.get(board.id).pins == ()


def test_deleting_everything_spares_what_else_the_folder_holds(tmp_path):
    (sales := tmp_path / "sales.csv").write_text(SALES)
    with Workspace(tmp_path) as workspace:
        workspace.add(sales)
        workspace.sql("FROM sales", workspace.new_conversation("Quarterly cake"))
        assert [found.title for found in workspace.search_conversations("CAKE")] == ["Quarterly cake"]
        workspace.delete_everything()
        assert (workspace.tables(), workspace.conversations()) == ((), ())
        assert [path for path in tmp_path.rglob("*") if path.is_file() and b"Cake" in path.read_bytes()] == [sales]
        workspace.add(sales)
        assert workspace.sql("SELECT count(*) FROM sales").rows == ((6,),)
