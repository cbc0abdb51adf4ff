"""The catalogue, samples, copies, and questions."""

from datetime import UTC, date, datetime, time
from decimal import Decimal
from uuid import UUID

import pytest

from tallyroom.engine.live import pushdown
from tallyroom.engine.sql.guard import QueryError
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.catalog import Link
from tallyroom.engine.tables.records import SourceError
from tallyroom.models.errors import Cancelled
from tallyroom.models.interface import Reply
from tallyroom.models.job import Job


@pytest.fixture(scope="session")
def large_database(server):
    """30,000 visits, of which two, too few for any sample to be sure of, are in Zanzibar and tie for the longest."""
    numbers = "generate_series(1, 30000) AS s(seq)" if server.scheme == "postgresql" else "seq_1_to_30000"
    return server.database(
        "CREATE TABLE visits (id INT PRIMARY KEY, town VARCHAR(20), minutes INT, day DATE)",
        f"""INSERT INTO visits SELECT seq,
            CASE WHEN seq IN (2000, 2001) THEN 'Zanzibar' WHEN seq % 2 = 0 THEN 'Leeds' ELSE 'York' END,
            CASE WHEN seq IN (2000, 2001) THEN 500 ELSE 10 END,
            CASE WHEN seq > 29990 THEN DATE '2025-05-01' ELSE DATE '2023-05-01' END FROM {numbers}""",
        "ANALYZE visits" if server.scheme == "postgresql" else "ANALYZE TABLE visits",
    )


@pytest.fixture
def visits(server, large_database, workspace, sent, monkeypatch):
    monkeypatch.setattr("tallyroom.engine.live.building.MOST_ROWS", 200)
    workspace.add(server.url(large_database))
    sent.clear()
    return workspace


def test_keys_and_comments_are_read_from_the_catalogue(server, workspace, model):
    remark = "Paid before tax"
    name = server.database(
        "CREATE TABLE people (code INT PRIMARY KEY, name TEXT)",
        "CREATE TABLE pay (who INT, amt INT{}, FOREIGN KEY (who) REFERENCES people (code))".format(
            f" COMMENT '{remark}'" * (server.scheme == "mysql")
        ),
        "CREATE VIEW total AS SELECT sum(amt) AS amt FROM pay",
        f"COMMENT ON COLUMN pay.amt IS '{remark}'" if server.scheme == "postgresql" else "SELECT 1",
    )

    source = workspace.add(server.url(name))
    model.will_reply("SELECT sum(amt) FROM pay")
    workspace.ask("What is the total amt of pay?")

    assert [(t.name, t.primary_key, t.live) for t in source.tables] == [
        ("pay", (), True),
        ("people", ("code",), True),
        ("total", (), True),
    ]
    assert Link("pay", "who", "people", "code", declared=True) in workspace.sources.catalog().links
    assert remark in str(model.prompts[-1])


def test_a_sample_is_bounded_reaches_the_newest_rows_and_says_that_it_is_one(visits):
    (table,) = visits.tables()
    with Runner(visits.sources.catalog()) as runner:
        held = runner.run("SELECT count(*) FROM visits", Job(), samples=True)

    assert (held.rows, held.sample) == (((200,),), "part")
    assert table.sampled and table.row_count == pytest.approx(30_000, rel=0.2)
    assert table.column("day").maximum == "2025-05-01"
    assert [column.name for column in table.columns if column.unique] == ["id"]


def test_many_candidates_cost_the_server_one_query_and_the_figure_is_the_servers(visits, model, sent):
    model.will_reply(
        [
            Reply("SELECT sum(minutes) FROM visits WHERE town = 'York'", -1.0),
            Reply("SELECT sum(length) FROM visits", -1.2),
            Reply("SELECT avg(minutes) FROM visits WHERE town = 'York'", -2.0),
            Reply("SELECT count(*) FROM visits", -2.5),
        ]
    )

    answer = visits.ask("What are the total minutes of visits in York?")

    assert (answer.rows, answer.as_of) == (((149_990,),), "live")
    assert len(sent) == 1


def test_a_value_that_the_sample_lacks_is_still_found(visits, model, sent):
    model.will_reply(
        [
            Reply("SELECT sum(minutes) FROM visits WHERE town = 'zanzibar'", -1.0),
            Reply("SELECT sum(minutes) FROM visits", -1.5),
        ]
    )

    answer = visits.ask("What are the total minutes of visits in the town zanzibar?")

    assert (answer.rows, len(sent)) == (((1000,),), 1)


def test_a_tie_that_the_sample_lacks_is_shown(visits, model, sent):
    model.will_reply("SELECT id FROM visits ORDER BY minutes DESC LIMIT 1")

    answer = visits.ask("Which visit id has the most minutes?")

    assert (sorted(answer.rows), len(sent)) == ([(2000,), (2001,)], 1)


def test_a_join_with_a_spreadsheet_sends_none_of_its_rows(visits, sent):
    visits.add_text("rates", "town\trate\nZanzibar\t2\nSecretville\t3\n")

    joined = "SELECT sum(minutes * rate) FROM visits v JOIN rates USING (town) WHERE minutes > 100 AND rate < 9"
    summed = "SELECT n * rate FROM (SELECT town, count(*) AS n FROM visits GROUP BY 1) JOIN rates USING (town)"

    assert (visits.run(joined).rows, visits.run(summed).rows) == (((2000,),), ((4,),))
    assert "> 100" in sent[0] and "day" not in sent[0] and "GROUP BY" in sent[1]
    assert "Secret" not in str(sent)


@pytest.mark.parametrize(("where", "queries"), [("", 0), ("WHERE minutes < 100", 1)])
def test_what_would_bring_too_many_rows_is_refused_and_never_cut_short(visits, sent, monkeypatch, where, queries):
    monkeypatch.setattr(pushdown, "MOST_BROUGHT", 5000)

    with pytest.raises(QueryError, match=r"can't do mode.* more than 5,000 rows.*Copy into the workspace"):
        visits.run(f"SELECT mode(town) FROM visits {where}")

    assert len(sent) == queries
    assert visits.run("SELECT count(*) FROM visits").rows == ((30_000,),)


def test_a_copy_reports_progress_and_one_that_is_stopped_changes_nothing(visits, large_database):
    job = Job(lambda progress: job.stop() if progress.stage.startswith("Copying") and progress.fraction else None)
    with pytest.raises(Cancelled):
        visits.databases.copy(large_database, job)
    assert visits.tables()[0].live

    fractions = []
    (table,) = visits.databases.copy(large_database, Job(lambda progress: fractions.append(progress.fraction))).tables

    assert (table.live, table.sampled, table.row_count) == (False, False, 30_000)
    assert len(set(fractions)) > 10


def test_answers_follow_the_server_until_a_table_is_copied(server, workspace):
    name = server.database("CREATE TABLE a AS SELECT 1 AS n", "CREATE TABLE b AS SELECT 1 AS n")
    workspace.add(server.url(name))

    def total_after_an_insert():
        server.execute("INSERT INTO a VALUES (1)", database=name)
        answer = workspace.sql("SELECT sum(n) FROM a")
        return answer.rows[0][0], answer.as_of

    assert total_after_an_insert() == (2, "live")
    copied = workspace.databases.copy(name, Job(), ["a"]).tables[0].as_of
    assert total_after_an_insert() == (2, copied)
    workspace.databases.copy(name, Job(), ["b"])
    assert total_after_an_insert() == (2, copied)
    workspace.refresh(name)
    assert total_after_an_insert()[0] == 4
    workspace.databases.make_live(name, Job(), ["a"])
    assert total_after_an_insert() == (6, "live")
    assert abs(datetime.fromisoformat(copied) - datetime.now(UTC)).total_seconds() < 600


@pytest.mark.parametrize("copy", [False, True])
def test_postgres_types_arrive_exactly(postgres, workspace, copy):
    name = postgres.database(
        "CREATE TYPE mood AS ENUM ('low', 'high'); CREATE DOMAIN cents AS NUMERIC(9, 2)",
        """CREATE TABLE "odd "" name" AS SELECT 12345678901234567890.123456789012::NUMERIC AS loose, 1.5::cents AS c,
            12.5::MONEY AS money, 0.1::REAL AS single, TIMESTAMPTZ '2024-06-01 12:00:00.123456+05:30' AS at,
            TIME '10:30' AS clock, true AS flag, 'high'::mood AS mood, 'ab'::CHAR(5) AS padded, ARRAY[1, 2] AS list,
            '{"a": 1}'::JSONB AS doc, '\\x00ff'::BYTEA AS raw, '00000000-0000-0000-0000-000000000007'::UUID AS uid,
            1 AS "Twin", 2 AS twin, 9007199254740993 AS "100% {big}" """,
    )
    workspace.databases.connect(postgres.url(name), Job(), copy=copy)

    assert workspace.run('FROM "odd "" name"').rows == (
        (
            Decimal("12345678901234567890.123456789012"),
            Decimal("1.50"),
            Decimal("12.5"),
            0.1,
            datetime(2024, 6, 1, 6, 30, 0, 123456, UTC),
            *(time(10, 30), True, "high", "ab", "{1,2}", '{"a": 1}', b"\0\xff", UUID(int=7), 1, 2, 9007199254740993),
        ),
    )


def test_places_that_the_sample_did_not_show_are_not_rounded_away(postgres, workspace):
    name = postgres.database("CREATE TABLE t AS SELECT 5::NUMERIC AS n")
    workspace.add(postgres.url(name))
    postgres.execute("INSERT INTO t VALUES (0.0001)", database=name)

    assert workspace.run("SELECT sum(n) FROM t").rows == ((Decimal("5.0001"),),)
    assert workspace.run("SELECT list_sum(list(n)) FROM t").rows == ((Decimal("5.0001"),),)


@pytest.mark.parametrize("copy", [False, True])
def test_mariadb_types_arrive_exactly(mariadb, workspace, copy):
    name = mariadb.database(
        "SET time_zone = '+05:30'",
        """CREATE TABLE t (big BIGINT UNSIGNED, exact DECIMAL(50, 10), single FLOAT, at TIMESTAMP(6), zero DATE,
            span TIME, flag BIT, year YEAR, mood ENUM('low', 'high'), old VARCHAR(9) CHARSET latin1, raw BLOB)""",
        """INSERT INTO t VALUES (18446744073709551615, 12345678901234567890.0000000001, 0.1,
            '2024-06-01 12:00:00.123456', '0000-00-00', '100:30:00', 1, 2024, 'high', 'café', x'00ff')""",
    )
    workspace.databases.connect(mariadb.url(name), Job(), copy=copy)

    assert workspace.run("FROM t WHERE old = 'café' AND old <> '陈'").rows == (
        (
            *(18446744073709551615, Decimal("12345678901234567890.0000000001"), 0.1),
            *(datetime(2024, 6, 1, 6, 30, 0, 123456, UTC), None, "100:30:00", 1, 2024, "high", "café", b"\0\xff"),
        ),
    )
    assert not workspace.run("FROM t WHERE zero < $$2030-01-01$$ OR old = '陈'").rows
    assert workspace.run("SELECT coalesce(zero, DATE '2020-01-01') FROM t").rows == ((date(2020, 1, 1),),)


def test_schemas_are_chosen_and_what_cannot_be_read_is_left_out_with_a_note(postgres, workspace):
    name = postgres.database(
        "CREATE SCHEMA north; CREATE SCHEMA south; CREATE TABLE other (n INT)",
        "CREATE TABLE north.sales (n INT) PARTITION BY RANGE (n); CREATE TABLE south.sales AS SELECT 2 AS n",
        "CREATE TABLE north.early PARTITION OF north.sales DEFAULT; INSERT INTO north.sales VALUES (1)",
        "CREATE SEQUENCE counter; CREATE VIEW north.counting AS SELECT nextval('counter') AS n",
    )

    with pytest.raises(SourceError, match='nothing named "west"'):
        workspace.add(postgres.url(name, "schema=west"))
    source = workspace.add(postgres.url(name, "schema=north,south"))

    assert [table.name for table in source.tables] == ["north_sales", "south_sales"]
    assert 'Left out "counting"' in source.notes[0] and "read-only" in source.notes[0]
    assert workspace.run("FROM north_sales UNION ALL FROM south_sales ORDER BY 1").rows == ((1,), (2,))
    assert workspace.add(postgres.url(name)) == source


def test_a_table_that_was_altered_gives_no_wrong_figure_and_is_mended_by_a_refresh(postgres, workspace):
    name = postgres.database("CREATE TABLE t AS SELECT 1 AS n, 2 AS gone")
    workspace.add(postgres.url(name))
    postgres.execute("ALTER TABLE t DROP gone, ALTER n TYPE NUMERIC; UPDATE t SET n = 1.5", database=name)

    assert workspace.run("SELECT sum(n) FROM t").rows == ((Decimal("1.5"),),)
    assert "refresh the source" in workspace.sql("FROM t").text
    workspace.refresh(name)
    assert workspace.run("FROM t").rows == ((Decimal("1.5"),),)


def test_tables_of_two_servers_can_be_joined(postgres, mariadb, workspace):
    workspace.add(postgres.url(postgres.database("CREATE TABLE a AS SELECT 1 AS id, 10 AS n")))
    workspace.add(mariadb.url(mariadb.database("CREATE TABLE b AS SELECT 1 AS id, 5 AS m")))

    assert workspace.run("SELECT n + m FROM a JOIN b USING (id)").rows == ((15,),)
