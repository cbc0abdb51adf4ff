import random
from datetime import date, timedelta

import pytest

from tallyroom.engine.tools import statistics
from tallyroom.engine.tools.data import BadArgument, Unsuitable

CALLS = [
    (statistics.summary, "y", "kind"),
    (statistics.outliers, "y"),
    (statistics.share, "kind", "y"),
    (statistics.correlation, "x", "y"),
    (statistics.regression, "y", ["x", "kind"]),
    (statistics.logistic_regression, "kind", ["x"]),
    (statistics.compare_groups, "y", "kind"),
    (statistics.compare_groups, "y", "kind", "mann-whitney"),
    (statistics.growth, "day", "y"),
    (statistics.moving_average, "day", "y"),
    (statistics.trend, "day", "y"),
    (statistics.forecast, "day", "y"),
    (statistics.explain_change, "day", "y"),
]


@pytest.mark.parametrize("seed", range(8))
def test_odd_data_gets_a_finding_or_a_reason(table, seed):
    chance = random.Random(seed)
    count, step = chance.choice([2, 5, 9, 14, 40]), chance.choice([0, 1, 7, 31, 366])

    def numbers():
        values = chance.choice([[0], [0, 0, 0, 1], [-3, 0, 3], [1e-9, 2e-9, 5e-9], [1e15, 2.5, -7.0], range(100)])
        return [values[0], *(None if chance.random() < 0.15 else chance.choice(values) for _ in range(count - 1))]

    data = table(
        language=chance.choice(["en", "zh"]),
        day=[date(1980, 1, 15) + timedelta(step * n) for n in range(count)],
        kind=["a", *chance.choices(chance.choice([["a", "b"], ["a", "b", "c", None]]), k=count - 1)],
        x=numbers(),
        y=numbers(),
    )
    for function, *arguments in CALLS:
        try:
            found = function(data, *arguments)
        except (Unsuitable, BadArgument) as reason:
            assert str(reason)
            continue
        assert not {"nan", "inf", "None"} & set(found.text.replace("%", " ").split())
        assert all(len(row) == len(found.columns) for row in found.rows)
