"""Times the window: its first paint, its stalls while it works, a long conversation and a long table.

    python tests/benchmarks/window_speed.py [--model NAME] [--documents FOLDER] [--rows N] [--only PART …]

It needs a screen; `xvfb-run` will do. Without --model, only suggested questions are answered.
"""

import argparse
import gc
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

PARTS = ("paint", "stalls", "conversation", "grid")
WATCH = """
import os, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget
application = QApplication([])
def say(word):
    print(word, flush=True)
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            self.painted()
        return False
def when_painted(widget, then):
    watch = Watch(widget)
    watch.painted = then
    widget.installEventFilter(watch)
"""
EMPTY = """
window = QMainWindow()
window.resize(1280, 800)
when_painted(window, lambda: QTimer.singleShot(0, lambda: (say("painted"), application.exit())))
window.show()
application.exec()
"""
OURS = """
from tallyroom.desktop.cli.main import main
from tallyroom.desktop.shell.frame import Frame
begin = Frame._begin
def begun(frame):
    if frame.content is None:
        say("painted")
        begin(frame)
        when_painted(frame.content.sidebar, lambda: QTimer.singleShot(0, lambda: (say("ready"), application.exit())))
Frame._begin = begun
main(["--workspace", sys.argv[1]])
"""


def milestones(script, folder):
    """Seconds from the start of the process to each line that it prints."""
    start = time.perf_counter()
    environment = {**os.environ, "TALLYROOM_HOME": str(folder / "home")}
    command = [sys.executable, "-P", "-c", WATCH + script, str(folder / "painted")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
        return {line.strip(): time.perf_counter() - start for line in child.stdout}


def first_paint(folder):
    runs = [(milestones(EMPTY, folder), milestones(OURS, folder)) for _ in range(6)][1:]
    empty = statistics.median(each["painted"] for each, _ in runs)
    for name, moment in (("First paint", "painted"), ("Ready for a question", "ready")):
        ours = statistics.median(each[moment] for _, each in runs)
        print(f"{name}: {ours:.2f} s, {ours / empty:.1f} times an empty window's {empty:.2f} s (median of 5)")


class Driver:
    def __init__(self, folder, model):
        from PySide6.QtWidgets import QApplication

        from tallyroom.desktop.window import Window
        from tallyroom.engine.workspace import Workspace

        self.application = QApplication.instance() or QApplication([])
        self.window = Window(Workspace(folder / "workspace", model=model))
        self.workspace = self.window.session.workspace
        self.window.show()

    def time(self, name, start, finished=None):
        """Run the event loop until the work ends. A stall is the gap between two ticks of a 5 ms timer."""
        from PySide6.QtCore import QEventLoop, QTimer

        loop, ticks = QEventLoop(), [(time.perf_counter(), time.thread_time())]

        def tick():
            ticks.append((time.perf_counter(), time.thread_time()))
            if len(ticks) > 4 and (finished() if finished else not self.window.session.bridge.busy):
                loop.quit()

        timer = QTimer(interval=5)
        timer.timeout.connect(tick)
        start()
        timer.start()
        loop.exec()
        timer.stop()
        wall, own = (max(b[at] - a[at] for a, b in pairwise(ticks)) for at in (0, 1))
        if name:
            took = ticks[-1][0] - ticks[0][0]
            print(f"{name}: {took:.2f} s; longest stall {wall * 1000:.0f} ms (its own work: {own * 1000:.0f} ms)")


def write_table(path, rows):
    sql = f"""COPY (SELECT i AS "Ticket no", DATE '2024-01-01' + (hash(i) % 1000)::INT AS Day,
        ['North', 'South', 'East', 'West'][1 + (hash(i + 1) % 4)::INT] AS Gate,
        'Visitor ' || hash(i + 2) % 50000 AS Name,
        (hash(i + 3) % 1000000 / 100)::DECIMAL(9, 2) AS Takings FROM range({rows}) t(i)) TO '{path}'"""
    subprocess.run(
        [sys.executable, "-c", "import duckdb, sys; duckdb.sql(sys.argv[1])", sql], check=True, capture_output=True
    )
    return path


def stalls(driver, folder, options):
    window, tickets = driver.window, write_table(folder / "tickets.csv", 300_000)
    driver.time("Importing 300,000 rows of CSV", lambda: window.importer.add([tickets]))
    for choice in driver.workspace.suggestions("tickets")[:2]:
        driver.time(f"Answering “{choice.label}”", lambda choice=choice: window.page.take_suggestion(choice))
    questions = ["Write a report on takings", "Which gate had the highest takings in 2025?"] if options.model else []
    for question in questions:
        driver.time(f"Answering “{question}”", lambda question=question: window.page.ask(question))
    if options.documents:
        driver.time("Reading and indexing the documents", lambda: window.importer.add([options.documents]))


def long_conversation(driver):
    from tallyroom.desktop.sample import FILES

    workspace, page = driver.workspace, driver.window.page
    workspace.add(FILES[0])
    conversation = workspace.new_conversation("Long").id
    queries = [
        "SELECT Room, sum(Fee) FROM bookings GROUP BY 1",
        "SELECT * FROM bookings",
        "SELECT avg(Fee) FROM bookings",
    ]
    answers = [workspace.sql(sql) for sql in queries]
    for number in range(500):
        workspace._records.save_answer(conversation, answers[number % 3], set())
    gc.collect()
    driver.time("Opening a conversation of 500 answers, a third of them with 913 rows", lambda: page.open(conversation))


def long_table(driver, folder, rows):
    from tallyroom.desktop.data.big_grid import BigGrid

    window, visits = driver.window, write_table(folder / "visits.parquet", rows)
    driver.time(f"Importing {rows:,} rows of Parquet", lambda: window.importer.add([visits]))
    driver.time("Opening them, with histograms", lambda: window.show_source(visits.name))
    grid = window.findChildren(BigGrid)[-1]
    bar = grid.verticalScrollBar()

    def jump(name, place):
        driver.time(name, lambda: bar.setValue(place), lambda: grid.rows.has(place) and not window.session.bridge.busy)

    jump("Jumping to the middle", rows // 2 + 900)
    steps = iter(range(200))
    driver.time("Scrolling 200 steps", lambda: None, lambda: bar.setValue(bar.value() + 15) or next(steps) == 199)
    driver.time("Selecting all", grid.selectAll)
    driver.time("Sorting", lambda: grid.sort_asked.emit(4, True))
    jump("Jumping to the middle, sorted", rows // 2 + 900)
    jump("Jumping to the end, sorted", bar.maximum())
    search = grid.parentWidget().search
    driver.time("Searching", lambda: (search.setText("visitor 4999"), search.returnPressed.emit()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--documents", type=Path)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, socket.socket() as closed:
        if not (options.model or "").startswith("ollama:"):
            # A port of our own that refuses connections, so that the window finds no Ollama and loads no model of its.
            closed.bind(("127.0.0.1", 0))
            os.environ["OLLAMA_HOST"] = f"127.0.0.1:{closed.getsockname()[1]}"
        folder = Path(name)
        if "paint" in options.only:
            first_paint(folder)
        driver = Driver(folder, options.model)
        driver.time("Warming up after the first paint", lambda: None)
        if "stalls" in options.only:
            stalls(driver, folder, options)
        if "conversation" in options.only:
            long_conversation(driver)
        if "grid" in options.only:
            long_table(driver, folder, options.rows)
        driver.window.close()


if __name__ == "__main__":
    main()
