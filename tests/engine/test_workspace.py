import threading
from datetime import date
from decimal import Decimal

import pytest

from tallyroom.engine import Answer, Cancelled, Choice, Job, TallyroomError, Workspace
from tallyroom.engine.knowledge import ColumnNote, Term
from tallyroom.models.errors import ModelError

SALES = """Date,Region,Revenue,Cost
2025-01-10,North,$100.10,$10
2025-01-20,South,$200.20,$20
2025-02-15,North,$50.00,$5
"""
TOTAL = "SELECT sum(Revenue) FROM sales"
JANUARY = f"{TOTAL} WHERE Date >= '2025-01-01' AND Date < '2025-02-01'"
FEBRUARY = f"{TOTAL} WHERE Date >= '2025-02-01' AND Date < '2025-03-01'"


@pytest.fixture
def workspace(tmp_path, model):
    (tmp_path / "sales.csv").write_text(SALES)
    with Workspace(tmp_path / "workspace", model=model) as workspace:
        workspace.add(tmp_path / "sales.csv")
        yield workspace


def test_a_question_is_answered_in_words_with_its_evidence(workspace, model):
    model.will_reply(TOTAL)
    answer = workspace.ask("What is the total revenue?")
    assert (answer.kind, answer.text) == ("table", "The total Revenue is $350.30.")
    assert answer.rows == ((Decimal("350.30"),),)
    assert answer.reading == "Sum of Revenue from sales; all 3 rows"
    assert workspace.conversations() == ()


def test_counts_and_money_cover_the_whole_table_exactly(workspace, tmp_path):
    (tmp_path / "big.csv").write_text("n,Amount\n" + "".join(f'{n},"$1,204.50"\n' for n in range(12370)))
    workspace.add(tmp_path / "big.csv")
    assert workspace.sql("SELECT count(*) FROM big").text == "There are 12,370 rows in big."
    assert workspace.sql("SELECT sum(Amount) FROM big WHERE n < 120").text == "The total Amount is $144,540."
    assert workspace.sql("FROM big").truncated
    assert sum(len(batch.rows) for batch in workspace.stream("FROM big")) == 12370


def test_odd_headers_can_be_queried_and_are_shown_as_spelt(workspace, tmp_path):
    (tmp_path / "odd.csv").write_text(
        "order,unit.price,销售额（元）,<img src=x>\na,1.5,20,{0}\nb,2.5,30,{0}\n", "utf-8"
    )
    workspace.add(tmp_path / "odd.csv")
    answer = workspace.sql('SELECT "order", "unit.price", "销售额（元）", "<img src=x>" FROM odd WHERE "order" = \'a\'')
    assert answer.text == "The order is a, the unit.price is 1.5, the 销售额（元） is 20元 and the <img src=x> is {0}."


@pytest.mark.parametrize("fault", [ModelError("The model stopped."), ZeroDivisionError()])
def test_a_failure_is_an_error_and_never_worded_as_a_result(workspace, model, fault):
    model.will_reply(fault)
    answer = workspace.ask("What is the total revenue?")
    assert (answer.kind, answer.rows, answer.confident, answer.chart) == ("error", (), False, None)
    with pytest.raises(TallyroomError, match="can be approved"):
        workspace.approve(answer)


def test_bad_input_gets_a_clear_error(workspace):
    assert workspace.ask("  ").text == "The question is empty."
    assert "limit is 2,000" in workspace.ask("why " * 1000).text
    assert "Only a query that reads" in workspace.sql("DELETE FROM sales").text
    assert workspace.sql("SELECT '\ud800'", workspace.new_conversation()).rows == (("?",),)
    with pytest.raises(TallyroomError, match="no conversation 99"):
        workspace.ask("Total revenue?", 99)
    with Workspace() as empty:
        assert "Add a spreadsheet" in empty.ask("Total revenue?").text


def test_stop_raises_and_saves_nothing(workspace):
    conversation, job = workspace.new_conversation(), Job()
    threading.Timer(0.2, job.stop).start()
    with pytest.raises(Cancelled):
        workspace.sql("SELECT max(hash(range)) FROM range(1000000000000)", conversation, job)
    assert workspace.answers(conversation) == ()


def test_everything_is_there_after_a_restart(workspace):
    conversation = workspace.new_conversation()
    answers = (
        workspace.ask("Which tables are there?", conversation),
        workspace.ask("profit is revenue minus cost", conversation),
        workspace.ask("by turnover I mean Revenue", conversation),
        workspace.sql("SELECT Date, Revenue FROM sales", conversation),
    )
    workspace.use_model("ollama:mine")
    workspace.close()
    with Workspace(workspace.folder) as again:
        assert [answer.kind for answer in answers] == ["chat", "chat", "chat", "table"]
        assert again.answers(conversation) == answers
        assert [c.title for c in again.conversations()] == ["Which tables are there?"]
        assert again.knowledge().terms == (Term("profit", "revenue minus cost"),)
        assert again.knowledge().column_notes == (ColumnNote("sales", "Revenue", synonyms=("turnover",)),)
        assert again.model_name == "ollama:mine"
        assert again.sql(TOTAL).rows == ((Decimal("350.30"),),)


def test_a_temporary_workspace_is_gone_after_close():
    with Workspace() as workspace:
        workspace.add_text("pasted", "a\tb\n1\t2\n")
    assert not workspace.folder.exists()


def test_approving_a_follow_up_saves_the_question_as_resolved(workspace, model):
    conversation = workspace.new_conversation()
    model.will_reply(JANUARY, FEBRUARY)
    workspace.ask("Revenue in January 2025", conversation)
    workspace.ask("profit is revenue minus cost", conversation)
    second = workspace.ask("And February?", conversation, today=date(2025, 6, 1))
    example = workspace.approve(second)
    assert second.rows == ((Decimal("50.00"),),)
    assert "Revenue" in example.question and "February" in example.question and "January" not in example.question
    assert (example.sql, example.asked_on) == (second.sql, "2025-06-01")
    assert workspace.knowledge().examples == (example,)


def test_a_correction_is_saved_only_if_it_runs_and_serves_the_question_next_time(workspace, model):
    model.will_reply(TOTAL)
    answer = workspace.ask("What is the total revenue?", workspace.new_conversation())
    assert workspace.correct(answer, "SELECT nothing FROM sales").kind == "error"
    assert workspace.knowledge().examples == ()
    corrected = workspace.correct(answer, "SELECT sum(Revenue - Cost) FROM sales")
    assert workspace.ask("What is the total revenue?").rows == corrected.rows == ((Decimal("315.30"),),)
    workspace.forget_example(workspace.knowledge().examples[0])
    assert workspace.knowledge().examples == ()


def test_choosing_the_latest_period_changes_the_question_too(workspace, model):
    conversation = workspace.new_conversation()
    model.will_reply(f"{TOTAL} WHERE Date >= '2019-01-01' AND Date < '2020-01-01'")
    empty = workspace.ask("Total revenue in 2019", conversation)
    assert empty.text == "No rows for 2019; the dates run from 2025-01-10 to 2025-02-15."
    chosen = workspace.choose(empty, empty.choices[0])
    assert chosen.rows == ((Decimal("350.30"),),)
    assert workspace.approve(chosen).question == "Total revenue in 2025"
    assert workspace.answers(conversation) == (empty, chosen)


def test_a_definition_and_a_question_can_share_a_message(workspace, model):
    model.will_reply("SELECT sum(Revenue - Cost) FROM sales")
    answer = workspace.ask("Profit is revenue minus cost. What is the total profit?")
    assert answer.rows == ((Decimal("315.30"),),)
    assert "Noted" in answer.notes[0]
    assert answer.resolved_question == "What is the total profit?"


def test_removing_a_source_removes_all_that_came_from_it(workspace):
    source = workspace.add_text("staff", "Name\tSales\nZqsecret\t5\nOther\t6\n")
    conversation = workspace.new_conversation()
    kept = workspace.sql(TOTAL, conversation)
    joined = workspace.sql("SELECT Name FROM sales, staff", conversation)
    workspace.ask("What fields does staff have?", conversation)
    workspace.correct(workspace.ask("Which tables are there?"), "SELECT * FROM staff WHERE Name = 'Zqsecret'")
    workspace.describe_column("staff", "name", "such as Zqsecret")
    assert joined.kind == "table" and len(workspace.knowledge().examples) == 1

    workspace.remove(source.name.upper())

    assert workspace.answers(conversation) == (kept,)
    assert workspace.knowledge().examples == workspace.knowledge().column_notes == ()
    assert workspace.sql("FROM staff").kind == "error"
    files = [path for path in workspace.folder.rglob("*") if path.is_file() and path.suffix != ".lock"]
    assert [path for path in files if b"Zqsecret" in path.read_bytes()] == []


def test_a_change_made_through_sources_reaches_the_next_query(workspace, tmp_path):
    assert workspace.sql("SELECT count(*) FROM sales").rows == ((3,),)
    (tmp_path / "sales.csv").write_text(SALES + "2025-03-01,East,$1,$1\n")
    workspace.sources.refresh("sales.csv", Job())
    assert workspace.sql("SELECT count(*) FROM sales").rows == ((4,),)


def test_an_answer_that_rests_on_an_open_question_of_the_import_is_unsure(workspace):
    workspace.add_text("visits", "Day\tPeople\n01/02/2025\t5\n03/04/2025\t6\n")
    (question,) = workspace.sources.questions()
    assert workspace.sql("SELECT sum(People) FROM visits").confident
    answer = workspace.sql("SELECT min(Day) FROM visits")
    assert (answer.confident, answer.notes) == (False, (question.text,))


def test_asking_for_another_chart_redraws_the_last_result_without_the_model(workspace):
    conversation = workspace.new_conversation()
    first = workspace.sql("SELECT Region, sum(Revenue) FROM sales GROUP BY 1 ORDER BY 1", conversation)
    for request, kind in [("Show that as a pie chart", "pie"), ("换成折线图", "line")]:
        again = workspace.ask(request, conversation)
        assert (again.chart.kind, again.rows, again.question) == (kind, first.rows, request)


def test_typing_a_choice_answers_the_question_that_was_asked_back(workspace, monkeypatch):
    asked_back = Answer("clarify", "Which?", choices=(Choice("Cost", "SELECT sum(Cost) FROM sales"),))
    monkeypatch.setattr(workspace, "answer_with", lambda *arguments: asked_back)
    conversation = workspace.new_conversation()
    workspace.ask("Total money?", conversation)
    answer = workspace.ask("cost", conversation)
    assert (answer.text, answer.resolved_question) == ("The total Cost is $35.", "Total money?")
