import random

import pytest

from tallyroom.engine.sql.explain.reading import reading_of
from tallyroom.engine.tables.catalog import Catalog, Column, Table

CATALOG = Catalog(
    (
        Table(
            "sales",
            (
                Column("Day", "DATE"),
                Column("Stamp", "TIMESTAMP"),
                Column("Region", "VARCHAR"),
                Column("Revenue", "DECIMAL(18,2)", unit="$"),
                Column("Cost", "DECIMAL(18,2)", unit="$"),
                Column("Discount", "DECIMAL(18,2)", unit="%"),
                Column("Shop", "BIGINT"),
            ),
        ),
        Table("shops", (Column("Shop", "BIGINT"), Column("Region", "VARCHAR"), Column("Owner", "VARCHAR"))),
    )
)


@pytest.mark.parametrize(
    ("sql", "reading"),
    [
        (
            "SELECT sum(revenue) FROM sales WHERE day >= '2025-07-01' AND region = 'North' AND day < '2025-10-01'",
            "Sum of Revenue from sales, where Day is from 1 July to 30 September 2025 and Region is North",
        ),
        (
            "SELECT Region, avg(Cost) FROM sales GROUP BY 1 HAVING count(*) > 2 ORDER BY 2 DESC",
            "Average of Cost from sales, for each Region, keeping groups whose number of rows is more than 2, "
            "sorted by average of Cost (highest first)",
        ),
        (
            "SELECT Region FROM sales QUALIFY rank() OVER (ORDER BY Revenue DESC) = 1",
            "Region from sales, keeping those with the highest Revenue",
        ),
        (
            "SELECT DISTINCT Region FROM sales ORDER BY Day LIMIT 3",
            "Region from sales, without repeats, keeping the 3 with the earliest Day",
        ),
        (
            "SELECT Owner, b.Region FROM sales a LEFT JOIN shops b ON a.Shop = b.Shop",
            "Owner and shops’ Region from sales matched with shops by Shop (keeping rows that have no match there)",
        ),
        (
            "SELECT Owner FROM shops WHERE Shop NOT IN (SELECT Shop FROM sales WHERE Discount >= 0.1)",
            "Owner from shops, where Shop is not among (Shop from sales, where Discount is at least 10%)",
        ),
        (
            "SELECT Shop FROM shops EXCEPT SELECT Shop FROM sales",
            "What is in (Shop from shops) but not in (Shop from sales)",
        ),
        (
            "SELECT (Revenue - Cost) / Revenue, Revenue - (Cost - 1) FROM sales",
            "(Revenue − Cost) ÷ Revenue and Revenue − (Cost − 1) from sales",
        ),
        (
            "SELECT CASE WHEN Cost > 5 THEN 'dear' ELSE 'cheap' END FROM sales",
            "“dear” if Cost is more than 5, otherwise “cheap” from sales",
        ),
        (
            "SELECT sum(Cost) OVER (PARTITION BY Shop ORDER BY Day) FROM sales",
            "Running sum of Cost by Day (earliest first) within each Shop from sales",
        ),
        (
            "SELECT * FROM shops WHERE (Shop = 1 OR Owner IS NULL) AND Region NOT ILIKE 'n%'",
            "All columns from shops, where (Shop is 1 or Owner is empty) "
            "and Region does not start with “n” (in any case)",
        ),
        (
            "WITH t AS (SELECT Shop, sum(Cost) AS spent FROM sales GROUP BY Shop) SELECT max(spent) FROM t",
            "With t as (Shop and sum of Cost (called spent) from sales, grouped by Shop): highest spent from t",
        ),
    ],
)
def test_a_query_is_read_in_plain_english(sql, reading):
    assert reading_of(sql, CATALOG, "en") == reading


def test_a_query_is_read_in_chinese():
    sql = "SELECT Region, sum(Revenue) r FROM sales WHERE year(Day) = 2025 GROUP BY Region ORDER BY r DESC LIMIT 3"
    assert reading_of(sql, CATALOG, "zh") == (
        "在sales中，筛选Day在2025年的行，按Region分组，求Revenue的总和，只取Revenue的总和最高的3个"
    )


@pytest.mark.parametrize(
    "condition",
    [
        "Day BETWEEN '2024-02-01' AND '2024-02-29'",
        "Day < DATE '2024-03-01' AND Day >= DATE '2024-02-01'",
        "Day >= '2024-02-01' AND Day <= '2024-02-29'",
        "strftime(Day, '%Y-%m') = '2024-02'",
        "date_trunc('month', Day) = DATE '2024-02-01'",
    ],
)
def test_a_period_is_worded_as_one_however_it_is_written(condition):
    assert reading_of(f"FROM sales WHERE {condition}", CATALOG, "en").endswith("where Day is in February 2024")


def test_a_range_that_loses_most_of_its_last_day_is_not_called_a_period():
    reading = reading_of("FROM sales WHERE Stamp BETWEEN '2024-02-01' AND '2024-02-29'", CATALOG, "en")
    assert reading.endswith("29 February 2024 at 00:00")


@pytest.mark.parametrize(
    ("sql", "kept"),
    [
        ("SELECT bit_xor(Shop) FROM sales", "BIT_XOR(Shop)"),
        ("SELECT max(Shop, 3) FROM sales", "MAX(Shop, 3)"),
        ("SELECT Shop FROM sales USING SAMPLE 5", "SAMPLE"),
        ("SELECT Shop FROM sales LIMIT 10%", "10"),
        ("SELECT Shop FROM sales ORDER BY Cost NULLS FIRST LIMIT 1", "empty values first"),
        ("SELECT Shop FROM sales NATURAL JOIN shops", "NATURAL"),
        ("SELECT sum(DISTINCT Cost) FROM sales", "different"),
        ("SELECT Cost::INTEGER FROM sales", "whole number"),
        ("SELECT Shop FROM sales QUALIFY rank() OVER (ORDER BY Cost) = 2", "is 2"),
        ("SELECT Shop FROM sales WHERE Region LIKE 'a_b'", "pattern “a_b”"),
        ("SELECT Shop FROM sales UNION ALL SELECT 1", "keeping repeats"),
        ("this is not SQL at (all", "this is not SQL at (all"),
    ],
)
def test_what_has_no_short_words_is_still_shown(sql, kept):
    assert kept in reading_of(sql, CATALOG, "en")


class RandomQuery:
    """Each literal is used once, so a reading that lacks one has dropped a part of the query."""

    VALUES = (
        *("({v} + {v})", "({v} / {v})", "round({v}, {n})", "coalesce({v}, {v})", "abs({v})", "greatest({v}, {v}, {v})"),
        *("CASE WHEN {c} THEN {v} ELSE {v} END", "CASE {v} WHEN {v} THEN {v} END", "if({c}, {v}, {v})", "ln({v})"),
        *("sum({v}) FILTER (WHERE {c})", "count(DISTINCT {v})", "count({v} + 1)", "lag({v}, {n}, {v}) OVER ()"),
        *("avg({v}) OVER (PARTITION BY {v} + 1 ORDER BY {v} + 1 ROWS {n} PRECEDING)", "({q})", "CAST({v} AS INTEGER)"),
    )
    CONDITIONS = (
        *("{v} > {v}", "{v} BETWEEN {v} AND {v}", "{v} NOT IN ({v}, {v})", "{v} IN ({q})", "NOT EXISTS ({q})"),
        *("({c} OR {c})", "({c} AND {c})", "NOT ({c})", "Region LIKE '%{n}'", "{v} IS NOT NULL", "{v} >= ALL ({q})"),
    )
    QUERIES = (
        "SELECT {v}, {v} FROM sales WHERE {c}",
        "SELECT {v} FROM sales GROUP BY {v} + 1 HAVING {c} ORDER BY {v} + 1 DESC LIMIT {n}",
        "SELECT {v} FROM sales a JOIN shops b ON {c} QUALIFY {c} ORDER BY {v} + 1, {v} + 1 LIMIT {n} OFFSET {n}",
        "SELECT DISTINCT ON ({v} + 1) {v} FROM ({q}) x",
        "WITH w AS ({q}) SELECT {v} FROM w",
        "({q}) INTERSECT ({q}) LIMIT {n}",
    )

    def __init__(self, seed):
        self.random, self.literals = random.Random(seed), []
        self.sql = self.write("q", 0)

    def write(self, kind, depth):
        if kind == "n" or (depth > 2 and kind == "v"):
            self.literals.append(str(70000 + len(self.literals)))
            return self.literals[-1]
        options = {"v": self.VALUES, "c": self.CONDITIONS, "q": self.QUERIES}[kind]
        text, *holes = self.random.choice(options[:1] if depth > 2 else options).split("{")
        return text + "".join(self.write(hole[0], depth + 1) + hole[2:] for hole in holes)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_part_of_a_random_query_is_dropped(language):
    for seed in range(120):
        query = RandomQuery(seed)
        reading = reading_of(query.sql, CATALOG, language)
        assert query.sql not in reading
        assert [literal for literal in query.literals if literal not in reading] == [], query.sql
