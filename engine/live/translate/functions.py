"""Arithmetic, casts and the scalar functions, each with the meaning that it has in DuckDB."""

import calendar
import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import reduce

from sqlglot import exp

from tallyroom.engine.live.errors import Untranslatable
from tallyroom.engine.live.translate.operands import (
    alike,
    as_double,
    as_moment,
    as_number,
    expect,
    name_of,
    number,
    of_kind,
)
from tallyroom.engine.live.translate.server import MOMENTS, NUMBERS, Kind, Piece, Server
from tallyroom.engine.live.translate.spellings import format_of

_PARTS = {name: name for name in ("year", "quarter", "month", "week", "day", "hour", "minute", "doy", "isodow", "dow")}
_PARTS |= {"day_of_week": "dow", "dayofweek": "dow", "dayofweek_iso": "isodow", "day_of_month": "day"}
_PARTS |= {"day_of_year": "doy", "dayofyear": "doy", "week_of_year": "week"}
_SPANS = {
    "year": ("month", 12),
    "quarter": ("month", 3),
    "month": ("month", 1),
    "week": ("day", 7),
    "day": ("day", 1),
    "hour": ("second", 3600),
    "minute": ("second", 60),
    "second": ("second", 1),
}
_MONTHS = ("January", "February", "March", "April", "May", "June", "July", "August", "September", "October")
_NAMES = {
    "%B": ("month", (*_MONTHS, "November", "December")),
    "%A": ("isodow", ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")),
}
_FORMAT_PART = re.compile(r"(%[YmdHMS](?:[- :]?%[YmdHMS])*|%.?)")
_CASTS: dict[Kind, tuple[str, ...]] = {
    "float": ("double",),
    "int": ("bigint", "int", "smallint", "int128"),
    "decimal": ("decimal",),
    "text": ("text", "varchar"),
    "date": ("date",),
    "timestamp": ("timestamp", "timestampntz", "datetime"),
    "instant": ("timestamptz",),
}
_LONGEST_TEXT = "2000000000"


class Functions:
    def __init__(self, server: Server, value: Callable[[exp.Expr], Piece]) -> None:
        self._server, self._value = server, value

    def call(self, node: exp.Expr) -> Piece:
        name = name_of(node)
        if isinstance(node, exp.Add | exp.Sub | exp.Mul | exp.Div | exp.IntDiv | exp.Mod | exp.DateAdd):
            expect(node, "this", "expression")
            return self._arithmetic(node)
        if isinstance(node, exp.Cast):
            expect(node, "this", "to")
            return self._cast(node)
        piece = self._of_numbers(name, node) or self._of_text(name, node) or self._of_dates(name, node)
        if not piece:
            raise Untranslatable(name)
        return piece

    def _operands(self, node: exp.Expr, *parts: str) -> list[Piece]:
        if isinstance(node, exp.Anonymous):
            return [self._value(operand) for operand in node.expressions]
        expect(node, "this", *parts)
        return [self._value(node.args[part]) for part in ("this", *parts) if node.args.get(part) is not None]

    def _spelled(self, operation: str, kind: Kind, *operands: Piece | str) -> Piece:
        return Piece(self._server.spell(operation, *operands), kind)

    def _arithmetic(self, node: exp.Expr) -> Piece:
        server, sign = self._server, -1 if isinstance(node, exp.Sub) else 1
        left, span = self._value(node.this), node.expression.unnest()
        is_sum = isinstance(node, exp.Add | exp.Sub | exp.DateAdd)
        if is_sum and isinstance(span, exp.Interval):
            count = self._value(span.this)
            return self._later(left, as_number(count, server).constant, _unit(span.text("unit")), sign)
        right = self._value(node.expression)
        if is_sum and left.kind == "date" and right.kind == "int":
            return as_moment(self._later(left, right.constant, "day", sign), "date", server)
        if sign < 0 and left.kind == right.kind == "date":
            return self._spelled("days between", "int", right, left)
        (left, right), kind = alike([of_kind(left, NUMBERS), of_kind(right, NUMBERS)], server)
        divisor = f"NULLIF({right.sql}, 0)"
        if isinstance(node, exp.Div):
            return Piece(f"({as_double(left, server).sql} / {divisor})", "float")
        if isinstance(node, exp.IntDiv | exp.Mod):
            operation = "%" if isinstance(node, exp.Mod) else "//"
            return self._spelled(operation, "int", of_kind(left, ["int"]), of_kind(Piece(divisor, kind), ["int"]))
        if kind == "int" and server.family in ("postgres", "tsql", "trino"):
            left = Piece(f"CAST({left.sql} AS BIGINT)", kind)  # or two 32-bit columns would overflow
        return Piece(f"({left.sql} {'*' if isinstance(node, exp.Mul) else '+' if sign > 0 else '-'} {right.sql})", kind)

    def _later(self, moment: Piece, count: object, unit: str, sign: int) -> Piece:
        if not isinstance(count, int) or unit not in _SPANS:
            raise Untranslatable("that interval")
        unit, count = _SPANS[unit][0], sign * count * _SPANS[unit][1]
        if moment.kind == "instant" and unit == "second":  # hours pass alike while the clocks change
            if isinstance(moment.constant, datetime):
                return self._server.moment(moment.constant.astimezone(UTC) + timedelta(seconds=count))
            raise Untranslatable("adding hours to a time with a time zone")
        moment = self._server.wall_time(of_kind(moment, MOMENTS))
        # A constant is worked out here, so that the server can look it up in an index.
        if isinstance(start := moment.constant, date):
            start = start if isinstance(start, datetime) else datetime(start.year, start.month, start.day)
            if unit != "month":
                return self._server.moment(start + timedelta(**{f"{unit}s": count}))
            year, month = divmod(start.year * 12 + start.month - 1 + count, 12)
            day = min(start.day, calendar.monthrange(year, month + 1)[1])
            return self._server.moment(start.replace(year, month + 1, day))
        return self._spelled(f"add {unit}", "timestamp", moment, number(str(count)))

    def _cast(self, node: exp.Cast) -> Piece:
        server, piece = self._server, self._value(node.this)
        kind = next((kind for kind, types in _CASTS.items() if node.to.is_type(*types)), None)
        if kind is None:
            raise Untranslatable(f"the type {node.to.sql('duckdb')}")
        if kind == "text":
            return self._text(piece)
        if kind in MOMENTS:
            return as_moment(piece, kind, server)
        # MySQL reads any text as some number, and TRY_CAST has no twin. Only text that we made is sure to be digits.
        is_digits = isinstance(node.this, exp.TimeToStr) and re.fullmatch("(%[YmdHMS])+", node.this.text("format"))
        if piece.kind != "text" or not (is_digits or (server.family == "postgres" and type(node) is exp.Cast)):
            piece = as_number(piece, server)
        if kind == "decimal":
            sizes = [str(int(size.name)) for size in node.to.expressions] or ["18", "3"]
            return self._spelled("decimal", kind, piece, *[*sizes, "0"][:2])
        return self._spelled("double" if kind == "float" else "whole", kind, piece)

    def _text(self, piece: Piece) -> Piece:
        if piece.kind == "date":
            return self._formatted(piece, "%Y-%m-%d")
        if piece.kind == "int":
            return Piece(self._server.exact(self._server.spell("text", piece)), "text")
        return of_kind(piece, ["text"])

    def _of_numbers(self, name: str, node: exp.Expr) -> Piece | None:
        server = self._server
        if name == "neg":
            piece = of_kind(self._value(node.this), NUMBERS)
            return (
                number(f"-{piece.sql}")
                if piece.constant and piece.sql[0] != "("
                else Piece(f"(-{piece.sql})", piece.kind)
            )
        if name in ("abs", "floor", "ceil", "sign"):
            piece = of_kind(self._operands(node)[0], NUMBERS)
            return self._spelled(name, "int" if name == "sign" else piece.kind, piece)
        if name in ("sqrt", "exp", "ln", "log", "power"):
            pieces = self._operands(node, "expression") if name == "power" else self._operands(node)
            return self._spelled(name.removesuffix("er"), "float", *(as_double(piece, server) for piece in pieces))
        if name == "round":
            piece, *places = (of_kind(each, NUMBERS) for each in self._operands(node, "decimals"))
            operation = "round double" if piece.kind == "float" else "round"
            return self._spelled(operation, piece.kind, piece, places[0] if places else "0")
        if name == "bracket" and server.family == "postgres":  # into a list of quantiles, the only list that we make
            place = re.search(r"\[([1-9]\d*)\]$", node.sql("duckdb"))
            return place and Piece(f"({of_kind(self._value(node.this), ['other']).sql})[{place[1]}]", "float")
        if name == "isfinite":
            piece = of_kind(self._operands(node)[0], NUMBERS)
            return self._spelled(name, "bool", as_double(piece, server))._replace(is_test=True)
        if name in ("greatest", "least") and server.family == "postgres":  # elsewhere one NULL makes it NULL
            pieces, kind = alike([self._value(each) for each in (node.this, *node.expressions)], server)
            return Piece(f"{name.upper()}({', '.join(map(server.ordered, pieces))})", kind)
        return None

    def _of_text(self, name: str, node: exp.Expr) -> Piece | None:
        def texts(*parts: str) -> list[Piece]:
            return [of_kind(piece, ["text"]) for piece in self._operands(node, *parts)]

        if name in ("lower", "upper", "trim", "length"):
            return self._spelled(name, "int" if name == "length" else "text", *texts())
        if name == "replace":
            return self._spelled(name, "text", *texts("expression", "replacement"))
        if name == "str_position":
            return self._spelled("position", "int", *texts("substr"))
        if name in ("substring", "left", "right"):
            text, *sizes = self._operands(node, *(("start", "length") if name == "substring" else ("expression",)))
            # No two servers agree on a position of 0 or less.
            if not sizes or not all(isinstance(size.constant, int) and size.constant > 0 for size in sizes):
                raise Untranslatable(f"{name} with that position")
            ends: list[Piece | str] = ["1", *sizes] if name == "left" else [*sizes, _LONGEST_TEXT]
            return self._spelled("right" if name == "right" else "substring", "text", of_kind(text, ["text"]), *ends)
        if name == "dpipe":
            return self._joined([self._text(piece) for piece in self._operands(node, "expression")])
        if name == "concat":
            parts = (self._text(self._value(each)) for each in node.expressions)
            return self._joined([Piece(f"COALESCE({part.sql}, '')", "text") for part in parts])
        return None

    def _joined(self, pieces: list[Piece]) -> Piece:
        return reduce(lambda left, right: self._spelled("||", "text", left, right), pieces)

    def _of_dates(self, name: str, node: exp.Expr) -> Piece | None:
        server = self._server

        def moment(operand: exp.Expr) -> Piece:
            return server.wall_time(of_kind(self._value(operand), MOMENTS))

        if name in ("now", "current_timestamp", "current_date"):
            now = server.moment(datetime.now(UTC))
            return as_moment(now, "date", server) if name == "current_date" else now
        if name in _PARTS and not isinstance(node, exp.Anonymous):
            expect(node, "this")
            return self._part(name, moment(node.this))
        if name == "extract":
            return self._part(_unit(node.name), moment(node.expression))
        if name in ("date_part", "datepart") and node.expressions[0].is_string:
            return self._part(_unit(node.expressions[0].name), moment(node.expressions[1]))
        if name == "date":
            return as_moment(self._operands(node)[0], "date", server)
        if name in ("timestamp_trunc", "date_trunc"):
            return self._spelled(f"start of {_unit(node.text('unit'))}", "timestamp", moment(node.this))
        if name == "time_to_str" and node.args["format"].is_string:
            return self._formatted(moment(node.this), node.text("format"))
        if name in ("monthname", "dayname"):
            return self._formatted(moment(node.this), "%B" if name == "monthname" else "%A")
        if name == "datediff":
            start, end = (as_moment(self._value(each), "date", server) for each in (node.expression, node.this))
            return self._between(_unit(node.text("unit")), start, end)
        return None

    def _part(self, unit: str, moment: Piece) -> Piece:
        if unit not in _PARTS:
            raise Untranslatable(unit)
        if _PARTS[unit] == "dow":
            return self._spelled("%", "int", self._part("isodow", moment), "7")
        part = self._spelled(_PARTS[unit], "int", moment)
        return self._spelled("whole", "int", part) if self._server.family == "postgres" else part

    def _between(self, unit: str, start: Piece, end: Piece) -> Piece:
        """DuckDB counts the boundaries that are crossed, and not the whole units that have passed."""
        if unit == "day":
            return self._spelled("days between", "int", start, end)
        if unit not in ("year", "month"):
            raise Untranslatable(f"a difference in {unit}s")
        years, months = (f"({self._part(u, end).sql} - {self._part(u, start).sql})" for u in ("year", "month"))
        return Piece(years if unit == "year" else f"({years} * 12 + {months})", "int")

    def _formatted(self, moment: Piece, pattern: str) -> Piece:
        server, pieces = self._server, []
        for part in filter(None, _FORMAT_PART.split(pattern)):
            if not part.startswith("%"):
                pieces.append(server.text(part))
            elif part == "%w":
                pieces.append(self._text(self._part("dow", moment)))
            elif part.upper() in _NAMES:
                # Spelled out, because a server would give the names in its own language.
                unit, names = _NAMES[part.upper()]
                cases = (f"WHEN {n} THEN '{name if part.isupper() else name[:3]}'" for n, name in enumerate(names, 1))
                pieces.append(Piece(server.exact(f"CASE {self._part(unit, moment).sql} {' '.join(cases)} END"), "text"))
            elif part[1:2] and part[1] in "YmdHMS":
                operand = server.spell("timestamp", moment) if server.family in ("postgres", "trino") else moment.sql
                pieces.append(Piece(server.exact(format_of(part, server.family).replace("_0", operand)), "text"))
            else:
                raise Untranslatable(f"strftime with {part}")
        return self._joined(pieces or [server.text("")])


def _unit(text: str) -> str:
    return text.lower().removesuffix("s")
