import pytest

from tallyroom.engine import Workspace
from tallyroom.engine.documents.reference import reference_in

CLAIMS = "claim,category,amount\nC1,Hotel,150\nC2,Hotel,240\nC3,Meals,75\nC4,Meals,40\nC5,Taxi,620\n"
QUESTION = "Which claims exceed the limit in the travel policy?"


@pytest.fixture
def workspace_with(tmp_path, model):
    def fill(table, name, policy):
        for file, text in (table, (name, policy)):
            (tmp_path / file).write_text(text, encoding="utf-8")
            workspace.add(tmp_path / file)
        return workspace

    with Workspace(model=model) as workspace:
        yield fill


@pytest.mark.parametrize(
    ("question", "filled"),
    [
        (QUESTION, "Which claims exceed 9?"),
        (
            "How many trips in May were over the policy's daily cap, by team?",
            "How many trips in May were over 9, by team?",
        ),
        ("List the claims that violate the expense policy", "List the claims that go above 9"),
        ("Which reps missed the sales target set in the 2025 plan?", "Which reps fall below 9?"),
        ("Which claims are higher than what the handbook allows?", "Which claims are higher than 9?"),
        ("Total miles at the rate in the handbook", "Total miles times 9"),
        ("哪些报销超过了差旅制度规定的上限？", "哪些报销超过9？"),
        ("没有达到销售计划中目标的门店有哪些", "没有达到9的门店有哪些"),
        ("哪些报销超标了？", "哪些报销超过9？"),
        ("Which claims exceed the limit of $500?", None),
        ("Total sales by plan", None),
        ("What is the limit in the travel policy?", None),
        ("按预算排序", None),
        ("列出重量低于起运吨位的订单", "列出重量低于9的订单"),
        ("Which tanks are below the refill mark?", "Which tanks are below 9?"),
        ("Which tanks are below the average?", None),
        ("哪些订单超过五百元", None),
    ],
)
def test_the_words_that_stand_for_a_figure_are_found(question, filled):
    reference = reference_in(question)
    assert (reference and reference.filled("9")) == filled


def test_the_figure_is_taken_from_the_passage_cited_and_used(workspace_with, model):
    policy = "Travel policy, 2024 edition.\n\nClaims are due within 30 days. The limit for one claim is $500."
    model.will_reply("SELECT claim FROM claims WHERE amount > 500")
    answer = workspace_with(("claims.csv", CLAIMS), "travel policy.txt", policy).ask(QUESTION)
    assert (answer.route, [row[0] for row in answer.rows]) == ("both", ["C5"])
    assert answer.citations[0].marked == ("The limit for one claim is $500.",)
    assert answer.notes[0] == "Took “the limit in the travel policy” to be $500."


@pytest.mark.parametrize(
    ("question", "claims"), [(QUESTION, ["C2", "C3"]), ("Which claims exceed the hotel limit in the policy?", ["C2"])]
)
def test_each_category_is_held_to_its_own_limit(workspace_with, model, question, claims):
    policy = "The limit for a hotel is $180 a night, and the limit for meals is $60 a day."
    model.will_reply("SELECT claim FROM claims WHERE amount > 180")
    answer = workspace_with(("claims.csv", CLAIMS), "travel policy.txt", policy).ask(question)
    assert sorted(row[0] for row in answer.rows) == claims


def test_a_choice_among_figures_is_unsure_and_offers_the_others(workspace_with, model):
    policy = "The limit at home is $200. The limit abroad is $700."
    model.will_reply("$700", "SELECT claim FROM claims WHERE amount > 700")
    workspace = workspace_with(("claims.csv", CLAIMS), "travel policy.txt", policy)
    answer = workspace.ask(QUESTION)
    assert (answer.confident, answer.choices[0].label) == (False, "The limit at home is $200.")
    assert [row[0] for row in workspace.choose(answer, answer.choices[0]).rows] == ["C2", "C5"]


def test_a_policy_with_no_figure_is_declined(workspace_with):
    workspace = workspace_with(("claims.csv", CLAIMS), "travel policy.txt", "The limit is set by each manager.")
    assert workspace.ask(QUESTION).text == "The documents give no figure for “the limit in the travel policy”."


def test_it_works_in_chinese(workspace_with, model):
    table = ("报销.csv", "单号,金额\nA1,800\nA2,2600\n")
    model.will_reply('SELECT "单号" FROM "报销" WHERE "金额" > 2000')
    workspace = workspace_with(table, "差旅制度.txt", "第3条 单笔报销的上限为两千元，须在30天内提交。")
    answer = workspace.ask("哪些报销超过了差旅制度规定的上限？")
    assert ([row[0] for row in answer.rows], answer.notes[0]) == (["A2"], "“差旅制度规定的上限”取两千元。")
