"""The few weights that combine the model's view, the ranker's and the plain checks. See docs/ranker.md."""

import json
import math
from functools import cache
from typing import Literal

from tallyroom.engine.sql.rank.encoding import FOLDER

Signs = dict[str, float]
Purpose = Literal["choice", "right", "lacking"]


def weigh(purpose: Purpose, signs: Signs) -> float:
    """In nats."""
    known = weights()[purpose]
    return sum(known[name] * value for name, value in signs.items())


def chance(purpose: Purpose, signs: Signs) -> float:
    return 1 / (1 + math.exp(-weigh(purpose, signs)))


@cache
def weights() -> dict[str, Signs]:
    loaded: dict[str, Signs] = json.loads((FOLDER / "calibration.json").read_text(encoding="utf-8"))
    return loaded
