"""A SELECT and its sources while they are being written."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sqlglot import exp

from tallyroom.engine.live.errors import Untranslatable
from tallyroom.engine.live.translate.expressions import Key
from tallyroom.engine.live.translate.operands import expect
from tallyroom.engine.live.translate.server import Piece

Output = tuple[str, Piece]
"""A name in lower case, and what it stands for."""


@dataclass
class Block:
    outputs: list[Output]
    rest: str
    """FROM to HAVING."""
    keys: list[Key] = field(default_factory=list)
    is_summed: bool = False
    distinct: bool = False
    limit: int | None = None
    offset: int = 0


@dataclass
class Source:
    name: str
    sql: str
    columns: list[Output]
    keys: list[Key] = field(default_factory=list)
    """The order of a subquery's rows, which DuckDB keeps and servers don't."""
    primary_key: Collection[str] = ()
    merged: set[str] = field(default_factory=set)
    """The columns that USING has made one with an earlier table's."""

    def find(self, name: str) -> Piece | None:
        return next((piece for own, piece in self.columns if own == name), None)


def with_keys(block: Block) -> Block:
    shown = {piece.sql for _, piece in block.outputs}
    return replace(block, outputs=[*block.outputs, *(("", k.piece) for k in block.keys if k.piece.sql not in shown)])


def renamed(source: Source, names: list[str]) -> Source:
    given = [(name.lower(), piece) for name, (_, piece) in zip(names, source.columns, strict=False)]
    return replace(source, columns=[*given, *source.columns[len(given) :]])


def output_named(node: exp.Expr, outputs: list[Output]) -> Piece | None:
    """By its position or its name."""
    if node.is_int:
        return outputs[int(node.name) - 1][1]
    if not isinstance(node, exp.Column) or node.table:
        return None
    found = {piece for name, piece in outputs if name == node.name.lower()}
    if len(found) > 1:
        raise Untranslatable(f"two columns named {node.name}")
    return next(iter(found), None)


def row_count_in(clause: exp.Expr | None) -> int | None:
    if clause is None:
        return None
    expect(clause, "expression")
    if not isinstance(clause.expression, exp.Literal) or not clause.expression.is_int:
        raise Untranslatable("that LIMIT")
    return int(clause.expression.name)
