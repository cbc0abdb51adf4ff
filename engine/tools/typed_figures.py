"""Finds figures that the model typed into its code, so that none passes for computed. The code is only parsed."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal

from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.tools.sandbox import CodeError

_DIGITS = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")
# What formulas and calendars are made of, whatever the data.
_USUAL = frozenset(map(Decimal, [*range(13), 24, 30, 52, 60, 100, 365, 1000, 3600, "0.25", "0.5", "0.75", "1.5"]))


def figures_in(text: str) -> set[Decimal]:
    return {Decimal(found.replace(",", "")) for found in _DIGITS.findall(text)}


class Typed:
    def __init__(self, code: str, question: str) -> None:
        """Raises CodeError."""
        try:
            self.tree = ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise CodeError(f"SyntaxError: {error}") from None
        amounts = find_amounts(question)
        self._asked = figures_in(question) | {abs(a.value) / scale for a in amounts for scale in (1, 100)}
        self._typed = {figure for node in ast.walk(self.tree) for figure in _figures_of(node)} - self._asked

    @property
    def unexplained(self) -> list[Decimal]:
        """Neither in the question nor usual in a formula."""
        return sorted(self._typed - _USUAL)

    @property
    def texts(self) -> set[str]:
        constants = (node.value for node in ast.walk(self.tree) if isinstance(node, ast.Constant))
        return {value for value in constants if isinstance(value, str)}

    def refuse_invented_data(self) -> None:
        for node in ast.walk(self.tree):
            items = node.values if isinstance(node, ast.Dict) else getattr(node, "elts", [])
            series = [figure for item in items for figure in _figures_of(item) if not _is_text(item)]
            if len(series) >= 3 and len(set(series) - self._asked - {0, 1}) >= 2:
                raise CodeError("The code holds typed-in data. Read every figure with sql() or column().")

    def refuse_typed_result(self, shown: Iterable[Decimal], readers: Collection[str]) -> None:
        """`readers` are the functions that fetch data; none if the question needs no data."""
        if echoed := set(self.unexplained) & {abs(figure) for figure in shown}:
            raise CodeError(f"The result {min(echoed)} is typed into the code. Compute it.")
        last = self.tree.body[-1:]
        outputs = [*last, *(node for node in ast.walk(self.tree) if _calls(node, "print"))]
        if readers and not self._fed_by(readers) & {name for output in outputs for name in _names(output)}:
            raise CodeError("The result does not come from the data. Read it with sql() or column().")
        if not readers and all(isinstance(node, ast.Constant) for node in _values(self.tree)):
            raise CodeError("The result is typed into the code. Compute it.")

    def _fed_by(self, readers: Collection[str]) -> set[str]:
        """The names that data may reach: those that a statement sets or changes while it reads another such name."""
        fed, statements = set(readers), [node for node in ast.walk(self.tree) if isinstance(node, ast.stmt)]
        while True:
            reached = {name for s in statements if fed & _names(s) for name in _changed(s)}
            if reached <= fed:
                return fed
            fed |= reached


def _figures_of(node: ast.AST) -> set[Decimal]:
    if not isinstance(node, ast.Constant) or isinstance(node.value, bool):
        return set()
    if isinstance(node.value, int | float):
        return {Decimal(str(node.value))}
    return figures_in(node.value) if isinstance(node.value, str) else set()


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _calls(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name


def _names(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def _changed(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Name | ast.Subscript) and isinstance(node.ctx, ast.Store):
            yield from _names(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            yield from _names(node.value.func) - {"print"}  # as in totals.append(…)


def _values(tree: ast.Module) -> Iterator[ast.AST]:
    """Every expression but names, and calls of print."""
    expressions = (node for node in ast.walk(tree) if isinstance(node, ast.expr))
    return (node for node in expressions if not isinstance(node, ast.Name) and not _calls(node, "print"))
