"""The links between tables: declared ones, and ones that both the names and the values speak for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tallyroom.engine.tables.catalog import Column, Link, Table
from tallyroom.engine.tables.database import Database, reading
from tallyroom.engine.tables.names import is_key_word, singular, words
from tallyroom.engine.tables.profile import profile
from tallyroom.engine.tables.quoting import quoted, shown
from tallyroom.engine.tables.raw import ForeignKey

_MOST_TRIED = 4
"""Parents tried for one column. It bounds the work where a thousand tables share a column's name."""
_GENERIC = {"id", "key", "code", "no", "number", "name", "uuid", "pk", "编号", "序号", "名称", "代码"}
_PERSONAL = {"first", "last", "middle", "full", "given", "family", "display"}
_OWNED, _SHARED = 3, 1


class _Key(NamedTuple):
    table: Table
    column: Column
    strength: int
    """3: the name is the table's own. 2: it is like the table's. 1: it is only a key's name in both tables."""


def declared_links(tables: dict[str, Table], keys: dict[str, tuple[ForeignKey, ...]]) -> list[Link]:
    """Both are by the lower-case name of a table in its database. A key with an end missing is dropped."""
    links = []
    for name, foreign_keys in keys.items():
        for key in foreign_keys:
            child, parent = tables[name], tables.get(key.parent.lower())
            if parent is None:
                continue
            pairs = [
                (child.column(column), parent.column(target))
                for column, target in zip(key.columns, key.parent_columns or parent.primary_key, strict=False)
            ]
            if all(column and target and column is not target for column, target in pairs):
                links += [Link(child.name, a.name, parent.name, b.name, declared=True) for a, b in pairs if a and b]
    return list(dict.fromkeys(links))


def infer_links(database: Database, fresh: list[Table], others: tuple[Table, ...], known: list[Link]) -> list[Link]:
    """Further links with at least one end in the fresh tables. A column that has a link gets no second one."""
    index: dict[str, list[_Key]] = defaultdict(list)
    tables = [*fresh, *(table for table in others if table.database.exists())]
    for table in tables:
        for position, column in enumerate(table.columns):
            if _could_be_key(column) and _is_nearly_unique(column, table):
                for name, strength in _names_for(table, column, position).items():
                    index[name].append(_Key(table, column, strength))
    for keys in index.values():
        keys.sort(key=lambda key: (-key.strength, -key.table.row_count))

    new = {table.name for table in fresh}
    settled = {(link.table, link.column) for link in known}
    joined = {frozenset(((link.table, link.column), (link.parent, link.parent_column))) for link in known}
    links = []
    for table in tables:
        for column in table.columns:
            if not _could_be_key(column) or (table.name, column.name) in settled:
                continue
            for key in _candidates(table, column, index):
                ends = frozenset(((table.name, column.name), (key.table.name, key.column.name)))
                if ends in joined:
                    break
                if not new.isdisjoint((table.name, key.table.name)) and _is_contained(database, table, column, key):
                    joined.add(ends)
                    links.append(Link(table.name, column.name, key.table.name, key.column.name))
                    break
    return links


def align(database: Database, tables: list[Table], links: list[Link]) -> list[Table]:
    """Give linked columns the role of identifier, and one type where one end is text and the other is not."""
    by_name = {table.name: table for table in tables}
    inside = [link for link in links if link.table in by_name and link.parent in by_name]
    pending = True
    while pending:
        pending = False
        for link in inside:
            ends = [(link.table, link.column), (link.parent, link.parent_column)]
            columns = [_column(by_name[table], name) for table, name in ends]
            if _family(columns[0]) != _family(columns[1]):
                pending = True
                for (name, _), column in zip(ends, columns, strict=True):
                    if not column.is_text:
                        other = columns[0] if column is columns[1] else columns[1]
                        by_name[name] = _as_text(database, by_name[name], column, other)
    for link in links:
        for name, column_name in ((link.table, link.column), (link.parent, link.parent_column)):
            if name in by_name and (column := _column(by_name[name], column_name)).role == "measure":
                by_name[name] = _with(by_name[name], replace(column, role="identifier"))
    return list(by_name.values())


def can_be_compared(table: Table, column: Column, parent: Table, key: Column) -> bool:
    with reading(table) as database:
        return _comparable(database, table, column, parent, key)


def _column(table: Table, name: str) -> Column:
    return next(column for column in table.columns if column.name == name)


def _with(table: Table, column: Column) -> Table:
    return replace(table, columns=tuple(column if each.name == column.name else each for each in table.columns))


def _as_text(database: Database, table: Table, column: Column, other: Column) -> Table:
    place, name = database.locate(table), quoted(column.name)
    typed = table.column(f"{column.name} (as typed)")
    text = f"{name}::VARCHAR"
    if width := _padded_width(other) * column.is_number:
        text = f"CASE WHEN length({text}) < {width} THEN lpad({text}, {width}, '0') ELSE {text} END"
    if typed:
        text = f"coalesce({text}, {quoted(typed.name)})"
    database.rows(f"ALTER TABLE {place} ALTER {name} TYPE VARCHAR USING {text}")
    blank = Column(column.name, "VARCHAR", "identifier")
    (profiled,) = profile(database, f"(SELECT {name} FROM {place})", [blank], table.row_count)
    note = f"Kept {shown(column.name)} as text, like the column that it is linked to."
    return replace(_with(table, replace(profiled, hidden=column.hidden)), notes=(*table.notes, note))


def _padded_width(column: Column) -> int:
    """Of codes such as 00042, whose zeros a spreadsheet has taken from the other end."""
    seen = (*column.frequent, column.minimum or "", column.maximum or "")
    padded = column.is_text and seen[-2].startswith("0") and all(text.isdigit() for text in seen)
    return len(seen[0]) if padded and len(set(map(len, seen))) == 1 else 0


def _family(column: Column) -> str:
    return "number" if column.is_number else "date" if column.is_date else column.type


def _could_be_key(column: Column) -> bool:
    whole = column.type.endswith(("INT", "INTEGER", ",0)"))
    return column.distinct > 0 and not column.unit and (column.is_text or whole or column.type == "UUID")


def _is_nearly_unique(column: Column, table: Table) -> bool:
    """A parent with repeats would count its children twice, so "nearly" only allows for gaps."""
    return column.unique and column.nulls <= table.row_count / 2


def _stems(name: str) -> list[str]:
    return [singular(word) for word in words(name)]


def _names_for(table: Table, column: Column, position: int) -> dict[str, int]:
    """The names, without separators, by which another table might refer to this column."""
    own, parts = _stems(table.stored_as), _stems(column.name)
    own = [word for word in own if word not in ("tbl", "dim", "ref", "table", "list", "info", "data", "master")] or own
    if not own or not parts:
        return {}
    own[-1] = re.sub("(信息表|信息|名单|列表|资料|表)$", "", own[-1]) or own[-1]
    whole, name = "".join(own), "".join(parts)
    things = {whole: _OWNED} | {"".join(own[start:]): 2 for start in range(1, len(own)) if not own[-1].isdigit()}
    keyed = is_key_word(parts[-1]) or column.role == "identifier" or table.primary_key == (column.name,)
    initials = {whole[0] + "id", "".join(word[0] for word in own) + "id"}
    stem = "".join(parts[:-1]) if len(parts) > 1 else re.sub("(id|code|key|no)$", "", name)
    names: dict[str, int] = {}
    if name not in _GENERIC:
        if name in things or stem in things or (not whole.isascii() and name.startswith(whole)):
            names[name] = _OWNED if whole in (name, stem) or not whole.isascii() else 2
        elif name in initials or (keyed and len(stem) >= 2 and whole.startswith(stem)):
            names[name] = 2
        elif keyed or (column.is_text and (position == 0 or (parts[-1] == "name" and parts[0] not in _PERSONAL))):
            names[name] = _SHARED
        if len(parts) > 2 and keyed and own[0] == parts[0] and len(own[0]) <= 3:
            # Some schemas put one prefix on every name: xxCustId in xxCustomer is xxOrderCustId elsewhere.
            names["".join(parts[1:])] = min(names[name], 2)
    if name in _GENERIC or names.get(name, 0) >= 2:
        ending = parts[-1] if len(parts) > 1 or name in _GENERIC else "id" if name.endswith("id") else ""
        for thing, strength in things.items():
            if thing != whole and stem == whole:
                continue
            names.setdefault(thing + ending, strength if name in _GENERIC or stem == thing else 2)
            names.setdefault(thing, 2)
    if table.primary_key == (column.name,):  # whatever a declared key is called, the table's name refers to it
        names.setdefault(whole, 2)
    return names


def _candidates(table: Table, column: Column, index: dict[str, list[_Key]]) -> Iterator[_Key]:
    parts = _stems(column.name)
    name = "".join(parts)
    own = _names_for(table, column, table.columns.index(column)).get(name, 0) if column.unique else 0
    if own == 2 and "_" in table.stored_as:
        # domain_author.did has the initial of its own table only because that is named after the parent.
        own = _SHARED
    # A role may come before the name (billing_customer_id), and a number after it (airport_2).
    parts = parts[:-1] if len(parts) > 1 and parts[-1].isdigit() else parts
    endings = dict.fromkeys([name, *("".join(parts[start:]) for start in range(len(parts)))])
    quantity = column.is_number and column.role != "identifier"
    found: list[tuple[bool, bool, int, int, _Key]] = []
    for ending in endings:
        for key in index.get(ending, ())[: _MOST_TRIED * 4]:
            if key.table is table and (ending == name or key.column is column or column.role != "identifier"):
                continue
            if key.table.view_of or (key.table.stored_as == table.view_of and key.table.source == table.source):
                continue
            if ending != name and (key.strength == _SHARED or quantity):
                continue
            if ending != name and column.unique and key.table.source != table.source:
                continue  # a table's own key that merely ends like a stranger's
            if quantity and (key.strength == _SHARED or words(column.name)[-1] != parts[-1]):
                continue
            # A table's own key refers to another's only if that one has the better claim to the name.
            has_claim = key.strength > own or (key.strength == own != _OWNED and (column.is_text or own == _SHARED))
            if ending == name and not has_claim:
                continue
            found.append((ending != name, key.table.source != table.source, -key.strength, len(found), key))
    return (entry[-1] for entry in sorted(found)[:_MOST_TRIED])


def _comparable(database: Database, table: Table, column: Column, parent: Table, key: Column) -> bool:
    """DuckDB compares text with a number by casting the text, which fails on the first cell that is no number."""
    if _family(column) == _family(key):
        return True
    if not (column.is_text or key.is_text):
        return False
    (holder, text), other = ((table, column), key) if column.is_text else ((parent, key), column)
    name = quoted(text.name)
    return not database.rows(
        f"SELECT 1 FROM {database.locate(holder)} "
        f"WHERE {name} IS NOT NULL AND TRY_CAST({name} AS {other.type}) IS NULL LIMIT 1"
    )


def _is_contained(database: Database, table: Table, column: Column, key: _Key) -> bool:
    # Real exports have orphans; the surer the name, the more of them are forgiven.
    needed = {_OWNED: 0.5, 2: 0.7, _SHARED: 0.9}[key.strength]
    if column.distinct * needed > key.column.distinct * 1.5 or (key.strength == _SHARED and key.column.distinct < 2):
        return False
    child, parent = quoted(column.name), quoted(key.column.name)
    if _family(column) != _family(key.column):
        if _comparable(database, table, column, key.table, key.column):
            type_ = key.column.type if column.is_text else column.type
        elif table.database == key.table.database:
            type_ = "VARCHAR"
        else:
            return False
        child, parent = f"{child}::{type_}", f"{parent}::{type_}"
    elif len(column.frequent) == column.distinct and len(key.column.frequent) == key.column.distinct:
        return len(set(column.frequent) & set(key.column.frequent)) >= needed * column.distinct
    share = database.value(
        f"SELECT avg((value IN (SELECT {parent} FROM {database.locate(key.table)} WHERE {parent} IS NOT NULL))::INT) "
        f"FROM (SELECT DISTINCT {child} AS value FROM {database.locate(table)} WHERE {child} IS NOT NULL)"
    )
    return bool(share >= needed)
