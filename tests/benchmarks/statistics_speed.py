"""Each statistic on a large table, beside loading the columns into pandas and using pandas, scipy or statsmodels.

python tests/benchmarks/statistics_speed.py [--rows 10000000]
"""

import argparse
import tempfile
import time
from pathlib import Path

import duckdb
import psutil
import statsmodels.api as sm
from scipy import stats

from tallyroom.engine import Workspace
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tools import statistics
from tallyroom.engine.tools.data import Data
from tallyroom.models.job import Job

ROWS = """SELECT DATE '2021-01-01' + (range * 1461 // {rows})::INT AS day, 'shop ' || hash(range) % 12 AS shop,
    (1 + hash(range, 1) % 9)::INT AS quantity, (hash(range, 2) % 5000 / 100)::DECIMAL(9, 2) AS cost,
    (cost * 1.3 + quantity + hash(range, 3) % 2000 / 100)::DECIMAL(9, 2) AS takings,
    hash(range, 4) % 100 < 10 + cost AS returned FROM range({rows})"""


def by_month(frame):
    return frame.groupby(frame.day.dt.to_period("M")).takings.sum()


def by_shop(frame):
    return [rows for _, rows in frame.groupby("shop").takings]


def beyond_the_quartiles(frame):
    low, high = frame.takings.quantile([0.25, 0.75])
    return frame[~frame.takings.between(2.5 * low - 1.5 * high, 2.5 * high - 1.5 * low)]


def fitted(model, outcome):
    return lambda frame: model(frame[outcome], sm.add_constant(frame[["cost", "quantity"]]))


CASES = [
    (statistics.summary, ["takings"], "takings", lambda frame: frame.takings.describe()),
    (statistics.outliers, ["takings"], "*", beyond_the_quartiles),
    (statistics.share, ["shop", "takings"], "shop, takings", lambda frame: frame.groupby("shop").takings.sum()),
    (statistics.growth, ["day", "takings"], "day, takings", lambda frame: by_month(frame).pct_change()),
    (
        statistics.forecast,
        ["day", "takings"],
        "day, takings",
        lambda frame: sm.tsa.ETSModel(by_month(frame)).fit(disp=0),
    ),
    (
        statistics.correlation,
        ["cost", "takings"],
        "cost, takings",
        lambda frame: stats.pearsonr(frame.cost, frame.takings),
    ),
    (statistics.compare_groups, ["takings", "shop"], "shop, takings", lambda frame: stats.f_oneway(*by_shop(frame))),
    (
        statistics.compare_groups,
        ["takings", "shop", "mann-whitney"],
        "shop, takings",
        lambda frame: stats.kruskal(*by_shop(frame)),
    ),
    (
        statistics.regression,
        ["takings", ["cost", "quantity"]],
        "takings, cost, quantity",
        fitted(lambda y, x: sm.OLS(y, x).fit().bse, "takings"),
    ),
    (
        statistics.logistic_regression,
        ["returned", ["cost", "quantity"]],
        "returned, cost, quantity",
        fitted(lambda y, x: sm.Logit(y, x).fit(disp=0).bse, "returned"),
    ),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    options = parser.parse_args()

    def clock():
        family = [psutil.Process(), *psutil.Process().children()]
        return sum(sum(each.cpu_times()[:2]) for each in family) if options.cpu else time.perf_counter()

    with tempfile.TemporaryDirectory() as folder, Workspace() as workspace:
        path = Path(folder) / "sales.parquet"
        duckdb.sql(ROWS.format(rows=options.rows)).write_parquet(str(path))
        workspace.add(path)
        catalog = workspace.sources.catalog()
        with Runner(catalog) as runner:
            data = Data.of_table(catalog.tables[0], runner, Job())
            for function, arguments, columns, peer in CASES:
                start = clock()
                function(data, *arguments)
                middle = clock()
                peer(duckdb.read_parquet(str(path)).select(columns).df())
                ours, theirs = middle - start, clock() - middle
                name = f"{function.__name__} {arguments}"
                print(f"{name:<56} {ours:5.2f} s  peer {theirs:5.2f} s  {ours / theirs:.2f}x")
        start = clock()
        report = workspace.ask("Write a report on sales in 2024")
        print(f"A report of {len(report.parts)} parts: {clock() - start:.2f} s")


if __name__ == "__main__":
    main()
