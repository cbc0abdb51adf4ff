"""A table answer's time when warm, after a prompt of another kind, and first after a restart (docs/models.md)."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from tallyroom import assets
from tallyroom.engine import Workspace
from tallyroom.models.choose import open_model
from tallyroom.models.interface import Message
from tallyroom.models.job import Job

QUESTIONS = (
    "How many bookings are there for each room?",
    "Which room has the most bookings?",
    "How many rooms are there?",
    "How many bookings were there in each month?",
)
OTHER_KIND = [Message("system", "Reply with yes or no, and nothing else. " * 20), Message("user", "Is water wet?")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--cpu", action="store_true", help="give processor time, for a busy computer")
    options = parser.parse_args()
    questions, model, times = QUESTIONS[: options.limit], open_model(options.model), {}

    def processes():
        return [psutil.Process(), *psutil.Process().children(recursive=True)]

    def clock():
        return sum(sum(each.cpu_times()[:2]) for each in processes()) if options.cpu else time.perf_counter()

    def ask(workspace, question, case):
        workspace._model.decisions.clear()  # or a question that comes again would skip the model
        started = clock()
        workspace.ask(question, route="table")
        times.setdefault(case, []).append(clock() - started)

    with tempfile.TemporaryDirectory() as folder:
        with Workspace(Path(folder), model=model) as workspace:
            for file in sorted((Path(assets.__file__).parent / "sample").glob("*.csv")):
                workspace.add(file)
            workspace.prepare(Job())
            for question in questions:
                ask(workspace, "List the rooms", "between")
                ask(workspace, question, "warm")
            for question in questions:
                ask(workspace, "List the rooms", "between")
                model.weigh(OTHER_KIND, ["yes", "no"], Job())
                ask(workspace, question, "after another kind")
            ask(workspace, "List the rooms", "between")
            memory = sum(each.memory_info().rss for each in processes())
        for question in questions:
            model.close()
            with Workspace(Path(folder), model=model) as workspace:
                workspace.prepare(Job())
                ask(workspace, question, "first after a restart")
        model.close()
    print(f"With nothing saved: {times.pop('between')[0]:.2f} s")
    for case, seconds in times.items():
        ratio = statistics.median(one / warm for one, warm in zip(seconds, times["warm"], strict=True))
        print(f"{case}: {statistics.median(seconds):.2f} s, {ratio:.2f} times warm")
    print(f"Resident in all processes: {memory / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
