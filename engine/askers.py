"""Keeps a TableAsker, whose index is slow to build, for each of the latest choices of sources."""

import threading
from typing import TYPE_CHECKING, Any

from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.catalog import Catalog

if TYPE_CHECKING:
    from tallyroom.engine.sql.pipeline import TableAsker

Scope = frozenset[str] | None
_MOST_KEPT = 2


def within(catalog: Catalog, scope: Scope) -> Catalog:
    if scope is None or all(table.source in scope for table in catalog.tables):
        return catalog
    tables = {table.name: table for table in catalog.tables if table.source in scope}
    links = tuple(link for link in catalog.links if link.table in tables and link.parent in tables)
    return Catalog(tuple(tables.values()), links)


class Askers:
    def __init__(self, runner: Runner, decisions: dict[object, Any] | None = None) -> None:
        self._runner, self._decisions = runner, decisions
        self._lock = threading.Lock()
        self._kept: dict[Scope, tuple[Catalog, Knowledge, TableAsker]] = {}

    def get(self, catalog: Catalog, knowledge: Knowledge, scope: Scope = None) -> "TableAsker":
        from tallyroom.engine.sql.pipeline import TableAsker

        with self._lock:
            kept = self._kept.pop(scope, None)
            if not kept or kept[0] is not catalog or kept[1] != knowledge:
                asker = TableAsker(within(catalog, scope), self._runner, knowledge, self._decisions)
                kept = (catalog, knowledge, asker)
            current = [(key, entry) for key, entry in self._kept.items() if entry[0] is catalog]
            self._kept = dict([*current, (scope, kept)][-_MOST_KEPT:])
            return kept[2]
