"""What the guard, the query process and the wording cost, beside bare DuckDB in the same run.

python tests/benchmarks/query_speed.py
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

import duckdb

from tallyroom.desktop.cli.output import rows_json
from tallyroom.engine.present import present
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.catalog import Catalog, Column, Table
from tallyroom.models.job import Job

COLUMNS = (Column("id", "BIGINT"), Column("day", "DATE"), Column("shop", "VARCHAR"), Column("amount", "DECIMAL(18,2)"))
MAKE = """
    CREATE TABLE sales AS SELECT range AS id, DATE '2020-01-01' + (range % 2000)::INT AS day,
        'Shop ' || range % 12 AS shop, (range % 99991 / 100)::DECIMAL(18,2) AS amount FROM range({})
"""
QUERY = "SELECT shop, sum(amount) FROM sales WHERE day >= '2021-01-01' AND day < '2022-01-01' GROUP BY shop"
STREAMED = "FROM sales LIMIT 200000"


def milliseconds(work, times):
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    return 1000 * statistics.median(seconds)


def measure(path, rows):
    with duckdb.connect(str(path)) as connection:
        connection.execute(MAKE.format(rows))
    catalog = Catalog((Table("sales", COLUMNS, rows, database=path, stored_as="sales"),))
    with duckdb.connect(str(path), read_only=True) as bare, Runner(catalog) as runner:
        result = runner.run(QUERY, Job())
        plain = milliseconds(lambda: bare.execute(QUERY).fetchall(), 31)
        guarded = milliseconds(lambda: runner.run(QUERY, Job()), 31)
        worded = milliseconds(lambda: present("Amount by shop", QUERY, result, catalog, runner, Job()), 31)
        print(f"{rows:,} rows: DuckDB {plain:.1f} ms; guarded {guarded:.1f} ms ({guarded / plain:.1f}x); ", end="")
        print(f"wording {worded:.1f} ms ({worded / plain:.1f}x)")
        if rows > 200_000:
            plain = milliseconds(lambda: json.dumps(bare.execute(STREAMED).fetchall(), default=str), 3)
            ours = milliseconds(lambda: [rows_json(batch.rows) for batch in runner.stream(STREAMED, Job())], 3)
            print(f"200,000 rows as JSON: DuckDB and json {plain:.0f} ms; streamed {ours:.0f} ms ({ours / plain:.1f}x)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for size in (1_000, 5_000_000):
            measure(Path(folder) / f"{size}.duckdb", size)
