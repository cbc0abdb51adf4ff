"""Sections of speed.py that leave the model's time out: its replies are written here, as unsure as a small model's."""

from contextlib import contextmanager
from dataclasses import replace
from statistics import median, quantiles

import duckdb
from import_speed import ROWS, write_csv
from speed_meter import Meter, beside, now, say, seconds, shown

from tallyroom.engine import Workspace
from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.catalog import Catalog
from tallyroom.engine.tables.quoting import quoted
from tallyroom.models.interface import Reply
from tallyroom.models.job import Job

SHAPES = (
    ("What is the total amount in {region} in {year}?", "sum(amount)", "region = '{region}' AND {during}", ""),
    ("How many orders have an amount over {least}?", "count(*)", "amount > {least}", ""),
    (
        "Average quantity by region for amounts over {least}",
        "region, avg(quantity)",
        "amount > {least}",
        "GROUP BY region",
    ),
    (
        "Which region had the highest total amount in {year}?",
        "region",
        "{during}",
        "GROUP BY region ORDER BY sum(amount) DESC LIMIT 1",
    ),
    (
        "Total amount by month in {region} for amounts over {least}",
        "date_trunc('month', order_date), sum(amount)",
        "region = '{region}' AND amount > {least}",
        "GROUP BY 1 ORDER BY 1",
    ),
    (
        "On what date was the highest amount in {region}?",
        "order_date",
        "region = '{region}'",
        "ORDER BY amount DESC LIMIT 1",
    ),
)


def questions(count):
    """Each with two replies, of which the second has lost its condition."""
    for number in range(count):
        turn, shape = divmod(number, len(SHAPES))
        question, outputs, condition, ending = SHAPES[shape]
        year, region = 2020 + turn % 5, ("North", "South", "East", "West")[turn % 4]
        during = f"order_date >= '{year}-01-01' AND order_date < '{year + 1}-01-01'"
        parts = {"year": year, "region": region, "least": 100 + turn, "during": during}
        first = f"SELECT {outputs} FROM orders WHERE {condition.format(**parts)} {ending}"
        yield question.format(**parts), [Reply(first, -2.0), Reply(f"SELECT {outputs} FROM orders {ending}", -4.0)]


class Replayed:
    """Gives `queued` as its replies while that is set. All else goes to the real model, if there is one."""

    name, context_tokens = "replayed", 8192

    def __init__(self, real=None):
        self._real, self.queued, self.asked = real, None, []

    def __getattr__(self, name):
        return getattr(self._real, name) if self._real else lambda *given: None

    def replies(self, messages, search, job):
        self.asked.append(messages)
        if not self.queued:
            return self._real.replies(messages, search, job)
        search.on_first(self.queued[0])
        return self.queued


def orders(folder, megabytes=0.2):
    write_csv(path := folder / "orders.csv", megabytes, untidy=False)
    return path


@contextmanager
def bare_duckdb(table):
    """Gives a function that times a query on the table's own file."""
    with duckdb.connect() as connection:
        connection.execute(f"SET enable_progress_bar = false; ATTACH '{table.database}' AS stored (READ_ONLY)")
        connection.execute(f"CREATE VIEW orders AS FROM stored.{quoted(table.stored_as)}")
        yield lambda sql: seconds(lambda: connection.execute(sql).fetchall())


def engine(folder, options):
    model, ran, run = Replayed(), [], Runner.run

    def noted(runner, sql, *given, **named):
        result = run(runner, sql, *given, **named)
        ran.append(sql)
        return result

    Runner.run = noted
    with Workspace(folder / "workspace", model=model) as workspace:
        workspace.add(orders(folder))
        workspace.prepare()
        with bare_duckdb(workspace.tables()[0]) as alone:

            def ask(question, replies):
                """The answer, and its time less that of every query in bare DuckDB, and less that of its own query."""
                conversation, model.queued = workspace.new_conversation(), replies
                ran.clear()
                started = now()
                answer = workspace.ask(question, conversation)
                taken = now() - started
                assert answer.kind == "table", answer
                return answer, taken - sum(map(alone, ran)), taken - alone(answer.sql)

            first, *cases = questions(4 * len(SHAPES))
            ask(*first)
            new = [ask(*case) for case in cases]
            report("The engine, apart from the model and DuckDB", [each[1] for each in new])
            calls = len(model.asked)
            report("A repeated question, apart from its query", [ask(*case)[2] for case in cases])
            for answer, *_ in new:
                workspace.approve(answer)
            workspace.prepare()
            report("An approved question, apart from its query", [ask(*case)[2] for case in cases])
            assert len(model.asked) == calls


def report(what, times):
    figure = (
        f"median {shown(median(times))}, nine in ten within {shown(quantiles(times, n=10)[-1])} ({len(times)} asked)"
    )
    say(what, figure, "under 100 ms", median(times) < 0.1)


def large(folder, options):
    """The table is made in DuckDB and given the profile of its first rows, because its import is not what is timed."""
    from tallyroom.engine.sql.pipeline import TableAsker

    block = ROWS.format(count=100_000)
    duckdb.sql(f"SELECT day AS order_date, region, quantity, amount FROM ({block})").write_parquet(
        str(start := folder / "orders.parquet")
    )
    with duckdb.connect(str(path := folder / "orders.duckdb")) as connection:
        (rows,) = connection.execute(
            f"""SET enable_progress_bar = false; SET preserve_insertion_order = false;
            CREATE TABLE block AS FROM '{start}';
            CREATE TABLE orders AS SELECT block.* REPLACE ((amount + n::INT * 0.01)::DECIMAL(9, 2) AS amount)
            FROM range({options.rows // 100_000}) AS copies(n), block"""
        ).fetchone()
    with Workspace() as workspace:
        table = replace(workspace.add(start).tables[0], row_count=rows, database=path, stored_as="orders")
    catalog, model, ratios = Catalog((table,)), Replayed(), []
    with Runner(catalog) as runner, bare_duckdb(table) as alone:
        asker = TableAsker(catalog, runner, Knowledge())
        say(f"Indexing the values of {rows:,} rows, once", shown(seconds(asker.prepare, Job())))
        cases = list(questions(len(SHAPES) + 1))
        for number, (question, model.queued) in enumerate([cases[-1], *cases[:-1]]):
            alone(model.queued[0].text)
            runner.run(model.queued[0].text, Job())  # so that both have the columns in memory
            with Meter() as meter:
                answer = asker.answer(question, model, Job())
            assert answer.kind == "table", answer
            if number:
                # Where the answer shows a query that keeps ties, the plain one is quicker, and so the harder peer.
                query = alone(model.queued[0].text if "QUALIFY" in answer.sql else answer.sql)
                ratios.append(meter.seconds / query)
                say(question, f"{beside(meter.seconds, query, 'its query')}; {meter.peak / 1e6:,.0f} MB")
    figure = f"median {median(ratios):.2f} runs of its query, at most {max(ratios):.2f}"
    say(f"A question on {rows:,} rows, apart from the model", figure, "at most 1.5", median(ratios) <= 1.5)
