from datetime import date

import numpy as np
import pandas as pd
import pytest

from tallyroom.engine import Workspace
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tools.data import Data
from tallyroom.models.job import Job


@pytest.fixture(scope="package")
def clinic():
    """12,000 visits, more than the runner's cap, of which every hundredth has no wait."""
    random, count = np.random.default_rng(7), 12_000
    ward, age = random.choice(["Ash", "Birch", "Cedar"], count, p=[0.5, 0.3, 0.2]), random.integers(18, 90, count)
    wait = (20 + 0.1 * age + 2 * (ward == "Birch") + random.normal(0, 5, count)).round(1)
    frame = pd.DataFrame(
        {
            "Ward": ward,
            "Age": age,
            "Wait": wait,
            "Bill": (50 + 3 * age + 1.5 * wait + 40 * (ward == "Cedar") + random.normal(0, 30, count)).round(2),
            "Returned": np.where(random.random(count) < 1 / (1 + np.exp(3 - 0.04 * age)), "Back", "Gone"),
        }
    )
    frame.loc[::100, "Wait"] = None
    return frame


@pytest.fixture(scope="package")
def query(clinic, tmp_path_factory):
    """Gives the Data of a query, on the table `visits` or on values of its own."""
    path = tmp_path_factory.mktemp("clinic") / "visits.csv"
    clinic.to_csv(path, index=False)
    with Workspace(tmp_path_factory.mktemp("workspace")) as workspace:
        workspace.add(path)
        catalog = workspace.sources.catalog()
        with Runner(catalog) as runner:

            def data(sql, language="en"):
                found = Data.of_query(sql, catalog, runner, Job(), language)
                return Data(found.sql, found.columns, runner, found.job, language, date(2030, 1, 1))

            yield data


@pytest.fixture
def visits(query):
    return query("SELECT * FROM visits")


@pytest.fixture
def table(query):
    """Gives the Data of columns written out as lists."""

    def spelled(value):
        if isinstance(value, date):
            return f"DATE '{value}'"
        return "NULL" if value is None else f"{value:.17e}" if isinstance(value, float) else repr(value)

    def data(language="en", **columns):
        rows = ", ".join(f"({', '.join(map(spelled, row))})" for row in zip(*columns.values(), strict=True))
        return query(f"SELECT * FROM (VALUES {rows}) AS given({', '.join(columns)})", language)

    return data
