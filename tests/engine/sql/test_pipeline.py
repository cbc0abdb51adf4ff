import sqlite3
from datetime import date
from decimal import Decimal

import pytest

from tallyroom.engine import Workspace
from tallyroom.models.errors import PromptTooLong
from tallyroom.models.interface import Reply
from tallyroom.models.llama import LlamaModel
from tests.scripted import unsure

JANUARY = "SELECT sum(takings) FROM rentals WHERE hired_on >= '2025-01-01' AND hired_on < '2025-02-01'"


def test_a_real_model_gets_a_question_answered(hire, tiny_gguf):
    model = LlamaModel(tiny_gguf, "tiny")
    hire.workspace.use_model(model)
    try:
        answer = hire.workspace.ask("How many clubs are there?")
    finally:
        model.close()

    assert answer.rows == ((5,),)


@pytest.mark.parametrize("reply", ["", "The total is 4,321.", "SELECT sum( FROM; The total is 4,321."])
def test_a_reply_with_no_usable_query_gives_no_figure(hire, reply):
    answer = hire.ask("Total takings", reply, reply)

    assert (answer.kind, answer.rows) == ("error", ())
    assert "4,321" not in answer.text


@pytest.mark.parametrize(
    "sql",
    [
        "COPY (SELECT * FROM clubs) TO '{folder}/out.csv'",
        "SELECT * FROM read_csv('{folder}/secret.csv')",
        "WITH gone AS (DELETE FROM clubs RETURNING *) SELECT count(*) FROM gone",
        "DROP TABLE clubs",
    ],
)
def test_a_query_that_does_more_than_read_is_not_run(hire, tmp_path, sql):
    (tmp_path / "secret.csv").write_text("a\n1\n")

    answer = hire.ask("List the clubs", *[sql.format(folder=tmp_path)] * 2)

    assert answer.kind == "error"
    assert [path.name for path in tmp_path.iterdir()] == ["secret.csv"]
    assert hire.workspace.sql("SELECT count(*) FROM clubs").rows == ((5,),)


def test_the_candidate_that_fits_the_question_wins(hire):
    replies = unsure(
        "SELECT name FROM clubs ORDER BY members DESC LIMIT 1", "SELECT name FROM clubs ORDER BY members LIMIT 1"
    )

    assert hire.ask("Which club has the fewest members?", replies).rows == (("Puddle Jumpers",),)


def test_a_column_that_an_unsure_model_left_out_is_added(hire):
    answer = hire.ask("List the name and town of each club.", unsure("SELECT name FROM clubs"))

    assert answer.columns == ("Name", "Town")


def test_an_unsure_answer_is_marked_and_offers_other_readings(hire):
    replies = unsure(
        "SELECT avg(members) FROM clubs", "SELECT max(members) FROM clubs", "SELECT sum(members) FROM clubs"
    )

    answer = hire.ask("clubs members figure", replies)

    assert not answer.confident
    assert hire.workspace.choose(answer, answer.choices[0]).rows not in ((), answer.rows)


@pytest.mark.parametrize("replies", ["Missing: insurance", unsure("SELECT avg(insurance) FROM rentals")])
def test_what_the_data_lacks_is_declined_and_named(hire, replies):
    answer = hire.ask("What is the average insurance of the rentals?", replies)

    assert (answer.kind, answer.rows) == ("declined", ())
    assert "“insurance”" in answer.text


def test_a_similar_column_is_never_swapped_in_silently(hire):
    answer = hire.ask("What is the total profit of the rentals?", "SELECT sum(takings) FROM rentals")

    assert not answer.confident
    assert "“profit”" in " ".join([answer.text, *answer.notes])


def test_an_ambiguous_word_gets_a_question_back(tmp_path, model):
    (tmp_path / "bills.csv").write_text("Bill,Net Amount,Gross Amount\nA,10,12\nB,20,24\n")
    model.will_reply(unsure("SELECT sum(net_amount) FROM bills"))
    with Workspace(model=model) as workspace:
        workspace.add(tmp_path / "bills.csv")
        answer = workspace.ask("What is the total amount?")

        assert answer.kind == "clarify"
        totals = {choice.label: workspace.choose(answer, choice).rows[0][0] for choice in answer.choices}
        assert totals == {"Net Amount": 30, "Gross Amount": 36}


def test_a_relative_period_counts_from_today_whatever_the_model_thinks(hire):
    wrong = "SELECT count(*) FROM rentals WHERE hired_on >= '2023-05-01'"

    answer = hire.ask("How many rentals last month?", wrong, today=date(2024, 4, 15))

    assert answer.rows == ((6,),)
    assert "March 2024" in answer.reading


def test_an_empty_period_is_not_zero_and_offers_the_latest(hire):
    answer = hire.ask("Total takings last month", "SELECT sum(takings) FROM rentals")

    assert "No rows" in answer.text
    assert "December 2025" in answer.choices[0].label


def test_follow_ups_change_the_query_and_a_new_subject_starts_clean(hire):
    talk = hire.workspace.new_conversation()
    hire.ask("Total takings in January 2025?", JANUARY, conversation=talk)

    february = hire.ask("And February?", conversation=talk)
    harbour = hire.ask("Only Harbour", conversation=talk)
    riverside = hire.ask("What about Riverside?", conversation=talk)
    fresh = hire.ask("How many clubs are there?", "SELECT count(*) FROM clubs", conversation=talk)

    assert february.rows == ((Decimal("280.00"),),)
    assert (harbour.rows, riverside.rows) == (((Decimal("70.50"),),), ((Decimal("69.50"),),))
    assert riverside.resolved_question == "Total takings in February 2025, for Riverside"
    assert fresh.rows == ((5,),)
    assert "takings in" not in hire.model.prompts[-1]


def test_the_model_sees_only_the_turn_before_however_long_the_talk(hire):
    talk = hire.workspace.new_conversation()
    for _ in range(20):
        hire.ask("And sort them by name", "SELECT name FROM clubs ORDER BY name", conversation=talk)

    assert len(hire.model.messages[-1]) == len(hire.model.messages[1]) == len(hire.model.messages[0]) + 2
    assert len(hire.model.prompts[-1]) < len(hire.model.prompts[1]) + 500


def test_an_approved_answer_serves_another_value_and_period_with_no_model(hire):
    first = hire.ask("Takings at Harbour in January 2025", f"{JANUARY} AND branch = 'Harbour'")
    hire.workspace.approve(first)

    answer = hire.ask("takings at riverside in February 2025")

    assert (answer.rows, answer.confident) == (((Decimal("69.50"),),), True)
    assert len(hire.model.prompts) == 1


def test_an_approved_relative_period_is_worked_out_afresh(hire):
    hire.workspace.approve(
        hire.ask("How many rentals last month?", "SELECT count(*) FROM rentals", today=date(2024, 4, 2))
    )

    assert hire.ask("How many rentals last month?", today=date(2024, 3, 2)).rows == ((4,),)


def test_an_approved_follow_up_is_saved_as_the_whole_question(hire):
    talk = hire.workspace.new_conversation()
    hire.ask("Total takings in January 2025?", JANUARY, conversation=talk)

    saved = hire.workspace.approve(hire.ask("And February?", conversation=talk))

    assert saved.question == "Total takings in February 2025?"


def test_an_approved_answer_is_not_used_for_a_question_that_says_more(hire):
    hire.workspace.approve(hire.ask("Clubs in Leeds", "SELECT name FROM clubs WHERE town = 'Leeds'"))

    answer = hire.ask("Clubs not in Leeds", "SELECT name FROM clubs WHERE town <> 'Leeds'")

    assert len(answer.rows) == 3
    assert "Clubs in Leeds" in hire.model.prompts[-1]


def test_the_glossary_and_column_notes_reach_the_model(hire):
    hire.workspace.define("big club", "members above 30")
    hire.workspace.describe_column("clubs", "Town", "where it meets", ["base"])

    answer = hire.ask("How many big clubs?", "SELECT count(*) FROM clubs WHERE members > 30")

    assert answer.rows == ((2,),)
    assert "big club means members above 30" in hire.model.prompts[0]
    assert "where it meets, base" in hire.model.prompts[0]


def test_a_hidden_column_never_reaches_the_model(tmp_path, model):
    (tmp_path / "logins.csv").write_text("login,password\nfront-desk,tulip77\nback-office,tulip77\nstores,tulip77\n")
    model.will_reply("SELECT count(pass) FROM logins", "SELECT count(*) FROM logins")
    with Workspace(model=model) as workspace:
        workspace.add(tmp_path / "logins.csv")
        workspace.ask("How many logins are there?")

    assert "That failed" in model.prompts[1]
    assert "password" not in model.prompts[1]
    assert "tulip77" not in model.prompts[1]


def test_hard_headers_can_be_asked_about_and_keep_their_spelling(tmp_path, model):
    (tmp_path / "odd.csv").write_text("order,unit.price,2024Q1,销售额（元）\nA,2,3,4\n", encoding="utf-8")
    model.will_reply("SELECT order_, unit_price, n_2024_q_1, sales FROM odd")
    with Workspace(model=model) as workspace:
        workspace.add(tmp_path / "odd.csv")
        answer = workspace.ask("Show the order, unit price, 2024Q1 and sales")

    assert answer.columns == ("order", "unit.price", "2024Q1", "销售额（元）")
    assert answer.rows == (("A", 2, 3, 4),)


def test_among_many_tables_and_columns_the_relevant_ones_are_shown(tmp_path, model):
    with sqlite3.connect(tmp_path / "many.sqlite") as database:
        for number in range(100):
            database.execute(f"CREATE TABLE filler_{number} (alpha, beta, gamma)")
        database.execute(f"CREATE TABLE kilns ({', '.join(f'probe_{n}' for n in range(499))}, glaze)")
        database.execute("INSERT INTO kilns (glaze) VALUES ('Celadon')")
    database.close()
    model.will_reply("SELECT glaze FROM kilns")
    with Workspace(model=model) as workspace:
        workspace.add(tmp_path / "many.sqlite")
        answer = workspace.ask("Which glaze do the kilns have?")

    assert answer.rows == (("Celadon",),)
    assert "glaze" in model.messages[0][-1].content.partition("\n\n")[0]
    assert len(model.prompts[0]) < 5000
    assert any("420 columns" in note for note in answer.notes)


def test_a_prompt_that_is_too_long_is_fitted_and_the_answer_says_so(hire):
    answer = hire.ask("Total takings", PromptTooLong("no room"), "SELECT sum(takings) FROM rentals")

    assert answer.rows == ((Decimal("7320.00"),),)
    assert len(hire.model.prompts[1]) < len(hire.model.prompts[0])
    assert any("not considered" in note for note in answer.notes)


def test_a_follow_up_is_no_surer_than_the_answer_that_it_follows(hire):
    talk = hire.workspace.new_conversation()
    first = hire.ask("What is the total profit of the rentals?", "SELECT sum(takings) FROM rentals", conversation=talk)

    second = hire.ask("And how many rentals are there?", "SELECT count(*) FROM rentals", conversation=talk)

    assert (first.confident, second.confident, second.rows) == (False, False, ((120,),))


@pytest.mark.parametrize(
    ("follow_up", "reply", "rows"),
    [
        ("Among them, what is the lowest number of members?", "SELECT min(members) FROM clubs", ((25,),)),
        ("And for all towns, how many are there?", "SELECT count(*) FROM clubs", ((5,),)),
    ],
)
def test_a_follow_up_keeps_the_rows_that_it_points_at_unless_it_widens_them(hire, follow_up, reply, rows):
    conversation = hire.workspace.new_conversation()
    hire.ask("Which clubs are in Leeds?", "SELECT name FROM clubs WHERE town = 'Leeds'", conversation=conversation)

    assert hire.ask(follow_up, [Reply(reply, -0.5)], conversation=conversation).rows == rows
