import random
from datetime import date, datetime
from decimal import Decimal

import pytest

from tallyroom.engine import TallyroomError, Workspace
from tallyroom.engine.evaluate import Case, approved_cases, evaluate, read_cases, same_rows, score
from tallyroom.engine.knowledge import Example


@pytest.fixture
def workspace(model):
    with Workspace(model=model) as workspace:
        workspace.add_text("sales", "Region\tAmount\nNorth\t10\nNorth\t5\nSouth\t7\n")
        yield workspace


def test_a_file_of_questions_is_scored(workspace, model, tmp_path):
    (tmp_path / "cases.jsonl").write_text(
        '{"question": "What is the total amount?", "rows": [[22]]}\n\n'
        '{"question": "What is the highest amount?", "sql": "SELECT max(Amount) - 1 FROM sales"}\n'
    )
    model.will_reply("SELECT sum(Amount) FROM sales", "SELECT max(Amount) FROM sales")
    outcomes = list(evaluate(workspace, read_cases(tmp_path / "cases.jsonl")))
    assert [outcome.right for outcome in outcomes] == [True, False]
    assert (score(outcomes).cases, score(outcomes).right) == (2, 50.0)


def test_approved_answers_are_withheld_and_nothing_is_saved(workspace, model):
    workspace.save_example(Example("What is the total amount?", "SELECT sum(Amount) * 977 FROM sales", "2025-01-01"))
    before = workspace.knowledge()
    model.will_reply("SELECT sum(Amount) FROM sales")
    (outcome,) = evaluate(workspace, approved_cases(workspace))
    assert (outcome.right, outcome.answer.rows) == (False, ((22,),))
    assert "977" not in model.prompts[0]
    assert (workspace.knowledge(), workspace.conversations()) == (before, ())


def test_a_broken_case_is_reported_before_the_model_is_asked(workspace, model):
    with pytest.raises(TallyroomError, match="Second"):
        next(evaluate(workspace, [Case("First", "SELECT 1"), Case("Second", "SELECT nothing")]))
    assert model.prompts == []


@pytest.mark.parametrize("line", ["{", "[]", '{"question": "Why?"}', '{"question": "Why?", "rows": [1]}'])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "cases.jsonl").write_text('{"question": "Fine?", "rows": []}\n' + line)
    with pytest.raises(TallyroomError, match="Line 2"):
        read_cases(tmp_path / "cases.jsonl")


def test_values_are_compared_by_what_they_mean():
    assert same_rows(
        [(Decimal("3.00"), 0.1 + 0.2, datetime(2025, 1, 2), "North")], [(3, "0.3", date(2025, 1, 2), "north")]
    )
    assert same_rows([(datetime(2025, 1, 2, 3, 4),)], [("2025-01-02T03:04:00",)])
    assert not same_rows([(Decimal("1234567.89"),)], [(Decimal("1234567.88"),)])
    assert not same_rows([("007",)], [(7,)])
    assert not same_rows([(None,)], [("none",)])
    assert not same_rows([(1, "a"), (2, "b")], [(1, "b"), (2, "a")])
    assert not same_rows([(1,), (2,)], [(2,), (1,)], ordered=True)
    assert not same_rows([(1, 2, 3, 4)], [(1,)])


def test_shuffled_rows_and_columns_are_right_and_one_changed_cell_is_not():
    generator = random.Random(1)
    for _ in range(100):
        width = generator.randint(1, 5)
        wanted = [[generator.randrange(3) for _ in range(width)] for _ in range(generator.randint(1, 6))]
        order = generator.sample(range(width), width)
        got = [["extra", *(row[i] for i in order)] for row in generator.sample(wanted, len(wanted))]
        assert same_rows(got, wanted)
        got[0][1] = 9
        assert not same_rows(got, wanted)
