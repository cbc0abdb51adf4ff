from decimal import Decimal

import pytest


@pytest.mark.parametrize(
    ("question", "reply", "rows"),
    [
        ("Total takings", "SELECT sum(takings) FROM rentals", [(Decimal("7320.00"),)]),
        ("Total takings", 'SELECT sum("Takings ($)") FROM rentals', [(Decimal("7320.00"),)]),
        ("How many clubs?", "```sql\nSELECT count(*) FROM clubs;\n```\nThere are 99.", [(5,)]),
        ("How many clubs?", '{"name": "run_sql", "arguments": {"sql": "SELECT count(*) FROM clubs"}}', [(5,)]),
        ("How many clubs?", "SELECT count(*) FROM `club`", [(5,)]),
        ("Clubs in Oslo", 'SELECT name FROM clubs WHERE town = "Oslo"', [("Puddle Jumpers",)]),
        ("Clubs in malaga", "SELECT name FROM clubs WHERE town = 'malaga'", [("Early Birds",)]),
        ("Clubs with owl in the name", "SELECT name FROM clubs WHERE name LIKE '%owl%'", [("Night Owls",)]),
        ("Rentals by Oslo or Leeds clubs", "SELECT count(*) FROM rentals WHERE town IN ('Oslo', 'Leeds')", [(60,)]),
        (
            "Rentals by Leeds clubs",
            "SELECT count(*) FROM rentals r JOIN clubs c ON r.rental_id = c.club_id WHERE c.town = 'Leeds'",
            [(60,)],
        ),
        ("Clubs above the average size", "SELECT count(*) FROM clubs WHERE members > avg(members)", [(2,)]),
        ("Towns with several clubs", "SELECT town FROM clubs WHERE count(*) > 1 GROUP BY town", [("Leeds",)]),
        ("Share of clubs in Leeds", "SELECT 100 * count(*) / count(*) FROM clubs WHERE town = 'Leeds'", [(40,)]),
        ("The smallest club", "SELECT name, min(members) FROM clubs", [("Puddle Jumpers", 9)]),
        (
            "Rentals with no extras",
            "SELECT count(*) FROM rentals WHERE rental_id NOT IN (SELECT rental_id FROM extras)",
            [(118,)],
        ),
        ("Rentals in 2024", "SELECT count(*) FROM rentals WHERE strftime('%Y', hired_on) = '2024'", [(61,)]),
        ("Rentals in 2024", "SELECT count(*) FROM rentals WHERE hired_on LIKE '2024%'", [(61,)]),
        ("Rentals in 2024", "SELECT count(*) FROM rentals WHERE hired_on = 2024", [(61,)]),
        ("Rentals in 2024", "SELECT count(*) FROM rentals WHERE DATE_FORMAT(hired_on, '%Y') = '2024'", [(61,)]),
        ("Days of rentals", "SELECT julianday(max(hired_on)) - julianday(min(hired_on)) FROM rentals", [(714,)]),
        (
            "Rentals in the final stretch",
            "SELECT count(*) FROM rentals WHERE hired_on > date('2025-12-15', '-12 days')",
            [(2,)],
        ),
    ],
)
def test_a_slip_is_mended(hire, question, reply, rows):
    answer = hire.ask(question, reply)

    assert list(answer.rows) == rows, answer.sql or answer.details
    assert "99" not in answer.text


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT a.Name, b.Name FROM clubs a JOIN clubs b ON a.Town = b.Town AND a.Name < b.Name",
        "WITH n AS (SELECT Branch, count(*) AS c FROM rentals GROUP BY 1) SELECT Branch, c FROM n ORDER BY Branch",
        "SELECT Name FROM clubs c WHERE Members = (SELECT max(Members) FROM clubs WHERE Town = c.Town) ORDER BY 1",
        "SELECT Name, rank() OVER (ORDER BY Members DESC) AS r FROM clubs ORDER BY Name",
        'SELECT Name, count("Rental ID") FROM clubs LEFT JOIN rentals USING ("Club ID") GROUP BY ALL ORDER BY 1',
        "SELECT Town FROM clubs WHERE Members > 20 INTERSECT SELECT Town FROM clubs WHERE Members = 25",
        "SELECT sum(CASE WHEN Town = 'Leeds' THEN Members END) / sum(Members) FROM clubs",
        "SELECT * FROM (SELECT Name, Members * 2 AS wheels FROM clubs) WHERE wheels > 50 ORDER BY Name",
    ],
)
def test_a_right_query_stays_right(hire, sql):
    assert hire.ask("Compare the clubs", sql).rows == hire.workspace.sql(sql).rows != ()


def test_a_join_does_not_multiply_a_sum(hire):
    answer = hire.ask(
        "Total takings of rentals that had extras",
        "SELECT sum(takings) FROM rentals JOIN extras ON rentals.rental_id = extras.rental_id",
    )

    assert answer.rows == ((Decimal("4.00"),),)
    assert any("counted once" in note for note in answer.notes)


def test_all_who_tie_at_the_top_are_shown(hire):
    answer = hire.ask("Which club has the most members?", "SELECT name FROM clubs ORDER BY members DESC LIMIT 1")

    assert sorted(answer.rows) == [("Early Birds",), ("Night Owls",)]
    assert any("tie" in note for note in answer.notes)


def test_a_dropped_condition_is_put_back(hire):
    answer = hire.ask("How many clubs are in Leeds?", "SELECT count(*) FROM clubs")

    assert answer.rows == ((2,),)
    assert "Leeds" in answer.reading


def test_a_dropped_period_is_put_back(hire):
    answer = hire.ask("How many rentals in March 2024?", "SELECT count(*) FROM rentals")

    assert answer.rows == ((6,),)


def test_a_misspelled_value_is_found_and_the_swap_is_shown(hire):
    answer = hire.ask("Rentals at Riversde", "SELECT count(*) FROM rentals WHERE branch = 'Riversde'")

    assert answer.rows == ((40,),)
    assert answer.notes == ("Took “Riversde” to mean “Riverside”.",)


def test_a_query_that_fails_is_written_again_with_the_error(hire):
    answer = hire.ask("How many clubs?", "SELECT headcount(*) FROM clubs", "SELECT count(*) FROM clubs")

    assert answer.rows == ((5,),)
    assert "headcount" in hire.model.messages[-1][-1].content
