"""The forecast's error and the coverage of its 95% range on simulated monthly series, beside statsmodels' Theta.

python tests/benchmarks/forecast_error.py [--series 100]
"""

import argparse
import warnings

import numpy as np
from statsmodels.tsa.forecasting.theta import ThetaModel

from tallyroom.engine.tools.statistics.methods import outlook_of

AHEAD = 3


def simulated(random, length):
    """Each has or lacks a trend, a season and a wandering level, by chance."""
    times = np.arange(length)
    level = 100 + random.choice([0, 1]) * random.uniform(-0.7, 3) * times
    level = level + random.choice([0, 1]) * random.normal(0, 3, length).cumsum()
    season = 1 + random.choice([0, 1]) * random.uniform(0.1, 0.3) * np.sin(
        2 * np.pi * times / 12 + random.uniform(0, 6)
    )
    return level * season + random.normal(0, random.uniform(2, 10), length)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print("months  inside range  total inside  error  back-tested  Theta  last value")
    for months in (8, 12, 18, 24, 48):
        random, found = np.random.default_rng([options.seed, months]), []
        for _ in range(options.series):
            series = simulated(random, months + AHEAD)
            past, future = series[:months], series[months:]
            outlook = outlook_of(past.tolist(), AHEAD, 12)
            theta = ThetaModel(past, period=12, deseasonalize=months >= 24).fit().forecast(AHEAD)
            misses = outlook.values - future
            inside = (np.abs(misses) <= outlook.margins).mean(), abs(misses.sum()) <= outlook.margin_of_sum(slice(None))
            others = (np.abs(np.asarray(other) - future).mean() for other in (theta, past[-1]))
            found.append((*inside, np.abs(misses).mean(), outlook.mean_miss, *others))
        print("{:6}  {:12.0%}  {:12.0%}  {:5.1f}  {:11.1f}  {:5.1f}  {:10.1f}".format(months, *np.mean(found, axis=0)))


if __name__ == "__main__":
    main()
