"""Time imports against DuckDB's and pandas' own readers, on generated files.

    python tests/benchmarks/import_speed.py [clean untidy xlsx sqlite] [--megabytes 1000] [--rows 200000]

Each measurement runs in a fresh process and includes its imports. DuckDB loads into a database file, as Tallyroom does.
"""

import argparse
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import psutil

OURS = """
from pathlib import Path
from tallyroom.engine.tables.sources import Sources
from tallyroom.models.job import Job
rows = sum(table.row_count for table in Sources(Path(out)).add(Path(path), Job()).tables)
"""
DUCKDB = """
import duckdb
with duckdb.connect(out + ".duckdb") as db:
    db.execute("SET enable_progress_bar = false")
    (rows,) = db.execute(f"CREATE TABLE t AS FROM read_csv('{path}', sample_size=-1)").fetchone()
"""
PANDAS = """
import pandas
rows = len(pandas.read_excel(path))
"""
HEADER = "order_id,order_date,region,customer,product,quantity,price,amount,discount,comment\n"
ROWS = """
SELECT i + 1 AS id, DATE '2020-01-01' + (hash(i, 1) % 1800)::INT AS day,
    ['North', 'South', 'East', 'West'][1 + (hash(i, 2) % 4)::INT] AS region,
    'Customer ' || hash(i, 3) % 50000 AS customer, 'Product ' || hash(i, 4) % 300 AS product,
    1 + (hash(i, 5) % 20)::INT AS quantity, ((hash(i, 6) % 100000) / 100)::DECIMAL(9, 2) AS price,
    price * quantity AS amount, ((hash(i, 7) % 30) / 100)::DECIMAL(3, 2) AS discount,
    ['', 'deliver to the back door', 'gift', 'call first, then ring'][1 + (hash(i, 8) % 4)::INT] AS comment
FROM range({count}) AS numbers(i)
"""
UNTIDY = """
SELECT id, strftime(day, '%m/%d/%Y'), region, customer, product,
    CASE WHEN id % 1000 = 0 THEN 'n/a' WHEN id % 100003 = 0 THEN 'see note' ELSE quantity::VARCHAR END,
    format('${{:,.2f}}', price), format(CASE WHEN id % 50 = 0 THEN '(${{:,.2f}})' ELSE '${{:,.2f}}' END, amount),
    (discount * 100)::INT || '%', comment
FROM ({rows})
"""


def write_csv(path, megabytes, untidy):
    import duckdb

    rows = ROWS.format(count=int(megabytes * 1e6 / (93 if untidy else 88)))
    body = path.with_suffix(".body")
    with duckdb.connect() as db:
        db.execute("SET enable_progress_bar = false")
        db.execute(f"COPY ({UNTIDY.format(rows=rows) if untidy else rows}) TO '{body}' (FORMAT csv, HEADER false)")
    with path.open("wb") as file, body.open("rb") as source:
        file.write((("Order export,,,,,,,,,\n,,,,,,,,,\n" if untidy else "") + HEADER).encode())
        while chunk := source.read(1 << 24):
            file.write(chunk)
        if untidy:
            file.write(b'Total,,,,,,,"$1,000.00",,\n,,,,,,,,,\nSource: generated,,,,,,,,,\n')
    body.unlink()


def write_xlsx(path, count):
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER.strip().split(","))
        for i in range(1, count + 1):
            day, quantity, price = date(2020, 1, 1) + timedelta(i * 7 % 1800), 1 + i % 20, i * 37 % 100000 / 100
            names = (("North", "South", "East", "West")[i % 4], f"Customer {i * 31 % 50000}", f"Product {i % 300}")
            sheet.write_row(i, 0, (i, day, *names, quantity, price, round(price * quantity, 2), i % 30 / 100, "gift"))


def write_sqlite(path, count):
    with closing(sqlite3.connect(path)) as db, db:
        for n in range(count):
            db.execute(f"CREATE TABLE part{n} (id INTEGER PRIMARY KEY, part{n // 2}_id, name, made, price)")
            rows = [(i, 1 + i % 7, f"name {i}", f"2024-01-{i:02}", i * 1.25) for i in range(1, 21)]
            db.executemany(f"INSERT INTO part{n} VALUES (?, ?, ?, ?, ?)", rows)


def measure(code, path):
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        setup = f"path, out = {str(path)!r}, {str(Path(folder) / 'out')!r}\n"
        script = setup + code + "import time; print(rows, time.process_time())"
        start, peak = time.perf_counter(), 0
        child = psutil.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True)
        while child.poll() is None:
            try:
                peak = max(peak, child.memory_info().rss)
            except psutil.Error:
                break
            time.sleep(0.02)
        rows, cpu = child.communicate()[0].split()
        wall = time.perf_counter() - start
    return {"rows": int(rows), "wall_s": round(wall, 2), "cpu_s": round(float(cpu), 2), "peak_mb": peak // 10**6}


def report(case, path, peer=None):
    result = {"case": case, "megabytes": path.stat().st_size // 10**6, "ours": measure(OURS, path)}
    if peer:
        result["peer"] = measure(peer, path)
        result["ratio"] = {key: round(result["ours"][key] / result["peer"][key], 2) for key in ("wall_s", "cpu_s")}
    print(json.dumps(result), flush=True)
    path.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=["clean", "untidy", "xlsx", "sqlite"])
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=200_000, help="of the workbook")
    parser.add_argument("--tables", type=int, default=900, help="of the SQLite file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for case in options.cases:
            if case == "xlsx":
                write_xlsx(folder / "orders.xlsx", options.rows)
                report(case, folder / "orders.xlsx", PANDAS)
            elif case == "sqlite":
                write_sqlite(folder / "parts.sqlite", options.tables)
                report(case, folder / "parts.sqlite")
            else:
                for megabytes, peer in ((options.megabytes / 10, None), (options.megabytes, DUCKDB)):
                    write_csv(folder / "orders.csv", megabytes, case == "untidy")
                    report(case, folder / "orders.csv", peer)


if __name__ == "__main__":
    main()
