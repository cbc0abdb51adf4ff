from dataclasses import dataclass

import duckdb
import pytest

from tallyroom.engine.tables.sources import Source, Sources
from tallyroom.models.job import Job


@dataclass
class Imported:
    """A source, looked at as a query would see it."""

    sources: Sources
    source: Source

    @property
    def table(self):
        return self.source.tables[0]

    @property
    def names(self):
        return [column.name for column in self.table.columns]

    @property
    def notes(self):
        return " ".join(self.source.notes)

    @property
    def preview(self):
        return self.sources.preview(self.table.name)

    @property
    def rows(self):
        return self.query(f'FROM "{self.table.stored_as}"')

    def column(self, name):
        return [row[self.names.index(name)] for row in self.rows]

    def query(self, sql):
        with duckdb.connect(self.table.database, read_only=True) as connection:
            return connection.execute(sql).fetchall()

    def after(self, source):
        return Imported(self.sources, source)


@pytest.fixture
def sources(tmp_path):
    return Sources(tmp_path / "workspace" / "sources")


@pytest.fixture
def add(sources):
    return lambda path: Imported(sources, sources.add(path, Job()))


@pytest.fixture
def read(tmp_path, add):
    def read(content, name="data.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return add(path)

    return read


@pytest.fixture
def read_column(read):
    """The cells as the column `heading` of a tab-separated file, beside a column of names."""

    def read_column(*cells, heading="value"):
        return read(f"name\t{heading}\n" + "".join(f"item {n}\t{cell}\n" for n, cell in enumerate(cells)), "data.tsv")

    return read_column
