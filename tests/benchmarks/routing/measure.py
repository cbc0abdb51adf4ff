"""How often the right route is chosen, and how quickly, in a workspace of tables and documents (docs/routing.md).

python tests/benchmarks/routing/measure.py --model smollm2-1.7b [--part tune|check]
"""

import argparse
import random
import statistics
import tempfile
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from tallyroom.engine import Answer, Workspace
from tallyroom.engine.routing.dispatch import Dispatch

HERE = Path(__file__).parent
TODAY = date(2026, 1, 15)


def write_tables(folder):
    rng = random.Random(0)

    def day():
        return date(2024, 1, 1) + timedelta(rng.randrange(740))

    def pick(options):
        return lambda: rng.choice(options.split())

    def number(low, high, unit=""):
        return lambda: f"{unit}{rng.randint(low, high)}"

    tables = {
        "orders": {
            "Date": day,
            "Store": pick("Harbour Airport Hillside Station"),
            "Product": pick("Helmet Battery Frame Tyre Saddle"),
            "Units": number(1, 12),
            "Revenue": number(20, 3000, "$"),
        },
        "claims": {
            "Date": day,
            "Employee": lambda: f"E{rng.randint(100, 140)}",
            "Department": pick("Marketing Finance Workshop Logistics"),
            "Category": pick("Hotel Meals Taxi Flight Mileage"),
            "Amount": number(8, 420, "$"),
        },
        "库存": {
            "入库日期": day,
            "商品": pick("车锁 车灯 水壶 锂电池 打气筒"),
            "仓库": pick("北区 南区 东区"),
            "数量": number(5, 200),
            "单价（元）": number(15, 1200),
        },
    }
    for name, columns in tables.items():
        rows = (",".join(str(make()) for make in columns.values()) for _ in range(400))
        (folder / f"{name}.csv").write_text("\n".join([",".join(columns), *rows]), encoding="utf-8")


def labelled(part):
    for line in (HERE / "questions.txt").read_text(encoding="utf-8").splitlines()[1:]:
        if line.startswith("["):
            route, number = line.strip("[]"), 0
        elif part in (None, half := "tune" if (number := number + 1) % 2 else "check"):
            yield line, route, half


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--part", choices=["tune", "check"])
    options = parser.parse_args()
    take = Dispatch._taking

    def stop_there(self, route, question):
        # Whether a message is a change is found out by trying, and that needs no model when it is none.
        # A question is declined, or left to general knowledge, by a route that finds nothing, so those routes are run.
        is_run = route == "change" or (wanted in ("declined", "chat") and route != "chat")
        return take(self, route, question) if is_run else Answer("chat", "", route=route)

    Dispatch._taking = stop_there

    with tempfile.TemporaryDirectory() as folder, Workspace(model=options.model) as workspace:
        write_tables(Path(folder))
        workspace.add(folder)
        workspace.add(HERE / "documents")
        workspace.prepare()
        right, asked, seconds = Counter(), Counter(), []
        for question, wanted, half in labelled(options.part):
            started = time.perf_counter()
            answer = workspace.ask(question, today=TODAY)
            seconds.append(time.perf_counter() - started)
            got = answer.kind if answer.kind in ("declined", "error") else answer.route or "chat"
            asked.update([wanted, half])
            right.update([wanted, half] * (got == wanted))
            if got != wanted and half == "tune":
                print(f"{wanted} taken as {got}: {question} {answer.details[-300:]}")
    print({route: f"{right[route]}/{count}" for route, count in asked.items()})
    print(f"median {1000 * statistics.median(seconds):.0f} ms")


if __name__ == "__main__":
    main()
