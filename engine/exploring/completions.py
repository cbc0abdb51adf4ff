"""Completes a name or a value that the person has begun to type."""

from bisect import bisect_left
from collections.abc import Iterable

from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.sql.link.words import fold
from tallyroom.engine.tables.catalog import Catalog

MOST = 8
_MOST_VALUES = 200_000


class Completions:
    def __init__(self, catalog: Catalog, knowledge: Knowledge, values: Iterable[str]) -> None:
        columns = [column for table in catalog.tables for column in table.columns if not column.hidden]
        names = [*(c.name for c in columns), *(t.name for t in catalog.tables), *(t.name for t in knowledge.terms)]
        common = [value for column in columns if column.is_text for value in column.frequent if len(value) <= 60]
        rest = [value for value, _ in zip(values, range(_MOST_VALUES), strict=False)]
        self._lists = [sorted({(fold(text), text) for text in texts}) for texts in (names, common, rest)]

    def beginning_with(self, prefix: str) -> tuple[str, ...]:
        """Names first, then common values, then the rest."""
        key, found = fold(prefix.strip()), list[str]()
        for entries in self._lists if key else ():
            start = bisect_left(entries, (key, ""))
            found += (text for folded, text in entries[start : start + MOST] if folded.startswith(key))
        return tuple(dict.fromkeys(found))[:MOST]
