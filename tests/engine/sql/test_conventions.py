"""What is taken to be meant where the model is unsure."""

from datetime import date
from decimal import Decimal

import pytest

from tallyroom.engine import Workspace
from tests.scripted import unsure


def test_a_measure_of_a_ledger_means_its_total(hire):
    answer = hire.ask("Takings by branch", unsure("SELECT branch, takings FROM rentals"))

    assert dict(answer.rows) == {"Harbour": 2400, "Old Town": 2440, "Riverside": 2480}


def test_the_best_of_each_group_is_not_cut_to_one_row(hire):
    replies = unsure("SELECT bike, sum(takings) FROM rentals GROUP BY bike ORDER BY sum(takings) DESC LIMIT 1")

    answer = hire.ask("Which bike has the highest total takings in each branch?", replies)

    assert {value for row in answer.rows for value in row} >= {"Harbour", "Old Town", "Riverside"}
    assert len(answer.rows) == 3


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
        "SELECT sum(takings) FROM rentals WHERE hired_on >= '2025-01-01' AND hired_on < '2025-02-01'"
        " AND hired_on >= '2024-01-01' AND hired_on < '2024-02-01'",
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
