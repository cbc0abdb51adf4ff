import random
from pathlib import Path

import pytest
import sqlglot

from tallyroom.engine.live.address import PRODUCTS
from tallyroom.engine.live.errors import Untranslatable
from tallyroom.engine.live.pushdown import LiveQuery
from tallyroom.engine.live.translate.queries import translate
from tallyroom.engine.live.translate.server import Server
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.workspace import Workspace
from tallyroom.models.job import Job
from tests.engine.live.shop import shop
from tests.servers import SERVERS

LINES = [line for line in Path(__file__).with_name("queries.sql").read_text("utf-8").splitlines() if line[:2] != "--"]


def marked(line):
    mark, _, sql = line.partition(": ")
    return (mark, sql) if mark.islower() else ("", line)


def table(name, **types):
    columns = tuple(Column(own, type_, remote=(own, "")) for own, type_ in types.items())
    return Table(name, columns, remote=("", "shop", name))


TABLES = {
    "customers": table("Customers", id="BIGINT", **{"Full Name": "VARCHAR"}, city="VARCHAR"),
    "orders": table(
        "orders",
        **dict.fromkeys(("id", "customer", "units"), "BIGINT"),
        price="DECIMAL(12,2)",
        weight="DOUBLE",
        note="VARCHAR",
        day="DATE",
        placed="TIMESTAMP WITH TIME ZONE",
    ),
}


def translated(sql, scheme):
    return translate(sqlglot.parse_one(sql, read="duckdb"), TABLES, Server(scheme)).sql


@pytest.fixture(scope="module", params=SERVERS)
def server(request, started):
    return started(request.param)


@pytest.fixture(scope="module")
def both(server, tmp_path_factory):
    """The same tables live and copied, for someone whose clocks change in summer."""
    shop_database = shop(server)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "America/New_York")
        patch.setenv("TALLYROOM_HOME", str(tmp_path_factory.mktemp("home")))
        with Workspace() as live, Workspace() as copy:
            live.add(server.url(shop_database))
            copy.databases.connect(server.url(shop_database), Job(), copy=True)
            yield live, copy


@pytest.fixture
def finished_here(monkeypatch):
    found, bring = [], LiveQuery.bring_rows
    monkeypatch.setattr(LiveQuery, "bring_rows", lambda q: found.append(q._rejection or q._obstacle) or bring(q))
    return found


def comparable(result):
    def plain(value):
        if isinstance(value, list):
            return list(map(plain, value))
        return f"{value + 0.0:.10g}" if isinstance(value, float) else (type(value), str(value))

    return result.columns, result.types, [tuple(map(plain, row)) for row in result.rows]


@pytest.mark.parametrize("line", LINES, ids=range(3, 3 + len(LINES)))
def test_a_server_gives_the_rows_and_types_that_a_copy_gives(server, both, finished_here, line):
    mark, sql = marked(line)

    assert comparable(both[0].run(sql)) == comparable(both[1].run(sql))
    assert bool(finished_here) == (mark == "here" or server.scheme in mark), finished_here


def test_days_are_those_of_the_persons_clock(both):
    assert both[0].run("SELECT hour(placed) FROM orders WHERE id IN (3, 4) ORDER BY id").rows == ((1,), (3,))


def test_random_conditions_and_groups_agree(both, finished_here):
    pick = random.Random(8).choice

    def number(depth):
        if not depth:
            return pick(["units", "price", "id", "2", "-3", "0.5", "length(note)", "month(day)"])
        form = pick(["({} + {})", "({} - {})", "({} * {})", "coalesce({}, {})", "if({test}, {}, {})"])
        return form.format(number(depth - 1), number(depth - 1), test=condition(depth - 1))

    def condition(depth):
        if depth:
            return pick(["({} AND {})", "({} OR {})", "NOT {}"]).format(condition(depth - 1), condition(depth - 1))
        sides = pick([(number(0), number(0)), ("note", pick(["'gift'", "'Gift'", "'a'"])), ("day", "'2024-02-29'")])
        return f"{sides[0]} {pick(['=', '<>', '<', '>='])} {sides[1]}"

    for _ in range(30):
        key = pick(["note", "lower(note)", "year(placed)", condition(1)])
        figure = f"{pick(['sum', 'avg', 'min'])}({number(2)}) / {pick(['2', 'max(units)'])}"
        sql = f"SELECT {key} AS k, {figure} FROM orders WHERE {condition(2)} GROUP BY k ORDER BY k {pick(['', 'DESC'])}"
        assert comparable(both[0].run(sql)) == comparable(both[1].run(sql)), sql
    assert not finished_here


@pytest.mark.parametrize("scheme", ["cockroachdb", "mysql", "tidb", "mssql", "oracle", "trino"])
def test_what_is_written_for_the_other_servers_is_sql_of_their_dialect(scheme):
    written = 0
    for mark, sql in map(marked, LINES):
        try:
            theirs = translated(sql, scheme)
        except Untranslatable:
            continue
        assert mark != "here"
        (tree,) = sqlglot.parse(theirs, read=PRODUCTS[scheme].family)
        written += isinstance(tree, sqlglot.exp.Select)
    assert written >= 48


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        (
            "mssql",
            "SELECT (CAST(t1.[units] AS FLOAT) / NULLIF(2, 0)) AS c0, CASE WHEN (t1.[price] > 1) THEN 1 WHEN NOT "
            "(t1.[price] > 1) THEN 0 END AS c1 FROM [shop].[orders] t1 WHERE (t1.[day] >= CAST('2024-01-01' AS DATE)) "
            "ORDER BY CASE WHEN t1.[price] IS NULL THEN 1 ELSE 0 END, t1.[price] OFFSET 0 ROWS FETCH NEXT 3 ROWS ONLY",
        ),
        (
            "oracle",
            'SELECT (CAST(t1."units" AS BINARY_DOUBLE) / NULLIF(2, 0)) AS c0, CASE WHEN (t1."price" > 1) THEN 1 WHEN '
            'NOT (t1."price" > 1) THEN 0 END AS c1 FROM "shop"."orders" t1 WHERE (t1."day" >= DATE \'2024-01-01\') '
            'ORDER BY t1."price" NULLS LAST OFFSET 0 ROWS FETCH NEXT 3 ROWS ONLY',
        ),
    ],
)
def test_servers_without_booleans_or_limit_get_their_own_forms(scheme, expected):
    sql = "SELECT units / 2, price > 1 FROM orders WHERE day >= '2024-01-01' ORDER BY price LIMIT 3"

    assert translated(sql, scheme) == expected


@pytest.mark.parametrize("scheme", PRODUCTS)
@pytest.mark.parametrize(
    "call",
    ["pg_sleep(1)", "sleep(1)", "load_file('x')", "nextval('s')", "version()", "shop.lower(note)", "sum(setval(1))"],
)
def test_a_function_that_is_not_on_the_list_is_never_written_for_a_server(scheme, call):
    with pytest.raises(Untranslatable):
        translated(f"SELECT {call} FROM orders", scheme)
