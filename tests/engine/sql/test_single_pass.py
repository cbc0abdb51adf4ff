"""A question on a large table reads all of it once, and one that is repeated is not put to the model again."""

from datetime import date

import pytest

from tallyroom.engine.sql import large
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables import catalog
from tallyroom.models.interface import Reply
from tests.scripted import ScriptedModel

LAST_MONTH = "SELECT sum(takings) FROM rentals WHERE hired_on >= '2025-01-01' AND hired_on < '2025-02-01'"
CASES = [
    ("Total takings at Harbour", "SELECT sum(takings) FROM rentals WHERE branch = 'Harbour'"),
    ("Total takings in January 2025", LAST_MONTH),
    ("Takings by branch", "SELECT branch, sum(takings) FROM rentals GROUP BY 1"),
    ("Which bike took the most?", "SELECT bike FROM rentals GROUP BY bike ORDER BY sum(takings) DESC LIMIT 1"),
    ("Which bike has the most rentals?", "SELECT bike, count(*) AS n FROM rentals GROUP BY 1 ORDER BY n DESC LIMIT 1"),
    ("Show the rental with the highest takings", "SELECT * FROM rentals ORDER BY takings DESC LIMIT 1"),
    (
        "Takings for each town",
        "SELECT c.town, sum(r.takings) FROM rentals r JOIN clubs c ON c.club_id = r.club_id GROUP BY c.town",
    ),
]


@pytest.fixture
def queries(monkeypatch):
    ran, run = [], Runner.run
    monkeypatch.setattr(
        Runner, "run", lambda self, sql, *given, **named: ran.append(sql) or run(self, sql, *given, **named)
    )
    return ran


def make_rentals_large(monkeypatch):
    monkeypatch.setattr(catalog, "_LARGE_ROWS", 100)
    monkeypatch.setattr(large, "_ROWS_TRIED", 7)


def gist(answer):
    return answer.sql, answer.columns, sorted(answer.rows, key=repr), answer.notes


@pytest.mark.parametrize(("question", "sql"), CASES)
def test_a_large_table_is_read_once_and_gives_the_same_answer(hire, monkeypatch, queries, question, sql):
    expected = hire.ask(question, [Reply(sql, -3.0)])
    make_rentals_large(monkeypatch)
    hire.model = ScriptedModel()
    hire.workspace.use_model(hire.model)
    queries.clear()

    answer = hire.ask(question, [Reply(sql, -3.0)])

    assert answer.kind == "table"
    assert gist(answer) == gist(expected)
    assert len([each for each in queries if "rentals" in each and "LIMIT 7" not in each]) == 1


def test_more_ties_than_one_look_shows_are_all_found(hire, monkeypatch):
    make_rentals_large(monkeypatch)

    answer = hire.ask(
        "Which rental has the top quantity?", "SELECT rental_id FROM rentals ORDER BY quantity DESC LIMIT 1"
    )

    assert len(answer.rows) == 120


@pytest.mark.parametrize(("question", "sql"), CASES)
def test_a_repeated_question_runs_its_query_again_with_no_model(hire, queries, question, sql):
    first = hire.ask(question, [Reply(sql, -3.0)])
    queries.clear()

    again = hire.ask(question)

    assert (gist(again), again.reading, again.choices) == (gist(first), first.reading, first.choices)
    assert (again.confident, again.confidence) == (first.confident, first.confidence)
    assert 1 <= len(queries) <= 2  # the second counts the rows for the reading


def test_a_relative_period_is_asked_afresh_once_it_means_other_days(hire):
    first = hire.ask("Total takings last month", LAST_MONTH, today=date(2025, 2, 3))
    assert hire.ask("Total takings last month", today=date(2025, 2, 27)).rows == first.rows

    later = hire.ask("Total takings last month", LAST_MONTH, today=date(2025, 3, 1))

    assert "2025-03-01" in later.sql


def test_the_same_follow_up_to_another_question_is_another_question(hire):
    answers = []
    for question, figure in (("Total takings", "sum(takings)"), ("Total quantity", "sum(quantity)")):
        talk = hire.workspace.new_conversation()
        hire.ask(question, f"SELECT {figure} FROM rentals", conversation=talk)
        grouped = f"SELECT branch, {figure} FROM rentals GROUP BY branch"
        answers.append(hire.ask("Now by branch", grouped, conversation=talk))

    assert answers[0].rows != answers[1].rows == tuple((row[0], 80) for row in answers[1].rows)


@pytest.mark.parametrize("change", ["model", "glossary", "data", "deletion"])
def test_a_question_goes_to_the_model_again_after_a_change(hire, tmp_path, change):
    workspace, question = hire.workspace, "How many clubs are there?"
    hire.ask(question, "SELECT count(*) FROM clubs")
    if change == "model":
        hire.model = ScriptedModel()
        workspace.use_model(hire.model)
    elif change == "glossary":
        workspace.define("big club", "a club with over 30 members")
    elif change == "data":
        (tmp_path / "locks.csv").write_text("Lock,Price\nChain,4\nFolding,9\n")
        added = workspace.add(tmp_path / "locks.csv")
    else:
        workspace.delete_conversation(workspace.new_conversation())
    calls = len(hire.model.prompts)

    hire.ask(question, "SELECT count(*) FROM clubs")

    if change == "data":
        workspace.remove(added.name)
    assert len(hire.model.prompts) == calls + 1
