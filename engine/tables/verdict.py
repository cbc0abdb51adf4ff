"""A verdict on a column, and how its cells are weighed for one."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from tallyroom.engine.tables import cells
from tallyroom.engine.tables.records import Kind

CELL = "\ue000"
"""Stands for the cell in `Verdict.sql`."""

ODD_SHARE = 0.1
_Way = TypeVar("_Way")
Values = Mapping[str, float]
"""Each distinct cell with its count, which is an estimate where the cell stands for others like it."""


@dataclass(frozen=True)
class Setting:
    """What is known about a column apart from its values."""

    name: str
    unit: str = ""
    kind: Kind | None = None
    reading: str | None = None
    complete: bool = False
    """The values given are all that there are."""
    from_database: bool = False
    delimiter: str = ""
    neighbours: frozenset[str] = frozenset()
    """The readings that other columns of the table prove."""


@dataclass(frozen=True)
class Verdict:
    type: str
    sql: str
    """Gives NULL for a cell that is missing or of a form not seen yet."""
    typed: bool = False
    forms: frozenset[object] = frozenset()
    missing: tuple[str, ...] = ()
    unit: str = ""
    reading: str = ""
    proven: bool = False
    """Some cell can only be read in this way."""
    doubt: tuple[str, ...] = ()
    """The readings between which the person must choose."""
    example: str = ""
    is_code: bool = False
    note: str = ""
    """With {} for the names of the columns."""


@dataclass
class Tally(Generic[_Way]):
    ways: dict[str, dict[str, _Way]] = field(default_factory=dict)
    odd: list[str] = field(default_factory=list)


def tally_of(values: Values, read: Callable[[str], dict[str, _Way]], setting: Setting) -> Tally[_Way] | None:
    """Read every value, or give up as soon as too many are odd."""
    tally = Tally[_Way]()
    total = sum(values.values())
    allowed = total if setting.kind else max(1, total * ODD_SHARE)
    odd = fitting = 0.0
    for text, count in values.items():
        if ways := read(text):
            tally.ways[text] = ways
            fitting += count
        elif text.strip() != setting.name and not cells.SUMMARY_LABEL.fullmatch(text):
            tally.odd.append(text)
            odd += count
            if odd > allowed:
                return None
    labels = total - fitting - odd
    return tally if fitting and (setting.kind or (fitting > odd and fitting >= labels)) else None


def settle(tally: Tally[_Way], values: Values, setting: Setting, options: tuple[str, ...], likely: str) -> Verdict:
    """Which reading holds: the person's, the one that cells prove, the one that neighbours prove, or a doubt."""
    proof: Counter[str] = Counter()
    example = ""
    for text, ways in tally.ways.items():
        possible = [option for option in options if option in ways]
        if len(possible) == 1:
            proof[possible[0]] += round(values[text]) or 1
        elif possible and not (example or (setting.complete and re.match(r" *0?(\d\d?)([-/.])0?\1\2", text))):
            example = text.strip()
    verdict = Verdict("", "", typed=True, example=example)
    if setting.reading in options:
        return replace(verdict, reading=setting.reading or "")
    if proof:
        reading = proof.most_common(1)[0][0]
        return replace(
            verdict, reading=reading, proven=len(proof) == 1, doubt=options * (len(proof) > 1 and bool(example))
        )
    nearby = setting.neighbours.intersection(options)
    if len(nearby) == 1:
        return replace(verdict, reading=next(iter(nearby)))
    return replace(verdict, reading=likely, doubt=options * bool(example))


def case_of(branches: list[tuple[str, str]]) -> str:
    return "CASE " + " ".join(f"WHEN {test} THEN {result}" for test, result in branches) + " END"
