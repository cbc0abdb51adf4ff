import json
from dataclasses import replace
from decimal import Decimal

import pytest

from tallyroom.engine import Job, TallyroomError, Workspace
from tallyroom.engine.changes.request import request_in
from tests.scripted import ScriptedModel

CRATES = (
    "Lot,Picked,Field,Fruit,Crates,Grade,Store\n1,2024-08-01,Upper,Pears,10,A,Barn\n2,2024-08-15,Uppr,Plums,5,,Shed\n"
    "3,2024-09-02,Lower,Pears,7,B,Barn\n4,2024-09-20,Uppr,Figs,-2,,Lower\n5,2024-10-05,,O'Henry,4,A,Shed\n"
)


@pytest.fixture
def workspace(tmp_path, model):
    (tmp_path / "harvest.csv").write_text(CRATES)
    with Workspace(tmp_path / "workspace", model=model) as workspace:
        workspace.add(tmp_path / "harvest.csv")
        yield workspace


@pytest.fixture(scope="module")
def unchanging():
    with Workspace(model=ScriptedModel()) as workspace:
        workspace.add_text("harvest", CRATES)
        workspace.add_text("会员", "姓名,小组,会费\n王芳,一组,50\n李明,衣组,80\n赵强,,120\n")
        yield workspace


def column(workspace, name):
    return [value for (value,) in workspace.sql(f"SELECT {name} FROM harvest ORDER BY Lot").rows]


def make(workspace, request):
    answer = workspace.ask(request)
    assert workspace.apply_change(answer).kind == "chat"
    return workspace.changes.applied(answer)


@pytest.mark.parametrize(
    ("request_", "reading", "rows"),
    [
        ("rename the field Uppr to Upper", 'set Field to "Upper" where Field is "Uppr"', 2),
        ("Uppr should be Upper", 'set Field to "Upper" where Field is "Uppr"', 2),
        ("fill the blank grades with C", 'set Grade to "C" where Grade is blank', 2),
        ("set crates to 2.5 for lot 4", "set Crates to 2.5 where Lot is 4", 1),
        ("clear the store of Pears", 'set Store to blank where Fruit is "Pears"', 2),
        ("delete rows where crates is negative", "where Crates is below 0", 1),
        ("delete rows picked before September 2024", "where Picked is on or before 2024-08-31", 2),
        ("delete the rows where field is not Upper", 'where Field is not "Upper"', 4),
        ("把衣组改成一组", "把小组是“衣组”的行的小组改为“一组”", 1),
        ("小组为空的填上待定", "把小组为空的行的小组改为“待定”", 1),
        ("删除会费超过100的记录", "删除会员中会费大于100的行", 1),
    ],
)
def test_a_request_is_proposed_with_its_rows_and_not_made(unchanging, request_, reading, rows):
    answer = unchanging.ask(request_)
    assert reading in answer.reading
    assert (len(answer.rows), json.loads(answer.change)["rows"], answer.confident) == (rows, rows, True)
    assert unchanging.changes.all() == ()


@pytest.mark.parametrize(
    ("request_", "named"),
    [
        ("delete the Pears rows from Atlantis", "Atlantis"),
        ("set grade to C where fruit is Quince", "Quince"),
        ("set grade to C for Quince in every row", "Quince"),
        ("delete rows where fruit is Figs or crates is over 8", "or"),
        ("update crates to plenty for lot 2", "holds numbers"),
        ("delete all rows", "which rows"),
    ],
)
def test_words_that_match_nothing_are_never_dropped(unchanging, request_, named):
    answer = unchanging.ask(request_)
    assert (answer.kind, answer.change) == ("clarify", "")
    assert named in answer.text


@pytest.mark.parametrize(
    "question",
    [
        "How did sales change from May to June?",
        "Change in crates from 2023 to 2024",
        "change the chart to a pie",
        "remove the filter",
        "Fill rate by month",
        "Which rows should be deleted?",
        "Update me on the harvest",
        "Drop in revenue by region",
        "delete the returns and show the total",
        "已删除的订单有多少？",
        "各地区的更新日期",
        "把图改成饼图",
        "去掉华东以后的总销售额",
    ],
)
def test_an_ordinary_question_is_no_request(question):
    assert request_in(question) is None


def test_after_an_answer_a_bare_removal_is_a_follow_up(workspace, model):
    conversation = workspace.new_conversation()
    workspace.sql("SELECT Fruit, sum(Crates) FROM harvest GROUP BY Fruit", conversation)
    model.will_reply(*["SELECT Fruit, sum(Crates) FROM harvest WHERE Fruit <> 'Figs' GROUP BY Fruit"] * 3)
    assert not workspace.ask("remove Figs", conversation).change
    assert workspace.ask("remove the rows with Figs", conversation).change


def test_the_model_chooses_where_two_columns_hold_the_value(workspace, model):
    meant = 'In harvest, set Store to "Cellar" where Store is "Lower"'
    model.will_reply(json.dumps({"change": meant}))
    answer = workspace.ask("rename Lower to Cellar")
    assert (answer.reading, answer.confident) == (meant + ".", False)
    assert len(model.schemas[0]["properties"]["change"]["enum"]) == 2
    assert "could also mean" in answer.notes[0]


def test_a_change_outlives_a_refresh_and_a_restart_and_leaves_the_file_alone(workspace, tmp_path):
    make(workspace, 'rename Uppr to "Up\'; DROP TABLE x"')
    assert (tmp_path / "harvest.csv").read_text() == CRATES
    (tmp_path / "harvest.csv").write_text(CRATES + "6,2024-10-06,Uppr,Figs,1,A,Shed\n")
    workspace.refresh("harvest.csv")
    workspace.close()
    with Workspace(tmp_path / "workspace") as again:
        assert column(again, "Field").count("Up'; DROP TABLE x") == again.changes.all()[0].rows == 3
        assert "Uppr" not in again.tables()[0].column("Field").frequent


def test_any_change_can_be_undone_even_when_the_file_is_gone(workspace, tmp_path):
    before = workspace.tables()[0]
    deletion, price = (
        make(workspace, "delete rows where fruit is Pears"),
        make(workspace, "set crates to 2.5 for lot 4"),
    )
    assert column(workspace, "Crates") == [5, Decimal("2.5"), 4]
    (tmp_path / "harvest.csv").unlink()
    workspace.changes.undo(deletion, Job())
    assert column(workspace, "Crates") == [10, 5, 7, Decimal("2.5"), 4]
    workspace.changes.undo(price, Job())
    assert replace(workspace.tables()[0], database=before.database) == before
    assert len(list(before.database.parent.glob("*.duckdb"))) == 1
    with pytest.raises(TallyroomError, match="already"):
        workspace.changes.undo(price, Job())


def test_a_proposal_is_applied_once_and_only_to_the_rows_that_were_shown(workspace):
    stale, first = workspace.ask("delete rows where field is Uppr"), workspace.ask("delete rows where fruit is Figs")
    workspace.apply_change(first)
    assert "already" in workspace.apply_change(first).text
    assert "not as it was" in workspace.apply_change(stale).text
    assert column(workspace, "Lot") == [1, 2, 3, 5]


def test_a_change_whose_column_has_gone_is_skipped_and_says_so(workspace, tmp_path):
    make(workspace, "rename Uppr to Upper")
    (tmp_path / "harvest.csv").write_text(CRATES.replace("Field", "Plot"))
    assert 'no column named "Field"' in workspace.refresh("harvest.csv").notes[0]
    assert workspace.changes.all()[0].rows == 0


def test_the_long_view_follows_its_table(workspace):
    workspace.add_text("yield", "Plot,2021,2022,2023\nEast,1,2,3\nWset,4,5,6\n")
    make(workspace, "rename Wset to West")
    assert workspace.sql("SELECT sum(value) FROM yield_long WHERE Plot = 'West'").rows == ((15,),)
