"""Fit the weights of assets/ranker/calibration.json (docs/ranker.md).

python tests/benchmarks/ranker/calibrate.py choice SCORER.py RUN.jsonl...      runs made with --pool
python tests/benchmarks/ranker/calibrate.py confidence SCORER.py RUN.jsonl...  ordinary runs, made after that

Each run is the scorer's --out for tests/benchmarks/answers.py.
"""

import json
import runpy
import sys
from pathlib import Path

import numpy as np

from tallyroom.engine.sql.rank.calibration import weights
from tallyroom.engine.sql.rank.encoding import FOLDER

RIDGE = 2.0
# Few questions show these signs, so their weights are drawn towards these values and not towards zero.
EXPECTED = {
    "formula called for": 4.0,
    "formula not called for": -2.0,
    "unused measures": -4.0,
    "unsaid constants": -1.5,
    "stray joins": -2.0,
    "same as before": -2.0,
    "unused constants": -1.0,
}


def fit_chance(signs, outcomes):
    """A logistic regression."""
    names = list(signs[0])
    x, y = np.array([[float(row[name]) for name in names] for row in signs]), np.array(outcomes, float)
    fitted, ridge = np.zeros(len(names)), 0.15 * RIDGE * np.eye(len(names))
    for _ in range(30):
        chances = 1 / (1 + np.exp(-x @ fitted))
        fitted -= np.linalg.solve((x.T * chances * (1 - chances)) @ x + ridge, x.T @ (chances - y) + ridge @ fitted)
    return dict(zip(names, fitted.round(2).tolist(), strict=True))


def fit_choice(pools):
    """The weights under which each pool's right candidates are likeliest. A pool is a list of (signs, credit)."""
    names = list(weights()["choice"])
    pools = [pool for pool in pools if len({credit for _, credit in pool}) > 1]
    x = np.array([[float(signs.get(name, 0)) for name in names] for pool in pools for signs, _ in pool])
    right = np.array([credit for pool in pools for _, credit in pool])
    pool_of = np.repeat(np.arange(len(pools)), [len(pool) for pool in pools])
    expected = np.array([EXPECTED.get(name, 0.0) for name in names])
    fitted = expected.copy()
    for _ in range(200):
        scores = x @ fitted
        likely = np.exp(scores - np.maximum.reduceat(scores, np.searchsorted(pool_of, range(len(pools))))[pool_of])
        among_all, among_right = (w / np.bincount(pool_of, w)[pool_of] for w in (likely, likely * right + 1e-300))
        means = np.array([np.bincount(pool_of, among_all * column) for column in x.T]).T
        centred = x - means[pool_of]
        curvature = (centred.T * among_all) @ centred + RIDGE * np.eye(len(names))
        fitted += 0.5 * np.linalg.solve(curvature, x.T @ (among_right - among_all) - RIDGE * (fitted - expected))
    return dict(zip(names, fitted.round(2).tolist(), strict=True))


def fit_confidence(results):
    answered = [result for result in results if "signs_of_being_right" in result["answer"]]
    judged = [result for result in results if "signs_of_lacking" in result["answer"]]
    return {
        "right": fit_chance([r["answer"]["signs_of_being_right"] for r in answered], [r["right"] for r in answered]),
        "lacking": fit_chance(
            [r["answer"]["signs_of_lacking"] for r in judged], ["declines" in r["case"] for r in judged]
        ),
    }


def save(fitted):
    (FOLDER / "calibration.json").write_text(json.dumps(weights() | fitted, indent=1) + "\n", encoding="utf-8")


def main(purpose, scorer, *runs):
    results = [json.loads(line) for run in runs for line in Path(run).read_text("utf-8").splitlines()]
    if purpose == "confidence":
        save(fit_confidence(results))
        return
    is_right = runpy.run_path(scorer)["is_right"]

    def credit(case, trial):  # half for a right result with a column too many
        return (is_right(case, trial) + is_right(case, trial, extra=0)) / 2

    pools = [[(t["signs"], credit(r["case"], t)) for t in r["answer"].get("pool", [])] for r in results]
    save({"choice": fit_choice(pools)})


if __name__ == "__main__":
    main(*sys.argv[1:])
