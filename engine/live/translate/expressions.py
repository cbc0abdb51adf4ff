"""Conditions, aggregates and windows. Whatever is not named here or in `Functions` is not sent to a server."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlglot import exp

from tallyroom.engine.live.errors import Untranslatable
from tallyroom.engine.live.translate.functions import Functions
from tallyroom.engine.live.translate.operands import (
    alike,
    as_double,
    as_number,
    as_test,
    as_value,
    expect,
    name_of,
    number,
    of_kind,
)
from tallyroom.engine.live.translate.server import NUMBERS, Kind, Piece, Server
from tallyroom.engine.live.translate.spellings import PAIR_AGGREGATES

_COMPARISONS: dict[type, str] = {exp.EQ: "=", exp.NEQ: "<>", exp.GT: ">", exp.GTE: ">=", exp.LT: "<", exp.LTE: "<="}
_PATTERNS: dict[type, str] = {exp.Contains: "%{}%", exp.StartsWith: "{}%", exp.EndsWith: "%{}"}
_AVERAGES = {name: name for name in ("avg", "stddev_samp", "stddev_pop")}
_AVERAGES |= {"mean": "avg", "stddev": "stddev_samp", "variance": "var_samp", "variance_pop": "var_pop"}
_AGGREGATES = {"count", "count_star", "count_if", "sum", "min", "max", "any_value", "median", "percentile_cont"}
_AGGREGATES |= {"logical_and", "logical_or", "arg_max", "arg_min", *_AVERAGES, *PAIR_AGGREGATES}
_RANKS: dict[str, Kind] = {"row_number": "int", "rank": "int", "dense_rank": "int"}
_RANKS |= {"percent_rank": "float", "cume_dist": "float"}
_FRAME_END = re.compile(r"(UNBOUNDED|\d+) (PRECEDING|FOLLOWING)|CURRENT ROW")


class Key(NamedTuple):
    piece: Piece
    descending: bool = False
    nulls_first: bool = False
    is_never_null: bool = False


def order_by(keys: Sequence[Key], server: Server) -> str:
    """Servers differ on where NULL goes, so they are always told, unless that would only cost them an index."""
    parts = []
    for key in keys:
        sql = server.ordered(key.piece) + " DESC" * key.descending
        if key.is_never_null:
            parts.append(sql)
        elif server.family not in ("mysql", "tsql"):
            parts.append(f"{sql} NULLS {'FIRST' if key.nulls_first else 'LAST'}")
        elif key.nulls_first != key.descending:  # for these two NULL is the lowest value
            parts.append(sql)
        else:
            parts += [f"CASE WHEN {key.piece.sql} IS NULL THEN 1 ELSE 0 END{' DESC' * key.nulls_first}", sql]
    return f"ORDER BY {', '.join(parts)}" if parts else ""


class Expressions:
    """Translates the expressions of one SELECT, which says what its names and subqueries stand for."""

    def __init__(
        self,
        server: Server,
        column: Callable[[exp.Column], Piece],
        subquery: Callable[[exp.Expr], tuple[str, list[Kind]]],
    ) -> None:
        self._server, self._column, self._subquery = server, column, subquery
        self._functions = Functions(server, self.value)
        self.has_aggregate = self.in_aggregate = False
        self.windows = 0
        self.first_of: Callable[[Piece, Key], str] | None = None
        """Where there are no groups: a subquery for a value of the row that comes first by a key."""
        self.group_keys: set[str] = set()
        """Set for MySQL's HAVING, which sees a key that is no bare column only through an aggregate."""

    def value(self, node: exp.Expr) -> Piece:
        return as_value(self._piece(node), self._server)

    def test(self, node: exp.Expr) -> str:
        return as_test(self._piece(node), self._server).sql

    def filter(self, node: exp.Expr) -> str:
        """A WHERE or an ON. A test that hides a column from its indexes gets a looser twin that does not."""
        node = node.unnest() if isinstance(node, exp.Paren) else node
        if isinstance(node, exp.And):
            return f"{self.filter(node.left)} AND {self.filter(node.right)}"
        if type(node) in _COMPARISONS or (isinstance(node, exp.In | exp.Between) and not node.args.get("query")):
            form, pieces, kind = self._comparison(node)
            loose = [piece.indexed or piece.sql for piece in pieces]
            is_foreign = any(piece.is_narrow for piece in pieces) and not "".join(loose[1:]).isascii()
            is_plain = all(piece.indexed or piece.constant is not None for piece in pieces) and not is_foreign
            if pieces[0].indexed and is_plain and (kind != "text" or isinstance(node, exp.EQ | exp.In)):
                return f"{form.format(*loose)} AND {self.test(node)}"
        return self.test(node)

    def key(self, ordered: exp.Expr, piece: Piece) -> Key:
        expect(ordered, "this", "desc", "nulls_first")
        return Key(piece, bool(ordered.args.get("desc")), bool(ordered.args.get("nulls_first")))

    def _piece(self, node: exp.Expr) -> Piece:
        if self.group_keys and not self.in_aggregate:
            keys, self.group_keys = self.group_keys, set()
            try:
                if (piece := self._piece(node)).sql in keys:
                    return Piece(f"MIN({piece.sql})", piece.kind)
            finally:
                self.group_keys = keys
        server = self._server
        if isinstance(node, exp.Paren):
            return self._piece(node.this)
        if isinstance(node, exp.Column):
            return self._column(node)
        if isinstance(node, exp.Literal):
            return server.text(node.name) if node.is_string else number(node.name)
        if isinstance(node, exp.Null):
            return Piece("NULL", "null")
        if isinstance(node, exp.Boolean):
            return Piece(str(node.this).upper() if server.has_booleans else str(int(node.this)), "bool", node.this)
        if isinstance(node, exp.Subquery):
            sql, kinds = self._subquery(node)
            return Piece(f"({sql})", kinds[0])
        if isinstance(node, exp.Case | exp.If | exp.Coalesce | exp.Nullif):
            return self._choice(node)
        if isinstance(node, exp.Window):
            return self._window(node)
        if isinstance(node, exp.Filter | exp.IgnoreNulls) or name_of(node) in _AGGREGATES:
            self.has_aggregate = True
            return self._aggregate(node)
        if condition := self._condition(node):
            return Piece(f"({condition})", "bool", is_test=True)
        return self._functions.call(node)

    def _condition(self, node: exp.Expr) -> str | None:
        server = self._server
        if isinstance(node, exp.And | exp.Or):
            return f"{self.test(node.left)} {node.key.upper()} {self.test(node.right)}"
        if isinstance(node, exp.Not):
            return f"NOT {self.test(node.this)}"
        if isinstance(node, exp.Exists):
            return f"EXISTS ({self._subquery(node.this)[0]})"
        if isinstance(node, exp.Is) and isinstance(node.expression, exp.Null):
            return f"{self.value(node.this).sql} IS {'NOT ' * bool(node.args.get('negate'))}NULL"
        if isinstance(node, exp.NullSafeEQ | exp.NullSafeNEQ):
            left, right = (piece.sql for piece in alike([self.value(node.left), self.value(node.right)], server)[0])
            same = f"CASE WHEN {left} = {right} OR ({left} IS NULL AND {right} IS NULL) THEN 1 ELSE 0 END"
            return f"{same} = {int(isinstance(node, exp.NullSafeEQ))}"
        if isinstance(node, exp.In) and (query := node.args.get("query")):
            expect(node, "this", "query")
            sql, kinds = self._subquery(query)
            (sought, listed), _ = alike([self.value(node.this), Piece("", kinds[0])], server)
            if listed.sql:
                raise Untranslatable("IN between values of different types")
            return f"{sought.sql} IN ({sql})"
        if type(node) in _COMPARISONS or isinstance(node, exp.In | exp.Between):
            form, pieces, _ = self._comparison(node)
            is_equality = isinstance(node, exp.EQ | exp.NEQ | exp.In)
            return form.format(*(piece.sql if is_equality else server.ordered(piece) for piece in pieces))
        return self._match(node) if isinstance(node, exp.Like | exp.ILike) or type(node) in _PATTERNS else None

    def _comparison(self, node: exp.Expr) -> tuple[str, list[Piece], Kind]:
        if isinstance(node, exp.In):
            expect(node, "this", "expressions")
            form, others = f"{{}} IN ({', '.join(['{}'] * len(node.expressions))})", node.expressions
        elif isinstance(node, exp.Between):
            expect(node, "this", "low", "high")
            form, others = "{} BETWEEN {} AND {}", [node.args["low"], node.args["high"]]
        else:
            form, others = f"{{}} {_COMPARISONS[type(node)]} {{}}", [node.expression]
        return form, *alike([self.value(operand) for operand in (node.this, *others)], self._server)

    def _match(self, node: exp.Expr) -> str:
        """With an escape character of ours, since DuckDB has none and most servers take the backslash for one."""
        expect(node, "this", "expression", "negate")
        text, pattern = of_kind(self.value(node.this), ["text"]).sql, self.value(node.expression).constant
        if not isinstance(pattern, str):
            raise Untranslatable("a pattern that is not a constant")
        special = "!" + "[" * (self._server.family == "tsql") + "%_" * (type(node) in _PATTERNS)
        pattern = _PATTERNS.get(type(node), "{}").format("".join("!" * (c in special) + c for c in pattern))
        if isinstance(node, exp.ILike):
            pattern = pattern.lower()
            if self._server.scheme == "postgresql" and any(c != c.upper() and not c.isascii() for c in pattern):
                text = f'{text} COLLATE "und-x-icu"'  # under the C locale, É is no capital
            text = f"LOWER({text})"
        return f"{text} {'NOT ' * bool(node.args.get('negate'))}LIKE {self._server.text(pattern).sql} ESCAPE '!'"

    def _choice(self, node: exp.Expr) -> Piece:
        if isinstance(node, exp.Coalesce | exp.Nullif):
            others = [node.expression] if isinstance(node, exp.Nullif) else node.expressions
            pieces, kind = alike([self.value(each) for each in (node.this, *others)], self._server)
            return Piece(f"{node.key.upper()}({', '.join(piece.sql for piece in pieces)})", kind)
        branches, subject = (node.args["ifs"], node.this) if isinstance(node, exp.Case) else ([node], None)
        otherwise = node.args.get("default") or node.args.get("false") or exp.null()
        tests = [
            self.test(exp.EQ(this=subject.copy(), expression=b.this.copy()) if subject else b.this) for b in branches
        ]
        results = [*(branch.args["true"] for branch in branches), otherwise]
        (*values, last), kind = alike([self.value(result) for result in results], self._server)
        cases = " ".join(f"WHEN {test} THEN {value.sql}" for test, value in zip(tests, values, strict=True))
        return Piece(f"CASE {cases} ELSE {last.sql} END", kind)

    def _aggregate(self, node: exp.Expr) -> Piece:
        outer, self.in_aggregate = self.in_aggregate, True
        try:
            only = self.test(node.expression.this) if isinstance(node, exp.Filter) else ""
            node = node.this if isinstance(node, exp.Filter) else node
            return self._summed_up(node.this if isinstance(node, exp.IgnoreNulls) else node, only)
        finally:
            self.in_aggregate = outer

    def _summed_up(self, node: exp.Expr, only: str) -> Piece:
        """`only` is the test of a FILTER, which few servers have."""
        server, name = self._server, name_of(node)
        if name not in _AGGREGATES:
            raise Untranslatable(name)
        operands = node.expressions
        if not isinstance(node, exp.Anonymous):
            expect(node, "this", "expression")
            operands = [each for each in (node.this, node.args.get("expression")) if each is not None]
        distinct = "DISTINCT " * bool(operands and isinstance(operands[0], exp.Distinct))
        operands = [*operands[0].expressions, *operands[1:]] if distinct else operands
        if name in ("arg_max", "arg_min") and self.first_of and not distinct and not only:
            value, key = map(self.value, operands)
            # Inside MIN, it is still an aggregate.
            return Piece(f"MIN(({self.first_of(value, Key(key, name == 'arg_max', is_never_null=True))}))", value.kind)
        if len(operands) > 1 and (distinct or name not in (*PAIR_AGGREGATES, "percentile_cont")):
            raise Untranslatable(f"{name} of several values")
        counts_rows = not operands or isinstance(operands[0], exp.Star)
        piece = Piece("1" if only else "*", "int") if counts_rows else self.value(operands[0])
        if only:
            piece = Piece(f"CASE WHEN {only} THEN {piece.sql} END", piece.kind)
        if name in ("count", "count_star"):
            return Piece(server.spell("count", distinct + piece.sql), "int")
        if name in ("min", "max", "any_value"):
            return Piece(server.spell("max" if name == "max" else "min", server.ordered(piece)), piece.kind)
        piece = as_number(piece, server)
        if name in ("logical_and", "logical_or"):
            return Piece(
                f"({server.spell('min' if name == 'logical_and' else 'max', piece)} = 1)", "bool", is_test=True
            )
        if name in ("sum", "count_if"):
            sql = f"CAST({piece.sql} AS BIGINT)" if piece.kind == "int" and server.family == "tsql" else piece.sql
            return Piece(server.spell("sum", distinct + sql), piece.kind)
        if name in _AVERAGES:
            # The others would round the average of exact numbers to a few places, or to none.
            piece = piece if server.family in ("postgres", "oracle") else as_double(piece, server)
            return Piece(server.spell(_AVERAGES[name], distinct + piece.sql), "float")
        if distinct:
            raise Untranslatable(f"{name} of distinct values")
        if name in PAIR_AGGREGATES:
            return Piece(server.spell(name, piece, of_kind(self.value(operands[1]), NUMBERS)), "float")
        if name != "median" and isinstance(operands[1], exp.Array) and server.family == "postgres":
            shares = ", ".join(as_double(self.value(share), server).sql for share in operands[1].expressions)
            return Piece(server.spell("quantile", piece, f"ARRAY[{shares}]"), "other")
        return Piece(server.spell("quantile", piece, "0.5" if name == "median" else self.value(operands[1])), "float")

    def _window(self, node: exp.Window) -> Piece:
        expect(node, "this", "partition_by", "order", "spec")
        self.windows += 1
        server, call, name = self._server, node.this, name_of(node.this)
        if name in _RANKS:
            expect(call, *["this"] * isinstance(call, exp.Anonymous))
            piece = Piece(server.spell(name), _RANKS[name])
        elif name in ("lag", "lead", "ntile", "first_value", "last_value"):
            expect(call, "this", "offset")
            operand = self.value(call.this)
            piece = Piece(
                server.spell(name, operand, self.value(call.args.get("offset") or exp.convert(1))), operand.kind
            )
        elif (
            isinstance(call, exp.IgnoreNulls)
            or call.find(exp.LogicalAnd, exp.LogicalOr)
            or name in ("median", "percentile_cont", "arg_max", "arg_min")
        ):
            raise Untranslatable(f"{name} over a window")
        else:
            piece = self._aggregate(call)
        parts = ", ".join(self.value(part).sql for part in node.args.get("partition_by") or ())
        order = node.args["order"].expressions if node.args.get("order") else ()
        keys = order_by([self.key(each, self.value(each.this)) for each in order], server)
        window = " ".join(filter(None, (parts and f"PARTITION BY {parts}", keys, _frame(node.args.get("spec")))))
        return Piece(f"{piece.sql} OVER ({window})", piece.kind)


def _frame(spec: exp.Expr | None) -> str:
    if spec is None:
        return ""
    expect(spec, "kind", "start", "start_side", "end", "end_side")
    kind = spec.text("kind").upper() or str(spec.args["kind"]).upper()
    ends = [
        f"{spec.args.get(end) or 'CURRENT ROW'} {spec.args.get(f'{end}_side') or ''}".strip().upper()
        for end in ("start", "end")
    ]
    counts = any(end[0].isdigit() for end in ends)
    if not all(map(_FRAME_END.fullmatch, ends)) or kind not in (("ROWS",) if counts else ("ROWS", "RANGE")):
        raise Untranslatable("that window frame")
    return f"{kind} BETWEEN {ends[0]} AND {ends[1]}"
