from decimal import Decimal

import duckdb
import pytest

from tallyroom.engine.present import present
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.catalog import Catalog, Column, Table
from tallyroom.models.job import Job

COLUMNS = (
    Column("Number", "BIGINT", "identifier"),
    Column("Day", "DATE", "date"),
    Column("Region", "VARCHAR", "category"),
    Column("Revenue", "DECIMAL(18,2)", "measure", "$"),
    Column("Weight", "BIGINT", "measure", "kg"),
    Column("Token", "VARCHAR", hidden=True),
)
ROWS = """
    (10001, DATE '2024-01-01', 'North', 1000.10, 1, 'secret'),
    (10002, DATE '2024-06-15', 'North', 2000.20, 5, 'secret'),
    (10003, DATE '2025-03-02', 'South', 500.00, 5, 'secret'),
    (10004, DATE '2025-11-20', 'South', 250.00, 2, 'secret'),
    (10005, DATE '2025-12-31', 'East', 50.00, 3, 'secret')
"""


@pytest.fixture(scope="module")
def show(tmp_path_factory):
    database = tmp_path_factory.mktemp("present") / "data.duckdb"
    with duckdb.connect(str(database)) as connection:
        columns = ", ".join(f'"{column.name}" {column.type}' for column in COLUMNS)
        connection.execute(f"CREATE TABLE kept ({columns}); INSERT INTO kept VALUES {ROWS}")
    catalog = Catalog((Table("orders", COLUMNS, 5, database=database, stored_as="kept"),))
    with Runner(catalog) as runner:

        def show(sql, question="What is it?", **limits):
            answer = present(question, sql, runner.run(sql, Job(), **limits), catalog, runner, Job())
            assert answer.details == ""
            return answer

        yield show


@pytest.mark.parametrize(
    ("sql", "text"),
    [
        ("SELECT sum(Revenue) FROM orders", "The total Revenue is $3,800.30."),
        ("SELECT sum(Revenue) AS profit_999 FROM orders", "The total Revenue is $3,800.30."),
        ("SELECT count(*) FROM orders WHERE Weight = 5", "There are 2 matching orders."),
        ("SELECT count(DISTINCT Region) FROM orders", "There are 3 different values of Region."),
        (
            "SELECT max(Number), min(Day), avg(Weight), max(year(Day)) FROM orders",
            "The highest Number is 10005, the earliest Day is 1 January 2024, the average Weight is 3.2 kg "
            "and the latest year of Day is 2025.",
        ),
        (
            "SELECT Region, sum(Revenue) r FROM orders GROUP BY 1 ORDER BY r DESC LIMIT 1",
            "The Region with the highest total Revenue is North ($3,000.30).",
        ),
        (
            "SELECT * FROM (SELECT Region, sum(Revenue) r FROM orders GROUP BY 1) WHERE Region = 'East'",
            "The Region is East and the total Revenue is $50.",
        ),
        (
            "SELECT Region, Weight FROM orders QUALIFY rank() OVER (ORDER BY Weight DESC) = 1 ORDER BY Region",
            "2 are tied for the highest Weight (5 kg): North and South.",
        ),
        (
            "SELECT Region, sum(Revenue) FROM orders GROUP BY 1 ORDER BY 1",
            "Total Revenue by Region: East ($50), North ($3,000.30) and South ($750).",
        ),
        ("SELECT 100.0 * count(*) FILTER (Weight = 5) / count(*) FROM orders", "The percentage is 40%."),
        ("SELECT sum(Revenue) / 1000 AS x FROM orders", "The sum of Revenue ÷ 1000 is 3.8003."),
        (
            "SELECT Revenue FROM orders WHERE Weight = 3 UNION ALL SELECT 7",
            "There are 2 results for Revenue: 50 and 7.",
        ),
        ("SELECT * FROM orders", "The result has 5 rows."),
    ],
)
def test_the_sentence_is_built_from_the_result(show, sql, text):
    assert show(sql).text == text


def test_a_formula_takes_the_name_that_the_question_gives_it(show):
    assert show("SELECT sum(Revenue - Revenue / 2) AS margin FROM orders", "Our margin?").text.startswith(
        "The margin is"
    )


def test_a_chinese_question_gets_a_chinese_answer(show):
    answer = show("SELECT sum(Revenue) FROM orders WHERE Region = 'South'", "South的销售额是多少？")
    assert answer.text == "Revenue的总和是$750。"
    assert answer.reading == "在orders中，筛选Region为South的行，求Revenue的总和；涉及5行中的2行"


def test_the_reading_counts_the_rows_behind_the_figure(show):
    assert show("SELECT max(Revenue) FROM orders WHERE Weight > 2").reading.endswith("; 3 of 5 rows")
    assert show("SELECT max(Revenue) FROM orders").reading.endswith("; all 5 rows")
    assert show("WITH t AS (FROM orders WHERE Weight = 5) SELECT count(*) FROM t").reading.endswith("; 2 of 5 rows")
    assert show("SELECT a.Day FROM orders a JOIN orders b USING (Region)").reading.endswith("; 9 matched rows")


def test_a_cut_result_says_so_and_claims_no_highest(show):
    answer = show("SELECT Number, Revenue FROM orders", row_limit=3)
    assert (answer.text, len(answer.chart.rows)) == ("Only the first 3 rows are shown; there are more.", 5)
    assert answer.reading.endswith("all 5 rows")


def test_headings_are_words_for_a_question_and_untouched_for_typed_sql(show):
    sql = "SELECT Region, count(*), sum(Revenue) AS takings FROM orders GROUP BY 1"
    assert show(sql).columns == ("Region", "number of rows", "takings")
    assert show(sql).units == ("", "", "$")
    assert show(sql, question="").columns == ("Region", "count_star()", "takings")


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT sum(Revenue) FROM orders WHERE Day >= '2019-01-01' AND Day < '2020-01-01'",
        "SELECT coalesce(sum(Revenue), 0) FROM orders WHERE year(Day) = 2019",
        "SELECT sum(CASE WHEN year(Day) = 2019 THEN Revenue ELSE 0 END) FROM orders",
        "SELECT (SELECT sum(Revenue) FROM orders WHERE Day BETWEEN '2019-01-01' AND '2019-12-31')",
    ],
)
def test_a_year_with_no_rows_is_not_a_zero_and_the_latest_year_is_offered(show, sql):
    answer = show(sql, "Revenue in 2019?")
    assert answer.text == "No rows for 2019; the dates run from 2024-01-01 to 2025-12-31."
    (choice,) = answer.choices
    assert choice.question == "Revenue in 2025?"
    assert show(choice.sql).rows == ((Decimal("800.00"),),)


@pytest.mark.parametrize(
    ("start", "end", "offered"),
    [
        ("2026-12-01", "2027-01-01", "December 2025"),
        ("2026-04-01", "2026-07-01", "1 October to 31 December 2025"),
        ("2026-02-01", "2026-04-01", "1 November to 31 December 2025"),
        ("2026-03-04", "2026-03-14", "22 December to 31 December 2025"),
    ],
)
def test_the_period_offered_is_as_long_as_the_one_asked_for(show, start, end, offered):
    answer = show(f"SELECT count(*) FROM orders WHERE Day >= '{start}' AND Day < '{end}'")
    assert answer.choices[0].label == f"Show {offered}, the latest in the data"


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        (
            "WHERE Weight > 1 AND Region = 'West'",
            "No rows where Region is West; Region has only North, South and East.",
        ),
        ("WHERE Revenue > 9000", "No rows where Revenue is more than 9000; Revenue runs from $50 to $2,000.20."),
        ("WHERE Token = 'x'", "No rows where Token is “x”."),
        (
            "WHERE year(Day) = 2025 AND Region = 'North'",
            "No rows for 2025 among the 2 where Region is North; the dates run from 2024-01-01 to 2024-06-15.",
        ),
        ("GROUP BY 1 HAVING count(*) > 7", "No groups whose number of rows is more than 7."),
        ("INTERSECT SELECT 'West'", "No rows: the two lists have nothing in common."),
        ("OFFSET 9", "No rows are left after skipping the first 9."),
    ],
)
def test_an_empty_result_names_the_condition_that_emptied_it(show, ending, text):
    assert show(f"SELECT Region FROM orders {ending}").text == text


def test_a_real_zero_is_a_zero(show):
    assert show("SELECT sum(Revenue - Revenue) AS x FROM orders").text.endswith(" is $0.")


def test_a_fault_in_the_wording_does_not_lose_the_result(monkeypatch):
    monkeypatch.setattr("tallyroom.engine.present.outputs_of", lambda *arguments: 1 / 0)
    with Runner(Catalog()) as runner:
        answer = present("", "SELECT 4", runner.run("SELECT 4", Job()), Catalog(), runner, Job())
    assert (answer.kind, answer.text, answer.rows) == ("table", "The result has 1 row.", ((4,),))


BY_REGION = "SELECT Region, sum(Revenue) FROM orders GROUP BY 1"
