import sqlite3
from datetime import date
from decimal import Decimal

import pytest

from tallyroom.engine import Workspace
from tallyroom.models.errors import PromptTooLong
from tallyroom.models.interface import Reply
from tallyroom.models.llama import LlamaModel

JANUARY = "SELECT sum(takings) FROM rentals WHERE hired_on >= '2025-01-01' AND hired_on < '2025-02-01'"


def unsure(*queries):
    return [Reply(sql, -3.0 - 0.1 * number) for number, sql in enumerate(queries)]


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


def test_a_measure_of_a_ledger_means_its_total(hire):
    answer = hire.ask("Takings by branch", unsure("SELECT branch, takings FROM rentals"))

    assert dict(answer.rows) == {"Harbour": 2400, "Old Town": 2440, "Riverside": 2480}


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


def test_the_best_of_each_group_is_not_cut_to_one_row(hire):
    replies = unsure("SELECT bike, sum(takings) FROM rentals GROUP BY bike ORDER BY sum(takings) DESC LIMIT 1")

    answer = hire.ask("Which bike has the highest total takings in each branch?", replies)

    assert {value for row in answer.rows for value in row} >= {"Harbour", "Old Town", "Riverside"}
    assert len(answer.rows) == 3


def test_a_follow_up_is_no_surer_than_the_answer_that_it_follows(hire):
    talk = hire.workspace.new_conversation()
    first = hire.ask("What is the total profit of the rentals?", "SELECT sum(takings) FROM rentals", conversation=talk)

    second = hire.ask("And how many rentals are there?", "SELECT count(*) FROM rentals", conversation=talk)

    assert (first.confident, second.confident, second.rows) == (False, False, ((120,),))


def test_dates_are_grouped_by_the_unit_that_was_asked_for(hire):
    answer = hire.ask("Yearly takings", unsure("SELECT hired_on, sum(takings) FROM rentals GROUP BY hired_on"))

    assert sorted(row[0] for row in answer.rows) == [date(2024, 1, 1), date(2025, 1, 1)]


def test_weekends_are_picked_out_when_the_model_forgets_them(hire):
    answer = hire.ask("How many rentals were on weekends?", unsure("SELECT count(*) FROM rentals"))

    assert answer.rows == ((sum((6 * n) % 7 > 4 for n in range(120)),),)
    assert "Hired On is a Saturday or Sunday" in answer.reading


def test_a_count_by_category_keeps_every_group(hire):
    answer = hire.ask("Count the rentals by branch", unsure("SELECT count(*) FROM rentals WHERE branch = 'Harbour'"))

    assert dict(answer.rows) == {"Harbour": 40, "Old Town": 40, "Riverside": 40}


def test_at_most_is_an_upper_bound(hire):
    answer = hire.ask("Names of clubs with at most 12 members", unsure("SELECT name FROM clubs WHERE members >= 12"))

    assert {row[0] for row in answer.rows} == {"Slow Spokes", "Puddle Jumpers"}


def test_a_date_beside_its_own_month_does_not_split_the_months(hire):
    keys = "date_trunc('month', hired_on), hired_on"
    answer = hire.ask(
        "Takings by month", unsure(f"SELECT {keys}, sum(takings) FROM rentals GROUP BY {keys} ORDER BY 2")
    )

    assert (len(answer.rows), len(answer.columns)) == (24, 2)


def test_unsorted_groups_come_largest_first(hire):
    answer = hire.ask("Takings by branch", "SELECT branch, sum(takings) FROM rentals GROUP BY branch")

    assert [row[0] for row in answer.rows] == ["Riverside", "Old Town", "Harbour"]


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


def test_which_is_answered_with_rows_and_not_with_their_number(hire):
    answer = hire.ask("Which rentals took over $119?", "SELECT count(*) FROM rentals WHERE takings > 119")

    assert [row[0] for row in answer.rows] == [119, 120]


def test_a_share_of_rows_counts_them_and_is_worded_as_a_percentage(hire):
    share = "SELECT sum(takings) FILTER (bike = 'Tandem') / sum(takings) FROM rentals"

    assert hire.ask("What percentage of rentals are tandems?", share).text == "The percentage is 25%."
    assert hire.ask("What share of takings is from tandems?", share).rows[0][0] == pytest.approx(1845 / 7320)


def test_the_oldest_has_the_smallest_date(hire):
    answer = hire.ask(
        "Date of the oldest rental", unsure("SELECT hired_on FROM rentals ORDER BY hired_on DESC LIMIT 1")
    )

    assert answer.rows == ((date(2024, 1, 1),),)


def test_an_order_from_one_end_to_the_other_keeps_every_row(hire):
    reply = unsure("SELECT name FROM clubs ORDER BY members DESC LIMIT 1")

    assert len(hire.ask("List the clubs from the largest membership to the smallest", reply).rows) == 5


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT sum(takings) FROM rentals",
        f"{JANUARY} AND hired_on >= '2024-01-01' AND hired_on < '2024-02-01'",
        "SELECT takings FROM rentals WHERE year(hired_on) = 2024 OR year(hired_on) = 2025",
    ],
)
def test_periods_that_are_compared_each_get_their_figure(hire, sql):
    answer = hire.ask("Takings in January 2025 versus January 2024", unsure(sql))

    assert answer.rows == ((date(2024, 1, 1), Decimal("24.00")), (date(2025, 1, 1), Decimal("390.00")))


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT sum(quantity) FILTER (year(hired_on) = 2024), "
        "sum(quantity) FILTER (year(hired_on) = 2025) FROM rentals",
        "SELECT sum(quantity) FROM rentals WHERE year(hired_on) = 2024 "
        "UNION ALL SELECT sum(quantity) FROM rentals WHERE year(hired_on) = 2025",
        "SELECT year(hired_on), sum(quantity) FROM rentals WHERE year(hired_on) IN (2024, 2025) GROUP BY 1",
    ],
)
def test_a_comparison_that_an_unsure_model_got_right_keeps_both_figures(hire, sql):
    answer = hire.ask("Quantity in 2024 versus 2025", unsure(sql))

    assert {value for row in answer.rows for value in row} >= {122, 118}


def test_a_value_that_is_excluded_is_left_out(hire):
    replies = unsure("SELECT count(*) FROM rentals WHERE branch = 'Harbour'")

    assert hire.ask("Number of rentals excluding Harbour", replies).rows == ((80,),)


def test_an_average_per_category_keeps_every_group(hire):
    answer = hire.ask("Average members per town", unsure("SELECT avg(members) FROM clubs"))

    assert dict(answer.rows) == {"Málaga": 40, "Leeds": 32.5, "New York": 12, "Oslo": 9}


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("Tandem's share of all rentals", "SELECT count(*) FROM rentals WHERE bike = 'Tandem'"),
        ("What share of the rentals does each bike have?", "SELECT bike, count(*) FROM rentals GROUP BY bike"),
    ],
)
def test_a_share_is_not_answered_with_a_bare_total(hire, question, sql):
    hire.model.will_reply(unsure(sql))

    assert {row[-1] for row in hire.workspace.ask(question, route="table").rows} == {0.25}


@pytest.fixture
def repairs(model):
    def yes_once_in(count, n):
        return "No" if n % count else "Yes"

    rows = (
        f"2025-03-{n % 28 + 1:02},{'AB'[n % 2]} shed,{n + 10},{n % 5},{yes_once_in(6, n)},{yes_once_in(4, n)}"
        for n in range(60)
    )
    with Workspace(model=model) as workspace:
        workspace.add_text("repairs", "\n".join(["Day,Shed,Charge,Outlay,Urgent,No part", *rows]).replace(",", "\t"))
        yield workspace


@pytest.mark.parametrize(
    ("question", "where", "count"),
    [
        ("How many repairs were urgent?", "", 10),
        ("How many no-part repairs were there?", "WHERE no_part = 'No'", 15),
        ("How many repairs were not urgent?", "WHERE urgent = 'No'", 50),
    ],
)
def test_a_named_flag_means_yes_unless_it_is_negated(repairs, model, question, where, count):
    model.will_reply(unsure(f"SELECT count(*) FROM repairs {where}"))

    assert repairs.ask(question).rows == ((count,),)


def test_a_difference_of_measures_is_totalled_for_each_group(repairs, model):
    model.will_reply(unsure("SELECT shed, charge - outlay FROM repairs GROUP BY shed"))

    assert dict(repairs.ask("Charge minus outlay for each shed").rows) == {"A shed": 1110, "B shed": 1140}
