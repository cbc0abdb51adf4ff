"""Which sources an answer or a query came from, so that it can go when they do."""

import re
from collections.abc import Callable, Iterable, Sequence

import sqlglot
from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.tables.catalog import LIBRARY, Catalog
from tallyroom.engine.tables.records import Source


class Origins:
    """For one state of the sources. `read_for` gives the sources whose documents a source was made from."""

    def __init__(
        self, catalog: Catalog, sources: Sequence[Source], read_for: Callable[[Source], Iterable[str]]
    ) -> None:
        self._catalog, self._sources, self._read_for = catalog, sources, read_for

    def of_answer(self, answer: Answer) -> set[str]:
        return self._with_their_documents(self._behind_answer(answer))

    def of_query(self, sql: str) -> set[str]:
        return self._with_their_documents(self._behind_query(sql))

    def _with_their_documents(self, names: set[str]) -> set[str]:
        found = names - {LIBRARY}
        for source in self._sources:
            if source.documents and LIBRARY in names:
                found.add(source.name)
            if source.name in names:
                found.update(self._read_for(source))
        return found

    def _behind_answer(self, answer: Answer) -> set[str]:
        queries = [sql for sql in (answer.sql, *(choice.sql for choice in answer.choices)) if sql]
        # A refusal suggests the nearest names and values, from whichever source has them.
        if answer.kind == "error" or (answer.kind in ("declined", "clarify") and not queries):
            return {source.name for source in self._sources}
        found = {source for sql in queries for source in self._behind_query(sql)}
        found |= {citation.origin for citation in answer.citations if citation.origin}
        found |= {source for part in answer.parts for source in self._behind_answer(part)}
        found |= self._mentioned(answer.code) if answer.code else set()
        if queries or found:
            return found
        if len(self._sources) == 1:
            return {self._sources[0].name}
        said = (answer.question, answer.text, answer.reading, *answer.notes, answer.details, str(answer.rows))
        return self._mentioned(" ".join(said), inner_names=answer.route != "chat")

    def _behind_query(self, sql: str) -> set[str]:
        try:
            tree = sqlglot.parse_one(sql, read="duckdb")
        except (sqlglot.errors.SqlglotError, RecursionError):
            return self._mentioned(sql)
        sources = {table.source for node in tree.find_all(exp.Table) if (table := self._catalog.table(node.name))}
        return sources or self._mentioned(sql)

    def _mentioned(self, text: str, *, inner_names: bool = False) -> set[str]:
        """By a table's name or, with `inner_names`, also by a column's or a document's."""
        text = text.lower()
        names = [(table.source, table.name) for table in self._catalog.tables]
        for source in self._sources if inner_names else ():
            names += [(source.name, column.name) for table in source.tables for column in table.columns]
            names += [(source.name, document.file) for document in source.documents]
        return {
            source
            for source, name in names
            if name.lower() in text and re.search(rf"(?<!\w){re.escape(name.lower())}(?!\w)", text, re.ASCII)
        }
