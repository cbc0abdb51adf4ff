"""Categories typed in more than one way: North, north and "North."."""

import unicodedata
from collections import defaultdict

from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.database import Database
from tallyroom.engine.tables.profile import profile
from tallyroom.engine.tables.quoting import listed, literal, literals, quoted, shown
from tallyroom.engine.tables.records import ColumnChoice, TableChoice

_MOST_CATEGORIES = 500


def review_spellings(
    database: Database, table: str, columns: list[Column], row_count: int, choice: TableChoice, notes: list[str]
) -> list[Column]:
    """Point them out, or merge them if the person has said so. Unasked, mW must not become MW."""
    reviewed = []
    for column in columns:
        reading = choice.columns.get(column.name, ColumnChoice()).reading
        merge = reading == "merge-spellings"
        worth_a_look = column.distinct <= _MOST_CATEGORIES and not column.hidden and reading != "keep-spellings"
        if column.is_text and (merge or worth_a_look) and (groups := _alike(database, table, column)):
            example = listed([shown(text) for text in groups[0]])
            name = quoted(column.name)
            if merge:
                for commonest, *others in groups:
                    database.rows(
                        f"UPDATE {quoted(table)} SET {name} = {literal(commonest)} WHERE {name} IN ({literals(others)})"
                    )
                (column,) = profile(database, f"(SELECT {name} FROM {quoted(table)})", [column], row_count)
                notes.append(f"Merged spellings in {shown(column.name)}, such as {example}.")
            else:
                notes.append(
                    f"{shown(column.name)} has values that differ only in spelling, such as {example}. "
                    "They count separately unless you choose merge-spellings."
                )
        reviewed.append(column)
    return reviewed


def _alike(database: Database, table: str, column: Column) -> list[list[str]]:
    values = list(column.frequent)
    if len(values) < column.distinct:
        name = quoted(column.name)
        query = f"SELECT {name} FROM {quoted(table)} WHERE {name} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1"
        values = [text for (text,) in database.rows(query)]
    groups = defaultdict(list)
    for text in values:
        groups[" ".join(unicodedata.normalize("NFKC", text).casefold().rstrip(".。").split())].append(text)
    return [group for key, group in groups.items() if key and len(group) > 1]
