"""From a query's result to the first drawing of its chart, for a million points (docs/charts.md).

The clock starts when the capped result is in hand, and covers choosing the chart, reducing all the rows in DuckDB,
building the widget and painting it. Beside it, pyqtgraph alone paints the same points, already in numpy arrays.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

import duckdb
import psutil

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.results.chart import ChartView
from tallyroom.engine import Workspace
from tallyroom.engine.present import present
from tallyroom.engine.sql.runner import Runner
from tallyroom.models.job import Job

CASES = {
    "line": "SELECT moment, level FROM readings",
    "scatter": "SELECT flow, level FROM readings",
    "histogram": "SELECT level FROM readings",
    "box": "SELECT station, level FROM readings",
}


def plain_pyqtgraph(kind, columns):
    import pyqtgraph as pg

    started = time.perf_counter()
    plot = pg.PlotWidget()
    if kind == "line":
        plot.plot(columns["moment"].astype("int64"), columns["level"])
    else:
        plot.plot(columns["flow"], columns["level"], pen=None, symbol="o", symbolSize=4, symbolPen=None)
    plot.resize(760, 280)
    plot.grab()
    return f"{1000 * (time.perf_counter() - started):,.0f} ms"


def query_seconds():
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    _application = QApplication([])
    theme()
    readings = duckdb.sql(
        "SELECT TIMESTAMP '2024-01-01' + to_seconds(i * 30) AS moment, 'Station ' || i % 6 AS station, "
        "50 + 20 * sin(i / 40000) + hash(i) % 9000 / 1000 AS level, level * 2 + hash(-i) % 30000 / 1000 AS flow "
        f"FROM range({options.points}) AS t(i)"
    )
    with tempfile.TemporaryDirectory() as folder, Workspace() as workspace:
        readings.write_parquet(str(path := Path(folder) / "readings.parquet"))
        workspace.add(path)
        catalog = workspace.sources.catalog()
        with Runner(catalog) as runner:
            for kind, sql in CASES.items():
                times = []
                for _ in range(options.runs):
                    result = runner.run(sql, Job())
                    children = query_seconds()
                    started, own = time.perf_counter(), time.process_time()
                    answer = present("", sql, result, catalog, runner, Job())
                    reduced = time.process_time()
                    view = ChartView(answer, answer.chart)
                    view.resize(760, view.height())
                    view.grab()
                    times.append(1000 * (time.perf_counter() - started))
                    assert answer.chart.kind == kind
                spent = (query_seconds() - children, reduced - own, time.process_time() - reduced)
                cpu = "DuckDB {:.0f}, engine {:.0f}, drawing {:.0f}".format(*(1000 * seconds for seconds in spent))
                line = f"{kind}: first {times[0]:.0f} ms, median {statistics.median(times):.0f} ms (CPU: {cpu})"
                compares = kind in ("line", "scatter") and not options.no_peer
                print(line + (f"; pyqtgraph alone {plain_pyqtgraph(kind, readings.fetchnumpy())}" if compares else ""))


if __name__ == "__main__":
    main()
