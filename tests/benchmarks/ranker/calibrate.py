"""Fit the two logistic regressions of engine/sql/rank/confidence.py (docs/ranker.md).

python tests/benchmarks/ranker/calibrate.py RUN.jsonl...

Each file is a scorer's --out for tests/benchmarks/answers.py.
"""

import json
import sys
from pathlib import Path

import numpy as np


def fit(signs, outcomes):
    names = list(signs[0])
    x, y = np.array([[float(row[name]) for name in names] for row in signs]), np.array(outcomes, float)
    weights, ridge = np.zeros(len(names)), 0.5 * np.eye(len(names))
    for _ in range(30):
        chances = 1 / (1 + np.exp(-x @ weights))
        weights -= np.linalg.solve((x.T * chances * (1 - chances)) @ x + ridge, x.T @ (chances - y) + ridge @ weights)
    return {name: round(weight, 2) for name, weight in zip(names, weights.tolist(), strict=True)}


def main():
    results = [json.loads(line) for name in sys.argv[1:] for line in Path(name).read_text("utf-8").splitlines()]
    answered = [r for r in results if "signs_of_being_right" in r["answer"]]
    judged = [r for r in results if "signs_of_lacking" in r["answer"]]
    print("RIGHT =", fit([r["answer"]["signs_of_being_right"] for r in answered], [r["right"] for r in answered]))
    print(
        "LACKING =", fit([r["answer"]["signs_of_lacking"] for r in judged], ["declines" in r["case"] for r in judged])
    )


if __name__ == "__main__":
    main()
