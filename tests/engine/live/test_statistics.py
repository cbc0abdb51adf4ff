from datetime import date, timedelta

import pytest
from pytest import approx

from tallyroom.engine import Workspace
from tallyroom.engine.live.pushdown import LiveQuery
from tallyroom.engine.tools import statistics
from tallyroom.engine.tools.data import Data
from tallyroom.models.job import Job

CALLS = [
    (statistics.summary, "paid"),
    (statistics.outliers, "paid", "shop"),
    (statistics.compare_groups, "paid", "shop", "mann-whitney"),
    (statistics.share, "shop", "paid"),
    (statistics.correlation, "units", "paid"),
    (statistics.correlation, "units", "paid", "spearman"),
    (statistics.regression, "paid", ["units", "shop"]),
    (statistics.logistic_regression, "late", ["paid", "shop"]),
    (statistics.compare_groups, "paid", "shop"),
    (statistics.compare_groups, "late", "shop"),
    (statistics.growth, "day", "paid"),
    (statistics.explain_change, "day", "paid"),
]
# MySQL has no quantiles, which the first three use.
WITH_QUANTILES = 3


@pytest.fixture(scope="module")
def live_and_copied(server, tmp_path_factory):
    rows = (
        f"('{date(2024, 1, 1) + timedelta(n)}', 'shop {n % 3}', {n % 7}, "
        f"{n % 7 * 3 + n * n % 11}.25, {int(n * n % 5 < 1)})"
        for n in range(182)
    )
    database = server.database(
        "CREATE TABLE sales (day DATE, shop VARCHAR(9), units INTEGER, paid DECIMAL(9, 2), late INTEGER)",
        f"INSERT INTO sales VALUES {', '.join(rows)}",
    )
    with pytest.MonkeyPatch.context() as patch, Workspace() as live, Workspace() as copy:
        patch.setenv("TALLYROOM_HOME", str(tmp_path_factory.mktemp("home")))
        live.add(server.url(database))
        copy.databases.connect(server.url(database), Job(), copy=True)
        yield [Data.of_table(each._catalog().tables[0], each._runner, Job()) for each in (live, copy)]


@pytest.mark.parametrize("number", range(len(CALLS)), ids=[call[0].__name__ for call in CALLS])
def test_a_server_does_the_sums_itself_and_agrees_with_a_copy(server, live_and_copied, number, monkeypatch):
    brought, bring = [], LiveQuery.bring_rows
    monkeypatch.setattr(LiveQuery, "bring_rows", lambda q: brought.append(q._rejection or q._obstacle) or bring(q))
    function, *arguments = CALLS[number]

    live, copied = (function(data, *arguments) for data in live_and_copied)

    assert live.figures == approx(copied.figures, rel=1e-9)
    assert not brought or (server.scheme == "mysql" and number < WITH_QUANTILES), brought
