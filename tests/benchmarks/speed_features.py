"""Sections of speed.py that need no model: how soon a command starts, and each feature through each face."""

import sys
from contextlib import closing
from statistics import median

from import_speed import DUCKDB, write_csv
from speed_meter import TALLYROOM, Meter, afresh, beside, command, say, seconds

from tallyroom.engine import Workspace

TOTALS = "SELECT region, sum(amount) FROM orders GROUP BY region"
POINTS = "SELECT price, amount FROM orders"
SOME_ROWS = "FROM orders LIMIT 12000"
REPORT = "Write a report on orders in 2023"
_QUERY = "import duckdb, sys; print(duckdb.sql(sys.argv[1]).fetchall())"
_STORED = "import duckdb; db = duckdb.connect(out + '.duckdb'); db.execute('CREATE OR REPLACE VIEW orders AS FROM t'); "
_PEERS = {
    "import": ("DuckDB's reader", DUCKDB),
    "query": ("DuckDB", f"{_STORED}db.sql({TOTALS!r}).fetchall()"),
    "workbook": ("pandas", f"{_STORED}db.sql({SOME_ROWS!r}).df().to_excel(out + '.xlsx', engine='xlsxwriter')"),
}


def write_documents(folder, count):
    (handbook := folder / "handbook").mkdir()
    for n in range(1, count + 1):
        rules = (
            f"## Bay {bay}\n\nBay {bay} of depot {n} takes vans up to {2 + (n + bay) % 6} tonnes. It is swept every "
            f"{1 + n * bay % 9} days, and its door must be shut by {16 + bay % 5}:00."
            for bay in range(1, 13)
        )
        keeper = ("night porter", "yard manager", "senior driver", "fire warden")[n % 4]
        text = "\n\n".join([f"# Depot {n}", f"The key to depot {n} is held by the {keeper}.", *rules])
        (handbook / f"depot-{n}.md").write_text(text, encoding="utf-8")
    return handbook


def start(folder, options):
    write_csv(path := folder / "orders.csv", 0.2, untidy=False)
    plain = TOTALS.replace("orders", f"'{path}'")
    for name, arguments, peer, theirs, limit in (
        ("tallyroom --help", ["--help"], "an empty Python", ["-c", ""], 0.3),
        ("tallyroom sql on 200 KB", ["sql", "--data", path, TOTALS], "DuckDB in Python", ["-c", _QUERY, plain], 1),
    ):
        runs = [(seconds(command, *TALLYROOM, *arguments), seconds(command, sys.executable, *theirs)) for _ in range(4)]
        ours, other = map(median, zip(*runs[1:], strict=True))
        say(name, beside(ours, other, peer), f"under {limit} s", ours < limit)


def features(folder, options):
    """A command pays for starting, and so does a peer. The API and the window pay for a feature's first use."""
    sizes = {"small": (0.2, 5), "large": (options.megabytes, 200)}
    for size, (megabytes, documents) in sizes.items():
        (folder / size).mkdir()
        write_csv(folder / size / "orders.csv", megabytes, untidy=False)
        write_documents(folder / size, documents)
        say(size, f"{megabytes:g} MB of CSV, {documents} documents")
    results = {}
    for face in (_peer, _command_line, _api, _window):
        for size in sizes:
            for feature, meter in afresh(_measured, face, folder / size).items():
                results.setdefault((feature, size), {})[face] = meter
    print("| Feature | API | Window | Command line | Command line beside a peer |\n|---|---|---|---|---|")
    for (feature, size), meters in sorted(results.items()):
        peer = meters.get(_peer)
        ratio = f"{meters[_command_line].seconds / peer.seconds:.1f} times {_PEERS[feature][0]}" if peer else ""
        cells = " | ".join(str(meters.get(face, "")) for face in (_api, _window, _command_line))
        print(f"| {feature}, {size} | {cells} | {ratio} |")


def _measured(face, place):
    meters = {}
    with closing(face(place)) as steps:
        for feature, work in steps:
            with Meter(own=face in (_api, _window)) as meters[feature]:
                work()
    return meters


def _peer(place):
    setup = f"path, out = {str(place / 'orders.csv')!r}, {str(place / 'peer')!r}\n"
    for feature, (_, code) in _PEERS.items():
        yield feature, lambda code=code: command(sys.executable, "-c", setup + code)


def _command_line(place):
    for feature, arguments in {
        "import": ["tables", "--data", place / "orders.csv"],
        "query": ["sql", TOTALS],
        "chart": ["sql", POINTS, "--out", place / "command.png"],
        "workbook": ["sql", SOME_ROWS, "--out", place / "command.xlsx"],
        "report as PDF": ["report", REPORT, "--out", place / "command.pdf"],
        "documents": ["tables", "--data", place / "handbook"],
    }.items():
        yield feature, lambda given=arguments: command(*TALLYROOM, *given, "--workspace", place / "command")


def _api(place):
    from tallyroom.desktop.export.files import export

    with Workspace(place / "api") as workspace:
        yield "import", lambda: workspace.add(place / "orders.csv")
        yield "query", lambda: _good(workspace.sql(TOTALS))
        yield "chart", lambda: export(workspace, [workspace.sql(POINTS)], place / "api.png")
        yield "workbook", lambda: export(workspace, [workspace.sql(SOME_ROWS)], place / "api.xlsx")
        yield "report as PDF", lambda: export(workspace, [_good(workspace.ask(REPORT))], place / "api.pdf")
        yield "documents", lambda: workspace.add(place / "handbook")


def _window(place):
    from speed_questions import Replayed
    from window_speed import Driver

    from tallyroom.desktop.export.actions import _save
    from tallyroom.engine.answer import Choice

    driver = Driver(place, Replayed())
    window, page = driver.window, driver.window.page

    def answered(start, saved_as=None):
        driver.time("", start)
        answer = _good(page.cards[-1].answer)
        if saved_as:
            driver.time("", lambda: _save(window.session, "", [answer], place / saved_as))
            assert (place / saved_as).exists()

    def read_documents():
        # Until they can be searched by their words. Their vectors follow in the background.
        driver.time("", lambda: window.importer.add([place / "handbook"]), lambda: not window.importer.busy)

    with closing(window):
        driver.time("", lambda: None)
        yield "import", lambda: driver.time("", lambda: window.importer.add([place / "orders.csv"]))
        yield "query", lambda: answered(lambda: page.take_suggestion(Choice("Totals", TOTALS)))
        yield "chart", lambda: answered(lambda: page.take_suggestion(Choice("Points", POINTS)))
        yield "workbook", lambda: answered(lambda: page.take_suggestion(Choice("Rows", SOME_ROWS)), "window.xlsx")
        yield "report as PDF", lambda: answered(lambda: page.ask(REPORT), "window.pdf")
        yield "documents", read_documents


def _good(answer):
    assert answer.kind != "error", answer
    return answer
