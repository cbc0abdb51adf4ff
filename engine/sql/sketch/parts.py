"""The parts of a sketch. Joins, aliases and the way a condition is phrased are left out."""

from collections.abc import Iterator
from typing import NamedTuple

from tallyroom.engine.sql.link.schema import Field, Sheet, Tie
from tallyroom.engine.sql.repair.tree import Node

AGGREGATES = ("count distinct", "sum", "avg", "min", "max")
OPERATORS = ("=", "<>", ">", "<", ">=", "<=", "like", "not like")


class Item(NamedTuple):
    """A column, an aggregate of one, count(*), or a formula."""

    field: Field | None = None
    """Of a formula, the first column that it uses."""
    aggregate: str = ""
    """One of AGGREGATES, "count", or none."""
    formula: Node | None = None
    """Anything more, such as sum(a - b) or a window. It is kept as it was written."""


COUNT = Item(None, "count")


class Constant(NamedTuple):
    text: str
    is_text: bool
    place: int | None = None
    """Which of the question's words says it."""


class Test(NamedTuple):
    """A condition on rows or, where the item is an aggregate, on groups."""

    item: Item
    operator: str
    """One of OPERATORS; or none, where the whole condition is the item's formula."""
    against: "Constant | Item | Sketch | None" = None


class Absence(NamedTuple):
    """Leaves out what has a match in these tables that passes these tests."""

    sheets: tuple[Sheet, ...]
    tests: tuple[Test, ...] = ()


class Sketch(NamedTuple):
    shown: tuple[Item, ...]
    sheets: tuple[Sheet, ...] = ()
    """Tables that take part, whether or not a column of theirs does."""
    ties: tuple[Tie, ...] = ()
    """Links to use where there is a choice."""
    tests: tuple[Test, ...] = ()
    connective: str = "and"
    """"and", "or", or "both": the last two tests are each passed by some row."""
    absence: Absence | None = None
    groups: tuple[Item, ...] = ()
    order: tuple[tuple[Item, bool], ...] = ()
    """True is descending."""
    limit: int | None = None
    distinct: bool = False
    whole_rows: bool = False
    """Shows every column of its first table."""

    def items(self) -> Iterator[Item]:
        yield from self.shown
        for test in self.tests:
            yield test.item
            if isinstance(test.against, Item):
                yield test.against
        yield from self.groups
        yield from (item for item, _ in self.order)

    @property
    def is_aggregated(self) -> bool:
        return any(item.aggregate for item in self.items())
