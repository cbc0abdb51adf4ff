"""Runs gold queries through PostgreSQL and MariaDB, and compares the rows with those from the same tables here.

    python -m tests.benchmarks.live_gold BENCH/sql-en.jsonl

Gold queries are SQLite's, so each is first repaired into DuckDB's SQL, as a model's query would be.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from datetime import date
from decimal import Decimal
from pathlib import Path

import sqlglot

from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.live.pushdown import LiveQuery
from tallyroom.engine.sql.pipeline import TableAsker
from tallyroom.engine.sql.repair.mending import make_runnable, understand
from tallyroom.engine.sql.repair.tree import to_sql
from tallyroom.engine.sql.runner import QueryError, Runner
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.workspace import Workspace
from tallyroom.models.job import Job
from tests.servers import SERVERS

TYPES = {
    "postgresql": {"DOUBLE": "DOUBLE PRECISION"},
    "mysql": {"VARCHAR": "VARCHAR(255)", "TIMESTAMP": "DATETIME(6)"},
}


def load(server, local):
    """A new database with the workspace's tables, in the server's own default collation."""
    name, types = server.database(), TYPES[server.scheme]
    with closing(server.connect(name)) as connection:
        cursor = connection.cursor()
        for table in local.tables():
            columns = ", ".join(f"{quoted(c.name)} {types.get(c.type, c.type)}" for c in table.columns)
            cursor.execute(f"CREATE TABLE {quoted(table.name)} ({columns})")
            if rows := [row for batch in local.stream(f"FROM {quoted(table.name)}") for row in batch.rows]:
                values = ", ".join([f"({', '.join(['%s'] * len(table.columns))})"] * len(rows))
                cursor.execute(f"INSERT INTO {quoted(table.name)} VALUES {values}", [v for row in rows for v in row])
    return name


def runnable(case, local, asker):
    """The gold query as it is written if DuckDB takes it, and otherwise as the pipeline repairs it."""
    sql = case["gold_sql"]
    try:
        return sql, local.run(sql)
    except QueryError:
        setting = asker._setting(case["question"], date.today(), asker.prepare(Job()))
        if understood := understand(sql, setting):
            sql = to_sql(make_runnable(understood[0], setting)[0])
        return sql, local.run(sql)


def plain(rows):
    return [tuple(f"{v:.10g}" if isinstance(v, float | Decimal) else str(v) for v in row) for row in rows]


def agrees(sql, ours, theirs, local):
    """Up to ties: where the order or the cut leaves a choice, each row must be one that could stand in its place."""
    tree, ours, theirs = sqlglot.parse_one(sql, read="duckdb"), plain(ours), plain(theirs)
    order = tree.args.get("order")
    if ours == theirs or (not order and sorted(ours) == sorted(theirs)):
        return "same"
    if len(ours) != len(theirs) or not isinstance(tree, sqlglot.exp.Select) or tree.args.get("distinct"):
        return "different"
    keys = [key.this.copy() for key in order.expressions] if order else [sqlglot.exp.null()]
    whole = tree.select(*keys)
    whole.set("limit", None)
    rows = plain(local.run(whole.sql("duckdb")).rows)
    unused = Counter(rows)
    for row, place in zip(theirs, rows, strict=False):
        unused[row + place[-len(keys) :]] -= 1
    return "same up to ties" if min(unused.values()) >= 0 else "different"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    options = parser.parse_args()
    by_data = defaultdict(list)
    for case in map(json.loads, options.cases.read_text(encoding="utf-8").splitlines()):
        by_data[case["data"][0]].append(case)
    obstacles, bring = [], LiveQuery.bring_rows
    LiveQuery.bring_rows = lambda query: obstacles.append(query._rejection or query._obstacle) or bring(query)
    counts = defaultdict(Counter)
    with (
        tempfile.TemporaryDirectory() as one,
        tempfile.TemporaryDirectory() as other,
        SERVERS["postgresql"](one) as postgres,
        SERVERS["mariadb"](other) as mariadb,
        Workspace() as local,
        Workspace() as live,
    ):
        for data, cases in by_data.items():
            source, queries = local.add(options.cases.parent / data), []
            with Runner(catalog := local.sources.catalog()) as runner:
                asker = TableAsker(catalog, runner, Knowledge())
                for case in cases:
                    try:
                        queries.append((case["id"], *runnable(case, local, asker)))
                    except QueryError as error:
                        counts["here"]["can't be run"] += 1
                        print(f"{case['id']} here: {error}")
            for server in (postgres, mariadb):
                remote = live.add(server.url(load(server, local)))
                for name, sql, ours in queries:
                    obstacles.clear()
                    try:
                        outcome = agrees(sql, ours.rows, live.run(sql).rows, local)
                    except QueryError as error:
                        outcome, obstacles[:] = "failed", [error]
                    counts[server.title][outcome + ", finished here" * bool(obstacles)] += 1
                    if obstacles or not outcome.startswith("same"):
                        print(f"{name} {server.title}: {outcome}; {obstacles}\n    {sql}")
                live.remove(remote.name)
            local.remove(source.name)
    for place, outcomes in counts.items():
        print(f"{place}: {dict(outcomes)} of {outcomes.total()}")


if __name__ == "__main__":
    main()
