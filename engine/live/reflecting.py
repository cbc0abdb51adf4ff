"""Reads a server's catalogue with SQLAlchemy: tables, types, keys and comments."""

import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy.engine.reflection import Inspector, ObjectKind

from tallyroom.engine.live.columns import type_and_shape
from tallyroom.engine.live.drivers import Link
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.names import Namer

Place = tuple[str, str]
"""A table's schema and name."""

_SYSTEM_SCHEMA = re.compile(
    r"information_schema|pg_.*|crdb_internal|mysql|(performance|metrics)_schema|sys|guest|db_(owner|.*admin|.*operator"
    r"|(deny)?data(reader|writer))|system|xdb|outln|dbsnmp|audsys|(ctx|md|ord|wm|lbac|olap|dv|ojvm|appqos)sys",
    re.IGNORECASE,
)
_LONGEST_COMMENT = 1000

ROW_ESTIMATES = {
    "postgresql": "SELECT n.nspname, c.relname, CAST(CASE WHEN c.reltuples > 0 THEN c.reltuples ELSE COALESCE("
    "(SELECT SUM(p.reltuples) FROM pg_inherits i JOIN pg_class p ON p.oid = i.inhrelid WHERE i.inhparent = c.oid), "
    "pg_stat_get_live_tuples(c.oid)) END AS BIGINT) "
    "FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p', 'm')",
    **dict.fromkeys(
        ("mysql", "mariadb", "tidb"),
        "SELECT table_schema, table_name, table_rows FROM information_schema.tables WHERE table_schema IN ({})",
    ),
    "mssql": "SELECT SCHEMA_NAME(t.schema_id), t.name, SUM(p.rows) FROM sys.tables t JOIN sys.partitions p "
    "ON p.object_id = t.object_id AND p.index_id < 2 GROUP BY t.schema_id, t.name",
    "oracle": "SELECT owner, table_name, num_rows FROM all_tables WHERE owner IN ({})",
}
"""What each server already knows, without counting. {} takes the schemas."""


@dataclass(frozen=True)
class Listing:
    """What a server holds."""

    version: str
    schemas: dict[str, tuple[str, ...]]
    """The tables and views of each schema that has any."""
    default: str
    """The schema that the connection starts in, if there is one."""


class ForeignKey(NamedTuple):
    columns: list[str]
    parent: Place
    parent_columns: list[str]


class Described(NamedTuple):
    place: Place
    columns: tuple[Column, ...]
    primary_key: tuple[str, ...]
    foreign_keys: list[ForeignKey]
    comment: str


def listing(link: Link, only: Collection[str] | None = None) -> Listing:
    """With `only`, just those schemas; if it is empty, just the default one where that has tables."""
    with _inspecting(link) as inspector:
        stored = _stored_names(inspector)

        def tables_of(schemas: Collection[str]) -> dict[str, tuple[str, ...]]:
            found = {}
            for schema in schemas:
                names = {*inspector.get_table_names(schema), *inspector.get_view_names(schema)}
                with suppress(NotImplementedError):
                    names |= {*inspector.get_materialized_view_names(schema)}
                found[stored(schema)] = tuple(sorted(map(stored, names - _partitions(inspector, schema))))
            return {schema: names for schema, names in found.items() if names}

        default, schemas = inspector.default_schema_name or "", inspector.get_schema_names()
        if only:
            wanted = {name.lower() for name in only}
            return Listing(link.version, tables_of([s for s in schemas if s.lower() in wanted]), stored(default))
        found = tables_of([default]) if only is not None and default in schemas else {}
        own = [schema for schema in schemas if schema == default or not _SYSTEM_SCHEMA.fullmatch(schema)]
        if not found and not (only is not None and default and link.address.product.family == "mysql"):
            found = tables_of(own)
        return Listing(link.version, found, stored(default))


def describe(link: Link, places: Collection[Place]) -> list[Described]:
    """Those of the tables that exist. Each kind of fact is read for a whole schema at once."""
    family, described = link.address.product.family, []
    with _inspecting(link) as inspector:
        stored = _stored_names(inspector)
        asked = inspector.dialect.normalize_name if inspector.dialect.requires_name_normalize else str
        for schema in dict.fromkeys(schema for schema, _ in places):
            scope = {"schema": asked(schema), "filter_names": [asked(name) for own, name in places if own == schema]}
            keys, uniques, indexes, comments = (
                _facts(inspector, fact, scope) if family != "trino" else {}  # it has no keys, and is slow to say so
                for fact in ("pk_constraint", "unique_constraints", "indexes", "table_comment")
            )
            parents = _facts(inspector, "foreign_keys", scope, postgresql_ignore_search_path=True)
            options = _facts(inspector, "table_options", scope) if family == "mysql" else {}
            for table, found in _facts(inspector, "columns", scope).items():
                key = keys.get(table, {}).get("constrained_columns") or []
                singles = [key, *(each["column_names"] for each in uniques.get(table, ()))]
                singles += [each["column_names"] for each in indexes.get(table, ()) if _is_whole_unique(each)]
                charset = next((v for k, v in options.get(table, {}).items() if k.endswith("charset")), "")
                namer, columns = Namer(), {}
                for column in found:
                    type_, shape = type_and_shape(column["type"], family, charset)
                    columns[column["name"]] = Column(
                        namer.take(stored(column["name"])),
                        type_,
                        unique=[column["name"]] in singles,
                        description=_comment(column.get("comment")),
                        remote=(stored(column["name"]), shape),
                    )
                foreign = [
                    ForeignKey(
                        list(map(stored, each["constrained_columns"])),
                        (stored(each["referred_schema"] or "") or schema, stored(each["referred_table"])),
                        list(map(stored, each["referred_columns"])),
                    )
                    for each in parents.get(table, ())
                ]
                primary_key = tuple(columns[name].name for name in key if name in columns)
                comment = _comment(comments.get(table, {}).get("text"))
                if columns:
                    place = (schema, stored(table[1]))
                    described.append(Described(place, tuple(columns.values()), primary_key, foreign, comment))
    return sorted(described, key=lambda table: table.place)


def _facts(inspector: Inspector, fact: str, scope: dict[str, Any], **options: Any) -> dict[tuple[str, str], Any]:
    try:
        return dict(getattr(inspector, f"get_multi_{fact}")(**scope, kind=ObjectKind.ANY, **options))
    except NotImplementedError:
        return {}


def _is_whole_unique(index: dict[str, Any]) -> bool:
    return bool(index["unique"]) and not any(
        k.endswith("_where") and v for k, v in index.get("dialect_options", {}).items()
    )


def _partitions(inspector: Inspector, schema: str) -> set[str]:
    """PostgreSQL lists each partition beside the table that already has its rows."""
    if inspector.dialect.name != "postgresql":
        return set()
    sql = "SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE relispartition AND nspname=:s"
    assert isinstance(inspector.bind, sqlalchemy.Connection)
    return set(inspector.bind.scalars(sqlalchemy.text(sql), {"s": schema}))


def _comment(text: str | None) -> str:
    return " ".join((text or "").split())[:_LONGEST_COMMENT]


def _stored_names(inspector: Inspector) -> Any:
    """SQLAlchemy gives Oracle's capitals in lower case."""
    dialect = inspector.dialect
    return (lambda name: str(dialect.denormalize_name(name))) if dialect.requires_name_normalize else str


class _Lent:
    """Our connection, as SQLAlchemy may use it: the transaction stays ours, and stays read-only."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def __getattr__(self, name: str) -> Any:
        return getattr(self._link.raw, name)

    def cursor(self) -> Any:
        return self._link.cursor()

    def rollback(self) -> None:
        pass

    commit = close = rollback


@contextmanager
def _inspecting(link: Link) -> Iterator[Inspector]:
    link.lend()
    engine = sqlalchemy.create_engine(f"{link.alchemy}://", creator=lambda: _Lent(link), poolclass=sqlalchemy.NullPool)
    if link.scheme == "cockroachdb":
        # SQLAlchemy can't read its version, and it answers as this PostgreSQL would.
        engine.dialect._get_server_version_info = lambda connection: (13, 0)  # type: ignore[method-assign]
    with warnings.catch_warnings(), engine.connect() as connection:
        warnings.simplefilter("ignore", sqlalchemy.exc.SAWarning)  # about unknown types, which are read as text
        yield sqlalchemy.inspect(connection)
