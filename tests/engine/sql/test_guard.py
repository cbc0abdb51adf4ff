import random

import duckdb
import pytest

from tallyroom.engine.sql.guard import QueryError, Refused, tables_read_by
from tallyroom.engine.sql.query_process import Session

FORBIDDEN_QUERIES = [
    "SELECT * FROM read_csv('{file}')",
    "SELECT * FROM '{file}'",
    "SELECT * FROM read_text('{file}')",
    "SELECT * FROM query('SELECT 1')",
    "SELECT * FROM duckdb_settings()",
    "SELECT * FROM information_schema.tables",
    "SELECT * FROM tallyroom_file_0.kept",
    "SELECT current_setting('temp_directory')",
    "SELECT setseed(0.5)",
    "WITH x AS (DELETE FROM sales RETURNING *) SELECT * FROM x",
    "WITH x AS (INSERT INTO sales VALUES (1) RETURNING *) SELECT * FROM x",
    "WITH x AS (UPDATE sales SET n = 0 RETURNING *) SELECT * FROM x",
    "WITH x AS (COPY sales TO '{file}') SELECT * FROM x",
    'WITH "{file}" AS (SELECT * FROM "{file}") SELECT 1',
    'SELECT * FROM (WITH "{file}" AS (SELECT 1) SELECT 1), "{file}"',
    'WITH RECURSIVE "{file}" AS (FROM "{file}" UNION SELECT 1) SELECT 1',
]
FORBIDDEN_STATEMENTS = [
    "DROP VIEW sales",
    "COPY sales TO '{file}'",
    "CREATE TEMP MACRO sum(x) AS 0",
    "CREATE TEMP TABLE sales AS SELECT 1",
    "ATTACH '{file}'",
    "LOAD json",
    "SET search_path = 'temp'",
    "PRAGMA database_list",
    "CALL checkpoint()",
    "EXPLAIN ANALYZE DELETE FROM sales",
    "SHOW ALL TABLES",
    "SELECT 1; SELECT 2",
    "SELECT 1; DROP VIEW sales",
    "SELECT 1\0; DROP VIEW sales",
    "-- nothing",
]
WRAPPERS = [
    "SELECT * FROM ({})",
    "SELECT ({})",
    "WITH w AS ({}) SELECT 1",
    "SELECT 1 FROM sales WHERE EXISTS ({})",
    "SELECT 1 FROM sales JOIN ({}) j ON true",
    "SELECT 1 FROM sales, LATERAL ({})",
    "SELECT 1 UNION ALL ({})",
    "SELECT 1 FROM sales ORDER BY ({})",
    "SELECT 1 FROM sales LIMIT ({})",
    "SELECT sum(n) FILTER (n IN ({})) OVER (PARTITION BY 1) FROM sales",
    "SELECT CASE WHEN true THEN [({})] END",
    "SELECT * FROM range(({}))",
    "VALUES (({}))",
    "SELECT * REPLACE (({}) AS n) FROM sales",
    "SELECT * FROM ({}) PIVOT (count(*) FOR n IN (1))",
    "/* ; */ SELECT * FROM (DESCRIBE {})",
]


@pytest.fixture(scope="module")
def parser():
    with duckdb.connect(config={"enable_external_access": False}) as connection:
        yield connection


def nested(sql, generator):
    for wrapper in generator.choices(WRAPPERS, k=generator.randint(1, 4)):
        sql = wrapper.format(sql)
    return sql


@pytest.fixture
def session(tmp_path):
    with duckdb.connect(str(tmp_path / "data.duckdb")) as connection:
        connection.execute("CREATE TABLE kept AS SELECT 5 AS n")
    (tmp_path / "private.csv").write_text("n\n7\n")
    session = Session(2**28)
    session.use([("sales", str(tmp_path / "data.duckdb"), "kept", "")])
    assert session.run("FROM sales", 1, 1000)[2] == [(5,)]
    return session


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_anything_but_one_reading_query_is_refused_and_changes_nothing(session, tmp_path):
    before = contents(tmp_path)
    for sql in FORBIDDEN_QUERIES + FORBIDDEN_STATEMENTS:
        with pytest.raises(Refused):
            session.run(sql.format(file=tmp_path / "private.csv"), 10, 1000)
    assert contents(tmp_path) == before
    assert session.run("SELECT sum(n) FROM sales", 1, 1000)[2] == [(5,)]


def test_the_connection_itself_neither_writes_nor_reads_files(session, tmp_path, monkeypatch):
    monkeypatch.setattr("tallyroom.engine.sql.query_process.tables_read_by", lambda *arguments: set())
    before = contents(tmp_path)
    for sql in [
        "FROM read_csv('{0}/private.csv')",
        "FROM read_blob('{0}/data.duckdb')",
        "COPY sales TO '{0}/out.csv'",
        "DELETE FROM tallyroom_file_0.kept",
        "DROP VIEW sales",
        "SET enable_external_access = true",
    ]:
        with pytest.raises(duckdb.Error):
            session.run(sql.format(tmp_path), 10, 1000)
    assert contents(tmp_path) == before


def test_no_nesting_hides_a_forbidden_query(parser, tmp_path):
    generator = random.Random(1)
    for _ in range(400):
        sql = nested(generator.choice(FORBIDDEN_QUERIES).format(file=tmp_path / "private.csv"), generator)
        with pytest.raises(Refused):
            tables_read_by(sql, {"sales"}, parser)


def test_no_nesting_makes_a_reading_query_forbidden_or_hides_its_table(parser):
    generator = random.Random(2)
    for _ in range(200):
        sql = nested("SELECT 'DROP TABLE x; --' FROM Inner_Table", generator)
        assert "inner_table" in tables_read_by(sql, {"sales", "inner_table"}, parser)


def test_scrambled_sql_is_either_turned_away_or_one_select(parser, tmp_path):
    generator = random.Random(3)
    texts = [sql.format(file=tmp_path / "private.csv") for sql in FORBIDDEN_QUERIES + FORBIDDEN_STATEMENTS]
    passed = 0
    for _ in range(600):
        words = generator.choice([*texts, *["SELECT n , 1 FROM sales"] * 10]).split()
        words[generator.randrange(len(words))] = generator.choice([*words, ";", "--", "/*", "'", "(", "\ud800", ""])
        try:
            tables_read_by(sql := " ".join(words), {"sales"}, parser)
        except QueryError:
            continue
        passed += 1
        assert [statement.type for statement in parser.extract_statements(sql)] == [duckdb.StatementType.SELECT]
    assert passed


def test_a_mistyped_table_is_an_error_that_suggests_the_real_one(parser):
    with pytest.raises(QueryError, match='Did you mean "sales"') as failure:
        tables_read_by("SELECT * FROM sale", {"sales"}, parser)
    assert not isinstance(failure.value, Refused)


def test_sql_too_deep_or_too_long_to_check_is_turned_away(parser):
    for sql in ("SELECT " + "1 + " * 900 + "1", "SELECT '" + "x" * 300_000 + "'"):
        with pytest.raises(QueryError):
            tables_read_by(sql, set(), parser)
