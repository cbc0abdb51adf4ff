"""What is known about the workspace's tables, as plain data."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

Role = Literal["measure", "category", "date", "identifier", "text"]
LIBRARY = "(documents)"
"""The `source` of the table that lists the documents of every source. No source has this name."""
_LARGE_ROWS = 2_000_000


@dataclass(frozen=True)
class Column:
    name: str
    """As the file spells it. Unique in its table, whatever the case."""
    type: str
    """The DuckDB type, such as BIGINT, DECIMAL(18,2), DATE or VARCHAR."""
    role: Role = "text"
    unit: str = ""
    """Such as $, €, 元, kg or %. A column in % holds fractions: 57% is 0.57."""
    nulls: int = 0
    distinct: int = 0
    """Approximate on large tables."""
    minimum: str | None = None
    maximum: str | None = None
    frequent: tuple[str, ...] = ()
    """The commonest values, commonest first."""
    unique: bool = False
    """No value occurs twice. Exact."""
    hidden: bool = False
    """Neither its name nor its values reach the model."""
    doubt: str = ""
    """Why its values may be misread, while the person has yet to choose a reading. An answer that uses it is unsure."""
    description: str = ""
    """The server's comment on it."""
    remote: tuple[str, ...] = ()
    """For a column of a server's table: its name there, and how it is read."""

    @property
    def is_number(self) -> bool:
        return self.type.startswith(("DECIMAL", "DOUBLE", "FLOAT")) or self.type.endswith(("INT", "INTEGER"))

    @property
    def is_date(self) -> bool:
        return self.type.startswith(("DATE", "TIMESTAMP"))

    @property
    def is_text(self) -> bool:
        return self.type == "VARCHAR"


@dataclass(frozen=True)
class Table:
    name: str
    """Unique in the workspace, whatever the case."""
    columns: tuple[Column, ...]
    row_count: int = 0
    source: str = ""
    """The name of the source that it came from."""
    database: Path = Path()
    """The DuckDB file that holds it."""
    stored_as: str = ""
    """Its name inside that file."""
    primary_key: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What the import did, in plain words."""
    view_of: str = ""
    """For a long view, the `stored_as` of the wide table in the same source whose figures it repeats."""
    found_in: tuple[tuple[str, int | None], ...] = ()
    """For a table taken from documents: the `Document.file` of each, and the page on which the table begins."""
    live: bool = False
    """The rows stay on a database server, and `database` holds only a sample."""
    as_of: str = ""
    """The ISO time at which it was copied, or sampled, from its server."""
    remote: tuple[str, ...] = ()
    """For a server's table or a copy of one: the address without a password, the schema, and its name there."""
    sampled: bool = False
    """`database` holds only some of the rows, so the row count and the columns' profiles are estimates."""
    description: str = ""
    """The server's comment on it."""

    @property
    def is_large(self) -> bool:
        """It is stored here, and each further pass over it is felt."""
        return self.row_count > _LARGE_ROWS and not self.live

    def column(self, name: str) -> Column | None:
        return self._columns_by_name.get(name.lower())

    @cached_property
    def _columns_by_name(self) -> dict[str, Column]:
        return {column.name.lower(): column for column in self.columns}


@dataclass(frozen=True)
class Link:
    """Each value of `table.column` names a row of `parent` by its `parent_column`."""

    table: str
    column: str
    parent: str
    parent_column: str
    declared: bool = False


@dataclass(frozen=True)
class Catalog:
    tables: tuple[Table, ...] = ()
    links: tuple[Link, ...] = ()

    def table(self, name: str) -> Table | None:
        return self._tables_by_name.get(name.lower())

    @cached_property
    def _tables_by_name(self) -> dict[str, Table]:
        return {table.name.lower(): table for table in self.tables}
