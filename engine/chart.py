"""A chart as data. The engine chooses it and the desktop draws it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Chart:
    """Which of the answer's columns to draw, and how."""

    kind: Literal["bar", "line", "pie", "scatter"]
    x: int
    y: tuple[int, ...]
