"""How many of NIST's certified digits the statistics get, on files read by the product's own import.

    python tests/benchmarks/nist.py FOLDER

FOLDER holds certified.jsonl and the CSV files that it names.
"""

import argparse
import json
import math
from decimal import Decimal
from pathlib import Path

from tallyroom.engine import Workspace
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tools import statistics
from tallyroom.engine.tools.data import Data
from tallyroom.models.job import Job


def digits(found, certified):
    """The log relative error, or the log absolute error where the certified value is 0. At most 15."""
    found, certified = Decimal(found), Decimal(certified)
    if certified.is_infinite():
        return 15.0 if found == certified else 0.0
    error = abs(found - certified) / (abs(certified) or 1)
    return min(15.0, -math.log10(error)) if error else 15.0


def computed(case, data):
    if case["kind"] == "univariate":
        lagged = statistics.correlation(data, "y", lag=1)
        return statistics.summary(data, "y").figures | {"autocorr_lag1": lagged.figures["r"]}
    if case["kind"] == "anova":
        figures = statistics.compare_groups(data, "y", "group", "anova").figures
        return figures | {"r_squared": figures["effect"]}
    terms = [term.partition("^") for term in case["terms"].values() if term != "1"]
    predictors = list(dict.fromkeys(name for name, _, _ in terms))
    degree = max(int(power or 1) for _, _, power in terms)
    finding = statistics.regression(data, "y", predictors, degree, intercept="B0" in case["terms"])
    rows = dict(zip(case["terms"], finding.rows, strict=True))
    return finding.figures | {
        f"{name} {term}": row[at] for term, row in rows.items() for name, at in (("coefficients", 1), ("std_errors", 2))
    }


def certified_values(case):
    for name, value in case["certified"].items():
        yield from ((f"{name} {term}", v) for term, v in value.items()) if isinstance(value, dict) else [(name, value)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    cases = [json.loads(line) for line in (folder / "certified.jsonl").read_text().splitlines()]
    with Workspace() as workspace:
        for case in cases:
            workspace.add(folder / case["csv"])
        catalog = workspace.sources.catalog()
        with Runner(catalog) as runner:
            for case in cases:
                found = computed(case, Data.of_table(catalog.table(case["name"]), runner, Job()))
                worst = min((digits(found[name], value), name) for name, value in certified_values(case))
                print(f"{case['kind']:<11} {case['name']:<9} {worst[0]:4.1f} digits at worst ({worst[1]})")


if __name__ == "__main__":
    main()
