import datetime
import os
import subprocess
import sys
import threading
import time
from decimal import Decimal

import duckdb
import pytest

from tallyroom.engine.sql.runner import QueryError, Refused, Runner
from tallyroom.engine.tables.catalog import Catalog, Table
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job
from tests.processes import children_running

ENDLESS = "SELECT count(*) FROM range(1000000000000) a WHERE hash(a.range) = 7"


def stored(path, name, query):
    with duckdb.connect(str(path)) as connection:
        connection.execute(f"CREATE TABLE kept AS {query}")
    return Table(name, (), database=path, stored_as="kept")


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's here")
    sales = "FROM (VALUES ('North', 0.10), ('north', 0.20), ('South', NULL)) v(region, amount)"
    return Catalog(
        (
            stored(folder / "a.duckdb", "sales", sales),
            stored(folder / "b.duckdb", '销售 "2025"', "SELECT range AS n FROM range(10000)"),
        )
    )


@pytest.fixture(scope="module")
def runner(catalog):
    with Runner(catalog) as runner:
        yield runner


def query_processes():
    return set(children_running("query_process"))


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("SELECT sum(amount) FROM sales", [(Decimal("0.30"),)]),
        ("SELECT region FROM Sales ORDER BY amount DESC", [("north",), ("North",), ("South",)]),
        ("SELECT region FROM main.sales ORDER BY amount LIMIT 1;", [("North",)]),
        ("SELECT count(*) FROM sales WHERE region = 'north'", [(1,)]),
        ("SELECT 7 / 2, DATE '2025-01-31'", [(3.5, datetime.date(2025, 1, 31))]),
        ('SELECT count(*) FROM sales, "销售 ""2025"""', [(30000,)]),
        ("WITH sales AS (SELECT count(*) n FROM sales), b AS (FROM sales) SELECT n FROM b", [(3,)]),
        ("WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 4) SELECT sum(n) FROM c", [(10,)]),
        ("(SELECT 1 UNION SELECT 2) EXCEPT SELECT 1", [(2,)]),
        ("SELECT region FROM sales QUALIFY rank() OVER (ORDER BY amount DESC) = 1", [("north",)]),
        ("SELECT 1 / 0, 1 // 0, 0.0 / 0", [(None, None, None)]),
        ("VALUES (1, 'a')", [(1, "a")]),
        ("SELECT sum(x) FROM unnest([1, 2]) u(x), range(2), generate_series(1, 1)", [(6,)]),
        ("SELECT list_transform([1], lambda x: x + 1) -- DROP TABLE sales", [([2],)]),
        ("PIVOT sales ON region IN ('North') USING sum(amount)", [(Decimal("0.10"),)]),
        ("SELECT column_name FROM (DESCRIBE sales)", [("region",), ("amount",)]),
    ],
)
def test_ordinary_queries_give_exact_values(runner, sql, rows):
    assert list(runner.run(sql, Job()).rows) == rows


def test_a_cut_result_says_so(runner):
    assert not runner.run("FROM range(5)", Job(), row_limit=5).truncated
    cut = runner.run("FROM range(6)", Job(), row_limit=5)
    assert (len(cut.rows), cut.truncated) == (5, True)


def test_a_result_is_cut_by_its_size_too(runner):
    cut = runner.run("SELECT repeat('x', 1000) || range FROM range(1000)", Job(), byte_limit=10_000)
    assert (len(cut.rows), cut.truncated) == (9, True)
    with pytest.raises(QueryError, match="One row"):
        runner.run("SELECT repeat('x', 20000)", Job(), byte_limit=10_000)


def test_a_stream_gives_every_row_and_leaves_room_for_other_queries(runner):
    total = 0
    for batch in runner.stream("FROM range(12288)", Job()):
        total += len(batch.rows)
        assert runner.run("SELECT 1", Job()).rows == ((1,),)
    assert total == 12288
    assert [batch.columns for batch in runner.stream("FROM sales WHERE false", Job())] == [("region", "amount")]


def test_a_stream_gives_the_same_exact_values_as_a_run(runner):
    sql = "SELECT *, 1.50, DATE '2025-01-31', TIMESTAMP '2025-01-31 01:02:03' FROM sales"
    assert repr(list(runner.stream(sql, Job()))) == repr([runner.run(sql, Job())])


def test_check_binds_without_running(runner):
    assert runner.check(ENDLESS).types == ("BIGINT",)
    with pytest.raises(QueryError) as failure:
        runner.check("SELECT revenue FROM sales")
    assert '"revenue" not found' in failure.value.details
    with pytest.raises(Refused):
        runner.check("DROP TABLE sales")


def test_a_failure_in_mid_query_leaves_the_runner_usable(runner):
    with pytest.raises(QueryError, match="North"):
        runner.run("SELECT region::INTEGER FROM sales", Job())
    assert runner.run("SELECT count(*) FROM sales", Job()).rows == ((3,),)


def test_stop_ends_a_query_within_a_second(runner):
    runner.run("SELECT 1", Job())
    job = Job()
    threading.Timer(0.1, job.stop).start()
    started = time.monotonic()
    with pytest.raises(Cancelled):
        runner.run(ENDLESS, job)
    assert time.monotonic() - started < 1.1
    assert runner.run("SELECT 1", Job()).rows == ((1,),)


def test_a_slow_query_is_stopped_at_its_limit(runner):
    with pytest.raises(QueryError, match=r"0\.1 seconds"):
        runner.run(ENDLESS, Job(), seconds=0.1)


def test_memory_that_duckdb_does_not_count_is_limited_too(catalog):
    with Runner(catalog, memory_bytes=50 * 2**20) as runner, pytest.raises(QueryError, match="memory"):
        runner.run("SELECT length(reverse(repeat('é', 500000000 + range))) FROM range(2)", Job())


def test_a_killed_child_is_replaced_and_none_outlives_close(catalog):
    others = query_processes()
    with Runner(catalog) as runner:
        runner.run("SELECT 1", Job())
        (child,) = query_processes() - others
        threading.Timer(0.1, child.kill).start()
        with pytest.raises(QueryError, match="ended unexpectedly"):
            runner.run(ENDLESS, Job())
        assert runner.run("SELECT count(*) FROM sales", Job()).rows == ((3,),)
    assert query_processes() == others


def test_a_thousand_tables_in_a_thousand_files_can_be_queried(catalog, tmp_path):
    tables = []
    for number in range(1000):
        os.link(catalog.tables[0].database, tmp_path / f"{number}.duckdb")
        tables.append(Table(f"t{number}", (), database=tmp_path / f"{number}.duckdb", stored_as="kept"))
    with Runner(Catalog(tuple(tables))) as runner:
        assert runner.run("SELECT count(*) FROM t0, t999", Job()).rows == ((9,),)
        assert runner.run("SELECT count(*) FROM t0, t500", Job()).rows == ((9,),)


def test_a_missing_stored_file_spoils_only_its_own_table(catalog, tmp_path):
    with Runner(Catalog((*catalog.tables, Table("lost", (), database=tmp_path / "no.duckdb")))) as runner:
        with pytest.raises(QueryError, match="Refresh its source"):
            runner.run("FROM lost", Job())
        assert runner.run("SELECT count(*) FROM sales", Job()).rows == ((3,),)


def test_a_script_needs_no_main_guard_and_no_close(tmp_path):
    (tmp_path / "use.py").write_text(
        "from tallyroom.engine.sql.runner import Runner\n"
        "from tallyroom.engine.tables.catalog import Catalog\n"
        "from tallyroom.models.job import Job\n"
        "print(Runner(Catalog()).run('SELECT 42', Job()).rows)\n"
    )
    done = subprocess.run([sys.executable, "use.py"], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("((42,),)\n", "")
