"""Which sources an answer or a query came from, so that it can go when they do."""

import re

import sqlglot
from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.tables.catalog import Catalog


def sources_of_answer(answer: Answer, catalog: Catalog) -> set[str]:
    queries = [sql for sql in (answer.sql, *(choice.sql for choice in answer.choices)) if sql]
    found = {source for sql in queries for source in sources_of_query(sql, catalog)}
    found |= {citation.origin for citation in answer.citations if citation.origin}
    found |= {source for part in answer.parts for source in sources_of_answer(part, catalog)}
    found |= _sources_mentioned(answer.code, catalog) if answer.code else set()
    if queries or found:
        return found
    sources = {table.source for table in catalog.tables}
    if len(sources) == 1:
        return sources
    return _sources_mentioned(f"{answer.question} {answer.text} {answer.details} {answer.rows}", catalog)


def sources_of_query(sql: str, catalog: Catalog) -> set[str]:
    try:
        tree = sqlglot.parse_one(sql, read="duckdb")
    except (sqlglot.errors.SqlglotError, RecursionError):
        return _sources_mentioned(sql, catalog)
    sources = {table.source for node in tree.find_all(exp.Table) if (table := catalog.table(node.name))}
    return sources or _sources_mentioned(sql, catalog)


def _sources_mentioned(text: str, catalog: Catalog) -> set[str]:
    text = text.lower()
    return {
        table.source
        for table in catalog.tables
        if (name := table.name.lower()) in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.ASCII)
    }
