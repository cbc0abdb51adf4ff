"""A source or a table in a few words and an icon."""

from collections.abc import Iterable
from datetime import datetime

from PySide6.QtCore import QCoreApplication

from tallyroom.desktop.results.cells import rows_in_words
from tallyroom.engine.tables.catalog import LIBRARY, Table
from tallyroom.engine.tables.records import Source


def own_tables(sources: Iterable[Source]) -> list[Table]:
    """Those that the person added as tables: not views, not found inside documents, and not the list of documents."""
    tables = (table for source in sources for table in source.tables)
    return [table for table in tables if not (table.view_of or table.found_in or table.source == LIBRARY)]


def emblem_of(source: Source) -> str:
    if any(table.remote for table in source.tables):
        return "database"
    if source.documents:
        return "folder" if len(source.documents) > 1 else "document"
    return "table"


def size_of(source: Source) -> str:
    if len(source.documents) > 1:
        return QCoreApplication.translate("Summary", "{:,} documents").format(len(source.documents))
    if source.documents:
        pages = source.documents[0].pages or 1
        one = QCoreApplication.translate("Summary", "1 document")
        return QCoreApplication.translate("Summary", "{:,} pages").format(pages) if pages > 1 else one
    if len(source.tables) == 1:
        return length_of(source.tables[0])
    return QCoreApplication.translate("Summary", "{:,} tables").format(len(source.tables))


def length_of(table: Table) -> str:
    rows = rows_in_words(table.row_count)
    return QCoreApplication.translate("Summary", "about {}").format(rows) if table.sampled else rows


def freshness(as_of: str) -> str:
    """`as_of` is "live", an ISO time, or empty for data that came from a file."""
    if as_of in ("", "live"):
        return as_of and QCoreApplication.translate("Summary", "Live")
    time = f"{datetime.fromisoformat(as_of).astimezone():%Y-%m-%d %H:%M}"
    return QCoreApplication.translate("Summary", "As of {}").format(time)
