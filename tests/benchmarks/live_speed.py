"""Times live tables on a private PostgreSQL whose data is kept in FOLDER, so that it is made only once.

python -m tests.benchmarks.live_speed FOLDER [sum] [tables] [copy]
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tallyroom.engine.workspace import Workspace
from tallyroom.models.job import Job
from tests.scripted import ScriptedModel
from tests.servers import PASSWORD, USER, MariaDb, Postgres

ROWS, TABLES, COPIED = 20_000_000, 1000, 2_000_000
SUM = "SELECT region, sum(amount) FROM sales GROUP BY region ORDER BY region"


def ensure(server, name, statements):
    if not (done := server.folder / f"{name}.done").exists():
        server.execute(f"DROP DATABASE IF EXISTS {name}")
        server.database(*statements, name=name)
        done.touch()


def sales(rows):
    return (
        f"""CREATE UNLOGGED TABLE sales AS SELECT n AS id, 'Region ' || n % 12 AS region,
            (n % 99991 * 0.01)::NUMERIC(12, 2) AS amount, DATE '2020-01-01' + n / 10000 AS day
            FROM (SELECT generate_series(1, {rows}) AS n) numbers""",
        "VACUUM (FREEZE, ANALYZE) sales",
    )


def many_tables(server):
    numbers = "generate_series(1, 200) AS s(seq)" if server.scheme == "postgresql" else "seq_1_to_200"
    for n in range(TABLES):
        parent = f", FOREIGN KEY (parent_id) REFERENCES ledger_{n - 1} (id)" * bool(n % 10)
        yield f"""CREATE TABLE ledger_{n} (id INT PRIMARY KEY, parent_id INT, name VARCHAR(40), status VARCHAR(12),
            amount DECIMAL(12, 2), units INT, day DATE, note TEXT{parent})"""
        yield f"""INSERT INTO ledger_{n} SELECT seq, seq, concat('Item {n} ', seq), concat('state ', seq % 5),
            seq * 1.25, seq % 7, DATE '2024-01-01', concat('note ', seq % 31) FROM {numbers}"""


@contextmanager
def measured(what):
    """Prints the time, and how far the memory of this process and its query process rose."""
    process, done = psutil.Process(), threading.Event()
    family = [process, *(child for child in process.children() if "python" in child.name())]
    sizes = []

    def watch():
        while True:
            sizes.append(sum(member.memory_info().rss for member in family) / 2**20)
            if done.wait(0.05):
                return

    (watcher := threading.Thread(target=watch)).start()
    started, cpu = time.perf_counter(), sum(sum(member.cpu_times()[:2]) for member in family)
    try:
        yield
    finally:
        done.set()
        watcher.join()
    cpu = sum(sum(member.cpu_times()[:2]) for member in family) - cpu
    print(f"{what}: {time.perf_counter() - started:.2f} s, {cpu:.2f} s of CPU, memory +{max(sizes) - sizes[0]:.0f} MB")


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def grouped_sum(server, rounds):
    ensure(server, "large", sales(ROWS))
    psql = [server.programs() / "psql", "-X", "-h", "127.0.0.1", "-p", str(server.port), "-U", USER, "large", "-c", SUM]
    with Workspace() as workspace:
        with measured(f"Connecting to {ROWS:,} rows"):
            workspace.add(server.url("large"))
        theirs, ours = [], []
        with measured("All rounds"):
            for _ in range(rounds):
                environment = {**os.environ, "PGPASSWORD": PASSWORD}
                theirs.append(
                    timed(lambda env=environment: subprocess.run(psql, env=env, check=True, capture_output=True))
                )
                ours.append(timed(lambda: workspace.sql(SUM).rows[11]))
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    print(f"Grouped sum, worded: {ours:.2f} s; psql: {theirs:.2f} s; ratio {ours / theirs:.2f}")


def thousand_tables(server):
    ensure(server, "many", many_tables(server))
    model = ScriptedModel()
    with Workspace(model=model) as workspace:
        with measured(f"{server.title}, {TABLES:,} tables, connected and indexed"):
            workspace.add(server.url("many"))
            workspace.prepare()
        model.will_reply("SELECT sum(amount) FROM ledger_512")
        with measured("A question, without the model's time"):
            print(workspace.ask("What is the total amount in ledger_512?").text)


def copy(server):
    ensure(server, "copied", sales(COPIED))
    with Workspace() as workspace:
        workspace.add(server.url("copied"))
        with measured(f"Copying {COPIED:,} rows"):
            workspace.databases.copy("copied", Job())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="one that the server's account may enter")
    parser.add_argument("parts", nargs="*", default=["sum", "tables", "copy"])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--mariadb", action="store_true", help="time the 1,000 tables on MariaDB instead")
    options = parser.parse_args()
    kind, folder = MariaDb if options.mariadb else Postgres, options.folder.resolve()
    with tempfile.TemporaryDirectory() as home, kind(folder / kind.title.lower()) as server:
        os.environ["TALLYROOM_HOME"] = home
        if "tables" in options.parts:
            thousand_tables(server)
        if "sum" in options.parts and not options.mariadb:
            grouped_sum(server, options.rounds)
        if "copy" in options.parts and not options.mariadb:
            copy(server)


if __name__ == "__main__":
    main()
