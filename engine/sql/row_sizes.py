"""Keeps a result within a number of bytes."""

import pickle
from collections.abc import Sequence

from tallyroom.engine.answer import Row
from tallyroom.engine.sql.guard import QueryError


def rows_that_fit(rows: Sequence[Row], room: int, *, is_first: bool, limit: int) -> list[Row]:
    """`is_first`: these begin the result, which would otherwise pass for one with no rows."""
    for count, row in enumerate(rows):
        room -= len(pickle.dumps(row))
        if room < 0 and is_first and not count:
            raise QueryError(f"One row of the result is larger than the limit of {limit / 2**20:,.0f} MB.")
        if room < 0:
            return list(rows[:count])
    return list(rows)
