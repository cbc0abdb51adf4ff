"""Makes operands fit each other as DuckDB would, since every server has casting rules of its own."""

import re
from collections.abc import Collection, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

from sqlglot import exp

from tallyroom.engine.live.errors import Untranslatable
from tallyroom.engine.live.translate.server import MOMENTS, NUMBERS, Kind, Piece, Server

_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?")
# What sqlglot notes about DuckDB's own behaviour, which is the behaviour that we give every construct.
_REMARKS = {"safe", "typed", "big_int", "coalesce", "date_part_boundary", "zero_based", "over", "is_string"}


def expect(node: exp.Expr, *parts: str) -> None:
    """A part that we would not pass on must not be dropped in silence."""
    for name, value in node.args.items():
        if value is not None and value is not False and value != [] and name not in parts and name not in _REMARKS:
            raise Untranslatable(name.strip("_").replace("_", " "))


def name_of(node: exp.Expr) -> str:
    if isinstance(node, exp.Anonymous):
        return node.name.lower()
    return node.sql_name().lower() if isinstance(node, exp.Func) else node.key


def of_kind(piece: Piece, kinds: Collection[Kind]) -> Piece:
    if piece.kind not in kinds and piece.kind != "null":
        raise Untranslatable(f"this use of a value of type {piece.kind}")
    return piece


def number(text: str) -> Piece:
    if not _NUMBER.fullmatch(text):
        raise Untranslatable("that number")
    sql = f"({text})" if text.startswith("-") else text
    if "e" in text.lower():
        return Piece(sql, "float", float(text))
    return Piece(sql, "decimal", Decimal(text)) if "." in text else Piece(sql, "int", int(text))


def as_number(piece: Piece, server: Server) -> Piece:
    if piece.kind == "bool":
        test = as_test(piece, server).sql
        return Piece(f"CASE WHEN {test} THEN 1 WHEN NOT {test} THEN 0 END", "int")
    return number(piece.constant) if isinstance(piece.constant, str) else of_kind(piece, NUMBERS)


def as_double(piece: Piece, server: Server) -> Piece:
    return Piece(server.spell("double", as_number(piece, server)), "float")


def as_test(piece: Piece, server: Server) -> Piece:
    if piece.kind in NUMBERS or (not piece.is_test and not server.has_booleans):
        return Piece(f"({of_kind(piece, (*NUMBERS, 'bool')).sql} <> 0)", "bool", is_test=True)
    return of_kind(piece, ["bool"])


def as_value(piece: Piece, server: Server) -> Piece:
    return as_number(piece, server)._replace(kind="bool") if piece.is_test and not server.has_booleans else piece


def as_moment(piece: Piece, kind: Kind, server: Server) -> Piece:
    value = piece.constant
    if isinstance(value, str):
        try:
            value = datetime.fromisoformat(value if _MOMENT.fullmatch(value) else "")
        except ValueError:
            raise Untranslatable("a date written in that way") from None
        if value.tzinfo and kind != "instant":
            raise Untranslatable("a time zone on a plain time")
    if not isinstance(value, date):
        if piece.kind in (kind, "null"):
            return piece
        if kind == "instant":
            raise Untranslatable("giving a time a time zone")
        wall = server.wall_time(of_kind(piece, MOMENTS))
        return wall if wall.kind == kind else Piece(server.spell(kind, wall), kind)
    zone = ZoneInfo(server.zone)
    value = value if isinstance(value, datetime) else datetime.combine(value, time())
    value = value.astimezone(zone) if value.tzinfo else value.replace(tzinfo=zone)
    return server.moment(value if kind == "instant" else value.date() if kind == "date" else value.replace(tzinfo=None))


def alike(pieces: Sequence[Piece], server: Server) -> tuple[list[Piece], Kind]:
    """The pieces as values that can be compared or stand in for each other, and the kind that they share."""
    pieces = [as_value(piece, server) for piece in pieces]
    # Text in quotes takes the type of what it meets.
    kinds = {piece.kind for piece in pieces if piece.kind != "null" and not isinstance(piece.constant, str)}
    if kinds and kinds <= {*NUMBERS, "bool"} and kinds != {"bool"}:
        pieces = [as_number(piece, server) for piece in pieces]
        return pieces, max((piece.kind for piece in pieces if piece.kind != "null"), key=NUMBERS.index)
    if kinds and kinds <= set(MOMENTS):
        kind = max(kinds, key=MOMENTS.index)
        if kind == "instant" and any(p.kind in ("date", "timestamp") and p.constant is None for p in pieces):
            kind = "timestamp"
        # A date is left as it is beside a timestamp: every server widens it, and can still use its index.
        return [p if p.kind == "date" and not p.constant else as_moment(p, kind, server) for p in pieces], kind
    has_text = any(piece.kind == "text" for piece in pieces)
    if len(kinds) > 1 or (has_text and kinds == {"bool"}):
        raise Untranslatable("comparing values of different types")
    return pieces, next(iter(kinds), "text" if has_text else "null")
