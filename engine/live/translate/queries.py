"""Writes a whole query for a server. Names are resolved by DuckDB's rules, and every alias is one of ours, so that
the only text of the person's that is sent is in quoted constants and in the server's own names."""

import itertools
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlglot import exp

from tallyroom.engine.live.errors import Untranslatable
from tallyroom.engine.live.translate.blocks import Block, Output, Source, output_named, renamed, row_count_in, with_keys
from tallyroom.engine.live.translate.expressions import Expressions, Key, order_by
from tallyroom.engine.live.translate.operands import alike, expect
from tallyroom.engine.live.translate.server import MOMENTS, NUMBERS, Kind, Piece, Server
from tallyroom.engine.tables.catalog import Table

_ALL_ROWS = 2**63 - 1


class Translation(NamedTuple):
    sql: str
    names: list[str]
    kinds: list[Kind]


Named = Mapping[str, Callable[[], Source]]
"""The WITH queries that are in sight."""


def translate(
    query: exp.Expr,
    tables: Mapping[str, Table],
    server: Server,
    *,
    most_rows: int | None = None,
    keep: Collection[str] | None = None,
) -> Translation:
    """`query` has been bound by DuckDB. `tables` are the server's, by their names in lower case. With `keep`, only the
    result's columns of those names are fetched. Raises Untranslatable."""
    writer = _Writer(tables, server)
    try:
        block = writer.query(query, [], {})
    except (ValueError, OverflowError, RecursionError) as error:
        raise Untranslatable("a query of this form") from error
    if keep is not None:
        block = writer.wrapped(block) if block.is_summed else block  # without its aggregates it would have more rows
        block.outputs = [output for output in block.outputs if output[0] in keep] or block.outputs[:1]
    if most_rows is not None:
        block.limit = most_rows if block.limit is None else min(block.limit, most_rows)
    sql = writer.text(block, is_ordered=True)
    sql = f"WITH {', '.join(writer.shared)} {sql}" if writer.shared else sql
    return Translation(sql, [name for name, _ in block.outputs], [piece.kind for _, piece in block.outputs])


class _Writer:
    def __init__(self, tables: Mapping[str, Table], server: Server) -> None:
        self._tables, self.server = tables, server
        self._numbers = itertools.count(1)
        self.shared: list[str] = []
        """The WITH queries. All go to the top, the only place where every server allows them."""

    def query(self, node: exp.Expr, outer: list["_Select"], named: Named) -> Block:
        if clause := node.args.get("with_"):
            expect(clause, "expressions")
            for entry in clause.expressions:
                named = {**named, entry.alias.lower(): self._share(entry, named)}
        if isinstance(node, exp.Subquery):
            expect(node, "this", "alias", "with_")
            return self.query(node.this, outer, named)
        if isinstance(node, exp.Select):
            block = _Select(self, node, outer, named).block()
        elif isinstance(node, exp.SetOperation):
            block = self._combination(node, outer, named)
        else:
            raise Untranslatable(node.key)
        block.limit, block.offset = row_count_in(node.args.get("limit")), row_count_in(node.args.get("offset")) or 0
        return block

    def text(self, block: Block, *, is_ordered: bool = False) -> str:
        family, limit, offset = self.server.family, block.limit, block.offset
        outputs = ", ".join(f"{piece.sql} AS c{number}" for number, (_, piece) in enumerate(block.outputs))
        rest = block.rest if block.rest.startswith("FROM") or family != "oracle" else f"FROM DUAL {block.rest}"
        is_cut, cut = limit is not None or offset, ""
        order = order_by(block.keys, self.server) if is_ordered or is_cut else ""
        if is_cut and family in ("postgres", "mysql"):
            cut = f"LIMIT {_ALL_ROWS if limit is None else limit}" + f" OFFSET {offset}" * bool(offset)
        elif is_cut and family == "trino":
            cut = f"OFFSET {offset} " * bool(offset) + f"LIMIT {'ALL' if limit is None else limit}"
        elif is_cut:
            order = order or "ORDER BY (SELECT NULL)" * (family == "tsql")
            cut = f"OFFSET {offset} ROWS" + f" FETCH NEXT {limit} ROWS ONLY" * (limit is not None)
        return " ".join(filter(None, ("SELECT", "DISTINCT" * block.distinct, outputs, rest, order, cut)))

    def source(self, node: exp.Expr, outer: list["_Select"], named: Named) -> Source:
        if isinstance(node, exp.Subquery):
            found = self._derived(self.query(node, outer, named))
        elif isinstance(node, exp.Table) and isinstance(node.this, exp.Identifier):
            name = node.name.lower()
            is_shared = name in named and not node.db
            expect(node, "this", "alias", "db", *["sample"] * (not is_shared))
            found = named[name]() if is_shared else self._table(name, node.args.get("sample"))
        else:
            raise Untranslatable("that kind of table")
        return replace(renamed(found, node.alias_column_names), name=node.alias_or_name.lower())

    def wrapped(self, block: Block) -> Block:
        source = self._derived(block)
        return Block(source.columns, f"FROM {source.sql}", source.keys)

    def _table(self, name: str, sample: exp.Expr | None) -> Source:
        if not (table := self._tables.get(name)):
            raise Untranslatable(f"the table {name}")
        alias = self._alias()
        columns = [(column.name.lower(), self.server.column(column, alias)) for column in table.columns]
        key = {self.server.column(c, alias).sql for c in table.columns if c.name in table.primary_key and c.is_number}
        sql = f"{self.server.table(table)} {alias}"
        if sample:
            expect(sample, "method", "percent")
            if self.server.scheme not in ("postgresql", "trino") or sample.text("method").upper() != "SYSTEM":
                raise Untranslatable("that sample")
            sql += f" TABLESAMPLE SYSTEM ({float(sample.text('percent')):.9f})"
        return Source(name, sql, columns, primary_key=key)

    def _derived(self, block: Block, name: str = "") -> Source:
        """The keys of its order come out as further columns. `name` is that of a WITH query that has its text."""
        alias, whole = self._alias(), with_keys(block)
        columns = [(own, Piece(f"{alias}.c{n}", piece.kind)) for n, (own, piece) in enumerate(whole.outputs)]
        places = [piece.sql for _, piece in whole.outputs]
        keys = [key._replace(piece=columns[places.index(key.piece.sql)][1]) for key in block.keys]
        return Source("", f"{name or f'({self.text(whole)})'} {alias}", columns[: len(block.outputs)], keys)

    def _share(self, entry: exp.Expr, named: Named) -> Callable[[], Source]:
        """A WITH query is translated when it is first used."""
        made: list[tuple[Block, str]] = []

        def source() -> Source:
            if not made:
                block = self.query(entry.this, [], named)
                made.append((block, f"w{next(self._numbers)}"))
                self.shared.append(f"{made[0][1]} AS ({self.text(with_keys(block))})")
            return renamed(self._derived(*made[0]), entry.alias_column_names)

        return source

    def _combination(self, node: exp.SetOperation, outer: list["_Select"], named: Named) -> Block:
        expect(node, "this", "expression", "distinct", "order", "limit", "offset", "with_")
        if isinstance(node, exp.Intersect) and isinstance(node.this, exp.Union | exp.Except):
            raise Untranslatable("INTERSECT after UNION")  # it binds tighter than the tree says
        left, right = (self.query(side, outer, named) for side in (node.this, node.expression))
        alias, outputs = self._alias(), []
        for place, ((name, one), (_, other)) in enumerate(zip(left.outputs, right.outputs, strict=True)):
            (one, other), kind = alike([one, other], self.server)
            left.outputs[place], right.outputs[place] = (name, one), (name, other)
            outputs.append((name, Piece(f"{alias}.c{place}", kind)))
        word = "MINUS" if isinstance(node, exp.Except) and self.server.family == "oracle" else node.key.upper()
        both = f"({self.text(left)}) {word}{'' if node.args.get('distinct') else ' ALL'} ({self.text(right)})"
        block = Block(outputs, f"FROM ({both}) {alias}")
        for ordered in node.args["order"].expressions if node.args.get("order") else ():
            if not (piece := output_named(ordered.this, outputs)):
                raise Untranslatable("that ORDER BY")
            block.keys.append(Key(piece, bool(ordered.args.get("desc")), bool(ordered.args.get("nulls_first"))))
        return block

    def _alias(self) -> str:
        return f"t{next(self._numbers)}"


class _Select:
    def __init__(self, writer: _Writer, node: exp.Select, outer: list["_Select"], named: Named) -> None:
        parts = ("expressions", "from_", "joins", "where", "group", "having", "qualify", "order", "limit", "offset")
        expect(node, *parts, "distinct", "with_", "sample")
        self._writer, self._node, self._outer, self._named = writer, node, outer, named
        self._sources: list[Source] = []
        self._aliases = {item.alias.lower(): item.this for item in node.expressions if isinstance(item, exp.Alias)}
        self._grouped: set[str] | None = None
        """The group's keys, while the HAVING is read."""
        self._express = Expressions(writer.server, self._column, self._subquery)

    def block(self) -> Block:
        args, express, writer = self._node.args, self._express, self._writer
        rows = self._from()
        where = [express.filter(args["where"].this)] if args.get("where") else []
        if not args.get("group"):
            express.first_of = partial(self._first_of, rows, where)
        outputs, plain = self._outputs()
        group = self._group(outputs, plain)
        having = self._having(args["having"].this, group) if args.get("having") else ""
        keys = self._keys(outputs)
        kept = express.test(args["qualify"].this) if args.get("qualify") else ""
        is_summed = group or having or express.has_aggregate
        if kept and not is_summed and express.windows == 1:
            where += self._only_the_best(" ".join([rows, *(f"WHERE {test}" for test in where)]))
        if not args.get("order") and not is_summed and not args.get("distinct") and len(self._sources) == 1:
            keys = self._sources[0].keys
        clauses = (("WHERE", " AND ".join(where)), ("GROUP BY", ", ".join(group)), ("HAVING", having))
        block = Block(outputs, " ".join([rows, *(f"{word} {sql}" for word, sql in clauses if sql)]).strip(), keys)
        block.is_summed = bool(is_summed)
        if sample := args.get("sample"):
            return self._drawn(block, sample)
        if kept:
            block.outputs = [*outputs, ("", Piece(f"CASE WHEN {kept} THEN 1 ELSE 0 END", "int"))]
            block = writer.wrapped(block)
            block.rest += f" WHERE {block.outputs.pop()[1].sql} = 1"
        if args.get("distinct"):
            expect(args["distinct"])
            block.distinct = True
            if len(with_keys(block).outputs) > len(outputs):
                raise Untranslatable("DISTINCT in the order of a column that is not shown")
            block = writer.wrapped(block)
        return block

    def _from(self) -> str:
        if not self._node.args.get("from_"):
            return ""
        self._sources.append(self._writer.source(self._node.args["from_"].this, self._outer, self._named))
        sql, has_comma = f"FROM {self._sources[0].sql}", False
        for join in self._node.args.get("joins") or ():
            expect(join, "this", "on", "using", "side", "kind")
            side, using, on = join.side, join.args.get("using") or (), join.args.get("on")
            is_odd = side in ("RIGHT", "FULL") and (using or has_comma)
            is_lacking = side == "FULL" and self._writer.server.family == "mysql"
            if join.kind not in ("", "INNER", "OUTER", "CROSS") or is_odd or is_lacking:
                raise Untranslatable(f"that {side or join.kind} JOIN")
            source = self._writer.source(join.this, self._outer, self._named)
            source.name = source.name or f" {len(self._sources)}"
            source.merged = {name.name.lower() for name in using}
            self._sources.append(source)
            tests = [exp.column(name).eq(exp.column(name, source.name)) for name in sorted(source.merged)] or [on]
            test = " AND ".join(self._express.filter(each) for each in tests if each)
            sql += f" {side or 'INNER'} JOIN {source.sql} ON {test}" if test else f" CROSS JOIN {source.sql}"
            has_comma = has_comma or not test
        return sql

    def _outputs(self) -> tuple[list[Output], list[Piece]]:
        """Also those that hold no aggregate, for GROUP BY ALL."""
        outputs: list[Output] = []
        plain, express = [], self._express
        for item in self._node.expressions:
            star = item.this if isinstance(item, exp.Column) else item
            before, express.has_aggregate, start = express.has_aggregate, False, len(outputs)
            if isinstance(star, exp.Star):
                expect(star)
                table = item.text("table").lower()
                for source in (source for source in self._sources if table in ("", source.name)):
                    outputs += [column for column in source.columns if table or column[0] not in source.merged]
            else:
                is_named = isinstance(item, exp.Alias | exp.Column)
                outputs.append((item.alias_or_name.lower() * is_named, express.value(item.unalias())))
            if len(outputs) == start:
                raise Untranslatable("that star")
            plain += [] if express.has_aggregate else [piece for _, piece in outputs[start:]]
            express.has_aggregate |= before
        return outputs, plain

    def _group(self, outputs: list[Output], plain: list[Piece]) -> list[str]:
        if not (clause := self._node.args.get("group")):
            return []
        expect(clause, "expressions", "all")
        keys = [(key.is_int and output_named(key, outputs)) or self._express.value(key) for key in clause.expressions]
        varying = [key.sql for key in keys or plain if key.constant is None and key.kind != "null"]
        if not varying and (keys or not self._express.has_aggregate):
            raise Untranslatable("grouping by a constant")
        return list(dict.fromkeys(varying))

    def _having(self, condition: exp.Expr, group: list[str]) -> str:
        self._grouped = set(group)
        self._express.group_keys = set(group) if self._writer.server.family == "mysql" else set()
        test = self._express.test(condition)
        self._grouped, self._express.group_keys = None, set()
        return test

    def _keys(self, outputs: list[Output]) -> list[Key]:
        keys = []
        for ordered in self._node.args["order"].expressions if self._node.args.get("order") else ():
            if isinstance(ordered.this, exp.Var | exp.Column) and ordered.this.sql("duckdb").upper() == "ALL":
                pieces = [piece for _, piece in outputs]
            else:
                pieces = [output_named(ordered.this, outputs) or self._express.value(ordered.this)]
            for piece in (piece for piece in pieces if piece.constant is None and piece.kind != "null"):
                is_key = len(self._sources) == 1 and piece.sql in self._sources[0].primary_key
                keys.append(self._express.key(ordered, piece)._replace(is_never_null=is_key))
        return keys

    def _drawn(self, block: Block, sample: exp.Expr) -> Block:
        """USING SAMPLE n ROWS, by which a chart gets its points. A server draws other rows each time, seed or none."""
        expect(self._node, "expressions", "from_", "sample", "with_", "limit")
        expect(sample, "method", "size", "seed")
        if block.is_summed or self._express.windows:
            raise Untranslatable("that sample")
        chance = Key(Piece(self._writer.server.spell("random"), "float"), is_never_null=True)
        return replace(self._writer.wrapped(replace(block, keys=[chance], limit=int(sample.text("size")))), keys=[])

    def _first_of(self, rows: str, where: list[str], value: Piece, key: Key) -> str:
        tests = " AND ".join([*where, f"{value.sql} IS NOT NULL", f"{key.piece.sql} IS NOT NULL"])
        return self._writer.text(Block([("", value)], f"{rows} WHERE {tests}", [key], limit=1))

    def _only_the_best(self, rows: str) -> list[str]:
        """To keep the rows that tie for first place, a server would sort them all. This leaves it few to sort."""
        test = self._node.args["qualify"].this
        window = test.left if isinstance(test, exp.EQ) and test.right == exp.convert(1) else None
        if not isinstance(window, exp.Window) or not isinstance(window.this, exp.Rank):
            return []
        if window.args.get("partition_by") or not window.args.get("order"):
            return []
        first = window.args["order"].expressions[0]
        key = self._express.key(first, self._express.value(first.this))
        if key.nulls_first or key.piece.kind not in (*NUMBERS, *MOMENTS):
            return []
        sql = key.piece.sql
        return [f"({sql} = (SELECT {'MAX' if key.descending else 'MIN'}({sql}) {rows}) OR {sql} IS NULL)"]

    def _column(self, column: exp.Column) -> Piece:
        expect(column, "this", "table")
        name, table = column.name.lower(), column.table.lower()
        found = self._in_sources(name, table)
        # In HAVING, a column that is not a key of the group gives way to an alias.
        is_hidden = self._grouped is not None and not self._express.in_aggregate
        if (
            not table
            and name in self._aliases
            and (not found or (is_hidden and found.sql not in (self._grouped or ())))
        ):
            meaning = self._aliases.pop(name)
            try:
                return self._express.value(meaning)
            finally:
                self._aliases[name] = meaning
        for select in self._outer:
            found = found or select._in_sources(name, table)
        if not found:
            raise Untranslatable(f"the name {column.name}")
        return found

    def _in_sources(self, name: str, table: str) -> Piece | None:
        return next(filter(None, (s.find(name) for s in self._sources if table in ("", s.name))), None)

    def _subquery(self, node: exp.Expr) -> tuple[str, list[Kind]]:
        block = self._writer.query(node, [self, *self._outer], self._named)
        if isinstance(node.parent, exp.In) and (block.limit is not None or block.offset):
            block = self._writer.wrapped(block)  # MySQL allows no LIMIT right inside IN
        return self._writer.text(block), [piece.kind for _, piece in block.outputs]
